"""The account of a paper's marks. Each that is read must be handed on, or else be surely discarded by TeX."""

from collections.abc import Iterable

from asymptotix.reading.latex.tokens import Token


class Ledger:
    def __init__(self) -> None:
        self.has_unknown_calls = False  # of macros whose names cannot be told
        self._open: dict[Token, None] = {}
        self._stored: set[Token] = set()

    def enter(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            if token.is_mark:
                self._open[token] = None
                self._stored.discard(token)

    def settle(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            if token.is_mark:
                self._open.pop(token, None)

    def store(self, tokens: Iterable[Token]) -> None:
        """Marks in a macro that only the author calls count once it is called."""
        self._stored.update(token for token in tokens if token.is_mark)

    def left_over(self) -> list[Token]:
        return [mark for mark in self._open if self.has_unknown_calls or mark not in self._stored]
