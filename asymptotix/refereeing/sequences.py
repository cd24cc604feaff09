"""What a step about a whole run needs of the statements about one round."""

from collections.abc import Iterator, Sequence

from asymptotix.refereeing.instances import parts_in_range
from asymptotix.trusted.language.like_terms import collected
from asymptotix.trusted.language.propositions import all_of, compare, conjuncts, ends_of_range, for_all, in_range, shape
from asymptotix.trusted.language.sorts import OMEGA
from asymptotix.trusted.language.terms import BINDING, ONE, Term, at, fresh_symbol, number, symbol

Column = tuple[Term, int]  # a sequence, and the place of one of its indices


def _indices(term: Term) -> Iterator[tuple[Column, Term]]:
    for function, *arguments in (part.args for part in term.walk() if part.head == "Call"):
        yield from (((function, place), argument) for place, argument in enumerate(arguments))


def _shifts(term: Term, counter: Term) -> dict[Column, set[int]]:
    """Where a symbol is an index, give or take an integer."""
    found: dict[Column, set[int]] = {}
    for column, index in _indices(term):
        if counter in index.summands and (shift := collected(index - counter).integer) is not None:
            found.setdefault(column, set()).add(shift)
    return found


def recurring_in(proposition: Term, letter: str) -> dict[Column, set[int]]:
    return {column: shifts for column, shifts in _shifts(proposition, symbol(letter)).items() if len(shifts) > 1}


def _last_index(step: Term, column: Column) -> Term | None:
    """The one index of the step that is no number. Under a sum, it is that of the last term."""
    function, place = column
    found = set()
    for call, ranges in parts_in_range(step):
        if call.head == "Call" and call.args[0] == function and (index := call.args[1 + place]).free:
            for variable, condition in reversed(ranges):
                if index.has(variable) and (ends := ends_of_range(variable, condition)):
                    index = at(index, variable, ends[1])
            found.add(collected(index))
    gaps = {index: [collected(index - other).integer for other in found] for index in found if index.free <= step.free}
    is_one_round = len(found) > 1 and all(not ranges for _, ranges in parts_in_range(step))
    latest = (index for index, own in gaps.items() if all(gap is not None and gap >= 0 for gap in own))
    return None if is_one_round else next(latest, None)


def _numbered(term: Term, column: Column) -> list[int]:
    return [index.integer for own, index in _indices(term) if own == column and index.integer is not None]


def _least_value(limit: Term, letter: str) -> int | None:
    for end in limit.args:
        if end.integer is not None and shape(limit) == shape(compare(symbol(letter), ">=", end)):
            return end.integer
    return None


def unrolled(recurrence: Term, letter: str, limits: Sequence[Term], step: Term, starts: Sequence[Term]) -> Term | None:
    """A recurrence with no printed range, from the terms that are given their values up to the one in the step.

    `limits` are what the text has said of its letter, and `starts` the equations that give first terms.
    """
    for column, shifts in recurring_in(recurrence, letter).items():
        given, named = _numbered(all_of(*starts), column), _numbered(step, column)
        printed = [least for limit in limits if (least := _least_value(limit, letter)) is not None]
        if (last := _last_index(step, column)) is not None and (given or named or printed):
            first = max(given) + 1 - max(shifts) if given else min(named) - min(shifts) if named else max(printed)
            t, old = fresh_symbol(letter, step.free | recurrence.free - {letter}), symbol(letter)
            inside = in_range(t, number(first), last - max(shifts))
            return for_all([t], all_of(inside, *(at(limit, old, t) for limit in limits)), at(recurrence, old, t))
    return None


def whole_indices(universal: Term, step: Term) -> Iterator[Term]:
    """A sequence that is spoken of at all the integers of a range has whole indices in the step too."""
    if universal.head == "ForAll" and universal.body.head == "Implies":
        condition, claim = universal.body.args
        yield from whole_indices(claim, step)
        if compare(universal.variable, "in") in conjuncts(condition):
            columns = _shifts(claim, universal.variable)
            for n in map(symbol, sorted(step.free)):
                if not columns.keys().isdisjoint(_shifts(step, n)):
                    yield compare(n, "in")


def _outside_ranges(term: Term) -> Iterator[Term]:
    yield term
    for part in term.args[:1] if term.head in BINDING else term.args:
        yield from _outside_ranges(part)


def not_empty(universal: Term, step: Term) -> Iterator[Term]:
    """A list has a member if the step speaks of its last or largest one, of all of it or of a tail of its sum, or
    divides by its length. That length is a count in any case."""
    if universal.body.head == "Implies" and (ends := ends_of_range(universal.variable, universal.body.args[0])):
        (first, last), columns = ends, _shifts(universal.body, universal.variable)
        histories = (part.argument for part in step.walk() if part.head == "History")
        ranges = (ends_of_range(each.variable, each.body.body.args[1]) for each in histories)
        sums = [part.ends for part in step.walk() if part.head in ("Sum", "Product")]
        tops = (part for part in step.walk() if part.head in ("Sup", "Inf") and part.body.head == "Tuple")
        extremes = [ends_of_range(part.variable, part.body.args[1]) for part in tops]
        events = (part for part in step.walk() if part.head == "Indicator" and part.has(OMEGA))
        tails = [part.ends for event in events for part in event.walk() if part.head == "Sum"]
        divisors = (part.base for part in step.walk() if part.head == "pow" and (part.exponent.integer or 0) < 0)
        is_divisor = first == ONE and any(each.base_and_exponent[0] == last for each in divisors)
        if last.free and (ends in ranges or is_divisor):
            yield from (compare(last, "in"), compare(first, "<=", last))
        elif last.free and any(column in columns and index == last for column, index in _indices(step)):
            yield compare(first, "<=", last)
        elif last.head == "symbol" and (ends in extremes or ends in tails):
            yield from (compare(last, "in"), compare(first, "<=", last))
        elif first == ONE and last.head == "symbol" and last in _outside_ranges(step) and ends in sums:
            yield from (compare(last, "in"), compare(last, ">="))


def needs_member(count: Term, step: Term) -> bool:
    """Whether a step has no meaning for an empty list: it has its length below a bar or in a log, or an extreme."""
    for part in step.walk():
        base, exponent = part.base_and_exponent
        if exponent.value is not None and exponent.value < 0 and count in (base, base.base_and_exponent[0]):
            return True
        if part.head == "log" and count in part.argument.factors:
            return True
        if part.head in ("Sup", "Inf") and ends_of_range(part.variable, part.body.args[1]) == (ONE, count):
            return True
    return False
