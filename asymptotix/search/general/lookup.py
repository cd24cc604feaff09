"""Lemmas that nobody cited, found by their shape.

A lemma is filed under the operators in each part of its conclusion. If the goal has those of a part, the two are
matched, and the lemma's other parts and its conditions give values to its other symbols. Its proof is fetched only if
the goal seems to need that instance, and the conditions hold.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice

from asymptotix.errors import NoAnswer
from asymptotix.search.general.citations import Use, patterns_of
from asymptotix.search.general.definedness import bound_on
from asymptotix.search.general.facts import Fact, instantiated
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.matching import Found, matches
from asymptotix.search.general.named_parts import ascending, body_at
from asymptotix.search.general.parts import all_atoms, atoms_of, distinct, subterms
from asymptotix.search.general.reasoner import GUESS, Reasoner
from asymptotix.search.general.sums.closing import by_helpful, is_outermost
from asymptotix.search.general.sums.tactics import in_normal_form
from asymptotix.trusted.kernel.rules.deduction import instantiated_sequent
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.instantiation import instance_of
from asymptotix.trusted.language.propositions import conjuncts, fresh_like
from asymptotix.trusted.language.sorts import CHANCE
from asymptotix.trusted.language.terms import Term

_MAX_INSTANCES, _MAX_MATCHES = 3, 4
_PLAIN = frozenset(("add", "mul", "symbol", "number", "constant", "Call", "Lambda", "Tuple"))


def _operators(term: Term) -> frozenset[str]:
    """A whole power is no more than a product."""
    heads = (part.head for part in term.walk() if part.head != "pow" or part.exponent.integer is None)
    return frozenset(heads) - _PLAIN


@lru_cache(maxsize=256)
def _keys(conclusion: Term) -> list[Term]:
    """The parts under which a lemma is filed, the largest first. A plain sum or mean would fit any."""
    parts = (part for part in patterns_of(conclusion) if _operators(part) - {"Sum", "Mean"})
    return sorted(parts, key=lambda part: -part.size)


def _fits(pattern: Term, goal: Term, unknown: frozenset[str]) -> Iterator[Found]:
    if _operators(pattern) <= _operators(goal):
        for part in distinct(part for part in subterms(goal) if part.head == pattern.head):
            yield from matches(pattern, part, unknown)[:_MAX_MATCHES]


def bears_on(conclusion: Term, goal: Term) -> bool:
    """Whether the goal has an instance of a part of a lemma's conclusion."""
    return any(
        True for key in _keys(conclusion) or patterns_of(conclusion) for _ in _fits(key, goal, key.free - CHANCE.free)
    )


def _joint_matches(keys: list[Term], goal: Term, unknown: frozenset[str], found: Found) -> Iterator[Found]:
    """Values at which the goal has all the atoms of the conclusion that they fix, or as many as can be."""
    for place, key in enumerate(keys):
        with suppress(NoAnswer):
            pattern = instance_of(key, found)
            for values in _fits(pattern, goal, unknown) if pattern.free & unknown else ():
                yield from _joint_matches(keys[place + 1 :], goal, unknown, found | values)
    yield found


def _with_bounds(reasoner: Reasoner, use: Use, found: Found) -> Found:
    """A symbol that only bounds the terms of a sequence is the bound that is known."""
    for hypothesis in (each for each in use.hypotheses if each.head == "ForAll" and each.body.head == "Implies"):
        (x,) = fresh_like([hypothesis.variable], reasoner.names | hypothesis.free)
        guard, claim = instance_of(body_at(hypothesis, x), found).args
        low, high = ascending(claim) if claim.head in ("Le", "Ge") else (claim, claim)
        for name, term, op in ((low, high, ">="), (high, low, "<=")):
            if name.name in use.unknown and use.unknown.isdisjoint(term.free | guard.free):
                with reasoner.at_most(GUESS):
                    bound = bound_on(reasoner.inside(x, guard), term, x.free, op)
                found = found | ({name.name: bound} if bound else {})
    return found


def _proof(reasoner: Reasoner, name: str, values: Found, instance: Sequent, link: Term) -> Fact:
    conditions = list(map(reasoner.prove, instance.hypotheses))
    reasoner.add(fact := reasoner.discharged(instantiated(reasoner.shared.standard(name), values), *conditions))
    return fact.restated(link)


def _instances(reasoner: Reasoner, name: str, stated: Sequent, goal: Term) -> Iterator[Premise]:
    use = Use(reasoner, stated, {}, goal)
    own, wanted = set(all_atoms(goal)), free_in((stated.conclusion, *stated.hypotheses)) - CHANCE.free

    def strangers(found: Found) -> int:
        return len(set(all_atoms(instance_of(use.conclusion, found))) - own)

    starts = islice(
        (
            found
            for key in _keys(use.conclusion)
            for start in _fits(key, goal, use.unknown)
            for found in _joint_matches(all_atoms(use.conclusion), goal, use.unknown, start)
        ),
        8 * _MAX_MATCHES,
    )
    for found in sorted(starts, key=strangers)[:_MAX_INSTANCES]:
        with suppress(NoAnswer):
            if (values := use.completed(_with_bounds(reasoner, use, found))).keys() == wanted:
                instance = instantiated_sequent(stated, tuple(values.items()))
                for link in conjuncts(instance.conclusion):
                    yield Premise(link, partial(_proof, reasoner, name, values, instance, link))


def _filed_for(reasoner: Reasoner, goal: Term) -> list[tuple[str, Sequent]]:
    own = frozenset[str]().union(*map(_operators, goal.args))
    lemmas = reasoner.shared.library().items() if own else ()
    return [
        (name, stated) for name, stated in lemmas if any(_operators(key) <= own for key in _keys(stated.conclusion))
    ]


def _by_lemmas(reasoner: Reasoner, goal: Term) -> Fact | None:
    premises: list[Premise] = []
    for name, stated in _filed_for(reasoner, goal):
        with suppress(NoAnswer):
            premises += _instances(reasoner, name, stated, goal)
    return by_helpful(reasoner, goal, premises)


def by_library(reasoner: Reasoner, goal: Term) -> Fact | None:
    """As the goal stands, and then in its normal form."""
    if not is_outermost(reasoner) or not _filed_for(reasoner, goal):
        return None
    if fact := _by_lemmas(reasoner.copy(), goal):
        return fact
    rewriting = in_normal_form(reasoner, goal)
    fact = _by_lemmas(rewriting.reasoner, rewriting.current) if rewriting.has_moved else None
    return fact and rewriting.concluded(fact)


def for_double_maxima(reasoner: Reasoner, goal: Term) -> Fact | None:
    """A double sum against one. The tactics for sums would lose themselves in it."""
    atoms = atoms_of(goal)
    has_maximum = any(atom.head == "Sup" and atom.body.args[0].head == "Sup" for atom in atoms)
    has_sum = any(atom.head == atom.body.head == "Sum" for atom in atoms if atom.head == "Sum")
    return by_library(reasoner, goal) if has_maximum and has_sum else None
