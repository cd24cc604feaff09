"""The displays of a theorem's own proof, as facts for its statement. This checks that it says what was derived."""

from itertools import takewhile

from asymptotix.reading.paper.clauses import Stance
from asymptotix.reading.paper.document import Role
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.printed import latex_of, sides_of
from asymptotix.reading.paper.scene import Scene
from asymptotix.reading.paper.scopes import Scoped

_LAST_SENTENCES, _MOST_DERIVED = 60, 4


def is_auxiliary(scene: Scene, scoped: Scoped) -> bool:
    """Whether a proof defines a name that means nothing where the theorem stands. That supposes nothing."""
    statement = scoped.statement
    return statement.is_definition and not any(
        name in scene.names or scene.about(name) for name in statement.subject_names
    )


def _picks_a_letter(scene: Scene, fact: Scoped) -> bool:
    """Whether the proof has given one of the step's letters a particular meaning by then."""
    there, start = Scene(scene.paper, fact), fact.passage.stretch.home.start
    for name in scene.names | fact.statement.names:
        for each in (each for each in there.about(name) if each.position >= start and each.is_hypothesis):
            statement = each.statement
            is_particular = statement.is_definition or statement.stance is Stance.EXISTENT
            is_particular |= statement.quality is Quality.DESCRIBED
            if name in statement.subject_names and is_particular and not is_auxiliary(scene, each):
                return True
    return False


def _sides(scoped: Scoped) -> list[str]:
    return list(map(latex_of, sides_of(scoped.statement.atoms)[0]))


def _is_derived(scene: Scene, fact: Scoped) -> bool:
    """A link that only repeats the statement would prove nothing, and one inside a chain is served by its ends."""
    statement = fact.statement
    if not statement.links or fact.is_hypothesis or not fact.sure or statement.is_by_chance or not statement.chain:
        return False
    is_whole = len(statement.links) == len(statement.chain.links) or statement.links[0] is statement.chain.links[-1]
    return is_whole and (len(statement.links) > 1 or _sides(fact) != _sides(scene.step))


def derived_for(scene: Scene) -> list[Scoped]:
    """An induction supposes its theorem, and a claim that holds by chance has a probability that is not read."""
    home = scene.step.passage.stretch.home
    if home.role is not Role.THEOREM or scene.statement.is_by_chance:
        return []
    passages = [passage for proof in home.proofs for passage in proof.passages]
    said = [each for passage in passages[-_LAST_SENTENCES:] for each in scene.paper.scopes.of_passage[passage]]
    facts = [each for each in said if _is_derived(scene, each)]
    if "induct" not in scene.usage.text and (found := _leading_to(scene, facts[:])):
        return found
    direct = set(takewhile(lambda passage: "induct" not in passage.parsed.text.lower(), passages))
    if len(direct) == len(passages) - 1 and not any(each.is_case for each in said):  # "it follows by induction that"
        direct.add(passages[-1])
    closing = (fact for last in said[-1:] for fact in (last, *Scene(scene.paper, last).cited) if fact in facts)
    return [fact for fact in closing if fact.passage in direct and not _picks_a_letter(scene, fact)][:_MOST_DERIVED]


def _leading_to(scene: Scene, facts: list[Scoped]) -> list[Scoped]:
    """The last that has a side of the step, and then those that bear on what that brings in."""
    found, names, printed = list[Scoped](), set(scene.names), _sides(scene.step)

    def bearing(fact: Scoped) -> tuple[bool, int, int, int]:
        first, *_ = _sides(fact)
        is_taken_up = any(first in side for side in printed)
        return is_taken_up, -len(fact.statement.names - names), fact.position, len(fact.statement.links)

    while facts and len(found) < _MOST_DERIVED:
        facts.remove(best := max(facts, key=bearing))
        is_taken_up, strangers, *_ = bearing(best)
        if not is_taken_up and strangers:
            break
        if not _picks_a_letter(scene, best):
            found.append(best)
            names |= best.statement.names
            printed += _sides(best)[1:]
    return found
