"""Setting up by hand. A warband that outshoots its rivals wants an open mat, and any other wants walls."""

from spinner.engine import Advice, plural
from spinner.games.common.menus import Menu
from spinner.games.dnd_miniatures import tiles
from spinner.games.dnd_miniatures.set_up import LayTile
from spinner.games.dnd_miniatures.state import Skirmish

ASKED = ("corner", "assembly", "feature", "turn", "place")


def _shooters(game: Skirmish, seat: int) -> int:
    """The points of its figures that shoot, or cast harmful spells at range."""
    cards = (game.card(figure) for figure in game.friends(seat))
    afar = {name for name, spell in game.spells.items() if spell.damage and spell.range == "sight"}
    return sum(card.points for card in cards if card.ranged or afar.intersection(card.spell_names))


def _walls(rows: tiles.Rows) -> int:
    return "".join(rows).count(tiles.WALL)


def _off_centre(laid: LayTile) -> int:
    (x, y), rows = laid.at, laid.rows
    return abs(2 * x + len(rows[0]) - tiles.WIDTH) + abs(2 * y + len(rows) - tiles.HEIGHT)


def advise(game: Skirmish, menu: Menu) -> Advice:
    steps = {id: menu.meaning(id) for id in menu.ids}
    rivals = (seat for seat in range(len(game.names)) if seat not in game.team_of(menu.seat))
    shoots = _shooters(game, menu.seat) > max(_shooters(game, seat) for seat in rivals)
    why = "You outshoot your rivals" if shoots else "You do not outshoot your rivals"
    match menu.id:
        case "corner":
            return Advice(
                menu.ids[0], "The corners are alike: each assembly tile has its exit in the corner."
            )
        case "assembly":
            best = max(steps, key=lambda id: "".join(steps[id].tile.rows).count(tiles.FLOOR))
            return Advice(
                best, "It has the most open floor, so your commanders see their followers as they set out."
            )
        case "feature":
            walls = {id: _walls(turning.tile.rows) for id, (turning, _) in steps.items()}
            best = (min if shoots else max)(walls, key=walls.__getitem__)
            wanted = "keep the mat open" if shoots else "block their sight"
            has = f"{plural(walls[best], 'square')} of wall" if walls[best] else "no wall"
            return Advice(best, f"{why}, so {wanted}: this tile has {has}.")
        case "turn":
            best = (min if shoots else max)(steps, key=lambda id: len(steps[id].rows))
            wanted = "least" if shoots else "most"
            return Advice(best, f"{why}, so turn it to block the {wanted} sight from end to end of the mat.")
    best = (max if shoots else min)(steps, key=lambda id: _off_centre(steps[id]))
    where = (
        "out of the way, and leave the middle open"
        if shoots
        else "near the middle, as shelter for your advance"
    )
    return Advice(best, f"{why}, so lay it {where}.")
