"""The sub-missions that are judged by where the models stand when a round ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spinner.engine import Choice, Log, Option, Request, Seat, Step
from spinner.games.mars_attacks.state import Battle
from spinner.games.mars_attacks.stats import Mission
from spinner.games.mars_attacks.victory import Victory, advance_mission


def ground_to_hold(game: Battle, seat: int) -> Mission | None:
    player = game.players[seat]
    mission = player.mission
    return (
        mission if mission and mission.goal in ("centre", "breakthrough") and not player.fulfilled else None
    )


@dataclass(frozen=True)
class HoldGround(Step[Battle]):
    """The board knows, a strict table is asked, and any other says when the ground is `held`."""

    tag = "mars.hold-ground"
    seat: Seat
    held: bool = False

    def requests(self, game: Battle) -> Sequence[Request]:
        if game.terms.on_board or not game.terms.strict or not (mission := ground_to_hold(game, self.seat)):
            return ()
        options = [Option("no", "Not yet"), Option("yes", "Yes")]
        return [Choice("mission", self.seat, f"Did you {mission.task}?", options)]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return self._judge(game, len(game.models.all) if answer == "yes" else 0, log)

    def run(self, game: Battle, log: Log) -> Battle:
        if not (mission := game.players[self.seat].mission):
            return game
        if self.held:
            return self._judge(game, mission.amount, log).push(Victory())
        enemy_zone = [cell for zone in game.terms.zones if zone.seat != self.seat for cell in zone.cells]
        ground = game.board.centre if mission.goal == "centre" else enemy_zone
        return self._judge(game, sum(game[who].seat == self.seat for c in ground for who in game.at(c)), log)

    def _judge(self, game: Battle, there: int, log: Log) -> Battle:
        game = advance_mission(game, self.seat, ["centre", "breakthrough"], log, by=there)
        mission = game.players[self.seat].mission
        each_round = mission and mission.goal in ("centre", "breakthrough", "round kills")
        return game.change_player(self.seat, progress=0) if each_round else game
