"""The largest or least of finitely many values is the value at some index, which can be given a name."""

from itertools import product

from asymptotix.search.general.cases import with_one
from asymptotix.search.general.definedness import attained_among_few
from asymptotix.search.general.facts import Fact, inferred
from asymptotix.search.general.parts import all_atoms
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.sums.indices import ordered, range_of
from asymptotix.search.general.sums.rewriting import Rewriting
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.kernel.rules.convexity import has_finitely_many
from asymptotix.trusted.language.propositions import any_of, compare, conjuncts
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


def by_edges(reasoner: Reasoner, goal: Term) -> Fact | None:
    """An index that may lie just outside the range of an extreme is inside it, or else at that one place."""
    for extreme, index in product(filter(_is_of_few, all_atoms(goal)), reasoner.variables[-1:]):
        x, _, condition = reasoner.opened(extreme)
        if not goal.has(index) or extreme.has(index) or not (ends := range_of(x, conjuncts(condition))):
            continue
        first, last = ends
        for low, high, edge in ((first, index, first - 1), (index, last, last + 1)):
            is_open = not ordered(reasoner, low, high) and not reasoner.recall(compare(index, "==", edge))
            if is_open and ordered(reasoner, low - 1, high):
                options = compare(low, "<=", high), compare(index, "==", edge)
                outside = reasoner.assuming(is_beyond := compare(low, ">", high))
                outside.add(outside.prove(compare(high + 1, "<=", low)))
                at_edge = inferred(options[1], outside.prove(options[1]), dropping=[is_beyond])
                choice = inferred(any_of(*options), at_edge, reasoner.apply(deduction.opposition, options[0]))
                return reasoner.by_cases(goal, choice, options)
    return None


def by_optimisers(reasoner: Reasoner, goal: Term) -> Fact | None:
    if not 0 < sum(map(_is_of_few, all_atoms(goal))) <= _MAX_EXTREMES:
        return None
    return _at_optimisers(reasoner, goal)
