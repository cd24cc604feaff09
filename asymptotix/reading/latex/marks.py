"""The formulas in marks, which may be in the plain syntax or in LaTeX."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from asymptotix.display.latex import name_to_latex
from asymptotix.errors import InputError
from asymptotix.reading.latex.atoms import SEPARATORS, Atom, split
from asymptotix.reading.latex.binders import read_approach
from asymptotix.reading.latex.claims import closed_hypotheses, refuse_narrowing
from asymptotix.reading.latex.clashes import naming_clashes
from asymptotix.reading.latex.context import Context
from asymptotix.reading.latex.declaring import DeclarationParser, Names
from asymptotix.reading.latex.directives import Directive
from asymptotix.reading.latex.layout import lay_out
from asymptotix.reading.latex.letters import name_of, variable_of
from asymptotix.reading.latex.linear import MATRIX_NORMS
from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.notation import ALWAYS, FUNCTIONS, LETTERS, STANDARD
from asymptotix.reading.latex.packages import in_standard_latex
from asymptotix.reading.latex.ranges import variable_in
from asymptotix.reading.latex.reader import Grammar
from asymptotix.reading.latex.relations import conditions_of, refuse_shared_bounds
from asymptotix.reading.latex.tokens import Token, refuse, text_of, tokenize
from asymptotix.reading.latex.vocabulary import (
    CONDITIONAL_MEAN,
    MAX_SIZE,
    Doubts,
    Meaning,
    Vocabulary,
    meant_by,
    symbol_named,
)
from asymptotix.search.steering.hints import Hint, read_hint
from asymptotix.search.steering.outline_reader import outline_for
from asymptotix.search.steering.outlines import Outline
from asymptotix.trusted.analysis.language import ARITIES, parser
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import Approach, free_in
from asymptotix.trusted.language.declaration_parser import DECLARING, ClaimParser
from asymptotix.trusted.language.operators import is_concrete
from asymptotix.trusted.language.parser import Parser
from asymptotix.trusted.language.propositions import conjuncts, proposition_of
from asymptotix.trusted.language.sorts import REAL, plain_name, sort_of_name
from asymptotix.trusted.language.terms import Term, substitute, symbol
from asymptotix.trusted.language.writing import text_of as plain_text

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
_RELATION = re.compile(
    r"[<>=≤≥≠∈∉⩽⩾⪯⪰≺≻≲≳≍]|\bin\b|\\(?:[lg]eq?(?:slant)?|neq?|notin|[lg]t|(?:prec|succ)(?:eq)?|lesssim)(?![A-Za-z])"
    r"|^\s*[A-Z][a-z]{3}\w*\(.*\)\s*$"
)
_CONNECTIVE = re.compile(r"\b(?:or|not)\b(?!\s+in\b)|\\(?:lor|neg|lnot|implies|iff|Rightarrow|forall|exists)")
_ONLY_LATEX = re.compile(r"[\\$]|[_^]\{")
_KIND = re.compile(rf"(?:{'|'.join(sorted(DECLARING, reverse=True))})\s+(?![=(])")
_STEP = re.compile(r"(?:(?:of|at) +)?step +(\d{1,6}) *:")
_NAME = re.compile(r"(?<![\w.])(?![ℝℤℕ])[^\W\d_⁰¹²³⁴-⁹][^\W⁰¹²³⁴-⁹]*")
_KIND_OF_NUMBER = re.compile("(?:integer|natural|real|number)s?|(?:non)?(?:positive|negative|zero)")
_GREEK = set(LETTERS.values())
_KEYWORDS = ("by", "at", "let", "for", "from", "to", "where")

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
    separators = (",",) if _CONNECTIVE.search(text) else (",", "and")
    for piece in re.findall(r"\\,|\\[lr]angle|\s+and\s+|.", text):
        depth += (piece in ("(", "[", "{", r"\langle")) - (piece in (")", "]", "}", r"\rangle"))
        if piece.strip() in separators and not depth and _RELATION.search(items[-1]):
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
        text = (
            re.sub(r"\band\b", r"\\land ", text)
            if _CONNECTIVE.search(re.sub(r"\{[^{}]*\}", "", text)) and "\\text" not in text
            else text
        )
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

        numbers = {name for name in term.free - bound - self.names.taken if sort_of_name(name) == REAL}
        for name in sorted(numbers):
            stem = name.rpartition("_")[0]
            is_indexed = self.names.sort_named(self.names.families.get(stem, stem)) not in (None, REAL)
            if is_indexed and name not in self.vocabulary.symbols | self.vocabulary.defined:
                advice = f"write {stem}(i) for a term, or {stem}[i] for a coordinate"
                raise InputError(f"{stem} is declared, and {name} is not; {advice}")
        for name in sorted(
            numbers - self.symbols - self.vocabulary.symbols - self.names.numbers - self.names.mentioned
        ):
            if (name, 0) not in known and len(stem := name.partition("_")[0]) > 1 and stem not in _GREEK:
                present = f" (it has {', '.join(sorted(self.symbols))})" if self.symbols else ""
                raise InputError(f"{name} is no symbol of the formula{present}; a product needs its *")
        constants = {name: known[name, 0][0].body for name in numbers if 0 in known.get((name, 0), {})}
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
                items = (
                    [atoms] if any(atom.text in (r"\forall", r"\exists") for atom in atoms) else split(atoms, ",")[0]
                )
                return closed_hypotheses(conditions_of(items, self.context), self.names, place)

            found += self._either(text, place, plain, latex)
        for condition in found:
            self._refuse_idle(condition, directive)
        refuse_shared_bounds(tuple(found), place)
        self.doubts.stated |= free_in(found)
        return tuple(found)

    def _refuse_idle(self, condition: Term, directive: Directive) -> None:
        inner = condition
        while inner.head == "ForAll" and plain_name(inner.variable.name) in self.names.running:
            inner = inner.body.args[-1] if inner.body.head == "Implies" else inner.body
        for part in conjuncts(inner) if not re.search("ForAll|forall", directive.text) else ():
            refuse_narrowing(part, self.names, directive.place)
        if not condition.free and all(map(is_concrete, condition.args)):
            advice = "if e, pi or a defined letter is a symbol here, mark it with 'symbol e', or the like"
            refuse(directive.place, f"the condition {plain_text(condition)} has no symbol; {advice}")

    def term(self, text: str, place: str, bound: Iterable[Term] = ()) -> Term:
        def plain(reader: Parser) -> Term:
            whole = reader.whole_formula() if isinstance(reader, ClaimParser) else reader.whole_term()
            return self._written_out(whole, free_in(bound))

        return self._either(
            text, place, plain, lambda: self.context.binding(*bound).formula(self.atoms(text, place), place)
        )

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
                moves = (move.mapped(lambda term: self._written_out(term, term.free - {"e"})) for move in read.moves)
                outline = Outline(read.claim, (*outline.moves, *moves))
        return replace(outline, hints=tuple(self.hint(d) for d in directives if d.name == "hint"))

    def _declared_name(self, text: str, place: str) -> str:
        """The plain name of a symbol that a declaration gives in LaTeX, with any parameters."""
        stem, bracket, parameters = text.strip().partition("(")
        if not re.fullmatch(r"[A-Za-z]\w*", stem := stem.strip(), re.ASCII):
            atoms = self.atoms(stem, place, are_names=True)
            stem = variable_in(atoms, self.context, place).name
        stem = symbol_named(plain_name(stem)).name
        inner = [self._declared_name(part, place) for part in parameters.removesuffix(")").split(",") if bracket]
        return f"{stem}({', '.join(inner)})" if bracket else stem

    def _declaration(self, text: str, place: str) -> str:
        """A declaration in the plain syntax. Its names and sizes may be given in LaTeX."""
        text = text.replace("$", "")
        if not (kind := _KIND.match(text)):
            return self._plain(re.sub(r"\\([A-Za-z]+)", r" \1 ", text))
        listed, *size = re.split(r"\sin\s|\\in(?![A-Za-z])|∈", text[kind.end() :], maxsplit=1)
        names = [self._declared_name(name, place) for name in re.split(r",(?![^(){}]*[)}])", listed) if name.strip()]
        sizes = re.sub(r"\\mathbb\s*\{?R\}?", "R", "".join(size)).replace(r"\times", ",").replace("\\", "")
        return kind[0] + ", ".join(names) + (" in " + sizes.replace("{", "(").replace("}", ")") if size else "")

    def declare(self, directives: list[Directive]) -> None:
        """`declare` is for all later formulas too, and `let` for this one. Either replaces an earlier mark's."""
        for kind in ("declare", "let"):
            earlier = set(self.names.taken)
            for directive in (directive for directive in directives if directive.name == kind):
                text = self._declaration(directive.text, directive.place)
                with self._reading(directive.place):
                    DeclarationParser(text, self.names, earlier).declaration()
                    self._write_out_declarations()
            if kind == "declare":
                self.vocabulary.names = self.names.copy()

    def _write_out_declarations(self) -> None:
        """An abbreviation or a range may hold a constant that the paper defines, such as e."""
        names = self.names
        for name, (parameters, body) in names.abbreviations.items():
            names.abbreviations[name] = parameters, self._written_out(body, free_in(parameters))
        for name, running in names.running.items():
            condition, *span = map(self._written_out, (running.condition, *running.span))
            names.running[name] = replace(running, condition=condition, span=tuple(span))

    def obey(self, directive: Directive) -> None:
        """Add what a lasting directive says to the vocabulary."""
        text, place, vocabulary = directive.text, directive.place, self.vocabulary
        if directive.name == "throughout":
            vocabulary.throughout += self.conditions(directive)
        elif directive.name == "log-base":
            vocabulary.log_base = None if text == "e" else self.term(text, place)
        elif directive.name == "matrix-norm":
            if text not in MATRIX_NORMS:
                refuse(place, "'matrix-norm' takes op, F or nuclear")
            vocabulary.matrix_norm = text
        elif directive.name == "define":
            signature, *body = re.split(r":=|==?|\\coloneqq?\b|≔", text, maxsplit=1)
            if not body:
                refuse(place, "write a definition as 'define f(x) = ...' or 'define c = ...'")
            atoms = self.atoms(signature, place, are_names=True)
            self.define(atoms, lambda bound: self.term(body[0], place, bound), place)
        else:
            for run in split(self.atoms(text, place, are_names=True), ",")[0]:
                name = name_of(run[0]) if len(run) == 1 and variable_of(run[0]) else None
                if name is None or (directive.name == "standard" and name not in STANDARD | ALWAYS):
                    letters = ", ".join(STANDARD) if directive.name == "standard" else r"x, \gamma, a_n"
                    refuse(place, f"{directive.name!r} takes a list of letters, such as {letters}")
                vocabulary.confirmed.add(name)
                self._forget(name if name != "lambda" or directive.name == "symbol" else "")
                (vocabulary.make_symbol if directive.name == "symbol" else vocabulary.make_standard)(name)
        self.doubts.note_numbers(vocabulary.numbers | self.names.numbers)
        self.doubts.settle()

    def _forget(self, name: str) -> None:
        for names in (self.names, self.vocabulary.names):
            names.forget(symbol_named(name).name)

    def define(self, signature: list[Atom], read: Callable[[list[Term]], Term], place: str) -> Replacement:
        """`read` gives the body, once told its parameters. A subscript is a parameter if the body depends on it."""
        head, *rest = signature or [Atom("end", "", place)]
        is_call = len(rest) == 1 and rest[0].is_bracket("(", "[") and rest[0].is_plain
        arguments, indices = self._parameters(rest[0].inside) if is_call else [], self._parameters(head.sub or [])
        if (head.kind, head.text) in (("set", "E"), ("letter", "E_bf")):
            return None, self._define_mean(indices, arguments, read(indices + arguments), place)
        if not variable_of(head) or (rest and not arguments):
            refuse(place, "what is defined must look like c, f(x, y), a_n or J_n(x), with distinct parameters")
        body = read(indices + arguments)
        indices = indices if body.free & free_in(indices) else []
        name = name_of(replace(head, sub=None) if indices else head) or ""
        if indices and (head.sup or head.primes):
            refuse(place, "a sequence with a prime or a label cannot be defined; give it an accent, or another letter")
        used = (
            other for other in body.free - free_in(indices + arguments) if plain_name(other) == symbol_named(name).name
        )
        if any(sort_of_name(other).written_parameters or not (indices or arguments) for other in used):
            refuse(place, f"{name} is defined by itself; state a recursion in 'where' or 'throughout'")
        meaning = Meaning(tuple(parameter.name for parameter in (*indices, *arguments)), body)
        old = self.vocabulary.meanings.get((name, len(indices)), {}).get(len(arguments))
        self.vocabulary.define(name, len(indices), meaning)
        if not indices or (self.names.sort_named(name) or REAL).written_parameters:
            self._forget(name)
        return (old if old and old.is_authors else None), meaning

    def _define_mean(self, indices: list[Term], arguments: list[Term], body: Term, place: str) -> Meaning:
        match indices, arguments, body:
            case [index], [subject], Term(head="MeanGiven", args=(variable, field, _, _)) if variable.body == subject:
                self.vocabulary.define(CONDITIONAL_MEAN, 1, meaning := Meaning((index.name,), field))
                return meaning
        refuse(place, r"a mean is defined only as in \mathbb{E}_t[X] = \mathbb{E}[X \mid \mathcal{F}_{t-1}]")

    def _parameters(self, atoms: list[Atom]) -> list[Term]:
        """The variables in a list of distinct letters, or none if it is no such list."""
        runs = split(atoms, SEPARATORS)[0]
        variables = [
            variable_in(run, self.context, run[0].place) for run in runs if len(run) == 1 and variable_of(run[0])
        ]
        return variables if len(set(variables)) == len(runs) else []
