"""A standard lemma, as an author would state it."""

from dataclasses import dataclass
from functools import cached_property

from asymptotix.search.steering.outlines import Outline, read_outline

ENTROPY = "KL(p, q) = xlogy(p, p/q) + xlogy(1 - p, (1 - p)/(1 - q))"


@dataclass(frozen=True)
class Entry:
    title: str
    statement: str
    where: str = ""
    let: str = ""
    proof: str = ""

    @cached_property
    def outline(self) -> Outline:
        return read_outline(self.statement, self.where, self.let, self.proof, {}).given()
