"""Reading the lines of a proof's outline, in the names of its claim."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from asymptotix.errors import InputError
from asymptotix.search.steering.hints import read_hint
from asymptotix.search.steering.outlines import Citation, Move, Outline
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.declaration_parser import ClaimParser
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.quantity_parser import WORDS
from asymptotix.trusted.language.reader import Clauses, lines_of, read_claim, reading
from asymptotix.trusted.language.sorts import MEASURES, Kind, plain_name
from asymptotix.trusted.language.terms import Term
from asymptotix.trusted.language.tokens import Token


class OutlineParser(ClaimParser):
    def _name(self, token: Token) -> Term:
        if token.text in WORDS:
            self._fail(f"{token.text!r} cannot stand here", token)
        return super()._name(token)

    def move(self) -> Move | None:
        """A line of an outline. One that starts with `let` only declares."""
        if self._take("let"):
            self.declaration()
            return None
        token = self._next
        claim = None if token.text in ("by", "at") else self._kept(self.names.closed(self._proposition()), token)
        points, citations = [], []
        while word := self._take("at", "by"):
            if word == "at":
                points.append(tuple(self._list(self._point)))
            else:
                citations += self._list(self._citation)
        self._finish()
        return Move(self.text.strip(), claim, tuple(points), tuple(citations))

    def _point(self) -> Term:
        token = self._next
        return self._kept(self._quantity(), token)

    def _citation(self) -> Citation:
        token = self._next
        if token.kind != "name":
            self._fail("expected a lemma, or the name of a method")
        self.position += 1
        values = self._enclosed(lambda: self._list(self._assignment)) if self._next.text == "(" else []
        return Citation(token.text, tuple(values))

    def _assignment(self) -> tuple[str, tuple[Term, ...], Term]:
        """The name is one of the cited lemma's, and the value is in the names of this claim."""
        token = self._next
        if token.kind != "name":
            self._fail("write a value as x = 1, or as X(i) = Y(i)/2")
        self.position += 1
        parameters = self._parameters()
        self._expect("==", "and a value")
        value = self._next
        alone = self._declared(value.text) and self._peek(1) in (",", ")")
        if alone and not parameters and (parameters := self._arguments_of(value)):
            self.position += 1
            return token.text, tuple(parameters), self._use(value, parameters)
        if self._kind_of_name(value.text) in (*MEASURES, Kind.FIELD):
            return token.text, tuple(parameters), self._primary()
        return token.text, tuple(parameters), self._value()


def outline_for(
    claim: Claim, names: Declarations, proof: Sequence[str], hints: Sequence[str], definitions: Mapping[str, int]
) -> Outline:
    """`names` are those of the claim. The outline may declare more."""
    with reading("the hints"):
        read = tuple(read_hint(hint, lambda text: ClaimParser(text, ARITIES, definitions, names)) for hint in hints)
    taken, used, moves = names.taken, set(map(plain_name, claim.free)), list[Move]()
    for number, line in enumerate(lines_of(proof, "proof"), 1):
        with reading(f"line {number} of the proof"):
            moves += filter(None, [OutlineParser(line, ARITIES, definitions, names).move()])
            if clash := used & (names.taken - taken):
                raise InputError(f"{min(clash)} is a symbol of the claim; give the new one another name")
    naming = replace(claim.naming, uses=tuple(names.written_out.items()))
    return Outline(replace(claim, naming=naming), tuple(moves), read)


def read_outline(
    clauses: Clauses, proof: Sequence[str] = (), hints: Sequence[str] = (), definitions: Mapping[str, int] | None = None
) -> Outline:
    names = Declarations()
    claim = read_claim(clauses, ARITIES, definitions or {}, names)
    return outline_for(claim, names, proof, hints, definitions or {})
