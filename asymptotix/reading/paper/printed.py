"""Looking at atoms as they are printed: their LaTeX, their letters and their summands."""

from collections.abc import Iterator
from dataclasses import replace

from asymptotix.display.names import Symbol, symbol_latex
from asymptotix.reading.latex.atoms import NAMES, Atom, split
from asymptotix.reading.latex.notation import RELATIONS, SIGNS
from asymptotix.reading.paper.typeset import BLOCK, BROKEN

PLUS_OR_MINUS = ("+", "-", "+-", "-+")

_SIGNS = {sign: text for text, sign in reversed(SIGNS.items())} | {"*": r"\cdot", ":=": ":=", "=:": "=:", "||": r"\|"}
_BRACKETS = {
    "(": ("(", ")"), "[": ("[", "]"), "{": (r"\{", r"\}"), "|": ("|", "|"), "||": (r"\|", r"\|"), ".": (".", "|"),
    "<": (r"\langle ", r"\rangle "), "floor": (r"\lfloor ", r"\rfloor "), "ceiling": (r"\lceil ", r"\rceil "),
    "cases": (r"\begin{cases}", r"\end{cases}"),
}  # fmt: skip


def _nucleus(atom: Atom) -> str:
    match atom.kind:
        case "bracket":
            return _BRACKETS[atom.text][0] + latex_of(atom.inside) + _BRACKETS[atom.closer][1]
        case "group":
            return f"{{{latex_of(atom.inside)}}}"
        case "frac" | "binom":
            return f"\\{atom.kind}" + "".join(f"{{{latex_of(part)}}}" for part in atom.parts)
        case "sqrt":
            radicand, degree = map(latex_of, atom.parts)
            return rf"\sqrt[{degree}]{{{radicand}}}" if degree else rf"\sqrt{{{radicand}}}"
        case "sign":
            return atom.closer or (atom.piece.text if atom.piece else _SIGNS.get(atom.text, atom.text))
        case "set":
            return rf"\mathbb{{{atom.text}}}"
        case "function":
            return rf"\operatorname{{{atom.text}}}"
        case "letter" if atom.closer:  # one that only a paper with no marks may have
            return atom.closer
        case "term":
            return repr(atom.term)
        case "remark" | "label" | "surely":
            return ""
        case "broken":
            return rf"\text{{?{atom.closer}}}"
    return symbol_latex(Symbol(atom.piece)) if atom.piece and atom.kind != "unknown" else atom.text


def latex_of(atoms: list[Atom]) -> str:
    """The same text for atoms that print alike, and for no others."""
    scripts = (
        (_nucleus(atom), "'" * atom.primes, *(f"{sign}{{{latex_of(s)}}}" for sign, s in _scripts(atom)))
        for atom in atoms
    )
    return " ".join(filter(None, map("".join, scripts)))


def _scripts(atom: Atom) -> list[tuple[str, list[Atom]]]:
    return [(sign, script) for sign, script in (("_", atom.sub), ("^", atom.sup)) if script]


def runs_in(atoms: list[Atom]) -> Iterator[list[Atom]]:
    """These atoms, and those of every bracket, fraction and script in them."""
    yield atoms
    for atom in atoms:
        for part in (*atom.parts, atom.sub, atom.sup):
            if part:
                yield from runs_in(part)


def every_atom(atoms: list[Atom]) -> Iterator[Atom]:
    return (atom for run in runs_in(atoms) for atom in run)


def letters_in(atoms: list[Atom]) -> frozenset[str]:
    """The stems of the names, with no scripts."""
    return frozenset(atom.text for atom in every_atom(atoms) if atom.kind in NAMES)


def is_relation(atom: Atom) -> bool:
    return atom.kind == "sign" and atom.text in RELATIONS


def sides_of(atoms: list[Atom]) -> tuple[list[list[Atom]], list[Atom]]:
    """The runs between the relations, and the relations."""
    return split(atoms, RELATIONS)


def summands_of(atoms: list[Atom]) -> list[tuple[list[Atom], list[Atom]]]:
    """The signs and the factors of each summand. A minus after another sign or an operator belongs to what follows."""
    found: list[tuple[list[Atom], list[Atom]]] = [([], [])]
    for atom in atoms:
        signs, factors = found[-1]
        is_between = atom.is_sign(*PLUS_OR_MINUS) and atom.is_plain
        if is_between and not factors:
            signs.append(atom)
        elif is_between and not _needs_operand(factors[-1]):
            found.append(([atom], []))
        else:
            factors.append(atom)
    return found


def _needs_operand(atom: Atom) -> bool:
    return atom.kind in ("operator", "function") or atom.is_sign("*", "/", *PLUS_OR_MINUS)


def bare(atom: Atom) -> Atom:
    return replace(atom, sub=None, sup=None, primes=0)


def enclosed(atoms: list[Atom], kind: str = "(") -> Atom:
    return Atom("bracket", kind, atoms[0].place if atoms else "", [atoms], closer=kind)


def is_lost(atoms: list[Atom]) -> bool:
    return any(atom.kind == BROKEN for atom in every_atom(atoms))


def is_block(atom: Atom) -> bool:
    return atom.kind == BLOCK


def is_lone_argument(atom: Atom) -> bool:
    """Whether this is one name or a list in round brackets, which a factor would not be."""
    if not atom.is_bracket("(") or not atom.is_plain:
        return False
    is_name = len(atom.inside) == 1 and atom.inside[0].kind in NAMES and atom.inside[0].sup is None
    return is_name or bool(split(atom.inside, ",")[1])
