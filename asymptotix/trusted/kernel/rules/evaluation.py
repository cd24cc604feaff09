"""Values of derivatives, limits and residues, and the chaining of rewrites."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import deepening
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.language import definition_of
from asymptotix.trusted.analysis.laurent import laurent_part
from asymptotix.trusted.analysis.meromorphic import is_meromorphic
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.statements import Rewrite, Transform
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation
from asymptotix.trusted.language.counts import runs_through_integers
from asymptotix.trusted.language.terms import (
    INFINITY,
    ZERO,
    Term,
    add,
    at,
    is_infinite,
    open_binder,
    outer_binders,
    replace,
)

MAX_DERIVATIVE = 200


def opened(scope: Context, binder: Term, *heads: str) -> tuple[Term, Term]:
    """The body and variable of a binder of the right kind, with the variable apart from the hypotheses."""
    if binder.head not in heads:
        raise NoAnswer(f"{binder} is not a {' or '.join(heads)}")
    return open_binder(binder, scope.symbols)


def body_at(binder: Term, value: Term) -> Term:
    """The body of a binder, with a value for its variable."""
    return at(binder.body, binder.variable, value)


def index_of(coefficient: Term) -> Term:
    """n, in `Coeff(f, z, n)`."""
    (index,) = coefficient.outer
    return index


def approach_of(binder: Term, variable: Term) -> Approach:
    """How the variable of a `Limit`, under its new name, tends to the point."""
    point, side = binder.outer
    return Approach.to(variable, point, side.integer or 0)


@rule
def chain(scope: Scope, first: Given[Rewrite], then: tuple[Given[Rewrite], ...]) -> Rewrite:
    """A rewrite may go on inside its own replacement."""
    scope.say("Put these together.")
    return Rewrite(first.term, replace(first.replacement, {step.term: step.replacement for step in then}))


@rule
def derivative(scope: Scope, binder: Term) -> Rewrite:
    """Where each function in a term is analytic, the chain rule gives its derivatives."""
    body, variable = opened(scope, binder, "Derivative")
    count, point = binder.outer
    order = count.integer
    if order is None or not 0 <= order <= MAX_DERIVATIVE:
        raise NoAnswer(f"the order of a derivative is a whole number up to {MAX_DERIVATIVE}")
    require_real(scope, point)
    scope.require_smooth(body, variable, point)
    body = differentiate(body, variable, order)
    scope.say("Differentiate by the chain rule; each function involved is smooth there.")
    return Rewrite(binder, scope.simplify(at(body, variable, point)))


def limit_of(context: Context, term: Term, approach: Approach) -> Term:
    """The limit, which may be infinite, of a term that is thereby shown to be defined near it."""
    if not is_infinite(approach.point) and context.is_evidently_smooth(term, approach.variable, approach.point):
        return context.simplify(at(term, approach.variable, approach.point))
    return deepening(lambda depth: Expander(context, approach, depth).limit(term), start=1)


def counted_in_limit(body: Term, approach: Approach) -> Conditions:
    is_sequence = approach.point == INFINITY and runs_through_integers(approach.variable, body)
    return (Relation(approach.variable, "in"),) if is_sequence else ()


@rule
def limit(scope: Scope, binder: Term) -> Rewrite:
    """A function that is a constant plus o(1) tends to that constant. A variable that ends a sum is an integer."""
    body, variable = opened(scope, binder, "Limit")
    approach = approach_of(binder, variable)
    near = scope.assuming(*approach.near, *counted_in_limit(body, approach))
    value = deepening(lambda depth: Expander(scope, approach, depth, near=near).limit(body), start=1)
    if is_infinite(value):
        raise NoAnswer(f"{binder} is infinite")
    scope.say("Expand the function near the limit.")
    return Rewrite(binder, value)


def is_transform_of(transform: Transform, binder: Term) -> bool:
    """Whether the binder is `Mellin` of the transform's function."""
    if binder.head != "Mellin":
        return False
    apart = binder.variable == transform.variable or not binder.body.has(transform.variable)
    return apart and body_at(binder, transform.variable) == transform.function


@rule
def residue(scope: Scope, binder: Term, transforms: tuple[Given[Transform], ...]) -> Rewrite:
    """The residue at a pole is the coefficient of the power -1 in the Laurent series.

    A Mellin transform in the body stands for its meromorphic continuation.
    """
    body, variable = opened(scope, binder, "Residue")
    (point,) = binder.outer
    continued = {
        inner: at(transform.formula, transform.argument, *inner.outer)
        for inner in outer_binders(body)
        for transform in transforms
        if is_transform_of(transform, inner)
        and not transform.function.has(variable)
        and is_meromorphic(transform.formula, transform.argument)
    }
    principal = laurent_part(scope, replace(body, continued), variable, point, -1)
    if principal:
        part = add(*(scope.forms.term(c) * (variable - point) ** k for k, c in principal.items()))
        scope.say("Expand each factor, and multiply. The negative powers of the Laurent series are {}.", part)
    else:
        scope.say("The Laurent series at {} has no negative powers.", point)
    return Rewrite(binder, scope.forms.term(principal.get(-1, 0)))


@rule
def residue_at_infinity(scope: Scope, binder: Term) -> Rewrite:
    """If F(a + 1/z) is analytic for all z but 0, its Laurent series at 0 is that of F at a, read backwards."""
    body, variable = opened(scope, binder, "Residue")
    (point,) = binder.outer
    scope.require_defined(point)
    inverted = scope.assuming(generic=variable).simplify(at(body, variable, point + 1 / variable))
    if not _is_entire_but_for_zero(inverted, variable):
        raise NoAnswer("the singularity is not a pole, and not the only singularity")
    if not _is_analytic_formula(body, variable):
        raise NoAnswer(f"{body} is not analytic")
    scope.say("The function has no other finite singularity, so its expansion at infinity is its Laurent series.")
    return Rewrite(binder, scope.forms.term(laurent_part(scope, inverted, variable, ZERO, 1).get(1, 0)))


def _is_analytic_formula(term: Term, variable: Term) -> bool:
    """Built from the variable by arithmetic, exp, sin and cos alone."""
    if term == variable or not term.has(variable):
        return True
    if (definition := definition_of(term)) is not None:
        return _is_analytic_formula(definition, variable)
    allowed = term.head in ("add", "mul", "exp", "sin", "cos") or (
        term.head == "pow" and term.exponent.integer is not None
    )
    return allowed and all(_is_analytic_formula(arg, variable) for arg in term.args)


def _is_entire_but_for_zero(term: Term, variable: Term) -> bool:
    divisors = (part.base for part in term.walk() if part.head == "pow" and (part.exponent.integer or 0) < 0)
    return _is_analytic_formula(term, variable) and all(d == variable or not d.has(variable) for d in divisors)
