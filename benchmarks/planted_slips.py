"""Plants one slip in each of some proved steps of real papers, and counts what a review then makes of them.

Run with `python benchmarks/planted_slips.py PAPER ... [--steps N] [--seed S]`. A slip is a changed constant, sign,
exponent, index or direction. It counts as false if a counterexample meets the hypotheses that were read for the step.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from asymptotix.reading.paper.loading import load
from asymptotix.reading.paper.scene import Paper, Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.refereeing.efforts import HOPEFUL_TRY
from asymptotix.refereeing.judging import Judgement, judge
from asymptotix.refereeing.near_misses import judge_closely
from asymptotix.refereeing.proving import Prover
from asymptotix.refereeing.review import Finding
from asymptotix.refereeing.rewording import Wording, atoms_in, restated, value_latex
from asymptotix.search.repairs.edits import Slip

KINDS = (Slip.CONSTANT, Slip.SIGN, Slip.EXPONENT, Slip.INDEX, Slip.DIRECTION)
TIMEOUT = 10.0
SUSPECT, SHOWN, MISSED = FALSE = "suspect", "open, with its counterexample", "false, with no counterexample shown"


def proved_steps(paper: Paper, rng: random.Random) -> Iterator[tuple[Scoped, Judgement]]:
    for step in rng.sample(paper.steps, len(paper.steps)):
        judgement = judge(Scene(paper, step), TIMEOUT, (), only_proofs=True)
        if judgement.finding in (Finding.PROVED, Finding.PROVED_IF) and step.statement.links[0].sign:
            yield step, judgement


def with_slip(step: Scoped, rng: random.Random) -> tuple[Slip, str]:
    """Each kind that the step has room for is as likely."""
    rewordings = list(Wording(step.statement.links[0], step.statement.formula.tokens).rewordings())
    kind = rng.choice([kind for kind in KINDS if any(each.slip is kind for each in rewordings)] or [Slip.COEFFICIENT])
    chosen = rng.choice([each for each in rewordings if each.slip is kind])
    value = chosen.old and rng.choice((chosen.old * 2, chosen.old + 1, chosen.old * 4))
    return kind, chosen.filled(value_latex(value, {}) if value else "")


def outcome_of(planted: Judgement, sound: Judgement) -> str:
    if planted.finding is Finding.SUSPECT:
        return SUSPECT
    if planted.finding is not Finding.OPEN or planted.reading is None:
        return str(planted.finding)
    if planted.attempt is not None:
        return SHOWN
    assert sound.attempt is not None
    has_definitions = bool(sound.attempt.reading.trace.definitions)
    tried = Prover(TIMEOUT).attempt(planted.reading, sound.attempt.premises, HOPEFUL_TRY)
    return MISSED if tried.outcome.status == "refuted" and not has_definitions else "open, and may be true"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", nargs="+", type=Path)
    parser.add_argument("--steps", type=int, default=20, help="of each paper")
    parser.add_argument("--seed", type=int, default=0)
    options, counts = parser.parse_args(), Counter[str]()
    for path in options.papers:
        paper, rng = Paper(load(path)), random.Random(options.seed)
        for step, sound in islice(proved_steps(paper, rng), options.steps):
            kind, text = with_slip(step, rng)
            planted, _ = judge_closely(restated(Scene(paper, step), atoms_in(text)), TIMEOUT, (), set())
            counts[outcome := outcome_of(planted, sound)] += 1
            print(f"{step.statement.place}: {kind.what}: {outcome}: {text}", flush=True)
    print(*(f"{count} {outcome}" for outcome, count in counts.most_common()), sep="\n")
    print(f"{counts[SUSPECT]} of the {sum(counts[each] for each in FALSE)} false ones are suspect")


if __name__ == "__main__":
    main()
