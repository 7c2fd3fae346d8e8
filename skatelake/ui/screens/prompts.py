"""Small dialogs: a yes or no, a line of text, and a file name."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import Input

from skatelake.errors import InputError
from skatelake.files import disk, exports
from skatelake.ui.screens.base import NO_CONTROL_CODES, Answer, Dialog
from skatelake.ui.widgets.key_bar import KeyBar
from skatelake.ui.widgets.words import Remark
from skatelake.words import printable


class Confirm(Dialog[bool]):
    BINDINGS = [Binding("y", "answer(True)", "Yes"), Binding("n", "answer(False)", "No")]

    def __init__(self, question: str) -> None:
        super().__init__()
        self.question = question

    def compose(self) -> ComposeResult:
        yield Vertical(Remark(self.question), KeyBar(), classes="dialog narrow")


def confirm(app: App[Any], question: str, go: Callable[[], object]) -> None:
    """Call `go` if the answer is yes, once the question has left the screen."""

    def answered(yes: bool | None) -> None:
        if yes:
            app.call_later(go)

    app.push_screen(Confirm(question), answered)


class Prompt(Dialog[Answer]):
    """`read` turns what was typed into the answer, or refuses it with an `InputError`."""

    AUTO_FOCUS = "Input"

    def __init__(self, question: str, suggestion: str, read: Callable[[str], Answer]) -> None:
        super().__init__()
        self._question, self._suggestion, self._read = question, suggestion, read

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog narrow"):
            yield Remark(self._question)
            yield Input(printable(self._suggestion), restrict=NO_CONTROL_CODES)
            yield Remark("`enter` accepts; `esc` cancels.", "dim", id="problem")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            if self.is_active:
                self.accept(self._read(event.value.strip()))
        except InputError as error:
            self.query_one("#problem", Remark).say(str(error), "alarm")

    def accept(self, answer: Answer) -> None:
        self.action_answer(answer)


class FilePrompt(Prompt[Path]):
    """It asks before writing over a file."""

    def accept(self, answer: Path) -> None:
        if disk.is_there(answer):
            question = f"{printable(answer.name)} is there already. Write over it?"
            confirm(self.app, question, lambda: self.action_answer(answer))
        else:
            self.action_answer(answer)


def file_stem(title: str) -> str:
    """A title as a harmless file name."""
    return re.sub(r"\W+", "-", title.lower())[:50].strip("-") or "lake"


def ask_export(app: App[Any], kind: str, what: str, name: str, write: Callable[[Path], None]) -> None:
    def resolve(typed: str) -> Path:
        exports.check({kind: (path := disk.expand(typed))})
        return path

    prompt = FilePrompt(f"Write {what}. The file's name:", name, resolve)
    app.push_screen(prompt, lambda path: write(path) if path else None)
