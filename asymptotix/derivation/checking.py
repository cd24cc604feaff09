"""Checking one lemma, given those that it uses."""

from collections.abc import Mapping
from dataclasses import replace

from asymptotix.api import calls
from asymptotix.derivation import outlined
from asymptotix.derivation.checked import Checked
from asymptotix.derivation.lemma import Lemma
from asymptotix.derivation.links import Comparison, compare
from asymptotix.derivation.questions import (
    Assumption,
    BestTiltOf,
    ClosedFormOf,
    ExpansionOf,
    OrderOf,
    RemainderOf,
    TailBoundOf,
    ToProve,
    TransformOf,
)
from asymptotix.derivation.resolution import Finding, Resolver
from asymptotix.errors import InputError, LemmaError, NoAnswer
from asymptotix.reading import tails
from asymptotix.reading.meaning import as_meant
from asymptotix.results.verdicts import Expansion, Result, Status, Value
from asymptotix.runtime.client import run
from asymptotix.search.steering.outlines import Outline
from asymptotix.search.steering.tail_outlines import bound_outline, optimality
from asymptotix.search.steering.tails import Tail, TailPlan
from asymptotix.trusted.kernel.goals import goals_of, sequent_of_claim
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
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import Relation, without
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import conjuncts, proposition_of
from asymptotix.trusted.language.terms import Term
from asymptotix.trusted.language.vocabulary.orders import NOTATION


def check_lemma(lemma: Lemma, done: Mapping[str, Checked], resolver: Resolver) -> Checked:
    """`done` holds every lemma that this one uses. Its result is left with the resolver, for later lemmas."""
    place = f"lemma {lemma.id} of {resolver.derivation.name}"
    try:
        return _answer(lemma, done, resolver)
    except NoAnswer as error:
        return Checked(lemma, Status.UNDECIDED, problem=f"No result: {error}.")
    except InputError as error:
        raise LemmaError(f"{place}: {error}", lemma.id) from None
    except RecursionError:
        raise LemmaError(f"{place}: its definitions are nested too deeply", lemma.id) from None


def _answer(lemma: Lemma, done: Mapping[str, Checked], resolver: Resolver) -> Checked:
    match lemma.question:
        case ToProve(outline):
            return _check_claim(lemma, outline, done, resolver)
        case Assumption(_, outline):
            return _state_assumption(lemma, outline, resolver) if outline else Checked(lemma, Status.ASSUMED)
        case TailBoundOf(tail):
            return _check_tail(lemma, _planned(lemma, tail, resolver), resolver)
        case BestTiltOf(tail):
            return _check_tilt(lemma, _planned(lemma, tail, resolver), resolver)
        case RemainderOf(expansion, start):
            return _check_remainder(lemma, done[expansion], start, resolver)
        case OrderOf() as question:
            return _check_order(lemma, question, resolver)
        case question:
            return _check_value(lemma, question.subject, _value(lemma, question, resolver), resolver)


def _last_side(claim: Assertion) -> Term:
    last = parts_of(claim)[-1]
    assert not isinstance(last, BigO | Sequent)
    if isinstance(last, Threshold):
        return last.valid
    if isinstance(last, Relation):
        return last.right
    return last.main if isinstance(last, Asymptotic) else last.formula


def _about_numbers(lemma: Lemma, result: Result, shown: Assertion, resolver: Resolver) -> Checked:
    resolver.findings[lemma.id] = Finding(_last_side(result.claim), _last_side(shown), result.where)
    comparison = compare(lemma.link, result.claim, result.where) if lemma.link else None
    return Checked(lemma, result.status, result, shown, comparison=comparison)


def _value(lemma: Lemma, question: ClosedFormOf | TransformOf | ExpansionOf, resolver: Resolver) -> Value:
    subject, where = resolver.expanded(question.subject), resolver.conditions(lemma)
    match question:
        case ExpansionOf(_, approach, extent, method):
            extent = resolver.expanded(extent) if isinstance(extent, Term) else extent
            return calls.expand_terms(subject, approach, extent, where, lemma.timeout, {}, method)
        case TransformOf(_, variable, argument):
            return calls.mellin_terms(subject, variable, argument, where, lemma.timeout, {})
    return calls.evaluate_terms(subject, where, lemma.timeout, {})


def _check_value(lemma: Lemma, subject: Term, result: Value, resolver: Resolver) -> Checked:
    value = resolver.shortened(result.term, lemma, result.where)
    is_as_typed = result.subject == resolver.expanded(subject)
    shown = _restated(result.claim, resolver.shown(subject), value) if is_as_typed else result.claim
    return _about_numbers(lemma, result, shown, resolver)


def _linked(lemma: Lemma, claim: Sequent) -> Comparison | None:
    if lemma.link is None:
        return None
    if (found := outlined.comparison_in(claim)) is None:
        raise InputError("a link needs a comparison whose last side is a formula in numbers")
    return compare(lemma.link, found[0], tuple(c for c in found[1] if c.free <= lemma.link.grid.keys()))


def _shown_sequent(lemma: Lemma, typed: Claim, sequent: Sequent, resolver: Resolver) -> Sequent:
    shown = outlined.shown_claim(typed.mapped(resolver.shown), sequent, typed.mapped(resolver.expanded))
    outlined.record_finding(lemma, sequent, shown, resolver)
    return shown


def _state_assumption(lemma: Lemma, outline: Outline, resolver: Resolver) -> Checked:
    claim = outlined.prepared(lemma, outline, {}, resolver).outline.claim
    if claim.limit is not None or any(map(has_order_term, claim.propositions)):
        raise InputError("an assumption cannot hold a limit or an order of growth; name its start and its constant")
    sequent = sequent_of_claim(claim.hypotheses, claim.conclusion)
    shown = _shown_sequent(lemma, outline.claim, sequent, resolver)
    return Checked(lemma, Status.ASSUMED, shown=shown, comparison=_linked(lemma, sequent), stated=sequent)


def _check_claim(lemma: Lemma, outline: Outline, done: Mapping[str, Checked], resolver: Resolver) -> Checked:
    ready, typed = outlined.prepared(lemma, outline, done, resolver), outline.claim
    try:
        result = calls.settle(ready.outline, lemma.timeout, {}, ready.sources)
    except InputError as error:
        if not outline.moves or all(done[id].status is not Status.REFUTED for id in lemma.uses):
            raise
        raise NoAnswer(f"it cites a refuted lemma, and {error}") from None
    claim, has_order = ready.outline.claim, has_order_term(typed.conclusion)
    if isinstance(result.claim, Sequent):
        sequent = result.claim
    elif (typed.naming.meanings or outline.moves) and not has_order:
        sequent = Sequent(claim.hypotheses, claim.conclusion)
    elif has_order and not _ends_in_expansion(claim):
        return _with_other_order(lemma, result, resolver)
    else:
        return _about_numbers(lemma, result, _as_typed(typed, result, resolver), resolver)
    shown = _shown_sequent(lemma, typed, sequent, resolver)
    return Checked(lemma, result.status, result, shown, comparison=_linked(lemma, sequent), unproved=ready.unproved)


def _ends_in_expansion(claim: Claim) -> bool:
    """Only for `f == g + O(r)` at a limit is the main part of the last bound that is checked the author's g."""
    *_, last = conjuncts(claim.conclusion)
    kinds = {part.head for part in last.walk() if part.head in NOTATION}
    return claim.limit is not None and last.head == "Eq" and kinds == {"O"}


def _with_other_order(lemma: Lemma, result: Result, resolver: Resolver) -> Checked:
    if lemma.link:
        raise InputError("a link needs a comparison, or an O-term with a limit")
    resolver.without_formula.add(lemma.id)
    return Checked(lemma, result.status, result, result.claim)


def _as_typed(typed: Claim, result: Result, resolver: Resolver) -> Assertion:
    """In the author's names, unless a symbol has given way to the formula that a condition defines it by."""
    bare = replace(typed, hypotheses=())
    expanded, shown = (
        next(goals_of(bare.mapped(resolve).under(map(proposition_of, result.where)))).assertion
        for resolve in (resolver.expanded, resolver.shown)
    )
    return shown if expanded == result.claim else result.claim


def _planned(lemma: Lemma, tail: Tail, resolver: Resolver) -> TailPlan:
    _, where = as_meant([], resolver.conditions(lemma), lemma.timeout)
    tail = tails.with_conditions(tails.mapped(tail, resolver.expanded), where)
    plan: TailPlan = run("plan_tail", tail, timeout=lemma.timeout)
    return plan


def _check_tilt(lemma: Lemma, plan: TailPlan, resolver: Resolver) -> Checked:
    chain, where = optimality(plan)
    result = calls.settle(Outline(calls.claim_about_numbers(chain, where)), lemma.timeout)
    resolver.findings[lemma.id] = Finding(plan.rate, plan.rate, without(where, plan.tail.t))
    return Checked(lemma, result.status, result, result.claim)


def _check_tail(lemma: Lemma, plan: TailPlan, resolver: Resolver) -> Checked:
    outline = bound_outline(plan)
    result = calls.settle(outline, lemma.timeout)
    assert isinstance(result.claim, Sequent)
    shown = _shown_sequent(lemma, outline.claim, result.claim, resolver)
    return Checked(lemma, result.status, result, shown, comparison=_linked(lemma, result.claim))


def _check_remainder(lemma: Lemma, expansion: Checked, start: Term, resolver: Resolver) -> Checked:
    if not isinstance(expansion.result, Expansion) or expansion.shown is None:
        raise NoAnswer(f"it needs the result of {expansion.lemma.id}, which was not found")
    result = expansion.result.inequality(str(resolver.expanded(start)), timeout=lemma.timeout)
    error, stated = _last_side(result.claim), parts_of(expansion.shown)[0]
    assert isinstance(stated, Asymptotic)
    resolver.findings[lemma.id] = Finding(error, error, result.where)
    return Checked(lemma, result.status, result, Estimate(stated.function, stated.main, error).relation)


def _check_order(lemma: Lemma, question: OrderOf, resolver: Resolver) -> Checked:
    claim, shown = (
        BigO(resolve(question.subject), resolve(question.order), question.depends_on)
        for resolve in (resolver.expanded, resolver.shown)
    )
    result = calls.big_o_terms(claim, resolver.conditions(lemma), lemma.timeout, {})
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
