"""The directives that a mark may hold."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from asymptotix.reading.latex.spelling import DIRECTIVES, FLAGS, SINGLE, mark_in
from asymptotix.reading.latex.tokens import Token, refuse

_PROSE = ("title", "note", "assumed")  # these take the rest of their line
_LISTS = ("let", "declare", "proof")  # of lines, with semicolons between them

_SEPARATOR = re.compile(
    r"(?<!\\);(?![^()]*\))|,(?=\s*(?:where|limit|uses|expect|expect_overall|hint|define|timeout)\s)"
)
_DIRECTIVE = re.compile(r"\s*([\w-]*)\s*[:=]?\s*")


@dataclass(frozen=True)
class Directive:
    name: str
    text: str
    place: str


def directives_of(marks: Iterable[Token]) -> list[Directive]:
    found: list[Directive] = []
    for mark in marks:
        rest = mark.text[1:].strip("; ") or "check"
        continued = ""  # the directive that the next part goes on with, unless that starts with a directive
        while rest.strip():
            head = _DIRECTIVE.match(rest)
            assert head is not None
            name, start = head[1].lower().replace("expect-", "expect_").replace("depends-", "depends_"), head.end()
            if continued and name not in DIRECTIVES:
                name, start = continued, 0
            continued = name if name in _LISTS else ""
            if name not in DIRECTIVES:
                if mark_in(f"% {rest}") == rest:
                    refuse(mark.place, f"this looks like a mark, but a mark starts with '% asymptotix:', not {rest!r}")
                near = get_close_matches(name, DIRECTIVES, 1)
                advice = f"did you mean {near[0]!r}?" if near else f"it starts with one of: {', '.join(DIRECTIVES)}"
                refuse(mark.place, f"a mark cannot say {rest.strip()!r}; {advice}")
            text, *others = [rest[start:]] if name in _PROSE else _SEPARATOR.split(rest[start:], 1)
            if bool(text.strip()) == (name in FLAGS):
                refuse(mark.place, f"{name!r} takes nothing after it" if text.strip() else f"{name!r} lacks its value")
            if name in SINGLE and any(earlier.name == name for earlier in found):
                refuse(mark.place, f"{name!r} is given twice for one formula")
            found.append(Directive(name, text.strip(), mark.place))
            rest = "".join(others)
    return found
