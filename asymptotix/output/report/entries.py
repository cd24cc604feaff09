"""What a report says about each lemma, in the words of either medium."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest

from asymptotix.derivation.checked import Checked
from asymptotix.derivation.graph import weakest_steps
from asymptotix.derivation.lemma import Origin
from asymptotix.derivation.questions import ClosedFormOf, ExpansionOf, OrderOf, TransformOf, outline_of
from asymptotix.derivation.runner import Run
from asymptotix.display.general import listed_parts
from asymptotix.display.latex import latex, name_to_latex
from asymptotix.display.prose import Citation, Key, advice, as_formula, chain_latex, proof_paragraphs
from asymptotix.display.verdicts import NO_INSTANCE, declarations_of, fixed_symbols, scope_of
from asymptotix.output.report.figures import comparison_name, picture_name
from asymptotix.output.report.markup import marked_up
from asymptotix.output.report.media import Medium
from asymptotix.output.report.tables import Spot, Table, table_of
from asymptotix.results.verdicts import Status
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.language.propositions import concrete_relations
from asymptotix.trusted.language.terms import Term

_ROLES = {Origin.PRINTED: "as printed", Origin.RECONSTRUCTED: "reconstructed"}
_EQUAL_TO_RESULT = ClosedFormOf | TransformOf
_MAX_CAUSES = 8


@dataclass(frozen=True)
class Illustration:
    name: str
    caption: str


@dataclass(frozen=True)
class Entry:
    """A lemma. `statement` is a LaTeX formula; all other text is ready for the medium."""

    checked: Checked
    number: int
    name: str
    reference: str
    title: str
    subject: str
    place: str
    badges: list[tuple[str, Status]]
    statement: str
    conditions: str
    remarks: list[str]
    note: str
    source: str
    reconstruction: str
    paragraphs: list[str]
    standing: str
    proof_title: str
    proof: list[str]
    table: Table | None
    plot: str
    pictures: list[Illustration]


def spaced(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _proof_title(checked: Checked) -> str:
    if checked.status is not Status.PROVED:
        return "Refutation"
    return "Proof" if checked.counted is Status.PROVED else "Proof of this step alone"


class Writer:
    """Writes the entries in order, so that a proof can cite the steps of earlier ones."""

    def __init__(self, run: Run, medium: Medium, spots: Mapping[str, list[Spot]]) -> None:
        self.run, self.medium, self._spots = run, medium, spots
        self._numbers = {id: number for number, id in enumerate(run.lemmas, 1)}
        self.corrections = {lemma.corrected_by for lemma in run.derivation.lemmas.values() if lemma.corrected_by}
        self._causes = weakest_steps(run.graph, {id: checked.status for id, checked in run.lemmas.items()})
        self._earlier: dict[Key, Citation] = {}
        cited = {f"lemma {id}": self.reference(id) for id in run.lemmas}  # as a certificate names them
        self._proof_style = replace(medium.style, words=lambda text: cited.get(text) or medium.words(text))

    def text(self, text: str) -> str:
        return marked_up(text, self.run.resolver, self.medium)

    def reference(self, id: str) -> str:
        return self.medium.link(id, self._numbers[id])

    def references(self, ids: list[str], most: int | None = None) -> str:
        shown = ids[:most]
        listed = ", ".join(map(self.reference, shown))
        return listed if shown == ids else f"{listed} and {len(ids) - len(shown)} more"

    def pictures(self, after: str) -> list[Illustration]:
        """The author's figures that follow a lemma, or for "" those that follow none."""
        numbered = enumerate(self.run.derivation.figures.values(), 1)
        return [Illustration(picture_name(n), self.text(p.caption)) for n, p in numbered if p.after == after]

    def entry(self, checked: Checked) -> Entry:
        lemma, number = checked.lemma, self._numbers[checked.lemma.id]
        title, conditions, remarks = self.text(lemma.title), self._conditions(checked), self._remarks(checked)
        note, role = self.text(lemma.note), self._role(checked)
        reconstruction = lemma.reconstruction and spaced(
            self.medium.strong("Reconstructed, not printed."), self.text(lemma.reconstruction)
        )
        source = lemma.source and f"Source: {self.text(lemma.source.rstrip('.'))}."
        return Entry(
            checked,
            number,
            name=self.medium.code(lemma.id),
            reference=self.reference(lemma.id),
            title=title,
            subject=spaced(title, self.medium.words(f"[{role}]") if role else ""),
            place=", ".join(filter(None, [self.text(lemma.passage), lemma.place and self.medium.code(lemma.place)])),
            badges=self._badges(checked),
            statement=self._statement(checked),
            conditions=conditions,
            remarks=remarks,
            note=note,
            source=source,
            reconstruction=reconstruction,
            paragraphs=list(filter(None, [spaced(conditions, *remarks, self._naming(checked)), note, reconstruction])),
            standing=spaced(source, *self._standing(checked)),
            proof_title=_proof_title(checked),
            proof=self._proof(checked),
            table=table_of(checked, self._spots[lemma.id], self.medium),
            plot=comparison_name(number) if checked.comparison and checked.comparison.variable else "",
            pictures=self.pictures(lemma.id),
        )

    def _role(self, checked: Checked) -> str:
        if checked.lemma.origin is not None:
            return _ROLES[checked.lemma.origin]
        return "corrected" if checked.lemma.id in self.corrections else ""

    def _badges(self, checked: Checked) -> list[tuple[str, Status]]:
        """The statuses to show, each after the words that lead to it. What is not established shows only that."""
        badges = [("", checked.counted)]
        if checked.given:
            footing = (self.run.lemmas[id].counted for id in checked.given)
            badges.append(("given", min(footing, key=list(Status).index)))
        elif checked.overall is not checked.counted:
            badges.append(("overall", checked.overall))
        return badges

    def caveat(self, checked: Checked) -> str:
        """Why a lemma's own status is not the whole story, if it is not."""
        if checked.given:
            given = self.references(list(checked.given), _MAX_CAUSES)
            return f"The refutation is {self.medium.strong('conditional')}: it rests on {given}, not proved here."
        if checked.overall is checked.status:
            return ""
        causes = self.references(sorted(self._causes[checked.lemma.id], key=self._numbers.__getitem__), _MAX_CAUSES)
        own = "" if checked.counted is checked.status else f", though its own step is {checked.status}"
        return f"It is {checked.overall} overall because of {causes}{own}."

    def _statement(self, checked: Checked) -> str:
        lemma, resolver = checked.lemma, self.run.resolver
        if checked.shown is not None:
            is_named = lemma.name and isinstance(lemma.question, _EQUAL_TO_RESULT)
            return (f"{name_to_latex(lemma.name)} = " if is_named else "") + chain_latex(as_formula(checked.shown)[0])
        if outline := outline_of(lemma.question):
            return chain_latex(listed_parts(resolver.shown(outline.claim.conclusion)))
        if isinstance(lemma.question, ClosedFormOf | TransformOf | ExpansionOf | OrderOf):
            return latex(resolver.shown(lemma.question.subject))
        return ""

    def _conditions(self, checked: Checked) -> str:
        """The words that follow a displayed statement, such as "as w -> oo, where d >= 2."."""
        shown, taken = checked.shown, sorted(set(checked.unproved.values()), key=self._numbers.__getitem__)
        if isinstance(shown, Sequent) and checked.result is not None and isinstance(checked.result.claim, Sequent):
            full = checked.result.claim.hypotheses  # `shown` has these in the author's names, after its abbreviations
            pairs = zip_longest(reversed(shown.hypotheses), reversed(full))
            shown = replace(shown, hypotheses=tuple(h for h, real in pairs if real not in checked.unproved)[::-1])
        claim = checked.stated if checked.result is None else checked.result.claim
        words, parts = ("", ()) if shown is None else scope_of(shown, fixed_symbols(claim or shown))
        stated = self.run.resolver.relations(checked.lemma.where, to_show=True)
        if checked.shown is None and (outline := outline_of(checked.lemma.question)):
            stated += self.run.resolver.relations(concrete_relations(outline.claim.hypotheses), to_show=True)
        where = list(stated if checked.result is None else checked.result.where)
        if where and not (checked.result is not None and isinstance(shown, Sequent)):
            words, parts = ", ".join(filter(None, [words, "where {}"])), (*parts, where)
        declared, names = declarations_of(claim) if claim else ("", ())
        if declared:
            words, parts = ", ".join(filter(None, [f"for {declared}", words])), (*names, *parts)
        clauses = []
        if words:  # the space keeps it in lower case
            clauses.append(self.medium.style.sentence((f" {words}", parts)).strip())
        if taken:
            clauses.append(f"given what is stated in {self.references(taken)}")
        return "; and ".join(clauses) + "." if clauses else ""

    def _remarks(self, checked: Checked) -> list[str]:
        """Why a lemma is not proved."""
        if checked.result is None:
            return [self.medium.words(checked.problem)] if checked.problem else []
        outcome, failure = checked.result.outcome, checked.result.failure
        sentences = [(f"It fails {failure[0]}.", failure[1])] if failure else []
        if outcome.lacks_instance:
            sentences.append((f"{NO_INSTANCE}.", ()))
        account = filter(None, [self.medium.words(outcome.account)])
        return [*map(self.medium.style.sentence, [*sentences, *advice(outcome)]), *account]

    def named_result(self, checked: Checked) -> str:
        """The formula `name = result`, if the lemma names a result that was found."""
        finding = self.run.resolver.findings.get(checked.lemma.id)
        if not checked.lemma.name or finding is None:
            return ""
        return f"{name_to_latex(checked.lemma.name)} = {latex(finding.shown, inline=True)}"

    def _naming(self, checked: Checked) -> str:
        """Introduces the name of a result, where the statement cannot start with it."""
        named = self.named_result(checked)
        return (
            f"Write {self.medium.formula(named)}."
            if named and not isinstance(checked.lemma.question, _EQUAL_TO_RESULT)
            else ""
        )

    def _standing(self, checked: Checked) -> list[str]:
        """What a lemma rests on, and what weakens or corrects it."""
        lemma, sentences = checked.lemma, []
        if checked.uses:
            sentences.append(f"This rests on {self.references(list(checked.uses))}.")
        sentences.append(self.caveat(checked))
        if lemma.corrected_by:
            sentences.append(f"The correction is {self.reference(lemma.corrected_by)}.")
        return sentences

    def _defined(self, checked: Checked) -> dict[Term, Term]:
        """The calls of the derivation's definitions in a lemma's outline, by what they stand for."""
        resolver, outline = self.run.resolver, outline_of(checked.lemma.question)
        parts = (part for term in (outline.terms if outline else []) for part in term.walk())
        calls = (part for part in parts if part.head[0] == "@" and part.head[1:] in self.run.derivation.definitions)
        return {full: resolver.shown(call) for call in calls if (full := resolver.expanded(call)).args}

    def _proof(self, checked: Checked) -> list[str]:
        if checked.result is None or not checked.result.outcome.steps:
            return []
        lemmas = {hypothesis: f"lemma {id}" for hypothesis, id in checked.unproved.items()}
        defined = self._defined(checked)
        paragraphs = proof_paragraphs(checked.result.outcome, self._proof_style, self._earlier, defined, lemmas)
        if len(paragraphs) > self.medium.longest_proof and not isinstance(checked.result.claim, Sequent):
            return [f"There are {len(paragraphs)} steps, which the HTML report shows."]
        for number, (key, _) in enumerate(paragraphs, 1):
            self._earlier.setdefault(key, (self.reference(checked.lemma.id), number % len(paragraphs)))
        return [text for _, text in paragraphs]
