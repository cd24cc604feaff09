"""The last part of a proof about sums, in which they are unknown numbers with signs."""

from asymptotix.search.general.arithmetic import lightly, linearly, quickly, settle
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import draw_signs
from asymptotix.search.general.named_parts import real_relation
from asymptotix.search.general.parts import atoms_of
from asymptotix.search.general.reasoner import Reasoner, Unreached
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.sums.indices import functions_in, has_sums
from asymptotix.trusted.language.propositions import defined
from asymptotix.trusted.language.terms import Term


def is_outermost(reasoner: Reasoner) -> bool:
    """Whether the goal at hand serves no other comparison."""
    return sum(kind == "open" for kind, *_ in reasoner.done) <= 1


def by_arithmetic(reasoner: Reasoner, goal: Term) -> Fact | None:
    draw_facts(reasoner, goal)
    return reasoner.recall(goal) or linearly(reasoner, goal) or settle(reasoner, goal, quickly)


def with_signs(reasoner: Reasoner, goal: Term) -> Fact | None:
    if (fact := by_arithmetic(reasoner, goal)) is not None:
        return fact
    before = len(reasoner.comparisons)
    for atom in atoms_of(goal):
        draw_signs(reasoner, defined(atom))
    return by_arithmetic(reasoner, goal) if len(reasoner.comparisons) > before else None


def closed(reasoner: Reasoner, goal: Term) -> Fact:
    """The whole search goes on only if no sum of unknown terms is left, since it would compare those term by term."""
    if not real_relation(goal) or not any(has_sums(atom) and functions_in(atom) for atom in atoms_of(goal)):
        return reasoner.prove(goal)
    fact = with_signs(reasoner, goal) or reasoner.attempt(goal) or settle(reasoner, goal, lightly)
    if fact is None:
        raise Unreached(goal, reasoner.text(goal))
    return fact
