"""Induction on the length of a sum or product, or on the index of a sequence that obeys a recurrence."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, product

from asymptotix.display import outlines
from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template, linearly
from asymptotix.search.general.comparisons import by_extremes
from asymptotix.search.general.congruence import rewritten
from asymptotix.search.general.facts import Fact, by, inferred, sequent_of
from asymptotix.search.general.named_parts import ascending, real_relation
from asymptotix.search.general.parts import all_atoms, atoms_of, distinct, leaves_of, simplified, subterms
from asymptotix.search.general.reasoner import CONDITION, GUESS, STEP, Obstacle, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.sums.closing import by_arithmetic, closed, is_outermost, with_signs
from asymptotix.search.general.sums.cuts import cut_at, written_out
from asymptotix.search.general.sums.extents import by_extents
from asymptotix.search.general.sums.indices import RANGED, distance, is_finite_range, linear_use, ordered, uses_of
from asymptotix.search.general.sums.normal_form import NormalForm
from asymptotix.search.general.sums.recursions import recursions
from asymptotix.search.general.sums.rewriting import Rewriting, for_every, in_terms
from asymptotix.search.general.sums.strengthening import with_history, with_leader, with_potential
from asymptotix.trusted.kernel.rules import deduction, index_ranges
from asymptotix.trusted.language.like_terms import collected
from asymptotix.trusted.language.propositions import all_of, compare, fresh_like, shape
from asymptotix.trusted.language.terms import ONE, Name, Term, at, make, symbol

_MAX_LENGTHS = 2


def _is_recursive(binder: Term, names: set[tuple[str, int]]) -> bool:
    """Whether it is a product, or sums partial sums, or runs along a sequence that obeys a recurrence."""
    is_along = any(use.name in names for use in uses_of(binder.body, binder.variable))
    return is_along or binder.head == "Product" or _has_moving_range(binder.body, binder.variable)


def _lengths(reasoner: Reasoner, goal: Term, *, only_likely: bool = False) -> Iterator[Term]:
    """The integers that end a range, or are the index of a recurring sequence."""
    names, ranges = {each.name for each in recursions(reasoner, goal)}, filter(is_finite_range, all_atoms(goal))
    takes_all = not only_likely or any(with_leader(reasoner, goal))
    ends = [binder.ends[1] for binder in ranges if takes_all or _is_recursive(binder, names)]
    for n in map(symbol, sorted(goal.free)) if ends or names else ():
        if not isinstance(n.name, Name) and reasoner.recall(compare(n, "in")):
            uses = [*(linear_use(end, n) for end in ends), *(use for use in uses_of(goal, n) if use.name in names)]
            if any(use and use.sign > 0 for use in uses):
                yield n


def _starts(reasoner: Reasoner, n: Term, goal: Term) -> list[Term]:
    """The stated lower bounds, and the value at which a range is empty. The highest comes first."""
    stated = [side + step for side in reasoner.compared_with(n) if not side.has(n) for step in (0, 1)]
    ranges = (atom.ends for atom in all_atoms(goal) if is_finite_range(atom))
    empty = [collected(n + first - 1 - last) for first, last in ranges]
    starts = [
        start
        for start in distinct([*stated, *empty])
        if not start.has(n) and ordered(reasoner, start, n) and reasoner.attempt(compare(start, "in"))
    ]
    return sorted(starts, key=lambda start: sum(o is not start and bool(ordered(reasoner, start, o)) for o in starts))


def _peeled(cuts: list[Term], k: Term, reasoner: Reasoner, atom: Term) -> Fact | None:
    """Without the terms by which a range has grown."""
    if atom.head not in RANGED:
        return None
    _, last = atom.ends
    near = sorted((cut for cut in cuts if (distance(cut, last) or 0) > 0), key=lambda cut: distance(cut, last) or 0)
    if equation := written_out(reasoner, atom) or cut_at(reasoner, atom, near):
        return equation
    if not _has_moving_range(atom.body, k):
        return None
    return in_terms(reasoner, atom, lambda body: body.exhaust(partial(_peeled, cuts, k)))


def _has_moving_range(term: Term, k: Term) -> bool:
    return any(end.has(k) for part in term.walk() if part.head in RANGED for end in part.ends)


def _closed(reasoner: Reasoner, goal: Term, *near: Term) -> Fact:
    """The facts about the terms before the goal's, and about those `near` it, are drawn only if they are needed."""
    if real_relation(goal):
        if fact := with_signs(reasoner, goal) or by_extents(reasoner, goal):
            return fact
        reasoner.points += [(k,) for k in reasoner.variables[-1:] if near]
        with reasoner.at_exactly(STEP):
            draw_facts(reasoner, all_of(goal, *near))
    return closed(reasoner, goal)


def _draw_increments(reasoner: Reasoner, step: Term) -> None:
    """An exponential at the next integer is above its tangent at this one. A logarithm grows by that of a ratio."""
    for old, new in product(*([part for part in subterms(side) if part.head in ("exp", "log")] for side in step.args)):
        a, b = new.argument, old.argument
        with reasoner.at_most(GUESS), suppress(NoAnswer):
            if old.head == new.head == "exp" and shape(a) != shape(b):
                reasoner.add(by_template(reasoner, "exp(a) >= exp(b)*(1 + a - b)", "", a=a, b=b))
            elif old.head == new.head and shape(a) != shape(b) and a.head == b.head == "mul" and atoms_of(a):
                values = {"a": a, "b": b, "c": simplified(a / b)}
                reasoner.add(by_template(reasoner, "log(a) == log(b) + log(c)", "b > 0, c > 0, a == b*c", **values))


def _by_ratio(step: Term, reasoner: Reasoner, goal: Term) -> Fact:
    """If a bound grows by an exponential factor, it is enough that the other side grows by no more."""
    draw_facts(reasoner, goal)
    _draw_increments(reasoner, step)
    if all(claim.head in ("Le", "Ge") for claim in step.args):
        (a, b), (c, d) = map(ascending, step.args)
        if any(factor.head == "exp" for factor in d.factors) and by_arithmetic(
            reasoner, compare(c, "<=", (q := simplified(d / b)) * a)
        ):
            with suppress(NoAnswer):
                where = "a <= b, c <= q*a, q*b == d, q >= 0"
                return by_template(reasoner, "c <= d", where, a=a, b=b, c=c, d=d, q=q).restated(goal)
    return _closed(reasoner, goal, step)


def _after(reasoner: Reasoner, goal: Term, k: Term) -> Fact:
    """`goal` says that the claim at k gives that at k + 1."""
    before, _ = goal.args
    ranges = [part for part in before.walk() if is_finite_range(part)]
    cuts = distinct(collected(last) for _, last in (part.ends for part in ranges) if last.has(k))
    rewriting = Rewriting(reasoner, goal)
    rewriting.exhaust(partial(_peeled, cuts, k))
    if any(part.body.has(k) for part in ranges):
        NormalForm(cuts=cuts, keeps_products=True).rewrite(rewriting)
    return rewriting.concluded(reasoner.within(rewriting.current, partial(_by_ratio, rewriting.current)))


def _at_start(reasoner: Reasoner, claim: Term, n: Term, start: Term) -> Fact:
    first = Rewriting(reasoner.copy(), at(claim, n, start))
    first.exhaust(partial(_peeled, [], n))
    try:
        return first.concluded(_closed(first.reasoner, first.current))
    except NoAnswer as error:
        raise Obstacle(f"by induction on {n}, at {n} == {reasoner.text(start)}, {error}") from None


def inductively(reasoner: Reasoner, claim: Term, n: Term, start: Term) -> Fact:
    (k,) = fresh_like([symbol("k")], reasoner.names | {part.name for part in claim.walk()})
    theorem = by(index_ranges.induction_over_range, make("Lambda", at(claim, n, k), k), start, n)
    _, step, *_ = sequent_of(theorem).hypotheses
    with reasoner.at_most(CONDITION):
        begun = _at_start(reasoner, claim, n, start)
        (k,) = fresh_like([step.variable], reasoner.names | step.free)
        guard, passing = at(step.body, step.variable, k).args
        try:
            passed = for_every(reasoner, k, guard, _after(reasoner.inside(k, guard), passing, k))
        except NoAnswer as error:
            raise Obstacle(f"by induction on {n}, from {k} to {k} + 1, {error}") from None
        return reasoner.discharged(theorem, begun, passed).restated(claim)


def _from_second(reasoner: Reasoner, goal: Term, claim: Term, n: Term, start: Term) -> Fact:
    """The first value is a case of its own. `claim` has the goal as a part."""
    is_first, is_later = compare(n, "<=", start), compare(n, ">", start)
    first, later = reasoner.assuming(is_first), reasoner.assuming(is_later)
    later.add(later.prove(compare(start + 1, "<=", n)))
    tail = inductively(later, claim, n, start + 1)
    same = first.prove(compare(start, "==", n))
    head = rewritten(first, _at_start(reasoner, goal, n, start), make("Lambda", goal, n), same)
    cases = inferred(goal, head, dropping=[is_first]), inferred(goal, tail, dropping=[is_later])
    return inferred(goal, *cases, reasoner.apply(deduction.opposition, is_first))


def _through(reasoner: Reasoner, goal: Term, claim: Term, n: Term, start: Term, method: str = "") -> Fact:
    """The stronger claim is shown as a step of the proof."""
    fact = inductively(reasoner, claim, n, start)
    reasoner.add((fact.labelled(outlines.METHOD + method) if method else fact).labelled(outlines.STEP))
    with reasoner.at_most(CONDITION):
        draw_facts(reasoner, claim)
        return linearly(reasoner, goal) or by_extremes(reasoner, goal) or _closed(reasoner, goal)


def _plans(reasoner: Reasoner, goal: Term, n: Term) -> Iterator[Callable[[], Fact]]:
    for claim in islice(with_history(reasoner, goal), 1):
        for start in _starts(reasoner, n, claim)[-1:]:
            yield partial(_through, reasoner.copy(), goal, claim, n, start)
    for claim in islice(with_leader(reasoner, goal), 1):
        is_ahead = any(use.offset == ONE for use in uses_of(claim, n))  # then there is a leader before the first round
        for start in _starts(reasoner, n, claim)[:: -1 if is_ahead else 1][:1]:
            yield partial(_through, reasoner.copy(), goal, claim, n, start)
    for start in _starts(reasoner, n, goal)[:1]:
        own = list(recursions(reasoner, goal))
        if any(each.depth == 2 for each in own):
            yield partial(_from_second, reasoner, goal, all_of(at(goal, n, n - 1), goal), n, start)
        yield partial(inductively, reasoner.copy(), goal, n, start)
        if any(each.counter in leaves_of(each.claim) for each in own):  # a factor such as 1 - 2/t is negative at first
            yield partial(_from_second, reasoner, goal, goal, n, start)


def by_potential(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a bound on a sum that telescopes, at least in part."""
    for n in islice(_lengths(reasoner, goal), 1) if is_outermost(reasoner) else ():
        for claim, start in product(with_potential(reasoner, goal, n), _starts(reasoner, n, goal)[:1]):
            return _through(reasoner.copy(), goal, claim, n, start, outlines.TELESCOPING)
    return None


def _by_plans(reasoner: Reasoner, goal: Term, lengths: Iterator[Term]) -> Fact | list[Obstacle]:
    obstacles = []
    for n in islice(lengths, _MAX_LENGTHS) if is_outermost(reasoner) else ():
        for plan in _plans(reasoner, goal, n) if reasoner.is_new("failed", "induction", shape(goal), n) else ():
            try:
                return plan()
            except Obstacle as obstacle:
                obstacles.append(obstacle)
            except NoAnswer:
                continue
    return obstacles


def by_recursion(reasoner: Reasoner, goal: Term) -> Fact | None:
    """An early try, where an induction is likely to be the proof. So the subgoal that resists is worth telling."""
    match _by_plans(reasoner, goal, _lengths(reasoner, goal, only_likely=True)):
        case Fact() as fact:
            return fact
        case [obstacle, *_]:
            raise obstacle
    return None


def by_induction(reasoner: Reasoner, goal: Term) -> Fact | None:
    found = _by_plans(reasoner, goal, _lengths(reasoner, goal))
    return found if isinstance(found, Fact) else None
