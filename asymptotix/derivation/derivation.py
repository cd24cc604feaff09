"""The author's interface: a paper as definitions and lemmas, each about as long as it is in print."""

import keyword
import re
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Unpack

from asymptotix.api.calls import extent_of
from asymptotix.derivation.lemma import Definition, Lemma, Origin, Picture, Reference
from asymptotix.derivation.options import Options, as_link, as_status, calling_line, checked_id, checked_text, listed
from asymptotix.derivation.questions import (
    Assumption,
    BestTiltOf,
    ClosedFormOf,
    ExpansionOf,
    OrderOf,
    Question,
    RemainderOf,
    TailBoundOf,
    ToProve,
    TransformOf,
    approach_of,
    bound_in,
    outline_of,
)
from asymptotix.errors import InputError
from asymptotix.reading.inputs import Inputs
from asymptotix.reading.tails import TailOptions, read_tail
from asymptotix.search.steering.outlines import Outline
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.language.parser import ALIASES
from asymptotix.trusted.language.terms import BINDERS, CONSTANTS, make

_SIGNATURE = re.compile(r"\s*([^\W\d_]\w*)\s*(?:\((.*)\))?\s*")
_SHARED_BY_ERRATA = ("where", "uses", "title", "passage", "timeout")


class Derivation:
    """Stating a lemma only records it. `asymptotix report` and `asymptotix check` do the checking."""

    def __init__(self, name: str, *, title: str = "", source: str = "", summary: str = "") -> None:
        self.name = checked_id(name, "the name of a derivation")
        if ":" in name:
            raise InputError(f"the name of a derivation is that of its files, so {name!r} cannot hold a colon")
        self.title = checked_text(title or name, "the title")
        self.source, self.summary = checked_text(source, "the source"), checked_text(summary, "the summary")
        self.definitions: dict[str, Definition] = {}
        self.lemmas: dict[str, Lemma] = {}
        self.references: dict[str, Reference] = {}
        self.figures: dict[str, Picture] = {}
        self._section, self._results = "", dict[str, int]()

    @property
    def names(self) -> Mapping[str, int]:
        """The number of arguments of each name that formulas may use."""
        return ChainMap({name: len(named.parameters) for name, named in self.definitions.items()}, self._results)

    def section(self, title: str) -> None:
        """Start a section of the report."""
        self._section = checked_text(title, "the title of a section")

    def _new_name(self, name: str, *, takes_arguments: bool) -> str:
        reserved = (
            name in ARITIES
            or name in BINDERS
            or (takes_arguments and name in ALIASES)
            or name in ("O", "sqrt")
            or (name in CONSTANTS and not takes_arguments)
        )
        if reserved or name in self.names or not name.isidentifier() or name[0] == "_":
            raise InputError(f"{name!r} is already in use, or is not a plain name")
        stated = [term for lemma in self.lemmas.values() for term in lemma.terms]
        stated += [d.body for d in self.definitions.values() if name not in d.call.free]
        if not takes_arguments and any(name in term.free for term in stated):
            raise InputError(f"{name} is a free symbol of an earlier formula; name it before its first use")
        return name

    def define(self, signature: str, formula: Any, *, note: str = "") -> None:
        """Name a formula, as in `define("L(z)", "log(1 + exp(-z))")`."""
        match = _SIGNATURE.fullmatch(signature)
        if match is None:
            raise InputError(f"write a definition's name as 'c' or 'f(x, y)', not as {signature!r}")
        inputs = Inputs(self.names)
        parameters = tuple(inputs.symbol(text, "a parameter") for text in match[2].split(",")) if match[2] else ()
        if len(set(parameters)) != len(parameters):
            raise InputError(f"the parameters of {signature} repeat")
        name = self._new_name(match[1], takes_arguments=bool(parameters))
        body = inputs.term(formula, f"the definition of {name}")
        self.definitions[name] = Definition(name, parameters, body, checked_text(note, "a note"))

    def _add(self, id: str, options: Options, read: Callable[[Inputs], Question]) -> Reference:
        if checked_id(id, "the id of a lemma") in self.lemmas:
            raise InputError(f"two lemmas have the id {id}")
        inputs = Inputs(self.names)
        try:
            if unknown := set(options) - set(Options.__annotations__):
                raise InputError(
                    f"there is no option {min(unknown)}; the options are {', '.join(Options.__annotations__)}"
                )
            lemma = self._lemma(id, read(inputs), options, inputs)
        except InputError as error:
            raise InputError(f"lemma {id}: {error}") from None
        self.lemmas[id] = lemma
        by_id = self._known(Reference(self, lemma, f"`{id}`"))
        return self._known(Reference(self, lemma, lemma.name)) if lemma.name else by_id

    def _known(self, reference: Reference) -> Reference:
        self.references[reference.name], self._results[reference.name] = reference, 0
        return reference

    def _lemma(self, id: str, question: Question, options: Options, inputs: Inputs) -> Lemma:
        uses, outline = listed(options.get("uses", ())), outline_of(question)
        if outline is not None:
            cited = (self.cited_id(citation.name) for move in outline.moves for citation in move.citations)
            uses += filter(None, cited)
        if not all(isinstance(used, str | Reference) for used in uses):
            raise InputError("uses takes lemmas, or their ids")
        if any(isinstance(used, Reference) and used.derivation is not self for used in uses):
            raise InputError("it uses a lemma of another derivation")
        export = options.get("export", "")
        taken = (lemma.export for lemma in self.lemmas.values())
        if export and (not export.isidentifier() or keyword.iskeyword(export) or export[0] == "_" or export in taken):
            raise InputError(f"{export!r} is already exported, or is not a plain Python name")
        return Lemma(
            id,
            question,
            title=checked_text(options.get("title", ""), "the title"),
            note=checked_text(options.get("note", ""), "the note"),
            passage=checked_text(options.get("passage", ""), "the passage").strip(),
            reconstruction=checked_text(options.get("reconstruction", ""), "the reconstruction").strip(),
            headline=options.get("headline", False),
            section=self._section,
            where=() if outline else inputs.hypotheses(options.get("where"), bound=bound_in(question)),
            uses=tuple(used.lemma.id if isinstance(used, Reference) else used for used in uses),
            name=self._new_name(options["name"], takes_arguments=False) if "name" in options else "",
            export=export,
            expect=as_status(options.get("expect", "assumed" if isinstance(question, Assumption) else "proved")),
            expect_overall=as_status(options["expect_overall"]) if "expect_overall" in options else None,
            timeout=options.get("timeout", Lemma.timeout),
            script_line=calling_line(),
        )

    def cited_id(self, name: str) -> str | None:
        """The id of the lemma that a name after `by` stands for, unless it is a standard lemma or a method."""
        if name in self.references:
            return self.references[name].lemma.id
        return name.strip("`") if name[0] == "`" else None

    def claim(
        self,
        id: str,
        statement: Any,
        *,
        limit: str | None = None,
        depends_on: Any = None,
        hints: Any = (),
        let: Any = None,
        proof: Any = None,
        **options: Unpack[Options],
    ) -> Reference:
        """A statement to be proved, with the arguments of `asymptotix.check`.

        If it is a relation or a chain of them, its result is its last side, without any O-term.
        """
        parts = {"let": let, "limit": limit, "depends_on": depends_on, "hints": hints, "proof": proof}
        return self._add(
            id, options, lambda inputs: ToProve(inputs.outline(statement, where=options.get("where"), **parts))
        )

    def outlined(self, id: str, outline: Outline, **options: Unpack[Options]) -> Reference:
        """A claim that is read already, with its conditions and what is said of its proof."""
        return self._add(id, options, lambda _: ToProve(outline))

    def chernoff(self, id: str, distribution: Any = None, **options: Any) -> Reference:
        """A Chernoff bound, which is its result, with the arguments of `asymptotix.chernoff`.

        Unless a tilt is given, the lemma `ID-tilt` comes first. It shows the best tilt, and its result is the rate.
        """
        asked: Any = {key: options.pop(key) for key in TailOptions.__annotations__ if key in options}

        if "tilt" not in asked:
            shared: Any = {key: value for key, value in options.items() if key in ("where", "uses", "timeout")}
            shared["title"] = "The best tilt, and the rate"
            self._add(f"{id}-tilt", shared, lambda inputs: BestTiltOf(read_tail(inputs, distribution, asked)))
        return self._add(id, options, lambda inputs: TailBoundOf(read_tail(inputs, distribution, asked)))  # type: ignore[arg-type]

    def evaluate(self, id: str, expr: Any, **options: Unpack[Options]) -> Reference:
        """A formula whose closed form is to be found."""
        return self._add(id, options, lambda inputs: ClosedFormOf(inputs.term(expr)))

    def mellin(self, id: str, expr: Any, variable: Any, argument: Any = "s", **options: Unpack[Options]) -> Reference:
        """A function whose Mellin transform and strip are to be found."""

        def read(inputs: Inputs) -> Question:
            variables = inputs.symbol(variable, "the variable"), inputs.symbol(argument, "the argument")
            return TransformOf(inputs.term(expr), *variables)

        return self._add(id, options, read)

    def residue(self, id: str, expr: Any, variable: Any, *, at: Any, **options: Unpack[Options]) -> Reference:
        """A residue to be found."""

        def read(inputs: Inputs) -> Question:
            parts = inputs.term(expr), inputs.symbol(variable, "the variable"), inputs.term(at, "the point")
            return ClosedFormOf(make("Residue", *parts))

        return self._add(id, options, read)

    def expand(
        self,
        id: str,
        expr: Any,
        *,
        limit: str,
        order: Any = None,
        terms: int | None = None,
        method: str = "",
        **options: Unpack[Options],
    ) -> Reference:
        """A function whose expansion is to be found. Its result is the sum of the terms."""

        def read(inputs: Inputs) -> Question:
            extent = extent_of(inputs, order, terms)
            return ExpansionOf(inputs.term(expr), inputs.approach(limit), extent, method)

        return self._add(id, options, read)

    def bound(self, id: str, expansion: Reference, *, start: Any, **options: Unpack[Options]) -> Reference:
        """An explicit remainder for an expansion, from a start on. Its result is the bound on the absolute error."""
        whole = isinstance(expansion, Reference) and not expansion.substitutions and expansion.coefficient_of is None
        if not whole or not isinstance(expansion.lemma.question, ExpansionOf) or "where" in options:
            raise InputError(f"lemma {id}: a bound takes a whole expansion, as returned by expand, with its conditions")

        def read(inputs: Inputs) -> Question:
            return RemainderOf(expansion.lemma.id, inputs.term(start, "the start"))

        return self._add(id, {**options, "uses": [expansion, *listed(options.get("uses", ()))]}, read)

    def big_o(self, id: str, expr: Any, order: Any, *, depends_on: Any = (), **options: Unpack[Options]) -> Reference:
        """A formula that is at most a constant times an order. Its result is that bound, with the constant found."""

        def read(inputs: Inputs) -> Question:
            return OrderOf(inputs.term(expr), inputs.order(order), inputs.symbols_in(depends_on))

        return self._add(id, options, read)

    def assume(
        self, id: str, text: str, *, source: str, statement: Any = None, let: Any = None, **options: Unpack[Options]
    ) -> Reference:
        """A cited theorem or an argument in prose, which nothing checks. With a statement, a proof can cite it."""
        if not checked_text(source, "the source").strip():
            raise InputError(f"lemma {id}: an assumption needs its source")
        parts = [checked_text(text, "the assumption"), checked_text(options.get("note", ""), "the note")]
        options = {**options, "note": " ".join(filter(None, parts))}

        def read(inputs: Inputs) -> Question:
            if statement is None:
                return Assumption(source)
            return Assumption(source, inputs.outline(statement, where=options.get("where"), let=let))

        return self._add(id, options, read)

    def erratum(
        self,
        id: str,
        *,
        printed: Any,
        corrected: Any,
        provided: Any = None,
        limit: str | None = None,
        depends_on: Any = None,
        hints: Any = (),
        let: Any = None,
        proof: Any = None,
        **options: Unpack[Options],
    ) -> Reference:
        """A printed statement, expected to be refuted, and its correction. The result is the correction's.

        Only the correction has the further conditions `provided`, the hints and the proof. With a `reconstruction`, the
        wrong statement is the author's reading of the source, and its id ends in `-reconstructed`, not `-printed`.
        """
        reconstruction = checked_text(options.pop("reconstruction", ""), f"lemma {id}: the reconstruction").strip()
        shared: Any = {key: value for key, value in options.items() if key in _SHARED_BY_ERRATA}
        shared_clauses = {"let": let, "limit": limit, "depends_on": depends_on}
        wrong = self.claim(
            f"{id}-{Origin.RECONSTRUCTED if reconstruction else Origin.PRINTED}", printed,
            expect="refuted", reconstruction=reconstruction, **shared_clauses, **shared,
        )  # fmt: skip
        wrong.lemma.corrected_by = id
        if provided is not None:
            options["where"] = [*listed(options.get("where") or ()), *listed(provided)]
        return self.claim(id, corrected, hints=hints, proof=proof, **shared_clauses, **options)

    def link(self, lemma: Reference, evaluator: Callable[..., Any], **grid: Sequence[Any]) -> None:
        """Compare a lemma's result with a function that computes its left side, at all combinations of the values."""
        if not isinstance(lemma, Reference) or lemma.substitutions or lemma.coefficient_of is not None:
            raise InputError("a link takes a whole lemma, as returned by the call that states it")
        question = lemma.lemma.question
        is_relation = outline_of(question) or isinstance(question, ClosedFormOf | ExpansionOf | TailBoundOf)
        if not is_relation or lemma.lemma.link or not grid:
            raise InputError(
                f"lemma {lemma.lemma.id}: a relation or an expansion takes one link, with values for its symbols"
            )
        lemma.lemma.link = as_link(evaluator, grid)

    def figure(self, id: str, draw: Callable[..., Any], *, caption: str, after: Reference | None = None) -> None:
        """A picture for the report, after a lemma or else near the start. `draw` returns a Matplotlib figure."""
        if checked_id(id, "the id of a figure") in self.figures:
            raise InputError(f"two figures have the id {id}")
        if not callable(draw) or not (after is None or isinstance(after, Reference)):
            raise InputError(f"figure {id} takes a function that draws it, and perhaps a lemma to follow")
        self.figures[id] = Picture(id, draw, checked_text(caption, "a caption"), after.lemma.id if after else "")

    def refer(self, base: Reference, *, values: Mapping[str, Any] | None = None, growth: Any = None) -> Reference:
        """A further view of a result. `Reference.at` and `Reference.coefficient` call this."""
        inputs = Inputs(self.names)
        new = {name: inputs.term(value, f"the value of {name}") for name, value in (values or {}).items()}
        if growth is not None and (approach_of(base.lemma.question) is None or base.coefficient_of is not None):
            raise InputError(f"this result of lemma {base.lemma.id} is not an expansion, so it has no coefficients")
        substitutions = (*base.substitutions, new) if new else base.substitutions
        name = f"`{base.lemma.id}#{len(self.references)}`"
        of = base.coefficient_of if growth is None else Inputs().term(growth)
        return self._known(Reference(self, base.lemma, name, substitutions, of))
