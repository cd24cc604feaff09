"""Entropy, mutual information and divergences as they are printed. Their logarithm is the paper's `\\log`."""

from asymptotix.reading.latex.atoms import NAMES, Atom, printed_word, split
from asymptotix.reading.latex.chance import conditioned
from asymptotix.reading.latex.context import Context, Cursor
from asymptotix.reading.latex.declared import mentions
from asymptotix.reading.latex.tokens import refuse
from asymptotix.trusted.language.combining import called, sort_as_written
from asymptotix.trusted.language.sorts import OMEGA, REAL, Kind, plain_name
from asymptotix.trusted.language.terms import Term, make

_DIVERGENCES = {"KL": "KL", "kl": "KL", "KL_sf": "KL", "KL_mathit": "KL", "TV": "TV", "TV_sf": "TV"}
_COINS = ("Ber", "Bern", "Bernoulli")


def _in_base(term: Term, context: Context, place: str) -> Term:
    if not context.vocabulary.has_log_base:
        context.doubts.nats = place
    base = context.vocabulary.log_base
    return term if base is None else term / make("log", base)


def divergence_named(atom: Atom, bracket: Atom, context: Context) -> str | None:
    has_bars = any(part.is_sign("||") for part in bracket.inside)
    if atom.is_letter("chi") and printed_word(atom.sup or []) == "2" and atom.sub is None:
        return "chi_square" if len(split(bracket.inside, (",", "||"))[0]) == 2 else None
    if atom.sup is not None:
        return None
    if atom.is_letter("D", "d", "D_rm", "d_rm") and printed_word(atom.sub or []) in ("KL", "kl", "TV"):
        return _DIVERGENCES[printed_word(atom.sub or [])]
    if atom.sub is not None or not context.is_free_letter(atom.text):
        return None
    return "KL" if atom.is_letter("D") and has_bars else _DIVERGENCES.get(atom.text)


def read_information(reader: Cursor, atom: Atom) -> Term | None:
    context, bracket = reader.context, reader.peek()
    if atom.kind not in NAMES or atom.primes or not bracket.is_bracket("(", "["):
        return None
    if name := divergence_named(atom, bracket, context):
        return reader.raised(_divergence(reader, atom, name), bracket)
    if not atom.is_letter("H", "H_rm", "I", "I_rm") or not atom.is_plain or not context.is_free_letter(atom.text):
        return None
    is_entropy, sorts = atom.text[0] == "H", mentions(bracket.inside, context)
    has_variables = any(sort.is_random or sort.kind is Kind.VECTOR for sort in sorts)
    has_separator = any(part.is_sign("mid" if is_entropy else ";") for part in bracket.inside)
    if not has_separator and not (is_entropy and has_variables):
        return None
    context.doubts.calls.setdefault(atom.text, atom.place)
    inside, given = conditioned(reader.pop(), context)
    lists = [[reader.read(run, atom) for run in split(part, ",")[0]] for part in split(inside, ";")[0]]
    if len(lists) != (1 if is_entropy else 2):
        refuse(atom.place, "write an entropy as H(X, Y | Z), and a mutual information as I(X; Y | Z)")
    members = [*(member for listed in lists for member in listed), *given]
    if is_entropy and len(members) == 1 and sort_as_written(members[0]).kind is Kind.VECTOR:
        if members[0].has(OMEGA):
            refuse(atom.place, "this may be the entropy of a random vector, or of the masses that it lists; use 'read'")
        return reader.raised(_in_base(called("entropy", members), context, atom.place), bracket)
    if any(sort_as_written(member).kind is Kind.FIELD for member in members):
        refuse(atom.place, "an entropy is read only of listed variables, with no dots and no σ-algebra")
    for member in (member for member in members if not member.has(OMEGA)):
        name = plain_name(min(member.free, default="X"))
        refuse(atom.place, f"an entropy is taken of what is not random; mark 'let random {name}'")
    term = called("Entropy" if is_entropy else "Information", list(map(tuple, lists)), given)
    return reader.raised(_in_base(term, context, atom.place), bracket)


def _divergence(reader: Cursor, atom: Atom, name: str) -> Term:
    """One of two numbers is that of two coins, if they are named so or the divergence is written `kl`."""
    bracket = reader.pop()
    runs = split(bracket.inside, (",", ";", "||"))[0]
    if len(runs) != 2 or bracket.closer != bracket.text:
        refuse(atom.place, r"a divergence takes two distributions, as in \mathrm{KL}(p \| q)")
    are_coins = all(len(run) == 2 and run[0].text in _COINS and run[0].is_plain and run[1].is_plain for run in runs)
    laws = [reader.read(run[1:] if are_coins else run, atom) for run in runs]
    if sort_as_written(laws[0]) == REAL and not (name == "KL" and (are_coins or atom.text == "kl")):
        advice = "declare them as vectors of masses, as in 'let vector p, q in R^n', or define the divergence"
        refuse(atom.place, f"a divergence is taken of numbers; {advice}")
    term = called(name, laws)
    return _in_base(term, reader.context, atom.place) if name == "KL" else term
