"""From atoms to terms: sums, products and powers, and how far a function's argument reaches.

Where print allows two readings, as in 1/2x or log(1 + x)^2, neither is chosen.
"""

import re
from dataclasses import dataclass, replace
from typing import NoReturn

from asymptotix.display.names import Piece
from asymptotix.errors import InputError
from asymptotix.reading.latex import binders, letters
from asymptotix.reading.latex.atoms import NAMES, OPERANDS, SEPARATORS, Atom, is_single, is_sum, split
from asymptotix.reading.latex.notation import ADVICE, FOR_ALL_INSTEAD, FUNCTIONS, RELATIONS, TRIGONOMETRIC
from asymptotix.reading.latex.roots import root
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.latex.vocabulary import MAX_SIZE, Doubts, Vocabulary
from asymptotix.trusted.analysis.language import ARITIES, parser
from asymptotix.trusted.language.terms import (
    HALF,
    IMAGINARY_UNIT,
    INFINITY,
    ONE,
    ZERO,
    E,
    Term,
    add,
    make,
    mul,
    reciprocal,
)

_CONSTANTS = {"e": E, "i": IMAGINARY_UNIT, r"\infty": INFINITY}
_ENCLOSING = {"|": "Abs", "floor": "floor", "ceiling": "ceiling"}
_GROUPING = ("(", "[", "{")
_SPELLED_OUT = re.compile("log|ln|exp|sin|cos|tan|cot|sqrt|max|min|erf|frac|infty|for|and|where|when")


@dataclass(frozen=True)
class Context:
    vocabulary: Vocabulary
    doubts: Doubts
    bound: frozenset[str] = frozenset()
    integrated: frozenset[str] = frozenset()  # the bound variables that run through real numbers

    def binding(self, *names: str) -> "Context":
        return replace(self, bound=self.bound | set(names))

    def integrating(self, name: str) -> "Context":
        return replace(self.binding(name), integrated=self.integrated | {name})

    def read(self, atoms: list[Atom], place: str) -> Term:
        """The term that all of the atoms make."""
        return Reader(atoms, self, place).whole()


class Reader:
    def __init__(self, atoms: list[Atom], context: Context, place: str) -> None:
        self.atoms, self.context, self.place, self.position = atoms, context, place, 0
        self.has_integral = any(atom.text == r"\int" for atom in atoms)
        self.differentials: set[int] = set()  # their positions, once the first integral has found them

    def peek(self, ahead: int = 0) -> Atom:
        at = self.position + ahead
        return self.atoms[at] if 0 <= at < len(self.atoms) else Atom("end", "", self.place)

    def pop(self) -> Atom:
        atom = self.peek()
        self.position += 1
        return atom

    def read(self, atoms: list[Atom], owner: Atom) -> Term:
        return self.context.read(atoms, owner.place)

    def fail(self, atom: Atom, cause: str) -> NoReturn:
        refuse(atom.place, cause)

    def whole(self) -> Term:
        self._refuse_spelled_out()
        summands: list[Term] = []
        while not summands or self.peek().is_sign("+", "-"):
            start, is_negative = self.peek(), self._signs()
            if self.peek().kind == "group" and self.peek().is_plain and not is_negative and self._ends_summand(1):
                summands.append(self.read(self.pop().inside, start))
            else:
                summands.append(-self.product() if is_negative else self.product())
        binders.refuse_escaped_variables(summands, self.atoms[0])
        if self.peek().kind != "end":
            self._unexpected(self.peek())
        return self._small(add(*summands), self.atoms[0])

    def _small(self, term: Term, atom: Atom) -> Term:
        if term.size > MAX_SIZE:
            self.fail(atom, f"with its definitions written out, the formula has more than {MAX_SIZE:,} parts")
        return term

    def _refuse_spelled_out(self) -> None:
        run = "".join(" " * a.is_apart + a.text if a.kind == "letter" and len(a.text) == 1 else " " for a in self.atoms)
        if match := _SPELLED_OUT.search(run):
            self.fail(self.atoms[0], f"{match[0]} prints as a product of letters; use its command, or space them")

    def _ends_summand(self, ahead: int) -> bool:
        return self.peek(ahead).kind == "end" or self.peek(ahead).is_sign("+", "-")

    def _signs(self) -> bool:
        """Whether the signs here amount to a minus."""
        is_negative = False
        while self.peek().is_sign("+", "-") and self.peek().is_plain:
            is_negative ^= self.pop().text == "-"
        return is_negative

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
            self.fail(atom, rf"\mathbb{{{atom.text}}} is not read here: a paper's formulas are about real numbers")
        if atom.kind == "unknown" and atom.text[1:].isalpha():
            advice = rf"if a package defines it, add '% asymptotix: \newcommand{{{atom.text}}}{{...}}'"
            self.fail(atom, f"unknown macro {atom.text}; {advice}")
        self.fail(atom, f"{'a relation' if atom.text in RELATIONS else repr(atom.text)} cannot stand here")

    def starts_factor(self) -> bool:
        return self.peek().kind in (*OPERANDS, "function", "operator")

    def product(self) -> Term:
        return mul(*self.factors())

    def factors(self) -> list[Term]:
        start, found, is_below = self.peek(), [self.factor()], False
        while True:
            atom = self.peek()
            if atom.is_sign("*", "/") and atom.is_plain:
                self.pop()
                factor = -self.factor() if self._signs() else self.factor()
                is_below = atom.text == "/"
                found.append(reciprocal(factor) if is_below else factor)
            elif not self.starts_factor():
                binders.refuse_escaped_variables(found, start)
                return found
            elif is_below:
                self.fail(atom, r"a/bc may be a/(bc) or (a/b)c; write it with \frac, or add brackets")
            else:
                self._refuse_stray_number(self.peek(-1), atom)
                found.append(self.factor())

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
        if atom.kind == "operator" or binders.is_derivative(atom) or binders.is_coefficient(atom, self.peek()):
            return binders.read_binder(self, atom)
        if atom.kind == "function":
            term = self._function(atom)
        elif atom.kind in NAMES:
            term = letters.read_letter(self, atom)
        else:
            term = self._enclosed(atom) if atom.kind == "bracket" else self.raised(self._nucleus(atom), atom)
        if self._has_bang():
            bang = self.pop()
            if self._has_bang():
                self.fail(bang, "n!! may be a double factorial; write it with factorials, or add brackets")
            term = self.raised(make("factorial", term), bang)
        return self._small(term, atom)

    def raised(self, base: Term, atom: Atom) -> Term:
        """The base with the atom's superscript. No other script is left to read."""
        if atom.sub is not None or atom.primes:
            self.fail(atom, "a subscript or a prime is read only on a letter")
        if atom.sup is None:
            return base
        exponent = self.read(atom.sup, atom)
        match atom.sup:
            case [Atom(kind="letter", piece=Piece(font="rm" | "sf" | "tt"), text=name, sub=None)] if base != E:
                complaint = f"this superscript may be a label or a transposition; for a power, mark 'symbol {name}'"
                if name not in self.context.bound:
                    self.context.doubts.symbols.setdefault(name, (atom.place, complaint))
        return make("exp", exponent) if base == E else base**exponent

    def _nucleus(self, atom: Atom) -> Term:
        if atom.kind == "number":
            try:
                return parser(atom.text).whole_term()
            except InputError as error:
                self.fail(atom, str(error).partition(" (column")[0])
        if atom.kind == "constant":
            return _CONSTANTS[atom.text]
        if atom.kind == "frac":
            return mul(self.read(atom.parts[0], atom), reciprocal(self.read(atom.parts[1], atom)))
        if atom.kind == "binom":
            return make("binomial", *(self.read(part, atom) for part in atom.parts))
        if atom.kind == "sqrt":
            radicand, degree = self.read(atom.inside, atom), atom.parts[1]
            return root(radicand, self.read(degree, atom)) if degree else radicand**HALF
        if atom.kind != "group":
            self._unexpected(atom)
        is_split = atom.sup is not None or self._has_bang() or self.peek(-2).is_sign("/")
        if is_split or any(
            part.is_sign("+", "-") or (part.is_sign("/") and self.starts_factor()) for part in atom.inside
        ):
            self.fail(atom, "braces do not print, so the reader of the paper sees another formula; use brackets")
        return self.read(atom.inside, atom)

    def _enclosed(self, atom: Atom) -> Term:
        if atom.text == "." or (atom.text == atom.closer == "[" and atom.sub and atom.sup and atom.sub[-1].text != "+"):
            return binders.read_evaluation(self, atom)
        term, inside = self.arguments(atom, 1)[0], atom.inside
        if atom.text in _ENCLOSING:
            return self.raised(make(_ENCLOSING[atom.text], term), atom)
        if atom.sub is not None and len(atom.sub) == 1 and atom.sub[0].is_sign("+"):
            return self.raised(make("Max", term, ZERO), replace(atom, sub=None))
        is_needed = (is_sum(inside) and len(self.atoms) > 1) or (atom.sup is not None and not is_single(inside))
        if atom.text != "(" and not is_needed and not any(part.is_bracket(*_GROUPING) for part in inside):
            self.fail(atom, r"[x] and \{x\} may be an integer or a fractional part; write (x), or use \lfloor")
        return self.raised(term, atom)

    def arguments(self, bracket: Atom, *counts: int) -> list[Term]:
        """What a bracket lists. With `counts`, there must be so many."""
        if bracket.closer != bracket.text:
            self.fail(bracket, "a bracket is closed by one of another kind")
        runs = split(bracket.inside, SEPARATORS)[0] if counts != (1,) else [bracket.inside]
        if counts and len(runs) not in counts:
            self.fail(bracket, f"expected {' or '.join(map(str, counts))} argument(s), not {len(runs)}")
        return [self.read(run, bracket) for run in runs]

    def _function(self, atom: Atom) -> Term:
        head, name = FUNCTIONS[atom.text], atom.text
        if head == "lg":
            self.fail(atom, r"\lg may have the base 2 or 10; write \log_2, or mark '\renewcommand{\lg}{\log_2}'")
        if head in ("Min", "Max") and atom.sub is not None:
            self.fail(atom, f"{name} over a range is not read: {FOR_ALL_INSTEAD}")
        if atom.primes or (atom.sub is not None and head not in ("log", "polylog")):
            self.fail(atom, f"{name} with a subscript or a prime is not read")
        exponent = ONE if atom.sup is None else self.read(atom.sup, atom)
        if atom.sup and (atom.sup[0].is_bracket("(") or exponent == -ONE):
            self.fail(
                atom, f"this superscript of {name} may mean an inverse or an iterate; write that, or ({name} x)^n"
            )
        index = [] if atom.sub is None else [self.read(atom.sub, atom)]
        bracket = self.pop() if self.peek().is_bracket(*_GROUPING) else None
        if bracket is None:
            arguments = [self._bare_argument(atom)]
        else:
            arguments = self.arguments(bracket, *([1] if ARITIES[head] == [1] else []))
            self._refuse_unclear_end(atom, bracket)
            self._refuse_option(atom, bracket)
        if head == "log":
            base = index[0] if index else self.context.vocabulary.log_base if name == "log" else None
            term = make("log", *arguments) / (make("log", base) if base else ONE)
        else:
            term = self._call(head, index + arguments, atom)
        return self.raised(term**exponent, bracket) if bracket else term**exponent

    def _call(self, head: str, arguments: list[Term], atom: Atom) -> Term:
        if head in ("Min", "Max") and len(arguments) > 2:
            halves = arguments[: len(arguments) // 2], arguments[len(arguments) // 2 :]
            arguments = [self._call(head, half, atom) if half[1:] else half[0] for half in halves]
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
            goes_on = head != "exp" and after.kind == "letter" and after.text != "e" and not letters.is_call(self)
        if is_needed and (bracket.sup is not None or self._has_bang()):
            self.fail(bracket, f"{name}(a)^n may be ({name} a)^n or {name}(a^n), and so with !; add brackets")
        if is_needed and goes_on:
            self.fail(after, rf"{name}(a)b may be {name}(ab) or b {name}(a); add brackets, or write \cdot")

    def _bare_argument(self, function: Atom) -> Term:
        name, first = function.text, self.peek()
        if first.kind == "group" and first.is_plain and not is_sum(first.inside):
            factors = [self.read(self.pop().inside, first)]
        else:
            factors = [self.factor()]
        while self.starts_factor() and self.peek().kind not in ("function", "operator") and not letters.is_call(self):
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
        is_quotient = below.kind == "function" or (below.kind == "letter" and mul(*factors).free == {below.text})
        if self.peek().is_sign("/") and not is_quotient:
            self.fail(self.peek(), f"{name} a/b may be {name}(a/b) or ({name} a)/b; add brackets")
        return mul(*factors)
