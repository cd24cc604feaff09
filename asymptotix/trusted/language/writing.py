"""Claims as complete text: with their declarations, in a form that reads back as the same claim."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from asymptotix.trusted.language.combining import sort_as_written
from asymptotix.trusted.language.conditions import Approach, Relation, free_in
from asymptotix.trusted.language.operators import (
    COMPARING,
    LAWS,
    OPERATORS,
    PROPERTIES,
    UNWRITTEN,
    Slot,
    kind_of,
    sort_of,
)
from asymptotix.trusted.language.propositions import (
    TRUE,
    conjuncts,
    ends_of_range,
    has_dimension,
    is_origin,
    needs,
    negation,
    opened,
    relation_of,
    slots_of,
)
from asymptotix.trusted.language.sorts import CHANCE, COMMON, OMEGA, PROBABILITY, REAL, Kind, parameters_of, spaces_in
from asymptotix.trusted.language.spelling import Declared, Spelling, declarations_text
from asymptotix.trusted.language.templates import Filling, filled
from asymptotix.trusted.language.terms import ZERO, Term, make, symbol, to_text
from asymptotix.trusted.language.vocabulary.orders import NEAR_LIMIT


@dataclass(frozen=True)
class Written:
    declared: tuple[Declared, ...]
    conclusion: str
    where: str

    @property
    def statement(self) -> str:
        """The conclusion, after the declarations."""
        return f"let {declarations_text(self.declared)}; {self.conclusion}" if self.declared else self.conclusion


def _call(name: str, *arguments: str) -> str:
    return f"{name}({', '.join(arguments)})"


class _Writer:
    def __init__(self, spelling: Spelling) -> None:
        self.names = spelling.names

    def quantity(self, term: Term) -> str:
        return to_text(self._flat(term))

    def _flat(self, term: Term) -> Term:
        """The term with each general part as a symbol, whose name is its text."""
        match term.head, term.args:
            case "symbol", _:
                return symbol(self.names[term.name])
            case "Call", (name, *arguments):
                return symbol(self._applied(name, arguments))
            case "Indicator", (event,):
                return symbol(_call("Indicator", self.proposition(event)))
            case (("Sup" | "Inf"), (pair, variable)):
                value, condition = pair.args
                return symbol(_call(term.head, self.quantity(value), *self._range(variable, condition)))
            case "Mean", _:
                return symbol(self._mean(term))
            case "space", _:
                (space,) = sort_of(term).spaces
                return symbol(repr(space.size))
            case "Identity", (space,) if sort_of(space).spaces == (COMMON,):
                return symbol("identity()")
        if slots_of(term):
            return symbol(self._by_record(term))
        return Term(term.head, tuple(map(self._flat, term.args)), term.name, term.value)

    def _by_record(self, call: Term) -> str:
        operator = OPERATORS[call.head]
        pairs = zip(operator.slots, call.args, strict=True)
        return filled(operator.text, [self._filling(slot, arg) for slot, arg in pairs if slot not in UNWRITTEN])

    def _filling(self, slot: Slot, argument: Term) -> Filling:
        variables, body = parameters_of(argument)
        if slot in (Slot.RANGED, Slot.FAMILY):
            value, condition = body.args
            return Filling(", ".join([self.quantity(value), *self._range(variables[0], condition)]))
        if slot is Slot.VARIABLES:
            return Filling(", ".join(map(self.quantity, body.args)), is_tight=len(body.args) == 1)
        if slot in (Slot.FUNCTION, Slot.SET):
            return Filling(self._function(variables[0], body))
        return Filling.of(body, self.proposition(body))

    def _function(self, variable: Term, body: Term) -> str:
        """By its name, with any first arguments, if it has one."""
        match body.head, body.args:
            case "Call", (name, *first, last) if last == variable and variable.name not in free_in(first):
                return self._applied(name, first)
        return _call("Lambda", self.quantity(variable), self.proposition(body))

    def _near_limit(self, claim: Term) -> str:
        function, point, side = claim.args
        (x,), parts = parameters_of(function)
        *terms, allowed = parts.args
        value, main, order = map(self._flat, terms)
        relation = Relation(value, "==", main + make("O" if claim.head == "OrderAt" else "o", order))
        limit = Approach(self._flat(x), self._flat(point), side.integer or 0)
        return _call("Near", repr(relation), repr(limit), *self.listed(conjuncts(allowed)))

    def _argument(self, term: Term) -> str:
        return "0" if is_origin(term) else self.quantity(term)

    def _applied(self, name: Term, arguments: Sequence[Term]) -> str:
        written = [self._argument(argument) for argument in arguments if argument != OMEGA]
        return _call(self.names[name.name], *written) if written else self.names[name.name]

    def _mean(self, mean: Term) -> str:
        body, variable, measure = mean.args
        over = [] if measure == CHANCE else [_call("", self.quantity(variable), self.quantity(measure))]
        if sort_of(measure) != PROBABILITY:
            return _call("Sum" if kind_of(measure) is Kind.FINITE else "Integral", self.quantity(body), *over)
        if body.head == "Indicator":
            return _call("P", self.proposition(body.args[0]), *over)
        base, exponent = body.base_and_exponent
        centre = -base.summands[-1] if exponent.integer == 2 else ZERO
        if centre.head == "Mean" and centre.args[1:] == mean.args[1:] and base == centre.args[0] - centre:
            return _call("Var", self.quantity(centre.args[0]), *over)
        return _call("E", self.quantity(body), *over)

    def _holder(self, membership: Term) -> tuple[Term, str] | None:
        """The member, and the set or measure that is said to hold it."""
        match membership.head, membership.args:
            case "Carries", (measure, member):
                return member, self.quantity(measure)
            case "Call", (name, *indices, member) if member != OMEGA and kind_of(membership) is Kind.TRUTH:
                return member, self._applied(name, indices)
        return None

    def _range(self, variable: Term, condition: Term) -> list[str]:
        x = self.quantity(variable)
        if condition == TRUE:
            return [x]
        held = self._holder(condition)
        if held is not None and held[0] == variable and sum(arg.has(variable) for arg in condition.args) == 1:
            return [_call("", x, held[1])]
        if (ends := ends_of_range(variable, condition)) is not None and _looks_whole(*ends, x):
            return [_call("", x, *map(self.quantity, ends))]
        return [x, self.proposition(condition)]

    def _quantified(self, head: str, universal: Term) -> str:
        body, variable = universal.args
        condition = TRUE
        if variable != OMEGA and body.head == "Implies":
            condition, body = body.args
        inner = self.proposition(negation(body) if head == "Exists" else body)
        return _call("Always", inner) if variable == OMEGA else _call(head, inner, *self._range(variable, condition))

    def _property(self, claim: Term) -> str:
        function, *constants = claim.args
        (*firsts, last), pair = parameters_of(function)
        value, inside = pair.args
        held = self._holder(inside)
        is_named_set = held is not None and not firsts and held[0] == last and len(self._range(last, inside)) == 1
        variables = list(map(self.quantity, (*firsts, last)))
        if claim.head in ("ConvexSet", "Compact"):
            subject = [held[1]] if held and is_named_set and inside.head == "Call" else None
            return _call(claim.head.removesuffix("Set"), *(subject or [self.proposition(inside), *variables]))
        numbers = list(map(self.quantity, constants))
        if value.head == "Call" and value.args[1:] == (*firsts, last) and (inside == TRUE or is_named_set):
            return _call(claim.head, self.quantity(value.args[0]), *numbers, *(held[1:] if held else ()))
        return _call(claim.head, self.quantity(value), *numbers, *variables[:-1], *self._range(last, inside))

    def _comparison(self, left: Term, op: str, right: Term) -> tuple[str, str, str]:
        if is_origin(left) and is_origin(right):
            return self.quantity(left), op, "0"
        return self._argument(left), op, self._argument(right)

    def listed(self, propositions: Sequence[Term]) -> list[str]:
        """The texts of some conjuncts, with comparisons that run one way joined into chains."""
        texts: list[str] = []
        end, ops = None, ""
        for part in propositions:
            op = COMPARING.get(part.head, "") if not _is_definedness(part) else ""
            if op and part.args[0] == end and not {"<", ">"} <= set(ops + op):
                texts[-1] += f" {op} {self._argument(part.args[1])}"
                ops += op
            else:
                texts.append(self._operand(part))
                ops = op
            end = part.args[1] if op and sort_as_written(part.args[1]) == REAL else None
        return texts

    def _operand(self, claim: Term) -> str:
        return f"({self.proposition(claim)})" if claim.head in ("And", "Or") else self.proposition(claim)

    def _negation(self, claim: Term) -> str:
        held = self._holder(claim)
        if claim.head == "ForAll" and claim.args[1] != OMEGA:
            return self._quantified("Exists", claim)
        if held is not None and not needs(held[0]):
            return f"{self._argument(held[0])} not in {held[1]}"
        if claim.head == "Eq" and sort_as_written(claim.args[0]) != REAL and not needs(*claim.args):
            return " ".join(self._comparison(claim.args[0], "!=", claim.args[1]))
        is_atom = claim.head == "Call" and held is None
        return f"not {self.proposition(claim)}" if is_atom else f"not ({self.proposition(claim)})"

    def proposition(self, claim: Term) -> str:
        if (held := self._holder(claim)) is not None:
            return f"{self._argument(held[0])} in {held[1]}"
        if claim.head in NEAR_LIMIT:
            return self._near_limit(claim)
        if _is_definedness(claim):
            text = self.quantity(claim.args[0])
            is_mean = claim.args[0].head == "Mean" and text.startswith("E(")
            return f"Integrable{text[1:]}" if is_mean else _call("Defined", text)
        if (relation := relation_of(claim)) is not None:
            if claim.head in COMPARING:
                return " ".join(self._comparison(relation.left, relation.op, relation.right))
            return f"{self.quantity(relation.left)} {relation.op} Integers"
        match claim.head, claim.args:
            case "And", parts:
                return " and ".join(self.listed(parts))
            case "Or", options:
                return " or ".join(map(self._operand, options))
            case "Not", (inner,):
                return self._negation(inner)
            case "Implies", parts:
                return _call("Implies", *map(self.proposition, parts))
            case "ForAll", _:
                return self._quantified("ForAll", claim)
            case "Independent", (function, _):
                return _call("Independent", *map(self.quantity, parameters_of(function)[1].args))
            case "IndependentFamily", (function, _):
                (index, _), pair = parameters_of(function)
                member, inside = pair.args
                return _call("IndependentOver", self.quantity(member), *self._range(index, inside))
            case head, (function, _, *parameters) if head[2:] in LAWS:
                law = _call(head[2:], *map(self.quantity, parameters))
                return _call("Follows", self.quantity(parameters_of(function)[1]), law)
            case head, _ if head in PROPERTIES:
                return self._property(claim)
        return self.quantity(claim)


def _is_definedness(claim: Term) -> bool:
    return (
        claim.head == "Eq"
        and claim.args[0] == claim.args[1]
        and bool(claim.args[0].args)
        and not is_origin(claim.args[0])
    )


def _looks_whole(first: Term, last: Term, name: str) -> bool:
    """Whether nobody would take the range for an interval."""
    constants = [end for end in (first, last) if not end.args and end.head != "symbol"]
    is_unit = (first.integer, last.integer) in ((0, 1), (-1, 1))
    return name[0] in "ijklmn" and not is_unit and all(end.integer is not None for end in constants)


def text_of(term: Term) -> str:
    """A quantity or a proposition, with no declarations."""
    return _Writer(Spelling([term], ())).proposition(term)


def written(hypotheses: Sequence[Term], conclusion: Term, known: Container[str]) -> Written:
    """`known` has the names that cannot be declared with arguments."""
    sized = [has_dimension(space, space.size) for space in spaces_in(conclusion, *hypotheses) if space.size is not None]
    stated = [hypothesis for hypothesis in hypotheses if hypothesis not in sized]  # the declarations say those
    spelling = Spelling((conclusion, *stated), known)
    writer = _Writer(spelling)
    where = writer.listed([part for hypothesis in stated for part in conjuncts(opened(hypothesis))])
    return Written(spelling.declarations(), writer.proposition(opened(conclusion)), ", ".join(where))
