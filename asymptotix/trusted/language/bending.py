"""Properties of an explicit function that its derivatives along lines show.

Let f be analytic along every line, with derivatives f' and f'' in the direction h. If `f'' >= m*norm(h)**2`, it is
m-strongly convex, and it stays so when multiples `c*Abs(a)` of affine functions with c >= 0 are added. If
`Abs(f'') <= L*norm(h)**2`, its gradient is L-Lipschitz. If `f'**2 <= G**2*norm(h)**2`, it is G-Lipschitz, and so is a
continuous function that agrees at each point with one of finitely many such.

Each function here returns True only if the property holds, and may raise `NoAnswer`.
"""

from itertools import product

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.models import Model, Scalars
from asymptotix.trusted.language.terms import Term, add, number, split_coefficient

_MAX_KINKS = 3


def _apart_from_kinks(model: Model, scalar: Term, unknowns: Scalars) -> tuple[Term, list[tuple[Term, Term]]]:
    """The other summands, and the c and a of each `c*Abs(a)` with a affine."""
    others, kinks = list[Term](), list[tuple[Term, Term]]()
    for summand in scalar.summands:
        match split_coefficient(summand):
            case coefficient, (Term(head="Abs", args=(inside,)),):
                _, bend, _ = model.along_lines(inside, unknowns)
                if len(kinks) == _MAX_KINKS or not model.follows((), Relation(bend, "==")):
                    raise NoAnswer("a kink is not that of an affine function")
                kinks.append((number(coefficient), inside))
            case _:
                others.append(summand)
    return add(*others), kinks


def is_convex(model: Model, scalar: Term, unknowns: Scalars, modulus: Term) -> bool:
    rest, kinks = _apart_from_kinks(model, scalar, unknowns)
    _, bend, square = model.along_lines(rest, unknowns)
    return model.follows((), *(Relation(c, ">=") for c, _ in kinks), Relation(bend, ">=", modulus * square))


def is_smooth(model: Model, scalar: Term, unknowns: Scalars, constant: Term) -> bool:
    _, bend, square = model.along_lines(scalar, unknowns)
    return model.follows((), Relation(bend, "<=", constant * square), Relation(-bend, "<=", constant * square))


def is_lipschitz(model: Model, scalar: Term, unknowns: Scalars, constant: Term) -> bool:
    rest, kinks = _apart_from_kinks(model, scalar, unknowns)
    for signs in product((1, -1), repeat=len(kinks)):
        piece = add(rest, *(sign * c * inside for sign, (c, inside) in zip(signs, kinks, strict=True)))
        slope, _, square = model.along_lines(piece, unknowns)
        if not model.follows((), Relation(constant, ">="), Relation(slope**2, "<=", constant**2 * square)):
            return False
    return True
