"""Independence, and the named distributions. Each member of an independent family is defined at every outcome."""

from collections.abc import Sequence
from itertools import combinations

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.laws import DISTRIBUTIONS, SUMS, law_of_sum
from asymptotix.trusted.kernel.rules.deduction import sequent
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    applied,
    bound_by,
    compare,
    conjuncts,
    defined,
    for_all,
    fresh_like,
    needs,
    proposition_of,
    put,
)
from asymptotix.trusted.language.sorts import parameters_of
from asymptotix.trusted.language.terms import (
    HALF,
    INFINITY,
    MINUS_INFINITY,
    ZERO,
    Term,
    add,
    is_infinite,
    make,
    mul,
    number,
    symbol,
)


def opened(hypothesis: Term, head: str, *others: Term) -> tuple[Term, Span, tuple[Term, ...]]:
    """A hypothesis about random variables: its function, its span, and fresh variables for what else it binds."""
    if hypothesis.head != head:
        raise NoAnswer(f"{hypothesis} is not of the form {head}")
    sort_of(hypothesis)
    subject, measure, *_ = hypothesis.args
    variables, _body = parameters_of(subject)
    *indices, outcome = fresh_like(variables, free_in((hypothesis, *others)))
    return subject, Span("Mean", outcome, (measure,)), tuple(indices)


@rule
def members(scope: Scope, family: Expression, indices: tuple[Expression, ...]) -> Sequent:
    """Distinct members of an independent family are independent."""
    subject, span, _ = opened(family, "IndependentFamily", *indices)
    chosen = [applied(subject, index, span.variable).args for index in indices]
    listed = make("Lambda", make("Tuple", *(member for member, _ in chosen)), span.variable)
    distinct = (compare(i, "!=", j) for i, j in combinations(indices, 2))
    conditions = *(inside for _, inside in chosen), *distinct, *needs(*indices)
    return sequent(make("Independent", listed, *span.outer), family, *conditions)


@rule
def independence(scope: Scope, independent: Expression, functions: tuple[Expression, ...]) -> Sequent:
    """The mean of a product of integrable functions of independent variables is the product of their means."""
    subject, span, _ = opened(independent, "Independent", *functions)
    variables = applied(subject, span.variable).args
    factors = [applied(function, variable) for function, variable in zip(functions, variables, strict=True)]
    means = list(map(span.over, factors))
    scope.say("independence")
    return sequent(compare(span.over(mul(*factors)), "==", mul(*means)), independent, *needs(*means))


@rule
def functions_of_members(scope: Scope, family: Expression, function: Expression, kept: Expression) -> Sequent:
    """Functions of the members of an independent family are independent, and so is any part of it.

    `function` takes an index and its member, and `kept` says of an index whether it is in the part.
    """
    subject, chance, (index,) = opened(family, "IndependentFamily", function, kept)
    member, inside = applied(subject, index, chance.variable).args
    image, condition = applied(function, index, member), applied(kept, index)
    new = bound_by("Lambda", (index, chance.variable), make("Tuple", image, condition))
    total = for_all([index], condition, all_of(inside, chance.everywhere(defined(image))))
    return sequent(make(family.head, new, *chance.outer), family, total)


@rule
def independence_of_family(scope: Scope, family: Expression, first: Expression, last: Expression) -> Sequent:
    """The mean of the product of finitely many integrable members of an independent family is that of their means."""
    subject, chance, (index,) = opened(family, "IndependentFamily", first, last)
    member, inside = applied(subject, index, chance.variable).args
    span = Span("Product", index, (first, last))
    scope.say("independence")
    equation = compare(chance.over(span.over(member)), "==", span.over(chance.over(member)))
    whole = compare(first, "in"), compare(last, "in")
    return sequent(equation, family, span.everywhere(inside, defined(chance.over(member))), *whole)


def _named(follows: Term) -> tuple[str, tuple[Term, ...]]:
    """The name of the distribution that a variable is said to follow, and its parameters."""
    if (name := follows.head.removeprefix("Is")) not in DISTRIBUTIONS:
        raise NoAnswer(f"{follows} names no distribution")
    return name, follows.outer


def support_of(follows: Term, x: Term) -> tuple[Span, Term]:
    """The span of the values x of a variable that has a named law or a density on an interval, and their weight."""
    if follows.head != "HasDensity":
        name, parameters = _named(follows)
        return DISTRIBUTIONS[name].support(parameters, x)
    _, density, inside, _ = follows.args
    ends: dict[bool, Term] = {}
    for bound in conjuncts(applied(inside, x)):
        others = [side for side in bound.args if side != x]
        if bound.head not in ("Lt", "Le", "Gt", "Ge") or len(others) != 1 or others[0].has(x):
            raise NoAnswer("the density is not on an interval")
        is_upper = (bound.head in ("Lt", "Le")) == (bound.args[0] == x)
        if ends.setdefault(is_upper, *others) != others[0]:
            raise NoAnswer("the interval has two ends on one side")
    return Span("Integral", x, (ends.get(False, MINUS_INFINITY), ends.get(True, INFINITY))), applied(density, x)


def _law(follows: Term, *others: Term) -> tuple[Span, Term, Span, Term]:
    """The span of outcomes and the random variable; the span of its values, and their weight."""
    (x,) = fresh_like([symbol("x")], free_in((follows, *others)))
    sort_of(follows)
    values, weight = support_of(follows, x)
    subject, *_ = follows.args
    (outcome,) = fresh_like([subject.variable], free_in((follows, *others)))
    measure = follows.args[-1] if follows.head == "HasDensity" else follows.args[1]
    return Span("Mean", outcome, (measure,)), applied(subject, outcome), values, weight


@rule
def support(scope: Scope, follows: Expression) -> Sequent:
    """To follow a distribution, a variable takes its values in the support, and the parameters are valid."""
    chance, variable, values, _ = _law(follows)
    name, parameters = _named(follows)
    valid = map(proposition_of, DISTRIBUTIONS[name].conditions(parameters))
    inside = all_of(put(values.inside, [values.variable], [variable]), defined(variable))
    return sequent(all_of(*valid, for_all([chance.variable], TRUE, inside)), follows)


@rule
def distribution(scope: Scope, follows: Expression, function: Expression, signed: bool) -> Sequent:
    """The mean of a function of a variable is its sum or integral against the weight, if that converges absolutely.

    It does if it converges and the function is never negative; or, with `signed`, if that of the square converges too.
    """
    _named(follows)
    chance, variable, values, weight = _law(follows, function)
    value = applied(function, values.variable)
    total = values.over(value * weight)
    absolute = defined(values.over(value**2 * weight)) if signed else values.everywhere(compare(value, ">="))
    scope.say(f"the {follows.head.removeprefix('Is')} distribution")
    return sequent(compare(chance.over(applied(function, variable)), "==", total), follows, defined(total), absolute)


def pieces_of(values: Span, cuts: Sequence[Term]) -> list[Span]:
    """In a range of integers, each cut is the first value of the next piece."""
    first, last = values.outer
    lasts = [cut - 1 if values.head == "Sum" else cut for cut in cuts]
    return [Span(values.head, values.variable, ends) for ends in zip((first, *cuts), (*lasts, last), strict=True)]


@rule
def distribution_in_pieces(
    scope: Scope,
    follows: Expression,
    function: Expression,
    constant: Expression,
    cuts: tuple[Expression, ...],
    pieces: tuple[tuple[Expression, Expression], ...],
) -> Sequent:
    """If a function is a constant plus a formula between each two cuts of the support, its mean is the constant plus
    the sums or integrals of those formulas against the weight. Each converges absolutely.

    A piece is a formula and a number. A number that is not 0 gives the sign of the formula. With 0, the range is a
    finite one of integers, or the square of the formula has a sum or an integral too.
    """
    chance, variable, values, weight = _law(
        follows, function, constant, *cuts, *(part for each in pieces for part in each)
    )
    if len(pieces) != len(cuts) + 1 or any(sign.value is None for _, sign in pieces) or any(map(is_infinite, cuts)):
        raise NoAnswer("there must be one more piece than finite cuts, each with a number as its sign")
    totals, conditions = [], [*needs(constant)]
    for span, (piece, sign) in zip(pieces_of(values, cuts), pieces, strict=True):
        value, (first, last) = applied(piece, span.variable), span.outer
        conditions += [
            *span.conditions,
            span.everywhere(compare(applied(function, span.variable), "==", constant + value)),
        ]
        conditions += [compare(first - 1, "<=", last)] if span.is_finite_sum else []
        if value != ZERO:
            totals.append(span.over(value * weight))
            is_square_summed = TRUE if span.is_finite_sum else defined(span.over(value**2 * weight))
            conditions.append(is_square_summed if sign == ZERO else span.everywhere(compare(sign * value, ">=")))
    scope.say("the density" if follows.head == "HasDensity" else f"the {follows.head.removeprefix('Is')} distribution")
    equation = compare(chance.over(applied(function, variable)), "==", add(constant, *totals))
    return sequent(equation, follows, *conditions, *needs(*totals))


@rule
def sum_of_pair(scope: Scope, first: Expression, second: Expression) -> Sequent:
    """The sum of two independent Poisson, binomial, gamma or chi-square variables has a law of the same kind. Their
    first parameters add up, and any second ones must be equal."""
    x, chance, _ = opened(first, first.head, second)
    y, other, _ = opened(second, first.head)
    (name, (own, *shared)), (_, (its_own, *its_shared)) = _named(first), _named(second)
    if other.outer != chance.outer or name not in ("Poisson", "Binomial", "Gamma", "ChiSquared"):
        raise NoAnswer("the law of this sum is not known")
    members = applied(x, chance.variable), applied(y, chance.variable)
    independent = make("Independent", make("Lambda", make("Tuple", *members), chance.variable), *chance.outer)
    law = make(first.head, make("Lambda", add(*members), chance.variable), *chance.outer, own + its_own, *shared)
    scope.say(f"the law of a sum of {name} variables")
    same = (compare(a, "==", b) for a, b in zip(shared, its_shared, strict=True))
    return sequent(law, first, second, independent, *same)


@rule
def gaussian_sum(scope: Scope, family: Expression, weights: Expression, mean: Expression, sigma: Expression) -> Sequent:
    """A finite linear combination of independent Gaussian variables is Gaussian, if its variance is positive.

    `weights` is the sum of the coefficients, and the last two give the parameters at each index.
    """
    subject, chance, _ = opened(family, "IndependentFamily", weights, mean, sigma)
    span = Span.of(weights, family, mean, sigma, heads=("Sum",))
    if not span.is_finite_sum:
        raise NoAnswer(f"{weights} is infinite")
    (member, inside), weight = applied(subject, span.variable, chance.variable).args, span.body(weights)
    own = applied(mean, span.variable), applied(sigma, span.variable)
    each = make("IsGaussian", make("Lambda", member, chance.variable), *chance.outer, *own)
    sort_of(each)
    variance = span.over(weight**2 * own[1] ** 2)
    combined = make("Lambda", span.over(weight * member), chance.variable)
    law = make("IsGaussian", combined, *chance.outer, span.over(weight * own[0]), variance**HALF)
    scope.say("the law of a sum of Gaussian variables")
    return sequent(law, family, span.everywhere(inside, each, *needs(weight)), compare(variance, ">"), *span.conditions)


@rule
def sum_of_trials(
    scope: Scope, family: Expression, name: str, parameters: tuple[Expression, ...], first: Expression, last: Expression
) -> Sequent:
    """The sum of one or more members of an independent family, all of one named law, has the law that `SUMS` gives."""
    subject, chance, (index,) = opened(family, "IndependentFamily", first, last, *parameters)
    if name not in SUMS:
        raise NoAnswer(f"the law of a sum of {name} variables is not known")
    member, inside = applied(subject, index, chance.variable).args
    span = Span("Sum", index, (first, last))
    each = make(f"Is{name}", make("Lambda", member, chance.variable), *chance.outer, *parameters)
    sort_of(each)
    summed, values = law_of_sum(name, parameters, last - first + 1)
    law = make(f"Is{summed}", make("Lambda", span.over(member), chance.variable), *chance.outer, *values)
    scope.say(f"the law of a sum of {name} variables")
    whole = compare(first, "in"), compare(last, "in"), compare(first, "<=", last)
    return sequent(law, family, span.everywhere(inside, each), *whole)


@rule
def gaussian_pair(scope: Scope, first: Expression, second: Expression, weight: Expression) -> Sequent:
    """If X and Y are independent and Gaussian, so is X + weight*Y. The means add up, and so do the variances."""
    x, chance, _ = opened(first, "IsGaussian", second, weight)
    y, other, _ = opened(second, "IsGaussian")
    if other.outer != chance.outer:
        raise NoAnswer("the variables are on two spaces")
    (mean, sigma), (its_mean, its_sigma) = _named(first)[1], _named(second)[1]
    members = applied(x, chance.variable), applied(y, chance.variable)
    independent = make("Independent", make("Lambda", make("Tuple", *members), chance.variable), *chance.outer)
    combined = make("Lambda", members[0] + weight * members[1], chance.variable)
    spread = (sigma**2 + weight**2 * its_sigma**2) ** HALF
    scope.say("the law of a sum of Gaussian variables")
    law = make("IsGaussian", combined, *chance.outer, mean + weight * its_mean, spread)
    return sequent(law, first, second, independent, *needs(weight))


@rule
def gaussian_tail(scope: Scope, follows: Expression, slope: Expression, shift: Expression, strict: bool) -> Sequent:
    """A Gaussian variable with mean m and deviation s is positive, or not negative, with probability
    `erfc(-m/(s*sqrt(2)))/2`. That holds of `slope*X + shift`, if X is Gaussian and the slope is not 0."""
    x, chance, _ = opened(follows, "IsGaussian", slope, shift)
    mean, sigma = _named(follows)[1]
    event = compare(slope * applied(x, chance.variable) + shift, ">" if strict else ">=")
    tail = make("erfc", -(slope * mean + shift) / (make("Abs", slope) * sigma * number(2) ** HALF)) / 2
    scope.say("the Gaussian distribution")
    return sequent(
        compare(chance.over(make("Indicator", event)), "==", tail), follows, compare(slope, "!="), *needs(shift)
    )
