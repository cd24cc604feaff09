"""A step that is false as read, and that one changed sign, number, exponent, index or direction makes a proved one.

What was not read is a poor excuse for such a step, in three cases. If it is an equation, that would have to make it
true beside the repaired one. If the reverse inequality is proved, that could only make the sides equal. And if the edit
makes a part of one side what it is on the other, that part was miscopied.

The excuse stands if an edit makes the two sides the same, since the step then only puts one thing for another. So it
does if a range for one of the numbers would mend the step.
"""

from collections.abc import Container
from dataclasses import replace

from asymptotix.reading.paper.printed import latex_of
from asymptotix.reading.paper.scene import Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.refereeing.judging import Judgement, judge
from asymptotix.refereeing.repairs import Repair, telling_repair_of
from asymptotix.refereeing.review import Finding
from asymptotix.refereeing.suspicion import excuse_in_words, may_be_near_miss
from asymptotix.runtime.fingerprints import fingerprint
from asymptotix.search.repairs.edits import Slip

_NO_EXCUSE = "one small edit makes it a proved step, so what was not read is no likely excuse"


def judge_closely(
    scene: Scene, timeout: float, barred: Container[Scoped], far_misses: set[str]
) -> tuple[Judgement, Repair | None]:
    """A near miss is suspect, and comes with its repair. `far_misses` remembers the steps that no edit has mended."""
    judgement = judge(scene, timeout, barred)
    if judgement.finding is not Finding.OPEN or (refutation := judgement.attempt) is None:
        return judgement, None
    key = fingerprint((latex_of(scene.statement.atoms), refutation.question, float(timeout))).hex()
    if key in far_misses or not may_be_near_miss(scene, refutation):
        return judgement, None
    if (repair := telling_repair_of(scene, refutation, timeout, barred)) is None:
        far_misses.add(key)
        return judgement, None
    has_events = any(part.head == "Indicator" for part in refutation.reading.conclusion.walk())
    if repair.slip is Slip.DIRECTION and has_events:  # P(A) <= P(A and B) says that A implies B
        return judgement, None
    has_room = not scene.statement.is_equation and repair.slip is not Slip.DIRECTION
    is_exact = all(premise.is_exact for premise in refutation.premises)
    if has_room and (not is_exact or excuse_in_words(scene, refutation.reading)):  # such as "for large n"
        return judgement, None
    return replace(judgement, finding=Finding.SUSPECT, why=_NO_EXCUSE), repair
