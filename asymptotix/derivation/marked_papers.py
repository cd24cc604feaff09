"""A marked paper as a derivation. Each step of a chain is a lemma of its own, so that a false one is named."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, NoReturn, Self

from asymptotix.derivation.derivation import Derivation
from asymptotix.derivation.misreadings import refuse_misreading
from asymptotix.derivation.questions import ToProve
from asymptotix.derivation.stating import SETTLING, as_id, check_graph, state
from asymptotix.errors import InputError
from asymptotix.reading.latex.directives import Directive
from asymptotix.reading.latex.files import Files
from asymptotix.reading.latex.formulas import Formula, read_display
from asymptotix.reading.latex.lasting import Marks
from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.meanings import Scope
from asymptotix.reading.latex.pins import Pin, pins_in
from asymptotix.reading.latex.source import Display, Heading, Mark, Source, Strays
from asymptotix.reading.latex.spelling import LASTING
from asymptotix.reading.latex.tokens import Stream, Token, refuse, source_of, text_of
from asymptotix.reading.latex.vocabulary import Doubts, Vocabulary
from asymptotix.reading.paper.evidence import Testimony
from asymptotix.reading.paper.loading import load
from asymptotix.reading.paper.scene import Paper
from asymptotix.search.steering.outlines import Citation, Outline
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.declaration_parser import known_calls
from asymptotix.trusted.language.writing import written

_MAX_ERRORS = 20
_WAY_OUT = "To leave a formula as it is printed, give its meaning in the mark: '% asymptotix: read x/(2*n) <= x'."
_ONE_NUMBER = ("equation", "multline", "dmath", "displaymath", r"\[", "$$")  # whose label names all of it
_DEFINING = re.compile(r":=|=:|colon|triangleq|def")
_EXPECTATION = re.compile(r"([\w-]+)(?:\s+(?:at\s+|in\s+)?(?:steps?\s+)?(\d{1,6}(?:\s*,\s*\d{1,6})*))?")


@dataclass(frozen=True)
class Unmarked:
    """A display with no mark: what it would be read as, or else why it cannot be."""

    place: str
    readings: list[str]
    obstacle: str = ""


@dataclass
class Entry:
    """What the marks make of a display, or with `step` of one link: the ids of its lemmas, or else an error."""

    step: int | None
    ids: list[str] = field(default_factory=list)
    error: str = ""


def read_paper(path: Path) -> Derivation:
    paper = MarkedPaper(path).read()
    paper.require_readable()
    if not paper.derivation.lemmas:
        example = "'% asymptotix: where x > 0' on the line before a displayed formula"
        raise InputError(f"{path} has no marked formulas; put {example}. 'check --unmarked' lists the candidates")
    return paper.linked()


def _citing_steps(outline: Outline, steps_named: dict[str, list[str]]) -> Outline:
    """A proof that cites a display cites each of its steps."""

    def steps(citation: Citation) -> list[Citation]:
        ids = steps_named.get(citation.name.strip("`")) if citation.name[0] == "`" else None
        return [citation] if ids is None else [replace(citation, name=f"`{id}`") for id in ids]

    moves = (replace(move, citations=tuple(chain.from_iterable(map(steps, move.citations)))) for move in outline.moves)
    return replace(outline, moves=tuple(moves))


def reading_of(claim: Claim) -> str:
    text = written(claim.hypotheses, claim.conclusion, known_calls(ARITIES))
    limit = f" as {claim.limit}" if claim.limit else ""
    return text.statement + limit + (f", where {text.where}" if text.where else "")


def unmarked_in(path: Path) -> list[Unmarked]:
    paper, found = MarkedPaper(path), list[Unmarked]()
    paper.read(lambda display: found.append(paper.tried(display))).require_readable()
    return found


def _labels(tokens: list[Token]) -> Iterator[str]:
    stream = Stream(tokens)
    while stream:
        if (token := stream.pop()).text == r"\label":
            yield text_of(stream.argument(token))


def _holds(mark: Mark, directives: list[Directive]) -> bool:
    return any(directive.place == mark.token.place for directive in directives)


@contextmanager
def _shallow(place: str) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        refuse(place, "the formula is nested too deeply")


def _refuse_doubt(mark: Mark, display: Display, cause: Scope) -> NoReturn:
    question = f"whether this mark applies to the formula at {display.place}, because of {cause}"
    refuse(mark.token.place, f"only TeX can tell {question}; {SETTLING}")


class MarkedPaper:
    """`entries` has a list for each display that was met, by its place. It is empty if the display has no marks.

    `errors` has all that could not be read. `lasting_error` is the first of those that may bear on later formulas.
    """

    def __init__(
        self, path: Path, files: Callable[[Path, Macros], Files] = Files, testimony: Testimony | None = None
    ) -> None:
        self.derivation = Derivation(as_id(path.stem).replace(":", "-"), source=path.name)
        self.source, self.vocabulary = Source(path, files), Vocabulary()
        self.steps_named: dict[str, list[str]] = {}
        self.entries = defaultdict[str, list[list[Entry]]](list)
        self.errors: list[str] = []
        self.lasting_error = ""
        self._path, self._given_testimony = path, testimony
        self._is_unread = False
        self._doubtful: list[Mark] = []  # lasting marks that TeX may not read
        self._entered: dict[Token, tuple[Mark, Scope]] = {}  # doubts that began between a mark and its display
        self._repeats = Counter[str]()
        self._pinned: set[str] = set()  # the ids of displays, of which only some steps have lemmas

    @cached_property
    def testimony(self) -> Testimony:
        return self._given_testimony or Testimony(Paper(load(self._path)))

    def read(self, on_unmarked: Callable[[Display], None] = lambda _: None, *, with_pinned: bool = False) -> Self:
        """`on_unmarked` is called while the macros and the vocabulary are those at the display.

        `with_pinned`, it is also called for a display that has marks for single steps alone.
        """
        with self._noting_errors(is_lasting=True):
            for item in self.source:
                if isinstance(item, Heading):
                    self._take_heading(item)
                    continue
                entries, before = list[Entry](), len(self.errors)
                with self._noting_errors(is_lasting=True) as failure:
                    self._take(item, entries)
                if isinstance(item, Display):
                    entries = entries or ([failure] if len(self.errors) > before else [])
                    self.entries[item.place].append(entries)
                    if all(with_pinned and entry.step for entry in entries):
                        on_unmarked(item)
        return self

    def require_readable(self) -> None:
        if self.errors:
            more = len(self.errors) - _MAX_ERRORS
            lines = self.errors[:_MAX_ERRORS] + ([f"and {more} more"] if more > 0 else [])
            raise InputError("\n".join([*lines, _WAY_OUT] if self._is_unread else lines))

    def linked(self) -> Derivation:
        """The derivation, with the labels that its lemmas use and cite replaced by ids."""
        for lemma in self.derivation.lemmas.values():
            lemma.uses = tuple(id for name in lemma.uses for id in self.steps_named.get(name, [name]))
            if isinstance(lemma.question, ToProve):
                lemma.question = ToProve(_citing_steps(lemma.question.outline, self.steps_named))
        check_graph(self.derivation)
        return self.derivation

    @contextmanager
    def _noting_errors(self, step: int | None = None, *, is_lasting: bool) -> Iterator[Entry]:
        """An author mends all the formulas that cannot be read in one round."""
        entry, before = Entry(step), len(self.derivation.lemmas)
        earlier = self.lasting_error
        try:
            yield entry
        except InputError as error:
            entry.error = str(error)
            self.errors.append(entry.error)
            self.lasting_error = self.lasting_error or (entry.error if is_lasting else "")
        entry.ids = list(islice(reversed(self.derivation.lemmas), len(self.derivation.lemmas) - before))[::-1]
        entry.error = entry.error or (earlier if entry.ids else "")

    def _obeying(self, directives: list[Directive], vocabulary: Vocabulary) -> Marks:
        """Carry out the declarations, and then the lasting directives. Each of those has doubts of its own."""
        reader = Marks(vocabulary, self.source.macros)
        reader.declare(directives)
        for directive in (d for d in directives if d.name in LASTING and d.name != "declare"):
            reader.obey(directive)
            reader.doubts = Doubts()
        return reader

    def _take_heading(self, heading: Heading) -> None:
        if heading.command == r"\section":
            self.derivation.section(heading.text)
        elif heading.text:
            self.derivation.title = heading.text

    def _take(self, item: Display | Strays, entries: list[Entry]) -> None:
        if isinstance(item, Display):
            self._refuse_rival(item)
        with _shallow(item.place if isinstance(item, Display) else item.marks[0].token.place):
            directives, pins = pins_in(item.marks)
            reader = self._obeying(directives, self.vocabulary)
        lasting = [directive for directive in directives if directive.name in LASTING]
        self._doubtful += [mark for mark in item.marks if mark.doubts and _holds(mark, lasting)]
        own = [directive for directive in directives if directive.name not in LASTING]
        if isinstance(item, Strays):
            for first in (own or [pin.directives[0] for pin in pins])[:1]:
                advice = "; to declare for all later formulas, write 'declare'" if first.name == "let" else ""
                refuse(first.place, item.cause + advice)
        elif pins:
            entries += self._state_pins(item, own, pins)
        elif item.marks and (own or item.follows_mark):
            may_define = any(d.name == "definition" for d in own) or _DEFINING.search(source_of(item.tokens))
            with self._noting_errors(is_lasting=bool(may_define)) as entry:
                self._state_marked(item, own, reader, self._free_id(item))
            entries.append(entry)

    def _state_pins(self, display: Display, shared: list[Directive], pins: list[Pin]) -> Iterator[Entry]:
        """Nothing in a pin lasts beyond it."""
        label = next(map(as_id, _labels(display.tokens)), None)
        stem = self._free_id(display) if label is None or label in self._pinned else label
        self._pinned.add(stem)
        for pin in pins:
            directives = [*shared, *pin.directives]
            with self._noting_errors(pin.step, is_lasting=False) as entry, _shallow(display.place):
                reader = self._obeying(directives, self.vocabulary.copy())
                self._state_marked(display, directives, reader, f"{stem}.{pin.step}")
            yield entry

    def _state_marked(self, display: Display, own: list[Directive], reader: Marks, fallback: str) -> None:
        self._require_same_branch(display, own)
        before = len(self.derivation.lemmas)
        with _shallow(display.place):
            self._state(display, own, reader, fallback)
        for lemma in islice(reversed(self.derivation.lemmas.values()), len(self.derivation.lemmas) - before):
            lemma.doubt = str(display.doubts[0]) if display.doubts else ""

    def claims_with(self, display: Display, mark: str) -> list[Claim]:
        """What a display would be read as, if it had this pin. Raises the error that `check` would give."""
        with _shallow(display.place):
            _, (pin,) = pins_in([Mark(Token(f"%{mark}", display.place), ())])
            self._require_same_branch(display, [])
            formulas = self._formulas(display, pin.directives, self._obeying(pin.directives, self.vocabulary.copy()))
        return [claim for formula in formulas for claim, _ in formula.claims]

    def _formulas(self, display: Display, directives: list[Directive], reader: Marks) -> list[Formula]:
        try:
            formulas = read_display(display, directives, reader)
        except InputError:
            self._is_unread |= all(directive.name != "checksum" for directive in directives)
            raise
        if reader.printed:
            claims = [claim for formula in formulas for claim, _ in formula.claims]
            refuse_misreading(display, claims, reader, lambda: self.testimony)
        return formulas

    def _require_same_branch(self, display: Display, own: list[Directive]) -> None:
        """Wherever TeX reads the display, it must read all the marks that bear on it."""
        for mark in [*self._doubtful, *display.marks]:
            if cause := next((doubt for doubt in mark.doubts if doubt not in display.doubts), None):
                _refuse_doubt(mark, display, cause)
        for mark in display.marks:
            if _holds(mark, own):
                self._entered |= {doubt.opener: (mark, doubt) for doubt in display.doubts if doubt not in mark.doubts}

    def _refuse_rival(self, display: Display) -> None:
        """A mark before a conditional may be meant for the first display of each branch."""
        for doubt in display.doubts:
            if doubt.opener in self._entered:
                mark, branch = self._entered[doubt.opener]
                if doubt is not branch:
                    del self._entered[doubt.opener]
                    _refuse_doubt(mark, display, doubt)

    def _free_id(self, display: Display) -> str:
        """The id of a display with no label. Files may share a name, and displays a line."""
        file, _, line = display.place.rpartition(":")
        stem = as_id(f"{Path(file).stem}-{line}")
        ids = chain([stem], (f"{stem}-{number}" for number in count(self._repeats[stem] + 2)))
        self._repeats[stem] += stem in self.steps_named or stem in self._pinned
        taken = self.steps_named, self.derivation.lemmas, self._pinned
        return next(id for id in ids if not any(id in each for each in taken))

    def tried(self, display: Display) -> Unmarked:
        reader = Marks(self.vocabulary.copy(), self.source.macros)
        try:
            with _shallow(display.place):
                formulas = self._formulas(display, [], reader)
        except InputError as error:
            return Unmarked(display.place, [], str(error).splitlines()[0].partition(": ")[2])
        readings = [reading_of(claim) for formula in formulas for claim, _ in formula.claims]
        return Unmarked(
            display.place,
            readings,
            "" if readings else "it is a definition; mark it, so that later formulas can use it",
        )

    def _state(self, display: Display, directives: list[Directive], reader: Marks, fallback: str) -> None:
        given = {directive.name: directive for directive in directives}
        options: dict[str, Any] = {
            name: given[name].text for name in ("title", "note", "expect_overall") if name in given
        }
        options["uses"] = [
            as_id(name) for d in directives if d.name == "uses" for name in d.text.split(",") if name.strip()
        ]
        labels = [] if "pin" in given else [as_id(label) for label in _labels(display.tokens)]
        chosen = given["id"].text if "id" in given else ""
        if "assumed" in given:
            id, options["source"] = chosen or next(iter(labels), fallback), given["assumed"].text
            text = options.pop("note", source_of(display.tokens))
            state(self.derivation, self.derivation.assume, id, display.place, text=text, **options)
            self.steps_named |= {name: [id] for name in labels}
            return
        formulas = self._formulas(display, directives, reader)
        claims = [claim for formula in formulas for claim, _ in formula.claims]
        if "pin" in given and not claims:
            refuse(given["pin"].place, "this step is a definition, so it claims nothing")
        outlines = [reader.outline(claim, directives, step, len(claims)) for step, claim in enumerate(claims, 1)]
        if "timeout" in given:
            if not re.fullmatch(r"[0-9]*\.?[0-9]+", given["timeout"].text):
                refuse(given["timeout"].place, "'timeout' takes a number of seconds")
            options["timeout"] = float(given["timeout"].text)
        is_one = display.environment in _ONE_NUMBER or "read" in given
        stems = [chosen or next(map(as_id, labels if is_one else formula.labels), fallback) for formula in formulas]
        self._state_steps(formulas, stems, outlines, given, options)
        if is_one and formulas:
            self.steps_named |= dict.fromkeys(labels, self.steps_named[stems[0]])

    def _state_steps(
        self,
        formulas: list[Formula],
        stems: list[str],
        outlines: list[Outline],
        given: dict[str, Directive],
        options: dict[str, Any],
    ) -> None:
        steps = [
            (stem, formula, place) for stem, formula in zip(stems, formulas, strict=True) for _, place in formula.claims
        ]
        expected, numbers = _expectation(given.get("expect"), len(steps))
        named: dict[str, list[str]] = {stem: [] for stem in stems}
        counts = Counter(stem for stem, _, _ in steps)
        for number, ((stem, formula, place), outline) in enumerate(zip(steps, outlines, strict=True), 1):
            if stem in self.steps_named:
                first = self.derivation.lemmas[self.steps_named[stem][0]].place
                refuse(place, f"the id {stem} is already that of the formula at {first}")
            id = f"{stem}.{len(named[stem]) + 1}" if counts[stem] > 1 else stem
            own: dict[str, Any] = {"expect": expected} if number in numbers else {}
            own |= {"export": given["export"].text} if "export" in given and number == len(steps) else {}
            state(self.derivation, self.derivation.outlined, id, place, outline=outline, **own, **options)
            named[stem].append(id)
            for label in set(map(as_id, formula.labels)) - {stem}:
                named.setdefault(label, []).append(id)
        self.steps_named |= named


def _expectation(directive: Directive | None, count: int) -> tuple[str, set[int]]:
    """The expected status, and the numbers of the steps that should have it."""
    if directive is None:
        return "proved", set()
    match = _EXPECTATION.fullmatch(directive.text)
    numbers = {int(number) for number in match[2].split(",")} if match and match[2] else set()
    if match is None or not numbers <= set(range(1, count + 1)) or (count > 1 and not numbers and match[1] != "proved"):
        example = f"expect refuted at step {count}" if count > 1 else "expect refuted"
        refuse(directive.place, f"this display has {count} step(s); write '{example}', or the like")
    return match[1], numbers or {1}
