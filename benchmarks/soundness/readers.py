"""Damaged text for each reader. The only outcomes allowed are a result, and an error of ours that names a cause."""

import io
import json
import re
from pathlib import Path
from random import Random

import numpy as np

import asymptotix as ax
from asymptotix.cli.regret.design_file import read_design
from asymptotix.derivation.claim_files import read_claim_file
from asymptotix.derivation.marked_papers import read_paper, unmarked_in
from asymptotix.errors import AsymptotixError, InternalError
from asymptotix.reading.inputs import Inputs

from .cases import OutOfTime, Trial, cpu_limit
from .relations import FACTS

_ROOT = Path(__file__).parents[2]
_PIECE = re.compile(r"\\[a-zA-Z]+|\w+|.", re.DOTALL)
_ODD = [
    *"()[]{}^_$%&#\\\"',;=<>!|*/.-\n\r\t\0",
    "\ufeff",
    "\u200b",
    "²",
    "٣",
    "½",
    "𝑥",
    "∞",
    "oo",
    "O(",
    "1e999",
    "nan",
]
_ODD += ["9" * 5000, "1e-99999", "9**9**9", "-1", "0", "[[claim]]", "true", "null", r"\input{x}", r"\def\a{\a\a}\a"]


def _fenced(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (_ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


def _array():
    np.save(buffer := io.BytesIO(), np.eye(2))
    return buffer.getvalue().decode("latin-1")


def _filled(column):
    return [fact[column].format(c="2/3", m=3, e="1e-9") for facts in FACTS.values() for fact in facts]


def _from_file(name, read, encoding="utf-8"):
    def reader(text, folder):
        (folder / name).write_bytes(text.encode(encoding, "replace"))
        return read(folder / name)

    return reader


def _reprinted(text, _):
    for relation in Inputs().statement(text):
        assert Inputs().statement(repr(relation)) == (relation,)


def readers():
    """Each reader, with sound texts to start from."""
    starter = _ROOT / "asymptotix" / "cli" / "starter"
    papers = [path.read_text(encoding="utf-8") for path in (starter / "paper.tex", *_ROOT.glob("tests/papers/*.tex"))]
    claims = [(starter / "claims.toml").read_text(encoding="utf-8"), *_fenced("claim-files.md", "toml")]
    proofs = [json.dumps(ax.check(claim, where="x > 0").certificate) for claim in ("log(x) < x", "1/(x - 1) > 0")]
    tables = ["a,b\n1,2\n3,4.5\n", "1;2,5\n3;4\n", '"",x,y\n1,0.5,1e3\n2,1,2\n', "1\t2\n3\t4\n", "# x y\n1 2\n3 4\n"]
    return {
        "formula": (_reprinted, _filled(0)),
        "conditions": (lambda text, _: Inputs().conditions(text), _filled(1)),
        "limit": (lambda text, _: Inputs().approach(text), ["x -> 0+", "n → ∞", "t -> -oo", "x -> pi/2-"]),
        "claim file": (_from_file("claims.toml", read_claim_file), claims),
        "paper": (_from_file("paper.tex", read_paper), papers),
        "unmarked paper": (_from_file("paper.tex", unmarked_in), papers[:1]),
        "certificate": (_from_file("proof.json", ax.verify), proofs),
        "design": (_from_file("design.csv", read_design), tables),
        "array": (_from_file("design.npy", read_design, "latin-1"), [_array()]),
    }


def damaged(random, text, other):
    pieces, spare = _PIECE.findall(text), _PIECE.findall(other) or [""]
    for _ in range(random.choice([1, 1, 2, 3, 6])):
        start, source = random.randint(0, len(pieces)), random.randrange(len(spare))
        end = start + random.choice([0, 1, 1, 1, 3, 12])
        copies = random.choice([2, 2, 2, 60, 2000])
        choices = [[], [random.choice(_ODD)], spare[source : source + random.randint(1, 5)], pieces[start:end] * copies]
        pieces[start:end] = random.choices(choices, [2, 3, 4, 1])[0]
    return "".join(pieces)


def reading(seed, known_readers, folder, seconds):
    """The outcome is read, refused, crash, or late."""
    random = Random(f"reading {seed}")
    name = random.choice(list(known_readers))
    read, texts = known_readers[name]
    text = damaged(random, *random.choices(texts, k=2))
    try:
        with cpu_limit(seconds):
            read(text, folder)
    except OutOfTime:
        return Trial(name, "late", text)
    except Exception as error:
        is_clear = isinstance(error, AsymptotixError) and not isinstance(error, InternalError) and str(error)
        return Trial(name, "refused") if is_clear else Trial(name, "crash", text, repr(error))
    return Trial(name, "read")
