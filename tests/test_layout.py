"""The tree shows the architecture: imports point one way."""

import ast
from pathlib import Path

import networkx as nx
import pytest

PACKAGE = Path(__file__).parents[1] / "asymptotix"
# Each may import only from those after it.
LAYERS = [
    "__main__", "", "cli", "pytest_plugin", "output", "refereeing", "derivation", "regret", "geometry", "rates",
    "margin", "formulas", "verification", "api", "results", "reading", "runtime",
    "search.tasks", "search", "display",
    "trusted.kernel", "trusted.analysis", "trusted.arithmetic", "trusted.language", "trusted", "support", "errors",
]  # fmt: skip


def name_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix("__init__").removesuffix(".")


MODULES = {name_of(path): path for path in PACKAGE.rglob("*.py")}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.fixture(scope="module")
def graph():
    """An edge leads from a module to each that it imports, even inside a function or for types alone."""
    found = nx.DiGraph()
    for module, path in MODULES.items():
        for name in (n.removeprefix("asymptotix.") for n in imports_of(path) if n.startswith("asymptotix.")):
            found.add_edge(module, name if name in MODULES else name.rpartition(".")[0])
    return found


def rank(module):
    layers = [layer for layer in LAYERS if module == layer or module.startswith(f"{layer}.")]
    assert layers, f"give {module} a place in LAYERS"
    return LAYERS.index(max(layers, key=len))


def test_imports_point_one_way(graph):
    assert not [f"{module} imports {other}" for module, other in graph.edges if rank(module) > rank(other)]


def test_no_modules_import_one_another_in_a_cycle(graph):
    assert not [sorted(group) for group in nx.strongly_connected_components(graph) if len(group) > 1]


def test_the_folders_of_the_search_form_no_cycle(graph):
    def folder(module):
        return ".".join(module.split(".")[:2])

    inside = [(folder(a), folder(b)) for a, b in graph.edges if a.startswith("search.") and b.startswith("search.")]
    assert not list(nx.simple_cycles(nx.DiGraph((a, b) for a, b in inside if a != b)))


def test_the_trusted_part_imports_no_floating_point_or_symbolic_library():
    libraries = {name.split(".")[0] for path in PACKAGE.glob("trusted/**/*.py") for name in imports_of(path)}
    assert "flint" in libraries
    assert not libraries & {"sympy", "mpmath", "numpy", "scipy"}
