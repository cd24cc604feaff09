"""Laws that words give together with their support: a density on an interval, and a geometric law."""

from asymptotix.reading.latex.atoms import Atom, printed_word, split, standing_for
from asymptotix.reading.latex.ranges import variable_in
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.grammar import PaperGrammar
from asymptotix.reading.paper.printed import every_atom, latex_of, sides_of
from asymptotix.reading.paper.relations import (
    follows,
    for_each_member,
    general_member,
    membership,
    note_convention,
    printed_relation,
)
from asymptotix.reading.paper.subjects import Subject
from asymptotix.trusted.language.combining import called
from asymptotix.trusted.language.sorts import OMEGA
from asymptotix.trusted.language.terms import Term, make

_ARGUMENTS = ("x", "y", "z", "t", "u", "s")


def _argument_of(formula: list[Atom], where: list[Atom]) -> Atom:
    """The letter of f(x) = ... or of x > 0; or else the one usual letter of the formula that its interval lacks."""
    (left, *rest), _ = sides_of(formula)
    if rest and len(left) == 2 and left[1].is_bracket("(") and len(left[1].inside) == 1:
        return left[1].inside[0]
    letters, theirs = ({a.text: a for a in every_atom(run) if a.is_letter(*_ARGUMENTS)} for run in (formula, where))
    chosen = letters.keys() & theirs if sides_of(where)[1] else letters.keys() - theirs
    if len(chosen) != 1 or rest:
        refuse(formula[0].place, "it is not clear what this density is a function of")
    return letters[chosen.pop()]


def with_density(grammar: PaperGrammar, subject: Subject, formula: list[Atom], where: list[Atom]) -> Term:
    r"""As in "has the density $f(x) = 2x$ on $[0, 1]$", or "for $x > 0$"."""
    atoms, index, listed = general_member(grammar, subject)
    place, variable = atoms[0].place, grammar.read(atoms, atoms[0].place)
    x = variable_in([_argument_of(formula, where)], grammar, place)
    inner = grammar.binding(x)
    density = inner.read(sides_of(formula)[0][-1], place)
    if sides_of(where)[1]:
        inside = printed_relation(inner, where)
    else:
        inside = membership(inner, [standing_for(x, place)], Atom("sign", "in", place), where)
    if not variable.has(OMEGA) or grammar.setting.plain_mean or density.has(OMEGA) or inside.has(OMEGA):
        refuse(place, "this is said of a law that the step does not use")
    law = called("HasDensity", [variable, make("Lambda", density, x), make("Lambda", inside, x)])
    return for_each_member(index, listed, law)


def geometric(grammar: PaperGrammar, subject: Subject, values: list[list[Atom]]) -> Term:
    r"""On \{1, 2, \dots\} it counts the trials, and on \{0, 1, \dots\} the failures."""
    *supports, chance = values
    atoms, index, listed = general_member(grammar, subject)
    firsts = [printed_word(split(run[0].inside, ",")[0][0]) if run[0].is_bracket("{") else "" for run in supports]
    if firsts not in ([], ["0"], ["1"]):
        refuse(atoms[0].place, f"a geometric law on {latex_of(supports[0])} is not read")
    if not firsts:
        note_convention(grammar, "Geometric")
    variable, p = (grammar.read(run, atoms[0].place) for run in (atoms, chance))
    return for_each_member(
        index, listed, follows(grammar, variable + 1 if firsts == ["0"] else variable, "Geometric", [p])
    )
