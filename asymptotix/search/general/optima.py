"""Maxima and minima as suprema and infima, and bounds on the size of what holds those, or totals."""

from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.parts import all_atoms, atoms_of
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.sums.rewriting import Rewriting
from asymptotix.trusted.kernel.rules.rewriting import EXTREME_OF, attained_extreme
from asymptotix.trusted.kernel.spans import INTEGRALS
from asymptotix.trusted.language.propositions import defined
from asymptotix.trusted.language.terms import Term


def as_extremes(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Only for those that are given to exist. Of any other, the search for its existence finds the value."""
    optima = [atom for atom in all_atoms(goal) if atom.head in EXTREME_OF and reasoner.recall(defined(atom))]
    if not optima:
        return None
    there = reasoner.copy()
    rewriting = Rewriting(there, goal)
    for optimum in optima:
        there.add(equation := there.apply(attained_extreme, optimum))
        rewriting.put_in(equation)
    return rewriting.concluded(there.prove(rewriting.current))


def by_both_signs(reasoner: Reasoner, goal: Term) -> Fact | None:
    if goal.head not in ("Le", "Ge"):
        return None
    low, high = ascending(goal)
    if low.head != "Abs" or not any(atom.head in ("Sup", "Inf", *INTEGRALS) for atom in atoms_of(low)):
        return None
    return by_template(reasoner, "Abs(a) <= b", "a <= b, -a <= b", a=low.argument, b=high).restated(goal)
