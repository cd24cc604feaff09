"""The graph of lemmas. Its edges and overall statuses are computed, never typed."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches

import networkx as nx

from asymptotix.derivation.derivation import Derivation
from asymptotix.derivation.lemma import Reference
from asymptotix.errors import InputError, LemmaError
from asymptotix.results.verdicts import Status
from asymptotix.trusted.language.terms import Term
from asymptotix.verification.entries import overall_status


def references_in(derivation: Derivation, terms: list[Term]) -> list[Reference]:
    """The results that the terms take, directly or through definitions."""
    seen: set[str] = set()

    def visit(term: Term) -> Iterator[Reference]:
        for name in (part.head[1:] for part in term.walk() if part.head[0] == "@"):
            if name not in seen:
                seen.add(name)
                if name in derivation.references:
                    yield derivation.references[name]
                    for values in derivation.references[name].substitutions:
                        for value in values.values():
                            yield from visit(value)
                else:
                    yield from visit(derivation.definitions[name].body)

    return [reference for term in terms for reference in visit(term)]


def graph_of(derivation: Derivation) -> nx.DiGraph:
    """An edge runs from a lemma to each one that uses it."""
    if not derivation.lemmas:
        raise InputError(f"the derivation {derivation.name} has no lemmas")
    graph = nx.DiGraph()
    graph.add_nodes_from(derivation.lemmas)
    for lemma in derivation.lemmas.values():
        for used in (*lemma.uses, *(reference.lemma.id for reference in references_in(derivation, lemma.terms))):
            if used not in derivation.lemmas:
                near = get_close_matches(used, derivation.lemmas, 1)
                advice = f"; did you mean {near[0]}?" if near else ""
                raise LemmaError(f"lemma {lemma.id} uses {used!r}, which is no lemma{advice}", lemma.id)
            graph.add_edge(used, lemma.id)
    if not nx.is_directed_acyclic_graph(graph):
        first, *others = (used for used, _ in nx.find_cycle(graph))
        raise LemmaError(f"these lemmas rest on one another in a cycle: {' -> '.join([first, *others, first])}", first)
    return graph


def in_checking_order(graph: nx.DiGraph) -> list[str]:
    """The author's order, except that a lemma comes after all that it uses."""
    places = {node: place for place, node in enumerate(graph)}
    return list(nx.lexicographical_topological_sort(graph, key=places.get))


def overall_statuses(graph: nx.DiGraph, own: Mapping[str, Status]) -> dict[str, Status]:
    """The weakest status along everything that each lemma rests on."""
    overall: dict[str, Status] = {}
    for node in in_checking_order(graph):
        overall[node] = overall_status(own[node], (overall[used] for used in graph.predecessors(node)))
    return overall


def unproved_ancestors(graph: nx.DiGraph, own: Mapping[str, Status], node: str) -> tuple[str, ...]:
    """All that a lemma rests on and that is not itself proved, in the author's order."""
    ancestors = nx.ancestors(graph, node)
    return tuple(id for id in graph if id in ancestors and own[id] is not Status.PROVED)


def weakest_steps(graph: nx.DiGraph, own: Mapping[str, Status]) -> dict[str, set[str]]:
    """For each lemma that is not proved overall, those to which it owes its overall status: itself, or ancestors."""
    overall, found = overall_statuses(graph, own), dict[str, set[str]]()
    for node in in_checking_order(graph):
        passing = [used for used in graph.pred[node] if overall_status(Status.PROVED, [overall[used]]) is overall[node]]
        found[node] = set().union(*(found[used] for used in passing))
        if own[node] is overall[node] and own[node] is not Status.PROVED:
            found[node].add(node)
    return found
