"""What words say of a variable given a σ-algebra: its moments, or the distribution that it is drawn from."""

from asymptotix.reading.latex.atoms import Atom
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper import variables
from asymptotix.reading.paper.entries import entry_of
from asymptotix.reading.paper.grammar import PaperGrammar
from asymptotix.reading.paper.named_laws import count_in, law_named
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.printed import letters_in, sides_of
from asymptotix.reading.paper.statements import Statement
from asymptotix.reading.paper.typeset import atoms_of
from asymptotix.reading.paper.uses import head_of
from asymptotix.trusted.language.combining import mean, related, sort_as_written, variance
from asymptotix.trusted.language.propositions import all_of, any_of, compare, for_all, in_range
from asymptotix.trusted.language.sorts import CHANCE, FIELD, OMEGA, REAL
from asymptotix.trusted.language.terms import ONE, ZERO, Term, fresh_symbol, make
from asymptotix.trusted.language.vocabulary.probability import mean_given

Q = Quality


def _conditioned(term: Term, field: Term) -> Term:
    if term.head == "Mean" and term.args[1:] == (OMEGA, CHANCE):
        return mean_given(_conditioned(term.body, field), field, OMEGA)
    if CHANCE in term.args:
        refuse("", "this law is not read given a σ-algebra")
    return term.with_args(_conditioned(arg, field) for arg in term.args)


def _drawn(grammar: PaperGrammar, variable: Term, statement: Statement, law: list[Atom]) -> Term:
    r"""The number of values is that of the distribution's set, or that in I_t \in [K]."""
    sides, signs = sides_of(atoms_of(statement.formula.tokens))
    stated = sides[1] if len(signs) == 1 and signs[0].is_sign("in") else []
    count = count_in(grammar.setting.usage.support(head_of(law[0])) or stated) if len(law) == 1 else None
    index = fresh_symbol("i", grammar.bound | letters_in([*statement.printed, *(count or [])]))
    if not count or (mass := entry_of(grammar, law[0], index)) is None:
        refuse(law[0].place, "the masses of this distribution are not read")
    last = grammar.read(count, law[0].place)
    chance = mean(make("Indicator", compare(variable, "==", index)))
    return all_of(
        in_range(variable, ONE, last), for_all([index], in_range(index, ONE, last), related(chance, "==", mass))
    )


def _by_moments(grammar: PaperGrammar, variable: Term, name: str, printed: list[list[Atom]]) -> Term:
    values = [grammar.read(run, run[0].place) for run in printed]
    if name == "Bernoulli":
        is_bit = any_of(related(variable, "==", ZERO), related(variable, "==", ONE))
        return all_of(is_bit, related(mean(variable), "==", values[0]))
    if name != "Gaussian" or sort_as_written(variable) != REAL:
        refuse("", "this law is not read given a σ-algebra")
    grammar.setting.trace.doubts["of a law that is given a σ-algebra, only two moments are read"] = None
    return all_of(related(mean(variable), "==", values[0]), related(variance(variable), "==", values[1]))


def said_given(grammar: PaperGrammar, atoms: list[Atom], statement: Statement) -> Term:
    """`atoms` are those of the variable. With no quality, the statement gives its law after a tilde."""
    place, quality, printed = atoms[0].place, statement.quality, statement.values
    if quality is Q.BERNOULLI and not grammar.setting.has_means:  # only its two values matter then
        return variables.said_of_one(grammar, grammar.read(atoms, place), quality, printed)
    if not statement.given or grammar.setting.plain_mean:
        refuse(place, "it is not clear given what this holds")
    variable, field = grammar.read(atoms, place), grammar.read(statement.given, place)
    if sort_as_written(field) != FIELD or not variable.has(OMEGA):
        refuse(place, "it is not clear given what this holds")
    if quality is None:
        printed = sides_of(statement.atoms)[0][1:]
        quality = Q.FOLLOWS if law_named(printed[0]) else Q.DRAWN
    if quality in (Q.DRAWN, Q.SAMPLED):
        said = _drawn(grammar, variable, statement, printed[-1])
    elif quality in (Q.BERNOULLI, Q.GAUSSIAN):
        said = _by_moments(grammar, variable, quality.title(), printed)
    elif quality is Q.FOLLOWS and (law := law_named(printed[0])):
        said = _by_moments(grammar, variable, *law)
    elif quality in variables.OF_ONE:
        said = variables.said_of_one(grammar, variable, quality, printed)
    else:
        refuse(place, "this is not read given a σ-algebra")
    return _conditioned(said, field)
