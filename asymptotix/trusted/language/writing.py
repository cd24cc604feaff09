"""General claims as complete text: with their declarations, in a form that reads back as the same claim."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby

from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.outline_parser import KINDS
from asymptotix.trusted.language.propositions import (
    ORIGIN,
    TRUE,
    conjuncts,
    constants_under_means,
    in_range,
    needs,
    negation,
    opened,
    relation_of,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    COMPARING,
    LAWS,
    OMEGA,
    OUTCOME,
    PROBABILITY,
    PROPERTIES,
    REAL,
    VECTOR,
    parameters_of,
    plain_name,
    signature_of,
    sort_of,
)
from asymptotix.trusted.language.terms import ZERO, Term, is_infinite, symbol
from asymptotix.trusted.language.text import to_text


@dataclass(frozen=True)
class Declared:
    """A name with its kind, such as "random vector", and the names of its parameters."""

    kind: str
    name: str
    parameters: tuple[str, ...] = ()

    def __str__(self) -> str:
        return _call(self.name, *self.parameters) if self.parameters else self.name


@dataclass(frozen=True)
class Written:
    declared: tuple[Declared, ...]
    conclusion: str
    where: str

    @property
    def statement(self) -> str:
        """The conclusion, after the declarations."""
        groups = groupby(self.declared, lambda entry: entry.kind)
        lines = [f"{kind} {', '.join(map(str, entries))}" for kind, entries in groups]
        return f"let {'; '.join(lines)}; {self.conclusion}" if lines else self.conclusion


def kind_of(signature: str) -> tuple[str, str] | None:
    """How a symbol is declared, and the sorts of the parameters that are written. None if it cannot be."""
    result, parameters = signature[0], signature[1:]
    fitting = [
        (kind, hidden) for kind, (sort, hidden) in KINDS.items() if sort == result and parameters.endswith(hidden)
    ]
    fitting = [(kind, hidden) for kind, hidden in fitting if OUTCOME not in parameters.removesuffix(hidden)]
    fitting = [(kind, hidden) for kind, hidden in fitting if (kind == "real") == (signature == REAL)]
    return next(((kind, parameters.removesuffix(hidden)) for kind, hidden in fitting), None)


def _call(name: str, *arguments: str) -> str:
    return f"{name}({', '.join(arguments)})"


class _Writer:
    """Gives each symbol a name of its own: the one that it has, unless another or the language has taken that."""

    def __init__(self, propositions: Sequence[Term], known: Container[str]) -> None:
        self.names: dict[str, str] = {}
        every = dict.fromkeys(part.name for p in propositions for part in p.walk() if part.head == "symbol")
        free, self._taken = free_in(propositions), set(map(plain_name, every))
        for name in sorted(every.keys() - OMEGA.free - CHANCE.free, key=lambda name: (name not in free, name)):
            plain = plain_name(name)
            is_called = bool((kind_of(signature_of(name)) or ("", ""))[1])
            clashes = plain in self.names.values() or (is_called and plain in known)
            self.names[name] = self._unused(plain) if clashes else plain
        self._order = [name for name in every if name in self.names]
        self._constants = {name for p in propositions for name in constants_under_means(p)}

    def _unused(self, stem: str) -> str:
        name = next(name for name in (f"{stem}_{k}" if k else stem for k in count()) if name not in self._taken)
        self._taken.add(name)
        return name

    def _parameters(self, sorts: str, vectors: list[str]) -> Iterator[str]:
        """`vectors` grows if a function has more of them as arguments than are declared."""
        others = {text for name, text in self.names.items() if signature_of(name) != REAL} | set(vectors)
        reals = (name for name in (f"{stem}{k or ''}" for k in count() for stem in "ijtu") if name not in others)
        while len(vectors) < sorts.count(VECTOR):
            vectors.append(self._unused("v"))
        pools = {REAL: reals, VECTOR: iter(vectors)}
        return (next(pools[sort]) for sort in sorts)

    def declarations(self) -> tuple[Declared, ...]:
        vectors = [self.names[name] for name in self._order if signature_of(name) == VECTOR]
        others = []
        for name in self._order:
            signature = signature_of(name)
            if signature != VECTOR and (signature != REAL or name in self._constants):
                kind, sorts = kind_of(signature) or ("function", "")
                others.append(Declared(kind, self.names[name], tuple(self._parameters(sorts, vectors))))
        others.sort(key=lambda entry: list(KINDS).index(entry.kind))
        return (*(Declared("vector", name) for name in vectors), *others)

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
        return Term(term.head, tuple(map(self._flat, term.args)), term.name, term.value)

    def _argument(self, term: Term) -> str:
        return "0" if term == ORIGIN else self.quantity(term)

    def _applied(self, name: Term, arguments: Sequence[Term]) -> str:
        written = [self._argument(argument) for argument in arguments if argument != OMEGA]
        return _call(self.names[name.name], *written) if written else self.names[name.name]

    def _mean(self, mean: Term) -> str:
        body, variable, measure = mean.args
        over = [] if measure == CHANCE else [_call("", self.quantity(variable), self.quantity(measure))]
        if sort_of(measure) != PROBABILITY:
            return _call("Integral", self.quantity(body), *over)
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
            case "Call", (name, *indices, member) if member != OMEGA:
                return member, self._applied(name, indices)
        return None

    def _range(self, variable: Term, condition: Term) -> list[str]:
        x = self.quantity(variable)
        if condition == TRUE:
            return [x]
        held = self._holder(condition)
        if held is not None and held[0] == variable and sum(arg.has(variable) for arg in condition.args) == 1:
            return [_call("", x, held[1])]
        match conjuncts(condition):
            case _, Term(head="Le", args=(first, _)), Term(head="Le", args=(_, last)):
                is_plain = all(not end.has(variable) and not is_infinite(end) for end in (first, last))
                if is_plain and condition == in_range(variable, first, last) and _looks_whole(first, last, x):
                    return [_call("", x, self.quantity(first), self.quantity(last))]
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
        if left == right == ORIGIN:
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
            end = part.args[1] if op and sort_of(part.args[1]) == REAL else None
        return texts

    def _operand(self, claim: Term) -> str:
        return f"({self.proposition(claim)})" if claim.head in ("And", "Or") else self.proposition(claim)

    def _negation(self, claim: Term) -> str:
        held = self._holder(claim)
        if claim.head == "ForAll" and claim.args[1] != OMEGA:
            return self._quantified("Exists", claim)
        if held is not None and not needs(held[0]):
            return f"{self._argument(held[0])} not in {held[1]}"
        if claim.head == "Eq" and sort_of(claim.args[0]) == VECTOR and not needs(*claim.args):
            return " ".join(self._comparison(claim.args[0], "!=", claim.args[1]))
        is_atom = claim.head == "Call" and held is None
        return f"not {self.proposition(claim)}" if is_atom else f"not ({self.proposition(claim)})"

    def proposition(self, claim: Term) -> str:
        if (held := self._holder(claim)) is not None:
            return f"{self._argument(held[0])} in {held[1]}"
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
    return claim.head == "Eq" and claim.args[0] == claim.args[1] and bool(claim.args[0].args)


def _looks_whole(first: Term, last: Term, name: str) -> bool:
    """Whether nobody would take the range for an interval."""
    constants = [end for end in (first, last) if not end.args and end.head != "symbol"]
    is_unit = (first.integer, last.integer) in ((0, 1), (-1, 1))
    return name[0] in "ijklmn" and not is_unit and all(end.integer is not None for end in constants)


def written(hypotheses: Sequence[Term], conclusion: Term, known: Container[str]) -> Written:
    """`known` has the names that cannot be declared with arguments."""
    writer = _Writer((conclusion, *hypotheses), known)
    where = writer.listed([part for hypothesis in hypotheses for part in conjuncts(opened(hypothesis))])
    return Written(writer.declarations(), writer.proposition(opened(conclusion)), ", ".join(where))
