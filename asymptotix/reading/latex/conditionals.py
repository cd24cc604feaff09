"""TeX's conditionals. A test is true, false, or None if only TeX can tell; every branch is then read, in doubt."""

import operator
import re
from collections.abc import Callable

from asymptotix.reading.latex.ledger import Ledger
from asymptotix.reading.latex.meanings import Meanings, Scope
from asymptotix.reading.latex.notation import BLACKBOARD, COMMANDS, DISPLAYS, FONTS
from asymptotix.reading.latex.tokens import DISCARDED, PARAGRAPH, Stream, Token, refuse, text_of

BRANCH_ENDS = (r"\else", r"\or", r"\fi")

_MAX_ALIASES = 10
_SWITCHES = {r"\iftrue": True, r"\iffalse": False}
_PRIMITIVE = re.compile(
    r"\\if(?:|x|cat|num|dim|odd|case|true|false|defined|csname|[hvm]mode|inner|void|[hv]box|eof|pdf|(?:xe|lua|pdf)tex"
    r"|@\w+)",
    re.I,
)
# Of the packages ifthen and etoolbox: these take their branches as arguments, and have no \fi.
_WITH_ARGUMENTS = re.compile(
    r"\\if(?:f|thenelse|bool|blank|str(?:equal|empty)|(?:un)?def(?:macro|empty|void|equal|string|strequal)?)"
)
_PRINTING = {*COMMANDS, *FONTS, *BLACKBOARD, r"\text", r"\sqrt", r"\boldsymbol", r"\infty", r"\left"}
_SURELY_DEFINED = {*_PRINTING, r"\section", r"\documentclass", r"\begin", r"\newcommand", r"\par", r"\def"}
_UNDEFINED = re.compile(r"\\@*undefined@*", re.I)
_ORDERS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_RELATION = re.compile(r"[=<>]|\\[lg]eq?")
OPENS_DISPLAY = re.compile(rf"\$\$|\\\[|\\begin ?\{{(?:{'|'.join(DISPLAYS)})")


def trace_of(discarded: list[Token], owner: Token) -> list[Token]:
    """What is left of discarded text, so that a mark before it does not pass on to a later formula."""
    has_relation = any(token.is_typed and _RELATION.fullmatch(token.text) for token in discarded)
    return [Token(DISCARDED, owner.place)] if has_relation or OPENS_DISPLAY.search(text_of(discarded)) else []


class Conditionals:
    """`expand` replaces a macro at the head of a stream, and tells whether the token was one."""

    def __init__(self, meanings: Meanings, ledger: Ledger, expand: Callable[[Token, Stream], bool]) -> None:
        self.is_math = False
        self.open: list[Scope | None] = []  # None where the branch is surely taken
        self._traces: dict[int, list[Token]] = {}  # of the skipped branches of each open conditional
        self._meanings, self._ledger, self._expand = meanings, ledger, expand

    @property
    def is_undecided(self) -> bool:
        return bool(self.open and self.open[-1])

    def is_conditional(self, token: Token, stream: Stream) -> bool:
        token = self._meanings.resolved(token)
        if macro := self._meanings.of(token):
            return any(len(body) == 1 and body[0].text in _SWITCHES for body in macro.alternatives)
        if not token.text.startswith(r"\if"):
            return False
        if _PRIMITIVE.fullmatch(token.text):
            return True
        return not _WITH_ARGUMENTS.fullmatch(token.text) and stream.peek() != "{"

    def _sure_name(self, token: Token) -> str:
        macro = self._meanings.of(token)
        return "" if macro and macro.is_doubtful else self._meanings.resolved(token).text

    def value_of(self, switch: Token) -> bool | None:
        return _SWITCHES.get(self._sure_name(switch))

    def start(self, token: Token, stream: Stream, *, is_negated: bool = False) -> bool:
        """Go to the branch that is taken. False if that is not known."""
        name = self._sure_name(token)
        if name == r"\ifcase":
            case = self._number(stream)
        else:
            value = self._test(name, token, stream)
            case = None if value is None else 0 if value != is_negated else -1
        if case is None:
            self.open.append(self._meanings.open_doubt(token))
        elif case == 0 or self._skip(token, stream, case):
            self.open.append(None)
        return case is not None

    def end_branch(self, token: Token, stream: Stream) -> None:
        doubt = self.open.pop()
        if doubt is not None:
            self._meanings.close_doubt(doubt)
        if self._meanings.resolved(token).text == r"\fi":
            stream.push(self._traces.pop(len(self.open), []))
            return
        if doubt is None:
            self._skip(token, stream, None)
        else:
            self.open.append(self._meanings.open_doubt(doubt.opener))

    def _skip(self, start: Token, stream: Stream, case: int | None) -> bool:
        r"""Pass over branches, up to that of a case or to an `\else`. With no case, up to `\fi`. False at `\fi`."""
        skipped, depth, passed = list[Token](), 0, 0
        while stream:
            skipped.append(token := stream.pop())
            if token.text[0] != "\\":
                continue
            text = self._meanings.resolved(token).text
            if depth or text not in BRANCH_ENDS:
                depth += self.is_conditional(token, stream) - (text == r"\fi")
                continue
            passed += 1
            if text == r"\fi" or passed == case or (text == r"\else" and case is not None):
                self._ledger.settle(skipped)
                self._traces[len(self.open)] = trace_of(skipped, start) + self._traces.get(len(self.open), [])
                if text == r"\fi":
                    stream.push(self._traces.pop(len(self.open)))
                return text != r"\fi"
        refuse(start.place, rf"\fi is missing after {start.text}")

    def _test(self, name: str, token: Token, stream: Stream) -> bool | None:
        match name:
            case r"\ifmmode":
                return self.is_math
            case r"\ifhmode" | r"\ifvmode" if self.is_math:
                return False
            case r"\ifdefined":
                return self.is_defined(stream.following(token))
            case r"\ifcsname":
                command = self.command_named(token, stream)
                return command and self.is_defined(command)
            case r"\ifx":
                return self._are_same(stream.following(token), stream.following(token))
            case r"\ifnum":
                return self.comparison(stream)
            case r"\ifodd":
                number = self._number(stream)
                return None if number is None else number % 2 == 1
            case r"\if":
                stream.peek()
                first = self._character(stream)
                second = first and self._character(stream)
                return first == second if second else None
        return _SWITCHES.get(name)

    def is_defined(self, token: Token) -> bool | None:
        """A name that the paper does not define may come from a package, or from TeX's command line."""
        macro = self._meanings.of(token)
        if macro and (macro.problem or macro.is_doubtful):
            return None
        if macro and not macro.is_alias:
            return True
        text = self._meanings.resolved(token).text
        if _UNDEFINED.fullmatch(text):
            return False
        is_builtin = text[0] != "\\" or text in _SURELY_DEFINED or text in _SWITCHES
        return True if is_builtin else None

    def _are_same(self, first: Token, second: Token) -> bool | None:
        tokens = [self._meanings.resolved(token) for token in (first, second)]
        defined = {self.is_defined(token) or (token.text == r"\relax" or None) for token in tokens}
        if any(macro and macro.is_doubtful for macro in map(self._meanings.of, (first, second))):
            return None
        if tokens[0].text == tokens[1].text and self._meanings.of(tokens[0]) is self._meanings.of(tokens[1]):
            return True
        if False in (states := [self.is_defined(token) for token in (first, second)]):
            return None if None in states else not any(states)
        one, other = map(self._meanings.of, tokens)
        if None in defined:  # no package has a copy of the author's loop
            is_loop = one and one.count and any(part.text == tokens[0].text for part in one.body)
            return False if is_loop and other is None else None
        if one and other:
            return one.is_like(other) and (one.is_long == other.is_long or None)
        return None if all(token.text in _SURELY_DEFINED and token.text != "\\\\" for token in tokens) else False

    def surely_prints(self, token: Token) -> bool:
        """Whether a token leaves something when it is expanded."""
        for _ in range(_MAX_ALIASES):
            macro = self._meanings.of(token)
            if macro is None:
                return token.text in _PRINTING or token.text.isalnum()
            if macro.problem or macro.is_doubtful or not macro.body:
                break
            token = macro.body[0]
        return False

    def _unexpandable(self, stream: Stream) -> str:
        """The text of the next token, once macros are expanded. A conditional is left for its turn."""
        while (macro := self._meanings.known.get(stream.ahead())) and not (macro.is_doubtful or macro.problem):
            token = stream.pop()
            stream.peek()
            if self.is_conditional(token, stream) or not self._expand(token, stream):
                stream.push([token])
                break
        return stream.ahead()

    def _character(self, stream: Stream) -> str | None:
        text = self._unexpandable(stream)
        if text == r"\detokenize":
            owner = stream.pop()
            stream.push(
                [
                    Token(letter, owner.place)
                    for token in stream.argument(owner)
                    for letter in token.text
                    if not token.is_mark
                ]
            )
            text = self._unexpandable(stream)
        if len(text) == 1 or text in (PARAGRAPH, r"\relax"):
            return stream.pop().text
        return None

    def _number(self, stream: Stream) -> int | None:
        stream.peek()
        digits = ""
        while re.fullmatch("-?[0-9]{0,10}", digits + (text := self._unexpandable(stream))) and text:
            digits += stream.pop().text
        may_go_on = text in (r"\the", r"\number") or (text in self._meanings.known and not text.startswith(r"\if"))
        return int(digits) if digits.strip("-") and not may_go_on else None

    def comparison(self, stream: Stream) -> bool | None:
        left = self._number(stream)
        if left is None or stream.peek() not in _ORDERS:
            return None
        order = _ORDERS[stream.argument(Token(r"\ifnum", ""))[0].text]
        right = self._number(stream)
        return None if right is None else bool(order(left, right))

    def command_named(self, token: Token, stream: Stream) -> Token | None:
        r"""The command whose name runs up to `\endcsname`, if that name can be told."""
        stream.peek()
        name = ""
        while len(self._unexpandable(stream)) == 1:
            name += stream.pop().text
        if stream.take(r"\endcsname"):
            stream.peek()
            return token._replace(text=f"\\{name}", is_primitive=False)
        stream.delimited((r"\endcsname",))
        return None
