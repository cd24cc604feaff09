"""Which one symmetric matrix some others are functions of."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce

from asymptotix.search.general.linear.lengths import coefficients_of
from asymptotix.search.general.linear.premises import Bench
from asymptotix.search.general.matrices.basics import identity_like, is_square
from asymptotix.search.general.parts import distinct
from asymptotix.support.work import charge
from asymptotix.trusted.language.operators import kind_of, sort_of
from asymptotix.trusted.language.propositions import components, is_origin, shape
from asymptotix.trusted.language.sorts import Kind
from asymptotix.trusted.language.terms import Term, add, make

_FUNCTIONS = ("add", "mul", "MatMul", "Transposed", "Inverse", "MatPow", "MatExp", "MatLog", "PseudoInverse")
_MAX_BASES = 12


def _chain(term: Term) -> list[Term]:
    return [factor for arg in term.args for factor in _chain(arg)] if term.head == "MatMul" else [term]


def _product(factors: Sequence[Term]) -> Term:
    return reduce(partial(make, "MatMul"), factors)


def _parts(term: Term) -> Iterator[Term]:
    """Its matrices, the runs of its products, and its sums without their multiples of the identity."""
    if kind_of(term) is not Kind.MATRIX or term.head == "Identity" or is_origin(term):
        return
    chain = _chain(term)
    yield from (_product(chain[start:end]) for end in range(len(chain) + 1) for start in range(end - 1))
    if term.head == "add":
        varying = [scale * base for scale, base in components(term) if base.head != "Identity"]
        yield from [add(*varying)] if varying[1:] else []
    elif len(chain) == 1 and term.head not in ("mul", "Transposed"):
        yield term
    for part in chain if chain[1:] else term.args if term.head in _FUNCTIONS else ():
        yield from _parts(part)


def in_letter(bench: Bench, term: Term, base: Term, letter: Term) -> Term | None:
    """The term as a formula in a letter that stands for the base, if it is one."""
    charge(10)
    if shape(term) == shape(base):
        return letter
    if kind_of(term) is not Kind.MATRIX or (
        sort_of(term) == sort_of(base) and (term.head == "Identity" or is_origin(term))
    ):
        return term
    if term.head == "MatMul":
        chain, own, factors = _chain(term), list(map(shape, _chain(base))), []
        while chain:
            is_base = list(map(shape, chain[: len(own)])) == own
            factors.append(letter if is_base else in_letter(bench, chain[0], base, letter))
            chain = chain[len(own) if is_base else 1 :]
        return _product(list(filter(None, factors))) if all(factors) else None
    if term.head in _FUNCTIONS and all(arguments := [in_letter(bench, arg, base, letter) for arg in term.args]):
        return term.with_args(filter(None, arguments))
    if term.head == base.head == "add" and sort_of(term) == sort_of(base):
        for units in ([base], [base, identity_like(base)]):
            if scales := coefficients_of(bench, term, units):
                return add(*(scale * unit for scale, unit in zip(scales, (letter, *units[1:]), strict=True)))
    return None


def base_of(bench: Bench, matrices: Sequence[Term], letter: Term, is_symmetric: Callable[[Term], bool]) -> Term | None:
    """The smallest that will do."""
    parts = distinct(part for matrix in matrices for part in _parts(matrix) if is_square(part))
    for base in sorted(parts, key=lambda part: part.size)[:_MAX_BASES]:
        fits = sort_of(base) == sort_of(letter) and all(in_letter(bench, each, base, letter) for each in matrices)
        if fits and is_symmetric(base):
            return base
    return None
