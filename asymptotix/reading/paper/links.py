"""One link as a proposition, in a setting that is made for it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf

from asymptotix.reading.latex.atoms import Atom, is_dots, is_single, split
from asymptotix.reading.latex.notation import ARROWS, COMPARISONS, OTHER
from asymptotix.reading.latex.relations import one_sided, step_between
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper import growth
from asymptotix.reading.paper.chains import trimmed
from asymptotix.reading.paper.chance import has_mean_inside_plain_one, names_by_mean
from asymptotix.reading.paper.divergences import compared_in
from asymptotix.reading.paper.entropies import note_base, note_random_maps, under_entropies
from asymptotix.reading.paper.grammar import PaperGrammar, cause_of, grammar_for
from asymptotix.reading.paper.kinds import Constraints, infer
from asymptotix.reading.paper.masses import as_sums
from asymptotix.reading.paper.meanings import said_by
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import Unread
from asymptotix.reading.paper.printed import latex_of, sides_of
from asymptotix.reading.paper.scene import Scene
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.setting import NO_PLAIN_MEAN, Orders, Setting, Trace
from asymptotix.reading.paper.uses import Key, head_of, heads_in
from asymptotix.trusted.language.combining import fitted_together, has_either_sign, related, sort_as_written
from asymptotix.trusted.language.conditions import Approach
from asymptotix.trusted.language.orders import has_order_term
from asymptotix.trusted.language.propositions import TRUE, all_of, conjuncts
from asymptotix.trusted.language.sorts import REAL, Kind
from asymptotix.trusted.language.terms import ONE, Term, make, symbol

Q = Quality
_OF_SORTS = re.compile("vector|matri|number")
UNSAID_ORDER = "it is not said where the order holds, or what its constant may depend on"
_APPROXIMATELY = (r"\approx", r"\simeq")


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


def _names_by_law(setting: Setting, atoms: list[Atom]) -> Iterator[tuple[str, str | None]]:
    """A mean that is given a σ-algebra is on the space of the plain ones."""
    found = names_by_mean(as_sums(setting, atoms), setting.usage.notation)
    return ((name, "" if mean and setting.is_time(mean) else mean) for name, mean in found)


def _is_map(scene: Scene, setting: Setting, name: str) -> bool:
    """Beside an entropy, a function of a random variable has no chance of its own unless the text says so."""
    return setting.has_entropy and Q.FUNCTION in scene.qualities(name) and not scene.is_random(name)


def _values_in(atoms: list[Atom]) -> Iterator[str]:
    """The small letters that a capital is compared with in an event, as the a of P(A_t = a)."""
    for inner in (part for atom in atoms for part in (*atom.parts, atom.sub or [])):
        yield from _values_in(inner)
        for run in split(inner, (",", "|"))[0]:
            match split(run, ("=", "!=", "<", "<=", ">", ">="))[0]:
                case [[variable], [value]] if variable.kind == value.kind == "letter" and value.is_plain:
                    yield from [head_of(value)] if variable.text[0].isupper() and value.text.islower() else []


def note_chance(scene: Scene, setting: Setting, atoms: list[Atom]) -> None:
    """Settle which new names of a formula are random. One that stands outside all its means is taken not to be."""
    found = [(name, mean) for name, mean in _names_by_law(setting, atoms) if name]
    outside, inside = ({name for name, mean in found if (mean is None) == is_outside} for is_outside in (True, False))
    values = set(_values_in(atoms))
    for name in sorted((outside | inside) - setting.fixed - setting.random - setting.varying):
        if scene.is_random(name):
            setting.random.add(name)
        elif (
            scene.is_constant(name)
            or _is_map(scene, setting, name)
            or (name in outside and scene.is_ranged_number(name))
            or (name in values and name not in outside and not scene.birth(name))
        ):
            setting.fixed.add(name)
        elif name in outside:
            setting.fixed.add(name)
            qualities = scene.qualities(name)
            if Quality.DESCRIBED in qualities or not qualities & {Quality.SEMIDEFINITE, Quality.DEFINITE}:
                setting.presumed.add(name)
        else:
            (
                setting.random
                if any(mean == setting.plain_mean for own, mean in found if own == name)
                else setting.varying
            ).add(name)


def _setting(scene: Scene, kinds: dict[Key, Kind], unfolds: Callable[[str], bool]) -> Setting:
    atoms = scene.statement.atoms
    setting = Setting(scene.usage, dict(kinds), scene.definitions, scene.qualities, unfolds)
    setting.is_introduced, setting.printed = lambda name: scene.birth(name) is not None, scene.statement.whole
    setting.sizes = scene.sizes
    setting.step, setting.is_random, setting.is_constant = atoms, scene.is_random, scene.is_constant
    setting.compared = compared_in(setting, scene.statement.whole)
    setting.first_indices = scene.first_indices
    everything, seen, waiting = list(atoms), set[str](), sorted(heads_in(atoms))
    parts = [atoms]
    while waiting:
        seen.add(name := waiting.pop())
        for definition in scene.definitions(name)[:1] if unfolds(name) else ():
            parts.append(sides_of(definition.statement.atoms)[0][1])
            everything += parts[-1]
            waiting += sorted(heads_in(parts[-1]) - seen - {*waiting})
    found = list(_names_by_law(setting, everything))
    subscripts = {mean for name, mean in found if not name}
    setting.random |= under_entropies(setting, atoms)
    setting.has_entropy = bool(setting.random) or (bool(subscripts) and "fano" in scene.usage.text)
    setting.has_means = bool(subscripts) or any(mean for _, mean in found) or setting.has_entropy
    if len(subscripts) == 1:
        setting.plain_mean = subscripts.pop() or ""
    elif subscripts - {""} and has_mean_inside_plain_one(everything, scene.usage.notation):
        setting.plain_mean = NO_PLAIN_MEAN
    if setting.has_means:
        note_chance(scene, setting, atoms)
        for part in parts[1:]:
            _note_in_definition(scene, setting, part)
    return setting


def _note_in_definition(scene: Scene, setting: Setting, atoms: list[Atom]) -> None:
    """A definition may be put in under a mean, so a name outside the means of its body may still be random."""
    for name in heads_in(atoms) - setting.fixed - setting.random - setting.varying:
        (setting.fixed if scene.is_constant(name) or _is_map(scene, setting, name) else setting.random).add(name)


def _is_opaque(term: Term, trace: Trace) -> str:
    core = term.argument if term.head == "Row" else term
    name = core.args[0].name if core.head == "Call" else core.name
    return trace.opaque.get(name, "")


def _with_tag_unread(side: list[Atom]) -> list[Atom]:
    """A side that is only (b) or (2) stands for a term or an equation with that tag."""
    is_tag = len(side) == 1 and side[0].is_bracket("(") and side[0].is_plain and is_single(side[0].inside)
    return [Atom("unknown", latex_of(side), side[0].place)] if is_tag and side[0].inside[0].is_plain else side


def _sides(grammar: PaperGrammar, left: list[Atom], right: list[Atom], place: str) -> list[Term]:
    """An opaque side has the sort of the other."""
    trace = grammar.setting.trace.copy()
    left, right = map(_with_tag_unread, (left, right))
    sides = [grammar.read(side, place) for side in (left, right)]
    sorts = list(map(sort_as_written, fitted_together(sides)))
    if sorts[0] != sorts[1] and REAL in sorts and (wanted := sorts[sorts[0] == REAL]).kind is not Kind.ROW:
        grammar.setting.trace = trace
        sides = [replace(grammar, opaque_sort=wanted).read(side, place) for side in (left, right)]
    if all(side.head == "Row" for side in sides):
        sides = [side.argument for side in sides]
    return fitted_together(sides)


def _as_rounded(left: Term, right_atoms: list[Atom], grammar: PaperGrammar) -> Term | None:
    r"""\approx 0.52, or = 0.52..., says that the last digit is off by less than one."""
    decimal = right_atoms[0]
    if decimal.kind != "number" or not decimal.is_plain or "." not in decimal.text:
        return None
    unit = ONE / 10 ** len(decimal.text.partition(".")[2])
    return related(make("Abs", left - grammar.read([decimal], decimal.place)), "<", unit)


def _approximation(grammar: PaperGrammar, left_atoms: list[Atom], sign: Atom, right_atoms: list[Atom]) -> Reading:
    left = grammar.read(left_atoms, sign.place)
    conclusion = _as_rounded(left, right_atoms, grammar) if sort_as_written(left) == REAL else None
    if conclusion is None:
        refuse(sign.place, f"the relation {sign.closer or '='} is not read here")
    trace = grammar.setting.trace
    if not sign.is_sign("="):
        trace.doubts["a rounded number may be meant less exactly"] = None
    return Reading(conclusion, grammar, trace, blind_side=_is_opaque(left, trace))


def _relation(
    scene: Scene, grammar: PaperGrammar, left_atoms: list[Atom], sign: Atom, right_atoms: list[Atom]
) -> Reading:
    setting = grammar.setting
    if setting.orders is Orders.SHARED:
        left, right = _sides(grammar, left_atoms, right_atoms, sign.place)
        if not sign.is_sign("=", "<=", ">=") or sign.sup:
            refuse(sign.place, f"the relation {latex_of([sign])} is not read")
        setting.trace.doubts["it is read more strictly, with the same error on both sides"] = None
        return Reading(growth.with_shared_orders(left, COMPARISONS[sign.text], right, grammar), grammar, setting.trace)
    is_of_limit = sign.is_sign("~", "≲", "≳", "≍", *ARROWS) or growth.prints_order([*left_atoms, *right_atoms])
    approach, sources = growth.stated_limit(scene, grammar, sign) if is_of_limit else (None, ())
    setting.moving = approach.variable.free if approach else frozenset()
    left, right = _sides(grammar, left_atoms, right_atoms, sign.place)
    blind = _is_opaque(right, setting.trace) and _is_opaque(left, setting.trace)
    if found := growth.with_hidden_factor(scene, left, sign, right):
        if Q.ABSOLUTE not in scene.qualities(next(iter(found[1].statement.subject_names))):
            setting.trace.doubts["it is not said what the constant may depend on"] = None
        return Reading(found[0], grammar, setting.trace, None, (), (found[1],), blind)
    has_little_o = any(part.head == "SmallO" for side in (left, right) for part in side.walk())
    if approach is None and (has_little_o or sign.is_sign("~", "->") or setting.orders is Orders.GROWING):
        may_be_law = setting.trace.opaque or right.head == "Call" or not left.free & right.free
        if sign.is_sign("~") and not has_little_o and may_be_law:
            refuse(sign.place, r"this \sim may give a law, which is not read as a claim")
        if approach := growth.guessed_limit(left - right):
            setting.trace.provisos[f"the limit is {approach}"] = None
            setting.moving = approach.variable.free
            left, right = _sides(grammar, left_atoms, right_atoms, sign.place)
    if has_order_term(left):
        steps = growth.between_orders(left, sign, right, approach)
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
        reading.trace.doubts[UNSAID_ORDER] = None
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
    quantifiers = sum(atom.text in (r"\exists", r"\forall", "exists", "forall") for atom in statement.atoms)
    if quantifiers > 1 and any(atom.is_sign("iff", "implies") for atom in statement.atoms):
        refuse(statement.place, "it is not clear how far these quantifiers reach")
    sides, signs = sides_of(statement.atoms)
    is_one = len(signs) == 1 and all(sides) and not (link and (link.joins_statements or not link.sign))
    if len(signs) == 1:
        left, right = map(trimmed, sides)
        sign = growth.as_equality(replace(signs[0], text="=") if signs[0].is_sign(":=", "=:") else signs[0], right)
        if is_dots(left) or is_dots(right):
            refuse(statement.place, "a side of this relation is only dots")
        is_cut_off = sign.is_sign("=") and len(right) == 2 and right[0].kind == "number" and is_dots(right[1:])
        is_rounded = sign.closer in _APPROXIMATELY and len(right) == 1 and right[0].kind == "number"
        if is_one and sign.is_plain and (is_cut_off or is_rounded):
            return _approximation(grammar, left, sign, right)
        if sign.is_sign("≻", "≺") and not scene.usage.may_compare_matrices and latex_of(right) != "0":
            refuse(statement.place, f"{latex_of([sign])} may be an order of other things than matrices")
        if sign.is_sign(OTHER):
            refuse(statement.place, f"the relation {sign.closer} is not read")
        if is_one and not sign.is_sign("in", "not in"):
            return _relation(scene, grammar, left, sign, right)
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


def _attempt(scene: Scene, kinds: dict[Key, Kind], unfolds: Callable[[str], bool], orders: Orders) -> Reading | str:
    try:
        reading = _read_in(scene, replace(_setting(scene, kinds, unfolds), orders=orders))
    except Unread as error:
        return cause_of(error)
    except RecursionError:
        return "the formula is nested too deeply"
    note_base(reading.setting, reading.conclusion)
    note_random_maps(reading.setting, reading.conclusion)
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


def read_link(
    scene: Scene, unfolds: Callable[[str], bool] = lambda _: False, orders: Orders = Orders.AS_STATED
) -> Reading | str:
    """The reading, or why there is none. Where the sorts of the unit do not fit, the link's own evidence is tried."""
    kinds = scene.usage.kinds
    best = _attempt(scene, kinds, unfolds, orders)
    causes = [best] if isinstance(best, str) else best.trace.opaque.values()
    for own in _other_kinds(scene) if any(_OF_SORTS.search(cause) for cause in causes) else ():
        other = _attempt(scene, own, unfolds, orders)
        if isinstance(other, Reading) and _faults(other) < _faults(best):
            best, number = other, Kind.NUMBER
            for key in (
                key for key in other.trace.uses if own.get(key, number) is number is not kinds.get(key, number)
            ):
                other.trace.provisos[f"{key.name} is a number"] = None
    return best
