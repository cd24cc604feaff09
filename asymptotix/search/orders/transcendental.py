"""Facts about logarithms and exponentials, chosen to suit a goal.

A logarithm is at most a multiple of any positive power of its argument. One logarithm is bounded by others if its
argument is at most a power of theirs, and one exponential by a power of another if their exponents are comparable.
"""

from collections.abc import Iterator

from flint import fmpq

from asymptotix.search.orders.facts import Fact, chained, direct, instance, restated
from asymptotix.search.orders.links import Link
from asymptotix.search.orders.monomials import Monomial, exponent_of, logarithm
from asymptotix.search.orders.stock import Stock
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make, mul, number

_SHARES = (fmpq(1), fmpq(1, 2), fmpq(1, 6), fmpq(1, 30))
_MAX_DIRECT_SIZE = 12
_DEGREES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64)


def absorbing(stock: Stock, atom: Term, ratio: Monomial) -> list[Link]:
    """Links that spend a share of one of the ratio's exponents on a logarithm, or on an exponential's exponent."""
    if atom.head not in ("log", "exp"):
        return []
    reader, one = stock.reader, stock.reader.context.forms.field.one
    inner = Monomial({atom: one}) if atom.head == "log" else reader.read(atom.argument).monomial
    needs = (ratio[part] / e for part, e in inner.items() if part in ratio)
    need = next((share for share in needs if reader.has_sign(share, ">")), one)
    spare = [e for other, e in ratio.items() if (other == atom) == (atom.head == "exp")]
    sizes = dict.fromkeys(e * sign for e in spare or [one] for sign in (1, -1) if reader.has_sign(e * sign, ">"))
    powers = dict.fromkeys(size / need * share for share in _SHARES for size in sizes)
    return [link for power in powers if (link := stock.absorbing(atom, power))]


def about_logarithm(stock: Stock, atom: Term, below: list[Term] | None) -> Iterator[Fact]:
    """Lower bounds on a logarithm or, given the atoms below the bar, upper bounds."""
    reader, x = stock.reader, atom.argument
    constant, monomial = reader.read(x)
    is_plain = all(e.rational is not None and part.head != "exp" for part, e in monomial.items())
    if not is_plain and reader.has_sign(x, ">") and all(reader.has_sign(part, ">") for part in (constant, *monomial)):
        apart = add(logarithm(constant), *(reader.space.term(e) * logarithm(part) for part, e in monomial.items()))
        yield direct(apart, atom) if below is None else direct(atom, apart)
    if below is not None:
        yield from _by_other_logarithms(stock, atom, below)
    for link in (*stock.given, *(stock.about(x) if x.head not in ("add", "log") else ())):
        fact = link.fact
        if (fact.right if below is None else fact.left) == x and reader.has_sign(fact.left, ">"):
            yield instance("log(a) <= log(b)", "a <= b, a > 0", fact, a=fact.left, b=fact.right)


def _by_other_logarithms(stock: Stock, atom: Term, below: list[Term]) -> Iterator[Fact]:
    reader = stock.reader

    def arguments(terms: list[Term]) -> list[Term]:
        logs = (
            reader.magnitude(part) for term in terms for part in term.walk(into_binders=False) if part.head == "log"
        )
        return list(
            dict.fromkeys(y.argument for y in logs if y.head == "log" and y != atom and not y.free <= reader.fixed)
        )

    wanted = arguments(below)[::-1]
    bounded = arguments([part for link in stock.given for part in link.low])
    powers = [
        p for p in atom.argument.walk() if p.head in ("pow", "exp") and exponent_of(p).free and p != atom.argument
    ]
    powers = [power for power in powers if reader.knows(Relation(power, ">=", ONE))]
    groups = [
        *((y,) for y in wanted),
        tuple(wanted),
        *((y,) for y in bounded),
        (*wanted, *bounded),
        (*wanted, *powers),
        (),
    ]
    for group in dict.fromkeys(groups):
        yield from _covered(stock, atom.argument, group)


def _covered(stock: Stock, x: Term, group: tuple[Term, ...]) -> Iterator[Fact]:
    """From `x <= c*y**k`, where y is the product of the group and k is small, `log(x) <= log(c) + k*log(y)`."""
    reader, y = stock.reader, mul(*group)
    if not stock.compare(x, y ** _DEGREES[-1]):
        return

    def in_logarithms(fact: Fact, c: Term, k: int) -> Fact:
        where = "x <= c*y**k, x > 0, y > 0, c > 0"
        found = instance("log(x) <= log(c) + k*log(y)", where, fact, x=x, y=y, c=c, k=number(k))
        return restated(found, found.left, add(logarithm(c), *(k * logarithm(part) for part in group)))

    for k in _DEGREES:
        if found := stock.compare(x, y**k):
            c, fact = found
            larger = ONE if reader.context.holds_evidently(Relation(c, "<=", ONE)) else c + 1 if c.free else c
            raising = instance("c*y <= b*y", "c <= b, y >= 0", c=c, b=larger, y=y**k)
            yield in_logarithms(fact if larger == c else chained(fact, raising), larger, k)
            is_small = group and (reader.context.ranges.of(y).lower or 0) <= 1 and x.size <= _MAX_DIRECT_SIZE
            if larger != ONE and is_small:  # log(c) is too much where log(y) may be near 0
                for higher in (j for j in (2 * k, 4 * k) if reader.knows(Relation(x, "<=", y**j))):
                    yield in_logarithms(direct(x, y**higher), ONE, higher)
            return


def between_exponentials(stock: Stock, ratio: Monomial, atoms: list[Term]) -> Iterator[Fact]:
    """Bounds on each exponential of the ratio by a constant, by another one, or by the argument of a logarithm."""
    reader = stock.reader
    values = [atom if atom.head == "exp" else atom.argument for atom in atoms if atom.head in ("exp", "log")]
    for atom in (atom for atom in ratio if atom.head == "exp"):
        is_above = not reader.has_sign(ratio[atom], "<")
        if is_above and (found := stock.compare(atom.argument, ONE)):
            yield instance("exp(a) <= exp(b)", "a <= b", found.fact, a=atom.argument, b=found.constant)
        for other in (other for other in values if other != atom):
            small, large = (atom, other) if is_above else (other, atom)
            u, v = logarithm(small), logarithm(large)
            if found := stock.compare(u, v):
                fact = instance("exp(a) <= exp(b)", "a <= b", found.fact, a=u, b=found.constant * v)
                yield restated(fact, small, large**found.constant)
            if is_above and other.head == "exp" and other in ratio and reader.has_sign(ratio[other], "<"):
                yield from _outgrown(stock, u, v, ratio[atom], -ratio[other])


def _outgrown(stock: Stock, u: Term, v: Term, power: Element, room: Element) -> Iterator[Fact]:
    """Any power of exp(u) is at most a multiple of any power of exp(v), if v is `u*log(u)`, or at least `u**2`."""
    reader, space = stock.reader, stock.reader.space
    for a, b in ((space.term(power), space.term(room)), (space.term(power * fmpq(5, 4)), space.term(room / 2))):
        if reader.has_sign(u, ">") and space.tidy(v - u * make("log", u)) == ZERO:
            gap = instance("a*x <= b*exp(a/b - 1) + b*x*log(x)", "x > 0, b > 0", a=a, b=b, x=u)
        elif found := stock.compare(u**2, v):
            where = "x**2 <= c*y, b > 0, c > 0"
            gap = instance("a*x <= a**2*c/(4*b) + b*y", where, found.fact, a=a, b=b, c=found.constant, x=u, y=v)
        else:
            return
        yield instance("exp(a) <= exp(b)", "a <= b", gap, a=gap.left, b=gap.right)
