"""Whether a suspect link matters: what becomes of its chain, and which later steps rest on it."""

from collections import defaultdict
from collections.abc import Container, Mapping

from asymptotix.reading.paper.chains import Link
from asymptotix.reading.paper.scene import Paper, Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.refereeing.judging import Judgement, judge
from asymptotix.refereeing.review import Finding
from asymptotix.refereeing.rewording import restated


def ends_of(scene: Scene, timeout: float, barred: Container[Scoped]) -> tuple[Scene, Judgement] | None:
    """How the first and the last side of the step's chain compare, if the chain says so. No link of it is a fact."""
    chain, beside = scene.statement.chain, scene.paper.scopes.of_passage[scene.step.passage]
    for ends in (each for each in beside if each.statement.chain is chain and len(each.statement.links) > 1):
        whole = restated(Scene(scene.paper, ends), ends.statement.atoms)
        return whole, judge(whole, timeout, barred)
    return None


class Dependents:
    """What rests on each link. `first_uses` has what each proof used before the suspects were barred."""

    def __init__(
        self, paper: Paper, judgements: Mapping[Scoped, Judgement], first_uses: Mapping[Scoped, list[Scoped]]
    ) -> None:
        self._steps, self._users = paper.steps, defaultdict[Link, list[int]](list)
        for number, step in enumerate(paper.steps):
            judgement = judgements[step]
            if judgement.finding is Finding.GIVEN:
                continue
            if judgement.finding in (Finding.PROVED, Finding.PROVED_IF):
                sources = judgement.sources
            else:
                sources = [*first_uses.get(step, ()), *Scene(paper, step).cited]
            for link in {link for source in sources for link in source.statement.links}:
                self._users[link].append(number)

    def resting_on(self, suspect: Scoped) -> list[Scoped]:
        """The later steps that cite it, or had a proof from it, and have none without it; and those that use these."""
        found, pending = set[int](), [(-1, suspect)]
        while pending:
            start, used = pending.pop()
            for number in (number for link in used.statement.links for number in self._users[link]):
                if number > start and number not in found and self._steps[number].position > suspect.position:
                    found.add(number)
                    pending.append((number, self._steps[number]))
        return [self._steps[number] for number in sorted(found)]
