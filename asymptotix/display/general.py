"""General formulas as they are typed: with plain names, no outcome, and the signs of relations between their sides."""

from collections.abc import Mapping
from typing import Any

from asymptotix.display.polish import INTEGERS, for_plain_text
from asymptotix.trusted.kernel.outcomes import Sentence
from asymptotix.trusted.kernel.statements import FailsIn, Sequent
from asymptotix.trusted.language.conditions import Relation, free_in
from asymptotix.trusted.language.operators import COMPARING, LAWS, PROPERTIES, UNWRITTEN, Slot, sort_of
from asymptotix.trusted.language.propositions import (
    FALSE,
    TRUE,
    conjuncts,
    has_outcome,
    in_range,
    is_equivalence,
    is_origin,
    negation,
    opened,
    relation_of,
    slots_of,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    COMMON,
    OUTCOME,
    REAL,
    TRUTH,
    Kind,
    parameters_of,
    plain_name,
    sort_of_name,
    spaces_in,
)
from asymptotix.trusted.language.terms import ZERO, Term, add, number, split_coefficient, symbol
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
    parts, x = conjuncts(condition), _shown(variable)
    if len(parts) == 3 and parts[2].args[1:] and condition == in_range(variable, parts[1].args[0], parts[2].args[1]):
        return (_listed(x, _shown(parts[1].args[0]), _shown(parts[2].args[1])),)
    written = _shown(condition)
    return (
        (x,)
        if not parts
        else (_listed(*written.args),)
        if written.head == "in" and written.args[0] == x
        else (x, written)
    )


def _quantified(head: str, universal: Term) -> Term:
    body, variable = universal.args
    if _is_outcome(variable):
        return Term("Always", (_shown(body),)) if body.has(variable) else _shown(body)
    condition, body = body.args if body.head == "Implies" else (TRUE, body)
    return Term(head, (_shown(negation(body) if head == "Exists" else body), *_ranged(variable, condition)))


def _about_function(claim: Term) -> Term:
    head, (variables, body) = claim.head, parameters_of(claim.args[0])
    if head[2:] in LAWS:
        return Term("Follows", (_shown(body), Term(head[2:], tuple(map(_shown, claim.args[2:])))))
    if head == "Independent":
        return Term(head, tuple(map(_shown, body.args)))
    if head == "IndependentFamily":
        return Term("IndependentOver", (_shown(body.args[0]), *_ranged(variables[0], body.args[1])))
    ranges = (*map(_shown, variables[:-1]), *_ranged(variables[-1], body.args[1]))
    if head not in ("ConvexSet", "Compact"):
        call, constants = body.args[0], tuple(map(_shown, claim.args[1:]))
        is_plain = len(ranges) == len(variables) and len(ranges[-1].args) in (0, 2)
        if call.head == "Call" and call.args[1:] == variables and is_plain:
            return Term(head, (_shown(call.args[0]), *constants, *ranges[-1].args[1:]))
        return Term(head, (_shown(body.args[0]), *map(_shown, claim.args[1:]), *ranges))
    is_named = len(ranges) == 1 and len(ranges[0].args) == 2
    return Term(head, ranges[0].args[1:] if is_named else (_shown(body.args[1]), *map(_shown, variables)))


def _mean(mean: Term) -> Term:
    body, variable, measure = mean.args
    over = () if measure == CHANCE else (_listed(_shown(variable), _shown(measure)),)
    kind = sort_of_name((measure.args or (measure,))[0].name).kind
    if kind is Kind.FINITE:
        return Term("SumOver", (_shown(body), *over))
    if kind is not Kind.PROBABILITY:
        return Term("Integral", tuple(map(_shown, mean.args)))
    return Term("P", (_shown(body.args[0]), *over)) if body.head == "Indicator" else Term("E", (_shown(body), *over))


def _in_slot(slot: Slot, argument: Term) -> Term:
    """An argument of an operator that has a record. A function or a set with a name is that name."""
    variables, body = parameters_of(argument)
    if slot in (Slot.RANGED, Slot.FAMILY):
        value, condition = body.args
        return Term("Ranging", (_shown(value), *_ranged(variables[0], condition)))
    if slot is Slot.VARIABLES:
        return Term("Listing", tuple(map(_shown, body.args))) if body.args[1:] else _shown(body.argument)
    if slot not in (Slot.FUNCTION, Slot.SET):
        return _shown(body)
    match body.head, body.args:
        case "Call", (name, *first, last) if (last,) == variables and last.name not in free_in(first):
            typed = tuple(map(_shown, first))
            return Term(f"@{plain_name(name.name)}", typed) if typed else _shown(name)
    return Term("Mapping" if slot is Slot.FUNCTION else "Members", (*map(_shown, variables), _shown(body)))


def _shown(term: Term) -> Term:
    head, args = term.head, term.args
    if head == "symbol":
        return symbol(plain_name(term.name))
    if term in (TRUE, FALSE):
        return symbol("true" if term == TRUE else "false")
    if head == "space":
        return sort_of(term).spaces[0].size or symbol("")
    if is_origin(term):
        return ZERO
    if head in NEAR_LIMIT:
        (value, main, order), allowed, limit = taken_apart(term)
        relation = Term("==", (_shown(value), _shown(main) + Term("O" if head == "OrderAt" else "o", (_shown(order),))))
        return Term(
            "Near",
            (
                relation,
                Term("Towards", (limit.variable, _shown(limit.point), number(limit.side))),
                *map(_shown, conjuncts(allowed)),
            ),
        )
    if slots_of(term):
        pairs = zip(slots_of(term), args, strict=True)
        return Term(head, tuple(_in_slot(slot, argument) for slot, argument in pairs if slot not in UNWRITTEN))
    if head == "Call":
        name, typed = plain_name(args[0].name), [_shown(arg) for arg in args[1:] if not _is_outcome(arg)]
        member = typed.pop() if sort_of_name(args[0].name).kind is Kind.TRUTH and len(typed) == len(args) - 1 else None
        call = Term(f"@{name}", tuple(typed)) if typed else symbol(name)
        return call if member is None else Term("in", (member, call))
    if head == "Eq" and args[0] == args[1] and (args[0].args or args[0].head[0] == "@"):
        inner = _shown(args[0])
        return Term("Integrable", inner.args) if inner.head == "E" else Term("Defined", (inner,))
    if head == "ForAll" or (head == "Not" and args[0].head == "ForAll" and not _is_outcome(args[0].args[1])):
        return _quantified("ForAll", term) if head == "ForAll" else _quantified("Exists", args[0])
    if is_equivalence(term):
        return Term("iff", tuple(map(_shown, args[0].args)))
    if head == "Mean":
        return _mean(term)
    if head in ("Sup", "Inf"):
        return Term(head, (_shown(args[0].args[0]), *_ranged(args[1], args[0].args[1])))
    if head in PROPERTIES or head[2:] in LAWS or head.startswith("Independent"):
        return _about_function(term)
    shown = tuple(map(_shown, args))
    if head in ("Whole", "NotWhole", "Carries"):
        return Term("not in" if head == "NotWhole" else "in", shown[::-1] if shown[1:] else (*shown, INTEGERS))
    if head == "Not":
        opposite = {"in": "not in", "==": "!="}.get(shown[0].head)
        is_exact = opposite == "not in" or (opposite and sort_of(args[0].args[0]) != REAL)
        return Term(opposite, shown[0].args) if opposite and is_exact else Term("not", shown)
    if head == "Tuple":
        return _listed(*shown)
    return Term(COMPARING.get(head) or _CONNECTIVES.get(head, head), shown, term.name, term.value)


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
        if part.head == "ForAll" and _is_outcome(part.args[1]):
            items += listed_parts(part.args[0])
        elif relation and shown.head not in ("Integrable", "Defined"):
            items.append(Relation(presented(relation.left), relation.op, presented(relation.right)))
        else:
            items.append(shown)
    return items


def sequent_formula(claim: Sequent) -> tuple[list[Any], Sentence]:
    """What a sequent concludes, and the words that give its quantifiers and hypotheses."""
    conclusion, variables, conditions = claim.conclusion, [], list(claim.hypotheses)
    taken = {plain_name(name) for name in free_in(conditions) if sort_of_name(name) != OUTCOME}
    while conclusion.head == "ForAll" and plain_name(conclusion.args[1].name) not in taken:
        conclusion, variable = conclusion.args
        variables += [presented(variable)] * (not _is_outcome(variable))
        if conclusion.head == "Implies" and not has_outcome(conclusion.args[0]):  # `where` speaks of every outcome
            condition, conclusion = conclusion.args
            conditions.append(condition)
    words = [("for all {}", variables)] * bool(variables) + [("where {}", listed_parts(*conditions))] * bool(conditions)
    return listed_parts(conclusion), (", ".join(text for text, _ in words), tuple(part for _, part in words))


def _value(value: Term) -> Term:
    if value.head != "Atoms":
        return presented(value)
    pairs = zip(value.args[::2], value.args[1::2], strict=True)
    return Term("add", tuple(Term("mul", (weight, Term("@delta", (presented(x),)))) for weight, x in pairs))


def instance_sentence(verdict: FailsIn) -> Sentence:
    """An instance as equations. A random variable is the list of its values at the outcomes."""
    values, items = verdict.values, list[Any]()
    outcomes = dict(values).get(CHANCE.name, ZERO).args[1::2]
    for name, value in (pair for pair in values if pair[0] != CHANCE.name):
        parameters, body = parameters_of(value)
        is_random = sort_of_name(name).is_random
        rows = {tuple(parameters): body}
        if body.head == "Table":
            table = dict(zip((key.args for key in body.args[::2]), body.args[1::2], strict=True))
            rows = table
            if is_random:
                indices = dict.fromkeys(key[:-1] for key in table)
                rows = {
                    (*i, parameters[-1]): Term("Tuple", tuple(table.get((*i, o), body.args[1]) for o in outcomes))
                    for i in indices
                }
        for arguments, entry in rows.items():
            call = presented(Term("Call", (symbol(name), *arguments)) if arguments else symbol(name))
            items.append(
                Term("iff", (call, presented(entry))) if call.head == "in" else Relation(call, "==", _value(entry))
            )
    chances = [_listed(*dict(values)[CHANCE.name].args[::2])] if outcomes else []
    space = f", in dimension {verdict.dimension}" if COMMON in spaces_in(*map(symbol, dict(values))) else ""
    weights = ", where the outcomes have the probabilities {}" if chances else ""
    return f"{{}}{space}{weights}", (items, *chances)
