"""The manual's examples run, and its tables match the code."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import skatelake
from skatelake.learning.settings import SPECS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["python.md", "q-learning.md"])
def test_python_examples(name):
    failed, attempted = doctest.testfile(str(ROOT / "docs" / name), module_relative=False, encoding="utf-8")
    assert attempted and not failed


@pytest.mark.parametrize("line", re.findall(r"^skatelake (.*)", page("README.md"), re.MULTILINE))
def test_readme_commands(cli, line):
    assert cli(*shlex.split(line))[0] == 0


def test_map_examples():
    lakes = map(skatelake.parse_map, re.findall(r"```\w+\n(.*?)```", page("docs/maps.md"), re.DOTALL))
    assert [[layout.shortest for layout in lake.layouts] for lake in lakes] == [[4, 6], [4]]


def test_every_setting_and_diagnosis_is_listed():
    assert all(f"{spec.range} | {spec.help}" in page("docs/commands.md") for spec in SPECS.values())
    kinds = set(re.findall(r'Note\(\s*"([\w-]+)"', page("skatelake/learning/diagnoses.py")))
    assert len(kinds) > 10 and all(f"| `{kind}` |" in page("docs/app.md") for kind in kinds)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", path.read_text("utf-8"))):
        linked = path.parent / target if target else path
        assert linked.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in linked.read_text("utf-8").lower().replace("-", " ")
