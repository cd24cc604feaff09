"""The spaces of a claim's vectors and matrices, which were read as if there were only one.

Two sizes are the same only if the formulas or a declaration make them so. So det(A^T A) = det(A A^T) is not proved for
want of a rectangular A.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import count

from asymptotix.reading.paper.setting import Axis
from asymptotix.trusted.language.combining import sort_as_written
from asymptotix.trusted.language.propositions import basis, compare, has_dimension, number_in
from asymptotix.trusted.language.sorts import COMMON, Kind, Sort, Space, declared, sort_of_name, space_term, spaces_in
from asymptotix.trusted.language.terms import ONE, Name, Term, make, substitute, symbol

# The sizes of the arguments, and then of the result. Any other operator has one size throughout.
_PATTERNS = {
    "Apply": ("mn", "n", "m"), "MatMul": ("mn", "nk", "mk"), "Outer": ("m", "n", "mn"), "Transposed": ("mn", "nm"),
    "Entry": ("mn", "", "", ""), "PseudoInverse": ("mn", "nm"),
    **dict.fromkeys(("OperatorNorm", "FrobeniusNorm", "NuclearNorm", "LeastSingularValue"), ("mn", "")),
}  # fmt: skip
_ALIKE = ("add", "mul", "Eq", "Cases", "Sum")
_OF_FIRST = ("Mean", "Sup", "Inf", "ForAll", "Tuple", "MeanGiven", "MeanOnEvent")


class _Sizes:
    """Classes of sizes. A symbol has one for each space of its sort, and an identity one wherever it stands."""

    def __init__(self) -> None:
        self._parents: dict[Hashable, Hashable] = {}
        self._serial = count()

    def find(self, size: Hashable) -> Hashable:
        while (parent := self._parents.setdefault(size, size)) != size:
            size = parent
        return size

    def join(self, *sizes: Hashable) -> None:
        for size in sizes[1:]:
            self._parents[self.find(size)] = self.find(sizes[0])

    def _pair(self, first: Sequence[Hashable], second: Sequence[Hashable]) -> None:
        for pair in zip(first, second, strict=False):
            self.join(*pair)

    def of(self, term: Term) -> list[Hashable]:
        """Those of its value, and for a function then those of its parameters."""
        if term.head == "symbol":
            return [(term.name, place) for place, _ in enumerate(sort_of_name(term.name).every_space())]
        if term.head in ("space", "basis"):
            return [next(self._serial)]
        parts = [self.of(arg) for arg in term.args]
        if term.head == "Call":
            own, *arguments = parts
            result = len(sort_of_name(term.args[0].name).spaces)
            self._pair(own[result:], [size for argument in arguments for size in argument])
            return own[:result]
        if term.head == "Lambda":
            return [*parts[0], *parts[1]]
        if term.head in _PATTERNS:
            *patterns, result_pattern = _PATTERNS[term.head]
            named = [
                pair for pattern, part in zip(patterns, parts, strict=True) for pair in zip(pattern, part, strict=True)
            ]
            for letter, size in named:
                self.join(dict(named)[letter], size)
            return [dict(named)[letter] for letter in result_pattern]
        filled = list(filter(None, parts))
        if term.head in _ALIKE:
            for part in filled[1:]:
                self._pair(filled[0], part)
            return filled[0] if filled and term.head != "Eq" else []
        if term.head in _OF_FIRST:
            self._pair(*parts[1:]) if term.head == "Mean" else None
            return parts[0] if term.head != "ForAll" else []
        sizes = [size for part in filled for size in part]
        self.join(*sizes)
        return sizes[:1] * len(sort_as_written(term).spaces) if sizes else []


def _with_spaces(sort: Sort, spaces: Iterator[Space]) -> Sort:
    own = tuple(next(spaces) for _ in sort.spaces)
    return Sort(sort.kind, own, tuple(_with_spaces(parameter, spaces) for parameter in sort.parameters))


def _rebuilt(term: Term, space_of: Callable[[Hashable], Space], serial: Iterator[int]) -> Term:
    if term.head == "symbol" and isinstance(term.name, Name):
        spaces = (space_of((term.name, place)) for place in count())
        return declared(_with_spaces(term.name.sort, spaces), term.name.text)
    if term.head == "space":
        return space_term(space_of(next(serial)))
    if term.head == "basis":
        return basis(number_in(term), space_of(next(serial)))
    return term.with_args([_rebuilt(arg, space_of, serial) for arg in term.args])


def _leading_into(axis: Axis, spaces: tuple[Space, ...]) -> Term:
    if axis.size == ONE:
        return basis(axis.place, *spaces)
    return make("LastAxes" if axis.place == axis.whole else "FirstAxes", *map(space_term, reversed(spaces)))


def with_own_spaces(
    terms: list[Term], declared_sizes: Callable[[str], Sequence[Term] | None], axes: Mapping[str, Axis]
) -> list[Term]:
    """The propositions, and after them the dimension of the common space if it matters."""
    if not spaces_in(*terms):
        return terms
    sizes = _Sizes()
    for term in terms:
        sizes.of(term)
    parts = [part for term in terms for part in term.walk()]
    names = [part.name for part in dict.fromkeys(parts) if part.head == "symbol" and isinstance(part.name, Name)]
    stated = [
        ((name, n), size)
        for name in names
        if sort_of_name(name).spaces
        for n, size in enumerate(declared_sizes(name) or ())
    ]
    for place, size in stated:
        sizes.join(size, place)
    places = [(name, n) for name in names for n, _ in enumerate(sort_of_name(name).every_space())]
    size_of = {sizes.find(place): size for place, size in reversed(stated)}
    classes = list(dict.fromkeys(map(sizes.find, places)))
    has_matrix = any(sort_of_name(name).kind is Kind.MATRIX for name in names) or any(p.head == "Outer" for p in parts)
    free = {name for term in terms for name in term.free}
    is_counted = any(part.head in ("Coordinate", "Entry", "Eigenvalue") for part in parts)
    mattering = [size for size in size_of.values() if is_counted or size.free & free]
    terms += dict.fromkeys(compare(size, "==", own) for _, size in stated if size != (own := size_of[sizes.find(size)]))
    if free.isdisjoint(axes) and (len(classes) <= 1 or not (has_matrix or mattering)):
        return [*terms, *(has_dimension(COMMON, size) for size in mattering[:1])]

    def space_of(place: Hashable) -> Space:
        own = sizes.find(place)
        classes.extend({own} - set(classes))
        return Space(size_of.get(own) or symbol(f"size_{classes.index(own) + 1}"))

    serial = count()
    markers = {_rebuilt(symbol(name), space_of, serial): axis for name, axis in axes.items() if name in free}
    values = {marker.name: _leading_into(axis, sort_of_name(marker.name).spaces) for marker, axis in markers.items()}
    return [substitute(_rebuilt(term, space_of, serial), values) for term in terms]
