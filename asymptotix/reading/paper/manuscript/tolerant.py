"""A reading of somebody else's paper, which notes what it cannot follow and goes on."""

import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import dropwhile
from pathlib import Path

from asymptotix.errors import InputError
from asymptotix.reading.latex.conditionals import OPENS_DISPLAY
from asymptotix.reading.latex.definitions import DEFINITIONS, VERBATIM
from asymptotix.reading.latex.meanings import Macro
from asymptotix.reading.latex.reading import Reading
from asymptotix.reading.latex.tokens import MAX_TOKENS, ROOM_PER_TOKEN, FileStream, Token, refuse, tokenize
from asymptotix.reading.paper.document import Trouble
from asymptotix.reading.paper.manuscript import commands
from asymptotix.reading.paper.manuscript.opaque import OpaqueMacros
from asymptotix.reading.paper.manuscript.shelves import Shelf
from asymptotix.reading.paper.manuscript.theorems import (
    DECLARATIONS,
    RESTATABLE,
    Declaration,
    declared,
    heading,
    usual_name,
)
from asymptotix.reading.paper.manuscript.tolerant_files import TolerantFiles

OWN_BEGIN, OWN_END = "\0begin{", "\0end{"  # around what an author's environment expands to
RUNAWAY = "\0runaway"  # what the macros at its place have given so far is void
_PLACED = re.compile(r"(.*?:\d+): (.*)", re.DOTALL)
# Authors test \ifinner only to choose a size. The rest are algorithm2e's ways to make a keyword.
_PRELUDE = r"""
\let\ifinner\iffalse
\def\SetKw#1#2{\csdef{#1}{ #2 }}\let\SetKwData\SetKw
\def\SetKwInput#1#2{\csdef{#1}##1{\Statex#2 ##1\Statex}}\let\SetKwInOut\SetKwInput
"""
_RECENT_CALLS = 100
_MAX_LINE = 10_000  # in tokens; a longer rest of a line is a runaway macro's copies of its argument
_ROOM_AFTER_LOOP = 50_000
_SPARE_ROOM = 4 * MAX_TOKENS  # each argument that is never closed is a search to the end of its file


class TolerantReading(Reading):
    files: TolerantFiles

    def __init__(self, path: Path, shelf: Shelf) -> None:
        self.troubles: dict[Trouble, None] = {}
        super().__init__(path, partial(TolerantFiles, shelf, self.troubles))
        self._theorems: dict[str, Declaration] = {}
        self.macros.obey(tokenize(_PRELUDE, ""))
        self.macros.is_restyled = self._is_restyled
        self._calls: deque[Token] = deque(maxlen=_RECENT_CALLS)
        self._typed_call = Token(r"\relax", "")  # the last one
        self._spare_room = _SPARE_ROOM
        self._depths: list[tuple[str, int]] = []  # of the braces around each open environment
        self._opaque = OpaqueMacros(self.macros)

    def _is_restyled(self, name: str, macro: Macro) -> bool | None:
        texts = [token.text for body in macro.bodies for token in body]
        is_internal = any("@" in text for text in texts)
        if name == r"\eqref" and r"\ref" in texts and not is_internal:
            return False  # it may give its labels a prefix
        if self.macros.is_in_package and name in commands.FRAME and VERBATIM not in texts:
            return True
        if name in commands.STRUCTURAL or name in DECLARATIONS or usual_name(name[1:].removeprefix("end")):
            return (is_internal and VERBATIM not in texts) or None
        return None

    def note(self, error: InputError, place: str) -> str:
        """Gives the cause, without its place."""
        placed = _PLACED.fullmatch(str(error))
        trouble = Trouble(*placed.groups()) if placed else Trouble(place, str(error))
        self.troubles[trouble] = None
        return trouble.cause

    def mark(self, mark: Token) -> Iterator[Token]:
        try:
            yield from super().mark(mark)
        except InputError as error:
            self.note(error, mark.place)

    def fail(self, error: InputError, token: Token, stream: FileStream) -> Token | None:
        self.note(error, token.place)
        if stream.room < 0:
            self.end_loop(stream)
            return None
        return token._replace(text=f"\0{token.text}") if self.macros.conditionals.is_math else None

    def end_loop(self, stream: FileStream) -> None:
        """The macro that calls itself is not followed again."""
        super().end_loop(stream)
        rest, meanings = stream.drain(), self.macros.meanings
        if len(rest) > _MAX_LINE and rest[0].place == rest[_MAX_LINE].place:
            rest = list(dropwhile(lambda token: token.place == rest[0].place, rest))
        calls = {call.text: call for call in (*self._calls, self._typed_call)}
        loops = [
            call
            for call in calls.values()
            if (macro := meanings.of(call)) and call.text in meanings.reached(macro.body)
        ]
        for call in loops:
            meanings.set(call.text, Macro(problem="it expands without end"), is_global=True)
        if loops:
            call = self._typed_call if self._typed_call in loops else loops[0]
            rest[:0] = [Token(RUNAWAY, call.place), call]
            self.troubles[Trouble(call.place, f"{call.text} expands without end")] = None
        elif self.macros.conditionals.is_math:
            rest.insert(0, self._typed_call._replace(text=f"\0{self._typed_call.text}"))
        stream.push(rest)
        stream.room = min(_ROOM_AFTER_LOOP + ROOM_PER_TOKEN * len(rest), MAX_TOKENS)
        self._spare_room -= stream.room - _ROOM_AFTER_LOOP
        if self._spare_room < 0:
            refuse(self._typed_call.place, "too many arguments or environments before this are never closed")

    def problem_of(self, token: Token) -> str:
        """Why an author's macro in a formula stays as it is, or nothing if the token is none."""
        macro = self.macros.meanings.of(token)
        if macro is None:
            return ""
        return macro.problem or self._opaque.cause(macro) or "it lacks an argument"

    def run(self, token: Token, stream: FileStream) -> Token | None:
        is_math = self.macros.conditionals.is_math
        if macro := self.macros.meanings.of(token):
            if self._opaque.cause(macro) and not token.text.startswith(r"\end"):
                return token
            self._calls.append(token)
            self._typed_call = token if token.is_typed else self._typed_call
            return super().run(token, stream)
        name = token.text[1:]
        if not token.is_typed and not is_math and name.removeprefix("end") in self._theorems:  # in a wrapper's code
            if name.startswith("end"):
                return token._replace(text=rf"\end{{{name.removeprefix('end')}}}")
            stream.push(heading(token, name, stream, self._theorems))
            return token._replace(text=rf"\begin{{{name}}}")
        found = super().run(token, stream)
        return None if found and token.text in DEFINITIONS and found.text[0] == "\0" else found

    def _is_theorem(self, name: str) -> bool:
        return name in self._theorems or name.removesuffix("*") in self._theorems

    def typesets(self, command: str) -> bool:
        return super().typesets(command) or command[1:].lower() in commands.STATEMENTS or command in commands.ASIDES

    def obey(self, token: Token, stream: FileStream) -> bool:
        if token.text == r"\AtEndDocument" and self.macros.is_in_package:  # a style's bookkeeping
            stream.argument(token)
            return True
        if token.text not in DECLARATIONS:
            return super().obey(token, stream)
        for name, declaration in declared(token, stream, self.macros).items():
            self._theorems[name] = declaration
            for command in (f"\\{name}", rf"\end{name}"):
                self.macros.meanings.set(command, None, is_global=True)
        return True

    def begin(self, token: Token, name: str, stream: FileStream) -> Token | None:
        """A plot may be huge, so a picture is passed over before it becomes tokens, if it can be."""
        if token.is_typed and commands.UNREAD.fullmatch(name) and not self.macros.conditionals.is_math:
            pending = stream.drain()
            if all(part.text[0] != "\\" for part in pending) and stream.lexer.pass_over(name, OPENS_DISPLAY):
                return None
            stream.push(pending)
        if name != "document":
            self._depths.append((name, len(self._braces)))
        found = super().begin(token, name, stream)
        bare = name.removesuffix("*")
        if found and not self.macros.meanings.known.get(f"\\{name}") and (self._is_theorem(name) or bare == RESTATABLE):
            stream.push(heading(token, name, stream, self._theorems))
        return token._replace(text=f"{OWN_BEGIN}{name}}}") if found is None and name != "document" else found

    def finish(self, token: Token) -> Token | None:
        if self._depths and token.text == rf"\end{{{self._depths[-1][0]}}}":
            _, depth = self._depths.pop()
            while len(self._braces) > depth:  # left open by code that was not followed
                self.close_brace()
        found = super().finish(token)
        return token._replace(text=f"\0{token.text[1:]}") if found is None and token.is_primitive else found
