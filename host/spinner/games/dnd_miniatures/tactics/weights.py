"""What the bot cannot work out from the rules."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Everything is reckoned in points. `tools/fit_dnd_bot.py` shows which way each of these should move."""

    # What a figure is worth
    price: float = 0.4
    """The share that is its price. The rest is how well it fights."""
    kill: float = 0.35
    """The share that it keeps until its last hit point goes."""
    rout: float = 0.55
    """The share that it loses by routing."""
    last_commander: float = 0.08
    """The share of its followers' worth that a warband's only commander adds to its own."""

    # What an action is worth
    tempo: float = 0.85
    """Of the harm that an enemy was about to do, if it is stopped."""
    boost: float = 0.04
    """Of a figure's worth, for a lasting +1."""
    thrift: float = 0.25
    """Of the most that a spell could do to anyone, for using it up."""

    # What a square is worth
    caution: float = 0.7
    """Of the harm that enemies can do to it there."""
    gathering: float = 0.2
    """Of the blow of an enemy that needs both its moves to get there."""
    decoy: float = 0.85
    """Of the harm that an enemy could do to someone else, which it forgoes by attacking this one."""
    later: float = 0.55
    """Of that, from an enemy that has had its activation this round."""
    pinned: float = 0.55
    """Of the harm that an enemy in contact could do by moving off, shooting or casting."""
    shots: float = 0.6
    """Of the harm of a shot in the open, since most meet cover or a melee."""
    prospect: float = 0.3
    """Of the best that it could do from there in its next activation."""
    flank: float = 0.15
    """Of the blows of an ally whom it helps to flank."""
    advance: float = 0.05
    """Of its usual blow, for each square nearer to the enemy."""
    company: float = 0.05
    """Of its usual blow, for each ally close by."""
    command: float = 0.7
    """Of a follower's usual blow, for being under command."""
    aura: float = 0.15
    """Of a follower's usual blow, for being in an aura."""

    # Who acts when
    hurry: float = 1.5
    """Of what it would gain by acting, if it is in danger of falling before it does."""
    patience: float = 0.3
    """Of a figure's usual blow, as a reason to wait for the enemy to come closer."""
    first: float = 0.3
    """Of a usual blow: with less than this at stake, it lets the enemy move first."""


USUAL = Weights()
