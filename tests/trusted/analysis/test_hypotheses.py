"""Nothing that fails at an allowed point follows from the hypotheses, however odd they are."""

import random
from contextlib import suppress

import pytest
from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.enclosure import truth_of
from asymptotix.trusted.analysis.functions import FUNCTIONS
from asymptotix.trusted.language.conditions import COMPARISONS, Relation
from asymptotix.trusted.language.terms import ZERO, make, number, symbol

VALUES = [fmpq(k, 2) for k in (0, 0, *range(-6, 7))]
PLAIN_HEADS = [(head, 2) for head in ("add", "mul", "pow", "Max")] + [
    (head, 1) for head in ("exp", "log", "Abs", "floor")
]


def term(rng, depth, earlier):
    """Earlier terms come back often, so that hypotheses bear on goals."""
    if earlier and rng.random() < 0.3:
        return rng.choice(earlier)
    if depth == 0 or rng.random() < 0.2:
        return symbol(rng.choice("xyz")) if rng.random() < 0.7 else number(rng.choice(VALUES))
    head, count = rng.choice(PLAIN_HEADS if rng.random() < 0.85 else list(FUNCTIONS))
    earlier.append(make(head, *(term(rng, depth - 1, earlier) for _ in range(count))))
    return earlier[-1]


def true_relations(rng, count, point, earlier):
    for _ in range(count):
        op = rng.choice([*COMPARISONS, "in"])
        relation = Relation(term(rng, 2, earlier), op, ZERO if op == "in" else term(rng, 1, earlier))
        if relation.free and (truth := truth_of(relation, 128, point)) is not None:
            yield relation if truth else relation.opposite()


@pytest.mark.parametrize("seed", range(3))
def test_what_fails_at_an_allowed_point_does_not_follow(seed):
    rng, shown = random.Random(seed), 0
    for _ in range(60):
        point, earlier = {name: rng.choice(VALUES) for name in "xyz"}, []
        with suppress(NoAnswer):
            context = Context(tuple(true_relations(rng, 4, point, earlier)))
            for fact in true_relations(rng, 8, point, earlier):
                assert not context.holds(fact.opposite()), (context.hypotheses, fact, point)
                shown += context.holds(fact)
    assert shown >= 10
