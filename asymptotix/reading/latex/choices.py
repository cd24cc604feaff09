"""Tests that take their two branches as arguments, as those of LaTeX and of the packages ifthen and etoolbox do."""

import re
from collections.abc import Callable

from asymptotix.reading.latex.conditionals import Conditionals
from asymptotix.reading.latex.signatures import FALSE, NO_VALUE, TRUE
from asymptotix.reading.latex.tokens import Stream, Token, text_of

CHOICES = (
    r"\ifthenelse",
    r"\ifbool",
    r"\ifdef",
    r"\ifstrequal",
    r"\ifblank",
    r"\ifstrempty",
    r"\@iftrue",
    r"\IfNoValueTF",
    r"\IfBooleanTF",
    r"\IfStrEq",
    r"\IfEq",
)

Spell = Callable[[list[Token]], str | None]


def decide(token: Token, stream: Stream, conditionals: Conditionals, spell: Spell) -> bool | None:
    """Take a test's own arguments. `spell` gives the text of tokens, if that is known."""
    first = stream.argument(token)
    match token.text:
        case r"\ifthenelse":
            test = Stream(first)
            value = _clause(token, test, conditionals, spell)
            return None if test.peek() else value
        case r"\IfNoValueTF":
            return text_of(first) == NO_VALUE
        case r"\IfBooleanTF":
            return {TRUE: True, FALSE: False}.get(text_of(first))
        case r"\IfStrEq" | r"\IfEq":
            sides = [first, stream.argument(token)]
            may_be_numbers = token.text == r"\IfEq" and all(re.search("[0-9]", spell(side) or "") for side in sides)
            value = _are_equal(sides, conditionals, spell)
            return None if may_be_numbers and not value else value
        case r"\ifbool":
            return _switch(spell(first), conditionals)
        case r"\ifdef":
            return conditionals.is_defined(first[0]) if first else None
        case r"\ifstrequal":
            return [part.text for part in first] == [part.text for part in stream.argument(token)]
        case r"\ifblank" | r"\ifstrempty":
            return all(part.is_mark or (part.text == " " and token.text == r"\ifblank") for part in first)
    text = spell(first)
    return None if text is None else text.lower() == "true"


def _switch(name: str | None, conditionals: Conditionals) -> bool | None:
    return None if name is None else conditionals.value_of(Token(rf"\if{name}", ""))


def _clause(owner: Token, test: Stream, conditionals: Conditionals, spell: Spell) -> bool | None:
    if test.take(r"\not") or test.take(r"\NOT"):
        value = _clause(owner, test, conditionals, spell)
        return None if value is None else not value
    if test.take(r"\boolean"):
        return _switch(spell(test.argument(owner)), conditionals)
    if test.take(r"\isundefined"):
        names = test.argument(owner)
        value = conditionals.is_defined(names[0]) if names else None
        return None if value is None else not value
    if test.take(r"\equal"):
        return _are_equal([test.argument(owner), test.argument(owner)], conditionals, spell)
    if test.take(r"\isempty"):
        return not text_of(test.argument(owner))
    return conditionals.comparison(test)


def _are_equal(sides: list[list[Token]], conditionals: Conditionals, spell: Spell) -> bool | None:
    if not all(sides) and any(side and conditionals.surely_prints(side[0]) for side in sides):
        return False
    one, other = map(spell, sides)
    has_spaces = any(re.fullmatch(r"\s", part.text) for side in sides for part in side)
    return None if one is None or other is None or (has_spaces and one == other) else one == other
