"""The reason for each of the planner's answers, in the words and numbers of the game."""

from collections.abc import Sequence

from spinner.dice import percent
from spinner.engine import Cell, plural
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.contest import WON
from spinner.games.mars_attacks.covering import under_fire
from spinner.games.mars_attacks.danger import threat_words, threats
from spinner.games.mars_attacks.nerve import witnesses
from spinner.games.mars_attacks.squares import ONLY, name_of
from spinner.games.mars_attacks.state import NOBODY, Battle
from spinner.games.mars_attacks.stats import CardType
from spinner.games.mars_attacks.strong.hand import strike_odds
from spinner.games.mars_attacks.strong.plans import Activation, Plan, covering_fire
from spinner.games.mars_attacks.strong.worth import Blow, Worth

MOST = 105
"""The characters that a hint has room for on a small screen."""

# These are given in the open, so they name no card.
OPEN_THE_HAND = "Play a card: one in your hand gains more now than activating another model would."
FREE_CARD = "Play a card: all your models have acted, so it delays none of them."
PASS = "All your models have acted, and no card in your hand would help now."
NO_CARD = "Play none: no card gains as much now as activating another model."
DISCARD = "Discard what helps only now and then: the hand is filled again for the next round."
KEEP = "Keep them all: each is likely to help in the next round."


def _odds(game: Battle, blow: Blow) -> str:
    assert blow.aim
    foe = game[blow.aim.target]
    words = f"{percent(blow.kill)} to {'cost it Heroics' if foe.heroics else 'kill'}"
    return f"{words}, at {percent(blow.risk)} risk" if blow.risk else words


def _blow(game: Battle, blow: Blow) -> str:
    assert blow.aim
    return f"{blow.aim.verb} {game[blow.aim.target].title}: {_odds(game, blow)}"


def _besides(game: Battle, who: int, blow: Blow) -> str:
    """What makes this target better than its odds alone say."""
    assert blow.aim
    target, foe = blow.aim.target, game[blow.aim.target]
    if blow.aim.verb == "shoot" and game.can(who, "Freeze"):
        return ", and survivors there count as activated"
    if bounty := game.terms.bounties[1 - foe.seat].get(foe.kind):
        return f", and its death is worth {bounty} VP"
    if foe.heroics:
        return ""
    if friends := len(set(witnesses(game, foe.seat, foe.cell, None)) - {target}) * (
        not game.profile(target).vehicle
    ):
        return f", and {friends} of its friends must then test nerve"
    return "" if foe.acted else ", and it has still to act"


def _sentence(words: str, besides: str = "") -> str:
    """What comes `besides` is left out if there is no room for it."""
    return f"{words[0].upper()}{words[1:]}{besides * (len(words + besides) < MOST)}."


def attack(game: Battle, who: int, blow: Blow) -> str:
    return _sentence(_blow(game, blow), _besides(game, who, blow))


def no_attack(game: Battle, blow: Blow) -> str:
    return f"Do not attack. The best is to {_blow(game, blow)}."


def _square(acting: Activation, end: Cell) -> tuple[str, str]:
    """Why a model should stand there, and what might be added."""
    game, who, start, goal = acting.game, acting.who, acting.start, acting.goal
    danger, nearness = threats(game, game[who].seat), reach.nearness(game, who, goal)
    if (truck := reach.vehicle_at(game, end)) not in (NOBODY, who):
        return f"nobody can attack it aboard {game[truck].name}", ""
    if end != start and end in acting.counters:
        return "it reaches a counter", ""
    if acting.quarry and end in game.terms.exits:
        return "the enemy must then fight it to reach that exit", ""
    there = f"{threat_words(danger[end])} there" if danger[end] else "no enemy can attack it there"
    if end != start and game.layout.held[1 - game[who].seat] & ONLY[end]:
        return "it closes for a fight there", ""
    if nearness(end) < nearness(start):
        what = (
            "the counter at"
            if goal in acting.counters
            else "exit"
            if goal in game.terms.exits
            else "the enemy at"
        )
        return f"it is nearer to {what} {name_of(goal)}", f", {'though' if danger[end] else 'and'} {there}"
    if danger[end] < danger[start]:
        return there, f", against {danger[start]} at {name_of(start)}"
    if (blow := acting.next_blow(end)).aim:
        return f"from there it can next {_blow(game, blow)}", ""
    if not danger[end]:
        return there, ""
    if acting.worth.peril(who, end) < acting.worth.peril(who, start):
        return "it is safer there", f", though {threat_words(danger[end])}"
    return "no other square within reach is better", f", though {threat_words(danger[end])}"


def _deed(acting: Activation, plan: Plan) -> tuple[str, str]:
    game, who, end, blow = acting.game, acting.who, name_of(plan.end), plan.blow
    if plan.manner == "cover":
        return _cover(game, who, covering_fire(acting.worth, who)[1]), ""
    if plan.manner == "leave":
        return f"leave by exit {end}, for {game.terms.exits[plan.end]} VP", ""
    if plan.manner == "attack":
        return _blow(game, blow), _besides(game, who, blow)
    if plan.manner == "move" and blow.aim:
        foe = game[blow.aim.target]
        charge, approach = (
            f"charge {foe.title}: {_odds(game, blow)}",
            f"move to {end} and {_blow(game, blow)}",
        )
        return charge if foe.cell == plan.end else approach, _besides(game, who, blow)
    why, besides = _square(acting, plan.end)
    if plan.manner == "shoot first":
        return f"{_blow(game, blow)}. Then move to {end}", f": {why}"
    return f"{'move to' if plan.manner == 'move' else 'stay at'} {end}: {why}", besides


def plan(acting: Activation, plan: Plan) -> str:
    return _sentence(*_deed(acting, plan))


def extra(acting: Activation, plan: Plan) -> str:
    words, besides = _deed(acting, plan)
    return _sentence(f"spend Heroics to {words}", besides)


def keep_heroics(game: Battle, who: int) -> str:
    model = game[who]
    points = f"{model.heroics} Heroics" if model.heroics > 1 else "last point of Heroics"
    return _sentence(
        f"keep {model.name}'s {points}: a point cancels a death", ", which is worth more just now"
    )


def _can(worth: Worth, who: int, plan: Plan) -> str:
    game = worth.game
    if reach.fleeing(game, who):
        goal = Activation(worth, who).goal
        squares = int(reach.nearness(game, who, goal)(game[who].cell))
        return f"is {plural(squares, 'square')} from exit {name_of(goal)}, worth {game.terms.exits[goal]} VP"
    if plan.manner == "cover":
        return f"can {_cover(game, who, covering_fire(worth, who)[1])}"
    if not plan.blow.aim:
        return "has no attack yet, so it should take up a position"
    # No square is named, since the safest of those with this attack is not picked until the model acts.
    return f"can {'move and ' * (plan.manner == 'move')}{_blow(game, plan.blow)}"


def next_model(worth: Worth, who: int, plan: Plan) -> str:
    return f"{worth.game[who].title} {_can(worth, who, plan)}."


def bide(game: Battle, who: int) -> str:
    model = game[who]
    return (
        f"End the turn: {model.name} is safer at {name_of(model.cell)} until the enemy's models have acted."
    )


def authority(worth: Worth, who: int, plan: Plan) -> str:
    if plan.manner == "hold":
        return f"Go first with {worth.game[who].title}: each of your turns this round then comes sooner."
    return f"Go first: {next_model(worth, who, plan)}"


def follow_me(plans: Sequence[Plan]) -> str:
    hits = sum(plan.blow.kill for plan in plans)
    expected = f", for about {hits:.1f} hits" if hits >= 0.05 else ""
    return f"Follow Me! {plural(len(plans), 'more model')} can act before the enemy answers{expected}."


def _cover(game: Battle, who: int, cells: Sequence[Cell]) -> str:
    squares = under_fire(game, who)
    count = sum(game[other].seat != game[who].seat for cell in cells for other in squares[cell])
    return f"lay Covering Fire on {', '.join(map(name_of, cells))}, to rattle {count} of the enemy without a throw"


def cover(game: Battle, who: int, cells: Sequence[Cell]) -> str:
    return _sentence(_cover(game, who, cells))


def leap_in(game: Battle, who: int, chance: float) -> str:
    harm = "lose only a point of Heroics" if game[who].heroics else "die"
    acted = ", and it has acted already" * game[who].acted
    return _sentence(f"{game[who].name} is the cheapest to risk: {percent(chance)} to {harm}", acted)


def strike(game: Battle, seat: int, dice: int, cell: Cell) -> str:
    foes = [who for who in game.exposed(cell) if game[who].seat != seat]
    hits = sum(strike_odds(game, seat, dice, who)[WON] for who in foes)
    return f"Strike {name_of(cell)}: it attacks {len(foes)} of the enemy, for about {hits:.1f} hits."


def boost(worth: Worth, card: CardType, who: int, plan: Plan) -> str:
    if card.effect == "heroics":
        model = worth.game[who]
        return (
            f"{model.title} has {model.heroics or 'no'} Heroics left, and has the most need of a spare life."
        )
    return next_model(worth, who, plan)


def card(card: CardType, gain: float) -> str:
    return _sentence(
        f"play {card.name}: {card.does}", f". That is as good as killing {max(gain, 0.1):.1f} soldiers"
    )
