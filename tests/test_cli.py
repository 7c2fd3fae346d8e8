import csv
import json
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import skatelake
from skatelake.files import exports
from skatelake.learning.run import Run

COMMAND = [sys.executable, "-m", "skatelake"]
NASTY = 'title = "a[/]b $\\\\x$ =1+1 \\u001b[31m"\nlayouts = ["SFHG\\nFFFF"]\n'


def test_train_json(cli):
    code, out, errors = cli("train", "--seed", 3, "--json")
    told, run = json.loads(out), skatelake.train(seed=3)
    assert (code, errors, told["settings"]["seed"]) == (0, "", 3)
    assert [told[key] for key in ("episodes", "steps", "wins", "greedy_steps", "win_chance")] == [
        600,
        run.steps,
        run.wins,
        16,
        1,
    ]
    assert (np.array(told["q"]) == run.q.reshape(6, 9, 4)).all()
    assert told["history"] == {
        "steps": run.history["steps"].tolist(),
        "won": run.won.tolist(),
        "return": run.history["return"].tolist(),
    }
    assert cli("train", "--seed", 3, "--json")[1] == out


def test_solve_json_from_standard_input():
    done = subprocess.run([*COMMAND, "solve", "-", "--json", "--gamma", "50%"], input=b"s.g\n##.", capture_output=True)
    (layout,) = json.loads(done.stdout)["layouts"]
    assert (layout["rows"], layout["shortest_path"], layout["win_chance"]) == (["SFG", "HHF"], 2, 1)
    assert layout["values"] == [[0.5, 1, 0], [0, 0, 1]]


def test_compare_json_and_csv(cli):
    out = cli("compare", "--vary", "alpha=0.1,1/2", "--runs", 3, "--seed", 5, "--json", "--csv", "runs.csv")[1]
    variant, run = json.loads(out)["variants"][1], skatelake.train(alpha=0.5, seed=7)
    assert [variant[key][2] for key in ("wins", "steps", "greedy_steps")] == [run.wins, run.steps, run.greedy_steps]
    assert variant["settings"]["alpha"] == 0.5
    last = list(csv.DictReader(Path("runs.csv").read_text().splitlines()))[-1]
    assert (last["alpha"], last["seed"], last["steps"]) == ("0.5", "7", str(run.steps))


def test_train_csv_has_a_row_for_each_episode(cli):
    cli("train", "--seed", 1, "--csv", "out.csv")
    rows, history = list(csv.DictReader(Path("out.csv").read_text().splitlines())), skatelake.train(seed=1).history
    assert [int(row["steps"]) for row in rows] == history["steps"].tolist()
    assert (rows[1]["episode"], rows[1]["epsilon"]) == ("2", "0.995")
    assert float(rows[-1]["cumulative_reward_per_steps"]) == history["return"].sum() / history["steps"][-1]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["train", "--seed", 1], ["shortest way to the gazebo, 16 steps", "seed 1", "alpha 0.85"]),
        (["train", "original", "--seed", 1], ["Stale values", "Try --bumps learn"]),
        (["train", "random", "--size", "12x20", "--seed", 7], ["12x20", "optimism", "initial_q 1"]),
        (["solve", "frozenlake-4x4"], ["0.542026", "74.4%"]),
        (["compare", "blocking", "--vary", "agent=dyna-q,dyna-q+", "--runs", 3], ["dyna-q+", "±"]),
        (["maps"], ["first-steps", "shortcut"]),
        (["--version"], [skatelake.__version__]),
        (["train", "--help"], ["--decay-rate", "--save-q"]),
    ],
)
def test_reports(cli, words, expected):
    code, out, _ = cli(*words)
    assert code == 0 and all(part in " ".join(out.split()) for part in expected)


def test_ascii_reports(cli):
    assert all(cli(command, "--ascii")[1].isascii() for command in ("train", "solve", "maps", "compare"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["train", "--alpha", "nan"], "alpha must be"),
        (["--alpha", "2"], "alpha must be"),
        (["train", "--episodes", "-5"], "episodes must be"),
        (["train", "--episodes", "1e9"], "10,000,000"),
        (["train", "--alhpa", "1"], "--alpha"),
        (["train", "nowhere.txt"], "no such file"),
        (["train", "."], "directory"),
        (["train", "x" * 5000], "no map"),
        (["train", "random", "--size", "999x999"], "limit"),
        (["train", "--size", "5x5"], "random"),
        (["train", "--q", "none.npy"], "No such file"),
        (["compare", "--vary", "alpha"], "alpha=0.1,0.5"),
        (["compare", "--runs", "-1"], "runs"),
        ([], "skatelake train"),
        (["play"], "skatelake train"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(cli, words, message):
    code, out, errors = cli(*words)
    assert (code, out, errors.count("\n")) == (2, "", 1) and message in errors


@pytest.mark.parametrize(
    "words",
    [
        ["--csv", "no/such.csv"],
        ["--plot", "x.gif"],
        ["--save", "."],
        ["--csv", "a", "--save", "a"],
        ["--csv", "map.csv"],
        ["--plot", "x.png"],
    ],
)
def test_outputs_are_checked_before_the_run(cli, monkeypatch, words):
    Path("map.csv").write_text("S,F,G")
    monkeypatch.setattr(Run, "stride", lambda *_: pytest.fail("the run began"))
    monkeypatch.setattr(exports, "find_spec", lambda _: None)
    assert cli("train", "map.csv", *words)[0] == 2
    assert [path.name for path in Path().iterdir()] == ["map.csv"]


def test_an_output_never_replaces_the_table_unless_it_is_one(cli):
    cli("train", "--save-q", "q.csv")
    assert [cli("train", "--q", "q.csv", flag, "q.csv")[0] for flag in ("--csv", "--save-q")] == [2, 0]


def test_standard_output_is_added_to():
    Path("log").write_text("before\n")
    with Path("log").open("a") as log:
        subprocess.run([*COMMAND, "train", "--episodes", "1", "--csv", "-"], stdout=log, check=True)
    assert Path("log").read_text().startswith("before\nepisode,steps")


def test_compare_shows_fitted_settings_that_differ(cli):
    Path("pond.txt").write_text("SFG")
    header = cli("compare", "pond.txt", "--vary", "slip=0,0.1", "--runs", 1)[1].splitlines()[2]
    assert "alpha" in header and "episod" in header


def test_a_title_stays_text_in_every_output(cli, tmp_path):
    (folder := tmp_path / "home" / "lakes").mkdir(parents=True)
    (folder / "mine.toml").write_text(NASTY)
    for words in (
        ["train", "mine", "--csv", "a.csv", "--plot", "a.svg"],
        ["solve", "mine"],
        ["compare", "mine", "--csv", "b.csv", "--plot", "b.png"],
        ["maps"],
    ):
        code, out, _ = cli(*words)
        assert code == 0 and "a[/]b $\\x$ =1+1" in out and "\x1b" not in out
    assert "=" not in Path("a.csv").read_text() + Path("b.csv").read_text()


def test_reports_say_how_h_was_read(cli):
    Path("gym.txt").write_text("SFH\nFFG")
    for command in ("train", "solve", "compare"):
        assert "H is read as a hill" in cli(command, "gym.txt")[1]
        assert "H is read as a hole" in cli(command, "gym.txt", "--holes")[1]


@pytest.mark.parametrize(
    ("words", "name", "start"),
    [
        (["train", "cliff"], "a.png", b"\x89PNG"),
        (["train", "blocking", "--steps", 1], "a.pdf", b"%PDF"),
        (["train", "random", "--size", "80x80", "--episodes", 5], "a.svg", b"<?xml"),
        (["compare", "--runs", 2, "--vary", "alpha=.1,.5", "--vary", "ties=first,random"], "a.PNG", b"\x89PNG"),
    ],
)
def test_figures(cli, words, name, start):
    assert cli(*words, "--plot", name)[0] == 0
    assert Path(name).read_bytes().startswith(start)


def test_a_table_goes_out_and_comes_back(cli):
    cli("train", "--episodes", 200, "--seed", 0, "--save-q", "q.csv")
    told = json.loads(cli("train", "--q", "q.csv", "--episodes", 1, "--alpha", 0, "--json")[1])
    assert (np.array(told["q"]).reshape(54, 4) == skatelake.train(episodes=200, seed=0).q).all()
    assert told["greedy_steps"] == 10


def test_ctrl_c_saves_what_was_learnt(cli, monkeypatch):
    stride = Run.stride

    def interrupted(run, goal):
        signal.raise_signal(signal.SIGINT)
        return stride(run, goal)

    with monkeypatch.context() as patch:
        patch.setattr(Run, "stride", interrupted)
        code, _, errors = cli("train", "--seed", 2, "--save", "run.skate")
    assert code == 130 and "Saved in run.skate" in errors
    assert 0 < skatelake.start("run.skate").episodes < 600
    assert cli("train", "run.skate", "--json", "--save", "run.skate")[1] == cli("train", "--seed", 2, "--json")[1]


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(
        [*COMMAND, "train", "--episodes", "200000", "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.read(10)
        child.stdout.close()
        assert child.stderr.read() == b""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory as Linux reports it")
def test_ten_million_episodes_fit_in_600_mb():
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    words = ["train", "--episodes", "10000000", "--json", "--plot", "a.png"]
    assert int(subprocess.check_output([sys.executable, "-c", script, *COMMAND, *words])) * 1024 < 600e6
