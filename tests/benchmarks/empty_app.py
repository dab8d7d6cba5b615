"""The baseline: the least Textual app that paints something for a key."""

from textual.app import App
from textual.widgets import Static


class Empty(App):
    keys = 0

    def compose(self):
        yield Static("ready")

    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(str(self.keys), layout=False)


if __name__ == "__main__":
    Empty().run()
