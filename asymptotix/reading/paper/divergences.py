"""Divergences between distributions: by the paper's own definition or the usual one, between named laws, and between
products."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from asymptotix.reading.latex.atoms import NAMES, SEPARATORS, Atom, printed_word, split
from asymptotix.reading.latex.context import Cursor
from asymptotix.reading.latex.information import divergence_named
from asymptotix.reading.paper.kinds import IDENTITIES
from asymptotix.reading.paper.named_laws import convention_of, count_in, law_named
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.place import Place
from asymptotix.reading.paper.printed import every_atom, latex_of, letters_in, runs_in, sides_of
from asymptotix.reading.paper.scopes import Scoped
from asymptotix.reading.paper.setting import Setting
from asymptotix.reading.paper.supports import (
    distributions_in,
    is_about_vectors,
    is_distribution,
    printed_support,
    support_of,
)
from asymptotix.reading.paper.uses import bound_in, head_of
from asymptotix.reading.paper.usual_meanings import COIN_DIVERGENCE, is_divergence
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.laws import DISTRIBUTIONS
from asymptotix.trusted.language.combining import called, put_in, sort_as_written, total
from asymptotix.trusted.language.propositions import has_outcome, proposition_of
from asymptotix.trusted.language.sorts import REAL, Kind
from asymptotix.trusted.language.terms import HALF, ZERO, Term, add, make, mul, symbol

Q = Quality
Run = list[Atom]
# In the masses a and b.
_SUMMANDS = {
    "KL": "xlogy(a, a) - xlogy(a, b)",
    "chi_square": "(a - b)**2/b",
    "TV": "Abs(a - b)/2",
    "squared_hellinger": "(sqrt(a) - sqrt(b))**2",
}
# Authors differ on these by a factor of 2.
_CONVENTIONS = {
    "TV": "the total variation is half the sum of the differences",
    "squared_hellinger": "the squared Hellinger distance has no factor 1/2",
}
# In the parameters of the first law, and then of the second. A Gaussian has its variance.
OF_LAWS = {
    ("KL", "Gaussian"): "(b/d - 1 - log(b/d) + (a - c)**2/d)/2",
    ("KL", "Bernoulli"): COIN_DIVERGENCE,
    ("KL", "Poisson"): "xlogy(a, a/b) + b - a",
    ("KL", "Exponential"): "log(a/b) + b/a - 1",
    ("KL", "Geometric"): f"({COIN_DIVERGENCE})/a",
    ("chi_square", "Bernoulli"): "(a - b)**2/(b*(1 - b))",
    ("chi_square", "Poisson"): "exp((a - b)**2/b) - 1",
    ("TV", "Bernoulli"): "Abs(a - b)",
    ("squared_hellinger", "Bernoulli"): "(sqrt(a) - sqrt(b))**2 + (sqrt(1 - a) - sqrt(1 - b))**2",
    ("squared_hellinger", "Poisson"): "2 - 2*exp(-(sqrt(a) - sqrt(b))**2/2)",
}
# For two Gaussians with the variance b, also of vectors: in the squared distance a of their means.
OF_SHIFTS = {"KL": "a/(2*b)", "chi_square": "exp(a/b) - 1", "squared_hellinger": "2 - 2*exp(-a/(8*b))"}
# In which order a usual definition names the first distribution, a, and the second, b.
_USUAL_ORDERS = {"KL": ("aab", "aba"), "chi_square": ("ab", "abb", "bab")}
_PRODUCTS = re.compile(r"\b(?:products?|i\.i\.d|iid|independent\w*|copies|samples (?:drawn )?from|tensori[sz]\w+)\b")
_OTHER_POWERS = re.compile(r"\b(?:empirical|markov chain|iterat|posterior|convolution|steps\b)")
_KERNELS = re.compile(r"\b(?:kernel|channel|conditional (?:distribution|law|probabilit))")
_SIZES = "dkmnpDKMN"
OTHER_ENTROPIES = re.compile(r"neumann|quantum|r[eé]nyi|tsallis|differential entrop|min-entrop")
_DEEPEST_DEFINITION = 4


def _at(text: str, *values: Term) -> Term:
    return put_in(formula(text), [symbol(name) for name in "abcd"[: len(values)]], values)


def in_base(setting: Setting, term: Term) -> Term:
    return term / make("log", 2) if setting.usage.paper.has_binary_log else term


def _name_of(place: Place, atom: Atom, bracket: Atom) -> str | None:
    text = place.setting.usage.paper.text
    if atom.is_letter("H", "h") and printed_word(atom.sup or []) == "2" and atom.sub is None and "hellinger" in text:
        return "squared_hellinger"
    is_bare = atom.is_letter("D") and atom.is_plain and bool(re.search("relative entropy|kullback", text))
    is_bare = is_bare and not re.search("bregman|distance", place.setting.usage.text)
    return divergence_named(atom, bracket, place) or ("KL" if is_bare else None)


def _renamed(atoms: Run, names: dict[str, Atom]) -> Run:
    def renamed(atom: Atom) -> Atom:
        sub, sup = (script and _renamed(script, names) for script in (atom.sub, atom.sup))
        if atom.kind in NAMES and (new := names.get(head_of(replace(atom, sub=None, sup=None)))):
            return replace(new, sub=sub or new.sub, sup=sup or new.sup)
        return replace(atom, parts=[_renamed(part, names) for part in atom.parts], sub=sub, sup=sup)

    return list(map(renamed, atoms))


def _summed_over(body: Run, support: Run | None) -> Run | None:
    """With its sums over the set that the distributions are on. One that has another range is about others."""
    found = []
    for atom in body:
        parts = [_summed_over(part, support) for part in atom.parts]
        if atom.text == r"\sum":
            (letter, *rest), signs = sides_of(atom.sub or [])
            is_counted = bool(support and atom.sup) and list(map(latex_of, rest)) == ["1"]
            is_of_set = not atom.sup and [(sign.text, len(rest[0])) for sign in signs] in ([], [("in", 1)])
            if is_counted and latex_of(count_in(support or []) or []) != latex_of(atom.sup or []):
                return None
            if support is None or not letter or not (is_counted or is_of_set):
                return None
            if is_of_set:
                atom = replace(atom, sub=[*letter, *([Atom("sign", "in", atom.place), *support] if support else [])])
        if None in parts or (atom.text == r"\int" and support is not None):
            return None
        found.append(replace(atom, parts=[part or [] for part in parts]))
    return found


def _by_own_definition(place: Place, atom: Atom, runs: list[Run]) -> Term | None:
    """A formula in the masses of its parameters, with other distributions for those. It may be that of the square."""
    setting = place.setting
    if not setting.definitions(head_of(atom)) or not all(len(run) == 1 and not run[0].sup for run in runs):
        return None
    if not all(is_distribution(setting, name) for (name,) in runs) or not support_of(place, *runs):
        return None
    for definition in setting.definitions(head_of(atom))[:1] if not place.unfolding[_DEEPEST_DEFINITION:] else ():
        (left, body), _ = sides_of(definition.statement.atoms)
        own = split(left[1].inside, SEPARATORS)[0] if left[1:] else []
        names = {head_of(old[0]): new for old, (new,) in zip(own, runs, strict=False) if old[0].sub is None}
        moved = [(old[0], new) for old, (new,) in zip(own, runs, strict=False) if latex_of(old) != latex_of([new])]
        indexed = {each.text for each in every_atom(body) if each.sub}
        powers = [printed_word(each.sup or []) for each in (left[0], atom)]
        if (
            not len(names) == len(own) == len(runs)
            or body[0].kind == "function"
            or not set(powers) <= {"", "2"}
            or latex_of(left[0].sub or []) != latex_of(atom.sub or [])
            or any((new.sub and old.text in indexed) or letters_in([new]) & bound_in(body) for old, new in moved)
            or (summed := _summed_over(body, printed_support(setting, runs[0][0]))) is None
            or (moved and not definition.statement.is_general)
        ):
            return None
        setting.trace.definitions[definition] = None
        value = replace(place, unfolding=(*place.unfolding, definition)).read(_renamed(summed, names), atom.place)
        return value if powers[0] == powers[1] else value**HALF if powers[0] else value**2
    return None


def _order_in(atoms: Run, letters: dict[str, str]) -> str:
    """The letters for the names, as they are printed. A density is its distribution in lower case."""
    found = ""
    for atom in atoms:
        scripts = () if atom.text in (r"\sum", r"\int") else (atom.sub or [], atom.sup or [])
        inner = "".join(_order_in(part, letters) for part in (*scripts, *atom.parts))
        found += letters.get(head_of(replace(atom, sup=None)).lower(), inner) if atom.kind in NAMES else inner
    return found


def _is_usual(setting: Setting, definition: Scoped, name: str) -> bool:
    """Whether the paper's definition has the form of the usual one, so that it extends to other laws as that does."""
    left, body, *_ = sides_of(definition.statement.atoms)[0]
    functions = [atom for atom in every_atom(body) if atom.kind == "function"]
    if name == "TV":
        return setting.usage.paper.halves_total_variation
    own = split(left[1].inside, SEPARATORS)[0] if left[1:] and left[1].kind == "bracket" else []
    letters = {head_of(run[0]).lower(): letter for run, letter in zip(own, "ab", strict=False) if run}
    is_total = body[0].text in (r"\sum", r"\int") or body[0].kind == "set"
    if not is_total or _order_in(body, letters) not in _USUAL_ORDERS.get(name, ()):
        return False
    if name == "KL":
        return len(functions) == 1 and functions[0].text == "log" and functions[0].is_plain
    return not functions and any(atom.is_sign("-") for atom in every_atom(body))


def _written_out(place: Place, run: Run) -> Run:
    """A name for a named law or for a product, as that."""
    setting = place.setting
    if len(run) == 1 and run[0].is_bracket("(") and run[0].is_plain:
        return _written_out(place, run[0].inside)
    for definition in setting.definitions(head_of(run[0])) if len(run) == 1 and run[0].kind in NAMES else ():
        (left, right), _ = sides_of(definition.statement.atoms)
        base, power = _without_power(right)
        is_law = law_named(base) or _factors(right)[1:] or (power and distributions_in(setting, base))
        if latex_of(left) == latex_of(run) and is_law and letters_in(right).isdisjoint(place.bound):
            setting.trace.definitions[definition] = None
            return right
    return run


def _is_times(atom: Atom) -> bool:
    return atom.text == r"\otimes" or (atom.piece is not None and atom.piece.text == r"\times")


def _is_tensor_power(atom: Atom) -> bool:
    return bool(atom.sup) and _is_times((atom.sup or [])[0])


def _factors(run: Run) -> list[Run]:
    factors: list[Run] = [[]]
    for atom in run:
        if _is_times(atom):
            factors.append([])
        else:
            factors[-1].append(atom)
    return factors


def _without_power(run: Run) -> tuple[Run, Run]:
    *rest, last = run
    power = (last.sup or [])[_is_tensor_power(last) :]
    is_count = bool(power) and all(atom.kind in ("letter", "number") or atom.is_sign("+", "-") for atom in power)
    is_whole = not rest or law_named([*rest, replace(last, sup=None)]) is not None
    return ([*rest, replace(last, sup=None)], power) if is_count and is_whole else (run, [])


def _is_factor(place: Place, atom: Atom, run: Run) -> bool:
    """Unlike a number under `kl`, or a law given the other factors."""
    if law_named(_written_out(place, run)) is not None:
        return True
    is_conditional = any(each.is_sign("mid", "|") for each in every_atom(run))
    return not is_conditional and (atom.text != "kl" or bool(distributions_in(place.setting, run)))


def _of_products(place: Place, atom: Atom, name: str, runs: list[Run]) -> Term | None:
    """The relative entropies of the factors add up. With 1 added, their chi-square divergences multiply."""
    (first, count), (second, its_count), setting = *map(_without_power, runs), place.setting
    factors = list(map(_factors, runs))
    text = setting.usage.text
    if (
        count
        and latex_of(count) == latex_of(its_count)
        and all(_is_factor(place, atom, run) for run in (first, second))
    ):
        each = _between(place, atom, name, [first, second])
        is_marked = all(_is_tensor_power(run[-1]) for run in runs) or law_named(_written_out(place, first)) is not None
        if each is None or not (is_marked or latex_of(count) in ("n", "m", "N")):  # another letter may count iterates
            return None
        if not is_marked and (not _PRODUCTS.search(text) or _OTHER_POWERS.search(text)):
            setting.trace.provisos[f"{latex_of(runs[0])} is a product of {latex_of(count)} copies"] = None
        copies = place.read(count, atom.place)
        return copies * each if name == "KL" else (1 + each) ** copies - 1
    if not len(factors[0]) == len(factors[1]) > 1 or not all(map(all, factors)):
        return None
    every = [*factors[0], *factors[1]]
    if not all(_is_factor(place, atom, run) for run in every):
        return None
    if _KERNELS.search(text) and not all(law_named(_written_out(place, run)) for run in every):
        setting.trace.provisos[f"{latex_of(runs[0])} is a product of independent factors"] = None
    parts = [part for pair in zip(*factors, strict=True) if (part := _between(place, atom, name, list(pair)))]
    if len(parts) < len(factors[0]):
        return None
    return add(*parts) if name == "KL" else mul(*(1 + part for part in parts)) - 1


def _may_be_matrix(spread: Run) -> bool:
    return any(atom.is_letter(*IDENTITIES) or atom.text.startswith("Sigma") for atom in every_atom(spread))


def _is_multiple_of_identity(spread: Run) -> bool:
    *scale, last = spread
    has_size = all(atom.is_letter(*_SIZES) or atom.kind == "number" or _is_times(atom) for atom in last.sub or [])
    is_identity = last.is_letter(*IDENTITIES) and replace(last, sub=None).is_plain and has_size
    return is_identity and not any(atom.is_sign("+", "-") or atom.text == r"\otimes" for atom in scale)


def _require_law(place: Place, law: str, printed: list[Run], parameters: Sequence[Term]) -> None:
    """A formula has values at parameters that no law has, and these must not refute a step."""
    trace = place.setting.trace
    valid = (proposition_of(each) for each in DISTRIBUTIONS[law].conditions(tuple(parameters)) if each.free)
    if place.bound_among([atom for run in printed for atom in run]):
        trace.doubts["the parameters of a law have a range"] = None
    else:
        trace.conditions += [each for each in valid if not has_outcome(each)]
    if law != "Geometric" and (proviso := convention_of(law, place.setting.usage.text, printed)):
        trace.provisos[proviso] = None


def _of_shifts(place: Place, name: str, means: list[Run], spread: Run) -> Term | None:
    """Two Gaussians with one variance. That of a vector is a multiple of the identity."""
    is_vector = _is_multiple_of_identity(spread)
    scale = spread[:-1] if is_vector else spread
    if _may_be_matrix(scale):
        return None
    variance = place.read(scale, spread[0].place) if scale else formula("1")
    first, second = (place.read(run, run[0].place) for run in means)
    shift = second if first.integer == 0 else first if second.integer == 0 else total([first, -second])
    kind = sort_as_written(shift).kind
    if name not in OF_SHIFTS or sort_as_written(variance) != REAL or kind is not (Kind.NUMBER, Kind.VECTOR)[is_vector]:
        return None
    _require_law(place, "Gaussian", [[], spread], (ZERO, variance))
    return _at(OF_SHIFTS[name], (called("norm", [shift]) if is_vector else shift) ** 2, variance)


def _of_named_laws(place: Place, name: str, runs: list[Run]) -> Term | None:
    first, second = map(law_named, runs)
    if first is None or second is None or first[0] != second[0]:
        return None
    (law, these), (_, those) = first, second
    if law == "Gaussian" and latex_of(these[1]) == latex_of(those[1]):
        return _of_shifts(place, name, [these[0], those[0]], these[1])
    if law == "Gaussian" and _may_be_matrix([*these[1], *those[1]]):
        return None
    parameters = [place.read(run, run[0].place) for run in (*these, *those)]
    are_trials = (name, law) == ("KL", "Binomial") and parameters[0] == parameters[2]
    if any(sort_as_written(each) != REAL for each in parameters) or not (are_trials or (name, law) in OF_LAWS):
        return None
    _require_law(place, law, these, parameters[: len(these)])
    _require_law(place, law, those, parameters[len(these) :])
    return (
        parameters[0] * _at(COIN_DIVERGENCE, *parameters[1::2]) if are_trials else _at(OF_LAWS[name, law], *parameters)
    )


def _by_formula(place: Place, atom: Atom, name: str, runs: list[Run]) -> Term | None:
    """In nats."""
    if not any(run[-1].sup for run in runs) and (support := support_of(place, *runs)):
        first, second = map(support.masses, runs)
        return first and second and support.total(_at(_SUMMANDS[name], first, second))
    if term := _of_named_laws(place, name, runs):
        return term
    if atom.text == "kl" and not any(run[0].text[:1].isupper() and len(run) == 1 for run in runs):
        chances = [place.read(run, atom.place) for run in runs]
        if all(sort_as_written(chance) == REAL for chance in chances):
            return _at(COIN_DIVERGENCE, *chances)
    if all(len(run) == 1 and Q.MASSES in place.setting.qualities(head_of(run[0])) for run in runs):
        vectors = [place.read(run, atom.place) for run in runs]
        return called(name, vectors) if all(sort_as_written(v).kind is Kind.VECTOR for v in vectors) else None
    return None


def _between(place: Place, atom: Atom, name: str, runs: list[Run]) -> Term | None:
    """In the paper's base."""
    setting, own = place.setting, place.setting.definitions(head_of(atom))
    is_usual = all(_is_usual(setting, definition, name) for definition in own[:1])
    has_masses = all(printed_support(setting, run[0]) is not None for run in runs if run[0].kind in NAMES)
    plain = [_written_out(place, run) if setting.unfolds(head_of(run[0])) or not has_masses else run for run in runs]
    if is_usual and name in ("KL", "chi_square") and (term := _of_products(place, atom, name, plain)):
        return term
    if term := _by_own_definition(place, atom, runs):
        return term
    term = (_by_formula(place, atom, name, plain) or _by_formula(place, atom, name, runs)) if is_usual else None
    if term is None:
        return None
    setting.trace.definitions.update(dict.fromkeys(own[:1]))
    if name in _CONVENTIONS and not (name == "TV" and setting.usage.paper.halves_total_variation):
        setting.trace.provisos[_CONVENTIONS[name]] = None
    if name == "KL" and setting.usage.paper.may_count_bits:
        setting.trace.provisos["the divergence is in nats"] = None
    return in_base(setting, term) if name == "KL" else term


def _entropy_of_masses(place: Place, atom: Atom, runs: list[Run]) -> Term | None:
    text = place.setting.usage.text
    is_named = atom.is_letter("H", "H_rm") and atom.is_plain and "entrop" in text and not OTHER_ENTROPIES.search(text)
    support = support_of(place, *runs) if is_named and len(runs) == 1 else None
    if support is None or not support.span.is_finite or (mass := support.masses(*runs)) is None:
        return None
    paper, trace = place.setting.usage.paper, place.setting.trace
    if not paper.has_nats and not paper.has_binary_log:
        trace.doubts["the unit of entropy is not said"] = None
        has_own_base = any(
            each.text == "lg" or (each.text == "log" and each.sub) for each in every_atom(place.setting.step)
        )
        trace.provisos.update({"entropy is in nats": None} if paper.may_count_bits or has_own_base else {})
    return in_base(place.setting, -support.total(make("xlogy", mass, mass)))


def read_divergence(place: Place, atom: Atom, bracket: Atom) -> Term | None:
    """Or anything else that the paper defines of distributions."""
    runs, name = split(bracket.inside, SEPARATORS)[0], _name_of(place, atom, bracket)
    if not all(runs):
        return None
    if name is not None and len(runs) == 2:
        return _between(place, atom, name, runs)
    if not place.setting.definitions(head_of(atom)):
        return _entropy_of_masses(place, atom, runs)
    return None if is_about_vectors(place.setting) else _by_own_definition(place, atom, runs)


def compared_in(setting: Setting, atoms: Run) -> frozenset[str]:
    """The names between which a relative entropy or a total variation is taken, unless they may be numbers."""
    names, habits = set[str](), setting.usage.notation.near
    for atom, bracket in (pair for run in runs_in(atoms) for pair in pairwise(run) if pair[1].is_bracket("(", "[")):
        runs = split(bracket.inside, SEPARATORS)[0]
        if (
            is_divergence(head_of(atom))
            and len(runs) == 2
            and all(len(run) == 1 and run[0].kind in NAMES for run in runs)
        ):
            heads = {head_of(name) for (name,) in runs}
            are_numbers = any(habits.number[head] or setting.definitions(head) for head in heads)
            names |= set() if are_numbers else heads
    return frozenset(names)


def has_divergence(setting: Setting, atoms: Run) -> bool:
    """Whether something is taken of whole distributions."""
    calls = (run[n + 1] for run in runs_in(atoms) for n, atom in enumerate(run[:-1]) if atom.kind in NAMES)
    return any(call.is_bracket("(", "[") and distributions_in(setting, call.inside) for call in calls)


def read_distance(reader: Cursor, place: Place, bars: Atom) -> Term | None:
    r"""\|P - Q\|_1 or \|P - Q\|_{TV}, in a step that has no other use for them as vectors."""
    setting, script = place.setting, printed_word(bars.sub or [])
    if script not in ("1", "TV") or is_about_vectors(setting) or not (support := support_of(place, bars.inside)):
        return None
    is_summed = any(atom.text == r"\sum" or atom.kind == "set" for atom in every_atom(setting.step))
    is_alone = not is_summed and not has_divergence(setting, setting.step) and script == "1"
    is_vector = any(Q.MASSES in setting.qualities(head_of(atom)) for atom in distributions_in(setting, bars.inside))
    if (is_alone and is_vector) or (difference := support.masses(bars.inside)) is None:
        return None
    if script == "TV" and not setting.usage.paper.halves_total_variation:
        setting.trace.provisos[_CONVENTIONS["TV"]] = None
    size = make("Abs", difference)
    return reader.raised(support.total(size / 2 if script == "TV" else size), replace(bars, sub=None))
