"""Certificates of version 1, in which the letters before two underscores gave a symbol's sort, as in `rv__f`."""

import re
from typing import Any

_SORTED = re.compile(r"(?<!\w)(?P<letters>(?!r__)[rvotmp][rvo]*)__(?P<text>[^\W\d_]\w*)")
_KINDS = {"r": "number", "v": "vector", "o": "outcome", "t": "proposition", "m": "measure", "p": "probability measure"}


def _sort(letters: str) -> dict[str, Any]:
    result, parameters = letters[0], letters[1:]
    return {
        "kind": _KINDS[result],
        "sizes": [None] if result == "v" else [],
        "parameters": list(map(_sort, parameters)),
    }


def _is_general(step: Any) -> bool:
    """In a step about numbers alone, such a name is an ordinary one."""
    match step:
        case {"conclusion": {"kind": "Sequent"} | {"claim": {"kind": "Sequent"}}}:
            return True
    return False


def migrated(certificate: Any) -> Any:
    """The same proof in the present version. Anything else is returned as it is, for the replay to judge."""
    match certificate:
        case {"version": version, "steps": list(steps)} if type(version) is int and version == 1:
            places: dict[str, int] = {}
        case _:
            return certificate

    def with_place(name: re.Match[str]) -> str:
        return f"`{name['text']}:{places.setdefault(name['letters'], len(places))}`"

    def changed(data: Any) -> Any:
        if isinstance(data, dict):
            return {key: item if key == "label" else changed(item) for key, item in data.items()}
        if isinstance(data, list):
            return list(map(changed, data))
        return _SORTED.sub(with_place, data) if isinstance(data, str) else data

    steps = [changed(step) if _is_general(step) else step for step in steps]
    return {**certificate, "version": 2, "sorts": list(map(_sort, places)), "steps": steps}
