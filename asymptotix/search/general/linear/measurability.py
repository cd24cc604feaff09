"""That a random quantity is known to a σ-algebra."""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.definitions import consequences, facts_of_call
from asymptotix.search.general.facts import Fact, inferred
from asymptotix.search.general.linear.statements import by_law, statements
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import at_points, draw_instances
from asymptotix.trusted.kernel.rules import axioms
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import TRUE, applied, conjuncts, fresh_like, shape
from asymptotix.trusted.language.sorts import OMEGA, REAL
from asymptotix.trusted.language.terms import Term, make, substitute


def _as_stated(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Alone or in a list; and for a number, also in a σ-algebra that is coarser."""
    listed, field = goal.args
    for statement in statements(reasoner, ["Measurable"]):
        own, own_field = statement.claim.args
        for member in own.body.args:
            alone = make("Lambda", make("Tuple", member), own.variable)
            if (found := statement.fits(alone, listed)) is None:
                continue
            with suppress(NoAnswer):
                fact = statement.at(reasoner, found)
                claim = make("Measurable", listed, coarser := substitute(own_field, found))
                if own != alone:
                    fact = inferred(claim, fact, reasoner.apply(axioms.defining_facts, fact.claim, ()))
                if shape(coarser) == shape(field):
                    return fact.restated(goal)
                if sort_of(member) == REAL:
                    reasoner.remember(fact.restated(claim))
                    variable = make("Lambda", listed.body.argument, listed.variable)
                    return by_law(reasoner, "coarser_field", X=variable, G=coarser, H=field).restated(goal)
    return None


def _in_filtration(reasoner: Reasoner, goal: Term, earlier: Term, later: Term) -> Fact | None:
    for fact in [fact for fact in reasoner.others if fact.claim.head == "Filtration"]:
        (_, *first), (_, *second) = earlier.args, later.args
        if len(first) == 1 and shape(applied(fact.claim.argument, *first)) == shape(earlier):
            (meaning,) = consequences(reasoner, fact)
            instance = at_points(reasoner, meaning, [*first, *second])
            return instance if shape(instance.claim) == shape(goal) else None
    return None


def is_known(reasoner: Reasoner, goal: Term) -> Fact | None:
    if goal.head != "Measurable":
        return None
    if fact := _as_stated(reasoner, goal):
        return fact
    listed, field = goal.args
    (outcome,) = fresh_like([OMEGA], goal.free | reasoner.names)
    member, *others = applied(listed, outcome).args
    if not others and member.head == field.head == "Call" and sort_of(member) == sort_of(field):
        return _in_filtration(reasoner, goal, member, field)
    there = reasoner.copy()
    for call in (part for part in (member, field) if part.head in ("MeanGiven", "Generated", "History")):
        for fact in facts_of_call(there, call):
            there.add(fact)
    draw_instances(there, [member], ())
    if fact := there.recall(goal) or _as_stated(there, goal):
        return fact
    definition = reasoner.apply(axioms.defining_facts, goal, ())
    for part in conjuncts(definition.claim):
        condition, consequence = part.args if part.head == "Implies" else (TRUE, part)
        if shape(consequence) == shape(goal) and shape(goal) not in map(shape, conjuncts(condition)):
            return inferred(goal, definition, reasoner.prove(condition))
    return None
