"""What is known of a claim, as plain data for showing and storing."""

from dataclasses import dataclass
from typing import Any

from asymptotix.trusted.kernel.statements import Assertion, Statement
from asymptotix.trusted.language.conditions import Conditions

Json = dict[str, Any]
# A sentence's text has one `{}` for each of its parts.
Sentence = tuple[str, tuple[Any, ...]]


@dataclass(frozen=True)
class Step:
    """One step of a proof, for reading. `uses` holds the places of earlier steps."""

    rule: str
    hypotheses: Conditions
    statement: Statement
    reasons: tuple[Sentence, ...]
    uses: tuple[int, ...]


@dataclass(frozen=True)
class Outcome:
    """A status, with its proof and certificate if it is `proved` or `refuted`, and otherwise an account."""

    status: str
    steps: tuple[Step, ...] = ()
    certificate: Json | None = None
    account: str = ""
    claim: Assertion | None = None  # one that was found, and only tested

    @property
    def relies_on_z3(self) -> bool:
        """Whether a step of the certificate takes Z3's word."""
        return self.certificate is not None and any(s["rule"] == "real-algebra" for s in self.certificate["steps"])

    @property
    def lacks_instance(self) -> bool:
        """Whether a general claim is proved, and yet nothing shows that its conditions can be met."""
        if self.certificate is None:
            return False
        last = self.certificate["steps"][-1]
        is_bare = last["rule"] == "holds-generally" and not last["arguments"]["dimension"]
        return is_bare and bool(last["conclusion"]["claim"]["hypotheses"])
