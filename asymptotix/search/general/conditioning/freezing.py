"""A claim about means given a σ-algebra, from the same claim about plain means.

What the σ-algebra knows is frozen as a constant, and each other source of randomness becomes one random variable. The
whole search then works on that claim, and the rule of disintegration brings its proof back.
"""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import permutations

from asymptotix.errors import NoAnswer
from asymptotix.search.general.conditioning.almost_surely import Surely, instances_about
from asymptotix.search.general.conditioning.independence import moment_premises
from asymptotix.search.general.conditioning.measurability import is_known
from asymptotix.search.general.congruence import rewritten
from asymptotix.search.general.definitions import facts_of_call, meaning_at
from asymptotix.search.general.facts import Fact, by, instantiated, sequent_of
from asymptotix.search.general.knowledge import is_definedness
from asymptotix.search.general.linear.statements import Premise, by_law, statements
from asymptotix.search.general.outcomes import (
    BY_MEANS,
    GIVEN,
    field_of,
    has_fields,
    is_conditional,
    is_plain_mean,
    plain_mean,
    random_names,
    random_parts,
    variable_and_field,
)
from asymptotix.search.general.parts import all_atoms, distinct, monomials, replaced
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.sums.rewriting import Rewriting
from asymptotix.trusted.kernel.rules import conditioning, measures
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import is_vector, sort_of
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    compare,
    conjuncts,
    defined,
    for_all,
    fresh_like,
    has_outcome,
    put,
    shape,
)
from asymptotix.trusted.language.sorts import CHANCE, FIELD, OUTCOME, REAL, declared, plain_name, sort_of_name
from asymptotix.trusted.language.terms import BINDING, ZERO, Term, make
from asymptotix.trusted.language.vocabulary.fields import as_quantity, known_to
from asymptotix.trusted.language.vocabulary.probability import almost_surely, mean_given

_ROUNDS = 2
_RELATIONS = ("Eq", "Le", "Ge", "Lt", "Gt", "Ne", "Or", "Implies", "Whole")


class Frozen:
    """The symbols that stand for the parts of formulas at one outcome."""

    def __init__(self, place: Surely, field: Term, wholes: Iterable[Term]) -> None:
        self.place, self.field, self.outcome, self._wholes = place, field, place.outcome, set(map(shape, wholes))
        self.known: dict[Term, Term] = {}  # each symbol with what it stands for
        self.unknown: dict[Term, Term] = {}
        self.fixed: dict[Term, Term] = {}  # plain means, which the frozen claim must not see into
        self._frozen: dict[Hashable, Term] = {}
        self._taken = set(map(plain_name, place.there.names))

    def _name(self, term: Term, stem: str) -> Term:
        (name,) = fresh_like([declared(REAL, stem)], self._taken)
        self._taken.add(name.name)
        return declared(sort_of(term), name.name)

    def _source(self, term: Term) -> Term:
        if shape(term) not in self._frozen:
            if not term.has(self.outcome):
                self.fixed[frozen := self._name(term, "fixed")] = term
            elif is_known(self.place.outer, as_quantity(term), self.field, self.outcome):
                self.known[frozen := self._name(term, "known")] = term
            else:
                variable = conditioning.random_symbol(self._name(term, "unknown"))
                self.unknown[variable], frozen = term, make("Call", variable, self.outcome)
            self._frozen[shape(term)] = frozen
        return self._frozen[shape(term)]

    def is_own_mean(self, term: Term) -> bool:
        return term.head == "MeanGiven" and term.args[-1] == self.outcome and shape(field_of(term)) == shape(self.field)

    def _hides_sources(self, term: Term) -> bool:
        """Whether its variable picks out random variables or means."""
        x = term.variable
        return any(part.has(x) for part in term.body.walk() if is_plain_mean(part) or self.outcome in part.args)

    def of(self, term: Term) -> Term:
        if not term.has(self.outcome) and not term.has(CHANCE):
            return term
        if shape(term) in self._wholes:
            return self._source(term)
        if self.is_own_mean(term):
            body, _ = variable_and_field(term)
            return make("Mean", self.of(body), self.outcome, CHANCE)
        functions = [arg for arg in term.args if arg.head == "Lambda"]
        binders = [term] if term.head in BINDING else functions
        if self.outcome in term.args or CHANCE in term.args or any(map(self._hides_sources, binders)):
            return self._source(term)
        if term.head == "Call" and len(term.args) > 1:
            function, *arguments = term.args
            return make("Call", function, *map(self.of, arguments))
        return term.with_args(map(self.of, term.args))

    def thawed(self, term: Term) -> Term:
        if is_plain_mean(term):
            body = self.thawed(put(term.body, [term.variable], [self.outcome]))
            return mean_given(body, self.field, self.outcome)
        if term.head == "Call" and term.args[0] in self.unknown:
            return self.unknown[term.args[0]]
        return self.known.get(term) or self.fixed.get(term) or term.with_args(map(self.thawed, term.args))

    def brought_back(self, fact: Fact, premises: dict[Term, Premise]) -> Fact:
        """`premises` has the fact at the outcome for each assumption of the frozen one."""
        place, theorem = self.place, fact.theorem()
        free = free_in((fact.claim, *fact.assumptions))
        known = tuple(symbol for symbol in self.known if symbol.name in free)
        field = declared(FIELD, "past")
        functions = {**self.unknown, **{conditioning.random_symbol(symbol): self.known[symbol] for symbol in known}}
        values = {symbol.name: make("Lambda", term, self.outcome) for symbol, term in functions.items()}
        values |= {symbol.name: term for symbol, term in self.fixed.items()} | {field.name: self.field}
        theorem = by(conditioning.disintegration, theorem, field, known)
        stated = sequent_of(theorem)
        used = free_in((stated.conclusion, *stated.hypotheses))
        theorem = instantiated(theorem, {name: value for name, value in values.items() if name in used})
        proofs = (premises[assumption].prove() for assumption in fact.assumptions)
        facts = [place.concluded(proof) if proof.claim.has(self.outcome) else proof for proof in proofs]
        with place.outer.at_most(CONDITION):
            return place.outer.discharged(theorem, *facts)


def _meaning(reasoner: Reasoner, call: Term) -> Fact | None:
    """That a conditional probability or variance is a conditional mean."""
    return facts_of_call(reasoner, call)[0] if call.head in BY_MEANS else None


def _spelled_out(reasoner: Reasoner, fact: Fact) -> Premise:
    """With each conditional probability and variance that stands outside all means as a conditional mean."""
    calls, claim = [atom for atom in all_atoms(fact.claim) if atom.head in BY_MEANS], fact.claim
    for call in calls:
        claim = replaced(claim, call, meaning_at(reasoner, call))

    def proof() -> Fact:
        current = fact
        for call in calls:
            (hole,) = fresh_like([declared(REAL, "y")], fact.claim.free)
            place = make("Lambda", replaced(current.claim, call, hole), hole)
            current = rewritten(reasoner, current, place, facts_of_call(reasoner, call)[0])
        return current

    return Premise.of(fact) if is_definedness(claim) else Premise(claim, proof)


def _simple_means(frozen: Frozen, claim: Term) -> Iterator[Term]:
    """The conditional means of the monomials of the claim's own, without their known factors."""
    for mean in distinct(part for part in frozen.of(claim).walk() if is_plain_mean(part) and sort_of(part) == REAL):
        for _, monomial in monomials(mean.body, mean.variable):
            if monomial.has(mean.variable):
                yield frozen.thawed(mean.with_args((monomial, *mean.args[1:])))


def _draw_towers(frozen: Frozen, claims: list[Term]) -> None:
    """A mean given more than the σ-algebra is a random variable with the same conditional mean as its own."""
    place, outcome = frozen.place, frozen.outcome
    parts = (part for claim in claims for part in random_parts(claim, outcome) if part.free <= claim.free)
    for inner in distinct(part for part in parts if part.head == "MeanGiven" and not frozen.is_own_mean(part)):
        body, finer = variable_and_field(inner)
        if place.outer.attempt(known_to(finer, outcome, frozen.field), CONDITION):
            name, letter = ("vector_tower", "xi") if is_vector(inner) else ("tower", "X")
            values = {letter: make("Lambda", body, outcome), "G": finer, "H": frozen.field}
            claim = compare(mean_given(inner, frozen.field, outcome), "==", mean_given(body, frozen.field, outcome))
            place.offer(claim, partial(by_law, place.outer, name, **values))


def _about(there: Reasoner, names: frozenset[str]) -> list[Fact]:
    """What is known at the outcome of some random variables, but for what holds of any."""
    facts = (*there.comparisons, *there.others, *there.choices)
    return [f for f in facts if f.assumptions and f.claim.head != "AlmostSurely" and random_names(f.claim) & names]


def _draw_about(frozen: Frozen, claim: Term) -> list[Fact]:
    place, outcome, there, near = frozen.place, frozen.outcome, frozen.place.there, [claim]
    facts: list[Fact] = []
    for _ in range(_ROUNDS):
        whole = all_of(*near)
        parts = distinct([*random_parts(whole, outcome), *_simple_means(frozen, claim)])
        parts = [part for part in parts if part.free <= there.names | claim.free]
        draw_facts(there, all_of(*(defined(as_quantity(part)) for part in parts if part.head == "Call")))
        for statement in [each for each in statements(there, _RELATIONS) if each.variables]:
            if has_fields(statement.claim) and OUTCOME not in map(sort_of, statement.variables):
                for fact in list(instances_about(there, statement, parts, outcome)):
                    there.add(fact)
        for call in (part for part in parts if part.head in BY_MEANS and part not in all_atoms(whole)):
            with suppress(NoAnswer):
                for definition in facts_of_call(there, call):
                    there.add(definition)
        facts = _about(there, random_names(whole))
        near = [claim, *(fact.claim for fact in facts if fact.claim.has(outcome))]
    _draw_towers(frozen, near)
    for premise in moment_premises(place.outer, frozen.field, distinct(_simple_means(frozen, claim)), near, outcome):
        place.assume(premise)
    return _about(there, random_names(all_of(*near)))


def _integrable(frozen: Frozen, claim: Term) -> Iterator[Term]:
    """The conditional means of what is known to be integrable, and has only the claim's random variables."""
    outer, names = frozen.place.outer, random_names(claim)
    means = [mean for mean, _ in outer.defined.values() if is_plain_mean(mean) and not has_outcome(mean)]
    for mean in (mean for mean in means if random_names(mean) <= names and not has_fields(mean)):
        if mean.body.head != "Indicator":
            yield mean_given(put(mean.body, [mean.variable], [frozen.outcome]), frozen.field, frozen.outcome)


def _premises(frozen: Frozen, claim: Term) -> Iterator[Premise]:
    there = frozen.place.there
    facts = _draw_about(frozen, claim)
    for fact in facts:
        if fact.claim.head in _RELATIONS or not fact.claim.has(CHANCE):
            yield _spelled_out(there, fact)
    own = [part for part in claim.walk() if frozen.is_own_mean(part) and part.free <= claim.free]
    for mean in distinct([*own, *_integrable(frozen, all_of(claim, *(fact.claim for fact in facts)))]):
        yield Premise(defined(mean), partial(there.prove, defined(mean)))


def _without_chance(facts: Iterable[Fact]) -> Iterator[Fact]:
    return (f for f in facts if not f.claim.has(CHANCE) and not random_names(f.claim) and not has_fields(f.claim))


def _without_known_events(reasoner: Reasoner, chance: Term) -> Fact | None:
    if is_plain_mean(chance) and not chance.body.has(chance.variable):
        return reasoner.apply(measures.mean_linearity, chance, (), chance.body)
    if not is_plain_mean(chance) or chance.body.head != "Indicator":
        return None
    parts = conjuncts(chance.body.argument)
    known, others = ([part for part in parts if part.has(chance.variable) is kind] for kind in (False, True))
    if not known or not others:
        return None
    rest = plain_mean(make("Indicator", all_of(*others)), chance.variable)
    return reasoner.apply(measures.mean_linearity, chance, ((make("Indicator", all_of(*known)), rest),), ZERO)


class FrozenPlace:
    """Where the frozen claim is proved. `reasoner` has the facts about its variables, and those that are not random."""

    def __init__(self, place: Surely, field: Term, claim: Term, wholes: Iterable[Term] = ()) -> None:
        """`wholes` are formulas that become one variable each."""
        self.frozen, self.reasoner = Frozen(place, field, wholes), Reasoner(place.there.shared)
        there, outcome = place.there, place.outcome
        self.claim = self.frozen.of(claim)
        stated = (*there.comparisons, *there.others, *there.universals, *there.choices)
        self._premises = {fact.claim: Premise.of(fact) for fact in _without_chance(stated) if fact.assumptions}
        for premise in _premises(self.frozen, claim):
            with suppress(NoAnswer):
                plain = self.frozen.of(premise.claim)
                if plain.args and not (plain.head == "Call" and premise.claim.head == "ForAll"):
                    self._premises.setdefault(for_all([outcome], TRUE, plain) if plain.has(outcome) else plain, premise)
        self.reasoner.effort = there.effort
        self.reasoner.names |= self.claim.free | {name for name in there.names if sort_of_name(name) != OUTCOME}
        self.reasoner.variables += [x for x in there.variables if sort_of(x) != OUTCOME]
        for hypothesis in self._premises:
            self.reasoner.add(Fact(hypothesis, (hypothesis,)))

    def proof(self) -> Fact:
        """Of the frozen claim. What is known is its own mean, and comes out of a probability as its indicator."""
        plain = Rewriting(self.reasoner, self.claim)
        plain.exhaust(_without_known_events)
        return plain.concluded(self.reasoner.prove(plain.current))

    def brought_back(self, fact: Fact) -> Fact:
        """That the thawed form of a frozen fact holds almost surely."""
        return self.frozen.brought_back(fact, self._premises)


def fields_in(*claims: Term) -> list[Term]:
    """Those of the conditional means, the outermost first, but for any that has a bound variable."""
    means = ((part, claim) for claim in claims for part in reversed(list(claim.walk())) if part.head in GIVEN)
    return distinct(field_of(mean) for mean, claim in means if field_of(mean).free <= claim.free)


def _known_value(place: Surely, field: Term, reasoner: Reasoner, atom: Term) -> Fact | None:
    """A variable that is only said to equal a conditional mean almost surely need not be measurable itself."""
    if (
        place.outcome not in atom.args
        or atom.head != "Call"
        or is_known(place.outer, as_quantity(atom), field, place.outcome)
    ):
        return None
    draw_facts(reasoner, defined(as_quantity(atom)))
    for fact in (fact for fact in (*reasoner.comparisons, *reasoner.others) if fact.claim.head == "Eq"):
        for own, other in permutations(fact.claim.args):
            if own == atom and is_conditional(other) and atom not in other.walk():
                return fact.restated(compare(atom, "==", other))
    return None


def by_freezing(place: Surely, field: Term, claim: Term) -> Fact:
    """That a claim at the outcome holds almost surely."""
    plain = Rewriting(place.there, claim)
    with place.there.at_most(CONDITION):
        plain.exhaust(lambda there, atom: _meaning(there, atom) or _known_value(place, field, there, atom))
        for mean in (atom for atom in all_atoms(plain.current) if atom.head == "MeanGiven"):
            place.there.prove(defined(mean))
    frozen = FrozenPlace(place, field, plain.current)
    if frozen.claim.has(place.outcome):
        raise NoAnswer("a part of the claim is not known")
    fact = frozen.brought_back(frozen.proof())
    if not plain.has_moved:
        return fact.restated(almost_surely(claim, place.outcome))
    place.assume(Premise.of(fact))
    return place.concluded(plain.concluded(place.there.prove(plain.current)))
