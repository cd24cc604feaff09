"""σ-algebras: those that variables generate, what is measurable in one, and filtrations.

Where a generator is undefined, it is taken to have one further value.
"""

from collections.abc import Hashable, Iterator
from contextlib import suppress

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.models import Bindings, Model, NoValue, Scalars
from asymptotix.trusted.language.operators import (
    Operator,
    Sizes,
    Slot,
    define,
    gives,
    kind_of,
    sort_of,
    takes,
)
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    applied,
    carries,
    compare,
    conjuncts,
    for_all,
    fresh_like,
    implication,
    in_range,
    needs,
    put,
    variable_of,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    FIELD,
    LINEAR,
    OMEGA,
    REAL,
    TRUTH,
    Kind,
    parameters_of,
)
from asymptotix.trusted.language.terms import BINDING, Term, make, number, symbol


def _members(model: Model, function: Term, bound: Bindings) -> tuple[Term, list[tuple[Term, Bindings]]]:
    """The variable for the outcome, and each member of a list or of a family."""
    (*indices, outcome), body = parameters_of(function)
    if not indices:
        return outcome, [(member, bound) for member in body.args]
    (index,), (member, condition) = indices, body.args
    # Two atoms of a measure may be at one point.
    once = {tuple(map(model.rational, at[index.name])): at for at in model.points(index, condition, bound)}
    return outcome, [(member, at) for at in once.values()]


def joint_values(model: Model, function: Term, bound: Bindings) -> list[tuple[fmpq, tuple[Hashable, ...]]]:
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


def _generated(model: Model, field: Term, bound: Bindings) -> Scalars:
    try:
        keys = [key for _, key in joint_values(model, field.argument, bound)]
    except NoValue:  # the σ-algebra has a value all the same
        raise NoAnswer("a member is undefined") from None
    return tuple(number(keys.index(key)) for key in keys)


def _is_known(model: Model, claim: Term, bound: Bindings) -> bool:
    variables, field = claim.args
    blocks = list(map(model.rational, model.of(field, bound)))
    keys = [key for _, key in joint_values(model, variables, bound)]
    return len(set(zip(blocks, keys, strict=True))) == len(set(blocks))


def known_to(field: Term, outcome: Term, *members: Term) -> Term:
    return make("Measurable", make("Lambda", make("Tuple", *members), outcome), field)


def is_countable(variable: Term, condition: Term) -> bool:
    """Whether a condition says that the variable is an integer, or a member of a finite set."""
    return any(
        part.args[-1:] == (variable,)
        and (part.head == "Whole" or (part.head == "Carries" and _is_fixed_and_finite(part.args[0], variable)))
        for part in conjuncts(condition)
    )


def _is_fixed_and_finite(measure: Term, variable: Term) -> bool:
    return kind_of(measure) is Kind.FINITE and not measure.has(variable)


def _range_of(binder: Term, x: Term) -> Term:
    """A condition outside which the body does not matter."""
    body = put(binder.body, [binder.variable], [x])
    match binder.head, body:
        case (("Sum" | "Product"), _):
            return in_range(x, *binder.outer)
        case "Mean", _:
            (measure,) = binder.outer
            return carries(measure, x)
        case ("ForAll", Term(head="Implies", args=(inside, _))) | (("Sup" | "Inf"), Term(args=(_, inside))):
            return inside
    return TRUE


def _known_sources(term: Term, field: Term, outcome: Term) -> list[Term]:
    """That the innermost parts are measurable through which a formula depends on the outcome, and of which there are
    countably many. A function that hides more than that makes its operator one such part."""
    if not term.has(outcome):
        return []
    if term.head in BINDING:
        x = variable_of(term, field)
        inside, inner = _range_of(term, x), _known_sources(put(term.body, [term.variable], [x]), field, outcome)
        if not any(known.has(x) for known in inner):
            return inner + [known for arg in term.outer for known in _known_sources(arg, field, outcome)]
        if is_countable(x, inside) and not inside.has(outcome):
            return [for_all([x], inside, all_of(*inner))]
        if term.head == "Lambda":
            raise NoAnswer("a function is no random variable")
    elif outcome not in term.args:
        with suppress(NoAnswer):
            return [known for arg in term.args for known in _known_sources(arg, field, outcome)]
    return [known_to(field, outcome, as_quantity(term))]


def _facts_of_measurability(_sizes: Sizes, claim: Term) -> Iterator[Term]:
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
            known = dict.fromkeys(_known_sources(member, field, outcome))
            total = (for_all([outcome], TRUE, need) for need in needs(member))
            yield implication(all_of(*known, *total), claim)


def as_quantity(source: Term) -> Term:
    return make("Indicator", source) if sort_of(source) == TRUTH else source


def _facts_of_generated(_sizes: Sizes, field: Term) -> Iterator[Term]:
    """Each member that is defined at every outcome is measurable in it."""
    (function,) = field.args
    variables, _ = parameters_of(function)
    *indices, outcome = fresh_like(variables, function.free)
    parts = applied(function, *indices, outcome).args
    *members, inside = parts if indices else (*parts, TRUE)
    for member in (member for member in members if sort_of(member) != FIELD or not member.has(outcome)):
        total = [for_all([outcome], TRUE, need) for need in needs(member)]
        yield for_all(indices, all_of(inside, *total), known_to(field, outcome, member))


def _is_filtration(_: Sizes, fields: Term) -> Term:
    """Time is real. A filtration at whole times is one that stays as it is between them."""
    s, t = fresh_like([symbol("s"), symbol("t")], fields.free)
    (outcome,) = fresh_like([OMEGA], fields.free)
    return for_all([s, t], compare(s, "<=", t), known_to(applied(fields, t), outcome, applied(fields, s)))


define(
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
)
