"""A printed relation as a proposition, where it has lists, dots, number sets or a law."""

from collections.abc import Sequence
from dataclasses import replace

from asymptotix.reading.latex.atoms import GROUPING, NAMES, Atom, has_relation, is_dots, split, standing_for
from asymptotix.reading.latex.notation import COMPARISONS
from asymptotix.reading.latex.sets import listed
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.conventions import sizes_of_space
from asymptotix.reading.paper.entries import entry_of
from asymptotix.reading.paper.grammar import PaperGrammar
from asymptotix.reading.paper.named_laws import convention_of, law_named
from asymptotix.reading.paper.names import function_named
from asymptotix.reading.paper.place import Place
from asymptotix.reading.paper.printed import every_atom, latex_of, letters_in, sides_of
from asymptotix.reading.paper.subjects import Subject, listed_subjects
from asymptotix.reading.paper.supports import finite_set, is_alphabet
from asymptotix.reading.paper.uses import head_of
from asymptotix.reading.paper.usual_meanings import is_divergence
from asymptotix.trusted.language.combining import (
    called,
    checked,
    mean,
    product,
    related,
    sort_as_written,
    total,
    transposed,
)
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    carries,
    compare,
    defined,
    for_all,
    implication,
    in_range,
)
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, REAL, Kind, declared
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, fresh_symbol, make


def general_member(grammar: PaperGrammar, subject: Subject) -> tuple[list[Atom], Term | None, Term]:
    """The atoms of a subject. For a list, they are those of its general member, with its index and range."""
    if subject.ends is None:
        return subject.atoms, None, TRUE
    first, last = (grammar.read(end, subject.atoms[0].place) for end in subject.ends)
    index = fresh_symbol("i", first.free | last.free | grammar.bound)
    member = replace(subject.atoms[0], sub=[standing_for(index, subject.atoms[0].place)])
    return [member, *subject.atoms[1:]], index, in_range(index, first, last)


def for_each_member(index: Term | None, inside: Term, proposition: Term) -> Term:
    return proposition if index is None or proposition == TRUE else for_all([index], inside, proposition)


def _said_of_list(grammar: PaperGrammar, subjects: list[Subject], before: list[Atom], after: list[Atom]) -> Term:
    found = []
    for subject in subjects:
        atoms, index, inside = general_member(grammar, subject)
        found.append(for_each_member(index, inside, printed_relation(grammar, [*before, *atoms, *after])))
    return all_of(*found)


def _monotone(grammar: PaperGrammar, sides: list[list[Atom]], signs: list[Atom]) -> Term:
    r"""a_1 \ge a_2 \ge \dots \ge a_n, with any bounds before and after."""
    dots, place = next(n for n, side in enumerate(sides) if is_dots(side)), signs[0].place
    if not 0 < dots < len(sides) - 1 or not all(sides):
        refuse(place, "this chain with dots is not read")
    comma = Atom("sign", ",", place)
    start = next(
        (n for n in range(dots) if sides[n] and sides[dots - 1] and sides[n][0].text == sides[dots - 1][0].text), dots
    )
    subjects = listed_subjects([atom for side in sides[start : dots + 2] for atom in (*side, comma)][:-1])
    if len(subjects) != 1 or not subjects[0].ends or len({sign.text for sign in signs[start : dots + 1]}) != 1:
        refuse(place, "this chain with dots is not read")
    atoms, index, inside = general_member(grammar, subjects[0])
    assert index is not None
    member, op = grammar.read(atoms, place), COMPARISONS.get(signs[dots].text, "")
    later = grammar.read([replace(atoms[0], sub=[standing_for(index + 1, place)]), *atoms[1:]], place)
    first, last = (grammar.read(end, place) for end in subjects[0].ends)
    found = [for_all([index], in_range(index, first, last - 1), related(member, op or "~", later))]
    for side, sign, is_before in ((start - 1, start - 1, True), (dots + 2, dots + 1, False)):
        if 0 <= side < len(sides) and signs[sign].text[0] == signs[dots].text[0]:
            whole = [*sides[side], signs[sign], *atoms] if is_before else [*atoms, signs[sign], *sides[side]]
            found.append(for_all([index], inside, printed_relation(grammar, whole)))
    return all_of(*found)


def is_finite(grammar: PaperGrammar, atoms: list[Atom]) -> Term:
    term = grammar.read(atoms, atoms[0].place)
    if not any(factor.head in ("Mean", "Integral", "Sum") for factor in term.factors) or term.has(OMEGA):
        refuse(atoms[0].place, "it is not clear what is said to be finite")
    return defined(term)


def _below_infinity(grammar: PaperGrammar, atoms: list[Atom], side: list[Atom]) -> Term:
    """A mean below infinity exists if what it is taken of is never negative."""
    place = atoms[0].place
    if isinstance(plain := grammar.attempt(lambda: Place.proposition(grammar, atoms, place)), Term):
        return plain
    term = grammar.attempt(lambda: grammar.read(side, place))
    if not isinstance(term, Term) or term.head != "Mean" or term.outer != (CHANCE,) or sort_as_written(term) != REAL:
        return grammar.proposition(atoms, place)
    return implication(for_all([term.variable], TRUE, compare(term.body, ">=")), defined(term))


def printed_relation(grammar: PaperGrammar, atoms: list[Atom]) -> Term:
    sides, signs = sides_of(atoms)
    place = atoms[0].place
    if not signs:
        return grammar.proposition(atoms, place)
    if signs[1:] and signs[-1].is_sign("<") and latex_of(sides[-1]) == r"\infty" and len(sides[-2]) == 1:
        return printed_relation(grammar, atoms[:-2])  # a number is finite anyway
    if len(signs) == 1 and signs[0].is_sign("<") and latex_of(sides[1]) == r"\infty" and sides[0]:
        return (
            is_finite(grammar, sides[0])
            if is_divergence(head_of(atoms[0]))
            else _below_infinity(grammar, atoms, sides[0])
        )
    if any(map(is_dots, sides)):
        return _monotone(grammar, sides, signs)
    for count, side in enumerate(sides):
        if split(side, ",")[1] and (subjects := listed_subjects(side)) and not signs[0].is_sign("="):
            start = sum(map(len, sides[:count])) + count
            return _said_of_list(grammar, subjects, atoms[:start], atoms[start + len(side) :])
    if len(signs) == 1 and signs[0].is_sign("=") and split(sides[1], ",")[1]:
        return listed(grammar.read(sides[0], place), split(sides[1], ",")[0], grammar, place).condition
    if len(signs) == 1 and signs[0].is_sign("in") and sides[1]:
        return membership(grammar, sides[0], signs[0], sides[1])
    is_inclusion = len(signs) == 1 and signs[0].closer in (r"\subset", r"\subseteq")
    if is_inclusion and len(sides[0]) == 1 and sides[0][0].kind in NAMES:
        return _inclusion(grammar, sides[0][0], sides[1])
    if len(signs) == 1 and signs[0].is_sign("~"):
        return with_law(grammar, grammar.read(sides[0], place), sides[1])
    plain = [replace(atom, text="=") if atom.is_sign(":=", "=:") else atom for atom in atoms]
    return grammar.proposition(plain, place)


def membership(grammar: PaperGrammar, member: list[Atom], sign: Atom, atoms: list[Atom]) -> Term:
    whole, *removed = split(atoms, ("minus",))[0]
    first = whole[0] if whole else sign
    if not removed and is_alphabet(grammar.setting, whole):
        point = grammar.read(member, sign.place)
        if sort_as_written(point) == REAL:
            return carries(finite_set(grammar, whole), point)
    if len(member) == 1 and member[0].is_bracket("(") and member[0].is_plain and not removed:
        items, factors = split(member[0].inside, ",")[0], split(whole, "*")[0]
        if len(items) == len(factors) > 1 and all(items) and all(factors):
            return all_of(*(membership(grammar, item, sign, own) for item, own in zip(items, factors, strict=True)))
    if len(whole) == 3 and first.text == r"\partial" and first.is_plain and whole[2].is_bracket("(") and not removed:
        point = grammar.read(whole[2].inside, sign.place)
        return called(
            "Subgradient", [grammar.read(member, sign.place), function_named(grammar, whole[1], point), point]
        )
    if len(member) == len(whole) == 1 and first.is_bracket("[", "(", "{") and len(first.sup or []) == 1 and not removed:
        index = fresh_symbol("i", grammar.bound | letters_in([*member, *whole]))
        if (entry := entry_of(grammar, member[0], index)) is not None:
            inside = membership(grammar, [standing_for(entry, sign.place)], sign, [replace(first, sup=None)])
            return for_all([index], in_range(index, ONE, grammar.read(first.sup or [], sign.place)), inside)
    if first.kind == "set" and first.text in ("R", "Z", "N") and len(whole) == 1:
        term, script = grammar.read(member, sign.place), latex_of([*(first.sub or []), *(first.sup or [])])
        is_origin_removed = [latex_of(run).replace(" ", "") for run in removed] == [r"\{0\}"]
        if first.text == "R" and sizes_of_space(whole) and not first.sub and (is_origin_removed or not removed):
            return related(term, "!=", ZERO) if removed else TRUE
        if first.text == "N" and not script and not removed:  # which may start at 0 or at 1
            return all_of(compare(term, "in"), compare(term, ">=", 0))
        if script == "+" and not removed and sort_as_written(term) == REAL:
            return all_of(TRUE if first.text == "R" else compare(term, "in"), compare(term, ">=", 0))
    return grammar.proposition([*member, sign, *atoms], sign.place)


def _inclusion(grammar: PaperGrammar, part: Atom, whole: list[Atom]) -> Term:
    """In a whole space, it only gives a sort. A σ-algebra that nothing is conditioned on is that of all events."""
    if len(whole) == 1 and whole[0].kind == "set" and whole[0].text == "R" and not whole[0].sub:
        return TRUE
    setting = grammar.setting
    is_named = any(key.name == part.text for key in setting.keys.values()) or f"range_{part.text}" in setting.legend
    if is_alphabet(setting, whole) and not is_named and not setting.definitions(head_of(part)):
        return TRUE  # a distribution sees only the part of a set that lies in its own
    if not grammar.is_field(head_of(part)) or len(whole) != 1 or whole[0].kind not in NAMES:
        refuse(part.place, "an inclusion of sets is not read")
    fields = [grammar.read([atom], part.place) for atom in (part, *whole)]
    return called("Measurable", fields) if grammar.is_field(head_of(whole[0])) else TRUE


def with_law(grammar: PaperGrammar, variable: Term, law: list[Atom]) -> Term:
    r"""X \sim N(m, s^2), and the other laws whose parameters are printed in one way."""
    place, named = law[0].place if law else "", law_named(law)
    if named is None:
        refuse(place, f"the law {latex_of(law)} is not read")
    name, printed = named
    note_convention(grammar, name, printed)
    return follows(grammar, variable, name, [grammar.read(run, place) for run in printed])


def note_convention(grammar: PaperGrammar, law: str, parameters: Sequence[list[Atom]] = ()) -> None:
    if proviso := convention_of(law, grammar.setting.usage.text, parameters):
        trace = grammar.setting.trace
        trace.provisos[proviso] = trace.doubts[f"it is not said that {proviso}"] = None


def covariance(vector: Term) -> Term:
    centred = total([vector, -mean(vector)])
    return mean(product([centred, transposed(centred)]))


def _is_plainly_random(grammar: PaperGrammar, variable: Term) -> bool:
    return variable.head == "Call" and variable.has(OMEGA) and not grammar.setting.plain_mean


def _has_event(atoms: list[Atom]) -> bool:
    return any(atom.is_bracket(*GROUPING) and has_relation(atom.inside) for atom in atoms)


def _along_directions(grammar: PaperGrammar, vector: Term, centre: Term, spread: Term) -> list[Term]:
    """For a step that needs more than two moments: the law of each linear form of a Gaussian vector."""
    printed = list(every_atom(grammar.setting.step))
    u = declared(sort_as_written(vector), fresh_symbol("direction", vector.free | centre.free | spread.free).name)
    scales = [factor for factor in spread.factors if factor.head != "Identity"]
    is_round = all(sort_as_written(scale) == REAL for scale in scales)
    square = product([*scales, called("norm", [u]) ** 2]) if is_round else checked(make("dot", u, product([spread, u])))
    form, middle = make("dot", u, vector), ZERO if centre == ZERO else checked(make("dot", u, centre))
    if any(atom.text == "exp" or (atom.is_letter("e") and atom.sup) for atom in printed) and not _has_event(printed):
        return [for_all([u], TRUE, compare(mean(make("exp", form)), "==", make("exp", middle + square / 2)))]
    law = make("IsGaussian", make("Lambda", form, OMEGA), CHANCE, middle, square**HALF)
    return [for_all([u], compare(square, ">"), law)] if _has_event(printed) else []


def follows(grammar: PaperGrammar, variable: Term, law: str, parameters: list[Term]) -> Term:
    """A Gaussian is given by its mean and its variance."""
    if any(parameter.has(OMEGA) for parameter in parameters):
        refuse("", "a law with a random parameter is not read")
    if law == "Gaussian" and sort_as_written(variable).kind is Kind.VECTOR and _is_plainly_random(grammar, variable):
        grammar.setting.by_moments.add(variable.args[0].name)
        moments = related(mean(variable), "==", parameters[0]), related(covariance(variable), "==", parameters[1])
        if {"det", "exp"} <= {atom.text for atom in every_atom(grammar.setting.step)}:  # a Gaussian integral
            return called("GaussianVector", [variable, *(equation.args[1] for equation in moments)])
        return all_of(*moments, *_along_directions(grammar, variable, *parameters))
    if law == "Gaussian" and parameters[1] != ONE:
        parameters = [parameters[0], parameters[1] ** HALF]
    if not variable.has(OMEGA) or sort_as_written(variable) != REAL or grammar.setting.plain_mean:
        refuse("", "a law is read only of a random number under a plain mean")
    return checked(make(f"Is{law}", make("Lambda", variable, OMEGA), CHANCE, *parameters))
