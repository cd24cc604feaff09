"""Removes one guard at a time from the trusted code that the rules call, and runs that code's tests.

A guard is a call that stands as a statement only to refuse, one alternative of an `if` that gives up, one conjunct of
an `and`, the condition of a `case`, or a question to the hypotheses that decides a branch. Limits on work and tests for
None are left alone.

Every guard is first wrapped in a switch, and the tests run once to show in which of them it says no. Only those can
notice its removal. They run again, cheapest first, in a copy of the process that has the switch off.
"""

import ast
import builtins
import gc
import os
import re
import signal
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType

import pytest
from _pytest.runner import runtestprotocol

import asymptotix
from asymptotix.errors import AsymptotixError

from .cases import Trial
from .mutation import excuses

_ROOT = Path(asymptotix.__file__).with_name("trusted")
PATHS = {
    f"{package}.{path.stem}": path
    for package in ("analysis", "arithmetic", "kernel", "kernel.multilinear")
    for path in sorted(_ROOT.joinpath(*package.split(".")).glob("[a-z]*.py"))
}
EXCUSED = excuses("guard_excuses.toml")
_TESTS = [Path(__file__).parents[2] / "tests" / "trusted"]
_REFUSING_CALL = re.compile(r"_?(require|refuse|decide$|of$|sign$|leading$|poles$|sort_of$|laurent_part$)")
_QUESTION = re.compile(r"\b(follows|holds\w*|knows|_is|signs|is_integer|is_real|is_nonzero|is_steady|eventually)\(")
_NO_MATHEMATICS = re.compile(r"^[\w.]+ is (not )?None$|^isinstance\(|^[^<>]* [<>]=? [^<>]*\b_?(MAX|MIN)_\w+$")
_GIVING_UP = re.compile(r"raise|continue|return (None|False|ANY_SIGN|UNBOUNDED|Interval\(\)|forms\.atom\(.*\))$")


class _Wrapper(ast.NodeTransformer):
    """Puts each guard of a module in a call to `_switches`. A guard's name is its function and its text."""

    def __init__(self):
        self.place, self.names, self._seen = [], [], Counter()

    def _name(self, node):
        name = f"{'.'.join(self.place)}: {ast.unparse(node)}"
        self._seen[name] += 1
        self.names.append(name if self._seen[name] == 1 else f"{name} ({self._seen[name]})")
        return ast.Constant(self.names[-1])

    def _switch(self, method, *arguments):
        return ast.Call(ast.Attribute(ast.Name("_switches", ast.Load()), method, ast.Load()), list(arguments), [])

    def _condition(self, node, idle):
        """`idle` is the value with which the condition stops nothing."""
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And) == idle:
            return ast.BoolOp(node.op, [self._condition(part, idle) for part in node.values])
        if not self.place or _NO_MATHEMATICS.search(ast.unparse(node)):
            return node
        return self._switch("condition", self._name(node), node, ast.Constant(idle))

    def visit_FunctionDef(self, node):
        self.place.append(node.name)
        self.generic_visit(node)
        self.place.pop()
        return node

    visit_ClassDef = visit_FunctionDef

    def visit_BoolOp(self, node):
        return self._condition(node, True) if isinstance(node.op, ast.And) else self.generic_visit(node)

    def visit_If(self, node):
        test, node.test = node.test, ast.Constant(None)
        last = ast.unparse(node.body[-1] if isinstance(node, ast.If) else ast.Return(node.body))
        if _GIVING_UP.match(last):
            test = self._condition(test, False)
        elif not isinstance(test, ast.BoolOp) and _QUESTION.search(ast.unparse(test)):
            test = self._condition(test, True)
        else:
            test = self.visit(test)
        self.generic_visit(node).test = test
        return node

    visit_IfExp = visit_If

    def visit_match_case(self, node):
        guard, node.guard = node.guard, None
        self.generic_visit(node).guard = guard and self._condition(guard, True)
        return node

    def visit_Expr(self, node):
        called = getattr(node.value, "func", None)
        if not _REFUSING_CALL.match(getattr(called, "attr", getattr(called, "id", ""))):
            return self.generic_visit(node)
        return ast.With([ast.withitem(self._switch("statement", self._name(node)))], [node])


class _Switches:
    def __init__(self):
        self.off, self.refusing = None, set()

    def condition(self, name, value, idle):
        if bool(value) == idle:
            return value
        self.refusing.add(name)
        return idle if name == self.off else value

    @contextmanager
    def statement(self, name):
        try:
            yield
        except AsymptotixError:
            self.refusing.add(name)
            if name != self.off:
                raise


def wrapped(module):
    """The names of a module's guards, and its code with their switches."""
    wrapper = _Wrapper()
    tree = ast.fix_missing_locations(wrapper.visit(ast.parse(PATHS[module].read_bytes())))
    return wrapper.names, compile(tree, str(PATHS[module]), "exec")


def _key(code):
    return code.co_filename, code.co_qualname, code.co_firstlineno


def _nested(code):
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _nested(inner)


# What these remember from the run with no mutation would hide one.
_REMEMBERING = (("trusted.kernel.certificates", "_applied"), ("search.instances.walks", "_judged"))


def _install(modules):
    """Swaps the code of the loaded functions, since tables and other modules already hold them."""
    guards, codes = {}, {}
    for module in modules:
        import_module(f"asymptotix.trusted.{module}")
        guards[module], code = wrapped(module)
        codes |= {_key(inner): inner for inner in _nested(code) if inner.co_name != "<lambda>"}
    for function in gc.get_objects():
        if type(function) is FunctionType and _key(function.__code__) in codes:
            function.__code__ = codes[_key(function.__code__)]
    return guards


def _passes(test):
    return not any(report.failed for report in runtestprotocol(test, log=False))


class _Campaign:
    """Takes the place of pytest's loop over the tests."""

    def __init__(self, guards, seconds):
        self.guards, self.seconds, self.trials = guards, seconds, []
        self.switches = builtins._switches = _Switches()

    def pytest_runtest_makereport(self, item, call):
        """With no traceback, which takes longer to write than most tests take to run."""
        failed = call.excinfo is not None and not call.excinfo.errisinstance(pytest.skip.Exception)
        return pytest.TestReport(item.nodeid, item.location, {}, "failed" if failed else "passed", None, call.when)

    def pytest_runtestloop(self, session):
        witnesses = defaultdict(list)
        for test in session.items:
            self.switches.refusing, start = set(), time.process_time()
            assert _passes(test), f"{test.nodeid} fails with no mutation"
            for name in self.switches.refusing:
                witnesses[name].append((time.process_time() - start, test))
        for module, name in _REMEMBERING:
            getattr(import_module(f"asymptotix.{module}"), name).cache_clear()
        gc.freeze()  # so that a copy of the process shares its memory
        for module, names in self.guards.items():
            for name in names:
                tests = [test for _, test in sorted(witnesses[name], key=lambda pair: pair[0])]
                outcome = (
                    "killed" if self._is_noticed(module, name, tests) else "excused" if name in EXCUSED else "survived"
                )
                self.trials.append(Trial(module, outcome, name, f"it refuses in {len(tests)} tests"))
        return True

    def _is_noticed(self, module, name, tests):
        if not tests:
            return False
        if child := os.fork():
            return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 1
        try:
            signal.signal(signal.SIGPROF, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_PROF, self.seconds)  # running out of time does not count as noticing
            self.switches.off = name
            for member in vars(import_module(f"asymptotix.trusted.{module}")).values():
                if getattr(member, "__module__", "").endswith(module) and hasattr(member, "cache_clear"):
                    member.cache_clear()
            os._exit(0 if all(map(_passes, tests)) else 1)
        finally:
            os._exit(2)


def trials(modules, tests, seconds):
    campaign = _Campaign(_install(modules), seconds)
    options = ["-qq", "-p", "no:cacheprovider", "--capture=no", *map(str, tests or _TESTS)]
    assert pytest.main(options, plugins=[campaign]) == pytest.ExitCode.OK
    return campaign.trials
