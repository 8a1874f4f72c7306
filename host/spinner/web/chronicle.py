"""The game's public events for other programs, as docs/phones.md describes them."""

import time
from collections.abc import Callable, Iterator
from datetime import datetime

from spinner.hosting.events import Announced, Event, Logged, Moved, Opened, Spun, Thrown, Voided
from spinner.hosting.host import MatchHost
from spinner.hosting.prompts import Status
from spinner.storage import Json
from spinner.web.shapes import scores_of

VERSION = 1


class Chronicle:
    """Call `follow` after each change, and `tell` hears each event.

    Ids go up by one, from the microsecond at which it began, so they go on rising after a restart. They are not the
    journal's numbers, which also count what is for one seat alone.
    """

    def __init__(self, host: MatchHost, tell: Callable[[Json], None]) -> None:
        self._host, self._tell = host, tell
        self._heard = host.journal.latest
        self.latest = time.time_ns() // 1000
        self._standing: Json = self._standing_now(host.status)

    def stamped(self, event: Json, number: int) -> Json:
        now = datetime.now().astimezone().isoformat(timespec="milliseconds")
        return {"version": VERSION, "id": number, "time": now, **event}

    def present(self) -> Json:
        """How things stand, for a reader that does not know."""
        return {**_game(self._host.status), **self._standing, "event": "hello"}

    def follow(self) -> None:
        events = [entry.event for entry in self._host.journal.after(self._heard)]
        self._heard = self._host.journal.latest
        for event in self._public(events, self._host.status) if events else ():
            self.latest += 1
            self._tell(self.stamped(event, self.latest))

    def _public(self, events: list[Event], status: Status | None) -> Iterator[Json]:
        thrown: Thrown | None = None
        for event in events:
            match event:
                case Opened():
                    yield _game(status)
                case Spun(console, face, _, idle):
                    yield {"event": "spin", "console": console, "face": face, "idle": bool(idle)}
                case Voided(console, advice):
                    yield {"event": "void", "console": console, "text": advice}
                case Logged(line):
                    yield {"event": "log", "text": line.text}
                case Moved("undo" | "redo" as how):
                    yield {"event": how}
                case Thrown():
                    thrown = event
                case Announced(text) if status:
                    yield _result(text, thrown, status)
        if any(isinstance(event, Moved | Opened) for event in events):
            before, self._standing = self._standing, self._standing_now(status)
            if self._standing != before:
                yield self._standing

    def _standing_now(self, status: Status | None) -> Json:
        view, end = self._host.view(None), status.end if status else None
        return {
            "event": "score",
            "headline": view.headline,
            "scores": scores_of(view, status.names if status else ()),
            "end": end and {"winners": end.winners, "text": end.text},
        }


def _game(status: Status | None) -> Json:
    name, game, players = (status.name, status.game, status.names) if status else ("", "", ())
    luck_hash = status.luck_hash if status else ""
    return {"event": "game", "name": name, "game": game, "players": players, "luck_hash": luck_hash}


def _result(text: str, thrown: Thrown | None, status: Status) -> Json:
    player = status.names[thrown.seat] if thrown else None
    return {
        "event": "result",
        "text": text,
        "seat": thrown and thrown.seat,
        "player": player,
        "face": thrown and thrown.face,
        "throw": thrown and thrown.caption,
        "verdict": thrown and thrown.verdict,
        "detail": thrown.words(player) if thrown and player else "",
    }
