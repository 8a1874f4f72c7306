"""Short ways to write a figure."""

from collections.abc import Sequence
from functools import lru_cache

from spinner.games.micro_universe.spins import chances
from spinner.games.micro_universe.state import STATS, Mini


@lru_cache(maxsize=1024)
def stat_line(stats: tuple[int | None, ...]) -> str:
    """Such as "P1 L5 F5 T5", with ? for a stat that is hidden."""
    return " ".join(
        f"{name[0]}{'?' if value is None else value}" for name, value in zip(STATS, stats, strict=True)
    )


def abilities(mini: Mini) -> str:
    found = {
        f"Companion of {mini.partner.title()}" if mini.partner else "Companion": mini.companion,
        "Swarm": mini.swarm,
        f"gives {mini.grants.title()} Swarm": bool(mini.grants),
    }
    return ", ".join(name for name, has in found.items() if has)


@lru_cache(maxsize=256)
def edge_text(edge: int) -> str:
    win, lose = chances(edge)
    return f"win {win:.0%}, lose {lose:.0%}"


def hinted(mini: Mini) -> str:
    """A name short enough for two to fit a hint, which has three lines of 45 columns on the smallest screen."""
    return mini.name if len(mini.name) <= 16 else mini.short


def spread(shares: Sequence[float]) -> str:
    """Such as "42-72%", or "58%" if they are all the same."""
    least, most = f"{min(shares):.0%}", f"{max(shares):.0%}"
    return most if least == most else f"{least[:-1]}-{most}"
