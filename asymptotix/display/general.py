"""General formulas as they are typed: with plain names, no outcome, and the signs of relations between their sides."""

from collections.abc import Mapping
from typing import Any

from asymptotix.display.polish import INTEGERS, for_plain_text
from asymptotix.trusted.kernel.outcomes import Sentence
from asymptotix.trusted.kernel.readable import dimensions_declared
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.conditions import Relation, free_in
from asymptotix.trusted.language.operators import COMPARING, LAWS, MEMBERSHIP, PROPERTIES, UNWRITTEN, Slot, sort_of
from asymptotix.trusted.language.propositions import (
    FALSE,
    TRUE,
    conjuncts,
    ends_of_range,
    has_outcome,
    is_equivalence,
    is_known_almost_surely,
    is_origin,
    negation,
    opened,
    relation_of,
    slots_of,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    OUTCOME,
    REAL,
    TRUTH,
    Kind,
    parameters_of,
    plain_name,
    sort_of_name,
)
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, number, split_coefficient, symbol
from asymptotix.trusted.language.vocabulary.orders import NEAR_LIMIT, taken_apart

_CONNECTIVES = {"And": "and", "Or": "or"}


def folded(term: Term, names: Mapping[Term, Term]) -> Term:
    """The term with the author's abbreviations put back."""
    if term in names:
        name = names[term]
        return name.with_args(folded(arg, names) if arg != term else arg for arg in name.args)
    coefficient, factors = split_coefficient(term)
    for full in (full for full in names if full.head == term.head == "mul"):  # and so has a product inside a product
        scale, own = split_coefficient(full)
        if scale and own == factors and coefficient / scale in (1, -1):
            return folded(full, names) * (coefficient / scale)
    for full in sorted((full for full in names if full.head == term.head == "add"), key=lambda full: -full.size):
        for start in range(len(term.args) - len(full.args) + 1):  # a sum inside a sum has lost its brackets
            if term.args[start : start + len(full.args)] == full.args:
                return folded(add(*term.args[:start], names[full], *term.args[start + len(full.args) :]), names)
    return term.with_args(folded(arg, names) for arg in term.args) if names else term


def meaning(name: Term, full: Term) -> Term:
    """That an abbreviation stands for a quantity or a proposition."""
    if sort_of(full) != TRUTH:
        return Term("Eq", (name, full))
    return Term("And", (Term("Implies", (name, full)), Term("Implies", (full, name))))


def _listed(*items: Term) -> Term:
    return Term("@", items)


def _is_outcome(term: Term) -> bool:
    return term.head == "symbol" and sort_of_name(term.name) == OUTCOME


def _ranged(variable: Term, condition: Term) -> tuple[Term, ...]:
    """A variable and the condition on it, as the arguments of a quantifier."""
    x = _shown(variable)
    if not conjuncts(condition):
        return (x,)
    if (ends := ends_of_range(variable, condition)) is not None:
        return (_listed(x, *map(_shown, ends)),)
    match written := _shown(condition):
        case Term(head="in", args=(member, holder)) if member == x:
            return (_listed(x, holder),)
    return x, written


def _quantified(head: str, universal: Term) -> Term:
    body, variable = universal.args
    if _is_outcome(variable):
        return Term("Always", (_shown(body),)) if body.has(variable) else _shown(body)
    condition, body = body.args if body.head == "Implies" else (TRUE, body)
    return Term(head, (_shown(negation(body) if head == "Exists" else body), *_ranged(variable, condition)))


def _about_variables(claim: Term) -> Term:
    """A law, or independence."""
    subject, _measure, *parameters = claim.args
    (*indices, _outcome), body = parameters_of(subject)
    if claim.head == "Independent":
        return Term(claim.head, tuple(map(_shown, body.args)))
    if claim.head == "IndependentFamily":
        (index,), (member, condition) = indices, body.args
        return Term("IndependentOver", (_shown(member), *_ranged(index, condition)))
    return Term("Follows", (_shown(body), Term(claim.head.removeprefix("Is"), tuple(map(_shown, parameters)))))


def _property(claim: Term) -> Term:
    """A function or a set with a name, on a domain with a name, needs no variables."""
    function, *constants = claim.args
    variables, pair = parameters_of(function)
    (*firsts, last), (value, inside) = variables, pair.args
    last_range, *condition = _ranged(last, inside)
    _, *domain = last_range.args or (last_range,)
    if claim.head in ("ConvexSet", "Compact"):
        is_named = not firsts and len(domain) == 1
        return Term(claim.head, tuple(domain) if is_named else (_shown(inside), *map(_shown, variables)))
    numbers = tuple(map(_shown, constants))
    match value.head, value.args:
        case "Call", (name, *arguments) if tuple(arguments) == variables and not condition and len(domain) < 2:
            return Term(claim.head, (_shown(name), *numbers, *domain))
    return Term(claim.head, (_shown(value), *numbers, *map(_shown, firsts), last_range, *condition))


def _mean(mean: Term) -> Term:
    body, variable, measure = mean.args
    over = () if measure == CHANCE else (_listed(_shown(variable), _shown(measure)),)
    name, *_ = measure.args or (measure,)
    kind = sort_of_name(name.name).kind
    if kind is Kind.FINITE:
        return Term("Card", (_shown(measure),)) if body == ONE else Term("SumOver", (_shown(body), *over))
    if kind is not Kind.PROBABILITY:
        return Term("Integral", tuple(map(_shown, mean.args)))
    return Term("P", (_shown(body.argument), *over)) if body.head == "Indicator" else Term("E", (_shown(body), *over))


def _in_slot(slot: Slot, argument: Term) -> Term:
    """An argument of an operator that has a record. A function or a set with a name is that name."""
    variables, body = parameters_of(argument)
    if slot in (Slot.RANGED, Slot.FAMILY):
        value, condition = body.args
        return Term("Ranging", (_shown(value), *_ranged(argument.variable, condition)))
    if slot is Slot.VARIABLES:
        return Term("Listing", tuple(map(_shown, body.args))) if len(body.args) > 1 else _shown(body.argument)
    if slot not in (Slot.FUNCTION, Slot.SET):
        return _shown(body)
    match body.head, body.args:
        case "Call", (name, *first, last) if (last,) == variables and last.name not in free_in(first):
            if first and slot is Slot.FUNCTION:
                return Term("Partial", (_shown(name), *map(_shown, first)))
            return Term(f"@{plain_name(name.name)}", tuple(map(_shown, first))) if first else _shown(name)
    return Term("Mapping" if slot is Slot.FUNCTION else "Members", (*map(_shown, variables), _shown(body)))


def _near_limit(claim: Term) -> Term:
    (value, main, order), allowed, limit = taken_apart(claim)
    remainder = Term("O" if claim.head == "OrderAt" else "o", (_shown(order),))
    towards = Term("Towards", (limit.variable, _shown(limit.point), number(limit.side)))
    relation = Term("==", (_shown(value), _shown(main) + remainder))
    return Term("Near", (relation, towards, *map(_shown, conjuncts(allowed))))


def _call(function: Term, arguments: list[Term]) -> Term:
    """The last argument of a set is its member."""
    name, typed = plain_name(function.name), [_shown(arg) for arg in arguments if not _is_outcome(arg)]
    is_set = sort_of_name(function.name).kind is Kind.TRUTH and len(typed) == len(arguments)
    member = typed.pop() if is_set else None
    call = Term(f"@{name}", tuple(typed)) if typed else symbol(name)
    return call if member is None else Term("in", (member, call))


def _denied(claim: Term) -> Term:
    if claim.head == "ForAll" and not _is_outcome(claim.variable):
        return _quantified("Exists", claim)
    shown = _shown(claim)
    if shown.head == "in":
        return Term("not in", shown.args)
    if shown.head == "==" and all(sort_of(side) != REAL for side in claim.args):
        return Term("!=", shown.args)
    return Term("not", (shown,))


def _shown(term: Term) -> Term:
    head, args = term.head, term.args
    if term in (TRUE, FALSE):
        return symbol("true" if term == TRUE else "false")
    if is_origin(term):
        return ZERO
    if is_equivalence(term):
        forwards, _ = args
        return Term("iff", tuple(map(_shown, forwards.args)))
    match head, args:
        case "symbol", _:
            return symbol(plain_name(term.name))
        case "space", _:
            (space,) = sort_of(term).spaces
            return Term("Listing") if space.size is None else space.size
        case "Call", (function, *arguments):
            return _call(function, arguments)
        case "Eq", (left, right) if left == right and (left.args or left.head.startswith("@")):
            inner = _shown(left)
            return Term("Integrable", inner.args) if inner.head == "E" else Term("Defined", (inner,))
        case "ForAll", _:
            return _quantified(head, term)
        case "Not", (claim,):
            return _denied(claim)
        case "Mean", _:
            return _mean(term)
        case "ProductOver", (function, members):
            factor, x = function.args
            return Term("ProductOf", (_shown(factor), _listed(_shown(x), _shown(members))))
        case (("Sup" | "Inf"), (Term(args=(value, condition)), variable)):
            return Term(head, (_shown(value), *_ranged(variable, condition)))
        case (("Whole" | "NotWhole"), (member,)):
            return Term(MEMBERSHIP[head], (_shown(member), INTEGERS))
        case "Carries", (measure, member):
            return Term("in", (_shown(member), _shown(measure)))
        case "Tuple", _:
            return _listed(*map(_shown, args))
    if head in NEAR_LIMIT:
        return _near_limit(term)
    if slots_of(term):
        pairs = zip(slots_of(term), args, strict=True)
        return Term(head, tuple(_in_slot(slot, argument) for slot, argument in pairs if slot not in UNWRITTEN))
    if head in PROPERTIES:
        return _property(term)
    if head.removeprefix("Is") in LAWS or head.startswith("Independent"):
        return _about_variables(term)
    return Term(COMPARING.get(head) or _CONNECTIVES.get(head, head), tuple(map(_shown, args)), term.name, term.value)


def presented(term: Term) -> Term:
    """A term that only a printer may use. Reports store its text, so a nicer form belongs in `polish`."""
    return _shown(opened(term))


def described(term: Term, names: Mapping[Term, Term]) -> str:
    return repr(for_plain_text(presented(folded(term, names))))


def listed_parts(*propositions: Term) -> list[Any]:
    """The conjuncts for showing: comparisons as relations, so that a chain is shown as one."""
    items: list[Any] = []
    for part in (part for p in propositions for part in ((p,) if is_equivalence(p) else conjuncts(p))):
        relation, shown = relation_of(part), presented(part)
        if part.head == "ForAll" and _is_outcome(part.variable) and not is_known_almost_surely(part.body):
            items += listed_parts(part.body)
        elif relation and shown.head not in ("Integrable", "Defined"):
            items.append(Relation(presented(relation.left), relation.op, presented(relation.right)))
        else:
            items.append(shown)
    return items


def sequent_formula(claim: Sequent) -> tuple[list[Any], Sentence]:
    """What a sequent concludes, and the words that give its quantifiers and hypotheses.

    That R^n has the dimension n goes without saying.
    """
    evident = dimensions_declared(*claim.hypotheses)
    conclusion, variables, conditions = claim.conclusion, [], [h for h in claim.hypotheses if h not in evident]
    taken = {plain_name(name) for name in free_in(claim.hypotheses) if sort_of_name(name) != OUTCOME}
    while conclusion.head == "ForAll" and plain_name(conclusion.variable.name) not in taken:
        if is_known_almost_surely(conclusion.body):
            break
        conclusion, variable = conclusion.args
        if not _is_outcome(variable):
            variables.append(presented(variable))
        match conclusion.head, conclusion.args:
            case "Implies", (condition, consequence) if not has_outcome(condition):  # `where` speaks of every outcome
                conditions.append(condition)
                conclusion = consequence
    words = {"for all {}": variables} if variables else {}
    if conditions:
        words["where {}"] = listed_parts(*conditions)
    return listed_parts(conclusion), (", ".join(words), tuple(words.values()))
