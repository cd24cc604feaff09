"""The grammar of an unmarked formula. It reads what the strict grammar reads, and makes the rest opaque.

An opaque part is a whole summand, or a factor that brackets close off, so that it is a quantity whatever it means.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import Self

from asymptotix.reading.latex import binders, logic
from asymptotix.reading.latex.atoms import GROUPING, NAMES, SEPARATORS, Atom, is_single, is_sum, printed_word, split
from asymptotix.reading.latex.declared import stand_in_for
from asymptotix.reading.latex.declaring import Names
from asymptotix.reading.latex.notation import DIFFERENTIALS
from asymptotix.reading.latex.reader import Reader
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.latex.vocabulary import Doubts, Vocabulary
from asymptotix.reading.paper import matrices, means, names, norms, totals
from asymptotix.reading.paper.chance import chance_operator
from asymptotix.reading.paper.divergences import read_distance, read_divergence
from asymptotix.reading.paper.dots import multiplied_in_any_order, summed_in_any_order
from asymptotix.reading.paper.entropies import read_entropy
from asymptotix.reading.paper.kinds import kind_of
from asymptotix.reading.paper.masses import read_under_law
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import SORTS, OneSpace, Place
from asymptotix.reading.paper.printed import every_atom, is_lone_argument, is_relation, latex_of, letters_in, sides_of
from asymptotix.reading.paper.setting import Setting
from asymptotix.reading.paper.supports import is_alphabet
from asymptotix.reading.paper.uses import head_of, is_binder, is_transposed, variables_under, without_accents
from asymptotix.trusted.language.combining import checked, count_of, product, put_in, sort_as_written, transposed
from asymptotix.trusted.language.dots import DOTS
from asymptotix.trusted.language.propositions import all_of, negation
from asymptotix.trusted.language.sorts import REAL, TRUTH, IllSorted, Kind, Sort
from asymptotix.trusted.language.terms import ONE, E, Term, make, number

# These bind more tightly than a plus, so that the summands around them can still be read.
_TIGHT = {
    r"\nabla", r"\partial", r"\otimes", r"\circ", r"\odot", r"\top", r"\#", r"\star", r"\bullet", r"\Delta",
    r"\triangle", r"\iint", r"\oint", r"\emptyset", r"\varnothing", r"\bigotimes", r"\dagger", r"\ast",
}  # fmt: skip
_ARITHMETIC = ("+", "-", "+-", "-+", "*", "/", "!", "...", "wedge", "vee")
_CLOSED_OFF = ("bracket", "frac", "sqrt", "binom", "block")


def cause_of(error: Exception) -> str:
    """Without its place, and without advice about marks."""
    text = error.cause if isinstance(error, IllSorted) else str(error).partition(": ")[2] or str(error)
    return re.sub(r"^unknown macro (\S+)$", r"\1 is not read", text.partition("; ")[0])


def _loose_atom(atoms: list[Atom]) -> Atom | None:
    """One that may bind less tightly than a plus."""
    for atom, after in zip(atoms, [*atoms[1:], None], strict=False):
        is_words = atom.kind == "word" and after is not None and after.kind == "word"
        is_sign = atom.kind == "sign" and not (atom.is_sign(*_ARITHMETIC) and (atom.is_plain or atom.text == "!"))
        is_unknown = atom.kind == "unknown" and atom.text not in _TIGHT
        if is_words or is_sign or is_unknown or atom.kind == "broken" or atom.text in ("mod", "and", "or", "if"):
            return atom
    return None


@dataclass(frozen=True)
class PaperGrammar(Place):
    def _reader(self, atoms: list[Atom], place: str) -> Reader:
        return _PaperReader(totals.with_reach_of_binders(list(atoms)), self, place)

    def taking_opaque_as(self, sort: Sort) -> Self:
        return self if sort == self.opaque_sort else replace(self, opaque_sort=sort)

    def opaque_quantity(self, atoms: list[Atom], cause: str) -> Term:
        kind = kind_of(atoms, self.setting.usage.notation, self.setting.kinds)
        if kind is Kind.ROW:
            return transposed(self.opaque(atoms, SORTS[Kind.VECTOR], cause))
        term = self.opaque(atoms, SORTS.get(kind, REAL) if kind else self.opaque_sort, cause)
        if kind is None and _may_be_no_number(atoms):
            self.setting.unsure.update(term.args[0].free if term.args else term.free)
        return term

    def _is_set(self, atom: Atom) -> bool:
        if atom.kind != "letter" or not atom.text[0].isupper():
            return False
        head, habits = head_of(atom), self.setting.usage.notation.near
        return not habits.number[head] and not habits.called[head] and Quality.SET in self.setting.qualities(head)

    def read(self, atoms: list[Atom], place: str) -> Term:
        if not atoms:
            refuse(place, "a term is missing")
        if loose := _loose_atom(atoms):
            return self.opaque_quantity(
                atoms, loose.text if loose.kind == "broken" else f"{latex_of([loose])} is not read here"
            )
        if is_sum(atoms) and any(map(self._is_set, atoms)):
            return self.opaque(atoms, REAL, "an operation on sets is not read")
        failure = None
        for sort in dict.fromkeys((self.opaque_sort, *SORTS.values())):
            found = self.attempt(partial(Place.read, self.taking_opaque_as(sort), atoms, place))
            if isinstance(found, Term):
                return found
            failure = failure or found
            if not is_sum(atoms) or " a " not in str(found):
                break
        assert failure is not None
        return self.opaque_quantity(atoms, cause_of(failure))

    def _is_complement(self, atom: Atom) -> bool:
        is_barred = (
            atom.kind == "letter"
            and atom.piece is not None
            and atom.piece.accents in (("bar",), ("overline",))
            and not atom.sup
        )
        return is_barred and head_of(atom) in self.events and self.is_event(without_accents(atom))

    def proposition(self, atoms: list[Atom], place: str) -> Term:
        atoms = totals.with_whole_range(atoms, self)
        if len(atoms) == 1 and self.is_event(atoms[0]) and self.means and head_of(atoms[0]) not in self.events:
            return means.event_of(self, atoms, atoms[0])
        if len(atoms) == 1 and self._is_complement(atoms[0]):
            event = without_accents(atoms[0])
            return negation(replace(self, events=self.events | {head_of(event)}).proposition([event], place))
        found = self.attempt(lambda: super(PaperGrammar, self).proposition(atoms, place))
        if isinstance(found, Term) and sort_as_written(found) == TRUTH:
            return found
        sides, signs = sides_of(atoms)
        is_simple = not logic.has_connective(atoms) and not split(atoms, ",")[1]
        if len(signs) == 1 and signs[0].is_sign("in", "not in") and signs[0].is_plain and all(sides) and is_simple:
            inside = self.membership(self.read(sides[0], place), sides[1])
            return inside if signs[0].is_sign("in") else negation(inside)
        if not atoms:
            refuse(place, "a statement is missing")
        return self.opaque(atoms, TRUTH, cause_of(found) if isinstance(found, Exception) else "this is no statement")

    def membership(self, member: Term, atoms: list[Atom]) -> Term:
        """That of a set which is known only by its print."""
        if len(atoms) != 1 or atoms[0].kind not in NAMES:
            self.setting.trace.doubts[f"{latex_of(atoms)} is read as an unknown set"] = None
        stand_in = stand_in_for(sort_as_written(member))
        return all_of(put_in(self.unknown("set", atoms, TRUTH, (stand_in,)), [stand_in], [member]))


def _may_be_no_number(atoms: list[Atom]) -> bool:
    return any(atom.kind in ("block", "unknown", "broken") or atom.text[:1].isupper() for atom in every_atom(atoms))


def grammar_for(setting: Setting) -> PaperGrammar:
    vocabulary, paper = Vocabulary(), setting.usage.paper
    vocabulary.log_base, vocabulary.matrix_norm = number(2) if paper.has_binary_log else None, paper.matrix_norm
    return PaperGrammar(vocabulary, Doubts(), Names(spaces=OneSpace()), setting=setting)


class _PaperReader(Reader):
    context: PaperGrammar

    def _refuse_spelled_out(self) -> None:
        """Letters that spell a function have become its name already."""

    def _ends_at_slash(self, function: str) -> bool:
        """If the paper prints the same quotient with a bar, and never takes the function of it."""
        signs, above, below = self.context.setting.usage.notation.paper.signs, self.peek(-1), self.peek(1)
        is_named = above.kind == below.kind == "letter" and not signs[f"{function}({above.text}/{below.text})"]
        return is_named and bool(signs[f"{function}({above.text})/{below.text}"])

    def raised(self, base: Term, atom: Atom) -> Term:
        if matrices.is_pseudoinverse(self.context, atom) and sort_as_written(base).kind is Kind.MATRIX:
            return checked(make("PseudoInverse", base))
        first = atom.sup[0] if atom.sup else None
        is_sign = first is not None and (first.kind == "unknown" or first.is_sign("*")) and not is_transposed(atom)
        if is_sign and first is not None and not first.parts:
            self.fail(atom, f"the superscript {latex_of(atom.sup or [])} is not read")
        if base == E and atom.sup and not is_transposed(atom):
            setting = self.context.setting
            if kind_of(atom.sup, setting.usage.notation, setting.kinds) is Kind.MATRIX:
                return checked(make("MatExp", self.read(atom.sup, atom)))
        return super().raised(base, atom)

    def _multiplied(self, factors: list[Term]) -> Term:
        return multiplied_in_any_order(factors)

    def _summed(self, summands: list[Term]) -> Term:
        return summed_in_any_order(summands)

    def _trying(self, read: Callable[[], Term]) -> Term | Exception:
        position, context = self.position, self.context
        found = context.attempt(read)
        if not isinstance(found, Term):
            self.position, self.context = position, context
        return found

    def _summand(self, sign: Term) -> Term:
        start = self.position
        if start and sign == ONE and self.peek().is_sign("...") and self.peek(1).kind == "end":
            self.pop()
            return DOTS
        sort, self.context = self.context.opaque_sort, self.context.taking_opaque_as(REAL)
        found = self._trying(lambda: self._whole_summand(sign))
        self.context = self.context.taking_opaque_as(sort)
        if isinstance(found, Term):
            return found
        end = totals.end_of_summand(self.atoms, start)
        atoms = self.atoms[start:end]
        if (
            not atoms
            or any(atom.is_sign("...") for atom in self.atoms)
            or (not start and end == len(self.atoms) and not self._scale(atoms))
        ):
            raise found
        self.position, count = end, self._scale(atoms)
        scale = [self.read(atoms[:count], atoms[0])] if count else []
        return product([*scale, self.context.opaque_quantity(atoms[count:], cause_of(found))])

    def _scale(self, atoms: list[Atom]) -> int:
        """How many atoms at the start of a summand are surely factors of what follows them."""
        count = 0
        while count < len(atoms) - 1 and (atoms[count].kind == "number" or _is_ratio(atoms[count])):
            count += 1
        after = atoms[count]
        return (
            count
            if after.kind in ("operator", "function", "set", "unknown", *NAMES)
            and after.text not in (r"\circ", r"\otimes")
            else 0
        )

    def _whole_summand(self, sign: Term) -> Term:
        term = super()._summand(sign)
        if not self._ends_summand(0):
            self._unexpected(self.peek())
        return term

    def factors(self) -> list[Term]:
        found, unsure = super().factors(), self.context.setting.unsure
        may_not_commute = [
            f for f in found if f.head in ("symbol", "Call", "add", "mul", "pow", "Sum", "Mean") and f.free & unsure
        ]
        others = [f for f in found if f.head != "dots" and f not in may_not_commute and not _is_number(f)]
        if may_not_commute and len(may_not_commute) + len(others) > 1:
            self.fail(self.atoms[0], "it is not known whether these factors commute")
        names.note_commuting(self.context, found)
        return found

    def starts_factor(self) -> bool:
        return super().starts_factor() or self.peek().kind == "block"

    def factor(self) -> Term:
        atom, place = self.peek(), self.context
        if atom.text == r"\nabla":
            return names.read_gradient(self, place, self.pop())
        if self._is_increment():
            return self._increment()
        if self._is_applied():
            applied_to = takewhile(lambda part: part.is_bracket("(", "["), self.atoms[self.position + 1 :])
            return place.opaque_quantity([self.pop() for _ in (atom, *applied_to)], "this may be a function's value")
        if is_binder(atom) or atom.text in (r"\sum", r"\int"):
            return self._binder(atom)
        if isinstance(found := self._trying(super().factor), Term):
            return found
        is_operator = atom.kind == "frac" and len(atom.inside) == 1 and _starts_with_d(atom)
        width = 1
        while not _is_ratio(atom) and self.peek(width).is_bracket("(", "["):  # these may hold its arguments
            width += 1
        is_taken = width > 1 and (self.peek(-1).is_sign("/") or self.peek(-1).kind == "function")
        is_taken &= not (atom.kind == "frac" and _starts_with_d(atom))
        if atom.kind not in _CLOSED_OFF or is_operator or is_taken or self.peek(width).is_sign("!"):
            raise found
        return place.opaque_quantity([self.pop() for _ in range(width)], cause_of(found))

    def _binder(self, atom: Atom) -> Term:
        """As a marked one is read, or else over a range that is known only by its print."""
        place, term = self.context, self.atoms[self.position + 1 : totals.end_of_summand(self.atoms, self.position)]
        if any(part.kind == "set" and part.text == "N" and part.is_plain for part in atom.sub or []):
            place.setting.trace.provisos[r"\mathbb{N} starts at 1"] = None
        is_total = atom.text in (r"\sum", r"\prod")
        if (is_total and totals.is_over_no_integers(atom)) or totals.runs_over_unsaid_indices(atom, term):
            return totals.read_total(self, place, self.pop())
        if atom.text == r"\int":
            self.atoms[self.position] = atom = means.with_plain_ends(atom)
        else:
            self.atoms[self.position] = atom = totals.from_first_member(atom, term, place)
        with self._counting(totals.counted_under(atom, term) if atom.kind == "function" else set()):
            found = self._trying(super().factor)
        if isinstance(found, Term):
            if atom.kind == "function" and not totals.is_varied(found):
                self.fail(atom, f"it is not clear what varies under {latex_of([atom])}")
            if atom.kind == "function" and not sides_of(atom.sub or [])[1]:
                place.setting.trace.doubts[f"{latex_of([atom])} has no range"] = None
            return found
        if atom.text == r"\int":
            return means.read_integral(self, place, self.pop())
        if atom.kind == "function":
            return totals.read_extreme(self, place, self.pop())
        if not is_total:
            raise found
        return totals.read_total(self, place, totals.with_its_index(self.pop(), term, place))

    def _is_applied(self) -> bool:
        """Whether this is a formula for a function, as in (f + g)(x) or dP/dQ: no factor needs brackets of its own."""
        atom, after = self.peek(), self.peek(1)
        if atom.kind == "frac" and _starts_with_d(atom) and all(len(part) > 1 for part in atom.parts):
            return not binders.is_derivative(atom)
        if atom.is_bracket("(") and after.is_bracket("(", "[") and any(part.text == r"\circ" for part in atom.inside):
            return True
        has_numbers = atom.kind in ("bracket", "frac") and any(
            part.kind == "number" for run in atom.parts for part in run
        )
        is_operand = atom.is_bracket("(", "[") or atom.kind == "frac"
        return is_operand and is_lone_argument(after) and not has_numbers and not binders.is_derivative(atom)

    @contextmanager
    def _counting(self, indices: set[str]) -> Iterator[None]:
        doubts, before = self.context.doubts, self.context.doubts.integers
        doubts.integers = before | indices
        try:
            yield
        finally:
            doubts.integers = before

    def _is_increment(self) -> bool:
        """Whether this is one quantity such as Δx or dx, since its first letter never stands by itself."""
        sign, after, notation = self.peek(), self.peek(1), self.context.setting.usage.notation
        is_pair = sign.is_plain and after.kind == "letter" and not after.is_spaced
        return is_pair and notation.is_operator(sign) and sign.text not in self.context.bound

    def _increment(self) -> Term:
        sign = self.pop()
        use = self.context.setting.usage.notation.use_at(self.atoms, self.position)
        return names.read_increment(self, self.context, sign, use)

    def _named(self, atom: Atom) -> Term:
        notation = self.context.setting.usage.notation
        if term := self._of_distributions(atom):
            return term
        if atom.text not in self.context.bound and (name := chance_operator(atom, self.peek(), notation)):
            return means.read_chance(self, self.context, atom, name)
        if atom.kind == "set":
            self._unexpected(atom)
        return names.read_name(self, self.context)

    def _of_distributions(self, atom: Atom) -> Term | None:
        """A mass, a mean under a distribution, a divergence or an entropy."""
        place, bracket = self.context, self.peek()
        if place.pointwise and atom.kind in NAMES and not bracket.is_bracket("(", "["):
            has_power = atom.sup is not None and head_of(atom) == head_of(replace(atom, sup=None))
            value = place.pointwise(replace(place, pointwise=None), replace(atom, sup=None) if has_power else atom)
            return self.raised(value, replace(atom, sub=None)) if value and has_power else value
        if term := read_under_law(self, place, atom):
            return term
        if atom.primes or not bracket.is_bracket("(", "["):
            return None
        term = read_entropy(place, atom, bracket) or (
            read_divergence(place, atom, bracket) if atom.kind in NAMES else None
        )
        return term and self.raised(term, self.pop())

    def bare_argument(self, function: Atom) -> Term:
        r"""In \log n (1 + x), a bracket that a lone letter does not call is a factor of its own."""
        first, after = self.peek(), self.peek(1)
        is_factor = after.is_bracket("(", "[") and (after.is_spaced or is_sum(after.inside))
        return (
            self.factor()
            if first.kind == "letter" and is_factor and not self._is_call()
            else super().bare_argument(function)
        )

    def _is_call(self) -> bool:
        notation, atom = self.context.setting.usage.notation, self.peek()
        is_mean = chance_operator(atom, self.peek(1), notation) is not None
        return is_mean or (atom.kind in NAMES and notation.use_at(self.atoms, self.position).bracket is not None)

    def _function(self, atom: Atom) -> Term:
        if atom.text == "lg" and atom.sub is None:
            return super()._function(replace(atom, text="log", sub=[Atom("number", "2", atom.place)]))
        if atom.text == "log" and atom.sub is None and self.context.setting.usage.paper.may_have_binary_log:
            self.context.setting.trace.doubts[r"the paper has both \log and \ln, so \log may have another base"] = None
        if atom.text in ("Re", "Im"):
            self.fail(atom, "complex numbers are not read")
        if atom.text in ("exp", "log") and atom.is_plain and self.peek().is_bracket(*GROUPING) and self.peek().is_plain:
            setting = self.context.setting
            if kind_of(self.peek().inside, setting.usage.notation, setting.kinds) is Kind.MATRIX:
                return self._function_of_matrix(atom)
        return super()._function(atom)

    def _function_of_matrix(self, function: Atom) -> Term:
        return checked(make("MatExp" if function.text == "exp" else "MatLog", *self.arguments(self.pop(), 1)))

    def _nucleus(self, atom: Atom) -> Term:
        if atom.kind == "constant" and atom.text == "i":
            self.fail(atom, "complex numbers are not read")
        if atom.kind == "block" and atom.parts[1:]:
            return self.raised(matrices.read_grid(self.context, atom), atom)
        if atom.kind == "block":
            self.fail(
                atom,
                f"{atom.text.partition('}')[0]}}} is not read"
                if r"\begin" in atom.text
                else f"{atom.text} is not read",
            )
        if atom.kind == "group" and len(atom.inside) <= 2 and atom.inside[0].kind in NAMES and not is_sum(atom.inside):
            is_call = self.context.setting.usage.notation.lone_use(atom.inside) is not None
            return self.read(atom.inside, atom) if is_call else super()._nucleus(atom)
        return super()._nucleus(atom)

    def _enclosed(self, atom: Atom) -> Term:
        inside, notation = atom.inside, self.context.setting.usage.notation
        listed = variables_under(atom) if atom.is_bracket(*GROUPING) and sides_of(atom.sub or [])[1] else []
        if any(head_of(each) in totals.subscript_letters(inside) for each in listed):
            self.fail(atom, "a list of entries is not read")
        if atom.text == "||":
            return read_distance(self, self.context, atom) or norms.read_norm(self, self.context, atom)
        if atom.text not in ("<", "cases", ".") and (
            split(inside, (*SEPARATORS, ":"))[1] or any(map(is_relation, inside))
        ):
            self.fail(atom, "a tuple, an interval or a set is not read as a quantity")
        has_set = any(part.kind in NAMES and notation.near.sets[head_of(part)] for part in inside)
        if atom.text == "|" and len(inside) > 1 and has_set and notation.lone_use(inside) is None:
            return self.raised(make("Abs", self.context.opaque(inside, REAL, "an operation on sets is not read")), atom)
        is_range = len(inside) == 1 and inside[0].kind in NAMES and notation.near.ranges[latex_of(inside)]
        if atom.text == "|" and (is_range or is_alphabet(self.context.setting, inside)):
            return self.raised(totals.read_size(self.context, inside), atom)
        if atom.text == "|" and (members := self.context.finite_set(inside, REAL)) is not None:
            return self.raised(count_of(members), atom)
        is_floor = (
            len(inside) <= 3 and any(part.kind == "frac" or part.is_sign("/") for part in inside) and not is_sum(inside)
        )
        is_grouping = (atom.text == "[" and not is_single(inside) and not is_floor) or (
            atom.text == "{" and is_sum(inside)
        )
        if is_grouping and atom.closer == atom.text and not (atom.sub and atom.sup):
            atom = replace(atom, text="(", closer="(")
        is_of_matrix = kind_of(inside, notation, self.context.setting.kinds) is Kind.MATRIX if atom.sup else False
        is_inverted = is_of_matrix and matrices.is_pseudoinverse(self.context, atom)
        if atom.text in GROUPING and printed_word(atom.sup or []) == "+" and not atom.sub and not is_inverted:
            self.fail(atom, "the superscript + may be a positive part or a pseudoinverse")
        return super()._enclosed(atom)


def _starts_with_d(fraction: Atom) -> bool:
    return all(run and (run[0].is_letter(*DIFFERENTIALS) or run[0].text == r"\partial") for run in fraction.parts)


def _is_ratio(atom: Atom) -> bool:
    return (
        atom.kind == "frac"
        and atom.is_plain
        and not binders.is_derivative(atom)
        and all(
            part.kind in ("number", "letter", "sqrt") and not letters_in([part]) & {"d"}
            for run in atom.parts
            for part in run
        )
    )


def _is_number(term: Term) -> bool:
    try:
        return term == ONE or sort_as_written(term) == REAL
    except IllSorted:
        return True
