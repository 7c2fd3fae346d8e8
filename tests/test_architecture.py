import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1] / "skatelake"
LAYERS = [
    {"words"},
    {"errors"},
    {"lake"},
    {"learning"},
    {"files", "game"},
    {"api"},
    {"__init__", "gym"},
    {"ui"},
    {"cli"},
    {"__main__"},
]


def rank(part):
    return next(number for number, layer in enumerate(LAYERS) if part in layer)


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("path", sorted(ROOT.rglob("*.py")), ids=lambda path: str(path.relative_to(ROOT)))
def test_imports_point_one_way(path):
    own = path.relative_to(ROOT).parts[0].removesuffix(".py")
    for package, part, *_ in ([*names, ""] for names in imports(path)):
        assert package != "textual" or own == "ui"
        assert package != "numba" or path.name == "compiled.py"
        if package == "skatelake" and part not in (own, "__version__"):
            assert rank(part) < rank(own)


def loaded_by(script):
    done = subprocess.run(
        [sys.executable, "-c", f"{script}\nimport sys; print(*sys.modules)"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return set(done.stdout.split())


def test_the_python_interface_does_not_load_textual():
    assert not loaded_by("import skatelake; skatelake.verdict(skatelake.train())") & {
        "textual",
        "matplotlib",
        "gymnasium",
    }


def test_the_first_frame_and_play_do_not_load_numba():
    script = """
import asyncio, skatelake, skatelake.cli.main
from skatelake.ui.analyst import Analyst
from skatelake.ui.app import SkateLakeApp
Analyst.start = lambda self: None  # the thread that loads it in the background
async def main():
    app = SkateLakeApp(skatelake.start())
    async with app.run_test() as pilot:
        await pilot.press("p", *["right"] * 5, *["up"] * 5, "enter", "left")
        assert app.screen.round.snowing
asyncio.run(main())
"""
    assert "numba" not in loaded_by(script)
