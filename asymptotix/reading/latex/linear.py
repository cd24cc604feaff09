r"""Vectors and matrices as they are printed: norms, inner products, transposes, gradients, traces and the like."""

from dataclasses import replace

from asymptotix.reading.latex.atoms import GROUPING, NAMES, Atom, printed_word
from asymptotix.reading.latex.context import Context, Cursor, require_matching
from asymptotix.reading.latex.declared import (
    as_function,
    declared_name,
    kind_of_letter,
    lambda_of,
    mentions,
    stand_in_for,
)
from asymptotix.reading.latex.letters import indices_in, name_of
from asymptotix.reading.latex.sets import holding, sort_of_members
from asymptotix.reading.latex.tokens import refuse
from asymptotix.trusted.language.combining import (
    at_sort,
    called,
    checked,
    fitted_together,
    product,
    raised,
    sort_as_written,
    transposed,
)
from asymptotix.trusted.language.propositions import applied, shape
from asymptotix.trusted.language.sorts import REAL, Kind, sort_of_name, space_term
from asymptotix.trusted.language.terms import HALF, IMAGINARY_UNIT, MINUS_ONE, Term, make, number

MATRIX_NORMS = {
    **dict.fromkeys(("op", "2", "sp", "spec", "spectral"), "norm"),
    **dict.fromkeys(("F", "Fro", "fro", "Frob", "HS", "Frobenius"), "frobenius_norm"),
    **dict.fromkeys(("*", r"\star", "nuc", "nuclear"), "nuclear_norm"),
}
OF_MATRICES = {"tr": "trace", "Tr": "trace", "trace": "trace", "Trace": "trace", "det": "det", "diag": "diag"}
_TRANSPOSING = (r"\top", r"\intercal", r"\transp", "T_sf", "T_rm", "T_tt")
_IDENTITIES = ("I", "I_bf", "I_bm", "I_rm", "Id")
_PROJECTIONS = ("Pi", "P", "P_cal", "Proj", "proj", "pi")
_DECLARE = "declare what is a vector or a matrix, as in 'let vector x; matrix A'"


def with_transposition(base: Term, atom: Atom, context: Context) -> Term | None:
    r"""The base with a superscript \top or -\top, if it has one."""
    *signs, mark = atom.sup or []
    kind, is_inverse = sort_as_written(base).kind, len(signs) == 1 and signs[0].is_sign("-")
    if not mark.is_plain or (signs and not is_inverse):
        return None
    if kind is Kind.NUMBER and mark.kind == "unknown" and mark.text in _TRANSPOSING:
        refuse(atom.place, f"a number is transposed; {_DECLARE}")
    if kind is Kind.MATRIX and mark.is_letter("t", "H") and context.is_free_letter(mark.text):
        complaint = f"this may be a transposition; write ^\\top, or for a power mark 'let integer {mark.text}'"
        context.doubts.symbols.setdefault(mark.text, (atom.place, complaint))
    if kind is Kind.NUMBER or mark.text not in (*_TRANSPOSING, "T"):
        return None
    if kind is Kind.MATRIX and mark.text == "T":
        context.doubts.transposed = atom.place
    return transposed(raised(base, MINUS_ONE) if is_inverse else base)


def read_inner_product(reader: Cursor, bracket: Atom) -> Term:
    if not any(atom.is_sign(",", ";", "mid") for atom in bracket.inside):
        refuse(bracket.place, r"\langle ... \rangle is read only as an inner product, with a comma")
    first, second = fitted_together(reader.arguments(bracket, 2))
    if sort_as_written(first) == sort_as_written(second) == REAL:
        refuse(bracket.place, f"an inner product is taken of numbers; {_DECLARE}")
    if sort_as_written(first).kind is Kind.MATRIX:
        term = called("trace", [product([transposed(first), second])])
    else:
        term = checked(make("dot", first, second))
    if bracket.sub is not None:
        refuse(bracket.place, r"an inner product with a subscript is not read; write \langle x, Ay \rangle")
    return reader.raised(term, bracket)


def read_norm(reader: Cursor, bracket: Atom) -> Term:
    require_matching(bracket)
    term = reader.read(bracket.inside, bracket)
    if sort_as_written(term) == REAL:
        refuse(bracket.place, f"a norm is taken of a number; {_DECLARE}")
    if sort_as_written(term).kind is Kind.MATRIX:
        word = printed_word(bracket.sub) if bracket.sub else reader.context.vocabulary.matrix_norm
        if word not in MATRIX_NORMS:
            advice = r"write \|A\|_{\mathrm{op}} or \|A\|_F, or mark 'matrix-norm op' or 'matrix-norm F'"
            refuse(bracket.place, f"it is not clear which norm of a matrix this is; {advice}")
        size = called(MATRIX_NORMS[word], [term])
    else:
        size = _norm_of_vector(reader, term, bracket)
    return reader.raised(size, replace(bracket, sub=None))


def _norm_of_vector(reader: Cursor, vector: Term, bracket: Atom) -> Term:
    context, script, sort = reader.context, bracket.sub or [], sort_as_written(vector)
    norms = [part.argument for part in context.names.implied if part.head == "IsNorm"]
    norms = [norm for norm in norms if sort_of_name(norm.variable.name) == sort]
    is_dual = printed_word(script) in ("*", r"\star")
    if not script or is_dual:
        if len(norms) > 1 or (is_dual and not norms):
            refuse(bracket.place, "it is not clear which norm this is; declare just one, as in 'let norm N'")
        if not norms:
            return called("norm", [vector])
        return called("dual_norm", [norms[0], vector]) if is_dual else applied(norms[0], vector)
    found = declared_name(script[0], context) if len(script) == 1 else None
    for norm in (norm for norm in norms if found and context.names.symbols.get(found[0]) in norm.body.args):
        if script[0].is_plain:
            return applied(norm, vector)
    if script[0].is_letter("ell") and script[0].sub and len(script) == 1:
        script = script[0].sub
    index = reader.read(script, bracket)
    if sort_as_written(index).kind is Kind.MATRIX:
        return product([transposed(vector), index, vector]) ** HALF
    if index.value is not None and index.value < 1:
        refuse(bracket.place, f"with the subscript {index} this is no norm; write it as a sum")
    for name in sorted(index.free & (context.bound | context.names.running.keys()) - set("pqr")):
        refuse(bracket.place, f"this may be a norm that changes with {name}; write its matrix, or call an exponent p")
    for name in sorted(name for name in index.free if name not in tuple("pqr") and context.is_free_letter(name)):
        advice = f"declare 'let matrix {name}' for a weight, or 'let real {name}' for an exponent"
        refuse(bracket.place, f"it is not clear what {name} is in the subscript of a norm; {advice}")
    return called("norm", [vector] if index == number(2) else [vector, index])


def read_gradient(reader: Cursor, nabla: Atom) -> Term:
    function, bracket = reader.pop(), reader.pop()
    if not nabla.is_plain or function.kind not in NAMES or not bracket.is_bracket("("):
        refuse(nabla.place, r"a gradient is read as \nabla f(x) or \nabla f_t(x), with no script on \nabla")
    (point,) = reader.arguments(bracket, 1)
    gradient = called("grad", [as_function([function], sort_as_written(point), reader.context), point])
    return reader.raised(gradient, bracket)


def read_operator_with_subscript(reader: Cursor, atom: Atom) -> Term | None:
    r"""\Pi_K(x), \lambda_{\max}(A) or D_f(x, y). Their letters may also stand for something else."""
    context, bracket = reader.context, reader.peek()
    if atom.kind not in NAMES or not atom.sub or atom.primes or not context.names.has_vectors:
        return None
    if (name_of(atom) or "") in context.names.taken | context.vocabulary.defined:
        return None
    is_onto_set = kind_of_letter(atom.sub[0], context) is Kind.TRUTH
    if atom.text in _PROJECTIONS and is_onto_set and bracket.is_bracket("(", "[") and atom.sup is None:
        return _projection(reader, atom)
    if atom.is_letter("lambda") and atom.sub and bracket.is_bracket("(") and not bracket.is_spaced:
        return _eigenvalue(reader, atom)
    if atom.is_letter("D", "B", "D_cal", "B_cal") and atom.sub and atom.sup is None and bracket.is_bracket("("):
        found = declared_name(atom.sub[0], context)
        if found and found[1].written_parameters and len(bracket.inside) > 2 and not declared_name(atom, context):
            points = reader.arguments(reader.pop(), 2)
            function = as_function(atom.sub, sort_as_written(points[0]), context)
            return reader.raised(called("bregman", [function, *points]), bracket)
    return None


def read_linear(reader: Cursor, atom: Atom) -> Term | None:
    """A trace, a determinant or an identity, unless the paper has given its name another meaning."""
    context, bracket = reader.context, reader.peek()
    if atom.kind not in NAMES or atom.primes or not context.names.has_vectors or not context.is_free_letter(atom.text):
        return None
    if (name := name_of(atom)) and not context.is_free_letter(name):
        return None
    if atom.text in OF_MATRICES and atom.is_plain:
        is_enclosed = bracket.is_bracket(*GROUPING)
        (argument,) = reader.arguments(reader.pop(), 1) if is_enclosed else [reader.bare_argument(atom)]
        term = called(OF_MATRICES[atom.text], [argument])
        return _with_outer_power(reader, term, bracket) if is_enclosed else term
    return _identity(reader, atom) if atom.text in _IDENTITIES else None


def _with_outer_power(reader: Cursor, term: Term, bracket: Atom) -> Term:
    if bracket.sup is not None and term.head == "Trace" and len(bracket.inside) > 1:
        refuse(bracket.place, "tr(A)^n may be a power of the trace or of the matrix; add brackets")
    return reader.raised(term, bracket)


def _eigenvalue(reader: Cursor, atom: Atom) -> Term | None:
    bracket, word = reader.peek(), printed_word(atom.sub or [])
    is_named = word in ("max", "min")
    if declared_name(atom, reader.context) and not is_named:
        return None
    if not any(sort.spaces for sort in mentions(bracket.inside, reader.context)):
        return None
    matrix = reader.read(bracket.inside, bracket)
    if not is_named and not reader.context.vocabulary.has_eigenvalues:
        advice = r"if eigenvalues are numbered from the largest, mark 'standard lambda'"
        refuse(atom.place, rf"\lambda_i(A) may be a product, or an eigenvalue in either order; {advice}")
    rank = [] if is_named else [reader.read(atom.sub or [], atom)]
    term = called(f"lambda_{word}" if is_named else "eigenvalue", [matrix, *rank])
    return reader.raised(reader.raised(term, replace(atom, sub=None)), reader.pop())


def _projection(reader: Cursor, atom: Atom) -> Term:
    bracket = reader.pop()
    point = reader.read(bracket.inside, bracket)
    point = at_sort(point, sort_of_members(atom.sub or [], reader.context) or sort_as_written(point))
    stand_in = stand_in_for(sort_as_written(point))
    inside = holding(stand_in, atom.sub or [], reader.context, atom.place).condition
    return reader.raised(called("projection", [point, lambda_of(inside, stand_in)]), bracket)


def _identity(reader: Cursor, atom: Atom) -> Term | None:
    """With no size, it takes that of the matrix beside it, as `I` does in the plain syntax."""
    context = reader.context
    if atom.sub is None:
        context.doubts.identity = atom.place
        return reader.raised(IMAGINARY_UNIT, atom)
    runs = [atom.sub[:1], atom.sub[2:]] if len(atom.sub) == 3 and atom.sub[1].is_sign("*", ",") else [atom.sub]
    sizes = {shape(context.read(run, atom.place)) for run in runs if not any(part.kind != "letter" for part in run)}
    sizes = sizes or {shape(context.read(atom.sub, atom.place))}
    if indices_in(atom.sub) & context.bound:
        refuse(atom.place, "the size of an identity cannot be a bound variable")
    if len(sizes) != 1 or (space := context.names.spaces.get(sizes.pop())) is None:
        advice = "for an identity, declare a space of that size, as in 'let matrix A in R^(d, d)'"
        refuse(atom.place, f"the subscript of {atom.text} is no declared size; {advice}; or else declare {atom.text}")
    return reader.raised(make("Identity", space_term(space)), replace(atom, sub=None))
