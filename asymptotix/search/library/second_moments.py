"""Finite second moments pass to sums, bounded multiples, conditional means and smooth functions."""

from asymptotix.search.library.entry import Entry

_TITLE = "the finite second moments"


def _for_both(
    name: str, statement: str, where: str, proof: str = "", let: str = "random vector X, Y"
) -> dict[str, Entry]:
    """For vectors, under the name with `_of_vectors`, and for numbers."""
    numbers = let.replace("random vector", "random")
    texts = [text.replace("norm(", "(").replace("dot(X, Y)", "X*Y") for text in (statement, where, proof)]
    return {
        name: Entry(_TITLE, texts[0], texts[1], numbers, texts[2]),
        f"{name}_of_vectors": Entry(_TITLE, statement, where, let, proof),
    }


_BOTH = "Integrable(norm(X)**2), Integrable(norm(Y)**2)"

SECOND_MOMENTS = {
    **_for_both(
        "square_of_two", "Integrable(norm(X + Y)**2)", _BOTH, "0 <= norm(X + Y)**2 <= 2*norm(X)**2 + 2*norm(Y)**2"
    ),
    **_for_both(
        "square_of_summand",
        "Integrable(norm(X)**2)",
        "Integrable(norm(X + Y)**2), Integrable(norm(Y)**2)",
        "Integrable(2*norm(X + Y)**2) and Integrable(2*norm(Y)**2)\n0 <= norm(X)**2 <= 2*norm(X + Y)**2 + 2*norm(Y)**2",
    ),
    **_for_both(
        "square_of_multiple",
        "Integrable(norm(Y*X)**2)",
        "Integrable(norm(X)**2), Abs(Y) <= c",
        "Integrable(c**2*norm(X)**2)\nnorm(Y*X)**2 == Y**2*norm(X)**2\n0 <= norm(Y*X)**2 <= c**2*norm(X)**2",
        let="random vector X; random Y",
    ),
    **_for_both(
        "product_of_squares",
        "Integrable(dot(X, Y))",
        _BOTH,
        "Integrable(norm(X)**2 + norm(Y)**2)\n-norm(X)**2 - norm(Y)**2 <= dot(X, Y) <= norm(X)**2 + norm(Y)**2",
    ),
    **_for_both("mean_of_square", "Integrable(X)", "Integrable(norm(X)**2)", "Integrable(norm(X))", "random vector X"),
    **_for_both(
        "square_given",
        "Integrable(norm(E(X | G))**2)",
        "Integrable(norm(X)**2)",
        "Integrable(X)\nnorm(E(X | G))**2 <= E(norm(X)**2 | G)",
        let="random vector X; sigma algebra G",
    ),
    "smooth_moments": Entry(
        _TITLE,
        "Integrable(norm(grad(f, X))**2) and Integrable(f(X))",
        "Smooth(f, L), Integrable(norm(X)**2)",
        "random vector X; vector x; function f(x)",
        """let o = 0*basis(1); let g = grad(f, o); let A = 2*norm(g)**2 + 2*L**2*norm(X)**2
        let B = Abs(f(o)) + norm(g)**2 + (1 + Abs(L))*norm(X)**2
        Integrable(A) and Integrable(B)
        norm(grad(f, X) - g) <= L*norm(X)
        norm(grad(f, X) - g)**2 <= L**2*norm(X)**2
        0 <= norm(grad(f, X))**2 <= 2*norm(g)**2 + 2*norm(grad(f, X) - g)**2
        -A <= norm(grad(f, X))**2 <= A
        Integrable(norm(grad(f, X))**2) by dominated(X = norm(grad(f, X))**2, Y = A)
        -L/2*norm(X)**2 <= f(X) - f(o) - dot(g, X) <= L/2*norm(X)**2
        -norm(g)**2 - norm(X)**2 <= dot(g, X) <= norm(g)**2 + norm(X)**2
        -B <= f(X) <= B
        Integrable(f(X)) by dominated(X = f(X), Y = B)""",
    ),
}
