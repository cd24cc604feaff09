"""Laws, independence, σ-algebras and conditioning.

A conditional mean is one fixed version, defined at every outcome if the variable is integrable. Only what holds of it
almost surely is known, so a statement about one is read so.
"""

from collections.abc import Callable, Hashable, Iterator
from math import prod

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.models import Bindings, Model, NoValue, Scalars
from asymptotix.trusted.language.operators import (
    LAWS,
    Law,
    Operator,
    Sizes,
    Slot,
    define,
    expect,
    gives,
    kind_of,
    linear_sort,
    pair_in,
    sort_of,
    takes,
)
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    applied,
    compare,
    defined,
    for_all,
    fresh_like,
    implication,
    needs,
    variable_of,
    zero,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    FIELD,
    LINEAR,
    OMEGA,
    OUTCOME,
    PROBABILITY,
    REAL,
    TRUTH,
    IllSorted,
    Sort,
    parameters_of,
)
from asymptotix.trusted.language.terms import BINDING, Term, add, make, number, symbol


def _body_of(claim: Term, *sorts: Sort) -> Term:
    variables, body = parameters_of(claim.args[0]) if claim.args else ((), claim)
    if tuple(map(sort_of, variables)) != sorts:
        raise IllSorted(f"{claim.head} cannot stand like this", claim)
    return body


def _sort_of_law(claim: Term) -> Sort:
    parameters = [REAL] * LAWS[claim.head.removeprefix("Is")]
    expect(claim, [_body_of(claim, OUTCOME), *claim.args[1:]], [REAL, PROBABILITY, *parameters])
    return TRUTH


def _sort_of_independence(claim: Term) -> Sort:
    if claim.head == "IndependentFamily":
        member, condition = pair_in(_body_of(claim, REAL, OUTCOME), claim)
        members: tuple[Term, ...] = (member,)
        if condition.has(parameters_of(claim.args[0])[0][-1]):
            raise IllSorted("the range of the family is random", claim)
    elif (listed := _body_of(claim, OUTCOME)).head == "Tuple":
        members = listed.args
    else:
        raise IllSorted(f"{claim.head} cannot stand like this", claim)
    for member in members:
        linear_sort(claim, member)
    expect(claim, claim.args[1:], [PROBABILITY])
    return TRUTH


def _members(model: Model, function: Term, bound: Bindings) -> tuple[Term, list[tuple[Term, Bindings]]]:
    """The variable for the outcome, and each member of a list or of a family."""
    (*indices, outcome), body = parameters_of(function)
    if not indices:
        return outcome, [(member, bound) for member in body.args]
    (index,), (member, condition) = indices, body.args
    # Two atoms of a measure may be at one point.
    once = {tuple(map(model.rational, at[index.name])): at for at in model.points(index, condition, bound)}
    return outcome, [(member, at) for at in once.values()]


def _joint_values(model: Model, function: Term, bound: Bindings) -> list[tuple[fmpq, tuple[Hashable, ...]]]:
    """For each outcome, its probability and what each member is there."""
    outcome, members = _members(model, function, bound)

    def value(member: Term, at: Bindings, place: int) -> Hashable:
        scalars = tuple(map(model.rational, model.of(member, at)))
        return scalars[place] if sort_of(member) == FIELD else scalars

    if any(sort_of(member) == FIELD and member.has(outcome) for member, _ in members):
        raise NoAnswer("a σ-algebra depends on the outcome")
    return [
        (model.rational(weight), tuple(value(member, {**at, outcome.name: point}, place) for member, at in members))
        for place, (weight, point) in enumerate(model.atoms(CHANCE, outcome, bound))
    ]


def _is_independent(model: Model, claim: Term, bound: Bindings) -> bool:
    function, measure = claim.args
    model.atoms(measure, parameters_of(function)[0][-1], bound)  # it must be the measure on the outcomes
    joint: dict[tuple[Hashable, ...], fmpq] = {}
    for weight, key in _joint_values(model, function, bound):
        joint[key] = joint.get(key, 0) + weight
    # The products of the marginals add up to 1 over all keys, so none is left for a key that does not occur.
    return all(
        mass == prod(sum(m for other, m in joint.items() if other[k] == key[k]) for k in range(len(key)))
        for key, mass in joint.items()
    )


def _generated(model: Model, field: Term, bound: Bindings) -> Scalars:
    try:
        keys = [key for _, key in _joint_values(model, field.argument, bound)]
    except NoValue:  # the σ-algebra has a value all the same
        raise NoAnswer("a member is undefined") from None
    return tuple(number(keys.index(key)) for key in keys)


def _is_known(model: Model, claim: Term, bound: Bindings) -> bool:
    variables, field = claim.args
    blocks = list(map(model.rational, model.of(field, bound)))
    keys = [key for _, key in _joint_values(model, variables, bound)]
    return len(set(zip(blocks, keys, strict=True))) == len(set(blocks))


def known_to(field: Term, outcome: Term, *members: Term) -> Term:
    return make("Measurable", make("Lambda", make("Tuple", *members), outcome), field)


def _sources(term: Term, outcome: Term) -> Iterator[Term]:
    """The innermost parts of a formula through which it depends on the outcome, outside all binders."""
    if not term.has(outcome):
        return
    if outcome in term.args or term.head in BINDING or any(arg.head == "Lambda" for arg in term.args):
        yield term
    else:
        yield from (source for arg in term.args for source in _sources(arg, outcome))


def _facts_of_measurability(_: Sizes, claim: Term) -> Iterator[Term]:
    """A list is measurable just if its members are. So is a σ-algebra that measurable variables generate, and a
    formula in them that is defined at every outcome."""
    listed, field = claim.args
    outcome = variable_of(listed, field)
    members = applied(listed, outcome).args
    each = all_of(*(known_to(field, outcome, member) for member in members))
    match members:
        case _, _, *_:
            yield from (implication(claim, each), implication(each, claim))
        case (Term(head="Generated", args=(generators,)) as member,) if not member.has(outcome):
            yield implication(make("Measurable", generators, field), claim)
        case (Term(head="History", args=(family,)) as member,) if not member.has(outcome):
            index = variable_of(family, claim)
            generator, inside = applied(family, index, outcome).args
            yield implication(for_all([index], inside, known_to(field, outcome, generator)), claim)
        case (member,) if kind_of(member) in LINEAR:
            sources = dict.fromkeys(_sources(member, outcome))
            known = (known_to(field, outcome, _as_quantity(source)) for source in sources)
            total = (for_all([outcome], TRUE, need) for need in needs(member))
            yield implication(all_of(*known, *total), claim)


def _as_quantity(source: Term) -> Term:
    return make("Indicator", source) if sort_of(source) == TRUTH else source


def _facts_of_generated(_: Sizes, field: Term) -> Iterator[Term]:
    """Each member that is defined at every outcome is measurable in it."""
    (function,) = field.args
    *indices, outcome = fresh_like(parameters_of(function)[0], function.free)
    body = applied(function, *indices, outcome).args
    members, inside = (body[:1], body[1]) if indices else (body, TRUE)
    for member in (member for member in members if sort_of(member) != FIELD or not member.has(outcome)):
        total = [for_all([outcome], TRUE, need) for need in needs(member)]
        yield for_all(indices, all_of(inside, *total), known_to(field, outcome, member))


def _is_filtration(_: Sizes, fields: Term) -> Term:
    """Time is real. A filtration at whole times is one that stays as it is between them."""
    s, t = fresh_like([symbol("s"), symbol("t")], fields.free)
    (outcome,) = fresh_like([OMEGA], fields.free)
    return for_all([s, t], compare(s, "<=", t), known_to(applied(fields, t), outcome, applied(fields, s)))


def _mean(variable: Term, chance: Term, change: Callable[[Term, Term], Term], *others: Term) -> Term:
    """The mean of a function of a variable's value and of the outcome."""
    outcome = variable_of(variable, *others)
    return make("Mean", change(applied(variable, outcome), outcome), outcome, chance)


def _chance(event: Term, chance: Term) -> Term:
    return _mean(event, chance, lambda holds, _: make("Indicator", holds))


def _as_variable(event: Term) -> Term:
    holds, outcome = event.args
    return make("Lambda", make("Indicator", holds), outcome)


def _mean_on_event(_: Sizes, variable: Term, event: Term, chance: Term) -> Term:
    """The variable need not be defined outside the event."""

    def restricted(x: Term, outcome: Term) -> Term:
        happens = applied(event, outcome)
        return make("Cases", x, happens, zero(sort_of(x))) if needs(x) else make("Indicator", happens) * x

    return _mean(variable, chance, restricted, event) / _chance(event, chance)


def _variance_on_event(_: Sizes, variable: Term, event: Term, chance: Term) -> Term:
    outcome = variable_of(variable, event)
    square = (applied(variable, outcome) - make("MeanOnEvent", variable, event, chance)) ** 2
    return make("MeanOnEvent", make("Lambda", square, outcome), event, chance)


def _conditional_variance(_: Sizes, variable: Term, field: Term, chance: Term, at: Term) -> Term:
    outcome = variable_of(variable, field)
    square = (applied(variable, outcome) - make("MeanGiven", variable, field, chance, outcome)) ** 2
    return make("MeanGiven", make("Lambda", square, outcome), field, chance, at)


def _facts_of_conditional_mean(_: Sizes, mean: Term) -> Iterator[Term]:
    """It is defined just if the variable is integrable. Then it is measurable, and has the same mean."""
    variable, field, chance, _at = mean.args
    outcome = variable_of(variable, mean)
    plain, version = _mean(variable, chance, lambda x, _: x), make("MeanGiven", variable, field, chance, outcome)
    same_mean = compare(make("Mean", version, outcome, chance), "==", plain)
    yield implication(defined(mean), defined(plain))
    yield implication(defined(plain), all_of(defined(mean), known_to(field, outcome, version), same_mean))


def _value_of_conditional_mean(model: Model, mean: Term, bound: Bindings) -> Scalars:
    variable, field, chance, at = mean.args
    (outcome,), body = parameters_of(variable)
    atoms, blocks = model.atoms(chance, outcome, bound), list(map(model.rational, model.of(field, bound)))
    values = [model.defined(body, {**bound, outcome.name: point}) for _, point in atoms]
    own = blocks[[point for _, point in atoms].index(model.of(at, bound))]
    rows = [(weight, row) for (weight, _), row, block in zip(atoms, values, blocks, strict=True) if block == own]
    mass = add(*(weight for weight, _ in rows))
    return tuple(add(*(weight * row[place] for weight, row in rows)) / mass for place in range(len(values[0])))


def _sort_of_variable(term: Term) -> Sort:
    return linear_sort(term, parameters_of(term.args[0])[1])


def _real_variable(term: Term) -> Sort:
    expect(term, [parameters_of(term.args[0])[1]], [REAL])
    return REAL


_ON_EVENT, _GIVEN = (Slot.EVENT, Slot.CHANCE), (Slot.FIELD, Slot.CHANCE, Slot.OUTCOME)
_MEAN, _CHANCE, _VARIANCE = r"\mathbb{E}[#1 \mid #2]", r"\mathbb{P}(#1 \mid #2)", r"\operatorname{Var}(#1 \mid #2)"

define(
    *(Operator(f"Is{law}", _sort_of_law) for law in LAWS),
    *(Operator(head, _sort_of_independence, value=_is_independent) for head in ("Independent", "IndependentFamily")),
    Operator(
        "AlmostSurely",
        gives(TRUTH),
        (Slot.EVENT, Slot.CHANCE),
        name="AlmostSurely",
        text="AlmostSurely(#1)",
        latex=r"#1\text{ a.s.}",
        meaning=lambda _, event, chance: compare(_chance(event, chance), "==", 1),
        laws=(
            Law("both_surely", "", "AlmostSurely(U), AlmostSurely(V)", "AlmostSurely(U and V)"),
            Law("surely_implied", "", "AlmostSurely(U), Implies(U, V)", "AlmostSurely(V)"),
        ),
    ),
    Operator(
        "Generated",
        gives(FIELD),
        (Slot.VARIABLES,),
        name="sigma",
        text="sigma(#1)",
        latex=r"\sigma(#1)",
        is_total=True,
        facts=_facts_of_generated,
        value=_generated,
    ),
    Operator(
        "History",
        gives(FIELD),
        (Slot.FAMILY,),
        name="history",
        text="history(#1)",
        latex=r"\sigma#1",
        is_total=True,
        facts=_facts_of_generated,
        value=_generated,
    ),
    Operator(
        "Measurable",
        gives(TRUTH),
        (Slot.VARIABLES, Slot.FIELD),
        name="Measurable",
        text="Measurable(#(1), #2)",
        latex=r"#1\text{ is }#2\text{-measurable}",
        facts=_facts_of_measurability,
        laws=(Law("coarser_field", "", "Measurable(X, G), Measurable(G, H)", "Measurable(X, H)"),),
        value=_is_known,
    ),
    Operator(
        "Filtration",
        takes((FIELD.of(REAL), TRUTH)),
        (Slot.FUNCTION,),
        name="Filtration",
        text="Filtration(#1)",
        latex=r"#1\text{ is a filtration}",
        meaning=_is_filtration,
    ),
    Operator(
        "MeanOnEvent", _sort_of_variable, (Slot.VARIABLE, *_ON_EVENT), "E", "E(#1 | #2)", _MEAN, meaning=_mean_on_event
    ),
    Operator(
        "ChanceOnEvent",
        gives(REAL),
        (Slot.EVENT, *_ON_EVENT),
        "P",
        "P(#1 | #2)",
        _CHANCE,
        meaning=lambda _, event, given, chance: (
            _mean(event, chance, lambda holds, at: make("Indicator", all_of(holds, applied(given, at))), given)
            / _chance(given, chance)
        ),
    ),
    Operator(
        "VarianceOnEvent",
        _real_variable,
        (Slot.VARIABLE, *_ON_EVENT),
        "Var",
        "Var(#1 | #2)",
        _VARIANCE,
        meaning=_variance_on_event,
    ),
    Operator(
        "MeanGiven",
        _sort_of_variable,
        (Slot.VARIABLE, *_GIVEN),
        "E",
        "E(#1 | #2)",
        _MEAN,
        facts=_facts_of_conditional_mean,
        laws=(
            Law(
                "partial_averaging",
                "the definition of the conditional mean",
                "Integrable(X), Integrable(Y*X), Measurable(Y, G)",
                "E(Y*E(X | G)) == E(Y*X)",
            ),
            Law("known_variable", "taking out what is known", "Integrable(X), Measurable(X, G)", "E(X | G) == X"),
        ),
        value=_value_of_conditional_mean,
        title="the tower rule",
    ),
    Operator(
        "ChanceGiven",
        gives(REAL),
        (Slot.EVENT, *_GIVEN),
        "P",
        "P(#1 | #2)",
        _CHANCE,
        meaning=lambda _, event, *given: make("MeanGiven", _as_variable(event), *given),
    ),
    Operator(
        "VarianceGiven",
        _real_variable,
        (Slot.VARIABLE, *_GIVEN),
        "Var",
        "Var(#1 | #2)",
        _VARIANCE,
        meaning=_conditional_variance,
    ),
)
