"""Signs that the reader has passed over part of what a sentence says, and so has left no unread statement behind."""

from collections.abc import Sequence

from asymptotix.reading.paper.clauses import FORMULA, Stance
from asymptotix.reading.paper.conventions import sizes_of_space
from asymptotix.reading.paper.phrases import PHRASES, Quality
from asymptotix.reading.paper.printed import sides_of
from asymptotix.reading.paper.scene import Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.sorts import OMEGA, plain_name, sort_of_name
from asymptotix.trusted.language.terms import Term

Q = Quality
_NOUNS = {Q.REAL, Q.CONSTANT, Q.VECTOR, Q.MATRIX, Q.FUNCTION, Q.SEQUENCE, Q.SET, Q.RANDOM, Q.EVENT, Q.NORM, Q.SQUARE}
_ADJECTIVES = {form[0]: set(phrase.qualities) - _NOUNS for form, phrase in PHRASES.items() if len(form) == 1}
_OF_LAWS = {Q.INDEPENDENT, Q.IDENTICAL, Q.INTEGRABLE, Q.RADEMACHER, Q.CENTRED}
_TOO_HIGH = 3
_VERBS = ("be", "have", "has", "follow", "follows", "take", "takes")


def _lacks_predicate(scene: Scene, scoped: Scoped) -> bool:
    """Whether "let X" goes on with a verb, and yet no words describe X."""
    statement, passage = scoped.statement, scoped.passage
    beside = (each.statement for each in scene.paper.scopes.of_passage[passage])
    if any(each.quality and each.subject_names & statement.subject_names for each in beside):
        return False
    after = passage.parsed.words[statement.end :]
    if statement.atoms:
        return after[:2] == ["and", FORMULA] and after[2:3] == ["be"]
    verb = next((word for word in after if word.isalpha() and word != "and"), "")
    return verb in _VERBS


def _has_stray_adjective(scene: Scene, scoped: Scoped, has_means: bool) -> bool:
    """One that no statement has taken up, before the sentence comes to its claim."""
    beside = [each.statement for each in scene.paper.scopes.of_passage[scoped.passage]]
    words = scoped.passage.parsed.words
    last = max(each.end for each in beside if each.stance is scoped.statement.stance)
    has_claim = any(each.stance is Stance.ASSERTED for each in beside)
    spans = [range(each.start, each.end) for each in beside if each.quality]
    stated = words[:last] if has_claim else words
    stray = (word for place, word in enumerate(stated) if not any(place in span for span in spans))
    return any(_ADJECTIVES.get(word, set()) - (set() if has_means else _OF_LAWS) for word in stray)


def is_partly_read(scene: Scene, hypothesis: Scoped, *, has_means: bool) -> bool:
    """What is said of a law does not bear on a step with no means."""
    is_let = hypothesis.statement.stance is Stance.INTRODUCED
    return (is_let and _lacks_predicate(scene, hypothesis)) or _has_stray_adjective(scene, hypothesis, has_means)


def is_told_of(scene: Scene, name: str) -> bool:
    """Whether a hypothesis says more of a name than its sort."""
    said = (each.statement for each in scene.hypotheses(name) if name in each.statement.subject_names)
    return any(
        each.quality not in (None, *_NOUNS) or (each.atoms and not sizes_of_space(sides_of(each.atoms)[0][-1]))
        for each in said
    )


def has_twin_symbols(terms: Sequence[Term]) -> bool:
    """Whether one name stands for two things with the same arguments, such as an event and a random number."""
    names = [(plain_name(name), sort_of_name(name).parameters) for name in free_in(terms)]
    return len(set(names)) < len(names)


def _degree(term: Term) -> int:
    """As a polynomial in what is random, and more than 2 if it is none, or if a mean is taken of more than that."""
    if term.head == "Mean" and term.variable == OMEGA:
        return 0 if _degree(term.body) <= 2 else _TOO_HIGH
    if term.head == "Call" and term.args[-1] == OMEGA:
        return 1
    if term.head == "pow" and term.exponent.integer == 2:
        return 2 * _degree(term.base.argument if term.base.head == "norm" else term.base)
    degrees = [_TOO_HIGH if part == OMEGA else _degree(part) for part in term.args]
    if term.head in ("mul", "dot", "Apply", "MatMul", "Outer"):
        return sum(degrees)
    return max(degrees, default=0) if term.head in ("add", "Trace", "Transposed") or not any(degrees) else _TOO_HIGH


def moments_suffice(terms: Sequence[Term], vectors: set[str]) -> bool:
    """Whether any law with the mean and the covariance of a Gaussian vector gives the terms the same truth."""
    random = {name for name in free_in(terms) if sort_of_name(name).is_random}
    return random.isdisjoint(vectors) or (len(random) == 1 and not any(map(_degree, terms)))
