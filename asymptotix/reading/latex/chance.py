r"""Means, probabilities, variances and indicators as they are printed, with what they are conditioned on.

A mean with no brackets takes the factors that follow it directly, so \mathbb{E} X^2 is the mean of the square.
"""

from dataclasses import replace
from itertools import pairwise

from asymptotix.reading.latex.atoms import GROUPING, NAMES, Atom, has_relation, is_dots, is_sum, split
from asymptotix.reading.latex.context import Context, Cursor, require_matching
from asymptotix.reading.latex.declared import kind_of_letter, mentions
from asymptotix.reading.latex.ranges import variable_in
from asymptotix.reading.latex.sets import holding
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.latex.vocabulary import CONDITIONAL_MEAN
from asymptotix.trusted.language.combining import (
    called,
    checked,
    indexed,
    mean,
    over,
    product,
    sort_as_written,
    total,
    variance,
)
from asymptotix.trusted.language.dots import DOTS, progression_in
from asymptotix.trusted.language.propositions import bound_by, in_range
from asymptotix.trusted.language.sorts import OMEGA, REAL, Kind
from asymptotix.trusted.language.terms import ONE, Term, make

BLACKBOARD_OPERATORS = {"E": "E", "P": "P", "V": "Var", "Var": "Var", "1": "Indicator", "I": "Indicator"}
OPERATOR_WORDS = {
    **dict.fromkeys(("E_bf", "E_rm", "E_sf", "E_bm"), "E"),
    **dict.fromkeys(("Pr", "Prob", "Pr_bf", "Pr_sf", "P_bf", "P_rm", "P_sf", "P_bm"), "P"),
    **dict.fromkeys(("Var", "var", "Var_bf", "Var_sf"), "Var"),
    **dict.fromkeys(("Cov", "cov", "Cov_bf", "Cov_sf"), "Cov"),
}


def _operator_of(atom: Atom, after: Atom, context: Context) -> str | None:
    """Which operator an atom is. A letter is one only if the paper gives it no other meaning."""
    if atom.kind == "set":
        return BLACKBOARD_OPERATORS.get(atom.text)
    if atom.kind not in NAMES or atom.primes or not context.is_free_letter(atom.text):
        return None
    has_event = after.is_bracket(*GROUPING) and _is_event(after.inside, context)
    if atom.is_letter("I", "I_bf") and after.is_bracket("{", "[") and has_relation(after.inside):
        return "Indicator"
    if atom.is_letter("P"):
        return "P" if has_event else None
    if atom.is_letter("E"):
        is_random = after.is_bracket(*GROUPING) and any(sort.is_random for sort in mentions(after.inside, context))
        return "E" if is_random else None
    return OPERATOR_WORDS.get(atom.text)


def _is_event(atoms: list[Atom], context: Context) -> bool:
    return has_relation(atoms) or any(sort.kind is Kind.TRUTH for sort in mentions(atoms, context))


def starts_mean(reader: Cursor) -> bool:
    return _operator_of(reader.peek(), reader.peek(1), reader.context) not in (None, "Indicator")


def conditioned(bracket: Atom, context: Context) -> tuple[list[Atom], list[Term]]:
    """What stands before the bar in a bracket, and the formulas after it. A run with dots is its σ-algebra."""
    require_matching(bracket)
    subject, *given = split(bracket.inside, ("mid",))[0]
    if given[1:]:
        refuse(bracket.place, "this bracket has two bars; write one, and commas between the conditions")
    return subject, _listed(split(given[0], ",")[0] if given else [], context, bracket.place)


def generated_by(bracket: Atom, context: Context) -> Term:
    """The σ-algebra of the variables in a bracket."""
    formulas = _listed(split(bracket.inside, ",")[0], context, bracket.place)
    return formulas[0] if [each.head for each in formulas] == ["History"] else called("sigma", formulas)


def _listed(runs: list[list[Atom]], context: Context, place: str) -> list[Term]:
    formulas = [DOTS if is_dots(run) else context.formula(run, place) for run in runs]
    while DOTS in formulas:
        before, found, after = progression_in(formulas)
        pair = make("Tuple", found.body, in_range(found.index, found.first, found.last))
        formulas = [*before, called("history", [bound_by("Lambda", (found.index, OMEGA), pair)]), *after]
    return formulas


def read_chance(reader: Cursor, atom: Atom) -> Term | None:
    name = _operator_of(atom, reader.peek(), reader.context)
    if name is None:
        return None
    if name == "Indicator":
        return _indicator(reader, atom)
    if atom.sup is not None or atom.primes:
        refuse(atom.place, "a superscript on a mean or a probability is not read; put a power after its bracket")
    if any(part.is_sign("~") for part in atom.sub or []):
        return _over_law(reader, atom, name)
    subjects, given, bracket = subject_of(reader, atom, name)
    if atom.sub is not None:
        given = [*given, _field_of(reader, atom)]
    for formula in (*subjects, *given):
        _require_random(formula, atom, reader.context)
    term = taken(name, subjects, given)
    return reader.raised(term, bracket) if bracket else term


def _require_random(formula: Term, atom: Atom, context: Context) -> None:
    if not formula.has(OMEGA) and sort_as_written(formula).kind is not Kind.FIELD:
        for name in sorted(name for name in formula.free if name.isidentifier() and name not in context.bound):
            if name not in context.names.taken:
                advice = f"mark 'let random {name}', or 'let real {name}' if it is a constant"
                refuse(atom.place, f"nothing is random in this mean, probability or condition; {advice}")


def taken(name: str, subjects: list[Term], given: list[Term]) -> Term:
    if name == "Cov":
        centred = [total([subject, -taken("E", [subject], given)]) for subject in subjects]
        return taken("E", [product(centred)], given)
    (subject,) = subjects
    if given:
        return called(name, [subject], given)
    return variance(subject) if name == "Var" else mean(make("Indicator", subject) if name == "P" else subject)


def subject_of(reader: Cursor, atom: Atom, name: str) -> tuple[list[Term], list[Term], Atom | None]:
    """What the operator is taken of, what that is conditioned on, and the bracket around both."""
    context, bracket = reader.context, reader.peek()
    if not bracket.is_bracket(*GROUPING):
        if name not in ("E", "Var"):
            refuse(atom.place, "this needs its argument in brackets")
        factors = [reader.factor()]
        while reader.starts_factor() and not starts_mean(reader):
            factors.append(reader.factor())
        reader.open_mean = atom
        if name == "Var" and (len(factors) > 1 or reader.peek().is_sign("*", "/")):
            refuse(atom.place, "it is not clear where the argument of the variance ends; put it in brackets")
        return [product(factors)], [], None
    inside, given = conditioned(reader.pop(), context)
    if name == "P":
        if any(part.is_sign("=") and after.is_sign("+-", "-+") for part, after in pairwise(inside)):
            refuse(bracket.place, r"this may be the probability of each sign, or of either; write one, or use \lor")
        return [context.proposition(inside, bracket.place)], given, bracket
    runs = split(inside, (",", ";"))[0] if name == "Cov" else [inside]
    if name == "Cov" and len(runs) != 2:
        refuse(atom.place, "a covariance is read only of two random numbers")
    subjects = [reader.read(run, bracket) for run in runs]
    if name == "E" and not given:
        _refuse_unclear_power(bracket)
        may_be_factor = is_sum(inside) and reader.peek().is_bracket(*GROUPING)
        reader.open_mean = atom if bracket.text == "(" or may_be_factor else None
    return subjects, given, bracket


def _refuse_unclear_power(bracket: Atom) -> None:
    r"""\mathbb{E}(X - m)^2 is a variance to most authors, and \mathbb{E}[X]^2 the square of a mean."""
    inside = bracket.inside
    is_own = len(inside) == 1 and inside[0].kind != "frac"
    is_tight = not is_sum(inside) and all(part.kind in (*NAMES, "bracket") for part in inside)
    if bracket.sup is not None and not is_own and not (bracket.text == "[" and is_tight):
        refuse(bracket.place, "this power may be of the mean, or of what stands under it; add brackets")


def _field_of(reader: Cursor, atom: Atom) -> Term:
    """The σ-algebra that a subscript stands for."""
    meaning = reader.context.vocabulary.meanings.get((CONDITIONAL_MEAN, 1), {}).get(0)
    if meaning is None:
        advice = r"for a conditional mean, mark 'define \mathbb{E}_t[X] = \mathbb{E}[X \mid \mathcal{F}_t]'"
        refuse(atom.place, f"authors differ on what a subscript of a mean or a probability says; {advice}")
    index = reader.read(atom.sub or [], atom)
    if sort_as_written(index) != REAL or index.has(OMEGA):
        refuse(atom.place, "the subscript of a conditional mean must be an index")
    return meaning.at([index])


def _over_law(reader: Cursor, atom: Atom, name: str) -> Term:
    r"""\mathbb{E}_{x \sim p}, where p is a probability measure, or a vector of masses."""
    outer, (letter, *laws) = reader.context, split(atom.sub or [], "~")[0]
    variable = variable_in(letter, outer, atom.place)
    if len(laws) != 1 or name not in ("E", "P") or not any(kind_of_letter(part, outer) for part in laws[0]):
        refuse(atom.place, r"in \mathbb{E}_{x \sim p}, declare p as a probability, or as a vector of masses")
    law = reader.read(laws[0], atom)
    reader.context = outer.binding(variable)
    (subject,), given, bracket = subject_of(reader, atom, name)
    reader.context, body = outer, make("Indicator", subject) if name == "P" else subject
    sort = sort_as_written(law)
    if given or (body.has(OMEGA) and sort.kind is not Kind.PROBABILITY):
        refuse(atom.place, "a mean over a law is not read with a condition, or with anything else that is random")
    if sort.kind is Kind.VECTOR and (size := sort.spaces[0].size) is not None:
        term = over("Sum", product([indexed(law, [variable]), body]), variable, (ONE, size))
    elif sort.kind is Kind.PROBABILITY:
        term = mean(body, variable, law)
    else:
        refuse(atom.place, f"the law is {sort}; declare a probability, or a vector with its size")
    outer.doubts.binders.add(term)
    return reader.raised(term, bracket) if bracket else term


def _indicator(reader: Cursor, atom: Atom) -> Term:
    context, bracket = reader.context, reader.peek()
    if atom.sub is None:
        if not bracket.is_bracket(*GROUPING) or atom.sup is not None:
            refuse(atom.place, r"an indicator needs its event, as in \mathbf{1}\{X > 0\}; a vector of ones is not read")
        require_matching(reader.pop())
        return reader.raised(checked(make("Indicator", context.proposition(bracket.inside, atom.place))), bracket)
    is_interval = len(atom.sub) == 1 and atom.sub[0].is_bracket("(", "[") and not _is_event(atom.sub[0].inside, context)
    sorts = [] if has_relation(atom.sub) or atom.sub[0].kind == "bracket" else mentions(atom.sub[:1], context)
    is_set = any(sort.kind in (Kind.TRUTH, Kind.FINITE) and not sort.is_random for sort in sorts)
    if (is_interval or is_set) and bracket.is_bracket("(") and atom.sup is None:
        (member,) = reader.arguments(reader.pop(), 1)
        return reader.raised(make("Indicator", holding(member, atom.sub, context, atom.place).condition), bracket)
    event = context.proposition(atom.sub, atom.place)
    return reader.raised(make("Indicator", event), replace(atom, sub=None))
