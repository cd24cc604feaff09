"""Orders near a limit, where all that is not explicit stays fixed."""

from asymptotix.search.asymptotics.expansions import ExpansionSearch
from asymptotix.search.general.facts import Fact, instantiated
from asymptotix.search.general.parts import Abstraction, atoms_of, leaves_of
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.kernel.statements import Asymptotic
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import all_of, concrete_relations, conjuncts, defined, shape
from asymptotix.trusted.language.terms import Term, make
from asymptotix.trusted.language.vocabulary.orders import taken_apart


def by_expansion(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Each fixed atom, such as a variance, is an unknown number for the search of expansions."""
    parts, allowed, approach = taken_apart(goal)
    x, whole = approach.variable, make("Tuple", *parts, allowed)
    atoms = [atom for part in whole.args for atom in atoms_of(part)]
    if x.name in reasoner.names or any(atom.has(x) for atom in atoms):
        return None
    for atom in atoms:
        reasoner.add(reasoner.prove(defined(atom)))
    draw_facts(reasoner, all_of(*map(defined, atoms)))
    own = {shape(leaf) for part in whole.args for leaf in leaves_of(part)}
    facts = [fact for fact in reasoner.comparisons if set(map(shape, leaves_of(fact.claim))) <= own]
    names = Abstraction([goal, whole, *(fact.claim for fact in facts)])
    where = concrete_relations(map(names.of, (*conjuncts(allowed), *(fact.claim for fact in facts))))
    function, main, order = map(names.of, parts)
    space = reasoner.shared.prover.space(tuple(dict.fromkeys(where)))
    space.search.renew()
    bound = Asymptotic(function, main, order, approach)
    proof = ExpansionSearch(space, approach, function, main).bound(bound)
    theorem = deduction.order_from_scalars((), space.hypotheses, bound, offered=[proof])
    used = free_in((function, main, order)) | free_in(where)
    values = {name: value for name, value in names.values.items() if name in used}
    return reasoner.discharged(instantiated(theorem, values), *facts).restated(goal)
