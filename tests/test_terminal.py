"""The real program on a pseudo-terminal."""

import os
import select
import subprocess
import sys

import pytest

import skatelake
from skatelake.files import saved_run

pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")


def read_until(terminal, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([terminal], [], [], 90)[0], seen[-2000:]
        seen += os.read(terminal, 65536)


@pytest.mark.parametrize(("leave", "piped"), [(b"q", False), (b"\x03", True)])
def test_leaving_restores_the_terminal_and_keeps_the_run(leave, piped):
    ours, theirs = pty.openpty()
    modes = termios.tcgetattr(theirs)
    words = [sys.executable, "-m", "skatelake", "-" if piped else "lake"]
    environment = os.environ | {"TERM": "xterm-256color", "LINES": "24"}
    with subprocess.Popen(
        words, stdin=subprocess.PIPE if piped else theirs, stdout=theirs, stderr=theirs, env=environment
    ) as app:
        try:
            if piped:
                app.stdin.write(b"SFFG")
                app.stdin.close()
            read_until(ours, b"Quit")
            os.write(ours, b"n")
            read_until(ours, b"Explored")
            os.write(ours, leave)
            read_until(ours, b"\x1b[?1049l")
            assert app.wait(30) == 0
        finally:
            app.kill()
    assert termios.tcgetattr(theirs) == modes
    assert skatelake.start(saved_run.last_run_path()).episodes == 1
