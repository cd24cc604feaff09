"""Replacing the names in a lemma by what they stand for: definitions, and the results of earlier lemmas."""

from dataclasses import dataclass

from asymptotix.derivation.derivation import Derivation
from asymptotix.derivation.graph import references_in
from asymptotix.derivation.lemma import Lemma, Reference
from asymptotix.derivation.questions import Assumption, ClosedFormOf, TransformOf, approach_of
from asymptotix.errors import InputError, NoAnswer
from asymptotix.runtime.client import run
from asymptotix.trusted.analysis.enclosure import truth_of
from asymptotix.trusted.language.conditions import Conditions, Relation, free_in, without
from asymptotix.trusted.language.terms import Term, add, mul, substitute

_MAX_SIZE = 100_000
_BITS = 64


@dataclass(frozen=True)
class Finding:
    """A lemma's result: its value, how to show it, and the conditions under which it holds."""

    value: Term
    shown: Term
    where: Conditions


class Resolver:
    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation
        self.findings: dict[str, Finding] = {}
        self.without_formula: set[str] = set()  # the lemmas whose statements have no last side to take

    def _finding(self, reference: Reference) -> Finding:
        lemma = reference.lemma
        if lemma.id not in self.findings:
            if lemma.id in self.without_formula:
                raise InputError(f"lemma {lemma.id} does not end in a formula in numbers; cite it after `by`")
            if isinstance(lemma.question, Assumption):
                raise InputError(f"lemma {lemma.id} is prose, so it has no result; list it in uses")
            raise NoAnswer(f"it needs the result of {lemma.id}, which was not found")
        found = self.findings[lemma.id]
        value, shown, where = found.value, found.shown, found.where
        if reference.coefficient_of is not None and (approach := approach_of(lemma.question)) is not None:
            arguments = reference.coefficient_of, approach, where
            value = run("coefficient", value, *arguments, timeout=lemma.timeout)
            shown, where = self.shortened(value, lemma, where), without(where, approach.variable)
        stated = frozenset().union(*(term.free for term in lemma.terms))
        for given in reference.substitutions:
            if unknown := sorted(set(given) - value.free - free_in(where) - stated):
                raise InputError(f"the result of lemma {lemma.id} has no symbol {unknown[0]}")
            values = {name: self.expanded(term) for name, term in given.items()}
            value = shown = substitute(value, values)
            where = tuple(condition.substitute(values) for condition in where)
        return Finding(value, shown, tuple(c for c in where if c.free or not truth_of(c, _BITS)))

    def expanded(self, term: Term) -> Term:
        """The term with no names left in it."""
        args = [self.expanded(arg) for arg in term.args]
        name = term.head[1:]
        if term.head[0] != "@":
            term = term.with_args(args)
        elif name in self.derivation.references:
            term = self._finding(self.derivation.references[name]).value
        else:
            definition = self.derivation.definitions[name]
            term = substitute(
                self.expanded(definition.body), {p.name: a for p, a in zip(definition.parameters, args, strict=True)}
            )
        if term.size > _MAX_SIZE:
            raise InputError(f"with its definitions written out, a formula has more than {_MAX_SIZE:,} parts")
        return term

    def shown(self, term: Term) -> Term:
        """The term for the report: definitions and named results keep their names."""
        if not term.head.startswith("@`"):
            return term.with_args(map(self.shown, term.args))
        reference = self.derivation.references[term.head[1:]]
        try:
            return self._finding(reference).shown
        except NoAnswer:
            return Term(f"@{reference.lemma.id}")

    def relations(self, relations: Conditions, *, to_show: bool = False) -> Conditions:
        resolve = self.shown if to_show else self.expanded
        return tuple(Relation(resolve(r.left), r.op, resolve(r.right)) for r in relations)

    def conditions(self, lemma: Lemma) -> Conditions:
        """The lemma's own conditions, and those under which the results that it takes hold."""
        inherited = [
            c for reference in references_in(self.derivation, lemma.terms) for c in self._finding(reference).where
        ]
        return tuple(dict.fromkeys((*inherited, *self.relations(lemma.where))))

    def shortened(self, value: Term, lemma: Lemma, where: Conditions) -> Term:
        """The value for the report, in terms of the named results that the lemma takes."""
        taken = references_in(self.derivation, lemma.terms)
        taken += references_in(self.derivation, [term for reference in taken for term in reference.lemma.terms])
        named = {
            Term(f"@{reference.name}"): self._finding(reference).value
            for reference in taken
            if reference.name == reference.lemma.name and isinstance(reference.lemma.question, ClosedFormOf)
        }
        generic = lemma.question.argument if isinstance(lemma.question, TransformOf) else None
        approach = approach_of(lemma.question)
        where += approach.near if approach else ()
        if named:
            value = run("in_terms_of", value, named, where, generic, timeout=lemma.timeout)
        return _with_growth_last(value, approach.variable) if approach else value


def _with_growth_last(expansion: Term, variable: Term) -> Term:
    return add(*(mul(*sorted(term.factors, key=lambda factor: factor.has(variable))) for term in expansion.summands))
