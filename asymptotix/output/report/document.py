"""A checked derivation as a document. One model holds all that is said; two templates lay it out.

The LaTeX needs only the smallest TeX installation. The HTML is one file that loads nothing.
"""

import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from asymptotix.derivation.drawing import svg
from asymptotix.derivation.layout import CONDITIONAL, Panel, panels
from asymptotix.derivation.runner import Run
from asymptotix.display import web
from asymptotix.display.latex import latex
from asymptotix.output.report.entries import Entry, Illustration, Writer
from asymptotix.output.report.figures import panel_name
from asymptotix.output.report.findings import Count, Finding, findings, tally
from asymptotix.output.report.media import PAPER, SCREEN, Medium, address, anchor
from asymptotix.output.report.tables import Spot, spot_check
from asymptotix.output.templates import rendered
from asymptotix.runtime.session import Session
from asymptotix.trusted.language.conditions import Relation

# Signs that the reader is told about if the document has them. Formulas stand between dollar signs.
_GLOSSARY = {
    r"\mathcal{M}": r"$\mathcal{M}_x[f](s)$ is the Mellin transform $\int_0^\infty f\,x^{s-1}\,\mathrm{d}x$, "
    "continued in $s$.",
    r"\mathbf{1}": r"$\mathbf{1}[A]$ is 1 if $A$ holds, and else 0.",
    "xlogy": r"$\operatorname{xlogy}(x, y)$ is $x \log y$, but 0 where $x$ is 0.",
    r"\psi^{(": r"$\psi^{(n)}$ is the $n$th derivative of $\Gamma'/\Gamma$.",
    r"\gamma_{\mathrm{E}}": r"$\gamma_{\mathrm{E}}$ is Euler's constant.",
}


@dataclass(frozen=True)
class Section:
    title: str
    plain_title: str
    entries: list[Entry]


@dataclass(frozen=True)
class Document:
    """Text is ready for the medium. The formulas of `definitions` are LaTeX."""

    name: str
    title: str
    plain_title: str
    source: str
    summary: list[str]
    tally: list[Count]
    assurance: str
    findings: dict[str, list[Finding]]
    pictures: list[Illustration]
    graph_key: str
    panels: list[tuple[Illustration, Panel]]
    definitions: list[Finding]
    sections: list[Section]


class Report:
    """What both documents share is computed once."""

    def __init__(self, run: Run) -> None:
        self.run, self.panels = run, panels(run.lemmas)
        with Session(run.jobs) as session:
            spots = session.map(spot_check, run.lemmas.values())
        self._spots: dict[str, list[Spot]] = dict(zip(run.lemmas, spots, strict=True))
        self._paper = self._document(PAPER)
        entries = [entry for section in self._paper.sections for entry in section.entries]
        formulas = " ".join(text for entry in entries for text in (entry.statement, *entry.proof))
        self._meanings = [meaning for sign, meaning in _GLOSSARY.items() if sign in formulas]

    def _document(self, medium: Medium) -> Document:
        run, derivation, writer = self.run, self.run.derivation, Writer(self.run, medium, self._spots)
        entries = {id: writer.entry(checked) for id, checked in run.lemmas.items()}
        sections = groupby(entries.values(), lambda entry: entry.checked.lemma.section or "Statements")
        return Document(
            derivation.name,
            title=writer.text(derivation.title),
            plain_title=derivation.title,
            source=writer.text(derivation.source),
            summary=[
                writer.text(paragraph) for paragraph in re.split(r"\n\s*\n", derivation.summary) if paragraph.strip()
            ],
            tally=tally(writer),
            assurance=f"Each proof and each refutation has a certificate, which {medium.code('asymptotix verify')} "
            f"replays from {medium.code(f'{derivation.name}.json')}.",
            findings=findings(writer, entries),
            pictures=writer.pictures(after=""),
            graph_key=medium.words(_graph_key(self.panels)),
            panels=[(Illustration(panel_name(n), writer.text(p.title)), p) for n, p in enumerate(self.panels, 1)],
            definitions=[
                Finding(writer.text(named.note), (latex(Relation(named.call, "==", run.resolver.shown(named.body))),))
                for named in derivation.definitions.values()
            ]
            + [
                Finding(f"From {entry.reference}:", (formula,))
                for entry in entries.values()
                if (formula := writer.named_result(entry.checked))
            ],
            sections=[Section(writer.text(title), title, list(members)) for title, members in sections],
        )

    def _glossary(self, medium: Medium) -> list[str]:
        return [re.sub(r"\$(.+?)\$", lambda match: medium.formula(match[1]), meaning) for meaning in self._meanings]

    def tex(self) -> str:
        return rendered(
            "report/report.tex.jinja",
            document=self._paper,
            glossary=self._glossary(PAPER),
            bookmark=lambda title: re.sub(r"[^A-Za-z0-9 .,:()'-]", "", title),
            colours={status: ",".join(map(str, bytes.fromhex(colour[1:]))) for status, colour in web.COLOURS.items()},
        )

    def html(self, drawings: Mapping[str, bytes]) -> str:
        """`drawings` holds each figure as SVG, by its name."""
        return rendered(
            "report/report.html.jinja",
            document=self._document(SCREEN),
            glossary=self._glossary(SCREEN),
            web=web,
            anchor=anchor,
            graph=lambda panel: svg(panel, address),
            image=lambda name: f"data:image/svg+xml;base64,{b64encode(drawings[name]).decode()}",
        )


def _graph_key(graph: list[Panel]) -> str:
    boxes = [box for panel in graph for box in panel.boxes]
    labels = {box.lines[-1] for box in boxes}
    sentences = [
        "An arrow runs from a statement to one that uses it, unless a longer path in the picture already does.",
        "Each box has the colour of the overall status: the weakest of everything that the statement rests on.",
    ]
    if any(label.startswith("via") for label in labels):
        sentences.append("One that says “via” has a stronger status of its own.")
    if CONDITIONAL in labels:
        sentences.append("A conditional refutation rests on a step that is not proved.")
    if any(box.is_guest for box in boxes):
        sentences.append("A dashed box belongs to another picture.")
    return " ".join(sentences)
