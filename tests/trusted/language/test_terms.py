"""Equal terms are one object, however many others come and go."""

import weakref

from asymptotix.trusted.language.terms import Term, make, symbol

MANY = 40_000


def _towers(stem, count=MANY):
    return (Term("exp", (Term("log", (Term("symbol", name=f"{stem}{k}"),)),)) for k in range(count // 3))


def test_a_term_that_is_kept_stays_the_only_one_of_its_kind():
    kept = list(_towers("kept", 300))
    assert len(list(_towers("other"))) == MANY // 3
    assert all(again is term for again, term in zip(_towers("kept", 300), kept, strict=True))


def test_a_term_that_is_dropped_is_freed_with_its_parts():
    (whole,) = _towers("dropped", 3)
    part = weakref.ref(whole.argument.argument)
    del whole
    for term in _towers("passing", 20 * MANY):
        if part() is None:
            break
        assert term.size == 3
    assert part() is None


def test_a_walk_can_be_made_again_and_may_stay_out_of_binders():
    k, n = symbol("k"), symbol("n")
    term = make("Sum", k, k, 1, n)
    assert list(term.walk()) == list(term.walk()) == [*term.args, term]
    assert list(term.walk(into_binders=False)) == [*term.ends, term]
