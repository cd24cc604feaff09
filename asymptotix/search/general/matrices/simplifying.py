"""A proposal for the simplest form of an expression in vectors and matrices."""

from asymptotix.search.general.linear.equations import equations_for
from asymptotix.search.general.linear.ideals import Ideal
from asymptotix.search.general.matrices import entries
from asymptotix.search.general.matrices.basics import bench_for, symmetrised
from asymptotix.search.general.matrices.random_vectors import coefficients_in
from asymptotix.search.general.matrices.tactics import draw_equations
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.trusted.kernel.rules.gradients import hessian_formula
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import defined, variable_of
from asymptotix.trusted.language.terms import Term, make


def _of_hessian(reasoner: Reasoner, hessian: Term) -> Term:
    function, point = hessian.args
    v = variable_of(function, point)
    _, image = reasoner.apply(hessian_formula, function, point, v).claim.args
    bench = bench_for(reasoner, hessian)
    *_, matrix = coefficients_in(bench, bench.forms.of(make("dot", v, image.args[1])), v, v)
    return symmetrised(bench, matrix)


def simplest(reasoner: Reasoner, term: Term) -> Term:
    """Its normal form, with the known equations taken off."""
    goal, sort = defined(term), sort_of(term)
    reasoner.remember(reasoner.prove(goal))
    if term.head == "Hessian":
        term = _of_hessian(reasoner, term)
    elif entries.is_small(term) and any(part.head == "basis" for part in term.walk()):
        return entries.written_out(reasoner, term)
    draw_equations(reasoner, goal)
    bench = bench_for(reasoner, goal)
    polynomial = bench.forms.of(term)
    return bench.forms.term(Ideal(bench, equations_for(bench, polynomial, sort), sort).reduced(polynomial), sort)
