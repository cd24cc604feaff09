"""Checking a lemma that has an outline: what it may cite, what it inherits, and how it is shown.

A proved lemma is cited by its certificate. One that is not proved becomes a hypothesis, which every lemma that cites
this one inherits, so a certificate never rests on more than its own statement says.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from asymptotix.derivation.checked import Checked
from asymptotix.derivation.lemma import Lemma, Reference
from asymptotix.derivation.questions import Assumption
from asymptotix.derivation.resolution import Finding, Resolver
from asymptotix.display.general import folded, meaning, presented
from asymptotix.errors import InputError, NoAnswer
from asymptotix.reading.meaning import claim_as_meant
from asymptotix.results.verdicts import Status
from asymptotix.search.steering.outlines import Citation, Outline
from asymptotix.trusted.kernel.outcomes import Json
from asymptotix.trusted.kernel.readable import dimensions_declared, require_readable
from asymptotix.trusted.kernel.statements import Sequent, parts_of
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import Conditions, Relation
from asymptotix.trusted.language.operators import is_concrete
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import (
    TRUE,
    all_of,
    concrete_relations,
    conjuncts,
    for_all,
    implication,
    proposition_of,
    relation_of,
)
from asymptotix.trusted.language.sorts import OMEGA
from asymptotix.trusted.language.terms import Term, substitute


@dataclass(frozen=True)
class Prepared:
    """`unproved` are the hypotheses that stand for lemmas that are not proved, each with the id of its lemma."""

    outline: Outline
    sources: dict[str, tuple[str, Json]]
    unproved: dict[Term, str]


def _values(reference: Reference | None, resolver: Resolver) -> dict[str, Term]:
    values: dict[str, Term] = {}
    for given in reference.substitutions if reference else ():
        new = {name: resolver.expanded(term) for name, term in given.items()}
        values = new | {name: substitute(value, new) for name, value in values.items()}
    return values


def as_sequent(checked: Checked) -> Sequent:
    claim = checked.stated if checked.result is None else checked.result.claim
    if isinstance(claim, Sequent):
        return claim
    if claim is None and not isinstance(checked.lemma.question, Assumption):
        raise NoAnswer(f"it cites {checked.lemma.id}, which has no result")
    if claim is None or checked.result is None or not all(isinstance(part, Relation) for part in parts_of(claim)):
        raise InputError(f"lemma {checked.lemma.id} states no relation, so it cannot be cited; list it in uses")
    links = (proposition_of(part) for part in parts_of(claim) if isinstance(part, Relation))
    return Sequent(tuple(map(proposition_of, checked.result.where)), all_of(*links))


def _split(claim: Term) -> Term:
    """What holds at every outcome, part by part, so that a part about numbers alone can be used as such."""
    if claim.head != "ForAll" or claim.args[1] != OMEGA:
        return claim
    return all_of(*(for_all((OMEGA,), TRUE, part) if part.has(OMEGA) else part for part in conjuncts(claim.args[0])))


def prepared(lemma: Lemma, typed: Outline, done: Mapping[str, Checked], resolver: Resolver) -> Prepared:
    outline = typed.mapped(resolver.expanded).given(*map(proposition_of, resolver.conditions(lemma)))
    outline.claim.require_declared()
    sources, unproved, moves = {}, dict[Term, str](), []
    for move in outline.moves:
        citations = []
        for citation in move.citations:
            if (id := resolver.derivation.cited_id(citation.name)) is None:
                citations.append(citation)
                continue
            cited, values = done[id], _values(resolver.derivation.references.get(citation.name), resolver)
            unproved |= cited.unproved
            if cited.result is not None and cited.status is Status.PROVED and cited.result.certificate:
                sources[citation.name] = f"lemma {id}", cited.result.certificate
                citations.append(Citation(citation.name, (*((n, (), v) for n, v in values.items()), *citation.values)))
            elif citation.values or values:
                raise (InputError if cited.status is Status.ASSUMED else NoAnswer)(
                    f"{id} is {cited.status}, so it speaks of its own symbols only; quantify it, and use `at`"
                )
            else:
                stated = as_sequent(cited)
                known = (*outline.claim.hypotheses, *dimensions_declared(*outline.claim.propositions), *unproved)
                lacking = [h for h in stated.hypotheses if h not in known]
                unproved |= dict.fromkeys(conjuncts(implication(all_of(*lacking), _split(stated.conclusion))), id)
        moves.append(replace(move, citations=tuple(citations)))
    granted = tuple(f"lemma {id}" for id in dict.fromkeys(unproved.values()))
    claim = claim_as_meant(outline.claim, lemma.timeout)
    claim = claim.under((*claim.hypotheses, *unproved))
    if unproved and not any(map(has_order_term, claim.propositions)):
        require_readable(Sequent(claim.hypotheses, claim.conclusion))  # two lemmas may each have their own X
    return Prepared(Outline(claim, tuple(moves), outline.hints, granted), sources, unproved)


def shown_claim(typed: Claim, claim: Sequent, expanded: Claim) -> Sequent:
    """The claim in the author's names, after their meanings. `expanded` is `typed` with definitions written out."""
    own = dict(
        zip(
            (*expanded.hypotheses, expanded.conclusion),
            (*typed.hypotheses, typed.conclusion),
            strict=True,
        )
    )
    pieces = {a: b for whole, shown in own.items() for a, b in zip(conjuncts(whole), conjuncts(shown), strict=False)}
    declared = {(name.args or (name,))[0] for name, _ in typed.naming.meanings}  # the others are the proof's own
    names = {full: name for full, name in typed.naming.uses if (name.args or (name,))[0] in declared}
    hypotheses = [folded(pieces.get(hypothesis, hypothesis), names) for hypothesis in claim.hypotheses]
    conclusion = folded(own.get(claim.conclusion, claim.conclusion), names)
    for name, body in reversed(typed.naming.meanings):
        if any((name.args or (name,))[0].name in part.free for part in (*hypotheses, conclusion)):
            body = folded(body, {full: short for full, short in names.items() if full != body})
            hypotheses.insert(0, meaning(name, body))
    return Sequent(tuple(hypotheses), conclusion)


def comparison_in(claim: Sequent) -> tuple[Relation, Conditions] | None:
    """The two ends of a conclusion whose last side is a formula in numbers, and the hypotheses about numbers."""
    conclusion = claim.conclusion
    while conclusion.head in ("ForAll", "Implies"):
        conclusion = conclusion.args[conclusion.head == "Implies"]
    links = [link for part in conjuncts(conclusion) if (link := relation_of(part))]
    if not links or not is_concrete(last := links[-1].right) or not last.free <= claim.conclusion.free:
        return None
    is_chain = all(a.right == b.left for a, b in pairwise(links))
    ops = {link.op for link in links} - {"=="} if is_chain else set()
    first = (
        Relation(links[0].left, max(ops, key=len, default="=="), last)
        if is_chain and len({op[0] for op in ops}) < 2
        else links[-1]
    )
    return Relation(presented(first.left), first.op, first.right), concrete_relations(claim.hypotheses)


def record_finding(lemma: Lemma, claim: Sequent, shown: Sequent, resolver: Resolver) -> None:
    if (found := comparison_in(claim)) is not None:
        as_typed = comparison_in(shown)
        is_plain = as_typed is not None and as_typed[0].right.free <= found[0].right.free
        resolver.findings[lemma.id] = Finding(
            found[0].right, (as_typed if as_typed and is_plain else found)[0].right, found[1]
        )
    else:
        resolver.without_formula.add(lemma.id)
