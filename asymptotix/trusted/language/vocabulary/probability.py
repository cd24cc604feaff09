"""What holds almost surely; and means, probabilities and variances given an event or a σ-algebra.

A conditional mean is one fixed version, defined at every outcome if the variable is integrable. Variables that agree
almost surely have the same one. Only what holds of it almost surely is known, so a statement about one is read so.
"""

from collections.abc import Callable, Iterator

from asymptotix.trusted.language.models import Bindings, Model, Scalars
from asymptotix.trusted.language.operators import (
    Law,
    Operator,
    Sizes,
    Slot,
    define,
    expect,
    gives,
    linear_sort,
    sort_of,
)
from asymptotix.trusted.language.propositions import (
    all_of,
    applied,
    compare,
    defined,
    implication,
    needs,
    variable_of,
    zero,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    REAL,
    TRUTH,
    Sort,
    parameters_of,
)
from asymptotix.trusted.language.terms import Term, add, make
from asymptotix.trusted.language.vocabulary.fields import known_to


def almost_surely(claim: Term, outcome: Term) -> Term:
    return make("AlmostSurely", make("Lambda", claim, outcome), CHANCE)


def mean_given(body: Term, field: Term, outcome: Term) -> Term:
    return make("MeanGiven", make("Lambda", body, outcome), field, CHANCE, outcome)


def _mean(variable: Term, chance: Term, change: Callable[[Term, Term], Term], *others: Term) -> Term:
    """The mean of a function of a variable's value and of the outcome."""
    outcome = variable_of(variable, *others)
    return make("Mean", change(applied(variable, outcome), outcome), outcome, chance)


def _chance(event: Term, chance: Term) -> Term:
    return _mean(event, chance, lambda holds, _: make("Indicator", holds))


def _as_variable(event: Term) -> Term:
    holds, outcome = event.args
    return make("Lambda", make("Indicator", holds), outcome)


def _mean_on_event(_: Sizes, variable: Term, event: Term, chance: Term) -> Term:
    """The variable need not be defined outside the event."""

    def restricted(x: Term, outcome: Term) -> Term:
        happens = applied(event, outcome)
        return make("Cases", x, happens, zero(sort_of(x))) if needs(x) else make("Indicator", happens) * x

    return _mean(variable, chance, restricted, event) / _chance(event, chance)


def _variance_on_event(_: Sizes, variable: Term, event: Term, chance: Term) -> Term:
    outcome = variable_of(variable, event)
    square = (applied(variable, outcome) - make("MeanOnEvent", variable, event, chance)) ** 2
    return make("MeanOnEvent", make("Lambda", square, outcome), event, chance)


def _conditional_variance(_: Sizes, variable: Term, field: Term, chance: Term, at: Term) -> Term:
    outcome = variable_of(variable, field)
    square = (applied(variable, outcome) - make("MeanGiven", variable, field, chance, outcome)) ** 2
    return make("MeanGiven", make("Lambda", square, outcome), field, chance, at)


def _facts_of_conditional_mean(_: Sizes, mean: Term) -> Iterator[Term]:
    """It is defined just if the variable is integrable. Then it is measurable, and has the same mean."""
    variable, field, chance, _at = mean.args
    outcome = variable_of(variable, mean)
    plain, version = _mean(variable, chance, lambda x, _: x), make("MeanGiven", variable, field, chance, outcome)
    same_mean = compare(make("Mean", version, outcome, chance), "==", plain)
    yield implication(defined(mean), defined(plain))
    yield implication(defined(plain), all_of(defined(mean), known_to(field, outcome, version), same_mean))


def _value_of_conditional_mean(model: Model, mean: Term, bound: Bindings) -> Scalars:
    variable, field, chance, at = mean.args
    (outcome,), body = parameters_of(variable)
    atoms, blocks = model.atoms(chance, outcome, bound), list(map(model.rational, model.of(field, bound)))
    values = [model.defined(body, {**bound, outcome.name: point}) for _, point in atoms]
    own = blocks[[point for _, point in atoms].index(model.of(at, bound))]
    rows = [(weight, row) for (weight, _), row, block in zip(atoms, values, blocks, strict=True) if block == own]
    mass = add(*(weight for weight, _ in rows))
    places = range(model.width(sort_of(mean)))
    return tuple(add(*(weight * row[place] for weight, row in rows)) / mass for place in places)


def _sort_of_variable(term: Term) -> Sort:
    variable, *_ = term.args
    return linear_sort(term, variable.body)


def _real_variable(term: Term) -> Sort:
    variable, *_ = term.args
    expect(term, [variable.body], [REAL])
    return REAL


_ON_EVENT, _GIVEN = (Slot.EVENT, Slot.CHANCE), (Slot.FIELD, Slot.CHANCE, Slot.OUTCOME)
_MEAN, _CHANCE, _VARIANCE = r"\mathbb{E}[#1 \mid #2]", r"\mathbb{P}(#1 \mid #2)", r"\operatorname{Var}(#1 \mid #2)"

define(
    Operator(
        "AlmostSurely",
        gives(TRUTH),
        (Slot.EVENT, Slot.CHANCE),
        name="AlmostSurely",
        text="AlmostSurely(#1)",
        latex=r"#1\text{ a.s.}",
        meaning=lambda _, event, chance: compare(_chance(event, chance), "==", 1),
        laws=(
            Law(
                "increasing_union",
                "the continuity of probability",
                "s in Integers, ForAll(P(Exists(W(i), (i, s, t))) <= c, (t, s, oo))",
                "P(Exists(W(i), (i, s, oo))) <= c",
            ),
        ),
    ),
    Operator(
        "MeanOnEvent", _sort_of_variable, (Slot.VARIABLE, *_ON_EVENT), "E", "E(#1 | #2)", _MEAN, meaning=_mean_on_event
    ),
    Operator(
        "ChanceOnEvent",
        gives(REAL),
        (Slot.EVENT, *_ON_EVENT),
        "P",
        "P(#1 | #2)",
        _CHANCE,
        meaning=lambda _, event, given, chance: (
            _mean(event, chance, lambda holds, at: make("Indicator", all_of(holds, applied(given, at))), given)
            / _chance(given, chance)
        ),
    ),
    Operator(
        "VarianceOnEvent",
        _real_variable,
        (Slot.VARIABLE, *_ON_EVENT),
        "Var",
        "Var(#1 | #2)",
        _VARIANCE,
        meaning=_variance_on_event,
    ),
    Operator(
        "MeanGiven",
        _sort_of_variable,
        (Slot.VARIABLE, *_GIVEN),
        "E",
        "E(#1 | #2)",
        _MEAN,
        facts=_facts_of_conditional_mean,
        laws=(
            Law(
                "partial_averaging",
                "the definition of the conditional mean",
                "Integrable(X), Integrable(Y*X), Measurable(Y, G)",
                "E(Y*E(X | G)) == E(Y*X)",
            ),
            Law("tower", "the tower rule", "Integrable(X), Measurable(H, G)", "E(E(X | G) | H) == E(X | H)"),
            Law("vector_tower", "the tower rule", "Integrable(xi), Measurable(H, G)", "E(E(xi | G) | H) == E(xi | H)"),
            Law(
                "known_factor",
                "monotone convergence",
                "X >= 0, Integrable(X), Measurable(Y, G), Integrable(Y*E(X | G))",
                "Integrable(Y*X)",
            ),
            Law(  # the conditional law meets the bound at each rational tilt, and by Fatou's lemma at all
                "known_tilt",
                "the sub-Gaussian bound at a known tilt",
                "ForAll(AlmostSurely(E(exp(s*X) | G) <= exp(s**2*c/2)), s), Measurable(Y, G)",
                "E(exp(Y*X - Y**2*c/2) | G) <= 1",
            ),
            Law("known_variable", "taking out what is known", "Integrable(X), Measurable(X, G)", "E(X | G) == X"),
        ),
        value=_value_of_conditional_mean,
        title="the tower rule",
    ),
    Operator(
        "ChanceGiven",
        gives(REAL),
        (Slot.EVENT, *_GIVEN),
        "P",
        "P(#1 | #2)",
        _CHANCE,
        meaning=lambda _, event, *given: make("MeanGiven", _as_variable(event), *given),
    ),
    Operator(
        "VarianceGiven",
        _real_variable,
        (Slot.VARIABLE, *_GIVEN),
        "Var",
        "Var(#1 | #2)",
        _VARIANCE,
        meaning=_conditional_variance,
    ),
)
