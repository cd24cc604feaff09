"""Words such as "given" or "conditionally on" before a σ-algebra, and the statements that they bear on."""

import re

from asymptotix.reading.latex.atoms import Atom, has_relation
from asymptotix.reading.paper.clauses import Mention, Parsed
from asymptotix.reading.paper.phrases import OF_LAWS
from asymptotix.reading.paper.printed import sides_of
from asymptotix.reading.paper.statements import Statement
from asymptotix.reading.paper.uses import FIELD_LETTERS

_GIVEN = re.compile(r"\b(?:given|condition(?:al|ally|ed) on)(?: the(?: \$ -\w+| [\w-]+){1,2})?$")
# A condition on anything else is not read, so neither is a law that it may bear on.
_GIVEN_OTHER = re.compile(
    r"\bcondition(?:al|ally|ed) on (?!\$)"
    r"|\bgiven (?:the|this|all)(?: [a-z]+)? (?:past|history|sample|data|rest|others)\b"
)
_NEW_CLAUSE = frozenset(("where", "which", ";", "so", "hence", "thus", "therefore"))


class GivenFields:
    """Those of one sentence."""

    def __init__(self, parsed: Parsed) -> None:
        self.words, self._fields = parsed.words, list[tuple[list[Atom], range]]()
        self._has_other = bool(_GIVEN_OTHER.search(parsed.text))
        for mention in parsed.mentions:
            is_field = len(mention.atoms) == 1 and mention.atoms[0].is_letter(*FIELD_LETTERS)
            end = mention.position
            lead = _GIVEN.search(" ".join(self.words[:end])) if is_field else None
            if lead and self.words[end + 1 : end + 2] != ["-measurable"]:
                self._fields.append((mention.atoms, range(end - len(lead[0].split()), end)))
            elif not is_field and _GIVEN.search(" ".join(self.words[:end])):
                self._has_other |= self.words[end - 1] == "on" or self._is_variable(mention)

    def _is_variable(self, mention: Mention) -> bool:
        """As in "given $Z$, they are independent", and not "given $T$, let"."""
        first, after = mention.atoms[:1], self.words[mention.position + 1 : mention.position + 3]
        is_capital = bool(first) and first[0].text[:1].isupper() and not has_relation(mention.atoms)
        return is_capital and after[:1] in ([","], ["."]) and after[1:] != ["let"]

    @property
    def other_words(self) -> str:
        """The rest of the sentence. To condition on a σ-algebra leaves out no outcome, as those words may."""
        return " ".join(word for n, word in enumerate(self.words) if all(n not in span for _, span in self._fields))

    def bearing_on(self, statement: Statement, others: list[Statement]) -> list[Atom] | None:
        """The σ-algebra must open the sentence, or follow at once what is said of the same name. Else it is unsure."""
        signs = sides_of(statement.atoms)[1]
        has_tilde = len(signs) == 1 and signs[0].is_sign("~") and not statement.links
        if not (statement.quality in OF_LAWS or has_tilde):
            return None
        if not self._fields:
            return [] if self._has_other else None
        (field, span), *further = self._fields
        is_fronted = span.start == 0 and _NEW_CLAUSE.isdisjoint(self.words[: statement.start])
        ends = [each.end for each in others if each.formula is statement.formula]
        is_next = span.start - (self.words[span.start - 1] == ",") in ends
        return field if not further and (is_fronted or is_next) else []
