"""A hash of a question that is the same in every process, and differs wherever the question does."""

import hashlib
from dataclasses import fields, is_dataclass
from typing import Any
from weakref import WeakKeyDictionary

from asymptotix.trusted.language.terms import Term

_OF_TERMS: WeakKeyDictionary[Term, bytes] = WeakKeyDictionary()  # the questions on one step share most of their terms


def _hashed(kind: str, content: bytes) -> bytes:
    return hashlib.blake2b(b"%b:%b" % (kind.encode(), content), digest_size=32).digest()


def fingerprint(value: Any) -> bytes:
    """Of terms, text and numbers, in tuples, lists and dataclasses."""
    if isinstance(value, Term):
        if (found := _OF_TERMS.get(value)) is None:
            label = ascii((value.head, str(value.name), str(value.value)))
            found = _OF_TERMS[value] = _hashed(f"term {label}", b"".join(map(fingerprint, value.args)))
        return found
    if isinstance(value, tuple | list):
        return _hashed("sequence", b"".join(map(fingerprint, value)))
    if is_dataclass(value):
        return _hashed(type(value).__name__, b"".join(fingerprint(getattr(value, f.name)) for f in fields(value)))
    return _hashed(type(value).__name__, ascii(value).encode())
