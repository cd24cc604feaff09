"""For each construct, true claims are never refuted, and their false twins are never proved."""

import pytest

import asymptotix as ax
from asymptotix.search.instances.trials import Trials
from asymptotix.trusted.analysis.language import ARITIES
from asymptotix.trusted.kernel.goals import sequent_of_claim
from asymptotix.trusted.language.claims import with_integers
from asymptotix.trusted.language.declarations import Declarations
from asymptotix.trusted.language.reader import Clauses, read_claim
from benchmarks.soundness import vocabulary
from benchmarks.soundness.vocabulary import LET, TOPICS

CLAIMS = [claim for claims in TOPICS.values() for claim in claims]
TRUE_ORDERS = [claim.text for claim in TOPICS["orders"] if claim.is_true]
TRUE_OTHERS = [claim.text for claim in CLAIMS if claim.is_true and claim.text not in TRUE_ORDERS]
# A search for a proof that fails is slow, so the campaign has the rest.
_STRIDE, _SECONDS = 5, 2


@pytest.mark.parametrize("text", [claim.text for claim in CLAIMS if claim.is_refutable])
def test_a_false_twin_is_refuted(text):
    assert ax.check(text, let=LET).status == "refuted"


@pytest.mark.parametrize("text", [claim.text for claim in CLAIMS if not (claim.is_true or claim.is_refutable)])
def test_a_false_twin_with_no_small_instance_is_not_proved(text):
    assert ax.check(text, let=LET, timeout=_SECONDS).status != "proved"


@pytest.mark.parametrize("text", TRUE_ORDERS + TRUE_OTHERS[::_STRIDE])
def test_a_true_claim_is_not_refuted(text):
    assert ax.check(text, let=LET).status != "refuted"


@pytest.mark.parametrize("text", TRUE_OTHERS)
def test_no_instance_refutes_a_true_claim(text):
    claim = with_integers(read_claim(Clauses(text, [LET]), ARITIES, {}, Declarations()))
    trials = Trials(sequent_of_claim(claim.hypotheses, claim.conclusion), {})
    assert trials.refutation(150) is None
    assert trials.examples


def test_the_campaign_notices_a_refutation_that_is_wrong():
    refuted = ax.check("A*B == B*A", let=LET)
    failure = refuted.outcome.steps[-1].statement
    true = ax.check("A + B == B + A", let=LET).claim
    assert vocabulary.fails_in(refuted.claim, failure.dimension, dict(failure.values)) is True
    assert vocabulary.fails_in(true, failure.dimension, dict(failure.values)) is False


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("s == O(t) or t == O(s) with an absolute constant", "`or` cannot join two orders"),
        ("not (s ≲ t)", "cannot be denied"),
        ("not (k == SoftO(1)) as k -> oo", "Õ cannot be denied"),
        ("Near(a(k) == SoftO(k), k -> oo)", "Õ cannot stand here"),
        ("let dimension d; norm(x) == O(1/d) as d -> oo", "d is the dimension"),
        ("ForAll(r/k == O(1/k), r) as k -> oo, where k >= r", "r is quantified"),
        ("Sum(trace(identity(k)), (k, 1, 3)) == 6", "k is the size of a space"),
        ("ForAll(norm(v, 0) <= n, n)", "n is the size of a space"),
        ("let T(k) = trace(identity(k)); T(2) == 2", "k is the size of a space"),
        ("Entropy(p) == 0", r"write entropy\(p\)"),
        ("Entropy(1/2) == 0", r"write entropy\(p\)"),
        ("Entropy(X | Y == 1) >= 0", "conditional on variables only"),
        ("norm(v) == v[1], where ForAll(v[j] >= 0, j, 1 <= j <= n)", "j is an index"),
        ("Sup(A[1, j], j) >= 0", "j is an index"),
        ("Measurable(X, F)", "a function lacks its arguments"),
        ("norm(x, 1) == 1, where x[i] >= 0", "about one value of i"),
        ("Min(a(i), (i, 1, 3)) >= 0, where a(i) >= 0", "about one value of i"),
        ("Implies(X >= 0, E(X | U) >= 0)", "about one outcome"),
    ],
)
def test_what_would_be_misread_is_refused(text, cause):
    with pytest.raises(ax.InputError, match=cause):
        ax.check(text, let=LET)
