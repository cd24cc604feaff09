"""Words such as "given" or "conditionally on" before a σ-algebra, and the statements that they bear on."""

import re

from asymptotix.reading.latex.atoms import Atom
from asymptotix.reading.paper.clauses import Parsed
from asymptotix.reading.paper.phrases import OF_LAWS
from asymptotix.reading.paper.printed import sides_of
from asymptotix.reading.paper.statements import Statement
from asymptotix.reading.paper.uses import FIELD_LETTERS

_GIVEN = re.compile(r"\b(?:given|condition(?:al|ally|ed) on)(?: the(?: \$ -\w+| [\w-]+){1,2})?$")
_NEW_CLAUSE = frozenset(("where", "which", ";", "so", "hence", "thus", "therefore"))


class GivenFields:
    """Those of one sentence."""

    def __init__(self, parsed: Parsed) -> None:
        self.words, self._fields = parsed.words, list[tuple[list[Atom], range]]()
        for mention in parsed.mentions:
            is_field = len(mention.atoms) == 1 and mention.atoms[0].is_letter(*FIELD_LETTERS)
            end = mention.position
            lead = _GIVEN.search(" ".join(self.words[:end])) if is_field else None
            if lead and self.words[end + 1 : end + 2] != ["-measurable"]:
                self._fields.append((mention.atoms, range(end - len(lead[0].split()), end)))

    @property
    def other_words(self) -> str:
        """The rest of the sentence. To condition on a σ-algebra leaves out no outcome, as those words may."""
        return " ".join(word for n, word in enumerate(self.words) if all(n not in span for _, span in self._fields))

    def bearing_on(self, statement: Statement, others: list[Statement]) -> list[Atom] | None:
        """The σ-algebra must open the sentence, or follow at once what is said of the same name. Else it is unsure."""
        signs = sides_of(statement.atoms)[1]
        has_tilde = len(signs) == 1 and signs[0].is_sign("~") and not statement.links
        if not self._fields or not (statement.quality in OF_LAWS or has_tilde):
            return None
        (field, span), *further = self._fields
        is_fronted = span.start == 0 and _NEW_CLAUSE.isdisjoint(self.words[: statement.start])
        ends = [each.end for each in others if each.formula is statement.formula]
        is_next = span.start - (self.words[span.start - 1] == ",") in ends
        return field if not further and (is_fronted or is_next) else []
