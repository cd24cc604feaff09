"""Signs that are drawn before the search: those that a recurrence hands on, and those of the sums that divide."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import draw_signs
from asymptotix.search.general.named_parts import ascending, real_relation
from asymptotix.search.general.parts import atoms_of, distinct
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.search.general.specialising import at_points, draw_facts
from asymptotix.search.general.sums.closing import by_arithmetic, is_outermost
from asymptotix.search.general.sums.indices import functions_in, is_finite_range, range_of, uses_of
from asymptotix.search.general.sums.induction import inductively
from asymptotix.search.general.sums.recursions import Recursion, recursions
from asymptotix.search.general.sums.rewriting import tidy
from asymptotix.trusted.language.propositions import all_of, compare, conjuncts, defined, for_all, in_range, shape
from asymptotix.trusted.language.terms import BINDING, Term, at, is_infinite


def _newest(recursion: Recursion) -> Term | None:
    """The last term, if the recursion gives its value or a lower bound."""
    claim = recursion.claim
    if recursion.depth != 1 or not real_relation(claim) or claim.head == "Ne":
        return None
    for side in claim.args if claim.head == "Eq" else ascending(claim)[1:]:
        uses = [(use.name, use.offset) for use in uses_of(side, recursion.counter)]
        if side.head == "Call" and uses == [(recursion.name, recursion.lead)]:
            return side
    return None


def _draw_sign(reasoner: Reasoner, recursion: Recursion, newest: Term, first: Term, last: Term) -> None:
    x, lead = recursion.counter, recursion.lead
    value, start = tidy(at(newest, x, x - lead)), first + lead - 1
    others = (part for part in recursion.conditions if not part.has(x))
    inside = all_of(in_range(x, start, last if is_infinite(last) else last + lead), *others)

    variables = [*(variable for variable in recursion.variables if variable != x), x]

    def prove(there: Reasoner, sign: Term) -> Fact:
        *_, t = there.variables
        if known := by_arithmetic(there, sign):
            return known
        if not by_arithmetic(there, at(sign, t, start)):
            raise NoAnswer("the first term has no known sign")
        return inductively(there, sign, t, start)

    for op in (">", ">="):
        with reasoner.at_most(GUESS), suppress(NoAnswer):
            reasoner.add(reasoner.within(for_all(variables, inside, compare(value, op)), prove))
            return


def _under_bars(term: Term) -> Iterator[Term]:
    """The finite sums in a divisor or a logarithm, innermost first."""
    for part in term.walk():
        if part.head == "log" or (part.head == "pow" and (part.exponent.value or 0) < 0):
            yield from (atom for atom in atoms_of(part) if atom.head == "Sum" and atom.free <= term.free)


def draw_domains(reasoner: Reasoner, goal: Term) -> None:
    """Each way to the goal would ask for their signs anew."""
    bound = {part.variable.name for part in goal.walk() if part.head in BINDING}
    for total in distinct(_under_bars(goal)) if is_outermost(reasoner) and reasoner.universals else ():
        if total.free.isdisjoint(bound) and functions_in(total) and is_finite_range(total):
            draw_signs(reasoner, defined(total))


def draw_first_terms(reasoner: Reasoner, goal: Term) -> None:
    """A bound on all the terms says something of the bound itself, as Abs(a(t)) <= c does of c."""
    for fact in [fact for fact in reasoner.universals if not (fact.claim.free.isdisjoint(goal.free) or atoms_of(goal))]:
        x, body = fact.claim.variable, fact.claim.body
        if body.head == "Implies" and (ends := range_of(x, conjuncts(body.args[0]))):
            with reasoner.at_most(GUESS), suppress(NoAnswer):
                reasoner.add(instance := at_points(reasoner, fact, ends[:1]))
                draw_facts(reasoner, instance.claim)


def draw_invariants(reasoner: Reasoner, goal: Term) -> None:
    for recursion in list(recursions(reasoner, goal)) if is_outermost(reasoner) else ():
        newest, ends = _newest(recursion), range_of(recursion.counter, recursion.conditions)
        if newest and ends and reasoner.is_new("invariant", shape(recursion.claim)):
            _draw_sign(reasoner, recursion, newest, *ends)
