"""Checking a derivation: the lemmas, several at once, and then the statuses of the whole graph."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from heapq import heappop, heappush

import networkx as nx

from asymptotix.derivation.checked import Checked
from asymptotix.derivation.checking import check_lemma
from asymptotix.derivation.derivation import Derivation
from asymptotix.derivation.earlier import retry_with_earlier
from asymptotix.derivation.graph import graph_of, in_checking_order, overall_statuses, unproved_ancestors
from asymptotix.derivation.resolution import Finding, Resolver
from asymptotix.errors import InputError
from asymptotix.results.verdicts import Result, Status
from asymptotix.runtime.session import Session


@dataclass(frozen=True)
class Run:
    derivation: Derivation
    graph: nx.DiGraph
    lemmas: dict[str, Checked]
    resolver: Resolver
    jobs: int = 1

    @property
    def is_as_expected(self) -> bool:
        return not any(checked.surprise for checked in self.lemmas.values())

    @property
    def counts(self) -> str:
        """Such as "3 proved, 2 refuted (1 reconstructed)"."""
        statuses = [checked.counted for checked in self.lemmas.values()]
        counts = ", ".join(f"{statuses.count(status)} {status}" for status in reversed(Status) if status in statuses)
        refuted = [checked for checked in self.lemmas.values() if checked.status is Status.REFUTED]
        kinds = {
            "reconstructed": sum(bool(checked.lemma.reconstruction) for checked in refuted),
            "conditional": sum(bool(checked.given) for checked in refuted),
        }
        qualified = ", ".join(f"{number} {kind}" for kind, number in kinds.items() if number)
        return f"{counts} ({qualified})" if qualified else counts

    def exported(self, checked: Checked) -> tuple[Result, Finding]:
        """What a lemma with the option `export` has established."""
        id = checked.lemma.id
        if checked.result is None or not checked.is_established:
            raise InputError(f"lemma {id} is {checked.overall}, so its result cannot be exported")
        if id not in self.resolver.findings:
            raise InputError(f"lemma {id} does not end in a formula in numbers, so it has no result to export")
        return checked.result, self.resolver.findings[id]

    def __repr__(self) -> str:
        summary = f"{self.derivation.name}: {self.counts}"
        return f"{summary}; all as expected" if self.is_as_expected else summary

    def _repr_html_(self) -> str:
        from asymptotix.derivation.drawing import in_notebook  # the layout is slow to load

        return in_notebook(repr(self), self.lemmas)


def check_derivation(
    derivation: Derivation,
    on_start: Callable[[str], None] = lambda id: None,
    *,
    jobs: int | None = None,
    cache: bool = True,
) -> Run:
    """Check up to `jobs` lemmas at once, by default one for each core. The results do not depend on how many.

    With `cache`, certificates of earlier runs are replayed in place of a search. `on_start` is told the id of each
    lemma as its turn comes.
    """
    graph, resolver = graph_of(derivation), Resolver(derivation)
    with Session(jobs, cache=cache) as session:
        done = _check_all(graph, resolver, session, on_start)
        retry_with_earlier(graph, done, resolver, session)
    own = {id: checked.status for id, checked in done.items()}
    overall, lemmas = overall_statuses(graph, own), dict[str, Checked]()
    for id in derivation.lemmas:
        given = unproved_ancestors(graph, own, id) if own[id] is Status.REFUTED else ()
        lemmas[id] = replace(done[id], overall=overall[id], uses=tuple(graph.predecessors(id)), given=given)
    return Run(derivation, graph, lemmas, resolver, session.jobs)


def _check_all(
    graph: nx.DiGraph, resolver: Resolver, session: Session, on_start: Callable[[str], None]
) -> dict[str, Checked]:
    """Each lemma starts once all that it uses are done. Of several errors, the first in checking order is raised."""
    order = in_checking_order(graph)
    places, waiting = {id: place for place, id in enumerate(order)}, dict(graph.in_degree)
    ready = [place for place, id in enumerate(order) if not waiting[id]]  # a heap
    done: dict[str, Checked] = {}
    failed_at, failure = len(order), None
    while any(place < failed_at for place in (*ready[:1], *session.running)):
        if ready and ready[0] < failed_at and not session.is_full:
            id = order[heappop(ready)]
            on_start(id)
            session.start(places[id], check_lemma, resolver.derivation.lemmas[id], done, resolver)
            continue
        place, future = session.next_finished()
        if future.exception() is None:
            done[order[place]] = future.result()
            for user in graph.successors(order[place]):
                waiting[user] -= 1
                if not waiting[user]:
                    heappush(ready, places[user])
        elif place < failed_at:
            failed_at, failure = place, future.exception()
    if failure is not None:
        raise failure
    return done
