"""Short ways to write a figure."""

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
