"""A point that the hypotheses allow, without which a proof would be empty."""

from contextlib import suppress

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.polynomial import solve
from asymptotix.search.scalar.sampling import Sampler, Values, is_allowed
from asymptotix.trusted.analysis.expander import holds_eventually
from asymptotix.trusted.kernel.statements import Point
from asymptotix.trusted.language.conditions import COMPARISONS, Approach, free_in, without
from asymptotix.trusted.language.terms import ONE, is_infinite, outer_binders


def as_point(values: Values) -> Point:
    return tuple(sorted(values.items()))


def allowed_points(
    space: Workspace, symbols: frozenset[str], approach: Approach | None = None, count: int = 1
) -> list[Values]:
    """Values of the symbols other than the limit's. Conditions that certainly allow none are an error."""
    moving = (approach.variable,) if approach else ()
    hypotheses = without(space.hypotheses, *moving)
    symbols = (symbols | free_in(space.hypotheses)) - {variable.name for variable in moving}
    if approach:
        require_reachable(space, approach)
    plain = tuple(h for h in hypotheses if not outer_binders(h.difference))
    others = [h for h in hypotheses if outer_binders(h.difference)]
    found = []
    for values in Sampler(space, symbols, plain).points(max(count, 40)):
        if all(space.proves((), h.substitute(values)) for h in others):
            found.append(values)
            if len(found) == count:
                break
    return found or _from_solver(Workspace(hypotheses, space.search), symbols)


def _no_point(space: Workspace, place: str = "") -> InputError:
    return InputError(f"the conditions allow no point{place}: {', '.join(map(str, space.hypotheses))}")


def _from_solver(space: Workspace, symbols: frozenset[str]) -> list[Values]:
    if any(not h.free and space.proves((), h.opposite()) for h in space.hypotheses):
        raise _no_point(space)
    if not set(space.hypotheses).isdisjoint(h.opposite() for h in space.hypotheses):
        raise _no_point(space)
    with suppress(NoAnswer):
        answer, values = solve(space, ())
        if answer == "unsat" or any(bounds.is_empty for bounds in space.context.ranges.bounds.values()):
            raise _no_point(space)
        values = {**dict.fromkeys(symbols, ONE), **values}
        if answer == "sat" and all(is_allowed(hypothesis, values) for hypothesis in space.hypotheses):
            return [values]
    raise NoAnswer(f"no point was found that the conditions allow: {', '.join(map(str, space.hypotheses))}")


def require_reachable(space: Workspace, approach: Approach) -> None:
    context = space.without(approach.variable).context
    for hypothesis in space.hypotheses:
        if approach.variable.name not in hypothesis.free:
            continue
        if hypothesis.op == "in" and hypothesis.left == approach.variable and not is_infinite(approach.point):
            raise _no_point(space, f" near {approach}")
        if hypothesis.op in COMPARISONS and holds_eventually(context, hypothesis.opposite(), approach):
            raise _no_point(space, f" near {approach}")
