"""The text of a mark, which may be in the plain syntax or in LaTeX, and may spell the paper's symbols otherwise."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from asymptotix.display.latex import name_to_latex
from asymptotix.errors import InputError
from asymptotix.reading.latex.atoms import Atom
from asymptotix.reading.latex.clashes import naming_clashes
from asymptotix.reading.latex.context import Context
from asymptotix.reading.latex.declaring import Names
from asymptotix.reading.latex.layout import lay_out
from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.notation import FUNCTIONS, LETTERS
from asymptotix.reading.latex.packages import in_standard_latex
from asymptotix.reading.latex.reader import Grammar
from asymptotix.reading.latex.tokens import Token, refuse, text_of, tokenize
from asymptotix.reading.latex.vocabulary import (
    MAX_SIZE,
    Doubts,
    Vocabulary,
    meant_by,
)
from asymptotix.trusted.analysis.language import ARITIES, parser
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.declaration_parser import ClaimParser
from asymptotix.trusted.language.operators import is_concrete
from asymptotix.trusted.language.parser import Parser
from asymptotix.trusted.language.sorts import REAL, sort_of_name
from asymptotix.trusted.language.terms import Term, substitute, symbol

_IS_LATEX = re.compile(r"[\\${\[|]|!(?!=)|'(?![-+]')|∈\s*[(ℕ]|\bin\s*\(")
_ASCII_FORMS = {
    "<=": r"\le ", ">=": r"\ge ", "!=": r"\ne ", "==": "=", "->": r"\to ", "oo": r"\infty ", "in": r"\in ",
    "not": r"\not ", "and": ",", "Integers": r"\mathbb{Z}", "Reals": r"\mathbb{R}", "Naturals": r"\mathbb{N}",
    "Naturals0": r"\mathbb{N}_0", "EulerGamma": r"\gamma_E", "**": "^", "or": r"\lor ",
}  # fmt: skip
_WORD = re.compile(
    r"\\(?:text|math|operator)\w*\{[^{}]*\}|\\?[A-Za-z]+(?:_[A-Za-z0-9]+)+|\\[A-Za-z]+|_[A-Za-z0-9]{2,}|[A-Za-z]{2,}0?"
    r"|_\{[A-Za-z0-9,]+\}|[<>!=]=|->|\*\*"
)
CONNECTIVE = re.compile(r"\b(?:or|not)\b(?!\s+in\b)|\\(?:lor|neg|lnot|implies|iff|Rightarrow|forall|exists)")
_ONLY_LATEX = re.compile(r"[\\$]|[_^]\{")
_NAME = re.compile(r"(?<![\w.])(?![ℝℤℕ])[^\W\d_⁰¹²³⁴-⁹][^\W⁰¹²³⁴-⁹]*")
_KIND_OF_NUMBER = re.compile("(?:integer|natural|real|number)s?|(?:non)?(?:positive|negative|zero)")
_GREEK = set(LETTERS.values())
_KEYWORDS = ("by", "at", "let", "for", "from", "to", "where")

Parsed = TypeVar("Parsed")


def _as_latex(word: re.Match[str]) -> str:
    """A word of the plain syntax, met in LaTeX."""
    text = word[0]
    if text in _ASCII_FORMS or text.startswith(("\\", "_{")):
        return _ASCII_FORMS.get(text, text)
    if text[0] == "_":
        return name_to_latex(f"x{text}").removeprefix("x") if text[1:] in FUNCTIONS else f"_{{{text[1:]}}}"
    return f"\\{text} " if text in _GREEK else rf"\operatorname{{{text}}}" if text in FUNCTIONS else text


@dataclass
class MarkText:
    """`symbols` are those of the formula that the marks belong to."""

    vocabulary: Vocabulary
    macros: Macros
    doubts: Doubts = field(default_factory=Doubts)
    symbols: frozenset[str] = frozenset()
    names: Names = field(init=False)  # the lasting declarations, and those of this formula

    _place: str = ""  # of the directive that is being read

    def __post_init__(self) -> None:
        self.names = self.vocabulary.names.copy()

    @property
    def context(self) -> Context:
        return Grammar(self.vocabulary, self.doubts, self.names)

    def laid_out(self, tokens: list[Token]) -> list[Atom]:
        return lay_out(in_standard_latex(self.macros.expanded(tokens), self.macros.packages))

    def _meant(self, name: str, *, with_variants: bool = True) -> str:
        """The paper's symbol that a plain name stands for."""
        vocabulary = self.vocabulary
        if name in self.names.taken:
            return name
        if f"{name}_" in self.names.taken:
            return f"{name}_"
        if name in self.symbols or vocabulary.plain.get(name):
            return name if name in self.symbols else vocabulary.plain[name]
        if name in vocabulary.defined | free_in(vocabulary.throughout):
            return name
        found = meant_by(name, self.symbols | vocabulary.symbols, with_variants=with_variants)
        if found[1:]:
            raise InputError(f"{name} may be {' or '.join(found)}; use one of these names")
        if not found and not self.symbols and len(name) > 1:
            vocabulary.plain.setdefault(name, "")
        return found[0] if found else name

    def atoms(self, text: str, place: str, *, are_names: bool = False) -> list[Atom]:
        known = self.symbols | self.vocabulary.symbols | self.names.taken

        def name(typed: str) -> str:
            try:
                return name_to_latex(self._meant(typed, with_variants=False)) + " "
            except InputError as error:
                refuse(place, str(error))

        def spelled(word: re.Match[str]) -> str:
            stem, _, rest = word[0].removeprefix("\\").partition("_")
            if stem and rest and "{" not in rest:
                is_command = word[0][0] == "\\"
                is_name = stem in _GREEK or (not is_command and (len(stem) == 1 or are_names or word[0] in known))
                is_latex = is_command or len(word[0]) == len("x_1")  # which a lasting mark takes as it prints
                if is_name:
                    return (
                        name_to_latex(f"{stem}_{rest}") + " "
                        if is_latex and not self.symbols
                        else name(f"{stem}_{rest}")
                    )
                return "".join(_WORD.sub(spelled, part) for part in re.split("(?=_)", word[0]))
            is_word = word[0].isalpha() and _as_latex(word) == word[0]
            if is_word and (are_names or meant_by(word[0], known, with_variants=False)):
                return name(word[0])
            if is_word and _KIND_OF_NUMBER.fullmatch(word[0]):
                refuse(
                    place, rf"the word {word[0]!r} is not read; write a formula, such as n \in \mathbb{{N}} or x > 0"
                )
            if is_word and len(word[0]) > 2:
                refuse(place, f"{word[0]} stands in LaTeX here; write it as a command, or space a product's letters")
            return _as_latex(word)

        if re.search(r"(?:\^|\*\*)\s*[-(]|[0-9][eE][-+]?[0-9]", text):
            refuse(place, "in LaTeX, write a power as 10^{-3}; or write the whole formula in the plain syntax")
        if CONNECTIVE.search(text):  # beside which "and" is no mere comma
            text = re.sub(r"\band\b(?![^{}]*\})", r"\\land ", text)
        tokens = [token._replace(place=place) for token in tokenize(_WORD.sub(spelled, text), "")]
        return self.laid_out(tokens)

    def _spelling(self, word: re.Match[str]) -> str:
        """The paper's name for a symbol that is typed as x1, epsilon, ε or E."""
        if word[0] in _KEYWORDS or word.string.count("`", 0, word.start()) % 2:
            return word[0]
        if word[0] == "I" and self.names.has_vectors and self.context.is_free_letter("I"):
            self.doubts.identity = self.doubts.identity or self._place
            return "I"
        if word.string.startswith("(", word.end()) and word[0].isascii() and f"{word[0]}_" not in self.names.taken:
            return self.vocabulary.plain.get(word[0]) or word[0]
        name = re.sub(r"[\\{}]", "", text_of(tokenize(word[0], "")))
        if name in _ASCII_FORMS:
            return name
        is_variant_named = re.search(rf"\b(?!{name}\b)(?:var)?{name.removeprefix('var')}\b", word.string)
        return self._meant(name, with_variants=not is_variant_named)

    @contextmanager
    def _reading(self, place: str) -> Iterator[None]:
        """An error of the plain syntax gets the place of its mark."""
        self._place = place
        try:
            with naming_clashes(place):
                yield
        except InputError as error:
            refuse(place, str(error).removeprefix(f"{place}: "))

    def _known(self) -> tuple[dict[str, int], Names]:
        """The paper's definitions, as functions of numbers; or as abbreviations, once sorts have a part."""
        forms = self.vocabulary.meanings.items()
        own = {name: m for (name, _), each in forms for m in each.values() if m.is_authors and name.isidentifier()}
        if not self.names.taken and all(is_concrete(meaning.body) for meaning in own.values()):
            return {name: len(meaning.parameters) for name, meaning in own.items() if meaning.parameters}, self.names
        general = {
            name: (tuple(map(symbol, m.parameters)), m.body) for name, m in own.items() if name not in self.names.taken
        }
        return {}, replace(self.names, abbreviations=general | self.names.abbreviations)

    def _plain(self, text: str) -> str:
        return _NAME.sub(self._spelling, text)

    def _parser(self, text: str) -> ClaimParser:
        return ClaimParser(self._plain(text), ARITIES, *self._known())

    def _written_out(self, term: Term, bound: frozenset[str] = frozenset()) -> Term:
        """A term of the plain syntax whose names are the paper's, with the definitions filled in."""
        numbers = {name for name in term.free - bound - self.names.taken if sort_of_name(name) == REAL}
        for name in sorted(numbers):
            stem = name.rpartition("_")[0]
            is_indexed = self.names.sort_named(self.names.families.get(stem, stem)) not in (None, REAL)
            if is_indexed and name not in self.vocabulary.symbols | self.vocabulary.defined:
                advice = f"write {stem}(i) for a term, or {stem}[i] for a coordinate"
                raise InputError(f"{stem} is declared, and {name} is not; {advice}")
        own = self.symbols | self.vocabulary.symbols | self.names.numbers | self.names.mentioned
        for name in sorted(numbers - own):
            if (
                (name, 0) not in self.vocabulary.meanings
                and len(stem := name.partition("_")[0]) > 1
                and stem not in _GREEK
            ):
                present = f" (it has {', '.join(sorted(self.symbols))})" if self.symbols else ""
                raise InputError(f"{name} is no symbol of the formula{present}; a product needs its *")
        return self._filled_in(term, bound)

    def _filled_in(self, term: Term, bound: frozenset[str] = frozenset()) -> Term:
        known = self.vocabulary.meanings

        def calls(part: Term) -> Term:
            args = [calls(arg) for arg in part.args]
            if part.head[0] != "@":
                return part.with_args(args)
            forms = (m for (name, _), each in known.items() if name == part.head[1:] for m in each.values())
            value = [m for m in forms if m.is_authors and len(m.parameters) == len(args)][-1].at(args)
            if value.size > MAX_SIZE:
                raise InputError(f"with its definitions written out, the formula has more than {MAX_SIZE:,} parts")
            return value

        free = term.free - bound - self.names.taken
        constants = {name: known[name, 0][0].body for name in free if 0 in known.get((name, 0), {})}
        for name in (name for name, body in constants.items() if not is_concrete(body)):
            raise InputError(f"{name} is defined by more than numbers, so a declaration cannot use it; use 'define'")
        return calls(substitute(term, constants))

    def _either(self, text: str, place: str, plain: Callable[[Parser], Parsed], latex: Callable[[], Parsed]) -> Parsed:
        """Text with no word in it, such as 2x < 1, is LaTeX too if the plain syntax refuses it."""
        may_be_latex = bool(_IS_LATEX.search(text))
        if may_be_latex and (_ONLY_LATEX.search(text) or not (self.names.taken or re.search(r"\bin\s*\{", text))):
            return latex()
        unclear = {*re.findall(r"\b[EI]\b(?!\()", text)} - self.vocabulary.confirmed
        for name in sorted(unclear) if not self.symbols and not self.names.taken else ():
            refuse(place, f"{name} may be a constant or a letter of the paper; mark 'symbol {name}', or write LaTeX")
        words = set(re.findall("[A-Za-z]{2,}", text)) - _GREEK - (_ASCII_FORMS.keys() - {"or"})
        definitions, names = self._known()
        try:
            with self._reading(place):
                is_general = words or names.taken or may_be_latex
                return plain(self._parser(text) if is_general else parser(self._plain(text), definitions))
        except InputError as error:
            if words and not may_be_latex:
                raise
            failure = error
        try:
            return latex()
        except InputError:
            if words or (names.taken and not may_be_latex and "_" not in text):
                raise failure from None
            raise

    def term(self, text: str, place: str, bound: Iterable[Term] = ()) -> Term:
        def plain(reader: Parser) -> Term:
            whole = reader.whole_formula() if isinstance(reader, ClaimParser) else reader.whole_term()
            return self._written_out(whole, free_in(bound))

        return self._either(
            text, place, plain, lambda: self.context.binding(*bound).formula(self.atoms(text, place), place)
        )
