"""Which names are vectors or matrices, from how formulas combine them.

Sums and equations have one kind throughout, a norm is not taken of a number, and what is transposed is no number. Sure
evidence is followed as far as it goes before anything is guessed from the case of a letter.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from asymptotix.reading.latex.atoms import GROUPING, NAMES, SEPARATORS, Atom, printed_word, split
from asymptotix.reading.latex.linear import MATRIX_NORMS, OF_MATRICES
from asymptotix.reading.paper.chance import chance_operator, is_vector_of_ones
from asymptotix.reading.paper.printed import sides_of, summands_of
from asymptotix.reading.paper.uses import Key, Notation, Use, is_transposed, stem_of, subscripts_in, variables_under
from asymptotix.trusted.language.sorts import Kind

NUMBER, VECTOR, MATRIX, ROW = Kind.NUMBER, Kind.VECTOR, Kind.MATRIX, Kind.ROW
IDENTITIES = ("I", "I_bf", "I_bm", "I_rm", "I_mathit", "Id")
_PRODUCTS = {
    (MATRIX, MATRIX): MATRIX, (MATRIX, VECTOR): VECTOR, (VECTOR, ROW): MATRIX, (ROW, MATRIX): ROW,
    (ROW, VECTOR): NUMBER, (VECTOR, VECTOR): NUMBER,
}  # fmt: skip
_TURNED = {VECTOR: ROW, ROW: VECTOR}
_COORDINATES = tuple("ijkleuv123")
_MOST_ROUNDS = 4


@dataclass(eq=False)
class _Factor:
    """A name, a sum in brackets, or something whose kind is known."""

    name: Hashable = None
    inner: "list[list[_Factor]]" = field(default_factory=list)
    kind: Kind | None = None
    is_turned: bool = False
    is_capital: bool = False


_Sum = list[list[_Factor]]


@dataclass
class Constraints:
    """What some formulas say of the kinds of their names."""

    notation: Notation
    wanted: list[tuple[_Sum, Kind]] = field(default_factory=list)
    not_numbers: list[_Sum] = field(default_factory=list)
    alike: list[_Sum] = field(default_factory=list)
    compared: list[_Sum] = field(default_factory=list)  # by an order, which vectors may have too
    products: list[list[_Factor]] = field(default_factory=list)
    uses: dict[Key, Use] = field(default_factory=dict)

    def observe(self, atoms: list[Atom]) -> None:
        for part in split(atoms, (",", "iff", "implies", "gap", "\\\\"))[0]:
            sides, signs = sides_of(part)
            sums = list(map(self.sum_of, sides))
            for sign, left, right in zip(signs, sums, sums[1:], strict=False):
                if sign.is_sign("=", ":=", "=:", "!="):
                    self.alike.append(left + right)
                elif sign.is_sign("⪯", "⪰", "≺", "≻"):
                    self.wanted.append((left + right, MATRIX))
                elif sign.is_sign("<", "<=", ">", ">=", "≲", "≳"):
                    self.compared.append(left + right)

    def sum_of(self, atoms: list[Atom]) -> _Sum:
        if atoms and atoms[0].text in ("argmin", "argmax") and len(variables := variables_under(atoms[0])) == 1:
            self.compared.append(self.sum_of(atoms[1:]))
            return self.sum_of(variables)
        is_origin = len(atoms) == 1 and atoms[0].text == "0"
        found = [self._product(factors) for _, factors in summands_of(atoms) if factors and not is_origin]
        self.alike += [found] if found[1:] else []
        return found

    def _product(self, atoms: list[Atom]) -> list[_Factor]:
        found, place = list[_Factor](), 0
        while place < len(atoms):
            factor, width = self._factor(atoms, place)
            if place and atoms[place - 1].is_sign("/") and factor:
                self.wanted.append(([[factor]], NUMBER))
            found += [factor] if factor else []
            place += width
        self.products += [found] if any(factor.is_turned for factor in found) else []
        return found

    def _is_turned(self, atom: Atom) -> bool:
        is_habit = (
            not self.notation.paper.signs[r"\top"]
            or not self.notation.section.signs["T in none"] > self.notation.section.signs["to the T"]
        )
        is_letter = printed_word(atom.sup or []) == "T" and is_habit
        return is_transposed(atom) or (
            is_letter and not self.notation.near.number["T"] + self.notation.near.operand["T"]
        )

    def _factor(self, atoms: list[Atom], place: int) -> tuple[_Factor | None, int]:
        atom, after = atoms[place], atoms[place + 1] if place + 1 < len(atoms) else None
        bracket = after if after is not None and after.is_bracket(*GROUPING) else None
        if atom.kind in ("function", "operator") and any(part.is_bracket("||") for part in atom.sub or []):
            self.observe(split(atom.sub or [], (":", "mid"))[0][-1])
        if atom.text == r"\nabla" and after is not None and after.kind in NAMES:
            use = self.notation.use_at(atoms, place + 1)
            self._arguments(use)
            self.wanted += [([[_Factor(use.key)]], NUMBER)] if use.bracket else []
            if len(use.arguments) == 1 and atom.sub is None:
                self.not_numbers.append(self.sum_of(use.arguments[0]))
            kind = MATRIX if printed_word(atom.sup or []) == "2" else VECTOR
            return _Factor(kind=kind, is_turned=bool(use.bracket and self._is_turned(use.bracket))), 1 + use.width
        if operator := chance_operator(atom, after, self.notation):
            if operator == "E":
                inside = split(bracket.inside, ("mid",))[0][0] if bracket else []
                return (_Factor(inner=self.sum_of(inside)), 2) if bracket else (None, 1)
            if is_vector_of_ones(atom, after, self.notation):
                return _Factor(kind=VECTOR, is_turned=self._is_turned(atom)), 1
            self.observe(bracket.inside if bracket else [])
            return _Factor(kind=NUMBER), 2 if bracket else 1
        if bracket and atom.kind in NAMES and _is_of_matrices(atom):
            self.wanted += [] if atom.text.lower() == "diag" else [(self.sum_of(bracket.inside), MATRIX)]
            return _Factor(kind=MATRIX if atom.text.lower() == "diag" else NUMBER), 2
        if atom.text in ("exp", "log") and bracket and any(map(_looks_like_matrix, bracket.inside)):
            return _Factor(inner=self.sum_of(bracket.inside)), 2
        if atom.kind == "function" and bracket and not atom.sub:
            self.compared += map(self.sum_of, split(bracket.inside, SEPARATORS)[0])
            return _Factor(kind=NUMBER), 2
        if atom.is_letter("d", "d_rm") and after is not None and any(part.text == r"\int" for part in atoms[:place]):
            return None, 2
        if atom.kind in NAMES:
            return self._named(self.notation.use_at(atoms, place))
        return self._enclosed(atom), 1

    def _named(self, use: Use) -> tuple[_Factor, int]:
        self.uses.setdefault(use.key, use)
        self._arguments(use)
        is_turned = self._is_turned(use.bracket or use.atom)
        if use.power and not is_turned:
            self.compared.append(self.sum_of(use.power))
        factor = _Factor(use.key, is_turned=is_turned, is_capital=use.atom.text[0].isupper())
        return factor, use.width

    def _arguments(self, use: Use) -> None:
        for place, argument in enumerate(use.arguments):
            products = self.sum_of(argument)
            self.alike += (
                [[[_Factor((use.key, place))], *products]] if all(len(factors) == 1 for factors in products) else []
            )

    def _enclosed(self, atom: Atom) -> _Factor | None:
        if atom.kind == "block" and atom.parts[2:]:
            return _Factor(kind=MATRIX if atom.parts[1][1:] else VECTOR, is_turned=self._is_turned(atom))
        if atom.kind == "frac":
            above, below = map(self.sum_of, atom.parts)
            self.wanted.append((below, NUMBER))
            return _Factor(inner=above) if above else None
        if atom.is_bracket(*GROUPING) and atom.sub and subscripts_in(atom)[0]:  # a coordinate
            self.not_numbers.append(self.sum_of(atom.inside))
            return _Factor(kind=NUMBER)
        if atom.kind == "group" or atom.is_bracket(*GROUPING):
            if split(atom.inside, SEPARATORS)[1] or sides_of(atom.inside)[1]:
                self.observe(atom.inside)
                return _Factor()
            return _Factor(inner=self.sum_of(atom.inside), is_turned=self._is_turned(atom))
        if atom.is_bracket("||"):
            inside = self.sum_of(atom.inside)
            is_of_matrix = printed_word(atom.sub or []) in MATRIX_NORMS.keys() - {"2", "*", r"\star"}
            self.wanted += [(inside, MATRIX)] if is_of_matrix else []
            is_of_function = printed_word(atom.sub or []) != "2" and self.notation.has_bare_function(atom.inside)
            self.not_numbers += [] if is_of_function else [inside]
        elif atom.is_bracket("<"):
            sums = list(map(self.sum_of, split(atom.inside, ",")[0]))
            self.not_numbers += sums
            self.alike.append([product for each in sums for product in each])
        elif atom.kind in ("bracket", "sqrt"):
            self.observe(atom.inside)
        return _Factor(kind=NUMBER) if atom.kind in ("bracket", "sqrt", "number", "binom", "constant") else None


def _looks_like_matrix(atom: Atom) -> bool:
    return (
        atom.kind == "letter" and atom.text[0].isupper() and atom.piece is not None and atom.piece.font in ("bf", "bm")
    )


def _is_of_matrices(atom: Atom) -> bool:
    return atom.text in OF_MATRICES or (
        atom.is_letter("lambda", "sigma") and printed_word(atom.sub or []) in ("min", "max")
    )


class _Solver:
    def __init__(self, constraints: Constraints, kinds: dict[Hashable, Kind]) -> None:
        self.constraints, self.kinds, self.may_guess = constraints, kinds, False

    def _of_factor(self, factor: _Factor) -> Kind | None:
        kind = factor.kind or (self.of_sum(factor.inner) if factor.inner else self.kinds.get(factor.name))
        return _TURNED.get(kind, kind) if kind and factor.is_turned else kind

    def _of_product(self, factors: list[_Factor]) -> Kind | None:
        kinds = list(map(self._of_factor, factors))
        others = [kind for kind in kinds if kind not in (None, NUMBER)]
        if None in kinds and not (self.may_guess and others and kinds[-1]):
            return None
        whole: Kind | None = NUMBER
        for kind in others:
            whole = kind if whole is NUMBER else _PRODUCTS.get((whole, kind)) if whole and kind else None
        return whole

    def of_sum(self, products: _Sum) -> Kind | None:
        kinds = list(filter(None, map(self._of_product, products)))
        return next((kind for kind in kinds if kind is not NUMBER), kinds[0] if kinds else None)

    def _give(self, factor: _Factor, kind: Kind) -> None:
        kind = _TURNED.get(kind, kind) if factor.is_turned else kind
        if factor.inner:
            self._expect(factor.inner, kind)
        elif factor.name is not None and kind is not ROW and (kind is not MATRIX or _may_be_matrix(factor)):
            self.kinds.setdefault(factor.name, kind)

    def _expect(self, products: _Sum, kind: Kind) -> None:
        for factors in products:
            kinds = list(map(self._of_factor, factors))
            unknown = [factor for factor, own in zip(factors, kinds, strict=True) if own is None]
            known = [own for own in kinds if own not in (None, NUMBER)]
            if len(unknown) == 1 and not known:
                self._give(unknown[0], kind)
            elif unknown and kind is VECTOR and kinds[-1] is None and known == [MATRIX] * len(known) and known:
                self._give(factors[-1], VECTOR)
            elif unknown and self.may_guess and (kind is not NUMBER or known):
                self._guess(factors, unknown, kind, has_known=bool(known))

    def _guess(self, factors: list[_Factor], unknown: list[_Factor], kind: Kind, *, has_known: bool) -> None:
        """A vector stands last, and the capitals before it are matrices, unless they are known as numbers."""
        if kind is VECTOR and not has_known:
            self._give(unknown[-1], VECTOR)
        if kind is NUMBER and not any(factor.is_turned for factor in factors):
            return
        capitals = [factor for factor in unknown if _is_capital(factor) and self._of_factor(factor) is None]
        for factor in capitals or (unknown[-1:] if kind is MATRIX and not has_known else []):
            if not any(factor.name == Key(head) for head in self.constraints.notation.section.number):
                self._give(factor, MATRIX)

    def _expect_more_than_number(self, products: _Sum) -> None:
        if (kind := self.of_sum(products)) not in (None, NUMBER):
            self._expect(products, kind or VECTOR)
        elif self.may_guess and products and products[0]:
            self._expect(products, MATRIX if _is_capital(products[0][-1]) else VECTOR)

    def _turned(self, factors: list[_Factor]) -> None:
        """In x^T A y, the ends are vectors, and what stands between them is a matrix."""
        for place, factor in enumerate(factors):
            if factor.is_turned and self._of_factor(factor) is None and self.may_guess:
                self._give(factor, MATRIX if _is_capital(factor) else ROW)
            rest = [other for other in factors[place + 1 :] if self._of_factor(other) is not NUMBER]
            if factor.is_turned and self._of_factor(factor) is ROW and rest and self.may_guess:
                end = next((n for n, other in enumerate(rest) if not _is_capital(other)), len(rest) - 1)
                self._expect([rest[: end + 1]], VECTOR)
            elif factor.is_turned and self._of_factor(factor) is MATRIX and rest and self.may_guess:
                self._give(rest[0], MATRIX if _is_capital(rest[0]) else VECTOR)

    def _round(self, *, with_numbers: bool) -> None:
        constraints = self.constraints
        for products, kind in constraints.wanted:
            self._expect(products, kind)
        for products in constraints.not_numbers:
            self._expect_more_than_number(products)
        for factors in constraints.products:
            self._turned(factors)
        for products in constraints.alike:
            if (found := self.of_sum(products)) and (with_numbers or found is not NUMBER):
                self._expect(products, found)
        for products in constraints.compared if with_numbers else ():
            self._expect(products, NUMBER)

    def run_on_lone_names(self) -> None:
        """A name that is transposed, or that stands by itself or in a sum under a norm, is surely no number."""
        lone = [factors[0] for products in self.constraints.not_numbers for factors in products if len(factors) == 1]
        turned = [factor for factors in self.constraints.products for factor in factors if factor.is_turned]
        named = [factor for factor in (*lone, *turned) if factor.name is not None]
        for factor in (factor for factor in named if not factor.is_capital or self._is_beside_vector(factor)):
            self.kinds.setdefault(factor.name, VECTOR)
        for products in self.constraints.alike * 2 if named else ():
            names = [factors[0].name for factors in products if len(factors) == 1 and not factors[0].is_turned]
            if any(self.kinds.get(name) is VECTOR for name in names):
                self.kinds.update({f.name: VECTOR for f in named if f.name in names and f.name not in self.kinds})
        for factor in named:
            self.kinds.setdefault(factor.name, MATRIX)
        self.run(may_guess=False)

    def _is_beside_vector(self, factor: _Factor) -> bool:
        """A capital may be a random vector. It is one where a small letter is added to it, or meets it in a product."""
        sums = (
            products
            for products in self.constraints.alike
            if any(len(factors) == 1 and factors[0] is factor for factors in products)
        )
        others = (factors[0] for products in sums for factors in products if len(factors) == 1)
        return any(isinstance(other.name, Key) and not other.is_capital for other in others)

    def run(self, *, may_guess: bool, with_numbers: bool = False) -> None:
        self.may_guess = may_guess
        for _ in range(_MOST_ROUNDS):
            before = len(self.kinds)
            self._round(with_numbers=with_numbers)
            if len(self.kinds) == before:
                return


def kind_of(atoms: list[Atom], notation: Notation, kinds: dict[Key, Kind]) -> Kind | None:
    """That of a quantity, if all of its factors are known."""
    if any(atom.kind in ("unknown", "block", "broken") and atom.text != r"\nabla" for atom in atoms):
        return None
    constraints = Constraints(notation)
    products = constraints.sum_of(atoms)
    return _Solver(constraints, dict(kinds.items())).of_sum(products)


def _may_be_matrix(factor: _Factor) -> bool:
    """A bare small letter is a matrix only by a declaration."""
    name = factor.name
    return factor.is_capital or not isinstance(name, Key) or name != Key(name.name) or len(name.name) > 1


def _is_capital(factor: _Factor) -> bool:
    if factor.inner:
        return all(_is_capital(factors[-1]) for factors in factor.inner if factors)
    return factor.is_capital or factor.kind is MATRIX


def _by_look(use: Use) -> Kind | None:
    piece = use.atom.piece
    is_bold = piece is not None and (piece.font in ("bf", "bm") or "vec" in piece.accents)
    if not is_bold or use.atom.kind != "letter" or use.indices or use.bracket:
        return None
    return MATRIX if use.atom.text[0].isupper() else VECTOR


def infer(
    constraints: Constraints, declared: dict[Key, Kind], elsewhere: Callable[[Key], Kind | None] = lambda _: None
) -> dict[Key, Kind]:
    """The kinds for which there is evidence. `elsewhere` gives what the rest of the paper makes of a name."""
    kinds: dict[Hashable, Kind] = dict(declared.items())
    solver, uses = _Solver(constraints, kinds), constraints.uses
    families = {key: (stem_of(use.atom), *key[1:]) for key, use in uses.items()}
    relatives: dict[Hashable, list[Key]] = {}
    for key, family in families.items():
        relatives.setdefault(family, []).append(key)

    def suggest(kind_for: Callable[[Key], Kind | None], wanted: Callable[[Key, Kind], bool] = lambda *_: True) -> None:
        for key, kind in [(key, kind_for(key)) for key in uses if key not in kinds]:
            if kind is not None and wanted(key, kind):
                kinds[key] = kind
        solver.run(may_guess=False)

    def of_relatives(key: Key) -> Kind | None:
        """x^* and \\hat x are what x is."""
        return next((kinds[other] for other in relatives[families[key]] if other in kinds), None)

    def is_coordinate(key: Key) -> bool:
        is_indexed = bool(key.lower or key.arguments) and all(
            len(run) == 1 and run[0].text in _COORDINATES for run in (*uses[key].indices, *uses[key].arguments)
        )
        return is_indexed and kinds.get(Key(key.name)) in (VECTOR, MATRIX)

    numbers = constraints.notation.near.number
    compared = {factors[0].name for products in constraints.compared for factors in products if len(factors) == 1}
    suggest(lambda key: _by_look(uses[key]))
    suggest(lambda key: NUMBER if key == Key(key.name) and numbers[key.name] else None)
    solver.run_on_lone_names()
    suggest(of_relatives, lambda key, kind: kind is not NUMBER and key not in compared)
    suggest(lambda key: NUMBER if key in compared else None)
    suggest(elsewhere, lambda key, kind: kind is not NUMBER and not is_coordinate(key))
    solver.run(may_guess=True)
    suggest(of_relatives, lambda key, kind: kind is not NUMBER)
    solver.run(may_guess=False, with_numbers=True)
    suggest(elsewhere, lambda key, kind: kind is NUMBER)
    return {key: kind for key, kind in kinds.items() if isinstance(key, Key)}
