import errno
import io
import json
import os
import zipfile
from pathlib import Path

import numpy as np
import pytest
from helpers import AGENTS, fingerprint
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import skatelake
from skatelake import InputError
from skatelake.files import saved_run
from skatelake.learning.interventions import Explore, Paint, Steer
from skatelake.learning.run import Goal
from skatelake.learning.timeline import Timeline

SAMPLE = Path(__file__).parent / "data" / "version-1.skate"


@pytest.mark.parametrize("agent", AGENTS)
@pytest.mark.parametrize("stop", [0, 777, 14_001])
def test_a_resumed_run_is_bit_identical(agent, stop):
    run = skatelake.start(agent=agent, slip=0.1, episodes=500, seed=4)
    run.advance(steps=stop)
    skatelake.save(run, "run.skate")
    assert fingerprint(skatelake.start("run.skate")) == fingerprint(run)
    resumed, whole = (
        skatelake.train("run.skate", episodes=700),
        skatelake.train(agent=agent, slip=0.1, episodes=700, seed=4),
    )
    assert fingerprint(resumed)[:5] == fingerprint(whole)[:5]


def meddled_with():
    run = skatelake.start(q=np.full((54, 4), 0.5), agent="dyna-q+", seed=1)
    for doing in (Paint(10), Steer(2), Explore(False)):
        run.advance(steps=400)
        run.intervene(doing)
    run.move_hill()
    run.adjust(alpha=0.5)
    run.advance(steps=33)
    return run


def test_a_saved_run_rewinds_to_before_it_was_saved():
    run = meddled_with()
    skatelake.save(run, "run.skate")
    lines = [Timeline(each) for each in (run, skatelake.start("run.skate"))]
    for moment in (600, 0, run.moment):
        for line in lines:
            line.seek(Goal(moment=moment))
        assert fingerprint(lines[0].run) == fingerprint(lines[1].run)
        assert lines[0].run.moment == moment


def test_another_engine_opens_it_whole_but_does_not_replay(monkeypatch):
    skatelake.save(run := meddled_with(), "run.skate")
    monkeypatch.setattr(saved_run, "ENGINE", 2)
    line = Timeline(skatelake.start("run.skate"))
    line.seek(Goal(moment=5))
    assert fingerprint(line.run) == fingerprint(run)


def test_the_version_1_sample_opens_whole():
    run = skatelake.start(SAMPLE)
    assert (run.lake.title, run.settings.agent, run.settings.alpha) == ("The moved hill", "dyna-q+", 0.5)
    assert (run.steps, run.episodes, run.wins, run.scene.exploring, len(run.script)) == (1234, 2, 0, False, 5)
    assert (run.q[48].tolist(), run.scene.layouts[0].tiles[10], run.scene.index) == (
        [0.2947709305421421, 0.3103105452433474, 0.3261514168508437, 0.3252959780066988],
        "H",
        1,
    )
    assert skatelake.train(run).episodes == 600


def test_it_opens_after_the_map_is_gone_and_under_any_name():
    Path("mine.txt").write_text("SFG")
    skatelake.save(skatelake.train("mine.txt"), "run")
    Path("mine.txt").unlink()
    assert skatelake.start("run").greedy_steps == 2


@pytest.mark.parametrize("given", [{"seed": 99}, {"steps": 3}, {"initial_q": 1}, {"q": np.zeros((54, 4))}])
def test_what_cannot_change_on_resuming_is_refused(given):
    with pytest.raises(InputError):
        skatelake.start(SAMPLE, **given)


def test_a_resumed_lake_with_no_hill_refuses_a_move_too():
    skatelake.save(skatelake.start("first-steps"), "run.skate")
    with pytest.raises(InputError, match="no hill"):
        skatelake.start("run.skate", move_at_episode=5)


def altered(name, change):
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile("bad.skate", "w", zipfile.ZIP_DEFLATED) as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return "bad.skate"


def document_with(**changes):
    return altered("run.json", lambda text: json.dumps(json.loads(text) | changes))


def array_with(name, field, value):
    def change(data):
        array, out = np.load(io.BytesIO(data)), io.BytesIO()
        (array[field] if field else array)[...] = value
        np.save(out, array)
        return out.getvalue()

    return altered(f"{name}.npy", change)


def written(data):
    Path("bad.skate").write_bytes(data)
    return "bad.skate"


def enormous():
    with Path("bad.skate").open("wb") as file:
        file.truncate(5 << 30)
    return "bad.skate"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: written(SAMPLE.read_bytes()[:-200]), "cut short"),
        (lambda: written(b""), "cut short"),
        (lambda: written(b"\x80\x04pickle"), "another kind"),
        (lambda: np.savez("bad.npz", q=[1]) or "bad.npz", "neither a saved run nor a map"),
        (lambda: document_with(version=2, layouts="new"), "version 2.*Upgrade"),
        (lambda: document_with(format="other"), "not a saved run"),
        (lambda: document_with(episodes=10**12), "damaged"),
        (lambda: document_with(layout=5), "damaged"),
        (lambda: document_with(layouts=[["SG"]]), "damaged"),
        (lambda: document_with(interventions=[[1, {"do": "paint", "cell": 999}]]), "damaged"),
        (
            lambda: altered("q.npy", lambda data: data.replace(b"(54, 4), }" + b" " * 9, b"(54000000000, 4), }")),
            "shape",
        ),
        (lambda: array_with("now", "cell", 10**6), "out of range"),
        (lambda: array_with("model", "landing", 54), "out of range"),
        (lambda: array_with("q", None, np.nan), "NaN"),
        (enormous, "larger than any saved run"),
    ],
)
def test_a_bad_file_gets_a_clear_error(make, message):
    with pytest.raises(InputError, match=f"^bad.*{message}"):
        skatelake.start(make())


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_damaged_byte_is_noticed_or_harmless(data):
    whole = bytearray(SAMPLE.read_bytes())
    whole[data.draw(st.one_of(st.integers(0, len(whole) - 1), st.integers(-600, -1)))] ^= data.draw(st.integers(1, 255))
    try:
        run = skatelake.start(written(whole))
    except InputError:
        return
    assert fingerprint(run) == fingerprint(skatelake.start(SAMPLE))


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("flag", ["--save", "--csv", "--save-q", "--plot"])
def test_a_failed_write_leaves_the_old_file(cli, monkeypatch, failure, flag):
    def fail(_):
        raise failure

    old = Path("old.svg" if flag == "--plot" else "old.csv")
    old.write_text("precious")
    monkeypatch.setattr(os, "fsync", fail)
    code, _, errors = cli("train", "--episodes", 3, flag, old)
    assert (code, "No space" in errors) in ((2, True), (130, False))
    assert old.read_text() == "precious" and list(Path().iterdir()) == [old]
