"""A name with its indices and arguments, as a term. With `unfolds`, its definition takes its place."""

import re
from collections.abc import Iterator
from dataclasses import replace
from string import ascii_letters

from asymptotix.reading.latex.atoms import (
    GROUPING,
    NAMES,
    Atom,
    has_relation,
    is_single,
    is_sum,
    printed_word,
    split,
    standing_for,
)
from asymptotix.reading.latex.chance import generated_by
from asymptotix.reading.latex.context import Cursor
from asymptotix.reading.latex.declared import lambda_of, stand_in_for
from asymptotix.reading.latex.letters import FURTHER_ORDERS, ORDER_SIGNS, is_labelled, name_of
from asymptotix.reading.latex.linear import OF_MATRICES
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.kinds import IDENTITIES
from asymptotix.reading.paper.matrices import is_pseudoinverse, read_spectral_value
from asymptotix.reading.paper.means import event_of
from asymptotix.reading.paper.optimisation import at_argument, is_function, is_proximal, read_customary
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import INDEX_LETTERS, SORTS, Place
from asymptotix.reading.paper.printed import enclosed, is_lone_argument, latex_of, letters_in, sides_of
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.setting import Setting
from asymptotix.reading.paper.totals import end_of_summand
from asymptotix.reading.paper.uses import Key, Use, acronym_at, has_digest, head_of, is_transposed
from asymptotix.reading.paper.usual_meanings import usual_value
from asymptotix.trusted.language.combining import called, checked, put_in, raised, sort_as_written
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import all_of, only_if
from asymptotix.trusted.language.sorts import (
    COMMON,
    FIELD,
    OMEGA,
    REAL,
    TRUTH,
    Kind,
    declared,
    sort_of_name,
    space_term,
)
from asymptotix.trusted.language.terms import PI, E, Term, fresh_symbol, is_infinite, make, number, symbol

Q = Quality
_DEEPEST_UNFOLDING = 4
_LARGEST_UNFOLDED = 400
_COMPOSING = re.compile(r"\b(?:compos|iterat|kernel|transition|operator|permutation|matri)")


def _may_be_product_measure(atoms: list[Atom], place: Place) -> bool:
    """As P^n is, under a divergence."""
    (first, *rest), habits = atoms, place.setting.usage.notation.near
    is_measure = first.kind == "letter" and first.text.partition("_")[0] in ("P", "Q", "D", "mu", "nu")
    is_count = printed_word(first.sup or []) in ("n", "m", "k", "N")
    return not rest and is_measure and is_count and not habits.number[head_of(first)]


def _argument(place: Place, atoms: list[Atom], owner: Atom) -> Term:
    if not atoms:
        refuse(owner.place, "an argument is missing")
    is_tuple = len(atoms) == 1 and atoms[0].is_bracket("(") and split(atoms[0].inside, ",")[1]
    has_times = any(atom.piece is not None and atom.piece.text == r"\times" for atom in atoms)
    if has_times and not any(atom.kind == "number" for atom in atoms):
        return place.opaque(atoms, REAL, r"this \times may be a product of sets or of measures")
    if _may_be_product_measure(atoms, place):
        return place.opaque(atoms, REAL, "this power may be a product of measures")
    term = place.read(atoms, owner.place)
    if sort_as_written(term).kind is Kind.ROW or (is_tuple and not term.free) or is_infinite(term):
        refuse(owner.place, "this argument is not read")
    return term


def _parameter_letters(use: Use, definition: Scoped) -> list[str | None]:
    runs, parameters = [*use.indices, *use.arguments], definition.statement.parameters
    return [head_of(run[0]) if len(run) == 1 and head_of(run[0]) in parameters else None for run in runs]


def _is_event(place: Place, use: Use) -> bool:
    head, setting = head_of(use.atom), place.setting
    return head in place.events or (Q.EVENT in setting.qualities(head) and setting.has_means and not use.bracket)


def _unfolded(place: Place, use: Use, arguments: list[Term]) -> Term | None:
    setting, notation = place.setting, place.setting.usage.notation
    for definition in setting.definitions(head_of(use.atom)):
        (left, right), _ = sides_of(definition.statement.atoms)
        own = notation.lone_use(left)
        if own is None or definition in place.unfolding or place.unfolding[_DEEPEST_UNFOLDING:]:
            continue
        if own.key != use.key:
            is_of_functions = use.key == own.key._replace(arguments=1) and not use.indices
            if is_of_functions and (printed_value := at_argument(place, right, arguments[0])):
                setting.trace.definitions[definition] = None
                return replace(place, unfolding=(*place.unfolding, definition)).read(printed_value, use.atom.place)
            continue
        letters = _parameter_letters(own, definition)
        pairs = zip(letters, [*own.indices, *own.arguments], [*use.indices, *use.arguments], strict=True)
        if any(
            letter is None and (latex_of(a) != latex_of(b) or letters_in(b) & place.bound) for letter, a, b in pairs
        ):
            continue
        printed = list(map(latex_of, (*use.indices, *use.arguments)))
        if any(
            letter not in (None, *INDEX_LETTERS) and run in INDEX_LETTERS
            for letter, run in zip(letters, printed[: len(use.indices)], strict=False)
        ):
            continue  # an index stands where the definition has a parameter, so it is another family
        is_same = printed == list(map(latex_of, (*own.indices, *own.arguments))) and not definition.statement.over
        is_same &= not any(letters_in(run) & place.moving for run in (*use.indices, *use.arguments))
        values = {letter: value for letter, value in zip(letters, arguments, strict=True) if letter and not is_same}
        for own_run, run in zip(own.indices, use.indices, strict=True):  # as in D_f, which is about this very f
            if latex_of(own_run) == latex_of(run) and is_function(place, run[0]) and run[0].text not in place.bound:
                values.pop(head_of(run[0]), None)
        before = setting.trace.copy()
        for key, kind in setting.usage.paper.usage(definition.passage.stretch.unit).kinds.items():
            if key not in setting.keys.values() and key.name in letters_in(right) and key.name not in place.bound:
                setting.kinds.setdefault(key, kind)
        body = _body_at(place, definition, right, values, is_index=not use.arguments, is_event=_is_event(place, use))
        if (
            body is not None
            and setting.kinds.get(use.key) in (None, Kind.NUMBER, sort_as_written(body).kind)
            and body.size < _LARGEST_UNFOLDED
            and setting.trace.opaque.keys()
            <= before.opaque.keys() | (setting.trace.opaque.keys() if len(right) > 2 else set())
        ):
            setting.trace.definitions[definition] = None
            return body
        setting.trace = before
    return None


def _body_at(
    place: Place, definition: Scoped, body: list[Atom], values: dict[str, Term], *, is_index: bool, is_event: bool
) -> Term | None:
    """The arguments must lie where the definition holds. An index is taken to be in its range."""
    parameters = [declared(sort_as_written(value), f"{letter} as a parameter") for letter, value in values.items()]
    variables = {**place.variables, **dict(zip(values, parameters, strict=True))}
    inner = replace(place, variables=variables, unfolding=(*place.unfolding, definition), events=frozenset())
    is_set = body[0].is_bracket("{") and not is_event
    if is_set or body[0].text in ("argmin", "argmax") or is_proximal(body[0]):
        return None
    ranges = [each for each in definition.statement.over if each.atoms and not any(s.ends for s in each.subjects)]
    leading = [each for each in ranges if not each.is_trailing and not each.is_attached]
    settings = [each for each in leading if each.subject_names.isdisjoint(definition.statement.parameters)]
    ranges = [each for each in ranges if each not in settings]  # as in "for c > 0, let y = x - c g"
    bounds = [atoms for each in ranges if not is_index and _is_bound(each.atoms) for atoms in one_by_one(each.atoms)]
    bounds += [atoms for each in settings if _is_bound(each.atoms) for atoms in one_by_one(each.atoms)]
    if any(not values.keys() & each.subject_names for each in ranges):
        return None
    value = event_of(inner, body, body[0]) if is_event else inner.read(body, body[0].place)
    term, *conditions = (
        put_in(part, parameters, list(values.values()))
        for part in (value, *(inner.proposition(atoms, body[0].place) for atoms in bounds))
    )
    if (place.means and conditions) or any(not condition.free.isdisjoint(place.bound) for condition in conditions):
        return only_if(all_of(*conditions), term)
    place.setting.trace.obligations += conditions
    return term


def one_by_one(atoms: list[Atom]) -> list[list[Atom]]:
    """The relations that one such as p, q > 0 stands for."""
    (first, *_), _ = sides_of(atoms)
    return [[*item, *atoms[len(first) :]] for item in split(first, ",")[0]]


def _is_bound(atoms: list[Atom]) -> bool:
    sides, signs = sides_of(atoms)
    is_space = signs[-1].is_sign("in") and not (
        sides[-1] and sides[-1][0].is_bracket("(", "[") and sides[-1][0].is_plain
    )
    return not is_space


def _use_at_point(place: Place, function: Atom, point: Term) -> Use:
    use = place.setting.usage.notation.use_at([function], 0)
    return replace(use, key=use.key._replace(arguments=1), bracket=enclosed([standing_for(point, function.place)]))


def _derivative(place: Place, use: Use, arguments: list[Term]) -> Term | None:
    """f'(x) or f^{(3)}(x), where f has a formula and no text gives the name another meaning."""
    atom, setting = use.atom, place.setting
    is_bracketed = use.key.upper == use.key.arguments == 1 and bool(atom.sup and atom.sup[0].is_bracket("("))
    order = arguments[-2].integer if is_bracketed else 0 if atom.sup else atom.primes
    if not order or use.key.arguments != 1 or sort_as_written(arguments[-1]) != REAL or use.bracket is None:
        return None
    if atom.primes and (setting.definitions(head_of(atom)) or Q.DESCRIBED in setting.qualities(head_of(atom))):
        return None
    variable = fresh_symbol("u", set(ascii_letters) | place.moving)
    function, indices = replace(atom, primes=0, sup=None), arguments[: use.key.lower]

    def value_at(point: Term) -> Term | None:
        plain = _use_at_point(place, function, point)
        return usual_value(place, plain, [*indices, point]) or _unfolded(place, plain, [*indices, point])

    def derivative() -> Term:
        is_in_domain, obligations = value_at(arguments[-1]) is not None, list(setting.trace.obligations)
        if not is_in_domain or (body := value_at(variable)) is None or not body.has(variable):
            refuse(atom.place, "this derivative is not read")
        setting.trace.obligations = obligations
        return checked(make("Derivative", body, variable, number(order), arguments[-1]))

    found = place.attempt(derivative)
    return found if isinstance(found, Term) else None


def _is_real(name: str, place: Place) -> bool:
    """Whether a bound variable runs through real numbers, as that of an integral does."""
    return name in place.integrated and sort_as_written(place.variables[name]) == REAL


def term_of(place: Place, use: Use, arguments: list[Term]) -> Term:
    setting, head, key = place.setting, head_of(use.atom), use.key
    is_bound = use.atom.text in place.bound
    readers = (usual_value, _unfolded, _derivative) if setting.unfolds(head) else (usual_value,)
    for read in () if is_bound else readers:
        if (term := read(place, use, arguments)) is not None:
            return term
    if Q.OTHER_OBJECT in setting.qualities(head):
        setting.trace.provisos[f"{key.name} is a real number"] = None
    notation = setting.usage.notation
    if use.atom.primes and use.bracket and setting.usage.support(head) is None:
        setting.trace.doubts[f"{key.name} may be a derivative, and is read as an unknown function"] = None
    is_point = key == Key(f"{use.atom.text}_star") and head[0].islower() and not notation.near.called[use.atom.text]
    is_timed = len(use.indices) == 1 and letters_in(use.indices[0]) in ({"t"}, {"k"})
    is_point |= is_timed and setting.kinds.get(key) is Kind.VECTOR and not letters_in(use.indices[0]) & place.bound
    is_point |= (
        bool(use.indices)
        and not use.labels
        and setting.kinds.get(key) is setting.kinds.get(Key(key.name)) is Kind.VECTOR
    )
    printed = [replace(use.atom, sub=use.labels or None, sup=None)]
    further = place.bound_among(printed) if place.moving and not is_point else []
    hidden = place.hidden_variables(head, has_arguments=bool(arguments))
    further += [place.variables.get(name, symbol(name)) for name in sorted(hidden)]
    is_variable = OMEGA in place.means and head[0].isupper()  # R(ω) is the random variable R
    if use.bracket is None and notation.near.called[head] and not notation.near.number[head] and not is_variable:
        taken = (name for name in sorted(place.bound) if notation.may_take(head, name) or _is_real(name, place))
        further += [place.variables[name] for name in taken if name not in notation.near.number]
        setting.trace.doubts[f"{key.name} is a function, and stands with no argument"] = None
    further = [
        term
        for term in dict.fromkeys(further)
        if term not in arguments and (use.bracket or use.indices or term.name != key.name)
    ]
    is_field = place.is_field(head) and use.bracket is None
    chance = [] if is_field else place.chance_variables(head)
    if place.means and not is_field and head in setting.presumed - place.drawn and not (use.bracket and arguments):
        setting.trace.specialise(f"{key.name} is not random")
    is_event = _is_event(place, use)
    if is_event and not is_field and OMEGA not in chance:
        chance.append(OMEGA)
    everything = [*further, *arguments, *chance]
    name = setting.spelling(key, len(everything), (*map(str, further), *map(str, chance)))
    result = TRUTH if is_event else SORTS.get(setting.kinds.get(key, Kind.NUMBER), REAL)
    term = setting.applied(name, FIELD if is_field else result, everything, list(map(sort_as_written, everything)))
    setting.keys[term.args[0].name if term.args else term.name] = key
    if has_digest(key.name):
        setting.legend.setdefault(name, latex_of([replace(use.atom, sup=None) if use.power else use.atom]))
    setting.trace.uses.setdefault(key, use)
    return term


def note_commuting(place: Place, factors: list[Term]) -> None:
    """Where the text speaks of matrices or the like, a product says which of its names are only taken for numbers."""
    setting, usage = place.setting, place.setting.usage
    if len(factors) < 2 or not usage.has_noncommuting_things:
        return

    def is_unsure(key: Key) -> bool:
        is_special = key.name[0].isupper() or Q.DESCRIBED in setting.qualities(key.name)
        return is_special and key not in setting.kinds and not usage.notation.section.number[key.name]

    keys = [[setting.keys[name] for name in _operands(factor) if name in setting.keys] for factor in factors]
    unsure = [list(filter(is_unsure, own)) for own in keys]
    are_matrices = [any(setting.kinds.get(key) is Kind.MATRIX for key in own) for own in keys]
    if sum(bool(own) or is_matrix for own, is_matrix in zip(unsure, are_matrices, strict=True)) > 1:
        setting.trace.provisos.update(dict.fromkeys(f"{key.name} is a number" for own in unsure for key in own))


def _operands(term: Term) -> Iterator[str]:
    """The names that arithmetic combines, and not those that stand as arguments."""
    if term.head in ("add", "mul", "pow"):
        yield from (name for arg in term.args[: 1 if term.head == "pow" else None] for name in _operands(arg))
    elif term.head in ("symbol", "Call"):
        yield (term.args[0] if term.args else term).name


def _is_square_argument(atom: Atom) -> bool:
    return atom.is_bracket("[") and atom.is_plain and is_single(atom.inside)


def _is_coordinate_for_vector(use: Use, arguments: list[Term], setting: Setting) -> bool:
    """Whether a function of vectors seems to get a coordinate. Then [x]_t is notation of the author's own."""
    called_so = (sort_of_name(name) for name, key in setting.keys.items() if key == use.key)
    takes_vector = any(each.kind is Kind.VECTOR for sort in called_so for each in sort.parameters)
    return takes_vector and arguments[-1].head == "Coordinate"


def _is_squared_function(use: Use, place: Place) -> bool:
    """Whether f^2(x) is f(x)^2: not if it has a definition of its own, or where maps are composed."""
    setting, atom = place.setting, use.atom
    if printed_word(atom.sup or []) != "2" or use.key.upper or use.bracket is None or not use.bracket.is_plain:
        return False
    plain = setting.usage.notation.use_at([replace(atom, sup=None), use.bracket], 0)
    is_own = any(each.statement.subjects[0].atoms[0].sup for each in setting.definitions(head_of(atom)))
    is_number = setting.kinds.get(plain.key, Kind.NUMBER) is Kind.NUMBER and plain.key in setting.usage.constraints.uses
    return is_number and not is_own and not _COMPOSING.search(setting.usage.text)


def read_name(reader: Cursor, place: Place) -> Term:
    """The name just before the reader's position."""
    position, setting = reader.position - 1, place.setting
    atom, notation = reader.atoms[position], setting.usage.notation
    whole = name_of(atom if atom.sup is None or is_labelled(atom) else replace(atom, sup=None))
    use = notation.use_at(reader.atoms, position)
    is_vector = setting.kinds.get(use.key) is Kind.VECTOR
    if is_vector and use.power and not is_transposed(atom) and letters_in(use.power) - {"T"}:
        use = notation.use_at(reader.atoms, position, is_iterate=True)
        setting.kinds.setdefault(use.key, Kind.VECTOR)
    if (
        whole in place.variables
        and not use.bracket
        and not use.key.upper
        and (use.power or not atom.sup or is_labelled(atom))
    ):
        return reader.raised(place.variables[whole or ""], Atom("letter", atom.text, atom.place, sup=use.power))
    if notation.is_acronym(reader.atoms, position):
        refuse(atom.place, f"{acronym_at(reader.atoms, position)} may be one name")
    if atom.text[0].isupper() and printed_word(use.power or []) == "c" and not notation.near.operand["c"]:
        refuse(atom.place, "this may be a complement")
    if _is_squared_function(use, place):
        setting.trace.provisos[f"{latex_of([atom])}(...) is the square of a value"] = None
        reader.atoms[position] = replace(atom, sup=None)
        try:
            return raised(read_name(reader, place), number(2))
        finally:
            reader.atoms[position] = atom
    if (special := read_customary(reader, place, atom) or _special(reader, place, use)) is not None:
        return special
    if atom.kind != "letter" and use.bracket is None and reader.starts_factor() and reader.peek().kind != "operator":
        refuse(atom.place, f"{latex_of([atom])} may be an operator, or words")
    if atom.is_letter("Pi", "Sigma") and use.indices and setting.kinds.get(use.key) is not Kind.MATRIX:
        following = reader.atoms[reader.position : end_of_summand(reader.atoms, position)]
        if letters_in(atom.sub or []) & letters_in(following) - place.bound:
            refuse(atom.place, f"{latex_of([atom])} may stand for a sum or a product")
    reader.position += use.width - 1
    earlier = set(setting.trace.doubts)
    arguments = [_argument(replace(place, events=frozenset()), run, atom) for run in (*use.indices, *use.arguments)]
    doubts = {doubt: setting.trace.doubts.pop(doubt) for doubt in list(setting.trace.doubts) if doubt not in earlier}
    may_be_factor = notation.section.operand[head_of(atom)] and not notation.near.called[head_of(atom)]
    if may_be_factor and use.bracket and use.bracket.sup and is_sum(use.bracket.inside) and len(use.arguments) == 1:
        refuse(atom.place, f"{atom.text}(...)^n may be a power of a value, or a product")
    is_measured = reader.peek().is_bracket("{") and has_relation(reader.peek().inside)
    if is_measured or (use.bracket and _is_coordinate_for_vector(use, arguments, setting)):
        refuse(atom.place, "this may be a function's value")
    term = term_of(place, use, arguments)
    if term.free & free_in(arguments):  # the definition of D(P, Q) may speak of P(x) alone
        setting.trace.doubts |= doubts
    if use.bracket and (is_lone_argument(reader.peek()) or _is_square_argument(reader.peek())):
        refuse(atom.place, "this may be a function's value")
    if use.bracket:
        return reader.raised(term, use.bracket)
    return reader.raised(term, Atom("letter", atom.text, atom.place, sup=use.power))


def _special(reader: Cursor, place: Place, use: Use) -> Term | None:
    """A constant, an order, or an operator on matrices, unless the paper has given the letter its own meaning."""
    atom, bracket, setting = use.atom, reader.peek(), place.setting
    notation, is_own = setting.usage.notation, bool(setting.definitions(head_of(atom))) or atom.text in place.bound
    if atom.is_letter("e") and atom.sub is None and not atom.primes and use.power and not is_transposed(atom):
        is_exponential = bool(letters_in(use.power) - {"T"}) or use.power[0].is_sign("-")
        if is_exponential and not (setting.kinds.get(Key("e")) is Kind.VECTOR or "e" in place.bound):
            return reader.raised(E, atom)
    if (is_own and atom.text not in OF_MATRICES) or atom.primes:
        return None
    if atom.is_letter("e", "pi") and use.key == Key(atom.text) and notation.is_constant(atom.text):
        return reader.raised(E if atom.text == "e" else PI, atom)
    order = ORDER_SIGNS.get(atom.text) or FURTHER_ORDERS.get(atom.text)
    if order and bracket.is_bracket(*GROUPING) and Q.FUNCTION not in setting.qualities(atom.text):
        if not atom.is_plain:
            refuse(atom.place, "an order with a script is not read")
        size = reader.arguments(reader.pop(), 1)
        return reader.raised(checked(make("O", *size)) if order == "O" else called(order, size), bracket)
    is_field = bool(place.unfolding) and all(map(place.is_field, place.unfolding[-1].statement.subject_names))
    if is_field and atom.is_letter("sigma") and atom.is_plain and bracket.is_bracket("("):
        return generated_by(reader.pop(), replace(place, means=(OMEGA,)))
    if atom.text in OF_MATRICES and atom.is_plain:
        is_enclosed = bracket.is_bracket(*GROUPING)
        (argument,) = reader.arguments(reader.pop(), 1) if is_enclosed else [reader.bare_argument(atom)]
        if is_enclosed and bracket.sup and OF_MATRICES[atom.text] == "trace" and len(bracket.inside) > 1:
            refuse(bracket.place, "tr(A)^n may be a power of the trace or of the matrix")
        return reader.raised(called(OF_MATRICES[atom.text], [argument]), bracket if is_enclosed else replace(atom))
    if atom.is_letter("lambda") and (end := printed_word(atom.sub or [])) in ("min", "max") and bracket.is_bracket("("):
        if end == "min" and setting.usage.paper.has_least_nonzero_eigenvalue:
            refuse(atom.place, "this may be the least eigenvalue that is not 0")
        term = called(f"lambda_{end}", reader.arguments(reader.pop(), 1))
        return reader.raised(reader.raised(term, replace(atom, sub=None)), bracket)
    if (value := read_spectral_value(reader, place, atom)) is not None:
        return value
    if is_pseudoinverse(place, atom) and use.bracket is None:
        base = place.read([replace(atom, sup=None)], atom.place)
        return reader.raised(base, replace(atom, sub=None)) if sort_as_written(base).kind is Kind.MATRIX else None
    is_identity = atom.text in IDENTITIES and use.bracket is None and setting.kinds.get(use.key) is Kind.MATRIX
    is_other = letters_in(atom.sub or []) & place.bound or setting.qualities(head_of(atom)) & {Q.FUNCTION, Q.SET}
    if is_identity and not is_other:
        return reader.raised(make("Identity", space_term(COMMON)), replace(atom, sub=None))
    return None


def read_increment(reader: Cursor, place: Place, sign: Atom, use: Use) -> Term:
    """Δx is a quantity of its own, of the sort of x. The reader stands at x."""
    reader.position += use.width
    if use.bracket and not use.bracket.is_plain:
        refuse(use.atom.place, "it is not clear of what this is an increment")
    sort = SORTS.get(place.setting.kinds.get(use.key, Kind.NUMBER), REAL)
    power = None if sort.kind is Kind.VECTOR and not is_transposed(use.atom) else use.power  # a vector has no powers
    printed = [replace(use.atom, sup=None) if power else use.atom, *([use.bracket] if use.bracket else [])]
    operator = Atom("unknown", latex_of([sign]), sign.place)
    term = place.opaque([operator, *printed], sort, f"{operator.text} before a letter is not read")
    return reader.raised(term, Atom("letter", use.atom.text, use.atom.place, sup=power))


def function_named(place: Place, atom: Atom, sort_of_argument: Term) -> Term:
    """The function that a letter such as f or f_t names, in an argument of the sort of the given one."""
    stand_in = stand_in_for(sort_as_written(sort_of_argument))
    use = _use_at_point(place, atom, stand_in)
    if use.power or atom.kind not in NAMES:
        refuse(atom.place, f"{latex_of([atom])} is not read as a function")
    indices = [place.read(run, atom.place) for run in use.indices]
    return lambda_of(term_of(place, use, [*indices, stand_in]), stand_in)


def read_gradient(reader: Cursor, place: Place, nabla: Atom) -> Term:
    r"""A Hessian of no formula, or a gradient with a script, is a quantity of its own at each point."""
    function, bracket = reader.pop(), reader.pop()
    if function.kind not in NAMES or not bracket.is_bracket("("):
        refuse(nabla.place, r"a gradient is read only as \nabla f(x)")
    points = reader.arguments(bracket)
    if nabla.is_plain and len(points) == 1 and sort_as_written(points[0]).kind is not Kind.MATRIX:
        return reader.raised(called("grad", [function_named(place, function, points[0]), points[0]]), bracket)
    if (
        printed_word(nabla.sup or []) == "2"
        and nabla.sub is None
        and [sort_as_written(p) for p in points] == [SORTS[Kind.VECTOR]]
    ):
        explicit = function_named(place, function, points[0]) if place.setting.unfolds(head_of(function)) else None
        if explicit and not any(part.head == "Call" and part.has(explicit.variable) for part in explicit.body.walk()):
            return reader.raised(called("hessian", [explicit, *points]), bracket)
    result = SORTS[Kind.MATRIX if printed_word(nabla.sup or []) == "2" else Kind.VECTOR]
    if nabla.sup and printed_word(nabla.sup) != "2":
        refuse(nabla.place, "a derivative of this order is not read")
    if any(sort_as_written(point).kind is Kind.MATRIX for point in points):
        refuse(nabla.place, "a gradient in a matrix is not read")
    place.setting.trace.doubts["a derivative is read as an unknown quantity"] = None
    stand_ins = [symbol(f"argument {n}") for n in range(len(points))]
    stand_ins = [declared(sort_as_written(point), each.name) for point, each in zip(points, stand_ins, strict=True)]
    term = place.unknown("derivative", [nabla, function], result, tuple(stand_ins))
    return reader.raised(put_in(term, stand_ins, points), bracket)
