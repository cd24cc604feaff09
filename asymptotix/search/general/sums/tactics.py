"""The tactics that rewrite or bound a goal's sums, and then go on with the search."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations, islice, permutations

from asymptotix.display.outlines import BY_PARTS, METHOD, STEP, TELESCOPING
from asymptotix.errors import NoAnswer
from asymptotix.search.general import methods
from asymptotix.search.general.arithmetic import lightly, linearly, quickly, settle
from asymptotix.search.general.comparisons import as_excess, integrals_in, integrated, pointwise, spans_of
from asymptotix.search.general.descent import by_structure
from asymptotix.search.general.facts import Fact, inferred
from asymptotix.search.general.integrals import draw_signs, is_real_integral
from asymptotix.search.general.named_parts import real_relation
from asymptotix.search.general.parts import (
    all_atoms,
    atoms_of,
    distinct,
    gathered,
    linear_in,
    replaced,
    simplified,
    subterms,
)
from asymptotix.search.general.reasoner import CONDITION, GUESS, Reasoner
from asymptotix.search.general.sums.averages import bounds_by_jensen
from asymptotix.search.general.sums.bounds import INEQUALITIES, implication_by, merged, weaker_goals
from asymptotix.search.general.sums.closing import by_arithmetic, by_helpful, closed, is_outermost, with_signs
from asymptotix.search.general.sums.estimates import OF_RUNS, TANGENTS, Method, estimates
from asymptotix.search.general.sums.indices import RANGED, functions_in, has_sums, is_sum
from asymptotix.search.general.sums.normal_form import NormalForm
from asymptotix.search.general.sums.rewriting import Rewriting
from asymptotix.search.general.sums.strengthening import latest_uses
from asymptotix.search.general.sums.unfolding import Unfolder
from asymptotix.search.general.sums.weights import inequalities_between
from asymptotix.trusted.language.propositions import all_of, compare, shape
from asymptotix.trusted.language.terms import HALF, ZERO, Term, add, make

_BOUNDED = ("bounded",)
_MAX_WEAKER = 3
_MAX_SUBSTITUTIONS = 2


def _tied_facts(reasoner: Reasoner, goal: Term) -> list[Fact]:
    """The conditions on sums that share an unknown function with the goal, or that name a sum by a symbol of it."""
    functions = functions_in(goal)
    facts = (fact for fact in reasoner.comparisons if not fact.theorems and has_sums(fact.claim))
    return [
        fact
        for fact in facts
        if not functions.isdisjoint(functions_in(fact.claim))
        or any(side.head == "symbol" and goal.has(side) for side in fact.claim.args)
    ]


def _method(goal: Term, normal: Term) -> str:
    """What a person calls a rewriting after which no sum has a function at two places."""
    before, after = ([atom for atom in all_atoms(term) if atom.head == "Sum"] for term in (goal, normal))
    names = {use.name[0] for total in before for use in latest_uses(total.body, total.variable)}
    if not names or any(latest_uses(total.body, total.variable) for total in after):
        return ""
    return BY_PARTS if any(names & total.free for total in after) else TELESCOPING


def in_normal_form(reasoner: Reasoner, goal: Term) -> Rewriting:
    """In a new place, where the normal forms of the sums in the conditions are known."""
    there = reasoner.copy()
    unfolder, rewriting = Unfolder(there), Rewriting(there, goal)
    with there.at_most(CONDITION):
        unfolder.rewrite(rewriting)
        facts = _tied_facts(there, all_of(goal, rewriting.current))
        stated = [atom for atom in all_atoms(*(fact.claim for fact in facts)) if is_sum(atom) or atom.head in RANGED]
        NormalForm([atom for atom in stated if atom.head in RANGED]).rewrite(rewriting)
        like_goal = NormalForm([atom for atom in all_atoms(rewriting.current) if atom.head in RANGED])
        for atom in stated:
            other = Rewriting(there, atom)
            unfolder.rewrite(other)
            like_goal.rewrite(other)
            if other.has_moved:
                there.add(other.link)
    there.done.add(("normal", shape(rewriting.current)))
    if rewriting.has_moved and (method := _method(goal, _without_cancelled(rewriting.current))):
        rewriting.name(METHOD + method)
    return rewriting


def _without_cancelled(goal: Term) -> Term:
    if not real_relation(goal) or goal.head not in ("Le", "Ge", "Lt", "Gt", "Eq"):
        return goal
    excess, op = as_excess(goal)
    pairs, rest = linear_in(excess, is_real_integral)
    parts = gathered(pairs)
    return goal if len(parts) == len(pairs) else compare(add(*(c * part for c, part in parts), rest), op)


def _from(reasoner: Reasoner, goal: Term, fact: Fact) -> Fact:
    if shape(fact.claim) == shape(goal):
        return fact
    reasoner.add(fact)
    if (found := linearly(reasoner, goal) or settle(reasoner, goal, quickly, about=[fact])) is None:
        raise NoAnswer(f"cannot show {reasoner.text(goal)}")
    return found


def _applies(reasoner: Reasoner, goal: Term) -> bool:
    return ("normal", shape(goal)) not in reasoner.done and (has_sums(goal) or Unfolder(reasoner).applies_to(goal))


def as_numbers(reasoner: Reasoner, goal: Term) -> Fact | None:
    """An early turn for the scalar prover, if the goal seems to hold whatever the sums are."""
    return settle(reasoner, goal, lightly) if any(map(is_sum, atoms_of(goal))) and functions_in(goal) else None


def with_stated_total(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Term by term, once a multiple of a condition on sums has taken away all that stands outside them."""
    for span in spans_of(goal)[:1] if _is_leading(reasoner, goal) else ():
        pairs, rest = integrals_in(as_excess(goal)[0], span)
        for fact in (fact for fact in _tied_facts(reasoner, goal) if fact.claim.head in ("Le", "Ge")):
            others, outside = integrals_in(as_excess(fact.claim)[0], span)
            if others and ZERO not in (rest, outside) and not atoms_of(multiple := simplified(rest / outside)):
                parts = gathered([*pairs, *((-multiple * c, part) for c, part in others)])
                with reasoner.at_most(GUESS), suppress(NoAnswer):
                    about = [
                        reasoner.prove(compare(multiple, ">=")),
                        fact,
                        *integrated(reasoner, span, parts, ZERO, ">="),
                    ]
                    if found := settle(reasoner, goal, quickly, about=about):
                        return found
    return None


def by_identities(reasoner: Reasoner, goal: Term) -> Fact | None:
    """A goal that is plain once its sums are in normal form, or that has none left."""
    if not _applies(reasoner, goal) or reasoner.cited:
        return None
    rewriting = in_normal_form(reasoner, goal)
    there, current = rewriting.reasoner, rewriting.current
    if len(there.comparisons) == len(reasoner.comparisons) and not rewriting.has_moved:
        return None
    short = _without_cancelled(current)
    if real_relation(short) and (has_sums(short) or not rewriting.has_moved):
        fact = with_signs(there, short)
    else:
        reasoner.done.add(("normal", shape(goal)))
        fact = there.prove(short)
    return fact and rewriting.concluded(_from(there, current, fact))


def _ranges(goal: Term) -> set[object]:
    return {(part.head, *map(shape, part.outer)) for part in goal.walk() if is_sum(part) or part.head in RANGED}


def by_normal_form(reasoner: Reasoner, goal: Term) -> Fact | None:
    """The whole search once more, if the normal form has done more than to multiply out."""
    if not _applies(reasoner, goal):
        return None
    rewriting = in_normal_form(reasoner, goal)
    there, current = rewriting.reasoner, rewriting.current
    is_new = _ranges(current) != _ranges(goal) or functions_in(current) != functions_in(goal)
    if not is_new and not any(has_sums(atom.body) for atom in all_atoms(goal) if is_sum(atom)):
        return None
    short = _without_cancelled(current)
    there.done.add(("normal", shape(short)))
    return rewriting.concluded(_from(there, current, there.prove(short)))


def _by_weaker_goals(reasoner: Reasoner, goal: Term, depth: int) -> Fact | None:
    for new, implied in islice(weaker_goals(reasoner, goal), _MAX_WEAKER):
        with suppress(NoAnswer):
            return inferred(goal, implied, _after_bound(reasoner, new, depth))
    return None


def _after_bound(reasoner: Reasoner, goal: Term, depth: int, effort: int = GUESS) -> Fact:
    """`effort` is for the comparison of the terms."""
    rewriting = in_normal_form(reasoner, goal)
    there, short = rewriting.reasoner, _without_cancelled(rewriting.current)
    there.done |= {_BOUNDED, ("normal", shape(short))}
    fact = by_arithmetic(there, short)
    with there.at_most(effort), suppress(NoAnswer):
        fact = fact or pointwise(there, short)
    if fact is None and depth < _MAX_SUBSTITUTIONS:
        fact = _by_weaker_goals(there, short, depth + 1)
    with there.at_most(CONDITION):
        return rewriting.concluded(_from(there, rewriting.current, fact or closed(there, short)))


def by_summing_bounds(reasoner: Reasoner, goal: Term) -> Fact | None:
    if _BOUNDED in reasoner.done or not reasoner.universals or not has_sums(goal):
        return None
    there = reasoner.copy()
    if ("normal", shape(goal)) in reasoner.done and (whole := merged(there, goal)):
        fact = _by_weaker_goals(there, whole, _MAX_SUBSTITUTIONS)
        return fact and _from(there, goal, fact)
    return _by_weaker_goals(reasoner, goal, 1)


def _through(reasoner: Reasoner, goal: Term, facts: Iterable[Fact]) -> Fact | None:
    """Each fact bounds a part of the goal, which is on its left."""
    for fact in (fact.labelled(STEP) for fact in facts):
        value, bound = fact.claim.args
        new, there = replaced(goal, value, bound), reasoner.copy()
        there.add(fact)
        with suppress(NoAnswer):
            if implied := implication_by(there, goal, new, fact):
                return inferred(
                    goal, implied, _after_bound(there, new, 1, CONDITION if value.head in ("log", "exp") else GUESS)
                )
    return None


def _is_leading(reasoner: Reasoner, goal: Term) -> bool:
    return goal.head in INEQUALITIES and is_outermost(reasoner)


def by_jensen(reasoner: Reasoner, goal: Term) -> Fact | None:
    """An average may have a name."""
    if not _is_leading(reasoner, goal):
        return None
    rewriting = Rewriting(reasoner, goal)
    arguments = {argument for atom in all_atoms(goal) if atom.head == "Call" for argument in atom.args[1:]}
    for fact in (fact for fact in (*reasoner.others, *reasoner.comparisons) if fact.claim.head == "Eq"):
        for name, value in permutations(fact.claim.args):
            if name in arguments and any(map(is_sum, value.factors)):
                rewriting.put_in(fact.restated(make("Eq", name, value)))
    found = _through(reasoner, rewriting.current, bounds_by_jensen(reasoner, rewriting.current))
    return found and rewriting.concluded(found)


def _by_estimates(reasoner: Reasoner, goal: Term, methods: Sequence[Method]) -> Fact | None:
    if not _is_leading(reasoner, goal):
        return None
    there = reasoner.copy()
    return _through(there, goal, estimates(there, goal, methods))


def by_tangents(reasoner: Reasoner, goal: Term) -> Fact | None:
    return _by_estimates(reasoner, goal, TANGENTS)


def by_estimates(reasoner: Reasoner, goal: Term) -> Fact | None:
    return _by_estimates(reasoner, goal, OF_RUNS)


def by_arguments(reasoner: Reasoner, goal: Term) -> Fact | None:
    """An early try for two logarithms or exponentials of sums. Their arguments are compared as a goal of its own."""
    heads = {side.head for side in goal.args}
    if not _is_leading(reasoner, goal) or heads not in ({"log"}, {"exp"}) or not has_sums(goal):
        return None
    there = reasoner.copy()
    there.done.discard(("open", shape(goal)))
    return by_structure(there, goal)


def if_linear(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Term by term, unless a sum stands under a logarithm, an exponential or a root."""
    bent = (part for part in subterms(goal) if part.head in ("log", "exp") or part.base_and_exponent[1] == HALF)
    return None if any(is_sum(atom) for part in bent for atom in atoms_of(part)) else pointwise(reasoner, goal)


def _match_exponents(rewriting: Rewriting) -> None:
    """Of two exponents of sums that add up to 1, the second is written by the first, as Hölder's inequality has it."""
    powers = [part for part in subterms(rewriting.current) if part.head == "pow" and is_sum(part.base)]
    for r, s in islice(combinations(distinct(part.exponent for part in powers), 2), 1):
        if r.value is None and (fact := by_arithmetic(rewriting.reasoner, make("Eq", s, 1 - r))):
            rewriting.put_in(fact)


def by_weights(reasoner: Reasoner, goal: Term) -> Fact | None:
    if not _is_leading(reasoner, goal) or not has_sums(goal):
        return None
    rewriting = Rewriting(there := reasoner.copy(), goal)
    if any(atom.head == "Product" for atom in atoms_of(goal)):
        NormalForm().rewrite(rewriting)
    _match_exponents(rewriting)
    whole = all_of(rewriting.current, *(fact.claim for fact in _tied_facts(there, goal)))
    totals = [atom for atom in atoms_of(whole) if is_sum(atom) and is_real_integral(atom) and functions_in(atom)]
    fact = by_helpful(there, rewriting.current, inequalities_between(there, totals))
    return fact and rewriting.concluded(fact)


def draw_cauchy_schwarz(reasoner: Reasoner, goal: Term) -> None:
    """If the goal has sums and a square root, or the square of a sum."""
    powers = [part for part in goal.walk() if part.head == "pow"]
    is_likely = any(part.exponent == HALF or any(map(is_sum, subterms(part.base))) for part in powers)
    if goal.head != "Eq" and not reasoner.cited and is_outermost(reasoner) and has_sums(goal) and is_likely:
        whole = all_of(goal, *(fact.claim for fact in _tied_facts(reasoner, goal)))
        list(islice(methods.draw_by(reasoner, "cauchy_schwarz", whole), _MAX_WEAKER))
        if reasoner.cited:
            reasoner.cited.clear()
            draw_signs(reasoner, whole)
