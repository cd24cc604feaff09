"""Terms as formula text. Reading the text back gives the same term."""

from functools import lru_cache

from asymptotix.trusted.language.terms import (
    BINDERS,
    HALF,
    ONE,
    Term,
    is_divisor,
    mul,
    number,
    power,
    split_coefficient,
)

# The heads that `display.general` gives to propositions.
_COMPARING = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
_JOINING = ("and", "or", "iff")


@lru_cache(maxsize=4096)
def to_text(term: Term) -> str:
    if term.value is not None:
        return str(term.value)
    if not term.args:
        return term.name or term.head.removeprefix("@")
    if term.head == "add":
        first, *rest = map(to_text, term.args)
        return first + "".join(f" - {text[1:]}" if text[0] == "-" else f" + {text}" for text in rest)
    if term.head == "mul" or is_divisor(term):
        return _product(term)
    if term.head == "pow":
        base, exponent = term.args
        return f"sqrt({to_text(base)})" if exponent == HALF else f"{_operand(base)}**{_operand(exponent)}"
    if term.head in _COMPARING or term.head in _JOINING:
        return f" {term.head} ".join(f"({arg})" if arg.head in _JOINING else to_text(arg) for arg in term.args)
    return f"{term.head.removeprefix('@')}({', '.join(_arguments(term))})"


def as_fraction(term: Term) -> tuple[bool, list[Term], list[Term]]:
    """Whether a product is negative, and the factors above and below its fraction bar."""
    coefficient, factors = split_coefficient(term)
    above = [number(abs(coefficient.p))] if abs(coefficient.p) != 1 else []
    below = [number(coefficient.q)] if coefficient.q != 1 else []
    for factor in factors:
        if is_divisor(factor):
            below.append(power(factor.args[0], mul(number(-1), factor.args[1])))
        else:
            above.append(factor)
    return coefficient < 0, above or [ONE], below


def _product(term: Term) -> str:
    negative, above, below = as_fraction(term)
    top, bottom = ("*".join(f"({part})" if part.head == "add" else to_text(part) for part in p) for p in (above, below))
    return "-" * negative + top + ("" if not below else f"/{bottom}" if len(below) == 1 else f"/({bottom})")


def _operand(term: Term) -> str:
    if term.value is not None:
        bare = term.value.q == 1 and term.value >= 0
    else:
        bare = term.head not in ("add", "mul", "pow") or term.base_and_exponent[1] == HALF
    return to_text(term) if bare else f"({to_text(term)})"


def _arguments(term: Term) -> list[str]:
    texts = [to_text(arg) for arg in term.args]
    if term.head not in BINDERS:
        return texts
    if term.head in ("Integral", "Sum", "Product"):
        return [texts[0], f"({', '.join(texts[1:])})"]
    if term.head == "Limit":
        return texts[:3] + (["'-'"] if term.args[3] != ONE else [])
    if term.head == "Derivative" and term.args[3] == term.args[1]:
        return texts[:3]
    return texts
