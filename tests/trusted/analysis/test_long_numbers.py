"""The logarithm of a long number splits over its small primes, with no test of what is left."""

from math import prod
from random import Random

import pytest
from flint import fmpq, fmpz

from asymptotix.trusted.analysis.powers import _prime_powers


@pytest.mark.parametrize("seed", range(5))
def test_the_powers_are_those_that_were_multiplied(seed):
    random = Random(seed)
    powers = {prime: random.randint(1, 3000) for prime in random.sample([2, 3, 5, 7, 257, 65521], 3)}
    powers |= {fmpz(2) ** 4423 - 1: 1} if seed % 2 else {11: 2000}
    whole = prod(fmpz(base) ** count for base, count in powers.items())
    assert dict(_prime_powers(fmpq(whole))) == powers
    assert dict(_prime_powers(1 / fmpq(whole))) == {base: -count for base, count in powers.items()}


def test_a_number_of_a_million_bits():
    whole = fmpz(2) ** 1_000_000 + 2
    assert prod(base**count for base, count in _prime_powers(fmpq(whole))) == whole
