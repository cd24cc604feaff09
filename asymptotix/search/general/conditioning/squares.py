"""That a mean exists, since its parts have finite second moments."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.conditioning.almost_surely import draw_stated, given_values, surely_like
from asymptotix.search.general.conditioning.measurability import definitions_of
from asymptotix.search.general.definedness import bound_on
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.statements import by_law, statements
from asymptotix.search.general.outcomes import GIVEN, is_plain_mean, plain_mean, variable_and_field
from asymptotix.search.general.parts import distinct
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.language.operators import is_vector, sort_of
from asymptotix.trusted.language.propositions import TRUE, defined, fresh_like, has_outcome, put, shape
from asymptotix.trusted.language.sorts import REAL, declared, spaces_in
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make, mul, substitute


def _base_of_square(term: Term) -> Term | None:
    match term.head, term.args:
        case "pow", (base, Term(integer=2)):
            return base.argument if base.head == "norm" else base
        case "dot", (first, second) if first == second:
            return first
    return None


def _square(term: Term) -> Term:
    return (make("norm", term) if is_vector(term) else term) ** 2


class Squares:
    def __init__(self, reasoner: Reasoner, outcome: Term) -> None:
        self.reasoner, self.outcome = reasoner, outcome
        self._tried: set[object] = set()

    @property
    def given(self) -> list[Term]:
        """What is known to have an integrable square."""
        means = (mean for mean, _ in self.reasoner.defined.values() if is_plain_mean(mean) and not has_outcome(mean))
        return distinct(filter(None, (_base_of_square(put(m.body, [m.variable], [self.outcome])) for m in means)))

    def _moment(self, term: Term) -> Term:
        return plain_mean(_square(term), self.outcome)

    def _lemma(self, name: str, *terms: Term, **values: Term) -> Fact:
        variables = {letter: make("Lambda", term, self.outcome) for letter, term in zip("XY", terms, strict=False)}
        name += "_of_vectors" if is_vector(terms[0]) and not name.startswith("smooth") else ""
        return self.reasoner.remember(by_law(self.reasoner, name, **variables, **values))

    def _like(self, body: Term, other: Term) -> Fact:
        """From the mean of the same integrand in another form."""
        mean, known = (plain_mean(each, self.outcome) for each in (body, other))
        return self.reasoner.remember(self.reasoner.apply(measures.mean_linearity, mean, ((ONE, known),), ZERO))

    def _size_bound(self, term: Term) -> Term | None:
        there, names = self.reasoner.inside(self.outcome, TRUE), self.outcome.free
        if is_vector(term):
            return bound_on(there, make("norm", term), names, "<=")
        low, high = (bound_on(there, term, names, op) for op in (">=", "<="))
        return make("Max", -low, high) if low and high else bound_on(there, make("Abs", term), names, "<=")

    def _smoothness(self, function: Term) -> Term | None:
        for statement in statements(self.reasoner, ["Smooth"]):
            own, constant = statement.claim.args
            if (found := statement.fits(own, function)) is not None:
                self.reasoner.remember(statement.at(self.reasoner, found))
                return substitute(constant, found)
        return None

    def _of_smooth(self, function: Term, point: Term) -> Fact | None:
        if function.has(self.outcome) or (constant := self._smoothness(function)) is None or not self.has(point):
            return None
        return self._lemma("smooth_moments", point, f=function, L=constant)

    def _of_multiple(self, term: Term) -> Fact | None:
        for factor in sorted(term.args, key=lambda each: (not is_vector(each), not each.has(self.outcome))):
            rest = mul(*(other for other in term.args if other is not factor))
            if sort_of(rest) == REAL and (bound := self._size_bound(rest)) is not None and self.has(factor):
                return self._lemma("square_of_multiple", factor, rest, c=bound)
        return None

    def _by_difference(self, term: Term) -> Iterator[Fact]:
        for whole in (whole for whole in self.given if whole.head == "add" and term in whole.args):
            if self.has(rest := add(*(part for part in whole.args if part != term))):
                yield self._lemma("square_of_summand", term, rest)

    def _attempts(self, term: Term) -> Iterator[Fact | None]:
        match term.head, term.args:
            case "add", (first, *others) if self.has(first) and self.has(add(*others)):
                yield self._lemma("square_of_two", first, add(*others))
            case "mul", _:
                yield self._of_multiple(term)
            case "Gradient", (function, point):
                yield self._of_smooth(function, point)
            case "MeanGiven", _ if self.has(variable_and_field(term)[0]):
                body, field = variable_and_field(term)
                yield self._lemma("square_given", body, G=field)
        yield from self._by_difference(term)
        for mean, value in given_values(self.reasoner, term, self.outcome) if term.head == "MeanGiven" else ():
            if shape(mean) == shape(term) and self.has(value):
                yield self.reasoner.remember(surely_like(self.reasoner, self._moment(term), self._moment(value)))
        for mean, value in given_values(self.reasoner, term, self.outcome) if term.head != "MeanGiven" else ():
            if shape(value) == shape(term) and mean.head == "MeanGiven" and self.has(mean):
                yield self.reasoner.remember(surely_like(self.reasoner, self._moment(term), self._moment(mean)))
        for _, value in definitions_of(self.reasoner, term, self.outcome) if term.head == "Call" else ():
            if self.has(value):
                yield self._like(_square(term), _square(value))

    def has(self, term: Term) -> bool:
        """Whether its square is integrable, which is then remembered."""
        goal = defined(self._moment(term))
        if term.head == "Call":
            draw_stated(self.reasoner, term)
        if self.reasoner.recall(goal):
            return True
        if shape(term) in self._tried or not (is_vector(term) or sort_of(term) == REAL):
            return False
        self._tried.add(shape(term))
        is_plain = not term.has(self.outcome) or (term.head not in ("add", "mul") and self._size_bound(term))
        if is_plain and self.reasoner.attempt(goal):
            return True
        with suppress(NoAnswer):
            return any(self._attempts(term)) and bool(self.reasoner.recall(goal))
        return False

    def integrable(self, body: Term) -> None:
        """Remembers that it is, if that follows."""
        if body.head in GIVEN or not (spaces_in(body) or self.given):
            return
        if (base := _base_of_square(body)) is not None:
            if self.has(base) and body.head == "dot":
                self._like(body, _square(base))
        elif body.head == "Call" and is_vector(point := body.args[-1]):
            (x,) = fresh_like([declared(sort_of(point), "x")], body.free)
            self._of_smooth(make("Lambda", body.with_args((*body.args[:-1], x)), x), point)
        elif body.head in ("dot", "mul") and not is_vector(body):
            if len(body.args) == 2 and all(part.has(self.outcome) and self.has(part) for part in body.args):
                self._lemma("product_of_squares", *body.args)
        elif body.head not in ("add", "mul", "Sum") and self.given and self.has(body):
            self._lemma("mean_of_square", body)
