"""Closing a comparison by the scalar prover, with the atoms as unknown numbers and the nearest facts as conditions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.budget import within_share
from asymptotix.search.general.countermodels import likely_reasons
from asymptotix.search.general.elimination import contradiction, rows_of
from asymptotix.search.general.facts import Fact, instantiated
from asymptotix.search.general.parts import Abstraction, is_atom, is_explicit, leaves_of
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.scalar.polynomial import by_z3, without_z3
from asymptotix.search.scalar.probing import seems_false
from asymptotix.search.scalar.signs.proofs import by_simple_witness
from asymptotix.support.work import charge, ticks_left
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.kernel.rules import algebra, deduction
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import COMPARISONS, Conditions, Relation
from asymptotix.trusted.language.propositions import compare, needs, relation_of, shape
from asymptotix.trusted.language.terms import Term, mul, number, split_coefficient

_MAX_FACTS = 24
_FEW_FACTS = 4
_QUICK_SHARE, _QUICK_TICKS = 0.2, 150_000  # of a budget, what one question may take before other ways have their turn
_OPPOSITES = {"<": (">=",), "<=": (">",), ">": ("<=",), ">=": ("<",), "==": ("<", ">"), "!=": ("==",)}

Attempt = Callable[[Workspace, Relation], Theorem | None]


def abstract_relation(claim: Term, abstract: Callable[[Term], Term]) -> Relation:
    relation = relation_of(claim)
    assert relation is not None
    left, right = abstract(relation.left), abstract(relation.right)
    is_solved = relation.op == "==" and right.head == "symbol" and left.head != "symbol"
    return Relation(right, "==", left) if is_solved else Relation(left, relation.op, right)  # the prover puts it in


def lifted(theorem: Theorem) -> Theorem:
    return deduction.from_scalars((), theorem.hypotheses, theorem.statement, offered=[theorem])


def quickly(space: Workspace, goal: Relation) -> Theorem | None:
    space.search.renew()
    with suppress(NoAnswer):
        return algebra.evident(space.hypotheses, goal)
    with suppress(NoAnswer):
        if needs(goal.difference):  # its domain may take a search
            return space.apply(algebra.evident, goal)
    is_plainly_false = len(space.hypotheses) <= _FEW_FACTS and seems_false(space, goal)  # more make sampling slow
    if goal.op in COMPARISONS and goal != Relation(goal.left, "==", goal.left) and not is_plainly_false:
        has_integers = any(hypothesis.op == "in" for hypothesis in space.hypotheses)
        with suppress(NoAnswer):
            return by_simple_witness(space, goal) or by_z3(space, goal, has_integers=has_integers)
    return None


def lightly(space: Workspace, goal: Relation) -> Theorem | None:
    space.search.renew()
    return space.search.prove(space.hypotheses, goal)


def thoroughly(space: Workspace, goal: Relation) -> Theorem | None:
    if (theorem := lightly(space, goal)) is not None:
        return theorem
    space.search.renew(thorough=True)
    return space.search.prove(space.hypotheses, goal)


_MOST_SELECTIONS: dict[Attempt, int] = {lightly: 2, thoroughly: 3}


def _attempt(reasoner: Reasoner, how: Attempt, where: Conditions, goal: Relation) -> Theorem | None:
    key = how, where, goal
    if key not in reasoner.shared.attempts:
        reasoner.shared.spend(1 if how is quickly else 10)
        share = 1 if how is not quickly else max(_QUICK_SHARE, _QUICK_TICKS / max(ticks_left(), 1))
        space = reasoner.shared.prover.space(tuple(dict.fromkeys(where)))
        reasoner.shared.attempts[key] = (
            how(space, goal) if share >= 1 else within_share(share, partial(how, space, goal))
        )
    return reasoner.shared.attempts[key]


def _kept(reasoner: Reasoner, theorem: Theorem) -> Theorem:
    """As a sequent. Only what enters a proof is worth the search for a witness in the place of Z3."""
    attempts = reasoner.shared.attempts
    if theorem not in attempts:
        attempts[theorem] = without_z3(reasoner.shared.prover.space(theorem.hypotheses), theorem)
    return lifted(attempts[theorem] or theorem)


def _concluded(
    reasoner: Reasoner, goal: Term, theorem: Theorem, values: dict[str, Term], facts: Sequence[Fact]
) -> Fact:
    used = {name for relation in (theorem.statement, *theorem.hypotheses) for name in relation.free}  # type: ignore[union-attr]
    instance = instantiated(_kept(reasoner, theorem), {name: value for name, value in values.items() if name in used})
    return reasoner.discharged(instance, *facts).restated(goal)


def by_template(reasoner: Reasoner, statement: str, where: str, *facts: Fact, **values: Term) -> Fact:
    """An instance of a small theorem about numbers, whose conditions are among the facts or easy to show."""
    hypotheses, (goal,) = conditions(where), conditions(statement)
    theorem = _attempt(reasoner, quickly, hypotheses, goal) or _attempt(reasoner, thoroughly, hypotheses, goal)
    assert theorem is not None, statement
    return reasoner.discharged(instantiated(_kept(reasoner, theorem), values), *facts)


def linearly(reasoner: Reasoner, goal: Term) -> Fact | None:
    """With every product and function value as one unknown. That settles chains, however large their terms."""
    relation, facts = relation_of(goal), reasoner.comparisons
    if relation is None or relation.op not in _OPPOSITES:
        return None
    rows, needed = [row for place, fact in enumerate(facts) for row in _rows(fact.claim, place)], set[int]()
    for op in _OPPOSITES[relation.op]:
        if (sources := contradiction(rows + rows_of(compare(relation.left, op, relation.right), -1))) is None:
            return None
        needed |= sources
    used = [facts[place] for place in sorted(needed) if place >= 0]
    names = Abstraction([])

    def abstract(term: Term) -> Term:
        if term.head == "add":
            return term.with_args(map(abstract, term.args))
        coefficient, factors = split_coefficient(term)
        rest = mul(*factors)
        return number(coefficient) * (abstract(rest) if rest.head == "add" else names.name(rest) if factors else rest)

    where = tuple(abstract_relation(fact.claim, abstract) for fact in used)
    theorem = _attempt(reasoner, quickly, where, abstract_relation(goal, abstract))
    return None if theorem is None else _concluded(reasoner, goal, theorem, names.values, used)


_rows = lru_cache(maxsize=1 << 14)(rows_of)


@lru_cache(maxsize=1 << 14)
def _unknowns(term: Term, explicit: bool = False) -> frozenset[Hashable]:
    leaves = list(leaves_of(term))
    inner = (
        p for leaf in leaves if explicit and is_explicit(leaf) for p in leaf.walk() if is_atom(p) or p.head == "symbol"
    )
    return frozenset(map(shape, (*leaves, *inner)))


def _spelled_out(claim: Term) -> set[Hashable]:
    """An equation with an atom on its left spells that atom out, or names a squared length."""
    match claim:
        case Term(head="Eq", args=(left, right)) if is_atom(left):
            base, _ = right.base_and_exponent
            return {shape(left), shape(base)}
    return set()


def _selections(facts: list[Fact], unknowns: frozenset[Hashable]) -> Iterator[list[Fact]]:
    """Growing sets of facts: those on the unknowns alone, then those one link further, and so on."""

    def within(allowed: frozenset[Hashable]) -> list[Fact]:
        return [fact for fact in facts if _unknowns(fact.claim) <= allowed]

    def links(allowed: frozenset[Hashable]) -> list[frozenset[Hashable]]:
        sets = (_unknowns(fact.claim) for fact in facts)
        return [found for found in sets if found & allowed and not found <= allowed]

    yield within(unknowns)
    equations = [(fact.claim, subjects) for fact in facts if (subjects := _spelled_out(fact.claim))]
    defined = unknowns
    for _ in range(4):
        defined = defined.union(*(_unknowns(claim) for claim, subjects in equations if defined & subjects))
    yield within(defined)
    atoms = frozenset(key for key in defined if not isinstance(key, Term))
    yield within(defined.union(*links(atoms)))
    for _ in range(3):
        defined = defined.union(*links(defined))
        yield within(defined)


def _with_bounds(facts: list[Fact], reasons: list[Term], goal: Term) -> list[Fact]:
    """The reasons, and what is given about each of their unknowns alone, which makes the prover's work lighter."""
    unknowns = _unknowns(goal).union(*map(_unknowns, reasons))
    bounds = (fact for fact in facts if not fact.theorems and len(_unknowns(fact.claim)) == 1)
    claims = {*reasons, *(fact.claim for fact in bounds if _unknowns(fact.claim) <= unknowns)}
    return [fact for fact in facts if fact.claim in claims]


def helpful(reasoner: Reasoner, goal: Term, claims: Sequence[Term] = ()) -> list[Term] | None:
    """Those of some further claims with which the goal seems to follow, as numbers. None, if all are too few."""
    *_, facts = _selections(reasoner.comparisons, _unknowns(goal).union(*map(_unknowns, claims)))
    reasons = likely_reasons([*(fact.claim for fact in facts), *claims], goal, reasoner.shared.point)
    return None if reasons is None else [claim for claim in claims if claim in reasons]


def settle(
    reasoner: Reasoner, goal: Term, how: Attempt, *, about: Sequence[Fact] = (), explicit: bool = False
) -> Fact | None:
    """`about` are facts that must be among the conditions. With `explicit`, the goal's explicit binders are kept."""
    unknowns = _unknowns(goal, explicit).union(*(_unknowns(fact.claim) for fact in about))
    at_hand = [*reasoner.comparisons, *(fact for fact in about if fact not in reasoner.comparisons)]
    charge(15 * len(at_hand))
    selections = list(_selections(at_hand, unknowns))
    *_, widest = selections
    reasons = [] if explicit else likely_reasons([fact.claim for fact in widest], goal, reasoner.shared.point)
    if reasons is None:
        return None

    def attempt(facts: list[Fact]) -> Fact | None:
        names = Abstraction([goal, *(fact.claim for fact in facts)], explicit=explicit)
        where = tuple(abstract_relation(fact.claim, names.of) for fact in facts)
        theorem = _attempt(reasoner, how, where, abstract_relation(goal, names.of))
        return None if theorem is None else _concluded(reasoner, goal, theorem, names.values, facts)

    if not explicit and len(reasons) < len(widest):
        enough = (facts for facts in selections if {fact.claim for fact in facts}.issuperset(reasons))
        selections = [_with_bounds(widest, reasons, goal), *enough]
    if goal.head == "Eq" and how is quickly and not about and not reasons:  # an identity needs no facts
        selections = [[], *selections]
    choices = [facts for facts in dict.fromkeys(map(tuple, selections)) if len(facts) <= _MAX_FACTS]
    return next(filter(None, (attempt(list(facts)) for facts in choices[: _MOST_SELECTIONS.get(how, 4)])), None)


def closed_form(reasoner: Reasoner, binder: Term) -> Fact | None:
    """The value of an explicit sum, product or integral."""
    facts = next(_selections(reasoner.comparisons, _unknowns(binder, True)))
    names = Abstraction([binder, *(fact.claim for fact in facts)], explicit=True)
    abstract, where = names.of(binder), tuple(dict.fromkeys(abstract_relation(fact.claim, names.of) for fact in facts))
    space = reasoner.shared.prover.space(where)
    for thorough in (False, True):
        space.search.renew(thorough=thorough)
        with suppress(NoAnswer):
            theorem = space.apply(algebra.evident, Relation(abstract, "==", value := space.context.simplify(abstract)))
            return _concluded(reasoner, compare(binder, "==", names.restored(value)), theorem, names.values, facts)
    return None
