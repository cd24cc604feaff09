"""The tables that give functions their values in a finite instance. Each lists keys and entries in turn, and a key that
it does not list has the first entry.

A `Table` takes the arguments as the key. `Steps` is constant between and beyond its keys: it moves each argument down
to the nearest number in its column, or up to the least. A column that holds no numbers is ignored, and the entries may
be formulas in its argument.
"""

from collections.abc import Callable, Sequence

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.models import Scalars
from asymptotix.trusted.language.terms import Term, make, number

TABLES = ("Table", "Steps")


def pairs_in(listed: Term) -> list[tuple[Term, Term]]:
    """The keys and entries of a table, or the weights and points of `Atoms`."""
    if len(listed.args) % 2:
        raise NoAnswer(f"{listed} is not a list of pairs")
    return list(zip(listed.args[::2], listed.args[1::2], strict=True))


def looked_up(table: Term, key: Term) -> Term:
    (_, default), *_ = rows = pairs_in(table)
    return dict(rows).get(key, default)


def columns_of(steps: Term, parameters: Sequence[Term]) -> list[list[fmpq]]:
    """The numbers of each column, in ascending order. One that is ignored holds its parameter in every row."""
    keys = [key for key, _ in pairs_in(steps)]
    if not keys or any(key.head != "Tuple" or len(key.args) != len(parameters) for key in keys):
        raise NoAnswer("the keys do not match the parameters")
    columns = []
    for parameter, *column in zip(parameters, *(key.args for key in keys), strict=True):
        numbers = {entry.value for entry in column if entry.value is not None}
        if len(numbers) < len(set(column)) and set(column) != {parameter}:
            raise NoAnswer("a column holds neither numbers nor its parameter")
        columns.append(sorted(numbers))
    return columns


def key_in_steps(
    steps: Term, parameters: Sequence[Term], arguments: Sequence[Scalars], level: Callable[[Term, list[fmpq]], fmpq]
) -> Term:
    """`level` gives the number of a column to which an argument is moved."""
    key = []
    for parameter, column, (argument, *further) in zip(
        parameters, columns_of(steps, parameters), arguments, strict=True
    ):
        if column and further:
            raise NoAnswer("a vector has no place among numbers")
        key.append(number(level(argument, column)) if column else parameter)
    return make("Tuple", *key)
