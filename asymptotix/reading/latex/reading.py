"""Which tokens TeX reads from a paper, in its order: with files opened, macros expanded and discarded text left out.

No TeX is run. Where only TeX could tell whether it reads a stretch, the stretch is read, and `doubts` says why it may
not be. An environment's name is joined to its `\\begin` or `\\end`. A token whose text starts with NUL stands for
something that prints nothing, such as a definition or the end of a file.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

from asymptotix.errors import InputError
from asymptotix.reading.latex.conditionals import trace_of
from asymptotix.reading.latex.definitions import VERBATIM
from asymptotix.reading.latex.files import Files
from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.meanings import Macro, Scope, unsure
from asymptotix.reading.latex.notation import COMMANDS, DISPLAYS
from asymptotix.reading.latex.tokens import FileStream, Stream, Token, refuse, text_of, tokenize

END_OF_FILE = "\0the end of a file"

_VERBATIMS = re.compile(r"(?:verbatim|[BL]?Verbatim|lstlisting|minted|comment|alltt|tcblisting|filecontents)\*?")
# Commands that typeset the braces after them, once and there.
_TYPESETS = re.compile(
    r"\\(?:text\w*|math\w+|emph|under\w+|over\w+|footnote(?:text|size)?|caption|(?:m|f|h|v|par|make|frame|color|fcolor"
    r"|scale|resize|raise)box|boxed|color|item|noindent|centering|par|small|large|Large|relax|(?:sub)*(?:section|paragraph)"
    r"|chapter|label|tag|intertext|ensuremath|sqrt|operatorname)"
)
_BARE_DISPLAY = re.compile(rf"\\(end)?((?:{'|'.join(DISPLAYS)})\*?)")  # in an environment that wraps one
_HOOKS = {r"\AtBeginDocument": r"\begin{document}", r"\AtEndDocument": r"\end{document}"}
_QUOTES = (r"\string", r"\meaning", r"\noexpand", r"\show")
_SHORT_VERBS = (r"\MakeShortVerb", r"\DefineShortVerb", r"\lstMakeShortInline")
_ROOM_AFTER_LOOP = 5_000


def _is_from_package(token: Token) -> bool:
    return token.place.rpartition(":")[0].endswith((".sty", ".cls"))


def _may_hide_body(macro: Macro) -> bool:
    """Whether an environment of unknown meaning may be one that TeX does not run."""
    texts = (token.text for body in macro.bodies for token in body)
    return macro.takes_body or any(text in (VERBATIM, r"\setbox") or _VERBATIMS.fullmatch(text[1:]) for text in texts)


class Reading:
    def __init__(self, path: Path, files: Callable[[Path, Macros], Files] = Files) -> None:
        self.macros = Macros()
        self.files = files(path, self.macros)
        self.is_preamble = False
        self._meanings = self.macros.meanings
        self._meanings.set(r"\jobname", Macro(tuple(Token(letter, "") for letter in path.stem)))
        self._braces: list[tuple[Token | None, Scope | None]] = []  # each with its command, and its doubt
        self._command: Token | None = None  # an unknown one, whose arguments may follow
        self._before_option: Token | None = None
        self._environments: list[tuple[Token, Scope | None]] = []
        self._hooks: dict[str, list[tuple[list[Token], tuple[Scope, ...]]]] = {name: [] for name in _HOOKS.values()}
        self._endings: list[Scope] = []  # where the document may have ended
        self._short_verbs: set[str] = set()
        self._has_class = self._runs_package = False
        self._box: Token | None = None  # that the next braces fill, and that may never be typeset

    @property
    def stream(self) -> FileStream:
        """What follows the last token, as it is typed."""
        return self.files.open[-1].stream

    @property
    def doubts(self) -> tuple[Scope, ...]:
        return self._meanings.doubts

    def __iter__(self) -> Iterator[Token]:
        files = self.files
        while files.open:
            file = files.open[-1]
            if file.stream.passed:
                file.stream.push(file.stream.passed)
                file.stream.passed = []
            if not file.stream:
                files.close()
                if files.open:
                    yield Token(END_OF_FILE, str(file.path))
                continue
            token = file.stream.pop()
            if token.text.isalnum() and not self._box:  # most of a paper, and quicker so
                self._command = None
                if not file.is_package:
                    yield token
            elif token.is_mark:
                yield from self.mark(token)
            elif (found := self._attempt(token, file.stream)) and not file.is_package:
                yield found

    def mark(self, mark: Token) -> Iterator[Token]:
        """A mark may define a command, such as one that comes from a package."""
        self.macros.ledger.settle([mark])
        if mark.text.startswith("%\\"):
            file, _, line = mark.place.rpartition(":")
            self.macros.obey(tokenize(mark.text[1:], file, int(line)))
        else:
            yield mark

    def _attempt(self, token: Token, stream: FileStream) -> Token | None:
        """A package's code may be beyond what is followed here. That costs only the command at hand."""
        if token.text[0] == "\\":
            macro = self._meanings.of(token)
            is_packages = _is_from_package(token) or bool(macro and macro.body and _is_from_package(macro.body[0]))
            self._runs_package = is_packages or (self._runs_package and not token.is_typed)
        try:
            return self._step(token, stream)
        except RecursionError:
            return self.fail(InputError(f"{token.place}: {token.text} is nested too deeply"), token, stream)
        except InputError as error:
            if stream.room < 0 and (self._runs_package or self.macros.is_in_package):
                self.end_loop(stream)
            elif not self.macros.is_in_package and not (_is_from_package(token) and stream):
                return self.fail(error, token, stream)
            return None

    def fail(self, error: InputError, token: Token, stream: FileStream) -> Token | None:
        """The author's own text cannot be followed at this token."""
        raise error

    def end_loop(self, stream: FileStream) -> None:
        stream.push([part for part in stream.drain() if part.is_typed])
        stream.room = _ROOM_AFTER_LOOP

    def _step(self, token: Token, stream: FileStream) -> Token | None:
        """Carry out one token. What is left of it for the page is returned."""
        text = token.text
        if text[0] == "\\":
            return self.run(token, stream)
        if text == "{" or text.startswith("\0{"):
            self._open_brace(token)
            return token
        if text[0] == "\0":
            return None if self.files.obey(token, stream) else token
        if text == "}":
            self.close_brace()
        elif text == "[":
            self._before_option, self._command = self._command or self._before_option, None
        elif text == "]":
            self._command, self._before_option = self._before_option, None
        elif text in self._short_verbs and not self.macros.conditionals.is_math:
            stream.drain()
            stream.lexer.verbatim(re.compile(rf"{re.escape(text)}.*?{re.escape(text)}|."))
        elif text not in " *":
            self._command = None
            self._box = None if token.is_typed and text.isalpha() else self._box
        return token

    def _open_brace(self, token: Token) -> None:
        """An unknown command may do anything with its arguments."""
        cause = (self._box or self._command) if token.text == "{" else token._replace(text=token.text[2:])
        self._braces.append((self._command, cause and self._meanings.open_doubt(cause)))
        if cause is None:
            self._meanings.open_group(token)
        self._command = self._box = None

    def close_brace(self) -> None:
        self._command, doubt = self._braces.pop() if self._braces else (None, None)
        if doubt is None:
            self._meanings.close_group("{")
        else:
            self._meanings.close_doubt(doubt)

    def run(self, token: Token, stream: FileStream) -> Token | None:
        text, macros = token.text, self.macros
        if self._is_verbatim(token):
            return self._skip_verbatim(self._environments[-1][0], stream)
        if self._is_only_named(token):
            return None
        if macros.expand(token, stream):
            return None
        self._command = None
        if self._define(token, stream):
            return token._replace(text=f"\0{text}")
        if self._meanings.of(token):
            stream.push(macros.possible_effects(token))
            self._command = token
            return token
        if text in (r"\begin", r"\end") and stream.peek() == "{":
            argument = stream.argument(token)
            name = macros.text(argument) or text_of(argument)
            return self.begin(token, name, stream) if text == r"\begin" else self._end(token, name, stream)
        if text.startswith((r"\begin{", r"\end{")):
            return self.finish(token)
        if not token.is_typed and (display := _BARE_DISPLAY.fullmatch(text)):
            return token._replace(text=f"\\{display[1] or 'begin'}{{{display[2]}}}")
        file = self.files.open[-1]
        if text == r"\documentclass" and (self._has_class or file.is_part) and not file.lends_preamble:
            self._skip_preamble(token, stream)
            return None
        if text == r"\documentclass":
            self.is_preamble = self._has_class = True
        if self.files.obey(token, stream) or self.obey(token, stream):
            return None
        self._command = None if self.typesets(text) else token
        return token

    def typesets(self, command: str) -> bool:
        return command in COMMANDS or len(command) == 2 or bool(_TYPESETS.fullmatch(command))

    def _is_only_named(self, token: Token) -> bool:
        r"""Whether a macro hands its own name to an unknown command, as in `\def\small{\@setsize\small...}`."""
        macro, command = self._meanings.of(token), self._command
        if macro is None or command is None or token.is_typed:
            return False
        return (command.text, token.text) in pairwise(part.text for part in macro.body)

    def _define(self, token: Token, stream: FileStream) -> bool:
        """In a macro's body, what looks like a broken definition may be a trick that TeX understands."""
        try:
            return self.macros.define(token, stream)
        except InputError:
            if token.is_typed:
                raise
            return True

    def obey(self, token: Token, stream: FileStream) -> bool:
        text = token.text
        if text == r"\begingroup":
            self._meanings.open_group(token)
        elif text == r"\endgroup":
            self._meanings.close_group(r"\begingroup")
        elif text == r"\bgroup":
            self._open_brace(token._replace(text="{"))
        elif text == r"\egroup":
            self.close_brace()
        elif text == r"\setbox":
            self._box = token
        elif text in _HOOKS and (text == r"\AtEndDocument" or self.is_preamble):
            self._hooks[_HOOKS[text]].append((stream.argument(token), self.doubts))
        elif text in _QUOTES:
            stream.following(token)
        elif text in _SHORT_VERBS:
            stream.take("*")
            stream.optional(token)
            self._short_verbs.add(text_of(stream.argument(token))[-1:])
        elif text == r"\endinput":
            self._end_input(token)
        else:
            return False
        return True

    def _new_doubt(self, known: list[Scope]) -> Token | None:
        return next((doubt.opener for doubt in self.doubts if doubt not in known), None)

    def _end_input(self, token: Token) -> None:
        """TeX still reads the rest of the line."""
        file = self.files.open[-1]
        if cause := self._new_doubt([*file.doubts, *file.endings, *self._endings]):
            file.endings.append(self._meanings.open_doubt(cause))
        else:
            file.stream.lexer.end_with_line()

    def _skip_preamble(self, token: Token, stream: FileStream) -> None:
        """As the packages subfiles, standalone and docmute do, with a part that is a document too."""
        if self._new_doubt(list(self.files.open[-1].doubts)) or len(self.files.open) == 1:
            self.files.obey(token, stream)
        elif (skipped := stream.delimited((r"\begin", "{", *"document", "}"))) is not None:
            self.macros.ledger.settle(skipped)
            self.files.begin_part()

    def begin(self, token: Token, name: str, stream: FileStream) -> Token | None:
        begun, command = token._replace(text=rf"\begin{{{name}}}"), token._replace(text=f"\\{name}", is_primitive=False)
        if name == "document":
            self._run_hooks(begun, stream)
            return None
        macro = self._meanings.of(command)
        is_unsure = macro is not None and bool(macro.problem or (macro.is_doubtful and macro.is_alias))
        is_doubt = is_unsure and macro is not None and _may_hide_body(macro)
        self._meanings.open_group(begun)
        self._environments.append((begun, self._meanings.open_doubt(begun) if is_doubt else None))
        if macro is None:
            return self._skip_verbatim(begun, stream) if _VERBATIMS.fullmatch(name) else begun
        stream.push(self.macros.possible_effects(command) if is_unsure else [command])
        return begun if is_unsure else None

    def _end(self, token: Token, name: str, stream: FileStream) -> Token | None:
        ended = token._replace(text=rf"\end{{{name}}}")
        if name == "document":
            if self.files.open[-1].is_part:
                self._end_input(token)
            else:
                self._run_hooks(ended, stream)
            return None
        command = token._replace(text=rf"\end{name}", is_primitive=False)
        macro = self._meanings.of(command)
        is_authors = f"\\{name}" in self._meanings.known and macro and not macro.problem
        stream.push(
            [command, ended._replace(is_primitive=True)] if is_authors else [ended._replace(is_primitive=False)]
        )
        return None

    def _run_hooks(self, token: Token, stream: FileStream) -> None:
        code = [
            part
            for tokens, doubts in self._hooks[token.text]
            for part in (unsure(tokens, doubts[0].opener) if doubts else tokens)
        ]
        if self.files.open[-1].lends_preamble:
            stream.drain()
            self.files.close()
        elif token.text == r"\end{document}" and self._new_doubt(self._endings):
            stream.push([token])
        else:
            self._hooks[token.text] = []
            stream.push([*code, token])

    def finish(self, token: Token) -> Token | None:
        """The start of the document or the end of an environment, once the author's code for it has run."""
        if token.text == r"\begin{document}":
            self.is_preamble = False
            for left_open in reversed(self.doubts):  # by a trick of a package that is not followed
                if _is_from_package(left_open.opener):
                    self._meanings.close_doubt(left_open)
        elif token.text != r"\end{document}":
            opener = token.text.replace(r"\end", r"\begin", 1)
            self._meanings.close_group(opener)
            if self._environments and self._environments[-1][0].text == opener:
                _, doubt = self._environments.pop()
                if doubt is not None:
                    self._meanings.close_doubt(doubt)
            return None if token.is_primitive else token
        elif cause := self._new_doubt(self._endings):
            self._endings.append(self._meanings.open_doubt(cause))
        else:
            while self.files.open:
                self.macros.ledger.settle(self.files.close().stream.drain())
            return None
        return token

    def _is_verbatim(self, token: Token) -> bool:
        r"""Whether the author's own environment starts as a verbatim one, as by `\comment`."""
        is_starter = token.text == VERBATIM or (not token.is_typed and _VERBATIMS.fullmatch(token.text[1:]))
        if not is_starter or self._meanings.of(token) or not self._environments:
            return False
        return self._environments[-1][0].place == token.place

    def _skip_verbatim(self, begun: Token, stream: FileStream) -> Token:
        name = begun.text.removeprefix(r"\begin{")[:-1]
        written = ""
        if name.startswith("filecontents"):
            options, written = text_of(stream.optional(begun) or ()), self.macros.text(stream.argument(begun)) or ""
        pending = Stream(stream.drain())
        if (body := pending.environment(name)) is not None:
            self.macros.ledger.settle(body)
            stream.push(trace_of(body, begun) + pending.drain())
            return begun
        self.macros.ledger.settle(pending.drain())
        found = stream.lexer.verbatim(re.compile(rf"\\end *\{{{re.escape(name)}\}}"))
        if found is None:
            refuse(begun.place, rf"{begun.text} is never closed by \end{{{name}}}")
        text, line = found
        path = self.files.root.parent / written
        if written and (not self.files.has(path) or re.search("overwrite|force", options)):
            self.files.written[path] = text, begun.place.rpartition(":")[0], line
        stream.push([begun._replace(text=rf"\end{{{name}}}", is_primitive=False)])
        return begun


def survey(path: Path) -> tuple[set[Path], bool]:
    """The files that TeX would read, and whether there is a mark that it would not surely discard."""
    reading, has_marks = Reading(path), False
    for token in reading:
        has_marks |= token.is_mark
        if token.text.isalnum():
            reading.stream.drop_words()
    return reading.files.read, has_marks or bool(reading.macros.ledger.left_over())
