"""The Long War, our variant: what it adds to the start of a turn and to the end of a battle.

It is won by battles, since the special cards can take six galaxies by the third turn. Only the winner pays, or
whoever has saved less would stay at home. The rally is of cards, since a large one of resources or free ships
makes it better to trail than to lead.
"""

from spinner.engine import Log, plural, put, replace
from spinner.games.battle_for_the_universe.state import SEATS, Universe, War

RULES = """\
The Long War is our variant, an option. The first to win five battles wins, and an empire's last galaxy is safe.
- A turn brings 6 resources and 2 cards, and each galaxy adds 2 resources, 1 resource or 1 card. Save up to 25.
- Only a battle's winner pays for its fleets. The loser loses the ships, and keeps the resources.
- Whoever trails draws one more card for each battle behind."""


def supply(game: Universe, war: War, log: Log) -> Universe:
    """Each empire's income joins what it has saved."""
    if not game.turn:
        log.say(
            f"The Long War, our variant: win {plural(war.rules.battles, 'battle')}. Only a battle's winner pays."
        )
    resources = tuple(
        min(war.resources[seat] + war.income(game.holdings(seat)), war.rules.most_saved) for seat in SEATS
    )
    log.say(f"Resources: {game.names[0]} {resources[0]}, {game.names[1]} {resources[1]}.")
    return replace(game, war=replace(war, resources=resources))


def score(game: Universe, war: War, winner: int, log: Log) -> Universe:
    """The winner counts the battle, and pays for all the fleets that it deployed."""
    name, won = game.names[winner], put(war.won, winner, war.won[winner] + 1)
    paid = min(game.attack_dice(game.sides[winner].fleets), war.resources[winner])
    resources = put(war.resources, winner, war.resources[winner] - paid)
    game = replace(game, war=replace(war, won=won, resources=resources))
    if won[winner] >= war.rules.battles:
        return game.finish((winner,), f"The Long War goes to {name}, {won[winner]}-{won[1 - winner]}.")
    log.say(f"{name}: {won[winner]} of {war.rules.battles} battles won, and {plural(paid, 'resource')} paid.")
    return game
