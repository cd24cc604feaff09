"""Checking a derivation: each lemma in turn, then the statuses of the whole graph."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import networkx as nx

from asymptotix import api
from asymptotix.errors import InputError, NoAnswer
from asymptotix.kernel.claims import claim_of, implied_conditions
from asymptotix.kernel.statements import Asymptotic, Claim, Conjunction, Estimate, Threshold, Transform, parts_of
from asymptotix.lemmas.derivation import Derivation
from asymptotix.lemmas.graph import graph_of, in_checking_order, overall_statuses
from asymptotix.lemmas.lemma import Lemma
from asymptotix.lemmas.links import Comparison, compare
from asymptotix.lemmas.resolution import Finding, Resolver
from asymptotix.results import Expansion, Result, Status, Value
from asymptotix.syntax.conditions import Relation
from asymptotix.syntax.terms import Term


@dataclass(frozen=True)
class Checked:
    """A lemma after checking. `shown` is its claim with the author's names kept; `problem` says why it has no
    result."""

    lemma: Lemma
    status: Status
    result: Result | None = None
    shown: Claim | None = None
    problem: str = ""
    comparison: Comparison | None = None
    overall: Status = Status.UNDECIDED
    uses: tuple[str, ...] = ()

    @property
    def is_established(self) -> bool:
        """Proved, from nothing weaker than what is assumed."""
        return self.status is Status.PROVED and self.overall in (Status.PROVED, Status.ASSUMED)

    @property
    def surprise(self) -> str:
        """How the lemma differs from what its author expects, if it does."""
        expected = self.lemma.expect_overall
        if self.status is not self.lemma.expect:
            return f"{self.status}, but expected to be {self.lemma.expect}"
        if self.overall is not expected and (expected or self.overall is Status.NOT_ESTABLISHED):
            return f"{self.overall} overall" + f", but expected to be {expected}" * bool(expected)
        if self.comparison and not self.comparison.agrees and self.status is not Status.REFUTED:
            return f"at odds with {self.comparison.evaluator}"
        return ""


@dataclass(frozen=True)
class Run:
    derivation: Derivation
    graph: nx.DiGraph
    lemmas: dict[str, Checked]
    resolver: Resolver

    @property
    def is_as_expected(self) -> bool:
        return not any(checked.surprise for checked in self.lemmas.values())

    @property
    def counts(self) -> str:
        """Such as "3 proved, 1 refuted"."""
        statuses = [checked.status for checked in self.lemmas.values()]
        return ", ".join(f"{statuses.count(status)} {status}" for status in reversed(Status) if status in statuses)


def check_derivation(derivation: Derivation, on_start: Callable[[str], None] = lambda id: None) -> Run:
    """`on_start` is told the id of each lemma as its turn comes."""
    graph, resolver, done = graph_of(derivation), Resolver(derivation), dict[str, Checked]()
    for id in in_checking_order(graph):
        on_start(id)
        lemma = derivation.lemmas[id]
        try:
            if lemma.kind == "bound":
                done[id] = _check_bound(lemma, done[lemma.bounded], resolver)
            else:
                done[id] = Checked(lemma, Status.ASSUMED) if lemma.kind == "assume" else _check(lemma, resolver)
        except NoAnswer as error:
            done[id] = Checked(lemma, Status.UNDECIDED, problem=f"No result: {error}.")
        except InputError as error:
            raise InputError(f"lemma {id} of {derivation.name}: {error}") from None
        except RecursionError:
            raise InputError(f"lemma {id} of {derivation.name}: its definitions are nested too deeply") from None
    overall = overall_statuses(graph, {id: checked.status for id, checked in done.items()})
    lemmas = {
        id: replace(done[id], overall=overall[id], uses=tuple(graph.predecessors(id))) for id in derivation.lemmas
    }
    return Run(derivation, graph, lemmas, resolver)


def _result(lemma: Lemma, resolver: Resolver) -> Result:
    chain, subject = resolver.relations(lemma.chain), lemma.subject and resolver.expanded(lemma.subject)
    stated = [subject] if subject else [link.difference for link in chain]
    where = tuple(dict.fromkeys((*resolver.conditions(lemma), *implied_conditions(*stated))))
    if subject is None:
        return api.check_terms(chain, lemma.approach, where, lemma.timeout, {}, resolver.hints(lemma))
    if lemma.approach is not None:
        extent = resolver.expanded(lemma.extent) if isinstance(lemma.extent, Term) else lemma.extent
        return api.expand_terms(subject, lemma.approach, extent, where, lemma.timeout, {}, lemma.method)
    if lemma.variables:
        return api.mellin_terms(subject, lemma.variables[0], lemma.variables[1], where, lemma.timeout, {})
    return api.evaluate_terms(subject, where, lemma.timeout, {})


def _last_side(claim: Claim) -> Term:
    last = parts_of(claim)[-1]
    if isinstance(last, Threshold):
        return last.valid
    return last.right if isinstance(last, Relation) else last.main if isinstance(last, Asymptotic) else last.formula


def _check(lemma: Lemma, resolver: Resolver) -> Checked:
    result = _result(lemma, resolver)
    if isinstance(result, Value) and lemma.subject is not None:
        value = resolver.shortened(result.term, lemma, result.where)
        shown = _restated(result.claim, resolver.shown(lemma.subject), value)
    else:
        checked_at = {part.approach for part in parts_of(result.claim) if isinstance(part, Asymptotic)}
        approach = checked_at.pop() if len(checked_at) == 1 else lemma.approach  # conditions may exclude one side
        shown = claim_of(resolver.relations(lemma.chain, to_show=True), approach)
    resolver.findings[lemma.id] = Finding(_last_side(result.claim), _last_side(shown), result.where)
    comparison = compare(lemma.link, result.claim, result.where) if lemma.link else None
    return Checked(lemma, result.status, result, shown, comparison=comparison)


def _check_bound(lemma: Lemma, expansion: Checked, resolver: Resolver) -> Checked:
    if not isinstance(expansion.result, Expansion) or expansion.shown is None:
        raise NoAnswer(f"it needs the result of {lemma.bounded}, which was not found")
    assert isinstance(lemma.extent, Term)
    result = expansion.result.inequality(str(resolver.expanded(lemma.extent)), timeout=lemma.timeout)
    error, stated = _last_side(result.claim), parts_of(expansion.shown)[0]
    assert isinstance(stated, Asymptotic)
    resolver.findings[lemma.id] = Finding(error, error, result.where)
    return Checked(lemma, result.status, result, Estimate(stated.function, stated.main, error).relation)


def _restated(claim: Claim, subject: Term, value: Term) -> Claim:
    if isinstance(claim, Conjunction):
        return Conjunction(
            tuple(replace(p, function=subject, main=value) for p in claim.parts if isinstance(p, Asymptotic))
        )
    if isinstance(claim, Transform):
        return replace(claim, function=subject, formula=value)
    if isinstance(claim, Asymptotic):
        return replace(claim, function=subject, main=value)
    return Relation(subject, "==", value)
