"""Whether propositions contradict one another by their connectives alone, by a tableau with unit propagation."""

from collections.abc import Hashable, Iterable
from typing import Any

from asymptotix.errors import NoAnswer
from asymptotix.support.work import charge
from asymptotix.trusted.language.propositions import FALSE, TRUE, shape
from asymptotix.trusted.language.terms import Term

MAX_BRANCHES = 20_000

# A literal is (shape, truth value). Anything else is ("all" or "any", a list of nodes).
Node = tuple[Any, Any]


def _node(proposition: Term, truth: bool) -> Node:
    head, args = proposition.head, proposition.args
    if head == "Not":
        return _node(proposition.argument, not truth)
    if head not in ("And", "Or", "Implies"):
        return shape(proposition), truth
    parts = [_node(arg, truth != (head == "Implies" and not place)) for place, arg in enumerate(args)]
    return "all" if (head == "And") == truth else "any", parts


def _value(node: Node, known: dict[Hashable, bool]) -> bool | None:
    kind, parts = node
    if isinstance(parts, bool):
        return known[kind] == parts if kind in known else None
    values, deciding = [_value(part, known) for part in parts], kind == "any"
    return deciding if deciding in values else None if None in values else not deciding


def is_contradictory(propositions: Iterable[Term]) -> bool:
    start: list[Node] = [_node(proposition, True) for proposition in propositions]
    branches: list[tuple[list[Node], list[Node], dict[Hashable, bool]]] = [
        (start, [], {shape(TRUE): True, shape(FALSE): False})
    ]
    for _ in range(MAX_BRANCHES):
        if not branches:
            return True
        asserted, choices, known = branches.pop()
        charge(len(asserted) + len(choices))
        while asserted:
            kind, parts = node = asserted.pop()
            if isinstance(parts, bool):
                if known.setdefault(kind, parts) != parts:
                    break
            elif kind == "all":
                asserted += parts
            else:
                choices.append(node)
        else:
            unmet = (parts for kind, parts in choices if not _value((kind, parts), known))
            options = sorted(([part for part in parts if _value(part, known) is None] for parts in unmet), key=len)
            if not options:
                return False
            branches += [([part], [("any", parts) for parts in options[1:]], dict(known)) for part in options[0]]
    raise NoAnswer("the propositions have too many cases")
