"""The game picker and the list of saved games, as prompts for the dashboard to show."""

from datetime import datetime
from pathlib import Path
from typing import Any

from spinner.engine import Block, Engine, Option, Panel, Row
from spinner.errors import SpinnerError
from spinner.hosting.commands import ANYONE
from spinner.hosting.prompts import Prompt
from spinner.play import saves
from spinner.play.catalogue import load_all


class Lobby:
    def __init__(self) -> None:
        self.prompt = Prompt("games", ANYONE, "choice", "Finding the games…")
        self._engines: dict[str, Engine[Any]] = {}
        self._saves: dict[str, saves.Summary] = {}
        self._doomed: Path | None = None

    def load(self) -> list[str]:
        """Import the engines, which is too slow for the first screen to wait for. Returns any that are broken."""
        engines, problems = load_all()
        self._engines = {
            engine.id: engine for engine in sorted(engines, key=lambda engine: engine.name.casefold())
        }
        self._list_games()
        return problems

    @property
    def lists_saves(self) -> bool:
        return self.prompt.token == "saves"

    def back(self) -> bool:
        """Go up a page; False at the top."""
        if self.prompt.token == "games":
            return False
        self._list_games()
        return True

    def answer(self, picked: str) -> Engine[Any] | Path | None:
        """The engine or the save that was picked, once there is one."""
        if self.prompt.token == "games" and picked in self._engines:
            return self._engines[picked]
        if self.lists_saves:
            return self._saves[picked].path
        doomed, self._doomed = self._doomed, None
        try:
            if doomed and picked == "delete":
                saves.delete(doomed)
        finally:
            self._list_saves()
        return None

    def ask_to_delete(self, option: Option, open_now: Path | None) -> None:
        summary = self._saves[option.id]
        if summary.path == open_now:
            raise SpinnerError(f"{summary.name} is the game that is open. Start or open another first.")
        self._doomed = summary.path
        options = [Option("keep", "Keep it"), Option("delete", "Delete it for good")]
        self.prompt = Prompt("delete", ANYONE, "choice", f"Delete {summary.name}?", tuple(options))

    def about(self, option: Option | None) -> tuple[str, list[Block]]:
        """A headline and blocks on the option under the cursor."""
        if option is None:
            return "", []
        if self.lists_saves:
            summary = self._saves[option.id]
            return summary.name, [Panel("", [Row((summary.about,)), Row((str(summary.path),), "dim")])]
        if engine := self._engines.get(option.id):
            return engine.name, [Panel("", [Row((engine.summary,)), Row((engine.credit,), "dim")])]
        return "Saved games", [
            Panel("", [Row(("Every game is saved after each step, under a name of its own.",))])
        ]

    def _list_games(self) -> None:
        self._doomed = None
        options = [Option(engine.id, engine.name) for engine in self._engines.values()]
        if count := len(saves.saved_paths()):
            options.append(Option(" saves", "Saved games…", str(count)))
        self.prompt = Prompt("games", ANYONE, "choice", "Which game shall we play?", tuple(options))

    def _list_saves(self) -> None:
        self._saves = {str(n): summary for n, summary in enumerate(saves.summaries())}
        options = [
            Option(
                key,
                each.name,
                "over" if each.finished else f"{datetime.fromtimestamp(each.changed):%d %b %H:%M}",
            )
            for key, each in self._saves.items()
        ]
        if options:
            self.prompt = Prompt("saves", ANYONE, "choice", "Which game shall we go on with?", tuple(options))
        else:
            self._list_games()
