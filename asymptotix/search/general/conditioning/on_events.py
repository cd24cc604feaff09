"""Means given an event, as ratios of plain ones."""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import quickly, settle
from asymptotix.search.general.cases import reopened
from asymptotix.search.general.comparisons import pointwise
from asymptotix.search.general.conditioning.bits import as_line
from asymptotix.search.general.definitions import facts_of_call
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.events import is_chance
from asymptotix.search.general.linear.statements import by_law
from asymptotix.search.general.named_parts import real_relation
from asymptotix.search.general.outcomes import chance_of, new_outcome
from asymptotix.search.general.parts import all_atoms, distinct, replaced, simplified, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.language.propositions import applied, compare, conjuncts, negation, put
from asymptotix.trusted.language.terms import Term, is_divisor, make, mul

_ON_EVENTS = ("MeanOnEvent", "ChanceOnEvent", "VarianceOnEvent")
_DONE = ("ratios",)


def _parts(reasoner: Reasoner, chance: Term) -> list[Fact | None]:
    """That it is at least the stated probability of an event with further conjuncts."""

    def letters(each: Term) -> set[Term]:
        return set(conjuncts(put(each.body.argument, [each.variable], [chance.variable])))

    stated = distinct(atom for fact in reasoner.comparisons for atom in all_atoms(fact.claim) if is_chance(atom))
    return [pointwise(reasoner, compare(part, "<=", chance)) for part in stated if letters(chance) < letters(part)]


def draw_conditions(reasoner: Reasoner, goal: Term) -> None:
    """Of each event that is conditioned on: that its probability is not negative, and what its opposite's is."""
    for atom in (atom for atom in all_atoms(goal) if atom.head in _ON_EVENTS):
        outcome = new_outcome(reasoner, goal)
        event = applied(atom.args[1], outcome)
        chance = chance_of(event, outcome)
        if reasoner.is_new("condition", atom.args[1]):
            with reasoner.at_most(CONDITION), suppress(NoAnswer):
                reasoner.add(reasoner.apply(measures.positivity, chance, False))
                for fact in filter(None, (as_line(reasoner, chance), *_parts(reasoner, chance))):
                    reasoner.add(fact)
                if event.head == "Not":
                    u, v = (make("Lambda", each, outcome) for each in (event, negation(event)))
                    reasoner.add(by_law(reasoner, "complement", U=u, V=v))


def by_ratios(reasoner: Reasoner, goal: Term) -> Fact | None:
    """With the definitions put in, and the probabilities multiplied out if they do not cancel."""
    atoms = [atom for atom in all_atoms(goal) if atom.head == "MeanOnEvent"]
    if not atoms or not real_relation(goal) or _DONE in reasoner.done:
        return None
    there, plain = reopened(reasoner, goal), goal
    there.done.add(_DONE)
    with there.at_most(CONDITION):
        draw_conditions(there, goal)
        definitions = [facts_of_call(there, atom)[0] for atom in atoms]
    for definition in definitions:
        plain = replaced(plain, *definition.claim.args)
    plain = plain.with_args(map(simplified, plain.args))
    chances = distinct(part.base for part in subterms(plain) if is_divisor(part) and part.base.head == "Mean")
    scaled = plain.with_args(simplified(side * mul(*chances)) for side in plain.args)
    return settle(there, goal, quickly, about=[*definitions, there.prove(scaled)])
