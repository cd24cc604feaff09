"""A reading of somebody else's paper, which notes what it cannot follow and goes on."""

import re
from pathlib import Path

from asymptotix.errors import InputError
from asymptotix.reading.latex.reading import Reading
from asymptotix.reading.latex.tokens import FileStream, Token
from asymptotix.reading.paper.document import Trouble
from asymptotix.reading.paper.manuscript import commands
from asymptotix.reading.paper.manuscript.theorems import DECLARATIONS, declared

OWN_BEGIN, OWN_END = "\0begin{", "\0end{"  # around what an author's environment expands to
_PLACED = re.compile(r"(.*?:\d+): (.*)", re.DOTALL)


class TolerantReading(Reading):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.troubles: dict[Trouble, None] = {}
        self.theorems: dict[str, str] = {}  # the printed name of each environment
        self.macros.kept = commands.STRUCTURAL

    def note(self, error: InputError, place: str) -> str:
        """Gives the cause, without its place."""
        placed = _PLACED.fullmatch(str(error))
        trouble = Trouble(*placed.groups()) if placed else Trouble(place, str(error))
        self.troubles[trouble] = None
        return trouble.cause

    def fail(self, error: InputError, token: Token, stream: FileStream) -> Token | None:
        self.note(error, token.place)
        if stream.room < 0:
            self.end_loop(stream)
        return token._replace(text=f"\0{token.text}") if self.macros.conditionals.is_math else None

    def obey(self, token: Token, stream: FileStream) -> bool:
        if token.text not in DECLARATIONS:
            return super().obey(token, stream)
        self.theorems |= declared(token, stream, self.macros)
        return True

    def begin(self, token: Token, name: str, stream: FileStream) -> Token | None:
        found = super().begin(token, name, stream)
        return token._replace(text=f"{OWN_BEGIN}{name}}}") if found is None and name != "document" else found

    def finish(self, token: Token) -> Token | None:
        found = super().finish(token)
        return token._replace(text=f"\0{token.text[1:]}") if found is None and token.is_primitive else found
