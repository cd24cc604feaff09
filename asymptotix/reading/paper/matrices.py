"""Eigenvalues, singular values, pseudoinverses, and matrices that are printed by their entries or blocks."""

import re
from dataclasses import replace

from asymptotix.reading.latex.atoms import Atom, is_dots, printed_word, standing_for
from asymptotix.reading.latex.context import Cursor
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import SORTS, Place
from asymptotix.reading.paper.printed import every_atom, latex_of, letters_in
from asymptotix.reading.paper.setting import Axis
from asymptotix.reading.paper.uses import head_of, is_transposed
from asymptotix.trusted.language.blocks import joined
from asymptotix.trusted.language.combining import called, chained, product, sort_as_written, transposed
from asymptotix.trusted.language.propositions import all_of, compare, for_all, implication, in_range
from asymptotix.trusted.language.sorts import REAL, Kind, declared
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, add, fresh_symbol, make, number

_DOWNWARD = r"(?:\b(?:decreasing|descending|non\W?increasing) order|th largest)"
_DESCENDING = re.compile(rf"(?:eigen|singular)[^.;]*{_DOWNWARD}|{_DOWNWARD}[^.;]*(?:eigen|singular)")
_FROM_LARGEST = "eigenvalues and singular values are numbered from the largest"


def is_pseudoinverse(place: Place, atom: Atom) -> bool:
    r"""Otherwise \dagger may be an adjoint, and + a positive part or the next iterate."""
    return bool(atom.sup) and latex_of(atom.sup or []) in place.setting.usage.paper.pseudoinverse_signs


def _is_blind_to_order(place: Place, letter: str) -> bool:
    """Whether the formula has the numbers of that letter only in sums over all of them, where nothing else moves."""
    setting, step = place.setting, list(every_atom(place.setting.printed))
    own = [
        atom for atom in step if atom.is_letter(letter) and atom.sub and printed_word(atom.sub) not in ("min", "max")
    ]
    totals = [atom for atom in step if atom.text in (r"\sum", r"\prod")]
    indices = {latex_of(atom.sub or []) for atom in own}
    matrices = (
        key for key, kind in setting.kinds.items() if kind is Kind.MATRIX and key.name in letters_in(setting.printed)
    )
    sizes = {latex_of(size) for key in matrices for size in setting.usage.sizes(key) or ()}
    ranges = {(latex_of(atom.sub or []), latex_of(atom.sup or [])) for atom in totals}
    if len(indices) != 1 or len(sizes) != 1 or ranges != {(f"{index} = 1", *sizes) for index in indices}:
        return False
    return sum(atom.text in indices for atom in step) == len(own) + len(totals) <= 2 * len(own)


def _numbered(place: Place, atom: Atom, matrix: Term) -> Term | None:
    setting, text = place.setting, place.setting.usage.paper.text
    index = place.read(atom.sub or [], atom.place)
    if not _is_blind_to_order(place, atom.text):
        if setting.usage.paper.has_other_spectral_order:
            return None
        setting.trace.doubts[f"it is not sure that {_FROM_LARGEST}"] = None
        setting.trace.provisos |= {} if _DESCENDING.search(text) else {_FROM_LARGEST: None}
    if atom.is_letter("lambda"):
        return called("eigenvalue", [matrix, index])
    return called("eigenvalue", [product([transposed(matrix), matrix]), index]) ** HALF


def read_spectral_value(reader: Cursor, place: Place, atom: Atom) -> Term | None:
    r"""\lambda_i(A), \sigma_i(A), \sigma_{\max}(A) or \sigma_{\min}(A)."""
    bracket, word = reader.peek(), printed_word(atom.sub or [])
    is_extreme = word in ("min", "max")
    if not (atom.sub and bracket.is_bracket("(") and atom.is_letter("lambda", "sigma", *["s"] * is_extreme)):
        return None
    if Quality.FUNCTION in place.setting.qualities(head_of(atom)):
        return None
    matrix = place.attempt(lambda: reader.read(bracket.inside, bracket))
    if not isinstance(matrix, Term) or sort_as_written(matrix).kind is not Kind.MATRIX:
        return None
    if word == "min":
        if place.setting.usage.paper.skips_zero_singular_values:
            return None
        place.setting.trace.doubts["the least singular value may be meant to be the least that is not 0"] = None
    term = called("norm" if word == "max" else "sigma_min", [matrix]) if is_extreme else _numbered(place, atom, matrix)
    return term and reader.raised(reader.raised(term, replace(atom, sub=None)), reader.pop())


def with_eigenvalues(place: Place, matrix: Term, name: Atom, listed: list[Atom]) -> Term:
    r"""For "with eigenvalues \lambda_1, \dots, \lambda_n". If they decrease they are the sorted ones, and in
    any order they have the same totals."""
    first, setting = listed[0], place.setting
    sizes = setting.usage.sizes(setting.usage.notation.use_at([name], 0).key)
    is_whole_list = len(listed) == 1 or (sizes and latex_of(listed[-1].sub or []) == latex_of(sizes[0]))
    if not sizes or first.kind != "letter" or printed_word(first.sub or []) != "1" or not is_whole_list:
        refuse(first.place, "these eigenvalues are not read")
    last = place.read(sizes[0], first.place)
    i = fresh_symbol("i", last.free | place.bound)
    own, following = (place.read([replace(first, sub=[standing_for(k, first.place)])], first.place) for k in (i, i + 1))
    same = for_all([i], in_range(i, ONE, last), compare(own, "==", called("eigenvalue", [matrix, i])))
    setting.trace.doubts["the order of the eigenvalues is not known"] = None
    least, largest = (called(name, [matrix]) for name in ("lambda_min", "lambda_max"))
    return all_of(
        implication(for_all([i], in_range(i, ONE, last - 1), compare(own, ">=", following)), same),
        for_all([i], in_range(i, ONE, last), chained([least, own, largest], ["<=", "<="])),
        compare(called("trace", [matrix]), "==", make("Sum", own, i, ONE, last)),
        compare(called("trace", [product([matrix, matrix])]), "==", make("Sum", own**2, i, ONE, last)),
        compare(called("det", [matrix]), "==", make("Product", own, i, ONE, last)),
    )


def _extents(place: Place, cell: list[Atom], block: Term) -> tuple[Term | None, Term | None]:
    """The height and the width of a block, as far as they are known. None is that of any number."""
    sort, setting = sort_as_written(block), place.setting
    if sort == REAL:
        return (None, None) if block == ZERO else (ONE, ONE)
    use = setting.usage.notation.use_at(cell, 0) if len(cell) == 1 and cell[0].kind == "letter" else None
    sizes = [place.read(size, cell[0].place) for size in setting.usage.sizes(use.key) or ()] if use else []
    height, width = (*sizes, ONE)[:2] if len(sizes) == len(sort.spaces) else (None, None)
    return (width, height) if is_transposed(cell[0]) or printed_word(cell[0].sup or []) == "T" else (height, width)


def _axes(place: Place, lines: list[list[Term | None]], where: str) -> list[Term]:
    """A name for what leads into each row or column of blocks. The claim has what it stands for."""
    extents = [next(filter(None, line), None) for line in lines]
    sizes = list(filter(None, extents))
    if None in extents or (len(sizes) > 2 and set(sizes) != {ONE}):
        refuse(where, "the sizes of these blocks are not known")
    whole, found = add(*sizes) if set(sizes) != {ONE} else number(len(sizes)), []
    for rank, size in enumerate(sizes, 1):
        axis = Axis(size, whole, whole if rank == len(sizes) else number(rank))
        stem = re.sub(r"\W+", "_", f"{'axis' if size == ONE else 'axes'}_{rank}_of_{' and '.join(map(str, sizes))}")
        found.append(declared(SORTS[Kind.VECTOR if size == ONE else Kind.MATRIX], stem))
        place.setting.axes[found[-1].name] = axis
    return found


def read_grid(place: Place, atom: Atom) -> Term:
    """A matrix in brackets. A capital among numbers may be a block whose kind is not known."""
    _, *rows = atom.parts
    cells = [[cell.inside for cell in row] for row in rows]
    printed = [cell for row in cells for cell in row]
    if len(set(map(len, cells))) != 1 or not all(printed) or any(map(is_dots, printed)) or len(printed) < 2:
        refuse(atom.place, "this matrix is not read")
    if any(all(part.kind in ("sign", "unknown") for part in cell) for cell in printed):
        refuse(atom.place, "an entry of this matrix is left open")
    blocks = [[place.read(cell, atom.place) for cell in row] for row in cells]
    flat = [block for row in blocks for block in row]
    numbers = [cell for cell, block in zip(printed, flat, strict=True) if sort_as_written(block) == REAL]
    habits = place.setting.usage.notation.near
    capitals = [name for cell in numbers for name in letters_in(cell) if name[0].isupper() and not habits.number[name]]
    if capitals or (len(numbers) == len(printed) == len(cells) == 2):
        refuse(atom.place, "this may be a matrix of blocks, or a binomial coefficient")
    extents = [
        [_extents(place, *pair) for pair in zip(*lines, strict=True)] for lines in zip(cells, blocks, strict=True)
    ]
    if len(numbers) == len(printed):
        extents = [[(ONE, ONE)] * len(row) for row in cells]
    into = _axes(place, [[height for height, _ in row] for row in extents], atom.place)
    widths = [[width for _, width in line] for line in zip(*extents, strict=True)]
    if len(cells) == 1 or (len(widths) == 1 and ONE not in widths[0]):
        refuse(atom.place, "a single row or column of blocks is not read")
    return joined(blocks, into, _axes(place, widths, atom.place) if widths[1:] else None)
