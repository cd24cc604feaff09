"""Taking means of both sides of what holds almost surely."""

from collections.abc import Callable

from asymptotix.search.general.facts import Fact, by, sequent_of
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.rules import averages
from asymptotix.trusted.language.sorts import FIELD, declared
from asymptotix.trusted.language.terms import Term, make
from asymptotix.trusted.language.vocabulary.probability import mean_given

WEAK = ("Eq", "Le", "Ge")
_MARK = declared(FIELD, "mark_of_a_mean")


def marked(part: Term, outcome: Term) -> Term:
    """A part whose mean is to be taken."""
    return mean_given(part, _MARK, outcome)


def marked_linearly(term: Term, outcome: Term) -> Term:
    """With the marks inside its sums and its constant multiples."""
    random = [arg for arg in term.args if arg.has(outcome)]
    if term.head == "add" or (term.head == "mul" and len(random) == 1):
        return term.with_args(marked_linearly(arg, outcome) for arg in term.args)
    return marked(term, outcome) if term.has(outcome) else term


def with_marks(term: Term, outcome: Term, variable_of: Callable[[Term], Term | None]) -> Term:
    """Each mean in which the term is linear is marked. Of two factors, that is the later."""
    if (variable := variable_of(term)) is not None:
        return marked(variable, outcome)
    if term.head == "Sum":
        return make("Sum", with_marks(term.body, outcome, variable_of), term.variable, *term.outer)
    if term.head not in (*WEAK, "add", *averages.MULTILINEAR):
        return term
    args = [with_marks(arg, outcome, variable_of) for arg in term.args]
    places = [place for place, arg in enumerate(args) if arg.has(_MARK)]
    for place in places[:-1] if term.head in averages.MULTILINEAR else ():
        args[place] = term.args[place]
    return term.with_args(args)


def averaged(
    reasoner: Reasoner, comparison: Term, outcome: Term, field: tuple[Term, ...], prove: Callable[[Term], Fact]
) -> Fact:
    """The comparison of the means. `prove` shows that that of the marked parts holds almost surely."""
    theorem = by(averages.averaging, make("Lambda", comparison, outcome), _MARK, field)
    before, *conditions = sequent_of(theorem).hypotheses
    with reasoner.at_most(CONDITION):
        facts = list(map(reasoner.prove, conditions))
    return reasoner.discharged(theorem, prove(before), *facts)
