"""From the text of a general claim and of its outline to a sequent, and the moves that are to prove it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from asymptotix.errors import InputError
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.kernel.spans import INTEGRALS
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.counts import with_counts
from asymptotix.trusted.language.declarations import Declarations, Move
from asymptotix.trusted.language.outline_parser import OutlineParser
from asymptotix.trusted.language.propositions import compare, conjuncts, constants_under_means
from asymptotix.trusted.language.sorts import REAL, TRUTH, declared, plain_name, signature_of, sort_of
from asymptotix.trusted.language.terms import Term, make

MAX_LINES = 200


@dataclass(frozen=True)
class Outline:
    """`names` pairs formulas with their abbreviations as typed, and `meanings` are the abbreviations' equations.

    `taken` has the names that `let` declares. `granted` has the titles of the lemmas that are not proved, and whose
    statements are therefore among the hypotheses.
    """

    claim: Sequent
    moves: tuple[Move, ...] = ()
    names: tuple[tuple[Term, Term], ...] = ()
    meanings: tuple[tuple[Term, Term], ...] = ()
    taken: tuple[str, ...] = ()  # in order, since the cache knows an outline by its `repr`
    granted: tuple[str, ...] = ()

    @property
    def terms(self) -> list[Term]:
        found: list[Term] = []
        self.mapped(lambda term: found.append(term) or term)  # type: ignore[func-returns-value]
        return found

    def mapped(self, change: Callable[[Term], Term]) -> Outline:
        def changed(move: Move) -> Move:
            cited = (replace(c, values=tuple((n, p, change(v)) for n, p, v in c.values)) for c in move.citations)
            points = tuple(tuple(map(change, point)) for point in move.points)
            return Move(move.text, move.claim and change(move.claim), points, tuple(cited))

        claim = Sequent(tuple(map(change, self.claim.hypotheses)), change(self.claim.conclusion))
        before, after = (free_in((c.conclusion, *c.hypotheses)) for c in (self.claim, claim))
        if clash := (after - before).intersection(self.taken):
            raise InputError(f"a definition has a symbol {min(clash)}, which `let` declares; move it into `let`")
        names, meanings = (tuple((change(a), change(b)) for a, b in pairs) for pairs in (self.names, self.meanings))
        return Outline(claim, tuple(map(changed, self.moves)), names, meanings, self.taken)

    def given(self, *hypotheses: Term) -> Outline:
        """With further hypotheses first, and with those last that the ends of sums imply."""
        for part in (self.claim.conclusion, *self.claim.hypotheses):
            for name in (name for name in constants_under_means(part) if name not in self.taken):
                raise InputError(
                    f"a mean, a probability or a law is taken of a formula in {name} that has nothing random in it; "
                    f"declare `random {name}` in `let`, or `real {name}` if it is a constant"
                )
        return self.under((*hypotheses, *self.claim.hypotheses))

    def under(self, hypotheses: tuple[Term, ...]) -> Outline:
        conclusion = self.claim.conclusion
        return replace(self, claim=Sequent(tuple(with_counts(hypotheses, (conclusion, *hypotheses))), conclusion))


def _counts_of_ranges(names: Declarations, conclusion: Term, hypotheses: list[Term]) -> list[Term]:
    """The ends of a running variable that the claim uses are integers too, even if no sum says so."""
    terms = (conclusion, *hypotheses)
    parts, free = {part for term in terms for part in term.walk()}, free_in(terms)
    ranges = [make("Sum", 1, r.variable, *r.span) for r in names.running.values() if r.span[1:] and r.variable in parts]
    said = (*with_counts(hypotheses, terms), *conjuncts(conclusion))
    return [whole for whole in with_counts(hypotheses, (*terms, *ranges)) if whole.free <= free and whole not in said]


def _require_ranges(claim: Sequent) -> None:
    """`a(i) >= 0`, beside a sum over i, is meant for every i."""
    summed = {part.args[1] for part in claim.conclusion.walk() if part.head in (*INTEGRALS, "Product")}
    for hypothesis in claim.hypotheses:
        calls = (part for part in hypothesis.walk() if part.head == "Call" and sort_of(part) != TRUTH)
        for index in (arg for call in calls for arg in call.args[1:] if arg in summed):
            if hypothesis.has(index) and not claim.conclusion.has(index):
                name = plain_name(index.name)
                raise InputError(
                    f"a condition is about one value of {name}; for all, declare `for {name} ...` in `let`"
                )


def _lines(given: Any, what: str, separators: str) -> list[str]:
    items = [] if given is None else given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(item, str) for item in items):
        raise InputError(f"{what} must be text, or a list of texts, in a claim that has `let` or `proof`")
    lines = [line for item in items for line in (re.split(separators, item) if separators else [item]) if line.strip()]
    if len(lines) > MAX_LINES:
        raise InputError(f"{what} has {len(lines):,} lines; the limit is {MAX_LINES}")
    return lines


@contextmanager
def _place(what: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"in {what}: {error}") from None


def read_outline(statement: Any, where: Any, let: Any, proof: Any, definitions: Mapping[str, int]) -> Outline:
    """Declarations and moves are separated by semicolons or new lines."""
    names, meanings, breaks = Declarations(), [], r";|\n"

    def parser(text: str) -> OutlineParser:
        return OutlineParser(text, ARITIES, definitions, names)

    with _place("the declarations"):
        for line in _lines(let, "let", breaks):
            parser(line).declaration()
    for name, (parameters, body) in names.abbreviations.items():
        head = declared(sort_of(body) + "".join(map(sort_of, parameters)), name)
        meanings.append((make("Call", head, *parameters) if parameters else head, body))
    with _place("the statement"):
        if not isinstance(statement, str):
            raise InputError("it must be text in a claim that has `let` or `proof`")
        conclusion = parser(statement).claim()
    with _place("the conditions"):
        hypotheses = [found for text in _lines(where, "where", "") for found in parser(text).hypotheses()]
    hypotheses += [compare(x, "<=", x) for x in names.symbols.values() if signature_of(x.name) == REAL]
    counts = _counts_of_ranges(names, conclusion, hypotheses)
    claim, moves = Sequent((*names.implied, *hypotheses, *counts), conclusion), list[Move]()
    _require_ranges(claim)
    taken = names.taken
    used = {plain_name(name) for name in free_in((*claim.hypotheses, conclusion))}
    for number, line in enumerate(_lines(proof, "proof", breaks), 1):
        with _place(f"line {number} of the proof"):
            moves += filter(None, [parser(line).move()])
            if clash := used & (names.taken - taken):
                raise InputError(f"{min(clash)} is a symbol of the claim; give the new one another name")
    return Outline(claim, tuple(moves), tuple(names.written_out.items()), tuple(meanings), tuple(sorted(taken)))
