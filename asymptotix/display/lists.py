"""Lists for reading: relations as chains, conditions under one quantifier, and the numbers of steps as ranges."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import Term


def chained(items: list[Any]) -> list[Any]:
    """The items, with each run of relations such as `0 < p` and `p < 1` gathered in a tuple."""
    runs: list[Any] = []
    for item in items:
        if not isinstance(item, Relation):
            runs.append(item)
        elif runs and isinstance(runs[-1], tuple) and _continues(runs[-1], item):
            runs[-1] += (item,)
        else:
            runs.append((item,))
    return runs


def _continues(run: tuple[Relation, ...], link: Relation) -> bool:
    """A chain reads well only if it runs one way."""
    ops = "".join(relation.op for relation in (*run, link))
    return run[-1].right == link.left and "in" not in ops and not {"<", ">"} <= set(ops)


def written(write: Callable[[Any], str], item: Any) -> str:
    """An item of `chained`. Each side of a chain stands once."""
    if not isinstance(item, tuple):
        return write(item)
    return write(item[0]) + "".join(write(link).removeprefix(write(link.left)) for link in item[1:])


def condensed(items: list[Any]) -> list[Any]:
    """The items of `chained`, as in a paper: `i = 1, ..., n`, and one "for all" for neighbours that share it."""
    kept: list[Any] = []
    for item in items:
        before = kept[-1] if kept else None
        if is_universal(item) and is_universal(before) and (joined := _under_one(kept[-1], item)) is not None:
            kept[-1] = joined
        elif _ops(item) == ["<=", "<="] and _ops(before) == ["in"] and kept[-1][0].left == item[0].right:
            kept[-1] = Term("Runs", (Term("@", (item[0].right, item[0].left, item[1].right)),))
        else:
            kept.append(item)
    return kept


def _under_one(first: Term, second: Term) -> Term | None:
    """Both propositions under the same quantifiers, if they have the same."""
    if not is_universal(first) and not is_universal(second):
        return Term("and", tuple(p for body in (first, second) for p in (body.args if body.head == "and" else (body,))))
    if first.head != second.head:
        return None
    (body, *ranges), (other_body, *other_ranges) = first.args, second.args
    both = _under_one(body, other_body) if ranges == other_ranges else None
    return None if both is None else Term("ForAll", (both, *ranges))


def is_universal(item: Any) -> bool:
    return isinstance(item, Term) and item.head == "ForAll"


def _ops(item: Any) -> list[str]:
    return [link.op for link in item] if isinstance(item, tuple) else []


def steps_text(numbers: Iterable[int]) -> str:
    """Such as "step 2", or "steps 1 to 4, 7"."""
    ordered = sorted(set(numbers))
    runs = [[n for _, n in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])]
    texts = [f"{run[0]} to {run[-1]}" if len(run) > 3 else ", ".join(map(str, run)) for run in runs]
    return f"{'steps' if len(ordered) > 1 else 'step'} {', '.join(texts)}"
