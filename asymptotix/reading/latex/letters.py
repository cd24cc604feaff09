"""What a letter is: a symbol, a constant, or a function with its arguments. f(1 - x) needs to know which."""

from dataclasses import replace

from asymptotix.display.names import ITALIC, PRIME, SPACE, UPRIGHT, Piece, Symbol, look_of, merged, name_for
from asymptotix.reading.latex.atoms import NAMES, SEPARATORS, Atom, is_single, is_sum, split
from asymptotix.reading.latex.context import Context, Cursor
from asymptotix.reading.latex.notation import DIFFERENTIALS, STANDARD
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.latex.vocabulary import Meaning, symbol_named
from asymptotix.trusted.language.combining import called, checked
from asymptotix.trusted.language.terms import E, Term, fresh_symbol, make, number

_MAX_SUBSCRIPT = 100  # letters and signs
_OTHER_MEANINGS = {
    **dict.fromkeys(("i", "i_mathit", "i_sf", "i_tt"), "the imaginary unit"),
    **dict.fromkeys(("e_mathit", "e_sf", "e_tt"), "Euler's number"),
    "gamma": "Euler's constant",
}
ORDER_SIGNS = {"O": "O", "O_cal": "O", "O_rm": "O", "O_sf": "O", "O_mathit": "O", "o": "o", "o_rm": "o"}
# These are orders only if they never stand as numbers.
FURTHER_ORDERS = {
    "Theta": "Theta",
    "Omega": "Omega",
    **{f"O{font}_{accent}": "SoftO" for font in ("", "_cal", "_rm") for accent in ("tilde", "widetilde")},
}
_VECTOR_LOOKS = {"bf", "bm", "vec"}


def _label_words(atom: Atom) -> list[Atom]:
    return [part for part in atom.sup or [] if part.kind in ("name", "word", "function")]


def is_labelled(atom: Atom) -> bool:
    """Whether the superscript is part of a name, and no exponent: stars, daggers and the like, or an upright word."""
    words = _label_words(atom)
    signs = [part for part in atom.sup or [] if part.piece and (part.piece.is_label or part.is_sign(","))]
    is_label = len(words) <= 1 and len(words) + len(signs) == len(atom.sup or [])
    return atom.sup is not None and is_label and _pieces(atom.sup) is not None and not (atom.text == "e" and words)


def _pieces(script: list[Atom]) -> list[Piece] | None:
    """A script as part of a name, if it can be one."""
    found: list[Piece] = []
    for atom in script:
        inner = _pieces(atom.inside) if atom.kind == "group" else [atom.piece] if atom.piece else None
        if not inner or not atom.is_plain:
            return None
        is_gap = atom.is_spaced and found and not found[-1].is_sign and not inner[0].is_sign  # x_{1\,12}, x_{11\,2}
        found += [SPACE, *inner] if is_gap else inner
    return found


def name_of(atom: Atom) -> str | None:
    """A letter's name with its subscript, primes and label, such as x_1 or x_star."""
    index, label = _pieces(atom.sub or []), _pieces(atom.sup or []) if is_labelled(atom) else []
    if atom.piece is None or index is None or label is None or len(index) > _MAX_SUBSCRIPT:
        return None
    return name_for(Symbol(atom.piece, merged(index), (PRIME,) * atom.primes + merged(label)))


def variable_of(atom: Atom) -> Term | None:
    """The symbol that an atom is, if it is no more than one."""
    name = name_of(atom) if atom.kind in NAMES and (atom.sup is None or is_labelled(atom)) else None
    return symbol_named(name) if name else None


def is_member(atom: Atom, context: Context) -> bool:
    """Whether a letter is a declared sequence with a subscript that is an index, and no word or label."""
    script, stem = atom.sub or [], name_of(replace(atom, sub=None))
    sort = context.names.sort_named(symbol_named(stem).name) if script and stem else None
    is_index = is_single(script) or is_sum(script) or any(part.kind == "number" for part in script)
    return sort is not None and bool(sort.written_parameters) and is_index


def meanings_of(context: Context, atom: Atom) -> tuple[dict[int, Meaning], list[list[Atom]]]:
    """A letter's meanings by their number of arguments, and the subscripts that they take."""
    vocabulary, name = context.vocabulary, name_of(atom)
    known, bare = vocabulary.meanings, name_of(replace(atom, primes=0))
    own = symbol_named(name).name if name else ""
    if own in context.bound or own in context.names.taken or (own in vocabulary.symbols and (atom.sub or atom.primes)):
        return {}, []
    if is_member(atom, context):  # a declaration that follows a definition replaces it
        return {}, []
    if name and (name, 0) in known:
        return known[name, 0], []
    if bare and (bare, 0) in known and symbol_named(bare).name not in context.bound | context.names.taken:
        return {count: meaning for count, meaning in known[bare, 0].items() if count}, []  # only these have derivatives
    subscripts = split(atom.sub, ",")[0] if atom.sub else []
    if is_labelled(atom):
        return {}, subscripts
    if subscripts and (atom.text, len(subscripts)) in known:
        return known[atom.text, len(subscripts)], subscripts
    is_upright = atom.text.endswith(f"_{UPRIGHT}") and own not in vocabulary.symbols  # as in \mathrm{B}(a, b)
    forms = known.get((atom.text.removesuffix(f"_{UPRIGHT}"), len(subscripts)), {}) if is_upright else {}
    return {count: meaning for count, meaning in forms.items() if not meaning.is_authors}, subscripts


def _order_named(atom: Atom, context: Context) -> str | None:
    if atom.is_letter(*FURTHER_ORDERS) and atom.text not in context.doubts.bare and context.is_free_letter(atom.text):
        return FURTHER_ORDERS[atom.text]
    return ORDER_SIGNS.get(atom.text) if atom.kind == "letter" else None


def is_call(reader: Cursor) -> bool:
    """Whether the next atoms are a known function and its arguments."""
    atom = reader.peek()
    if atom.kind not in NAMES or not reader.peek(1).is_bracket("("):
        return False
    return _order_named(atom, reader.context) is not None or any(meanings_of(reader.context, atom)[0])


def _is_declared(name: str, context: Context) -> bool:
    return name in context.vocabulary.symbols or name in context.bound or name in context.names.taken


def read_letter(reader: Cursor, atom: Atom) -> Term:
    meanings, subscripts = meanings_of(reader.context, atom)
    _doubt_looks(reader, atom)
    if atom.primes and (name := name_of(atom)) and (name, 0) in reader.context.vocabulary.meanings and meanings:
        atom = replace(atom, primes=0)  # the author has defined the primed letter
    bracket = reader.peek() if reader.peek().is_bracket("(", "[", "{") else None
    count = len(split(bracket.inside, SEPARATORS)[0]) if bracket else 0
    order = _order_named(atom, reader.context)
    if bracket and order and atom.is_plain and not meanings and not _is_declared(atom.text, reader.context):
        size = reader.arguments(reader.pop(), 1)
        return reader.raised(checked(make("O", *size)) if order == "O" else called(order, size), bracket)
    if atom.is_letter("M_cal") and atom.sub and reader.peek().is_bracket("[") and reader.peek(1).is_bracket("("):
        return _mellin(reader, atom)
    if bracket and any(meanings) and (0 not in meanings or (count in meanings and not bracket.is_spaced)):
        values = [reader.read(run, atom) for run in subscripts] + reader.arguments(reader.pop(), *meanings)
        if not meanings[count].is_authors and 0 not in meanings and not subscripts:
            reader.context.doubts.calls.setdefault(atom.text, atom.place)
        return reader.raised(_applied(reader, atom, meanings[count], values, is_function=True), bracket)
    reader.context.doubts.scalars.add(atom.text)
    if 0 in meanings:
        if atom.is_letter("e") and "e" not in reader.context.vocabulary.confirmed and not meanings[0].is_authors:
            is_exponential = any(part.kind != "number" for part in atom.sup or [])
            reader.context.doubts.euler = reader.context.doubts.euler if is_exponential else atom.place
        if bracket and is_single(bracket.inside) and not bracket.is_spaced and atom.sup is None:
            refuse(atom.place, rf"{atom.text}(...) may be a function; for a product, write \cdot or drop the brackets")
        return _applied(reader, atom, meanings[0], [reader.read(run, atom) for run in subscripts], is_function=False)
    if any(meaning.is_authors for meaning in meanings.values()):
        refuse(atom.place, f"{atom.text} is defined as a function, so it needs its arguments in brackets")
    return _symbol(reader, atom, bracket, count)


def _order(reader: Cursor, atom: Atom) -> Term | None:
    """The m of f^{(m)}, or the number of primes."""
    if atom.sup and len(atom.sup) == 1 and atom.sup[0].is_bracket("(") and atom.sup[0].is_plain and not atom.primes:
        return reader.arguments(atom.sup[0], 1)[0]
    return number(atom.primes) if atom.primes else None


def _applied(reader: Cursor, atom: Atom, meaning: Meaning, values: list[Term], *, is_function: bool) -> Term:
    order = None if meaning.body == E and not is_function and not atom.primes else _order(reader, atom)
    reader.context.doubts.subscripts += values[: len(split(atom.sub, ",")[0])] if atom.sub and not is_function else []
    has_power = atom.sup is not None and not is_labelled(atom) and (order is None or atom.primes)
    if order is None or (meaning.of_order and (is_function or not atom.primes)):
        term = meaning.at(values, order)
    elif is_function and (len(values) == 1 or (len(values) == 2 and atom.sub)) and (order.integer or 0) > 0:
        variable = fresh_symbol("t", meaning.body.free.union(*(value.free for value in values)))
        term = make("Derivative", meaning.at([*values[:-1], variable]), variable, order, values[-1])
    else:
        refuse(
            atom.place, f"a prime or (n) on {atom.text} is read only as a derivative of a fixed order in one argument"
        )
    if has_power and is_function and (meaning.is_authors or (reader.read(atom.sup or [], atom).integer or 0) < 1):
        refuse(atom.place, f"{atom.text}^n(x) may be a power, an iterate or an inverse; write {atom.text}(x)^n")
    return reader.raised(term, Atom("letter", atom.text, atom.place, sup=atom.sup)) if has_power else term


def _mellin(reader: Cursor, atom: Atom) -> Term:
    variable, function, point = reader.read(atom.sub or [], atom), reader.pop(), reader.pop()
    if variable.head != "symbol" or not function.is_plain or function.closer != "[" or atom.sup or atom.primes:
        refuse(atom.place, r"write a Mellin transform as \mathcal{M}_x[f](s)")
    body = reader.context.binding(variable).read(function.inside, atom.place)
    return reader.raised(make("Mellin", body, variable, *reader.arguments(point, 1)), point)


def _how_to_mark(atom: Atom, name: str, form: str) -> str:
    standard = f"'standard {atom.text}' for its usual meaning, " if STANDARD.get(atom.text) else ""
    kind = "sequence" if form.endswith("_n") else "function" if form.endswith(")") else ""
    unknown = f"'let {kind} {form.removesuffix('_n')}' if it is unknown, " if kind else ""
    return f"mark it with {standard}{unknown}'define {form} = ...', or 'symbol {name}' if it is a number"


def _symbol(reader: Cursor, atom: Atom, bracket: Atom | None, count: int) -> Term:
    name, context = name_of(atom), reader.context
    if name is None:
        refuse(
            atom.place,
            f"the subscript of {atom.text} is no name; mark 'let sequence {atom.text}' or 'define {atom.text}_n = ...'",
        )
    term, doubts, after = symbol_named(name), context.doubts, reader.peek()
    is_declared = _is_declared(term.name, context)
    is_pair = (
        name in DIFFERENTIALS and atom.is_plain and after.kind == "letter" and not (after.is_apart or after.is_spaced)
    )
    if is_pair and (after.text in context.bound or reader.has_integral):
        refuse(atom.place, rf"d{after.text} may be a differential, but no integral takes it; for a product, use \cdot")
    if atom.kind == "word" and not is_declared and term.name not in doubts.numbers and not bracket:
        refuse(atom.place, f"the text {name!r} is not read; move it out of the display, or mark 'symbol {name}'")
    if atom.sub is not None and term.name not in context.bound:
        _doubt_subscript(reader, atom, name)
    if bracket and not is_declared:
        form = f"{name}(x)" if count == 1 else f"{name}(x, y)"
        complaint = f"{name}(...) may be a function or a product; {_how_to_mark(atom, name, form)}"
        if count > 1 or (is_single(bracket.inside) and not bracket.is_spaced):
            refuse(atom.place, complaint)
        doubts.products.setdefault(term.name, (atom.place, complaint))
    elif name in (*DIFFERENTIALS, "Delta") and atom.is_plain and after.kind == "letter" and not is_declared:
        complaint = f"{name} {after.text} may be one quantity, or a differential; for a product, mark 'symbol {name}'"
        if name == "d_rm":
            refuse(atom.place, complaint)
        doubts.products.setdefault(name, (atom.place, complaint))
    else:
        doubts.numbers.add(term.name)
    if not is_declared and (name in _OTHER_MEANINGS or atom.primes or atom.kind != "letter"):
        other = _OTHER_MEANINGS.get(name, "a derivative" if atom.primes else "an operator or a word")
        doubts.symbols.setdefault(term.name, (atom.place, f"{name} may be {other}; {_how_to_mark(atom, name, name)}"))
    if not is_declared and atom.piece and not _VECTOR_LOOKS.isdisjoint((atom.piece.font, *atom.piece.accents)):
        advice = f"declare it, as in 'let vector {atom.text}', or mark 'symbol {name}' if it is a number"
        refuse(atom.place, f"{name} may be a vector or a matrix; {advice}")
    if _order(reader, replace(atom, primes=0)) is not None:
        refuse(atom.place, f"{name}^{{(n)}} may be a derivative or an index; declare a sequence, or drop the brackets")
    return reader.raised(term, Atom("letter", name, atom.place, sup=None if is_labelled(atom) else atom.sup))


def _doubt_looks(reader: Cursor, atom: Atom) -> None:
    """Note what may make a letter another than it seems: a colour, or a label that is also a number."""
    doubts, name = reader.context.doubts, name_of(atom)
    if name is None:
        return
    colour = "".join(part.colour for part in (atom, *(atom.sub or []), *(atom.sup or [] if is_labelled(atom) else [])))
    own = symbol_named(name).name
    if doubts.colours.setdefault(own, colour) != colour and own not in reader.context.bound:
        advice = f"if it is one symbol, mark 'symbol {name}' or give a condition on it"
        if (name, 0) not in reader.context.vocabulary.meanings:
            doubts.symbols.setdefault(own, (atom.place, f"{name} stands in two colours; {advice}"))
    for word in _label_words(atom) if is_labelled(atom) else ():
        doubts.labels.setdefault(word.text, atom.place)
        if (word.text, 0) in reader.context.vocabulary.meanings:
            doubts.numbers.add(word.text)


def indices_in(index: list[Atom], *, in_any_font: bool = False) -> set[str]:
    r"""The letters of a subscript. An author may set the index k as \mathrm{k}, or ij as \mathit{ij}."""
    found: set[str] = set()
    for part in index:
        if part.kind == "group":
            found |= indices_in(part.inside, in_any_font=in_any_font)
        elif part.kind in ("letter", "constant") and part.piece and in_any_font and part.piece.font != ITALIC:
            found |= set() if part.piece.accents or len(part.piece.text) > 3 else set(part.piece.text)
        elif part.kind in NAMES:
            found.add(symbol_named(part.text).name)
    return found


def _doubt_subscript(reader: Cursor, atom: Atom, name: str) -> None:
    """a_n is one symbol only if it is not meant to change with n."""
    index, context = atom.sub or [], reader.context
    is_word = len(index) > 2 and all(part.kind == "letter" for part in index)
    inside = indices_in(index)
    complaint = f"{name} may depend on its subscript; {_how_to_mark(atom, name, f'{atom.text}_n')}"
    if (inside | indices_in(index, in_any_font=True)) & (context.bound | context.names.running.keys()):
        refuse(atom.place, complaint.partition(", or 'symbol")[0])
    if any(part.is_sign("+", "-") for part in index) or (inside and STANDARD.get(atom.text) and not is_word):
        context.doubts.symbols.setdefault(name, (atom.place, complaint))
    for stem, subscripts in context.vocabulary.meanings:
        if subscripts and stem != atom.text and look_of(stem) == look_of(atom.text):
            advice = f"write it as in the definition, or mark 'symbol {name}'"
            context.doubts.symbols.setdefault(name, (atom.place, f"{name} may be a term of {stem}_n; {advice}"))
    if not is_word:
        context.doubts.indexed.setdefault(name, (atom.place, complaint, inside))
