"""The kernel's general formulas against independent finite models."""

import random
from collections import Counter
from contextlib import suppress
from itertools import product

import pytest
from mpmath import mp
from scipy import stats

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.general.parts import replaced
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.instances import Instance
from asymptotix.trusted.kernel.laws import DISTRIBUTIONS
from asymptotix.trusted.kernel.rules import (
    averages,
    axioms,
    convexity,
    deduction,
    index_ranges,
    linear,
    measures,
    probability,
    rewriting,
)
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.kernel.stored_terms import StoredReader, StoredWriter
from asymptotix.trusted.kernel.tautologies import is_contradictory
from asymptotix.trusted.language.like_terms import collected
from asymptotix.trusted.language.operators import LAWS
from asymptotix.trusted.language.propositions import FALSE, TRUE, applied, compare, shape, strict_parts
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, TRUTH, declared
from asymptotix.trusted.language.terms import make, symbol
from tests.trusted.general import general, name_of, stated
from tests.trusted.models import Model, Unknown, drawn
from tests.trusted.reference import value

_ATOMS = [declared(TRUTH, name) for name in "abcd"]


def _claims(seed, count, template="{truth}", depth=3):
    rng = random.Random(seed)
    for _ in range(count):
        with suppress(InputError):
            yield stated(drawn(rng, template, depth)).conclusion


def _connected(rng, depth):
    if not depth or rng.random() < 0.2:
        return rng.choice([*_ATOMS, *_ATOMS, TRUE, FALSE])
    head, count = rng.choice([("Not", 1), ("Implies", 2), ("And", 2), ("Or", 2), ("And", 3), ("Or", 3)])
    return make(head, *(_connected(rng, depth - 1) for _ in range(count)))


def test_the_tableau_agrees_with_truth_tables():
    rng, model, seen = random.Random(1), Model(0), Counter()
    rows = [dict(zip((a.name for a in _ATOMS), row, strict=True)) for row in product((False, True), repeat=4)]
    for _ in range(1000):
        propositions = [_connected(rng, 3) for _ in range(rng.randint(1, 5))]
        is_impossible = not any(all(model.truth(p, row) for p in propositions) for row in rows)
        assert is_contradictory(propositions) == is_impossible, propositions
        seen[is_impossible] += 1
    assert min(seen.values()) > 200


def test_instances_agree_with_the_models():
    seen = Counter()
    for seed, claim in enumerate(_claims(2, 1000, depth=4)):
        model = Model(seed)
        with suppress(Unknown):
            wanted = model.truth(claim, {})
            found = Instance(model.dimension, model.as_values(claim.free | CHANCE.free), Context()).truth(claim, {})
            assert found in (wanted, None), (seed, claim)
            seen[found] += 1
    assert min(seen[True], seen[False]) > 200 > seen[None]


def test_stored_formulas_read_back():
    named = map(general, ["Mean + Tuple*Call > 0", "Lipschitz(F, c, K)", "Follows(X, Gamma(a, b))", "u == 0"])
    for term in (*_claims(3, 600, depth=4), *named, *map(symbol, ["log", "inf", "norm"])):
        writer = StoredWriter()
        text = writer.text(term)
        assert StoredReader(writer.sorts).term(text) == term


def test_formulas_of_one_shape_have_one_meaning():
    first, pairs = {}, 0
    for claim in _claims(4, 800, "ForAll(h({variable}, {variable}) > {variable}, ({variable}, mu), ({variable}, nu))"):
        if (other := first.setdefault(shape(claim), claim)) != claim:
            pairs += 1
            assert all(model.truth(claim, {}) == model.truth(other, {}) for model in map(Model, range(3)))
    assert pairs > 100


class _Draw:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def __call__(self, template, depth=2):
        return general(drawn(self.rng, template, depth))

    def like(self, binder, body=None):
        return make(binder.head, body or self("{number}", 1), *binder.args[1:])


def _instantiation(draw):
    """Of a sequent that is true only because declared functions are total."""
    total = draw(draw.rng.choice(["Sum(f(i), (i, x + 1, 2))", "Sum(f(i), (i, {end}, {end}))"]))
    each = measures.finitely_many((), total)
    universal = each.statement.hypotheses[0]
    term = deduction.totality((), universal.args[0].args[1].args[0])
    inside = deduction.propositional((), Sequent((), universal.args[0]), (term,))
    every = deduction.generalisation((), inside, universal.args[1])
    premise = deduction.propositional(
        (), Sequent(each.statement.hypotheses[1:], each.statement.conclusion), (each, every)
    )
    values = (name_of("f"), draw("i -> 1/(i - {end})")), ("x", draw("{end}"))
    return premise, values


def _linearity(draw):
    part, factor, constant = draw("{total}"), draw("{number}", 0), draw("{number}", 0)
    return draw.like(part, factor * part.args[0] + constant), ((factor, part),), constant


def _strictness(draw):
    claim = draw("{truth}", 3)
    return claim, draw.rng.choice([*strict_parts(claim), *claim.walk()])


def _cauchy_schwarz(draw):
    middle = draw("{total}")
    return middle, draw.like(middle, middle.args[0] ** 2), draw.like(middle), draw("{number}", 0)


def _factors(draw):
    smaller = draw("Product({number}, {range})", 1)
    return smaller, draw.like(smaller), draw.rng.random() < 0.3


def _domination(draw):
    mean = draw("E({number})")
    return mean, (draw.like(mean),)


def _ranged(draw):
    return draw(draw.rng.choice(["Sum({number}, {range})", "Product({number}, {range})", "Sum({vector}, {range})"]), 1)


def _same_terms(draw):
    old = draw(draw.rng.choice(["{total}", "Product({number}, {range})"]), 1)
    return old, draw.like(old, draw.rng.choice([old.body + 0 * draw("{number}", 1), None]))


def _same_pairs(draw):
    row, column = (draw.rng.choice(["0", "1", x, f"{x} + 1"]) + ", " + draw.rng.choice(["2", x]) for x in "ij")
    first, second = (draw.rng.choice(["0, 2", "1, 2", "0, 1"]) for _ in "ij")
    term = drawn(draw.rng, "h(i, j)*{number}", 0)
    return draw(f"Sum(Sum({term}, (j, {row})), (i, {first}))"), draw(f"Sum(Sum({term}, (i, {column})), (j, {second}))")


def _like_terms(draw):
    claim = draw("{truth} or f({end} - ({end} - {variable})) > {number}")
    return claim, collected(claim)


def _same_parts(draw):
    """One part is changed, or is only made undefined in some places."""
    old = draw(draw.rng.choice(["{total}", "{extreme}", "{universal}", "{number}", "{truth}", "{vector}"]))
    part = draw.rng.choice([part for part in old.walk() if part.args or part.value is not None] or [old])
    other = draw("{number}", 1)
    return old, replaced(old, part, draw.rng.choice([part + 0 * other, other, part / other * other]))


def _weighted_part(draw):
    """A goal that is a multiple of a premise, or a function of its sides, with any signs of comparison."""
    left, right, weight = draw("{number}", 1), draw("{number}", 1), draw("{number}", 1)
    assumed, claimed = (draw.rng.choice(["==", "<=", "<", ">="]) for _ in range(2))
    use = draw("x -> {number}") if assumed == "==" else weight
    sides = (applied(use, side) if assumed == "==" else weight * side for side in (left, right))
    return compare(next(sides), claimed, next(sides)), ((compare(left, assumed, right), use),), (), ()


def _fractions(draw):
    """A sum with a factor that is 1 where it is defined, or that only looks so."""
    a, b = (drawn(draw.rng, "{number}", 1) for _ in "ab")
    one = draw.rng.choice([f"{a}/({a} + {b}) + {b}/({a} + {b})", f"Abs({a})**2/({a})**2", f"Abs({a})/({a})"])
    total = drawn(draw.rng, "Sum(BODY, {range})", 1)
    first, second = (draw(total.replace("BODY", body), 0) for body in (f"f(i)*({one})", "f(i)"))
    return compare(first, "==", second), (), tuple(compare(end, "in") for end in first.ends), ()


_ARGUMENTS = {
    averages.linear_image: lambda draw: (draw("E({number})", 3),),
    linear.linear_algebra: lambda draw: draw.rng.choice([_weighted_part, _fractions])(draw),
    rewriting.same_parts: _same_parts,
    index_ranges.like_terms: _like_terms,
    index_ranges.same_terms: _same_terms,
    index_ranges.cutting: lambda draw: (_ranged(draw), draw("{end}")),
    index_ranges.few_terms: lambda draw: (_ranged(draw), draw.rng.randrange(3)),
    index_ranges.change_of_index: lambda draw: (_ranged(draw), draw("{end}"), draw.rng.random() < 0.5),
    index_ranges.same_pairs: _same_pairs,
    index_ranges.comparison_test: lambda draw: (total := draw("Sum({number}, {range})"), draw.like(total)),
    index_ranges.induction_over_range: lambda draw: (draw("x -> {comparison}", 1), draw("{end}"), draw("{end}")),
    convexity.extreme_of_few: lambda draw: (draw("Sup({number}, {range})"), draw("{end}")),
    deduction.specialisation: lambda draw: (draw("{universal}"), (draw("{number}"),)),
    deduction.instantiation: _instantiation,
    deduction.totality: lambda draw: (draw("{number}", 3),),
    deduction.strictness: _strictness,
    deduction.opposition: lambda draw: (draw("{comparison}", 3),),
    deduction.equals_for_equals: lambda draw: (draw("x -> {truth}", 3), draw("{number}", 0), draw("{number}", 1)),
    deduction.indicator: lambda draw: (draw("{truth}"),),
    measures.mean_linearity: _linearity,
    measures.positivity: lambda draw: (draw("{total}"), draw.rng.random() < 0.3),
    measures.finitely_many: lambda draw: (draw("Sum({number}, {range})"),),
    measures.domination: _domination,
    measures.exchange: lambda draw: (draw(draw.rng.choice(["Sum({total}, {range})", "E({total})"])),),
    measures.cauchy_schwarz: _cauchy_schwarz,
    measures.hoelder: lambda draw: (*_cauchy_schwarz(draw), draw(draw.rng.choice(["1/2", "1/3", "2", "-1"]))),
    measures.inner_product_of_integral: lambda draw: (draw("{vector}"), draw("Integral({vector}, (x, mu))")),
    measures.factor_by_factor: _factors,
    probability.independence: lambda draw: (draw("Independent(X, Y)"), (draw("x -> {number}"), draw("i -> {number}"))),
    convexity.extreme_is_bound: lambda draw: (draw("{extreme}"),),
    convexity.extreme_is_best: lambda draw: (draw("{extreme}"), draw("{number}", 0), draw("{number}", 1)),
    convexity.extreme_exists: lambda draw: (draw("{extreme}"), draw("{number}", 1), draw("{number}", 1)),
    axioms.bilinearity: lambda draw: (draw("{vector}"), draw("{vector}")),
    axioms.same_coefficients: lambda draw: (draw("{number}*u + v", 1), draw("v + {number}*u", 1)),
}


@pytest.mark.parametrize("rule", _ARGUMENTS, ids=lambda rule: rule.name)
def test_a_rule_gives_only_true_sequents(rule, count=150):
    met = 0
    for seed in range(count):
        with suppress(InputError, NoAnswer):
            sequent = rule((), *_ARGUMENTS[rule](_Draw(seed))).statement
            for model in map(Model, range(4 * seed, 4 * seed + 4)):
                model.tables[OMEGA.name] = {(): model.value(CHANCE, {})[0][1]}
                truth = model.judge(sequent)
                assert truth is not False, (seed, sequent, model.tables)
                met += bool(truth)
    assert met > 15


_BEYOND_MODELS = {"first_on_line", "last_on_line", "finite_dimension", *axioms.LAWS_OF_OPERATORS}


@pytest.mark.parametrize("name", [name for name in axioms.AXIOMS if name not in _BEYOND_MODELS])
def test_an_axiom_holds_in_the_models(name):
    """These models have no matrices. `test_a_law_holds` judges the axioms about those."""
    verdicts = Counter(Model(seed).judge(axioms.stated(name)) for seed in range(1500))
    assert verdicts[True] > 10 and not verdicts[False]


@pytest.mark.parametrize(("name", "extreme"), [("last_on_line", "Sup"), ("first_on_line", "Inf")])
def test_a_line_leaves_a_compact_set_at_a_member(name, extreme):
    wanted = stated(f"u + {extreme}(t, t, u + t*v in K)*v in K", "Compact(K)", "u + s*v in K", "norm(v) > 0")
    assert axioms.stated(name) == wanted


_PEERS = {
    "Bernoulli": (["1/3"], stats.bernoulli(1 / 3)),
    "Binomial": (["5", "1/3"], stats.binom(5, 1 / 3)),
    "Poisson": (["5/2"], stats.poisson(2.5)),
    "Geometric": (["1/3"], stats.geom(1 / 3)),
    "Gaussian": (["1/2", "3"], stats.norm(0.5, 3)),
    "Exponential": (["3"], stats.expon(scale=1 / 3)),
    "ChiSquared": (["5"], stats.chi2(5)),
    "Gamma": (["5/2", "3"], stats.gamma(2.5, scale=1 / 3)),
    "Uniform": (["-1", "3"], stats.uniform(-1, 4)),
}


@pytest.mark.parametrize("name", LAWS)
def test_a_law_is_scipys(name):
    (texts, peer), law = _PEERS[name], DISTRIBUTIONS[name]
    parameters = tuple(map(formula, texts))
    span, weight = law.support(parameters, symbol("x"))
    ends = [{"oo": mp.inf, "-oo": -mp.inf}.get(repr(end)) or value(end).real for end in span.outer]
    assert len(parameters) == LAWS[name] and Context().holds(*law.conditions(parameters))
    assert ends == list(peer.support()) and (span.head == "Sum") == hasattr(peer, "pmf")

    def moment(order):
        def term(x):
            return x**order * value(weight, x=str(x)).real

        return (
            sum(map(term, range(int(ends[0]), int(min(ends[1], 120)) + 1)))
            if span.head == "Sum"
            else mp.quad(term, ends)
        )

    assert [float(moment(order)) for order in range(3)] == pytest.approx([1, peer.mean(), peer.moment(2)])
