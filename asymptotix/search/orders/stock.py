"""The links that a search for a bound can draw on: the hypotheses, and what is known of each atom."""

from collections.abc import Callable, Iterator
from functools import cache

from asymptotix.search.orders.facts import Bound, Fact, instance, restated
from asymptotix.search.orders.known import facts_about, given_facts, has_negative_part
from asymptotix.search.orders.links import Link, link_of
from asymptotix.search.orders.monomials import Reader
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import ONE, Term, add


def _absorbed(reader: Reader, atom: Term, power: Element) -> Fact:
    p = reader.space.term(power)
    if atom.head == "log":
        return instance("log(x) <= x**p/(E*p)", "x > 0, p > 0", x=atom.argument, p=p)
    return instance("x <= exp(p*x)/(E*p)", "p > 0", x=atom.argument, p=p)


class Stock:
    """Some links rest on a side goal `small <= C*large`, which `compare` settles."""

    def __init__(self, reader: Reader, compare: Callable[[Term, Term], Bound | None]) -> None:
        self.reader, self.compare = reader, compare
        self._about: dict[Term, list[Link]] = {}
        self.link = cache(lambda fact: link_of(reader, fact))
        self.absorbing = cache(lambda atom, power: self.link(_absorbed(reader, atom, power)))
        self.given = self.links(given_facts(reader))

    def links(self, facts: Iterator[Fact]) -> list[Link]:
        return [link for link in map(self.link, facts) if link]

    def about(self, atom: Term) -> list[Link]:
        if atom not in self._about:
            self._about[atom] = self.links(facts_about(self.reader, atom))
            if not any(not link.low and link.high.keys() == {atom} for link in self._about[atom]) or atom.head == "add":
                self._about[atom] = self._about[atom] + self.links(self._lower_bounds(atom))
        return self._about[atom]

    def _lower_bounds(self, atom: Term) -> Iterator[Fact]:
        """Those that need a search: `log(x) >= log(c)` if `x >= c`, and `a - b >= (1 - c)*a` if `b <= c*a`."""
        if atom.head == "log":
            small, large, where = ONE, atom.argument, "a <= c*x, c > 0, x > 0, a == 1"
            lemma = "log(1/c) <= log(x)"
        elif atom.head == "add" and has_negative_part(atom):
            small = add(*(-part for part in atom.args if has_negative_part(part)))
            large = add(*(part for part in atom.args if not has_negative_part(part)))
            lemma, where = "(1 - c)*x <= x - a", "a <= c*x"
        else:
            return
        found = self.compare(small, large)
        if found and self.reader.knows(Relation(found.constant, "<", ONE)):
            fact = instance(lemma, where, found.fact, a=small, c=found.constant, x=large)
            yield restated(fact, fact.left, atom)
