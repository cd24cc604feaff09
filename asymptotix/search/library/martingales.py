"""Martingales. In each lemma, G(i) is what is known before round i; it need not grow with i."""

from asymptotix.search.library.entry import Entry

_WHOLE = "m in Integers, n in Integers"
_PROCESS = "random W(k); sigma algebra G(k)"
_TERMS = "random X(i); sigma algebra G(i); S(k) = Sum(X(i), (i, m, k))"
_LATER, _ROUNDS, _EACH = "(k, m, n - 1)", "(k, m - 1, n - 1)", "(i, m, n)"
_IS_SEEN = f"ForAll(ForAll(Measurable(W(j), G(k + 1)), (j, m, k)), {_LATER})"
_IS_ADAPTED = f"ForAll(ForAll(Measurable(X(j), G(i)), (j, m, i - 1)), {_EACH})"
_IS_TAME = f"{_WHOLE}, m - 1 <= n, {_IS_ADAPTED}, ForAll(AlmostSurely(E(exp(X(i)) | G(i)) <= 1), {_EACH})"
_SUMS_ARE_KNOWN = f"""ForAll(S(k + 1) == S(k) + X(k + 1), {_ROUNDS})
ForAll(ForAll(ForAll(Measurable(X(i), G(k + 1)), (i, m, j)), (j, m - 1, k)), {_ROUNDS})
ForAll(ForAll(Measurable(S(j), G(k + 1)), (j, m - 1, k)), {_ROUNDS})
ForAll(Measurable(S(k), G(k + 1)), {_ROUNDS})"""
_FROM_ONE = f"S(m - 1) == 0\nexp(S(m - 1)) == 1\nE(exp(S(m - 1))) == 1\n{_SUMS_ARE_KNOWN}"
_NEXT = "exponential_step(X = X(k + 1), Y = S(k), Z = S(k + 1), G = G(k + 1))"
_REACHED = "A(k) = Exists(W(j) >= a, (j, m, k))"
_CROSSING = f"""ForAll(Implies(A(k), A(k + 1)), {_LATER})
ForAll(Implies(A(k + 1) and not A(k), W(k + 1) >= a), {_LATER}) by first_passage(w(j) = W(j))
ForAll(Measurable(Indicator(A(k)), G(k + 1)), {_LATER})"""


def _squares(suffix: str, kind: str, square: str, cross: str) -> dict[str, Entry]:
    """`square` and `cross` have places for their arguments."""
    squared, title = square.format, "the orthogonality of martingale differences"
    moment, total = f"E({squared('X(i)')})", f"Sum(E({squared('X(i)')}), (i, m, {{}}))".format
    claim = (f"E({squared('S({0})')}) == " + total("{0}")).format
    step = Entry(
        title,
        f"E({squared('Z')}) == w",
        f"Measurable(Y, G), AlmostSurely(E(X | G) == 0), Z == Y + X, "
        f"E({squared('Y')}) == u, w == u + E({squared('X')})",
        f"{kind} X, Y, Z; sigma algebra G",
        f"""E({cross}) == 0
        {squared("Z")} == {squared("Y")} + 2*{cross} + {squared("X")}
        E({squared("Z")}) == E({squared("Y")}) + 2*E({cross}) + E({squared("X")})""",
    )
    values = f"X = X(k + 1), Y = S(k), Z = S(k + 1), G = G(k + 1), u = {total('k')}, w = {total('k + 1')}"
    whole = Entry(
        title,
        claim("n"),
        f"{_WHOLE}, m - 1 <= n, {_IS_ADAPTED}, ForAll(AlmostSurely(E(X(i) | G(i)) == 0), {_EACH}), "
        f"ForAll(Integrable({squared('X(i)')}), {_EACH})",
        _TERMS.replace("random", kind),
        f"""S(m - 1) == 0
        {squared("S(m - 1)")} == 0
        E({squared("S(m - 1)")}) == 0
        {total("m - 1")} == 0 by no_terms(a(i) = {moment})
        {_SUMS_ARE_KNOWN}
        ForAll({total("k + 1")} == {total("k")} + E({squared("X(k + 1)")}), {_ROUNDS}) by last_term(a(i) = {moment})
        ForAll(Implies({claim("k")}, {claim("k + 1")}), {_ROUNDS}) by orthogonal_step{suffix}({values})
        by induction""",
    )
    return {f"orthogonal_step{suffix}": step, f"martingale_squares{suffix}": whole}


def _crossing(name: str, title: str, value: str, op: str, statement: str, where: str, end: str) -> dict[str, Entry]:
    """`value` takes the event that the level is reached, and a variable. Its mean moves one way."""
    now, then, first = value.format("A(k)", "W(k)"), value.format("A(k + 1)", "W(k + 1)"), value.format("A(m)", "W(m)")
    old, middle, new = value.format("A", "W"), value.format("A", "Y"), value.format("B", "Y")
    step = Entry(
        title,
        f"Integrable(Y) and E({new}) {op} c",
        f"Integrable(W), E({old}) {op} c, AlmostSurely(E(Y | G) {op} W), Measurable((Indicator(A), W), G), "
        "Implies(A, B), Implies(B and not A, Y >= a)",
        "event A, B; random W, Y; sigma algebra G",
        f"""Integrable(Y)
        {new} {op} {middle}
        E({new}) {op} E({middle})
        E({middle} | G) {op} {old}
        E({middle}) {op} E({old})""",
    )
    start = "E(W(m))" if op == "<=" else "0"
    values = f"A = A(k), B = A(k + 1), W = W(k), Y = W(k + 1), G = G(k + 1), c = {start}"
    whole = Entry(
        title,
        statement,
        f"{_WHOLE}, m <= n, Integrable(W(m)), {_IS_SEEN}, {where}"
        f"ForAll(AlmostSurely(E(W(k + 1) | G(k + 1)) {op} W(k)), {_LATER})",
        f"{_PROCESS}; {_REACHED}",
        f"""Implies(A(m), W(m) >= a)
        E({first}) {op} {start}
        Implies(Integrable(W(n)), {end})
        {_CROSSING}
        ForAll(Implies(Integrable(W(k)) and E({now}) {op} {start}, \
            Integrable(W(k + 1)) and E({then}) {op} {start}), {_LATER}) \
            by {name}_step({values})
        Integrable(W(n)) and E({value.format("A(n)", "W(n)")}) {op} {start} by induction""",
    )
    return {f"{name}_step": step, name: whole}


def _drawn() -> Entry:
    return Entry(
        "the conditional law of the draw",
        f"Integrable(Y(J)) and AlmostSurely(E(Y(J) | G) == Sum(V(i), {_EACH}))",
        f"{_WHOLE}, J in Integers, m <= J <= n, ForAll(Measurable(Y(i), G), {_EACH}), "
        f"ForAll(AlmostSurely(Y(i)*P(J == i | G) == V(i)), {_EACH}), ForAll(Integrable(V(i)), {_EACH})",
        "random J, Y(i), V(i); sigma algebra G",
        f"""let Z(i) = Indicator(J == i)*Y(i)
        ForAll(Integrable(Z(i)) and AlmostSurely(E(Z(i) | G) == V(i)), {_EACH}) \
            by weighted_event(U = J == i, Y = Y(i), V = V(i))
        Sum(Indicator(i == J)*Y(i), {_EACH}) == Y(J) by one_term(a(i) = Y(i), j = J)
        Y(J) == Sum(Z(i), {_EACH})
        Integrable(Sum(Z(i), {_EACH}))
        E(Y(J)) == E(Sum(Z(i), {_EACH}))
        E(Y(J) | G) == E(Sum(Z(i), {_EACH}) | G) == Sum(E(Z(i) | G), {_EACH}) == Sum(V(i), {_EACH})""",
    )


def _tail(title: str, event: str) -> Entry:
    """`event` has a place for what happens up to a round, and one for that round."""
    totals = "S({0}) >= s and Sum(a(i), (i, m, {0})) <= M and Sum(v(i), (i, m, {0})) <= V".format
    end = "k" if "Exists" in event else "n"
    return Entry(
        title,
        "P(U) <= exp(t*M + V*c - t*s)",
        f"{_WHOLE}, m - 1 <= n, t >= 0, c >= 0, "
        f"ForAll(AlmostSurely(E(exp(t*X(i)) | G(i)) <= exp(t*a(i) + v(i)*c)), {_EACH}), "
        f"ForAll(ForAll(Measurable((X(j), a(j), v(j)), G(i)), (j, m, i - 1)), {_EACH}), "
        f"ForAll(Measurable((a(i), v(i)), G(i)), {_EACH}), Implies(U, {event.format(totals(end))})",
        f"{_TERMS}; random a(i), v(i); event U",
        f"""let Z(i) = t*X(i) - t*a(i) - v(i)*c; let T(k) = Sum(Z(i), (i, m, k)); let r = t*s - t*M - V*c
        ForAll(AlmostSurely(E(exp(Z(i)) | G(i)) <= 1), {_EACH}) \
            by compensated(X = t*X(i), Y = t*a(i) + v(i)*c, Z = Z(i), G = G(i))
        ForAll(T(k) == t*S(k) - t*Sum(a(i), (i, m, k)) - c*Sum(v(i), (i, m, k)), (k, m - 1, n))
        ForAll(Implies({totals("k")}, T(k) >= r), (k, m - 1, n))
        Implies(U, Exists(T(k) >= r, (k, m - 1, n))) at n
        P(Exists(T(k) >= r, (k, m - 1, n))) <= exp(-r) by exponential_crossing(X = Z, s = r)
        P(U) <= P(Exists(T(k) >= r, (k, m - 1, n))) by inclusion""",
    )


MARTINGALES = {
    "no_terms": Entry("an empty sum", "Sum(a(i), (i, m, m - 1)) == 0", "m in Integers", "function a(i)"),
    "last_term": Entry(
        "splitting the sum",
        "Sum(a(i), (i, m, k + 1)) == Sum(a(i), (i, m, k)) + a(k + 1)",
        "m in Integers, k in Integers, m - 1 <= k",
        "function a(i)",
    ),
    "first_passage": Entry(
        "the first passage",
        "w(k + 1) >= a",
        "m in Integers, k in Integers, Exists(w(j) >= a, (j, m, k + 1)), not Exists(w(j) >= a, (j, m, k))",
        "function w(j)",
        """ForAll(j <= k or j == k + 1, (j, m, k + 1))
        ForAll(Implies(j <= k, w(j) < a), (j, m, k + 1))
        ForAll(Implies(j == k + 1, w(j) == w(k + 1)), (j, m, k + 1))
        ForAll(Implies(w(j) >= a, w(k + 1) >= a), (j, m, k + 1))""",
    ),
    "weighted_event": Entry(
        "taking out what is known",
        "Integrable(Indicator(U)*Y) and AlmostSurely(E(Indicator(U)*Y | G) == V)",
        "Measurable(Y, G), AlmostSurely(Y*P(U | G) == V), Integrable(V)",
        "event U; random Y, V; sigma algebra G",
        """AlmostSurely(Y*E(Indicator(U) | G) == V)
        Integrable(Y*E(Indicator(U) | G))
        Integrable(Y*Indicator(U)) by known_factor(X = Indicator(U), Y = Y)
        E(Indicator(U)*Y | G) == Y*E(Indicator(U) | G)""",
    ),
    "drawn": _drawn(),
    "compensated": Entry(
        "taking out what is known",
        "AlmostSurely(E(exp(Z) | G) <= 1)",
        "Measurable(Y, G), AlmostSurely(E(exp(X) | G) <= exp(Y)), Z == X - Y",
        "random X, Y, Z; sigma algebra G",
        """exp(Z) == exp(-Y)*exp(X)
        0 <= E(exp(X) | G)
        0 <= exp(-Y)*E(exp(X) | G) <= 1
        Integrable(exp(-Y)*E(exp(X) | G))
        Integrable(exp(-Y)*exp(X)) by known_factor(X = exp(X), Y = exp(-Y))
        E(exp(Z)) == E(exp(-Y)*exp(X))
        E(exp(Z) | G) == exp(-Y)*E(exp(X) | G)""",
    ),
    "exponential_step": Entry(
        "taking out what is known",
        "AlmostSurely(E(exp(Z) | G) <= exp(Y)) and E(exp(Z)) <= 1",
        "Measurable(Y, G), E(exp(Y)) <= 1, AlmostSurely(E(exp(X) | G) <= 1), Z == Y + X",
        "random X, Y, Z; sigma algebra G",
        """exp(Z) == exp(Y)*exp(X)
        0 <= E(exp(X) | G)
        0 <= exp(Y)*E(exp(X) | G) <= exp(Y)
        Integrable(exp(Y)*E(exp(X) | G))
        Integrable(exp(Y)*exp(X)) by known_factor(X = exp(X), Y = exp(Y))
        E(exp(Z)) == E(exp(Y)*exp(X))
        E(exp(Z) | G) == exp(Y)*E(exp(X) | G)
        E(exp(Z) | G) <= exp(Y)
        E(exp(Z)) <= E(exp(Y))""",
    ),
    "exponential_supermartingale": Entry(
        "the exponential supermartingale",
        "E(exp(S(n))) <= 1",
        _IS_TAME,
        _TERMS,
        f"""{_FROM_ONE}
        ForAll(Implies(E(exp(S(k))) <= 1, E(exp(S(k + 1))) <= 1), {_ROUNDS}) by {_NEXT}
        by induction""",
    ),
    **_crossing(
        "ville",
        "Ville's inequality",
        "a*Indicator({0}) + (1 - Indicator({0}))*{1}",
        "<=",
        "a*P(A(n)) <= E(W(m))",
        "W(n) >= 0, ",
        "a*P(A(n)) <= E(a*Indicator(A(n)) + (1 - Indicator(A(n)))*W(n))",
    ),
    **_crossing(
        "doob",
        "Doob's maximal inequality",
        "Indicator({0})*({1} - a)",
        ">=",
        "a*P(A(n)) <= E(Indicator(A(n))*W(n))",
        "",
        "E(Indicator(A(n))*(W(n) - a)) == E(Indicator(A(n))*W(n)) - a*P(A(n))",
    ),
    "ville_for_ever": Entry(
        "Ville's inequality",
        "P(Exists(W(j) >= a, (j, m, oo))) <= E(W(m))/a",
        "m in Integers, a > 0, Integrable(W(m)), ForAll(W(k) >= 0, (k, m, oo)), "
        "ForAll(ForAll(Measurable(W(j), G(k + 1)), (j, m, k)), (k, m, oo)), "
        "ForAll(AlmostSurely(E(W(k + 1) | G(k + 1)) <= W(k)), (k, m, oo))",
        f"{_PROCESS}; {_REACHED}",
        """ForAll(a*P(A(t)) <= E(W(m)), (t, m, oo)) by ville(n = t, W = W, G = G, m = m, a = a)
        ForAll(P(A(t)) <= E(W(m))/a, (t, m, oo))
        by increasing_union(W(i) = W(i) >= a, s = m, c = E(W(m))/a)""",
    ),
    "exponential_crossing": Entry(
        "Ville's inequality",
        "P(Exists(S(k) >= s, (k, m - 1, n))) <= exp(-s)",
        _IS_TAME,
        _TERMS,
        f"""{_FROM_ONE}
        Implies(Exists(S(k) >= s, (k, m - 1, n)), Exists(exp(S(k)) >= exp(s), (k, m - 1, n)))
        P(Exists(S(k) >= s, (k, m - 1, n))) <= P(Exists(exp(S(k)) >= exp(s), (k, m - 1, n))) by inclusion
        ForAll(E(exp(S(k))) <= 1, {_ROUNDS}) by exponential_supermartingale(n = k, m = m, X = X, G = G)
        ForAll(AlmostSurely(E(exp(S(k + 1)) | G(k + 1)) <= exp(S(k))), {_ROUNDS}) by {_NEXT}
        exp(s)*P(Exists(exp(S(k)) >= exp(s), (k, m - 1, n))) <= E(exp(S(m - 1))) \
            by ville(W(k) = exp(S(k)), a = exp(s), m = m - 1, n = n, G = G)
        exp(s)*P(Exists(exp(S(k)) >= exp(s), (k, m - 1, n))) <= 1
        P(Exists(exp(S(k)) >= exp(s), (k, m - 1, n))) <= exp(-s)""",
    ),
    "martingale_tail": _tail("the Chernoff bound for martingales", "{}"),
    "maximal_tail": _tail("the maximal Chernoff bound for martingales", "Exists({}, (k, m - 1, n))"),
    **_squares("", "random", "{}**2", "Y*X"),
    **_squares("_of_vectors", "random vector", "norm({})**2", "dot(Y, X)"),
}
