"""Collecting the rational multiples of real symbols, as in the index `n - (n - j)`. No domain changes."""

from functools import lru_cache

from flint import fmpq

from asymptotix.trusted.language.terms import ONE, Name, Term, add, number, split_coefficient


def multiples_in(term: Term) -> dict[Term, fmpq] | None:
    """The multiple of each real symbol, and of 1, if the term is a sum of nothing else. None of them is 0."""
    total: dict[Term, fmpq] = {}
    for summand in term.summands:
        match split_coefficient(summand):
            case coefficient, ():
                inner = {ONE: fmpq(1)}
            case coefficient, (Term(head="symbol") as x,) if not isinstance(x.name, Name):
                inner = {x: fmpq(1)}
            case coefficient, (Term(head="add") as part,) if (found := multiples_in(part)) is not None:
                inner = found
            case _:
                return None
        for key, multiple in inner.items():
            total[key] = total.get(key, fmpq(0)) + coefficient * multiple
    return {key: multiple for key, multiple in total.items() if multiple}


@lru_cache(maxsize=1 << 14)
def collected(term: Term) -> Term:
    """A limit stays as it is, since the ends of the sums in it tell whether its variable is an integer."""
    if term.head == "Limit":
        return term
    if (multiples := multiples_in(term)) is not None:
        return add(*(number(multiple) * key for key, multiple in multiples.items()))
    return term.with_args(map(collected, term.args))
