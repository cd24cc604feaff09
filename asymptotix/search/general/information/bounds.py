"""What finite alphabets say of entropies: their size, uniform and two-valued laws, and Fano's inequality."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations

from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.distributions import draw_distributions
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.information.alphabets import alphabet_of, lies_in
from asymptotix.search.general.information.joints import total_of
from asymptotix.search.general.parts import all_atoms, simplified
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.trusted.kernel.rules import entropy, measures
from asymptotix.trusted.kernel.rules.entropy import entropy_of
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import compare, conjuncts, defined, put
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, OUTCOME, REAL, declared
from asymptotix.trusted.language.terms import ONE, ZERO, Term, make

Bound = tuple[Term, Callable[[], Fact]]  # a claim, and its proof if that is asked for
_VARIABLE = declared(REAL.of(OUTCOME), "X").name


def chance_of(event: Term) -> Term:
    return make("Mean", make("Indicator", event), OMEGA, CHANCE)


def coin_entropy(p: Term) -> Term:
    return -make("xlogy", p, p) - make("xlogy", 1 - p, 1 - p)


def errors_in(reasoner: Reasoner, goal: Term) -> list[tuple[Term, ...]]:
    """The two variables of each probability that they differ, if both have a finite entropy."""
    means = (atom for atom in all_atoms(goal) if atom.head == "Mean" and atom.variable == OMEGA)
    events = (mean.body.argument for mean in means if mean.body.head == "Indicator")
    pairs = (event.args for event in events if event.head == "Ne" and all(side.has(OMEGA) for side in event.args))
    return [pair for pair in pairs if reasoner.attempt(defined(entropy_of(*pair)))]


def _on_alphabet(reasoner: Reasoner, variable: Term, span: Span) -> list[Fact]:
    fact = reasoner.remember(reasoner.apply(entropy.finite_alphabet, entropy_of(variable), span.over(1)))
    return [fact.restated(part) for part in conjuncts(fact.claim)]


def _size_of(reasoner: Reasoner, variable: Term, span: Span) -> Term:
    """As an author writes it. That the count has this value, and is at least 1, becomes known."""
    count, (*_, has_member) = span.over(1), _on_alphabet(reasoner, variable, span)
    reasoner.add(has_member)
    if span.head == "Mean":
        return count
    there, size = reasoner.copy(), simplified(span.mass()[0])
    there.add(there.prove(put(span.inside, [span.variable], [variable])))
    reasoner.add(there.prove(compare(size, ">=", 1)))
    reasoner.add(reasoner.prove(compare(span.outer[0] - 1, "<=", span.outer[1])))
    counted = reasoner.apply(measures.mean_linearity, count, (), ONE)
    reasoner.add(by_template(reasoner, "c == n", "c == m, m == n", counted, c=count, m=counted.claim.args[1], n=size))
    return size


def _below_logarithm(reasoner: Reasoner, variable: Term, span: Span, size: Term) -> Fact:
    _, bound, _ = _on_alphabet(reasoner, variable, span)
    if size == span.over(1):
        return bound
    values = {"H": entropy_of(variable), "c": span.over(1), "n": size}
    return by_template(reasoner, "H <= log(n)", "H <= log(c), c == n, n > 0", bound, **values)


def _of_uniform(reasoner: Reasoner, variable: Term, span: Span, size: Term) -> Fact:
    value, *_ = _on_alphabet(reasoner, variable, span)
    call, total = value.claim.args
    mass, share = chance_of(compare(variable, "==", span.variable)), make("log", size) / size

    def at_a_point(inner: Reasoner, _: Term) -> Fact:
        return by_template(inner, "-xlogy(p, p) == log(n)/n", "p == 1/n, n > 0", p=mass, n=size)

    reasoner.add(reasoner.within(span.everywhere(compare(span.body(total), "==", share)), at_a_point))
    summed = reasoner.apply(measures.mean_linearity, total, ((share, span.over(1)),), ZERO)
    values = {"H": call, "S": total, "c": span.over(1), "n": size}
    return by_template(reasoner, "H == log(n)", "H == S, S == log(n)/n*c, c == n, n > 0", value, summed, **values)


def _of_bit(reasoner: Reasoner, variable: Term, chance: Term) -> Fact:
    return reasoner.standard("bit_entropy", {_VARIABLE: make("Lambda", variable, OMEGA), "p": chance})


def _mean_of(reasoner: Reasoner, variable: Term) -> Term:
    """The value that is known for it, or else the mean itself."""
    mean = make("Mean", variable, OMEGA, CHANCE)
    reasoner.attempt(defined(mean), reasoner.effort)
    draw_distributions(reasoner, defined(mean))
    return next((value for value in reasoner.compared_with(mean, ["Eq"]) if not all_atoms(value)), mean)


def masses_of(reasoner: Reasoner, variable: Term) -> Fact | None:
    """The entropy of a variable as a sum over its alphabet."""
    span = alphabet_of(reasoner, variable)
    return _on_alphabet(reasoner, variable, span)[0] if span else None


def draw_sizes(reasoner: Reasoner, members: Sequence[Term]) -> None:
    """An alphabet is not empty."""
    for variable in (member for member in members if member.head != "History"):
        if (span := alphabet_of(reasoner, variable)) is not None:
            _size_of(reasoner, variable, span)


def of_sizes(reasoner: Reasoner, members: Sequence[Term]) -> Iterator[Bound]:
    for variable in members:
        call = entropy_of(variable)
        if variable.head == "History":
            total = total_of(variable)
            yield compare(call, "<=", total), partial(reasoner.apply, entropy.entropy_of_family, total)
        elif (span := alphabet_of(reasoner, variable)) is not None:
            size = _size_of(reasoner, variable, span)
            yield compare(call, "<=", make("log", size)), partial(_below_logarithm, reasoner, variable, span, size)
            shares = span.everywhere(compare(chance_of(compare(variable, "==", span.variable)), "==", 1 / size))
            if span.outer == (ZERO, ONE) and reasoner.shared.library():
                chance = _mean_of(reasoner, variable)
                yield compare(call, "==", coin_entropy(chance)), partial(_of_bit, reasoner, variable, chance)
            elif reasoner.attempt(shares):
                yield compare(call, "==", make("log", size)), partial(_of_uniform, reasoner, variable, span, size)


def _fano(reasoner: Reasoner, pair: tuple[Term, ...], span: Span, claim: Term, *, is_inside: bool) -> Fact:
    ordered = make("Entropy", make("Lambda", make("Tuple", *pair), OMEGA), CHANCE)
    sharp = reasoner.remember(reasoner.apply(entropy.fano, ordered, span.over(1), is_inside))
    (left, _), (_, wanted), error = sharp.claim.args, claim.args, chance_of(compare(pair[0], "!=", pair[1]))
    for sign in (compare(error, ">="), compare(error, "<=", 1)):
        reasoner.add(reasoner.prove(sign))
    binary = reasoner.standard("coin_entropy", {"p": error})
    doubt = "h" if coin_entropy(error).args[0] in wanted.summands else "log(2)"
    size, less = _size_of(reasoner, pair[0], span), " - 1" * is_inside
    values = {"H": left, "h": coin_entropy(error), "p": error, "c": span.over(1), "n": size}
    where = f"H <= h + xlogy(p, c{less}), h <= log(2), c == n, n{less} > 0"
    return by_template(reasoner, f"H <= {doubt} + p*log(n{less})", where, sharp, binary, **values)


def of_errors(reasoner: Reasoner, errors: Sequence[tuple[Term, ...]]) -> Iterator[Bound]:
    """Fano's inequality in its usual forms, the weakest first."""
    for pair in (pair for error in errors for pair in permutations(error)):
        if (span := alphabet_of(reasoner, pair[0])) is None:
            continue
        size, error = _size_of(reasoner, pair[0], span), chance_of(compare(pair[0], "!=", pair[1]))
        for is_inside in (False, True) if lies_in(reasoner, span, pair[1]) else (False,):
            for doubt in (make("log", 2), coin_entropy(error)):
                bound = doubt + error * make("log", size - 1 if is_inside else size)
                claim = compare(entropy_of(*pair) - entropy_of(pair[1]), "<=", bound)
                yield claim, partial(_fano, reasoner, pair, span, claim, is_inside=is_inside)
