"""How much work a step gets, and which of its premises floating point may call idle."""

from collections.abc import Sequence
from dataclasses import dataclass

from asymptotix.reading.paper.links import Reading
from asymptotix.refereeing.claims import is_plain, whole_conclusion
from asymptotix.refereeing.premises import Premise, relates_matrices
from asymptotix.search.general.named_parts import is_law_or_density
from asymptotix.search.general.outcomes import is_conditional, random_names
from asymptotix.trusted.kernel.product_spaces import innermost
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import is_vector
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import conjuncts, relation_of
from asymptotix.trusted.language.sorts import CHANCE, sort_of_name, spaces_in
from asymptotix.trusted.language.terms import Term

# In units of work, of which a thousand take about a second. Few steps that are open seem true, so those get more.
HOPEFUL_TRY, LIKELY_TRY, BLIND_TRY, FURTHER_TRY = 1300, 600, 250, 300
_DOUBTFUL_TRY, _TAIL_TRY, LONG_TRY = 120, 1200, 2000
_ENOUGH_INSTANCES = 8
_OF_ALL_POINTS = ("ConvexSet", "Convex", "StronglyConvex", "Smooth", "Lipschitz", "Minimises", "Subgradient")


@dataclass(frozen=True)
class Look:
    """What floating point makes of a claim. `instances` met its hypotheses; it is -1 if none could be tried.

    A claim `is_doubted` if only a hypothesis that floating point cannot judge could make it true.
    """

    fails: bool = False
    is_undefined: bool = False
    instances: int = -1
    is_doubted: bool = False

    @property
    def seems_true(self) -> bool:
        return not self.fails and not self.is_undefined and self.instances >= _ENOUGH_INSTANCES


def possibly_idle(reading: Reading, premises: Sequence[Premise], facts: Sequence[Premise]) -> list[Premise]:
    """Those that may be left out if no instance shows the need for them, in the order in which to keep them."""
    heavy = [each for each in premises if each in facts or (each.source and not is_light(reading, each))]
    heavy = [each for each in heavy if not _bounds_each_term(each.term) and not _orders_matrices(each)]
    heavy = [each for each in heavy if not bounds_a_mean_of(each.term, reading.conclusion)]
    if any(part.head == "Sum" for part in reading.conclusion.walk()):  # a short sum needs one round only
        heavy.sort(key=lambda each: each not in facts or each.term.head != "ForAll")
    is_blind = any(map(is_structural, premises)) or reading.setting.has_entropy
    is_blind = is_blind or any(
        test(reading, premises) for test in (is_of_known_laws, _is_of_tails, conditions_on_a_field)
    )
    return [each for each in heavy if each in facts or not (is_blind or _may_bound_rare_values(each, reading))]


def units_for(reading: Reading, premises: Sequence[Premise], look: Look) -> int:
    units = HOPEFUL_TRY if is_of_known_laws(reading, premises) else _by_look(reading, look)
    if any(map(is_recurrence_of_matrices, premises)):  # an induction comes before the step itself
        units = max(units, LIKELY_TRY)
    if _is_of_tails(reading, premises):
        units = max(units, _TAIL_TRY)
    if conditions_on_a_field(reading, premises):
        units = max(units, LONG_TRY if look.seems_true else LIKELY_TRY)
    return units


def _by_look(reading: Reading, look: Look) -> int:
    conclusion = whole_conclusion(reading)
    if is_about_growth(conclusion) and (look.seems_true or is_plain(reading, conclusion)):
        return LONG_TRY
    if look.seems_true:
        return HOPEFUL_TRY
    if look.is_doubted:  # floating point seldom meets what is said of a minimiser, or of all vectors
        return FURTHER_TRY if spaces_in(conclusion) else _DOUBTFUL_TRY
    if only_rearranges(reading):
        return LIKELY_TRY
    return FURTHER_TRY if is_about_growth(conclusion) else BLIND_TRY  # the search for a path has asked just that


def only_rearranges(reading: Reading) -> bool:
    """A step with the same symbols on both sides often does, and so needs nothing that was not read."""
    conclusion = whole_conclusion(reading)
    has_like_sides = len(conclusion.args) == 2 and conclusion.args[0].free == conclusion.args[1].free
    return has_like_sides and not is_about_growth(conclusion)


def is_of_known_laws(reading: Reading, premises: Sequence[Premise]) -> bool:
    """Whether the step has something random, and each such name has its law. Floating point can seldom judge that."""
    laws = (law for each in premises for law in innermost(each.term) if is_law_or_density(law))
    named = free_in(law.args[0] for law in laws)
    random = random_names(reading.conclusion)
    return bool(random) and random <= named


def bounds_a_mean_of(premise: Term, conclusion: Term) -> bool:
    """Whether it bounds the mean of a variable in the step. Such a bound is loose in small instances."""
    bound = premise.body if premise.head == "ForAll" else premise
    bound = bound.args[-1] if bound.head == "Implies" else bound
    mean = bound.args[0] if bound.head == "Le" else bound
    return mean.head == "Mean" and mean.body.head == "Call" and mean in conclusion.walk()


def _may_bound_rare_values(premise: Premise, reading: Reading) -> bool:
    """Of a variable whose mean is taken on an event. In the instances a rare event may never happen."""
    means = (part for part in reading.conclusion.walk() if part.head == "Mean" and part.body.head == "mul")
    on_events = free_in(mean for mean in means if any(factor.head == "Indicator" for factor in mean.body.factors))
    return bool(random := random_names(premise.term)) and random <= on_events


def _is_of_tails(reading: Reading, premises: Sequence[Premise]) -> bool:
    """Whether the step has a mean of variables that are independent, or whose exponential moments have bounds.

    Small instances seldom come near such a bound, so they show neither that it holds nor what it needs.
    """
    means = (part for part in reading.conclusion.walk() if part.head == "Mean" and part.outer == (CHANCE,))
    random = {name for name in free_in(means) if sort_of_name(name).is_random}
    parts = (part for each in premises if each.source and each.source.is_hypothesis for part in each.term.walk())
    laws = (p for p in parts if p.head == "IndependentFamily" or (p.head == "Mean" and p.body.head == "exp"))
    return bool(random) and random <= free_in(laws)


def conditions_on_a_field(reading: Reading, premises: Sequence[Premise]) -> bool:
    """Whether a σ-algebra bears on the step. No finite model shows that a mean may fail to exist, so none is trusted
    to say that a hypothesis is idle.
    """
    terms = (reading.conclusion, *(each.term for each in premises if each.source))
    return reading.conclusion.has(CHANCE) and any(map(is_conditional, terms))


def is_about_growth(conclusion: Term) -> bool:
    return has_order_term(conclusion) or any(part.head == "Limit" for part in conclusion.walk())


def is_structural(premise: Premise) -> bool:
    """Whether it speaks of all vectors of a set. Floating point often meets that unasked, so it seems needless."""
    term = premise.term
    is_general = any(part.head in _OF_ALL_POINTS for part in term.walk()) or (
        term.head == "ForAll" and is_vector(term.variable)
    )
    return is_general and bool(spaces_in(term))


def _bounds_each_term(premise: Term) -> bool:
    """Such as that each weight is positive. Beside the routine conditions it may seem needless, and spare much work."""
    said = premise.body.args[-1] if premise.head == "ForAll" and premise.body.head == "Implies" else None
    if said is not None and said.head == "ForAll":
        return _bounds_each_term(said)
    return said is not None and all(part.size <= 6 and relation_of(part) for part in conjuncts(said))


def _orders_matrices(premise: Premise) -> bool:
    """Floating point draws a matrix symmetric or definite where the step needs that, so a hypothesis seems needless."""
    is_of_matrices = any(map(relates_matrices, premise.term.walk()))
    return premise.source is not None and premise.source.is_hypothesis and is_of_matrices


def is_recurrence_of_matrices(premise: Premise) -> bool:
    return premise.term.head == "ForAll" and premise.term.body.args[-1].head == "Eq" and _orders_matrices(premise)


def is_light(reading: Reading, premise: Premise) -> bool:
    """A plain bound costs the search nothing, and floating point may miss the tie that it rules out."""
    return premise.term.size <= 8 and is_plain(reading, premise.term)
