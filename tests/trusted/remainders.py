"""Checks of a rule's remainder against values from mpmath."""

from mpmath import mp

from tests.trusted.reference import value


def _error(statement, truth, point):
    exact = truth(**point) if callable(truth) else value(truth or statement.function, **point)
    return abs(exact - value(statement.main, **point))


def _points(values):
    """Each keyword gives one value, or a tuple of them."""
    count = max(len(v) for v in values.values() if isinstance(v, tuple))
    return [{name: value(str(v[j] if isinstance(v, tuple) else v)) for name, v in values.items()} for j in range(count)]


def follows(order, truth=None, **values):
    """The remainder is of the stated order, and the true error is at most a small multiple of it, far apart.

    `truth` is a formula or a function of the symbols. By default the binder itself is evaluated.
    """

    def check(statement, arguments):
        assert statement.function == arguments[0]
        with mp.workdps(25):
            for point in _points(values):
                size = abs(value(statement.order, **point))
                assert 1 / 8 < size / abs(value(order, **point)) < 8, point
                assert _error(statement, truth, point) <= 8 * size, point

    return check


def encloses(largest, truth=None, **values):
    """The error bound holds at each point, and is useful: it is at most `largest`."""

    def check(statement, _):
        with mp.workdps(25):
            for point in _points(values):
                bound = value(statement.error, **point)
                assert _error(statement, truth, point) <= bound + 1e-20, point
                assert bound <= value(largest, **point), point

    return check
