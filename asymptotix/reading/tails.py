"""Reading the arguments of `chernoff`."""

import re
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, TypedDict

from asymptotix.errors import InputError
from asymptotix.reading.inputs import Inputs
from asymptotix.search.steering.tails import Tail, terms_of
from asymptotix.trusted.analysis.enclosure import truth_of
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.kernel.laws import DISTRIBUTIONS
from asymptotix.trusted.language.conditions import Conditions, Relation, free_in
from asymptotix.trusted.language.terms import ZERO, Term, fresh_symbol

_CALL = re.compile(r"\s*([^\W\d][\w -]*?)\s*(?:\((.*)\))?\s*", re.DOTALL)
_SPELLINGS = {name.lower(): name for name in DISTRIBUTIONS} | {
    "normal": "Gaussian",
    "chi2": "ChiSquared",
    "chisquare": "ChiSquared",
}
_HEAVY = ("cauchy", "lognormal", "pareto", "studentt", "levy")


class TailOptions(TypedDict, total=False):
    mgf: Any  # a term's moment generating function, in t
    mgf_bound: Any  # or an upper bound on it
    tilts: Any  # the conditions on t under which that holds; by default, those before its first singularity
    tilt: Any  # a tilt to use in place of the best one
    n: Any  # the number of terms; n by default
    threshold: Any  # for their mean; a by default
    tail: str  # "upper" or "lower"


def _split(text: str) -> list[str]:
    """At the commas outside brackets."""
    parts, depth = [""], 0
    for character in text:
        if character == "(":
            depth += 1
        elif character == ")":
            depth -= 1
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return parts


def _law(inputs: Inputs, text: Any) -> tuple[str, tuple[Term, ...]]:
    match = _CALL.fullmatch(text) if isinstance(text, str) and len(text) < 10_000 else None
    if match is None:
        raise InputError(f"write a distribution as text, such as 'Bernoulli(p)', not as {text!r}")
    key = re.sub("[ _-]", "", match[1]).lower()
    if key in _HEAVY:
        raise InputError(f"the moment generating function of {match[1]} is infinite for every positive tilt")
    if key not in _SPELLINGS:
        near = get_close_matches(key, _SPELLINGS, 1)
        advice = f"did you mean {_SPELLINGS[near[0]]}?" if near else f"give mgf=, or one of: {', '.join(DISTRIBUTIONS)}"
        raise InputError(f"unknown distribution {match[1]!r}; {advice}")
    name, given = _SPELLINGS[key], _split(match[2]) if match[2] else []
    if len(given) != len(DISTRIBUTIONS[name].parameters.split(", ")):
        raise InputError(f"write {name}({DISTRIBUTIONS[name].parameters})")
    return name, tuple(inputs.term(part, f"a parameter of {name}") for part in given)


def read_tail(inputs: Inputs, distribution: Any, options: TailOptions) -> Tail:
    """The question, with no conditions yet."""
    if unknown := set(options) - set(TailOptions.__annotations__):
        raise InputError(f"there is no option {min(unknown)}; the options are {', '.join(TailOptions.__annotations__)}")
    formulas = [options[key] for key in ("mgf", "mgf_bound") if key in options]
    is_clear = len(formulas) == 1 if distribution is None else not formulas and "tilts" not in options
    if not is_clear:
        raise InputError("give a distribution; or else one of mgf= and mgf_bound=, perhaps with tilts=")
    if options.get("tail", "upper") not in ("upper", "lower"):
        raise InputError(f"the tail is 'upper' or 'lower', not {options['tail']!r}")
    law, parameters = ("", ()) if distribution is None else _law(inputs, distribution)
    n, threshold = inputs.term(options.get("n", "n"), "n"), inputs.term(options.get("threshold", "a"), "the threshold")
    tilt = inputs.term(options["tilt"], "the tilt") if "tilt" in options else None
    others = free_in((n, threshold, *parameters, tilt or ZERO))
    mgf = inputs.term(formulas[0], "the moment generating function") if formulas else ZERO
    if formulas and ("t" in others or (mgf.free and "t" not in mgf.free)):
        raise InputError("write the moment generating function in t, and use t nowhere else")
    side, tilts = -1 if options.get("tail") == "lower" else 1, inputs.conditions(options.get("tilts"))
    return Tail(
        law, parameters, mgf, "mgf_bound" in options, fresh_symbol("t", others), tilts, n, threshold, side, (), tilt
    )


def with_conditions(tail: Tail, where: Conditions) -> Tail:
    """With the user's conditions, and those that the law and the number of terms need."""
    if tail.t.name in free_in(where):
        if not tail.law:
            raise InputError("conditions on the tilt t belong in tilts=")
        tail = replace(tail, t=fresh_symbol("t", free_in(where) | free_in(terms_of(tail))))
    valid = DISTRIBUTIONS[tail.law].conditions(tail.parameters) if tail.law else ()
    strict = (Relation(c.left, c.op.replace("<=", "<"), c.right) for c in valid)  # a constant variable has no tilt
    needed = (*where, *strict, *conditions("n in Naturals", n=tail.n))
    return replace(tail, where=tuple(dict.fromkeys(c for c in needed if c.free or not truth_of(c, 64))))


def mapped(tail: Tail, change: Callable[[Term], Term]) -> Tail:
    tilts = tuple(Relation(change(c.left), c.op, change(c.right)) for c in tail.tilts)
    formulas: dict[str, Any] = {name: change(getattr(tail, name)) for name in ("mgf", "n", "threshold")}
    return replace(
        tail,
        parameters=tuple(map(change, tail.parameters)),
        tilts=tilts,
        tilt=tail.tilt and change(tail.tilt),
        **formulas,
    )
