"""The proof from an earlier search, for one that asks the same under other hypotheses.

A review proves a step and then thins its premises. Most of those further searches would find the same proof again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from asymptotix.search.general.facts import Fact


@dataclass
class Precedent:
    """`earlier` gives the links of the earlier proof. The search at hand leaves its own in `links`."""

    earlier: Callable[[], Sequence[Fact]]
    links: Sequence[Fact] = ()


_current = ContextVar[Precedent | None]("precedent", default=None)


@contextmanager
def following(earlier: Callable[[], Sequence[Fact]]) -> Iterator[Precedent]:
    before = _current.set(precedent := Precedent(earlier))
    try:
        yield precedent
    finally:
        _current.reset(before)


def earlier_links() -> Sequence[Fact]:
    precedent = _current.get()
    return () if precedent is None else precedent.earlier()


def keep_links(links: Sequence[Fact]) -> None:
    if (precedent := _current.get()) is not None:
        precedent.links = links
