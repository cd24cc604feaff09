r"""The relations that a display gives as reasons beside its rows, as in \text{(since $x \le 1$)}."""

import re
from collections.abc import Iterator

from asymptotix.reading.latex.atoms import Atom, has_relation
from asymptotix.reading.latex.tokens import Token
from asymptotix.reading.paper.printed import letters_in, sides_of
from asymptotix.reading.paper.typeset import atoms_of

_TEXTS = (r"\text", r"\mbox", r"\textrm", r"\textnormal", r"\tag")
# With no condition after it, and no theorem whose own letters the formulas might be about.
_REASON = re.compile(r"\W*(since|because|as|using|substituting|by) ?\$(?:\W*(?:and)? ?\$)*\W*")


def _argument_at(tokens: list[Token], start: int) -> list[Token]:
    depth = 0
    for end in range(start, len(tokens)):
        depth += (tokens[end].text == "{") - (tokens[end].text == "}")
        if depth <= 0 and tokens[end].text not in (" ", "*"):
            return tokens[start:end]
    return []


def _relations_in(text: list[Token]) -> list[list[Atom]]:
    runs: list[list[Token]] = [[]]
    for token in text:
        if token.text in ("$", r"\(", r"\)"):
            runs.append([])
        else:
            runs[-1].append(token)
    words = "$".join("".join(token.text for token in run if len(token.text) == 1) for run in runs[::2])
    if not (reason := _REASON.fullmatch(words.lower())):
        return []
    relations = [atoms for run in runs[1::2] if run and has_relation(atoms := atoms_of(run))]
    if reason[1] in ("since", "because"):
        return relations
    return [atoms for atoms in relations if letters_in(sides_of(atoms)[0][-1])]  # "using p = 2" may be of a lemma


def reasons_in(tokens: list[Token], signs: list[Token]) -> Iterator[tuple[Token, list[Atom]]]:
    """Each with the last of the signs that stands before it."""
    wanted, last = set(map(id, signs)), None
    for place, token in enumerate(tokens):
        last = token if id(token) in wanted else last
        if last is not None and token.text in _TEXTS:
            yield from ((last, atoms) for atoms in _relations_in(_argument_at(tokens, place + 1)))
