"""The symbolic calls. Every formula may be text or a SymPy object; `where` gives conditions on the symbols."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from asymptotix.errors import InputError, NoAnswer
from asymptotix.reading.inputs import Inputs
from asymptotix.reading.meaning import as_meant, claim_as_meant
from asymptotix.results.orders import OrderBound
from asymptotix.results.verdicts import BestConstant, Expansion, MellinTransform, Value, Verdict
from asymptotix.runtime.client import DEFAULT_TIMEOUT, run
from asymptotix.search.library import LIBRARY
from asymptotix.search.steering.outlines import Outline, Sources
from asymptotix.trusted.kernel.goals import goals_of, sided
from asymptotix.trusted.kernel.outcomes import Outcome
from asymptotix.trusted.kernel.statements import BigO, Fails, Holds
from asymptotix.trusted.language.claims import Claim
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, free_in
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import all_of, proposition_of
from asymptotix.trusted.language.sorts import spaces_in
from asymptotix.trusted.language.terms import ZERO, Term, make

MAX_TERMS = 100


def check(
    statement: Any,
    *,
    where: Any = "",
    let: Any = None,
    limit: str | None = None,
    depends_on: Any = None,
    hints: Any = (),
    proof: Any = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Verdict:
    """Prove or refute a statement, for all values of its symbols that `where` allows.

    `let` declares the names that are not real numbers. An order of growth holds near a `limit`, such as "n -> oo", or
    else with a constant that depends only on the symbols `depends_on`. `hints` and `proof` steer the search.
    """
    inputs = Inputs()
    outline = inputs.outline(
        statement, where=where, let=let, limit=limit, depends_on=depends_on, hints=hints, proof=proof
    )
    outline.claim.require_declared()
    return settle(outline, timeout, inputs.symbols)


def lemma(name: str, *, timeout: float = DEFAULT_TIMEOUT) -> Verdict:
    """A standard lemma, such as "hoeffding", with its conditions and its proof."""
    if name not in LIBRARY:
        raise InputError(f"there is no standard lemma {name!r}; there are {', '.join(LIBRARY)}")
    return settle(replace(LIBRARY[name].outline, name=name), timeout)


def settle(
    outline: Outline,
    timeout: float,
    symbols: Mapping[str, Any] | None = None,
    sources: Sources | None = None,
) -> Verdict:
    """The one way from a claim to its verdict. A claim always gets a status: with no answer, it is undecided.

    `sources` has the title and certificate of each lemma that the outline cites, other than the standard ones.
    """
    outline = replace(outline, claim=claim_as_meant(outline.claim, timeout))
    try:
        outcome = run("settle", outline, dict(sources or {}), timeout=timeout)
    except NoAnswer as error:
        outcome = Outcome("undecided", account=f"No verdict: {error}.")
    verdict = verdict_of(outline.claim, outcome, symbols)
    verdict.asked = outline.claim
    return verdict


def verdict_of(claim: Claim, outcome: Outcome, symbols: Mapping[str, Any] | None = None) -> Verdict:
    *_, goal = goals_of(claim)
    assertion, where = goal.assertion, goal.where
    if outcome.steps:
        last = outcome.steps[-1]
        assert isinstance(last.statement, Holds | Fails)
        assertion, where = last.statement.claim, last.hypotheses
    return (OrderBound if isinstance(assertion, BigO) else Verdict)(assertion, where, outcome, symbols or {})


def claim_about_numbers(chain: Conditions, where: Conditions) -> Claim:
    return Claim(all_of(*map(proposition_of, chain))).under(map(proposition_of, where))


def best_constant(statement: Any, constant: Any, *, where: Any = "", timeout: float = DEFAULT_TIMEOUT) -> BestConstant:
    """The least or greatest value of a constant for which an inequality holds at every point that `where` allows."""
    inputs = Inputs()
    chain, name = inputs.statement(statement), inputs.symbol(constant, "the constant")
    if (
        len(chain) != 1
        or chain[0].op not in ("<", "<=", ">", ">=")
        or name.name not in chain[0].free
        or has_order_term(chain[0].difference)
    ):
        raise InputError(f"the statement must be one inequality, in which {name} occurs")
    (left, right), hypotheses = as_meant(
        [chain[0].left, chain[0].right], inputs.hypotheses(where, bound=(name,)), timeout
    )
    if name.name in free_in(hypotheses):
        raise InputError(f"the conditions cannot restrict {name}, whose best value is sought")
    return BestConstant(
        None,
        hypotheses,
        run("best_constant", Relation(left, chain[0].op, right), name, hypotheses, timeout=timeout),
        inputs.symbols,
    )


def big_o(
    expr: Any, order: Any, *, where: Any = "", depends_on: Any = (), timeout: float = DEFAULT_TIMEOUT
) -> OrderBound:
    """Find a C such that `Abs(expr) <= C*order` at every point that `where` allows, or show that there is none.

    C may depend only on the symbols in `depends_on`.
    """
    inputs = Inputs()
    claim = BigO(inputs.term(expr), inputs.order(order), inputs.symbols_in(depends_on))
    return big_o_terms(claim, inputs.hypotheses(where), timeout, inputs.symbols)


def big_o_terms(claim: BigO, hypotheses: Conditions, timeout: float, symbols: dict[str, Any]) -> OrderBound:
    if has_order_term(claim.order):
        raise InputError(f"write the order as one formula, such as n*log(n), not as {claim.order}")
    stated = Claim(make("Lesssim", make("Abs", claim.function), claim.order), depends_on=claim.depends_on).under(
        map(proposition_of, hypotheses)
    )
    verdict = settle(Outline(stated), timeout, symbols)
    assert isinstance(verdict, OrderBound)
    return verdict


def evaluate(expr: Any, *, where: Any = "", timeout: float = DEFAULT_TIMEOUT) -> Value:
    """A proved closed form for a formula with integrals, sums, derivatives, limits, transforms or residues."""
    inputs = Inputs()
    term = inputs.term(expr)
    return evaluate_terms(term, inputs.hypotheses(where), timeout, inputs.symbols)


def evaluate_terms(term: Term, hypotheses: Conditions, timeout: float, symbols: dict[str, Any]) -> Value:
    (term,), hypotheses = as_meant([term], hypotheses, timeout)
    return Value(None, hypotheses, run("evaluate", term, hypotheses, timeout=timeout), symbols)


def simplify(expr: Any, *, where: Any = "", let: Any = None, timeout: float = DEFAULT_TIMEOUT) -> Value:
    """A proved normal form for an expression in vectors and matrices, with its gradients and Hessians worked out."""
    inputs = Inputs()
    outline = inputs.outline(f"Defined({inputs.text(expr)})", where=where, let=let)
    outline.claim.require_declared()
    if outline.claim.conclusion.head != "Eq" or not spaces_in(outline.claim.conclusion):
        raise InputError("simplify takes one expression with a vector or a matrix in it; for numbers, use evaluate")
    outline = replace(outline, claim=claim_as_meant(outline.claim, timeout))
    return Value(None, (), run("simplify", outline, timeout=timeout), inputs.symbols)


def residue(expr: Any, variable: Any, at: Any, *, where: Any = "", timeout: float = DEFAULT_TIMEOUT) -> Value:
    """The residue of a function of a complex variable at a point, which may be symbolic."""
    inputs = Inputs()
    function, s = inputs.term(expr), inputs.symbol(variable, "the variable")
    point = inputs.term(at, "the point")
    if point.has(s):
        raise InputError(f"the point cannot depend on {s}")
    hypotheses = inputs.hypotheses(where, bound=(s,))
    return evaluate_terms(make("Residue", function, s, point), hypotheses, timeout, inputs.symbols)


def mellin(
    expr: Any, variable: Any = "x", argument: Any = "s", *, where: Any = "", timeout: float = DEFAULT_TIMEOUT
) -> MellinTransform:
    """The integral of `expr*variable**(argument - 1)` over the positive reals, and the strip where it converges."""
    inputs = Inputs()
    function, x, s = inputs.term(expr), inputs.symbol(variable, "the variable"), inputs.symbol(argument, "the argument")
    return mellin_terms(function, x, s, inputs.hypotheses(where, bound=(x, s)), timeout, inputs.symbols)


def mellin_terms(
    function: Term, x: Term, s: Term, hypotheses: Conditions, timeout: float, symbols: dict[str, Any]
) -> MellinTransform:
    if x == s or function.has(s):
        raise InputError(f"the transform's argument {s} must be a new symbol")
    (function,), hypotheses = as_meant([function], hypotheses, timeout)
    positive = [Relation(x, ">"), Relation(x, ">="), Relation(ZERO, "<", x), Relation(ZERO, "<=", x)]
    hypotheses = tuple(h for h in hypotheses if h not in positive)
    if free_in(hypotheses) & {x.name, s.name}:
        raise InputError(f"the conditions cannot restrict {x}, which runs over (0, oo), or {s}, whose strip is derived")
    return MellinTransform(None, hypotheses, run("mellin", function, x, s, hypotheses, timeout=timeout), symbols)


def expand(
    expr: Any,
    *,
    limit: str,
    order: Any = None,
    terms: int | None = None,
    where: Any = "",
    method: str = "",
    timeout: float = DEFAULT_TIMEOUT,
) -> Expansion:
    """The terms of a function near a limit that are not O(order), or else its first `terms` nonzero terms.

    `method` confines integrals, sums and coefficients to one family of methods, such as "mellin" or "laplace".
    """
    inputs = Inputs()
    function, approach = inputs.term(expr), inputs.approach(limit)
    extent = extent_of(inputs, order, terms)
    return expand_terms(function, approach, extent, inputs.hypotheses(where), timeout, inputs.symbols, method)


def extent_of(inputs: Inputs, order: Any, terms: Any) -> Term | int:
    if (order is None) == (terms is None):
        raise InputError("give either an order or a number of terms")
    if order is not None:
        return inputs.order(order)
    if isinstance(terms, bool) or not isinstance(terms, int) or not 1 <= terms <= MAX_TERMS:
        raise InputError(f"the number of terms must be a whole number from 1 to {MAX_TERMS}, not {terms!r}")
    return terms


def expand_terms(
    function: Term,
    approach: Approach,
    extent: Term | int,
    hypotheses: Conditions,
    timeout: float,
    symbols: dict[str, Any],
    method: str = "",
) -> Expansion:
    if isinstance(extent, Term):
        (function, extent), hypotheses = as_meant([function, extent], hypotheses, timeout, approach)
    else:
        (function,), hypotheses = as_meant([function], hypotheses, timeout, approach)
    if not function.has(approach.variable):
        raise InputError(f"the limit is in {approach.variable}, which does not occur in {function}")
    outcome = run("expand", function, sided(approach, hypotheses), extent, hypotheses, method, timeout=timeout)
    return Expansion(None, hypotheses, outcome, symbols)
