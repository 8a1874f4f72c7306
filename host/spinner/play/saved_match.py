"""A match together with the file that keeps it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spinner.engine import Engine, Setup
from spinner.engine.agree import agree_options, waivers
from spinner.errors import SpinnerError
from spinner.play import saves
from spinner.play.match import Match
from spinner.play.names import tidy_name
from spinner.play.saves import SaveFile
from spinner.play.series import Series
from spinner.play.table_rules import TableRules


@dataclass
class SavedMatch:
    """`warning` is for the players as they sit down: that the save was damaged, say."""

    match: Match
    file: SaveFile
    warning: str = ""

    @classmethod
    def start(
        cls,
        engine: Engine[Any],
        setup: Setup,
        rules: TableRules,
        name: str = "",
        series: Series | None = None,
    ) -> "SavedMatch":
        if rules.bots and not engine.allows_bots(setup.options):
            raise SpinnerError(
                "A bot cannot see a game that is played on the table. Give every seat to a person."
            )
        match = Match(engine, setup, rules, series=series)
        with match.engine_at_work():
            for line in waivers(engine, setup):
                match.note(line)
        return cls(match, SaveFile.create(match, name))

    @classmethod
    def resume(cls, path: Path) -> "SavedMatch":
        file, match, warning = SaveFile.open(path)
        return cls(match, file, warning)

    def is_on_disk(self) -> bool:
        """Tries once more, if the last write failed."""
        if self.file.fault:
            self.file.write(self.match)
        return not self.file.fault

    def rematch(self) -> "SavedMatch":
        """The same players, forces, options and series, in a new save. A newer option has its default."""
        if not self.is_on_disk():
            raise SpinnerError(f"A rematch would lose this game's last moves. {self.file.fault}")
        old = self.match
        setup = replace(old.setup, options={**agree_options(old.engine, {}), **old.setup.options})
        name = re.sub(r" \d+$", "", self.file.name)
        return self.start(old.engine, setup, old.rules, name, old.series.after(old.game.end))

    def rename(self, name: str) -> None:
        name, old = tidy_name(name), self.file
        if name.casefold() == old.name.casefold():
            old.name = name
            old.write(self.match)
            return
        self.file = SaveFile.create(self.match, name)
        old.close()
        if not self.file.fault:
            saves.delete(old.path)
