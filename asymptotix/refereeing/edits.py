"""Where a paper was edited, so that the steps near an edit can be judged first. This changes no finding."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise

from asymptotix.reading.latex.tokens import text_of
from asymptotix.reading.paper.outline import Outline, Passage
from asymptotix.reading.paper.scopes import Scoped


def _wording(passage: Passage) -> tuple[str, ...]:
    return passage.parsed.text, *(text_of(mention.formula.tokens) for mention in passage.parsed.mentions)


def seams_of(outline: Outline) -> list[int]:
    """A hash of each sentence with the one before it, so that a deleted sentence shows too."""
    return list(map(hash, pairwise([(), *map(_wording, outline.passages)])))


def nearest_edit_first(steps: Iterable[Scoped], seams: list[int], earlier: list[int]) -> list[Scoped]:
    known = set(earlier)
    edited = [number for number, seam in enumerate(seams) if seam not in known]

    def distance(step: Scoped) -> int:
        place = bisect_left(edited, step.passage.number)
        return min((abs(step.passage.number - number) for number in edited[max(place - 1, 0) : place + 1]), default=0)

    return sorted(steps, key=distance)
