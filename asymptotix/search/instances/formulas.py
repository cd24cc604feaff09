"""Counterexamples that no finite instance can show: to claims with a supremum over an interval, or with a function
that a condition defines. Numbers find a point, and the reasoner proves that the claim fails there."""

from contextlib import suppress

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.general.definitions import meaning_at
from asymptotix.search.general.objectives import Objective, is_explicit_extreme
from asymptotix.search.general.parts import all_atoms, replaced
from asymptotix.search.general.reasoner import OutOfWork, Reasoner
from asymptotix.search.general.sums.unfolding import definitions_in
from asymptotix.search.refutation.counterexamples import Refuter
from asymptotix.search.scalar.probing import in_closed_form, seems_false
from asymptotix.search.scalar.search import Prover
from asymptotix.trusted.kernel.rules.deduction import instantiated_sequent
from asymptotix.trusted.kernel.rules.general_verdicts import fails_by_proof
from asymptotix.trusted.kernel.statements import Fails, Sequent
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Conditions, free_in
from asymptotix.trusted.language.instantiation import instance_of
from asymptotix.trusted.language.propositions import (
    all_of,
    bound_by,
    concrete_relations,
    conjuncts,
    fresh_like,
    negation,
)
from asymptotix.trusted.language.sorts import REAL, sort_of_name
from asymptotix.trusted.language.terms import ZERO, Name, Term, substitute, symbol

_POINTS = 60


def _functions(reasoner: Reasoner) -> dict[str, Term]:
    """The formula of each function that a condition defines, in no other unknown function."""
    found: dict[str, Term] = {}
    for definition in definitions_in(reasoner):
        _, *arguments = definition.call.args
        if sorted(arguments, key=str) == sorted(definition.variables, key=str) and not all_atoms(definition.value):
            plain = fresh_like([symbol("x")] * len(arguments), definition.value.free)
            body = substitute(definition.value, {old.name: new for old, new in zip(arguments, plain, strict=True)})
            found.setdefault(definition.function.name, bound_by("Lambda", plain, body))
    return found


def _is_explicit(claim: Term) -> bool:
    return len(concrete_relations(conjuncts(claim))) == len(conjuncts(claim))


def _bystanders(claim: Sequent) -> dict[str, Term]:
    """The value 0 for each function that only the conditions of an explicit limit, sum or integral speak of."""
    if not _is_explicit(claim.conclusion) or not all_atoms(claim.conclusion):
        return {}
    counts = {name: len(sort_of_name(name).parameters) for name in free_in(claim.hypotheses)}
    return {
        name: bound_by("Lambda", fresh_like([symbol("x")] * count, ()), ZERO)
        for name, count in counts.items()
        if count and sort_of_name(name) == REAL.of(*[REAL] * count)
    }


def _with_likely_values(reasoner: Reasoner, claim: Term) -> Term:
    for atom in all_atoms(claim):
        extreme, *_ = meaning_at(reasoner, atom).args if atom.head in ("Maximum", "Minimum") else (atom,)
        if is_explicit_extreme(extreme):
            objective = Objective(reasoner, extreme)
            if (point := next(objective.optimisers(), None)) is not None:
                claim = replaced(claim, atom, objective.tidy(objective.at(point)))
    return claim


def _point_of_failure(where: Conditions, conclusion: Term) -> dict[str, Term] | None:
    space = Prover().space(where)
    links = concrete_relations(conjuncts(conclusion))
    for link in (link for link in links if seems_false(space, in_closed_form(space, link))):
        refuter = Refuter(space, link, link)
        found = refuter.by_sampling(_POINTS) or refuter.by_solving()
        if found is not None and isinstance(found.statement, Fails):
            return dict(found.statement.point)
    return None


def refutation_by_proof(claim: Sequent, reasoner: Reasoner) -> Theorem | None:
    """`reasoner` knows the claim's hypotheses."""
    idle = _bystanders(claim)
    functions, names = idle | _functions(reasoner), free_in((claim.conclusion, *claim.hypotheses))
    if any(isinstance(name, Name) and name not in functions for name in names):
        return None
    with suppress(NoAnswer, InputError, OutOfWork):
        explicit = _with_likely_values(reasoner, instance_of(claim.conclusion, functions))
        if not idle and (explicit == claim.conclusion or all_atoms(explicit)):
            return None
        where = concrete_relations(instance_of(h, functions) for h in claim.hypotheses if h.head != "ForAll")
        if (found := _point_of_failure(tuple(dict.fromkeys(where)), explicit)) is None:
            return None
        point = {name: found.get(name, ZERO) for name in names - functions.keys()}
        values = tuple(sorted((point | {name: substitute(f, point) for name, f in functions.items()}).items()))
        there = instantiated_sequent(claim, values)
        reasoner.shared.renew(patient=False)
        proof = Reasoner(reasoner.shared).prove(all_of(*there.hypotheses, negation(there.conclusion)))
        return fails_by_proof((), claim, values, proof.theorem())
    return None
