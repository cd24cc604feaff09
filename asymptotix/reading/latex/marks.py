"""What the marks of one formula say of it: its conditions, its limit, its reading and its proof."""

import re
from collections.abc import Iterable
from dataclasses import replace

from asymptotix.reading.latex.atoms import split
from asymptotix.reading.latex.binders import read_approach
from asymptotix.reading.latex.claims import closed_hypotheses, refuse_narrowing
from asymptotix.reading.latex.declaring import Names
from asymptotix.reading.latex.directives import Directive
from asymptotix.reading.latex.mark_text import CONNECTIVE, MarkText
from asymptotix.reading.latex.relations import conditions_of, refuse_shared_bounds
from asymptotix.reading.latex.tokens import refuse
from asymptotix.search.steering.hints import Hint, read_hint
from asymptotix.search.steering.outline_reader import outline_for
from asymptotix.search.steering.outlines import Outline
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import Approach, free_in
from asymptotix.trusted.language.declaration_parser import ClaimParser
from asymptotix.trusted.language.operators import is_concrete
from asymptotix.trusted.language.parser import Parser
from asymptotix.trusted.language.propositions import conjuncts, proposition_of
from asymptotix.trusted.language.sorts import plain_name
from asymptotix.trusted.language.terms import Term
from asymptotix.trusted.language.writing import text_of as plain_text

_RELATION = re.compile(
    r"[<>=≤≥≠∈∉⩽⩾⪯⪰≺≻≲≳≍]|\bin\b|\\(?:[lg]eq?(?:slant)?|neq?|notin|[lg]t|(?:prec|succ)(?:eq)?|lesssim)(?![A-Za-z])"
    r"|^\s*[A-Z][a-z]{3}\w*\(.*\)\s*$"
)
_STEP = re.compile(r"(?:(?:of|at) +)?step +(\d{1,6}) *:")


def _conditions_in(text: str) -> list[str]:
    """The text, split at the commas between conditions, but not at those of `a, b > 0` or `n = 1, 2, ...`."""
    items, depth = [""], 0
    separators = (",",) if CONNECTIVE.search(text) else (",", "and")
    for piece in re.findall(r"\\,|\\[lr]angle|\s+and\s+|.", text):
        depth += (piece in ("(", "[", "{", r"\langle")) - (piece in (")", "]", "}", r"\rangle"))
        if piece.strip() in separators and not depth and _RELATION.search(items[-1]):
            items.append("")
        else:
            items[-1] += piece
    return [text] if re.search(r",\s*(?:\\[a-z]?dots|\.\.\.|…)", text) else [item for item in items if item.strip()]


def _without_ranges(condition: Term, names: Names) -> Term:
    """A condition as it was before it was closed over the running variables."""
    for running in names.running.values():
        match condition:
            case Term(head="ForAll", args=(Term(head="Implies", args=(inside, rest)), _)) if (
                inside == running.condition
            ):
                condition = rest
    return condition


class MarkReader(MarkText):
    def conditions(self, directive: Directive) -> tuple[Term, ...]:
        """Each is closed over the outcomes and the running variables."""
        found, place = list[Term](), directive.place

        def plain(reader: Parser) -> Iterable[Term]:
            read = reader.hypotheses() if isinstance(reader, ClaimParser) else map(proposition_of, reader.conditions())
            parts = [part for hypothesis in read for part in conjuncts(self._written_out(hypothesis))]
            self.doubts.note_numbers(free_in(parts))
            return parts

        for text in _conditions_in(directive.text):

            def latex(text: str = text) -> Iterable[Term]:
                atoms = self.atoms(text, place)
                is_quantified = any(atom.text in (r"\forall", r"\exists") for atom in atoms)
                items = [atoms] if is_quantified else split(atoms, ",")[0]
                return closed_hypotheses(conditions_of(items, self.context), self.names, place)

            found += self._either(text, place, plain, latex)
        for condition in found:
            self._refuse_idle(condition, directive)
        refuse_shared_bounds(tuple(found), place)
        self.doubts.stated |= free_in(found)
        return tuple(found)

    def _refuse_idle(self, condition: Term, directive: Directive) -> None:
        for part in conjuncts(_without_ranges(condition, self.names)):
            refuse_narrowing(part, self.names, directive.place)
        if not condition.free and all(map(is_concrete, condition.args)):
            advice = "if e, pi or a defined letter is a symbol here, mark it with 'symbol e', or the like"
            refuse(directive.place, f"the condition {plain_text(condition)} has no symbol; {advice}")

    def approach(self, directive: Directive) -> Approach:
        def plain(reader: Parser) -> Approach:
            found = reader.approach()
            return replace(found, point=self._written_out(found.point))

        text, place = directive.text, directive.place
        return self._either(text, place, plain, lambda: read_approach(self.atoms(text, place), self.context, place))

    def constant(self, depends_on: Directive | None, absolute: Directive | None) -> tuple[Term, ...] | None:
        """The symbols on which the constant of an order may depend, if a mark says."""
        if depends_on is None:
            return None if absolute is None else ()
        symbols = {self.term(text, depends_on.place) for text in depends_on.text.split(",")}
        if absolute is not None or any(term.head != "symbol" for term in symbols):
            refuse(depends_on.place, "'depends_on' takes a list of symbols, and cannot stand with 'absolute'")
        return tuple(sorted(symbols, key=str))

    def statement(self, directive: Directive, limit: Approach | None = None) -> list[Term]:
        """The steps of the author's own reading of a formula, in the plain syntax."""
        with self._reading(directive.place):
            claim = self._parser(directive.text).claim(limit.variable if limit else None)
            self.symbols |= set(map(plain_name, claim.free))
            return [self._written_out(part) for part in conjuncts(claim) or (claim,)]

    def hint(self, directive: Directive) -> Hint:
        with self._reading(directive.place):
            return read_hint(directive.text, self._parser).mapped(self._written_out)

    def outline(self, claim: Claim, directives: list[Directive], step: int, count: int) -> Outline:
        """The claim of one of so many steps, with the hints, and with the lines of the proof that are for that step."""
        definitions, names = self._known()
        outline, names, meant = Outline(claim), names.copy(), range(1, count + 1)
        for directive in (directive for directive in directives if directive.name == "proof"):
            if named := _STEP.match(directive.text):
                if not 1 <= int(named[1]) <= count:
                    refuse(directive.place, f"this display has {count} step(s), so it has no step {named[1]}")
                meant = range(int(named[1]), int(named[1]) + 1)
            with self._reading(directive.place):
                line = self._plain(directive.text[named.end() if named else 0 :])
                read = outline_for(claim, names, [line] if step in meant else [], (), definitions)
                moves = (move.mapped(self._filled_in) for move in read.moves)
                outline = Outline(read.claim, (*outline.moves, *moves))
        return replace(outline, hints=tuple(self.hint(d) for d in directives if d.name == "hint"))
