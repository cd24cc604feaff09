r"""Declared names as they are printed: x_t, x^{(t)}, f_t(x), p_t(i), A_{ij}.

A name takes its arguments from its subscript, then from its superscript, and then from a bracket. Subscripts that are
left over are coordinates.
"""

from dataclasses import replace

from asymptotix.reading.latex.atoms import (
    GROUPING,
    NAMES,
    SEPARATORS,
    Atom,
    is_single,
    is_sum,
    printed_word,
    split,
    standing_for,
)
from asymptotix.reading.latex.context import Context, Cursor
from asymptotix.reading.latex.letters import indices_in, is_labelled, meanings_of, name_of
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.latex.vocabulary import symbol_named
from asymptotix.trusted.language.combining import checked, indexed, sort_as_written
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import fresh_like
from asymptotix.trusted.language.sorts import OMEGA, OUTCOME, REAL, Kind, Sort, declared
from asymptotix.trusted.language.terms import Term, at, make

_COORDINATES = {Kind.VECTOR: 1, Kind.MATRIX: 2}
_INDEX_KINDS = (None, Kind.NUMBER)


def _plain_name(atom: Atom) -> str:
    name = name_of(atom)
    return symbol_named(name).name if name else ""


def declared_name(atom: Atom, context: Context) -> tuple[str, Sort, list[Atom]] | None:
    """The name and sort of a letter that is more than a real number, and any subscript that is no part of the name."""
    if atom.kind not in NAMES:
        return None
    whole, stem, names = _plain_name(atom), _plain_name(replace(atom, sub=None)), context.names
    family = names.families.get(name_of(replace(atom, sub=None)) or "") if atom.sub else None
    sort = context.sort_named(whole) if whole != family else None
    if sort == REAL and (whole in context.bound or whole not in names.abbreviations):
        return None
    if sort is not None:
        return whole, sort, []
    if not atom.sub or whole in context.vocabulary.symbols or _is_defined(atom, context):
        return None
    name = family or stem
    sort = names.sort_named(name)
    if sort is None or not sort.written_parameters:
        sort = context.sort_named(name)
    return None if sort is None or sort == REAL else (name, sort, atom.sub)


def _is_defined(atom: Atom, context: Context) -> bool:
    return any(meaning.is_authors for meaning in meanings_of(context, atom)[0].values())


def kind_of_letter(atom: Atom, context: Context) -> Kind | None:
    """The kind of the values of a declared or defined letter."""
    if found := declared_name(atom, context):
        return found[1].kind
    meanings = meanings_of(context, atom)[0].values() if atom.kind in NAMES else ()
    return next((sort_as_written(meaning.body).kind for meaning in meanings if meaning.is_authors), None)


def subscripts_of(script: list[Atom], most: int, place: str) -> list[list[Atom]]:
    """The indices in a subscript that may hold so many. Those of A_{ij} need no comma."""
    runs = split(script, ",")[0] if script else []
    if len(runs) != 1 or most == 1:
        return runs
    if len(script) == 1 and script[0].kind == "number" and len(script[0].text) > 1:
        refuse(place, f"the subscript {script[0].text} may be one index or several; write commas between indices")
    is_run = len(script) > 1 and all(part.kind in ("letter", "number") and part.sup is None for part in script)
    if is_run and (len(script) > most or any(part.kind == "number" for part in script)):
        refuse(place, "this subscript may be a product or several indices; write commas between indices")
    return [[part] for part in script] if is_run else runs


def read_indices(reader: Cursor, runs: list[list[Atom]], owner: Atom) -> list[Term]:
    indices = [reader.read(run, owner) for run in runs]
    reader.context.doubts.subscripts += [index for index in indices if index.free]
    reader.context.doubts.stated |= free_in(indices) & {"i"}  # an index is no imaginary unit
    return indices


def _upper_indices(atom: Atom, name: str, lacking: int, coordinates: int) -> list[list[Atom]]:
    """The superscript of a letter that lacks so many arguments without it, as in x^{(k)} or x^{k+1}."""
    if atom.sup is None or is_labelled(atom):
        return []
    is_enclosed = len(atom.sup) == 1 and atom.sup[0].is_bracket("(") and atom.sup[0].is_plain
    if is_enclosed and lacking <= 0:
        doubt = "may be the coordinate of either index" if coordinates and atom.sub else "may be an index or a power"
        refuse(atom.place, f"{name}^{{(n)}} {doubt}; declare {name} with one more argument, or drop the brackets")
    is_square = atom.sub is not None and len(atom.sup) == 1 and atom.sup[0].kind == "number"
    if lacking <= 0 or is_square:
        return []
    if printed_word(atom.sup) in ("2", "3", "4", "-1"):
        refuse(atom.place, f"this superscript of {name} may be an index or a power; write an index as {name}^{{(n)}}")
    return split(atom.sup[0].inside if is_enclosed else atom.sup, ",")[0]


def _refuse_moving_name(context: Context, atom: Atom, name: str) -> None:
    if atom.sub and name not in context.bound:
        for letter in sorted(indices_in(atom.sub) & (context.bound | context.names.running.keys())):
            refuse(atom.place, f"{name} is one symbol, but {letter} varies; declare it as {name}({letter})")


def _refuse_undeclared_relative(atom: Atom, context: Context) -> None:
    """Beside a vector x or a random X, a letter such as x^* or X' is hardly meant as a constant number."""
    if atom.kind not in NAMES or atom.piece is None or not (atom.piece.accents or atom.primes or is_labelled(atom)):
        return
    name, piece = _plain_name(atom), replace(atom.piece, accents=())
    if not name or name in context.bound | context.names.taken | context.vocabulary.symbols:
        return
    found = declared_name(replace(atom, piece=piece, primes=0, sup=None), context)
    if found and (found[1].kind is not Kind.NUMBER or found[1].is_random) and not _is_defined(atom, context):
        advice = f"declare it too, or mark 'let real {name}' if it is a constant number"
        refuse(atom.place, f"{name} is not declared, but {found[0]} is {found[1]}; {advice}")


def read_declared(reader: Cursor, atom: Atom) -> Term | None:
    """A letter with its arguments, if it is declared."""
    context = reader.context
    if (found := declared_name(atom, context)) is None:
        _refuse_undeclared_relative(atom, context)
        return _derivative(reader, atom)
    name, sort, script = found
    if not script:
        _refuse_moving_name(context, atom, name)
    wanted, coordinates = len(sort.written_parameters), _COORDINATES.get(sort.kind, 0)
    bracket = reader.peek() if reader.peek().is_bracket("(", "[") else None
    in_bracket = len(split(bracket.inside, SEPARATORS)[0]) if bracket else 0
    leading = next((place for place, each in enumerate(sort.written_parameters) if each != REAL), wanted)
    lower = subscripts_of(script, max(leading + coordinates, 1), atom.place)
    lacking = wanted - len(lower)
    upper = _upper_indices(atom, name, lacking - in_bracket if in_bracket <= lacking else lacking, coordinates)
    values, scripts = read_indices(reader, lower + upper, atom), replace(atom, sub=None, primes=0)
    if upper or is_labelled(atom):
        scripts.sup = None
    if len(values) < wanted and bracket:
        if scripts.sup:
            refuse(atom.place, f"{name}^n(x) may be a power, an iterate or an inverse; write {name}(x)^n")
        values, scripts = values + reader.arguments(reader.pop(), wanted - len(values)), bracket
    if len(values) not in (wanted, wanted + coordinates):
        advice = f"if this is another symbol, declare it too, as {name_of(atom) or name}" if script else ""
        cause = f"{name} is declared with {wanted} argument(s), and stands with {len(values)}"
        refuse(atom.place, f"{cause}; {advice}" if advice else cause)
    arguments = values[:wanted]
    term = context.variables[name] if name in context.bound and not arguments else context.names.use(name, arguments)
    if values[wanted:]:
        if any(run[0].is_sign("-") and not is_sum(run) for run in (lower + upper)[wanted:]):
            refuse(atom.place, "a subscript such as -i may leave a coordinate out, which is not read")
        term = indexed(term, values[wanted:])
    elif scripts is not bracket and scripts.sup is None and (entry := _bracketed_entry(reader, term, name)):
        return entry
    return reader.raised(term, scripts)


def _bracketed_entry(reader: Cursor, term: Term, name: str) -> Term | None:
    """A coordinate as in p(i) or x[i]. A bracket that holds a vector or a matrix is a factor."""
    bracket, count = reader.peek(), _COORDINATES.get(sort_as_written(term).kind, 0)
    if not bracket.is_bracket("(", "[") or bracket.is_spaced:
        return None
    runs = split(bracket.inside, ",")[0]
    is_index = all(map(is_single, runs)) and all(kind_of_letter(run[0], reader.context) in _INDEX_KINDS for run in runs)
    if count and len(runs) == count and (is_index or count > 1):
        return reader.raised(indexed(term, read_indices(reader, runs, bracket)), reader.pop())
    if is_index or (count == 1 and not any(sort.spaces for sort in mentions(bracket.inside, reader.context))):
        advice = rf"for a product, write \cdot; for a function, declare {name} with its argument"
        refuse(bracket.place, f"{name}(...) may be a product, a coordinate or a function; {advice}")
    return None


def _derivative(reader: Cursor, atom: Atom) -> Term | None:
    """f'(x), for a declared function of a number."""
    bare = replace(atom, primes=0)
    found = declared_name(bare, reader.context) if atom.primes and reader.peek().is_bracket("(") else None
    if found is None or not found[1].written_parameters or not reader.context.is_free_letter(name_of(atom) or ""):
        return None
    bracket = reader.pop()
    (point,) = reader.arguments(bracket, 1)
    if atom.primes > 1 or sort_as_written(point) != REAL:
        refuse(atom.place, "of a declared function, only the first derivative in a number is read")
    return reader.raised(checked(make("Gradient", as_function([bare], REAL, reader.context), point)), bracket)


def lambda_of(body: Term, stand_in: Term) -> Term:
    """A function of the stand-in, under a name that a claim can hold."""
    (variable,) = fresh_like([declared(sort_as_written(stand_in), "x")], body.free)
    return make("Lambda", at(body, stand_in, variable), variable)


def stand_in_for(sort: Sort) -> Term:
    return declared(sort, "the point")


def as_function(atoms: list[Atom], sort: Sort, context: Context) -> Term:
    """The function that a letter such as f or f_t names, in its last argument."""
    letter, stand_in = atoms[0], stand_in_for(sort)
    found = declared_name(letter, context)
    is_function = bool(found[1].written_parameters) if found else any(meanings_of(context, letter)[0])
    if len(atoms) != 1 or not is_function:
        refuse(letter.place, f"{letter.text} is not declared as a function; mark 'let function {letter.text}(x)'")
    bracket = Atom("bracket", "(", letter.place, [[standing_for(stand_in, letter.place)]], closer="(")
    body = context.read([letter, bracket], letter.place)
    if not any(part.head == "Call" and stand_in in part.args for part in body.walk()) and _is_call(found, context):
        refuse(letter.place, f"{letter.text} has all its arguments in its scripts, so it is no function here")
    return lambda_of(body, stand_in)


def _is_call(found: tuple[str, Sort, list[Atom]] | None, context: Context) -> bool:
    return found is not None and found[0] not in context.names.abbreviations


def mentions(atoms: list[Atom], context: Context) -> list[Sort]:
    """The sorts of the declared letters among some atoms, at every depth."""
    inner = (sort for atom in atoms for part in atom.parts for sort in mentions(part, context))
    return [*(sort for atom in atoms if atom.kind in NAMES for sort in _sorts_of(atom, context)), *inner]


def _sorts_of(letter: Atom, context: Context) -> list[Sort]:
    """A name that is defined by a random formula counts as random."""
    found = declared_name(letter, context)
    if found and found[0] not in context.names.abbreviations:
        return [found[1]]
    meanings = meanings_of(context, letter)[0].values()
    bodies = [context.names.abbreviations[found[0]][1]] if found else [meaning.body for meaning in meanings]
    return [sort_as_written(body).of(OUTCOME) if body.has(OMEGA) else sort_as_written(body) for body in bodies]


def is_applied(reader: Cursor) -> bool:
    """Whether the next atoms are a declared function and its arguments."""
    found = declared_name(reader.peek(), reader.context)
    return found is not None and bool(found[1].written_parameters) and reader.peek(1).is_bracket(*GROUPING)
