"""The author's own commands, and TeX's for defining, expanding and choosing among them.

A command whose meaning cannot be told without running TeX is recorded as such, and is refused only where it is used.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from asymptotix.errors import InputError
from asymptotix.reading.latex.choices import CHOICES, decide
from asymptotix.reading.latex.conditionals import BRANCH_ENDS, Conditionals, trace_of
from asymptotix.reading.latex.definitions import DEFINITIONS, read_definition
from asymptotix.reading.latex.inputs import is_input
from asymptotix.reading.latex.ledger import Ledger
from asymptotix.reading.latex.loops import LOOPS, unroll
from asymptotix.reading.latex.meanings import Macro, Meanings, alias, unsure
from asymptotix.reading.latex.notation import (
    ACCENTS,
    BINOMIALS,
    BLACKBOARD,
    COMMANDS,
    DISPLAYS,
    FONTS,
    FRACTIONS,
    FUNCTION_COMMANDS,
    LETTERS,
)
from asymptotix.reading.latex.signatures import arguments_by
from asymptotix.reading.latex.tokens import DISCARDED, Stream, Token, Trial, braced, refuse, text_of, tokenize

MAX_FORMULA_TOKENS = 100_000
_STEP_COST = 20  # in tokens, of one expansion
_MAX_RECURSION = 3  # through branches that may not be taken, and so would never end

# Authors and styles redefine these only to change how they look.
_RESTYLED = re.compile(
    r"\\(?:left|right|[bB]igg?[lrm]?|label|tag|notag|nonumber|eqref|ref|cite|section|title|input|include|usepackage"
    rf"|begin|end|par|frac|text|q?quad|[][()\\,;!]|(?:end)?(?:document|math|{'|'.join(DISPLAYS)})\*?)"
)
_OF_STYLES = re.compile(r"\\(?:math\w+|text\w+|operatorname|rm|it|cal|sf|bf|small|qed\w*|color|[hv]space|mbox|strut)")
# Unlike these, TeX's primitives, such as \sqrt and ^, expand a macro before they take their argument.
_TAKE_ARGUMENTS = {
    **dict.fromkeys((*FRACTIONS, *BINOMIALS, r"\overset", r"\underset", r"\stackrel"), 2),
    **dict.fromkeys((*FONTS, *BLACKBOARD, r"\text", r"\boldsymbol", r"\mathcal", r"\mathscr"), 1),
    **{accent: 1 for accent in ACCENTS if not accent.startswith((r"\over", r"\under", r"\wide"))},
}
_PRELUDE = r"""
\def\empty{}\def\@empty{}\def\@gobble#1{}\def\@gobbletwo#1#2{}\def\@firstofone#1{#1}
\def\@firstoftwo#1#2{#1}\def\@secondoftwo#1#2{#2}\def\operator@font{\rm}
\def\setcounter#1#2{}\let\addtocounter\setcounter\let\stepcounter\@gobble\let\refstepcounter\@gobble
\def\@nameuse#1{\csname#1\endcsname}\let\csuse\@nameuse
\def\@namedef#1{\expandafter\def\csname#1\endcsname}\let\csdef\@namedef\let\repeat\fi
\def\csgdef#1{\expandafter\gdef\csname#1\endcsname}\def\csedef#1{\expandafter\edef\csname#1\endcsname}
\def\cslet#1{\expandafter\let\csname#1\endcsname}\def\csundef#1{\cslet{#1}\undefined}
\def\newbool#1{\expandafter\newif\csname if#1\endcsname}\let\newboolean\newbool
\def\setbool#1#2{\@iftrue{#2}{\booltrue{#1}}{\boolfalse{#1}}}\let\setboolean\setbool
\def\booltrue#1{\csname#1true\endcsname}\def\boolfalse#1{\csname#1false\endcsname}
\def\newtoggle#1{\newbool{toggle@#1}}\def\settoggle#1{\setbool{toggle@#1}}
\def\toggletrue#1{\booltrue{toggle@#1}}\def\togglefalse#1{\boolfalse{toggle@#1}}
\def\iftoggle#1{\ifbool{toggle@#1}}\def\nottoggle#1{\notbool{toggle@#1}}
\def\notbool#1#2#3{\ifbool{#1}{#3}{#2}}\def\ifundef#1#2#3{\ifdef{#1}{#3}{#2}}
\def\ifcsdef#1{\expandafter\ifdef\csname#1\endcsname}\def\ifcsundef#1#2#3{\ifcsdef{#1}{#3}{#2}}
\def\IfNoValueT#1#2{\IfNoValueTF{#1}{#2}{}}\def\IfNoValueF#1{\IfNoValueTF{#1}{}}\let\IfValueT\IfNoValueF
\def\IfValueTF#1#2#3{\IfNoValueTF{#1}{#3}{#2}}\let\IfValueF\IfNoValueT
\def\IfBooleanT#1#2{\IfBooleanTF{#1}{#2}{}}\def\IfBooleanF#1{\IfBooleanTF{#1}{}}
\def\IfBlankTF{\ifblank}\def\IfBlankT#1#2{\ifblank{#1}{#2}{}}\def\IfBlankF#1{\ifblank{#1}{}}\def\@ifmtarg{\ifblank}
\def\notblank#1#2#3{\ifblank{#1}{#3}{#2}}\let\@ifnotmtarg\IfBlankF\def\@ifempty{\ifblank}\let\@ifnotempty\IfBlankF
\def\csxdef#1{\expandafter\xdef\csname#1\endcsname}\def\expandonce#1{\unexpanded\expandafter{#1}}
\let\@ifundefined\ifcsundef\def\@ifstar#1{\@ifnextchar*{\@firstoftwo{#1}}}
"""


class Macros:
    def __init__(self) -> None:
        self.packages: dict[str, set[str]] = {}  # each that is loaded so far, or may be, with its options
        self.meanings, self.ledger = Meanings(), Ledger()
        self.conditionals = Conditionals(self.meanings, self.ledger, self.expand)
        self.is_in_package = False
        self.is_restyled: Callable[[str, Macro], bool | None] = lambda name, macro: None  # None leaves it to the rules
        self._builtin: set[str] = set()
        self.obey(tokenize(_PRELUDE, ""))
        self._builtin = set(self.meanings.known)

    def obey(self, tokens: Iterable[Token]) -> None:
        """Carry out a row of definitions."""
        stream = Stream(tokens, MAX_FORMULA_TOKENS)
        while stream.peek():
            if not self.define(token := stream.pop(), stream) and not self.expand(token, stream):
                refuse(token.place, rf"a mark cannot start with {token.text}; it may define a command by \newcommand")

    def define(self, token: Token, stream: Stream) -> bool:
        """Carry out a definition. False if the token starts none."""
        is_global = token.text in (r"\gdef", r"\xdef")
        if token.text == r"\global":
            while stream.peek() in (r"\long", r"\protected") or self._is_before_definition(stream):
                self.expand(stream.following(token), stream)
            if stream.peek() not in DEFINITIONS:
                return False
            token, is_global = stream.following(token), True
        if token.text not in DEFINITIONS or self.meanings.of(token):
            return False
        for name, macro in read_definition(token, stream, self.meanings).items():
            is_new = name not in self.meanings.known and name not in COMMANDS
            if name[:1] != "\\" or self._keeps_meaning(name, macro):
                continue
            if "@" not in name and not (is_new and token.text.lower().startswith(r"\renew")):
                self.ledger.store(token for body in macro.bodies for token in body)
            if is_new or not token.text.lower().startswith(r"\provide"):
                is_expanded = token.text in (r"\edef", r"\xdef")
                self.meanings.set(name, self._expanded_now(macro, token) if is_expanded else macro, is_global=is_global)
            elif (old := self.meanings.known.get(name)) and old.is_doubtful and not old.is_like(macro):
                problem = "its meaning depends on a branch that only TeX can follow"
                self.meanings.set(name, Macro(problem=problem, alternatives=old.bodies + macro.bodies))
        return True

    def _is_before_definition(self, stream: Stream) -> bool:
        macro = self.meanings.known.get(text := stream.peek())
        return text in (r"\expandafter", r"\csname") or bool(macro and macro.body and not macro.is_alias)

    def _keeps_meaning(self, name: str, macro: Macro) -> bool:
        """Whether a definition only does, in TeX's internals, what the command is known to do."""
        is_internal = any("@" in token.text for body in macro.bodies for token in body)
        is_sign = name in COMMANDS and name not in FUNCTION_COMMANDS and name not in LETTERS
        if macro.is_math_only:
            return False
        if (is_restyled := self.is_restyled(name, macro)) is not None:
            return is_restyled
        if _RESTYLED.fullmatch(name) or (is_internal and (is_sign or _OF_STYLES.fullmatch(name))):
            return True
        return self.is_in_package and (name in self._builtin or name in DEFINITIONS or name in CHOICES)

    def _expanded_now(self, macro: Macro, owner: Token) -> Macro:
        problem = Macro(problem=f"it is defined by {owner.text}", alternatives=macro.bodies)
        try:
            body = self.expanded(list(macro.body), is_definition=True)
        except InputError:
            return problem
        if macro.problem or any(token.text == r"\the" for token in body):
            return problem
        return replace(macro, body=tuple(body))

    def expand(self, token: Token, stream: Stream) -> bool:
        """Replace a command and its arguments, at the head of the stream. False if it is none that can be followed.

        A conditional that cannot be decided leaves a token, which no formula may hold.
        """
        text, macro = token.text, self.meanings.of(token)
        if text[0] != "\\":
            return False
        if macro and macro.is_math_only and not self.conditionals.is_math:
            return False
        if self.conditionals.is_conditional(token, stream):
            self._start_conditional(token, stream, is_negated=False)
        elif macro is not None:
            if not self._call(macro, token, stream) and stream.room >= 0:
                return False
        elif text in BRANCH_ENDS and self.conditionals.open:
            self.conditionals.end_branch(token, stream)
        elif text == r"\unless":
            self._start_conditional(stream.following(token), stream, is_negated=True)
        elif text == r"\expandafter":
            self._expand_after(token, stream)
        elif text == r"\csname":
            command = self.conditionals.command_named(token, stream)
            self.ledger.has_unknown_calls |= command is None and not self.is_in_package
            stream.push([command or token._replace(text=r"\csname...\endcsname")])
        elif text == r"\@ifnextchar":
            wanted, first, second = (stream.argument(token) for _ in range(3))
            is_next = stream.peek() == text_of(wanted).replace(r"\bgroup", "{")
            stream.push([*braced(first, token), *braced(second, token)])
            self.choose(is_next, token, stream)
        elif text == r"\in@":
            part, whole = ("\0".join(["", *(each.text for each in stream.argument(token)), ""]) for _ in range(2))
            self.meanings.set(r"\ifin@", alias(token._replace(text=r"\iftrue" if part in whole else r"\iffalse")))
        elif text in CHOICES:
            self.choose(decide(token, stream, self.conditionals, self.text), token, stream)
        elif text not in LOOPS or not unroll(token, stream, self.meanings, self._makes_names):
            if text in _TAKE_ARGUMENTS:
                self._keep_arguments_whole(token, stream)
            return False
        stream.room -= _STEP_COST
        if stream.room < 0:
            refuse(token.place, f"{text} expands without end, or to more than a formula may hold")
        return True

    def _makes_names(self, tokens: list[Token]) -> bool:
        reached = self.meanings.reached(tokens)
        return r"\csname" in reached and not reached.isdisjoint(DEFINITIONS)

    def _keep_arguments_whole(self, token: Token, stream: Stream) -> None:
        r"""In `\frac\a\b`, each macro is one argument, however many tokens it stands for."""
        taken: list[Token] = []
        for _ in range(_TAKE_ARGUMENTS[token.text]):
            text = stream.peek()
            macro = self.meanings.known.get(text)
            if macro and not macro.count and len(macro.body) > 1 and macro.body[-1].text not in _TAKE_ARGUMENTS:
                taken += braced([stream.following(token)], token)
            elif text == "{" and _TAKE_ARGUMENTS[token.text] > 1 and not taken:
                taken.append(stream.following(token))
                if (inside := stream.delimited(("}",))) is None:
                    break
                taken += [*inside, Token("}", inside[-1].place if inside else token.place)]
            elif text and text not in "{}[$" and not macro:
                taken.append(stream.following(token))
            else:
                break
        stream.push(taken)
        stream.room += len(taken) + 1  # nothing is added

    def _start_conditional(self, token: Token, stream: Stream, *, is_negated: bool) -> None:
        if not self.conditionals.start(token, stream, is_negated=is_negated):
            stream.push([Token(f"\0{token.text}", token.place)])

    def _expand_after(self, token: Token, stream: Stream) -> None:
        first, second = stream.following(token), stream.following(token)
        if second.text in BRANCH_ENDS and self.conditionals.is_undecided:
            # It belongs to this branch alone, but its arguments lie beyond the conditional.
            macro = self.meanings.of(first)
            unfollowed = [*self.possible_effects(first), first._replace(is_primitive=True)]
            stream.push([*unfollowed, second] if macro and macro.count else [first, second])
            return
        if not self.expand(second, stream):
            stream.push([second])
        stream.push([first])

    def _call(self, macro: Macro, token: Token, stream: Stream) -> bool:
        doubts = self.meanings.doubts
        is_endless = not token.is_typed and sum(token.text in doubt.expanded for doubt in doubts[:-1]) >= _MAX_RECURSION
        if doubts and not token.is_typed:
            doubts[-1].expanded.add(token.text)
        arguments = None if macro.problem or is_endless else _arguments(macro, token, stream)
        if arguments is None:
            return False
        filled, unused = list[Token](), dict(enumerate(arguments))
        body = iter(macro.body)
        for part in body:
            if part.text == "#" and (part := next(body, part)).text in "123456789"[: macro.count]:
                filled += arguments[int(part.text) - 1]
                unused.pop(int(part.text) - 1, None)
            else:
                filled.append(_used_at(part, token))
            if len(filled) > stream.room:
                break
        dropped = [part for argument in unused.values() for part in argument]
        is_sure = not macro.is_doubtful and ("@" not in token.text or token.text in self._builtin)
        if is_sure or not self.acts(dropped):
            self.ledger.settle(dropped)
            stream.push(filled + trace_of(dropped, token))
        else:
            stream.push(unsure(dropped, token) + filled)
        self.ledger.enter(filled)
        return True

    def acts(self, tokens: Sequence[Token]) -> bool:
        """Whether tokens, or the macros among them, hold a mark, read or end a file, or define a command.

        A package's internals, which have @ in their names, are left aside. The ledger has any mark in them.
        """
        seen, waiting = set[str](), [tokens]
        while waiting:
            body = waiting.pop()
            if any(token.text in DEFINITIONS and "@" not in name.text for token, name in pairwise(body)):
                return True
            for token in body:
                if token.text[0] not in "\\%" or token.text in seen or "@" in token.text:
                    continue
                if token.is_mark or is_input(token.text) or token.text == r"\endinput":
                    return True
                seen.add(token.text)
                waiting += macro.bodies if (macro := self.meanings.of(token)) else ()
            if "\\end{document}" in text_of(body):
                return True
        return False

    def possible_effects(self, token: Token) -> list[Token]:
        """What a macro that cannot be followed may do, as tokens to be read in doubt."""
        macro = self.meanings.of(token)
        if macro is None or "@" in token.text or any(doubt.opener.text == token.text for doubt in self.meanings.doubts):
            return []
        bodies = [body for body in macro.bodies if self.acts(body)]
        self.ledger.enter(part for body in bodies for part in body)
        return [part for body in bodies for part in unsure((_used_at(part, token) for part in body), token)]

    def choose(self, value: bool | None, token: Token, stream: Stream) -> None:
        """Take the first of two arguments if the value is true, and the second if it is false."""
        first, second = stream.argument(token), stream.argument(token)
        if value is None:
            stream.push([Token(f"\0{token.text}", token.place), *unsure(first, token), *unsure(second, token)])
            return
        taken, dropped = (first, second) if value else (second, first)
        self.ledger.settle(dropped)
        self.ledger.enter(taken)
        stream.push(taken + trace_of(dropped, token))

    def text(self, tokens: list[Token]) -> str | None:
        """What tokens spell once macros are expanded, such as a file's name. None if they hold any other command."""
        after_names = {number + 1 for number, token in enumerate(tokens) if token.text[1:].isalpha()}
        kept = [t for number, t in enumerate(tokens) if not t.is_mark and (t.text != " " or number not in after_names)]
        try:
            parts = self.expanded(kept)
        except InputError:
            return None
        if any(len(part.text) > 1 or part.text == "#" for part in parts):
            return None
        return text_of(parts)

    def expanded(self, tokens: list[Token], *, is_math: bool = True, is_definition: bool = False) -> list[Token]:
        r"""A formula with none of the author's commands left in it, or with `is_definition` the body of an `\edef`."""
        if len(tokens) > MAX_FORMULA_TOKENS:
            refuse(tokens[0].place, f"a formula may have at most {MAX_FORMULA_TOKENS:,} tokens")
        stream, found, conditionals = Stream(tokens, MAX_FORMULA_TOKENS * _STEP_COST), [], self.conditionals
        before = conditionals.open, conditionals.is_math, self.meanings.doubts
        conditionals.open, conditionals.is_math = [], is_math
        try:
            while stream:
                token = stream.pop()
                if is_definition and token.text in (r"\noexpand", r"\unexpanded"):
                    found += self._unexpanded(token, stream)
                elif not self.expand(token, stream) and token.text != DISCARDED:
                    self._require_known(token)
                    found.append(token._replace(is_primitive=True) if is_definition and not token.is_mark else token)
                if len(found) > MAX_FORMULA_TOKENS:
                    refuse(token.place, "this formula expands to more than a formula may hold")
        finally:
            conditionals.open, conditionals.is_math, self.meanings.doubts = before
        return found

    def _unexpanded(self, token: Token, stream: Stream) -> list[Token]:
        if token.text == r"\noexpand":
            return [stream.following(token)]
        if stream.peek() == r"\expandafter":
            self.expand(stream.following(token), stream)
        return stream.argument(token)

    def _require_known(self, token: Token) -> None:
        if token.text[0] == "\0":
            refuse(token.place, f"only TeX can follow {token.text[1:].lstrip('{')} in a formula")
        if macro := self.meanings.of(token):
            if not macro.problem:
                refuse(token.place, f"{token.text} lacks an argument")
            advice = rf"say what it means with '% asymptotix: \renewcommand{{{token.text}}}{{...}}'"
            refuse(token.place, f"{token.text} cannot be read, since {macro.problem}; {advice}")


def _used_at(part: Token, call: Token) -> Token:
    return part if part.is_mark else part._replace(place=call.place, is_typed=False)


def _arguments(macro: Macro, token: Token, stream: Stream) -> list[list[Token]] | None:
    """A macro's arguments. If they are not there, as where a macro is only named, nothing is taken."""
    if macro.signature:
        trial = Trial(stream)
        try:
            arguments = arguments_by(macro.signature, token, trial)
        except InputError:
            trial.undo()
            raise
        if arguments is None:
            trial.undo()
        else:
            trial.keep()
        return arguments
    found: list[list[Token]] = []
    if macro.is_delimiter and not stream.take("*"):
        stream.optional(token)
    if macro.default is not None:
        given = stream.optional(token)
        found.append([part._replace(place=token.place) for part in macro.default] if given is None else given)
    before, *closers = macro.delimiters or ((),) * (macro.count + 1)
    if not all(map(stream.take, before)):
        return None
    for number, closer in list(enumerate(closers, 1))[len(found) :]:
        if macro.takes_body and number == macro.count:
            argument = stream.environment(token.text[1:])
        elif closer:
            if number == 1 and not before:
                stream.peek()
            argument = stream.delimited(closer)
        else:
            argument = None if stream.peek() in ("", "}") else stream.argument(token)
        if argument is None:
            stream.push([part for each in found for part in braced(each, token)])
            return None
        found.append(argument)
    return found
