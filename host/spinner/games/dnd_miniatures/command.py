"""Commanders: who is under command, whose auras reach whom, and Countersong."""

from spinner.games.dnd_miniatures import board
from spinner.games.dnd_miniatures.state import Figure, Skirmish
from spinner.games.dnd_miniatures.stats import Boost, StatCard, strongest

RANGE = 6
OUT_OF_COMMAND_SPEED = 2


def rating(game: Skirmish, figure: Figure) -> int:
    return game.card(figure).commander or 0


def is_commander(game: Skirmish, figure: Figure) -> bool:
    return game.card(figure).commander is not None


def commanders(game: Skirmish, side: int) -> list[Figure]:
    """Those fit to command, the best first."""
    cards = game.cards
    fit = [
        f for f in game.figures if f.seat == side == f.side and cards[f.card].commander is not None and f.able
    ]
    return sorted(fit, key=lambda figure: -rating(game, figure)) if fit[1:] else fit


def difficulty(game: Skirmish, figure: Figure) -> int:
    """The rating that it takes to command a figure. A Beast Master waives it for animals and magical beasts."""
    card = game.card(figure)
    if card.difficult and (card.is_a("animal") or card.is_a("magical beast")):
        masters = (game.card(friend).beast_master for friend in game.friends(figure.seat))
        if any(master and master >= card.level for master in masters):
            return 0
    return card.difficult


def possible_leaders(game: Skirmish, figure: Figure) -> list[Figure]:
    """The other commanders that could have it under command, wherever they stand."""
    if figure.side != figure.seat:
        return []
    least = difficulty(game, figure)
    return [c for c in commanders(game, figure.side) if c.id != figure.id and rating(game, c) >= least]


def _singers(game: Skirmish, figure: Figure, improved: bool) -> list[Figure]:
    """The enemies whose Countersong tells, on those within its range."""
    cards = game.cards.items()
    songs = [name for name, card in cards if card.improved_countersong or (card.countersong and not improved)]
    return [enemy for enemy in game.enemies(figure) if enemy.card in songs and enemy.able] if songs else []


def _sung_at(game: Skirmish, figure: Figure, singers: list[Figure]) -> bool:
    return bool(singers and board.within(game, figure, singers, RANGE))


def leaders(game: Skirmish, figure: Figure) -> tuple[int, ...]:
    """On the board, the commanders that it is under. For the active figure that was settled as it began."""
    if game.turn and game.turn.figure == figure.id:
        return game.turn.leaders
    if _sung_at(game, figure, singers := _singers(game, figure, improved=True)):
        return ()
    return tuple(
        leader.id
        for leader in possible_leaders(game, figure)
        if (board.apart(game, leader, figure) <= RANGE or board.sees(game, leader, figure))
        and not _sung_at(game, leader, singers)
    )


def under_command(game: Skirmish, figure: Figure) -> bool:
    """On the board. A commander commands itself, and a confused figure obeys whoever controls it."""
    return is_commander(game, figure) or figure.side != figure.seat or bool(leaders(game, figure))


def possible_auras(game: Skirmish, figure: Figure) -> list[Figure]:
    """The commanders whose auras it could be in. No aura affects a commander."""
    if is_commander(game, figure) or figure.side != figure.seat:
        return []
    return [c for c in commanders(game, figure.side) if _aura_suits(game.card(c), game.card(figure))]


def _aura_suits(leader: StatCard, follower: StatCard) -> bool:
    return leader.aura is not None and (not leader.aura_for or follower.is_a(leader.aura_for))


def auras(game: Skirmish, figure: Figure) -> tuple[int, ...]:
    """On the board, the commanders whose auras it is in now."""
    near = [c for c in possible_auras(game, figure) if board.apart(game, c, figure) <= RANGE]
    if not near or _sung_at(game, figure, singers := _singers(game, figure, improved=False)):
        return ()
    return tuple(commander.id for commander in near if not _sung_at(game, commander, singers))


def aura_of(game: Skirmish, commanders: tuple[int, ...]) -> Boost:
    boosts = [game.card(game.figures[id]).aura or _NO_AURA for id in commanders]
    return strongest(boosts) if len(boosts) > 1 else next(iter(boosts), _NO_AURA)


_NO_AURA = Boost()
