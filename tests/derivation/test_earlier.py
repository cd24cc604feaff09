"""A lemma that stays open is tried again with the earlier ones whose shape fits it."""

import asymptotix as ax

WHERE = "x > 0, y > 0"


def test_an_earlier_lemma_is_found_and_becomes_an_edge():
    paper = ax.Derivation("powers")
    paper.claim("other", "exp(x) >= 1 + x")
    paper.claim("both", "x**y + y**x > 1", where=WHERE, hints=["split x < 1", "split y < 1"])
    paper.claim("use", "g(1)**g(2) + g(2)**g(1) + g(3)**2 > 1", let="sequence g", where="g(1) > 0, g(2) > 0")
    paper.claim("slip", "g(1)**g(2) + g(2)**g(1) > 3", let="sequence g", where="g(1) > 0, g(2) > 0")
    lemmas = ax.check_derivation(paper, jobs=1).lemmas
    assert (lemmas["use"].status, lemmas["use"].uses) == ("proved", ("both",))
    assert lemmas["slip"].status != "proved"
