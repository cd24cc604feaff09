"""A few lines of LaTeX as a paper, and what is read in it."""

from asymptotix.reading.paper.links import Reading
from asymptotix.reading.paper.loading import load
from asymptotix.reading.paper.scene import Paper, Scene
from asymptotix.refereeing.describing import reading_text
from asymptotix.refereeing.judging import plain_reading, what_is_given
from asymptotix.refereeing.premises import Premises
from asymptotix.trusted.language.writing import text_of

PREAMBLE = r"""\documentclass{book}\usepackage{amsmath,amssymb,amsthm}
\newtheorem{lemma}{Lemma}\newtheorem{assumption}{Assumption}\newtheorem{definition}{Definition}
\newcommand{\E}{\mathbb{E}}\newcommand{\R}{\mathbb{R}}\begin{document}
"""


def written(folder, body):
    (path := folder / "paper.tex").write_text(PREAMBLE + body + "\n\\end{document}\n", encoding="utf-8")
    return path


def scenes(folder, body):
    paper = Paper(load(written(folder, body)))
    return [Scene(paper, step) for step in paper.steps]


def text_read(scene):
    if given := what_is_given(scene.step):
        return f"given: {given}"
    reading = plain_reading(scene)
    if isinstance(reading, str) or reading.blind_side:
        return f"unread: {reading if isinstance(reading, str) else reading.blind_side}"
    return reading_text(reading)


def premises_read(scene):
    """The hypotheses that a proof of the step may use, and the earlier facts."""
    reading = plain_reading(scene)
    assert isinstance(reading, Reading), reading
    premises = Premises(scene, reading, set())
    hypotheses = premises.hypotheses()
    return [sorted(text_of(each.term) for each in found) for found in (hypotheses, premises.facts(hypotheses))]
