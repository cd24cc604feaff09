"""One link as a proposition, in a setting that is made for it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf

from asymptotix.reading.latex.atoms import Atom
from asymptotix.reading.latex.binders import read_approach
from asymptotix.reading.latex.notation import ARROWS, COMPARISONS, OTHER
from asymptotix.reading.latex.relations import Step, one_sided, step_between
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.chains import trimmed
from asymptotix.reading.paper.chance import names_by_mean
from asymptotix.reading.paper.clauses import Stance
from asymptotix.reading.paper.grammar import PaperGrammar, Unread, cause_of, grammar_for
from asymptotix.reading.paper.kinds import Constraints, infer
from asymptotix.reading.paper.meanings import said_by
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.printed import every_atom, latex_of, sides_of
from asymptotix.reading.paper.scene import Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.setting import Setting, Trace
from asymptotix.reading.paper.uses import Key, heads_in
from asymptotix.trusted.language.combining import fitted_together, has_either_sign, related, sort_as_written
from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import TRUE, all_of, conjuncts
from asymptotix.trusted.language.sorts import REAL, Kind
from asymptotix.trusted.language.terms import INFINITY, Term, add, make, mul, symbol

Q = Quality
_OF_SORTS = re.compile("vector|matri|number")
_GROWING = ("n", "T", "N", "t", "k", "m")


@dataclass
class Reading:
    """`trace` is that of the link alone. `sources` gave its limit or its constant."""

    conclusion: Term
    grammar: PaperGrammar
    trace: Trace
    limit: Approach | None = None
    depends_on: tuple[Term, ...] | None = None
    sources: tuple[Scoped, ...] = ()
    blind_side: str = ""  # why both sides are wholly opaque, if they are

    @property
    def setting(self) -> Setting:
        return self.grammar.setting


def note_chance(scene: Scene, setting: Setting, atoms: list[Atom]) -> None:
    """Settle which new names of a formula are random. One that stands outside all its means is taken not to be."""
    found = [(name, mean) for name, mean in names_by_mean(atoms, scene.usage.notation) if name]
    outside, inside = ({name for name, mean in found if (mean is None) == is_outside} for is_outside in (True, False))
    for name in sorted((outside | inside) - setting.fixed - setting.random - setting.varying):
        if scene.is_random(name):
            setting.random.add(name)
        elif scene.is_constant(name):
            setting.fixed.add(name)
        elif name in outside:
            setting.fixed.add(name)
            setting.presumed.add(name)
        else:
            (
                setting.random
                if any(mean == setting.plain_mean for own, mean in found if own == name)
                else setting.varying
            ).add(name)


def _setting(scene: Scene, kinds: dict[Key, Kind], unfolds: Callable[[str], bool]) -> Setting:
    setting, atoms = (
        Setting(scene.usage, dict(kinds), scene.definitions, scene.qualities, unfolds),
        scene.statement.atoms,
    )
    everything, seen, waiting = list(atoms), set[str](), sorted(heads_in(atoms))
    parts = [atoms]
    while waiting:
        seen.add(name := waiting.pop())
        for definition in scene.definitions(name)[:1] if unfolds(name) else ():
            parts.append(sides_of(definition.statement.atoms)[0][1])
            everything += parts[-1]
            waiting += sorted(heads_in(parts[-1]) - seen - {*waiting})
    found = list(names_by_mean(everything, scene.usage.notation))
    subscripts = {mean for name, mean in found if not name}
    setting.has_means = bool(subscripts) or any(mean for _, mean in found)
    if len(subscripts) == 1:
        setting.plain_mean = subscripts.pop() or ""
    if setting.has_means:
        note_chance(scene, setting, atoms)
        for part in parts[1:]:
            _note_in_definition(scene, setting, part)
    return setting


def _note_in_definition(scene: Scene, setting: Setting, atoms: list[Atom]) -> None:
    """A definition may be put in under a mean, so a name outside the means of its body may still be random."""
    for name in heads_in(atoms) - setting.fixed - setting.random - setting.varying:
        (setting.fixed if scene.is_constant(name) else setting.random).add(name)


def _is_opaque(term: Term, trace: Trace) -> str:
    core = term.argument if term.head == "Row" else term
    name = core.args[0].name if core.head == "Call" else core.name
    return trace.opaque.get(name, "")


def _sides(grammar: PaperGrammar, left: list[Atom], right: list[Atom], place: str) -> list[Term]:
    """An opaque side has the sort of the other."""
    trace = grammar.setting.trace.copy()
    sides = [grammar.read(side, place) for side in (left, right)]
    sorts = list(map(sort_as_written, fitted_together(sides)))
    if sorts[0] != sorts[1] and REAL in sorts and (wanted := sorts[sorts[0] == REAL]).kind is not Kind.ROW:
        grammar.setting.trace = trace
        sides = [replace(grammar, opaque_sort=wanted).read(side, place) for side in (left, right)]
    if all(side.head == "Row" for side in sides):
        sides = [side.argument for side in sides]
    return fitted_together(sides)


def _limit_of(scene: Scene, grammar: PaperGrammar, sign: Atom) -> tuple[Approach | None, tuple[Scoped, ...]]:
    if sign.sub:
        return read_approach(sign.sub, grammar, sign.place), ()
    names = set(scene.names)
    for _ in range(2):
        names |= {used for name in names for each in scene.definitions(name)[:1] for used in each.statement.names}
    stated = [
        each for name in sorted(names) for each in scene.about(name) if each.statement.is_limit and each.is_hypothesis
    ]
    stated = [each for each in dict.fromkeys(stated) if each.is_sure_at(scene.position) or each in scene.ranges]
    stated = [each for each in stated if heads_in(each.statement.atoms[:1]) <= names]
    if len({latex_of(each.statement.atoms) for each in stated}) > 1:
        refuse(sign.place, "a limit in several variables is not read")
    return (read_approach(stated[0].statement.atoms, grammar, sign.place), (stated[0],)) if stated else (None, ())


def _orders_in(side: Term) -> tuple[Term, list[tuple[str, Term]]]:
    """A side as a main part, and the O-terms and o-terms that are added to it, each with its factors inside."""
    main, orders = list[Term](), list[tuple[str, Term]]()
    for summand in side.summands:
        hidden = [factor for factor in summand.factors if has_order_term(factor)]
        if not hidden:
            main.append(summand)
        elif len(hidden) == 1 and hidden[0].head in ("O", "SmallO") and not has_order_term(hidden[0].argument):
            orders.append((hidden[0].head, mul(*(f for f in summand.factors if f != hidden[0]), hidden[0].argument)))
        elif len(hidden) == 1 and hidden[0].head == "add":
            scale = mul(*(factor for factor in summand.factors if factor != hidden[0]))
            inner, more = _orders_in(add(*(scale * part for part in hidden[0].args)))
            main, orders = [*main, inner], orders + more
        else:
            refuse("", "an order on the left is read only if it is added, or multiplied by a formula")
    return add(*main), orders


def _between_orders(left: Term, sign: Atom, right: Term, approach: Approach | None) -> list[Step]:
    """f + O(g) = h + O(r) says that every function of the first form has the second."""
    (main, orders), (_, allowed) = _orders_in(left), _orders_in(right)
    if not sign.is_sign("=", "<=") or len(allowed) != 1:
        refuse(sign.place, "an order on the left is read only against one order on the right")
    ((head, size),), equals = allowed, replace(sign, text="=")
    steps = [step_between(main, sign, right, approach)]
    for own, order in orders:
        steps.append(step_between(order, equals, make("O" if own == "SmallO" else head, size), approach))
    return steps


def _with_hidden_factor(scene: Scene, left: Term, sign: Atom, right: Term) -> tuple[Term, Scoped] | None:
    """ "There is a constant C such that f <= C g" says that f is of the order of g."""
    small, large = (left, right) if sign.is_sign("<=", "<") else (right, left)
    for factor in large.factors if sign.is_sign("<=", ">=") else ():
        birth = scene.birth(factor.name) if factor.head == "symbol" else None
        rest = mul(*(other for other in large.factors if other != factor))
        is_claimed = (
            birth is not None and birth.statement.stance is Stance.EXISTENT and birth.passage is scene.step.passage
        )
        is_alone = len([s for s in scene.step.passage.statements if factor.name in s.names and s.links]) == 1
        is_free = all(
            each.statement.names == {factor.name} and "<" not in latex_of(each.statement.atoms[1:2])
            for each in scene.hypotheses(factor.name)
        )
        if (
            birth
            and is_claimed
            and is_alone
            and is_free
            and Q.CONSTANT in scene.qualities(factor.name)
            and not (small + rest).has(factor)
        ):
            return related(small, "≲", rest), birth
    return None


def _guessed_limit(term: Term) -> Approach | None:
    name = next((name for name in _GROWING if name in term.free), None)
    return Approach.to(symbol(name), INFINITY, 0) if name else None


def _relation(
    scene: Scene, grammar: PaperGrammar, left_atoms: list[Atom], sign: Atom, right_atoms: list[Atom]
) -> Reading:
    setting = grammar.setting
    is_of_limit = sign.is_sign("~", "≲", "≳", "≍", *ARROWS) or any(
        a.text.partition("_")[0] in ("O", "o", "Theta", "Omega") for a in every_atom([*left_atoms, *right_atoms])
    )
    approach, sources = _limit_of(scene, grammar, sign) if is_of_limit else (None, ())
    setting.moving = approach.variable.free if approach else frozenset()
    left, right = _sides(grammar, left_atoms, right_atoms, sign.place)
    blind = _is_opaque(right, setting.trace) and _is_opaque(left, setting.trace)
    if found := _with_hidden_factor(scene, left, sign, right):
        if Q.ABSOLUTE not in scene.qualities(next(iter(found[1].statement.subject_names))):
            setting.trace.doubts["it is not said what the constant may depend on"] = None
        return Reading(found[0], grammar, setting.trace, None, (), (found[1],), blind)
    has_little_o = any(part.head == "SmallO" for side in (left, right) for part in side.walk())
    if approach is None and (has_little_o or sign.is_sign("~", "->")):
        if (
            sign.is_sign("~")
            and not has_little_o
            and (setting.trace.opaque or right.head == "Call" or not left.free & right.free)
        ):
            refuse(sign.place, r"this \sim may give a law, which is not read as a claim")
        if approach := _guessed_limit(left - right):
            setting.trace.provisos[f"the limit is {approach}"] = None
            setting.moving = approach.variable.free
            left, right = _sides(grammar, left_atoms, right_atoms, sign.place)
    if has_order_term(left):
        steps = _between_orders(left, sign, right, approach)
    else:
        if sign.text not in (*COMPARISONS, "~", "->") or (sign.sub and not is_of_limit) or sign.sup:
            refuse(sign.place, f"the relation {latex_of([sign])} is not read")
        steps = one_sided(step_between(left, sign, right, approach), ())
    conclusion = all_of(*(step.claim for step in steps)) if steps[1:] else steps[0].claim
    if has_either_sign(conclusion):
        refuse(sign.place, r"\pm is not read here")
    reading = Reading(
        conclusion, grammar, setting.trace, steps[0].approach, None, sources if steps[0].is_asymptotic else (), blind
    )
    return _with_constant(scene, reading) if has_order_term(conclusion) and reading.limit is None else reading


def _with_constant(scene: Scene, reading: Reading) -> Reading:
    """With no word on the constant, the strongest reading is tried: that it is absolute."""
    hidden = scene.hidden_constant
    if hidden is None:
        reading.trace.doubts["it is not said where the order holds, or what its constant may depend on"] = None
        return replace(reading, depends_on=())
    names = reading.conclusion.free - hidden.names if hidden.is_exclusion else reading.conclusion.free & hidden.names
    return replace(reading, depends_on=tuple(map(symbol, sorted(names))))


def _read_in(scene: Scene, setting: Setting) -> Reading:
    statement, grammar = scene.statement, grammar_for(setting)
    if statement.formula.doubt and not statement.formula.doubt.startswith("only TeX can tell whether it is typeset"):
        refuse(statement.place, statement.formula.doubt)
    link = statement.links[0] if len(statement.links) == 1 else None
    if link and link.obstacle:
        refuse(statement.place, link.obstacle)
    sides, signs = sides_of(statement.atoms)
    if len(signs) == 1 and signs[0].is_sign(OTHER):
        refuse(statement.place, f"the relation {signs[0].closer} is not read")
    is_plain = (
        len(signs) == 1
        and not signs[0].is_sign("in", "not in")
        and not (link and (link.joins_statements or not link.sign))
    )
    if is_plain and all(sides):
        sign = replace(signs[0], text="=") if signs[0].is_sign(":=", "=:") else signs[0]
        return _relation(scene, grammar, trimmed(sides[0]), sign, trimmed(sides[1]))
    conclusion = said_by(grammar, statement)
    if conclusion == TRUE or has_order_term(conclusion):
        refuse(
            statement.place,
            "this only gives a sort" if conclusion == TRUE else "an order in a compound statement is not read",
        )
    parts = (part for each in conjuncts(conclusion) for part in (each.args if each.head == "Implies" else [each]))
    causes = [_is_opaque(part, setting.trace) for part in parts]
    blind = causes[0] if all(causes) else ""
    return Reading(conclusion, grammar, setting.trace, blind_side=blind)


def _attempt(scene: Scene, kinds: dict[Key, Kind], unfolds: Callable[[str], bool]) -> Reading | str:
    try:
        reading = _read_in(scene, _setting(scene, kinds, unfolds))
    except Unread as error:
        return cause_of(error)
    except RecursionError:
        return "the formula is nested too deeply"
    reading.trace, reading.setting.trace = reading.setting.trace, Trace()
    return reading


def _other_kinds(scene: Scene) -> Iterator[dict[Key, Kind]]:
    """From the link's own evidence: first with the capitals of the unit, and then with its declarations alone."""
    usage, constraints = scene.usage, Constraints(scene.usage.notation)
    constraints.observe(scene.statement.atoms)
    capitals = {key: kind for key, kind in usage.kinds.items() if key.name[0].isupper()}
    others = {key: kind for key, kind in usage.kinds.items() if key not in constraints.uses}
    for hints in (capitals, {}):
        yield others | infer(constraints, usage.declared.kinds, hints.get)


def _faults(reading: Reading | str) -> float:
    return inf if isinstance(reading, str) else len(reading.trace.opaque) + bool(reading.blind_side)


def read_link(scene: Scene, unfolds: Callable[[str], bool] = lambda _: False) -> Reading | str:
    """The reading, or why there is none. Where the sorts of the unit do not fit, the link's own evidence is tried."""
    kinds = scene.usage.kinds
    best = _attempt(scene, kinds, unfolds)
    causes = [best] if isinstance(best, str) else best.trace.opaque.values()
    for own in _other_kinds(scene) if any(_OF_SORTS.search(cause) for cause in causes) else ():
        other = _attempt(scene, own, unfolds)
        if isinstance(other, Reading) and _faults(other) < _faults(best):
            best, number = other, Kind.NUMBER
            for key in (
                key for key in other.trace.uses if own.get(key, number) is number is not kinds.get(key, number)
            ):
                other.trace.provisos[f"{key.name} is a number"] = None
    return best
