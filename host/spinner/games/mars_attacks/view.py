"""What the players see: the score, the model in play, the armies, the cards and the mat."""

from collections.abc import Iterator
from functools import lru_cache

from spinner.engine import (
    Block,
    Card,
    Cards,
    Cell,
    Grid,
    Meter,
    Panel,
    Piece,
    Row,
    Terrain,
    Tone,
    View,
    Wall,
    plural,
)
from spinner.games.mars_attacks.board import name_of
from spinner.games.mars_attacks.contest import Contest
from spinner.games.mars_attacks.movement import FreeMove
from spinner.games.mars_attacks.rounds import PlayCard, Turn
from spinner.games.mars_attacks.set_up import Deploy
from spinner.games.mars_attacks.state import NOBODY, NOWHERE, Battle, Model
from spinner.games.mars_attacks.stats import COUNTERS, CardType
from spinner.games.mars_attacks.victory import SEATS, strength, victory_points

_WALL, _BARRICADE = Wall("wall"), Wall("barricade (low cover)", low=True)
_LISTED_HEROICS = 4
_RUBBLE = Terrain("∴", "rubble (low cover)")


def view(game: Battle, seat: int | None) -> View:
    who = _in_play(game)
    blocks: list[Block] = [_score(game, side) for side in SEATS]
    if seat is not None and game.players[seat].hand:
        blocks.append(_hand(game, seat))
    if who != NOBODY:
        blocks.append(_model(game, who))
    if notes := list(_notes(game)):
        blocks.append(Panel("In play", notes))
    blocks += [_army(game, side) for side in SEATS]
    if briefing := list(_briefing(game)):
        setting_up = game.round <= 1 and game.active == NOBODY
        blocks.insert(
            len(SEATS) if setting_up else len(blocks), Panel("Scenario", [Row((line,)) for line in briefing])
        )
    stage = f"round {game.round} of {game.terms.rounds}" if game.round else "setting up"
    return View(f"{game.terms.title}: {stage}", blocks, _grid(game, who) if game.terms.on_board else None)


def _in_play(game: Battle) -> int:
    """The model that is acting, or between activations the one that would be next."""
    step = game.steps[0] if game.steps else None
    if isinstance(step, Turn | PlayCard):
        return next(iter(game.ready((step if isinstance(step, Turn) else step.turn).seat)), NOBODY)
    if isinstance(step, Deploy):
        return step.waiting(game)[0]
    who = step.who if isinstance(step, FreeMove) else game.active
    return NOBODY if who == NOBODY or game[who].fate or not step else who


def _score(game: Battle, seat: int) -> Meter:
    if game.terms.goal:
        points, taken = victory_points(game, seat), game.players[seat].taken
        counters = f", {plural(taken, COUNTERS[seat])}" if taken else ""
        text = f"{points} of {game.terms.goal} VP{counters}"
        return Meter(game.names[seat], max(points, 0), max(points, game.terms.goal), text=text, seat=seat)
    army = strength(game, seat)
    text = f"{army.left}/{army.whole}, beaten at {army.beaten_at}"
    return Meter(game.names[seat], army.left, army.whole, army.beaten_at, text, seat)


def _card(card: CardType, seat: int) -> Card:
    return Card(card.name, card.name, (card.kind, *filter(None, card.wording)), seat=seat)


def _hand(game: Battle, seat: int) -> Cards:
    return Cards("Your hand", [_card(game.cards[name], seat) for name in game.players[seat].hand], seat=seat)


def _model(game: Battle, who: int) -> Panel:
    model, profile = game[who], game.profile(who)
    stats = {"Shoot": profile.shoot, "Fight": profile.fight, "Survive": profile.survive}
    numbers = [f"{name} {stat}+" for name, stat in stats.items() if stat]
    notes = [f"Heroics {model.heroics} of {profile.heroics}"] * bool(profile.heroics) + list(
        profile.abilities
    )
    notes += [f"carrying {game[other].kind}" for other in game.passengers(who)]
    rows = [", ".join(numbers + [f"range {profile.reach}"] * bool(profile.range)), ", ".join(notes)]
    return Panel(model.title, [Row((row,)) for row in rows if row], seat=model.seat)


def _notes(game: Battle) -> Iterator[Row]:
    for name, player in zip(game.names, game.players, strict=True):
        for card in player.in_play:
            yield Row((f"{name}, {card}: {game.cards[card].does}",))
        if mission := player.mission:
            stands = "done" if player.fulfilled else f"{player.progress} so far"
            yield Row(
                (f"{name}, {mission.name}: {mission.task} ({stands})",),
                "good" if player.fulfilled else "plain",
            )


def _briefing(game: Battle) -> Iterator[str]:
    terms = game.terms
    if not terms.on_board:
        yield from _layout(game)
    if terms.briefing:
        yield terms.briefing
    if terms.goal:
        yield f"The first to {terms.goal} VP wins, or else whoever leads after round {terms.rounds}."


def _layout(game: Battle) -> Iterator[str]:
    """What the mat would have shown, for setting up a real table."""
    terms = game.terms
    yield "Zones: " + ", ".join(f"{zone.name} {zone.span}" for zone in terms.zones)
    if terms.exits:
        yield "Exits: " + ", ".join(f"{name_of(cell)} {points} VP" for cell, points in terms.exits.items())
    if cells := sorted(counter.cell for counter in game.counters if counter.cell != NOWHERE):
        yield f"Counters start at {', '.join(map(name_of, cells))}"


def _army(game: Battle, seat: int) -> Panel:
    """A row for each kind of model, so that a hundred points fit a small screen."""
    kinds: dict[str, list[Model]] = {}
    for model in game.models.all:
        if model.seat == seat:
            kinds.setdefault(model.kind, []).append(model)
    rows, wide = [], []
    for kind, models in kinds.items():
        profile, left = game.profiles[kind], [model for model in models if not model.fate]
        ready, rattled = sum(not m.acted for m in left), sum(m.rattled for m in left)
        points = [model.heroics for model in left] if profile.heroics else []
        heroics = " ".join(map(str, points)) if len(points) <= _LISTED_HEROICS else f"{sum(points)} in all"
        name = f"{profile.letter.upper()} {kind}" if game.terms.on_board else kind
        count = f"{len(left)}/{len(models)}" if left or len(models) > 1 else models[0].fate
        tone: Tone = "plain" if ready else "dim"
        to_act = str(ready) if left else ""
        rows.append(
            Row((name, count, to_act + f" !{rattled}" * bool(rattled), profile.numbers, heroics), tone)
        )
        stats = (f"{stat}+" if stat else "" for stat in (profile.shoot, profile.fight, profile.survive))
        wide.append(Row((name, count, to_act, str(rattled or ""), *stats, heroics), tone))
    hand = "" if game.terms.real_deck else f", {plural(len(game.players[seat].hand), 'card')} in hand"
    heads = ("", "left", "to act", "rattled", "Shoot", "Fight", "Survive", "Heroics")
    in_full = Panel(game.names[seat] + hand, wide, heads, seat)
    return Panel(in_full.title, rows, ("", "left", "to act", "S/F/S", "Heroics"), seat, in_full)


@lru_cache(maxsize=4096)
def _piece(model: Model, letter: str, active: bool) -> Piece:
    """A capital has still to act, a small letter has acted, and "!" marks a rattled model."""
    glyph = (letter.lower() if model.acted and not active else letter.upper()) + "!" * model.rattled
    text = ", ".join((model.kind, *model.states))
    return Piece(
        glyph, model.cell, text, model.seat, tone="active" if active else "dim" if model.acted else "plain"
    )


def _grid(game: Battle, who: int) -> Grid:
    board, models = game.board, game.models.all
    order = sorted(range(len(models)), key=lambda other: (other != who, models[other].aboard != NOBODY))
    pieces = [
        _piece(models[other], game.profile(other).letter, other == who)
        for other in order
        if models[other].cell != NOWHERE
    ]
    for counter in game.counters:
        if counter.cell != NOWHERE:
            glyph, text = (
                ("%$"[counter.seat], COUNTERS[counter.seat]) if counter.shown else ("?", "face-down counter")
            )
            pieces.append(Piece(glyph, counter.cell, text))
    walls = dict.fromkeys(board.barricades, _BARRICADE) | dict.fromkeys(board.walls, _WALL)
    return Grid(board.width, board.height, _terrain(game), pieces, walls, _focus(game, who))


def _terrain(game: Battle) -> dict[Cell, Terrain]:
    terrain: dict[Cell, Terrain] = {}
    for zone in game.terms.zones:
        raided = game.players[1 - zone.seat].mission
        if not game.round or (raided and raided.goal == "breakthrough"):
            terrain |= dict.fromkeys(zone.cells, Terrain("·", f"{zone.name} zone", seat=zone.seat))
    terrain |= dict.fromkeys(game.board.rubble, _RUBBLE)
    for cell, points in game.terms.exits.items():
        rubble = f", {_RUBBLE.name}" if cell in game.board.rubble else ""
        terrain[cell] = Terrain(str(points), f"exit worth {points} VP{rubble}")
    return terrain


def _focus(game: Battle, who: int) -> Cell | None:
    step = game.steps[0] if game.steps else None
    if isinstance(step, Deploy):
        cells = game.terms.zones[step.zone].cells
        return cells[len(cells) // 2]
    if isinstance(step, Contest) and step.defence.who != NOBODY:
        who = step.defence.who
    return None if who == NOBODY or game[who].cell == NOWHERE else game[who].cell
