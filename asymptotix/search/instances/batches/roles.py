"""Which arguments of a claim's functions are indices, and which symbols give a batch its shape.

A function is a table in its indices and a formula in its other arguments. The counts, which are the sizes, the ends of
ranges and the symbols in indices, have one value in a whole batch.
"""

from collections.abc import Iterator, Sequence

from asymptotix.search.instances.batches.clauses import Clause, ascending, offset_from, range_of
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import PROPERTIES, Slot, sort_of
from asymptotix.trusted.language.propositions import conjuncts, slots_of
from asymptotix.trusted.language.sorts import OUTCOME, REAL, Kind, parameters_of, sizes_in, sort_of_name
from asymptotix.trusted.language.terms import Term

_WHOLE_VALUED = ("floor", "ceiling", "ArgMin", "ArgMax", "Indicator")


def name_in(subject: Term) -> str:
    """That of a symbol, or of the function in a call."""
    return subject.args[0].name if subject.args else subject.name


def _fluid_variables(part: Term) -> Iterator[Term]:
    """Those that it binds, and that must run over more than integers."""
    if part.head in ("Integral", "Derivative", "Limit"):
        yield part.variable
    elif part.head in PROPERTIES or (part.head not in ("Filtration", "ProductOver") and slots_of(part)):
        slots = slots_of(part) or (Slot.FUNCTION,)
        for slot, argument in zip(slots, part.args, strict=False):
            if slot in (Slot.FUNCTION, Slot.SET) or part.head in ("Minimises", "Maximises"):
                variables, body = parameters_of(argument)
                *_, condition = body.args if body.head == "Tuple" else (body,)
                yield from (x for x in variables if not range_of(x, conjuncts(condition)).is_finite)


class Roles:
    def __init__(self, propositions: Sequence[Term], clauses: Sequence[Clause]) -> None:
        self.parts = list(dict.fromkeys(part for proposition in propositions for part in proposition.walk()))
        self.heads = {part.head for part in self.parts}
        self._sorted: dict[tuple[Term, bool], list[Term]] = {}
        self._wholes = self._whole_names(clauses)
        self._fluid = {x.name for part in self.parts for x in _fluid_variables(part)} | set(self._narrow(clauses))
        self._fluid -= self._wholes
        calls = [part for part in self.parts if part.head == "Call"]
        self._continuous = {
            (name_in(call), place)
            for call in calls
            for place, argument in enumerate(call.args[1:])
            if sort_of(argument) != OUTCOME and not self._is_index(argument, name_in(call))
        }
        self._continuous.update(self._explicit(clauses))
        indices = [index for call in calls for index in self.indices(call)]
        self._in_indices = {part.name for index in indices for part in index.walk()}
        shaping = free_in((*indices, *self._ends())) & free_in(propositions)
        self.sizes = sizes_in(*propositions)
        self.counts = sorted(self.sizes | {name for name in shaping if self._can_count(name)})

    def _can_count(self, name: str) -> bool:
        return sort_of_name(name) == REAL and (name in self._wholes or name in self._in_indices - self._fluid)

    def _whole_names(self, clauses: Sequence[Clause]) -> set[str]:
        subjects = [part.argument for part in self.parts if part.head == "Whole"]
        subjects += [part.variable for part in self.parts if part.head in ("Sum", "Product")]
        subjects += [part.args[-1] for part in self.parts if part.head == "Carries"]
        for _, _, said in clauses:
            if said.head == "Or" and all(o.head == "Eq" and o.args[-1].integer is not None for o in said.args):
                subjects += [option.args[0] for option in said.args]
        return {name_in(subject) for subject in subjects if subject.head in ("symbol", "Call")}

    @staticmethod
    def _narrow(clauses: Sequence[Clause]) -> Iterator[str]:
        """Symbols that may have no integer value."""
        for _, _, said in clauses:
            low, high, _ = ascending(said) or (said, said, False)
            if low.head == "symbol" and high.value is not None and high.value <= 1:
                yield low.name
            elif said.head == "Eq" and said.args[0].head == "symbol":
                yield said.args[0].name

    @staticmethod
    def _explicit(clauses: Sequence[Clause]) -> Iterator[tuple[str, int]]:
        """The arguments in which an equation gives a function a formula, for more than integers."""
        for variables, conditions, said in clauses:
            match said.head, said.args:
                case "Eq", (Term(head="Call", args=(function, *arguments)), value):
                    outside = value.free - free_in(part for part in value.walk() if part.head == "Call")
                    for place, x in enumerate(arguments):
                        span = range_of(x, conditions)
                        if x in variables and x.name in outside and not (span.is_whole or span.is_finite):
                            yield function.name, place

    def _is_index(self, argument: Term, function: str) -> bool:
        if sort_of(argument) != REAL:
            return False
        if sort_of_name(function).kind is Kind.FIELD or argument.head in _WHOLE_VALUED:
            return True
        if argument.head in ("add", "mul", "Min", "Max"):
            return all(self._is_index(part, function) for part in argument.args)
        if argument.head == "pow":
            return argument.exponent.value is None and all(self._is_index(part, function) for part in argument.args)
        if argument.head == "Call":
            return name_in(argument) in self._wholes
        return argument.name not in self._fluid if argument.head == "symbol" else argument.integer is not None

    def _ends(self) -> Iterator[Term]:
        for part in self.parts:
            if part.head in ("Sum", "Product"):
                yield from part.ends
            elif part.head in ("Coordinate", "Entry", "Eigenvalue", "MatPow"):
                yield from part.args[1:]
            elif part.head in ("basis", "Dimension"):
                yield part.args[0]
            elif part.head == "IsBinomial":
                _, _, trials, _ = part.args
                yield trials
            elif part.head == "And":
                for whole in (p.argument for p in part.args if p.head == "Whole" and p.argument.head == "symbol"):
                    span = range_of(whole, part.args)
                    yield from (end for end, _ in (*span.lows, *span.highs))

    def is_continuous(self, name: str, place: int) -> bool:
        return (name, place) in self._continuous

    def _arguments(self, subject: Term, *, continuous: bool) -> list[Term]:
        if (subject, continuous) not in self._sorted:
            name, (_, *arguments) = name_in(subject), subject.args or (subject,)
            self._sorted[subject, continuous] = [
                argument
                for place, argument in enumerate(arguments)
                if self.is_continuous(name, place) == continuous and sort_of(argument) != OUTCOME
            ]
        return self._sorted[subject, continuous]

    def indices(self, subject: Term) -> list[Term]:
        return self._arguments(subject, continuous=False)

    def points(self, subject: Term) -> list[Term]:
        """The arguments in which a function is a formula."""
        return self._arguments(subject, continuous=True)

    def runs_over_indices(self, variable: Term, body: Term) -> bool:
        calls = (part for part in body.walk() if part.head == "Call")
        return any(offset_from(index, (variable,)) for call in calls for index in self.indices(call))
