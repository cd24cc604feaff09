"""A standard lemma, as an author would state it."""

from dataclasses import dataclass, replace
from functools import cached_property

from asymptotix.search.steering.outline_reader import read_outline
from asymptotix.search.steering.outlines import Outline
from asymptotix.support.work import uncounted
from asymptotix.trusted.kernel.goals import sequent_of_claim
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.claims import with_integers
from asymptotix.trusted.language.reader import Clauses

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
        outline = read_outline(Clauses(self.statement, [self.let], [self.where]), [self.proof])
        return replace(outline, claim=with_integers(outline.claim))

    @cached_property
    def stated(self) -> Sequent:
        with uncounted():
            return sequent_of_claim(self.outline.claim.hypotheses, self.outline.claim.conclusion)
