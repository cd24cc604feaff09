"""The standard lemmas. Each is proved from its outline when it is first used, so none of them is trusted."""

from asymptotix.search.library.concentration import CONCENTRATION
from asymptotix.search.library.elementary import ELEMENTARY
from asymptotix.search.library.events import EVENTS
from asymptotix.search.library.independent_sums import INDEPENDENT_SUMS
from asymptotix.search.library.information import INFORMATION
from asymptotix.search.library.martingales import MARTINGALES
from asymptotix.search.library.matrices import MATRICES
from asymptotix.search.library.maxima import MAXIMA
from asymptotix.search.library.moments import MOMENTS
from asymptotix.search.library.named_laws import NAMED_LAWS
from asymptotix.search.library.second_moments import SECOND_MOMENTS
from asymptotix.search.library.sums import SUMS
from asymptotix.search.library.tilts import TILTS
from asymptotix.trusted.kernel.statements import Sequent

LIBRARY = (
    MATRICES
    | ELEMENTARY
    | SUMS
    | CONCENTRATION
    | EVENTS
    | TILTS
    | MOMENTS
    | MAXIMA
    | INDEPENDENT_SUMS
    | INFORMATION
    | NAMED_LAWS
)
LIBRARY |= SECOND_MOMENTS | MARTINGALES
# Tactics use these, or prove their instances, so looking for them would only cost work.
BEHIND_TACTICS = frozenset((
    "markov", "chebyshev", "mean_square", "centred_square", "square_of_sum", "coordinates", "length", "ball_support",
    "single_term", "union_bound", "union_bound_range", "union_bound_set", "triangle", "between", "quadratic_bound",
    "chernoff", "chernoff_lower", "coin_mgf", "chord", *MATRICES,
    *EVENTS, *TILTS, *MOMENTS, *MAXIMA, *INDEPENDENT_SUMS, *INFORMATION, *NAMED_LAWS,
    *SECOND_MOMENTS, *MARTINGALES,
))  # fmt: skip


def barred_from(name: str) -> frozenset[str]:
    """The lemmas that the proof of one may not use. Tactics use those about matrices, so these go in their order."""
    names = list(MATRICES)
    return frozenset(names[names.index(name) :] if name in names else [name])


def filed() -> dict[str, Sequent]:
    """The statements of the lemmas that the search finds by their shape."""
    return {name: entry.stated for name, entry in LIBRARY.items() if name not in BEHIND_TACTICS}
