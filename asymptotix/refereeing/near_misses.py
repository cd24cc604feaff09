"""A step that is false as read, and that one changed sign, number, exponent or index makes a proved one.

What was not read is then a poor excuse. It would have to make the printed step true beside the repaired one, and an
equation or a sharp inequality leaves no room for that. But where an edit makes the two sides the same, the step only
puts one thing for another, as what was not read may well allow.
"""

from collections.abc import Container
from dataclasses import replace

from asymptotix.reading.paper.scene import Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.refereeing.judging import Judgement, judge
from asymptotix.refereeing.repairs import Repair, telling_repair_of
from asymptotix.refereeing.review import Finding
from asymptotix.refereeing.suspicion import excuse_in_words, may_be_near_miss
from asymptotix.search.repairs.edits import Slip

_NO_EXCUSE = "one small edit makes it a proved step, so what was not read is no likely excuse"


def judge_closely(scene: Scene, timeout: float, barred: Container[Scoped]) -> tuple[Judgement, Repair | None]:
    """A near miss is suspect, and comes with its repair."""
    judgement = judge(scene, timeout, barred)
    if judgement.finding is not Finding.OPEN or (refutation := judgement.attempt) is None:
        return judgement, None
    repair = telling_repair_of(scene, refutation, timeout, barred) if may_be_near_miss(scene, refutation) else None
    if repair is None:
        return judgement, None
    has_room = not scene.statement.is_equation and repair.slip is not Slip.DIRECTION
    if has_room and excuse_in_words(scene, refutation.reading):  # such as "for large n"
        return judgement, None
    return replace(judgement, finding=Finding.SUSPECT, why=_NO_EXCUSE), repair
