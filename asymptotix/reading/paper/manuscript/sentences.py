"""From printed text to words, and from a run of words and formulas to sentences."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from asymptotix.reading.latex.tokens import Stream, Token
from asymptotix.reading.paper.document import Block, Formula, Item, Sentence, Word

_ABBREVIATIONS = (
    "al cf resp vs viz eq eqs eqn eqns ineq fig figs sec sect thm lem prop cor def defn alg app ch chap pp vol "
    "approx prof dr mr mrs ms ref refs rem assump bzw vgl ggf sog wrt"
)
_LETTER = r"[^\W_][\u0300-\u036f]*"
_WORD = re.compile(
    rf"(?:{_LETTER})+(?:-(?:{_LETTER})+)*-(?=(?:[A-Za-z]\.){{2}})(?:[A-Za-z]\.)+"
    r"|(?:[A-Za-z]\.){2,}(?:[A-Za-z]\b)?|[a-z]\.[a-z]\b|Ph\.D\.|etc\."
    rf"|(?i:{'|'.join(_ABBREVIATIONS.split())})\.|[0-9]+(?:\.[0-9]+)+"
    rf"|(?:^-)?(?:{_LETTER})+(?:(?:[-']|(?<=[a-z])--(?=[A-Z]))(?:{_LETTER})+)*|\.\.\.|---?|``|''|\S"
)
_SIGNS = {"--": "–", "---": "—", "``": "“", "''": "”", "`": "‘", "...": "…"}
_STOPS = (".", "?", "!")
_CLOSERS = (")", "]", "”", "'", '"', "»")
_MAY_END = re.compile(r"(?:etc|a\.s|a\.e|i\.i\.d|w\.h\.p|p\.s|r\.v|u\.a\.r|[cp]\.[dm]\.f|p\.s\.d)\.")
_AFTER_STOP = {
    " ", "}", "~", "&", "$", r"\\", r"\,", r"\;", r"\:", r"\!", r"\quad", r"\qquad", r"\nonumber", r"\notag", r"\par",
    r"\qedhere", r"\qed", r"\enspace", r"\hfill",
}  # fmt: skip
_OPENING_WORDS = (
    "Then", "The", "This", "We", "If", "In", "It", "For", "Let", "By", "Thus", "Hence", "Since", "Now", "So", "Suppose",
    "Assume", "Define", "Note", "Therefore", "Moreover", "Also", "As", "When", "To", "These", "Their", "Our",
)  # fmt: skip


class Paragraph:
    """Stands between two paragraphs."""


Flowing = Item | Block | Paragraph  # a block here is an aside


def words_of(texts: list[Token], *, follows_formula: bool) -> Iterator[Word]:
    text = ("" if follows_formula else " ") + "".join(token.text for token in texts).replace("’", "'")
    ends = list(accumulate((len(token.text) for token in texts), initial=0 if follows_formula else 1))
    for word in _WORD.finditer(text):
        printed = word[0] if word[0].isascii() else unicodedata.normalize("NFC", word[0])
        yield Word(_SIGNS.get(printed) or printed.replace("--", "-"), texts[bisect_right(ends, word.start()) - 1].place)


def take_punctuation(formula: Formula) -> list[Word]:
    """Take off the mark that ends an inline formula."""
    tokens = formula.tokens
    last = len(tokens) - 1
    while last > 0 and tokens[last].text in (" ", "~", r"\,", r"\;", r"\!"):
        last -= 1
    if last < 1 or tokens[last].text not in (".", ",", ";", ":", "?") or _is_part_of_formula(tokens[:last]):
        return []
    formula.tokens = tokens[:last]
    return [Word(tokens[last].text, tokens[last].place)]


def _is_part_of_formula(before: list[Token]) -> bool:
    r"""Whether a mark after these tokens is one of three dots, or the empty bracket of `\right.`."""
    previous = next((token.text for token in reversed(before) if token.text != " "), "")
    return previous in (".", "_", "^", r"\right", r"\mright") or previous.lower().startswith(r"\big")


def _ends_in_stop(display: Formula) -> bool:
    stream, tokens = Stream(display.tokens), list[Token]()
    while stream:
        token = stream.pop()
        if token.text in (r"\label", r"\tag", r"\vspace", r"\hspace"):
            stream.take("*")
            if stream.take("{"):
                stream.delimited(("}",))
        elif token.text not in _AFTER_STOP and not token.text.startswith(r"\end{"):
            tokens.append(token)
    return bool(tokens) and tokens[-1].text == "." and not _is_part_of_formula(tokens[:-1])


def _is_capitalised(item: Item) -> bool:
    return isinstance(item, Word) and item.text[0].isupper()


def _is_name(item: Item) -> bool:
    return isinstance(item, Word) and _is_capitalised(item) and item.text not in _OPENING_WORDS


def _is_display(item: Item) -> bool:
    return isinstance(item, Formula) and item.is_display


def _is_initial(items: list[Item], following: Item) -> bool:
    """Whether the last full stop is that of an initial, as in "by J. Doe", and not that of "in Appendix A. Then"."""
    match items[-3:]:
        case [*before, Word(text=letter), Word(text=".")] if len(letter) == 1 and letter.isupper():
            return _is_name(following) and not any(map(_is_name, before))
    return False


def _ends_before(items: list[Item], following: Item, *, is_new_paragraph: bool) -> bool:
    last = items[-1]
    if isinstance(last, Formula) and last.is_display:
        is_lower = isinstance(following, Word) and following.text[0].islower()
        goes_on = is_lower or _is_display(following)
        return _ends_in_stop(last) or _is_capitalised(following) or (is_new_paragraph and not goes_on)
    if is_new_paragraph and not _is_display(following):
        return True
    if not isinstance(last, Word):
        return False
    if last.text in _CLOSERS and len(items) > 1 and isinstance(before := items[-2], Word):
        return before.text == "." or (before.text in _STOPS and _is_capitalised(following))
    if last.text in _STOPS:
        is_mark = isinstance(following, Word) and following.text in (*_STOPS, *_CLOSERS, ",", ";", ":")
        return not is_mark and not _is_initial(items, following)
    is_opening = _is_capitalised(following) and not (last.text == "i.i.d." and _is_name(following))  # i.i.d. Gaussian
    return is_opening and bool(_MAY_END.fullmatch(last.text))


def sentences_of(flow: list[Flowing]) -> Iterator[Sentence | Block]:
    """Each aside comes after the sentence that holds it."""
    sentence, asides, is_new_paragraph = Sentence([], starts_paragraph=True), list[Block](), False
    for part in flow:
        if isinstance(part, Paragraph):
            is_new_paragraph = True
        elif isinstance(part, Block):
            asides.append(part)
        else:
            if not sentence.items or _ends_before(sentence.items, part, is_new_paragraph=is_new_paragraph):
                if sentence.items:
                    yield sentence
                    sentence = Sentence([], is_new_paragraph)
                yield from asides
                asides = []
            sentence.items.append(part)
            is_new_paragraph = False
    if sentence.items:
        yield sentence
    yield from asides
