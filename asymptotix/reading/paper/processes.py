"""What it says of a sequence that it is a martingale, or the like."""

from collections.abc import Callable
from dataclasses import replace

from asymptotix.reading.latex.atoms import Atom, standing_for
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.grammar import PaperGrammar
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import INDEX_LETTERS
from asymptotix.reading.paper.printed import latex_of
from asymptotix.reading.paper.subjects import ENDLESS, Subject, listed_subjects
from asymptotix.reading.paper.uses import head_of
from asymptotix.trusted.language.combining import called, checked, mean, related
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.propositions import all_of, compare, defined, for_all, in_range
from asymptotix.trusted.language.sorts import FIELD, OMEGA, REAL, Kind, sort_of_name
from asymptotix.trusted.language.terms import ONE, ZERO, Term, fresh_symbol, is_infinite, make

Q = Quality
_TRENDS = {Q.MARTINGALE: "==", Q.SUPERMARTINGALE: "<=", Q.SUBMARTINGALE: ">="}

Sequence = Callable[[Term], Term]


def _sequence(grammar: PaperGrammar, atom: Atom) -> Sequence:
    return lambda index: grammar.read([replace(atom, sub=[standing_for(index, atom.place)])], atom.place)


def _filtration(grammar: PaperGrammar, subject: Subject, values: list[list[Atom]]) -> Sequence:
    """One that nothing is conditioned on may as well be any."""
    setting, atom = grammar.setting, subject.atoms[0]
    for field in (each.atoms[0] for printed in values for each in listed_subjects(printed)):
        index = latex_of(field.sub or [])
        if index not in INDEX_LETTERS or not (subject.ends or index == latex_of(atom.sub or [])):
            refuse(atom.place, "it is not clear at which time each term is known")
        if grammar.is_field(head_of(field)):
            return _sequence(grammar, field)
    if any(sort_of_name(name).kind is Kind.FIELD for name in setting.keys):
        setting.trace.doubts[f"it is not said which filtration {atom.text} has"] = None
    return lambda index: setting.applied(f"past_of_{head_of(atom).rstrip('_')}", FIELD, [index], [REAL])


def said_of_process(grammar: PaperGrammar, subject: Subject, quality: Quality, values: list[list[Atom]]) -> Term:
    """With no stated range, a martingale starts at 0 and its differences at 1."""
    atom, printed = subject.atoms[0], subject.ends or subject.run
    is_sequence = len(subject.atoms) == 1 and not atom.sup and len(atom.sub or []) == 1
    if not is_sequence or grammar.setting.plain_mean or (quality in (Q.ADAPTED, Q.PREDICTABLE) and not values):
        refuse(atom.place, f"the word '{quality.replace('_', ' ')}' is not read here")
    start = ZERO if quality in _TRENDS else ONE
    first, last = (grammar.read(end, atom.place) for end in printed or ([standing_for(start, atom.place)], [ENDLESS]))
    t = fresh_symbol("k", first.free | last.free | grammar.bound)
    term, field = _sequence(grammar, atom), _filtration(grammar, subject, values)
    if not term(t).has(OMEGA):
        refuse(atom.place, "this is said of a law that the step does not use")
    known = called("Measurable", [term(t), field(t - 1 if quality is Q.PREDICTABLE else t)])
    found = [checked(make("Filtration", make("Lambda", field(t), t))), for_all([t], in_range(t, first, last), known)]
    if quality in _TRENDS:
        trend = related(called("E", [term(t + 1)], [field(t)]), _TRENDS[quality], term(t))
        rounds = in_range(t, first, last if is_infinite(last) else last - 1)
        found += [for_all([t], rounds, Declarations().closed(trend)), defined(mean(term(first)))]
        found += [] if is_infinite(last) else [compare(first, "<=", last), compare(last - first, "in")]
    elif quality is Q.MARTINGALE_DIFFERENCE:
        fair = related(called("E", [term(t)], [field(t - 1)]), "==", ZERO)
        found.append(for_all([t], in_range(t, first, last), Declarations().closed(fair)))
    return all_of(*found)
