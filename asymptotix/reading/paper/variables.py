"""What words say of random variables and of events: their laws, their moments, and how they bear on one another."""

from collections.abc import Callable
from dataclasses import replace

from asymptotix.reading.latex.atoms import Atom, is_dots, split, standing_for
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.grammar import PaperGrammar
from asymptotix.reading.paper.light_tails import LIGHT_TAILS, with_light_tails
from asymptotix.reading.paper.named_laws import count_in
from asymptotix.reading.paper.phrases import NAMED_LAWS, WITH_PARAMETERS, Quality
from asymptotix.reading.paper.printed import latex_of
from asymptotix.reading.paper.relations import covariance, follows, general_member, membership, with_law
from asymptotix.reading.paper.subjects import Subject
from asymptotix.reading.paper.supports import finite_set, is_alphabet, support_of
from asymptotix.reading.paper.uses import head_of
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.combining import (
    called,
    checked,
    mean,
    related,
    sort_as_written,
    variance,
)
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    any_of,
    carries,
    compare,
    defined,
    ends_of_range,
    for_all,
    in_range,
    put,
)
from asymptotix.trusted.language.sorts import CHANCE, FIELD, OMEGA, REAL, TRUTH, Kind
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, add, fresh_symbol, make

Q = Quality
_OF_EVENTS = {Q.POSSIBLE: ">", Q.CHANCE_AT_LEAST: ">=", Q.CHANCE_AT_MOST: "<="}
_WHOLE_LAWS = {*NAMED_LAWS, Q.STANDARD_NORMAL, Q.RADEMACHER, Q.FAIR_BIT}
OF_ONE = {
    *WITH_PARAMETERS, *_WHOLE_LAWS, *_OF_EVENTS, Q.INTEGRABLE, Q.SQUARE_INTEGRABLE, Q.CENTRED, Q.FINITELY_VALUED,
    Q.INDEPENDENT_OF, Q.UNIT_VARIANCE, Q.BINARY, Q.DRAWN, Q.SAMPLED,
}  # fmt: skip


def size_of(term: Term) -> Term:
    kind = sort_as_written(term).kind
    return checked(make({Kind.VECTOR: "norm", Kind.MATRIX: "FrobeniusNorm"}.get(kind, "Abs"), term))


def _chance(event: Term) -> Term:
    return mean(make("Indicator", event))


def _uniform(grammar: PaperGrammar, term: Term, printed: list[Atom]) -> Term:
    place = printed[0].place
    if is_alphabet(grammar.setting, printed):
        span = Span("Mean", fresh_symbol("k", term.free), (finite_set(grammar, printed),))
        shares = span.everywhere(compare(_chance(compare(term, "==", span.variable)), "==", 1 / span.over(1)))
        return all_of(carries(span.measure, term), shares)
    items, _ = split(printed[0].inside, ",") if len(printed) == 1 and printed[0].kind == "bracket" else ([], [])
    if not items or not printed[0].is_plain or sort_as_written(term) != REAL:
        refuse(place, f"the uniform law on {latex_of(printed)} is not read")
    if count := count_in(printed):
        last = grammar.read(count, place)
        point = fresh_symbol("k", term.free | last.free)
        shares = for_all(
            [point], in_range(point, ONE, last), compare(_chance(compare(term, "==", point)), "==", 1 / last)
        )
        return all_of(in_range(term, ONE, last), shares, compare(last, "in") if last.free else TRUE)
    values = [grammar.read(item, place) for item in items if not is_dots(item)]
    if printed[0].is_bracket("(", "[") and len(items) == 2:
        return follows(grammar, term, "Uniform", values)
    if not printed[0].is_bracket("{") or len({v.value for v in values} - {None}) < len(items):
        refuse(place, f"the uniform law on {latex_of(printed)} is not read")
    inside = membership(grammar, [standing_for(term, place)], Atom("sign", "in", place), printed)
    if len(values) == 2:
        return all_of(inside, compare(mean(term), "==", add(*values) * HALF))
    return all_of(inside, *(compare(_chance(compare(term, "==", value)), "==", ONE / len(values)) for value in values))


def _drawn(grammar: PaperGrammar, term: Term, printed: list[Atom]) -> Term:
    """From a distribution on the integers from 1 on."""
    support = support_of(grammar, printed)
    if support is None or support.span.head != "Sum" or (mass := support.mass(printed[0])).has(OMEGA):
        refuse(printed[0].place, f"the law {latex_of(printed)} is not read")
    value = fresh_symbol("k", term.free | mass.free | free_in(support.span.outer) | grammar.bound)
    share = compare(_chance(compare(term, "==", value)), "==", put(mass, [support.point], [value]))
    return all_of(in_range(term, *support.span.outer), for_all([value], in_range(value, *support.span.outer), share))


def _binary(grammar: PaperGrammar, term: Term) -> Term:
    """Some authors call a random sign a Bernoulli variable."""
    key = grammar.setting.keys.get(term.args[0].name if term.args else term.name)
    said = grammar.setting.qualities(key.name + "_" * bool(key.lower)) if key else {Q.VALUES}
    if (
        said & {Q.VALUES, Q.SYMMETRIC, Q.CENTRED, Q.RADEMACHER, Q.DESCRIBED}
        or "sign" in grammar.setting.usage.text.split()
    ):
        refuse("", "it is not clear which two values this variable takes")
    return any_of(related(term, "==", ZERO), related(term, "==", ONE))


def _of_event(event: Term, quality: Quality, values: list[Term]) -> Term:
    if sort_as_written(event) != TRUTH:
        refuse("", "a probability is given to what is not read as an event")
    return related(_chance(event), _OF_EVENTS[quality], values[0] if values else ZERO)


def said_of_one(grammar: PaperGrammar, term: Term, quality: Quality, printed: list[list[Atom]]) -> Term:
    if quality in (Q.FINITELY_VALUED, Q.INDEPENDENT_OF) and not term.has(OMEGA):
        return TRUE
    if quality is Q.BINARY:
        return _binary(grammar, term)
    if quality is Q.BERNOULLI and not grammar.setting.has_means:
        chance = grammar.read(printed[0], printed[0][0].place)
        is_bit = any_of(related(term, "==", ZERO), related(term, "==", ONE))
        return all_of(is_bit, related(chance, ">=", ZERO), related(chance, "<=", ONE))
    if not term.has(OMEGA) or (grammar.setting.plain_mean and quality is not Q.RADEMACHER):
        refuse("", "this is said of a law that the step does not use")
    if quality in LIGHT_TAILS:
        return checked(with_light_tails(grammar, term, quality, printed[0]))
    if by_print := {Q.FOLLOWS: with_law, Q.UNIFORM: _uniform, Q.DRAWN: _drawn, Q.SAMPLED: _drawn}.get(quality):
        return checked(by_print(grammar, term, printed[-1]))
    values = [grammar.read(value, value[0].place) for value in printed]
    if quality in NAMED_LAWS:
        return follows(grammar, term, quality.title().replace("_", ""), values)
    if quality in _OF_EVENTS:
        return _of_event(term, quality, values)
    match quality:
        case Q.INTEGRABLE:
            return defined(mean(term))
        case Q.SQUARE_INTEGRABLE:
            return defined(mean((term if sort_as_written(term) == REAL else size_of(term)) ** 2))
        case Q.FINITELY_VALUED:
            return defined(called("Entropy", [term])) if grammar.setting.has_entropy else TRUE
        case Q.STANDARD_NORMAL:
            return follows(grammar, term, "Gaussian", [ZERO, ONE])
        case Q.FAIR_BIT:
            is_bit = any_of(compare(term, "==", 0), compare(term, "==", 1))
            return all_of(is_bit, compare(mean(term), "==", ONE / 2))
        case Q.RADEMACHER:
            return all_of(compare(term**2, "==", 1), TRUE if grammar.setting.plain_mean else compare(mean(term), "=="))
        case Q.VARIANCE | Q.UNIT_VARIANCE:
            return related(variance(term), "==", values[0] if values else ONE)
        case Q.COVARIANCE:
            return related(covariance(term), "==", *values)
        case Q.INDEPENDENT_OF:
            return _listed_as_independent([term, *values])
    return related(mean(term), "==", values[0] if values else ZERO)


def _listed_as_independent(terms: list[Term]) -> Term:
    if len(terms) < 2 or not all(term.has(OMEGA) or sort_as_written(term) == FIELD for term in terms):
        refuse("", "this independence is not read")
    return checked(make("Independent", make("Lambda", make("Tuple", *terms), OMEGA), CHANCE))


def _family(head: str, member: Term, index: Term, inside: Term) -> Term:
    return checked(make(head, make("Lambda", make("Lambda", make("Tuple", member, inside), OMEGA), index), CHANCE))


def _members(grammar: PaperGrammar, subjects: list[Subject]) -> tuple[list[Term], list[tuple[Term, Term, Term]]]:
    """The single variables; and for each list, its general member, index and range. An event is its indicator."""
    singles, lists = [], []
    for subject in subjects:
        atoms, index, inside = general_member(grammar, replace(subject, ends=subject.ends or subject.run))
        term = grammar.read(atoms, atoms[0].place)
        term = make("Indicator", term) if sort_as_written(term) == TRUTH else term
        if not term.has(OMEGA) or grammar.setting.plain_mean:
            refuse("", "this is said of a law that the step does not use")
        singles += [term] if index is None else []
        lists += [] if index is None else [(term, index, inside)]
    return singles, lists


def _with_singles(head: str, singles: list[Term], member: Term, index: Term, inside: Term) -> Term:
    """The single variables take the places before a list that starts at 1."""
    ends = ends_of_range(index, inside)
    if singles and (ends is None or ends[0] != ONE):
        refuse("", "the order of these variables is not read")
    for place, single in enumerate(singles):
        member = make("Cases", single, compare(index, "==", -place), member)
    return _family(head, member, index, in_range(index, ONE - len(singles), ends[1]) if singles and ends else inside)


def _independent(grammar: PaperGrammar, subjects: list[Subject]) -> Term:
    singles, lists = _members(grammar, subjects)
    if not lists:
        return _listed_as_independent(singles)
    if lists[1:]:
        refuse("", "this independence is not read")
    alone = _family("IndependentFamily", *lists[0]) if singles and grammar.setting.has_entropy else TRUE
    return all_of(_with_singles("IndependentFamily", singles, *lists[0]), alone)


def _identical(grammar: PaperGrammar, subjects: list[Subject]) -> Term:
    """Where their law is named, that says it all."""
    if all(grammar.setting.qualities(head_of(subject.atoms[0])) & _WHOLE_LAWS for subject in subjects):
        return TRUE
    singles, lists = _members(grammar, subjects)
    if lists[1:] or not (lists or singles[1:]):
        refuse("", "it is not clear which variables have one law")
    if not lists:
        index = fresh_symbol("i", free_in(singles))
        lists = [(singles.pop(), index, in_range(index, ONE, ONE))]
    return _with_singles("Identical", singles, *lists[0])


def _partition(grammar: PaperGrammar, subjects: list[Subject]) -> Term:
    singles, lists = _members(grammar, subjects)
    for member, index, inside in lists:
        if (ends := ends_of_range(index, inside)) is None:
            refuse("", "this partition is not read")
        singles.append(make("Sum", member, index, *ends))
    return related(add(*singles), "==", ONE)


OF_SEVERAL: dict[Quality | None, Callable[[PaperGrammar, list[Subject]], Term]] = {
    Q.INDEPENDENT: _independent,
    Q.IDENTICAL: _identical,
    Q.PARTITION: _partition,
}
