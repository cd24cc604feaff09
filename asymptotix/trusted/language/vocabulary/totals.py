"""Integrals against a measure, sums and products over finite sets, suprema, maxima and minimisers."""

from collections.abc import Iterator
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.models import Bindings, Model, Scalars
from asymptotix.trusted.language.operators import (
    Law,
    N,
    Operator,
    Sizes,
    Slot,
    bound_variable,
    clash,
    define,
    expect,
    kind_of,
    linear_sort,
    pair_in,
    sort_of,
    takes,
)
from asymptotix.trusted.language.propositions import (
    all_of,
    applied,
    compare,
    defined,
    exists,
    for_all,
    implication,
    only_if,
    ranged_at,
    variable_of,
)
from asymptotix.trusted.language.sorts import (
    LINEAR,
    MEASURES,
    REAL,
    TRUTH,
    IllSorted,
    Kind,
    Sort,
    parameters_of,
    vector_in,
)
from asymptotix.trusted.language.terms import MINUS_ONE, Term, add, make, mul


def _require_points(term: Term, measure: Term, point: Term) -> None:
    sort = sort_of(measure)
    if sort.kind not in MEASURES:
        raise clash(sort, "a measure", term)
    if sort.kind is Kind.FINITE:
        expect(term, [point], [vector_in(*sort.spaces) if sort.spaces else REAL])


def _sort_of_mean(mean: Term) -> Sort:
    variable = bound_variable(mean)
    if len(mean.args) != 3:
        raise IllSorted("the number of arguments is wrong", mean)
    body, _, measure = mean.args
    _require_points(mean, measure, variable)
    return linear_sort(mean, body)


def _value_of_mean(model: Model, mean: Term, bound: Bindings) -> Scalars:
    body, variable, measure = mean.args
    atoms = model.atoms(measure, variable, bound)
    rows = [[weight * value for value in model.of(body, {**bound, variable.name: x})] for weight, x in atoms]
    return tuple(add(*(row[place] for row in rows)) for place in range(model.width(sort_of(mean))))


def _sort_of_carrying(claim: Term) -> Sort:
    match claim.args:
        case measure, point if kind_of(point) in LINEAR:
            _require_points(claim, measure, point)
            return TRUTH
    raise IllSorted("a measure and a point are missing", claim)


def _is_carried(model: Model, claim: Term, bound: Bindings) -> bool:
    measure, member = claim.args
    point = list(map(model.rational, model.of(member, bound)))
    return any(list(map(model.rational, atom)) == point for _, atom in model.atoms(measure, member, bound))


def _sort_of_extreme(extreme: Term) -> Sort:
    bound_variable(extreme)
    pair, _, *others = extreme.args
    value, _ = pair_in(pair, extreme)
    expect(extreme, [value, *others], [REAL])
    return REAL


def _value_of_extreme(model: Model, extreme: Term, bound: Bindings) -> Scalars:
    pair, variable = extreme.args
    value, condition = pair.args
    values = [scalar for there in model.points(variable, condition, bound) for scalar in model.of(value, there)]
    if not values:
        raise NoAnswer(f"cannot evaluate {extreme}")
    while len(values) > 1:
        values.append(make("Max" if extreme.head == "Sup" else "Min", values.pop(), values.pop()))
    return tuple(values)


def _real_ranged(term: Term) -> Term:
    """The variable of a call's last argument, whose values must be numbers."""
    *_, ranged = term.args
    x = variable_of(ranged)
    value, _ = ranged_at(ranged, x)
    expect(term, [value], [REAL])
    return x


def _sort_of_attained(term: Term) -> Sort:
    _real_ranged(term)
    return REAL


def _attained(head: str, _: Sizes, ranged: Term) -> Term:
    x = variable_of(ranged)
    value, inside = ranged_at(ranged, x)
    extreme = make(head, make("Tuple", value, inside), x)
    return only_if(exists(x, inside, compare(value, "==", extreme)), extreme)


def _sort_of_optimality(claim: Term) -> Sort:
    point, _ = claim.args
    expect(claim, [point], [sort_of(_real_ranged(claim))])
    return TRUTH


def _is_optimal(op: str, _: Sizes, point: Term, ranged: Term) -> Term:
    x = variable_of(ranged, point)
    (best, allowed), (value, inside) = ranged_at(ranged, point), ranged_at(ranged, x)
    return all_of(allowed, for_all([x], inside, compare(best, op, value)))


def _facts_of_optimiser(optimality: str, _: Sizes, optimiser: Term) -> Iterator[Term]:
    """It is defined just if some point is optimal, and then it is one. Nothing says how a tie is broken."""
    ranged = optimiser.argument
    x = variable_of(ranged)
    yield implication(defined(optimiser), make(optimality, optimiser, ranged))
    yield for_all([x], make(optimality, x, ranged), defined(optimiser))


def _value_of_optimiser(optimality: str, model: Model, optimiser: Term, bound: Bindings) -> Scalars:
    """An instance breaks a tie by taking the first point."""
    ranged = optimiser.argument
    x = variable_of(ranged)
    _, inside = ranged_at(ranged, x)
    points = [there[x.name] for there in model.points(x, all_of(inside, make(optimality, x, ranged)), bound)]
    if not points:
        raise NoAnswer("no point is optimal")
    return min(points, key=lambda point: tuple(map(model.rational, point)))


def _product_over(_: Sizes, function: Term, members: Term) -> Term:
    """The size comes from logarithms, and the sign from the number of negative factors."""
    x = variable_of(function, members)
    factor = applied(function, x)
    negatives, zeros, logarithms = (
        make("Mean", body, x, members)
        for body in (
            make("Indicator", compare(factor, "<")),
            make("Indicator", compare(factor, "==")),
            make("log", make("Abs", factor) + make("Indicator", compare(factor, "=="))),
        )
    )
    return make("Indicator", compare(zeros, "==")) * MINUS_ONE**negatives * make("exp", logarithms)


def _value_of_product(model: Model, product: Term, bound: Bindings) -> Scalars:
    function, members = product.args
    (x,), factor = parameters_of(function)
    places = ({**bound, x.name: point} for _, point in model.atoms(members, x, bound))
    return (mul(*(value for there in places for value in model.of(factor, there))),)


def _extremes(word: str, supremum: str, op: str) -> Iterator[Operator]:
    """`word` is "Max" or "Min"."""
    sign, optimality = word.lower(), f"{word}imises"
    yield Operator(supremum, _sort_of_extreme, value=_value_of_extreme)
    yield Operator(
        f"{word}imum",
        _sort_of_attained,
        (Slot.RANGED,),
        name=f"{word}imum",
        text=f"{word}imum(#1)",
        latex=rf"\{sign}#1",
        meaning=partial(_attained, supremum),
        title=f"the definition of the {sign}imum",
    )
    yield Operator(
        optimality,
        _sort_of_optimality,
        (Slot.VALUE, Slot.RANGED),
        text=f"#1 in Arg{word}(#2)",
        latex=rf"#1 \in \operatorname*{{arg\,{sign}}}#2",
        meaning=partial(_is_optimal, op),
        title="optimality",
    )
    yield Operator(
        f"Arg{word}",
        lambda term: sort_of(_real_ranged(term)),
        (Slot.RANGED,),
        name=f"Arg{word}",
        text=f"Arg{word}(#1)",
        latex=rf"\operatorname*{{arg\,{sign}}}#1",
        facts=partial(_facts_of_optimiser, optimality),
        value=partial(_value_of_optimiser, optimality),
        title="optimality",
    )


_COUNTING = (
    Law("members", "", "", "Card(N) in Integers and Card(N) >= 0"),
    Law("one_member", "", "j in N", "Sum(Indicator(i == j)*a(i), (i, N)) == a(j)"),
    Law("largest_member", "", "j in N", "Exists(a(i) == Sup(a(l), (l, N)), (i, N))"),
    Law("least_member", "", "j in N", "Exists(a(i) == Inf(a(l), (l, N)), (i, N))"),
)
_OF_NUMBERS, _OF_VECTORS = Sort(Kind.FINITE), Sort(Kind.FINITE, (N,))

define(
    Operator("Mean", _sort_of_mean, value=_value_of_mean, laws=_COUNTING),
    Operator("Carries", _sort_of_carrying, value=_is_carried),
    *_extremes("Max", "Sup", ">="),
    *_extremes("Min", "Inf", "<="),
    Operator(
        "ProductOver",
        takes((REAL.of(REAL), _OF_NUMBERS, REAL), (REAL.of(vector_in(N)), _OF_VECTORS, REAL)),
        (Slot.FUNCTION, Slot.VALUE),
        name="ProductOver",
        text="ProductOver(#1, #2)",
        latex=r"\prod_{#2}#1",
        meaning=_product_over,
        value=_value_of_product,
    ),
)
