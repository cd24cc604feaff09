"""Declarations, definitions and the other directives that say what the letters of later formulas mean."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from asymptotix.reading.latex.atoms import SEPARATORS, Atom, split
from asymptotix.reading.latex.declaring import DeclarationParser, Names
from asymptotix.reading.latex.directives import Directive
from asymptotix.reading.latex.letters import is_member, name_of, variable_of
from asymptotix.reading.latex.linear import MATRIX_NORMS
from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.marks import MarkReader
from asymptotix.reading.latex.notation import ALWAYS, STANDARD
from asymptotix.reading.latex.ranges import variable_in
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.latex.vocabulary import (
    CONDITIONAL_MEAN,
    Meaning,
    Vocabulary,
    symbol_named,
)
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.declaration_parser import DECLARING
from asymptotix.trusted.language.sorts import REAL, plain_name, sort_of_name
from asymptotix.trusted.language.terms import Term

_KIND = re.compile(rf"(?:{'|'.join(sorted(DECLARING, reverse=True))})\s+(?![=(])")

Replacement = tuple[Meaning | None, Meaning]  # the author's earlier definition of a name, and the new one


class Marks(MarkReader):
    """All the marks of one formula, with those that last beyond it."""

    def __init__(self, vocabulary: Vocabulary, macros: Macros) -> None:
        super().__init__(vocabulary, macros)
        self._declared_after = defaultdict[Directive, set[str]](set)
        self.printed: list[Atom] = []  # of the display, what was read
        self._kept: set[str] = set()  # names that are declared after the directive at hand, which leaves them so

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
                    before, replaceable = self.names.copy(), set(earlier)
                    DeclarationParser(text, self.names, earlier).declaration()
                    self._write_out_since(before)
                for other in directives[: directives.index(directive)]:
                    self._declared_after[other] |= (self.names.taken - before.taken) | (replaceable - earlier)
            if kind == "declare":
                self.vocabulary.names = self.names.copy()

    def _write_out_since(self, before: Names) -> None:
        """An abbreviation or a range may hold a constant that the paper defines, such as e."""
        names = self.names
        for name, (parameters, body) in names.abbreviations.items() - before.abbreviations.items():
            names.abbreviations[name] = parameters, self._filled_in(body, free_in(parameters))
        for name, running in names.running.items() - before.running.items():
            condition, *span = map(self._filled_in, (running.condition, *running.span))
            names.running[name] = replace(running, condition=condition, span=tuple(span))

    def obey(self, directive: Directive) -> None:
        """Add what a lasting directive says to the vocabulary."""
        text, place, vocabulary = directive.text, directive.place, self.vocabulary
        self._kept = self._declared_after[directive]
        if directive.name == "throughout":
            vocabulary.throughout += (conditions := self.conditions(directive))
            self._refuse_passing_sorts(conditions, place)
        elif directive.name == "log-base":
            vocabulary.log_base = None if text == "e" else self.term(text, place)
            vocabulary.has_log_base = True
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
                if (directive.name, name) != ("standard", "lambda"):  # which has its meaning beside a declared one
                    self._forget(name)
                (vocabulary.make_symbol if directive.name == "symbol" else vocabulary.make_standard)(name)
        self._kept = set()
        self.doubts.note_numbers(vocabulary.numbers | self.names.numbers)
        self.doubts.settle()

    def _refuse_passing_sorts(self, conditions: tuple[Term, ...], place: str) -> None:
        """A lasting condition that took its meaning from a later `let` would be lost to the formulas after that."""
        for name in sorted(self._kept.intersection(map(plain_name, free_in(conditions)))):
            if (self.names.sort_named(name) or REAL) != (self.vocabulary.names.sort_named(name) or REAL):
                refuse(place, f"a later 'let' gives {name} another sort; use 'declare' for it, or another letter")

    def _forget(self, name: str) -> None:
        for names in () if symbol_named(name).name in self._kept else (self.names, self.vocabulary.names):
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
        stem = name_of(replace(head, sub=None)) or ""
        if not indices and is_member(head, self.context) and symbol_named(stem).name not in self._kept:
            refuse(place, f"{name} is one member of what is declared; state its value in 'where' or 'throughout'")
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
