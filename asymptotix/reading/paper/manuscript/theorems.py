"""Theorem-like environments: how they are declared, and the role that follows from a printed name."""

import re
import unicodedata
from dataclasses import dataclass

from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.tokens import Stream, Token, braced, items_of, text_of, tokenize
from asymptotix.reading.paper.document import Role

_NAMES = {
    Role.PROOF: "proof proofs preuve démonstration beweis beweisskizze",
    Role.THEOREM: "theorem lemma corollary proposition claim fact observation property result conjecture sublemma "
    "statement principle rule law inequality identity théorème lemme corollaire propriété résultat fait affirmation "
    "satz hilfssatz korollar folgerung behauptung beobachtung eigenschaft",
    Role.DEFINITION: "definition definitions notation notations convention définition bezeichnung",
    Role.ASSUMPTION: "assumption assumptions hypothesis hypotheses condition conditions axiom postulate setting "
    "hypothèse hypothèses axiome annahme voraussetzung bedingung hypothese",
    Role.ALGORITHM: "algorithm algorithme algorithmus protocol procedure",
    Role.REMARK: "remark remarks example examples exercise problem solution note question remarque exemple exercice "
    "problème bemerkung anmerkung beispiel aufgabe übung lösung",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_SHORT = {
    "Theorem": "thm theo", "Lemma": "lem lemm", "Corollary": "cor coro corol", "Proposition": "prop propo",
    "Definition": "defn defi dfn", "Assumption": "assum assump asm ass hyp", "Remark": "rem rmk", "Example": "exmp",
    "Proof": "pf ieeeproof proofof proofsketch sketch",
}  # fmt: skip
_USUAL = {name: name.capitalize() for name, role in _ROLES.items() if role != Role.ALGORITHM}
_USUAL |= {short: name for name, shorts in _SHORT.items() for short in shorts.split()}

_WITH_KEYS = (r"\declaretheorem", r"\newkeytheorem")
_BOXED = (r"\newtcbtheorem", r"\NewTcbTheorem", r"\DeclareTcbTheorem")
DECLARATIONS = {
    *_WITH_KEYS, *_BOXED, r"\newtheorem", r"\renewtheorem", r"\spnewtheorem", r"\newmdtheoremenv", r"\mdtheorem",
    r"\newframedtheorem", r"\newshadedtheorem", r"\newshadetheorem", r"\newboxedtheorem", r"\newsiamthm",
    r"\newsiamremark", r"\newproof", r"\newdefinition", r"\newtheoremrep",
}  # fmt: skip
RESTATABLE = "restatable"
HEADING = "\0heading"


def role_named(word: str) -> Role | None:
    return _ROLES.get(unicodedata.normalize("NFC", word).lower())


def role_of(printed: str) -> Role:
    """The last word that is known decides, as in "Main Theorem". Any "Proof of ..." is a proof."""
    roles = [role for word in re.findall(r"\w+", printed) if (role := role_named(word))]
    if Role.PROOF in roles:
        return Role.PROOF
    return roles[-1] if roles else Role.REMARK


def usual_name(environment: str) -> str:
    """What an environment prints that a class or a package defines."""
    return _USUAL.get(environment.removesuffix("*").lower(), "")


@dataclass(frozen=True)
class Declaration:
    """`name` is expanded where the environment is used, as TeX does. A box takes its title and its label in braces."""

    name: list[Token]
    label_prefix: str | None = None  # of a box


def declared(token: Token, stream: Stream, macros: Macros) -> dict[str, Declaration]:
    stream.take("*")
    before = stream.optional(token) or []
    argument = stream.argument(token)
    names = [name.strip() for name in (macros.text(argument) or text_of(argument)).split(",")]
    after = stream.optional(token) or []
    if token.text in _WITH_KEYS:
        keys = _keys([*before, Token(",", token.place), *after], token)
        return dict.fromkeys(names, Declaration(keys.get("name") or keys.get("title") or keys.get("heading") or []))
    printed = stream.argument(token)
    stream.optional(token)
    last = [stream.argument(token) for _ in range(2)] if token.text in (*_BOXED, r"\spnewtheorem") else []
    return dict.fromkeys(names, Declaration(printed, text_of(last[-1]) if token.text in _BOXED else None))


def _keys(tokens: list[Token], owner: Token) -> dict[str, list[Token]]:
    found = {}
    for item in map(Stream, items_of(tokens, owner)):
        if (key := item.delimited(("=",))) is not None:
            found[text_of(key)] = item.drain()
    return found


def heading(token: Token, name: str, stream: Stream, theorems: dict[str, Declaration]) -> list[Token]:
    """Take the arguments of a theorem, and give them in one form: its name, title, label and restating command."""
    title, label, command = stream.optional(token) or [], list[Token](), list[Token]()
    if name.removesuffix("*") == RESTATABLE:
        name, command = text_of(stream.argument(token)), stream.argument(token)
    declaration = theorems.get(name) or theorems.get(name.removesuffix("*")) or Declaration([])
    if declaration.label_prefix is not None:
        title = stream.argument(token)
        if given := [] if name.endswith("*") else stream.argument(token):
            label = [*tokenize(f"{declaration.label_prefix}:" if declaration.label_prefix else "", ""), *given]
    elif (keys := _keys(title, token)) and keys.keys() & {"name", "label", "note", "restate"}:
        title, label, command = keys.get("name") or keys.get("note", []), keys.get("label", []), keys.get("restate", [])
    printed = declaration.name or tokenize(usual_name(name), "")
    parts = [[part._replace(place=token.place, is_typed=False) for part in printed], title, label, command]
    return [Token(HEADING, token.place), *(part for each in parts for part in braced(each, token))]
