"""The finite instance in which a general claim fails, as equations."""

from contextlib import suppress
from typing import Any

from asymptotix.display.general import presented
from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.kernel.outcomes import Sentence
from asymptotix.trusted.kernel.statements import FailsIn, Sequent
from asymptotix.trusted.kernel.tables import TABLES, columns_of, looked_up, pairs_in
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.operators import COMPARING
from asymptotix.trusted.language.propositions import defined, needs
from asymptotix.trusted.language.sorts import (
    CHANCE,
    COMMON,
    OMEGA,
    REAL,
    Kind,
    Sort,
    parameters_of,
    plain_name,
    sort_of_name,
    spaces_in,
)
from asymptotix.trusted.language.terms import ZERO, Term, symbol

_LONG = 6  # coordinates


def _listed(value: Term) -> Term:
    """A long vector whose coordinates are all the same has dots."""
    is_flat = value.head == "Tuple" and len(value.args) >= _LONG and len(set(value.args)) == 1
    return presented(Term("Tuple", (value.args[0], symbol("..."), value.args[0])) if is_flat else value)


def _value(value: Term, sort: Sort, instance: Instance) -> Term:
    match value.head, sort.kind:
        case "Formula", _:
            return presented(value.argument)
        case "Atoms", Kind.FINITE:
            return Term("Set", tuple(presented(point) for weight, point in pairs_in(value) if weight != ZERO))
        case "Atoms", _:
            masses = (Term("mul", (weight, Term("@delta", (presented(x),)))) for weight, x in pairs_in(value))
            return Term("add", tuple(masses))
        case "Tuple", Kind.MATRIX:
            _, width = map(instance.size, sort.spaces)
            rows = (Term("Tuple", value.args[start : start + width]) for start in range(0, len(value.args), width))
            return Term("Rows", tuple(map(presented, rows)))
        case "Tuple", Kind.FIELD:
            return Term("Generated", (presented(value),))
    return _listed(value)


def _rows(value: Term, sort: Sort, instance: Instance, outcomes: list[Term]) -> dict[tuple[Term, ...], Term]:
    """The value at each list of arguments."""
    parameters, body = parameters_of(value)
    if body.head not in TABLES:
        return {parameters: _value(body, sort, instance)}
    if not sort.is_random:
        return {key.args: _value(entry, sort, instance) for key, entry in pairs_in(body)}
    rows = {}
    for key, _ in pairs_in(body):
        (*indices, _), (*_, outcome) = key.args, parameters
        entries = (looked_up(body, Term("Tuple", (*indices, point))) for point in outcomes)
        rows[*indices, outcome] = Term("@", tuple(_value(entry, sort, instance) for entry in entries))
    return rows


def _has_steps(value: Term) -> bool:
    parameters, body = parameters_of(value)
    return body.head == "Steps" and any(columns_of(body, parameters)[: len(parameters) - (OMEGA in parameters)])


def _equation(name: str, arguments: tuple[Term, ...], entry: Term) -> Term | Relation:
    call = presented(Term("Call", (symbol(name), *arguments)) if arguments else symbol(name))
    return Term("iff", (call, entry)) if call.head == "in" else Relation(call, "==", entry)


def _of_trials(name: str, law: Term) -> Sentence:
    trials, a, p, b = law.args
    if len(sort_of_name(name).parameters) == 1:
        return "{} counts the successes in {} trials, each with probability {}", (symbol(plain_name(name)), trials, p)
    term = Term(f"@{plain_name(name)}", (symbol("i"),))
    return "each {} is independently {} with probability {}, and otherwise {}", (term, a, p, b)


def _on_product_space(values: dict[str, Term]) -> Sentence:
    repeated = {name for name, value in values.items() if sort_of_name(name).is_random and value.head == "Tuple"}
    formulas = {name: parameters_of(value) for name, value in values.items() if name not in repeated}
    items = [_equation(name, parameters, _listed(body)) for name, (parameters, body) in formulas.items()]
    laws = (_of_trials(name, values[name]) for name in repeated)
    text, parts = next(laws, ("the variables with a named distribution are independent", ()))
    return f"{{}}, where {text}", (items, *parts)


def undefined_side(verdict: FailsIn) -> Term | None:
    """A side of the comparison that certainly has no value in the instance."""
    assert isinstance(verdict.claim, Sequent)
    conclusion = verdict.claim.conclusion
    sides = [side for side in conclusion.args if verdict.dimension and conclusion.head in COMPARING and needs(side)]
    with suppress(NoAnswer):  # a proof can show a failure at values that are no finite instance
        for side in sides:
            if Instance(verdict.dimension, dict(verdict.values), Context()).truth(defined(side), {}) is False:
                return presented(side)
    return None


def instance_sentence(verdict: FailsIn) -> Sentence:
    """A random variable is the list of its values at the outcomes, and a σ-algebra is generated by such a one."""
    values, items = dict(verdict.values), list[Any]()
    if not verdict.dimension:
        return _on_product_space(values)
    instance = Instance(verdict.dimension, {n: v for n, v in values.items() if sort_of_name(n) == REAL}, None)
    atoms = pairs_in(values[CHANCE.name]) if CHANCE.name in values else []
    for name, value in ((name, value) for name, value in values.items() if name != CHANCE.name):
        for arguments, entry in _rows(value, sort_of_name(name), instance, [point for _, point in atoms]).items():
            items.append(_equation(name, arguments, entry))
    space = f", in dimension {verdict.dimension}" if COMMON in spaces_in(*map(symbol, values)) else ""
    if any(_has_steps(value) for value in values.values()):
        space += ", with each sequence constant from one index shown to the next, and beyond them"
    if not atoms:
        return f"{{}}{space}", (items,)
    chances = Term("@", tuple(weight for weight, _ in atoms))
    return f"{{}}{space}, where the outcomes have the probabilities {{}}", (items, chances)
