"""Displays as authors print them, each beside the same claim in the plain syntax. Nothing here is searched for a proof.

The files in `steps` hold standard steps of learning theory, probability and optimisation, some of them with a slip.
They and their readings are model-labelled. A case starts with `%%`, and its reading follows its display, in lines that
start with `%let`, `%where` and `%step`.
"""

import re
from pathlib import Path

import pytest

from asymptotix.derivation.marked_papers import read_paper
from asymptotix.search.steering.outline_reader import read_outline
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.language.claims import with_integers
from asymptotix.trusted.language.declaration_parser import known_calls
from asymptotix.trusted.language.propositions import conjuncts, opened, shape
from asymptotix.trusted.language.reader import Clauses
from asymptotix.trusted.language.writing import written

TOPICS = {
    path.stem: path.read_text(encoding="utf-8").split("%% ")[1:] for path in Path(__file__).parent.glob("steps/*")
}
CASES = [
    pytest.param(case.partition("\n")[2], id=f"{topic}-{case.split()[0]}")
    for topic in sorted(TOPICS)
    for case in TOPICS[topic]
]


@pytest.fixture
def claims(tmp_path, case):
    (tmp_path / "p.tex").write_text(case, encoding="utf-8")
    return [lemma.question.outline.claim for lemma in read_paper(tmp_path / "p.tex").lemmas.values()]


def through_text(claim):
    text = written(claim.hypotheses, claim.conclusion, known_calls(ARITIES))
    return read_outline(Clauses(text.statement, where=[text.where])).claim


def content(*claims):
    """What is claimed and assumed, but for bound names and the order of commuting parts and quantifiers."""
    conclusions = [shape(part) for claim in claims for part in conjuncts(opened(claim.conclusion))]
    hypotheses = (opened(part) for claim in claims for part in with_integers(claim).hypotheses)
    return conclusions, {shape(part) for hypothesis in hypotheses for part in conjuncts(hypothesis)}


def scopes(claims):
    return {(claim.limit, claim.depends_on) for claim in claims}


def test_each_topic_has_ten_cases():
    assert len(TOPICS) == 8
    assert min(map(len, TOPICS.values())) >= 10


@pytest.mark.parametrize("case", CASES)
def test_a_display_is_read_as_its_plain_twin(case, claims):
    let, where, steps = (re.findall(rf"^%{word} (.*)", case, re.MULTILINE) for word in ("let", "where", "step"))
    expected = [read_outline(Clauses(step, let, where)).claim for step in steps]
    assert content(*map(through_text, claims)) == content(*expected)
    assert scopes(claims) == scopes(expected)


@pytest.mark.parametrize("case", CASES)
def test_the_text_of_a_claim_reads_back(claims):
    for claim in claims:
        again = through_text(claim)
        is_renamed = again.free != claim.free  # as a sequence is that has the name of a function
        assert content(again) == content(through_text(again) if is_renamed else claim)
