"""The entropy of discrete random variables, as in Cover and Thomas, Elements of Information Theory, chapter 2.

An entropy is defined just if its variables are discrete and it is finite. Outcomes of probability 0 do not count.
"""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.kernel.rules.deduction import sequent
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    applied,
    bound_by,
    compare,
    defined,
    for_all,
    fresh_like,
    needs,
    negation,
    put,
    variable_of,
)
from asymptotix.trusted.language.sorts import CHANCE, OMEGA
from asymptotix.trusted.language.terms import ZERO, Term, add, make
from asymptotix.trusted.language.vocabulary.information import agree, joint


def entropy_of(*members: Term) -> Term:
    """Of variables at the outcome. That of none is 0."""
    return joint(CHANCE, make("Lambda", make("Tuple", *members), OMEGA)) if members else ZERO


def _subject(call: Term, head: str, *others: Term) -> Term:
    """What an entropy is of, or what is said to be independent."""
    if call.head != head or call.args[-1] != CHANCE or OMEGA.name in free_in((call, *others)):
        raise NoAnswer(f"{call} is not of the form {head}, on the one space and at no particular outcome")
    sort_of(call)
    subject, _ = call.args
    return subject


def _members(entropy: Term, *others: Term) -> tuple[Term, ...]:
    return applied(_subject(entropy, "Entropy", *others), OMEGA).args


@rule
def submodularity(scope: Scope, first: Expression, second: Expression) -> Sequent:
    """H(A ∪ B) + H(A ∩ B) <= H(A) + H(B), for two lists of variables. So no mutual information is negative."""
    a, b = _members(first), _members(second)
    shared = (member for member in a if member in b)
    scope.say("the submodularity of entropy")
    return sequent(compare(entropy_of(*a, *b) + entropy_of(*shared), "<=", first + second), *needs(first, second))


@rule
def coarser_entropy(scope: Scope, coarser: Expression, finer: Expression) -> Sequent:
    """If some variables agree at any two outcomes at which others do, their entropy is between 0 and that of those."""
    outcomes = fresh_like([OMEGA, OMEGA], free_in((coarser, finer)))
    low, high = (agree(_subject(entropy, "Entropy"), *outcomes) for entropy in (coarser, finer))
    scope.say("the monotonicity of entropy")
    bounds = all_of(compare(0, "<=", coarser), compare(coarser, "<=", finer))
    return sequent(bounds, defined(finer), for_all(outcomes, high, low))


@rule
def independent_entropy(scope: Scope, independent: Expression, entropy: Expression) -> Sequent:
    """The entropy of some distinct members of an independent list is the sum of theirs."""
    listed, chosen = applied(_subject(independent, "Independent"), OMEGA).args, _members(entropy)
    if not set(chosen) <= set(listed) or len(set(chosen)) < len(chosen):
        raise NoAnswer("the variables are not distinct members of the list")
    total = add(*map(entropy_of, chosen))
    scope.say("independence")
    return sequent(compare(entropy, "==", total), independent, *needs(total))


@rule
def independent_of_history(scope: Scope, family: Expression, index: Expression, kept: Expression) -> Sequent:
    """The entropies add, of one member of an independent family and of the others whose indices are `kept`."""
    subject = _subject(family, "IndependentFamily", index, kept)
    i = variable_of(subject, index, kept)
    (general, inside), (member, is_member) = (applied(subject, at, OMEGA).args for at in (i, index))
    others = make("History", bound_by("Lambda", (i, OMEGA), make("Tuple", general, applied(kept, i))))
    total = entropy_of(member) + entropy_of(others)
    is_apart = for_all([i], applied(kept, i), inside), is_member, negation(applied(kept, index))
    scope.say("independence")
    return sequent(compare(entropy_of(member, others), "==", total), family, *is_apart, *needs(index, total))


@rule
def entropy_of_family(scope: Scope, total: Expression) -> Sequent:
    """The entropy of finitely many variables is at most the `total` of theirs, and is 0 if there are none."""
    span = Span.of(total, heads=("Sum",))
    members = _members(span.body(total), total)
    if not span.is_finite_sum or len(members) != 1:
        raise NoAnswer(f"{total} is no finite sum of the entropies of single variables")
    history = make("History", bound_by("Lambda", (span.variable, OMEGA), make("Tuple", *members, span.inside)))
    each = span.everywhere(defined(span.body(total)))
    scope.say("the subadditivity of entropy")
    return sequent(compare(entropy_of(history), "<=", total), each, *span.conditions)


def _alphabet(count: Term, *others: Term) -> Span:
    """`count` is the sum of 1 over a range of integers or over a finite set."""
    span = Span.of(count, *others, heads=("Sum", "Mean"))
    if not span.is_finite or count.body.integer != 1 or count.has(OMEGA):
        raise NoAnswer(f"{count} is not the size of a finite set that is not random")
    return span


def _lies_in(span: Span, variable: Term) -> Term:
    return for_all([OMEGA], TRUE, put(span.inside, [span.variable], [variable]))


def _chance(event: Term) -> Term:
    return make("Mean", make("Indicator", event), OMEGA, CHANCE)


@rule
def finite_alphabet(scope: Scope, entropy: Expression, count: Expression) -> Sequent:
    """A variable with values in a set of `count` members has the entropy of its masses, which is at most log(count).
    There is an outcome, so the set has a member."""
    span, members = _alphabet(count, entropy), _members(entropy)
    if len(members) != 1:
        raise NoAnswer(f"{entropy} is not that of one variable")
    mass = _chance(compare(*members, "==", span.variable))
    value = compare(entropy, "==", span.over(-make("xlogy", mass, mass)))
    scope.say("the entropy on a finite alphabet")
    claim = all_of(value, compare(entropy, "<=", make("log", count)), compare(count, ">=", 1))
    return sequent(claim, _lies_in(span, *members), *span.conditions)


@rule
def fano(scope: Scope, entropy: Expression, count: Expression, is_inside: bool) -> Sequent:
    """Fano's inequality: H(X | Y) <= h(p) + p*log(count), if X has its values in a set of `count` members and
    p = P(X != Y). With `is_inside`, Y has its values there too, and the count is one less. `entropy` is H(X, Y)."""
    span, members = _alphabet(count, entropy), _members(entropy)
    if len(members) != 2:
        raise NoAnswer(f"{entropy} is not that of two variables")
    x, y = members
    error = _chance(compare(x, "!=", y))
    doubt = -make("xlogy", error, error) - make("xlogy", 1 - error, 1 - error)
    bound = doubt + make("xlogy", error, count - 1 if is_inside else count)
    inside = _lies_in(span, x), _lies_in(span, y) if is_inside else TRUE
    scope.say("Fano's inequality")
    claim = compare(entropy_of(x, y) - entropy_of(y), "<=", bound)
    return sequent(claim, *inside, defined(entropy_of(y)), *span.conditions)
