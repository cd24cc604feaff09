"""Marks that are for one step of a display, and leave the rest of it alone."""

import hashlib
import re
from dataclasses import dataclass

from asymptotix.reading.latex.atoms import Atom
from asymptotix.reading.latex.directives import Directive, directives_of
from asymptotix.reading.latex.rows import Statement
from asymptotix.reading.latex.source import Display, Mark
from asymptotix.reading.latex.tokens import Stream, refuse
from asymptotix.reading.paper.chains import chains_of, trimmed

_OPENS_PIN = re.compile(r"%[\s;]*pin\b", re.IGNORECASE)
_STEP = re.compile(r"(?:step\s+)?([1-9]\d{0,5})")
_PRINTS_NOTHING = (" ", "&", r"\nonumber", r"\notag")


@dataclass(frozen=True)
class Pin:
    """`place` is that of its first mark."""

    step: int
    place: str
    directives: list[Directive]


def _step_named(pin: Directive) -> int:
    if (named := _STEP.fullmatch(pin.text)) is None:
        refuse(pin.place, "write 'pin step 2', or the like")
    return int(named[1])


def pins_in(marks: list[Mark]) -> tuple[list[Directive], list[Pin]]:
    """The directives before the first pin, and the pins. Each has the marks up to the next."""
    groups: list[list[Mark]] = [[]]
    for mark in marks:
        groups += [[]] if _OPENS_PIN.match(mark.token.text) else []
        groups[-1].append(mark)
    shared, *own = (directives_of(mark.token for mark in group) for group in groups)
    for directive in (*shared, *(directive for _, *rest in own for directive in rest)):
        if directive.name == "pin":
            refuse(directive.place, "'pin' must stand first in its mark")
    return shared, [Pin(_step_named(first), first.place, [first, *rest]) for first, *rest in own]


def pinned_statement(atoms: list[Atom], display: Display, pin: Directive) -> Statement:
    """One link, as a review numbers them, with the conditions that are printed beside its chain."""
    chains, number = chains_of(atoms, display.environment), _step_named(pin)
    links = [(chain, link) for chain in chains for link in chain.links]
    if number > len(links):
        refuse(pin.place, f"this display has {len(links)} step(s), so it has no step {number}")
    chain, link = links[number - 1]
    if chain.has_asides or chain.is_problem or (chains[1:] and any(atom.kind == "surely" for atom in atoms)):
        refuse(pin.place, f"what else the display says may bear on step {number}; give its meaning with 'read'")
    if link.obstacle or not trimmed(link.atoms):
        refuse(pin.place, f"step {number} is not read: {link.obstacle or 'it has no formula'}")
    return Statement(trimmed(link.atoms), list(chain.conditions))


def checksum_of(display: Display) -> str:
    """Of the display with its macros expanded. Spaces, alignment and labels do not count."""
    stream, texts = Stream(display.tokens), []
    while stream:
        token = stream.pop()
        if token.text == r"\label":
            stream.argument(token)
        elif token.text not in _PRINTS_NOTHING:
            texts.append(token.text)
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:8]


def require_unchanged(display: Display, checksum: Directive) -> None:
    if checksum.text != (present := checksum_of(display)):
        advice = f"if the mark still says what the display does, write 'checksum {present}'"
        refuse(checksum.place, f"the display at {display.place} has changed since this mark was written; {advice}")
