"""What the table sees: galaxies, hands, and two fleets face to face."""

from collections.abc import Iterator

from spinner.dice import percent
from spinner.engine import Block, Card, Cards, Meter, View, plural
from spinner.games.battle_for_the_universe.attack import AgreePace, OneSpin, Volley, hits_text
from spinner.games.battle_for_the_universe.chances import chances
from spinner.games.battle_for_the_universe.conquest import Conquer, TakeGalaxies, TwoGalaxies
from spinner.games.battle_for_the_universe.state import SEATS, Universe, War
from spinner.games.battle_for_the_universe.stats import LONGEST_TITLE, CardKind, Galaxy
from spinner.games.battle_for_the_universe.turn import Deploy
from spinner.games.common.names import told_apart

_GALAXIES = {
    "spiral": ("⡠⢊⠭⢅⠂", "⢇⠸⡾⡆⢱", "⠠⢑⣒⡡⠊"),
    "elliptical": ("⠀⢀⢠⣰⡔", "⡐⣼⣿⡟⠌", "⠜⠏⠃⠁⠀"),
    "giant elliptical": ("⡐⣬⣶⣥⢂", "⢸⣿⣿⣿⡇", "⠡⢛⠿⡛⠌"),
}
_SMALL_GALAXIES = {"spiral": "✺", "elliptical": "◉", "giant elliptical": "◉"}
_POWERS = {"take a galaxy": ("«(◉)»", "take 1"), "two galaxies": ("✦ ✦", "win: 2")}
_FLEET_WIDTH, _GALAXY_NAME = 21, 6
_WORTH_SHOWING = 0.01
_NEARLY_SURE = 1 - 1e-9
"""The chance in a lopsided battle rounds to 1 as a float, and must not read as certain."""


def view(game: Universe, seat: int | None) -> View:
    """What matters now comes first, under a line on who leads, unless the galaxies' cards show that anyway."""
    step = game.steps[0] if game.steps else None
    galaxies = [_galaxies(game, each) for each in SEATS if each in game.owners]
    if isinstance(step, Conquer | TakeGalaxies):
        galaxies.sort(key=lambda held: held.seat == step.seat)
    line = [_war_line(game, game.war, each) if game.war else _galaxy_line(game, each) for each in SEATS]
    hand = [] if seat is None else [_hand(game, seat)]
    backs = [_backs(game, each) for each in SEATS if each != seat]
    battle = list(_battle(game)) if any(side.fleets for side in game.sides) else []
    blocks: list[Block]
    if hand and (isinstance(step, Deploy) or (isinstance(step, TwoGalaxies) and step.seat == seat)):
        blocks = [*line, *hand, *galaxies, *backs]
    elif isinstance(step, AgreePace | Volley | OneSpin):
        blocks = [*line, *battle, *galaxies, *backs, *hand]
    elif isinstance(step, Conquer) and step.seat == seat:
        blocks = [*galaxies, *hand, *battle, *backs]
    else:
        blocks = [*galaxies, *battle, *backs, *hand]
    volley = f", volley {game.volleys + 1}" if isinstance(step, AgreePace | Volley) else ""
    what, lead = ("battles", game.war.won) if game.war else ("galaxies", [*map(game.owners.count, SEATS)])
    return View(f"Turn {game.turn}{volley} · {what} {lead[0]}-{lead[1]}", blocks)


def _wins(war: War, seat: int) -> str:
    return "★" * war.won[seat] + "☆" * (war.rules.battles - war.won[seat])


def _war_line(game: Universe, war: War, seat: int) -> Cards:
    """All that the table knows of what an empire can send."""
    wins, saved, hand = _wins(war, seat), war.resources[seat], len(game.sides[seat].hand)
    in_full = Cards(f"{game.names[seat]}: {wins} {saved} saved, {plural(hand, 'card')}", seat=seat)
    return Cards(f"{wins} {saved} res hand {hand}", seat=seat, wide=in_full)


def _galaxy_line(game: Universe, seat: int) -> Cards:
    """A heading alone, so that both empires share one line."""
    held = game.holdings(seat)
    names = told_apart({galaxy.name: galaxy.name[:_GALAXY_NAME] for galaxy in game.galaxies}, _GALAXY_NAME)
    signs = " ".join(f"{_SMALL_GALAXIES[galaxy.shape]}{names[galaxy.name]}" for galaxy in held)
    in_full = f"{game.names[seat]}: {', '.join(galaxy.name for galaxy in held) or 'no galaxy'}"
    return Cards(signs, seat=seat, wide=Cards(in_full, seat=seat))


def _galaxies(game: Universe, seat: int) -> Cards:
    held, name = game.holdings(seat), game.names[seat]
    cards = [Card(galaxy.name, galaxy.name, _picture(game, galaxy), seat=seat) for galaxy in held]
    if not (war := game.war):
        return Cards(name, cards, seat=seat)
    wins, saved, income = _wins(war, seat), war.resources[seat], war.income(held)
    draw = f"+{plural(war.draw(held), 'card')} a turn"
    in_full = Cards(f"{name}: {wins} {saved} saved; +{plural(income, 'resource')}, {draw}", cards, seat=seat)
    return Cards(f"{wins} {saved} res; +{income} res, {draw}", cards, seat=seat, wide=in_full)


def _picture(game: Universe, galaxy: Galaxy) -> tuple[str, ...]:
    yields = ((galaxy.war_resources, "res"), (galaxy.war_cards, "card")) if game.war else ()
    return (*_GALAXIES[galaxy.shape], *(f"{amount} {thing}" for amount, thing in yields if amount))


def _piles(game: Universe, seat: int) -> str:
    side = game.sides[seat]
    return f"hand {len(side.hand)}, deck {len(side.deck)}"


def _backs(game: Universe, seat: int) -> Cards:
    return Cards(f"{game.names[seat]}: {_piles(game, seat)}", hidden=len(game.sides[seat].hand), seat=seat)


def _titles(game: Universe, most: int) -> dict[str, str]:
    return told_apart({kind.name: kind.title[:most] for kind in game.kinds}, most)


def _hand(game: Universe, seat: int) -> Cards:
    kinds, titles = [game.kinds[card] for card in game.sides[seat].hand], _titles(game, LONGEST_TITLE)
    cards = [_card(str(n), kind, titles[kind.name], seat) for n, kind in enumerate(kinds, 1)]
    in_full = [_card(str(n), kind, kind.name, seat) for n, kind in enumerate(kinds, 1)]
    title = f"Your {_piles(game, seat)}, resources {game.resources(seat)}"
    return Cards(title, cards, seat=seat, wide=Cards(title, in_full, seat=seat))


def _card(number: str, kind: CardKind, title: str, seat: int) -> Card:
    if kind.power:
        return Card(number, title, _POWERS[kind.power], seat=seat)
    return Card(
        number,
        title,
        (_ship(kind.attack_dice, kind.attack_dice, seat), f"{kind.attack_dice} AD"),
        seat=seat,
    )


def _ship(left: int, whole: int, seat: int) -> str:
    """A hull with a section for each attack die, facing the enemy. Hits hollow it out from the bow."""
    if not left:
        return "·" + "×" * whole + "·"
    hull = "■" * left + "□" * (whole - left)
    return f"◀{hull[::-1]}≡" if seat else f"≡{hull}▶"


def _battle(game: Universe) -> Iterator[Block]:
    step = game.steps[0] if game.steps else None
    first = step.first if isinstance(step, Volley) else None
    nobody = 0.0
    if all(strengths := game.strengths()) and not game.end:
        *wins, nobody = chances(*strengths, first)
        if nobody:
            wins = [min(chance, _NEARLY_SURE) for chance in wins]
        text = ", ".join(
            f"{name[:8]} {percent(chance, 1)}" for name, chance in zip(game.names, wins, strict=True)
        )
        yield Meter("To win", wins[0], 1, text=text, seat=0)
    hits = [first[1] if first and first[0] == seat else None for seat in SEATS]
    in_full = max(
        len(f"{kind.name} {kind.attack_dice} ") + kind.attack_dice + 2
        for kind in game.kinds
        if not kind.power
    )
    narrow, wide = (
        [_fleets(game, seat, hits[seat], width) for seat in SEATS]
        for width in (_FLEET_WIDTH, max(in_full, _FLEET_WIDTH + 1))
    )
    yield Cards("", narrow, wide=Cards("", wide))
    if nobody >= _WORTH_SHOWING:
        yield Meter("Both destroyed", nobody, 1, text=percent(nobody, 1))


def _fleets(game: Universe, seat: int, hits: int | None, width: int) -> Card:
    side, lines = game.sides[seat], []
    for card, left in zip(side.fleets, side.dice, strict=True):
        kind = game.kinds[card]
        ship = _ship(left, kind.attack_dice, seat)
        room = width - len(f"{left} {ship}")
        name = kind.name if width > _FLEET_WIDTH else _titles(game, room - 1)[kind.name]
        lines.append(f"{ship} {left}{name:>{room}}" if seat else f"{name:<{room}}{left} {ship}")
    state = f" {sum(side.dice)} AD" + ("" if hits is None else f", {hits_text(hits)}")
    title = game.names[seat][: width - len(state)] + state
    return Card(f"fleets {seat}", title, tuple(lines) or ("no fleet".center(width),), seat=seat)
