"""The finding of one step."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass

from asymptotix.reading.paper.clauses import HYPOTHETICAL, Stance
from asymptotix.reading.paper.conventions import sizes_of_space
from asymptotix.reading.paper.links import Reading, read_link
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.printed import sides_of
from asymptotix.reading.paper.scene import Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.uses import heads_in
from asymptotix.refereeing.premises import Premises
from asymptotix.refereeing.proving import Attempt, Prover
from asymptotix.refereeing.review import Finding
from asymptotix.refereeing.suspicion import counterexample
from asymptotix.trusted.language.sorts import plain_name


@dataclass(frozen=True)
class Judgement:
    """`reading` has no definition put in. A proved or suspect step has the `attempt` that shows it."""

    finding: Finding
    why: str = ""
    reading: Reading | None = None
    attempt: Attempt | None = None

    @property
    def sources(self) -> list[Scoped]:
        """The statements of the paper that the attempt draws on."""
        if self.attempt is None:
            return []
        reading, premises = self.attempt.reading, self.attempt.premises
        own = (each for premise in premises if premise.source for each in (premise.source, *premise.definitions))
        return sorted(
            {*reading.trace.definitions, *reading.sources, *own}, key=lambda each: (each.position, each.statement.end)
        )


def what_is_given(step: Scoped) -> str:
    """Which kind of context a link is, or nothing if it is a claim."""
    statement, (link,) = step.statement, step.statement.links or (None,)
    if statement.chain and statement.chain.is_problem:
        return "an optimisation problem"
    if link and link.sign and link.sign.is_sign("in") and sizes_of_space(link.right) and link.right[0].kind == "set":
        return "a declaration"
    if statement.stance not in HYPOTHETICAL:
        return ""
    return "a definition" if statement.is_definition or statement.stance is Stance.INTRODUCED else "a hypothesis"


def _unfoldings(scene: Scene) -> Iterator[Callable[[str], bool]]:
    """No definition; those of the names that are not on both sides; and all."""
    yield lambda _: False
    sides = [heads_in(side) for side in sides_of(scene.statement.atoms)[0]]
    defined = {name for name in scene.names if scene.definitions(name)}
    one_sided = {name for name in defined if not all(name in side for side in sides)}
    if one_sided:
        yield one_sided.__contains__
    if defined:
        yield lambda _: True


def readings_of(scene: Scene) -> Iterator[Reading | str]:
    seen = []
    for unfolds in _unfoldings(scene):
        reading = read_link(scene, unfolds)
        if isinstance(reading, str) or reading.conclusion not in seen:
            seen += [] if isinstance(reading, str) else [reading.conclusion]
            yield reading


def left_alone(scene: Scene, reading: Reading) -> frozenset[str]:
    """The symbols that the text calls real numbers, and those of opaque parts. Their sign is no routine matter."""

    def is_real(name: str) -> bool:
        said = [each.statement for each in scene.hypotheses(name) if name in each.statement.subject_names]
        ranges = (sides_of(each.atoms)[0][-1] for each in said if each.atoms)
        is_anywhere = any(len(run) == 1 and run[0].text == "R" and run[0].is_plain for run in ranges)
        return is_anywhere or any(each.quality is Quality.REAL for each in said)

    keys = reading.setting.keys
    heads = {name: keys[name].name + "_" * bool(keys[name].lower) for name in reading.conclusion.free if name in keys}
    made_up = {name for name in reading.conclusion.free if plain_name(name).startswith(("part_", "norm_"))}
    return frozenset({name for name, head in heads.items() if is_real(head)} | made_up)


def _why_open(prover: Prover, reading: Reading, excuse: str) -> str:
    if prover.has_timed_out:
        return "the search ran out of time"
    failure = prover.last_failure
    if failure is not None and failure.outcome.status != "refuted":
        return "no proof was found: " + failure.outcome.account.removeprefix("No proof was found").lstrip(
            ":. "
        ).removeprefix("No verdict: ").partition(". ")[0].rstrip(".")
    if reading.trace.opaque:
        return f"it rests on notation that is not read: {next(iter(reading.trace.opaque.values()))}"
    return "it does not follow from what was read" + (f"; it is not suspect, since {excuse}" if excuse else "")


def judge(scene: Scene, timeout: float, barred: Container[Scoped]) -> Judgement:
    """`barred` has the statements that may not serve as facts."""
    if given := what_is_given(scene.step):
        return Judgement(Finding.GIVEN, given)
    prover, best, first, last = Prover(timeout), None, None, None
    for reading in readings_of(scene):
        if isinstance(reading, str):
            if first is None:
                return Judgement(Finding.UNREAD, reading)
            continue
        first, last = first or reading, Premises(scene, reading, barred)
        hypotheses = last.hypotheses()
        found = prover.prove(reading, hypotheses, last.facts(hypotheses), left_alone(scene, reading))
        if found is not None and not found.conditions and not found.provisos:
            return Judgement(Finding.PROVED, "", first, found)
        best = best or found
    assert first is not None and last is not None
    if best is not None:
        return Judgement(Finding.PROVED_IF, "", first, best)
    if first.blind_side:
        return Judgement(Finding.UNREAD, first.blind_side)
    refutation = counterexample(scene, last, prover, left_alone(scene, last.reading))
    if isinstance(refutation, Attempt):
        return Judgement(Finding.SUSPECT, "", first, refutation)
    if scene.statement.is_cited:
        return Judgement(Finding.GIVEN, "a cited result", first)
    return Judgement(Finding.OPEN, _why_open(prover, first, refutation), first)
