"""What words say of events: that one happens, what holds on it, and which variable is its indicator."""

from dataclasses import replace

from asymptotix.reading.latex.atoms import Atom
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.grammar import PaperGrammar
from asymptotix.reading.paper.means import event_of
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.uses import head_of
from asymptotix.trusted.language.combining import checked, related
from asymptotix.trusted.language.propositions import TRUE, implication
from asymptotix.trusted.language.sorts import OMEGA, TRUTH
from asymptotix.trusted.language.terms import Term, make

OF_EVENTS = (Quality.HAPPENS, Quality.ENSURES, Quality.INDICATOR)


def _happens(grammar: PaperGrammar, atoms: list[Atom]) -> Term:
    """A step with no mean is about one outcome. There an event is what its definition says, or else true or false."""
    setting, head = grammar.setting, head_of(replace(atoms[0], sup=None))
    if not grammar.is_event(replace(atoms[0], sup=None)):
        return TRUE
    if setting.has_means:
        return event_of(grammar, atoms, atoms[0])
    unfolds = setting.unfolds
    setting.unfolds = lambda name: name == head or unfolds(name)
    try:
        event = grammar.attempt(lambda: event_of(grammar, atoms, atoms[0]))
    finally:
        setting.unfolds = unfolds
    is_read = isinstance(event, Term) and not event.has(OMEGA)
    return event if is_read and isinstance(event, Term) else grammar.unknown("holds", atoms, TRUTH)


def said_of_event(grammar: PaperGrammar, atoms: list[Atom], quality: Quality, values: list[list[Atom]]) -> Term:
    if quality is Quality.HAPPENS:
        return _happens(grammar, atoms)
    place = atoms[0].place
    if not grammar.setting.has_means or grammar.setting.plain_mean:
        refuse(place, "this is said of a law that the step does not use")
    said = event_of(grammar, values[0], atoms[0])
    if quality is Quality.ENSURES:
        return implication(event_of(grammar, atoms, atoms[0]), said)
    return related(grammar.read(atoms, place), "==", checked(make("Indicator", said)))
