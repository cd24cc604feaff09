"""How a law is printed, and the sets that say something of their members: a simplex, or a cone of matrices."""

import re
from collections.abc import Sequence

from asymptotix.reading.latex.atoms import Atom, is_dots, printed_word, split
from asymptotix.reading.paper.kinds import IDENTITIES
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.printed import enclosed, every_atom, latex_of

_NAMES = {
    name: law
    for law, names in {
        "Gaussian": "N N_cal Normal",
        "Poisson": "Poisson Poi Pois",
        "Bernoulli": "Ber Bern Bernoulli",
        "Binomial": "Bin Binom Binomial",
        "Exponential": "Exp Expo Exponential",
        "Geometric": "Geo Geom Geometric",
        "Uniform": "Unif Uniform U_cal",
    }.items()
    for name in names.split()
}
UNNAMED_SET = "alphabet"
_CONVENTIONS = {
    "Exponential": (r"\b(?:with|of|has|have) (?:the |these )?rates?\b", "Exp(r) has the rate r"),
    "Geometric": (r"\bnumber of (?:trials|tosses|flips|attempts)\b", "a geometric variable starts at 1"),
}
_BY_MEAN = re.compile(r"\bexponential\w* (?:\w+ ){0,2}(?:with|of) (?:the )?(?:means?|scales?)\b")
_OTHER_SPREADS = re.compile(r"standard deviation|\b(?:the|with|and) precision\b")
_COUNTS = {"Gaussian": 2, "Binomial": 2, "Uniform": 2}


def law_named(atoms: list[Atom]) -> tuple[str, list[list[Atom]]] | None:
    """The law of N(m, s^2) or the like, with its printed parameters."""
    if len(atoms) == 1 and atoms[0].is_letter("chi") and printed_word(atoms[0].sup or []) == "2" and atoms[0].sub:
        return "ChiSquared", [atoms[0].sub]
    if len(atoms) != 2 or atoms[0].text not in _NAMES or not (atoms[0].is_plain and atoms[1].is_plain):
        return None
    law, bracket = _NAMES[atoms[0].text], atoms[1]
    if law == "Uniform" and bracket.is_bracket("(") and len(bracket.inside) == 1 and bracket.inside[0].is_plain:
        (bracket,) = bracket.inside
    if not bracket.is_bracket("(", *"[" * (law == "Uniform")):
        return None
    parameters, _ = split(bracket.inside, ",")
    return (law, parameters) if len(parameters) == _COUNTS.get(law, 1) and all(parameters) else None


def _may_be_deviation(spread: list[Atom], text: str) -> bool:
    """As the second parameter of N(m, σ) may."""
    atoms = list(every_atom(spread))
    if any(atom.sup or atom.is_letter(*IDENTITIES, "Sigma") for atom in atoms):
        return False
    is_said = bool(_OTHER_SPREADS.search(text)) and any(atom.kind == "letter" for atom in atoms)
    return is_said or any(atom.is_letter("sigma") for atom in atoms)


def convention_of(law: str, text: str, parameters: Sequence[list[Atom]] = ()) -> str:
    """What must be taken for granted of a law on which authors differ, unless the text around it says so."""
    if law == "Gaussian":
        return "N(m, v) has the variance v" if _may_be_deviation(parameters[1], text) else ""
    words, proviso = _CONVENTIONS.get(law, ("", ""))
    is_denied = law == "Exponential" and _BY_MEAN.search(text)
    return "" if re.search(words, text) and not is_denied else proviso


def count_in(atoms: list[Atom]) -> list[Atom] | None:
    r"""The n of [n] or of \{1, \dots, n\}."""
    if len(atoms) != 1 or not atoms[0].is_bracket("[", "{") or not atoms[0].is_plain:
        return None
    *firsts, last = split(atoms[0].inside, ",")[0]
    if atoms[0].is_bracket("["):
        return None if firsts else last
    is_counted = bool(firsts) and is_dots(firsts[-1]) and list(map(printed_word, firsts[:-1])) in (["1"], ["1", "2"])
    return last if is_counted else None


def first_integers(count: list[Atom]) -> list[Atom]:
    return [enclosed(count, "[")]


def support_of_simplex(atoms: list[Atom]) -> list[Atom] | None:
    r"""[n], for \Delta_n, \Delta^{n-1} or \Delta([n])."""
    if not atoms or not atoms[0].is_letter("Delta") or atoms[0].primes:
        return None
    (letter, *rest), lower, upper = atoms, atoms[0].sub or [], atoms[0].sup or []
    if letter.is_plain and len(rest) == 1 and rest[0].is_bracket("(") and count_in(rest[0].inside):
        return rest[0].inside
    if not rest and not upper and len(lower) == 1 and lower[0].is_letter(*"dkKmMnN") and lower[0].is_plain:
        return first_integers(lower)
    is_one_less = len(upper) == 3 and latex_of(upper[1:]) == "- 1"
    return first_integers(upper[:1]) if is_one_less and not rest and not lower else None


def support_of_tuple(name: list[Atom], atoms: list[Atom]) -> list[Atom] | None:
    r"""[n], for the name p and (p_1, \dots, p_n)."""
    if len(name) != 1 or not name[0].is_plain or len(atoms) != 1 or not atoms[0].is_bracket("("):
        return None
    items, _ = split(atoms[0].inside, ",")
    members = [item for item in items if not is_dots(item)]
    if len(items) < 3 or not is_dots(items[-2]) or any(len(m) != 1 or m[0].text != name[0].text for m in members):
        return None
    last = members[-1][0].sub
    return first_integers(last) if last and printed_word(members[0][0].sub or []) == "1" else None


def cone_named(atoms: list[Atom]) -> tuple[Quality, list[list[Atom]]] | None:
    r"""What \mathbb{S}_+^n or \mathbb{S}_{++}^n says of a matrix, and its size as n \times n if that is printed."""
    if len(atoms) != 1 or atoms[0].kind != "set" or atoms[0].text != "S":
        return None
    quality = {"+": Quality.SEMIDEFINITE, "+ +": Quality.DEFINITE}.get(latex_of(atoms[0].sub or []))
    side = atoms[0].sup or []
    size = [[*side, Atom("sign", "*", atoms[0].place), *side]] if len(side) == 1 else []
    return None if quality is None else (quality, size)
