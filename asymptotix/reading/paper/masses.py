r"""Means and probabilities under a distribution that has masses or a density, as sums or integrals against those:
\mathbb{E}_{x \sim P}[f(x)], \mathbb{E}_P[f], P(A) and P(\psi = 1)."""

import re
from dataclasses import replace

from asymptotix.reading.latex.atoms import GROUPING, NAMES, Atom, has_relation, printed_word, split, standing_for
from asymptotix.reading.latex.chance import subject_of
from asymptotix.reading.latex.context import Cursor
from asymptotix.reading.latex.ranges import variable_in
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.chance import chance_operator
from asymptotix.reading.paper.names import function_named
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import Place
from asymptotix.reading.paper.printed import latex_of, letters_in
from asymptotix.reading.paper.setting import Setting
from asymptotix.reading.paper.supports import (
    Support,
    is_about_vectors,
    is_distribution,
    is_measure,
    printed_support,
    support_of,
)
from asymptotix.reading.paper.uses import head_of, heads_in
from asymptotix.trusted.language.combining import checked, sort_as_written
from asymptotix.trusted.language.propositions import applied, negation, put
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import Term, make

Q = Quality
_SAMPLES = re.compile(r"\b(?:samples?|i\.i\.d|iid|independent\w*|observations|data|copies|draws)\b")
_COMPARES_LAWS = re.compile(r"divergence|total variation|relative entropy|pinsker|hellinger|kullback|\bkl\b")


def _is_summed_over(setting: Setting, law: Atom) -> bool:
    """A general measure serves better as the law of a plain mean, unless the text compares it with others."""
    if not is_distribution(setting, law) or law.sup or is_about_vectors(setting):
        return False
    qualities = setting.qualities(head_of(law))
    if Q.DENSITY in qualities:
        return False
    return (
        not is_measure(setting, law)
        or printed_support(setting, law) is not None
        or bool(_COMPARES_LAWS.search(setting.usage.text))
    )


def _is_subset(setting: Setting, atoms: list[Atom]) -> bool:
    if len(atoms) != 1 or atoms[0].kind not in NAMES:
        return False
    head = head_of(replace(atoms[0], sup=None))
    return head in setting.usage.declared.subsets or Q.EVENT in setting.qualities(head)


def _is_of_one_draw(setting: Setting, law: Atom, subject: Atom) -> bool:
    r"""Where there is a sample, \mathbb{E}_P may be the mean over all of it, unless its subject is on the set of P."""
    usage, names = setting.usage, heads_in([subject])
    own = latex_of(printed_support(setting, law) or usage.base(head_of(law)))
    domains = list(filter(None, (usage.domain(name) or usage.declared.subsets.get(name) for name in names)))
    if domains and own:
        return all(latex_of(domain) == own for domain in domains)
    return not _SAMPLES.search(usage.text) and not any(atom.sup for domain in domains for atom in domain)


def _law_of(setting: Setting, atom: Atom, after: Atom | None) -> tuple[Atom, list[Atom]] | None:
    """The distribution of a mean or a probability, and the letter that is drawn from it, if one is."""
    if after is None or (after.is_bracket(*GROUPING) and split(after.inside, ("mid",))[1]):
        return None
    is_call = after.is_bracket(*GROUPING) and _is_summed_over(setting, atom)
    if is_call and (has_relation(after.inside) or _is_subset(setting, after.inside)):
        return (atom, []) if _is_of_one_draw(setting, atom, after) else None
    if not atom.sub or atom.sup or chance_operator(atom, after, setting.usage.notation) not in ("E", "P"):
        return None
    *drawn, law = split(atom.sub, "~")[0]
    is_letter = [len(run) for run in drawn] in ([], [1]) and all(run[0].kind == "letter" for run in drawn)
    if not is_letter or len(law) != 1 or not _is_summed_over(setting, law[0]):
        return None
    return (law[0], [*drawn, []][0]) if drawn or _is_of_one_draw(setting, law[0], after) else None


def as_sums(setting: Setting, atoms: list[Atom]) -> list[Atom]:
    """With a plain sum for each such mean, since what stands under it is no more random than it is outside."""
    found = []
    for atom, after in zip(atoms, [*atoms[1:], None], strict=False):
        if _law_of(setting, atom, after):
            atom = Atom("operator", r"\sum", atom.place)
        found.append(replace(atom, parts=[as_sums(setting, part) for part in atom.parts]) if atom.parts else atom)
    return found


def _at_point(place: Place, support: Support) -> Place:
    """A function or a random variable with no argument is taken at the point, and so is any name that may be one."""

    def value(there: Place, atom: Atom) -> Term | None:
        setting, head = there.setting, head_of(atom)
        is_function = Q.FUNCTION in setting.qualities(head)
        if atom.text in there.bound or (not is_function and (atom.is_letter("e", "pi") or setting.is_constant(head))):
            return None
        if not is_function:
            setting.trace.doubts[f"{latex_of([atom])} is read as an unknown function of the outcome"] = None
        return applied(function_named(there, replace(atom, sup=None), support.point), support.point)

    return replace(place.binding(support.point), pointwise=value)


def _event(place: Place, atoms: list[Atom], point: Term) -> Term:
    if not _is_subset(place.setting, atoms):
        return place.proposition(atoms, atoms[0].place)
    (name,), sign = atoms, Atom("sign", "in", atoms[0].place)
    is_complement = printed_word(name.sup or []) in ("c", "C") or latex_of(name.sup or []) == r"\complement"
    members = [replace(name, sup=None) if is_complement else name]
    inside = replace(place, pointwise=None).proposition([standing_for(point, name.place), sign, *members], name.place)
    return negation(inside) if is_complement else inside


def _note_constants(place: Place, body: Term, variable: Term, atoms: list[Atom]) -> None:
    """A name that does not show the drawn letter may depend on it in silence."""
    setting = place.setting
    calls = (part for part in body.walk() if part.head == "Call" and part.has(variable))
    for name in sorted(body.free - {call.args[0].name for call in calls}):
        key = setting.keys.get(name)
        if key and key.name not in place.bound and not setting.is_constant(key.name + "_" * bool(key.lower)):
            said = f"{key.name} does not depend on {latex_of(atoms)}"
            setting.trace.provisos[said] = setting.trace.doubts[f"it is not said that {said}"] = None


def read_under_law(reader: Cursor, place: Place, atom: Atom) -> Term | None:
    """The reader stands after the atom."""
    found = _law_of(place.setting, atom, reader.peek())
    if found is None or place.pointwise is not None or (support := support_of(place, [found[0]])) is None:
        return None
    (law, drawn), bracket = found, reader.peek()
    if drawn:
        variable = variable_in(drawn, place, atom.place)
        inner = place.binding(variable)
    else:
        variable, inner = support.point, _at_point(place, support)
    if sort_as_written(variable) != REAL or variable.name in letters_in([law]):
        refuse(atom.place, "this mean is not read")
    enclosing: Atom | None = bracket
    if law is atom or chance_operator(atom, bracket, place.setting.usage.notation) == "P":
        body = checked(make("Indicator", _event(inner, reader.pop().inside, variable)))
    else:
        reader.context = inner
        try:
            (body,), _, enclosing = subject_of(reader, atom, "E")
        finally:
            reader.context = place
    if drawn:
        _note_constants(place, body, variable, drawn)
    if not body.has(variable) or sort_as_written(body) != REAL:
        refuse(atom.place, "it is not clear what is random in this mean")
    mass, span = put(support.mass(law), [support.point], [variable]), replace(support.span, variable=variable)
    term = checked(span.over(mass * body))
    return reader.raised(term, enclosing) if enclosing else term
