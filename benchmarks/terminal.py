"""A program on a pseudo-terminal, timed from outside. Linux only."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

_ESCAPES = re.compile(rb"\x1b\[[0-9;?]*[a-zA-Z]")


class Terminal:
    def __init__(self, *words, **environment):
        self._ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 48, 160, 0, 0))
        kept = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES", "NO_COLOR")}
        environment = kept | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment
        self.began = time.perf_counter()
        self._child = subprocess.Popen(
            [sys.executable, *words], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._child.kill()
        self._child.wait()
        os.close(self._ours)

    def press(self, keys):
        os.write(self._ours, keys.encode())
        return time.perf_counter()

    def read(self, seconds):
        """The text of all that is drawn in the next `seconds`; `painted` is when the last of it came."""
        data, end = b"", time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0 and select.select([self._ours], [], [], left)[0]:
            data += os.read(self._ours, 1 << 16)
            self.painted = time.perf_counter()
        return _ESCAPES.sub(b"", data).decode(errors="replace")

    def until(self, text):
        """The time at which the paint that shows `text` has been written out."""
        data = b""
        while True:
            if not select.select([self._ours], [], [], 0.001 if data else 60)[0]:
                assert data, f"{text!r} never appeared"
                if text.encode() in _ESCAPES.sub(b"", data):
                    return self.painted
                data = b""
                continue
            data += os.read(self._ours, 1 << 16)
            self.painted = time.perf_counter()

    def processor_seconds(self):
        fields = Path(f"/proc/{self._child.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")
