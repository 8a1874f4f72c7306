"""The toy's own game: name a stat without looking, spin, and the loser leaves."""

from collections.abc import Sequence
from dataclasses import dataclass

from spinner.dice import Outcome
from spinner.engine import Log, Offers, Option, Request, Step, put, replace
from spinner.games.common.menus import Menu, meant
from spinner.games.common.rules import Decision
from spinner.games.micro_universe import spins
from spinner.games.micro_universe.state import (
    NO_COMBAT,
    STAT_IDS,
    STAT_NUMBERS,
    STATS,
    Basic,
    Defeat,
    FigureId,
)
from spinner.games.micro_universe.wording import stat_line


def _first(game: Basic) -> int:
    return (game.number - 1) % 2


def choices_of(game: Basic, seat: int) -> list[int]:
    """One figure of each name. Telling them apart by their stats would give those away."""
    minis, named = game.minis, {}
    for index in game.forces[seat]:
        named[minis[index].name] = index
    return [*named.values()]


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
        return replace(game, number=game.number + 1).push(PICK_FIGURE)


@dataclass(frozen=True)
class PickFigure(Decision[Basic]):
    """1 and 2. One player picks a figure, and then the foe does, having seen it."""

    tag = "micro-basic.pick-figure"
    against: FigureId | None = None

    def seat(self, game: Basic) -> int:
        return _first(game) if self.against is None else 1 - _first(game)

    def menu(self, game: Basic) -> Menu:
        def option(index: str) -> Option:
            mini = game.minis[int(index)]
            return Option(index, mini.name, stat_line(game.known_stats(mini)))

        seat = self.seat(game)
        choices = choices_of(game, seat) if all(game.forces) else []
        foe = "" if self.against is None else f" to meet {game.minis[self.against].name}"
        options = Offers.of([*map(str, choices)], option)
        return Menu("figure", seat, f"Pick a figure{foe}", options, meanings=choices)

    def happen(self, game: Basic, log: Log) -> Basic:
        """The table may have corrected a player's last figure away."""
        return super().happen(game, log) if all(game.forces) else game.push(NEXT_COMBAT)

    def decide(self, game: Basic, index: int, log: Log) -> Basic:
        log.say(f"{game.names[self.seat(game)]} picks {game.minis[index].name}.")
        if self.against is None:
            return game.push(PickFigure(index))
        fighters = (self.against, index) if self.against < index else (index, self.against)
        return replace(game, combat=replace(NO_COMBAT, fighters=fighters)).push(PICK_STAT)


@dataclass(frozen=True)
class PickStat(Step[Basic]):
    """3. Pick a combat stat without looking."""

    tag = "micro-basic.pick-stat"

    def requests(self, game: Basic) -> Sequence[Request]:
        seat = _first(game)

        def option(key: str) -> Option:
            stat = STAT_IDS.index(key)
            mine, theirs = (game.known_stats(game.fighter(each))[stat] for each in (seat, 1 - seat))
            return Option(key, STATS[stat], f"{mine or '?'} to {theirs or '?'}")

        options = Offers.of([*STAT_IDS], option)
        return (Menu("stat", seat, "Name the stat, without looking", options, meanings=STAT_NUMBERS),)

    def answer(self, game: Basic, request: Request, answer: str, log: Log) -> Basic:
        stat, first, second = meant(request, answer), game.fighter(0), game.fighter(1)
        shown = f"{first.name} {first.stats[stat]}, {second.name} {second.stats[stat]}"
        log.reveal(f"{game.names[request.seat]} names {STATS[stat]}: {shown}.")
        seen = game.seen | {(first.name, stat), (second.name, stat)}
        return replace(game, seen=seen, combat=replace(game.combat, stat=stat)).push(SPIN_OFF)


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
        fate: Defeat = "claimed" if game.trophies else "removed"
        combat = replace(game.combat, fates=put(("wins", "wins"), seat, fate))
        return game.losing(combat.fighters[seat], claimed=game.trophies, combat=combat).push(NEXT_COMBAT)


NEXT_COMBAT, PICK_FIGURE, PICK_STAT, SPIN_OFF = NextCombat(), PickFigure(), PickStat(), SpinOff()
