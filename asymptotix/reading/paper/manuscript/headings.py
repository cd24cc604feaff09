"""Where statements and proofs begin and end when a heading such as "Proof." is all that sets them off."""

from asymptotix.reading.paper.document import Block, Item, Role, Word
from asymptotix.reading.paper.manuscript.theorems import role_named
from asymptotix.reading.paper.manuscript.writer import Writer

_WITHIN_PROOFS = ("Claim", "Fact", "Observation", "Sublemma")
_LEADING = ("Main", "Key", "Standing", "Sketch", "of", "the")


def as_heading(block: Block) -> bool:
    """If a block's title is one such as "Lemma 2 (Jensen)." or "Proof of Theorem 1", give it that role and name."""
    words = [item.text if isinstance(item, Word) else "" for item in block.title]
    start = next((number for number, word in enumerate(words) if word not in _LEADING), 0)
    name, following, *_ = [*words[start:], "", ""]
    role = role_named(name)
    if role in (None, Role.ALGORITHM) or (role != Role.PROOF and following.isalpha() and len(following) > 1):
        return False
    block.role, block.name, block.title = role, name.capitalize(), without_stop(block.title[start + 1 :])
    return True


def without_stop(title: list[Item]) -> list[Item]:
    return title[:-1] if title and isinstance(title[-1], Word) and title[-1].text in ".:" else title


def begin_passage(writer: Writer, block: Block, end: int | None, level: int | None = None) -> None:
    """Begin a statement or a proof. One that has no end of its own ends at the next, or else holds it."""
    top = writer.top
    if top.block.role == block.role and not top.is_loose and writer.is_empty():  # one environment wraps the other
        top.block.name, top.block.title = block.name, block.title or top.block.title
        top.block.labels += block.labels
        top.block.parts += block.parts
        return
    while (top := writer.top).is_loose and top.level is None and top.block.role != Role.ITEM:
        writer.end_sentence()
        last = top.block.parts[-1] if top.block.parts else None
        proves_claim = block.role == Role.PROOF and isinstance(last, Block) and last.role == Role.THEOREM
        if top.block.role == Role.PROOF and (block.name in _WITHIN_PROOFS or proves_claim):
            break
        writer.close()
    writer.begin(block, end, level)


def end_proof(writer: Writer) -> bool:
    """At a sign such as a square. False if no proof is open."""
    proof = next((each for each in reversed(writer.open) if each.block.role == Role.PROOF), None)
    if proof is not None and proof.is_loose:
        while proof in writer.open and writer.top.is_loose:
            writer.close()
    return proof is not None
