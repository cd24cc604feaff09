"""What ties the lengths in a step together: Cauchy-Schwarz, the triangle inequality, and the norms of products."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, product

from asymptotix.display.outlines import CITED
from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.comparisons import pointwise
from asymptotix.search.general.facts import Fact, in_spaces
from asymptotix.search.general.linear.premises import Bench, by_word, function_of
from asymptotix.search.general.linear.statements import Premise, by_law
from asymptotix.search.general.matrices.definiteness import as_stated
from asymptotix.search.general.parts import distinct, subterms
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import axiom
from asymptotix.trusted.kernel.multilinear.words import Monomial, Word, as_power, scaled, total, word_term
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.language.operators import N, is_vector, kind_of, sort_of
from asymptotix.trusted.language.propositions import compare, components, shape
from asymptotix.trusted.language.sorts import REAL, Kind
from asymptotix.trusted.language.terms import HALF, ONE, Term, add, make

NORMS = ("norm", "FrobeniusNorm", "OperatorNorm")
_MAX_LENGTHS = 9
_MAX_SUMMANDS = 3


def inner(first: Term, second: Term) -> Term:
    if kind_of(first) is Kind.MATRIX:
        return make("Trace", make("MatMul", make("Transposed", first), second))
    return make("dot", first, second) if is_vector(first) else first * second


def length(term: Term) -> Term:
    """The root of its inner product with itself."""
    return make("norm" if is_vector(term) else "FrobeniusNorm", term)


def _halves(bench: Bench, word: Word) -> Iterator[Term]:
    """What an inner product or a trace may be the squared length of."""
    turns = [word] if word[0].head == "Row" else [word[k:] + word[:k] for k in range(len(word))]
    for turn in turns:
        middle, *after = turn[len(turn) // 2 :]
        base, exponent = as_power(middle)
        if len(turn) % 2 == 0:
            yield word_term((middle, *after), REAL)
        elif after and len(set(sort_of(base).spaces)) == 1 and _is_semidefinite(bench, base, exponent):
            yield word_term((make("MatPow", base, exponent / 2), *after), REAL)


def _is_semidefinite(bench: Bench, base: Term, exponent: Term) -> bool:
    if exponent != ONE:
        return bench.forms.holds(make("PositiveDefinite", base))
    return as_stated(bench.reasoner, make("PositiveSemidefinite", base)) is not None


def key_of(bench: Bench, term: Term) -> Hashable:
    match list(bench.forms.of(term).items()):
        case [(Monomial(numbers, _), coefficient)] if coefficient == 1:
            return numbers
    return None


def root_of(bench: Bench, atom: Term) -> Term | None:
    """The vector or matrix whose squared length an atom is."""
    halves = _halves(bench, bench.forms.words[atom]) if atom in bench.forms.words else ()
    return next((half for half in halves if key_of(bench, inner(half, half)) == {(atom, 1)}), None)


def _length_for(bench: Bench, part: Term) -> Term | None:
    """The norm that a part of a formula is, or is the square of."""
    match part.head, part.args:
        case head, _ if head in NORMS:
            return part
        case "dot", (u, v) if shape(u) == shape(v):
            return length(u)
        case "dot", (u, Term(head="Apply", args=(matrix, v))) if shape(u) == shape(v):
            base, exponent = as_power(matrix)
            heads = ["PositiveSemidefinite"] if exponent == ONE else []
            if any(as_stated(bench.reasoner, make(head, base)) for head in (*heads, "PositiveDefinite")):
                return length(make("Apply", make("MatPow", base, exponent * HALF), u))
    return None


def _pieces(norm: Term) -> Iterator[Term]:
    """The norms of the factors of a product, and of the summands if one of them is a product."""
    bases = [base for _, base in components(norm.argument)]
    if len(bases) > 1:
        if any(base.head in ("Apply", "MatMul", "Outer") for base in bases):
            yield from (make(norm.head, base) for base in bases)
    elif bases != [norm.argument]:
        yield make(norm.head, *bases)
    elif norm.argument.head in ("Apply", "MatMul", "Outer"):
        first, second = norm.argument.args
        yield make("norm" if is_vector(first) else "OperatorNorm", first)
        yield make("norm" if is_vector(second) else norm.head, second)
        if norm.head == "FrobeniusNorm" and not is_vector(first):
            yield from (make("FrobeniusNorm", first), make("OperatorNorm", second))


def lengths_in(bench: Bench, claims: Iterable[Term], atoms: Iterable[Term]) -> list[Term]:
    """The norms in some claims, once each. With an operator norm come those of the parts of products."""
    parts = [part for claim in claims for part in subterms(claim)]
    found = [norm for part in parts if (norm := _length_for(bench, part))]
    if any(norm.head == "OperatorNorm" for norm in found):
        products = (part for part in parts if part.head == "dot" and "Apply" in (arg.head for arg in part.args))
        found += [length(vector) for part in products for vector in part.args]
        found += [length(root) for atom in atoms if (root := root_of(bench, atom))]
        for norm in found:
            found += _pieces(norm)
    unique = {(norm.head, frozenset(bench.forms.of(norm).items())): norm for norm in reversed(distinct(found))}
    return [norm for norm in distinct(found) if norm in unique.values() and bench.forms.of(norm)][:_MAX_LENGTHS]


def sign_of(reasoner: Reasoner, norm: Term) -> Fact:
    """That a norm is not negative."""
    claim = compare(norm, ">=")
    if norm.head == "norm":
        return axiom(reasoner, "norm", u=norm.argument).restated(claim)
    bounds = by_law(reasoner, "frobenius_bound", A=norm.argument)
    if norm.head == "OperatorNorm":
        return bounds.restated(claim)
    return by_template(reasoner, "b >= 0", "0 <= a, a <= b", bounds, a=make("OperatorNorm", norm.argument), b=norm)


def _angle(reasoner: Reasoner, u: Term, v: Term, sign: Term) -> Fact:
    values = {"a": inner(u, v), "b": length(u) * length(v)}
    if is_vector(u):
        return by_template(reasoner, f"{sign}*a <= b", "-b <= a, a <= b", axiom(reasoner, "angle", u=u, v=v), **values)
    law = by_law(reasoner, "frobenius_angle", A=u, A2=v)
    return by_template(reasoner, f"{sign}*a <= b", "Abs(a) <= b", law, **values)


def angles(bench: Bench, norms: Sequence[Term], atoms: set[Term]) -> Iterator[Premise]:
    """For the pairs whose inner product has one of the atoms, other than a square."""
    for first, second in combinations(norms, 2):
        u, v = first.argument, second.argument
        if first.head == second.head != "OperatorNorm" and sort_of(u) == sort_of(v):
            own = [atom for monomial in bench.forms.of(inner(u, v)) for atom, _ in monomial.numbers]
            if own and all(atom in atoms for atom in own if atom in bench.forms.words):
                for sign in (ONE, -ONE):
                    claim = compare(sign * inner(u, v), "<=", first * second)
                    yield Premise(claim, partial(_angle, bench.reasoner, u, v, sign))


def coefficients_of(bench: Bench, whole: Term, parts: Sequence[Term]) -> list[Term] | None:
    """With which the parts add up to the whole. Each is read from a word that the later parts lack."""
    rest, waiting, found = bench.forms.of(whole), {part: by_word(bench.forms.of(part)) for part in parts}, {}
    if not {monomial.word for monomial in rest} <= {word for words in waiting.values() for word in words}:
        return None
    while waiting:
        options = (
            (part, word)
            for part, words in waiting.items()
            for word, coefficient in words.items()
            if list(coefficient) == [Monomial()] and sum(word in other for other in waiting.values()) == 1
        )
        part, word = next(options, (None, ()))
        if part is None or word not in (wanted := by_word(rest)):
            return None
        factor = scaled(wanted[word], 1 / waiting.pop(part)[word][Monomial()])
        rest = total([rest, scaled(bench.forms.times(factor, bench.forms.of(part)), -1)])
        found[part] = bench.forms.term(factor)
    return None if rest else [found[part] for part in parts]


def _scaled_norm(bench: Bench, head: str, coefficient: Term, part: Term) -> Fact:
    """That a coefficient comes out of a norm."""
    reasoner, size = bench.reasoner, size_of_number(bench.reasoner, coefficient)
    values = {"a": make(head, coefficient * part), "b": make(head, part), "c": coefficient}
    factor, sign = {coefficient: ("c", ", c >= 0"), -coefficient: ("-c", ", -c >= 0")}.get(size, ("Abs(c)", ""))
    if head == "OperatorNorm":
        facts, where = [by_law(reasoner, "norm_of_multiple", c=coefficient, A=part)], "a == Abs(c)*b"
    else:
        facts = [bench.concluded(compare(values["a"] ** 2, "==", coefficient**2 * values["b"] ** 2))]
        where = "a**2 == c**2*b**2, a >= 0, b >= 0"
    return by_template(reasoner, f"a == {factor}*b", where + sign, *facts, **values)


def _norm_of_sum(bench: Bench, head: str, u: Term, v: Term) -> Fact:
    reasoner = bench.reasoner
    if head == "OperatorNorm":
        return by_law(reasoner, "norm_of_sum", A=u, A2=v)
    whole, first, second = (make(head, part) for part in (u + v, u, v))
    angle = _angle(reasoner, u, v, ONE)
    squares = bench.concluded(compare(whole**2, "<=", (first + second) ** 2), [(angle.claim, 2 * ONE)], [angle])
    facts = squares, sign_of(reasoner, first), sign_of(reasoner, second)
    fact = by_template(reasoner, "a <= b + c", "a**2 <= (b + c)**2, b >= 0, c >= 0", *facts, a=whole, b=first, c=second)
    return fact.labelled(CITED + "the triangle inequality")


def _triangle(bench: Bench, claim: Term, head: str, pairs: list[tuple[Term, Term]]) -> Fact:
    multiples = [coefficient * part for coefficient, part in pairs]
    facts = [_norm_of_sum(bench, head, add(*multiples[:k]), multiples[k]) for k in range(1, len(pairs))]
    parts = [(fact.claim, ONE) for fact in facts]
    for coefficient, part in pairs:
        if coefficient != ONE:
            facts.append(fact := _scaled_norm(bench, head, coefficient, part))
            sign = ONE if claim.head == "Eq" else -ONE
            parts.append((fact.claim, function_of(coefficient, sign.__mul__)))
    return bench.concluded(claim, parts, facts)


def size_of_number(reasoner: Reasoner, coefficient: Term) -> Term:
    """Its absolute value, in the simplest form that is known."""
    signs = (signed for signed in (coefficient, -coefficient) if reasoner.attempt(compare(signed, ">=")))
    return next(signs, make("Abs", coefficient))


def triangles(bench: Bench, norms: Sequence[Term]) -> Iterator[Premise]:
    """Wherever one is the norm of a combination of a few of the others."""
    for norm in norms:
        others = [o.argument for o in norms if o is not norm and (o.head, sort_of(o.argument)) == _kind(norm)]
        for count in range(1, _MAX_SUMMANDS + 1):
            for parts in combinations(others, count):
                if coefficients := coefficients_of(bench, norm.argument, parts):
                    pairs = list(zip(coefficients, parts, strict=True))
                    bound = add(*(size_of_number(bench.reasoner, c) * make(norm.head, part) for c, part in pairs))
                    claim = compare(norm, "==" if count == 1 else "<=", bound)
                    yield Premise(claim, partial(_triangle, bench, claim, norm.head, pairs))


def _kind(norm: Term) -> tuple[str, object]:
    return norm.head, sort_of(norm.argument)


def _products_of(reasoner: Reasoner, first: Term, second: Term) -> Iterator[Premise]:
    """The bound on the product of what two norms measure, if it has one."""
    a, b = first.argument, second.argument
    fits = sort_of(a).spaces[-1] == sort_of(b).spaces[0]
    match first.head, second.head:
        case "OperatorNorm", "norm" if fits:
            claim = compare(make("norm", make("Apply", a, b)), "<=", first * second)
            yield Premise.by_law(reasoner, "stretching", claim, A=a, v=b)
        case "OperatorNorm", head if head != "norm" and fits:
            claim = compare(make(head, make("MatMul", a, b)), "<=", first * second)
            yield Premise.by_law(
                reasoner, "norm_of_product" if head == first.head else "frobenius_product", claim, A=a, B=b
            )
        case "norm", "norm":
            claim = compare(make("OperatorNorm", make("Outer", a, b)), "==", first * second)
            yield Premise.by_law(reasoner, "norm_of_outer_product", claim, u=a, v=b)


def products(bench: Bench, norms: Sequence[Term]) -> Iterator[Premise]:
    """What holds of operator norms, where it speaks of the norms at hand only."""
    reasoner, matrices = bench.reasoner, [norm.argument for norm in norms if norm.head == "OperatorNorm"]
    candidates: list[Premise] = []
    for matrix in matrices:
        norm, transposed = make("OperatorNorm", matrix), make("Transposed", matrix)
        claim = compare(make("OperatorNorm", transposed), "==", norm)
        candidates.append(Premise.by_law(reasoner, "norm_of_transpose", claim, A=matrix))
        claim = compare(make("FrobeniusNorm", matrix), ">=", norm)
        candidates.append(Premise.by_law(reasoner, "frobenius_bound", claim, A=matrix))
        if matrix.head == "Identity":
            theorem = in_spaces(reasoner.shared.standard("norm_of_identity"), {N: sort_of(matrix).spaces[0]})
            yield Premise.of(Fact.of(theorem))
    for first, second in product(norms, repeat=2) if matrices else ():
        candidates += _products_of(reasoner, first, second)
    at_hand = [bench.forms.of(norm) for norm in norms]
    yield from (premise for premise in candidates if bench.forms.of(premise.claim.args[0]) in at_hand)


def norm_of_total(bench: Bench, whole: Term) -> Fact:
    """The norm of a sum or a mean of vectors is at most that of their norms, by Cauchy-Schwarz with the whole."""
    reasoner = bench.reasoner
    span = reasoner.span_of(whole)
    member, size = span.body(whole), length(whole)
    sizes, products = span.over(length(member)), span.over(inner(member, whole))
    if (termwise := pointwise(reasoner, compare(products, "<=", size * sizes))) is None:
        raise NoAnswer("the terms do not compare")
    square = bench.concluded(compare(size**2, "<=", size * sizes), [(termwise.claim, ONE)], [termwise])
    sign = reasoner.apply(measures.positivity, sizes, False)
    fact = by_template(reasoner, "a <= b", "a**2 <= a*b, a >= 0, b >= 0", square, sign, a=size, b=sizes)
    return fact.labelled(CITED + "the triangle inequality")
