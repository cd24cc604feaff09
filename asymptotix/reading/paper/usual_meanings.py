"""The functions that a paper may use with no formula for them, such as Γ, the harmonic numbers, or KL of two coins."""

import re

from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import Place
from asymptotix.reading.paper.uses import Key, Use, head_of
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.language.combining import put_in, sort_as_written
from asymptotix.trusted.language.sorts import REAL, Kind
from asymptotix.trusted.language.terms import Term, make, symbol

Q = Quality
COIN_DIVERGENCE = "xlogy(a, a/b) + xlogy(1 - a, (1 - a)/(1 - b))"
# What a name is, if the text says so, in the arguments a and b.
_NAMED = {
    (Q.LAMBERT, 1): "LambertW(a)", (Q.GAMMA, 1): "gamma(a)", (Q.ZETA, 1): "zeta(a)", (Q.HARMONIC, 1): "harmonic(a)",
    (Q.NORMAL_CDF, 1): "erfc(-a/sqrt(2))/2",
    (Q.COIN_DIVERGENCE, 2): COIN_DIVERGENCE,
    (Q.COIN_ENTROPY, 1): "-xlogy(a, a) - xlogy(1 - a, 1 - a)",
}  # fmt: skip
# What a name is by custom: the words in the paper that bear it out, and what a proof that uses it must say.
_CUSTOMARY = {
    Key("Gamma", 0, 0, 1): (Q.GAMMA, "", r"\Gamma is the gamma function"),
    Key("H", 1): (Q.HARMONIC, "harmonic (?:number|s[eu])", "H_n is the harmonic number"),
    Key("Phi", 0, 0, 1): (Q.NORMAL_CDF, r"gaussian|normal\b", r"\Phi is the standard normal distribution function"),
    Key("zeta", 0, 0, 1): (Q.ZETA, "zeta|riemann", r"\zeta is Riemann's function"),
}


def is_divergence(head: str) -> bool:
    return "KL" in head or "TV" in head


def may_have_usual_meaning(head: str) -> bool:
    return head in ("Gamma", "H_", "zeta", "Phi") or head.rstrip("_").endswith("prime")


def _by_custom(place: Place, use: Use) -> set[Quality]:
    setting, head = place.setting, head_of(use.atom)
    if use.key not in _CUSTOMARY or setting.definitions(head) or setting.kinds.get(use.key, Kind.NUMBER) != Kind.NUMBER:
        return set()
    (quality, words, proviso), text = _CUSTOMARY[use.key], setting.usage.paper.text
    if quality is Q.GAMMA and "gamma function" in text and not setting.usage.notation.paper.operand[head]:
        return {quality}
    if not setting.unfolds(head) or setting.qualities(head) or not re.search(words, text):
        return set()
    setting.trace.provisos[proviso] = setting.trace.doubts[f"it is not said that {proviso}"] = None
    return {quality}


def usual_value(place: Place, use: Use, arguments: list[Term]) -> Term | None:
    setting, head = place.setting, head_of(use.atom)
    if not arguments or any(sort_as_written(each) != REAL for each in arguments):
        return None
    said = setting.qualities(head) | setting.qualities(head.rstrip("_"))
    qualities = said if any((each, len(arguments)) in _NAMED for each in said) else _by_custom(place, use)
    for (quality, count), text in _NAMED.items():
        if quality in qualities and count == len(arguments):
            value = put_in(formula(text), [symbol(name) for name in "ab"[:count]], arguments)
            is_binary = quality in (Q.COIN_DIVERGENCE, Q.COIN_ENTROPY) and setting.usage.paper.has_binary_log
            return value / make("log", 2) if is_binary else value
    return None
