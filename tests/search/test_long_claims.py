"""Claims with very many symbols. `benchmarks/long_claims.py` has their time and memory."""

from random import Random

import pytest

import asymptotix as ax
from asymptotix.trusted.arithmetic.rational import Field
from asymptotix.trusted.arithmetic.sparse import WIDE, is_plainly_irreducible


def each(pattern, count, between=" + "):
    return between.join(pattern.replace("#", str(n)) for n in range(1, count + 1))


def test_a_long_sum_of_squares_needs_little_memory(python, tmp_path):
    code = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))
import asymptotix as ax
squares = " + ".join(f"x{n}**2" for n in range(2000))
print(ax.verify(ax.check(f"{squares} >= 0").certificate)[0].status, ax.check(f"{squares} >= 1").status)
"""
    assert python("-c", code, cwd=tmp_path).out == "proved refuted\n"


@pytest.mark.parametrize(
    ("summand", "condition", "true", "false"),
    [
        ("(x# - 1)**2", "", ">= (x1 - 1)**2", "> 0"),
        ("Abs(x#)", "", ">= 0", "> 0"),
        ("log(1 + x#**2)", "", ">= 0", "> 0"),
        ("x#*y#", "x# >= 0, y# >= 0", ">= 0", "> 0"),
        ("sqrt(x# - y#)", "y# <= x#", ">= 0", "> 0"),
        ("1/x#", "0 < x# <= 1", ">= 100", "> 100"),
    ],
)
def test_a_long_sum_and_its_false_twin(summand, condition, true, false):
    total, where = each(summand, 100), each(condition, 100, ", ") if condition else ""
    assert ax.check(f"{total} {true}", where=where).status == "proved"
    assert ax.check(f"{total} {false}", where=where).status == "refuted"


def test_each_summand_of_a_long_sum_needs_its_own_condition():
    total, where = each("Abs(x#) + sqrt(y#)", 100), each("y# >= x#**2", 99, ", ")
    assert ax.check(f"{total} >= 0", where=where).status == "refuted"


def test_a_wide_ring_factors_and_hashes_as_a_narrow_one_does():
    field, random = Field(), Random(0)
    x, y, z = (field.generator(field.extend()) for _ in range(3))

    def examples():
        sums = [random.randint(-9, 9) * x**2 / 4 + 6 * y * z - random.randint(1, 9) * z**3 + 2 for _ in range(8)]
        return [*sums, x * (y - 2 * z) / 3, x**2 - y**2, (x + y) ** 2 * (z + 1) / (x - 1)]

    narrow = {element: element.factors() for element in examples()}
    for _ in range(WIDE):
        last = field.generator(field.extend())
    random.seed(0)
    assert {element: element.factors() for element in examples()} == narrow
    assert is_plainly_irreducible((x**2 + last**2 + 1).parts()[0])
    assert not is_plainly_irreducible((x**2 - last**2).parts()[0])
    assert not is_plainly_irreducible(((x + last) ** 2).parts()[0])
