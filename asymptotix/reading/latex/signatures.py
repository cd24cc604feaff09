"""Arguments as xparse describes them, such as `s o m`: how they are declared, and how they are taken."""

from dataclasses import dataclass

from asymptotix.reading.latex.tokens import Stream, Token, text_of

NO_VALUE, TRUE, FALSE = r"\NoValue", r"\BooleanTrue", r"\BooleanFalse"

_BRACKETS = {"o": ("[", "]"), "g": ("{", "}")}


@dataclass(frozen=True)
class Parameter:
    """`kind` is xparse's letter: m, b, t for a token, d or r for brackets, and e for a script."""

    kind: str
    opener: str = ""
    closer: str = ""
    default: tuple[str, ...] = (NO_VALUE,)
    may_follow_space: bool = True


def _texts(tokens: list[Token]) -> tuple[str, ...]:
    return tuple(token.text for token in tokens if not token.is_mark)


def signature_of(tokens: list[Token], owner: Token) -> tuple[Parameter, ...] | None:
    """None if an argument is verbatim or processed, or if a default uses another argument."""
    stream, found = Stream(tokens), list[Parameter]()
    while stream.peek():
        stream.take("+")
        may_follow_space = not stream.take("!")
        stream.take("+")
        letter = stream.following(owner).text
        kind = letter.lower()
        if letter in ("m", "b"):
            found.append(Parameter(letter))
        elif letter in ("s", "t"):
            sign = "*" if letter == "s" else text_of(stream.argument(owner))
            found.append(Parameter("t", sign, may_follow_space=may_follow_space))
        elif kind in ("o", "g", "d", "r"):
            opener, closer = _BRACKETS.get(kind) or (text_of(stream.argument(owner)), text_of(stream.argument(owner)))
            default = _texts(stream.argument(owner)) if letter.isupper() else (NO_VALUE,)
            found.append(Parameter("r" if kind == "r" else "d", opener, closer, default, may_follow_space))
        elif kind == "e":
            signs = [text for text in _texts(stream.argument(owner)) if text != " "]
            defaults = Stream(stream.argument(owner) if letter == "E" else ())
            for sign in signs:
                default = _texts(defaults.argument(owner)) if defaults.peek() else (NO_VALUE,)
                found.append(Parameter("e", sign, "".join(signs), default))
        else:
            return None
    return None if any("#" in parameter.default for parameter in found) else tuple(found)


def optional(default: list[Token]) -> Parameter:
    return Parameter("d", "[", "]", _texts(default))


def _bracketed(parameter: Parameter, token: Token, stream: Stream) -> list[Token]:
    """Unlike LaTeX's own, these brackets nest."""
    found = stream.until(parameter.closer, token)
    while parameter.opener not in ("{", parameter.closer) and _is_open(found, parameter):
        found += [Token(parameter.closer, token.place), *stream.until(parameter.closer, token)]
    return found


def _is_open(tokens: list[Token], parameter: Parameter) -> bool:
    depth = opened = 0
    for text, *_ in tokens:
        depth += (text == "{") - (text == "}")
        if not depth:
            opened += (text == parameter.opener) - (text == parameter.closer)
    return opened > 0


def _takes(parameter: Parameter, sign: str, token: Token, stream: Stream) -> bool:
    """Take a sign if it is next. If it is not, a space before it stays."""
    is_spaced = stream.ahead() == " "
    if (parameter.may_follow_space or not is_spaced) and stream.take(sign):
        return True
    if is_spaced and stream.ahead() != " ":
        stream.push([Token(" ", token.place)])
    return False


def arguments_by(signature: tuple[Parameter, ...], token: Token, stream: Stream) -> list[list[Token]] | None:
    """None if an argument that must be there is not."""
    found, scripts = list[list[Token]](), dict[str, list[Token]]()
    for parameter in signature:
        given: list[Token] | None = None
        if parameter.kind == "m":
            given = None if stream.peek() in ("", "}") else stream.argument(token)
        elif parameter.kind == "b":
            given = stream.environment(token.text[1:])
        elif parameter.kind == "t":
            given = [Token(TRUE if _takes(parameter, parameter.opener, token, stream) else FALSE, token.place)]
        elif parameter.kind == "e":
            if parameter.closer.startswith(parameter.opener):  # the first of several, which come in any order
                scripts = {}
                signs = [each.opener for each in signature if each.closer == parameter.closer]
                while sign := next((s for s in signs if s not in scripts and _takes(parameter, s, token, stream)), ""):
                    scripts[sign] = stream.argument(token)
            given = scripts.get(parameter.opener)
        elif _takes(parameter, parameter.opener, token, stream):
            given = _bracketed(parameter, token, stream)
        if given is None and parameter.kind in "mbr":
            return None
        found.append(
            [Token(text, token.place, is_typed=False) for text in parameter.default] if given is None else given
        )
    return found
