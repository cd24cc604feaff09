"""The symbolic calls. Every formula may be text or a SymPy object; `where` gives conditions on the symbols."""

from collections.abc import Mapping
from typing import Any

from asymptotix.errors import InputError, NoAnswer
from asymptotix.reading.inputs import Inputs, with_clauses
from asymptotix.reading.meaning import as_meant, chain_as_meant, outline_as_meant
from asymptotix.results.orders import OrderBound
from asymptotix.results.verdicts import BestConstant, Expansion, MellinTransform, Value, Verdict
from asymptotix.runtime.client import DEFAULT_TIMEOUT, run
from asymptotix.search.library import LIBRARY
from asymptotix.search.steering.hints import Hint
from asymptotix.search.steering.outlines import Outline, read_outline
from asymptotix.trusted.kernel.claims import claim_of, has_order_term
from asymptotix.trusted.kernel.outcomes import Json, Outcome
from asymptotix.trusted.kernel.statements import BigO
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, free_in
from asymptotix.trusted.language.terms import ZERO, Term, make

MAX_TERMS = 100


def check(
    statement: Any,
    *,
    where: Any = "",
    limit: str | None = None,
    hints: Any = (),
    let: Any = None,
    proof: Any = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Verdict:
    """Prove or refute a relation, or a chain of relations, at every point that `where` allows.

    With `limit`, such as "n -> oo", the statement has the form `f == g + O(r)`. `hints` steer the search, in order.
    `let` declares vectors, functions, sets and random variables, and `proof` is an outline of the steps.
    """
    statement, where, limit, let = with_clauses(statement, where, limit, let)
    if let is not None or proof is not None:
        refuse_mixed(limit, hints)
        outline = read_outline(statement, where, let, proof, {}).given()
        return check_outline(outline_as_meant(outline, timeout), {}, timeout, {})
    inputs = Inputs()
    chain = inputs.statement(statement)
    approach = inputs.approach(limit) if limit else None
    hypotheses = inputs.hypotheses(where)
    return check_terms(chain, approach, hypotheses, timeout, inputs.symbols, inputs.hints(hints))


def lemma(name: str, *, timeout: float = DEFAULT_TIMEOUT) -> Verdict:
    """A standard lemma, such as "hoeffding", with its conditions and its proof."""
    if name not in LIBRARY:
        raise InputError(f"there is no standard lemma {name!r}; there are {', '.join(LIBRARY)}")
    return check_outline(LIBRARY[name].outline, {}, timeout, {})


def refuse_mixed(limit: Any, hints: Any) -> None:
    if limit or hints:
        raise InputError(
            "a claim with `let` or `proof` takes no limit and no hints; prove that part alone, and cite it"
        )


def _outcome(task: str, *arguments: Any, timeout: float) -> Outcome:
    """A claim always gets a status: with no answer, it is undecided."""
    try:
        return run(task, *arguments, timeout=timeout)
    except NoAnswer as error:
        return Outcome("undecided", account=f"No verdict: {error}.")


def check_outline(
    outline: Outline, sources: Mapping[str, tuple[str, Json]], timeout: float, symbols: dict[str, Any]
) -> Verdict:
    """`sources` has the title and certificate of each lemma that the outline cites, other than the standard ones."""
    outcome = _outcome("general", outline, sources, timeout=timeout)
    return Verdict(outline.claim, (), outcome, symbols)


def check_terms(
    chain: Conditions,
    approach: Approach | None,
    hypotheses: Conditions,
    timeout: float,
    symbols: dict[str, Any],
    hints: tuple[Hint, ...] = (),
) -> Verdict:
    chain, hypotheses = chain_as_meant(chain, hypotheses, timeout, approach)
    claim = claim_of(chain, approach and _sided(approach, hypotheses))
    for link in chain:
        if approach is not None and approach.variable.name not in link.free:
            raise InputError(f"the limit is in {approach.variable}, which does not occur in {link}")
    if hints and not isinstance(claim, Relation):
        raise InputError("hints apply to a single relation with no O-term")
    outcome = _outcome("check", claim, hypotheses, hints, timeout=timeout)
    return Verdict(claim, hypotheses, outcome, symbols)


def best_constant(statement: Any, constant: Any, *, where: Any = "", timeout: float = DEFAULT_TIMEOUT) -> BestConstant:
    """The least or greatest value of a constant for which an inequality holds at every point that `where` allows."""
    inputs = Inputs()
    chain, name = inputs.statement(statement), inputs.symbol(constant, "the constant")
    if (
        len(chain) != 1
        or chain[0].op not in _FLIPPED
        or name.name not in chain[0].free
        or has_order_term(chain[0].difference)
    ):
        raise InputError(f"the statement must be one inequality, in which {name} occurs")
    chain, hypotheses = chain_as_meant(chain, inputs.hypotheses(where, bound=(name,)), timeout)
    if name.name in free_in(hypotheses):
        raise InputError(f"the conditions cannot restrict {name}, whose best value is sought")
    return BestConstant(
        None, hypotheses, run("best_constant", chain[0], name, hypotheses, timeout=timeout), inputs.symbols
    )


def big_o(
    expr: Any, order: Any, *, where: Any = "", depends_on: Any = (), timeout: float = DEFAULT_TIMEOUT
) -> OrderBound:
    """Find a C such that `Abs(expr) <= C*order` at every point that `where` allows, or show that there is none.

    C may depend only on the symbols in `depends_on`.
    """
    inputs = Inputs()
    claim = BigO(inputs.term(expr), inputs.order(order), symbols_of(inputs, depends_on))
    return big_o_terms(claim, inputs.hypotheses(where), timeout, inputs.symbols)


def symbols_of(inputs: Inputs, given: Any) -> tuple[Term, ...]:
    """The symbols in text such as "a, b", or in a collection, in alphabetical order."""
    if isinstance(given, str):
        given = given.replace(",", " ").split()
    items = given if isinstance(given, list | tuple | set | frozenset) else [] if given is None else [given]
    return tuple(sorted({inputs.symbol(item, "each entry of depends_on") for item in items}, key=str))


def big_o_terms(claim: BigO, hypotheses: Conditions, timeout: float, symbols: dict[str, Any]) -> OrderBound:
    if has_order_term(claim.order):
        raise InputError(f"write the order as one formula, such as n*log(n), not as {claim.order}")
    (function, order), hypotheses = as_meant([claim.function, claim.order], hypotheses, timeout)
    claim = BigO(function, order, claim.depends_on)
    for name in claim.depends_on:
        if name.name not in claim.function.free | claim.order.free | free_in(hypotheses):
            raise InputError(f"depends_on names {name}, which occurs in neither the formulas nor the conditions")
    outcome = _outcome("big_o", claim, hypotheses, timeout=timeout)
    return OrderBound(claim, hypotheses, outcome, symbols)


def _sided(approach: Approach, hypotheses: Conditions) -> Approach:
    """The limit from one side only, if a condition such as `x > 0` excludes the other."""
    variable, point = approach.variable, approach.point
    for side, ops in ((1, (">", ">=")), (-1, ("<", "<="))):
        forms = [Relation(variable, op, point) for op in ops] + [Relation(point, _FLIPPED[op], variable) for op in ops]
        if approach.side == 0 and any(form in hypotheses for form in forms):
            return Approach(variable, point, side)
    return approach


_FLIPPED = {">": "<", ">=": "<=", "<": ">", "<=": ">="}


def evaluate(expr: Any, *, where: Any = "", timeout: float = DEFAULT_TIMEOUT) -> Value:
    """A proved closed form for a formula with integrals, sums, derivatives, limits, transforms or residues."""
    inputs = Inputs()
    term = inputs.term(expr)
    return evaluate_terms(term, inputs.hypotheses(where), timeout, inputs.symbols)


def evaluate_terms(term: Term, hypotheses: Conditions, timeout: float, symbols: dict[str, Any]) -> Value:
    (term,), hypotheses = as_meant([term], hypotheses, timeout)
    return Value(None, hypotheses, run("evaluate", term, hypotheses, timeout=timeout), symbols)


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
    positive = [form for op in (">", ">=") for form in (Relation(x, op, ZERO), Relation(ZERO, _FLIPPED[op], x))]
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
    outcome = run("expand", function, _sided(approach, hypotheses), extent, hypotheses, method, timeout=timeout)
    return Expansion(None, hypotheses, outcome, symbols)
