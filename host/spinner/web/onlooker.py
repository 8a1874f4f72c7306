"""What anyone at the table may see: the whole of the table's page, and the ground of each seat's."""

from collections.abc import Iterable

from spinner.hosting.events import Announced, Event, Moved, Opened, Spun, Thrown, Voided
from spinner.hosting.host import MatchHost
from spinner.hosting.prompts import Status
from spinner.hosting.shared_screen import name_of
from spinner.storage import Json
from spinner.web import shapes

LINES_SENT = 40

_NO_SEAT: Json = {"you": None, "prompt": None, "beside": None, "field": None, "powers": []}
_NO_GAME: Json = {
    "name": "Console Spinner",
    "game": "",
    "players": [],
    "waiting": "No game is open.",
    "end": None,
    "luck": None,
    "series": "",
    "luck_hash": "",
    "watching": None,
}
_NO_RESULT: Json = {
    "seat": None,
    "face": None,
    "angle": None,
    "large": "",
    "words": "",
    "panels": (),
    "sealed": False,
}


class Onlooker:
    """It keeps the last result, so that a page that has just come shows it too."""

    def __init__(self, host: MatchHost) -> None:
        self._host = host
        self._result: Json | None = None
        self._results = 0

    def hear(self, events: Iterable[Event], status: Status | None) -> None:
        """The events of one change. A spin, its throw and what came of that make one result."""
        shown: Json = {}
        for event in events:
            match event:
                case Spun(_, face, angle, idle):
                    shown = {
                        "face": face,
                        "angle": angle,
                        "words": event.words(),
                        "tone": "idle" if idle else "result",
                    }
                case Voided(_, advice):
                    shown = {"large": "Void", "words": advice, "tone": "void"}
                case Thrown(seat, face, panels=panels):
                    angle = shown.get("angle") if shown.get("face") == face else None
                    words = event.words(name_of(seat, status))
                    shown = {"seat": seat, "face": face, "angle": angle, "words": words, "panels": panels}
                    shown["sealed"] = event.sealed
                case Announced(text):
                    shown["large"] = text
                case Opened() | Moved("undo"):
                    shown, self._result = {}, None
        if shown:
            self._results += 1
            self._result = {"id": self._results, "tone": "result", **_NO_RESULT, **shown}

    def state(self, status: Status | None) -> Json:
        """All but the view."""
        real = [link for link in self._host.consoles.real.values() if link.state == "ready"]
        return {
            "type": "state",
            **_NO_SEAT,
            **(self._game(status) if status else _NO_GAME),
            "result": self._result,
            "log": shapes.lines_of(self._host.log[-LINES_SENT:]),
            "console": {
                "real": bool(real),
                "text": "Flick the console." if real else "No console is connected.",
            },
        }

    def _game(self, status: Status) -> Json:
        asked = self._host.prompts(range(len(status.names)))
        watched = next((prompt for prompt in asked if not (prompt.secret or prompt.dialogue)), None)
        waiting = sorted(status.waiting)
        end = status.end
        return {
            "name": status.name,
            "game": status.game,
            "players": [
                {"seat": seat, "name": name, "bot": seat in status.bots, "asked": seat in waiting}
                for seat, name in enumerate(status.names)
            ],
            "waiting": f"Waiting for {' and '.join(status.names[seat] for seat in waiting)}"
            if waiting
            else "",
            "end": end and {"title": status.victory, "text": end.text, "winners": end.winners},
            "luck": shapes.luck_of(status),
            "series": status.series,
            "luck_hash": status.luck_hash,
            "watching": watched and shapes.heading_of(watched, status),
        }
