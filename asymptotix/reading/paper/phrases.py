"""The adjectives and nouns of mathematical English, each with what it says of its subject."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Quality(StrEnum):
    POSITIVE = auto()
    NONNEGATIVE = auto()
    NEGATIVE = auto()
    NONPOSITIVE = auto()
    NONZERO = auto()
    INTEGER = auto()
    NATURAL = auto()
    REAL = auto()
    CONSTANT = auto()
    ABSOLUTE = auto()
    VECTOR = auto()
    UNIT = auto()
    MATRIX = auto()
    SYMMETRIC = auto()
    SEMIDEFINITE = auto()
    DEFINITE = auto()
    INVERTIBLE = auto()
    ORTHOGONAL = auto()
    PROJECTION = auto()
    SQUARE = auto()
    MASSES = auto()
    FUNCTION = auto()
    SEQUENCE = auto()
    CONVEX = auto()
    CONCAVE = auto()
    STRONGLY_CONVEX = auto()
    SMOOTH = auto()
    LIPSCHITZ = auto()
    DIFFERENTIABLE = auto()
    CONTINUOUS_GRADIENT = auto()
    NONEXPANSIVE = auto()
    INCREASING = auto()
    DECREASING = auto()
    METRIC = auto()
    NORM = auto()
    SET = auto()
    CLOSED = auto()
    COMPACT = auto()
    NONEMPTY = auto()
    DIAMETER = auto()
    FINITE = auto()
    RANDOM = auto()
    EVENT = auto()
    FIELD = auto()
    FILTRATION = auto()
    MARTINGALE = auto()
    ADAPTED = auto()
    INDEPENDENT = auto()
    IDENTICAL = auto()
    INTEGRABLE = auto()
    SQUARE_INTEGRABLE = auto()
    BOUNDED = auto()
    STANDARD_NORMAL = auto()
    RADEMACHER = auto()
    MEASURABLE = auto()
    CENTRED = auto()
    MEAN = auto()
    VARIANCE = auto()
    VALUES = auto()
    TOTAL = auto()
    MINIMISER = auto()
    MAXIMISER = auto()
    SUBGRADIENT = auto()
    NEAREST = auto()
    SIZED = auto()
    LAMBERT = auto()
    GAMMA = auto()
    ZETA = auto()
    HARMONIC = auto()
    COIN_DIVERGENCE = auto()
    COIN_ENTROPY = auto()
    OTHER_OBJECT = auto()  # such as a graph, a group or a complex number, to which arithmetic may not apply
    DESCRIBED = auto()  # by words that are not understood
    HEDGED = auto()  # as by "sufficiently large"


Q = Quality


@dataclass(frozen=True)
class Phrase:
    qualities: tuple[Quality, ...]
    takes_constant: bool = False  # from the formula before it, as in "$L$-smooth"


def _table(*rows: tuple[str, *tuple[Quality, ...]]) -> dict[tuple[str, ...], Phrase]:
    """Forms are parted by commas. One that starts with a hyphen follows a formula."""
    return {
        tuple(form.replace("-", " ").split()): Phrase(tuple(qualities), form.strip().startswith("-"))
        for forms, *qualities in rows
        for form in forms.split(",")
    }


# Hyphens count as spaces, and a plural as its singular.
PHRASES = _table(
    ("positive, strictly positive", Q.POSITIVE),
    ("nonnegative, non negative", Q.NONNEGATIVE),
    ("negative", Q.NEGATIVE),
    ("nonpositive, non positive", Q.NONPOSITIVE),
    ("nonzero, non zero", Q.NONZERO),
    ("integer, whole number, integer valued", Q.INTEGER),
    ("natural number", Q.NATURAL),
    ("real, real number, number, scalar, real valued", Q.REAL),
    ("constant, fixed, deterministic, parameter", Q.CONSTANT),
    ("universal constant, absolute constant, numerical constant", Q.CONSTANT, Q.ABSOLUTE),
    ("vector, eigenvector", Q.VECTOR),
    ("unit vector", Q.VECTOR, Q.UNIT),
    ("matrix, matrice, operator, laplacian, hessian", Q.MATRIX),
    ("symmetric", Q.SYMMETRIC),
    ("positive semidefinite, positive semi definite, psd, spsd", Q.MATRIX, Q.SEMIDEFINITE),
    ("kernel matrix, gram matrix, gram matrice", Q.MATRIX),
    ("positive definite, spd", Q.MATRIX, Q.DEFINITE),
    ("invertible, nonsingular, non singular", Q.INVERTIBLE),
    ("orthogonal matrix, orthogonal matrice", Q.MATRIX, Q.ORTHOGONAL),
    ("orthogonal projection, orthogonal projector", Q.MATRIX, Q.PROJECTION),
    ("square", Q.SQUARE),
    ("probability vector", Q.MASSES),
    ("function, map, mapping, functional", Q.FUNCTION),
    ("sequence", Q.SEQUENCE),
    ("convex, strictly convex", Q.CONVEX),
    ("concave, strictly concave", Q.CONCAVE),
    ("-strongly convex", Q.FUNCTION, Q.STRONGLY_CONVEX),
    ("-smooth, -lipschitz gradient, -lipschitz continuous gradient, -gradient lipschitz", Q.FUNCTION, Q.SMOOTH),
    ("-lipschitz, -lipschitz continuous", Q.FUNCTION, Q.LIPSCHITZ),
    ("differentiable, twice differentiable", Q.FUNCTION, Q.DIFFERENTIABLE),
    ("continuously differentiable", Q.FUNCTION, Q.DIFFERENTIABLE, Q.CONTINUOUS_GRADIENT),
    ("nonexpansive, non expansive", Q.FUNCTION, Q.NONEXPANSIVE),
    ("increasing, nondecreasing, non decreasing, strictly increasing, weakly increasing", Q.INCREASING),
    ("decreasing, nonincreasing, non increasing, strictly decreasing, weakly decreasing", Q.DECREASING),
    ("metric", Q.FUNCTION, Q.METRIC),
    ("norm", Q.NORM),
    ("set, subset, class, family", Q.SET),
    ("closed", Q.CLOSED),
    ("compact", Q.COMPACT),
    ("nonempty, non empty", Q.NONEMPTY),
    ("finite", Q.FINITE),
    ("random, random variable, r.v., r.v.s", Q.RANDOM),
    ("martingale, supermartingale, submartingale", Q.RANDOM, Q.MARTINGALE),
    ("adapted, predictable", Q.RANDOM, Q.ADAPTED),
    ("event", Q.EVENT),
    ("sigma algebra, sigma field, -algebra, -field", Q.FIELD),
    ("filtration", Q.FILTRATION),
    ("independent, mutually independent", Q.RANDOM, Q.INDEPENDENT),
    ("i.i.d., iid, i.i.d, independent and identically distributed", Q.RANDOM, Q.INDEPENDENT, Q.IDENTICAL),
    ("integrable", Q.INTEGRABLE),
    ("square integrable, finite second moment, finite variance", Q.SQUARE_INTEGRABLE),
    ("bounded", Q.BOUNDED),
    ("standard normal, standard gaussian", Q.RANDOM, Q.STANDARD_NORMAL),
    ("rademacher", Q.RANDOM, Q.RADEMACHER),
    ("-measurable", Q.RANDOM, Q.MEASURABLE),
    ("centered, centred, zero mean, mean zero", Q.CENTRED),
    ("-valued", Q.VALUES),
    ("lambert's function, lambert function, lambert w function", Q.LAMBERT),
    ("gamma function", Q.GAMMA),
    ("zeta function, riemann zeta function", Q.ZETA),
    ("harmonic number", Q.HARMONIC),
    ("binary relative entropy, binary kl divergence, binary kullback leibler divergence", Q.COIN_DIVERGENCE),
    ("binary entropy, binary entropy function", Q.COIN_ENTROPY),
    ("complex, complex number, complex valued, group, ring, string, word, permutation, cardinal", Q.OTHER_OBJECT),
    ("large, small, large enough, small enough, suitable, appropriate", Q.HEDGED),
)
LONGEST_PHRASE = max(map(len, PHRASES))

_DIAMETERS = [
    f"{lead} {kind} diameter {bound}"
    for lead in ("of", "with", "has", "and has")
    for kind in ("", "euclidean")
    for bound in ("", "at most", "bounded by")
]
# Each is followed by a formula: "with mean $\mu$".
COMPLEMENTS = {
    tuple(form.split()): quality
    for forms, quality in (
        ("with mean, of mean, and mean, with expectation, has mean, have mean", Q.MEAN),
        ("with variance, and variance, of variance, has variance", Q.VARIANCE),
        ("with values in, taking values in, take values in, takes values in, supported on, supported in", Q.VALUES),
        ("in, lie in, lies in, all lie in, is in, are in, belongs to, belong to", Q.VALUES),
        ("sum to, sums to, summing to, that sum to, add up to", Q.TOTAL),
        ("of size", Q.SIZED),
        (", ".join(_DIAMETERS), Q.DIAMETER),
    )
    for form in forms.split(",")
}
# As in "a subgradient of $f$ at $x$": the word between the two formulas, and what they say.
SPECIAL_POINTS = {
    "subgradient": (("at",), Q.SUBGRADIENT),
    "projection": (("onto", "on"), Q.NEAREST),
}
OPTIMISING = {
    **dict.fromkeys(("minimise", "minimize", "minimises", "minimizes", "minimiser", "minimizer"), Q.MINIMISER),
    **dict.fromkeys(("maximise", "maximize", "maximises", "maximizes", "maximiser", "maximizer"), Q.MAXIMISER),
}
# After one of these, the next phrase says something else.
WEAKENING = frozenset((
    "not", "non", "no", "never", "locally", "local", "piecewise", "pairwise", "conditionally", "almost",
    "approximately", "nearly", "quasi", "log", "strongly", "geodesically", "jointly", "separately", "wise", "possibly",
    "necessarily", "asymptotically", "skew", "anti", "exp", "linearly", "eventually", "one", "weakly", "semi", "pseudo",
    "sub", "half", "firmly", "relatively", "false", "true",
))  # fmt: skip
# After "positive" or the like, these still name a number.
NUMBER_NOUNS = frozenset((
    "quantity", "quantitie", "threshold", "tolerance", "radius", "factor", "exponent", "eigenvalue", "solution", "root",
    "term", "bound", "constant", "accuracy", "precision", "margin", "scale", "cost", "loss", "losse", "reward", "price",
))  # fmt: skip
# These say nothing of their subject.
IDLE = frozenset((
    "a", "an", "any", "some", "arbitrary", "given", "both", "all", "each", "every", "two", "three", "and", ",", "also",
    "point", "value", "element", "variable", "valued", "be", "is", "are", "that", "coefficient", "weight", "size",
    "step", "length", "rate", "learning", "stepsize", "dimension", "horizon", "time", "index", "round", "entrie",
    "objective", "monotone", "monotonically",
))  # fmt: skip
