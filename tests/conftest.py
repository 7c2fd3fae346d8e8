import hashlib
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

# numba's cache misses edits to the files that compiled code draws on, so it is keyed by the whole source.
_source = hashlib.sha256()
for _file in sorted((Path(__file__).parents[1] / "skatelake").glob("l*/*.py")):
    _source.update(_file.read_bytes())
os.environ["NUMBA_CACHE_DIR"] = str(Path(tempfile.gettempdir()) / f"skatelake-tests-{_source.hexdigest()[:16]}")

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    """No test sees the user's lakes or colours, or writes outside its own folder."""
    monkeypatch.setenv("SKATELAKE_HOME", str(tmp_path / "home"))
    for name in ("NO_COLOR", "FORCE_COLOR", "TEXTUAL_THEME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    """Run the command in this process: its exit code, output and errors."""
    from skatelake.cli.main import main

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        return stop.value.code or 0, *capsys.readouterr()

    return run
