"""The finite set that a distribution is on, and its mass at a point of that."""

from dataclasses import dataclass, replace
from itertools import chain

from asymptotix.reading.latex.atoms import NAMES, Atom, standing_for
from asymptotix.reading.paper.named_laws import UNNAMED_SET, count_in
from asymptotix.reading.paper.names import function_named
from asymptotix.reading.paper.place import Place
from asymptotix.reading.paper.printed import latex_of, letters_in
from asymptotix.reading.paper.uses import Key, head_of
from asymptotix.trusted.language.combining import indexed, over
from asymptotix.trusted.language.propositions import applied, carries, for_all, in_range
from asymptotix.trusted.language.sorts import Kind, Sort
from asymptotix.trusted.language.terms import ONE, Term, fresh_symbol


@dataclass(frozen=True)
class Support:
    """`span` is the two ends of a range, or a finite set. `point` runs over it."""

    place: Place
    span: tuple[Term, ...]
    point: Term

    def total(self, summand: Term) -> Term:
        return over("Sum", summand, self.point, self.span)

    def everywhere(self, proposition: Term) -> Term:
        inside = in_range(self.point, *self.span) if self.span[1:] else carries(self.span[0], self.point)
        return for_all([self.point], inside, proposition)

    def mass(self, atom: Atom) -> Term:
        """As the text writes it: p(x), or p_x."""
        setting, head = self.place.setting, head_of(atom)
        habits, is_vector = setting.usage.notation.near, setting.kinds.get(Key(head)) is Kind.VECTOR
        if is_vector and Key(head) in setting.keys.values() and setting.usage.sizes(Key(head)):
            return indexed(self.place.read([atom], atom.place), [self.point])
        if habits.called[head] or atom.sub or not (is_vector or habits.unraised[f"{head}_"]):
            return applied(function_named(self.place, atom, self.point), self.point)
        return self.place.read([replace(atom, sub=[standing_for(self.point, atom.place)])], atom.place)


def support_of(place: Place, *distributions: list[Atom]) -> Support | None:
    """If each is the name of a distribution, and all are on one set."""
    if any(len(atoms) != 1 or atoms[0].kind not in NAMES for atoms in distributions):
        return None
    supports = [place.setting.usage.support(head_of(atom)) for (atom,) in distributions]
    printed = supports[0]
    if printed is None or any(other is None or latex_of(other) != latex_of(printed) for other in supports):
        return None
    span: tuple[Term, ...]
    if count := count_in(printed):
        span = ONE, place.read(count, printed[0].place)
    else:
        span = (place.unknown("range", printed, Sort(Kind.FINITE), (), latex_of(printed) or UNNAMED_SET),)
    return Support(place, span, fresh_symbol("i", place.bound | letters_in([*chain(*distributions), *printed])))
