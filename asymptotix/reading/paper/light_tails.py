"""Sub-Gaussian and sub-exponential variables. Authors differ on the constants, and on whether the mean must be 0."""

from asymptotix.reading.latex.atoms import Atom, split
from asymptotix.reading.latex.tokens import refuse
from asymptotix.reading.paper.grammar import PaperGrammar
from asymptotix.reading.paper.phrases import Quality
from asymptotix.reading.paper.printed import letters_in
from asymptotix.trusted.language.combining import mean, sort_as_written
from asymptotix.trusted.language.propositions import TRUE, all_of, compare, defined, for_all
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ONE, Term, fresh_symbol, make

Q = Quality
LIGHT_TAILS = (Q.SUBGAUSSIAN, Q.VARIANCE_PROXY, Q.SUBEXPONENTIAL)
_SCALES = frozenset(("sigma", "R", "tau", "nu"))  # another letter may be a variance proxy


def _means_given(grammar: PaperGrammar, term: Term) -> set[Quality]:
    """How the words or the step give it a mean. With one, all conventions bound it less that mean."""
    setting = grammar.setting
    key = setting.keys.get(term.args[0].name) if term.head == "Call" else None
    head = key.name + "_" * bool(key.lower) if key else ""
    printed = {Q.MEAN} if setting.usage.notation.near.signs[f"mean of {head}"] else set()
    return setting.qualities(head) & {Q.MEAN, Q.CENTRED} | printed


def with_light_tails(grammar: PaperGrammar, term: Term, quality: Quality, printed: list[Atom]) -> Term:
    place, trace, limit = printed[0].place, grammar.setting.trace, None
    if quality is Q.SUBEXPONENTIAL:
        runs = split(printed[0].inside, ",")[0] if len(printed) == 1 and printed[0].is_bracket("(") else []
        if len(runs) != 2:
            refuse(place, "sub-exponential is read only with two parameters")
        printed, limit = runs[0], grammar.read(runs[1], place)
    if sort_as_written(term) != REAL:
        refuse(place, "light tails are read only of a random number")
    scale, means = grammar.read(printed, place), _means_given(grammar, term)
    is_centred = Q.MEAN in means
    is_square = quality is Q.VARIANCE_PROXY or (scale.head == "pow" and scale.exponent.integer == 2)
    proxy = scale if is_square else scale**2
    is_usual = quality is Q.VARIANCE_PROXY or scale == ONE or (len(printed) == 1 and letters_in(printed) & _SCALES)
    word = "sub-Gaussian" if limit is None else "sub-exponential"
    if not is_usual or grammar.setting.usage.paper.defines_light_tails:
        trace.doubts[f"the paper may mean another bound by {word}"] = None
    if trace.doubts or not means:
        trace.provisos[f"{word} means E(exp(s*{'(X - E(X))' if is_centred else 'X'})) <= exp(s**2*{proxy}/2)"] = None
    s = fresh_symbol("s", term.free | scale.free | (limit or ONE).free)
    bound = compare(
        mean(make("exp", s * (term - mean(term) if is_centred else term))), "<=", make("exp", s**2 * proxy / 2)
    )
    tilts = TRUE if limit is None else compare(limit * make("Abs", s), "<", 1)
    return all_of(defined(mean(term)) if is_centred else TRUE, for_all([s], tilts, bound))
