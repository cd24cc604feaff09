"""Whether an element is an integer at every allowed point, or at none, as far as that is plain to see."""

from __future__ import annotations

from itertools import product
from math import prod

from asymptotix.trusted.analysis.normal_form import NormalForm
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.conditions import NULL, POSITIVE

_MAX_GRID = 200


class Integrality:
    def __init__(self, forms: NormalForm) -> None:
        self.context, self.forms = forms.context, forms
        self._known: dict[str, list[Element]] = {"in": [self.forms.field.zero], "not in": []}

    def learn(self, element: Element, op: str) -> None:
        self._known[op].append(element)

    def is_integer(self, element: Element) -> bool:
        return any(self._is_plainly_integer(element + other * sign) for other in self._known["in"] for sign in (1, -1))

    def _is_plainly_integer(self, element: Element) -> bool:
        indices = element.generators
        if not element.is_polynomial or not all(map(self._is_integer_atom, indices)):
            return False
        monomials = element.monomials()
        if all(coefficient.q == 1 for coefficient, _ in monomials):
            return True
        # A polynomial takes only integer values if it does on a grid one larger than its degrees (Pólya).
        sides = [range(1 + max(monomial.get(index, 0) for _, monomial in monomials)) for index in indices]
        grid = (dict(zip(indices, map(self.forms.field.constant, point), strict=True)) for point in product(*sides))
        return prod(map(len, sides)) <= _MAX_GRID and all(element.numerator_at(p).integer is not None for p in grid)

    def _is_integer_atom(self, index: int) -> bool:
        atom = self.forms.atoms[index]
        term = atom.term
        return atom.kind == "plain" and (
            term in self.context.integer_symbols
            or term.head in ("floor", "sign")
            or (term.head == "pow" and term.base.value == -1)
        )

    def is_not_integer(self, element: Element) -> bool:
        signs = self.context.signs
        if element.rational is not None:
            return element.integer is None
        if self.context.moves(element):
            return True
        if not self.forms.is_real(element):
            parts = self.forms.real_and_imaginary(element)
            if parts is None:
                return False
            real, imaginary = parts
            return not signs(imaginary) & NULL or self.is_not_integer(real)
        constant = element.constant_term
        if self.is_integer(element - constant):
            return constant.q != 1
        if any(self.is_integer(element + other * sign) for other in self._known["not in"] for sign in (1, -1)):
            return True
        lowest = self.context.lower_bound(element)
        return lowest is not None and any(
            signs(element - whole) == POSITIVE == signs(whole + 1 - element)
            for whole in (int(lowest.floor()), int(lowest.floor()) + 1)
        )
