"""Methods that replace a goal by simpler ones with no calculus: closed forms, equations, cases, factors, logarithms."""

from collections.abc import Callable
from contextlib import suppress
from itertools import product

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.shapes import groups, in_order, switch_of
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.goals import INEQUALITIES, is_rising, is_strict, smaller_and_larger
from asymptotix.search.scalar.probing import ends_of, signs_seen
from asymptotix.search.scalar.spans import is_inside, variables_of, zeros_of
from asymptotix.trusted.kernel.rules import algebra, logic
from asymptotix.trusted.kernel.rules.calculus import gap_of
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import NEGATIVE, NONZERO, POSITIVE, Relation
from asymptotix.trusted.language.terms import BINDERS, MINUS_ONE, ZERO, Term, at, make, mul, outer_binders, symbol

_PIECEWISE = ("Abs", "Min", "Max", "sign", "Heaviside")
_REWRITTEN = (*BINDERS, *_PIECEWISE, "floor", "ceiling", "frac", "xlogy", "binomial", "sinc")


def _count(term: Term, heads: tuple[str, ...]) -> int:
    return sum(part.head in heads for part in term.walk())


def by_simplifying(space: Workspace, goal: Relation) -> Theorem | None:
    """Put in closed forms, and write out each piecewise function whose case is known."""
    if not _count(goal.difference, _REWRITTEN):
        return None
    simpler = Relation(space.context.simplify(goal.left), goal.op, space.context.simplify(goal.right))
    if _count(simpler.difference, _REWRITTEN) >= _count(goal.difference, _REWRITTEN) and not _count(
        goal.difference, tuple(BINDERS)
    ):
        return None
    return space.apply(logic.product, goal, (simpler,))


def by_elimination(space: Workspace, goal: Relation) -> Theorem | None:
    equations = [h for h in space.hypotheses if h.op == "=="]
    tests: list[Callable[[Relation], bool]] = [space.context.holds_evidently, space.context.holds]
    for holds, hypothesis in product(tests, equations):
        for name in sorted(
            hypothesis.free, key=lambda name: (name not in goal.free, symbol(name) != hypothesis.left, name)
        ):
            for value in ends_of(hypothesis, name):
                if (equation := Relation(symbol(name), "==", value)) != goal and holds(equation):
                    return space.apply(logic.eliminate, goal, symbol(name), value)
    return None


def by_cases(space: Workspace, goal: Relation) -> Theorem | None:
    """Split on the sign that an `Abs`, `Min` or `Max` turns on, or where a logarithm's companion in `xlogy` is 0."""
    for part in sorted(goal.difference.walk(into_binders=False), key=lambda part: part.size):
        if part.head not in (*_PIECEWISE, "xlogy", "sinc") or not part.free:
            continue
        if part.head == "xlogy":
            inner, _ = part.args
        else:
            inner = switch_of(part)
        weak = part.head in ("Abs", "Min", "Max")
        options = [Relation(inner, ">=")] if weak else [Relation(inner, ">"), Relation(inner, "<")]
        if weak and any(space.context.follows(Relation(inner, op)) for op in (">=", "<=")):
            continue
        for condition in options:
            if not space.context.follows(condition) and not space.context.follows(condition.opposite()):
                seen = signs_seen(space, inner)
                if weak and seen & NONZERO != NONZERO:
                    with suppress(NoAnswer):
                        return space.apply(logic.using, goal, (Relation(inner, ">=" if seen & POSITIVE else "<="),))
                if weak or inner.head != "symbol":
                    return space.apply(logic.cases, goal, condition)
                return space.apply(logic.pieces, goal, inner, (ZERO,))
    return None


def by_kinked_ends(space: Workspace, goal: Relation) -> Theorem | None:
    """Split on the side of an integrand's kink on which an end of the range lies."""
    for integral in (part for part in goal.difference.walk(into_binders=False) if part.head == "Integral"):
        kinks = (part for part in integral.body.walk(into_binders=False) if part.head == "Abs")
        for kink in (kink for kink in kinks if kink.has(integral.variable)):
            for end in (end for end in integral.ends if end.free):
                value = at(kink.argument, integral.variable, end)
                if not any(space.context.follows(Relation(value, op)) for op in (">=", "<=")):
                    if value.head == "symbol":
                        return space.apply(logic.pieces, goal, value, (ZERO,))
                    return space.apply(logic.cases, goal, Relation(value, ">"))
    return None


def by_sign(space: Workspace, goal: Relation) -> Theorem | None:
    """A difference that is not 0 because it has one sign."""
    seen = signs_seen(space, goal.difference) if goal.op == "!=" else 0
    if seen in (POSITIVE, NEGATIVE):
        return space.apply(algebra.weakening, goal, ">" if seen == POSITIVE else "<")
    for x in variables_of(goal) if seen else ():
        if points := tuple(point for point in zeros_of(space, goal.difference, x) if is_inside(space, x, point)):
            return space.apply(logic.pieces, goal, x, points)
    return None


def signed(space: Workspace, term: Term, *, strict: bool) -> Relation | None:
    """The relation with 0 that a term seems to have."""
    seen = signs_seen(space, term) & NONZERO
    if seen not in (POSITIVE, NEGATIVE):
        return None
    op = ">" if seen == POSITIVE else "<"
    return Relation(term, op if strict or space.context.follows(Relation(term, op)) else f"{op}=")


def by_factors(space: Workspace, goal: Relation) -> Theorem | None:
    """Drop the factors whose sign is evident, and treat each of the others alone."""
    if goal.op not in INEQUALITIES:
        return None
    difference, strict = space.tidy(goal.difference), is_strict(goal)
    factors, open_factors = [], 0
    for factor in difference.factors:
        base, exponent = factor.base_and_exponent
        relation = signed(space, factor, strict=strict or (exponent.integer or 0) < 0)
        if relation is None:
            points = [
                (x, p)
                for x in variables_of(Relation(base, "=="))
                for p in zeros_of(space, base, x)
                if is_inside(space, x, p)
            ]
            several = sum(signed(space, other, strict=False) is None for other in difference.factors) > 1
            if not (points and several):
                return None
            (x, point), *_ = points
            return space.apply(logic.pieces, goal, x, (point,))
        if not space.context.follows(relation):
            open_factors += 1
        factors.append(relation)
    if len([f for f in factors if f.free]) < 2 or (open_factors == 1 and not _is_simpler_alone(space, goal, factors)):
        return None
    return space.apply(logic.product, goal, tuple(factors))


def _is_simpler_alone(space: Workspace, goal: Relation, factors: list[Relation]) -> bool:
    """Clearing a denominator can hide a logarithm behind a coefficient; losing a symbol or a function is always
    good."""
    (hard,) = (factor.left for factor in factors if not space.context.follows(factor))
    alone, together = (
        {part for part in term.walk() if part.head not in ("add", "mul", "pow", "number")}
        for term in (hard, space.tidy(goal.difference))
    )
    powers = (factor.left.base_and_exponent for factor in factors)
    return alone < together or all(exponent.value is None or exponent.value > 0 for _, exponent in powers)


def by_exponentiating(space: Workspace, goal: Relation) -> Theorem | None:
    """A rational combination of logarithms compares with 0 as a product of powers does with 1."""
    forms, pieces = space.context.forms, space.element(goal.difference).pieces()
    atoms = [forms.sole_atom(unit) for _, unit in pieces if space.term(unit).free]
    if goal.op in INEQUALITIES and atoms and all(atom and atom.kind == "log" for atom in atoms):
        return space.apply(algebra.by_exponentials, goal)
    return None


def by_taking_logarithms(space: Workspace, goal: Relation) -> Theorem | None:
    """Compare the logarithms of two positive sides, of which one is a product with a moving exponent or a gamma."""
    if goal.op not in INEQUALITIES:
        return None
    forms, element = space.context.forms, space.element(gap_of(goal))
    indices = [
        i
        for i in element.generators
        if forms.atoms[i].term.free and (forms.atoms[i].kind == "exp" or forms.atoms[i].term.head in ("gamma", "pow"))
    ]
    if not indices:
        return None
    op = ">" if is_strict(goal) else ">="
    smaller, larger = smaller_and_larger(goal)
    sides = [(larger, smaller)]
    parts = [space.term(part) for part in groups(space, element.numerator, indices)]
    if len(parts) > 1 and signs_seen(space, space.term(element.denominator)) == POSITIVE:
        alone = max(parts, key=lambda part: part.size) / space.term(element.denominator)
        rest = gap_of(goal) - alone
        sides += [(space.tidy(a), space.tidy(-b)) for a, b in ((alone, rest), (rest, alone))]
    for larger, smaller in sides:
        if signs_seen(space, smaller) != POSITIVE or not any(
            _is_product_of_powers(space, side, indices) for side in (larger, smaller)
        ):
            continue
        positive = tuple(Relation(side, ">") for side in (smaller, larger))
        if not space.context.holds(*positive):
            return by_closed_ends(space, goal)
        plain = Relation(larger, op, smaller)
        with suppress(NoAnswer):
            theorem = _compare_logarithms(space, plain)
            flip = (Relation(MINUS_ONE, "<"),) if is_rising(goal) else ()
            return theorem if plain == goal else space.apply(logic.product, goal, (*flip, plain), offered=[theorem])
    return None


def _compare_logarithms(space: Workspace, goal: Relation) -> Theorem:
    stated = Relation(make("log", goal.left), goal.op, make("log", goal.right))
    simple = Relation(space.context.simplify(stated.left), goal.op, space.context.simplify(stated.right))
    offered = [space.apply(logic.product, stated, (simple,))] if simple != stated else []
    return space.apply(algebra.by_logarithms, goal, 1, offered=offered)


def _is_product_of_powers(space: Workspace, side: Term, indices: list[int]) -> bool:
    _, monomial, _ = space.element(side).factors()
    return any(index in monomial for index in indices)


def by_vanishing_bases(space: Workspace, goal: Relation) -> Theorem | None:
    """A power with a moving exponent has a logarithm only once the case of a zero base is taken apart."""
    for power in (part for part in space.tidy(goal.difference).walk() if part.head == "pow" and part.exponent.free):
        base, exponent = power.args
        inner = exponent if base == ZERO else base
        may_vanish = space.context.follows(Relation(inner, ">=")) and not space.context.follows(Relation(inner, ">"))
        if may_vanish and (theorem := _apart_from_zeros(space, goal, inner)) is not None:
            return theorem
    return None


def by_bases_in_sums(space: Workspace, goal: Relation) -> Theorem | None:
    """The value of a sum of powers is found for each sign of their bases apart."""
    for binder in outer_binders(goal.difference) if goal.op == "==" else ():
        powers = (factor.base_and_exponent for factor in binder.body.factors if binder.head == "Sum")
        bases = (b for b, exponent in powers if exponent.has(binder.variable) and not b.has(binder.variable))
        if (theorem := _apart_from_zeros(space, goal, mul(*bases))) is not None:
            return theorem
    return None


def _apart_from_zeros(space: Workspace, goal: Relation, term: Term) -> Theorem | None:
    for x in variables_of(Relation(term, "==")):
        if points := [p for p in zeros_of(space, term, x) if not space.context.follows(Relation(x, "!=", p))]:
            return space.apply(logic.pieces, goal, x, in_order(space, points))
    return None


def by_closed_ends(space: Workspace, goal: Relation) -> Theorem | None:
    """Take apart an end of a range that the hypotheses allow."""
    for x in variables_of(goal):
        weak = [h for h in space.hypotheses if h.op in ("<=", ">=") and x.name in h.free]
        ends = (end for hypothesis in weak for end in ends_of(hypothesis, x.name))
        allowed = [end for end in ends if not space.context.holds_evidently(Relation(x, "!=", end))]
        if allowed and (x not in space.context.integer_symbols or not allowed[0].free):
            return space.apply(logic.pieces, goal, x, (allowed[0],))
    return None


def by_unfolding(space: Workspace, goal: Relation) -> Theorem | None:
    """A hypothesis `Abs(u) <= b` gives two ends, if b is not a number that gave them already."""
    for h in (h for h in space.hypotheses if h.op in INEQUALITIES):
        small, large = smaller_and_larger(h)
        above, below = (">", "<") if is_strict(h) else (">=", "<=")
        if small.head == "Abs" and small.free & goal.free:
            ends = Relation(small.argument, above, -large), Relation(small.argument, below, large)
            if not all(map(space.context.holds_evidently, ends)):
                return space.apply(logic.using, goal, ends)
    return None


def by_hypothesis(space: Workspace, goal: Relation) -> Theorem | None:
    """A hypothesis about the same special functions, such as an induction's, may differ from the goal by less."""

    def special(term: Term) -> set[Term]:
        return {part for part in space.tidy(term).walk() if part.head in ("gamma", "polygamma", "zeta") and part.free}

    for hypothesis in (h for h in space.hypotheses if h.op in INEQUALITIES and goal.op in INEQUALITIES):
        rest = gap_of(goal) - gap_of(hypothesis)
        if not outer_binders(rest) and special(goal.difference) and not special(rest):
            fact = Relation(space.tidy(rest), ">" if is_strict(goal) and not is_strict(hypothesis) else ">=")
            proof = Workspace(tuple(h for h in space.hypotheses if h != hypothesis), space.search)
            if proof.proves(proof.hypotheses, fact):
                theorem = space.apply(logic.instance, fact, fact, proof.hypotheses, ())
                return space.apply(logic.using, goal, (fact,), offered=[theorem])
    return None
