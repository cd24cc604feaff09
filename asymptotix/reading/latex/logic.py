r"""Statements and events as they are printed: chains of relations, connectives, quantifiers, unions and complements."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from asymptotix.reading.latex.atoms import GROUPING, Atom, has_relation, is_single, printed_word, split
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
_ORDERS = ("O", "o", "O_cal")
_SUPPOSING = ("if", "when", "whenever", "where", "provided")
_WORDS = ("and", "or", "not")


def with_signs_for_words(atoms: list[Atom]) -> list[Atom]:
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
    atoms = with_signs_for_words(atoms)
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


def _letters_in(atoms: list[Atom]) -> set[str]:
    parts = (part for atom in atoms for part in (*atom.parts, atom.sub or [], atom.sup or []))
    return {atom.text for atom in atoms if atom.kind == "letter"}.union(*map(_letters_in, parts))


def _quantified_letters(head: list[Atom]) -> set[str]:
    """The letters that a range brings in, as in x, y > 0 or 0 < u < 1."""
    sides = split(list(takewhile(lambda atom: not atom.is_sign(":"), head)), RELATIONS)[0]
    return _letters_in(sides[0]) or _letters_in(sides[1] if sides[1:] else [])


def refuse_unclear_reach(atoms: list[Atom]) -> None:
    """A quantifier governs all that follows it. Where its author may have meant less, it is refused."""
    is_spread = any(atom.is_sign("gap", "&", "\\\\") for atom in atoms)
    atoms = with_signs_for_words(atoms)
    for place, quantifier in enumerate(atoms):
        if quantifier.text not in _QUANTIFIERS:
            continue
        rest, letters = atoms[place + 1 :], _quantified_letters(atoms[place + 1 :])
        is_trailing = place > 0 and not atoms[place - 1].is_sign(*CONNECTIVES) and atoms[0].text not in _QUANTIFIERS
        parts, arrows = split(rest, ("iff", "implies", "if"))
        inner = (_quantified_letters(rest[n + 1 :]) for n, atom in enumerate(parts[0]) if atom.text in _QUANTIFIERS)
        governed = letters.union(*inner)
        if arrows and (is_trailing or any(governed.isdisjoint(_letters_in(part)) for part in parts[1:])):
            refuse(arrows[0].place, "it is not clear whether the quantifier reaches past this arrow; add brackets")
        items, _ = split(split(rest, ":")[0][-1], ",")
        if quantifier.text == r"\exists" and items[1:] and letters.isdisjoint(_letters_in(items[-1])):
            refuse(quantifier.place, r"the last part may be a condition or a claim; move it to 'where', or write \land")
    if atoms and atoms[0].text == r"\forall" and not is_spread and not any(atom.is_sign(":") for atom in atoms):
        _refuse_claim_among_ranges(split(atoms[1:], ",")[0])


def refuse_quantified_hypothesis(atoms: list[Atom], *, has_declarations: bool) -> None:
    """In "A if B for all t", the quantifier may belong to B alone.

    Between numbers alone, it is taken for the whole if A has its letter.
    """
    atoms = with_signs_for_words(atoms)
    starts = (place for place, atom in enumerate(atoms) if atom.kind == "word" and printed_word([atom]) in _SUPPOSING)
    start = next(starts, len(atoms))
    claimed, supposed = _letters_in(atoms[:start]), atoms[start + 1 :]
    for place, quantifier in enumerate(supposed):
        letters = _quantified_letters(supposed[place + 1 :]) if quantifier.text == r"\forall" else set()
        if not has_declarations:
            letters -= claimed
        if letters and (not place or letters & _letters_in(supposed[:place])):
            refuse(quantifier.place, "this 'for all' may be part of the condition; move the condition to 'where'")


def _refuse_claim_among_ranges(items: list[list[Atom]]) -> None:
    """With no colon, the last comma ends the ranges. So each relation before it must bring in a letter."""
    items = list(takewhile(lambda item: not any(atom.text in _QUANTIFIERS for atom in item), filter(None, items)))
    for place, item in enumerate(items[1:-1], 1):
        letters = {side[0].text for side in split(item, RELATIONS)[0] if is_single(side) and side[0].is_plain}
        is_new = letters & _letters_in(item) - set().union(*map(_letters_in, items[:place]))
        if has_relation(item) and not is_new:
            refuse(item[0].place, "this may be a condition or a claim; write a colon after the last condition")


def read_proposition(atoms: list[Atom], context: Context, place: str) -> Term:
    atoms = with_signs_for_words(atoms)
    if not atoms:
        refuse(place, "a statement or an event is missing")
    refuse_unclear_reach(atoms)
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


def _either_signs(atoms: list[Atom]) -> Iterator[Atom]:
    r"""The atom after each \pm, except in an inner statement."""
    yield from (after for atom, after in pairwise(atoms) if atom.is_sign("+-", "-+"))
    for part in (part for atom in atoms for part in (*atom.parts, atom.sup or [])):
        yield from () if has_relation(part) else _either_signs(part)


def _lists_two_values(side: list[Atom]) -> bool:
    r"""Whether each \pm opens the side, or stands before a root or an order. In s \pm e it may give an interval."""
    rest = side[1:] if side[0].is_sign("+-", "-+") else side
    return all(after.kind == "sqrt" or after.is_letter(*_ORDERS) for after in _either_signs(rest))


def refuse_unclear_sides(sides: list[list[Atom]], signs: list[Atom]) -> None:
    for sign, pair in zip(signs, pairwise(sides), strict=True):
        signed = [side for side in pair if any(_either_signs(side))]
        if sign.is_sign("=") and len(signed) == 1 and not _lists_two_values(signed[0]):
            advice = r"write \in for an interval, or the two equations with \lor or \land"
            refuse(sign.place, rf"with \pm on one side, this may be for one sign, both, or all between; {advice}")
    for atom in (atom for side in sides[1:-1] for atom in side if atom.is_sign("wedge", "vee")):
        refuse(atom.place, r"between two relations, \wedge or \vee may join statements or numbers; add brackets")


def _chain(atoms: list[Atom], context: Context) -> Term:
    runs, signs = split(atoms, RELATIONS)
    refuse_unclear_sides(runs, signs)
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
