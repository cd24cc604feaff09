"""One step of a first-order method is proved for all its parameters, and reads as a person would write it."""

from asymptotix.display.prose import explanation
from asymptotix.search.budget import limited_work
from asymptotix.search.instances.screening import screen
from asymptotix.search.settling import settle
from tests.search.first_order import LET, STEPS
from tests.search.stated import outline_of
from tests.search.steps import step_test

test_one_step = step_test(LET, STEPS, work=700)


def test_a_proof_names_its_inequalities_and_their_points():
    claim = "f(y) - f(z) <= L/2*(norm(x - z)**2 - norm(y - z)**2)"
    with limited_work(700):
        outcome = settle(outline_of(claim, "Convex(f), Smooth(f, L), L > 0, y == x - grad(f, x)/L", LET), {})
    assert "smoothness at x and y" in explanation(outcome)
    assert "convexity at x and z" in explanation(outcome)
    assert not outcome.relies_on_z3


def test_a_function_is_drawn_once_even_if_its_modulus_is_bounded_by_its_values():
    tangent = "dot(grad(f, x), x - z) >= f(x) - f(z) + m/2*norm(x - z)**2"
    where = f"ForAll(f(z) <= f(u), u), Smooth(f, L), y == x - c*grad(f, x), StronglyConvex(f, m), {tangent}"
    found = screen(outline_of("norm(y - x)**2 == c**2*norm(grad(f, x))**2", where, LET).claim)
    assert found.met
    assert not found.failed
