"""The atoms of any formula. What the strict layout refuses becomes one unknown atom, and the rest is kept."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import count

from asymptotix.display.names import UPRIGHT
from asymptotix.errors import InputError
from asymptotix.reading.latex import notation
from asymptotix.reading.latex.atoms import NAMES, OPERANDS, Atom, nested, printed_word
from asymptotix.reading.latex.chance import BLACKBOARD_OPERATORS
from asymptotix.reading.latex.layout import Layout
from asymptotix.reading.latex.lettering import accented, named
from asymptotix.reading.latex.notation import OTHER
from asymptotix.reading.latex.tokens import Token, braced, refuse, source_of, text_of
from asymptotix.reading.paper.tidying import with_joined_pairs, with_whole_numbers, with_words, without_idle_braces

BROKEN = "broken"  # the kind of an atom that stands for text which was lost; it equals no other
BLOCK = "block"  # of a matrix, or of other notation that is kept as its source
_ROW_GAP = re.compile(r"\*?\[[-+\d. ]*(?:pt|e[mx]|[cm]m|in|bp|\\(?:jot|\w*skip\w*)) *")  # before its closing bracket
_OTHER_RELATIONS = {
    r"\approx", r"\simeq", r"\equiv", r"\propto", r"\ll", r"\gg", r"\subset", r"\subseteq", r"\supset", r"\supseteq",
    r"\subsetneq", r"\cong", r"\mapsto", r"\longmapsto", r"\leftarrow", r"\gets", r"\perp", r"\lessapprox", r"\nleq",
    r"\ngeq", r"\nless", r"\ngtr", r"\ni", r"\sqsubseteq", r"\leftrightarrow", r"\longleftrightarrow",
    r"\rightsquigarrow", r"\leadsto", r"\doteq", r"\models", r"\vdash", r"\hookrightarrow", r"\longleftarrow",
    r"\nsubseteq", r"\rightharpoonup", r"\approxeq", r"\gtrapprox", r"\lll", r"\ggg",
}  # fmt: skip
_MATRIX = re.compile(r"\\begin\{((?:[pbBvV]|small|psmall|bsmall)?matrix\*?|array|tabular|tikzcd|CD|blockarray)\}")
_ACCENTS = {*notation.ACCENTS, r"\dot", r"\ddot", r"\overrightarrow"}
_OTHER_SPELLINGS = {r"\widecheck": r"\check", r"\textsc": r"\textsf", r"\fbox": r"\boxed", r"\textsl": r"\textit"}
_NO_PRINT = {
    r"\hline",
    r"\midrule",
    r"\limits",
    r"\nolimits",
    r"\displaylimits",
    r"\noindent",
    r"\newline",
    r"\linebreak",
    r"\hfil",
    r"\par",
}
_OPERATOR_WORDS = {f"\\{word}" for word in ("dim", "ker", "deg", "gcd", "hom", "limsup", "liminf")}
_PRINTS_BETWEEN = re.compile(r"[@!] ?\{[^}]*[a-zA-Z=]")  # the columns of an array, so its cells make no product
_KERNS = (r"\kern", r"\mkern", r"\mskip", r"\hskip")
_SLANTED = re.compile(r"\\var(Gamma|Delta|Theta|Lambda|Xi|Pi|Sigma|Upsilon|Phi|Psi|Omega)")
_SUBARRAY = re.compile(r"\\(begin|end)\{subarray\}")
_CONNECTIVES = ("implies", "iff", "and", "or")
_serial = count()


def _broken(text: str, place: str) -> Atom:
    return Atom(BROKEN, text, place, closer=str(next(_serial)))


class _TolerantLayout(Layout):
    def _token(self, token: Token) -> None:
        text = token.text
        try:
            if text in _OTHER_RELATIONS:
                self._add(Atom("sign", OTHER, token.place, closer=text, token=token))
            elif environment := _MATRIX.fullmatch(text):
                self._matrix(token, environment[1])
            elif text in _OTHER_SPELLINGS:
                self.stream.push([token._replace(text=_OTHER_SPELLINGS[text])])
            elif slanted := _SLANTED.fullmatch(text):
                self._slanted(token._replace(text=f"\\{slanted[1]}"))
            elif end := _SUBARRAY.fullmatch(text):
                if end[1] == "begin":
                    self.stream.argument(token)
            elif text in (r"\mathrel", r"\mathbin"):
                self._operation(token)
            elif text in notation.BLACKBOARD:
                self._blackboard(token)
            elif text in _ACCENTS:
                self._accent(token)
            elif text in _OPERATOR_WORDS:
                self._add(named(text[1:], UPRIGHT, token.place))
            elif text in _KERNS:
                self._skip_length()
            elif text == r"\tag":
                self.stream.take("*")
                self.stream.argument(token)
            elif text not in _NO_PRINT:
                super()._token(token)
        except InputError as error:
            self._add(_broken(str(error).partition(": ")[2] or text, token.place))

    def _skip_kerns(self) -> None:
        while self.stream.peek() in (r"\!", *_KERNS):
            if self.stream.pop().text in _KERNS:
                self._skip_length()

    def _skip_length(self) -> None:
        r"""Such as -1.5mu, or -\thinmuskip."""
        while self.stream.peek() in (*"+-.0123456789",):
            self.stream.pop()
        if self.stream.peek().startswith("\\"):
            self.stream.pop()
        elif self.stream.peek().isalpha():
            self.stream.pop()
            self.stream.pop()

    def _blackboard(self, token: Token) -> None:
        """Before a bracket, a letter that is no mean or probability names a function."""
        super()._token(token)
        letter = self.found[-1].text
        if letter.isalpha() and letter not in BLACKBOARD_OPERATORS and self.stream.ahead() == "(":
            self.found[-1] = replace(self.found[-1], kind="letter", text=f"{letter}_bb", closer=rf"\mathbb{{{letter}}}")

    def _slanted(self, capital: Token) -> None:
        """Before a bracket, a slanted Θ or Ω is the sign of an order all the same."""
        is_order = capital.text in (r"\Theta", r"\Omega") and self.stream.peek() in ("(", r"\left", r"\bigl")
        self.stream.push([capital] if is_order else [capital._replace(text=r"\mathit"), *braced([capital], capital)])

    def _group(self, tokens: list[Token], opening: Token, font: str = "") -> None:
        """{}^a/_b is a small fraction."""
        if tokens or not self.stream.take("^"):
            super()._group(tokens, opening, font)
            return
        above = self._argument(opening)
        self._skip_kerns()
        is_braced = self.stream.take("{")
        self._skip_kerns()
        is_fraction = self.stream.take("/")
        self._skip_kerns()
        is_fraction = is_fraction and (not is_braced or self.stream.take("}"))
        if not (is_fraction and self.stream.take("_")):
            refuse(opening.place, "a script stands on empty braces")
        self._add(Atom("frac", r"\frac", opening.place, [above, self._argument(opening)]))

    def _matrix(self, opening: Token, name: str) -> None:
        """An array that is no bracket's content only aligns rows."""
        is_enclosed = bool(self.found) and self.found[-1].kind in ("open", "bar")
        columns = ""
        if name == "array" and not is_enclosed:
            self.stream.optional(opening)
            columns = source_of(self.stream.argument(opening))
        body, depth = list[Token](), 1
        while self.stream:
            token = self.stream.pop()
            depth += (token.text == opening.text) - (token.text == rf"\end{{{name}}}")
            if not depth:
                break
            body.append(token)
        if name == "array" and not is_enclosed:
            gap = [opening._replace(text=r"\qquad")] if _PRINTS_BETWEEN.search(columns) else []
            self.stream.push([each for token in body for each in ([*gap, token] if token.text == "&" else [token])])
        else:
            cells = [
                atom for atom in self._inner(body).atoms() if atom.kind in (*NAMES, "frac", "group", "sqrt", BLOCK)
            ]
            is_grid = name in ("pmatrix", "bmatrix") and not any(token.text.startswith(r"\begin") for token in body)
            rows = self._rows(body, opening.place) if is_grid else []
            self._add(Atom(BLOCK, rf"{opening.text}{source_of(body)}\end{{{name}}}", opening.place, [cells, *rows]))

    def _rows(self, body: list[Token], place: str) -> list[list[Atom]]:
        """Each cell is a group."""
        rows: list[list[list[Token]]] = [[[]]]
        for token in body:
            if token.text == "\\\\":
                rows.append([[]])
            elif token.text == "]" and len(rows[-1]) == 1 and _ROW_GAP.fullmatch(source_of(rows[-1][0]).strip()):
                rows[-1][0].clear()
            elif token.text == "&":
                rows[-1].append([])
            else:
                rows[-1][-1].append(token)
        try:
            grid = [[Atom("group", "", place, [self._inner(cell).whole()]) for cell in row] for row in rows]
        except InputError:
            return []
        return [row for row in grid if any(cell.inside for cell in row)]

    def _operation(self, token: Token) -> None:
        tokens = self.stream.argument(token)
        atoms = self._inner(tokens).atoms()
        word = "".join(part.text for part in tokens if part.text.isalpha()).lower()
        if "".join(atom.text for atom in atoms) in ("::=", ":="):
            self._add(Atom("sign", ":=", token.place, token=atoms[-1].token))
        elif word in _CONNECTIVES:
            self._add(Atom("sign", word, token.place, token=token))
        elif not any(atom.kind in OPERANDS for atom in atoms):
            self._add(*atoms)
        elif token.text == r"\mathrel":
            self._add(Atom("sign", OTHER, token.place, closer=source_of(tokens), token=token))
        else:
            self._add(Atom("unknown", source_of(tokens), token.place))

    def _accent(self, token: Token) -> None:
        tokens = self.stream.argument(token)
        if len(tokens) == 1 and tokens[0].text in (*notation.FONTS, *_ACCENTS, *notation.BLACKBOARD):
            tokens += braced(self.stream.argument(token), token)
        inside = self._inner(tokens).whole()
        with suppress(InputError):
            if token.text in notation.ACCENTS:
                self._add(accented(inside, token))
                return
        printed = f"{token.text}{{{source_of(tokens)}}}"
        if token.text == r"\vec" and printed_word(inside) in ("0", "1"):
            self.stream.push([token._replace(text=r"\mathbf"), *braced(tokens, token)])
        elif (
            len(inside) == 1 and inside[0].is_plain and inside[0].kind in (*NAMES, "set") and token.text != r"\overline"
        ):
            self._add(Atom("letter", f"{inside[0].text}_{token.text[1:]}", token.place, closer=printed))
        else:
            self._add(Atom(BLOCK, printed, token.place, [inside]))

    def _script(self, token: Token) -> None:
        """A script on a relation, a sign or a block is kept, though no reader may know its meaning."""
        base = self.found[-1] if self.found else None
        is_prime = token.text == "'" and base is not None and base.kind not in NAMES
        if base is None or not (base.kind in ("sign", BLOCK, BROKEN) or is_prime):
            super()._script(token)
        elif is_prime:
            base.primes += 1
        elif token.text == "^":
            base.sup = [*(base.sup or []), *self._argument(token, is_script=True)]
        else:
            base.sub = [*(base.sub or []), *self._argument(token, is_script=True)]

    def _stacked(self, token: Token) -> None:
        """A relation that a note changes is still a relation, so that its two sides stay apart."""
        rest = self._rest()
        self.stream.push(rest)
        try:
            super()._stacked(token)
        except InputError:
            taken = rest[: len(rest) - len(after := self._rest())]
            self.stream.push(after)
            signs = (notation.SIGNS.get(part.text, part.text) for part in taken[-3:])
            is_relation = token.text == r"\xrightarrow" or not {*notation.RELATIONS, *_OTHER_RELATIONS}.isdisjoint(
                signs
            )
            text = token.text + source_of(taken)
            inside = self._inner([part for part in taken if part.text not in "{}^_"]).atoms()
            relation = Atom("sign", OTHER, token.place, closer=text, token=token)
            self._add(relation if is_relation else Atom(BLOCK, text, token.place, [inside]))

    def _in_font(self, tokens: list[Token], owner: Token) -> None:
        is_bold_italic = self.font == "bm" and owner.text == r"\mathit"
        super()._in_font(tokens, owner._replace(text=r"\boldsymbol") if is_bold_italic else owner)

    def _text(self, tokens: list[Token], owner: Token, font: str) -> None:
        if self.is_script or not any(token.text in notation.REFERENCES for token in tokens):
            super()._text(tokens, owner, font)
        else:
            self._add(Atom("remark", text_of(tokens), owner.place))

    def _nested(self, atoms: list[Atom]) -> list[Atom]:
        atoms = with_whole_numbers(with_words(atoms), is_script=self.is_script)
        return without_idle_braces(_paired(with_joined_pairs(atoms)))


def _paired(atoms: list[Atom]) -> list[Atom]:
    for rewrite in (list, _with_lone_sized_bars, _with_products_over_rows, _with_neutral_norms):
        with suppress(InputError):
            return nested([replace(atom) if atom.kind == "bar" else atom for atom in rewrite(atoms)])
    return nested(_balanced(atoms))


def _with_lone_sized_bars(atoms: list[Atom]) -> list[Atom]:
    r"""A bar that no other answers in its bracket separates, as \mid does."""
    found, levels, doubled = list(atoms), [list[int]()], set[int]()
    for place, atom in enumerate([*atoms, Atom("close", "(", "")]):
        if atom.kind in ("open", "close", "bar") and atom.text in ("|", "||"):
            levels[-1].append(place)
        elif atom.kind == "open":
            levels.append([])
        elif atom.kind == "close" and levels:
            bars = levels.pop() if levels[1:] else levels[0]
            for text in ("|", "||"):
                own = [n for n in bars if atoms[n].text == text]
                sized = [n for n in own if atoms[n].kind != "bar"]
                if text == "|" and len(own) == 2 and own[1] == own[0] + 1:  # as in KL(p || q)
                    found[own[0]] = replace(atoms[own[0]], kind="sign", text="||")
                    doubled.add(own[1])
                elif len(lone := own if len(own) == 1 else sized) == 1 and len(own) % 2 and atoms[lone[0]].is_plain:
                    found[lone[0]] = replace(atoms[lone[0]], kind="sign", text="mid" if text == "|" else "||")
    return [atom for place, atom in enumerate(found) if place not in doubled]


def _with_neutral_norms(atoms: list[Atom]) -> list[Atom]:
    r"""\lVert x \lVert prints as a norm all the same."""
    return [replace(a, kind="bar") if a.kind in ("open", "close") and a.text == "||" else a for a in atoms]


def _with_products_over_rows(atoms: list[Atom]) -> list[Atom]:
    """Rows that break inside brackets with no sign between them have no known meaning."""
    found, depth = list[Atom](), 0
    for atom in atoms:
        depth += (atom.kind == "open") - (atom.kind == "close")
        is_unclear = depth > 0 and atom.is_sign("\\\\") and found[-1].kind in (*OPERANDS, "close")
        found.append(Atom("unknown", r"\\", atom.place) if is_unclear else atom)
    return found


def _balanced(atoms: list[Atom]) -> list[Atom]:
    """Each row whose brackets do not pair loses its brackets, which marks every part that held one."""
    found: list[Atom] = []
    row: list[Atom] = []
    for atom in [*atoms, Atom("sign", "\\\\", "")]:
        if not atom.is_sign("\\\\"):
            row.append(atom)
            continue
        try:
            found += nested([replace(part) for part in row])
        except InputError:
            brackets = [place for place, part in enumerate(row) if part.kind in ("open", "close", "bar")]
            lost = _broken("brackets that do not pair", row[brackets[0]].place)
            found += [*row[: brackets[0]], lost, *row[brackets[-1] + 1 :]]
        found.append(atom)
        row = []
    return found[:-1]


def atoms_of(tokens: list[Token]) -> list[Atom]:
    try:
        return _TolerantLayout(tokens).whole()
    except InputError as error:
        return [_broken(str(error).partition(": ")[2], tokens[0].place)]
