"""A paper's own formulas as MathML. One that cannot be converted shows as its source."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element, tostring

from asymptotix.display.mathml import row_of
from asymptotix.output.review.dialect import Sign, Translation, in_rows
from asymptotix.reading.latex.tokens import Token, source_of, tokenize

Decoration = Callable[[Element], Element]  # what stands in place of a sign

# The converter copies some arguments into attributes. Only those of the layout are kept.
_ATTRIBUTES = frozenset((
    "accent", "accentunder", "columnalign", "displaystyle", "fence", "form", "largeop", "linethickness", "lspace",
    "mathvariant", "maxsize", "minsize", "movablelimits", "rspace", "scriptlevel", "stretchy", "width",
))  # fmt: skip
_LIMITED = frozenset(("∑", "∏", "⋃", "⋂", "max", "min", "sup", "inf", "lim", "argmin", "argmax"))
_FENCES = frozenset("|‖⌈⌉⌊⌋")
_UNDER = {"msub": "munder", "msubsup": "munderover"}


def _element(tag: str, text: str | None, **attributes: str) -> Element:
    made = Element(tag, attributes)
    made.text = text
    return made


def _tidy(part: Element) -> None:
    """Browsers lack what the converter counts on: a table is no smaller than a line, and limits stand below a sum."""
    part.attrib = {name: value for name, value in part.attrib.items() if name in _ATTRIBUTES}
    if part.tag in _UNDER and len(part) and part[0].text in _LIMITED:
        part.tag, part[0].tag = _UNDER[part.tag], "mo"
        part[0].set("movablelimits", "true")
    elif part.text == ":":
        part.tag, part.attrib = "mo", {"lspace": "0.22em", "rspace": "0.22em"}
    elif part.text in _FENCES and (part.tag == "mi" or part.get("stretchy") == "false"):
        part.tag, part.attrib = "mo", {"stretchy": "false", "lspace": "0", "rspace": "0"}
    elif part.tag in ("msup", "msub", "msubsup") and len(part) and "minsize" in part[0].attrib:
        bracket, part[0] = part[0], Element("mrow")  # alone under a script, it would keep its usual size
        part[0].extend([bracket, Element("mi")])
    elif part.tag == "mi" and (part.text or "").startswith("\\") and len(part.text or "") > 1:
        part.tag, part.attrib = "mtext", {"class": "unknown"}


def _put_in(row: Element, stand_ins: Mapping[str, Sign | str], signs: Mapping[int, Decoration]) -> None:
    for part in list(row.iter()):
        _tidy(part)
    for parent in list(row.iter()):
        for place, part in enumerate(parent):
            match stand_ins.get(part.text or ""):
                case str(words):
                    parent[place] = _element("mtext", words.replace(" ", "\N{NO-BREAK SPACE}"))
                case Sign(token, latex):
                    _put_in(sign := row_of(latex, displayed=False), stand_ins, signs)
                    is_plain = len(sign) == 1 and not len(sign[0])
                    parent[place] = signs[id(token)](_element("mo", sign[0].text) if is_plain else sign)
                case None if part.text:
                    part.text = "".join(str(stand_ins.get(character, character)) for character in part.text)


def typeset(tokens: Sequence[Token], environment: str = "", signs: Mapping[int, Decoration] | None = None) -> str:
    """A display has an `environment`. `signs` are by the identity of their tokens."""
    translation = Translation(signs or {})
    try:
        row = row_of(in_rows(translation.formula(tokens), environment), displayed=bool(environment))
        _put_in(row, translation.stand_ins, signs or {})
        whole = Element("math", {"displaystyle": "true"} if environment else {})
        whole.append(row)
        return tostring(whole, "unicode", short_empty_elements=False)
    except Exception:  # the converter's errors have no common base
        return f'<code class="source">{escape(source_of(tokens))}</code>'


@lru_cache(maxsize=4096)
def typeset_source(latex: str, environment: str = "") -> str:
    tokens, texts = list[Token](), [token.text for token in tokenize(latex, "")]
    while texts:
        text = texts.pop(0)
        while text.startswith((r"\begin", r"\end")) and text[-1] != "}" and texts:  # one token, as in a document
            text += texts.pop(0)
        tokens.append(Token(text, ""))
    return typeset(tokens, environment)
