"""What the table can overrule."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from spinner.engine import Correction, put, replace
from spinner.games.battle_for_the_universe.conquest import GOAL
from spinner.games.battle_for_the_universe.state import Pace, Universe, War
from spinner.games.common.corrections import Subject
from spinner.games.common.names import numbered

_PACES = {pace: pace for pace in get_args(Pace)}


def corrections(game: Universe) -> Iterator[Correction[Universe]]:
    battles = Subject("Battles", game, partial(replace, game))
    if all(game.strengths()):
        yield battles.one_of("this one", "pace", _PACES)
    yield battles.choice("from now on", game.standing_pace, _PACES, game.at_pace)
    for at, galaxy in enumerate(game.galaxies):
        yield Correction(
            galaxy.name, "held by", game.names[game.owners[at]], partial(_hand_over, game, at), game.names
        )
    for seat, side in enumerate(game.sides):
        if game.war:
            yield from _in_the_war(game, game.war, seat)
        kinds = [game.kinds[card] for card in side.fleets]
        for at, name in enumerate(numbered([kind.name for kind in kinds])):
            subject, apply = f"{game.names[seat]}: {name}", partial(_set_dice, game, seat, at)
            yield Correction(subject, "attack dice", side.dice[at], apply, bounds=(0, kinds[at].attack_dice))


def _hand_over(game: Universe, galaxy: int, name: str) -> Universe:
    return replace(game, owners=put(game.owners, galaxy, game.names.index(name))).push(GOAL)


def _set_dice(game: Universe, seat: int, at: int, dice: int) -> Universe:
    side = game.sides[seat]
    return game.with_side(seat, replace(side, dice=put(side.dice, at, dice)))


def _in_the_war(game: Universe, war: War, seat: int) -> Iterator[Correction[Universe]]:
    def won(battles: int) -> Universe:
        return replace(game, war=replace(war, won=put(war.won, seat, battles)))

    def saved(resources: int) -> Universe:
        return replace(game, war=replace(war, resources=put(war.resources, seat, resources)))

    name, rules = game.names[seat], war.rules
    yield Correction(name, "battles won", war.won[seat], won, bounds=(0, rules.battles - 1))
    yield Correction(name, "resources", war.resources[seat], saved, bounds=(0, rules.most_saved))
