"""A matrix that is given by its entries or its blocks, as the sum of those, each moved to its place."""

from collections.abc import Callable, Sequence

from asymptotix.trusted.language.combining import fitted, product, sort_as_written, total, transposed
from asymptotix.trusted.language.propositions import basis
from asymptotix.trusted.language.sorts import IllSorted, Kind, Space, matrix_in, space_term
from asymptotix.trusted.language.terms import IMAGINARY_UNIT, ONE, ZERO, Term, add, make, number

Extent = Space | None  # of a row or a column of blocks. None is that of a single line.


def _extents(block: Term) -> tuple[Extent, Extent] | None:
    """Its height and its width, unless it is a 0 or an I that fits anywhere."""
    match sort_as_written(block):
        case Kind.MATRIX, (rows, columns), _:
            return rows, columns
        case Kind.VECTOR, (rows,), _:
            return rows, None
        case Kind.ROW, (columns,), _:
            return None, columns
    return None if block == ZERO or IMAGINARY_UNIT in block.walk() else (None, None)


def _shared(line: Sequence[Term], side: int) -> Extent:
    found = {extents[side] for extents in filter(None, map(_extents, line))}
    if len(found) > 1:
        raise IllSorted("the blocks of a row or a column differ in size", Term("Tuple", tuple(line)))
    return next(iter(found), None)


def _places(extents: list[Extent], space_of: Callable[[Term], Space], whole: Term) -> list[Term]:
    """For each extent, the vector or the matrix that leads into it."""
    if not any(extents):
        space = space_of(number(len(extents)))
        return [basis(number(k + 1), space) for k in range(len(extents))]
    if extents[0] is not None and len(extents) == 1:
        return [make("Identity", space_term(extents[0]))]
    sizes = [ONE if extent is None else extent.size for extent in extents]
    if len(extents) > 2 or None in sizes:
        raise IllSorted("there may be two blocks each way, and their sizes must be declared", whole)
    size = add(*filter(None, sizes))
    space = space_of(size)
    ends = zip(extents, ("FirstAxes", "LastAxes"), (ONE, size), strict=True)
    return [
        basis(index, space) if extent is None else make(head, space_term(extent), space_term(space))
        for extent, head, index in ends
    ]


def _as_block(block: Term, height: Extent, whole: Term) -> Term:
    if block == ZERO or _extents(block) is not None:
        return block
    if height is None:
        raise IllSorted("the size of an identity is not clear", whole)
    return fitted(block, matrix_in(height, height))


def joined(rows: Sequence[Sequence[Term]], into: Sequence[Term], out_of: Sequence[Term] | None) -> Term:
    """`into` leads into each row of blocks, and `out_of` into each column, if there is more than one line."""
    rights = [[]] if out_of is None else [[transposed(right)] for right in out_of]
    summands = [
        product([left, block, *right])
        for row, left in zip(rows, into, strict=True)
        for block, right in zip(row, rights, strict=True)
        if block != ZERO
    ]
    return total(summands) if summands else ZERO * product([into[0], *rights[0]])


def from_blocks(rows: Sequence[Sequence[Term]], space_of: Callable[[Term], Space]) -> Term:
    """One column of numbers or vectors is a vector."""
    whole = Term("Tuple", tuple(block for row in rows for block in row))
    if len(set(map(len, rows))) != 1:
        raise IllSorted("the rows differ in length", whole)
    heights, widths = [_shared(row, 0) for row in rows], [_shared(line, 1) for line in zip(*rows, strict=True)]
    into = _places(heights, space_of, whole)
    out_of = None if widths == [None] else _places(widths, space_of, whole)
    blocks = [[_as_block(block, height, whole) for block in row] for row, height in zip(rows, heights, strict=True)]
    return joined(blocks, into, out_of)
