"""That a mean exists, since its integrand is linear in what is known to be integrable."""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.premises import Answers, Bench
from asymptotix.search.general.linear.statements import statements
from asymptotix.search.general.parts import subterms
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.trusted.kernel.rules import averages, measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import defined, shape, strict_parts
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ONE, ZERO, Term, make

_OF_VECTORS = ("dot", "norm", "Apply", "MatMul", "Outer", "Transposed", "Trace", "FrobeniusNorm")


def _as_stated(reasoner: Reasoner, mean: Term) -> Fact | None:
    """A quantified fact may speak of it."""
    for statement in statements(reasoner, ("Eq", "Le", "Ge", "Lt", "Gt")):
        means = (part for part in strict_parts(statement.claim) if part.head == "Mean" and statement.variables)
        for found in filter(None, (statement.fits(pattern, mean) for pattern in means)):
            with suppress(NoAnswer):
                return reasoner.remember(statement.at(reasoner, found))
    return None


def _like(reasoner: Reasoner, mean: Term, other: Term) -> Fact:
    """From the mean of the same integrand in another form."""
    return reasoner.apply(measures.mean_linearity, mean, ((ONE, other),), ZERO)


def _by_steps(reasoner: Reasoner, span: Span, mean: Term) -> Fact:
    """Each part is taken as far apart as it must be."""
    if (fact := reasoner.recall(defined(mean))) is not None:
        return fact
    body = span.body(mean)
    if not body.has(span.variable) and span.is_probability:
        return reasoner.apply(measures.mean_linearity, mean, (), body)
    return reasoner.apply(averages.linear_image, mean)


def of_mean(reasoner: Reasoner, body: Term, variable: Term, measure: Term) -> Fact | None:
    mean = Term("Mean", (body, variable, measure))
    span = reasoner.span_of(mean)
    body, x = span.body(mean), span.variable
    if fact := _as_stated(reasoner, mean):
        return fact
    if body.head == "dot" and body.args[0] == body.args[1]:
        square = span.over(make("norm", body.args[0]) ** 2)
        if fact := reasoner.recall(defined(square)) or _as_stated(reasoner, square):
            return _like(reasoner, mean, square)
    is_plain = sort_of(mean) == REAL and not any(part.head in _OF_VECTORS for part in subterms(body))
    if is_plain or span.is_finite:
        return None
    forms = Bench(Answers(reasoner.inside(x, span.inside), defined(body)), unfolds=False).forms
    known = [part for part, _ in reasoner.defined.values() if span.matches(part) and not part.has(x)]
    for other in (other for other in known if other.free == mean.free and sort_of(other) == sort_of(mean)):
        if forms.of(span.body(other)) == forms.of(body):
            return _like(reasoner, mean, other)
    varying = [arg for arg in body.args if arg.has(x)]
    is_linear = body.head in averages.MULTILINEAR and (
        len(varying) == 1 or (body.head == "mul" and len(varying) < len(body.args))
    )
    if is_linear or body.head in ("add", "Sum") or not body.has(x):
        with suppress(NoAnswer):
            return _by_steps(reasoner, span, mean)
    expanded = forms.normal(body)
    return (
        _like(reasoner, mean, span.over(expanded))
        if len(forms.of(body)) > 1 and shape(expanded) != shape(body)
        else None
    )
