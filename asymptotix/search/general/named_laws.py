"""A comparison of means and probabilities whose laws are all known is a claim about numbers."""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import (
    by_template,
    closed_form,
    lightly,
    linearly,
    quickly,
    settle,
    thoroughly,
)
from asymptotix.search.general.definitions import meaning_at
from asymptotix.search.general.distributions import by_distribution, states_law, touching_radius
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.methods import over_family
from asymptotix.search.general.named_parts import Follows, ascending
from asymptotix.search.general.parts import all_atoms, distinct, is_explicit, replaced, subterms
from asymptotix.search.general.pieces import solutions
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.library import LIBRARY
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.kernel.rules.deduction import instantiated_sequent
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import COMPARING
from asymptotix.trusted.language.propositions import any_of, applied, compare, fresh_like
from asymptotix.trusted.language.sorts import OUTCOME, REAL, declared
from asymptotix.trusted.language.terms import ONE, ZERO, Term, mul, symbol

_OF_CHANCE = ("Mean", "ChanceOnEvent", "MeanOnEvent")
_INEQUALITIES = ("Lt", "Le", "Gt", "Ge")
_TAILS = {"IsPoisson": ("m", ["poisson_tail"]), "IsBinomial": ("np", ["binomial_tail", "binomial_ratio"])}
_VARIABLE = declared(REAL.of(OUTCOME), "X").name
_COUNTING = ("gamma", "binomial", "factorial")


def _closed(reasoner: Reasoner, term: Term) -> Term:
    """With the closed form of each sum and integral that has one, which becomes known."""
    for binder in filter(is_explicit, all_atoms(term)):
        known = next((value for value in reasoner.compared_with(binder, ["Eq"]) if not all_atoms(value)), None)
        if known is None and (fact := closed_form(reasoner, binder)) and reasoner.add(fact):
            _, known = fact.claim.args
        term = term if known is None else replaced(term, binder, known)
    return term


def _as_numbers(reasoner: Reasoner, goal: Term) -> Fact | None:
    return settle(reasoner, goal, quickly) or settle(reasoner, goal, lightly)


def _by_tail_bound(reasoner: Reasoner, goal: Term, lemma: str) -> Fact | None:
    """With a bound in the place of each Gaussian tail."""
    there, relaxed, bounds = reasoner.copy(), goal, []
    for call in distinct(part for part in subterms(goal) if part.head in ("erf", "erfc")):
        plain = closed_form(there, call.argument)
        argument = plain.claim.args[1] if plain else call.argument
        sign = 1 if there.attempt(compare(argument, ">="), CONDITION) else -1
        fact = there.standard(lemma, {"x": sign * argument})
        tail, bound = fact.claim.args
        forms = {("erfc", 1): tail, ("erfc", -1): 2 - tail, ("erf", 1): 1 - tail, ("erf", -1): tail - 1}
        if (same := _as_numbers(there, compare(call, "==", forms[call.head, sign]))) is None:
            return None
        bounds += [fact, same]
        relaxed = replaced(relaxed, call, replaced(forms[call.head, sign], tail, bound))
    if not bounds or (found := _as_numbers(there, relaxed)) is None:
        return None
    for fact in (*bounds, found):
        there.add(fact)
    return linearly(there, goal) or settle(there, goal, quickly, about=[*bounds, found])


def _positive(reasoner: Reasoner, term: Term) -> Fact:
    """Factor by factor."""
    if term.head == "mul":
        first, rest = term.args[0], mul(*term.args[1:])
        signs = [_positive(reasoner, part) for part in (first, rest)]
        return by_template(reasoner, "a*b > 0", "a > 0, b > 0", *signs, a=first, b=rest)
    if term.head in ("gamma", "rgamma", "pow"):
        base, *exponent = term.args
        reasoner.add(sign := _positive(reasoner, base))
        statement, values = ("x**y > 0", {"y": exponent[0]}) if exponent else (f"{term.head}(x) > 0", {})
        return by_template(reasoner, statement, "x > 0", sign, x=base, **values)
    return reasoner.prove(compare(term, ">"))


def _by_ratio(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Two masses have a simple ratio."""
    (left, right), op = goal.args, COMPARING[goal.head]
    if not all(side.head == "mul" and any(part.head in _COUNTING for part in side.walk()) for side in goal.args):
        return None
    there = reasoner.copy()
    sign, _ = (there.remember(_positive(there, side)) for side in (right, left))
    if not (ratio := closed_form(there, left / right)):
        return None
    _, value = ratio.claim.args
    bound = _as_numbers(there, compare(value, op, 1))
    where = f"b > 0, a/b == r, r {op} 1"
    return bound and by_template(there, f"a {op} b", where, sign, ratio, bound, a=left, b=right, r=value)


def _explicitly(reasoner: Reasoner, goal: Term) -> Fact | None:
    if fact := settle(reasoner, goal, quickly):
        return fact
    has_bound = goal.head != "Eq" and any(part.head == "exp" for part in subterms(goal))
    for lemma in ("gaussian_tail", "gaussian_ratio") if has_bound else ():
        with suppress(NoAnswer):
            if fact := _by_tail_bound(reasoner, goal, lemma):
                return fact
    with suppress(NoAnswer):
        if fact := _by_ratio(reasoner, goal):
            return fact
    explicit = any(map(is_explicit, all_atoms(goal)))
    return settle(reasoner, goal, lightly, explicit=explicit) or settle(reasoner, goal, thoroughly, explicit=explicit)


def _by_chernoff(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For an exponential bound on one tail of a Poisson or a binomial variable."""
    chance, bound = ascending(goal)
    event = chance.body.argument if chance.head == "Mean" and chance.body.head == "Indicator" else chance
    is_exponential = any(part.head == "exp" or (part.head == "pow" and part.exponent.free) for part in bound.walk())
    if event.head not in _INEQUALITIES or not is_exponential:
        return None
    for law in (fact.claim for fact in list(reasoner.others) if fact.claim.head in _TAILS):
        (names, lemmas), (function, _, parameters) = _TAILS[law.head], Follows.of(law)
        variable, (y,) = applied(function, chance.variable), fresh_like([symbol("y")], reasoner.names | goal.free)
        low, high = (replaced(side, variable, y) for side in ascending(event))
        if (high - low).has(chance.variable):
            continue
        threshold = low if high == y else high if low == y else next(solutions(high - low, ZERO, y))
        values = {
            _VARIABLE: function,
            "x": threshold,
            **dict(zip(names, parameters, strict=True)),
        }
        for lemma in (name + suffix for name in lemmas for suffix in ["" if high.has(y) else "_lower"]):
            there = reasoner.copy()
            with there.at_most(CONDITION), suppress(NoAnswer):
                instance = instantiated_sequent(LIBRARY[lemma].stated, tuple(values.items()))
                for condition in instance.hypotheses:
                    there.add(there.prove(condition))
                _, own = instance.conclusion.args
                if (rest := _as_numbers(there, compare(own, "<=", bound))) is not None:
                    tail = there.standard(lemma, values)
                    for fact in (rest, tail, there.prove(compare(chance, "<=", tail.claim.args[0]))):
                        there.add(fact)
                    return linearly(there, goal)
    return None


def _of_sure(reasoner: Reasoner, chance: Term) -> Fact | None:
    if not reasoner.attempt(Span.of(chance).everywhere(Span.of(chance).body(chance).argument)):
        return None
    return reasoner.apply(measures.mean_linearity, chance, (), ONE)


def _by_factors(reasoner: Reasoner, mean: Term) -> Fact | None:
    """The exponential moment of a sum of independent terms that all have the same one."""
    chance = Span.of(mean)
    body = chance.body(mean)
    totals = [factor for factor in body.argument.factors if factor.head == "Sum"] if body.head == "exp" else []
    if len(totals) != 1 or not (terms := reasoner.span_of(totals[0])).is_finite_sum:
        return None
    each = chance.over(replaced(body, totals[0], terms.body(totals[0])))

    def value_in(inner: Reasoner) -> Term:
        if (fact := by_distribution(inner, each)) is None:
            raise NoAnswer("the law of a term is not known")
        inner.add(fact)
        return _closed(inner, fact.claim.args[1])

    def of_a_term(inner: Reasoner, goal: Term) -> Fact:
        value_in(inner)
        return linearly(inner, goal) or inner.prove(goal)

    if (value := value_in(reasoner.inside(terms.variable, terms.inside))).has(terms.variable):
        return None
    there, factors = reasoner.copy(), Span("Product", terms.variable, terms.outer)
    there.add(there.within(terms.everywhere(compare(each, "==", value)), of_a_term))
    there.add(over_family(there, chance, body))
    there.add(there.apply(measures.factor_by_factor, factors.over(each), factors.over(value), True))
    return linearly(there, compare(mean, "==", factors.over(value)))


def by_laws(reasoner: Reasoner, goal: Term) -> Fact | None:
    if goal.head not in COMPARING or not any(part.head in _OF_CHANCE for part in subterms(goal)):
        return None
    if not states_law(reasoner):
        return None
    if goal.head in ("Le", "Ge") and reasoner.shared.library() and (fact := _by_chernoff(reasoner, goal)):
        return fact
    if (radius := touching_radius(reasoner, goal)) is not None:
        options = [compare(radius, ">"), compare(radius, "==")]
        return reasoner.by_cases(goal, reasoner.prove(any_of(*options)), options)
    there, plain = reasoner.copy(), goal
    while atom := next((each for each in all_atoms(plain) if each.head in _OF_CHANCE), None):
        if atom.head == "Mean" and atom.body.head == "Indicator" and there.cases and (sure := _of_sure(there, atom)):
            there.add(sure)
        stated = next((value for value in there.compared_with(atom, ["Eq"]) if not all_atoms(value)), None)
        if atom.head != "Mean" or stated is not None:
            value = meaning_at(there, atom) if stated is None else stated
        elif fact := by_distribution(there, atom) or _by_factors(there, atom):
            there.add(fact)
            value = _closed(there, fact.claim.args[1])
        else:
            return None
        plain = replaced(plain, atom, value)
    plain = _closed(there, plain)
    has_sum, had_sum = (any(atom.head == "Sum" for atom in all_atoms(each)) for each in (plain, goal))
    if (has_sum and not had_sum) or (found := _explicitly(there, plain)) is None:  # a tail sum is for Chernoff's method
        return None
    there.add(found)
    draw_facts(there, goal)
    return linearly(there, goal) or settle(there, goal, quickly, about=[found]) or there.attempt(goal, CONDITION)
