"""The sorts of general formulas: those with vectors, unknown functions, sets, measures and propositions.

They are ordinary terms with further heads. A symbol's name carries its signature, as in `v__x` for a vector and
`rvr__f` for a real function of a vector and a real, so no rule needs a table of declarations. A set is a function to
truth values, and a random variable is a function of the outcome.

Every symbol has a value everywhere. A term is undefined if a part of it is, a comparison with an undefined side is
false, and logic is classical. The vectors are those of one Euclidean space of any finite dimension.
"""

import re
from functools import lru_cache

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.terms import BINDERS, IMAGINARY_UNIT, INFINITY, Term, is_infinite, symbol

REAL, VECTOR, OUTCOME, TRUTH, MEASURE, PROBABILITY = "rvotmp"
SORT_NAMES = {
    REAL: "a number", VECTOR: "a vector", OUTCOME: "an outcome", TRUTH: "a proposition",
    MEASURE: "a measure", PROBABILITY: "a probability measure",
}  # fmt: skip
_SIGNATURE = re.compile(r"([rvotmp][rvo]*)__([^\d_].*)")  # not `v__1`, which is a fresh name for the number `v_`

COMPARING = {"Eq": "==", "Ne": "!=", "Lt": "<", "Le": "<=", "Gt": ">", "Ge": ">="}
MEMBERSHIP = {"Whole": "in", "NotWhole": "not in"}
# For each property of a function on a set, and each law of a random variable: the number of its real parameters.
PROPERTIES = {
    "Convex": 0, "Concave": 0, "StronglyConvex": 1, "Increasing": 0, "Decreasing": 0, "Lipschitz": 1, "Bounded": 1,
    "ConvexSet": 0, "Compact": 0,
}  # fmt: skip
LAWS = {
    "Bernoulli": 1, "Binomial": 2, "Poisson": 1, "Geometric": 1, "Gaussian": 2, "Exponential": 1, "ChiSquared": 1,
    "Gamma": 2, "Uniform": 2,
}  # fmt: skip
# The result's sort, then those of the arguments.
_FIXED = {
    "dot": "rvv", "norm": "rv", "basis": "vr", "Indicator": "rt", "Not": "tt", "Implies": "ttt", "Dimension": "tr",
    **dict.fromkeys(COMPARING, "trr"), **dict.fromkeys(MEMBERSHIP, "tr"),
}  # fmt: skip
_OTHERS = "And Or ForAll Call Lambda Tuple Mean Sup Inf Carries Independent IndependentFamily Table Atoms"
GENERAL_HEADS = frozenset((*_FIXED, *PROPERTIES, *(f"Is{law}" for law in LAWS), *_OTHERS.split()))


class IllSorted(NoAnswer):
    """A term is not a formula of the language. `part` is where that shows."""

    def __init__(self, cause: str, part: Term) -> None:
        super().__init__(f"{cause} in {part}")
        self.cause, self.part = cause, part


def declared(signature: str, name: str) -> Term:
    return symbol(name if signature == REAL else f"{signature}__{name}")


def signature_of(name: str) -> str:
    return match[1] if (match := _SIGNATURE.fullmatch(name)) else REAL


def plain_name(name: str) -> str:
    return match[2] if (match := _SIGNATURE.fullmatch(name)) else name


OMEGA, CHANCE = declared(OUTCOME, "omega"), declared(PROBABILITY, "P")


def is_variable(term: Term) -> bool:
    """Whether a quantifier may bind it."""
    return term.head == "symbol" and signature_of(term.name) in (REAL, VECTOR, OUTCOME)


def parameters_of(function: Term) -> tuple[tuple[Term, ...], Term]:
    """The variables of nested `Lambda`s, and what they enclose."""
    if function.head != "Lambda":
        return (), function
    inner, body = parameters_of(function.args[0])
    if len(function.args) != 2 or not is_variable(function.args[1]) or function.args[1] in inner:
        raise IllSorted("the variables must be distinct symbols", function)
    return (function.args[1], *inner), body


def signature_of_value(value: Term) -> str:
    parameters, body = parameters_of(value)
    return sort_of(body) + "".join(map(sort_of, parameters))


@lru_cache(maxsize=1 << 15)
def is_concrete(term: Term) -> bool:
    """Whether a term is one of the scalar language."""
    return term.head not in GENERAL_HEADS and signature_of(term.name) == REAL and all(map(is_concrete, term.args))


def _expect(term: Term, parts: tuple[Term, ...], *allowed: str) -> str:
    """The sorts of the parts spell one of the allowed words, which is returned."""
    found = "".join(map(sort_of, parts))
    if found not in allowed:
        sorts = zip(found, allowed[0], strict=False)
        wrong = [f"{SORT_NAMES[a]} stands where {SORT_NAMES[b]} must" for a, b in sorts if a != b]
        raise IllSorted(wrong[0] if wrong else "the number of arguments is wrong", term)
    return found


@lru_cache(maxsize=1 << 15)
def sort_of(term: Term) -> str:
    head, args = term.head, term.args
    if head == "symbol":
        if len(signature := signature_of(term.name)) > 1:
            raise IllSorted("a function lacks its arguments", term)
        return signature
    if term in (INFINITY, IMAGINARY_UNIT) or head == "O":
        raise IllSorted("only finite real quantities may stand", term)
    if head in ("add", "mul"):
        vectors = [sort_of(arg) == VECTOR for arg in args]
        if head == "mul" and sum(vectors) > 1:
            raise IllSorted("two vectors are multiplied without dot", term)
        _expect(term, args, "".join(VECTOR if (any(vectors) if head == "add" else v) else REAL for v in vectors))
        return VECTOR if any(vectors) else REAL
    if head in _FIXED:
        _expect(term, args, *(["vv"] * (head == "Eq" and sort_of(args[0]) == VECTOR)), _FIXED[head][1:])
        return _FIXED[head][0]
    if head in BINDERS or head in ("Mean", "ForAll", "Sup", "Inf"):
        return _binder_sort(term)
    if head in GENERAL_HEADS:
        return _other_sort(term)
    _expect(term, args, REAL * len(args))
    return REAL


def _binder_sort(term: Term) -> str:
    if len(term.args) < 2 or not is_variable(term.args[1]):
        raise IllSorted("the variable is not a symbol", term)
    head, (body, variable, *outer) = term.head, term.args
    if head == "ForAll":
        return _expect(term, (body, *outer), TRUTH)
    if head in ("Sup", "Inf"):
        return _expect(term, (*_pair(body, term), *outer), REAL + TRUTH)[0]
    if head == "Mean":
        return _expect(term, (body, *outer), "rm", "rp", "vm", "vp")[0]
    ranged = head in ("Sum", "Product", "Integral")
    if not ranged and any(part.head in GENERAL_HEADS and part.has(variable) for part in body.walk()):
        raise IllSorted(f"{head} needs an explicit function", term)
    ends = tuple(end for end in outer if not (is_infinite(end) and (ranged or head == "Limit")))
    others = REAL * (1 + len(ends))
    return _expect(term, (body, variable, *ends), REAL + others, *[VECTOR + others] * (head == "Sum"))[0]


def _pair(pair: Term, term: Term) -> tuple[Term, ...]:
    if pair.head != "Tuple" or len(pair.args) != 2:
        raise IllSorted("a value and its condition are missing", term)
    return pair.args


def _other_sort(term: Term) -> str:
    head, args = term.head, term.args
    if head == "Call" and args[0].head == "symbol" and len(args) > 1:
        _expect(term, args[1:], (signature := signature_of(args[0].name))[1:])
        return signature[0]
    if head in ("And", "Or"):
        return _expect(term, args, TRUTH * max(len(args), 2))[0]
    if head == "Carries":
        _expect(term, args, "mr", "pr", "mv", "pv")
        return TRUTH
    parameters, body = parameters_of(args[0])
    bound = "".join(map(sort_of, parameters))
    if head in PROPERTIES and bound and OUTCOME not in bound and (bound == REAL or "creasing" not in head):
        values = (REAL, VECTOR) if head in ("Lipschitz", "Bounded") else (REAL,)
        _expect(term, (*_pair(body, term), *args[1:]), *(v + TRUTH + REAL * PROPERTIES[head] for v in values))
    elif head[2:] in LAWS and bound == OUTCOME:
        _expect(term, (body, *args[1:]), REAL + PROBABILITY + REAL * LAWS[head[2:]])
    elif head == "Independent" and bound == OUTCOME and body.head == "Tuple":
        members = body.args
        sorts = "".join(VECTOR if sort_of(member) == VECTOR else REAL for member in members)
        _expect(term, (*members, *args[1:]), sorts + PROBABILITY)
    elif head == "IndependentFamily" and bound == REAL + OUTCOME:
        _expect(term, (*_pair(body, term), *args[1:]), "rtp", "vtp")
        if body.args[1].has(parameters[1]):
            raise IllSorted("the range of the family is random", term)
    else:
        raise IllSorted(f"{head} cannot stand like this", term)
    return TRUTH
