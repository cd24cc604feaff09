"""Means, probabilities and integrals whose space or measure the paper leaves unsaid."""

from dataclasses import replace
from itertools import pairwise

from asymptotix.reading.latex.atoms import GROUPING, NAMES, Atom, has_relation, printed_word, split
from asymptotix.reading.latex.chance import subject_of, taken
from asymptotix.reading.latex.context import Cursor, require_matching
from asymptotix.reading.latex.letters import variable_of
from asymptotix.reading.latex.notation import DIFFERENTIALS
from asymptotix.reading.latex.ranges import variable_in
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.chance import is_vector_of_ones
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import SORTS, Place
from asymptotix.reading.paper.printed import enclosed, latex_of, letters_in
from asymptotix.reading.paper.uses import head_of, heads_in, variables_under, without_accents
from asymptotix.trusted.language.combining import checked, mean, raised, sort_as_written, variance
from asymptotix.trusted.language.sorts import MEASURE, OMEGA, PROBABILITY, Kind, declared
from asymptotix.trusted.language.terms import Term, make, number, symbol

_TIMES = frozenset("tkn")
ONES = declared(SORTS[Kind.VECTOR], "ones")


def _with_events(place: Place, atoms: list[Atom]) -> Place:
    """With no relation, the names that stand in an event are events."""
    if has_relation(atoms):
        return place
    heads = {atom.text for atom in atoms if atom.kind in NAMES}
    names = {each for head in heads for each in (head, f"{head}_")} | {
        name
        for atom in atoms
        if atom.kind in NAMES
        for name in heads_in([replace(atom, sub=atom.sub, sup=None)]) - heads_in(atom.sub or [])
    }
    return replace(place, events=place.events | names)


def event_of(place: Place, atoms: list[Atom], owner: Atom) -> Term:
    return _with_events(place, atoms).proposition(atoms, owner.place)


def _indicator(reader: Cursor, place: Place, atom: Atom) -> Term:
    bracket = reader.peek()
    if is_vector_of_ones(atom, bracket, place.setting.usage.notation):
        if atom.sub:
            place.setting.trace.doubts["a vector of ones is read as an unknown vector"] = None
        vector = place.unknown("ones", atom.sub, SORTS[Kind.VECTOR]) if atom.sub else ONES
        return reader.raised(vector, replace(atom, sub=None))
    if atom.sub is None and not bracket.is_bracket(*GROUPING):
        refuse(atom.place, "an indicator needs its event")
    if atom.sub is None and atom.sup is None:
        require_matching(reader.pop())
        return reader.raised(checked(make("Indicator", event_of(place, bracket.inside, atom))), bracket)
    if (
        atom.sub
        and bracket.is_bracket("(")
        and not has_relation(atom.sub)
        and not has_relation(atom.sub[0].parts[0] if atom.sub[0].parts else [])
    ):
        inside = place.proposition([*reader.pop().inside, Atom("sign", "in", atom.place), *atom.sub], atom.place)
        return reader.raised(checked(make("Indicator", inside)), bracket)
    if not atom.sub or (atom.text == "1" and not place.means and atom.sub[0].kind == "letter" and len(atom.sub) == 1):
        refuse(atom.place, "this may be an indicator or a vector")
    return reader.raised(checked(make("Indicator", event_of(place, atom.sub, atom))), replace(atom, sub=None))


def _drawn_by(mean: Atom, place: Place) -> frozenset[str]:
    r"""The names that a subscript says the mean is over. In \mathbb{E}_t, the letter only says when it is taken."""
    items = [split(item, "~")[0] for item in split(mean.sub or [], ",")[0]]
    runs = (item[0] for item in items if item[1:] or not letters_in(item[0]) <= _TIMES)
    printed = (atom for run in runs if run for atom in (run[0].inside if run[0].kind == "bracket" else run))
    return frozenset(head_of(atom) for atom in printed if atom.kind in NAMES) - place.bound


def _has_fixed_law(mean: Atom, place: Place) -> bool:
    r"""As in x \sim P, where P is a capital that nothing draws or defines."""
    *drawn, law = split(mean.sub or [], "~")[0]
    if len(drawn) != 1 or len(law) != 1 or not (law[0].is_plain and law[0].text[0].isupper()):
        return False
    name, setting = head_of(law[0]), place.setting
    return name not in place.drawn and not setting.definitions(name) and Quality.RANDOM not in setting.qualities(name)


def _take_power_inside(reader: Cursor, place: Place) -> None:
    r"""\mathbb{E}(X - m)^2 is the mean of a square, if round brackets nowhere hold the argument of a mean."""
    bracket, after = reader.peek(), reader.peek(1)
    is_last = after.kind in ("end", "sign") and not after.is_sign("*")
    is_plain = bracket.is_bracket("(") and not split(bracket.inside, ("mid",))[1] and len(bracket.inside) > 1
    if is_plain and bracket.sup and is_last and not place.setting.usage.notation.paper.signs["round mean"]:
        reader.atoms[reader.position] = replace(enclosed([bracket]), text="[", closer="[")


def read_chance(reader: Cursor, place: Place, atom: Atom, name: str) -> Term:
    if name == "Indicator":
        return _indicator(reader, place, atom)
    if printed_word(atom.sup or []) == "2" and reader.peek().is_bracket(*GROUPING) and reader.peek().is_plain:
        return raised(read_chance(reader, place, replace(atom, sup=None), name), number(2))
    if atom.sup is not None or atom.primes:
        refuse(atom.place, "a superscript on a mean or a probability is not read")
    subscript, setting = latex_of(atom.sub or []), place.setting
    field = []
    if setting.is_time(subscript) and setting.usage.conditioning:
        field, subscript = (
            [replace(place, means=()).read([setting.usage.conditioning.field_at(atom.sub or [])], atom.place)],
            "",
        )
        atom = replace(atom, sub=None)
    is_plain = subscript == setting.plain_mean and not place.bound_among(atom.sub or [])
    variable = OMEGA if is_plain else symbol(setting.made_up("draw", subscript))
    inner = place.under_mean(variable, _drawn_by(atom, place))
    if name == "E":
        _take_power_inside(reader, place)
    bracket = reader.peek()
    subject, *given_runs = split(bracket.inside, ("mid",))[0] if bracket.is_bracket(*GROUPING) else [[]]
    if (
        bracket.is_bracket("{")
        and subject
        and given_runs
        and not has_relation(subject)
        and not subject[0].text[:1].isupper()
    ):
        refuse(atom.place, "this bar may part a set's members from its condition")
    for run in (subject, *given_runs) if name == "P" else given_runs:
        is_barred = any(atom.piece and atom.piece.accents and place.is_event(without_accents(atom)) for atom in run)
        is_event = (name == "P" and run is subject) or is_barred or any(map(place.is_event, run))
        if run is not subject and sum(part.kind == "word" for part in run) > 1:
            refuse(atom.place, "a condition in words is not read")
        inner = _with_events(inner, run) if is_event else inner
    if subscript:
        setting.trace.doubts[f"the mean with the subscript {subscript} is over a law that is not read"] = None
    reader.context = inner
    try:
        subjects, given, enclosing = subject_of(reader, atom, name)
    finally:
        reader.context = place
    given += field
    if any(not part.has(OMEGA) and sort_as_written(part).kind is not Kind.FIELD for part in given) and is_plain:
        refuse(atom.place, "a mean is conditioned on what seems not to be random")
    if not any(subject.has(variable) for subject in subjects):
        names = {setting.keys[name].name for subject in subjects for name in subject.free if name in setting.keys}
        if not all(Quality.CONSTANT in setting.qualities(name) for name in names):
            refuse(atom.place, "it is not clear what is random in this mean")
        setting.trace.doubts["a mean is taken of what seems not to be random"] = None
    if is_plain:
        term = taken(name, subjects, given)
    elif given or name == "Cov":
        refuse(atom.place, "a mean with both a subscript and a condition is not read")
    else:
        is_fixed = _has_fixed_law(atom, place)
        outer = tuple(each for each in place.means if each != variable and not is_fixed)
        named = [part for item in split(atom.sub or [], ",")[0] for part in split(item, "~")[0][-1]]
        if OMEGA in outer:
            refuse(atom.place, "the law of this mean may be random")
        law = replace(place, means=()).unknown("law", named, PROBABILITY, outer, subscript or "P")
        body = make("Indicator", *subjects) if name == "P" else subjects[0]
        term = (variance if name == "Var" else mean)(body, variable, law)
    return reader.raised(term, enclosing) if enclosing else term


def _differential(atoms: list[Atom]) -> int | None:
    """The place of the d that ends an integral, past those of the integrals inside it."""
    waiting = 1
    for place, (atom, after) in enumerate(pairwise(atoms)):
        is_d = (
            (atom.is_letter(*DIFFERENTIALS) or atom.text == r"\partial")
            and atom.is_plain
            and after.kind in (*NAMES, "set", "bracket")
        )
        waiting += (atom.text == r"\int") - (is_d and place > 0)
        if not waiting:
            return place
    return None


def read_integral(reader: Cursor, place: Place, integral: Atom) -> Term:
    r"""\int_X f(x) d\mu(x), or \int f d\mu, against a measure that is known only by its print."""
    rest = reader.atoms[reader.position :]
    if (end := _differential(rest)) is None:
        refuse(integral.place, "the differential of this integral is not found")
    body, measure = rest[:end], rest[end + 1 : end + 3]
    if not (measure[1:] and measure[1].is_bracket("(")):
        measure = measure[:1]
    reader.position += end + 1 + len(measure)
    if reader.starts_factor():
        refuse(integral.place, "it is not clear where this integral ends")
    named = [
        *(measure[-1].inside if measure[1:] and len(measure[-1].inside) == 1 else measure[:1]),
        *(atom for atom in variables_under(integral)[:1] if atom.text[0].islower()),
    ]
    own = next(
        (each for each in reversed(named) if each.text in letters_in(body) - place.bound and variable_of(each)), None
    )
    if own is not None and (own is not measure[0] or not integral.sub or own.text not in ("mu", "nu", "P", "Q", "pi")):
        variable = variable_in([own], place, integral.place)
        inner = place.integrating(variable)
    else:
        variable = symbol(place.setting.made_up("draw", latex_of([integral, *measure])))
        inner = place.under_mean(variable, frozenset())
    term = inner.read(body[:-1] if body[-1].is_sign("*") else body, integral.place)
    if not term.has(variable) or variable.free & place.bound:
        refuse(integral.place, "it is not clear what varies in this integral")
    place.setting.trace.doubts["an integral is over a measure that is not read"] = None
    return mean(term, variable, place.unknown("measure", [integral, *measure], MEASURE))


def with_plain_ends(integral: Atom) -> Atom:
    r"""\int_{x = 0}^1 names its variable, which its differential does again."""
    *named, lower = split(integral.sub or [], "=")[0]
    if len(named) != 1 or len(named[0]) != 1 or not integral.sup:
        return integral
    return replace(integral, sub=lower, sup=split(integral.sup, "=")[0][-1])
