"""The rules that hold for every kernel file."""

import ast
import importlib
from pathlib import Path

import pytest
from numba.extending import is_jitted

from fastseg import kernels
from tests import naive

PLUMBING = ("__init__", "cache", "cache_folder", "decorator")
FILES = [path for path in sorted(Path(kernels.__path__[0]).glob("*.py")) if path.stem not in PLUMBING]
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


def own_imports(path):
    """The modules of this project that a file imports."""
    modules = set()
    for node in ast.walk(ast.parse(Path(path).read_text("utf-8"))):
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            modules.add("." * node.level + (node.module or ""))
    return {module for module in modules if module.split(".")[0] in ("", "fastseg", "kernels", "tests")}


@each_file
def test_every_public_kernel_has_a_twin_and_a_test_that_uses_it(path):
    members = vars(importlib.import_module(f"fastseg.kernels.{path.stem}"))
    names = [name for name, value in members.items() if is_jitted(value) and not name.startswith("_")]
    assert names
    assert [name for name in names if not hasattr(naive, name)] == []
    tests = "".join(test.read_text("utf-8") for test in Path(__file__).parent.glob("test_*.py"))
    assert [name for name in names if f"naive.{name}" not in tests] == []


@each_file
def test_a_kernel_file_imports_only_what_the_cache_follows(path):
    """It would not notice that code from anywhere else had changed."""
    assert own_imports(path) <= {f"fastseg.kernels.{other.stem}" for other in FILES} | {"fastseg.kernels.decorator"}


def test_the_twins_share_no_code_with_the_kernels():
    assert own_imports(naive.__file__) == set()
