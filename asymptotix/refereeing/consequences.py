"""Whether a suspect link matters: what becomes of its chain, and which later steps rest on it."""

from collections.abc import Container, Mapping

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


def resting_on(
    suspect: Scoped, paper: Paper, judgements: Mapping[Scoped, Judgement], first_uses: Mapping[Scoped, list[Scoped]]
) -> list[Scoped]:
    """The later steps that cite it, or had a proof from it, and have none without it; and those that use these.

    `first_uses` has what each proof used before the suspects were barred.
    """
    links, found = set(suspect.statement.links), []
    for step in (each for each in paper.steps if each.position > suspect.position):
        judgement = judgements[step]
        if judgement.finding is Finding.GIVEN:
            continue
        if judgement.finding in (Finding.PROVED, Finding.PROVED_IF):
            sources = judgement.sources
        else:
            sources = [*first_uses.get(step, ()), *Scene(paper, step).cited]
        if any(not links.isdisjoint(source.statement.links) for source in sources):
            found.append(step)
            links.update(step.statement.links)
    return found
