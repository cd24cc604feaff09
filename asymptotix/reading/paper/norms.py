"""Norms in an unmarked formula. One that may be other than the usual ones is an unknown function."""

from dataclasses import replace

from asymptotix.reading.latex import linear
from asymptotix.reading.latex.atoms import Atom, printed_word
from asymptotix.reading.latex.context import Cursor
from asymptotix.reading.latex.declared import lambda_of, stand_in_for
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.place import Place
from asymptotix.reading.paper.printed import latex_of
from asymptotix.trusted.language.combining import called, product, put_in, sort_as_written, transposed
from asymptotix.trusted.language.propositions import applied
from asymptotix.trusted.language.sorts import REAL, Kind, Sort, declared
from asymptotix.trusted.language.terms import HALF, Term, make

ANY_NORM = "the_norm"


def any_norm(sort: Sort) -> Term:
    """The norm that the paper leaves general."""
    stand_in = stand_in_for(sort)
    return lambda_of(make("Call", declared(REAL.of(sort), ANY_NORM), stand_in), stand_in)


def _known_norm(reader: Cursor, place: Place, bracket: Atom, term: Term) -> Term | Exception | None:
    script, sort, unmarked = bracket.sub or [], sort_as_written(term), replace(bracket, sub=None)
    is_general = not script or printed_word(script) in ("*", r"\star")
    if sort.kind is Kind.VECTOR and is_general and place.setting.usage.has_any_norm:
        norm = any_norm(sort)
        return reader.raised(called("dual_norm", [norm, term]) if script else applied(norm, term), unmarked)
    is_usual = not script or (
        len(script) == 1 and (script[0].kind in ("number", "constant") or script[0].is_letter("p", "q", "ell"))
    )
    if is_usual or sort.kind is Kind.MATRIX:
        return place.attempt(lambda: linear.read_norm(reader, bracket))
    weight = place.attempt(lambda: reader.read(script, bracket)) if sort.kind is Kind.VECTOR else None
    if isinstance(weight, Term) and sort_as_written(weight).kind is Kind.MATRIX:
        return reader.raised(product([transposed(term), weight, term]) ** HALF, unmarked)
    return None


def read_norm(reader: Cursor, place: Place, bracket: Atom) -> Term:
    script, term = bracket.sub or [], reader.read(bracket.inside, bracket)
    is_of_function = printed_word(script) != "2" and place.setting.usage.notation.has_bare_function(bracket.inside)
    is_of_function &= sort_as_written(term).kind is not Kind.MATRIX
    if not is_of_function and isinstance(known := _known_norm(reader, place, bracket, term), Term):
        return known
    sort = sort_as_written(term)
    if sort.kind is Kind.ROW or bracket.closer != "||":
        refuse(bracket.place, "this norm is not read")
    place.setting.trace.doubts["it is not known which norm is meant"] = None
    stand_in = stand_in_for(sort)
    size = place.unknown("norm", script, REAL, (stand_in,), rf"\|\cdot\|_{{{latex_of(script)}}}")
    return reader.raised(make("Abs", put_in(size, [stand_in], [term])), replace(bracket, sub=None))
