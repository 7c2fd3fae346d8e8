"""Choosing a map, with a preview."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList

from skatelake.files import catalog
from skatelake.files.catalog import Entry
from skatelake.lake.lake import Lake
from skatelake.ui.screens.base import Dialog
from skatelake.ui.widgets.lake_view import LakeView, Picture
from skatelake.ui.widgets.words import Remark
from skatelake.words import printable


class MapsDialog(Dialog[Entry]):
    AUTO_FOCUS = "OptionList"
    BINDINGS = [
        Binding("m", "answer"),
        Binding("q", "app.quit"),
        *(Binding(str(at + 1), f"highlight({at})") for at in range(9)),
    ]

    def __init__(self, present: Lake) -> None:
        super().__init__()
        self._present = present
        self._names = [*catalog.names(), catalog.RANDOM]
        self._entries: dict[str, Entry] = {}

    def compose(self) -> ComposeResult:
        labels = (
            f"{f'{at}' if name in catalog.BUNDLED else ' '} {printable(name)}" for at, name in enumerate(self._names, 1)
        )
        with Vertical(classes="dialog large") as box:
            box.border_subtitle = "1 to 9 make a short course. enter opens, esc closes"
            view = LakeView()
            view.framed = False
            yield Horizontal(OptionList(*map(Content, labels), compact=True), view)
            yield Remark()

    def on_mount(self) -> None:
        bundled = range(len(catalog.BUNDLED))
        self.action_highlight(next((at for at in bundled if self._entry(at).lake == self._present), 0))

    def action_highlight(self, index: int) -> None:
        self.query_one(OptionList).highlighted = index

    def _entry(self, index: int) -> Entry:
        name = self._names[index]
        if name not in self._entries:
            self._entries[name] = (
                Entry(name, catalog.find_lake(name)) if name == catalog.RANDOM else catalog.entry(name)
            )
        return self._entries[name]

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        entry, view = self._entry(event.option_index), self.query_one(LakeView)
        view.visible = entry.lake is not None
        if lake := entry.lake:
            layout = lake.layouts[0]
            self.query_one(".dialog").border_title = Content(f"Maps · {lake.title} · {lake.shape[0]}x{lake.shape[1]}")
            view.show(Picture(layout).skater(layout.start), layout.start)
        self.query_one(Remark).say(
            lake.about or "One of your own lakes." if lake else entry.problem, "text" if lake else "alarm"
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if (entry := self._entry(event.option_index)).lake:
            self.action_answer(entry)
