"""Sums, products, extremes, integrals, limits, derivatives, residues and coefficients, and how far each reaches.

An integral reaches to its differential. The others take the product that follows them, up to the next + or -.
"""

from dataclasses import replace

from asymptotix.reading.latex.atoms import NAMES, Atom, is_sum, split
from asymptotix.reading.latex.context import Context, Cursor
from asymptotix.reading.latex.letters import variable_of
from asymptotix.reading.latex.notation import ARROWS, DIFFERENTIALS, EXTREMES
from asymptotix.reading.latex.ranges import Ranges
from asymptotix.reading.latex.tokens import refuse
from asymptotix.trusted.language.combining import extreme, is_finite_range, over, product, restricted, total
from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.declarations import Running
from asymptotix.trusted.language.dots import multiplied
from asymptotix.trusted.language.propositions import all_of, carries, conjuncts, in_range
from asymptotix.trusted.language.sorts import OMEGA, plain_name
from asymptotix.trusted.language.terms import (
    BINDING,
    INFINITY,
    MINUS_INFINITY,
    ONE,
    PI,
    ZERO,
    Term,
    at,
    is_divisor,
    is_infinite,
    make,
    mul,
    reciprocal,
)


def read_binder(reader: Cursor, atom: Atom) -> Term:
    if atom.kind == "frac":
        return _derivative(reader, atom)
    if atom.kind == "bracket":
        power = atom.inside[0]
        variable = _variable([replace(power, sup=None)], atom)
        return make("Coeff", _body(reader, variable), variable, reader.read(power.sup or [], atom))
    if atom.text == r"\int":
        return _integral(reader, atom)
    if atom.text in (r"\lim", r"\Res") and atom.sup is not None:
        refuse(atom.place, f"a superscript on {atom.text} is not read")
    if atom.text == r"\lim":
        approach = read_approach(atom.sub or [], reader.context, atom.place)
        return limit_of(_body(reader, approach.variable), approach, atom.place)
    if atom.text == r"\Res":
        variable, point = _assignment(reader, atom)
        return make("Residue", _body(reader, variable), variable, point)
    return _total(reader, atom)


def _total(reader: Cursor, atom: Atom) -> Term:
    head, ranges = "Sum" if atom.text == r"\sum" else "Product", Ranges(atom, reader.context, are_counted=True)
    factors = _factors_in(reader, ranges.context)
    if head == "Product":
        _refuse_last_factor(factors, ranges, r"\prod")
    body = multiplied(factors)
    if conditions := [condition for running in ranges.found for condition in _beyond_span(running)]:
        body = restricted(head, body, all_of(*conditions))
    for running in reversed(ranges.found):
        if len(running.span) == 1 and not is_finite_range(running.span):
            refuse(atom.place, f"{atom.text} runs over integers or a finite set, not over a measure")
        body = over(head, body, running.variable, running.span)
    return body


def _beyond_span(running: Running) -> list[Term]:
    variable, span = running.variable, running.span
    given = conjuncts(in_range(variable, *span) if len(span) == 2 else carries(span[0], variable))
    return [part for part in conjuncts(running.condition) if part not in given]


def _refuse_last_factor(factors: list[Term], ranges: Ranges, name: str) -> None:
    if len(factors) > 1 and not any(factors[-1].has(running.variable) for running in ranges.found):
        refuse(
            ranges.place, f"it is not clear whether the last factor stands inside {name}; add brackets, or put it first"
        )


def is_extreme(atom: Atom, after: Atom) -> bool:
    """Whether a supremum, a maximum or the like has a range, and not a list of arguments."""
    if atom.kind != "function" or atom.text not in EXTREMES:
        return False
    is_set_builder = after.is_bracket("{") and any(part.is_sign(":", "mid") for part in after.inside)
    return atom.sub is not None or is_set_builder or atom.text not in ("min", "max")


def read_extreme(reader: Cursor, atom: Atom) -> Term:
    word, subscripts = EXTREMES[atom.text], reader.context.doubts.subscripts
    if atom.sub is None:
        bracket = reader.pop()
        runs = split(bracket.inside, (":", "mid"))[0] if bracket.is_bracket("{") and bracket.is_plain else []
        if len(runs) != 2:
            refuse(atom.place, rf"give the range, as in \{atom.text}_{{x \in K}} or \{atom.text} \{{f(x) : x \in K\}}")
        ranges = Ranges(replace(atom, sub=runs[1]), reader.context, are_counted=False)
        start, body = len(subscripts), ranges.context.read(runs[0], atom.place)
    else:
        ranges, start = Ranges(atom, reader.context, are_counted=False), len(subscripts)
        if reader.peek().is_bracket("[", "{"):
            _round_brackets(reader)
        factors = _factors_in(reader, ranges.context)
        _refuse_last_factor(factors, ranges, atom.text)
        body = multiplied(factors)
    found = ranges.settled(subscripts[start:], is_attained=word not in ("Sup", "Inf"))
    if not any(body.has(running.variable) for running in found) and any(body.free & r.condition.free for r in found):
        refuse(atom.place, f"it is not clear which letter {atom.text} runs over; write that letter first in the range")
    if word.startswith("Arg") and (found[1:] or (atom.sub and reader.peek().is_sign("+", "-"))):
        refuse(atom.place, f"{atom.text} is read with one variable, and with brackets around a sum")
    for place, running in reversed(list(enumerate(found))):
        if any(running.condition.has(other.variable) for other in found[:place]):
            refuse(atom.place, f"the range of one variable of {atom.text} depends on another; write one for each")
        body = extreme(word, body, running.variable, running.condition, is_finite=is_finite_range(running.span))
    return body


def _variables_of(binder: Term) -> list[str]:
    """That of a binder, and of each that stands directly inside it, as in a sum over i and j."""
    first, *_ = binder.args or (binder,)
    if binder.head not in BINDING:
        return _variables_of(first) if binder.args and (first.head == "Lambda" or binder.head == "Tuple") else []
    is_closing = binder.head != "Derivative" and binder.variable != OMEGA
    return [binder.variable.name, *_variables_of(first)] if is_closing else []


def refuse_escaped_variables(terms: list[Term], start: Atom, printed: set[Term]) -> None:
    """In lim f(x) + g(x) the author may mean g to stand inside."""
    closed: set[str] = set()
    for term in terms:
        for name in map(plain_name, sorted(closed & term.free)):
            refuse(start.place, f"{name} stands again after its sum, integral, limit or extreme ends; add brackets")
        closed.update(name for part in term.factors if part in printed for name in _variables_of(part))


def _variable(atoms: list[Atom], owner: Atom) -> Term:
    variable = variable_of(atoms[0]) if len(atoms) == 1 else None
    if variable is None:
        refuse(owner.place, "expected one letter as the variable")
    return variable


def _round_brackets(reader: Cursor) -> None:
    """The next brackets only group, unless they are those of an evaluation or do not match."""
    bracket = reader.peek()
    if bracket.closer == bracket.text and not (bracket.sub and bracket.sup):
        reader.atoms[reader.position] = replace(bracket, text="(", closer="(")


def _factors_in(reader: Cursor, inner: Context) -> list[Term]:
    outer, reader.context = reader.context, inner
    after = reader.peek(1)
    if reader.peek().is_bracket("[", "{") and is_sum(reader.peek().inside) and after.kind == "end":
        _round_brackets(reader)
    sign = [-ONE] if reader.peek().is_sign("-") and reader.pop() else []
    first, *others = reader.factors()
    reader.context = outer
    return [product([*sign, first]), *others]


def _factors(reader: Cursor, variable: Term) -> list[Term]:
    return _factors_in(reader, reader.context.binding(variable))


def _body(reader: Cursor, variable: Term) -> Term:
    return multiplied(_factors(reader, variable))


def _assignment(reader: Cursor, atom: Atom) -> tuple[Term, Term]:
    sides, signs = split(atom.sub or [], "=")
    if len(sides) != 2 or not signs[0].is_plain:
        refuse(atom.place, "expected a subscript such as x = 0")
    return _variable(sides[0], atom), reader.read(sides[1], atom)


def read_evaluation(reader: Cursor, bracket: Atom) -> Term:
    """F at a point, or between two. Without `x =`, the variable is that of the display's last integral."""
    sides, _ = split(bracket.sub or [], "=")
    variable = _variable(sides[0], bracket) if len(sides) == 2 else reader.context.doubts.integrated
    if variable is None or bracket.sub is None or (len(sides) != 2 and bracket.sup is None):
        refuse(bracket.place, "name the variable of this evaluation, with a subscript such as x = 0")
    body = reader.context.binding(variable).read(bracket.inside, bracket.place)
    if not body.has(variable):
        refuse(bracket.place, f"what is evaluated has no {variable}; name its variable, with a subscript such as x = 0")
    points = [_point(reader, script, variable, bracket) for script in (bracket.sup, bracket.sub) if script]
    if len(points) == 1:
        return at(body, variable, points[0])
    upper, lower = points
    return total([_end_value(body, variable, upper, -ONE), -_end_value(body, variable, lower, ONE)])


def _point(reader: Cursor, script: list[Atom], variable: Term, bracket: Atom) -> Term:
    *named, point = split(script, "=")[0]
    if [_variable(name, bracket) for name in named] not in ([], [variable]):
        refuse(bracket.place, f"both ends of this evaluation must be values of {variable}")
    return reader.read(point, bracket)


def _end_value(body: Term, variable: Term, end: Term, side: Term) -> Term:
    """An antiderivative at an end of its range, where x log x, say, has only a limit."""
    value = at(body, variable, end)
    is_singular = any(part == make("log", ZERO) or (is_divisor(part) and part.base == ZERO) for part in value.walk())
    if is_infinite(end) or is_singular or reciprocal(ZERO) in value.walk():
        return make("Limit", body, variable, end, ONE if is_infinite(end) else side)
    return value


def _is_set(atoms: list[Atom], name: str) -> bool:
    return len(atoms) == 1 and (atoms[0].kind, atoms[0].text) == ("set", name) and atoms[0].is_plain


def _ends_in_differential(atoms: list[Atom]) -> bool:
    if len(atoms) < 2 or not (atoms[-2].is_letter(*DIFFERENTIALS) and atoms[-2].is_plain):
        return False
    return variable_of(atoms[-1]) is not None and all(part.kind == "number" for part in atoms[-1].sub or [])


def _differential_ends(reader: Cursor) -> set[int]:
    r"""The positions of the variables of the differentials ahead.

    Where d is also a number, as in d\,r\,dr, those count that look most like differentials, if they are enough for
    the integrals: first those with an upright d, then those with no space after it.
    """
    atoms, clarity = reader.atoms, dict[int, int]()
    for position in range(reader.position, len(atoms)):
        atom = atoms[position]
        if atom.kind == "frac" and _ends_in_differential(atom.inside) and not is_derivative(atom):
            clarity[position] = _clarity(*atom.inside[-2:])
        elif position > reader.position and _ends_in_differential(atoms[position - 1 : position + 1]):
            clarity[position] = _clarity(atoms[position - 1], atom)
            if not atom.is_spaced:
                clarity.pop(position - 1, None)  # the second d of ddr is no variable
    if "d" not in reader.context.doubts.stated | reader.context.vocabulary.symbols:
        return set(clarity)
    needed = 1 + sum(atom.text == r"\int" for atom in atoms[reader.position :])
    least = min(sorted(clarity.values(), reverse=True)[:needed], default=0)
    return {position for position in clarity if clarity[position] >= least}


def _clarity(d: Atom, variable: Atom) -> int:
    if not d.is_letter("d"):
        return 2
    return 0 if variable.is_spaced else 1


def _integral(reader: Cursor, atom: Atom) -> Term:
    if atom.sub and atom.sup:
        ends = [reader.read(atom.sub, atom), reader.read(atom.sup, atom)]
    elif atom.sub and _is_set(atom.sub, "R"):
        ends = [MINUS_INFINITY, INFINITY]
    else:
        refuse(atom.place, r"give both ends of the integral, as in \int_a^b")
    inside: list[Atom] = []
    waiting, one = 1, Atom("number", "1", atom.place)
    reader.differentials = reader.differentials or _differential_ends(reader)
    while waiting:
        inside.append(last := reader.pop())
        if last.kind == "end":
            refuse(atom.place, "this integral has no differential, such as dx, outside brackets")
        waiting += (last.text == r"\int") - (reader.position - 1 in reader.differentials)
    if is_above := last.kind == "frac":
        if not last.is_plain or is_sum(last.inside):
            refuse(last.place, "the differential is no factor of this fraction; write it after the fraction")
        variable = _variable(last.inside[-1:], atom)
        inside[-1] = replace(last, parts=[last.inside[:-2] or [one], last.parts[1]])
    else:
        variable, inside = _variable([last], atom), inside[:-2]
    reader.context.doubts.integrated = variable
    if inside and inside[-1].is_sign("*"):
        inside.pop()
    if reader.peek().is_bracket("(") and not is_above and not is_sum(reader.peek().inside) and reader.peek().is_plain:
        refuse(last.place, f"d{variable}(...) may be a measure; write the integral with its density")
    outer, reader.context = reader.context, reader.context.integrating(variable)
    if inside:
        body = reader.read(inside, atom)
    elif reader.starts_factor():  # the differential comes first
        body = _body(reader, variable)
    else:
        body = ONE
    reader.context = outer
    return make("Integral", body, variable, *ends)


def read_approach(atoms: list[Atom], context: Context, place: str) -> Approach:
    sides, arrows = split(atoms, ARROWS)
    if len(arrows) != 1 or not sides[1] or not arrows[0].is_plain:
        refuse(place, r"write a limit as n \to \infty or x \to 0^+")
    point, sign = sides[1], arrows[0].text[2:]
    if point[-1].is_sign("+", "-"):
        point, sign = point[:-1], point[-1].text
    elif len(marks := point[-1].sup or point[-1].sub or []) == 1 and marks[0].is_sign("+", "-"):
        bare = replace(point[-1], sup=None) if point[-1].sup else replace(point[-1], sub=None)
        point, sign = [*point[:-1], bare], marks[0].text
    is_contrary = arrows[0].text[2:] not in ("", sign)
    if is_contrary or (len(point) > 1 and point[-1].text == "0" and point[-2].is_sign("+", "-")):
        refuse(place, r"write a one-sided limit as x \to 0^+")
    side = {"+": 1, "-": -1, "": 0}[sign]
    return Approach.to(_variable(sides[0], arrows[0]), context.read(point, place), side)


def limit_of(body: Term, approach: Approach, place: str) -> Term:
    """A limit along the reals. Its side is 0 if it is from both, and the statement must then spell that out."""
    variable = approach.variable
    if any(part.head in ("Call", "Mean", "Sup", "Inf") and part.has(variable) for part in body.walk()):
        refuse(place, r"\lim is read only of an explicit function; write a_n \to c, with 'limit n -> oo'")
    for part in body.walk() if approach.point == INFINITY else ():
        is_periodic = part.head in ("sin", "cos", "tan", "cot") and any(
            {PI, variable} <= set(summand.factors) for summand in part.argument.summands
        )
        alternates = part.head == "pow" and repr(part.base).startswith("-") and part.exponent.has(variable)
        if variable.name in tuple("jklmnN") and (is_periodic or alternates):
            refuse(place, f"this limit may differ between integer and real {variable}; state it with an O-term")
    return make("Limit", body, variable, approach.point, ONE if is_infinite(approach.point) else approach.side)


def _is_d(atom: Atom) -> bool:
    return (atom.is_letter(*DIFFERENTIALS) or atom.text == r"\partial") and atom.sub is None and not atom.primes


def is_derivative(atom: Atom) -> bool:
    if atom.kind != "frac" or not all(atom.parts):
        return False
    above, below = atom.parts
    return _is_d(above[0]) and _is_d(below[0]) and len(below) > 1 and below[1].kind in NAMES


def _derivative(reader: Cursor, atom: Atom) -> Term:
    (d, *above), below = atom.parts
    order, power = (ONE if part.sup is None else reader.read(part.sup, atom) for part in (d, below[1]))
    form = r"write a derivative as \frac{d}{dx} or \frac{d^2}{dx^2}, followed by the function"
    if len(below) != 2 or order != power or (order.integer or 0) < 1 or not (atom.is_plain and below[0].is_plain):
        refuse(atom.place, form)
    variable, first = _variable([replace(below[1], sup=None)], atom), reader.peek()
    if above:
        function = reader.context.binding(variable).read(above, atom.place)
        may_be_quotient = d.is_letter("d") and (above[0].kind == "letter" or "d" in reader.context.doubts.stated)
        if is_sum(above) or may_be_quotient or not function.has(variable):
            refuse(atom.place, form)
        reader.context.doubts.numbers.add(variable.name)
        return make("Derivative", function, variable, order, variable)
    if first.is_bracket("[", "{"):
        _round_brackets(reader)
    factors = _factors(reader, variable)
    if first.is_bracket("(", "[", "{") and len(factors) > 1:
        refuse(atom.place, "it is not clear whether the derivative ends with its bracket; add brackets")
    if not mul(*factors).has(variable):
        refuse(
            atom.place, f"what is differentiated has no {variable}; mark 'define y = ...' to say how it depends on it"
        )
    reader.context.doubts.numbers.add(variable.name)
    return make("Derivative", mul(*factors), variable, order, variable)


def is_coefficient(atom: Atom, after: Atom) -> bool:
    """Whether this is the [z^n] that extracts a coefficient from what follows."""
    is_power = atom.is_bracket("[") and len(atom.inside) == 1 and atom.inside[0].kind == "letter" and atom.inside[0].sup
    return bool(is_power) and atom.is_plain and atom.closer == "[" and (after.kind != "sign" and after.kind != "end")
