"""The trusted rules. Each is one theorem: its docstring states it, and its body checks every hypothesis."""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__):  # importing a module registers its rules
    import_module(f"{__name__}.{_module.name}")
