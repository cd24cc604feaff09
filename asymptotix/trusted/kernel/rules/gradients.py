"""The gradient of a formula in a vector, by the rules for sums and products and the chain rule through affine maps."""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.rules.deduction import sequent
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.operators import is_vector, sort_of
from asymptotix.trusted.language.propositions import all_of, applied, compare, fresh_like, needs, variable_of, zero
from asymptotix.trusted.language.sorts import declared
from asymptotix.trusted.language.terms import Term, add, is_infinite, make, mul


def _pulled_back(vector: Term, slope: Term, x: Term) -> Term:
    """The transposed linear part of a vector that is affine in x, applied to a slope."""
    moving = [arg for arg in vector.args if arg.has(x)]
    match vector.head, moving:
        case "symbol", _ if vector == x:
            return slope
        case "add", _:
            return add(*(_pulled_back(summand, slope, x) for summand in moving))
        case "mul", [inner] if is_vector(inner):
            return _pulled_back(inner, mul(*(arg for arg in vector.args if not arg.has(x)), slope), x)
        case "Apply", [inner] if is_vector(inner):
            matrix, _ = vector.args
            return _pulled_back(inner, make("Apply", make("Transposed", matrix), slope), x)
    raise NoAnswer(f"{vector} is not plainly affine in {x}")


def _of_call(call: Term, point: Term, x: Term) -> Term:
    """In the one argument that moves."""
    (y,) = fresh_like([declared(sort_of(point), "x")], call.free)
    function = make("Lambda", call.with_args(y if arg.has(x) else arg for arg in call.args), y)
    return _pulled_back(point, make("Gradient", function, point), x)


def _gradient(term: Term, x: Term) -> Term:
    """Of a number that depends on x. Wherever both are defined, the number is differentiable."""
    moving = [arg for arg in term.args if arg.has(x)]
    match term.head, term.args:
        case "add", _:
            return add(*(_gradient(summand, x) for summand in moving))
        case "mul", factors:
            places = (place for place, factor in enumerate(factors) if factor.has(x))
            return add(*(mul(*factors[:k], *factors[k + 1 :], _gradient(factors[k], x)) for k in places))
        case "pow", (Term(head="norm", args=(vector,)), Term(integer=2)):
            return _pulled_back(vector, 2 * vector, x)
        case "pow", (base, Term(integer=int(count))) if count > 1 or count < 0:
            return count * base ** (count - 1) * _gradient(base, x)
        case "exp", (argument,):
            return term * _gradient(argument, x)
        case "log", (argument,):
            return _gradient(argument, x) / argument
        case "dot", (u, v):
            return add(*(_pulled_back(one, other, x) for one, other in ((u, v), (v, u)) if one.has(x)))
        case "Call", _ if len(moving) == 1 and is_vector(moving[0]):
            return _of_call(term, moving[0], x)
        case "Bregman", (function, point, base) if moving == [point] and is_vector(point):
            return _pulled_back(point, make("Gradient", function, point) - make("Gradient", function, base), x)
        case "Sum", (_, _, *ends) if not any(end.has(x) or is_infinite(end) for end in ends):
            span = Span.of(term, x)
            return span.over(_gradient(span.body(term), x))
    raise NoAnswer(f"no rule gives the gradient of {term}")


@rule
def gradient_formula(scope: Scope, function: Expression, point: Expression) -> Sequent:
    """Finite sums, products, whole powers, exponentials and logarithms of inner products, squared lengths, Bregman
    divergences and functions, at affine arguments, have the gradient that calculus gives, wherever they and its formula
    are defined."""
    gradient = make("Gradient", function, point)
    if not is_vector(gradient) or function.head != "Lambda":
        raise NoAnswer("this is no gradient in a vector")
    x, value = function.variable, function.body
    formula = applied(make("Lambda", _gradient(value, x), x), point) if value.has(x) else zero(sort_of(point))
    scope.say("the rules for gradients")
    return sequent(compare(gradient, "==", formula), *needs(point, applied(function, point), formula))


def _slope_along(slope: Term, v: Term) -> Term:
    """The inner product of a gradient's formula with a vector, with its sums and its factors outside."""
    match slope.head, slope.args:
        case "add", summands:
            return add(*(_slope_along(summand, v) for summand in summands))
        case "mul", factors:
            return mul(*(_slope_along(factor, v) if is_vector(factor) else factor for factor in factors))
        case "Apply", (matrix, vector):
            return _slope_along(vector, make("Apply", make("Transposed", matrix), v))
        case "Sum", _:
            span = Span.of(slope, v)
            return span.over(_slope_along(span.body(slope), v))
    return make("dot", slope, v)


@rule
def hessian_formula(scope: Scope, function: Expression, point: Expression, direction: Expression) -> Sequent:
    """Such a formula with no unknown function is analytic on the open set where it is defined. So there it has a
    Hessian, which is symmetric, and which takes a direction to the gradient of the slope in that direction."""
    hessian = make("Hessian", function, point)
    image = make("Apply", hessian, direction)
    if not is_vector(image) or function.head != "Lambda":
        raise NoAnswer("this is no Hessian")
    x = variable_of(function, point, direction)
    value = applied(function, x)
    if any(part.head in ("Call", "Bregman") and part.has(x) for part in value.walk()):
        raise NoAnswer("an unknown function may have no second derivative")
    slope = _slope_along(_gradient(value, x), direction)
    formula = applied(make("Lambda", _gradient(slope, x), x), point) if slope.has(x) else zero(sort_of(point))
    scope.say("the rules for gradients")
    said = all_of(make("Symmetric", hessian), compare(image, "==", formula))
    return sequent(said, *needs(point, direction, applied(function, point), formula))
