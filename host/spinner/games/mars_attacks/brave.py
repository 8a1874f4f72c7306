"""Brave: a model that dives in front of an attack on its square."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from spinner.engine import Log, Request, replace
from spinner.games.common.menus import Menu
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks.contest import Contest
from spinner.games.mars_attacks.picking import one_of
from spinner.games.mars_attacks.state import NOBODY, Battle, ModelId, ModelRule


def brave(game: Battle, ids: Iterable[int]) -> list[int]:
    """Those who would leap in, the most easily spared first. A rattled model is not Brave."""
    models = game.models.all
    able = [w for w in ids if game.can(w, "Brave") and not models[w].rattled and models[w].aboard == NOBODY]
    if len(able) > 1:
        able.sort(key=lambda w: (game.profile(w).strength, len(game.profile(w).abilities), not game[w].acted))
    return able


def targets(game: Battle, ids: list[int]) -> list[int]:
    """Whom an attacker may pick among the enemies that it can reach in one square."""
    return ids if len(ids) < 2 else brave(game, ids)[:1] or list(game.alike(ids))


@dataclass(frozen=True)
class Attempt(ModelRule):
    """An attack on one model, before any dice. At the table, `there` has the models in the square."""

    target: ModelId
    there: tuple[ModelId, ...] | None = field(default=None, kw_only=True)

    def contest(self, game: Battle) -> Contest:
        raise NotImplementedError

    def announce(self, game: Battle, log: Log) -> Battle:
        """Log it, and push whatever is to follow its dice."""
        raise NotImplementedError

    def happen(self, game: Battle, log: Log) -> Battle:
        return self.announce(game, log).push(self.contest(game))

    def lapsed(self, game: Battle) -> bool:
        return bool(game[self.who].fate or game[self.target].fate)


@dataclass(frozen=True)
class LeapIn(Decision[Battle]):
    """The owner of the Brave models `there` chooses which one takes the attack."""

    tag = "mars.brave"
    attack: Attempt
    there: tuple[ModelId, ...]

    def _able(self, game: Battle) -> list[int]:
        return brave(game, [who for who in self.there if not game[who].fate]) or [self.attack.target]

    def ask(self, game: Battle) -> Request | None:
        return super().ask(game) if self.there[1:] and len(game.alike(self._able(game))) > 1 else None

    def happen(self, game: Battle, log: Log) -> Battle:
        return self.decide(game, self._able(game)[0], log)

    def menu(self, game: Battle) -> Menu:
        prompt = f"{game[self.attack.who].title} attacks. Which Brave model leaps in?"
        return Menu("brave", game[self.attack.target].seat, prompt).offering(one_of(game, self._able(game)))

    def decide(self, game: Battle, who: int, log: Log) -> Battle:
        return game.push(replace(self.attack, target=who))
