"""The footer: as many of the screen's keys as fit, made from its bindings."""

from textual import events
from textual.binding import Binding

from skatelake.ui.look import Line
from skatelake.ui.widgets.panel import Panel

_ALWAYS = ("help", "quit")


class KeyBar(Panel):
    """Textual's own footer cannot drop the least needed keys in a narrow terminal."""

    def __init__(self) -> None:
        super().__init__()
        self._ends: list[tuple[int, Binding]] = []

    def draw(self, width: int, height: int) -> list[Line]:
        active = self.screen.active_bindings.values()
        shown = {each.binding.action: each.binding for each in reversed(active) if each.binding.show and each.enabled}
        labels = {
            binding: (f" {self.app.get_key_display(binding)}", f" {binding.description} ")
            for binding in reversed(shown.values())
        }
        last = [binding for name in _ALWAYS for binding in labels if binding.action.endswith(name)]
        room = width - sum(len("".join(labels[binding])) for binding in last)
        kept = []
        for binding, label in labels.items():
            if binding not in last and (room := room - len("".join(label))) >= 0:
                kept.append(binding)
        line: Line = []
        self._ends = []
        for binding in kept + last:
            key, words = labels[binding]
            line += [self.look.ink(key, self.look.warm, bold=True), self.look.ink(words, self.look.dim)]
            self._ends.append((sum(len(segment.text) for segment in line), binding))
        return [line]

    def on_click(self, event: events.Click) -> None:
        for binding in [binding for end, binding in self._ends if event.x < end][:1]:
            self.app.simulate_key(binding.key)
