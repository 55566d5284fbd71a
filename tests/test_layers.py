import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from tests.support import EXAMPLES

ANALYSIS = Path(__file__).parent.parent / "analysis" / "shaderlens"
LAYERS = ["base", "syntax", "model", "binary", "passes", "engine", "rules", "ide"]
SERVER_ONLY = ("pygls", "lsprotocol", "llvmlite", "psutil", "shaderlens_server")


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_before_it(layer):
    later = tuple(f"shaderlens.{name}." for name in LAYERS[LAYERS.index(layer) + 1 :])
    imports = [(path.name, name) for path in (ANALYSIS / layer).rglob("*.py") for name in imports_of(path)]
    assert imports
    assert [pair for pair in imports if pair[1].startswith((*later, *SERVER_ONLY))] == []


def test_only_the_model_reads_or_writes_a_memo():
    """The rules for caches hold only where `memoized` and `per_run` keep them."""

    def looks_inside(node):
        is_inside = isinstance(node, ast.Subscript | ast.Attribute)
        return is_inside and isinstance(node.value, ast.Attribute) and node.value.attr == "memo"

    trees = {path: ast.parse(path.read_text(encoding="utf-8")) for path in ANALYSIS.rglob("*.py")}
    users = {
        path.relative_to(ANALYSIS).as_posix()
        for path, tree in trees.items()
        if any(map(looks_inside, ast.walk(tree)))
    }
    assert users == {"model/memo.py", "model/function.py"}


def test_analyze_imports_neither_pygls_nor_llvmlite():
    program = "import sys; from shaderlens_server.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", program, "analyze", EXAMPLES / "average.ll"]
    loaded = (
        subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1].split()
    )
    assert "shaderlens.passes.flags.masks" in loaded
    assert not {"pygls", "lsprotocol", "llvmlite"} & set(loaded)


def test_no_import_cycle_can_deadlock_two_threads():
    """Workers import on first use. Python locks a module, then its package, so that edge counts too."""
    paths = {
        ".".join(path.relative_to(ANALYSIS.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in ANALYSIS.rglob("*.py")
    }
    waits_for = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports_of(path)}
        | {module.rpartition(".")[0]}
        for module, path in paths.items()
    }
    assert set(paths) <= set(TopologicalSorter(waits_for).static_order())
