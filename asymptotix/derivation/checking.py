"""Checking one lemma, given those that it uses."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from asymptotix.api import calls
from asymptotix.derivation import outlined
from asymptotix.derivation.lemma import Lemma, Origin
from asymptotix.derivation.links import Comparison, compare
from asymptotix.derivation.resolution import Finding, Resolver
from asymptotix.errors import InputError, NoAnswer
from asymptotix.reading import tails
from asymptotix.reading.meaning import as_meant, outline_as_meant
from asymptotix.results.verdicts import Expansion, Result, Status, Value
from asymptotix.runtime.client import run
from asymptotix.search.steering.tail_outlines import bound_outline, optimality
from asymptotix.trusted.kernel.claims import claim_of
from asymptotix.trusted.kernel.statements import (
    Assertion,
    Asymptotic,
    BigO,
    Conjunction,
    Estimate,
    Sequent,
    Threshold,
    Transform,
    parts_of,
)
from asymptotix.trusted.language.conditions import Relation, without
from asymptotix.trusted.language.terms import Term


@dataclass(frozen=True)
class Checked:
    """A lemma after checking. `shown` is its claim with the author's names kept; `problem` says why it has no
    result."""

    lemma: Lemma
    status: Status
    result: Result | None = None
    shown: Assertion | None = None
    problem: str = ""
    comparison: Comparison | None = None
    overall: Status = Status.UNDECIDED
    uses: tuple[str, ...] = ()
    stated: Sequent | None = None  # the formula of an assumption
    unproved: Mapping[Term, str] = field(default_factory=dict)  # hypotheses that stand for lemmas, and their ids
    given: tuple[str, ...] = ()  # for a refutation, all that it rests on that is not proved

    @property
    def is_established(self) -> bool:
        """Proved, from nothing weaker than what is assumed."""
        return self.status is Status.PROVED and self.overall in (Status.PROVED, Status.ASSUMED)

    @property
    def lacks_instance(self) -> bool:
        return self.result is not None and self.result.outcome.lacks_instance

    @property
    def counted(self) -> Status:
        """Its status in a summary: its own, unless it rests on a refuted lemma."""
        is_undermined = self.overall is Status.NOT_ESTABLISHED and self.status is not Status.REFUTED
        return self.overall if is_undermined else self.status

    @property
    def standing(self) -> str:
        """Its status with all that qualifies it, such as "proved (assumed overall)"."""
        remarks = []
        if self.counted is not self.status:
            remarks.append(f"its own step is {self.status}")
        elif self.overall is not self.status:
            remarks.append(f"{self.overall} overall")
        if self.lemma.reconstruction:
            remarks.append(Origin.RECONSTRUCTED)
        if self.lacks_instance:
            remarks.append("no instance found")
        if self.given:
            remarks.append(f"conditional on {', '.join(self.given)}")
        return f"{self.counted} ({'; '.join(remarks)})" if remarks else str(self.counted)

    def __repr__(self) -> str:
        return f"{self.lemma.id}: {self.standing}"

    @property
    def surprise(self) -> str:
        """How the lemma differs from what its author expects, if it does."""
        expected = self.lemma.expect_overall
        if self.status is not self.lemma.expect:
            return f"{self.status}, but expected to be {self.lemma.expect}"
        if self.overall is not expected and (expected or self.overall is Status.NOT_ESTABLISHED):
            return f"{self.overall} overall" + f", but expected to be {expected}" * bool(expected)
        if self.comparison and not self.comparison.agrees and self.status is not Status.REFUTED:
            return f"at odds with {self.comparison.evaluator}"
        return ""


def check_lemma(lemma: Lemma, done: Mapping[str, Checked], resolver: Resolver) -> Checked:
    """`done` holds every lemma that this one uses. Its result is left with the resolver, for later lemmas."""
    place = f"lemma {lemma.id} of {resolver.derivation.name}"
    try:
        if lemma.outline is not None:
            return _check_general(lemma, done, resolver)
        if lemma.tail is not None:
            return _check_tail(lemma, resolver)
        if lemma.kind == "bound":
            return _check_bound(lemma, done[lemma.bounded], resolver)
        if lemma.kind == "big_o":
            return _check_order(lemma, resolver)
        return Checked(lemma, Status.ASSUMED) if lemma.kind == "assume" else _check(lemma, resolver)
    except NoAnswer as error:
        return Checked(lemma, Status.UNDECIDED, problem=f"No result: {error}.")
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    except RecursionError:
        raise InputError(f"{place}: its definitions are nested too deeply") from None


def _result(lemma: Lemma, resolver: Resolver) -> Result:
    chain, subject = resolver.relations(lemma.chain), lemma.subject and resolver.expanded(lemma.subject)
    where = resolver.conditions(lemma)
    if subject is None:
        return calls.check_terms(chain, lemma.approach, where, lemma.timeout, {}, resolver.hints(lemma))
    if lemma.approach is not None:
        extent = resolver.expanded(lemma.extent) if isinstance(lemma.extent, Term) else lemma.extent
        return calls.expand_terms(subject, lemma.approach, extent, where, lemma.timeout, {}, lemma.method)
    if lemma.variables:
        return calls.mellin_terms(subject, lemma.variables[0], lemma.variables[1], where, lemma.timeout, {})
    return calls.evaluate_terms(subject, where, lemma.timeout, {})


def _last_side(claim: Assertion) -> Term:
    last = parts_of(claim)[-1]
    assert not isinstance(last, BigO | Sequent)
    if isinstance(last, Threshold):
        return last.valid
    return last.right if isinstance(last, Relation) else last.main if isinstance(last, Asymptotic) else last.formula


def _check(lemma: Lemma, resolver: Resolver) -> Checked:
    result = _result(lemma, resolver)
    if isinstance(result, Value) and lemma.subject is not None:
        value = resolver.shortened(result.term, lemma, result.where)
        is_as_typed = result.subject == resolver.expanded(lemma.subject)
        shown = _restated(result.claim, resolver.shown(lemma.subject), value) if is_as_typed else result.claim
    else:
        checked_at = {part.approach for part in parts_of(result.claim) if isinstance(part, Asymptotic)}
        approach = checked_at.pop() if len(checked_at) == 1 else lemma.approach  # conditions may exclude one side
        shown = claim_of(resolver.relations(lemma.chain, to_show=True), approach)
        if result.claim != claim_of(resolver.relations(lemma.chain), approach):
            shown = result.claim  # a symbol has given way to the formula that a condition defines it by
    resolver.findings[lemma.id] = Finding(_last_side(result.claim), _last_side(shown), result.where)
    comparison = compare(lemma.link, result.claim, result.where) if lemma.link else None
    return Checked(lemma, result.status, result, shown, comparison=comparison)


def _linked(lemma: Lemma, claim: Sequent) -> Comparison | None:
    if lemma.link is None:
        return None
    if (found := outlined.comparison_in(claim)) is None:
        raise InputError("a link needs a comparison whose last side is a formula in numbers")
    return compare(lemma.link, found[0], tuple(c for c in found[1] if c.free <= lemma.link.grid.keys()))


def _check_general(lemma: Lemma, done: Mapping[str, Checked], resolver: Resolver) -> Checked:
    assert lemma.outline is not None
    ready, expanded = outlined.prepared(lemma, done, resolver), lemma.outline.mapped(resolver.expanded)
    ready = replace(ready, outline=outline_as_meant(ready.outline, lemma.timeout))
    claim = ready.outline.claim
    shown = outlined.shown_claim(lemma.outline.mapped(resolver.shown), claim, expanded)
    outlined.record_finding(lemma, claim, shown, resolver)
    if lemma.kind == "assume":
        return Checked(lemma, Status.ASSUMED, shown=shown, comparison=_linked(lemma, claim), stated=claim)
    try:
        result = calls.check_outline(ready.outline, ready.sources, lemma.timeout, {})
    except InputError as error:
        if all(done[id].status is not Status.REFUTED for id in lemma.uses):
            raise
        raise NoAnswer(f"it cites a refuted lemma, and {error}") from None
    return Checked(lemma, result.status, result, shown, comparison=_linked(lemma, claim), unproved=ready.unproved)


def _check_tail(lemma: Lemma, resolver: Resolver) -> Checked:
    assert lemma.tail is not None
    _, where = as_meant([], resolver.conditions(lemma), lemma.timeout)
    tail = tails.with_conditions(tails.mapped(lemma.tail, resolver.expanded), where)
    plan = run("plan_tail", tail, timeout=lemma.timeout)
    if lemma.kind == "tilt":
        chain, where = optimality(plan)
        result = calls.check_terms(chain, None, where, lemma.timeout, {})
        resolver.findings[lemma.id] = Finding(plan.rate, plan.rate, without(where, tail.t))
        return Checked(lemma, result.status, result, result.claim)
    outline = bound_outline(plan)
    result, shown = (
        calls.check_outline(outline, {}, lemma.timeout, {}),
        outlined.shown_claim(outline, outline.claim, outline),
    )
    outlined.record_finding(lemma, outline.claim, shown, resolver)
    return Checked(lemma, result.status, result, shown, comparison=_linked(lemma, outline.claim))


def _check_bound(lemma: Lemma, expansion: Checked, resolver: Resolver) -> Checked:
    if not isinstance(expansion.result, Expansion) or expansion.shown is None:
        raise NoAnswer(f"it needs the result of {lemma.bounded}, which was not found")
    assert isinstance(lemma.extent, Term)
    result = expansion.result.inequality(str(resolver.expanded(lemma.extent)), timeout=lemma.timeout)
    error, stated = _last_side(result.claim), parts_of(expansion.shown)[0]
    assert isinstance(stated, Asymptotic)
    resolver.findings[lemma.id] = Finding(error, error, result.where)
    return Checked(lemma, result.status, result, Estimate(stated.function, stated.main, error).relation)


def _check_order(lemma: Lemma, resolver: Resolver) -> Checked:
    assert lemma.subject is not None and isinstance(lemma.extent, Term)
    claim = BigO(resolver.expanded(lemma.subject), resolver.expanded(lemma.extent), lemma.depends_on)
    result = calls.big_o_terms(claim, resolver.conditions(lemma), lemma.timeout, {})
    shown = BigO(resolver.shown(lemma.subject), resolver.shown(lemma.extent), lemma.depends_on)
    if result.constant_term is None:
        return Checked(lemma, result.status, result, shown)
    stated = shown.inequality(result.constant_term)
    resolver.findings[lemma.id] = Finding(result.constant_term * claim.order, stated.right, result.where)
    return Checked(lemma, result.status, result, stated)


def _restated(claim: Assertion, subject: Term, value: Term) -> Assertion:
    if isinstance(claim, Conjunction):
        return Conjunction(
            tuple(replace(p, function=subject, main=value) for p in claim.parts if isinstance(p, Asymptotic))
        )
    if isinstance(claim, Transform):
        return replace(claim, function=subject, formula=value)
    if isinstance(claim, Asymptotic):
        return replace(claim, function=subject, main=value)
    return Relation(subject, "==", value)
