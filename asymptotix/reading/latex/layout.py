"""From tokens to atoms: TeX's rules for arguments and scripts, with sizes and spacing set aside.

Whatever is printed becomes an atom, and a script is taken only by an atom whose reader looks at it.
"""

import re
from dataclasses import replace
from typing import Self

from asymptotix.display import names
from asymptotix.display.names import ITALIC, UPRIGHT, Piece
from asymptotix.reading.latex import asides, notation
from asymptotix.reading.latex.atoms import MAX_NESTING, NAMES, OPERANDS, Atom, nested
from asymptotix.reading.latex.lettering import accented, letter, named, piece_of
from asymptotix.reading.latex.notation import DIFFERENTIALS, FONTS, TEXTS
from asymptotix.reading.latex.tokens import PARAGRAPH, Stream, Token, refuse, text_of

_SPACES = {r"\,", r"\;", r"\:", r"\>", "~", r"\thinspace", r"\medspace", r"\thickspace", r"\enspace", r"\space"}
_IGNORED = {
    r"\!", r"\displaystyle", r"\textstyle", r"\scriptstyle", r"\scriptscriptstyle", r"\nolimits", r"\nonumber",
    r"\notag", r"\relax", r"\allowbreak", r"\qedhere", r"\qed", r"\strut", r"\mathstrut", r"\xspace", r"\protect",
    r"\middle", r"\negthinspace", r"\negmedspace", r"\negthickspace", r"\nobreak", r"\small", r"\footnotesize",
    r"\scriptsize", r"\tiny", r"\normalsize", r"\mathord", r"\mathopen", r"\mathclose", r"\mathinner", r"\mathop",
    r"\adjustlimits", r"\IEEEnonumber", r"\IEEEyesnumber", r"\/", "$", r"\(", r"\)", PARAGRAPH,
}  # fmt: skip
_IGNORED_WITH_ARGUMENTS = {
    **dict.fromkeys((r"\tag", r"\phantom", r"\vphantom", r"\hphantom", r"\vspace", r"\hspace", r"\mspace"), 1),
    r"\stepcounter": 1, r"\refstepcounter": 1, r"\addtocounter": 2, r"\setcounter": 2,
}  # fmt: skip
_TRANSPARENT = {
    r"\ensuremath", r"\lefteqn", r"\shoveleft", r"\shoveright", r"\substack", r"\smash",
    r"\mathclap", r"\mathllap", r"\mathrlap", r"\cramped", r"\smashoperator",
}  # fmt: skip
_OPTION = re.compile(r"\[(?:[tblrc]{1,2}|-?[0-9.]+|\\[a-z]+style)\]")  # of a command that only places things
_LENGTH = re.compile(r" ?-?[0-9.]+ ?(?:mu|pt|em|ex|mm|cm)")
_SIZE = re.compile(r"\\(?:m?(left|right)|[bB]igg?([lrm]?))")
_INNER_ENVIRONMENT = re.compile(r"\\(begin|end)\{(aligned|alignedat|split|gathered|multlined)\}")
_OLD_FONTS = {
    r"\rm": r"\mathrm", r"\it": r"\mathit", r"\cal": r"\mathcal", r"\sf": r"\mathsf", r"\tt": r"\mathtt",
    r"\bf": r"\mathbf",
}  # fmt: skip
_OF_LETTERS = (ITALIC, "cal", "scr", "frak", "bm")  # in other fonts, letters in a row are a word
_TAKE_SCRIPTS = (*OPERANDS, "function", "operator", "set", "open", "close", "bar", "unknown")
_NUMBER = re.compile(r"[0-9]{1,3}(?:(?:\\,|\{,\})[0-9]{3})+(?![0-9])|[0-9]*\.[0-9]+|[0-9]+")
_DIGITS = set("0123456789")


def lay_out(tokens: list[Token]) -> list[Atom]:
    return Layout(tokens).whole()


def _takes_range(atom: Atom) -> bool:
    return (atom.kind == "function" and atom.text in notation.EXTREMES) or atom.kind in ("set", "operator")


class Layout:
    """`is_script` holds inside a script, where words are part of a name and never a remark."""

    def __init__(self, tokens: list[Token], depth: int = 0, font: str = ITALIC, *, is_script: bool = False) -> None:
        if depth > MAX_NESTING and tokens:
            refuse(tokens[0].place, f"the formula is nested more than {MAX_NESTING} deep")
        self.stream, self.depth, self.font, self.is_script = Stream(tokens), depth + 1, font, is_script
        self.found: list[Atom] = []
        self.is_spaced = self.is_apart = False
        self.lefts: list[tuple[str, int]] = []  # each open \left, with its place among the atoms
        self.colour, self.coloured_from = "", 0

    def _inner(self, tokens: list[Token], font: str = "", *, is_script: bool = False) -> Self:
        return type(self)(tokens, self.depth, font or self.font, is_script=is_script or self.is_script)

    def _nested(self, atoms: list[Atom]) -> list[Atom]:
        return nested(atoms)

    def whole(self) -> list[Atom]:
        atoms = self._nested(self.atoms())
        return atoms[0].inside if len(atoms) == 1 and atoms[0].kind == "group" and atoms[0].is_plain else atoms

    def atoms(self) -> list[Atom]:
        """The atoms, with brackets not yet paired."""
        while self.stream:
            token = self.stream.pop()
            if token.text in (r"\over", r"\choose"):
                parts = [self._nested(self.found), self._nested(self._inner(self._rest()).atoms())]
                return [Atom("frac" if token.text == r"\over" else "binom", token.text, token.place, parts)]
            self._token(token)
            if self.stream.room < 0:
                refuse(token.place, "the formula is nested too deeply")
        self._change_colour("")
        return self.found

    def _change_colour(self, colour: str) -> None:
        """A colour on more than one atom is emphasis. On one, it may tell two symbols apart."""
        if self.colour and len(self.found) == self.coloured_from + 1:
            self.found[-1].colour = self.found[-1].colour or self.colour
        self.colour, self.coloured_from = colour, len(self.found)

    def _rest(self) -> list[Token]:
        rest = []
        while self.stream:
            rest.append(self.stream.pop())
        return rest

    def _add(self, *atoms: Atom) -> None:
        signs = "".join(atom.text for atom in (*self.found[-1:], *atoms[:1]) if atom.kind == "sign")
        if self.found and atoms and self.found[-1].is_sign(":", "=") and signs in (":=", "=:"):
            self.found[-1].text, atoms = signs, atoms[1:]
        follows_arg = bool(self.found) and self.found[-1].text == "arg" and self.found[-1].is_plain
        if follows_arg and atoms and atoms[0].kind == "function" and atoms[0].text in ("min", "max"):
            self.found[-1] = replace(atoms[0], text=f"arg{atoms[0].text}", piece=None)
            atoms, self.is_spaced, self.is_apart = atoms[1:], False, False
        if atoms:
            atoms[0].is_spaced |= self.is_spaced
            atoms[0].is_apart |= self.is_apart
            self.is_spaced = self.is_apart = False
            self.found += atoms

    def _argument(self, owner: Token, *, is_script: bool = False) -> list[Atom]:
        is_braced, tokens = self.stream.peek() == "{", self.stream.argument(owner)
        command = "" if is_braced else tokens[0].text
        if command in notation.FRACTIONS:  # as in x^\frac12
            return [Atom("frac", r"\frac", owner.place, [self._argument(owner), self._argument(owner)])]
        if command in FONTS or command in TEXTS or command in notation.BLACKBOARD:  # as in x_\text{max}
            tokens += [owner._replace(text="{"), *self.stream.argument(owner), owner._replace(text="}")]
        return self._inner(tokens, is_script=is_script).whole()

    def _token(self, token: Token) -> None:
        text, place, stream = token.text, token.place, self.stream
        if text == " ":
            self.is_apart = True
        elif text in _SPACES:
            self.is_spaced = True
        elif text in ("^", "_", "'"):
            self._script(token)
        elif text in _DIGITS or (text == "." and stream.ahead() in _DIGITS):
            self._number(token)
        elif text in notation.LETTERS:  # a font changes only Greek capitals, and those are upright already
            has_font = self.font == "bm" or (text[1].isupper() and self.font != UPRIGHT)
            self._add(letter(Piece(text, self.font if has_font else ITALIC), place))
        elif text.isascii() and text.isalpha():
            self._latin(token)
        elif text in notation.SIGNS or text == r"\not":
            self._sign(token)
        elif text in notation.OPENERS:
            self._add(Atom("open", notation.OPENERS[text], place))
        elif text in notation.CLOSERS:
            self._add(Atom("close", notation.CLOSERS[text], place))
        elif text in notation.BARS:
            self._add(Atom("bar", notation.BARS[text], place))
        elif text in notation.WORD_COMMANDS:
            self._add(named(notation.WORD_COMMANDS[text], UPRIGHT, place))
        elif text == "{":
            self._group(stream.until("}", token), token)
        elif text in notation.FUNCTION_COMMANDS:
            name = notation.FUNCTION_COMMANDS[text]
            self._add(Atom("function", name, place, piece=None if name in ("Re", "Im") else Piece(name, UPRIGHT)))
        elif text in notation.OPERATORS:
            self._add(Atom("operator", text, place))
        elif text in notation.FRACTIONS or text in notation.BINOMIALS:
            if text == r"\cfrac":
                self._skip_option(token)
            parts = [self._argument(token), self._argument(token)]
            self._add(Atom("frac" if text in notation.FRACTIONS else "binom", text, place, parts))
        elif text == r"\sqrt":
            degree = self._inner(stream.optional(token) or []).whole()
            bare = stream.peek() in _DIGITS
            self._add(Atom("sqrt", text, place, [self._argument(token), degree]))
            self._refuse_second_digit(token, bare)
        elif size := _SIZE.fullmatch(text):
            self._sized(token, size[1] or size[2])
        elif not self._decoration(token) and not self._lettering(token):
            self._add(Atom("unknown", text, place, piece=piece_of(text)))

    def _latin(self, first: Token) -> None:
        if self.font in _OF_LETTERS:
            self._add(letter(Piece(first.text, self.font), first.place))
            return
        word = first.text
        while self.stream.peek().isalnum() and self.stream.ahead().isascii():
            word += self.stream.pop().text
        if self.font == UPRIGHT and re.fullmatch("d[A-Za-z]", word) and not self.is_script:  # a differential
            self._add(letter(Piece("d", UPRIGHT), first.place), letter(Piece(word[1]), first.place))
        else:
            self._add(named(word, self.font, first.place))

    def _skip_option(self, owner: Token) -> None:
        if _OPTION.match(self.stream.ahead(12)):
            self.stream.optional(owner)

    def _refuse_second_digit(self, owner: Token, is_bare: bool) -> None:
        if is_bare and self.stream.ahead() in _DIGITS:
            refuse(owner.place, f"TeX gives {owner.text} only the first digit after it; put the number in braces")

    def _number(self, first: Token) -> None:
        self.stream.push([first])
        run = []
        while self.stream.ahead() in _DIGITS or self.stream.ahead() in (".", r"\,") or self.stream.ahead(3) == "{,}":
            run += [self.stream.pop() for _ in range(3 if self.stream.ahead() == "{" else 1)]
        match = _NUMBER.match(text_of(run))
        assert match is not None
        self.stream.push(run[len(match[0].replace(r"\,", ",")) :])
        if re.match(r"0+\{", match[0]):
            refuse(first.place, f"{match[0]} has a decimal comma; write a point")
        font = ITALIC if self.font == UPRIGHT else self.font
        piece = Piece(match[0], font) if match[0].isdigit() else None
        if font == ITALIC:
            self._add(Atom("number", re.sub(r"[^0-9.]", "", match[0]), first.place, piece=piece))
        elif font in ("bf", "bm") and match[0] in ("0", "1"):  # the origin, or an indicator
            self._add(Atom("number" if match[0] == "0" else "set", match[0], first.place, piece=piece))
        else:
            self._add(Atom("unknown", f"{names.FONTS[font]}{{{match[0]}}}", first.place, piece=piece))

    def _sign(self, token: Token) -> None:
        stream, sign = self.stream, notation.SIGNS.get(token.text, "")
        if token.text == r"\not":
            sign = "!=" if stream.take("=") else "not in" if stream.take(r"\in") else r"\not"
        elif sign == "." and stream.ahead(2) == "..":
            sign = "." + stream.pop().text + stream.pop().text
        elif sign == "!" and stream.ahead() == "=" and self.is_apart:
            refuse(token.place, r"!= prints as a factorial before =; write \ne, or put the ! next to its number")
        elif sign == "\\\\" and stream.ahead() in ("[", "*"):
            stream.take("*")
            if re.match(r"\[ ?-?[0-9.]* ?(?:pt|em|ex|mm|cm|in|\\\w*(?:skip|jot))", stream.ahead(12)):
                stream.optional(token)
        self._add(Atom("sign", sign, token.place, piece=piece_of(token.text), token=token))

    def _script(self, token: Token) -> None:
        if not self.found:
            refuse(token.place, f"{token.text} has nothing to stand on")
        base, is_bare = self.found[-1], self.stream.ahead() in _DIGITS
        prime = Atom("unknown", r"\prime", token.place, piece=names.PRIME)
        script = [prime] if token.text == "'" else self._argument(token, is_script=True)
        if not script:
            return
        self._refuse_second_digit(token, is_bare and token.text != "'")
        takes_limit = token.text == "_" and base.is_sign("~", "->") and base.piece is None
        if base.kind not in _TAKE_SCRIPTS and not base.is_sign("!") and not takes_limit:
            cause = "a relation" if base.is_sign(*notation.RELATIONS) else "a sign, a space or a remark"
            refuse(token.place, f"{cause} with a script or a prime is not read")
        while token.text != "_" and script and script[0].text == r"\prime" and script[0].is_plain:
            if base.kind not in (*NAMES, "unknown"):
                refuse(token.place, r"a prime is read only on a letter, not on a bracket, a sum or the like")
            if base.sup is None:
                base.primes += 1
            else:
                base.sup = [*base.sup, prime]
            script = script[1:]
        if not script:
            return
        if (base.sup if token.text == "^" else base.sub) is not None:
            refuse(token.place, f"a double {token.text} has two readings; add braces")
        base.sub, base.sup = (base.sub, script) if token.text == "^" else (script, base.sup)

    def _group(self, tokens: list[Token], opening: Token, font: str = "") -> None:
        """Braces print nothing, so they are dropped where they enclose one thing."""
        atoms, script = self._inner(tokens, font).atoms(), self.stream.peek()
        atoms = self._nested(atoms) if len(atoms) > 1 else atoms
        is_differential = len(atoms) == 2 and atoms[0].is_letter(*DIFFERENTIALS) and script not in ("^", "_")
        if not atoms and script in ("^", "_"):
            refuse(opening.place, "a script stands on empty braces")
        if len(atoms) == 1 and atoms[0].sup is not None and script == "^":
            self._add(Atom("bracket", "(", opening.place, [atoms], closer="("))
        elif len(atoms) <= 1 or is_differential:
            self._add(*(replace(atom, is_braced=True) for atom in atoms))
        else:
            self._add(Atom("group", "{", opening.place, [atoms]))
        self.is_apart = True

    def _sized(self, token: Token, side: str) -> None:
        delimiter = text_of(self.stream.argument(token))
        delimiter = {"<": r"\langle", ">": r"\rangle"}.get(delimiter, delimiter)
        is_paired, side = side in ("left", "right"), side[:1]
        if is_paired and side == "l":
            self.lefts.append((delimiter, len(self.found)))
        elif is_paired and self.lefts:
            left, start = self.lefts.pop()
            if left == "." and delimiter in ("|", r"\vert", r"\rvert") and self.stream.peek() in ("_", "^"):
                self.found.insert(start, Atom("open", ".", token.place))
        if delimiter in notation.BARS and side in ("l", "r"):
            self._add(Atom("open" if side == "l" else "close", notation.BARS[delimiter], token.place))
        elif delimiter != ".":
            self.is_spaced |= delimiter == "|"
            self.stream.push([token._replace(text=delimiter or " ")])

    def _decoration(self, token: Token) -> bool:
        """Handle a command that changes only how a formula looks. False if this is none."""
        text, stream = token.text, self.stream
        if text in _IGNORED_WITH_ARGUMENTS:
            stream.take("*")
            for _ in range(_IGNORED_WITH_ARGUMENTS[text]):
                stream.argument(token)
            self.is_spaced |= text in (r"\phantom", r"\hphantom", r"\mspace")
            if text == r"\hspace":
                self._add(Atom("sign", "gap", token.place))
        elif text in (r"\mkern", r"\kern", r"\mskip") and (length := _LENGTH.match(stream.ahead(12))):
            for _ in length[0]:
                stream.pop()
            self.is_spaced |= "-" not in length[0]
        elif text in (r"\MoveEqLeft", r"\displaybreak"):
            self._skip_option(token)
        elif text in _TRANSPARENT:
            self._skip_option(token)
            stream.push(stream.argument(token))
        elif text in (r"\boxed", r"\Aboxed"):
            self._highlighted(stream.argument(token), token)
        elif text in (r"\color", r"\textcolor"):
            self._coloured(token)
        elif text in notation.REFERENCES:
            asides.skip_reference(token, stream)
            self._remark(token, is_set_off=text != r"\ref")
        elif text == r"\sideset":
            refuse(token.place, r"\sideset is not read: only a range may stand on a sum")
        elif text == r"\limits":
            if not self.found or self.found[-1].kind not in ("operator", "function", "sign", "unknown", "set", "name"):
                refuse(token.place, r"\limits sets a script above or below, which is read only on an operator")
        elif text in (r"\mathrel", r"\mathbin"):
            signs = self._argument(token)
            if any(atom.kind in OPERANDS for atom in signs):
                refuse(token.place, f"{text} makes a new relation or operation, which is not read")
            self._add(*signs)
        elif text in (r"\underbrace", r"\overbrace"):
            inside = stream.argument(token)
            if stream.take("_" if text == r"\underbrace" else "^"):
                asides.refuse_repetition(self._note(token), token)
            if stream.peek() in ("_", "^", "'"):
                refuse(token.place, f"this script stands above or below the {text}; put it inside")
            self._group(inside, token)
        elif text in (r"\overset", r"\stackrel", r"\underset", r"\xrightarrow"):
            self._stacked(token)
        elif text in (r"\label", r"\intertext", r"\shortintertext"):
            label = text_of(stream.argument(token))
            self._add(Atom("label", label, token.place) if text == r"\label" else Atom("sign", "\\\\", token.place))
        elif text in (r"\begin", r"\end"):
            stream.push([token._replace(text=f"{text}{{{text_of(stream.argument(token))}}}")])
        elif inner := _INNER_ENVIRONMENT.fullmatch(text):
            if inner[1] == "begin" and re.match(r"\[[tbc]\]", stream.ahead(3)):
                stream.optional(token)
            if inner.groups() == ("begin", "alignedat"):
                stream.argument(token)
        elif text == r"\eqno":
            self._rest()
        else:
            return text in _IGNORED
        return True

    def _note(self, owner: Token) -> list[Token]:
        is_bare_text = self.stream.peek() in TEXTS or self.stream.peek() in FONTS  # as in _\text{bias}
        note = self.stream.argument(owner)
        return self.stream.argument(owner) if is_bare_text else note

    def _coloured(self, token: Token) -> None:
        self.stream.optional(token)
        colour = text_of(self.stream.argument(token))
        if colour.lower() == "white":
            refuse(token.place, r"what is white is not seen; to leave room for it, write \phantom")
        if token.text == r"\color":
            self._change_colour(colour)
            return
        start = len(self.found)
        self._highlighted(self.stream.argument(token), token)
        if len(self.found) == start + 1:
            self.found[-1].colour = self.found[-1].colour or colour

    def _highlighted(self, tokens: list[Token], owner: Token) -> None:
        """A box or a colour around a term may seem to group it. One that holds a relation or a leading sign cannot."""
        signs = [notation.SIGNS.get(token.text) for token in tokens if token.text != " "]
        if signs and (signs[0] in ("+", "-", "*", "&") or not {*notation.RELATIONS}.isdisjoint(signs)):
            self.stream.push(tokens)
        else:
            self._group(tokens, owner)

    def _remark(self, token: Token, *, is_set_off: bool) -> None:
        is_attached = bool(self.found) and self.found[-1].kind not in ("sign", "open", "remark", "label")
        if self.is_script or (is_attached and not is_set_off and not self.is_spaced):
            refuse(token.place, r"a reference or a remark stands inside a formula; set it off by \quad")
        self._add(Atom("remark", "", token.place))

    def _stacked(self, token: Token) -> None:
        """A relation with notes on it. A note on an arrow is its limit, and "def" makes a definition."""
        is_arrow = token.text == r"\xrightarrow"
        below = self.stream.optional(token) if is_arrow else None
        notes = [note for note in (below, self._note(token)) if note]
        base = [Atom("sign", "->", token.place, token=token)] if is_arrow else self._argument(token)
        if token.text == r"\underset" and len(base) == 1 and base[0].is_plain and _takes_range(base[0]):
            self._add(replace(base[0], sub=self._inner(notes[0] if notes else [], is_script=True).whole()))
            return
        if len(base) != 1 or not base[0].is_sign(*notation.RELATIONS, *notation.CONNECTIVES):
            refuse(token.place, f"{token.text} is read only on a relation")
        (relation,) = base
        for note in notes:
            asides.refuse_altered_relation(note, token)
            relation.is_qualified |= asides.may_qualify(note)
            if relation.is_sign("=") and asides.defines(note):
                relation.text, relation.is_noted = ":=", True
            elif asides.names_limit(note) or (relation.is_sign("->", "~") and not asides.is_tag(note)):
                if relation.sub is not None:
                    refuse(token.place, "this relation has two notes, and only its limit is read")
                relation.sub = self._inner(note, is_script=True).whole() or None
        self._add(relation)

    def _lettering(self, token: Token) -> bool:
        """Handle a font, an accent or text. False if this is none."""
        text, place, stream = token.text, token.place, self.stream
        if text in _OLD_FONTS:
            stream.push([token._replace(text=_OLD_FONTS[text]), Token("{", place), *self._rest(), Token("}", place)])
        elif text in FONTS:
            stream.take("*")
            self._in_font(stream.argument(token), token)
        elif text in TEXTS:
            self._text(stream.argument(token), token, TEXTS[text])
        elif text in notation.ACCENTS:
            self._add(accented(self._argument(token), token))
        elif text in notation.BLACKBOARD:
            self._add(Atom("set", text_of(stream.argument(token)), place))
        elif text == r"\infty":
            self._add(Atom("constant", text, place, piece=piece_of(text)))
        elif text in (r"\forall", r"\exists"):
            self._add(Atom("word", text, place))
        else:
            return False
        return True

    def _in_font(self, tokens: list[Token], owner: Token) -> None:
        font, word = FONTS[owner.text], text_of(tokens).replace(" ", "")
        is_one_font = font not in _OF_LETTERS and not any(t.text in FONTS or t.text in TEXTS for t in tokens)
        if re.fullmatch("[A-Za-z][A-Za-z0-9]*", word):
            self._add(*self._inner(tokens, font).atoms())
        elif is_one_font and re.search(r"[A-Za-z]{3}|if|as|a\.s", re.sub(r"\\[A-Za-z]+", "", word)):
            self._text(tokens, owner, font)
        else:
            self._group(tokens, owner, font)

    def _text(self, tokens: list[Token], owner: Token, font: str) -> None:
        if not self.is_script and asides.says_almost_surely(tokens):
            self._add(Atom("surely", "almost surely", owner.place))
            return
        if not self.is_script and text_of(tokens):
            follows_remark = bool(self.found) and self.found[-1].kind == "remark"
            is_reason = asides.is_reason(tokens)
            if is_reason or asides.is_citation(tokens, follows_remark=follows_remark):
                self._remark(owner, is_set_off=is_reason or tokens[0].text in (" ", *_SPACES))
                remark = self.found[-1]
                if asides.ends_in_condition(tokens):
                    self._add(Atom("word", "for", owner.place))
                else:
                    tokens = tokens + asides.skip_rest_of_remark(tokens, self.stream)
                remark.is_qualified |= asides.speaks_of_chance(tokens)
                return
        inner = Stream(tokens)
        while inner:
            token = inner.pop()
            if token.text == " " or token.text in _SPACES:
                self.is_spaced = True
            elif token.text in ("$", r"\("):
                self._add(*self._inner(inner.until("$" if token.text == "$" else r"\)", token), ITALIC).atoms())
            elif token.text in _OLD_FONTS:
                font = FONTS[_OLD_FONTS[token.text]]
            elif token.text in TEXTS or token.text == "{":
                inside = inner.until("}", token) if token.text == "{" else inner.argument(token)
                group = self._inner(inside)
                group._text(inside, token, font if token.text in ("{", r"\text", r"\mbox") else TEXTS[token.text])
                self._add(*group.found)
            elif token.text.isalpha() or token.text in _DIGITS:
                word = token.text
                while inner.ahead().isalpha() if word.isalpha() else inner.ahead() in _DIGITS:
                    word += inner.pop().text
                self._add(*self._word(word, font, token, is_alone=word == text_of(tokens)))
            elif token.text in notation.REFERENCES:
                refuse(token.place, "a condition that is given by a reference is not read; state it in 'where'")
            else:  # a hyphen is no minus, so in a name it is not read
                self._add(*(replace(a, piece=None) if a.is_sign("-") else a for a in self._inner([token]).atoms()))

    def _word(self, word: str, font: str, first: Token, *, is_alone: bool) -> list[Atom]:
        if word.isdigit():
            return self._inner([first._replace(text=digit) for digit in word], font).atoms()
        if not word.isascii():
            return [Atom("unknown", word, first.place)]
        if is_alone or word in notation.FUNCTIONS or word in notation.EXTREMES:
            return [named(word, font, first.place, "word")]
        return [letter(Piece(word, font), first.place, "word")]
