"""Claims in which a condition ties a symbol to a variable that moves, and in which a real symbol stands in an end.

Each is true or false by construction, with the tie honoured. The false ones are true if the symbol is held fixed.
"""

from .cases import known

_NAMES = ("y", "k", "p", "u", "theta", "a_1")


def _tie(rng, name, formula):
    """Conditions that make the symbol equal to the formula, in one of many disguises."""
    shift = rng.randint(1, 5)
    return rng.choice(
        [
            f"{name} == {formula}",
            f"{name} == {formula}",
            f"{formula} == {name}",
            f"{name} + {shift} == {formula} + {shift}",
            f"{name} == v - {shift}, v == {formula} + {shift}",
            f"v == {formula}, {name} == v",
            f"{name} == v, {formula} == v",
            f"{formula} <= {name} <= {formula}",
            f"{name} <= v, v <= {formula}, {formula} <= {name}",
            f"Abs({name} - ({formula})) <= 0",
            f"({name} - ({formula}))**2 == 0",
        ]
    )


def tied(rng):
    y, c, m, truth = rng.choice(_NAMES), rng.randint(2, 9), rng.randint(1, 3), rng.random() < 0.4
    # The statement, its last side with the tie and without, the tied symbol's formula, and the limit.
    left, honoured, ignored, formula, limit = rng.choice(
        [
            (f"Derivative(x*{y}, x)", f"{m + 1}*{y}", y, f"{c}*x**{m}", None),
            (f"Derivative(exp({y}), x, 1, 0)", f"{c}", "0", f"{c}*x", None),
            (f"Derivative(Derivative({y}, x), x)", f"{2 * c}", "0", f"{c}*x**2", None),
            (f"Limit({y}/x**{m}, x, oo)", f"1/{c}", "0", f"x**{m}/{c}", None),
            (f"Limit(x*{y}, x, 0)", f"{c}", "0", f"{c}/x", None),
            (f"Integral({y}, (x, 0, 1))", f"{c}/{m + 1}", y, f"{c}*x**{m}", None),
            (f"Sum({y}, (x, 1, 3))", f"{6 * c}", f"3*{y}", f"{c}*x", None),
            (f"log(x + {y})", f"log({c + 1}*x) + O(1/x)", "log(x) + O(1/x)", f"{c}*x", "x -> oo"),
            (f"exp(x*{y})", f"exp({c}) + O(x)", "1 + O(x)", f"{c}/x", "x -> 0+"),
        ]
    )
    options = {"limit": limit} if limit else rng.choice([{}, {}, {"let": ""}])
    return known(truth, f"{left} == {honoured if truth else ignored}", where=_tie(rng, y, formula), **options)


def loosely_tied(rng):
    """An inequality lets the symbol move with the variable, so that a limit for each fixed value says too little."""
    y, c = rng.choice(_NAMES), rng.randint(2, 9)
    bound = rng.choice([f"{y} <= {c}*x", f"{y} < x", f"{y} <= v, v <= x", f"x - {y} >= {c}", f"{y}/x <= 1"])
    statement, limit = rng.choice([(f"Limit({y}/x, x, oo) == 0", None), (f"{y} + x == x + O(1)", "x -> oo")])
    return known(False, statement, where=f"{y} > 0, {bound}", limit=limit)


def real_in_end(rng):
    """The claim holds where p is 0 or 1, and fails where it is 1/2."""
    p, c = rng.choice(("p", "x", "eps", "c")), 2 * rng.randint(1, 50)
    end, at_ends = rng.choice([(f"{c}*{p}", f"{c}*{p}**2"), (f"n*{p}", f"n*{p}**2"), (f"4**{p}", f"1 + 3*{p}")])
    return known(False, f"Sum(1, (j, 1, {end})) == {at_ends}", where=f"0 <= {p} <= 1, n >= 1")
