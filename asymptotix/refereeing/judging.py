"""The finding of one step."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass

from asymptotix.errors import InternalError
from asymptotix.reading.paper.clauses import HYPOTHETICAL, Stance
from asymptotix.reading.paper.conditioning import SUBSCRIPTED_MEAN
from asymptotix.reading.paper.confidence import as_claim
from asymptotix.reading.paper.conventions import sizes_of_space
from asymptotix.reading.paper.growth import prints_order
from asymptotix.reading.paper.links import UNSAID_ORDER, Reading, read_link
from asymptotix.reading.paper.meanings import index_letters
from asymptotix.reading.paper.phrases import NAMED_LAWS, Quality
from asymptotix.reading.paper.printed import latex_of, sides_of
from asymptotix.reading.paper.scene import Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.setting import AS_DENSITIES, Orders
from asymptotix.reading.paper.uses import heads_in
from asymptotix.reading.paper.usual_meanings import is_divergence, may_have_usual_meaning
from asymptotix.refereeing import routine
from asymptotix.refereeing.premises import Premise, Premises
from asymptotix.refereeing.proving import Attempt, Prover
from asymptotix.refereeing.review import Finding
from asymptotix.refereeing.suspicion import counterexample, failure_as_read
from asymptotix.trusted.language.sorts import Kind, plain_name, sort_of_name

_SYMMETRY = re.compile(r"symmetri|definite|hermitian|\bpsd\b|covariance|hessian|laplacian|eigen")
_SIGNED = (
    Quality.REAL, Quality.CENTRED, Quality.RADEMACHER, Quality.STANDARD_NORMAL, Quality.SUBGAUSSIAN,
    Quality.VARIANCE_PROXY, Quality.SUBEXPONENTIAL, Quality.MARTINGALE_DIFFERENCE, *NAMED_LAWS,
)  # fmt: skip
_SPECTRAL = ("LargestEigenvalue", "LeastEigenvalue", "Eigenvalue", "MatExp", "MatLog", "Loewner", "StrictLoewner")


@dataclass(frozen=True)
class Judgement:
    """`reading` has no definition put in. A proved or suspect step has the `attempt` that shows it.

    So may an open one whose reading is false.
    """

    finding: Finding
    why: str = ""
    reading: Reading | None = None
    attempt: Attempt | None = None

    def __post_init__(self) -> None:
        if self.attempt is not None and self.attempt.outcome.certificate is None:
            raise InternalError("a finding rests on an attempt that has no certificate")

    @property
    def sources(self) -> list[Scoped]:
        """The statements of the paper that the attempt draws on."""
        if self.attempt is None:
            return []
        reading, premises = self.attempt.reading, self.attempt.premises
        own = (each for premise in premises if premise.source for each in (premise.source, *premise.definitions))
        return sorted(
            dict.fromkeys((*reading.trace.definitions, *reading.sources, *own)),
            key=lambda each: (each.position, each.statement.end),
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
    """No definition; those of the names that are not on both sides; all; then general measures as their densities;
    and what the subscript of a mean says too."""
    yield lambda _: False
    sides = [heads_in(side) for side in sides_of(scene.statement.atoms)[0]]
    defined = {name for name in scene.names if scene.definitions(name) or may_have_usual_meaning(name)}
    one_sided = {name for name in defined if not all(name in side for side in sides)}
    if one_sided:
        yield one_sided.__contains__
    if defined:
        yield lambda name: name not in (SUBSCRIPTED_MEAN, AS_DENSITIES)
    if any(map(is_divergence, scene.names)) or any(Quality.MEASURE in scene.qualities(name) for name in scene.names):
        yield lambda name: name != SUBSCRIPTED_MEAN
    if scene.usage.conditioning:
        yield lambda _: True


def readings_of(scene: Scene, first: Reading) -> Iterator[Reading]:
    """The plain reading, and those with definitions put in. Where both sides have orders, an exact one comes first."""
    seen = []
    exact = [Orders.SHARED] if _has_orders_on_both_sides(scene) else []
    is_unsaid = UNSAID_ORDER in first.trace.doubts
    for orders in dict.fromkeys((*exact, first.setting.orders, *([Orders.GROWING] if is_unsaid else []))):
        for count, unfolds in enumerate(_unfoldings(scene)):
            is_first = not count and orders is first.setting.orders
            reading = first if is_first else read_link(scene, unfolds, orders)
            if not isinstance(reading, Reading):
                continue
            if (key := (reading.conclusion, reading.setting.has_means and unfolds(SUBSCRIPTED_MEAN))) not in seen:
                seen.append(key)
                yield reading


def _has_orders_on_both_sides(scene: Scene) -> bool:
    sides, signs = sides_of(scene.statement.atoms)
    return len(signs) == 1 and all(map(prints_order, sides))


def plain_reading(scene: Scene) -> Reading | str:
    """With no definition put in; or why there is none."""
    reading = read_link(scene)
    if isinstance(reading, str) and _has_orders_on_both_sides(scene):
        exact = read_link(scene, orders=Orders.SHARED)
        return exact if isinstance(exact, Reading) else reading
    return reading


def left_alone(scene: Scene, reading: Reading) -> frozenset[str]:
    """The symbols that the text lets be negative, or any matrix, and those of opaque parts. Their sign or their
    symmetry is no routine matter."""

    def is_real(name: str) -> bool:
        said = [each.statement for each in scene.hypotheses(name) if name in each.statement.subject_names]
        ranges = (sides_of(each.atoms)[0][-1] for each in said if each.atoms)
        is_anywhere = any(len(run) == 1 and run[0].text == "R" and run[0].is_plain for run in ranges)
        ends = (sides_of(run)[0][-1] for each in said for run in (each.atoms, *each.values) if run)
        is_signed = any(
            run and run[0].is_bracket("[", "(") and latex_of(run[0].inside).startswith("- ") for run in ends
        )
        has_law = any(atom.is_sign("~") for each in said for atom in each.atoms)
        return is_anywhere or is_signed or has_law or any(each.quality in _SIGNED for each in said)

    def is_any_matrix(name: str, head: str) -> bool:
        """Its size is given in the step's own paragraph, and nothing around it speaks of symmetry."""
        if sort_of_name(name).kind is not Kind.MATRIX or scene.qualities(head) & {Quality.DESCRIBED}:
            return False
        birth, has_spectrum = scene.birth(head), any(part.head in _SPECTRAL for part in reading.conclusion.walk())
        is_near = birth is not None and birth.passage.paragraph_end == scene.step.passage.paragraph_end
        return (
            is_near
            and bool(scene.usage.sizes(keys[name]))
            and not has_spectrum
            and not _SYMMETRY.search(scene.usage.text)
        )

    keys = reading.setting.keys
    heads = {name: keys[name].name + "_" * bool(keys[name].lower) for name in reading.conclusion.free if name in keys}
    made_up = {name for name in reading.conclusion.free if plain_name(name).startswith(("part_", "norm_"))}
    return frozenset({name for name, head in heads.items() if is_real(head) or is_any_matrix(name, head)} | made_up)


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


def _recalling(wider: Scene, first: Reading, timeout: float, barred: Container[Scoped]) -> Attempt | None:
    prover = Prover(timeout, is_hopeless=True)
    for reading in readings_of(wider, first):
        if not all(map(wider.holds, reading.trace.definitions)):
            premises, free = Premises(wider, reading, barred), left_alone(wider, reading)
            hypotheses, ranges = premises.hypotheses(), routine.usual_ranges(reading.conclusion, free, ())
            said = hypotheses, premises.facts(hypotheses), free
            if found := prover.prove(reading, *said) or (prover.prove(reading, *said, ranges) if ranges else None):
                return found
    return None


def _lapsed_in(scene: Scene, proof: Attempt) -> dict[str, Scoped]:
    used = (*proof.reading.trace.definitions, *(each for premise in proof.premises for each in premise.definitions))
    return {name: each for each in used if not scene.holds(each) for name in each.statement.subject_names}


def _by_lapsed_definitions(scene: Scene, first: Reading, timeout: float, barred: Container[Scoped]) -> Attempt | None:
    """Authors go on using q = 1 - p in later sections. The proof then has those that it needs as conditions."""
    if not any(scene.lapsed_definitions(name) and not scene.definitions(name) for name in scene.names):
        return None
    if (found := _recalling(Scene(scene.paper, scene.step, recalls=lambda _: True), first, timeout, barred)) is None:
        return None
    for name in sorted(_lapsed_in(scene, found)):
        if others := _lapsed_in(scene, found).keys() - {name}:
            narrower = Scene(scene.paper, scene.step, recalls=others.__contains__)
            found = _recalling(narrower, first, timeout, barred) or found
    for lapsed in _lapsed_in(scene, found).values():
        found.reading.trace.provisos[f"{latex_of(lapsed.statement.atoms)} still holds"] = None
    return found


def _with_its_probability(scene: Scene, timeout: float, barred: Container[Scoped]) -> Judgement | None:
    """A step that is claimed with probability at least 1 - δ, and does not follow at each outcome."""
    passage = scene.step.passage
    claim = as_claim(scene.statement, passage.parsed, passage.statements)
    # An index that nothing brings in may be meant for all its values at once.
    if claim is None or not all(map(scene.hypotheses, index_letters(claim) & heads_in(claim.atoms))):
        return None
    found = judge(Scene(scene.paper, scene.step, claim=claim), timeout, barred, only_proofs=True)
    return found if found.attempt else None


def judge(
    scene: Scene,
    timeout: float,
    barred: Container[Scoped],
    further: Sequence[Premise] = (),
    *,
    only_proofs: bool = False,
) -> Judgement:
    """`barred` has the statements that may not serve as facts, and `further` conditions that the text lacks."""
    if given := what_is_given(scene.step):
        return Judgement(Finding.GIVEN, given)
    if isinstance(first := plain_reading(scene), str):
        return Judgement(Finding.UNREAD, first)
    prover, best, tried = Prover(timeout), None, list[tuple[Premises, list[Premise], list[Premise]]]()
    for reading in readings_of(scene, first):
        premises = Premises(scene, reading, barred)
        hypotheses = [*premises.hypotheses(), *further]
        tried.append((premises, hypotheses, premises.facts(hypotheses)))
        if best is not None and not prover.may_need_no_condition(reading, [*hypotheses, *tried[-1][2]]):
            continue
        found = prover.prove(reading, *tried[-1][1:], left_alone(scene, reading))
        if found is not None and not found.conditions and not found.provisos:
            return Judgement(Finding.PROVED, "", first, found)
        best = best or found
    if best is not None:
        return Judgement(Finding.PROVED_IF, "", first, best)
    if likely := _with_its_probability(scene, timeout, barred):
        return likely
    if only_proofs:
        return Judgement(Finding.OPEN)
    if first.blind_side:
        return Judgement(Finding.UNREAD, first.blind_side)
    last = tried[-1][0]
    refutation = counterexample(scene, last, prover, left_alone(scene, last.reading))
    if isinstance(refutation, Attempt):
        return Judgement(Finding.SUSPECT, "", first, refutation)
    for premises, hypotheses, facts in tried:
        reading, sizes = premises.reading, scene.usage.notation.section.size
        ranges = routine.usual_ranges(reading.conclusion, left_alone(scene, reading), +sizes)
        if ranges and (found := prover.prove(reading, hypotheses, facts, left_alone(scene, reading), ranges)):
            return Judgement(
                Finding.PROVED_IF if found.conditions or found.provisos else Finding.PROVED, "", first, found
            )
    if found := _by_lapsed_definitions(scene, first, timeout, barred):
        return Judgement(Finding.PROVED_IF, "", first, found)
    if scene.statement.is_cited or scene.step.passage.stretch.home.is_quoted:
        return Judgement(Finding.GIVEN, "a cited result", first)
    as_read = failure_as_read(last, prover, left_alone(scene, last.reading))
    return Judgement(Finding.OPEN, _why_open(prover, first, refutation), first, as_read)
