"""The largest or least of finitely many values is the value at some index, which can be given a name."""

from asymptotix.search.general.cases import with_one
from asymptotix.search.general.definedness import attained_among_few
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.parts import all_atoms
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.sums.rewriting import Rewriting
from asymptotix.trusted.kernel.rules.convexity import has_finitely_many
from asymptotix.trusted.language.propositions import conjuncts
from asymptotix.trusted.language.terms import Term, make

_MAX_EXTREMES = 4


def _is_of_few(atom: Term) -> bool:
    if atom.head not in ("Sup", "Inf"):
        return False
    _, condition = atom.body.args
    return has_finitely_many(atom.variable, condition)


def _at_optimisers(reasoner: Reasoner, goal: Term) -> Fact:
    extreme = next(filter(_is_of_few, all_atoms(goal)), None)
    if extreme is None:
        return reasoner.prove(goal)
    fact = attained_among_few(reasoner, extreme)
    _, exists = conjuncts(fact.claim)

    def at_witness(there: Reasoner, implied: Term) -> Fact:
        def rewritten(inner: Reasoner, _: Term) -> Fact:
            condition, _ = implied.args
            _, denied = condition.argument.args
            value, _ = denied.argument.args
            rewriting = Rewriting(inner, goal)
            rewriting.put_in(inner.prove(denied.argument).restated(make("Eq", extreme, value)))
            return rewriting.concluded(_at_optimisers(inner, rewriting.current))

        return there.within(implied, rewritten)

    return with_one(reasoner, goal, fact.restated(exists), at_witness)


def by_optimisers(reasoner: Reasoner, goal: Term) -> Fact | None:
    if not 0 < sum(map(_is_of_few, all_atoms(goal))) <= _MAX_EXTREMES:
        return None
    return _at_optimisers(reasoner, goal)
