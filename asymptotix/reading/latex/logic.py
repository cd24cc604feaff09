r"""Statements and events as they are printed: chains of relations, connectives, quantifiers, unions and complements."""

from dataclasses import replace
from itertools import pairwise

from asymptotix.reading.latex.atoms import GROUPING, Atom, has_relation, printed_word, split
from asymptotix.reading.latex.context import Context, require_matching
from asymptotix.reading.latex.declared import kind_of_letter
from asymptotix.reading.latex.notation import COMPARISONS, CONNECTIVES, RELATIONS
from asymptotix.reading.latex.ranges import Ranges
from asymptotix.reading.latex.sets import COMPLEMENTS, belonging
from asymptotix.reading.latex.tokens import refuse
from asymptotix.trusted.language.combining import at_sort, chained
from asymptotix.trusted.language.propositions import all_of, any_of, for_all, negation
from asymptotix.trusted.language.sorts import TRUTH, Kind
from asymptotix.trusted.language.terms import Term, make

_QUANTIFIERS = (r"\forall", r"\exists")
_UNIONS = (r"\bigcup", r"\bigcap")
_WORDS = ("and", "or", "not")


def _with_signs_for_words(atoms: list[Atom]) -> list[Atom]:
    def plain(atom: Atom) -> Atom:
        is_word = atom.kind in ("word", "name") and atom.piece is not None and atom.piece.text in _WORDS
        return Atom("sign", atom.piece.text, atom.place) if is_word and atom.piece else atom

    found: list[Atom] = []
    for atom in (atom for atom in atoms if not atom.is_sign("gap", "&", "\\\\")):
        if found and (found[-1].kind, found[-1].text) == ("word", "for") and atom.text in ("all", "every", "each"):
            found[-1] = replace(found[-1], text=r"\forall")
        else:
            found.append(plain(atom))
    return found


def has_connective(atoms: list[Atom]) -> bool:
    """Whether statements are joined or negated here, and not sets or numbers."""
    atoms = _with_signs_for_words(atoms)
    return any(atom.is_sign(*CONNECTIVES) or atom.text in _QUANTIFIERS for atom in atoms)


def is_proposition(atoms: list[Atom], context: Context) -> bool:
    if not atoms:
        return False
    first = atoms[0]
    if has_relation(atoms) or has_connective(atoms[:1]) or first.text in _UNIONS:
        return True
    if first.is_bracket(*GROUPING) or first.kind == "group":
        return is_proposition(first.inside, context)
    return kind_of_letter(first, context) is Kind.TRUTH


def equivalence(first: Term, second: Term) -> Term:
    return all_of(make("Implies", first, second), make("Implies", second, first))


def read_proposition(atoms: list[Atom], context: Context, place: str) -> Term:
    atoms = _with_signs_for_words(atoms)
    if not atoms:
        refuse(place, "a statement or an event is missing")
    if atoms[0].text in _QUANTIFIERS:
        return _quantified(atoms, context)
    if trailing := [place for place, atom in enumerate(atoms) if atom.text in _QUANTIFIERS]:
        if not atoms[trailing[0] - 1].is_sign(*CONNECTIVES):
            return _quantified_after(atoms, trailing, context)
        whole = Atom("bracket", "(", place, [atoms[trailing[0] :]], closer="(")
        atoms = [*atoms[: trailing[0]], whole]
    runs, signs = split(atoms, ("iff", "implies", "if"))
    if signs:
        if len(signs) > 1 and not all(sign.is_sign("iff") for sign in signs):
            refuse(signs[1].place, "it is not clear what a chain of implications claims; state each by itself")
        parts = [context.proposition(run, place) for run in runs]
        if signs[0].is_sign("iff"):
            return all_of(*(equivalence(*pair) for pair in pairwise(parts)))
        return make("Implies", *(parts if signs[0].is_sign("implies") else reversed(parts)))
    return _joined(atoms, context, place) or _simple(atoms, context, place)


def _joined(atoms: list[Atom], context: Context, place: str) -> Term | None:
    runs, signs = split(atoms, ("or", "and", ","))
    if not signs and not has_relation(atoms):
        runs, signs = split(atoms, ("cup", "cap", "minus", "vee", "wedge"))
    if not signs:
        return None
    kinds = {"and" if sign.is_sign(",") else sign.text for sign in signs}
    if len(kinds) > 1:
        refuse(signs[0].place, "it is not clear in which order these are joined; add brackets")
    if any(run and run[0].text in _UNIONS for run in runs[:-1]) and not all(sign.is_sign(",") for sign in signs):
        refuse(signs[0].place, "it is not clear how far this union or intersection reaches; add brackets")
    if not all(is_proposition(run, context) for run in runs):
        advice = "state a relation for each part, or declare its events, as in 'let event A, B'"
        refuse(signs[0].place, f"only statements and events can be joined here; {advice}")
    first, *others = [context.proposition(run, place) for run in runs]
    if kinds <= {"or", "cup", "vee"}:
        return any_of(first, *others)
    return all_of(first, *(map(negation, others) if kinds == {"minus"} else others))


def _simple(atoms: list[Atom], context: Context, place: str) -> Term:
    first, *rest = atoms
    if first.is_sign("not"):
        return negation(context.proposition(rest, place))
    if first.text in _UNIONS:
        ranges = Ranges(first, context, are_counted=True)
        return _over(ranges, rest, is_universal=first.text == r"\bigcap")
    if has_relation(atoms):
        return _chain(atoms, context)
    last = atoms[-1]
    if printed_word(last.sup or []) in COMPLEMENTS and is_proposition(atoms, context):
        return negation(context.proposition([*atoms[:-1], replace(last, sup=None)], place))
    if not rest and first.is_plain and (first.is_bracket(*GROUPING) or first.kind == "group"):
        if first.kind == "bracket":
            require_matching(first)
        return context.proposition(first.inside, place)
    if not is_proposition(atoms, context):
        context.read(atoms, place)
        name = first.text if len(atoms) == 1 and first.kind == "letter" else "A"
        refuse(first.place, f"a relation is missing here; for an event, mark 'let event {name}'")
    return at_sort(context.read(atoms, place), TRUTH)


def refuse_unclear_wedge(sides: list[list[Atom]]) -> None:
    for atom in (atom for side in sides[1:-1] for atom in side if atom.is_sign("wedge", "vee")):
        refuse(atom.place, r"between two relations, \wedge or \vee may join statements or numbers; add brackets")


def _chain(atoms: list[Atom], context: Context) -> Term:
    runs, signs = split(atoms, RELATIONS)
    refuse_unclear_wedge(runs)
    for sign in signs:
        is_membership = sign is signs[-1] and sign.is_sign("in", "not in")
        if not sign.is_plain or not (sign.text in COMPARISONS or is_membership):
            refuse(sign.place, "this relation is not read inside a formula or a condition")
    membership = signs.pop() if signs[-1].is_sign("in", "not in") else None
    sides = [context.read(run, atoms[0].place) for run in runs[: len(signs) + 1]]
    links = [chained(sides, [COMPARISONS[sign.text] for sign in signs])] if signs else []
    if membership is not None:
        links.append(belonging(sides[-1], membership, runs[-1], context))
    return links[0] if len(links) == 1 else all_of(*links)


def _over(ranges: Ranges, body: list[Atom], *, is_universal: bool) -> Term:
    doubts = ranges.context.doubts
    start, claim = len(doubts.subscripts), ranges.context.proposition(body, ranges.place)
    claim = claim if is_universal else negation(claim)
    for running in reversed(ranges.settled(doubts.subscripts[start:], is_attained=False)):
        claim = for_all([running.variable], running.condition, claim)
    return claim if is_universal else negation(claim)


def _quantified(atoms: list[Atom], context: Context) -> Term:
    """The range ends at a colon, at the next quantifier, or else at the last comma."""
    quantifier, *rest = atoms
    ends = [place for place, atom in enumerate(rest) if atom.is_sign(":", ".") or atom.text in _QUANTIFIERS][:1]
    ends = ends or [place for place, atom in enumerate(rest) if atom.is_sign(",")][-1:]
    if not ends:
        refuse(quantifier.place, f"it is not clear where the range of {quantifier.text} ends; write a colon after it")
    head, body = rest[: ends[0]], rest[ends[0] :]
    body = body[1:] if body[0].kind == "sign" else body
    head = head[:-1] if head and head[-1].is_sign(",") else head
    ranges = Ranges(replace(quantifier, sub=head), context, are_counted=False)
    return _over(ranges, body, is_universal=quantifier.text == r"\forall")


def _quantified_after(atoms: list[Atom], places: list[int], context: Context) -> Term:
    body, (quantifier, *head) = atoms[: places[0]], atoms[places[0] :]
    if places[1:] or quantifier.text != r"\forall" or has_connective(body):
        refuse(quantifier.place, "it is not clear what this quantifier governs; write it first, before a colon")
    ranges = Ranges(replace(quantifier, sub=head), context, are_counted=False)
    return _over(ranges, body[:-1] if body[-1].is_sign(",") else body, is_universal=True)


def read_cases(cases: Atom, context: Context) -> list[tuple[Term, Term | None]]:
    """The value and the condition of each row. That of "otherwise" is None."""
    found: list[tuple[Term, Term | None]] = []
    for row in filter(None, split(cases.inside, ("\\\\",))[0]):
        columns = [_trimmed(column) for column in split(row, "&")[0]]
        if len(columns) != 2 or (found and found[-1][1] is None):
            refuse(row[0].place, r"write each case as 'value & \text{if } condition', with 'otherwise' last")
        value, condition = columns
        words = [printed_word([atom]).lower() for atom in condition]
        if words in (["otherwise"], ["else"]):
            found.append((context.read(value, row[0].place), None))
        else:
            condition = condition[1:] if words[:1] in (["if"], ["for"], ["when"]) else condition
            found.append((context.read(value, row[0].place), context.proposition(condition, row[0].place)))
    if not found:
        refuse(cases.place, "a case is missing")
    return found


def _trimmed(atoms: list[Atom]) -> list[Atom]:
    atoms = [atom for atom in atoms if not atom.is_sign("gap")]
    while atoms and atoms[-1].is_sign(",", ".", ";"):
        atoms = atoms[:-1]
    return atoms
