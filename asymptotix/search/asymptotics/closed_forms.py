"""Closed forms of binders: for each kind, the methods to try in order."""

from collections.abc import Callable

from asymptotix.errors import Divergent, NoAnswer
from asymptotix.search.asymptotics import antiderivatives, kinks, summation
from asymptotix.search.asymptotics.definite_integrals import evaluate_integral
from asymptotix.search.asymptotics.expansions import limit_by_expansion
from asymptotix.search.asymptotics.generating_functions import coefficient_by_table
from asymptotix.search.asymptotics.mellin import transform_binder
from asymptotix.search.asymptotics.weights import dirichlet_sum
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.trusted.kernel.rules import coefficients, convergence, evaluation, sums, transforms
from asymptotix.trusted.kernel.theorems import Rule, Theorem
from asymptotix.trusted.language.terms import Term, open_binder, outer_binders

Method = Callable[[Workspace, Term], Theorem]


def _by(rule: Rule) -> Method:
    return lambda space, binder: space.apply(rule, binder)


def _mellin(space: Workspace, binder: Term) -> Theorem:
    return space.apply(transforms.mellin_value, transform_binder(space.without(*_own(binder)), binder), binder)


def _own(binder: Term) -> list[Term]:
    """The symbol at which a transform is taken, whose conditions the transform itself does not need."""
    (argument,) = binder.outer
    return [argument] if argument.head == "symbol" and not binder.body.has(argument) else []


def _residue(space: Workspace, binder: Term) -> Theorem:
    body, s = open_binder(binder, space.taken)
    inner = [part for part in outer_binders(body) if part.head == "Mellin" and part.has(s)]
    return space.apply(evaluation.residue, binder, tuple(transform_binder(space, part) for part in inner))


def _unless_divergent(method: Method) -> Method:
    """SymPy's proposals are slow, so they are not asked for in vain."""

    def attempt(space: Workspace, binder: Term) -> Theorem:
        try:
            space.apply(convergence.diverges, binder)
        except NoAnswer:
            return method(space, binder)
        raise Divergent(f"{binder} diverges")

    return attempt


METHODS: dict[str, list[Method]] = {
    "Derivative": [
        _by(evaluation.derivative),
        antiderivatives.derivative_of_closed_form,
        antiderivatives.under_the_integral,
    ],
    "Limit": [_by(evaluation.limit), limit_by_expansion],
    "Coeff": [_by(coefficients.taylor_coefficient), coefficient_by_table],
    "Residue": [_residue, _by(evaluation.residue_at_infinity)],
    "Mellin": [_mellin],
    "Integral": [
        antiderivatives.by_fourier_table,
        evaluate_integral,
        antiderivatives.by_polylogarithms,
        kinks.by_known_cases,
        _unless_divergent(antiderivatives.by_antiderivative),
    ],
    "Sum": [
        _by(sums.unroll),
        summation.by_power_of_zero,
        summation.by_residues,
        dirichlet_sum,
        summation.by_classical_series,
        _unless_divergent(summation.by_telescoping),
    ],
    "Product": [_by(sums.unroll), summation.by_telescoping, _by(sums.product_as_sum)],
}
_GENERAL = (evaluate_integral, dirichlet_sum)


def closed_form(space: Workspace, binder: Term) -> Theorem:
    """A rewrite of the binder, which may leave simpler binders."""
    failures = {}
    for method in METHODS[binder.head]:
        try:
            return method(space, binder)
        except NoAnswer as error:
            failures[method] = error
    # Divergence says most, and then the failure of the most general method.
    divergent = [error for error in failures.values() if isinstance(error, Divergent)]
    general = [error for method, error in failures.items() if method in _GENERAL]
    raise next(iter(divergent or general or failures.values()))
