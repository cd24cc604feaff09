"""A claim whose hypotheses on all indices are kept only for the rounds that the rest of it speaks of.

No table meets `x(t + 1) == x(t) - h*grad(f, x(t))` for ever, so no finite instance refutes a claim that assumes it. A
counterexample to the shortened claim is one for a run that ends. The shortened claim has weaker hypotheses, so that
counterexample is not one to the claim itself.
"""

from collections.abc import Iterator
from functools import partial, reduce

from asymptotix.errors import NoAnswer
from asymptotix.search.instances.batches.clauses import clauses_of, offset_from, range_of
from asymptotix.search.instances.batches.roles import Roles, name_in
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import TRUE, all_of, compare, conjuncts, implication, in_range
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import BINDING, Term, at, fresh_symbol, make, symbol

Column = tuple[str, int]  # a function, and the place of one of its indices


def _condition_of(binder: Term) -> Term:
    body = binder.body.body if binder.body.head == "Lambda" else binder.body
    match body.head, body.args:
        case ("Implies", (condition, _)) | ("Tuple", (_, condition)):
            return condition
    return TRUE


class _Horizon:
    def __init__(self, claim: Claim) -> None:
        self.roles = Roles(claim.propositions, [clause for h in claim.hypotheses for clause in clauses_of(h)])
        unending = [binder for h in claim.hypotheses for binder in self._quantifiers(h) if self._shifts(binder)]
        self.unending = {b for b in unending if not range_of(b.variable, conjuncts(_condition_of(b))).is_finite}
        self.columns = {column for binder in self.unending for column, _ in self._shifts(binder)}
        # A recurrence brings in terms beyond those that are used, and the other hypotheses must hold of them too.
        shifts = ([shift for _, shift in self._shifts(binder)] for binder in self.unending)
        self.reach = max((max(own) - min(own) for own in shifts), default=0)
        self.used = list(dict.fromkeys(i for part in claim.propositions for i in self._extreme_indices(part)))

    def _quantifiers(self, claim: Term) -> Iterator[Term]:
        """Those whose range can be narrowed to weaken the claim."""
        match claim.head, claim.args:
            case "ForAll", (body, _):
                yield claim
                yield from self._quantifiers(body)
            case "Implies", (_, consequence):
                yield from self._quantifiers(consequence)
            case "And", parts:
                yield from (binder for part in parts for binder in self._quantifiers(part))
            case "AlmostSurely", (event, _):
                yield from self._quantifiers(event.body)
            case "IndependentFamily" | "Identical", (family, _):
                yield family

    def _indices(self, term: Term) -> Iterator[tuple[Column, Term]]:
        if term.head == "Call":
            yield from (((name_in(term), place), index) for place, index in enumerate(self.roles.indices(term)))

    def _shifts(self, binder: Term) -> list[tuple[Column, int]]:
        """Where its variable is an index, give or take an integer."""
        indices = (pair for part in binder.body.walk() for pair in self._indices(part))
        offsets = ((column, offset_from(index, (binder.variable,))) for column, index in indices)
        return [(column, offset[1]) for column, offset in offsets if offset and sort_of(binder.variable) == REAL]

    def _extreme_indices(self, term: Term) -> Iterator[Term]:
        """The indices in the columns, with each bound variable at the ends of its range."""
        yield from (index for column, index in self._indices(term) if column in self.columns)
        for place, argument in enumerate(term.args):
            for index in self._extreme_indices(argument):
                if place or term.head not in BINDING or not index.has(term.variable):
                    yield index
                elif term not in self.unending:
                    yield from (at(index, term.variable, end) for end in self._ends(term))

    def _ends(self, binder: Term) -> tuple[Term, ...]:
        is_total = binder.head in ("Sum", "Product")
        condition = in_range(binder.variable, *binder.ends) if is_total else _condition_of(binder)
        span = range_of(binder.variable, conjuncts(condition))
        if not (span.lows and span.highs):
            raise NoAnswer("the claim speaks of indices without end")
        return tuple(end for end, _ in (span.lows[0], span.highs[0]))

    def _within(self, binder: Term) -> tuple[Term, Term]:
        """The further condition, and a variable for it that captures no symbol."""
        t, condition = binder.variable, _condition_of(binder)
        if any(index.has(t) for index in self.used):
            t = fresh_symbol(t.name, free_in((binder, *self.used)))
        span, shifts = range_of(binder.variable, conjuncts(condition)), [shift for _, shift in self._shifts(binder)]
        first, last = (reduce(partial(make, head), self.used) for head in ("Min", "Max"))
        lower = TRUE if span.lows else compare(first - self.reach - min(shifts), "<=", t)
        return all_of(compare(t, "in"), lower, compare(t, "<=", last + self.reach - max(shifts))), t

    def shortened(self, claim: Term) -> Term:
        if claim not in self.unending:
            return claim.with_args(map(self.shortened, claim.args))
        within, t = self._within(claim)
        body = at(self.shortened(claim.body), claim.variable, t)
        if claim.head == "ForAll":
            condition, said = body.args if body.head == "Implies" else (TRUE, body)
            return make("ForAll", implication(all_of(*dict.fromkeys(conjuncts(all_of(within, condition)))), said), t)
        member, condition = body.body.args
        return make("Lambda", make("Lambda", make("Tuple", member, all_of(within, condition)), body.variable), t)


def up_to_horizon(claim: Claim) -> tuple[Term, ...] | None:
    """Each hypothesis, shortened; and then that the symbols in the indices are integers.

    None if no hypothesis is on all indices, or the rest of the claim does not bound those that it uses.
    """
    try:
        horizon = _Horizon(claim)
    except NoAnswer:
        return None
    names = free_in(horizon.used)
    if not horizon.used or not names <= set(horizon.roles.counts):
        return None
    wholes = (compare(symbol(name), "in") for name in sorted(names))
    return (*map(horizon.shortened, claim.hypotheses), *wholes)
