"""The tactics for comparisons of numbers that hold vectors, matrices or means."""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template, linearly
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear import lengths, optimality, slopes
from asymptotix.search.general.linear.numbers import NORMAL, by_numbers, in_normal_form
from asymptotix.search.general.linear.points import is_about_all_points
from asymptotix.search.general.linear.premises import Answers, Bench, has_linear_parts
from asymptotix.search.general.linear.statements import INEQUALITIES
from asymptotix.search.general.linear.surveys import Survey, is_sign_of_norm, is_size, readings
from asymptotix.search.general.linear.witnesses import by_witness
from asymptotix.search.general.matrices.determinants import draw_updates
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.parts import all_atoms, atoms_of, subterms
from asymptotix.search.general.reasoner import CONDITION, GUESS, STEP, Reasoner
from asymptotix.search.general.specialising import draw_instances, resolve
from asymptotix.trusted.kernel.rules.linear import excess_of
from asymptotix.trusted.language.operators import COMPARING, is_vector
from asymptotix.trusted.language.propositions import all_of, compare, components
from asymptotix.trusted.language.sorts import CHANCE, Kind, sort_of_name
from asymptotix.trusted.language.terms import BINDING, Term

_MAX_FACTS = 60
_UNFOLDED = ("Not", "Subgradient", "Minimises", "Maximises")


def _by_combination(survey: Survey, goal: Term) -> Fact | None:
    reasoner = survey.bench.reasoner
    premises = [*survey.stated, *survey.metric, *(survey.angles if survey.has_roots else ())]
    known = survey.in_normal_form(reading for premise in premises for reading in readings(reasoner, premise))
    return by_witness(survey.bench, goal, survey.reduced(goal), known[:_MAX_FACTS])


def _by_sides(survey: Survey) -> Fact | None:
    """For each sign of an absolute value, or from the squares of the sides."""
    reasoner, goal = survey.bench.reasoner, survey.goal
    (low, high), op = ascending(goal), COMPARING[goal.head].replace(">", "<")
    if low.head == "Abs":
        upper = _by_combination(survey, compare(low.argument, op, high))
        if upper and (lower := _by_combination(survey, compare(-low.argument, op, high))):
            return by_template(reasoner, f"Abs(a) {op} b", f"a {op} b, -a {op} b", upper, lower, a=low.argument, b=high)
    is_sum = high.head == "add" and any(map(is_size, high.args))
    is_norm = is_size(low) or any(factor.head in ("DualNorm", "PNorm", "MaxNorm") for factor in high.factors)
    if is_norm and not is_sum and (squares := _by_combination(survey, compare(low**2, op, high**2))):
        return by_template(reasoner, f"a {op} b", f"a**2 {op} b**2, b >= 0", squares, a=low, b=high)
    return None


def _needs_matching(general: Term) -> bool:
    """Whether the survey would not itself take a quantified fact at the points of the step."""
    if general.head != "ForAll":
        return general.head != "Lipschitz" or not is_vector(general.args[0].variable)
    return not is_about_all_points(general)


def _draw(reasoner: Reasoner, goal: Term) -> None:
    """The instances at the goal's atoms, and at those that its definitions bring in."""
    resolve(reasoner)
    bench = Bench(Answers(reasoner, goal), unfolds=True)
    if bench.answers.definitions:
        bench.forms.of(excess_of(goal))
    whole = all_of(goal, *(claim for claim in bench.asked.values if claim.head == "Eq"))
    optimality.draw_minimisers(reasoner, whole)
    draw_instances(reasoner, [atom for atom in all_atoms(whole) if atom.head != "norm"], _UNFOLDED, _needs_matching)
    slopes.draw_properties(reasoner, whole)
    optimality.draw_stationary_points(reasoner, whole)
    draw_updates(reasoner, goal)


def by_vectors(reasoner: Reasoner, goal: Term) -> Fact | None:
    """As a combination of known inequalities and squares, or else as a claim about numbers."""
    if goal.head not in (*INEQUALITIES, "Eq") or not has_linear_parts(goal):
        return None
    if reasoner.effort == GUESS and not any(atom.head in ("dot", "norm") for atom in atoms_of(goal)):
        return None
    if is_sign_of_norm(goal):
        _, norm = ascending(goal)
        return lengths.sign_of(reasoner, norm).restated(goal)
    there = reasoner.copy()
    _draw(there, goal)
    survey = Survey(Bench(Answers(there, goal), unfolds=True), goal)
    for norm in survey.norms:
        if norm.head != "norm":
            there.add(lengths.sign_of(there, norm))
    with suppress(NoAnswer):
        if goal.head != "Eq" and (fact := _by_combination(survey, goal) or _by_sides(survey)):
            return fact.restated(goal)
    return by_numbers(survey) if reasoner.effort == STEP else None


def is_about_points(goal: Term) -> bool:
    """Whether it is an inequality with vectors, and with no matrix, sum, mean or other binder."""
    kinds = {sort_of_name(name).kind for name in goal.free}
    is_plain = Kind.MATRIX not in kinds and not any(p.head in BINDING and p.head != "Lambda" for p in goal.walk())
    return goal.head in INEQUALITIES and Kind.VECTOR in kinds and is_plain


def by_gram_matrix(reasoner: Reasoner, goal: Term) -> Fact | None:
    """As a combination of known inequalities and squares, and in no other way."""
    with reasoner.at_most(CONDITION):
        return by_vectors(reasoner, goal)


def by_totals(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For sums and means that stand inside inner products, traces or conditions, and so cannot be compared yet."""
    outer = (atom for atom in atoms_of(goal) if atom.head not in ("Sum", "Mean"))
    is_hidden = any(part.head in ("Sum", "Mean") or CHANCE in part.args for atom in outer for part in subterms(atom))
    if NORMAL in reasoner.done or goal.head not in (*INEQUALITIES, "Eq") or not (is_hidden and has_linear_parts(goal)):
        return None
    return in_normal_form(Survey(Bench(Answers(reasoner, goal), unfolds=True), goal))


def by_norm_of_total(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For an upper bound on the norm of a multiple of one sum or mean."""
    if goal.head not in ("Le", "Ge"):
        return None
    low, high = ascending(goal)
    match components(low.argument) if low.head == "norm" else []:
        case [(scale, Term(head="Sum" | "Mean") as whole)]:
            there = reasoner.copy()
            there.add(fact := lengths.norm_of_total(Bench(Answers(there, goal), unfolds=False), whole))
            _, sizes = fact.claim.args
            there.add(there.prove(compare(lengths.size_of_number(there, scale) * sizes, "<=", high)))
            return linearly(there, goal) or by_vectors(there, goal)
    return None
