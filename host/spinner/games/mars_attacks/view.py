"""What the players see: the score, the model in play, the armies, the cards and the mat."""

from collections.abc import Iterator

from spinner.engine import Block, Card, Cards, Meter, Panel, Row, Tone, View, plural
from spinner.games.common import abilities
from spinner.games.mars_attacks import roll_call
from spinner.games.mars_attacks.contest import Contest
from spinner.games.mars_attacks.mat import mat
from spinner.games.mars_attacks.movement import FreeMove
from spinner.games.mars_attacks.open_attack import OpenAttack
from spinner.games.mars_attacks.orders import Orders
from spinner.games.mars_attacks.rounds import FreePlay, PlayCard, Turn, in_turn
from spinner.games.mars_attacks.set_up import Deploy, ShowMap
from spinner.games.mars_attacks.squares import NOWHERE, name_of
from spinner.games.mars_attacks.state import NOBODY, Battle, Model
from spinner.games.mars_attacks.stats import COUNTERS, CardType
from spinner.games.mars_attacks.victory import SEATS, strength, victory_points

_LISTED_HEROICS = 4


def view(game: Battle, seat: int | None) -> View:
    """At the table the armies come before the model in play, since they show the tags."""
    who, on_board = _in_play(game), game.terms.on_board
    involved = _involved(game) or [who] * (who != NOBODY)
    blocks: list[Block] = [_score(game, side) for side in SEATS]
    if seat is not None and game.players[seat].hand:
        blocks.append(_hand(game, seat))
    if reminders := [*_reminders(game, involved), *roll_call.watching(game)]:
        blocks.append(Panel("", reminders))
    details = [_model(game, each) for each in ([who] * (who != NOBODY) if on_board else involved)]
    if notes := list(_notes(game)):
        details.insert(len(details) * on_board, Panel("In play", notes))
    if on_board:
        blocks += [*details, *(_army(game, side) for side in SEATS)]
    else:
        blocks += [*(roll_call.army(game, side, _title(game, side), involved) for side in SEATS), *details]
    mapped = any(isinstance(step, ShowMap) for step in game.steps[:1])
    if briefing := list(_briefing(game)):
        in_front = mapped or (on_board and game.round <= 1 and game.active == NOBODY)
        scenario = Panel("Scenario", [Row((line,)) for line in briefing])
        blocks.insert(len(SEATS) if in_front else len(blocks), scenario)
    stage = f"round {game.round} of {game.terms.rounds}" if game.round else "setting up"
    return View(f"{game.terms.title}: {stage}", blocks, mat(game, who) if on_board or mapped else None)


def _in_play(game: Battle) -> int:
    """The model that is acting. Between activations on the board, it is the one that would be next."""
    step = game.steps[0] if game.steps else None
    if isinstance(step, Turn | PlayCard | FreePlay):
        turn = step.turn if isinstance(step, PlayCard) else step
        waiting = in_turn(game, turn.seat) if game.terms.on_board and isinstance(turn, Turn) else ()
        return next(iter(waiting), NOBODY)
    if isinstance(step, Deploy):
        return step.waiting(game)[0]
    who = step.who if isinstance(step, FreeMove | Orders) else game.active
    return NOBODY if who == NOBODY or game[who].fate or not step else who


def _involved(game: Battle) -> list[int]:
    """The attacker and the target, while a throw is open."""
    match game.steps[0] if game.steps else None:
        case Contest(attack, defence):
            return [test.who for test in (attack, defence) if test.who != NOBODY]
        case OpenAttack() as step:
            attempt, _ = step.attempt(game)
            return [attempt.who, attempt.target]
    return []


def _reminders(game: Battle, ids: list[int]) -> Iterator[Row]:
    for who in ids:
        model, profile = game[who], game.profile(who)
        for line in abilities.reminders(model.name, profile.abilities, model.spent, profile.note):
            yield Row((line,), "active")


def _title(game: Battle, seat: int) -> str:
    hand = plural(len(game.players[seat].hand), "card") + " in hand" * game.terms.on_board
    return game.names[seat] if game.terms.real_deck else f"{game.names[seat]}, {hand}"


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
    notes = [f"Heroics {model.heroics} of {profile.heroics}"] * bool(profile.heroics)
    notes += abilities.listed(profile.abilities)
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
    """On the board: a row for each kind of model, so that a hundred points fit a small screen."""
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
        name = f"{profile.letter.upper()} {kind}"
        count = f"{len(left)}/{len(models)}" if left or len(models) > 1 else models[0].fate
        tone: Tone = "plain" if ready else "dim"
        to_act = str(ready) if left else ""
        rows.append(
            Row((name, count, to_act + f" !{rattled}" * bool(rattled), profile.numbers, heroics), tone)
        )
        stats = (f"{stat}+" if stat else "" for stat in (profile.shoot, profile.fight, profile.survive))
        wide.append(Row((name, count, to_act, str(rattled or ""), *stats, heroics), tone))
    heads = ("", "left", "to act", "rattled", "Shoot", "Fight", "Survive", "Heroics")
    in_full = Panel(_title(game, seat), wide, heads, seat)
    return Panel(in_full.title, rows, ("", "left", "to act", "S/F/S", "Heroics"), seat, in_full)
