"""The routine conditions that a step may need and its text leave out: signs, whole numbers, and that things exist."""

from collections.abc import Container, Iterator
from itertools import chain

from asymptotix.refereeing.instances import Ranges, over_ranges, parts_in_range
from asymptotix.trusted.language.combining import called, mean, sort_as_written
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.counts import is_whole_formula
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.operators import is_concrete
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import compare, conjuncts, defined, ends_of_range, in_range, put, shape
from asymptotix.trusted.language.sorts import CHANCE, FIELD, OMEGA, REAL, Kind, plain_name, sort_of_name
from asymptotix.trusted.language.terms import BINDING, ONE, Term, is_infinite, make, mul, symbol
from asymptotix.trusted.language.vocabulary.information import ENTROPIES

COUNTS = frozenset("ijklmnNTKdM")
_EXTREMES = ("Sup", "Inf", "Maximum", "Minimum")
_PARAMETERS = ("lambda", "theta", "eta", "alpha", "beta", "gamma", "delta", "epsilon", "varepsilon")
_MAY_NOT_EXIST = (
    "Sup", "Inf", "Maximum", "Minimum", "MeanGiven", "MeanOnEvent", "ChanceOnEvent", "VarianceGiven", "Inverse",
    "LargestEigenvalue", "LeastEigenvalue", "Eigenvalue", "Integral", "Derivative", "DualNorm", "ArgMin", "ArgMax",
    "Projection", *ENTROPIES,
)  # fmt: skip


def _distinct(conditions: Iterator[Term]) -> list[Term]:
    closed = (
        Declarations().closed(condition) for condition in conditions if condition.free and not has_order_term(condition)
    )
    return list({shape(condition): condition for condition in closed}.values())


def _summands_under(body: Term) -> Iterator[Term]:
    """Each random summand, and each term of a sum, with its constant factors left out."""
    for summand in body.summands:
        random = [factor for factor in summand.factors if factor.has(OMEGA)]
        if len(random) == 1 and random[0].head == "add":
            yield from _summands_under(random[0])
        elif random:
            yield mul(*random)


def _of_mean(term: Term) -> Iterator[Term]:
    body, variable, measure = term.args
    if body.head == "Indicator" or sort_as_written(measure).kind is Kind.FINITE:
        return
    yield defined(term)
    for part in _summands_under(body) if measure == CHANCE else body.summands:
        if part.head == "Sum":
            for each in _summands_under(part.body):
                yield over_ranges(defined(mean(each, variable, measure)), ((part.variable, _range(part)),))
        elif part.head != "Indicator" and part.has(variable):
            yield defined(mean(part, variable, measure))


def _range(total: Term) -> Term:
    return next(
        ranges[0][1] for _, ranges in parts_in_range(make(total.head, total.variable, *total.args[1:])) if ranges
    )


def _of_power(base: Term, exponent: Term, indices: frozenset[str]) -> Iterator[Term]:
    if exponent.free and exponent.free <= indices and is_whole_formula(exponent):
        yield compare(base, "!=")
    elif exponent.value is None:
        yield compare(base, ">")
    elif exponent.integer is None:
        yield compare(base, ">" if exponent.value < 0 else ">=")
    elif exponent.integer < 0:
        yield from (compare(factor, "!=") for factor in base.factors)


def _to_converge(series: Term) -> Iterator[Term]:
    """That the ratio of a power series lies between -1 and 1. With a factorial, it may need no bound."""
    powers = (factor.base_and_exponent for factor in series.body.factors)
    ratio = mul(*(base for base, exponent in powers if exponent == series.variable))
    is_geometric = not any(part.head == "factorial" for part in series.body.walk()) and not ratio.has(series.variable)
    if series.head == "Sum" and ratio.free and is_geometric:
        yield from (compare(ratio, ">", -1), compare(ratio, "<", 1))


def _to_exist(term: Term, ranges: Ranges) -> Iterator[Term]:
    if term.head == "pow":
        indices = frozenset(x.name for x, inside in ranges if compare(x, "in") in conjuncts(inside))
        yield from _of_power(term.base, term.exponent, indices)
    elif term.head == "log":
        yield compare(term.argument, ">")
    elif term.head in ("factorial", "binomial"):
        counts = term.args if term.head == "factorial" else (term.args[1], term.args[0] - term.args[1])
        yield from (compare(count, ">=", 0) for count in counts)
    elif term.head == "Mean":
        yield from _of_mean(term)
    elif term.head == "Gradient":
        yield called("Differentiable", [term.args[0]])
    elif term.head == "MatLog" or (term.head == "MatPow" and term.args[1].integer is None):
        yield called("PositiveDefinite", [term.args[0]])
    elif term.head == "PNorm":
        yield compare(term.args[1], ">=", 1)
    elif term.head in ("Sum", "Product"):
        yield from (
            compare(end, "in") for end in term.ends if not is_whole_formula(end) and end.head in ("Call", "Abs")
        )
        if any(map(is_infinite, term.ends)):
            yield from _to_converge(term) if is_concrete(term) else [defined(term)]
    elif term.head in (*_MAY_NOT_EXIST, "MatPow") and not is_concrete(term):
        yield defined(term)


def to_exist(step: Term) -> list[Term]:
    """That each part is defined. An explicit sum or integral must still be shown to converge."""
    conditions = ((each, ranges) for part, ranges in parts_in_range(step) for each in _to_exist(part, ranges))
    existing = (over_ranges(each, ranges) for each, ranges in conditions if each.free & step.free)
    return _distinct(chain(existing, _in_ranges(step)))


def _in_ranges(step: Term) -> Iterator[Term]:
    """That a named point lies in the set over which an extreme of the same function is taken."""
    parts = list(parts_in_range(step))
    for extreme in (part for part, ranges in parts if part.head in _EXTREMES and not ranges):
        binder = extreme if extreme.head in BINDING else extreme.argument
        (value, inside), x = binder.body.args, binder.variable
        is_named = inside.head in ("Call", "Carries") or ends_of_range(x, inside) is not None
        for call in (part for part in value.walk() if is_named and part.head == "Call" and x in part.args):
            for other, ranges in ((p, ranges) for p, ranges in parts if p.head == "Call" and p.args[0] == call.args[0]):
                point = other.args[call.args.index(x)]
                if point.head == "Call" or (point.head == "symbol" and all(point != each for each, _ in ranges)):
                    yield over_ranges(put(inside, [x], [point]), ranges)


def _with_terms(step: Term) -> Iterator[Term]:
    """That a finite sum has a term, and has the one that it singles out."""
    for total, ranges in ((part, ranges) for part, ranges in parts_in_range(step) if part.head == "Sum"):
        first, last = total.ends
        if ranges or is_infinite(first) or is_infinite(last):
            continue
        if last.free and not (first.integer in (0, 1) and last.head == "symbol"):
            yield compare(first - 1, "<=", last)
        tests = (part.argument for part in total.body.walk() if part.head == "Indicator")
        for sides in (test.args for test in tests if test.head in ("Eq", "Ne") and total.variable in test.args):
            singled = (side for side in sides if side.head == "symbol" and side.name in step.free - total.variable.free)
            yield from (part for side in singled for part in conjuncts(in_range(side, first, last)))


def quantities_in(step: Term) -> Iterator[tuple[Term, str, tuple[tuple[Term, Term], ...]]]:
    """The numbers of which only the name is known, each with that name and the ranges around it."""
    for part, ranges in parts_in_range(step):
        name = part.args[0].name if part.head == "Call" else part.name if part.head == "symbol" else ""
        if (
            name
            and name in step.free
            and all(part != variable for variable, _ in ranges)
            and sort_as_written(part) == REAL
        ):
            yield part, name, ranges


def _signs(step: Term, left_alone: Container[str]) -> Iterator[Term]:
    for part, name, ranges in quantities_in(step):
        if name in left_alone:
            continue
        if part.head == "symbol" and plain_name(name).partition("_")[0] in COUNTS:
            yield from (compare(part, ">=", 1), compare(part, "in"))
        else:
            is_parameter = part.args[1:] == (OMEGA,) and plain_name(name) in _PARAMETERS
            may_be_zero = part.has(OMEGA) and not is_parameter  # X > 0 would empty {X = 0}
            yield over_ranges(compare(part, ">=" if may_be_zero else ">"), ranges)
    radicands = [part.args[0] for part in step.walk() if part.head == "pow" and part.exponent.integer is None]
    for part, ranges in parts_in_range(step):
        if part.head == "Trace" and any(part in radicand.walk() for radicand in radicands):
            yield over_ranges(compare(part, ">="), ranges)
        if (
            part.head in ("symbol", "Call")
            and (sort := sort_as_written(part)).kind is Kind.MATRIX
            and not sort.parameters
        ):
            is_turned = any(each.head == "Transposed" and each.argument == part for each in step.walk())
            is_left = (part.args[0] if part.args else part).name in left_alone
            yield from [] if is_turned or is_left else [over_ranges(called("Symmetric", [part]), ranges)]


def signs(step: Term, left_alone: Container[str]) -> list[Term]:
    """That its quantities are positive, its counts whole and at least 1, its matrices symmetric, and so on."""
    return _distinct(chain(_signs(step, left_alone), _with_terms(step)))


def _is_fraction(quantity: Term, step: Term) -> bool:
    """Whether the step has 1 - x as a factor, a base or an argument, or has log(1/x)."""
    parts = {arg for part in step.walk() if part.head in ("mul", "pow", "log") for arg in part.args}
    return ONE - quantity in parts or make("log", ONE / quantity) in step.walk()


def _usual_ranges(step: Term, left_alone: Container[str], sizes: Container[str]) -> Iterator[Term]:
    is_curved = any(
        part.head == "log" or (part.head == "pow" and part.exponent.integer is None) for part in step.walk()
    )
    for part, name, ranges in quantities_in(step):
        stem = plain_name(name).partition("_")[0]
        if name in left_alone:
            continue
        if part.head == "symbol" and name in sizes:
            yield compare(part, ">=", 1)
        elif _is_fraction(part, step):
            yield over_ranges(compare(part, "<", 1), ranges)
        elif part.head == "symbol" and is_curved and (stem in ("p", "kappa") or (len(stem) == 1 and stem.isupper())):
            yield compare(part, ">=", 1)


def usual_ranges(step: Term, left_alone: Container[str], sizes: Container[str]) -> list[Term]:
    """That a size or a constant is at least 1, and that a factor 1 - x is positive."""
    return _distinct(_usual_ranges(step, left_alone, sizes))


def plainly_implied(hypothesis: Term) -> list[Term]:
    """The routine conditions that the search sees at once to follow from it."""
    match hypothesis.head, hypothesis.args:
        case "Smooth", (function, _):
            return [make("Differentiable", function)]
        case ("Gt", (quantity, bound)) | ("Lt", (bound, quantity)) if bound.integer == 0:
            return [compare(quantity, "!="), compare(quantity, ">=")]
    return []


def weaker(condition: Term) -> list[Term]:
    """The routine conditions that say a little less."""
    if condition.head == "ForAll" and condition.body.head == "Implies":
        inside, claim = condition.body.args
        return [make("ForAll", make("Implies", inside, each), condition.variable) for each in weaker(claim)]
    match condition.head, condition.args:
        case "Gt", (quantity, bound):
            return [compare(quantity, ">=", bound), compare(quantity, "!=", bound)]
        case "Lt", (quantity, bound):
            return [compare(quantity, "<=", bound)]
        case "Ge", (quantity, bound) if bound.integer == 1:
            return [compare(quantity, ">="), compare(quantity, ">")]
    return []


def filtrations(terms: list[Term]) -> list[Term]:
    """That each sequence of σ-algebras grows."""
    names = sorted(name for name in free_in(terms) if sort_of_name(name) == FIELD.of(REAL))
    t = symbol("t")
    return [make("Filtration", make("Lambda", make("Call", symbol(name), t), t)) for name in names]


def standing_still(condition: Term) -> list[Term]:
    """If it is that a random variable is not negative: that it is 0."""

    def as_equation(term: Term) -> Term:
        if term.head == "Ge" and term.has(OMEGA) and term.args[0].head == "Call":
            return make("Eq", *term.args)
        return term.with_args(map(as_equation, term.args)) if term.head in ("ForAll", "Implies") else term

    return [] if (equation := as_equation(condition)) == condition else [equation]


def whole_ends(terms: list[Term]) -> list[Term]:
    """That the n of a range from 1 to n is an integer."""
    ranges = (pair for term in terms for _, around in parts_in_range(term) for pair in around)
    ends = (end for index, condition in ranges for end in ends_of_range(index, condition) or ())
    free = free_in(terms)
    return [compare(end, "in") for end in dict.fromkeys(ends) if end.head == "symbol" and end.name in free]
