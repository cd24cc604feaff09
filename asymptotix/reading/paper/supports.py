"""What a distribution is on, and its mass or density at a point of that.

That is a finite set, or the measure of the step's integrals. Any other probability measures are read by their densities
against one measure that dominates them all, which their sum always does.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from asymptotix.reading.latex.atoms import GROUPING, NAMES, Atom, standing_for
from asymptotix.reading.latex.notation import DIFFERENTIALS
from asymptotix.reading.paper.entries import entry_of
from asymptotix.reading.paper.named_laws import UNNAMED_SET, count_in
from asymptotix.reading.paper.names import function_named
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import Place
from asymptotix.reading.paper.printed import enclosed, every_atom, latex_of, letters_in, runs_in, sides_of
from asymptotix.reading.paper.setting import AS_DENSITIES, Setting
from asymptotix.reading.paper.uses import Key, head_of, is_transposed
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.combining import checked, indexed
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import all_of, applied, compare, conjuncts
from asymptotix.trusted.language.sorts import MEASURE, Kind, Sort
from asymptotix.trusted.language.terms import ONE, Term, fresh_symbol

Q = Quality
_DEEPEST_DEFINITION = 3
_LINE = (r"\mathbb{R}", r"\mathbb{R}^{d}", r"\mathbb{R}^{n}")


def is_about_vectors(setting: Setting) -> bool:
    """Whether the step takes its distributions for vectors, and not for functions of a point."""
    atoms = list(every_atom(setting.step))
    norms = (atom for atom in atoms if atom.is_bracket("||") and latex_of(atom.sub or []) not in ("1", r"\mathrm{TV}"))
    return any(norms) or any(atom.is_bracket("<") or atom.text == r"\nabla" or is_transposed(atom) for atom in atoms)


@dataclass(frozen=True)
class Support:
    """`integral` has the atoms of an integral of the step, without its integrand, if the densities are against that."""

    place: Place
    span: Span
    integral: tuple[Atom, ...] = ()

    @property
    def point(self) -> Term:
        return self.span.variable

    @property
    def size(self) -> Term:
        return self.span.outer[1] if self.span.head == "Sum" else self.total(ONE)

    def total(self, summand: Term) -> Term:
        return checked(self.span.over(summand))

    def everywhere(self, proposition: Term) -> Term:
        return self.span.everywhere(proposition)

    def mass(self, atom: Atom) -> Term:
        """As the text writes it: p(x), or p_x."""
        setting, head = self.place.setting, head_of(atom)
        if self.integral:
            return self.span.body(_integral_of(self.place, atom, self.integral))
        if Q.EVEN in setting.qualities(head) and self.span.is_finite:
            return 1 / self.size
        if (entry := entry_of(self.place, atom, self.point)) is not None:
            return entry
        habits, is_vector = setting.usage.notation.near, setting.kinds.get(Key(head)) is Kind.VECTOR
        is_used_so = Key(head) in setting.keys.values() or is_about_vectors(setting)
        if is_vector and is_used_so and setting.usage.sizes(Key(head)):
            return indexed(self.place.read([atom], atom.place), [self.point])
        if habits.called[head] or atom.sub or not (is_vector or habits.unraised[f"{head}_"]):
            return applied(function_named(self.place, atom, self.point), self.point)
        return self.place.read([replace(atom, sub=[standing_for(self.point, atom.place)])], atom.place)

    def has_total_one(self, atom: Atom) -> Term:
        if not (mass := self.mass(atom)).has(self.point):
            return compare(self.size, ">=", 1)
        return all_of(self.everywhere(compare(mass, ">=")), compare(self.total(mass), "==", 1))

    def masses(self, atoms: list[Atom]) -> Term | None:
        """Of a distribution, or of a linear combination of some."""

        def value(place: Place, atom: Atom) -> Term | None:
            if is_distribution(place.setting, atom):
                return replace(self, place=place).mass(atom)
            if not distributions_in(place.setting, [atom]):
                return None
            definition, *_ = place.setting.definitions(head_of(atom))
            place.setting.trace.definitions[definition] = None
            return replace(place, pointwise=value).read(sides_of(definition.statement.atoms)[0][1], atom.place)

        setting = self.place.setting
        term = replace(self.place, pointwise=value).read(atoms, atoms[0].place)
        has_even = self.span.is_finite and any(
            Q.EVEN in setting.qualities(head_of(atom)) for atom in distributions_in(setting, atoms)
        )
        return term if _is_linear(term, self.point, may_be_constant=has_even) else None


def _is_linear(term: Term, point: Term, *, may_be_constant: bool) -> bool:
    if not term.has(point):
        return may_be_constant
    varying = [arg for arg in term.args if arg.has(point)]
    if term.head == "add" or (term.head in ("mul", "Sum", "Mean") and len(varying) == 1):
        parts = term.args if term.head == "add" else varying
        return all(_is_linear(part, point, may_be_constant=may_be_constant) for part in parts)
    return term.head in ("Call", "Coordinate")


def printed_support(setting: Setting, atom: Atom) -> list[Atom] | None:
    declared, name = setting.usage.declared, latex_of([atom])
    is_own = name in declared.supports and name not in declared.unclear
    return declared.supports[name] if is_own else setting.usage.support(head_of(atom))


def is_measure(setting: Setting, atom: Atom) -> bool:
    """As the text says, or as only a divergence of it shows."""
    head = head_of(atom)
    return setting.unfolds(AS_DENSITIES) and (Q.MEASURE in setting.qualities(head) or head in setting.compared)


def is_distribution(setting: Setting, atom: Atom) -> bool:
    if atom.kind not in NAMES:
        return False
    is_general = Q.DENSITY in setting.qualities(head_of(atom)) or is_measure(setting, atom)
    return is_general or printed_support(setting, atom) is not None


def distributions_in(setting: Setting, atoms: list[Atom], depth: int = 0) -> list[Atom]:
    """Those that stand with no argument, or in the definition of a name that does."""
    found = []
    for run in runs_in(atoms):
        for atom, after in zip(run, [*run[1:], None], strict=True):
            if atom.kind not in NAMES or (after is not None and after.is_bracket(*GROUPING)):
                continue
            if is_distribution(setting, atom):
                found.append(atom)
            elif depth < _DEEPEST_DEFINITION and not atom.sup:
                for definition in setting.definitions(head_of(atom))[:1]:
                    (left, right, *_), _ = sides_of(definition.statement.atoms)
                    is_mixture = latex_of(left) == latex_of([atom]) and all(map(_may_mix, every_atom(right)))
                    found += distributions_in(setting, right, depth + 1) if is_mixture else []
    return found


def _may_mix(atom: Atom) -> bool:
    """Whether an atom may be part of a mixture, unlike the bars and commas of a norm or a divergence."""
    return not (atom.is_bracket("|", "||", "<") or atom.is_sign(",", "||", "mid", ";") or atom.kind == "function")


def _integral_of(place: Place, density: Atom, integral: tuple[Atom, ...]) -> Term:
    sign, *differential = integral
    variable = differential[-1].inside if differential[2:] else differential[-1:]
    is_called = bool(place.setting.usage.notation.near.called[head_of(density)]) and (
        bool(differential[2:]) or not differential[1].is_letter("mu", "nu", "lambda")
    )
    return place.read([sign, density, *([enclosed(variable)] if is_called else []), *differential], sign.place)


def _integrals(setting: Setting, domain: str) -> Iterator[tuple[Atom, ...]]:
    """The step's integrals over everything, each as its sign and its differential."""
    for run in runs_in(setting.step):
        for start, sign in ((n, atom) for n, atom in enumerate(run) if atom.text == r"\int"):
            ends = [latex_of(script or []).replace(" ", "") for script in (sign.sub, sign.sup)]
            is_whole = ends in (["", ""], [domain, ""]) or (domain in _LINE and ends == [r"-\infty", r"\infty"])
            places = (n for n, (d, _) in enumerate(pairwise(run)) if n > start + 1 and d.is_letter(*DIFFERENTIALS))
            if is_whole and (end := next(places, None)) is not None:
                has_variable = bool(run[end + 2 :]) and run[end + 2].is_bracket("(")
                yield sign, *run[end : end + 2 + has_variable]


def _of_densities(place: Place, densities: list[Atom]) -> Support | None:
    """`base` is the measure or the set that the text gives them. With none, the step must have just one measure."""
    bases = {latex_of(place.setting.usage.base(head_of(atom))).replace(" ", "") for atom in densities}
    if len(bases) > 1:
        return None
    (base,) = bases
    is_named = base[:1] == "\\" and base[1:].isalpha() and base[1].islower()
    integrals = {latex_of(list(each)): each for each in _integrals(place.setting, base or _LINE[0])}
    if not integrals:
        return _on_unnamed_measure(place, densities)
    integral, *others = integrals.values()
    measure = latex_of([integral[2]])
    is_its_own = measure == base if is_named else not base or measure in "xyztu" or measure == r"\theta"
    if others or not is_its_own:
        return None
    return Support(place, Span.of(_integral_of(place, densities[0], integral)), integral)


def _point(place: Place, atoms: list[Atom]) -> Term:
    read_already = free_in(atom.term for atom in every_atom(atoms) if atom.term is not None)
    return fresh_symbol("i", place.bound | letters_in(atoms) | read_already)


def _on_unnamed_measure(place: Place, names: list[Atom]) -> Support:
    place.setting.trace.doubts["the distributions are read by their densities"] = None
    measure = place.unknown("measure", [], MEASURE, (), r"\text{one that dominates the distributions}")
    support = Support(place, Span("Mean", _point(place, names), (measure,)))
    if not place.bound_among(names):
        place.setting.trace.conditions += [part for name in names for part in conjuncts(support.has_total_one(name))]
    return support


def support_of(place: Place, *distributions: list[Atom]) -> Support | None:
    """If each is a distribution or is made of some, and all are on one set."""
    setting, each = place.setting, [distributions_in(place.setting, atoms) for atoms in distributions]
    if not all(each):
        return None
    names = list(chain(*each))
    supports = [printed_support(setting, atom) for atom in names]
    if (printed := supports[0]) is None:
        if any(other is not None for other in supports):
            return None
        if all(Q.DENSITY in setting.qualities(head_of(atom)) for atom in names):
            return _of_densities(place, names)
        return _on_unnamed_measure(place, names) if all(is_measure(setting, atom) for atom in names) else None
    if any(other is None or latex_of(other) != latex_of(printed) for other in supports):
        return None
    point = _point(place, [*chain(*distributions), *names, *printed])
    if count := count_in(printed):
        return Support(place, Span("Sum", point, (ONE, place.read(count, printed[0].place))))
    return Support(place, Span("Mean", point, (finite_set(place, printed),)))


def finite_set(place: Place, printed: list[Atom]) -> Term:
    return place.unknown("range", printed, Sort(Kind.FINITE), (), latex_of(printed) or UNNAMED_SET)


def is_alphabet(setting: Setting, printed: list[Atom]) -> bool:
    """Whether it is a finite set that distributions are on, or that stands beside an entropy."""
    if len(printed) != 1 or printed[0].kind not in NAMES or not printed[0].is_plain:
        return False
    is_support = latex_of(printed) in map(latex_of, setting.usage.declared.supports.values())
    return (is_support or setting.has_entropy) and Q.FINITE in setting.qualities(head_of(printed[0]))
