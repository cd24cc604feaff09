"""The language: terms that never evaluate themselves, their sorts and operators, claims, and their text."""

from importlib import import_module

import_module(f"{__name__}.vocabulary")  # no term can be sorted before every operator is known
