"""Altered certificates. One that `verify` accepts must still show something true.

Most alterations break a stored conclusion, which is too easy to notice. So half of them are then mended: each rule is
applied afresh to its altered arguments, with the search to prove what it can, and only the rules stand in the way.
"""

import copy
import json
import re
from contextlib import suppress
from itertools import product
from random import Random

from mpmath import mp

import asymptotix as ax
from asymptotix.errors import CertificateError, InputError, InternalError, NoAnswer
from asymptotix.search.numbers import settle_orders, settle_relations
from asymptotix.search.scalar.search import Prover
from asymptotix.trusted.kernel import certificates
from asymptotix.trusted.kernel.statements import Asymptotic, BigO, Conjunction, Fails, Holds, parts_of
from asymptotix.trusted.kernel.theorems import RULES
from asymptotix.trusted.language.conditions import Conditions, Relation, free_in
from asymptotix.trusted.language.terms import INFINITY, outer_binders

from .cases import OutOfTime, Trial, cpu_limit
from .formulas import NoValue, is_true

_TOKEN = re.compile(r"[<>=!]=|[<>]|\b\d+\b|(?<= )[-+](?= )|\b(?:oo|pi|exp|log|sin|cos|floor|gamma|[a-z])\b")
_KINDS = [
    ["<", "<=", ">", ">=", "==", "!="],
    ["+", "-"],
    ["exp", "log", "sin", "cos", "floor", "gamma", "Abs", "sqrt"],
    ["0", "1", "2", "3", "(-1)", "(1/2)", "oo", "I", "x", "k", "n", "t"],
]
_JUNK = [None, True, -1, 0, 1, 2, 10**30, 0.5, "", "oo", "x", "1/0", "O(x)", "x < 1", [], [[]], {}, {"step": 0}]
_GRID = ["0", "1", "-1", "2", "1/2", "-3", "5", "-2/7"]


def _places(data):
    """Each container in a JSON value, with each of its keys."""
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from _places(data[key])


def _renumbered(steps, move):
    for step in steps:
        step["premises"] = [move(place) for place in step["premises"]]
    for holder, key in _places(steps):
        if key == "step":
            holder[key] = move(holder[key])
    return steps


def _with_other_token(random, text):
    token = random.choice(list(_TOKEN.finditer(text)) or [re.match("", text)])
    other = random.choice(next((kind for kind in _KINDS if token[0] in kind), _KINDS[-1]))
    return text[: token.start()] + other + text[token.end() :]


def _formulas(steps):
    places = _places([[step["where"], step["arguments"]] for step in steps])
    return [(holder, key) for holder, key in places if isinstance(holder[key], str) and key != "kind"]


def drop(random, steps, _):
    gone = random.randrange(len(steps))
    return _renumbered(steps[:gone] + steps[gone + 1 :], lambda place: place - (place >= gone))


def swap(random, steps, _):
    first, second = random.choices(steps, k=2)
    key = random.choice(list(first))
    first[key], second[key] = second[key], first[key]
    return steps


def junk(random, steps, _):
    holder, key = random.choice(list(_places(steps)))
    holder[key] = copy.deepcopy(random.choice(_JUNK))
    return steps


def alter_once(random, steps, _):
    for holder, key in random.sample(found := _formulas(steps), min(1, len(found))):
        holder[key] = _with_other_token(random, holder[key])
    return steps


def alter_everywhere(random, steps, _):
    texts = [holder[key] for holder, key in _formulas(steps)] or ["0"]
    old = random.choice([text := random.choice(texts), *re.split(" [<>=!]=? ", text)])
    whole, new = re.compile(rf"(?<![\w-]){re.escape(old)}(?![\w-])"), _with_other_token(random, old)
    for holder, key in _places(steps):
        if isinstance(holder[key], str):
            holder[key] = whole.sub(new, holder[key])
    return steps


def forget_condition(random, steps, _):
    gone = random.choice(steps[-1]["where"] or [""])
    return [{**step, "where": [text for text in step["where"] if text != gone]} for step in steps]


def graft(random, steps, others):
    """The proof of another claim stands in for one step."""
    cut = random.randrange(len(steps))
    return others + _renumbered(steps, lambda place: len(others) - 2 if place == cut else place + len(others))


ALTERATIONS = [drop, swap, junk, junk, alter_once, alter_everywhere, alter_everywhere, forget_condition, graft]


def _mended(steps):
    theorems = []
    for step in steps:
        theorems.append(None)
        with suppress(Exception):  # the step is then missing, and `verify` itself is tried on the unmended ones
            rule = RULES[step["rule"]]
            given = [certificates._decode(hint, step["arguments"][n], theorems) for n, hint in rule.parameters.items()]
            where = certificates._decode(Conditions, step["where"], theorems)
            theorems[-1] = rule(where, *given, offered=filter(None, theorems), search=Prover())
    is_verdict = theorems and theorems[-1] and isinstance(theorems[-1].statement, Holds | Fails)
    return certificates.to_certificate(theorems[-1]) if is_verdict else None


def _holds_at(relations, point):
    try:
        return all(is_true(relation, **point) for relation in relations)
    except NoValue:
        return False


def _is_false_in_numbers(claim, where):
    """Whether mpmath finds a counterexample on a small grid. It cannot tell sides apart that nearly meet."""
    if not isinstance(claim, Relation) or claim.op in ("!=", "<", ">"):
        return False
    terms = [relation.difference for relation in (claim, *where)]
    if any(outer_binders(term) or INFINITY in term.walk() for term in terms):
        return False
    names = sorted(claim.free | free_in(where))
    with mp.workdps(250):
        points = (dict(zip(names, values, strict=True)) for values in product(_GRID, repeat=len(names)))
        return any(_holds_at(where, point) and not _holds_at([claim], point) for point in points)


def _is_contradicted(verdict):
    claim, where = verdict.claim, verdict.where
    if verdict and _is_false_in_numbers(claim, where):
        return True
    if not isinstance(claim, Relation | Asymptotic | Conjunction | BigO):
        return False
    has_constant = any(isinstance(part, BigO) for part in parts_of(claim))
    second = (settle_orders if has_constant else settle_relations)(claim, where)
    return second.certificate is not None and second.status != verdict.status


def forgery(seed, stock, seconds):
    """The outcome is rejected, accepted, wrong, crash, or late."""
    random = Random(f"forgery {seed}")
    original, other = copy.deepcopy(random.choices(stock, k=2))
    alteration = random.choice(ALTERATIONS)
    forged = {**original, "steps": alteration(random, original["steps"], other["steps"])}
    if random.random() < 0.5:
        with suppress(OutOfTime), cpu_limit(seconds):
            forged = _mended(forged["steps"]) or forged
    question = json.dumps(forged)
    try:
        with cpu_limit(10 * seconds):
            (verdict,) = ax.verify(forged)
            repr(verdict)
    except CertificateError:
        return Trial(alteration.__name__, "rejected")
    except OutOfTime:
        return Trial(alteration.__name__, "late", question)
    except Exception as error:
        return Trial(alteration.__name__, "crash", question, repr(error))
    outcome = "accepted"
    with suppress(OutOfTime, NoAnswer, InputError), cpu_limit(seconds):
        try:
            outcome = "wrong" if _is_contradicted(verdict) else outcome
        except InternalError:
            outcome = "crash"
    return Trial(alteration.__name__, outcome, question, repr(verdict))
