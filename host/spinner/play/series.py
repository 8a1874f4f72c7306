"""The score of a game and its rematches."""

from collections.abc import Sequence
from dataclasses import dataclass

from spinner.engine import End


@dataclass(frozen=True)
class Series:
    """`results` has the winning seats of each earlier game, and none for a draw.

    The game in hand is never stored here, so an undo of its finish has nothing to take back.
    """

    results: tuple[tuple[int, ...], ...] = ()

    def after(self, end: End | None) -> "Series":
        """With one more game, if that has ended."""
        return Series((*self.results, tuple(end.winners))) if end else self

    def wins(self, seat: int) -> int:
        return sum(seat in winners for winners in self.results)

    @property
    def draws(self) -> int:
        return self.results.count(())

    def words(self, names: Sequence[str], end: End | None) -> str:
        """The score with the game in hand. A first game has none."""
        if not self.results:
            return ""
        score = self.after(end)
        between = "=" if any(name[-1:].isdigit() for name in names) else " "
        wins = [f"{name}{between}{score.wins(seat)}" for seat, name in enumerate(names) if any(score.results)]
        return "Series: " + ", ".join(wins + [f"{score.draws} drawn"] * bool(score.draws))
