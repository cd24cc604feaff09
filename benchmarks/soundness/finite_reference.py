"""The value of a general formula in a finite instance, in floating point, by NumPy and SciPy.

It reads an instance as the kernel does, and shares no other code with it. A variable with infinitely many values runs
over a grid, so `is_sampled` says whether an answer is only a guess. A property that speaks of all points, such as
convexity, has no computation of its own: it is judged by its meaning.
"""

import math
from collections import Counter
from contextlib import suppress
from itertools import product
from operator import eq, ge, gt, le, lt, ne

import numpy as np
from scipy import linalg, optimize, special, stats

from asymptotix.trusted.language.operators import OPERATORS, PROPERTIES, sort_of
from asymptotix.trusted.language.properties import meaning_of
from asymptotix.trusted.language.propositions import TRUE, conjuncts
from asymptotix.trusted.language.sorts import CHANCE, OUTCOME, Kind, parameters_of, plain_name
from asymptotix.trusted.language.terms import make, number

_NODES = 24  # of the quadrature of a slope along a segment
_BY_MEANING = ("IsNorm", "Closed", "Differentiable", "Smooth", "Subgradient", "Filtration", "OrderAt", "NegligibleAt")
_COMPARISONS = {"Eq": eq, "Ne": ne, "Lt": lt, "Le": le, "Gt": gt, "Ge": ge}
_ZERO, _STEP, _LONG_STEP = 1e-9, 1e-5, 1e-2
_NUMBERS = (0.0, 1.0, -1.0, 0.5, 2.0, -2.0, 3.0)
_ANGLES = 180


class Undefined(Exception):
    pass


class Unknown(Exception):
    """The reference has no opinion."""


def _require(condition):
    if not condition:
        raise Undefined


def _is_whole(x):
    return abs(x - round(x)) < _ZERO


def _at(array, *indices):
    _require(all(_is_whole(k) and 1 <= k <= size for k, size in zip(indices, array.shape, strict=True)))
    return array[tuple(round(k) - 1 for k in indices)]


def _power(base, exponent):
    base = 0.0 if abs(base) < _ZERO**1.5 else float(base)
    _require((base != 0 or exponent >= 0) and (base >= 0 or _is_whole(exponent)))
    return base ** (round(exponent) if base < 0 else float(exponent))


def _log(x):
    _require(x > _ZERO)
    return math.log(x)


def _xlogy(x, y):
    _require(y > 0 or x == 0)
    return special.xlogy(x, y)


def _p_norm(x, p):
    _require(p > 0)
    return linalg.norm(x, p)


def _is_symmetric(matrix):
    return np.allclose(matrix, matrix.T)


def _is_definite(matrix):
    return _is_symmetric(matrix) and linalg.eigvalsh(matrix).min() > _ZERO


def _is_semidefinite(matrix):
    return _is_symmetric(matrix) and linalg.eigvalsh(matrix).min() > -_ZERO


def _inverse(matrix):
    _require(abs(linalg.det(matrix)) > _ZERO)
    return linalg.inv(matrix)


def _matrix_power(matrix, exponent):
    if _is_whole(exponent):
        return np.linalg.matrix_power(_inverse(matrix) if exponent < 0 else matrix, abs(round(exponent)))
    if not _is_symmetric(matrix):
        raise Unknown
    _require(_is_semidefinite(matrix) if exponent > 0 else _is_definite(matrix))
    values, vectors = linalg.eigh(matrix)
    return vectors * np.where(values < _ZERO, 0, values) ** exponent @ vectors.T


def _logarithm(matrix):
    if not _is_symmetric(matrix):
        raise Unknown
    _require(_is_definite(matrix))
    return linalg.logm(matrix)


def _spectrum(matrix):
    values = linalg.eigvals(matrix)
    if not _is_symmetric(matrix) and len(set(values.round(3))) < len(values):
        raise Unknown  # a repeated eigenvalue has few correct digits
    _require(np.allclose(values.imag, 0))
    return np.sort(values.real)[::-1]


def _in_simplex(p):
    return p.min() > -_ZERO and abs(p.sum() - 1) < _ZERO


def _of_distributions(function):
    def value(*distributions):
        _require(all(map(_in_simplex, distributions)))
        if np.isinf(found := function(*distributions)):
            raise Unknown
        return found

    return value


def _chi_square(p, q):
    return math.inf if (p[q == 0] > 0).any() else (p[q > 0] ** 2 / q[q > 0]).sum() - 1


_relative_entropy = _of_distributions(lambda p, q: special.rel_entr(p, q).sum())

# The operators that take values.
_OF_VALUES = {
    "add": lambda *terms: sum(terms), "mul": lambda *factors: math.prod(factors), "pow": _power, "Abs": abs,
    "Max": max, "Min": min, "exp": math.exp, "log": _log, "xlogy": _xlogy, "dot": np.dot, "norm": linalg.norm,
    "Coordinate": _at, "Entry": _at, "PNorm": _p_norm, "MaxNorm": lambda x: linalg.norm(x, np.inf),
    "SupportSize": lambda x: np.count_nonzero(x.round(9)), "InSimplex": _in_simplex, "Apply": np.matmul,
    "MatMul": np.matmul, "Outer": np.outer, "Transposed": np.transpose, "Inverse": _inverse, "MatPow": _matrix_power,
    "MatExp": linalg.expm, "MatLog": _logarithm, "PseudoInverse": lambda a: linalg.pinv(a, atol=_ZERO),
    "LeastSingularValue": lambda a: linalg.svdvals(a).min(),
    "Diagonal": np.diag, "Trace": np.trace, "Determinant": linalg.det, "FrobeniusNorm": linalg.norm,
    "OperatorNorm": lambda a: linalg.norm(a, 2), "NuclearNorm": lambda a: linalg.norm(a, "nuc"),
    "LargestEigenvalue": lambda a: _spectrum(a)[0], "LeastEigenvalue": lambda a: _spectrum(a)[-1],
    "Eigenvalue": lambda a, k: _at(_spectrum(a), k), "Symmetric": _is_symmetric, "PositiveDefinite": _is_definite,
    "PositiveSemidefinite": _is_semidefinite, "Whole": _is_whole, "NotWhole": lambda x: not _is_whole(x),
    "Loewner": lambda a, b: _is_symmetric(a) and _is_semidefinite(b - a),
    "StrictLoewner": lambda a, b: _is_symmetric(a) and _is_definite(b - a),
    "EntropyOfMasses": _of_distributions(stats.entropy), "RelativeEntropy": _relative_entropy,
    "TotalVariation": _of_distributions(lambda p, q: 1 - np.minimum(p, q).sum()),
    "ChiSquare": _of_distributions(_chi_square),
    "Hellinger": _of_distributions(lambda p, q: 2 - 2 * np.sqrt(p * q).sum()),
    "CoinEntropy": lambda p, q: _relative_entropy(np.array([p, 1 - p]), np.array([q, 1 - q])),
    "Carries": lambda atoms, x: any(np.allclose(x, point) for _, point in atoms),
}  # fmt: skip


def _key(value):
    return tuple(np.ravel(value).astype(float).round(8))


def _entropy(weights, keys):
    masses = Counter()
    for weight, key in zip(weights, keys, strict=True):
        masses[key] += weight
    return stats.entropy(list(masses.values()))


def _entropy_given(weights, keys, blocks):
    """The mean of the entropies on the blocks."""
    places = [[k for k, other in enumerate(blocks) if other == block] for block in set(blocks)]
    return sum(weights[ks].sum() * _entropy(weights[ks], [keys[k] for k in ks]) for ks in places)


def _variance(values, weights):
    return np.average(np.square(values), weights=weights) - np.average(values, weights=weights) ** 2


class Reference:
    """`grids` has the points over which a variable of some name runs, in place of the usual ones."""

    def __init__(self, dimension, values, grids=None, tolerance=1e-7):
        self.dimension, self.values, self.grids, self.tolerance = dimension, values, grids or {}, tolerance
        self.is_sampled = False

    def _shape(self, sort):
        return tuple(self.dimension if s.size is None else round(self.value(s.size, {})) for s in sort.spaces)

    def _entry(self, term, bound):
        name, *arguments = term.args or (term,)
        parameters, body = parameters_of(self.values[name.name])
        given = [self.value(argument, bound) for argument in arguments]
        if body.head == "Table":
            keys, entries = body.args[::2], body.args[1::2]
            table = {_key(self.value(key, {})): entry for key, entry in zip(keys, entries, strict=True)}
            body = table.get(_key(np.hstack(given)), entries[0])
        elif body.head == "Steps":
            body = self._step(body, given)
        found = self.value(body, {parameter.name: x for parameter, x in zip(parameters, given, strict=True)})
        sort = sort_of(term)
        return np.reshape(found, self._shape(sort)) if sort.kind in (Kind.VECTOR, Kind.MATRIX) else found

    def _step(self, steps, given):
        """The rows are narrowed one column at a time."""
        rows = every_row = list(zip(steps.args[::2], steps.args[1::2], strict=True))
        for place, x in enumerate(given):
            if steps.args[0].args[place].head == "number":
                column = sorted(self.value(key.args[place], {}) for key, _ in every_row)
                level = column[max(np.searchsorted(column, x + _ZERO) - 1, 0)]
                rows = [(key, entry) for key, entry in rows if self.value(key.args[place], {}) == level]
        return rows[-1][1] if rows else steps.args[1]

    def truth(self, claim, bound):
        try:
            return bool(self.value(claim, bound))
        except Undefined:
            return False

    def value(self, term, bound):
        head = term.head
        if head == "number":
            return int(term.value.p) / int(term.value.q)
        if head in ("symbol", "Call"):
            return bound[term.name] if term.name in bound else self._entry(term, bound)
        if head in _OF_VALUES:
            return _OF_VALUES[head](*(self.value(arg, bound) for arg in term.args))
        if head in _COMPARISONS:
            left, right = (self.value(side, bound) for side in term.args)
            gaps = np.where(np.isclose(left, right, rtol=self.tolerance, atol=self.tolerance), 0, left - right)
            return np.all(_COMPARISONS[head](gaps, 0))
        if head in PROPERTIES and head != "Compact":
            return self.truth(meaning_of(term), bound)
        if head in _BY_MEANING:
            return self.truth(OPERATORS[head].meaning(lambda _: number(self.dimension), *term.args), bound)
        for method in (self._logical, self._total, self._extreme, self._of_function, self._random):
            if (found := method(term, bound)) is not None:
                return found
        raise Unknown(head)

    def _logical(self, term, bound):
        match term.head, term.args:
            case (("And" | "Or"), parts):
                return (all if term.head == "And" else any)(self.truth(part, bound) for part in parts)
            case "Not", (inner,):
                return not self.truth(inner, bound)
            case "Implies", (condition, consequence):
                return not self.truth(condition, bound) or self.truth(consequence, bound)
            case "ForAll", (body, x):
                condition, _ = body.args if body.head == "Implies" else (TRUE, body)
                return all(self.truth(body, {**bound, x.name: point}) for point in self._range(x, condition, bound))
            case "Indicator", (event,):
                return float(self.truth(event, bound))
            case "Cases", (value, condition, otherwise):
                return self.value(value if self.truth(condition, bound) else otherwise, bound)
            case "Formula", (formula,):
                try:
                    return self.value(formula, bound)
                except Undefined:
                    return np.zeros(self._shape(sort_of(formula))) + 0
            case "Tuple", parts:
                return np.array([self.value(part, bound) for part in parts])
            case "Atoms", parts:
                values = [self.value(part, bound) for part in parts]
                return [(weight, x) for weight, x in zip(values[::2], values[1::2], strict=True) if weight]
            case "basis", (index, *_):
                (size,) = self._shape(sort_of(term))
                return 1.0 * (np.arange(1, size + 1) == self.value(index, bound))
            case "Identity", _:
                return np.eye(*self._shape(sort_of(term)))
            case (("FirstAxes" | "LastAxes"), _):
                rows, columns = self._shape(sort_of(term))
                return np.eye(rows, columns, columns - rows if term.head == "LastAxes" else 0)
            case "Dimension", (size, *space):
                (actual,) = self._shape(sort_of(*space)) if space else (self.dimension,)
                return self.value(size, bound) == actual
        return None

    def _total(self, term, bound):
        match term.head, term.args:
            case (("Sum" | "Product"), (body, x, *ends)):
                first, last = (self.value(end, bound) for end in ends)
                if not (_is_whole(first) and _is_whole(last)):
                    raise Unknown
                atoms = [(1, float(k)) for k in range(round(first), round(last) + 1)]
            case ("Integral", (body, x, *ends)) if body.head == "dot" and body.args[0].head == "Gradient":
                first, last = (self.value(end, bound) for end in ends)
                nodes, weights = np.polynomial.legendre.leggauss(_NODES)
                half = (last - first) / 2
                atoms = zip(half * weights, first + half * (1 + nodes), strict=True)
            case ("Mean", (body, x, measure)):
                atoms = self.value(measure, bound)
            case "ProductOver", (function, members):
                (body, x), atoms = function.args, self.value(members, bound)
            case _:
                return None
        terms = [weight * self.value(body, {**bound, x.name: point}) for weight, point in atoms]
        return math.prod(terms) if "Product" in term.head else sum(terms, np.zeros(self._shape(sort_of(term)))) + 0

    def _grid(self, x, *, is_fine):
        self.is_sampled = True
        if plain_name(x.name) in self.grids:
            return self.grids[plain_name(x.name)]
        if not (shape := self._shape(sort_of(x))):
            return np.linspace(-4, 4, 161) if is_fine else _NUMBERS
        points = [np.reshape(point, shape) for point in product(_NUMBERS[:3], repeat=math.prod(shape))]
        if is_fine and shape not in ((1,), (2,)):
            raise Unknown
        angles = np.linspace(0, 2 * np.pi, _ANGLES, endpoint=False) if is_fine and shape == (2,) else ()
        return points + [np.array([np.cos(angle), np.sin(angle)]) for angle in angles]

    def _range(self, x, condition, bound, *, is_fine=False):
        """Points among which are those that meet the condition."""
        measures, lows, highs = [CHANCE] if sort_of(x) == OUTCOME else [], [], []
        for part in conjuncts(condition):
            match part.head, part.args:
                case "Carries", (measure, point) if point == x:
                    measures.append(measure)
                case "Le", (low, high) if high == x and not low.has(x):
                    lows.append(math.ceil(self.value(low, bound)))
                case "Le", (low, high) if low == x and not high.has(x):
                    highs.append(math.floor(self.value(high, bound)))
        for measure in measures:
            return [point for _, point in self.value(measure, bound)]
        if lows and highs and make("Whole", x) in conjuncts(condition):
            return [float(k) for k in range(max(lows), min(highs) + 1)]
        return self._grid(x, is_fine=is_fine)

    def _graph(self, pair, x, bound):
        """The values on a range, each with its point."""
        value, inside = pair.args
        places = ({**bound, x.name: point} for point in self._range(x, inside, bound, is_fine=True))
        return [(self.value(value, there), there[x.name]) for there in places if self.truth(inside, there)]

    def _extreme(self, term, bound):
        sign = -1 if term.head in ("Sup", "Maximum", "ArgMax", "Maximises") else 1
        if term.head in ("Sup", "Inf"):
            graph = self._graph(*term.args, bound)
        elif term.head in ("Maximum", "Minimum", "ArgMax", "ArgMin", "Maximises", "Minimises"):
            *_, ranged = term.args
            graph = self._graph(*ranged.args, bound)
        else:
            return None
        if term.head in ("Maximises", "Minimises"):
            (pair, x), (member, _) = ranged.args, term.args
            (value, inside), there = pair.args, {**bound, x.name: self.value(member, bound)}
            own = self.value(value, there)
            return self.truth(inside, there) and all(sign * (other - own) >= -self.tolerance for other, _ in graph)
        _require(graph)
        best, point = min(graph, key=lambda pair: (round(sign * pair[0], 9), _key(pair[1])))
        return point if term.head.startswith("Arg") else best

    def _gradient(self, function, point, bound):
        body, x = function.args
        steps = np.eye(np.size(point)).reshape(-1, *np.shape(point)) * _STEP
        below, above = (np.array([self.value(body, {**bound, x.name: point + s * h}) for h in steps]) for s in (-1, 1))
        slopes = (above - below) / (2 * _STEP)
        bends = (above + below - 2 * self.value(body, {**bound, x.name: point})) / _STEP
        _require(np.abs(bends).max() < 1e-2 * (1 + np.abs(slopes).max()))
        return slopes.reshape(np.shape(point)) + 0

    def _projection(self, point, holds, bound):
        """Onto a convex set that inequalities give."""
        inside, x = holds.args
        if self.truth(inside, {**bound, x.name: point}):
            return point
        if any(part.head != "Le" for part in conjuncts(inside)):
            raise Unknown

        def margins(y):
            there = {**bound, x.name: y.reshape(np.shape(point)) + 0}
            sides = (part.args for part in conjuncts(inside))
            return [self.value(high, there) - self.value(low, there) for low, high in sides]

        start, within = np.ravel(point), {"type": "ineq", "fun": margins}
        nearest = optimize.minimize(lambda y: np.square(y - start).sum(), start, constraints=within, tol=1e-13)
        return nearest.x.reshape(np.shape(point)) + 0

    def _of_function(self, term, bound):
        match term.head, term.args:
            case "Gradient", (function, point):
                return self._gradient(function, self.value(point, bound), bound)
            case "Hessian", (function, point):
                there = self.value(point, bound)
                steps = np.eye(np.size(there)) * _LONG_STEP
                slopes = [[self._gradient(function, there + s * h, bound) for h in steps] for s in (1, -1, 2, -2)]
                return np.tensordot([8, -8, -1, 1], slopes, 1) / (12 * _LONG_STEP)
            case "Bregman", (function, *points):
                (body, variable), (x, y) = function.args, (self.value(point, bound) for point in points)
                at_x, at_y = (self.value(body, {**bound, variable.name: point}) for point in (x, y))
                return at_x - at_y - np.dot(self._gradient(function, y, bound), x - y)
            case "Projection", (point, holds):
                return self._projection(self.value(point, bound), holds, bound)
            case "DualNorm", (function, vector):
                (size, x), y = function.args, self.value(vector, bound)
                directions = (point for point in self._grid(x, is_fine=True) if point.any())
                return max(np.dot(y, point) / self.value(size, {**bound, x.name: point}) for point in directions)
            case "The", (holds,):
                body, x = holds.args
                members = [p for p in self._range(x, body, bound) if self.truth(body, {**bound, x.name: p})]
                _require(len(members) == 1)
                return members[0]
        return None

    @property
    def _atoms(self):
        weights, outcomes = zip(*self.value(CHANCE, {}), strict=True)
        return np.array(weights), outcomes

    def _columns(self, function, bound):
        """For each member of a list or a family, something at each outcome that tells its values apart."""
        (*indices, outcome), body = parameters_of(function)
        members = [(member, bound) for member in body.args]
        for index in indices:
            member, inside = body.args
            places = ({**bound, index.name: point} for point in self._range(index, inside, bound))
            members = [(member, there) for there in places if self.truth(inside, there)]
        _, outcomes = self._atoms
        return [
            list(self.value(member, there))
            if sort_of(member).kind is Kind.FIELD
            else [_key(self.value(member, {**there, outcome.name: point})) for point in outcomes]
            for member, there in members
        ]

    def _rows(self, function, bound):
        _, outcomes = self._atoms
        columns = self._columns(function, bound)
        return [tuple(column[place] for column in columns) for place in range(len(outcomes))]

    def _conditional(self, term, bound):
        (subject, given, _, *at), (weights, outcomes) = term.args, self._atoms
        if at:
            blocks = self.value(given, bound)
            kept = [block == blocks[outcomes.index(self.value(*at, bound))] for block in blocks]
        else:
            kept = [self.truth(given.body, {**bound, given.variable.name: point}) for point in outcomes]
        _require(any(kept))
        measured = self.truth if term.head.startswith("Chance") else self.value
        places = np.flatnonzero(kept)
        needed = range(len(outcomes)) if at else places
        values = {k: 1.0 * measured(subject.body, {**bound, subject.variable.name: outcomes[k]}) for k in needed}
        if term.head.startswith("Variance"):
            return _variance([values[k] for k in places], weights[places])
        return np.average([values[k] for k in places], weights=weights[places], axis=0)

    def _random(self, term, bound):
        if term.head.startswith(("Mean", "Chance", "Variance")):
            return self._conditional(term, bound)
        match term.head, term.args:
            case "AlmostSurely", (event, _):
                return self.truth(make("ForAll", *event.args), bound)
            case (("Generated" | "History"), (function,)):
                with suppress(Undefined):
                    return self._rows(function, bound)
                raise Unknown  # it is some σ-algebra all the same
            case (("IsBernoulli" | "IsBinomial"), (variable, _, *parameters)):
                *trials, chance = (self.value(parameter, bound) for parameter in parameters)
                weights, outcomes = self._atoms
                values = np.array([self.value(variable.body, {**bound, variable.variable.name: w}) for w in outcomes])
                masses = [weights[values == k].sum() for k in values]
                return bool(np.allclose(masses, stats.binom.pmf(values, *(trials or [1]), chance)))
            case "Measurable", (function, field):
                weights, _ = self._atoms
                return _entropy_given(weights, self._rows(function, bound), list(self.value(field, bound))) < _ZERO
            case (("Independent" | "IndependentFamily"), (function, _)):
                weights, _ = self._atoms
                apart = sum(_entropy(weights, column) for column in self._columns(function, bound))
                return apart - _entropy(weights, self._rows(function, bound)) < _ZERO
            case "Identical", (function, _):
                (weights, _), columns = self._atoms, self._columns(function, bound)
                keys = {key for column in columns for key in column}
                masses = [[weights[[own == key for own in column]].sum() for key in keys] for column in columns]
                return all(np.allclose(row, masses[0]) for row in masses)
            case (("Entropy" | "EntropyGiven" | "Information" | "InformationGiven"), (*lists, _)):
                return self._information(term.head, [self._rows(listed, bound) for listed in lists])
        return None

    def _information(self, head, lists):
        weights, _ = self._atoms
        given = lists.pop() if head.endswith("Given") else [()] * len(weights)
        first, *others = lists
        entropy = _entropy_given(weights, first, given)
        for second in others:
            return entropy - _entropy_given(weights, first, list(zip(second, given, strict=True)))
        return entropy
