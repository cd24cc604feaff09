"""From atoms to terms: sums, products and powers, and how far a function's argument reaches.

Where print allows two readings, as in 1/2x or log(1 + x)^2, neither is chosen.
"""

import re
from dataclasses import replace
from typing import NoReturn

from asymptotix.display.names import Piece
from asymptotix.errors import InputError
from asymptotix.reading.latex import binders, cases, chance, declared, information, letters, linear, logic
from asymptotix.reading.latex.atoms import GROUPING, NAMES, SEPARATORS, Atom, is_dots, is_single, is_sum, split
from asymptotix.reading.latex.clashes import naming_clashes
from asymptotix.reading.latex.context import Context, Cursor, require_matching
from asymptotix.reading.latex.notation import ADVICE, FUNCTIONS, RELATIONS, TRIGONOMETRIC
from asymptotix.reading.latex.roots import root
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.latex.vocabulary import MAX_SIZE
from asymptotix.trusted.analysis.language import ARITIES, parser
from asymptotix.trusted.language.combining import (
    EITHER_SIGN,
    at_sort,
    called,
    checked,
    count_of,
    indexed,
    product,
    raised,
    sort_as_written,
)
from asymptotix.trusted.language.dots import DOTS, extreme_of, multiplied, summed
from asymptotix.trusted.language.propositions import only_if
from asymptotix.trusted.language.sorts import OMEGA, REAL, Kind
from asymptotix.trusted.language.terms import (
    HALF,
    IMAGINARY_UNIT,
    INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    E,
    Term,
    make,
    reciprocal,
)

_CONSTANTS = {"e": E, "i": IMAGINARY_UNIT, r"\infty": INFINITY}
_ENCLOSING = {"|": "Abs", "floor": "floor", "ceiling": "ceiling"}
_SIGNS = {"+": ONE, "-": MINUS_ONE, "+-": EITHER_SIGN, "-+": -EITHER_SIGN}
_SPELLED_OUT = re.compile("log|ln|exp|sin|cos|tan|cot|sqrt|max|min|erf|frac|infty|for|and|where|when")


def _are_vectors(*terms: Term) -> bool:
    return all(sort_as_written(term).kind is Kind.VECTOR for term in terms)


class Grammar(Context):
    """A context that reads with the whole grammar."""

    def _reader(self, atoms: list[Atom], place: str) -> "Reader":
        return Reader(atoms, self, place)

    def read(self, atoms: list[Atom], place: str) -> Term:
        with naming_clashes(atoms[0].place if atoms else place):
            return checked(self._reader(atoms, place).whole())

    def proposition(self, atoms: list[Atom], place: str) -> Term:
        with naming_clashes(atoms[0].place if atoms else place):
            return logic.read_proposition(atoms, self, place)

    def formula(self, atoms: list[Atom], place: str) -> Term:
        return self.proposition(atoms, place) if logic.is_proposition(atoms, self) else self.read(atoms, place)


class Reader(Cursor):
    def fail(self, atom: Atom, cause: str) -> NoReturn:
        refuse(atom.place, cause)

    def whole(self) -> Term:
        self._refuse_spelled_out()
        if any(atom.is_sign("wedge", "vee") for atom in self.atoms):
            return self._least_or_largest()
        summands: list[Term] = []
        while not summands or self.peek().is_sign(*_SIGNS):
            start, sign = self.peek(), self._signs()
            with naming_clashes(start.place):
                summands.append(product([sign, self._summand(sign)]))
        binders.refuse_escaped_variables(summands, self.atoms[0], self.context.doubts.binders)
        if self.peek().kind != "end":
            self._unexpected(self.peek())
        return self._small(self._summed(summands), self.atoms[0])

    def _summed(self, summands: list[Term]) -> Term:
        return summed(summands)

    def _summand(self, sign: Term) -> Term:
        atom = self.peek()
        if atom.is_sign("...") and self.position and sign.value is not None and self.peek(1).is_sign("+", "-"):
            self.pop()
            return DOTS
        if atom.kind == "group" and atom.is_plain and sign == ONE and self._ends_summand(1):
            return self.read(self.pop().inside, atom)
        return self._multiplied(self.factors())

    def _multiplied(self, factors: list[Term]) -> Term:
        return multiplied(factors)

    def _least_or_largest(self) -> Term:
        runs, signs = split(self.atoms, ("wedge", "vee"))
        if len({sign.text for sign in signs}) > 1 or any(map(is_sum, runs)) or any(map(self._is_open, runs[:-1])):
            self.fail(signs[0], r"it is not clear how far \wedge or \vee reaches; add brackets")
        return extreme_of("Min" if signs[0].text == "wedge" else "Max", [self._item(run, signs[0]) for run in runs])

    def _is_open(self, atoms: list[Atom]) -> bool:
        """Whether a sum, an extreme, or a function or a mean with no brackets may take what follows these atoms."""
        cursor = Reader(atoms, self.context, self.place)
        while (atom := cursor.peek()).kind != "end":
            after = cursor.peek(1)
            is_bare = (atom.kind == "function" or chance.starts_mean(cursor)) and not after.is_bracket(*GROUPING)
            if is_bare or atom.text in (r"\sum", r"\prod", r"\lim") or binders.is_extreme(atom, after):
                return True
            cursor.pop()
        return False

    def _item(self, atoms: list[Atom], owner: Atom) -> Term:
        return DOTS if is_dots(atoms) else self.read(atoms, owner)

    def _small(self, term: Term, atom: Atom) -> Term:
        if term.size > MAX_SIZE:
            self.fail(atom, f"with its definitions written out, the formula has more than {MAX_SIZE:,} parts")
        return term

    def _refuse_spelled_out(self) -> None:
        texts = (atom.text if atom.kind == "letter" and len(atom.text) == 1 else " " for atom in self.atoms)
        run = "".join(f" {text}" if atom.is_apart else text for atom, text in zip(self.atoms, texts, strict=True))
        if match := _SPELLED_OUT.search(run):
            self.fail(self.atoms[0], f"{match[0]} prints as a product of letters; use its command, or space them")

    def _ends_summand(self, ahead: int) -> bool:
        return self.peek(ahead).kind == "end" or self.peek(ahead).is_sign(*_SIGNS)

    def _signs(self) -> Term:
        """The factor that the signs here amount to."""
        sign = ONE
        while self.peek().is_sign(*_SIGNS) and self.peek().is_plain:
            sign *= _SIGNS[self.pop().text]
        return sign

    def _unexpected(self, atom: Atom) -> NoReturn:
        if atom.kind == "end":
            self.fail(atom, "a term is missing")
        if atom.text in ADVICE:
            self.fail(atom, f"{atom.text} is not read: {ADVICE[atom.text]}")
        if atom.kind == "remark":
            self.fail(atom, "a remark stands inside a formula; move it to the end of its row")
        if atom.kind == "unknown" and atom.piece and atom.piece.is_label:
            self.fail(atom, f"{atom.text} is read only as a label, in the superscript of a letter")
        if atom.kind == "set":
            self.fail(atom, rf"\mathbb{{{atom.text}}} is not read here")
        if atom.kind == "unknown" and atom.text[1:].isalpha():
            advice = rf"if a package defines it, add '% asymptotix: \newcommand{{{atom.text}}}{{...}}'"
            self.fail(atom, f"unknown macro {atom.text}; {advice}")
        self.fail(atom, f"{'a relation' if atom.text in RELATIONS else repr(atom.text)} cannot stand here")

    def factors(self) -> list[Term]:
        self.open_mean = None
        start, found, is_below = self.peek(), [self.factor()], False
        while True:
            atom, open_mean = self.peek(), self.open_mean
            if self._takes_dots():
                if is_below:
                    self.fail(atom, "it is not clear whether the dots stand below the slash; add brackets")
                found += [DOTS, self.factor()]
            elif atom.is_sign("*", "/") and atom.is_plain:
                self.pop()
                factor, is_below = product([self._signs(), self.factor()]), atom.text == "/"
                if atom.piece and atom.piece.text == r"\cdot" and _are_vectors(found[-1], factor):
                    factor = checked(make("dot", found.pop(), factor))
                found.append(reciprocal(at_sort(factor, REAL)) if is_below else factor)
            elif not self.starts_factor():
                binders.refuse_escaped_variables(found, start, self.context.doubts.binders)
                return found
            elif is_below:
                self.fail(atom, r"a/bc may be a/(bc) or (a/b)c; write it with \frac, or add brackets")
            else:
                self._refuse_stray_number(self.peek(-1), atom)
                found.append(self.factor())
            if open_mean is not None and found[-1].has(OMEGA):
                self.fail(
                    open_mean, r"it is not clear whether this mean takes the next random factor; write \mathbb{E}[...]"
                )
            self.open_mean = self.open_mean or open_mean

    def _takes_dots(self) -> bool:
        """Pass over the dots of a product, and the signs beside them."""
        if self.peek().is_sign("*") and self.peek(1).is_sign("..."):
            self.pop()
        if not self.peek().is_sign("..."):
            return False
        self.pop()
        if self.peek().is_sign("*"):
            self.pop()
        if not self.starts_factor():
            self._unexpected(Atom("sign", "...", self.peek(-1).place))
        return True

    def _refuse_stray_number(self, before: Atom, atom: Atom) -> None:
        is_bare = before.kind in ("number", "letter") and before.is_plain
        if atom.kind == "number" and is_bare and (before.kind == "number" or (atom.is_plain and not self._has_bang(1))):
            self.fail(atom, rf"{before.text} {atom.text} is no clear product; write \cdot between them")
        numeric = atom.kind == "frac" and all(
            len(p) == 1 and p[0].kind == "number" and p[0].is_plain for p in atom.parts
        )
        if numeric and is_bare and before.kind == "number":
            self.fail(atom, rf"{before.text} before a fraction may be a mixed number; write + or \cdot between them")

    def _has_bang(self, ahead: int = 0) -> bool:
        return self.peek(ahead).is_sign("!")

    def factor(self) -> Term:
        atom = self.pop()
        if atom.text in ADVICE and atom.kind == "operator":
            self._unexpected(atom)
        if atom.kind == "operator" or binders.is_derivative(atom) or binders.is_coefficient(atom, self.peek()):
            return self._noted(binders.read_binder(self, atom))
        if binders.is_extreme(atom, self.peek()):
            return self._noted(binders.read_extreme(self, atom))
        if atom.kind == "function":
            term = self._function(atom)
        elif atom.text == r"\nabla":
            term = linear.read_gradient(self, atom)
        elif atom.kind in (*NAMES, "set"):
            term = self._named(atom)
        else:
            term = self._enclosed(atom) if atom.kind == "bracket" else self.raised(self._nucleus(atom), atom)
        if term == IMAGINARY_UNIT and atom.text == "i":
            self.context.doubts.imaginary = atom.place
        if self._has_bang():
            bang = self.pop()
            if self._has_bang():
                self.fail(bang, "n!! may be a double factorial; write it with factorials, or add brackets")
            term = self.raised(make("factorial", term), bang)
        return self._small(term, atom)

    def _noted(self, binder: Term) -> Term:
        self.context.doubts.binders.add(binder)
        return binder

    def _named(self, atom: Atom) -> Term:
        """What is declared comes first, then the usual operators, and then the letters that are numbers."""
        readers = (linear.read_operator_with_subscript, declared.read_declared, chance.read_chance)
        for read in (*readers, information.read_information, linear.read_linear):
            if (term := read(self, atom)) is not None:
                return term
        if atom.kind == "set":
            self._unexpected(atom)
        return letters.read_letter(self, atom)

    def raised(self, base: Term, atom: Atom) -> Term:
        count = len(sort_as_written(base).spaces) if sort_as_written(base).kind in (Kind.VECTOR, Kind.MATRIX) else 0
        if atom.primes or (atom.sub is not None and not count):
            self.fail(atom, "a subscript or a prime is read only on a letter")
        if atom.sub is not None:
            runs = declared.subscripts_of(atom.sub, count, atom.place)
            base = indexed(base, declared.read_indices(self, runs, atom))
        if atom.sup is None:
            return base
        if (turned := linear.with_transposition(base, atom, self.context)) is not None:
            return turned
        exponent = self.read(atom.sup, atom)
        match atom.sup:
            case [Atom(kind="letter", piece=Piece(font="rm" | "sf" | "tt"), text=name, sub=None)] if base != E:
                complaint = f"this superscript may be a label or a transposition; for a power, mark 'symbol {name}'"
                if name not in self.context.bound:
                    self.context.doubts.symbols.setdefault(name, (atom.place, complaint))
        return make("exp", exponent) if base == E else raised(base, exponent)

    def _nucleus(self, atom: Atom) -> Term:
        if atom.term is not None:
            return atom.term
        if atom.kind == "number":
            try:
                return parser(atom.text).whole_term()
            except InputError as error:
                self.fail(atom, str(error).partition(" (column")[0])
        if atom.kind == "constant":
            return _CONSTANTS[atom.text]
        if atom.kind == "frac":
            above, below = (self.read(part, atom) for part in atom.parts)
            return product([above, reciprocal(at_sort(below, REAL))])
        if atom.kind == "binom":
            return make("binomial", *(self.read(part, atom) for part in atom.parts))
        if atom.kind == "sqrt":
            radicand, degree = self.read(atom.inside, atom), atom.parts[1]
            return root(radicand, self.read(degree, atom)) if degree else raised(radicand, HALF)
        if atom.kind != "group":
            self._unexpected(atom)
        is_split = atom.sup is not None or self._has_bang() or self.peek(-2).is_sign("/")
        if is_split or any(
            part.is_sign(*_SIGNS) or (part.is_sign("/") and self.starts_factor()) for part in atom.inside
        ):
            self.fail(atom, "braces do not print, so the reader of the paper sees another formula; use brackets")
        return self.read(atom.inside, atom)

    def _enclosed(self, atom: Atom) -> Term:
        if atom.text == "." or (atom.text == atom.closer == "[" and atom.sub and atom.sup and atom.sub[-1].text != "+"):
            return binders.read_evaluation(self, atom)
        if atom.text in ("||", "<"):
            return linear.read_norm(self, atom) if atom.text == "||" else linear.read_inner_product(self, atom)
        if atom.text == "cases":
            require_matching(atom)
            return self._cases(atom)
        (term,), inside = self.arguments(atom, 1), atom.inside
        if atom.text == "|" and sort_as_written(term).kind is Kind.FINITE:
            return self.raised(count_of(term), atom)
        if atom.text in _ENCLOSING:
            return self.raised(make(_ENCLOSING[atom.text], term), atom)
        if atom.sub is not None and len(atom.sub) == 1 and atom.sub[0].is_sign("+"):
            return self.raised(make("Max", term, ZERO), replace(atom, sub=None))
        is_needed = (is_sum(inside) and len(self.atoms) > 1) or (atom.sup is not None and not is_single(inside))
        is_needed |= sort_as_written(term) != REAL
        if atom.text != "(" and not is_needed and not any(part.is_bracket(*GROUPING) for part in inside):
            self.fail(atom, r"[x] and \{x\} may be an integer or a fractional part; write (x), or use \lfloor")
        return self.raised(term, atom)

    def _cases(self, bracket: Atom) -> Term:
        """The first case that applies gives the value. Where none does, there is no value."""
        *earlier, (value, condition) = cases.read_cases(bracket, self.context)
        value = value if condition is None else only_if(condition, value)
        for branch, condition in reversed(earlier):
            assert condition is not None
            value = called("Cases", [branch, condition, value])
        return self.raised(value, bracket)

    def _function(self, atom: Atom) -> Term:
        head, name = FUNCTIONS[atom.text], atom.text
        if head == "lg":
            self.fail(atom, r"\lg may have the base 2 or 10; write \log_2, or mark '\renewcommand{\lg}{\log_2}'")
        if atom.primes or (atom.sub is not None and head not in ("log", "polylog")):
            self.fail(atom, f"{name} with a subscript or a prime is not read")
        exponent = ONE if atom.sup is None else self.read(atom.sup, atom)
        if atom.sup and (atom.sup[0].is_bracket("(") or exponent == -ONE):
            self.fail(
                atom, f"this superscript of {name} may mean an inverse or an iterate; write that, or ({name} x)^n"
            )
        index = [] if atom.sub is None else [self.read(atom.sub, atom)]
        bracket = self.pop() if self.peek().is_bracket(*GROUPING) else None
        if bracket is None:
            arguments = [self.bare_argument(atom)]
        elif head in ("Min", "Max"):
            require_matching(bracket)
            arguments = [self._item(run, bracket) for run in split(bracket.inside, SEPARATORS)[0]]
        else:
            arguments = self.arguments(bracket, *([1] if ARITIES[head] == [1] else []))
            self._refuse_unclear_end(atom, bracket)
            self._refuse_option(atom, bracket)
        if head == "log":
            self.context.doubts.has_other_base |= index not in ([], [E])
            base = index[0] if index else self.context.vocabulary.log_base if name == "log" else None
            term = make("log", *arguments) / (make("log", base) if base else ONE)
        else:
            term = self._call(head, index + arguments, atom)
        return self.raised(term**exponent, bracket) if bracket else term**exponent

    def _call(self, head: str, arguments: list[Term], atom: Atom) -> Term:
        if head in ("Min", "Max") and len(arguments) > 2:
            return extreme_of(head, arguments)
        if DOTS in arguments:
            self._unexpected(Atom("sign", "...", atom.place))
        if len(arguments) not in ARITIES[head]:
            self.fail(atom, f"{atom.text} takes {' or '.join(map(str, ARITIES[head]))} argument(s)")
        return make(head, *arguments)

    def _refuse_option(self, function: Atom, bracket: Atom) -> None:
        r"""A class may load a package, unseen, that makes \sin[2](x) a square or \log[2]{x} a logarithm to base 2."""
        after = self.peek()
        is_argument = after.is_bracket("(") or after.kind == "group" or after.is_braced
        is_option = bracket.is_bracket("[") and bracket.is_plain and not is_sum(bracket.inside)
        takes_option = FUNCTIONS[function.text].removeprefix("a") in (*TRIGONOMETRIC, "log")
        if is_option and is_argument and not after.is_spaced and function.is_plain and takes_option:
            name = function.text
            self.fail(bracket, rf"packages differ on {name}[a](b); write {name}^a(b) or {name}(a) \cdot b")

    def _refuse_unclear_end(self, function: Atom, bracket: Atom) -> None:
        """Brackets that the argument needs for itself may be only its first factor, as in sin (n + 1)x."""
        name, head, after = function.text, FUNCTIONS[function.text], self.peek()
        if head == "log":
            is_needed = not is_single(bracket.inside)
            goes_on = after.is_bracket("(") and not after.is_spaced
        else:
            is_needed = head in (*TRIGONOMETRIC, "exp") and is_sum(bracket.inside)
            goes_on = head != "exp" and after.kind == "letter" and after.text != "e" and not self._is_call()
        if is_needed and (bracket.sup is not None or self._has_bang()):
            self.fail(bracket, f"{name}(a)^n may be ({name} a)^n or {name}(a^n), and so with !; add brackets")
        if is_needed and goes_on:
            self.fail(after, rf"{name}(a)b may be {name}(ab) or b {name}(a); add brackets, or write \cdot")

    def _is_call(self) -> bool:
        return letters.is_call(self) or declared.is_applied(self) or chance.starts_mean(self)

    def _ends_at_slash(self, function: str) -> bool:
        return False

    def bare_argument(self, function: Atom) -> Term:
        name, first = function.text, self.peek()
        if first.kind == "group" and first.is_plain and not is_sum(first.inside):
            factors = [self.read(self.pop().inside, first)]
        else:
            factors = [self.factor()]
        while self.starts_factor() and self.peek().kind not in ("function", "operator") and not self._is_call():
            before, atom = self.peek(-1), self.peek()
            leads = before.kind == "number" or before.is_letter("pi", "omega")
            leads |= name in TRIGONOMETRIC and before.is_letter(*"jkmn")
            touches = before.kind == "letter" and len(before.text) == 1 and not atom.is_apart
            if (
                atom.kind != "letter"
                or atom.text == "e"
                or atom.is_spaced
                or before.is_braced
                or not (leads or touches)
            ):
                self.fail(atom, f"it is not clear where the argument of {name} ends; put it in brackets")
            factors.append(self.factor())
        below = (
            self.peek(1).inside[0] if self.peek(1).kind == "sqrt" and len(self.peek(1).inside) == 1 else self.peek(1)
        )
        is_quotient = below.kind == "function" or (below.kind == "letter" and product(factors).free == {below.text})
        if self.peek().is_sign("/") and not (is_quotient or self._ends_at_slash(name)):
            self.fail(self.peek(), f"{name} a/b may be {name}(a/b) or ({name} a)/b; add brackets")
        return product(factors)
