"""The operators of the language, one record each. Importing this package enters them in `OPERATORS`."""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
