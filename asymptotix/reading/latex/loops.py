r"""Loops over a list, by which authors define a family of macros, such as `\cA` to `\cZ`."""

from collections.abc import Callable
from contextlib import suppress

from asymptotix.errors import InputError
from asymptotix.reading.latex.meanings import Meanings
from asymptotix.reading.latex.tokens import Stream, Token, Trial, braced, items_of, text_of

LOOPS = (r"\@for", r"\@tfor", r"\foreach", r"\forcsvlist", r"\docsvlist")
_MAX_ITEMS = 200


def _with_ranges(items: list[list[Token]], owner: Token) -> list[list[Token]]:
    """As in `A,...,Z` and `1,...,9`. Nothing for any other use of dots."""
    texts = list(map(text_of, items))
    match texts:
        case [first, "...", last] | [first, _, "...", last] if {len(text) for text in (*texts[:-2], last)} == {1}:
            step = 1 if len(texts) == 3 else ord(texts[1]) - ord(first)
            if step > 0 and first < last and first.isdigit() == last.isdigit():
                return [[Token(chr(code), owner.place)] for code in range(ord(first), ord(last) + 1, step)]
    return [] if any("..." in text for text in texts) else items


def _listed(tokens: list[Token], meanings: Meanings) -> list[Token]:
    """A list that is given as it is, or by a macro that holds it. Nothing if it is not known."""
    solid = [token for token in tokens if token.text != " "]
    if len(solid) != 1 or solid[0].text[0] != "\\":
        return tokens
    macro = meanings.of(solid[0])
    return [] if macro is None or macro.problem or macro.is_doubtful or macro.count else list(macro.body)


def _rounds(token: Token, stream: Stream, meanings: Meanings) -> list[list[Token]] | None:
    if token.text in (r"\forcsvlist", r"\docsvlist"):
        handler = stream.argument(token) if token.text == r"\forcsvlist" else [token._replace(text=r"\do")]
        return [[*handler, *braced(item, token)] for item in items_of(stream.argument(token), token)]
    variable, is_foreach = stream.following(token), token.text == r"\foreach"
    if not all(map(stream.take, "in" if is_foreach else ":=")):
        return None
    given = stream.argument(token) if is_foreach else stream.delimited((r"\do",))
    if given is None or stream.peek() != "{":
        return None
    body = stream.argument(token)
    if token.text == r"\@tfor":
        letters, items = Stream(given), list[list[Token]]()
        while letters.peek():
            items.append(letters.argument(token))
    else:
        items = _with_ranges(items_of(_listed(given, meanings), token), token)
    rounds = [[token._replace(text=r"\def"), variable, *braced(item, token), *body] for item in items]
    return [braced(each, token) for each in rounds] if is_foreach else rounds


def unroll(token: Token, stream: Stream, meanings: Meanings, makes_names: Callable[[list[Token]], bool]) -> bool:
    """Replace a loop by its rounds, if they make names. Otherwise nothing is taken."""
    trial, rounds = Trial(stream), None
    with suppress(InputError):
        rounds = _rounds(token, trial, meanings)
    if not rounds or len(rounds) > _MAX_ITEMS or not makes_names(rounds[0]):
        trial.undo()
        return False
    trial.keep()
    stream.push([part for each in rounds for part in each])
    return True
