"""Words beside a formula that keep it from being claimed outright: of some members only, or as a mere possibility.

A wrong hypothesis can make a false step proved, and a lost one only leaves a step open. So these patterns are generous.
"""

import re

from asymptotix.reading.latex.atoms import Atom, has_relation

_PART = (
    r"(?:(?<!at )most|few|many|several|half|almost (?:all|every)|all but(?: [a-z]+){1,2}"
    r"|(?:at (?:least|most)|exactly|only|just) (?:one|two|three|a single))"
)
_MEMBER = r"(?: of(?: the| these| those)?)?(?: (?!(?:is|are|as|that|when|if|for|by|with|than|to|and)\b)[a-z-]+)?$"
_PREDICATE = r"(?:(?:is|are|holds?) (?:[a-z-]+ ){0,2})?(?:, )?"
_NONE = re.compile(rf"\b(?:no|none|not (?:all|every|each)){_MEMBER}")
_SOME = re.compile(rf"\b(?:some|(?:one|two|three)(?= of)|{_PART}){_MEMBER}")
_FOR_PART = re.compile(rf"{_PREDICATE}for (?:no|(?:(?:in)?finitely )?{_PART})\b")

# These are for a formula with an index.
_SINGLED_OUT = re.compile(
    r"\b(?:a|one|certain|the (?:first|last|smallest|largest|remaining|other)|eventually|initially"
    r"|for (?:all |each |every )?(?:odd|even) \$ ,)$"
)
_SELECTED = re.compile(
    r"\bthe (?:[a-z]+ )?(?:indices|index|rounds?|times?|steps?|coordinates?|terms|pairs|ones)"
    r" (?:with|such that|(?:for|in|at) which|where|satisfying)$"
)
_AT_TIMES = re.compile(
    rf"{_PREDICATE}(?:infinitely often|at least once|somewhere|sometimes|eventually|except|whenever (?:it|they)"
    r"|(?:along|on) a subsequence|in (?:some|the (?:first|second|last|early|final))"
    r"|for (?:all |each |every )?(?:odd|even)|for some (?:indices|rounds|times|values))\b"
)

_SET_ASIDE = re.compile(
    r"\b(?:impossible|unlikely|possibl[ey]|perhaps|maybe|nothing|rul(?:es?|ed|ing) out|contradict(?:s|ing)|prevents?"
    r"|avoids?|allows?|permits?|removes?|dispense with|opposed to|contrast (?:to|with)|apart from|outside|beyond"
    r"|(?:complement|opposite|negation) of|tests?|checks|before|on average"
    r"|(?:(?:earlier|previous|prior|existing|other) [a-z]+|@@) (?:assume|require)s?)"
    r"(?: (?:that|the|a|an|case|region|regime|range|event|assumption|condition|hypothesis|fact|forces?|implies))*$"
)
_DISMISSED = re.compile(r"(?:never|would|is (?:absurd|unnecessary|necessary|sufficient|excluded|unlikely))\b")


def is_reserved(before: str, atoms: list[Atom], after: str, *, is_inline: bool, is_new: bool) -> bool:
    """`before` and `after` are the nearest words. A name that `is_new` may follow "some", as in "fix some $x$"."""
    if _FOR_PART.match(after):
        return True
    if not is_inline:
        return False
    if _NONE.search(before) or (not is_new and _SOME.search(before)):
        return True
    is_relation = has_relation(atoms)
    if not is_relation and not after.startswith(("is ", "are ", "to be ")):
        return False
    if _SET_ASIDE.search(before) or (is_relation and _DISMISSED.match(after)):
        return True
    if not any(part.kind == "letter" for atom in atoms for part in atom.sub or []):
        return False
    return bool(_SELECTED.search(before) or _AT_TIMES.match(after) or (not is_new and _SINGLED_OUT.search(before)))
