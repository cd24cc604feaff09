"""Comparisons, connectives and quantifiers; calls of unknown functions; cases, and "the one such that"."""

from collections.abc import Iterator

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.models import Bindings, Model, NoValue, Scalars, certain, every, negated, some
from asymptotix.trusted.language.operators import (
    COMPARING,
    MEMBERSHIP,
    Operator,
    Sizes,
    Slot,
    alike,
    bound_variable,
    define,
    expect,
    sort_of,
    takes,
)
from asymptotix.trusted.language.propositions import (
    all_of,
    any_of,
    applied,
    compare,
    defined,
    for_all,
    implication,
    negation,
    ranged_at,
    relation_of,
    variable_of,
)
from asymptotix.trusted.language.sorts import REAL, TRUTH, IllSorted, Sort, parameters_of, sort_of_name
from asymptotix.trusted.language.terms import BINDING, ONE, ZERO, Term, make


def _sort_of_equation(equation: Term) -> Sort:
    if len(equation.args) != 2:
        raise IllSorted("the number of arguments is wrong", equation)
    alike(equation, equation.args)
    return TRUTH


def _is_passed(model: Model, relation: Relation, bound: Bindings) -> bool:
    """Whether one of its values shows that a supremum is not as small as is said, or an infimum not as large."""
    left, right = relation.left, relation.right
    orders = [(left, right)] if relation.op in ("<", "<=", "==") else []
    orders += [(right, left)] if relation.op in (">", ">=", "==") else []
    limits = []
    for low, high in orders:
        if low.head in ("Sup", "Maximum"):
            limits.append(_no_value_is(low, ">", high))
        if high.head in ("Inf", "Minimum"):
            limits.append(_no_value_is(high, "<", low))
    return any(model.truth(limit, bound) is False for limit in limits)


def _no_value_is(extreme: Term, op: str, other: Term) -> Term:
    ranged = make("Lambda", *extreme.args) if extreme.head in BINDING else extreme.argument
    x = variable_of(ranged, other)
    value, inside = ranged_at(ranged, x)
    return for_all([x], inside, negation(compare(value, op, other)))


def _comparison(model: Model, claim: Term, bound: Bindings) -> bool | None:
    relation = relation_of(claim)
    assert relation is not None
    try:
        pairs = zip(model.of(relation.left, bound), model.of(relation.right, bound), strict=True)
    except NoValue:
        return False
    except NoAnswer:
        return False if _is_passed(model, relation, bound) else None
    return every(model.decide(Relation(left, relation.op, right)) for left, right in pairs)


def _sort_of_junction(junction: Term) -> Sort:
    expect(junction, junction.args, [TRUTH] * max(len(junction.args), 2))
    return TRUTH


def _implication(model: Model, claim: Term, bound: Bindings) -> bool | None:
    condition, consequence = claim.args
    return some(model.truth(part, bound) for part in (negation(condition), consequence))


def _sort_of_universal(universal: Term) -> Sort:
    bound_variable(universal)
    body, _, *others = universal.args
    expect(universal, [body, *others], [TRUTH])
    return TRUTH


def _sort_of_call(call: Term) -> Sort:
    match call.args:
        case Term(head="symbol", name=name), *arguments if arguments:
            sort = sort_of_name(name)
            expect(call, arguments, sort.parameters)
            return sort.result
    raise IllSorted("Call cannot stand like this", call)


def _only_a_part(term: Term) -> Sort:
    raise IllSorted(f"{term.head} cannot stand like this", term)


def _bare_function(function: Term) -> Sort:
    raise IllSorted("a function lacks its arguments", function)


def _sort_of_cases(cases: Term) -> Sort:
    value, _, otherwise = cases.args
    return alike(cases, [value, otherwise])


def _facts_of_cases(_: Sizes, cases: Term) -> Iterator[Term]:
    value, condition, otherwise = cases.args
    for case, branch in ((condition, value), (negation(condition), otherwise)):
        yield implication(all_of(case, any_of(defined(branch), defined(cases))), compare(cases, "==", branch))


def _value_of_cases(model: Model, cases: Term, bound: Bindings) -> Scalars:
    value, condition, otherwise = cases.args
    return model.of(value if certain(model.truth(condition, bound)) else otherwise, bound)


def _facts_of_description(_: Sizes, description: Term) -> Iterator[Term]:
    """It is defined, and is x, exactly if x and nothing else has the property."""
    (holds,) = description.args
    x = variable_of(holds)
    y = variable_of(holds, x)

    def is_only(member: Term) -> Term:
        return all_of(applied(holds, member), for_all([y], applied(holds, y), compare(y, "==", member)))

    yield implication(defined(description), is_only(description))
    yield for_all([x], is_only(x), compare(description, "==", x))


def _value_of_description(model: Model, description: Term, bound: Bindings) -> Scalars:
    (x,), condition = parameters_of(description.argument)
    members = {tuple(map(model.rational, at[x.name])): at[x.name] for at in model.points(x, condition, bound)}
    if len(members) != 1:
        raise NoValue("there is not just one")
    return next(iter(members.values()))


define(
    Operator("Eq", _sort_of_equation, value=_comparison),
    *(Operator(head, takes((REAL, REAL, TRUTH)), value=_comparison) for head in COMPARING if head != "Eq"),
    *(Operator(head, takes((REAL, TRUTH)), value=_comparison) for head in MEMBERSHIP),
    Operator("Not", takes((TRUTH, TRUTH)), value=lambda model, claim, bound: negated(model.truth(*claim.args, bound))),
    Operator("And", _sort_of_junction, value=lambda model, claim, at: every(model.truth(p, at) for p in claim.args)),
    Operator("Or", _sort_of_junction, value=lambda model, claim, at: some(model.truth(p, at) for p in claim.args)),
    Operator("Implies", takes((TRUTH, TRUTH, TRUTH)), value=_implication),
    Operator("ForAll", _sort_of_universal, value=lambda model, claim, bound: model.everywhere(claim, bound)),
    Operator(
        "Indicator",
        takes((TRUTH, REAL)),
        value=lambda model, term, bound: (ONE if certain(model.truth(*term.args, bound)) else ZERO,),
    ),
    Operator("Call", _sort_of_call, is_total=True),
    Operator("Lambda", _bare_function),
    *(Operator(head, _only_a_part) for head in ("Tuple", "Table", "Steps", "Formula", "Atoms")),
    Operator(
        "Cases",
        _sort_of_cases,
        (Slot.BRANCH, Slot.PROPOSITION, Slot.BRANCH),
        name="Cases",
        text="Cases(#1, #2, #3)",
        latex=r"\left\{\begin{array}{ll} #1 & \text{if }#2 \\ #3 & \text{otherwise}\end{array}\right.",
        facts=_facts_of_cases,
        value=_value_of_cases,
        title="the cases",
    ),
    Operator(
        "The",
        lambda description: sort_of(variable_of(*description.args)),
        (Slot.SET,),
        name="The",
        text="The(#1)",
        latex=r"\text{the member of }#1",
        facts=_facts_of_description,
        value=_value_of_description,
    ),
)
