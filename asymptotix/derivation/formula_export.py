"""Python source for the exported results of a derivation: one `Formula` each, with a vectorised function."""

import hashlib
import json
import keyword

from asymptotix.derivation.checked import Checked
from asymptotix.derivation.runner import Run
from asymptotix.display.prose import TEXT
from asymptotix.errors import InputError
from asymptotix.results.verdicts import Verdict
from asymptotix.trusted.analysis.language import definition_of
from asymptotix.trusted.kernel.statements import Assertion, Asymptotic, Transform, parts_of
from asymptotix.trusted.language.conditions import Conditions, Relation, free_in
from asymptotix.trusted.language.terms import HALF, Term, as_fraction, is_divisor, mul

_CONSTANTS = {"pi": "np.pi", "E": "np.e", "EulerGamma": "np.euler_gamma", "Catalan": "0.915965594177219", "I": "1j"}
_NUMPY = {"Abs": "abs", "atan": "arctan", "asin": "arcsin", "Min": "minimum", "Max": "maximum", "re": "real"}
_NUMPY |= {name: name for name in ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "floor", "sign")}
_SCIPY = {"besselj": "jv", "bessely": "yv", "besseli": "iv", "besselk": "kv", "Ei": "expi", "binomial": "binom"}
_SCIPY |= {name: name for name in ("zeta", "erf", "erfc", "polygamma", "xlogy", "loggamma")}
# Each is gamma(x + shift)**sign.
_GAMMAS = {"gamma": (0, 1), "factorial": (1, 1), "rgamma": (0, -1)}
_IMPORTS = {"np.": "import numpy as np", "special.": "from scipy import special"}
_RESERVED = ("np", "special", "gamma_quotient", "Formula")
_EXACT_IN_FLOAT = 2**53


def _identifier(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) or name in _RESERVED else name


def _code(term: Term) -> str:
    if term.integer is not None:
        return f"{term.value}" if abs(term.integer) < _EXACT_IN_FLOAT else f"{term.value}.0"
    if term.head == "symbol":
        return _identifier(term.name)
    if term.head == "constant":
        if term.name not in _CONSTANTS:
            raise InputError(f"{term} has no floating-point value, so it cannot be exported")
        return _CONSTANTS[term.name]
    if term.head == "add":
        first, *rest = map(_code, term.args)
        return first + "".join(f" - {text[1:]}" if text[0] == "-" else f" + {text}" for text in rest)
    if term.head in ("mul", "number") or is_divisor(term) or _is_gamma_power(term):
        return _product(term)
    args = ", ".join(map(_code, term.args))
    if term.head == "pow":
        return f"np.sqrt({_code(term.base)})" if term.exponent == HALF else f"np.float_power({args})"
    if term.head in _NUMPY or term.head in _SCIPY:
        return f"np.{_NUMPY[term.head]}({args})" if term.head in _NUMPY else f"special.{_SCIPY[term.head]}({args})"
    definition = definition_of(term)
    if definition is None:
        raise InputError(f"NumPy and SciPy have no function for {term}")
    return f"({_code(definition)})"


def _is_gamma_power(factor: Term) -> bool:
    base, exponent = factor.base_and_exponent
    return base.head in _GAMMAS and bool(exponent.integer)


def _product(term: Term) -> str:
    """Gamma functions, and powers that grow with them, are divided together, since each alone overflows early."""
    gammas = list(filter(_is_gamma_power, term.factors))
    powers = [factor for factor in term.factors if gammas and factor.head == "pow" and factor.exponent.free]
    negative, above, below = as_fraction(mul(*(factor for factor in term.factors if factor not in gammas + powers)))
    top, bottom = ([f"({_code(f)})" if f.head == "add" else _operand(f) for f in side] for side in (above, below))
    if gammas:
        top = [*(text for text in top if text != "1"), _gamma_quotient(gammas, powers)]
    quotient = " / ".join([" * ".join(top), *bottom])
    return f"-{quotient}" if negative else quotient


def _operand(factor: Term) -> str:
    return f"({_code(factor)})" if is_divisor(factor) or _is_gamma_power(factor) else _code(factor)


def _gamma_quotient(gammas: list[Term], powers: list[Term]) -> str:
    above: list[str] = []
    below: list[str] = []
    for base, exponent in (factor.base_and_exponent for factor in gammas):
        shift, sign = _GAMMAS[base.head]
        count = sign * (exponent.integer or 0)
        side = above if count > 0 else below
        side.extend([_code(base.argument + shift)] * abs(count))
    pairs = [f"({_code(factor.base)}, {_code(factor.exponent)})" for factor in powers]
    lists = [above, below, pairs] if pairs else [above, below]
    return f"gamma_quotient({', '.join('[' + ', '.join(items) + ']' for items in lists)})"


def _test(condition: Relation) -> str:
    if "in" in condition.op:
        return f"np.mod({_code(condition.left)}, 1) {'==' if condition.op == 'in' else '!='} 0"
    return f"{_code(condition.left)} {condition.op} {_code(condition.right)}"


def _near(claim: Assertion) -> Conditions:
    """The side of the limit on which an expansion holds, if it is one-sided."""
    return claim.approach.near if isinstance(claim, Asymptotic) else ()


def _entry(run: Run, checked: Checked) -> str:
    result, found = run.exported(checked)
    lemma, value, part = checked.lemma, found.value, parts_of(result.claim)[-1]
    if lemma.export in _RESERVED:
        raise InputError(f"lemma {lemma.id} cannot be exported as {lemma.export}, which the module needs for itself")
    where = tuple(dict.fromkeys((*found.where, *_near(result.claim))))
    symbols = sorted(value.free | free_in(where))
    head = f"lambda {', '.join(map(_identifier, symbols))}:".replace(" :", ":")
    digest = hashlib.sha256(json.dumps(result.certificate, sort_keys=True).encode()).hexdigest()
    fields = {
        "lemma": f"{run.derivation.name}/{lemma.id}",
        "statement": Verdict(checked.shown, result.where, result.outcome, {}).describe(TEXT),
        "text": repr(value),
        "symbols": tuple(symbols),
        "conditions": tuple(map(repr, where)),
        "status": str(checked.overall),
        "certificate_sha256": digest,
    }
    if isinstance(part, Asymptotic):
        fields |= {"limit": repr(part.approach), "remainder_text": repr(part.order)}
    if isinstance(part, Transform):
        fields |= {"argument": part.argument.name, "strip_text": (repr(part.strip.left), repr(part.strip.right))}
    lines = [f"    {key}={item!r}," for key, item in fields.items()]
    lines += [f"    tests={head} [{', '.join(map(_test, where))}],", f"    compute={head} {_code(value)},"]
    return "\n".join([f"{lemma.export} = Formula(", *lines, ")"])


def module_source(run: Run) -> str | None:
    """None if the derivation exports nothing."""
    entries = [_entry(run, checked) for checked in run.lemmas.values() if checked.lemma.export]
    body = "\n\n".join(entries)
    imports = [line for prefix, line in _IMPORTS.items() if prefix in body]
    own = "Formula, gamma_quotient" if "gamma_quotient(" in body else "Formula"
    head = [
        f'"""The proved results of {run.derivation.name}. Written by `asymptotix formulas`: do not edit."""',
        "# fmt: off\n# ruff: noqa",
        "\n".join(imports),
        f"from asymptotix.formulas.formula import {own}",
    ]
    return "\n\n".join([*filter(None, head), body]) + "\n" if entries else None
