"""What the rules take for granted of a loaded game."""

from spinner.engine import require
from spinner.games.battle_for_the_universe.attack import Damage
from spinner.games.battle_for_the_universe.state import Pile, Side, Universe, without
from spinner.games.battle_for_the_universe.stats import MOST_IN_HAND
from spinner.games.battle_for_the_universe.turn import Turn
from spinner.games.common.consistency import check_pairs, check_stack


def check(game: Universe) -> None:
    check_stack(game, "universe.", Turn)
    check_pairs(game.names, game.sides)
    if war := game.war:
        check_pairs(war.resources, war.won)
        require(game.end or max(war.won) < war.rules.battles, "its war is won, but goes on")
    require(len(game.owners) == len(game.galaxies) > 0, "a galaxy has no owner")
    require(len({galaxy.name for galaxy in game.galaxies}) == len(game.galaxies), "two galaxies share a name")
    for side in game.sides:
        _check_cards(game, side)
    for step in game.steps:
        if isinstance(step, Damage):
            _check_dice(game, game.sides[step.seat].fleets, step.dice)
            require(0 < step.hits < sum(step.dice), "its hits have no fleet to land on")


def _check_cards(game: Universe, side: Side) -> None:
    cards = sorted(side.deck + side.hand + side.discards + side.buried + side.fleets)
    require(
        cards == [card for card, kind in enumerate(game.kinds) for _ in range(kind.count)], "a card is astray"
    )
    require(len(side.hand) <= MOST_IN_HAND, "a hand is too large")
    require(not without(side.order or (), side.hand), "a card that is ordered is not held")
    _check_dice(game, side.fleets, side.dice)


def _check_dice(game: Universe, fleets: Pile, dice: tuple[int, ...]) -> None:
    require(len(dice) == len(fleets), "a fleet has no dice")
    whole = (game.kinds[card].attack_dice for card in fleets)
    require(all(left <= most for left, most in zip(dice, whole, strict=True)), "a fleet has too many dice")
