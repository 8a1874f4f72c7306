"""The referee's sheet: the sums in hand, both sides' figures, and the house rules in force."""

from spinner.engine import Panel, Row, Tone, View
from spinner.games.common.names import brief, told_apart
from spinner.games.invasion_earth.buildings import SHORT_PLACES
from spinner.games.invasion_earth.state import Battle, Paragraph
from spinner.games.invasion_earth.wording import describe

_NAME = 13
"""The longest name that lets both sides fit across a screen of 80 columns."""


def _states(game: Battle, who: int) -> dict[str, str]:
    """A figure's counters and states, the most pressing first: each in a short word, and in full."""
    figure, enemies, place = game[who], game.touching(who), SHORT_PLACES[game[who].place]
    every = {
        "fight": f"fighting {game.called(enemies)}" * bool(enemies),
        "hides": "hidden" * figure.hidden,
        "watch": ("overwatch" if game.arms(who) else "in ambush") * figure.overwatch,
        "sneak": "sneaking" * figure.sneaking,
        "hurt": "wounded" * (figure.wounds < game.stats(who).wounds),
        "gap": "just through a wall" * figure.breached,
        place.partition(" ")[0]: place,
    }
    return {word: full for word, full in every.items() if full}


def status(game: Battle, who: int) -> str:
    return ", ".join(_states(game, who).values())


def _state_word(game: Battle, who: int) -> str:
    """At most six characters, so that both sides fit across a screen of 80 columns."""
    words = list(_states(game, who)) or [""]
    return words[0] + "+" * (len(words) > 1)


def view(game: Battle) -> View:
    stage = f"Turn {game.turn} of {game.rules.turns}" if game.turn else "Deployment"
    headline = f"{stage}, points killed {game.killed(0)}-{game.killed(1)}" if game.turn else stage
    return View(
        headline, [*_in_hand(game), _side(game, 0), _side(game, 1), *_in_full(game), _house_rules(game)]
    )


def _in_hand(game: Battle) -> list[Panel]:
    if game.end or game.acting is None:
        return []
    step, figure = game.steps[0], game[game.acting]
    working = step.working(game) if isinstance(step, Paragraph) else ()
    rows = [Row((line,)) for line in working or [describe(game.stats(game.acting))]]
    return [Panel(figure.name, rows, seat=figure.seat)]


def _side(game: Battle, seat: int) -> Panel:
    shorts = told_apart({figure.name: brief(figure.name, _NAME) for figure in game.figures}, _NAME)
    rows, wide = [], []
    for who in game.standing(seat):
        figure = game[who]
        done = figure.acted and seat == game.side
        tone: Tone = "active" if who == game.acting else "dim" if done else "plain"
        mark = ">" if who == game.acting else "✓" if done else " "
        rows.append(Row((f"{mark} {shorts[figure.name]}", _state_word(game, who)), tone))
        wide.append(Row((f"{mark} {figure.name}", status(game, who)), tone))
    for figure in game.figures:
        if figure.seat == seat and not figure.wounds:
            rows.append(Row((f"✗ {shorts[figure.name]}", "lost"), "bad"))
            wide.append(Row((f"✗ {figure.name}", "lost"), "bad"))
    return Panel(game.names[seat], rows, seat=seat, wide=Panel(game.names[seat], wide, seat=seat))


def _in_full(game: Battle) -> list[Panel]:
    """What the short words leave out."""
    standing = game.standing(0) + game.standing(1)
    more = [who for who in standing if game.touching(who) or len(_states(game, who)) > 1]
    return [Panel("In full", [Row((game[who].name, status(game, who))) for who in more])] if more else []


def _house_rules(game: Battle) -> Panel:
    rules = game.rules
    lines = [
        f"Gaps in walls, each now a door: {game.gaps}" * bool(game.gaps),
        f"A hit wounds if d6 + strength - armour makes {rules.wound_on}.",
        f'Leadership reaches friends within {rules.command_range}".',
        f"Win by a wipe-out, or on points killed after turn {rules.turns}.",
    ]
    title = "Your base rules" if rules.origin == "player" else "House rules, not the book's"
    return Panel(title, [Row((line,), "dim") for line in lines if line])
