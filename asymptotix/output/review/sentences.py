"""A paper's sentences as HTML."""

from collections.abc import Callable, Sequence
from html import escape

from asymptotix.output.review.typesetting import typeset_source
from asymptotix.reading.latex.tokens import source_of
from asymptotix.reading.paper.document import Formula, Item, Reference, Word

_CLOSING = tuple(".,;:!?)]-–’”")
_OPENING = tuple("([‘“")


def _is_spaced(before: Item | None, item: Item) -> bool:
    follows_opening = isinstance(before, Word) and before.text.endswith(_OPENING)
    return (
        before is not None and not follows_opening and not (isinstance(item, Word) and item.text.startswith(_CLOSING))
    )


def _item(item: Item, display: Callable[[Formula], str]) -> str:
    if isinstance(item, Word):
        return escape(item.text)
    if isinstance(item, Reference):
        return f'<span class="reference">[{escape(", ".join(item.labels))}]</span>'
    return display(item) if item.is_display else typeset_source(source_of(item.tokens))


def left_out(_: Formula) -> str:
    return '<span class="reference">[display]</span>'


def words_of(items: Sequence[Item], display: Callable[[Formula], str] = left_out, stressed: range = range(0)) -> str:
    """`display` shows a displayed formula. The `stressed` items are highlighted."""
    parts = []
    for number, (before, item) in enumerate(zip([None, *items], items, strict=False)):
        parts += [" "] if _is_spaced(before, item) else []
        parts += ["<mark>"] if stressed and number == stressed.start else []
        parts.append(_item(item, display))
        parts += ["</mark>"] if number in stressed and number + 1 in (stressed.stop, len(items)) else []
    return "".join(parts)
