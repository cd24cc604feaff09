"""The outlines that prove a Chernoff bound, and what follows from one."""

from dataclasses import replace

from asymptotix.search.steering.outline_reader import read_outline
from asymptotix.search.steering.outlines import Outline
from asymptotix.search.steering.tails import TailPlan, terms_of
from asymptotix.trusted.language.conditions import Conditions, Relation, free_in
from asymptotix.trusted.language.propositions import proposition_of
from asymptotix.trusted.language.reader import Clauses
from asymptotix.trusted.language.terms import Term, at, fresh_symbol, make, substitute, symbol

EARLIER = "`bound`"


def _stated(plan: TailPlan, bound: Term, where: Conditions, proof: str, values: dict[str, Term]) -> Outline:
    """The claim that the tail is at most a bound. `values` replace symbols of the question."""
    tail = plan.tail
    taken = free_in((*terms_of(tail), bound, tail.t, *values.values())) | free_in(where)
    names = {name: fresh_symbol(name, taken) for name in ("i", "X", "S", "c", "tau")}
    n, threshold, mgf = (substitute(term, values) for term in (tail.n, tail.threshold, plan.mgf))
    tilts = " and ".join(str(condition.substitute(values)) for condition in plan.tilts)
    moments = f"ForAll(E(exp({tail.t}*{{X}}({{i}}))) {'<=' if tail.is_bound else '=='} {mgf}, {tail.t}, {tilts})"
    law = f"Follows({{X}}({{i}}), {tail.law}({', '.join(str(substitute(p, values)) for p in tail.parameters)}))"
    event = f"P({{S}} {'>=' if tail.side > 0 else '<='} {n * threshold})"
    statement, known, let, proof = (
        text.format(**names, moments=moments.format(**names), event=event.format(**names))
        for text in (
            f"{{event}} <= {bound}",
            f"Independent({{X}}({{i}})), {law if tail.law else moments}",
            f"for {{i}} from 1 to {n}; random {{X}}({{i}}); {{S}} = Sum({{X}}({{i}}), {{i}})",
            proof,
        )
    )
    conditions = (c for c in (*(c.substitute(values) for c in tail.where), *where) if c.free or values)
    return read_outline(Clauses(statement, [let], [known]), [proof]).given(*map(proposition_of, conditions))


def bound_outline(plan: TailPlan) -> Outline:
    tail, tilt = plan.tail, symbol("{tau}")
    total, exponent = tail.n * tail.threshold, at(plan.exponent, tail.t, tilt)
    middle = "" if plan.mgf.head == "exp" else f"{at(plan.mgf, tail.t, tilt)} == "
    lines = [
        *["{moments}"] * bool(tail.law),
        f"let {tilt} = {plan.tilt}; let {{c}}({{i}}) = {exponent}",
        *(str(condition.substitute({tail.t.name: tilt})) for condition in plan.tilts),
        f"E(exp({tilt}*{{X}}({{i}}))) <= {middle}exp({{c}}({{i}})) at {tilt}",
        f"{{event}} <= exp(Sum({{c}}({{i}}), {{i}}) - {tilt}*({total})) == exp({tail.n * exponent - tilt * total}) "
        f"== {plan.bound} by chernoff{'_lower' * (tail.side < 0)}"
        f"(X = {{X}}, t = {tilt}, c = {{c}}, s = {total}, n = {tail.n})",
    ]
    return _stated(plan, plan.bound, (), "\n".join(lines), {})


def consequence(plan: TailPlan, bound: Term, where: Conditions, values: dict[str, Term]) -> Outline:
    """A weaker bound from the earlier one, perhaps at given values of its symbols."""
    rate, n = (substitute(term, values) for term in (plan.rate, plan.tail.n))
    least = -bound.args[0] if bound.head == "exp" else -make("log", bound)
    given = ", ".join(f"{name} = {value}" for name, value in values.items())
    cited = f"{EARLIER}({given})" if given else EARLIER
    proof = f"{n * rate} >= {least}\n{{event}} <= {make('exp', -n * rate)} <= exp({-least}) by {cited}"
    return _stated(plan, bound, where, proof, values)


def weakened(plan: TailPlan, rate: Term, where: Conditions) -> TailPlan:
    return replace(plan, rate=rate, tail=replace(plan.tail, where=(*plan.tail.where, *where)))


def optimality(plan: TailPlan) -> tuple[Conditions, Conditions]:
    """The chain that says that no tilt gives more than the best one, and its conditions."""
    gain = plan.tail.threshold * plan.tail.t - plan.exponent
    best = at(gain, plan.tail.t, plan.tilt)
    where = [c for c in plan.tail.where if not c.free <= plan.tail.n.free or not c.free.isdisjoint(gain.free)]
    return (Relation(gain, "<=", best), *[Relation(best, "==", plan.rate)] * (best != plan.rate)), (*where, *plan.tilts)
