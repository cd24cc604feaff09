"""A claim: sorted symbols, hypotheses and a conclusion. Every reader returns one, and one search settles it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from asymptotix.errors import InputError
from asymptotix.trusted.language.combining import sort_as_written
from asymptotix.trusted.language.conditions import Approach, free_in
from asymptotix.trusted.language.counts import INDEXING, with_counts
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, concrete_relations, conjuncts
from asymptotix.trusted.language.sorts import OMEGA, REAL, TRUTH, declared, plain_name, spaces_in
from asymptotix.trusted.language.terms import Term, make
from asymptotix.trusted.language.undeclared import constants_under_means

Pairs = tuple[tuple[Term, Term], ...]


@dataclass(frozen=True)
class Naming:
    """An author's names, which are for showing a claim and have no part in its meaning.

    `uses` pairs formulas with their abbreviations as typed, and `meanings` are the abbreviations' equations. `taken`
    has all the names that are declared, in order.
    """

    uses: Pairs = ()
    meanings: Pairs = ()
    taken: tuple[str, ...] = ()

    def mapped(self, change: Callable[[Term], Term]) -> Naming:
        uses, meanings = (tuple((change(a), change(b)) for a, b in pairs) for pairs in (self.uses, self.meanings))
        return Naming(uses, meanings, self.taken)


@dataclass(frozen=True)
class Claim:
    """Whatever its symbols stand for, the conclusion is true if the hypotheses are. Each symbol carries its sort.

    An order of growth in it is meant near the `limit`, with a constant that may depend on all else. With no limit it is
    meant at every allowed point, with a constant that depends only on the symbols `depends_on`. If that is None too,
    the author has not said which, and only the strongest reading can be proved: that with an absolute constant.
    """

    conclusion: Term
    hypotheses: tuple[Term, ...] = ()
    limit: Approach | None = None
    depends_on: tuple[Term, ...] | None = None
    naming: Naming = field(default=Naming(), compare=False)

    @property
    def propositions(self) -> tuple[Term, ...]:
        return self.conclusion, *self.hypotheses

    @property
    def free(self) -> frozenset[str]:
        return free_in(self.propositions)

    def mapped(self, change: Callable[[Term], Term]) -> Claim:
        limit = self.limit and replace(self.limit, point=change(self.limit.point))
        conclusion, *hypotheses = map(change, self.propositions)
        changed = Claim(conclusion, tuple(hypotheses), limit, self.depends_on, self.naming.mapped(change))
        if clash := (changed.free - self.free).intersection(self.naming.taken):
            raise InputError(f"a definition has a symbol {min(clash)}, which `let` declares; move it into `let`")
        return changed

    def given(self, *hypotheses: Term) -> Claim:
        """With further hypotheses first."""
        return self.under((*hypotheses, *self.hypotheses))

    def under(self, hypotheses: Iterable[Term]) -> Claim:
        """With these hypotheses in place of its own, each part once."""
        return replace(self, hypotheses=tuple(dict.fromkeys(part for h in hypotheses for part in conjuncts(h))))

    def require_declared(self) -> None:
        """A number under a mean, with nothing random beside it, is more likely a variable that was not declared."""
        for part in self.propositions:
            for name in (name for name in constants_under_means(part) if name not in self.naming.taken):
                raise InputError(
                    f"a mean, a probability or a law is taken of a formula in {name} that has nothing random in it; "
                    f"declare `random {name}` in `let`, or `real {name}` if it is a constant"
                )


def with_integers(claim: Claim) -> Claim:
    """With the hypotheses that the ends of sums imply."""
    return claim.under(with_counts(claim.hypotheses, claim.propositions))


def naming_of(names: Declarations) -> Naming:
    meanings = []
    for text, (parameters, body) in names.abbreviations.items():
        head = declared(sort_as_written(body).of(*map(sort_of, parameters)), text)
        meanings.append((make("Call", head, *parameters) if parameters else head, body))
    return Naming(tuple(names.written_out.items()), tuple(meanings), tuple(sorted(names.taken)))


def _counts_of_ranges(names: Declarations, conclusion: Term, hypotheses: Sequence[Term]) -> list[Term]:
    """The ends of a running variable that the claim uses are integers too, even if no sum says so."""
    terms = (conclusion, *hypotheses)
    counting = [running for running in names.running.values() if len(running.span) == 2]
    parts = {part for term in terms for part in term.walk()} if counting else set()
    ranges = [make("Sum", 1, running.variable, *running.span) for running in counting if running.variable in parts]
    if not ranges:
        return []
    said, free = (*with_counts(hypotheses, terms), *conjuncts(conclusion)), free_in(terms)
    return [whole for whole in with_counts(hypotheses, (*terms, *ranges)) if whole.free <= free and whole not in said]


def _runs_over_indices(binder: Term) -> bool:
    if binder.head in ("Sup", "Inf") or _is_ranged(binder):
        *_, condition = binder.body.args
        return any(part.head in ("Whole", "Carries") for part in conjuncts(condition))
    return binder.head in ("Sum", "Integral", "Mean", "Product")


def _require_ranges(claim: Claim) -> None:
    """`a(i) >= 0`, beside a sum over i, is meant for every i. So is `x[i] >= 0`, if nothing says what i is."""
    summed = {part.variable for part in claim.conclusion.walk() if _runs_over_indices(part)}
    described = free_in(concrete_relations(claim.hypotheses))
    for hypothesis in claim.hypotheses:
        for call in (part for part in hypothesis.walk() if part.head in ("Call", "Coordinate", "Entry")):
            _, *indices = call.args
            for index in (i for i in indices if i.head == "symbol" and hypothesis.has(i) and i != OMEGA):
                is_summed = index in summed and sort_as_written(call) != TRUTH
                is_loose = call.head != "Call" and index.name not in described
                if (is_summed or is_loose) and not claim.conclusion.has(index):
                    name = plain_name(index.name)
                    raise InputError(
                        f"a condition is about one value of {name}; for all, declare `for {name} ...` in `let`"
                    )


def _is_ranged(function: Term) -> bool:
    return function.head == "Lambda" and function.body.head == "Tuple"


def _require_whole_indices(claim: Claim) -> None:
    """A coordinate is undefined between the integers, so a condition on all of those would be false."""
    parts = (part for proposition in claim.propositions for part in proposition.walk())
    for binder in (part for part in parts if part.head in ("ForAll", "Sup", "Inf") or _is_ranged(part)):
        uses = {part.head for part in binder.body.walk() if binder.variable in part.args and part.has(binder.variable)}
        is_index = sort_of(binder.variable) == REAL and not uses.isdisjoint(INDEXING)
        if is_index and uses.isdisjoint(("Whole", "Carries", "Eq")):
            raise InputError(
                f"{binder.variable} is an index; give it a range of integers, as in ({binder.variable}, 1, n)"
            )


def _sizes_left_out(claim: Claim, names: Declarations) -> Iterator[Term]:
    """The size of a declared space is a positive integer, even if the claim has none of its vectors."""
    present = spaces_in(*claim.propositions)
    for space in names.spaces.values():
        if space.size is not None and space not in present and not space.size.free.isdisjoint(claim.free):
            yield from (compare(space.size, "in"), compare(space.size, ">=", 1))


def claim_from(
    conclusion: Term,
    hypotheses: Sequence[Term],
    names: Declarations,
    limit: Approach | None = None,
    depends_on: tuple[Term, ...] | None = None,
) -> Claim:
    """The claim with what its declarations say of the names that it uses. Its parts are closed already."""
    if limit is not None and depends_on is not None:
        raise InputError("near a limit the constant may depend on every other symbol; give a limit or depends_on")
    moving = [running.condition for running in names.running.values() if limit and running.variable == limit.variable]
    used = free_in((conclusion, *hypotheses, *moving)) | free_in(
        space.size for space in names.spaces.values() if space.size
    )
    implied = [part for part in names.implied if part.head == "Dimension" or not part.free.isdisjoint(used)]
    hypotheses = [*implied, *moving, *hypotheses]
    claim = Claim(conclusion, (), limit, depends_on, naming_of(names))
    claim = claim.under((*hypotheses, *_counts_of_ranges(names, conclusion, hypotheses)))
    claim = claim.given(*_sizes_left_out(claim, names))
    _require_ranges(claim)
    _require_whole_indices(claim)
    return claim
