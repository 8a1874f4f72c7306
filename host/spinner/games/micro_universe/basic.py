"""The toy's own game: name a stat without looking, spin, and the loser leaves."""

from collections.abc import Sequence
from dataclasses import dataclass

from spinner.dice import Outcome
from spinner.engine import Log, Option, Request, Step, put, replace
from spinner.games.common.menus import Menu, meant
from spinner.games.common.rules import Decision
from spinner.games.micro_universe import spins
from spinner.games.micro_universe.state import STAT_NUMBERS, STATS, Basic, Combat, FigureId
from spinner.games.micro_universe.wording import stat_line


def _first(game: Basic) -> int:
    return (game.number - 1) % 2


def choices_of(game: Basic, seat: int) -> list[int]:
    """One figure of each name. Telling them apart by their stats would give those away."""
    return list({game.minis[i].name: i for i in game.forces[seat]}.values())


@dataclass(frozen=True)
class NextCombat(Step[Basic]):
    """6. Pick the next figure to battle, until a side has none."""

    tag = "micro-basic.next-combat"

    def run(self, game: Basic, log: Log) -> Basic:
        for seat, force in enumerate(game.forces):
            if not force:
                winner = game.names[1 - seat]
                return game.finish((1 - seat,), f"{winner} wins: {game.names[seat]} has no figures left.")
        log.heading(f"Combat {game.number + 1}")
        return replace(game, number=game.number + 1).push(PickFigure())


@dataclass(frozen=True)
class PickFigure(Decision[Basic]):
    """1 and 2. One player picks a figure, and then the foe does, having seen it."""

    tag = "micro-basic.pick-figure"
    against: FigureId | None = None

    def seat(self, game: Basic) -> int:
        return _first(game) if self.against is None else 1 - _first(game)

    def menu(self, game: Basic) -> Menu:
        foe = "" if self.against is None else f" to meet {game.minis[self.against].name}"
        choices = choices_of(game, self.seat(game)) if all(game.forces) else []
        options = [
            Option(str(i), game.minis[i].name, stat_line(game.known_stats(game.minis[i]))) for i in choices
        ]
        return Menu("figure", self.seat(game), f"Pick a figure{foe}", options, meanings=choices)

    def happen(self, game: Basic, log: Log) -> Basic:
        """The table may have corrected a player's last figure away."""
        return super().happen(game, log) if all(game.forces) else game.push(NextCombat())

    def decide(self, game: Basic, index: int, log: Log) -> Basic:
        log.say(f"{game.names[self.seat(game)]} picks {game.minis[index].name}.")
        if self.against is None:
            return game.push(PickFigure(index))
        return replace(game, combat=Combat(tuple(sorted((self.against, index))))).push(PickStat())


@dataclass(frozen=True)
class PickStat(Step[Basic]):
    """3. Pick a combat stat without looking."""

    tag = "micro-basic.pick-stat"

    def requests(self, game: Basic) -> Sequence[Request]:
        seat = _first(game)
        mine, theirs = game.known_stats(game.fighter(seat)), game.known_stats(game.fighter(1 - seat))
        options = [
            Option(name.lower(), name, f"{mine[i] or '?'} to {theirs[i] or '?'}")
            for i, name in enumerate(STATS)
        ]
        return (Menu("stat", seat, "Name the stat, without looking", options, meanings=STAT_NUMBERS),)

    def answer(self, game: Basic, request: Request, answer: str, log: Log) -> Basic:
        stat, fighters = meant(request, answer), (game.fighter(0), game.fighter(1))
        shown = ", ".join(f"{mini.name} {mini.stats[stat]}" for mini in fighters)
        log.reveal(f"{game.names[request.seat]} names {STATS[stat]}: {shown}.")
        seen = game.seen | {(mini.name, stat) for mini in fighters}
        return replace(game, seen=seen).in_combat(stat=stat).push(SpinOff())


@dataclass(frozen=True)
class SpinOff(Step[Basic]):
    """4 and 5. Both spin and add the stat. The highest number wins, and a tie is spun again."""

    tag = "micro-basic.spin"

    def requests(self, game: Basic) -> Sequence[Request]:
        return spins.open_spins(game)

    def answer(self, game: Basic, request: Request, answer: Outcome, log: Log) -> Basic:
        game = spins.spun(game, request.seat, answer, log)
        if None in game.combat.spins:
            return game.push(self)
        if (winner := spins.compare(game, log)) is None:
            return game.in_combat(spins=(None, None)).push(self)
        seat, loser = 1 - winner, game.fighter(1 - winner).name
        if game.trophies:
            log.say(f"{game.names[winner]} takes {loser} as a trophy.")
        else:
            log.say(f"{game.names[seat]}'s {loser} leaves the game.")
        game = game.in_combat(fates=put(("wins", "wins"), seat, "claimed" if game.trophies else "removed"))
        return game.losing(game.combat.fighters[seat], claimed=game.trophies).push(NextCombat())
