r"""The customary notation of convex optimisation: \Pi_K(y), prox, D_\psi(x, y), and sums of functions such as f + g."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from asymptotix.reading.latex.atoms import NAMES, SEPARATORS, Atom, printed_word, split, standing_for
from asymptotix.reading.latex.context import Cursor
from asymptotix.reading.latex.declared import lambda_of, stand_in_for
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import Place
from asymptotix.reading.paper.printed import enclosed, every_atom, sides_of, summands_of
from asymptotix.reading.paper.uses import head_of
from asymptotix.trusted.language.combining import called, checked, extreme, sort_as_written
from asymptotix.trusted.language.propositions import TRUE
from asymptotix.trusted.language.sorts import Kind
from asymptotix.trusted.language.terms import Term, make

Q = Quality
_PROJECTORS = ("Pi", "P", "P_cal", "P_rm", "proj", "Proj")
_PROXIMAL = ("prox", "Prox")
_DIVERGENCES = ("D", "B", "D_cal", "B_cal")
_OTHER_PROJECTION = re.compile(r"\b(?:bregman|mahalanobis|weighted|generali[sz]ed|oblique|approximate)\b")


def is_function(place: Place, atom: Atom) -> bool:
    if atom.kind not in NAMES:
        return False
    head, habits = head_of(atom), place.setting.usage.notation.near
    qualities = place.setting.qualities(head)
    return bool(habits.called[head] or Q.FUNCTION in qualities or (Q.CONVEX in qualities and atom.text[0].islower()))


def is_set(place: Place, atom: Atom) -> bool:
    if atom.kind not in NAMES or is_function(place, atom):
        return False
    head = head_of(atom)
    return bool(place.setting.usage.notation.near.sets[head] or Q.SET in place.setting.qualities(head))


def is_proximal(atom: Atom) -> bool:
    return atom.text in _PROXIMAL


def is_nearest_point(atom: Atom) -> bool:
    """Whether it may be a projection or a proximal map, whose value exists if a text names it."""
    return bool(atom.sub) and (atom.text in _PROJECTORS or is_proximal(atom))


def at_argument(place: Place, atoms: list[Atom], point: Term) -> list[Atom] | None:
    """A linear combination of functions, such as f + 2g, at a point. None if it is no such thing."""
    found = []
    for signs, factors in summands_of(atoms):
        places = [n for n, atom in enumerate(factors) if is_function(place, atom)]
        is_bare = len(places) == 1 and not any(a.is_bracket("(", "[") for a in factors[places[0] + 1 :][:1])
        if not is_bare or factors[places[0]].sup or any(atom.kind in ("unknown", "function") for atom in factors):
            return None
        bracket = enclosed([standing_for(point, factors[0].place)])
        if place.setting.usage.notation.use_at([factors[places[0]], bracket], 0).bracket is None:
            return None
        found += [*signs, *factors[: places[0] + 1], bracket, *factors[places[0] + 1 :]]
    return found


def with_dot_as(atoms: list[Atom], point: Term) -> list[Atom]:
    r"""With a point in the place of each \cdot that stands for an argument."""

    def filled(run: list[Atom]) -> list[Atom]:
        items, commas = split(run, ",")
        if not any(len(item) == 1 and item[0].is_sign("*") for item in items):
            return with_dot_as(run, point)
        items = [[standing_for(point, i[0].place)] if len(i) == 1 and i[0].is_sign("*") else i for i in items]
        return [atom for item, comma in zip(items, [*commas, None], strict=True) for atom in (*item, comma) if atom]

    return [replace(atom, parts=list(map(filled, atom.parts))) if atom.kind == "bracket" else atom for atom in atoms]


def _is_euclidean(place: Place, atom: Atom) -> bool:
    """Whether a projection minimises the usual distance, by its definition or else by the words of the paper."""
    usage = place.setting.usage
    for definition in place.setting.definitions(head_of(atom)):
        (_, body), _ = sides_of(definition.statement.atoms)
        norms = [part for part in every_atom(body) if part.is_bracket("||")]
        others = [part for part in body[1:] if part.kind not in ("frac", "number") and part not in norms]
        is_distance = len(norms) == 1 and not others and len(summands_of(norms[0].inside)) == 2
        scripts = ("2",) if usage.has_any_norm else ("", "2")
        return body[0].text == "argmin" and is_distance and printed_word(norms[0].sub or []) in scripts
    if re.search(r"\b(?:euclidean|orthogonal) project", usage.text):
        return True
    is_convex = any(Q.CONVEX in place.setting.qualities(head_of(domain)) for domain in atom.sub or [])
    is_named = "project" in usage.paper.text or (is_convex and atom.text in ("Pi", "proj", "Proj"))
    return is_named and not usage.has_any_norm and not _OTHER_PROJECTION.search(usage.paper.text)


def projection(point: Term, holds: Callable[[Term], Term]) -> Term:
    member = stand_in_for(sort_as_written(point))
    return checked(make("Projection", point, lambda_of(holds(member), member)))


def _projection(place: Place, atom: Atom, point: Term) -> Term | None:
    domain = atom.sub or []
    if len(domain) != 1 or not is_set(place, domain[0]) or not _is_euclidean(place, atom):
        return None

    def holds(member: Term) -> Term:
        return place.proposition(
            [standing_for(member, atom.place), Atom("sign", "in", atom.place), *domain], atom.place
        )

    return projection(point, holds)


def _proximal_point(place: Place, atom: Atom, point: Term) -> Term | None:
    x = stand_in_for(sort_as_written(point))
    printed = at_argument(place, atom.sub or [], x)
    if printed is None or place.setting.usage.has_any_norm or "bregman" in place.setting.usage.text:
        return None
    objective = lambda_of(place.read(printed, atom.place) + called("norm", [x - point]) ** 2 / 2, x)
    return extreme("ArgMin", objective.body, objective.variable, TRUE, is_finite=False)


def _divergence(place: Place, atom: Atom, point: Term, base: Term) -> Term | None:
    x, setting = stand_in_for(sort_as_written(point)), place.setting
    is_named = "bregman" in setting.usage.paper.text and not setting.usage.paper.is_defined(head_of(atom))
    printed = at_argument(place, atom.sub or [], x) if is_named and len(atom.sub or []) == 1 else None
    return None if printed is None else called("bregman", [lambda_of(place.read(printed, atom.place), x), point, base])


def read_customary(reader: Cursor, place: Place, atom: Atom) -> Term | None:
    """The reader stands after the name."""
    bracket = reader.peek()
    is_known = is_nearest_point(atom) or atom.text in _DIVERGENCES
    if not is_known or not atom.sub or atom.sup or atom.primes or not bracket.is_bracket("(", "[") or bracket.sub:
        return None
    if not any(is_set(place, part) or is_function(place, part) for part in atom.sub):
        return None
    runs, _ = split(bracket.inside, SEPARATORS)
    points = [place.attempt(partial(place.read, run, atom.place)) for run in runs]
    vectors = [point for point in points if isinstance(point, Term) and sort_as_written(point).kind is Kind.VECTOR]
    if len(vectors) != len(points) or len(points) != (2 if atom.text in _DIVERGENCES else 1):
        return None
    if atom.text in _DIVERGENCES:
        term = _divergence(place, atom, *vectors)
    else:
        term = (_proximal_point if is_proximal(atom) else _projection)(place, atom, *vectors)
    return None if term is None else reader.raised(term, reader.pop())
