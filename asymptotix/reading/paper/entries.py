r"""A name such as p_t, of which a step has only the entries p_t(i) or p_{t,i}."""

from dataclasses import replace

from asymptotix.reading.latex.atoms import NAMES, Atom, standing_for
from asymptotix.reading.paper.names import function_named
from asymptotix.reading.paper.place import Place
from asymptotix.trusted.language.propositions import applied
from asymptotix.trusted.language.sorts import REAL, sort_of_name
from asymptotix.trusted.language.terms import Term


def entry_of(place: Place, atom: Atom, index: Term) -> Term | None:
    if atom.kind not in NAMES or atom.sup is not None or not atom.sub:
        return None
    key = place.setting.usage.notation.use_at([atom], 0).key
    sorts = {own: sort_of_name(name) for name, own in place.setting.keys.items()}
    numbers = {own for own, sort in sorts.items() if sort.result == REAL and set(sort.written_parameters) == {REAL}}
    if key in sorts:
        return None
    if key._replace(arguments=1) in numbers:
        return applied(function_named(place, atom, index), index)
    if key._replace(lower=key.lower + 1) in numbers:
        further = [Atom("sign", ",", atom.place), standing_for(index, atom.place)]
        return place.read([replace(atom, sub=[*atom.sub, *further])], atom.place)
    return None
