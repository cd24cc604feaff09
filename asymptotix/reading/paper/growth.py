"""Relations between orders of growth: their limit, their constant, and orders that stand on the left."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from asymptotix.reading.latex.atoms import Atom
from asymptotix.reading.latex.binders import read_approach
from asymptotix.reading.latex.letters import FURTHER_ORDERS, ORDER_SIGNS
from asymptotix.reading.latex.notation import OTHER
from asymptotix.reading.latex.relations import Step, step_between
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.clauses import Stance
from asymptotix.reading.paper.grammar import PaperGrammar
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.printed import latex_of, runs_in
from asymptotix.reading.paper.scene import Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.uses import heads_in
from asymptotix.trusted.language.combining import related
from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import all_of, compare
from asymptotix.trusted.language.terms import BINDING, INFINITY, Term, add, make, mul, symbol
from asymptotix.trusted.language.vocabulary.orders import NOTATION

_GROWING = ("n", "T", "N", "t", "k", "m")
_INCLUSIONS = (r"\subseteq", r"\subset")


def prints_order(atoms: list[Atom]) -> bool:
    pairs = (pair for run in runs_in(atoms) for pair in pairwise(run))
    return any(atom.text in (*ORDER_SIGNS, *FURTHER_ORDERS) and after.kind == "bracket" for atom, after in pairs)


def as_equality(sign: Atom, right: list[Atom]) -> Atom:
    r"""Before an order, \in and \subseteq say what = does."""
    is_inclusion = sign.is_sign("in") or (sign.is_sign(OTHER) and sign.closer in _INCLUSIONS)
    return replace(sign, text="=", closer="") if is_inclusion and prints_order(right) else sign


def stated_limit(scene: Scene, grammar: PaperGrammar, sign: Atom) -> tuple[Approach | None, tuple[Scoped, ...]]:
    """The limit on the sign or in the text, with the statement that gives it."""
    if sign.sub:
        return read_approach(sign.sub, grammar, sign.place), ()
    names = set(scene.names)
    for _ in range(2):
        names |= {used for name in names for each in scene.definitions(name)[:1] for used in each.statement.names}
    about = dict.fromkeys(each for name in sorted(names) for each in scene.about(name))
    stated = [each for each in about if each.statement.is_limit and each.is_hypothesis]
    stated = [each for each in stated if each.is_sure_at(scene.position) or each in scene.ranges]
    stated = [each for each in stated if heads_in(each.statement.atoms[:1]) <= names]
    if len({latex_of(each.statement.atoms) for each in stated}) > 1:
        refuse(sign.place, "a limit in several variables is not read")
    return (read_approach(stated[0].statement.atoms, grammar, sign.place), (stated[0],)) if stated else (None, ())


def guessed_limit(term: Term) -> Approach | None:
    name = next((name for name in _GROWING if name in term.free), None)
    return Approach.to(symbol(name), INFINITY, 0) if name else None


def _added_orders(side: Term) -> tuple[Term, list[tuple[str, Term]]]:
    """A side as a main part, and the O-terms and o-terms that are added to it, each with its factors inside."""
    main, orders = list[Term](), list[tuple[str, Term]]()
    for summand in side.summands:
        hidden = [factor for factor in summand.factors if has_order_term(factor)]
        scale = [factor for factor in summand.factors if not has_order_term(factor)]
        if not hidden:
            main.append(summand)
        elif len(hidden) == 1 and hidden[0].head in ("O", "SmallO") and not has_order_term(hidden[0].argument):
            orders.append((hidden[0].head, mul(*scale, hidden[0].argument)))
        elif len(hidden) == 1 and hidden[0].head == "add":
            inner, more = _added_orders(add(*(mul(*scale) * part for part in hidden[0].args)))
            main, orders = [*main, inner], orders + more
        else:
            refuse("", "an order on the left is read only if it is added, or multiplied by a formula")
    return add(*main), orders


def between_orders(left: Term, sign: Atom, right: Term, approach: Approach | None) -> list[Step]:
    """f + O(g) = h + O(r) says that every function of the first form has the second."""
    equals = replace(sign, text="=")
    if sign.is_sign("=") and left.head == right.head in ("Theta", "Omega") and not has_order_term(left.argument):
        return [step_between(left.argument, equals, right, approach)]
    (main, orders), (_, allowed) = _added_orders(left), _added_orders(right)
    if not sign.is_sign("=", "<=") or len(allowed) != 1:
        refuse(sign.place, "an order on the left is read only against one order on the right")
    ((head, size),) = allowed
    steps = [step_between(main, sign, right, approach)]
    for own, order in orders:
        steps.append(step_between(order, equals, make("O" if own == "SmallO" else head, size), approach))
    return steps


def _outer_orders(term: Term) -> Iterator[Term]:
    if term.head in NOTATION:
        yield term
    elif has_order_term(term):
        if term.head in BINDING:
            refuse("", "an order under a sum, a mean or the like is not read")
        yield from (order for arg in term.args for order in _outer_orders(arg))


def _with_values(term: Term, values: Iterator[Term]) -> Term:
    if term.head in NOTATION:
        return next(values)
    return term.with_args([_with_values(arg, values) for arg in term.args]) if has_order_term(term) else term


def with_shared_orders(left: Term, op: str, right: Term, grammar: PaperGrammar) -> Term:
    """A claim with no orders that implies the step, if the two sides have the same kinds of orders in the same row.

    The sizes of each pair are equal, and the sides compare whichever number stands for both members of the pair.
    """
    own, others = list(_outer_orders(left)), list(_outer_orders(right))
    pairs = list(zip(own, others, strict=False))
    if not own or [order.head for order in own] != [order.head for order in others]:
        refuse("", "the two sides do not have the same orders")
    if any(first != second and has_order_term(first.args[0] + second.args[0]) for first, second in pairs):
        refuse("", "an order within an order is not read")
    texts = (rf"\text{{order term {count}}}" for count in range(1, len(own) + 1))
    values = [symbol(grammar.setting.made_up("part", text)) for text in texts]
    parts = [compare(first.args[0], "==", second.args[0]) for first, second in pairs if first != second]
    sides = [_with_values(side, iter(values)) for side in (left, right)]
    return all_of(*parts, *([] if parts and sides[0] == sides[1] else [related(sides[0], op, sides[1])]))


def with_hidden_factor(scene: Scene, left: Term, sign: Atom, right: Term) -> tuple[Term, Scoped] | None:
    """That there is a constant C such that f <= C g says that f is of the order of g."""
    small, large = (left, right) if sign.is_sign("<=", "<") else (right, left)
    for factor in large.factors if sign.is_sign("<=", ">=") else ():
        birth = scene.birth(factor.name) if factor.head == "symbol" else None
        rest = mul(*(other for other in large.factors if other != factor))
        if birth and _is_sought_constant(scene, factor.name, birth) and not (small + rest).has(factor):
            return related(small, "≲", rest), birth
    return None


def _is_sought_constant(scene: Scene, name: str, birth: Scoped) -> bool:
    passage = scene.step.passage
    is_claimed = birth.statement.stance is Stance.EXISTENT and birth.passage is passage
    is_alone = len([each for each in passage.statements if name in each.names and each.links]) == 1
    said = (each.statement for each in scene.hypotheses(name))
    is_free = all(each.names == {name} and "<" not in latex_of(each.atoms[1:2]) for each in said)
    return is_claimed and is_alone and is_free and Quality.CONSTANT in scene.qualities(name)
