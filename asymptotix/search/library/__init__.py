"""The standard lemmas. Each is proved from its outline when it is first cited, so none of them is trusted."""

from asymptotix.search.library.concentration import CONCENTRATION
from asymptotix.search.library.elementary import ELEMENTARY

LIBRARY = ELEMENTARY | CONCENTRATION
