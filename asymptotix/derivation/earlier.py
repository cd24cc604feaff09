"""A second try for a lemma that stays open, with the earlier lemmas whose shape fits it."""

from contextlib import suppress
from dataclasses import replace

import networkx as nx

from asymptotix.derivation.checked import Checked
from asymptotix.derivation.checking import check_lemma
from asymptotix.derivation.graph import in_checking_order
from asymptotix.derivation.outlined import as_sequent
from asymptotix.derivation.questions import ToProve
from asymptotix.derivation.resolution import Resolver
from asymptotix.display.outlines import CITED
from asymptotix.errors import InputError, NoAnswer
from asymptotix.results.verdicts import Status
from asymptotix.runtime.client import run
from asymptotix.runtime.session import Session
from asymptotix.search.steering.outlines import Citation, Move, Outline
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.orders import has_order_term

_MOST_TRIED = 4


def _retried(
    checked: Checked, outline: Outline, earlier: list[str], done: dict[str, Checked], resolver: Resolver
) -> Checked:
    lemma, statements = checked.lemma, {}
    for id in reversed(earlier):
        with suppress(InputError, NoAnswer):
            statements[id] = as_sequent(done[id]).conclusion
    goal = resolver.expanded(outline.claim.conclusion)
    if not (ids := run("fitting", statements, goal, timeout=lemma.timeout)[:_MOST_TRIED]):
        return checked
    closing = Move("", None, (), tuple(Citation(f"`{id}`") for id in ids))
    question = ToProve(replace(outline, moves=(*outline.moves, closing)))
    return replace(check_lemma(replace(lemma, question=question), done, resolver), lemma=lemma)


def _labels(checked: Checked) -> set[str]:
    steps = checked.result.outcome.steps if checked.result else ()
    return {step.statement.label for step in steps if isinstance(step.statement, Sequent)}


def retry_with_earlier(graph: nx.DiGraph, done: dict[str, Checked], resolver: Resolver, session: Session) -> None:
    """A lemma that is so proved gets an edge from each that its proof uses. One that should stay open is left."""
    proved: list[str] = []
    for id in in_checking_order(graph):
        checked, question = done[id], done[id].lemma.question
        is_open = checked.status in (Status.TESTED, Status.UNDECIDED) and checked.lemma.expect is Status.PROVED
        if is_open and proved and isinstance(question, ToProve):
            claim = question.outline.claim
            if claim.limit is None and not has_order_term(claim.conclusion):
                session.start(0, _retried, checked, question.outline, proved, done, resolver)
                with suppress(InputError, NoAnswer):
                    if (found := session.next_finished()[1].result()).status is Status.PROVED:
                        done[id], labels = found, _labels(found)
                        graph.add_edges_from((used, id) for used in proved if f"{CITED}lemma {used}" in labels)
        if done[id].status is Status.PROVED and not done[id].unproved:
            proved.append(id)
