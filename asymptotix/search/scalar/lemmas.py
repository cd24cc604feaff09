"""Small inequalities that serve many claims. Each is proved once in a process, by the prover itself."""

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.support.work import uncounted
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.kernel.rules import logic
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.terms import Term

_proofs: dict[tuple[str, str], Theorem] = {}


def lemma(space: Workspace, statement: str, where: str) -> Theorem:
    if (statement, where) not in _proofs:
        (general,) = conditions(statement)
        with uncounted():
            theorem = space.search.unaided_by_lemmas().prove(conditions(where), general)
        if theorem is None:
            raise NoAnswer(f"cannot show {statement}")
        _proofs[statement, where] = theorem
    return _proofs[statement, where]


def lemma_at(space: Workspace, statement: str, where: str, **values: Term) -> Theorem:
    """An instance of an inequality, whose conditions the prover is left to show."""
    (general,), needs = conditions(statement), conditions(where)
    space.context.require(*(need.substitute(values) for need in needs))
    point, offered = tuple(sorted(values.items())), [lemma(space, statement, where)]
    return space.apply(logic.instance, general.substitute(values), general, needs, point, offered=offered)
