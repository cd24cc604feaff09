"""The providers of tail bounds, in the order in which they are asked. `offers.py` says what one must do."""

from asymptotix.search.general.tails import growths, markov, martingales
from asymptotix.search.general.tails.offers import Provider

PROVIDERS: list[Provider] = [martingales.of_tail, growths.of_tail, markov.of_tail]
