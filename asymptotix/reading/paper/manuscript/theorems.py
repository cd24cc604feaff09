"""Theorem-like environments: how they are declared, and the role that follows from a printed name."""

import re
import unicodedata

from asymptotix.reading.latex.macros import Macros
from asymptotix.reading.latex.titles import title_of
from asymptotix.reading.latex.tokens import Stream, Token, source_of, text_of, tokenize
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
TITLED = "{}"  # ends the printed name of an environment that takes its title and label in braces
_NAME_KEY = re.compile(r"(?:^|,)\s*(?:name|title|heading)\s*=\s*(\{[^{}]*\}|[^,]*)")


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


def declared(token: Token, stream: Stream, macros: Macros) -> dict[str, str]:
    """The printed name of each environment that a declaration makes."""
    stream.take("*")
    before = stream.optional(token) or []
    argument = stream.argument(token)
    names = macros.text(argument) or text_of(argument)
    after = stream.optional(token) or []
    if token.text in _WITH_KEYS:
        key = _NAME_KEY.search(source_of(before + after))
        printed = title_of(list(tokenize(key[1], "")), macros) if key else ""
        return {name: printed or name.capitalize() for name in map(str.strip, names.split(","))}
    printed = title_of(stream.argument(token), macros) or usual_name(names) or names.capitalize()
    stream.optional(token)
    if token.text in (*_BOXED, r"\spnewtheorem"):
        stream.argument(token)
        stream.argument(token)
    return {names: printed + TITLED if token.text in _BOXED else printed}
