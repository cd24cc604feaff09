"""Python source for the exported results of a derivation: one `Formula` each, with a vectorised function."""

import hashlib
import json
import keyword

from asymptotix.analysis.language import definition_of
from asymptotix.display.prose import TEXT
from asymptotix.errors import InputError
from asymptotix.kernel.statements import Asymptotic, Transform, parts_of
from asymptotix.lemmas.runner import Checked, Run
from asymptotix.results import Status
from asymptotix.syntax.conditions import Relation
from asymptotix.syntax.terms import Term

_CONSTANTS = {"pi": "np.pi", "E": "np.e", "EulerGamma": "np.euler_gamma", "Catalan": "0.915965594177219", "I": "1j"}
_NUMPY = {"Abs": "abs", "atan": "arctan", "asin": "arcsin", "Min": "minimum", "Max": "maximum", "re": "real"}
_NUMPY |= {name: name for name in ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "floor", "sign")}
_SCIPY = {"besselj": "jv", "bessely": "yv", "besseli": "iv", "besselk": "kv", "Ei": "expi", "binomial": "binom"}
_SCIPY |= {name: name for name in ("zeta", "erf", "erfc", "polygamma", "xlogy", "loggamma")}
_GAMMAS = {"gamma": (0, 1), "factorial": (1, 1), "rgamma": (0, -1)}
_RESERVED = ("np", "special", "gamma_quotient", "Formula", "float", "bool")


def _identifier(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) or name in _RESERVED else name


def _code(term: Term) -> str:
    if term.value is not None:
        return (
            f"{term.value}.0"
            if term.value.q == 1 and 0 <= term.value < 10**15
            else f"({term.value.p} / {term.value.q})"
        )
    if not term.args:
        return _identifier(term.name) if term.head == "symbol" else _CONSTANTS[term.name]
    if term.head == "add":
        return f"({' + '.join(map(_code, term.args))})"
    if term.head == "mul" or term.base_and_exponent[0].head in _GAMMAS:
        return _product(term)
    args = ", ".join(map(_code, term.args))
    if term.head == "pow":
        return f"np.power({args})"
    if term.head in _NUMPY or term.head in _SCIPY:
        return f"np.{_NUMPY[term.head]}({args})" if term.head in _NUMPY else f"special.{_SCIPY[term.head]}({args})"
    definition = definition_of(term)
    if definition is None:
        raise InputError(f"NumPy and SciPy have no function for {term}")
    return _code(definition)


def _product(term: Term) -> str:
    """Gamma functions are divided together, since each alone overflows early."""
    sides: dict[int, list[Term]] = {1: [], -1: []}
    others = []
    for factor in term.factors:
        base, exponent = factor.base_and_exponent
        if base.head in _GAMMAS and exponent.integer:
            shift, side = _GAMMAS[base.head]
            sides[side if exponent.integer > 0 else -side] += [base.args[0] + shift] * abs(exponent.integer)
        else:
            others.append(f"np.power({_code(base)}, {_code(exponent)})" if base.head in _GAMMAS else _code(factor))
    if sides[1] or sides[-1]:
        above, below = (", ".join(map(_code, sides[side])) for side in (1, -1))
        others.append(f"gamma_quotient([{above}], [{below}])")
    return f"({' * '.join(others)})"


def _test(condition: Relation) -> str:
    if "in" in condition.op:
        return f"(np.mod({_code(condition.left)}, 1) {'==' if condition.op == 'in' else '!='} 0)"
    return f"({_code(condition.left)} {condition.op} {_code(condition.right)})"


def _entry(run: Run, checked: Checked) -> str:
    lemma, result = checked.lemma, checked.result
    if result is None or checked.status is not Status.PROVED or checked.overall not in (Status.PROVED, Status.ASSUMED):
        raise InputError(f"lemma {lemma.id} is {checked.overall}, so its result cannot be exported")
    value, part = run.resolver.findings[lemma.id].value, parts_of(result.claim)[-1]
    symbols = sorted(value.free.union(*(condition.free for condition in result.where)))
    head = f"lambda {', '.join(map(_identifier, symbols))}:".replace(" :", ":")
    digest = hashlib.sha256(json.dumps(result.certificate, sort_keys=True).encode()).hexdigest()
    fields = {
        "lemma": f"{run.derivation.name}/{lemma.id}",
        "statement": result.describe(TEXT),
        "text": repr(value),
        "symbols": tuple(symbols),
        "conditions": tuple(map(repr, result.where)),
        "status": str(checked.overall),
        "certificate_sha256": digest,
    }
    if isinstance(part, Asymptotic):
        fields |= {"limit": repr(part.approach), "remainder_text": repr(part.order)}
    if isinstance(part, Transform):
        fields["strip_text"] = (repr(part.strip.left), repr(part.strip.right))
    lines = [f"    {key}={item!r}," for key, item in fields.items()]
    lines += [f"    tests={head} [{', '.join(map(_test, result.where))}],", f"    compute={head} {_code(value)},"]
    return "\n".join([f"{lemma.export} = Formula(", *lines, ")"])


def module_source(run: Run) -> str | None:
    """None if the derivation exports nothing."""
    entries = [_entry(run, checked) for checked in run.lemmas.values() if checked.lemma.export]
    body = "\n\n".join(entries)
    imports = ["import numpy as np"] * ("np." in body) + ["from scipy import special"] * ("special." in body)
    own = ", ".join(["Formula", *["gamma_quotient"] * ("gamma_quotient(" in body)])
    head = [
        f'"""The proved results of {run.derivation.name}. Written by `asymptotix formulas`: do not edit."""',
        "# fmt: off\n# ruff: noqa: E501",
        "\n".join(imports),
        f"from asymptotix.formulas.formula import {own}",
    ]
    return "\n\n".join([*filter(None, head), body]) + "\n" if entries else None
