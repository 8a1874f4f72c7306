"""What the table can overrule."""

from collections.abc import Iterator
from functools import partial

from spinner.engine import Correction, replace
from spinner.games.common.corrections import NO_YES, Subject
from spinner.games.invasion_earth.buildings import PLACES
from spinner.games.invasion_earth.damage import WipeOut
from spinner.games.invasion_earth.state import Battle

_FLAGS = {
    "hidden": "hidden",
    "sneaking": "sneaking",
    "overwatch": "overwatch counter",
    "breached": "has just breached a wall",
    "acted": "has acted",
}
_PLACES = {label: place for place, label in PLACES.items()}


def corrections(game: Battle) -> Iterator[Correction[Battle]]:
    for who, figure in enumerate(game.figures):
        wounds = partial(_set_wounds, game, who)
        yield Correction(
            figure.name, "wounds left", figure.wounds, wounds, bounds=(0, game.stats(who).wounds)
        )
        if figure.wounds:
            yield from _of_figure(game, who)
    table = Subject("The table", game, partial(replace, game))
    yield table.number("gaps in walls", "gaps", 0, 999)
    if game.turn:
        yield table.number("turn", "turn", 1, game.rules.turns)


def _of_figure(game: Battle, who: int) -> Iterator[Correction[Battle]]:
    figure = Subject(game[who].name, game[who], partial(game.change, who))
    yield figure.choice(
        "place", game[who].place, _PLACES, lambda place: game.change(who, place=place, line="")
    )
    yield from (figure.flag(label, field) for field, label in _FLAGS.items())
    for enemy in game.touching(who):
        yield figure.choice(
            f"in contact with {game[enemy].name}", True, NO_YES, partial(_part, game, who, enemy)
        )
    others = {game[enemy].name: enemy for enemy in game.enemies(who) if (who, enemy) not in game.contacts}
    yield figure.choice("new base contact", None, {"nobody": None, **others}, partial(_engage, game, who))
    for name in game.stats(who).weapons:
        if uses := game.weapons[name].uses:
            yield figure.uses_left(f"{name} shots left", "spent", name, uses)


def _set_wounds(game: Battle, who: int, wounds: int) -> Battle:
    return game.with_wounds(who, wounds).push(WipeOut())


def _part(game: Battle, who: int, enemy: int, touching: bool) -> Battle:
    return game if touching else replace(game, contacts=game.contacts - {(who, enemy), (enemy, who)})


def _engage(game: Battle, who: int, enemy: int | None) -> Battle:
    return game if enemy is None else game.engage(who, enemy)
