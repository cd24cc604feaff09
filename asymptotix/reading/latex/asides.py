"""What a display prints beside its claim: references, remarks, and notes on relations and braces."""

import re

from asymptotix.reading.latex.notation import CLOSERS, OPENERS, REFERENCES, RELATIONS, SIGNS
from asymptotix.reading.latex.tokens import Stream, Token, refuse, text_of

_QUALIFIER = (
    r"(?:for|if|when\w*|where|with|assum\w*|suppos\w*|provided|only|here|given|unless|under|except|otherwise|large"
    r"|small|almost|even|odd|mod|modulo|approx\w*|asympt\w*|eventually|sufficiently|uniformly|positive|negative)\b"
)
_QUALIFIES = re.compile(rf"(?i)\b{_QUALIFIER}|\b(?:as|and|or|not)\b")
_REASON = re.compile(
    r"(?i)[(\[]?\s*(?:(?:by|since|because|from|using|see|via|cf)\b"
    r"|(?:lemma|theorem|thm|corollary|proposition|prop|fact|claim|eq|equation|definition|def)s?\W*[0-9])"
)
_CITED_NAME = re.compile(rf"[(\[](?!(?i:{_QUALIFIER}))[A-Z][\w'-]{{3}}")
_GOES_ON = re.compile(r"(?i)(?:\b(?:by|since|because|from|using|see|via|as|that|and|with|of|to)|:)$")
_TYPE = re.compile(r"\\(?:text\w*|math(?:rm|sf|it|tt|bb|cal|clap)|[mh]box|rm|tiny|script\w+|[,;:!])|[{}$~]")
_DEFINES = re.compile(r"(?i:def\.?|defn\.?|definition)|\\(?:Delta|(?:var)?triangle|bigtriangleup)")
_OF_CHANCE = re.compile(r"(?i)[dlp]|law|distr?\.?|a\.?[se]\.?|w\.?h?\.?p\.?1?|prob\.?")
_ALTERS = re.compile(
    r"[-+.<>=_]+|\\(?:sim|approx|simeq|cdot|bullet|times|circ|wedge|vee|log|ln|exp|infty|not)|(?i:approx|asympt).*"
    r"|.*(?:\\[pb]mod|(?<![A-Za-z])mod(?:ulo)?(?![a-z]{2})).*"
)
_SURELY = re.compile(r"(?i)[,( ]*(?:a\. ?s\.?|almost ?surely|with ?probability ?(?:one|1))\)?[.,]?")
_LIKELY = re.compile(
    r"(?i:\bw\. ?(?:h\. ?)?p\b|\bwhp\b|\bwith(?: \w+)? prob|\bin (?:expectation|probability|distribution|law|mean)\b"
    r"|\ba\. ?s\.|\balmost (?:sure|every)|\b(?:on|under) (?:the |this |that )?(?:\w+ )?event)|\bon [A-Z\\]"
)
_REPEATS = re.compile(r"(?i)times\b(?<!\\times)|\b(?:terms|factors|copies|summands)\b")


def skip_reference(token: Token, stream: Stream) -> None:
    stream.take("*")
    while stream.optional(token) is not None:
        pass
    stream.argument(token)


def _printed(tokens: list[Token]) -> str:
    """Roughly what is printed. A reference prints a number, whatever its label says."""
    stream, texts = Stream(tokens), []
    while stream:
        token = stream.pop()
        if token.text in REFERENCES:
            skip_reference(token, stream)
        texts.append("0" if token.text in REFERENCES else "" if _TYPE.fullmatch(token.text) else token.text)
    return "".join(texts).strip()


def is_reason(tokens: list[Token]) -> bool:
    """Whether a text starts as "by Jensen" or "Lemma 2" does."""
    return bool(_REASON.match(_printed(tokens)))


def says_almost_surely(tokens: list[Token]) -> bool:
    return bool(_SURELY.fullmatch(_printed(tokens)))


def speaks_of_chance(remark: list[Token]) -> bool:
    """Whether a remark may say that a formula holds only for some outcomes, or on average."""
    return bool(_LIKELY.search(_printed(remark)))


def may_qualify(note: list[Token]) -> bool:
    """Whether a note on a relation speaks of chance, or is a symbol, such as that of an event."""
    is_symbol = re.fullmatch(r"(?:[A-Z]|\\(?:Omega|Pr|xi))(?:_.*)?", _printed(note))
    return speaks_of_chance(note) or bool(is_symbol)


def is_tag(note: list[Token]) -> bool:
    """Whether a note only points to a reason, as "(a)" or a reference does."""
    return is_reason(note) or bool(re.fullmatch(r"\(.{1,4}\)|0", _printed(note)))


def ends_in_condition(tokens: list[Token]) -> bool:
    """Whether a remark is over before its text is, as in "by Jensen, for"."""
    return bool(re.search(r"[,;)] *(?:for(?: all| every| any)?|if|when)$", _printed(tokens)))


def is_citation(tokens: list[Token], *, follows_remark: bool) -> bool:
    """Whether a text is such as "(Jensen)", holds a reference, or goes on with a remark, and sets no condition."""
    text = _printed(tokens)
    if follows_remark:
        return bool(text) and not re.search(rf"(?i)\b{_QUALIFIER}|^as\b|^and$", text)
    has_reference = any(token.text in REFERENCES for token in tokens)
    is_words = not any(token.text in ("$", r"\(") for token in tokens)
    return bool(_CITED_NAME.match(text)) or (has_reference and is_words and not _QUALIFIES.search(text))


def skip_rest_of_remark(tokens: list[Token], stream: Stream) -> list[Token]:
    """A remark that its text does not close goes on, as in "since x > 0", to the next gap or the end of its row.

    What stands there in braces is returned, since it may be more words.
    """
    text, labels, rest = _printed(tokens), list[Token](), list[Token]()
    depth = sum(map(text.count, "([")) - sum(map(text.count, ")]"))
    goes_on = bool(_GOES_ON.search(text))
    is_closed = text.startswith(("(", "[")) or SIGNS.get(stream.peek()) in (*RELATIONS, "+", "-", "*", "/", ",", ";")
    if depth <= 0 and is_closed and not goes_on:
        return rest
    while (ahead := stream.peek()) not in ("", "\\\\", r"\cr") and not ahead.startswith(r"\end"):
        is_gap = SIGNS.get(ahead) in ("gap", "&") or ahead == r"\hspace"
        if depth <= 0 and (ahead in CLOSERS or (is_gap and not goes_on) or (SIGNS.get(ahead) in RELATIONS and goes_on)):
            break
        token, goes_on = stream.pop(), goes_on and is_gap
        depth += (ahead in OPENERS) - (ahead in CLOSERS)
        if ahead == r"\label":
            labels += [token, token._replace(text="{"), *stream.argument(token), token._replace(text="}")]
        elif ahead == "{":
            inside = text_of(words := stream.until("}", token))
            rest += [token._replace(text=" "), *words]
            depth += inside.count("(") - inside.count(")")
    stream.push(labels)
    return rest


def defines(note: list[Token]) -> bool:
    """Whether a note on = says "def". One such as "Def. 2" gives a reason, and leaves the equation a claim."""
    stream, words = Stream(note), []
    while stream:
        token = stream.pop()
        if token.text == r"\makebox":
            stream.optional(token)
        elif token.text[0] != "\\" or token.text in REFERENCES or _DEFINES.fullmatch(token.text):
            words.append(token)
    return bool(_DEFINES.fullmatch(_printed(words).strip("() ")))


def names_limit(note: list[Token]) -> bool:
    return any(SIGNS.get(token.text, "").startswith("->") for token in note)


def refuse_altered_relation(note: list[Token], owner: Token) -> None:
    """A note may give a reason, but some signs and words make another relation."""
    text = _printed(note).replace(" ", "")
    if _OF_CHANCE.fullmatch(text):
        refuse(owner.place, "a relation between distributions is not read")
    if _ALTERS.fullmatch(text):
        refuse(owner.place, f"with {text_of(note)} on it, this may be another relation, which is not read")


def refuse_repetition(note: list[Token], owner: Token) -> None:
    if _REPEATS.search(_printed(note)):
        refuse(owner.place, rf"the note on {owner.text} repeats what it stands on; write that with \sum or \prod")
