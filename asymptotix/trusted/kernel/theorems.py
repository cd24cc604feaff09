"""The one place that makes theorems.

A rule is a function from a scope and arguments to a statement; it raises `NoAnswer` if a hypothesis of its theorem
is not met. It rests on other theorems in two ways: through arguments annotated `Given`, and through the side
conditions that its scope asks for, which come from the theorems on offer or else from a search.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Protocol, TypeVar, get_args, get_origin, get_type_hints

from asymptotix.errors import NoAnswer
from asymptotix.support.work import charge
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.outcomes import Sentence
from asymptotix.trusted.kernel.statements import Asymptotic, Rewrite, Statement
from asymptotix.trusted.language.conditions import Conditions, Relation
from asymptotix.trusted.language.terms import Term

_Kind = TypeVar("_Kind")
Given = Annotated[_Kind, "given"]

_SEAL = object()


@dataclass(frozen=True, eq=False)
class Theorem:
    """A statement, true under its hypotheses, and the rule application that shows it."""

    rule: str
    hypotheses: Conditions
    arguments: tuple[Any, ...]
    premises: tuple[Theorem, ...]
    statement: Statement
    reasons: tuple[Sentence, ...]
    seal: Any = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.seal is not _SEAL:
            raise TypeError("only a rule makes a theorem")

    @property
    def supports(self) -> list[Theorem]:
        """The theorems that this one rests on directly."""
        nested = (item for arg in self.arguments for item in (arg if isinstance(arg, tuple) else (arg,)))
        return [*(item for item in nested if isinstance(item, Theorem)), *self.premises]

    def steps(self) -> list[Theorem]:
        """Every theorem of the proof, once each, with supports before their uses."""
        first: dict[tuple[Conditions, Statement], Theorem] = {}

        def visit(theorem: Theorem, seen: dict[tuple[Conditions, Statement], Theorem]) -> None:
            if theorem.key not in seen:
                theorem = first.get(theorem.key, theorem)
                for support in theorem.supports:
                    visit(support, seen)
                seen.setdefault(theorem.key, theorem)

        # A statement may be proved again on top of its own first proof. The second pass keeps only that first one.
        visit(self, first)
        needed: dict[tuple[Conditions, Statement], Theorem] = {}
        visit(self, needed)
        return list(needed.values())

    @property
    def key(self) -> tuple[Conditions, Statement]:
        return self.hypotheses, self.statement


class Unproved(NoAnswer):
    """A rule has computed its conclusion, but cannot show one of its hypotheses. That makes no theorem."""

    def __init__(self, message: str, statement: Asymptotic) -> None:
        super().__init__(message)
        self.statement = statement


@contextmanager
def pending(statement: Asymptotic, hypothesis: str) -> Iterator[None]:
    """Marks the checks of a rule without which its conclusion is still worth testing in numbers."""
    try:
        yield
    except NoAnswer as error:
        raise Unproved(f"it is not proved that {hypothesis} ({error})", statement) from None


class Search(Protocol):
    """Untrusted: whatever it returns is checked against what was asked."""

    def prove(self, hypotheses: Conditions, goal: Relation) -> Theorem | None: ...

    def rewrite(self, hypotheses: Conditions, binder: Term) -> Theorem | None: ...


class _Premises:
    """Answers a scope's questions with theorems, and keeps the ones that it used."""

    def __init__(self, offered: Iterable[Theorem], search: Search | None) -> None:
        self.offered, self.search = list(offered), search
        self.used: list[Theorem] = []
        self._asked: set[tuple[Conditions, object]] = set()

    def find(
        self, hypotheses: Conditions, question: object, fits: Callable[[Any], bool], ask: Callable[[Search], Any]
    ) -> Any:
        def candidates() -> Iterator[Any]:
            yield from self.used + self.offered
            if self.search is not None and (hypotheses, question) not in self._asked:
                self._asked.add((hypotheses, question))  # one answer to each question, as in a replay
                yield ask(self.search)

        for theorem in candidates():
            if isinstance(theorem, Theorem) and theorem.hypotheses == hypotheses and fits(theorem.statement):
                if all(theorem.key != other.key for other in self.used):
                    self.used.append(theorem)
                return theorem.statement
        return None

    def proves(self, hypotheses: Conditions, goal: Relation) -> bool:
        return self.find(hypotheses, goal, lambda found: found == goal, lambda s: s.prove(hypotheses, goal)) is not None

    def rewrites(self, hypotheses: Conditions, binder: Term) -> Term | None:
        def fits(found: Statement) -> bool:
            return isinstance(found, Rewrite) and found.term == binder

        found = self.find(hypotheses, binder, fits, lambda search: search.rewrite(hypotheses, binder))
        return None if found is None else found.replacement


class Scope(Context):
    """A rule's hypotheses, and the place where it gives its reasons."""

    def __init__(self, hypotheses: Conditions, premises: _Premises, *, is_replay: bool) -> None:
        super().__init__(hypotheses, premises)
        self._premises, self.is_replay = premises, is_replay
        self.reasons: list[Sentence] = []

    def say(self, text: str, *parts: Any) -> None:
        """Add a sentence to the proof. Each `{}` stands for one part: a term, a relation, a list of them, or text."""
        self.reasons.append((text, parts))

    def cite(self, hypotheses: Conditions, statement: Statement) -> None:
        """Require a premise with exactly these hypotheses and this statement."""
        if self._premises.find(hypotheses, statement, lambda found: found == statement, lambda _: None) is None:
            raise NoAnswer("a premise is missing")

    def bare(self) -> Context:
        """A context with no hypotheses, for statements about one point."""
        return Context((), self.oracle)


@dataclass(frozen=True)
class Rule:
    name: str
    function: Callable[..., Statement]

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """The types of the arguments, after the scope."""
        hints = get_type_hints(self.function, include_extras=True)
        return {name: hint for name, hint in list(hints.items())[1:] if name != "return"}

    def __call__(
        self,
        hypotheses: Conditions,
        *arguments: Any,
        offered: Iterable[Theorem] = (),
        search: Search | None = None,
        is_replay: bool = False,
    ) -> Theorem:
        charge(100)
        hints = self.parameters.values()
        values = [_unwrap(hint, argument, hypotheses) for hint, argument in zip(hints, arguments, strict=True)]
        premises = _Premises(offered, search)
        scope = Scope(hypotheses, premises, is_replay=is_replay)
        statement = self.function(scope, *values)
        return Theorem(self.name, hypotheses, arguments, tuple(premises.used), statement, tuple(scope.reasons), _SEAL)


def is_given(hint: Any) -> bool:
    return get_origin(hint) is Annotated and get_args(hint)[1] == "given"


def _unwrap(hint: Any, argument: Any, hypotheses: Conditions) -> Any:
    """The statement of a given theorem, which must be of the right kind and need no further hypotheses."""
    if get_origin(hint) is tuple and is_given(get_args(hint)[0]):
        return tuple(_unwrap(get_args(hint)[0], item, hypotheses) for item in argument)
    if not is_given(hint):
        return argument
    if not isinstance(argument, Theorem) or not isinstance(argument.statement, get_args(hint)[0]):
        raise NoAnswer("a premise is not of the kind that the rule needs")
    if not set(argument.hypotheses) <= set(hypotheses):
        raise NoAnswer("a premise needs hypotheses that are not granted")
    return argument.statement


RULES: dict[str, Rule] = {}


def rule(function: Callable[..., Statement]) -> Rule:
    """Register a function as a rule, under its name."""
    name = function.__name__.replace("_", "-")
    if name in RULES:
        raise TypeError(f"two rules are named {name}")
    RULES[name] = Rule(name, function)
    return RULES[name]
