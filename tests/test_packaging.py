"""The built wheel, and the direction of imports."""

import ast
import zipfile

# Each may import only from those after it.
LAYERS = [
    "__main__", "__init__", "cli", "pytest_plugin", "commands", "regret_command", "report", "lemmas",
    "regret", "geometry", "rates", "margin", "formulas", "verification", "tails", "api", "meaning", "order_results",
    "results", "plots", "inputs", "worker", "prover", "asymptotics", "symbolic", "display",
    "library", "steering", "kernel", "analysis", "arithmetic", "syntax",
    "compiling", "arrays", "files", "errors", "cores",
]  # fmt: skip
TRUSTED = ["kernel", "analysis", "arithmetic", "syntax"]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_point_one_way(root):
    upward = []
    for path in (root / "asymptotix").rglob("*.py"):
        layer = path.relative_to(root).parts[1].removesuffix(".py")
        assert layer in LAYERS, f"give {layer} a place in LAYERS"
        below = LAYERS[LAYERS.index(layer) :]
        own = [name for name in imports_of(path) if name.startswith("asymptotix.")]
        upward += [f"{path.relative_to(root)} imports {name}" for name in own if name.split(".")[1] not in below]
    assert not upward


def test_the_trusted_part_imports_no_floating_point_or_symbolic_library(root):
    paths = [path for layer in TRUSTED for path in (root / "asymptotix" / layer).rglob("*.py")]
    libraries = {name.split(".")[0] for path in paths for name in imports_of(path)}
    assert "flint" in libraries
    assert not libraries & {"sympy", "mpmath", "numpy", "scipy"}


def test_a_wheel_writes_the_same_report_elsewhere_under_another_hash_seed(python, report, root, tmp_path):
    assert python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=root).status == 0
    (wheel,) = tmp_path.glob("*.whl")
    site, work = tmp_path / "site", tmp_path / "work"
    zipfile.ZipFile(wheel).extractall(site)
    work.mkdir()
    code = "from asymptotix.lemmas.loading import built_in; print(built_in()['logistic-regret'])"
    assert python("-c", code, cwd=work, PYTHONPATH=site).out.startswith(str(site))
    done = python("-m", "asymptotix", "report", "logistic-regret", cwd=work, PYTHONPATH=site, PYTHONHASHSEED=2)
    assert done.status == 0, done
    names = "logistic-regret.tex", "logistic-regret.json", "logistic-regret.html"
    assert not [name for name in names if (work / "reports" / name).read_bytes() != (report / name).read_bytes()]
