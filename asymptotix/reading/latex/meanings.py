"""What commands mean, and for how long: to the end of a group, or beyond a branch that TeX may not take."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from asymptotix.reading.latex.notation import COMMANDS
from asymptotix.reading.latex.signatures import Parameter
from asymptotix.reading.latex.tokens import Token, refuse, source_of

MAX_DEPTH = 250
_GROUPS_SEARCHED = 20


@dataclass(frozen=True)
class Macro:
    body: tuple[Token, ...] = ()
    count: int = 0
    default: tuple[Token, ...] | None = None  # of a first argument that is optional
    delimiters: tuple[tuple[str, ...], ...] = ()  # if any, those before the first argument and after each
    signature: tuple[Parameter, ...] = ()  # if any, in place of `default` and `delimiters`
    is_math_only: bool = False  # in text, the command keeps LaTeX's meaning
    is_delimiter: bool = False  # takes a star or a size first
    takes_body: bool = False  # of its environment, as its last argument
    is_alias: bool = False  # made by \let from the one token of its body
    is_long: bool = False
    is_doubtful: bool = False  # defined only in a branch that TeX may not take
    problem: str = ""  # why its meaning is not known
    alternatives: tuple[tuple[Token, ...], ...] = ()  # the bodies that it may then have

    @property
    def bodies(self) -> tuple[tuple[Token, ...], ...]:
        return self.alternatives if self.problem else (self.body,)

    def is_like(self, other: "Macro") -> bool:
        def shape(macro: Macro) -> tuple[object, ...]:
            marks = [token for token in macro.body if token.is_mark]
            arguments = macro.count, source_of(macro.default or ()), macro.delimiters, macro.signature
            return source_of(macro.body), marks, arguments

        return self is other or (not self.problem and not other.problem and shape(self) == shape(other))


def alias(token: Token) -> Macro:
    return Macro((token._replace(is_primitive=True),), is_alias=True)


def unsure(tokens: Iterable[Token], cause: Token) -> list[Token]:
    """The tokens, in braces that say that TeX may not read them."""
    return [Token(f"\0{{{cause.text}", cause.place), *tokens, Token("}", cause.place)]


@dataclass(eq=False)
class Scope:
    """A group, or else a stretch that TeX may not read, for which `opener` is the cause."""

    opener: Token
    replaced: dict[str, Macro | None] = field(default_factory=dict)
    expanded: set[str] = field(default_factory=set)

    def __str__(self) -> str:
        return f"{self.opener.text} at {self.opener.place}"


class Meanings:
    def __init__(self) -> None:
        self.known: dict[str, Macro] = {}
        self.doubts: tuple[Scope, ...] = ()
        self._groups: list[Scope] = []

    def of(self, token: Token) -> Macro | None:
        return None if token.is_primitive else self.known.get(token.text)

    def resolved(self, token: Token) -> Token:
        r"""The token that `\let` has made this one stand for, or else itself."""
        macro = self.of(token)
        return macro.body[0]._replace(place=token.place) if macro and macro.is_alias else token

    def reached(self, tokens: Iterable[Token]) -> set[str]:
        """The commands among tokens, and in the macros that they may call."""
        seen, waiting = set[str](), [tokens]
        while waiting:
            for token in waiting.pop():
                if token.text[0] == "\\" and token.text not in seen:
                    seen.add(token.text)
                    waiting += macro.bodies if (macro := self.of(token)) else ()
        return seen

    def set(self, name: str, macro: Macro | None, *, is_global: bool = False) -> None:
        if is_global:
            for group in self._groups:
                group.replaced.pop(name, None)
        elif self._groups:
            self._groups[-1].replaced.setdefault(name, self.known.get(name))
        self._assign(name, macro)

    def _assign(self, name: str, macro: Macro | None) -> None:
        old = self.known.pop(name, None)
        for doubt in self.doubts:
            doubt.replaced.setdefault(name, old)
        if macro is not None:
            self.known[name] = macro

    def open_group(self, opener: Token) -> None:
        self._groups.append(Scope(opener))

    def close_group(self, opener: str) -> None:
        group = next((group for group in self._groups[:-_GROUPS_SEARCHED:-1] if group.opener.text == opener), None)
        if group is not None:
            del self._groups[-1 - self._groups[:-_GROUPS_SEARCHED:-1].index(group)]
            for name, old in group.replaced.items():
                self._assign(name, old)

    def open_doubt(self, cause: Token) -> Scope:
        if len(self.doubts) > MAX_DEPTH:
            refuse(cause.place, f"this is nested in more than {MAX_DEPTH} conditionals or arguments")
        self.doubts += (doubt := Scope(cause),)
        return doubt

    def close_doubt(self, doubt: Scope) -> None:
        """What was defined in it may or may not hold from here on."""
        self.doubts = tuple(other for other in self.doubts if other is not doubt)
        for name, old in doubt.replaced.items():
            new = self.known.get(name)
            if new is None and old is None:
                continue
            if new and old and new.is_like(old):
                self.known[name] = old
            elif new and old is None and name not in COMMANDS:  # if the name is used, this is what it means
                self.known[name] = replace(new, is_doubtful=True)
            else:
                bodies = {id(body): body for macro in (new, old) if macro for body in macro.bodies}.values()
                problem = f"its meaning depends on {doubt}, which only TeX can follow"
                takes_body = any(macro.takes_body for macro in (new, old) if macro)
                self.known[name] = Macro(problem=problem, alternatives=tuple(bodies), takes_body=takes_body)
