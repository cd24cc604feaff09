"""The last part of a proof about sums, in which they are unknown numbers with signs."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from asymptotix.display.outlines import STEP
from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import helpful, lightly, linearly, quickly, settle
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import draw_signs
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.named_parts import real_relation
from asymptotix.search.general.parts import atoms_of, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner, Unreached
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.sums.indices import functions_in, has_sums
from asymptotix.trusted.kernel.spans import INTEGRALS
from asymptotix.trusted.language.propositions import all_of, compare, defined
from asymptotix.trusted.language.terms import Term, at

_MAX_CHOICES = 3


def is_outermost(reasoner: Reasoner) -> bool:
    """Whether the goal at hand serves no other comparison."""
    return sum(kind == "open" for kind, *_ in reasoner.done) <= 1


def by_arithmetic(reasoner: Reasoner, goal: Term) -> Fact | None:
    draw_facts(reasoner, goal)
    return reasoner.recall(goal) or linearly(reasoner, goal) or settle(reasoner, goal, quickly)


def with_powers(reasoner: Reasoner, goal: Term, about: Sequence[Fact] = ()) -> Fact | None:
    """Powers that are not whole go to the scalar prover, whatever the number of unknowns."""
    has_powers = any(part.head == "pow" and part.exponent.integer is None for part in subterms(goal))
    return settle(reasoner, goal, lightly, about=about) if has_powers else None


def _signs(total: Term) -> list[Term]:
    """The most that `draw_signs` may show of it."""
    first = [compare(at(total.body, total.variable, total.ends[0]), "<=", total)] if total.head == "Sum" else []
    return [compare(total, ">"), *first]


def with_signs(reasoner: Reasoner, goal: Term) -> Fact | None:
    if (fact := by_arithmetic(reasoner, goal)) is not None:
        return fact
    before, totals = (
        len(reasoner.comparisons),
        [atom for atom in atoms_of(goal) if atom.head in (*INTEGRALS, "Product")],
    )
    if (signs := helpful(reasoner, goal, [claim for total in totals for claim in _signs(total)])) is None:
        return None
    for atom in atoms_of(all_of(*signs) if signs else goal):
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


def by_helpful(reasoner: Reasoner, goal: Term, premises: Iterable[Premise]) -> Fact | None:
    """From those of some claims that the goal seems to need, and the signs of their sums. One that cannot be proved
    makes room for others."""
    waiting = {premise.claim: premise for premise in premises}
    totals = (atom for atom in atoms_of(all_of(goal, *waiting)) if atom.head in (*INTEGRALS, "Product"))
    signs = {compare(total, ">"): total for total in totals}
    is_step = reasoner.effort > CONDITION  # only then is an instance worth a line of the proof
    for _ in range(_MAX_CHOICES):
        chosen = (helpful(reasoner, goal, [*signs, *waiting]) or []) if waiting else []
        if not chosen:
            break
        with reasoner.at_most(CONDITION), suppress(NoAnswer):
            for claim in [claim for claim, total in signs.items() if total in atoms_of(all_of(*chosen))]:
                draw_signs(reasoner, defined(signs.pop(claim)))
            for claim in [claim for claim in chosen if claim in waiting]:
                fact = waiting.pop(claim).prove()
                reasoner.add(fact.labelled(STEP) if is_step else fact)
            if found := with_signs(reasoner, goal) or settle(reasoner, goal, lightly):
                return found
    return None
