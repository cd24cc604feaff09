"""Comparisons of entropies: of a few variables, of the larger of two, and of a sum along a history."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly, quickly, settle
from asymptotix.search.general.comparisons import as_excess, integrals_in, integrand, integrated
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.information import bounds, joints
from asymptotix.search.general.information.shannon import by_shannon, entropies_in
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.parts import atoms_of, linear_in, replaced, simplified, subterms
from asymptotix.search.general.reasoner import CONDITION, STEP, Reasoner
from asymptotix.search.general.specialising import resolve
from asymptotix.trusted.kernel.rules import entropy
from asymptotix.trusted.kernel.rules.entropy import entropy_of
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import compare, defined, ends_of_range, in_range, put, shape
from asymptotix.trusted.language.sorts import OMEGA, OUTCOME, REAL, declared
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make
from asymptotix.trusted.language.vocabulary.information import ENTROPIES

_MAX_BRANCHES = 8


def _branches(goal: Term) -> Iterator[Term]:
    """The goal with each maximum, minimum or size of entropies as one of the things that it may be."""
    kink = next((part for part in subterms(goal) if part.head in ("Max", "Min", "Abs") and entropies_in(part)), None)
    if kink is None:
        yield goal
    else:
        for value in (kink.argument, -kink.argument) if kink.head == "Abs" else kink.args:
            yield from _branches(replaced(goal, kink, value))


def _by_branches(reasoner: Reasoner, goal: Term) -> Fact | None:
    if (branches := list(_branches(goal))) == [goal]:
        return by_shannon(reasoner, goal)
    there = reasoner.copy()
    for branch in branches[:_MAX_BRANCHES]:
        with suppress(NoAnswer):
            if fact := there.recall(branch) or by_shannon(reasoner, branch):
                there.add(fact)
    return settle(there, goal, quickly)


def _up_to(term: Term, old: Term, new: Term) -> Term:
    """With the histories that end at one index ending at another."""
    if term.head == "History":
        member, index, inside = joints.opened_history(term, new)
        ends = ends_of_range(index, inside)
        return joints.history(member, index, in_range(index, ends[0], new)) if ends and ends[1] == old else term
    return term.with_args(_up_to(arg, old, new) for arg in term.args)


def _by_chain_rule(reasoner: Reasoner, goal: Term, span: Span) -> Fact | None:
    """Each term of the sums is compared with what one more member of a history adds to the other entropies."""
    (excess, op), (first, last), i = as_excess(goal), span.outer, span.variable
    sums, rest = integrals_in(excess, span)
    whole = add(*(c * call for c, call in linear_in(rest, lambda part: part.head in ENTROPIES)[0]))
    if (before := _up_to(whole, last, i - 1)) == whole:
        return None
    values = {declared(REAL.of(REAL), "a").name: make("Lambda", before, i), "m": first, "n": last}
    there = reasoner.copy()
    there.add(collapsed := there.standard("telescoping", values))
    parts, op = [(ONE, collapsed.claim.args[0]), *sums], "==" if op == "==" else ">="
    there.add(there.within(span.everywhere(compare(integrand(span, parts, ZERO), op)), _surely))
    for fact in integrated(there, span, parts, ZERO, op):
        there.add(fact)
    (_, difference) = collapsed.claim.args
    there.add(_surely(there, compare(rest - difference, op)))
    return linearly(there, goal)


def _surely(reasoner: Reasoner, goal: Term) -> Fact:
    if (fact := by_shannon(reasoner, goal)) is None:
        raise NoAnswer("this does not follow from Shannon's inequalities")
    return fact


def _by_terms(reasoner: Reasoner, goal: Term, span: Span) -> Fact | None:
    """What stands outside the sums is spread evenly over their terms."""
    excess, op = as_excess(goal)
    sums, rest = integrals_in(excess, span)
    there, share = reasoner.copy(), simplified(rest / span.mass()[0])
    firsts = entropies_in(put(integrand(span, sums, ZERO), [span.variable], span.outer[:1]))
    bounds.draw_sizes(there, [member for call in firsts for member in joints.members_of(call)])
    there.add(there.within(span.everywhere(compare(integrand(span, sums, share), op)), _of_terms))
    return settle(there, goal, quickly, about=integrated(there, span, sums, rest, op))


def _of_terms(reasoner: Reasoner, goal: Term) -> Fact:
    _draw_summands(reasoner, goal)
    return _surely(reasoner, goal)


def _draw_summands(reasoner: Reasoner, goal: Term) -> None:
    """A sum of independent variables has at least the entropy of each."""
    members = [member for call in entropies_in(goal) for member in joints.members_of(call)]
    for total in (member for member in members if member.head == "Sum" and reasoner.shared.library()):
        family = make("Lambda", make("Lambda", make("Tuple", total.body, ONE), OMEGA), total.variable)
        for index in filter(None, (joints.index_in(family, member) for member in members)):
            terms = make("Lambda", make("Lambda", total.body, OMEGA), total.variable)
            values = {declared(REAL.of(REAL, OUTCOME), "X").name: terms, "j": index}
            with suppress(NoAnswer):
                reasoner.add(reasoner.standard("entropy_of_sum", values | dict(zip("mn", total.ends, strict=True))))


def _by_totals(reasoner: Reasoner, goal: Term) -> Fact | None:
    """With an entropy as a sum: over the members of a history, or over the masses of a variable."""
    for call in entropies_in(goal):
        member, *others = joints.members_of(call)
        if others or shape(call) != shape(entropy_of(member)):
            continue
        there = reasoner.copy()
        tie: Fact | None
        if member.head == "History":
            total = joints.total_of(member)
            tie = there.apply(entropy.entropy_of_family, total)
            if goal.head == "Eq" or call in entropies_in(ascending(goal)[1]):
                tie = _by_chain_rule(there, compare(call, "==", total), there.span_of(total))
        elif tie := bounds.masses_of(there, member):
            _, total = tie.claim.args
        if tie and (fact := there.attempt(replaced(goal, call, total), CONDITION)):
            there.add(tie)
            return settle(there, goal, quickly, about=[tie, fact])
    return None


def _has_entropy(term: Term) -> bool:
    return any(part.head in ENTROPIES for part in term.walk())


def is_linear(goal: Term) -> bool:
    """Whether a comparison has nothing but entropies with constant weights, so that no other method bears on it."""
    if not (calls := entropies_in(goal)) or len(calls) < len(atoms_of(goal)):
        return False
    sides = [linear_in(side, lambda part: part.head in ENTROPIES) for side in goal.args]
    return not any(part.free for pairs, rest in sides for part in (rest, *(weight for weight, _ in pairs)))


def _with_errors_spelled_out(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Where a probability of error has a name."""
    for fact in (fact for fact in reasoner.comparisons if fact.claim.head == "Eq"):
        name, chance = fact.claim.args
        if name in subterms(goal) and chance.head == "Mean" and bounds.errors_in(reasoner, chance):
            found = by_shannon(reasoner, replaced(goal, name, chance))
            return found and settle(reasoner, goal, quickly, about=[found, fact])
    return None


def by_entropies(reasoner: Reasoner, goal: Term) -> Fact | None:
    if goal.head not in ("Le", "Ge", "Lt", "Gt", "Eq") or goal.has(OMEGA):
        return None
    atoms = atoms_of(goal)
    sums = [atom for atom in atoms if atom.head == "Sum" and _has_entropy(atom)]
    if not sums and not entropies_in(goal):
        is_error = any(atom.head == "Mean" and atom.body.head == "Indicator" for atom in atoms)
        is_hopeful = is_error and reasoner.effort == STEP and entropies_in(*(f.claim for f in reasoner.comparisons))
        return by_shannon(reasoner, goal) if is_hopeful and bounds.errors_in(reasoner, goal) else None
    with reasoner.at_exactly(max(reasoner.effort, CONDITION)):
        for method in (_by_chain_rule, _by_terms) if sums else ():
            with suppress(NoAnswer):
                if fact := method(reasoner, goal, reasoner.span_of(sums[0])):
                    return fact
        for call in entropies_in(goal):
            reasoner.prove(defined(call))
        resolve(reasoner)
        _draw_summands(reasoner, goal)
        with suppress(NoAnswer):
            if fact := _with_errors_spelled_out(reasoner, goal) or _by_branches(reasoner, goal):
                return fact
    return _by_totals(reasoner, goal) if reasoner.effort == STEP else None
