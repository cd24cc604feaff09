"""A checked derivation as a LaTeX document that needs only the smallest TeX installation."""

import re
from dataclasses import dataclass
from importlib.resources import files

import jinja2

from asymptotix.display.escaping import escape
from asymptotix.display.latex import latex, name_to_latex
from asymptotix.display.prose import LATEX, Key, advice, as_formula, chain_latex, equations, proof_paragraphs
from asymptotix.errors import InputError, NoAnswer
from asymptotix.inputs import Inputs
from asymptotix.kernel.statements import Claim
from asymptotix.lemmas.links import ACCURACY, Comparison
from asymptotix.lemmas.runner import Checked, Run
from asymptotix.report.figures import COLOURS
from asymptotix.results import Status
from asymptotix.syntax.conditions import Relation
from asymptotix.syntax.terms import Term, outer_binders
from asymptotix.worker.client import run as run_task

_SPOT_POINTS = 3


@dataclass(frozen=True)
class Table:
    caption: str
    head: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Entry:
    """A lemma, with every field already in LaTeX."""

    checked: Checked
    label: str
    reference: str
    title: str
    statement: str
    conditions: str
    note: str
    proof: list[str]
    remarks: list[str]
    table: Table | None
    figure: str


def figure_name(place: int | str) -> str:
    return f"lemma-{place}.pdf"


def _number(value: float, digits: int) -> str:
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    return f"${mantissa}" + (rf" \cdot 10^{{{int(exponent)}}}$" if exponent else "$")


class _Writer:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.places = {id: place for place, id in enumerate(run.lemmas, 1)}
        self.earlier: dict[Key, str] = {}

    def text(self, text: str) -> str:
        """An author's text. What stands between dollar signs is typeset if it reads as a formula, and is else text."""
        pieces = re.split(r"(\$[^$]+\$)", text)
        return "".join(
            (self._formula(piece[1:-1]) if place % 2 else "") or escape(piece) for place, piece in enumerate(pieces)
        )

    def _formula(self, text: str) -> str:
        inputs, resolver = Inputs(self.run.derivation.names), self.run.resolver
        for read in (
            lambda: latex(
                resolver.shown(inputs.order(text) if "O(" not in text else inputs.statement(f"0 == {text}")[0].right)
            ),
            lambda: chain_latex(resolver.relations(inputs.statement(text), to_show=True)),
            lambda: latex(inputs.approach(text)),
        ):
            try:
                return f"${read()}$"
            except InputError:
                continue
        return ""

    def reference(self, id: str) -> str:
        return rf"\hyperref[lemma:{self.places[id]}]{{\textsf{{{escape(id)}}}}}"

    def entry(self, checked: Checked) -> Entry:
        lemma, result = checked.lemma, checked.result
        statement, conditions, proof, remarks = "", "", [], [escape(checked.problem)] * bool(checked.problem)
        if checked.shown is not None and result is not None:
            statement, conditions = self._statement(checked, checked.shown)
            remarks += [LATEX.sentence(("It fails at {}.", (equations(result.point),)))] if result.point else []
            remarks += [LATEX.sentence(sentence) for sentence in advice(result.outcome)]
            remarks += [escape(result.outcome.account)] * bool(result.outcome.account)
            proof = self._proof(checked) if result.outcome.steps else []
        elif lemma.subject is not None or lemma.chain:
            shown = self.run.resolver.relations(lemma.chain, to_show=True)
            statement = chain_latex(shown) if lemma.subject is None else latex(self.run.resolver.shown(lemma.subject))
        comparison = checked.comparison
        return Entry(
            checked,
            label=f"lemma:{self.places[lemma.id]}",
            reference=self.reference(lemma.id),
            title=self.text(lemma.title),
            statement=statement,
            conditions=conditions,
            note=self.text(lemma.note),
            proof=proof,
            remarks=remarks,
            table=_comparison_table(comparison) if comparison else self._spot_table(checked),
            figure=f"{self.run.derivation.name}-figures/{figure_name(self.places[lemma.id])}"
            if comparison and comparison.variable
            else "",
        )

    def _statement(self, checked: Checked, claim: Claim) -> tuple[str, str]:
        relations, (words, parts) = as_formula(claim)
        where = list(checked.result.where) if checked.result is not None else []
        name = (
            f"{name_to_latex(checked.lemma.name)} = "
            if checked.lemma.name and checked.lemma.kind in ("evaluate", "mellin")
            else ""
        )
        scope = ", ".join(filter(None, [words, "where {}" * bool(where)]))
        return name + chain_latex(relations), LATEX.sentence(
            (f" {scope}.", (*parts, *[where] * bool(where)))
        ).strip() if scope else ""

    def _proof(self, checked: Checked) -> list[str]:
        assert checked.result is not None
        paragraphs = proof_paragraphs(checked.result.outcome, LATEX, self.earlier)
        for number, (key, _) in enumerate(paragraphs, 1):
            step = f"step {number} of " if number < len(paragraphs) else ""
            self.earlier.setdefault(key, step + self.reference(checked.lemma.id))
        return [text for _, text in paragraphs]

    def _spot_table(self, checked: Checked) -> Table | None:
        """Both sides of a relation with integrals, by plain quadrature."""
        claim = None if checked.result is None else checked.result.claim
        if checked.result is None or not isinstance(claim, Relation) or not _has_plain_integrals(claim.difference):
            return None
        try:
            rows = run_task("spot_check", claim, checked.result.where, _SPOT_POINTS, timeout=checked.lemma.timeout)
        except NoAnswer:
            return None
        names = sorted(rows[0][0]) if rows else []
        head = [*(f"${name_to_latex(name)}$" for name in names), "left side", "right side"]
        cells = [
            [*(f"${latex(point[name])}$" for name in names), _number(a, 10), _number(b, 10)] for point, a, b in rows
        ]
        return (
            Table("The two sides by numerical quadrature, which plays no part in the proof:", head, cells)
            if rows
            else None
        )


def _has_plain_integrals(term: Term) -> bool:
    binders = outer_binders(term)
    return bool(binders) and all(b.head == "Integral" and not outer_binders(b.args[0]) for b in binders)


def _comparison_table(comparison: Comparison) -> Table:
    rows = [rows[-1] for rows in comparison.curves().values()] if comparison.variable else list(comparison.rows)
    head = [*(f"${name_to_latex(name)}$" for name in rows[0].point), "evaluator", "formula"]
    cells = [
        [*(_number(v, 6) for v in r.point.values()), _number(r.evaluated, 11), _number(r.formula, 11)] for r in rows
    ]
    if comparison.variable:
        head.append("$|$difference$|$ / order")
        for row, line in zip(rows, cells, strict=True):
            line.append(
                _number(row.error / row.order, 3)
                if row.is_resolved and row.order
                else f"below {_number(ACCURACY, 1)} relative"
            )
    verdict = "agrees with" if comparison.agrees else r"\textbf{disagrees with}"
    name = escape(comparison.evaluator).replace(".", r".\allowbreak{}")
    return Table(rf"The evaluator \textsf{{{name}}} {verdict} the formula:", head, cells)


def _counts(entries: list[Entry]) -> str:
    statuses = [entry.checked.status for entry in entries]
    return ", ".join(f"{statuses.count(status)} {status}" for status in reversed(Status) if status in statuses)


def document(run: Run) -> str:
    writer, derivation = _Writer(run), run.derivation
    entries = [writer.entry(checked) for checked in run.lemmas.values()]
    environment = jinja2.Environment(
        block_start_string="<%", block_end_string="%>", variable_start_string="<<", variable_end_string=">>",
        comment_start_string="<#", comment_end_string="#>", trim_blocks=True, lstrip_blocks=True,
        keep_trailing_newline=True, undefined=jinja2.StrictUndefined,
    )  # fmt: skip
    template = environment.from_string(files(__package__).joinpath("report.tex.jinja").read_text(encoding="utf-8"))
    definitions = [
        (latex(Relation(d.call, "==", run.resolver.shown(d.body))), writer.text(d.note))
        for d in derivation.definitions.values()
    ]
    return template.render(
        derivation=derivation,
        text=writer.text,
        reference=writer.reference,
        entries=entries,
        by_id={entry.checked.lemma.id: entry for entry in entries},
        counts=_counts(entries),
        definitions=definitions,
        colours={str(s): ",".join(str(int(c[i : i + 2], 16)) for i in (1, 3, 5)) for s, c in COLOURS.items()},
    )
