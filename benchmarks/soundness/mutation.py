"""Removes one side condition at a time from the rules, and runs the false twins in their tests.

A side condition is a call such as `scope.require(...)` that stands as a statement, one of several conditions in such a
call, one alternative of an `if ...: raise`, or a hypothesis of the sequent that a rule returns. A mutant that passes
every twin has survived, unless excuses.toml says why no twin can tell it from the rule.
"""

import ast
import copy
import tomllib
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from types import CodeType, FunctionType

import pytest

from asymptotix.trusted.kernel import rules
from asymptotix.trusted.kernel.theorems import RULES, Rule
from tests.trusted import kernel as kernel_tests

from .cases import OutOfTime, Trial, cpu_limit

MODULES = sorted({path.stem for path in Path(rules.__file__).parent.glob("*.py")} - {"__init__"})
_CHECKS = ("require", "_require", "cite", "near_limit", "laurent_part", "opened", "_near_zero")


def excuses(file):
    """The names of the mutants that a file excuses."""
    listed = tomllib.loads(Path(__file__).with_name(file).read_text(encoding="utf-8"))["excuse"]
    return {name for excuse in listed for name in excuse["mutants"]}


EXCUSED = excuses("excuses.toml")


@dataclass(frozen=True)
class Mutant:
    name: str
    function: FunctionType
    code: CodeType


def _weakenings(statement):
    """Each text that can be left out of a statement, with the statement that remains."""
    if isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Raise) and not statement.orelse:
        test = statement.test
        parts = test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or) else [test]
        for part in parts:
            rest = ast.BoolOp(ast.Or(), [*(p for p in parts if p is not part), *[ast.Constant(False)] * 2])
            yield f"if {ast.unparse(part)}", ast.If(rest, statement.body, [])
    elif isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call):
        name = getattr(call.func, "attr", getattr(call.func, "id", ""))
        if name == "require" and len(call.args) > 1:
            for part in call.args:
                rest = ast.Call(call.func, [arg for arg in call.args if arg is not part], call.keywords)
                yield f"require {ast.unparse(part)}", ast.Expr(rest)
        elif name.startswith(_CHECKS):
            yield ast.unparse(call), ast.Pass()
    elif isinstance(statement, ast.Return) and isinstance(call := statement.value, ast.Call):
        for part in call.args[1:] if getattr(call.func, "id", "") == "sequent" else ():
            rest = ast.Call(call.func, [arg for arg in call.args if arg is not part], call.keywords)
            yield f"given {ast.unparse(part)}", ast.Return(rest)


def _definitions(module):
    """Each function and method of a module, with its syntax."""
    for node in ast.parse(Path(module.__file__).read_bytes()).body:
        owner, members = (getattr(module, node.name), node.body) if isinstance(node, ast.ClassDef) else (module, [node])
        for member in members:
            found = vars(owner)[member.name] if isinstance(member, ast.FunctionDef) else None
            found = found.function if isinstance(found, Rule) else found
            if isinstance(found, FunctionType) and not found.__closure__:
                yield found, member


def mutants(name):
    for function, definition in _definitions(import_module(f"{rules.__name__}.{name}")):
        blocks = (getattr(node, field, None) for node in ast.walk(definition) for field in ("body", "orelse"))
        for block in [block for block in blocks if isinstance(block, list)]:
            for place, statement in enumerate(block):
                for text, block[place] in _weakenings(statement):
                    tree = ast.fix_missing_locations(ast.Module([copy.deepcopy(definition)], []))
                    constants = compile(tree, function.__code__.co_filename, "exec").co_consts
                    code = next(item for item in constants if isinstance(item, CodeType))
                    yield Mutant(f"{name}.{function.__qualname__}: {text}", function, code)
                block[place] = statement


def _twins():
    for module in iter_modules(kernel_tests.__path__):
        if module.name.startswith("test_rules_"):
            import_module(f"{kernel_tests.__name__}.{module.name}")
    return import_module("tests.trusted.twins")


def _fails(case, seconds):
    try:
        with cpu_limit(seconds):
            case()
    except OutOfTime:
        return False
    except (Exception, pytest.fail.Exception):
        return True
    return False


def trials(modules, seconds):
    """A mutant of a rule meets that rule's twins; one of a helper meets those of all the rules in its file."""
    tests = _twins()
    for module in modules:
        own = [rule for rule in RULES.values() if rule.function.__module__ == f"{rules.__name__}.{module}"]
        for mutant in mutants(module):
            users = [rule for rule in own if rule.function is mutant.function] or own
            twins = tests.PINNED if ": given " in mutant.name else tests.TWINS  # a sequent shows its own conditions
            original, mutant.function.__code__ = mutant.function.__code__, mutant.code
            try:
                killer = next((twin for rule in users for twin in twins[rule.name] if _fails(twin, seconds)), None)
            finally:
                mutant.function.__code__ = original
            assert killer is None or not _fails(killer, seconds), f"{killer} fails with no mutation"
            yield Trial(
                module, "killed" if killer else "excused" if mutant.name in EXCUSED else "survived", mutant.name
            )
