"""The adjectives and nouns of mathematical English, each with what it says of its subject."""

import re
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
    FULL_COLUMN_RANK = auto()
    FULL_ROW_RANK = auto()
    SPECTRUM = auto()
    EIGENVALUES = auto()
    ORTHONORMAL = auto()
    POSITIVE_ENTRIES = auto()
    NONNEGATIVE_ENTRIES = auto()
    ENTRIES = auto()
    MASSES = auto()  # of a vector
    DISTRIBUTION = auto()  # on a finite set
    MEASURE = auto()  # a distribution on any set
    DENSITY = auto()
    EVEN = auto()  # of a distribution that is uniform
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
    SUPERMARTINGALE = auto()
    SUBMARTINGALE = auto()
    MARTINGALE_DIFFERENCE = auto()
    ADAPTED = auto()
    PREDICTABLE = auto()
    INDEPENDENT = auto()
    INDEPENDENT_OF = auto()
    INDEPENDENT_GIVEN = auto()
    MARKOV_CHAIN = auto()
    IDENTICAL = auto()
    FINITELY_VALUED = auto()
    ALPHABETS = auto()  # one for each subject
    POSSIBLE = auto()
    CHANCE_AT_LEAST = auto()
    CHANCE_AT_MOST = auto()
    PARTITION = auto()
    INTEGRABLE = auto()
    SQUARE_INTEGRABLE = auto()
    BOUNDED = auto()
    STANDARD_NORMAL = auto()
    RADEMACHER = auto()
    FAIR_BIT = auto()
    GAUSSIAN = auto()
    BERNOULLI = auto()
    BINOMIAL = auto()
    POISSON = auto()
    EXPONENTIAL = auto()
    GEOMETRIC = auto()
    CHI_SQUARED = auto()
    WITH_DENSITY = auto()
    UNIFORM = auto()
    FOLLOWS = auto()  # a law that a formula names
    DRAWN = auto()  # from a distribution that is named
    SUBGAUSSIAN = auto()
    VARIANCE_PROXY = auto()
    SUBEXPONENTIAL = auto()
    BINARY = auto()
    SAMPLED = auto()  # the same, after words such as "i.i.d."
    HAPPENS = auto()  # of an event, as in "on $G$"
    ENSURES = auto()  # of an event on which something holds
    INDICATOR = auto()
    MEASURABLE = auto()
    CENTRED = auto()
    MEAN = auto()
    VARIANCE = auto()
    UNIT_VARIANCE = auto()
    COVARIANCE = auto()
    VALUES = auto()
    TOTAL = auto()
    MINIMISER = auto()
    MAXIMISER = auto()
    SUBGRADIENT = auto()
    NEAREST = auto()
    SIZED = auto()
    SUPPORT = auto()  # the set that a distribution is on; it joins the description of that
    BASE = auto()  # likewise, the measure of a density
    FILTERED = auto()  # likewise, the filtration of a process
    NORMAL_CDF = auto()
    LAMBERT = auto()
    GAMMA = auto()
    ZETA = auto()
    HARMONIC = auto()
    COIN_DIVERGENCE = auto()
    COIN_ENTROPY = auto()
    OTHER_OBJECT = auto()  # such as a graph, a group or a complex number, to which arithmetic may not apply
    DESCRIBED = auto()  # by words that are not understood
    FURTHER = auto()  # more that is demanded, and not understood, as after "with mean 0 and"
    HEDGED = auto()  # as by "sufficiently large"


Q = Quality
PROCESSES = (Q.MARTINGALE, Q.SUPERMARTINGALE, Q.SUBMARTINGALE, Q.MARTINGALE_DIFFERENCE, Q.ADAPTED, Q.PREDICTABLE)
OF_ENTRIES = {Q.POSITIVE_ENTRIES, Q.NONNEGATIVE_ENTRIES, Q.ENTRIES}
NAMED_LAWS = (
    Q.GAUSSIAN,
    Q.BERNOULLI,
    Q.BINOMIAL,
    Q.POISSON,
    Q.EXPONENTIAL,
    Q.UNIFORM,
    Q.FOLLOWS,
    Q.GEOMETRIC,
    Q.CHI_SQUARED,
    Q.WITH_DENSITY,
)
WITH_PARAMETERS = (
    *NAMED_LAWS,
    Q.MEAN,
    Q.VARIANCE,
    Q.COVARIANCE,
    Q.SUBGAUSSIAN,
    Q.VARIANCE_PROXY,
    Q.SUBEXPONENTIAL,
    Q.CHANCE_AT_LEAST,
    Q.CHANCE_AT_MOST,
)
# What a condition on a σ-algebra changes.
OF_LAWS = (
    *WITH_PARAMETERS, Q.DRAWN, Q.CENTRED, Q.UNIT_VARIANCE, Q.STANDARD_NORMAL, Q.RADEMACHER, Q.FAIR_BIT, Q.POSSIBLE,
    Q.INDEPENDENT, Q.INDEPENDENT_OF, Q.IDENTICAL, Q.SAMPLED,
)  # fmt: skip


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
    ("positive, strictly positive, everywhere positive", Q.POSITIVE),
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
    ("orthonormal, orthonormal basis, orthonormal vector", Q.VECTOR, Q.ORTHONORMAL),
    ("square", Q.SQUARE),
    ("probability vector", Q.MASSES),
    ("distribution, probability distribution, probability measure", Q.DISTRIBUTION),
    ("distribution function", Q.FUNCTION, Q.DESCRIBED),
    ("mass function, probability mass function, pmf", Q.DISTRIBUTION),
    ("probability density, probability densitie, probability density function, pdf", Q.DENSITY),
    ("markov chain", Q.RANDOM),
    ("finitely valued, finite valued, finite alphabet random", Q.RANDOM, Q.FINITELY_VALUED),
    ("standard normal cdf, standard normal distribution function, standard gaussian cdf", Q.NORMAL_CDF),
    ("standard normal cumulative distribution function, standard gaussian distribution function", Q.NORMAL_CDF),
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
    ("set, subset, class, family, hypothesis class, function class, concept class", Q.SET),
    ("closed", Q.CLOSED),
    ("compact", Q.COMPACT),
    ("nonempty, non empty", Q.NONEMPTY),
    ("finite", Q.FINITE),
    ("random, random variable, r.v., r.v.s, discrete random variable", Q.RANDOM),
    ("martingale", Q.RANDOM, Q.MARTINGALE),
    ("supermartingale, super martingale", Q.RANDOM, Q.SUPERMARTINGALE),
    ("submartingale, sub martingale", Q.RANDOM, Q.SUBMARTINGALE),
    ("martingale difference, martingale difference sequence", Q.RANDOM, Q.MARTINGALE_DIFFERENCE),
    ("martingale increment, martingale noise, martingale array", Q.RANDOM, Q.DESCRIBED),
    ("supermartingale difference, supermartingale increment", Q.RANDOM, Q.DESCRIBED),
    ("submartingale difference, submartingale increment", Q.RANDOM, Q.DESCRIBED),
    ("adapted", Q.RANDOM, Q.ADAPTED),
    ("predictable", Q.RANDOM, Q.PREDICTABLE),
    ("event", Q.EVENT),
    ("sigma algebra, sigma field, sub sigma algebra, sub sigma field, -algebra, -field", Q.FIELD),
    ("filtration", Q.FILTRATION),
    ("independent, mutually independent", Q.RANDOM, Q.INDEPENDENT),
    ("i.i.d., iid, i.i.d, independent and identically distributed", Q.RANDOM, Q.INDEPENDENT, Q.IDENTICAL),
    ("integrable", Q.INTEGRABLE),
    ("square integrable, finite second moment, finite variance", Q.SQUARE_INTEGRABLE),
    ("bounded", Q.BOUNDED),
    ("standard normal, standard gaussian", Q.RANDOM, Q.STANDARD_NORMAL),
    ("rademacher, uniform sign, uniform random sign, rademacher sign", Q.RANDOM, Q.RADEMACHER),
    ("fair bit, unbiased bit, uniform bit, fair random bit, uniform random bit", Q.RANDOM, Q.FAIR_BIT),
    ("-subgaussian, -sub gaussian", Q.RANDOM, Q.SUBGAUSSIAN),
    ("-subexponential, -sub exponential", Q.RANDOM, Q.SUBEXPONENTIAL),
    ("bernoulli random variable, bernoulli variable, bernoulli trial, poisson trial", Q.RANDOM, Q.BINARY),
    ("indicator random variable", Q.RANDOM, Q.BINARY),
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

# Parts of the patterns below. In those, $ is any formula; [$]law names a law, [$]count is [n] or {1, ..., n}, and
# [$]field is a σ-algebra, [$]measure a letter that is usual for a measure, and [$]bracket one thing in brackets.
_PARTS = {
    "HAS": "(?:, )?(?:(?:each|both|all) (?:of (?:which|them) )?)?(?:(?:and )?(?:has|have)|having|with|of)",
    "FOLLOWS": "(?:(?:has|have|follows?|with|from|drawn from) (?:the|a|an) )?",
    "LAW": "(?: (?:distribution|law|distributed|random variables?|variables?))*",
    "ENTRIES": "(?:entries|coordinates|components)",
    "FINITE": r"(?:(?:a|the) (?:same |common )?)?finite (?:\w+ )?(?:set|alphabet|space)s?",
    "SIMPLEX": r"the (?:probability |unit |standard )?simplex",
    "COUNT": r"(?:parameters \$\w*|\$\w* trials)",
    "INSIDE": "(?:(?:with|taking|takes?) values in|supported (?:on|in)|(?:all )?lies? in|(?:is |are )?in|belongs? to)",
    "DIVERGENCE": r"the (?:relative entropy|(?:kl|kullback\W+leibler)[ -]divergence)(?: [,(] in nats [,)])?",
    "CHANCE": "(?:parameter|success probability)",
    "DENSITY": r"(?:the |a )?(?:(?!conditional|joint|log|unnormali|improper)\w+ )?(?:density|pdf)(?: function)?",
    "CLOSES": "(?= (?:[.;]|(?:, )?and (?:let|suppose|assume)|, (?:then|let|we)))",
    "DRAWN": "(?:(?:drawn|sampled|chosen|selected) (?:at random |randomly )?)?(?:from|according to)",
    "FILTRATION": "(?:(?:the|a) filtration )?",
}


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(
        re.sub(rf"(?<= )\$|(?<=\?)\$|{'|'.join(_PARTS)}", lambda name: _PARTS.get(name[0], r"\$\w*"), text)
    )


# What may follow a name or its noun. The formulas in it are the values, and the first pattern that fits is taken.
COMPLEMENTS = [
    (_pattern(f"(?:{text})(?![^ ])"), tuple(qualities))
    for text, *qualities in (
        ("FOLLOWS(?:normal(?:ly)?|gaussian)LAW with mean $ and variance $", Q.RANDOM, Q.GAUSSIAN),
        ("FOLLOWSbernoulliLAW with (?:parameter|mean|success probability) $", Q.RANDOM, Q.BERNOULLI),
        ("FOLLOWSbinomial(?:ly)?LAW with COUNT and (?:success probability )?$", Q.RANDOM, Q.BINOMIAL),
        ("FOLLOWSpoissonLAW with (?:parameter|mean|rate|intensity) $", Q.RANDOM, Q.POISSON),
        ("FOLLOWSexponential(?:ly)?LAW with rate(?: parameter)? $", Q.RANDOM, Q.EXPONENTIAL),
        (r"FOLLOWSgeometric(?:ally)?LAW(?: on [$]\w*)? with CHANCE $", Q.RANDOM, Q.GEOMETRIC),
        ("FOLLOWSchi.squared?LAW with $ degrees of freedom", Q.RANDOM, Q.CHI_SQUARED),
        ("HAS DENSITY $ (?:on|for) $", Q.RANDOM, Q.WITH_DENSITY),
        ("the uniform distribution (?:on|over) (?:FINITE(?: $)?|[$]count)", Q.DISTRIBUTION, Q.SUPPORT, Q.EVEN),
        ("the uniform distribution (?:on|over) $", Q.DISTRIBUTION, Q.EVEN),
        ("(?:that|which) is (?:uniform|uniformly distributed) (?:on|over) $", Q.RANDOM, Q.UNIFORM),
        ("(?:uniform|uniformly distributed) (?:on|over) FINITE $", Q.RANDOM, Q.UNIFORM),
        ("(?:conditionally )?independent given $", Q.INDEPENDENT_GIVEN),
        ("of (?:discrete )?random variables",),
        (r"(?:with respect to|w\.r\.t\.) (?:(?:a|the|some) (?:\S+ ){0,2}measure )?[$]measure", Q.BASE),
        ("(?:on|over|(?:with|taking|takes?) values in) FINITE (?<=s )[$]\\w* (?:, $ )?(?:, )?(?:and|,) $", Q.ALPHABETS),
        ("(?:with|taking|takes?) values in FINITE (?<!s )[$]\\w*", Q.FINITELY_VALUED, Q.VALUES),
        ("FOLLOWSbernoulli [$]bracketLAW", Q.RANDOM, Q.BERNOULLI),
        ("FOLLOWSpoisson [$]bracketLAW", Q.RANDOM, Q.POISSON),
        ("(?:uniform|uniformly distributed|(?:has|have) the uniform distribution) (?:on|over) $", Q.RANDOM, Q.UNIFORM),
        (r"(?:(?:drawn|sampled|samples|draws) from |distributed as |with law )?[$]lawLAW", Q.RANDOM, Q.FOLLOWS),
        ("sub-?gaussianLAW with (?:the )?variance (?:proxy|factor) $", Q.RANDOM, Q.VARIANCE_PROXY),
        ("sub-?gaussianLAW with (?:the )?parameter $", Q.RANDOM, Q.SUBGAUSSIAN),
        ("sub-?exponentialLAW with (?:the )?parameters $", Q.RANDOM, Q.SUBEXPONENTIAL),
        ("on which $CLOSES", Q.ENSURES),
        ("the indicator(?: function)?LAW (?:of|for|that)(?: the event(?: that)?)? $CLOSES", Q.RANDOM, Q.INDICATOR),
        ("(?:HAS|and) (?:common )?(?:mean|expectation) $", Q.MEAN),
        ("(?:HAS|and) (?:mean zero|zero mean)", Q.CENTRED),
        ("(?:HAS|and) (?:finite |common )?variance $", Q.VARIANCE),
        ("(?:HAS|and) (?:unit variance|variance one)", Q.UNIT_VARIANCE),
        ("(?:HAS|and) covariance(?: matrix)? $", Q.COVARIANCE),
        ("HAS (?:positive|nonzero|non-zero) probabilit(?:y|ies)", Q.POSSIBLE),
        ("(?:HAS|that holds? with) probability at least $", Q.CHANCE_AT_LEAST),
        ("HAS probability at most $", Q.CHANCE_AT_MOST),
        ("(?:that )?(?:partition|form a partition of) the (?:sample|probability) space", Q.EVENT, Q.PARTITION),
        ("(?:(?:each )?taking|that take|HAS) (?:only )?finitely many values", Q.FINITELY_VALUED),
        ("HAS finite (?:range|alphabet|support)s?", Q.FINITELY_VALUED),
        ("(?:HAS|and) (?:a )?finite (?:mean|expectation|first moment)s?", Q.INTEGRABLE),
        ("(?:HAS|and) (?:a )?finite (?:variance|second moment)s?", Q.SQUARE_INTEGRABLE),
        ("from (?:(?:a|the) (?:probability )?distribution )?$", Q.SAMPLED),
        ("independent of (?:the (?:past|history) |the [$] -(?:field|algebra) )?$", Q.INDEPENDENT_OF),
        ("(?:which|that) (?:is|are) $ -measurable", Q.RANDOM, Q.MEASURABLE),
        ("DRAWN (?:an?|the) (?:[$]\\w* -measurable )?(?:probability )?(?:distribution|vector) $", Q.RANDOM, Q.DRAWN),
        ("INSIDE $", Q.VALUES),
        ("(?:with|taking) values in FINITE", Q.FINITELY_VALUED),
        ("(?:on|over) (?:FINITE(?: $)?|[$]count)", Q.SUPPORT),
        (r"(?:in|of) the (?:relative )?interior of SIMPLEX(?: [$]\w*)?", Q.MASSES, Q.POSITIVE_ENTRIES),
        (r"(?:in|of) SIMPLEX(?: [$]\w*)?", Q.MASSES),
        ("HAS (?:(?:strictly )?positive ENTRIES|full support)", Q.POSITIVE_ENTRIES),
        ("HAS non-?negative ENTRIES", Q.NONNEGATIVE_ENTRIES),
        ("HAS ENTRIES in $", Q.ENTRIES),
        ("HAS square.integrable ENTRIES", Q.SQUARE_INTEGRABLE),
        ("HAS orthonormal columns", Q.MATRIX, Q.ORTHOGONAL),
        ("HAS (?:all )?(?:its )?(?:eigenvalues|spectrum) in $", Q.MATRIX, Q.SPECTRUM),
        ("(?:all of )?whose eigenvalues (?:all )?(?:lie|are|are contained) in $", Q.MATRIX, Q.SPECTRUM),
        ("HAS eigenvalues $", Q.MATRIX, Q.EIGENVALUES),
        ("HAS (?:(?:the|its) )?(?:moore\\W+penrose )?pseudo.?inverse $", Q.MATRIX),
        ("of the same (?:size|dimension|shape)s?",),
        ("HAS full column rank", Q.MATRIX, Q.FULL_COLUMN_RANK),
        ("HAS full row rank", Q.MATRIX, Q.FULL_ROW_RANK),
        ("(?:with respect to|w\\.r\\.t\\.|relative to|to) FILTRATION[$]field", Q.FILTERED),
        ("(?:sums?|summing|that sum|add up) to(?: $| one| unity)", Q.TOTAL),
        ("DIVERGENCE between (?:two )?bernoulliLAWs?(?: with (?:means|parameters) $ and $)?", Q.COIN_DIVERGENCE),
        ("HAS (?:euclidean )?diameter (?:at most |bounded by )?$", Q.DIAMETER),
        ("through the integers", Q.INTEGER),
        ("of size $", Q.SIZED),
    )
]  # fmt: skip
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
    "sub", "half", "firmly", "relatively", "false", "true", "potentially", "rarely", "seldom", "hardly", "longer",
    "reverse", "reversed", "backward", "backwards",
))  # fmt: skip
# Anywhere before its name, these words make a law, a distribution or a filtration another thing.
ALTERED_BY = {
    quality: frozenset(words.split())
    for qualities, words in (
        (
            (Q.STANDARD_NORMAL, Q.RADEMACHER, Q.FAIR_BIT),
            "truncated clipped censored folded rectified scaled rescaled shifted squared biased sparse lazy complex",
        ),
        ((Q.DISTRIBUTION, Q.DENSITY, Q.MASSES), "unnormalized unnormalised improper signed cumulative defective"),
        ((Q.SUBGAUSSIAN, Q.SUBEXPONENTIAL), "upper lower left right sided"),
        ((Q.FILTRATION,), "decreasing nonincreasing descending"),
    )
    for quality in qualities
}
# Straight after a description, these words leave less of a quality than it would say alone.
LIMITED_BY = {
    quality: re.compile(rf"(?:, )?(?:{words})(?= |$)")
    for qualities, words in (
        (
            (Q.SUBGAUSSIAN, Q.VARIANCE_PROXY, Q.SUBEXPONENTIAL),
            "(?:on|in|for|to) (?:the|its) (?:right|left|upper|lower)|from (?:above|below)",
        ),
        ((Q.ORTHONORMAL,), r"with respect|w\.r\.t\.|relative to|under|(?:in|for) the (?:\S+ ){0,2}-?inner"),
        ((Q.EIGENVALUES,), r"(?:of|with|and) (?:\w+ )?multiplicit(?:y|ies) \$"),
        ((Q.WITH_DENSITY,), r"with respect to (?!(?:the )?lebesgue)\S+|up to"),
        (PROCESSES, r"under (?:the (?:\w+ )?measure )?\$|(?:up to|until) (?:the )?(?:stopping )?time"),
    )
    for quality in qualities
}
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
