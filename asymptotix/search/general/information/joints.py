"""Joint entropies: that they are finite, what the other quantities are in terms of them, and which variables are
functions of which."""

from collections.abc import Hashable, Iterator, Sequence

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly
from asymptotix.search.general.facts import Fact, by, inferred, sequent_of
from asymptotix.search.general.information.alphabets import alphabet_of
from asymptotix.search.general.matching import matches
from asymptotix.search.general.named_parts import body_at, subject_of
from asymptotix.search.general.parts import distinct, operands, simplified
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.trusted.kernel.rules import axioms, entropy
from asymptotix.trusted.kernel.rules.entropy import entropy_of
from asymptotix.trusted.language.operators import OPERATORS, kind_of, sort_of
from asymptotix.trusted.language.propositions import (
    any_of,
    applied,
    bound_by,
    compare,
    conjuncts,
    defined,
    ends_of_range,
    in_range,
    shape,
    variable_of,
)
from asymptotix.trusted.language.sorts import LINEAR, OMEGA, REAL
from asymptotix.trusted.language.terms import Term, make, split_coefficient
from asymptotix.trusted.language.vocabulary.information import ENTROPIES


def members_of(call: Term) -> list[Term]:
    """The variables of an entropy or of a mutual information, at the outcome."""
    return [member for listed in call.args[:-1] for member in applied(listed, OMEGA).args]


def in_joint_entropies(call: Term) -> Term:
    meaning = OPERATORS[call.head].meaning
    assert meaning is not None
    return call if call.head == "Entropy" else meaning(None, *call.args)


def history(member: Term, index: Term, inside: Term) -> Term:
    return make("History", bound_by("Lambda", (index, OMEGA), make("Tuple", member, inside)))


def opened_history(field: Term, *others: Term) -> tuple[Term, Term, Term]:
    """Its general member, with a new index, and the condition on that."""
    index = variable_of(field.argument, *others)
    member, inside = applied(field.argument, index, OMEGA).args
    return member, index, inside


def key_of(member: Term) -> Hashable:
    """The same for histories whose ends are written in other ways."""
    if member.head == "History":
        general, index, inside = opened_history(member)
        if ends := ends_of_range(index, inside):
            return shape(history(general, index, in_range(index, *map(simplified, ends))))
    return shape(member)


def index_in(family: Term, member: Term) -> Term | None:
    """The index at which a family has a variable."""
    index = variable_of(family, member)
    general, _ = applied(family, index, OMEGA).args
    return next((found[index.name] for found in matches(general, member, index.free) if found), None)


def sources_of(term: Term, known: Sequence[Term]) -> list[Term]:
    """The parts through which a formula is random: the outermost that are known, and otherwise the innermost."""

    def within(part: Term) -> Iterator[Term]:
        inner = [operand for operand in operands(part) if operand.has(OMEGA)]
        is_whole = OMEGA in inner or not inner or any(operand.head == "Lambda" for operand in inner)
        if is_whole or (part is not term and shape(part) in map(shape, known)):
            yield part if kind_of(part) in LINEAR else make("Indicator", part)
        else:
            yield from (source for operand in inner for source in within(operand))

    return distinct(within(term)) if term.has(OMEGA) else []


def _at_an_index(reasoner: Reasoner, goal: Term) -> Fact:
    """That a member of a history agrees at two outcomes: it is the one that is known to, or is in another history."""
    index, claims = reasoner.variables[-1], [fact.claim for fact in (*reasoner.comparisons, *reasoner.others)]
    places = (found[index.name] for claim in claims for found in matches(goal, claim, index.free) if found)
    options = [compare(index, "==", place) for place in distinct(places)]
    if not options:
        return reasoner.prove(goal)
    ranged = (body_at(fact.claim, index) for fact in reasoner.universals if sort_of(fact.claim.variable) == REAL)
    options += [each.args[0] for each in ranged if each.head == "Implies" and shape(each.args[1]) == shape(goal)]
    return reasoner.by_cases(goal, reasoner.prove(any_of(*options)), options)


def _agreeing(reasoner: Reasoner, goal: Term) -> Fact:
    parts = (
        reasoner.recall(part)
        or (reasoner.within(part, _at_an_index) if part.head == "ForAll" else reasoner.prove(part))
        for part in conjuncts(goal)
    )
    return inferred(goal, *parts)


def at_most(reasoner: Reasoner, coarser: Term, finer: Term) -> Fact:
    """That the entropy of what is a function of other variables is between 0 and theirs."""
    theorem = by(entropy.coarser_entropy, coarser, finer)
    with reasoner.at_exactly(CONDITION):
        has_value, is_function = sequent_of(theorem).hypotheses
        return reasoner.discharged(theorem, reasoner.prove(has_value), reasoner.within(is_function, _agreeing))


def by_definition(reasoner: Reasoner, call: Term) -> Fact:
    """A conditional entropy or a mutual information, in joint entropies."""
    meaning = in_joint_entropies(call)
    has_value = reasoner.recall(defined(call)) or reasoner.prove(defined(meaning))
    return inferred(compare(call, "==", meaning), reasoner.apply(axioms.defining_facts, call, ()), has_value)


def _as_part(reasoner: Reasoner, call: Term, member: Term) -> Fact | None:
    """A member of a list whose entropy is finite has a finite one."""
    stated = [term for term, _ in reasoner.defined.values() if term.head in ENTROPIES]
    for other in (term for term in stated if key_of(member) in map(key_of, members_of(term))):
        if other.head != "Entropy":
            reasoner.remember(by_definition(reasoner, other))
        whole = other if other.head == "Entropy" else entropy_of(*members_of(other))
        return reasoner.recall(defined(call)) or at_most(reasoner, call, whole)
    return None


def total_of(field: Term) -> Term:
    """The sum of the entropies of the members of a history, over the range of integers that holds its indices."""
    member, index, inside = opened_history(field)
    if (ends := ends_of_range(index, make("And", *conjuncts(inside)[:3]))) is None:
        raise NoAnswer("the history is over no range of integers")
    return make("Sum", entropy_of(member), index, *ends)


def equal_variables(reasoner: Reasoner) -> Iterator[list[Term]]:
    for claim in (fact.claim for fact in reasoner.universals if fact.claim.variable == OMEGA):
        equations = (part for part in conjuncts(claim.body) if part.head == "Eq")
        yield from (list(part.args) for part in equations if all(side.has(OMEGA) for side in part.args))


def _of_one(reasoner: Reasoner, call: Term, member: Term) -> Fact | None:
    if fact := _as_part(reasoner, call, member):
        return fact
    if member.head == "History":
        bound = reasoner.remember(reasoner.apply(entropy.entropy_of_family, total_of(member)))
        return reasoner.recall(defined(call)) or at_most(reasoner, call, bound.claim.args[0])
    if (sources := sources_of(member, [])) != [member]:
        return at_most(reasoner, call, entropy_of(*sources))
    if member.head == "Sum" and (sources := sources_of(member.body, [])):
        fields = (history(each, member.variable, in_range(member.variable, *member.ends)) for each in sources)
        return at_most(reasoner, call, entropy_of(*fields))
    draw_facts(reasoner, defined(call))
    if fact := reasoner.recall(defined(call)):
        return fact
    for own, formula in equal_variables(reasoner):
        if own == member and reasoner.attempt(defined(entropy_of(formula))):
            return at_most(reasoner, call, entropy_of(formula))
    span = alphabet_of(reasoner, member)
    return reasoner.apply(entropy.finite_alphabet, call, span.over(1)) if span else None


def has_value(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a goal that an entropy or a mutual information is defined."""
    call, _ = goal.args
    first, *others = members = members_of(call)
    with reasoner.at_exactly(CONDITION):
        if call.head != "Entropy":
            fact: Fact | None = by_definition(reasoner, call)
        elif shape(call) != shape(entropy_of(*members)):
            fact = at_most(reasoner, call, entropy_of(*members))
        elif others:
            fact = reasoner.apply(entropy.submodularity, entropy_of(first), entropy_of(*others))
        else:
            fact = _of_one(reasoner, call, first)
    return fact and reasoner.remember(fact) and reasoner.recall(goal)


def _range_of(field: Term) -> tuple[Term, ...]:
    _, index, inside = opened_history(field)
    return ends_of_range(index, inside) or ()


def _in_history(reasoner: Reasoner, field: Term, members: Sequence[Term]) -> Iterator[tuple[Term, list[Term]]]:
    """By their indices: a member is known from a history, and that from a longer one, or a shorter and one member."""

    def ordered(*pairs: tuple[Term, Term]) -> bool:
        return all(linearly(reasoner, compare(low, "<=", high)) for low, high in pairs)

    general, index, _ = opened_history(field, *members)
    for total in (each for each in members if each.head == "Sum"):
        if all(index_in(field.argument, source) for source in sources_of(total.body, [])):
            yield total, [field]
    if not (ends := _range_of(field)):
        return
    first, last = ends
    places = {each: at for each in members if each.head != "History" and (at := index_in(field.argument, each))}
    yield from ((each, [field]) for each, at in places.items() if ordered((first, at), (at, last)))
    yield from [(field, [])] if ordered((last + 1, first)) else []
    yield from ((field, [each]) for each, at in places.items() if ordered((at, first), (last, at)))
    for other in (each for each in members if each.head == "History" and each is not field and _range_of(each)):
        (low, high), (its_general, _) = _range_of(other), applied(other.argument, index, OMEGA).args
        if shape(its_general) != shape(general):
            continue
        if ordered((low, first), (last, high)):
            yield field, [other]
            continue
        for each, at in places.items():
            is_next = ordered((low, first), (at, high + 1), (last, at))
            if is_next or ordered((last, high), (at, first), (low - 1, at)):
                yield field, [other, each]


def dependences(reasoner: Reasoner, members: Sequence[Term]) -> Iterator[tuple[Term, list[Term]]]:
    """Members, each with others of which it seems to be a function."""
    known = set(map(shape, members))
    for member in members:
        sources = sources_of(member, members)
        if sources != [member] and member.head != "History" and known.issuperset(map(shape, sources)):
            yield member, sources
            for summand in member.summands:  # which can be solved for
                _, factors = split_coefficient(summand)
                if len(factors) == 1 and factors[0] in sources:
                    others = [part for part in member.summands if part is not summand]
                    rest = [each for part in others for each in sources_of(make("Abs", part), members)]
                    yield from [] if factors[0] in rest else [(factors[0], [member, *rest])]
    for field in (member for member in members if member.head == "History"):
        yield from _in_history(reasoner, field, members)


def independences(reasoner: Reasoner, members: Sequence[Term]) -> Iterator[tuple[list[Term], Term]]:
    """Members whose entropies may add up, each time with the statement of independence that would show it."""
    for claim in (fact.claim for fact in reasoner.others if fact.claim.head.startswith("Independent")):
        if claim.head == "Independent":
            chosen = [each for each in applied(subject_of(claim), OMEGA).args if shape(each) in map(shape, members)]
        else:
            chosen = [each for each in members if each.head != "History" and index_in(subject_of(claim), each)]
            for field in (each for each in members if each.head == "History"):
                general, index, _ = opened_history(field, claim)
                if index_in(subject_of(claim), general) == index:
                    yield from (([each, field], claim) for each in chosen)
        if chosen[1:]:
            yield chosen, claim
