"""The formulas in marks, which may be in the plain syntax or in LaTeX."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from asymptotix.display.latex import name_to_latex
from asymptotix.errors import InputError
from asymptotix.reading.latex.atoms import SEPARATORS, Atom, split
from asymptotix.reading.latex.binders import read_approach
from asymptotix.reading.latex.directives import Directive
from asymptotix.reading.latex.layout import lay_out
from asymptotix.reading.latex.letters import name_of, variable_of
from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.notation import ALWAYS, FUNCTIONS, LETTERS, STANDARD
from asymptotix.reading.latex.packages import in_standard_latex
from asymptotix.reading.latex.reader import Context
from asymptotix.reading.latex.relations import conditions_of, refuse_shared_bounds
from asymptotix.reading.latex.tokens import Token, refuse, text_of, tokenize
from asymptotix.reading.latex.vocabulary import MAX_SIZE, Doubts, Meaning, Vocabulary, meant_by, symbol_named
from asymptotix.search.steering.hints import Hint, read_hint
from asymptotix.trusted.analysis.language import parser
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, free_in
from asymptotix.trusted.language.parser import Parser
from asymptotix.trusted.language.terms import Term, substitute

_IS_LATEX = re.compile(r"[\\${\[|]|!(?!=)|'(?![-+]')|∈\s*[(ℕ]|\bin\s*\(")
_ASCII_FORMS = {
    "<=": r"\le ", ">=": r"\ge ", "!=": r"\ne ", "==": "=", "->": r"\to ", "oo": r"\infty ", "in": r"\in ",
    "not": r"\not ", "and": ",", "Integers": r"\mathbb{Z}", "Reals": r"\mathbb{R}", "Naturals": r"\mathbb{N}",
    "Naturals0": r"\mathbb{N}_0", "EulerGamma": r"\gamma_E", "**": "^",
}  # fmt: skip
_WORD = re.compile(
    r"\\(?:text|math|operator)\w*\{[^{}]*\}|\\?[A-Za-z]+(?:_[A-Za-z0-9]+)+|\\[A-Za-z]+|_[A-Za-z0-9]{2,}|[A-Za-z]{2,}0?"
    r"|_\{[A-Za-z0-9,]+\}|[<>!=]=|->|\*\*"
)
_RELATION = re.compile(r"[<>=≤≥≠∈∉⩽⩾]|\bin\b|\\(?:[lg]eq?(?:slant)?|neq?|notin|[lg]t)(?![A-Za-z])")
_NAME = re.compile(r"(?<![\w.])(?![ℝℤℕ])[^\W\d_⁰¹²³⁴-⁹][^\W⁰¹²³⁴-⁹]*")
_KIND_OF_NUMBER = re.compile("(?:integer|natural|real|number)s?|(?:non)?(?:positive|negative|zero)")
_GREEK = set(LETTERS.values())

Parsed = TypeVar("Parsed")
Replacement = tuple[Meaning | None, Meaning]  # the author's earlier definition of a name, and the new one


def _as_latex(word: re.Match[str]) -> str:
    """A word of the plain syntax, met in LaTeX."""
    text = word[0]
    if text in _ASCII_FORMS or text.startswith(("\\", "_{")):
        return _ASCII_FORMS.get(text, text)
    if text[0] == "_":
        return name_to_latex(f"x{text}").removeprefix("x") if text[1:] in FUNCTIONS else f"_{{{text[1:]}}}"
    return f"\\{text} " if text in _GREEK else rf"\operatorname{{{text}}}" if text in FUNCTIONS else text


def _conditions_in(text: str) -> list[str]:
    """The text, split at the commas between conditions, but not at those of `a, b > 0` or `n = 1, 2, ...`."""
    items, depth = [""], 0
    for piece in re.findall(r"\\,|\s+and\s+|.", text):
        depth += (piece in "([{") - (piece in ")]}")
        if piece.strip() in (",", "and") and not depth and _RELATION.search(items[-1]):
            items.append("")
        else:
            items[-1] += piece
    return [text] if re.search(r"dots|\.\.\.|…", text) else [item for item in items if item.strip()]


@dataclass
class MarkReader:
    """Reads the marks of one formula. `symbols` are those of the formula, which plain text may spell otherwise."""

    vocabulary: Vocabulary
    macros: Macros
    doubts: Doubts = field(default_factory=Doubts)
    symbols: frozenset[str] = frozenset()

    @property
    def context(self) -> Context:
        return Context(self.vocabulary, self.doubts)

    def laid_out(self, tokens: list[Token]) -> list[Atom]:
        return lay_out(in_standard_latex(self.macros.expanded(tokens), self.macros.packages))

    def _meant(self, name: str, *, with_variants: bool = True) -> str:
        """The paper's symbol that a plain name stands for."""
        vocabulary = self.vocabulary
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
        known = self.symbols | self.vocabulary.symbols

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
        tokens = [token._replace(place=place) for token in tokenize(_WORD.sub(spelled, text), "")]
        return self.laid_out(tokens)

    def _spelling(self, word: re.Match[str]) -> str:
        """The paper's name for a symbol that is typed as x1, epsilon, ε or E."""
        if word.string.startswith("(", word.end()) and word[0].isascii():
            return self.vocabulary.plain.get(word[0]) or word[0]
        name = re.sub(r"[\\{}]", "", text_of(tokenize(word[0], "")))
        if name in _ASCII_FORMS:
            return name
        is_variant_named = re.search(rf"\b(?!{name}\b)(?:var)?{name.removeprefix('var')}\b", word.string)
        return self._meant(name, with_variants=not is_variant_named)

    def _parser(self, text: str) -> Parser:
        functions = {
            name: len(meaning.parameters)
            for (name, _), forms in self.vocabulary.meanings.items()
            for meaning in forms.values()
            if meaning.is_authors and meaning.parameters
        }
        return parser(_NAME.sub(self._spelling, text), functions)

    def _written_out(self, term: Term, bound: frozenset[str] = frozenset()) -> Term:
        """A term of the plain syntax, with the paper's definitions filled in."""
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

        for name in sorted(term.free - self.symbols - self.vocabulary.symbols - bound):
            if (name, 0) not in known and len(stem := name.partition("_")[0]) > 1 and stem not in _GREEK:
                present = f" (it has {', '.join(sorted(self.symbols))})" * bool(self.symbols)
                raise InputError(f"{name} is no symbol of the formula{present}; a product needs its *")
        constants = {name: known[name, 0][0].body for name in term.free - bound if 0 in known.get((name, 0), {})}
        return calls(substitute(term, constants))

    def _relations(self, relations: Conditions) -> Conditions:
        return tuple(Relation(self._written_out(r.left), r.op, self._written_out(r.right)) for r in relations)

    def _either(self, text: str, place: str, plain: Callable[[Parser], Parsed], latex: Callable[[], Parsed]) -> Parsed:
        """Text with no word in it, such as 2x < 1, is LaTeX too if the plain syntax refuses it."""
        if _IS_LATEX.search(text):
            return latex()
        if not self.symbols and (unclear := {*re.findall(r"\b[EI]\b", text)} - self.vocabulary.confirmed):
            name = min(unclear)
            refuse(place, f"{name} may be a constant or a letter of the paper; mark 'symbol {name}', or write LaTeX")
        try:
            return plain(self._parser(text))
        except InputError as error:
            if any(word not in _GREEK and word not in _ASCII_FORMS for word in re.findall("[A-Za-z]{2,}", text)):
                refuse(place, str(error))
        return latex()

    def conditions(self, directive: Directive) -> Conditions:
        found, place = list[Relation](), directive.place

        def plain(reader: Parser) -> Conditions:
            relations = self._relations(reader.conditions())
            self.doubts.note_numbers(free_in(relations))
            return relations

        for text in _conditions_in(directive.text):

            def latex(text: str = text) -> Conditions:
                return conditions_of(split(self.atoms(text, place), ",")[0], self.context)

            found += self._either(text, place, plain, latex)
        if fixed := [condition for condition in found if not condition.free]:
            advice = "if e, pi or a defined letter is a symbol here, mark it with 'symbol e', or the like"
            refuse(place, f"the condition {fixed[0]} has no symbol; {advice}")
        refuse_shared_bounds(tuple(found), place)
        self.doubts.stated |= free_in(found)
        return tuple(found)

    def term(self, text: str, place: str, bound: Iterable[str] = ()) -> Term:
        def plain(reader: Parser) -> Term:
            return self._written_out(reader.whole_term(), frozenset(bound))

        return self._either(
            text, place, plain, lambda: self.context.binding(*bound).read(self.atoms(text, place), place)
        )

    def approach(self, directive: Directive) -> Approach:
        def plain(reader: Parser) -> Approach:
            found = reader.approach()
            return replace(found, point=self._written_out(found.point))

        text, place = directive.text, directive.place
        return self._either(text, place, plain, lambda: read_approach(self.atoms(text, place), self.context, place))

    def statement(self, directive: Directive) -> Conditions:
        """The author's own reading of a formula, in the plain syntax."""
        try:
            chain = self._parser(directive.text).statement()
            self.symbols |= free_in(chain)
            return self._relations(chain)
        except InputError as error:
            refuse(directive.place, str(error))

    def hint(self, directive: Directive) -> str:
        try:
            hint = read_hint(directive.text, self._parser)
            return repr(Hint(hint.kind, self._relations(hint.relations), self._written_out(hint.term)))
        except InputError as error:
            refuse(directive.place, str(error))

    def obey(self, directive: Directive) -> None:
        """Add what a lasting directive says to the vocabulary."""
        text, place, vocabulary = directive.text, directive.place, self.vocabulary
        if directive.name == "throughout":
            vocabulary.throughout += self.conditions(directive)
        elif directive.name == "log-base":
            vocabulary.log_base = None if text == "e" else self.term(text, place)
        elif directive.name == "define":
            signature, *body = re.split(r":=|==?|\\coloneqq?\b|≔", text, maxsplit=1)
            if not body:
                refuse(place, "write a definition as 'define f(x) = ...' or 'define c = ...'")
            self.define(
                self.atoms(signature, place, are_names=True), lambda bound: self.term(body[0], place, bound), place
            )
        else:
            for run in split(self.atoms(text, place, are_names=True), ",")[0]:
                name = name_of(run[0]) if len(run) == 1 and variable_of(run[0]) else None
                if name is None or (directive.name == "standard" and name not in STANDARD | ALWAYS):
                    letters = ", ".join(STANDARD) if directive.name == "standard" else r"x, \gamma, a_n"
                    refuse(place, f"{directive.name!r} takes a list of letters, such as {letters}")
                vocabulary.confirmed.add(name)
                (vocabulary.make_symbol if directive.name == "symbol" else vocabulary.make_standard)(name)
        self.doubts.note_numbers(vocabulary.numbers)
        self.doubts.settle()

    def define(self, signature: list[Atom], read: Callable[[list[str]], Term], place: str) -> Replacement:
        """`read` gives the body, once told its parameters. A subscript is a parameter if the body depends on it."""
        head, *rest = signature or [Atom("end", "", place)]
        is_call = len(rest) == 1 and rest[0].is_bracket("(", "[") and rest[0].is_plain
        arguments = _parameters(rest[0].inside) if is_call else []
        if not variable_of(head) or (rest and not arguments):
            refuse(place, "what is defined must look like c, f(x, y), a_n or J_n(x), with distinct parameters")
        indices = _parameters(head.sub or [])
        body = read(indices + arguments)
        indices = indices if body.free & set(indices) else []
        if indices and (head.sup or head.primes):
            refuse(place, "a sequence with a prime or a label cannot be defined; give it an accent, or another letter")
        name = head.text if indices else name_of(head) or ""
        if not arguments and body.has(symbol_named(name)):
            refuse(place, f"{name} is defined by itself")
        meaning = Meaning((*indices, *arguments), body)
        old = self.vocabulary.meanings.get((name, len(indices)), {}).get(len(arguments))
        self.vocabulary.define(name, len(indices), meaning)
        return (old if old and old.is_authors else None), meaning


def _parameters(atoms: list[Atom]) -> list[str]:
    """The names in a list of distinct letters, or none if it is no such list."""
    variables = [variable_of(run[0]) if len(run) == 1 else None for run in split(atoms, SEPARATORS)[0]]
    names = [variable.name for variable in variables if variable]
    return names if len(set(names)) == len(variables) else []
