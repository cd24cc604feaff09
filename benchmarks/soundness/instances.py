"""The kernel's judge of finite instances against the reference, on generated claims of every sort.

Run with `python -m benchmarks.soundness.instances [CLAIMS]`, for so many claims of each topic.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from asymptotix.errors import InputError, NoAnswer
from asymptotix.reading.inputs import Inputs
from asymptotix.search.instances.walks import Walk
from asymptotix.support.work import OutOfBudget, at_most
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.goals import sequent_of_claim
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import TRUE
from asymptotix.trusted.language.sorts import CHANCE

from .finite_reference import Reference, Unknown
from .vocabulary import LET, TOPICS, filled

JUDGED = [topic for topic in TOPICS if topic != "orders"]
_INSTANCES, _MOST_TICKS = 4, 100_000


def _truths(claim: Sequent) -> Iterator[tuple[bool, bool]]:
    """Of each proposition, in instances that need not meet the hypotheses. A guess of the reference is left out."""
    propositions = (*claim.hypotheses, claim.conclusion)
    sizes = tuple(h for h in claim.hypotheses if h.head == "Dimension")
    walk = Walk(Sequent(sizes, TRUE), {}, sorted(free_in((*propositions, CHANCE))))
    for dimension, values, _ in islice(walk.instances(600), 0, 30 * _INSTANCES, 30):
        for proposition in propositions:
            with (
                suppress(NoAnswer, OutOfBudget, Unknown, OverflowError),
                at_most(_MOST_TICKS),
                np.errstate(all="ignore"),
            ):
                ours, reference = (
                    Instance(dimension, values, Context()).truth(proposition, {}),
                    Reference(dimension, values),
                )
                theirs = reference.truth(proposition, {})
                if ours is not None and not reference.is_sampled:
                    yield ours, theirs


def compared(topic: str, claims: int, seed: int = 0) -> tuple[Counter[bool], list[str]]:
    """How often both say true, and both false; and the claims on which they differ."""
    rng, agreed, differing = random.Random(seed), Counter[bool](), []
    for _ in range(claims):
        (text,) = filled(topic)(rng).arguments
        with suppress(InputError):
            claim = Inputs().outline(text, let=LET).claim
            for ours, theirs in _truths(sequent_of_claim(claim.hypotheses, claim.conclusion)):
                agreed[ours] += ours == theirs
                differing += [] if ours == theirs else [text]
    return agreed, list(dict.fromkeys(differing))


if __name__ == "__main__":
    results = {topic: compared(topic, int(sys.argv[1]) if sys.argv[1:] else 200) for topic in JUDGED}
    for topic, (agreed, differing) in results.items():
        print(f"{topic}: {agreed[True]} true and {agreed[False]} false for both", *differing, sep="\n  differs: ")
    sys.exit(any(differing for _, differing in results.values()))
