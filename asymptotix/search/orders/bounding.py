"""The search for `left <= C*right` between monomials.

The linear programme is tried first. Failing that, a sum or maximum above the bar, or a minimum below it, is split into
its parts; or one atom is replaced by a bound that has parts of its own.
"""

from collections.abc import Iterator

from asymptotix.search.orders import transcendental
from asymptotix.search.orders.facts import Bound, chained, direct, instance, raised, restated, scaled, summed
from asymptotix.search.orders.links import Link, Programme, applied, joined
from asymptotix.search.orders.monomials import Monomial, Reader, powered
from asymptotix.search.orders.paths import PathSearch
from asymptotix.search.orders.stock import Stock
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add

_MAX_GOALS = 600
_MAX_NESTING = 30
_MAX_ATOMS = 100


class Bounder:
    def __init__(self, reader: Reader, paths: PathSearch) -> None:
        self.reader, self.paths, self.programme = reader, paths, Programme(reader, paths.symbols)
        self.allowance, self._nesting = _MAX_GOALS, 0
        self.stuck: Term | None = None  # a part of the outermost sum for which no bound was found
        self._found: dict[object, Link | None] = {}
        self._used: set[Link] = set()  # on the way to the present goal
        self.stock = Stock(reader, self.compare)

    def _pool(self, ratio: Monomial) -> tuple[list[Term], list[Link]]:
        """The atoms within reach of a ratio, and the links among them."""
        links = list(self.stock.given)
        atoms = list(dict.fromkeys([*ratio, *(atom for link in links for atom in (*link.low, *link.high))]))
        for atom in atoms:
            for link in [*self.stock.about(atom), *transcendental.absorbing(self.stock, atom, ratio)]:
                links.append(link)
                atoms += [new for new in {**link.low, **link.high} if new not in atoms][: _MAX_ATOMS - len(atoms)]
        return atoms, links

    def compare(self, small: Term, large: Term) -> Bound | None:
        """`small <= C*large`, for a larger side that is nonnegative."""
        if not self.reader.has_sign(large, ">="):
            return None
        unit, right = self.reader.read(large)
        used, self._used = self._used, set()  # a side goal may need a bound that its parent has spent
        found = self._part(small, Monomial(), right) if self.reader.has_sign(unit, ">") else None
        self._used = used
        if found is None:
            return None
        exact = found.constant / unit
        constant = self.reader.rounded(exact)
        rounding = scaled(direct(exact, constant), large, exact * large, constant * large)
        return Bound(constant, chained(restated(found.fact, small, exact * large), rounding))

    def _part(self, part: Term, rest: Monomial, right: Monomial) -> Bound | None:
        """`part*rest <= C*right`, for a part of any sign."""
        reader, factor = self.reader, self.reader.term(rest)
        if part == ZERO or (not reader.has_sign(part, ">=") and reader.has_sign(part, "<=")):
            return Bound(ZERO, scaled(direct(part, ZERO), factor, part * factor, ZERO * reader.term(right)))
        unit, size = reader.read(part)
        link = self.bound(size * rest, right)
        if link is None:
            return None
        constant, whole = unit * link.constant, reader.magnitude(part) * factor
        fact = scaled(link.fact, unit, whole, constant * reader.term(right))
        return Bound(
            constant, chained(scaled(direct(part, reader.magnitude(part)), factor, part * factor, whole), fact)
        )

    def bound(self, left: Monomial, right: Monomial) -> Link | None:
        key = left.key, right.key
        if left == right:
            return Link(left, right, ONE, direct(self.reader.term(left), self.reader.term(left)))
        if key not in self._found and self.allowance > 0 and self._nesting < _MAX_NESTING:
            self._found[key] = None
            self.allowance -= 1
            self._nesting += 1
            try:
                self._found[key] = self._search(left, right)
            finally:
                self._nesting -= 1
        return self._found.get(key)

    def _search(self, left: Monomial, right: Monomial) -> Link | None:
        ratio = left / right
        atoms, links = self._pool(ratio)
        if found := self.programme.solve(left, right, links):
            return found
        above = [atom for atom, e in ratio.items() if self.reader.has_sign(e, ">")]
        below = [atom for atom, e in ratio.items() if self.reader.has_sign(e, "<")]
        for atom in [a for a in above if a.head in ("add", "Max")] + [a for a in below if a.head == "Min"]:
            found = self._split(left, right, atom)
            if found or all(self.reader.has_sign(part, ">=") for part in atom.args):  # then splitting loses nothing
                return found
        if self._seems_false(ratio):
            return None
        further = self.stock.links(transcendental.between_exponentials(self.stock, ratio, atoms))
        if further and (found := self.programme.solve(left, right, links + further)):
            return found
        for atom in sorted(above + below, key=lambda atom: (atom.head == "log", atom not in above, -atom.size)):
            for link in self._replacements(atom, atom in above, below, ratio, further):
                if link not in self._used and (found := self._replace(left, right, atom, link)):
                    return found
        return None

    def _seems_false(self, ratio: Monomial) -> bool:
        return self.paths.seems_unbounded({atom: self.reader.space.term(e) for atom, e in ratio.items()})

    def _replacements(
        self, atom: Term, is_above: bool, below: list[Term], ratio: Monomial, further: list[Link]
    ) -> Iterator[Link]:
        """Bounds on the atom, in the direction needed, of which the linear programme cannot make full use."""
        if atom.head == "log":
            facts = transcendental.about_logarithm(self.stock, atom, below if is_above else None)
            yield from (
                link for link in map(self.stock.link, facts) if link and atom in (link.low if is_above else link.high)
            )
        sums = [
            link
            for given in self.stock.given
            for total in given.low
            if total.head == "add"
            for link in self.stock.about(total)
        ]
        for link in (
            *self.stock.given,
            *self.stock.about(atom),
            *further,
            *sums,
            *transcendental.absorbing(self.stock, atom, ratio),
        ):
            own, other = (link.low, link.high) if is_above else (link.high, link.low)
            is_own = atom in own and atom not in other and (link not in self.stock.given or own.keys() <= ratio.keys())
            brought = other / own * {atom: own[atom]} if is_own else {}
            if brought and self.reader.has_sign(own[atom], ">") and any(map(self._has_parts, brought)):
                yield link

    def _has_parts(self, atom: Term) -> bool:
        sides = (pair for link in self.stock.given for pair in ((link.low, link.high), (link.high, link.low)))
        return bool(atom.args) or any(atom in own and any(a.args for a in other) for own, other in sides)

    def _replace(self, left: Monomial, right: Monomial, atom: Term, link: Link) -> Link | None:
        power = (left / right)[atom] / (link.low / link.high)[atom]
        if self._seems_false(left / right * (link.high / link.low) ** power):
            return None
        self._used.add(link)
        try:
            if step := applied(self.reader, link, power, left):
                rest = self.bound(step.high, right)
                return rest and joined(self.reader, step, rest)
            if step := applied(self.reader, link, power, right * (link.low / link.high) ** power):
                rest = self.bound(left, step.low)
                return rest and joined(self.reader, rest, step)
            return None
        finally:
            self._used.discard(link)

    def _split(self, left: Monomial, right: Monomial, atom: Term) -> Link | None:
        """Take the root that leaves the atom to the first power, bound each part, and raise the result again."""
        reader, power = self.reader, (left / right)[atom] * (-1 if atom.head == "Min" else 1)
        u, v, own = left ** (1 / power), right ** (1 / power), Monomial({atom: power / power})
        found = self._split_minimum(u, v / own, atom) if atom.head == "Min" else self._split_above(u / own, v, atom)
        if found is None:
            return None
        exponent = reader.space.term(power)
        constant = powered(found.constant, exponent)
        fact = restated(raised(found.fact, exponent), reader.term(left), constant * reader.term(right))
        return joined(reader, Link(left, right, constant, fact))

    def _split_above(self, u: Monomial, v: Monomial, atom: Term) -> Bound | None:
        bounds = []
        for part in atom.args:
            if (found := self._part(part, u, v)) is None:
                self.stuck = part if self._nesting == 1 else self.stuck
                return None
            bounds.append(found)
        constants, facts = zip(*bounds, strict=True)
        factor, right = self.reader.term(u), self.reader.term(v)
        if atom.head == "add":
            return Bound(add(*constants), restated(summed(*facts), atom * factor, add(*constants) * right))
        where = "x*u <= a*v, y*u <= b*v, a <= c, b <= c, u >= 0, v >= 0"
        return self._either("Max(x, y)*u <= c*v", where, atom, bounds, factor, right)

    def _split_minimum(self, u: Monomial, v: Monomial, atom: Term) -> Bound | None:
        bounds = []
        for part in atom.args:
            unit, size = self.reader.read(part)
            link = self.bound(u, size * v) if self.reader.has_sign(unit, ">") else None
            if link is None:
                return None
            bounds.append(Bound(link.constant / unit, link.fact))
        where = "u <= a*x*v, u <= b*y*v, a <= c, b <= c, x >= 0, y >= 0, v >= 0"
        return self._either("u <= c*Min(x, y)*v", where, atom, bounds, self.reader.term(u), self.reader.term(v))

    def _either(self, lemma: str, where: str, atom: Term, bounds: list[Bound], u: Term, v: Term) -> Bound:
        """The larger of two constants serves for both parts; if that is not known, their sum does."""
        (a, first), (b, second), (x, y) = *bounds, atom.args
        c = next(
            (c for c, other in ((a, b), (b, a)) if self.reader.context.holds_evidently(Relation(other, "<=", c))), a + b
        )
        return Bound(c, instance(lemma, where, first, second, x=x, y=y, a=a, b=b, c=c, u=u, v=v))
