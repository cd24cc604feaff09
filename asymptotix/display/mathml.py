"""Our LaTeX formulas as MathML, which browsers typeset with no script.

latex2mathml does the conversion. What is added here is what browsers leave out: TeX's spaces around names and signs,
upright capitals, and places at which a long formula may break.
"""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

_RELATIONS = set("=≠<>≤≥∈∉→⪯≺≲")
_SIGNS = {"+", "−"}
_OPENING = set("([{,")
_UPRIGHT = set("ΓΔΘΛΞΠΣΥΦΨΩ∂∞")
_ROWS = ("mrow", "mtd")
_SCRIPTS = ("msub", "msup", "msubsup", "munder", "munderover")
_UNBROKEN = 40  # characters of LaTeX
_LONG_STRETCH = 20  # parts, after which a line may break between brackets too
_PLAIN = (
    (r"\mathrm{", r"\text{"), (r"\mathscr", r"\mathcal"), (r"\mathbf{1}", "𝟏"), (r"\!", ""), ("^*", "^{∗}"),
    (r"\operatorname*{arg\,", r"\operatorname{arg"),
)  # fmt: skip


@lru_cache(maxsize=4096)
def mathml(formula: str, *, displayed: bool = False) -> str:
    """A formula that the converter cannot take, as one nested very deeply, is shown as its LaTeX."""
    try:
        return _converted(formula, displayed)
    except Exception:  # its errors have no common base
        return f"<code>{html.escape(formula)}</code>"


def row_of(source: str, *, displayed: bool) -> Element:
    """Raises the converter's errors."""
    row = convert_to_element(source, display="block" if displayed else "inline")[0]
    _polish(row)
    return row


def _converted(formula: str, displayed: bool) -> str:
    """One `math` element for each stretch between two places where a line may break."""
    source = re.sub(r"\(U\+([0-9A-F]{4,6})\)", lambda match: chr(int(match[1], 16)), formula)
    for old, new in _PLAIN:
        source = source.replace(old, new)
    row = row_of(source, displayed=displayed)
    stretches: list[Element] = []
    depth = 0
    for part in row:
        depth += {"(": 1, ")": -1}.get(_base(part).text or "", 0)
        is_break = part.get("form") == "infix" and len(formula) > _UNBROKEN
        if not stretches or (is_break and (depth <= 0 or len(stretches[-1]) > _LONG_STRETCH)):
            stretches.append(Element("math", {"displaystyle": "true"} if displayed else {}))
        stretches[-1].append(part)
    return "".join(tostring(stretch, "unicode", short_empty_elements=False) for stretch in stretches)


def _base(part: Element) -> Element:
    return part[0] if part.tag in _SCRIPTS else part


def _is_name(part: Element) -> bool:
    """Such as log or Li, perhaps with an index."""
    base = _base(part)
    return base.tag in ("mi", "mo") and len(base.text or "") > 1


def _opens(part: Element) -> bool:
    """Whether a minus after the part is a sign, and not a subtraction."""
    return part.text in _RELATIONS | _OPENING or part.get("form") == "prefix" or part.tag == "mspace"


def _polish(parent: Element) -> None:
    for place, part in enumerate(parent):
        _polish(part)
        if part.text:  # the converter leaves character references in its text; serialising escapes what must be
            part.text = html.unescape(part.text)
        if part.tag == "msub" and part[0].text in ("lim", "Res"):
            part.tag = "munder"
            part[0].set("movablelimits", "true")
        elif part.tag == "mtext":
            part.text = (part.text or "").replace("\\_", "_")
        elif part.text in _UPRIGHT:
            part.tag, part.attrib = "mi", {"mathvariant": "normal"}
        elif part.tag == "mo" and (part.text == "/" or _is_name(part)):
            part.attrib |= {"lspace": "0", "rspace": "0"}
        elif part.text in _RELATIONS | _SIGNS and parent.tag in _ROWS and part.tag == "mo":
            is_sign = part.text in _SIGNS and (not place or _opens(parent[place - 1]))
            part.set("form", "prefix" if is_sign else "infix")
    if parent.tag in _ROWS:
        parent[:] = [spaced for pair in zip([None, *parent], parent, strict=False) for spaced in _spaced(*pair)]
    else:
        parent[:] = [part[0] if part.tag == "mrow" and len(part) == 1 else part for part in parent]


def _spaced(before: Element | None, part: Element) -> list[Element]:
    """The part, after a thin space if it is a name that follows a factor, or a name's bare argument."""
    if before is None or "mspace" in (before.tag, part.tag):
        return [part]
    follows_factor = before.tag != "mo" or before.text in (")", "]", "!")
    is_bracketed = part.tag == "mo" or (part.tag == "mrow" and len(part) > 0 and part[0].tag == "mo")
    needs_space = (_is_name(part) and follows_factor) or (_is_name(before) and not is_bracketed)
    return [Element("mspace", width="0.167em"), part] if needs_space else [part]
