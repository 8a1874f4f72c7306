"""What models, attacks and squares are worth in one position, in soldiers killed. The odds are the rules' own."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from math import exp
from typing import NamedTuple

from spinner.engine import Cell
from spinner.games.mars_attacks import danger, reach
from spinner.games.mars_attacks.brave import Attempt, brave
from spinner.games.mars_attacks.contest import ARMOUR, LOST, WON
from spinner.games.mars_attacks.fighting import Attack, fight_targets, fights_back, has_friend
from spinner.games.mars_attacks.nerve import can_be_rattled, witnesses
from spinner.games.mars_attacks.picking import Aim
from spinner.games.mars_attacks.post import post_of
from spinner.games.mars_attacks.shooting import Fire, shoot_stat, shot_targets
from spinner.games.mars_attacks.squares import NOWHERE, ONLY, Squares
from spinner.games.mars_attacks.state import NOBODY, Battle
from spinner.games.mars_attacks.victory import SEATS, strength

_IN_REACH = 0.7
"""How often a fight is to be had, where a shot always is."""


@dataclass(frozen=True)
class Weights:
    """Set by judgement, and those for exits and counters by play against `quick`."""

    firepower: float = 1.2
    """A model is worth its strength and this many of its attacks,"""
    unused_attack: float = 0.8
    """and this many more if it has still to act and has a target."""
    spare_life: float = 0.8
    """A hit that Heroics cancel, as a share of the model's worth divided by its lives."""
    heroics: float = 0.7
    """Spending a point, as a share of such a hit."""
    rattle: float = 0.35
    """The share of an attack that a rattled model loses."""
    danger: float = 1.0
    """The expected hits on a model, for each enemy's squared chance, where that enemy has no other target."""
    next_round: float = 0.5
    """The share of that which an enemy that has acted still counts for."""
    crowd: float = 0.03
    """The cost of each friend in a square: they share nerve tests and blasts."""
    next_shot: float = 0.25
    """The share of the best attack from a square that standing there is worth."""
    closing: float = 0.06
    """A square nearer to the enemy."""
    gunner: float = 0.5
    """Being aboard a truck that has nobody else to fire its gun."""
    tempo: float = 0.25
    """The share of an attack that is gained by making it before the enemy's turn."""
    card: float = 0.3
    """Half a turn, as a share of the best attack that has to wait."""
    patience: float = 0.3
    """The share of its gain for which a card is played now, if it would do as much at the round's end."""
    victory_point: float = 2.0
    """In a scenario."""
    flight: float = 0.3
    """A square nearer to an exit, in a model that scores by leaving."""
    delay: float = 8.0
    """Each activation that it still needs to get there."""
    detour: float = 2.5
    """The squares that it will go further for each victory point of a better exit."""
    chase: float = 0.2
    """A square nearer to the exit that such an enemy is making for."""
    guard: float = 0.6
    """Standing on an exit, for each of its victory points."""
    second_quarry: float = 0.4
    """The share that a hit on such an enemy keeps while another is nearer to death: a wound scores nothing."""
    counter: float = 0.8
    """Victory points for reaching a counter of one's own."""


class Blow(NamedTuple):
    """An attack with its `worth`, its chance to kill, and in a fight the chance of being killed."""

    worth: float
    aim: Aim | None = None
    kill: float = 0.0
    risk: float = 0.0


NO_BLOW = Blow(0.0)


class _Menace(NamedTuple):
    """Where a set of enemies that are alike can shoot as they stand, shoot after a move, and charge."""

    who: int
    weight: float
    aims: Squares
    shoots: Squares
    charges: Squares


class Worth:
    """`known` keeps odds, and each kind's firepower, from one position of a game to the next."""

    def __init__(self, game: Battle, weights: Weights, known: dict[Hashable, tuple[float, ...]]) -> None:
        self.game, self.weights, self._known = game, weights, known
        self._cards = tuple(player.in_play for player in game.players)
        self._shots: dict[Hashable, Blow] = {}
        self.hit, self.rattled = cache(self._hit), cache(self._rattled)
        self._menaces = cache(self._find_menaces)
        self._stat = cache(lambda who: shoot_stat(game, who))
        # The nearer a side is to being beaten, the more each point of its strength counts.
        sides = [strength(game, seat) for seat in SEATS]
        margins = [max(0, side.left - side.beaten_at) + 4 for side in sides]
        self._scale = [0.5 if game.terms.goal else sum(margins) / 2 / margin for margin in margins]

    # Odds

    def _odds(self, key: Hashable, attempt: Callable[[], Attempt]) -> tuple[float, ...]:
        if (odds := self._known.get(key := (key, self._cards))) is None:
            odds = self._known[key] = attempt().contest(self.game).chances()
        return odds

    def shot_odds(self, who: int, foe: int, aimed: bool, clear: bool) -> tuple[float, ...]:
        models = self.game.models.all
        key = models[who].kind, self._stat(who), models[foe].kind, aimed, clear
        return self._odds(key, lambda: Fire(who, foe, aimed, clear))

    def fight_odds(self, who: int, foe: int, *helps: bool) -> tuple[float, float]:
        """The chances to kill and to be killed. `helps`: it moves in, it has a friend there, the enemy has one."""
        ours, theirs = self.game[who], self.game[foe]
        key = ours.kind, ours.rattled, theirs.kind, theirs.rattled, helps
        odds = self._odds(key, lambda: Attack(who, foe, *helps[:3]))
        return odds[WON] * fights_back(self.game, who), odds[LOST] * fights_back(self.game, foe)

    # Models

    def _prize(self, who: int) -> float:
        """What a model's death counts towards victory."""
        game, model = self.game, self.game[who]
        points = game.terms.bounties[1 - model.seat].get(model.kind, 0)
        points += max(game.terms.exits.values()) if reach.fleeing(game, who) else 0
        return game.profile(who).strength * self._scale[model.seat] + points * self.weights.victory_point

    def firepower(self, who: int) -> float:
        """The strength that a usual attack of its kind takes from this enemy."""
        game, model, stat = self.game, self.game[who], self._stat(who)
        if (key := (model.kind, model.rattled, stat)) not in self._known:
            foes, total = game.side(1 - model.seat), 0.0
            for foe in foes:
                shot = sum(self.shot_odds(who, foe, not clear, clear)[WON] for clear in (False, True)) / 2
                shot *= bool(stat) * (2 if game.can(who, "Freeze") else 1)
                kill, risk = self.fight_odds(who, foe, True, False, False)
                total += max(shot, (kill - risk) * _IN_REACH) * self._prize(foe) / (1 + game[foe].heroics)
            self._known[key] = (total / max(1, len(foes)),)
        return self._known[key][0]

    def _pending(self, who: int) -> float:
        """The attack that a model can still make this round."""
        game, model = self.game, self.game[who]
        if model.acted or not danger.within_reach(game, who) & game.layout.held[1 - model.seat]:
            return 0.0
        return self.weights.unused_attack * self.firepower(who) * (1 - self.weights.rattle * model.rattled)

    def life(self, who: int) -> float:
        """One of a model's lives, of which it has one more than its Heroics."""
        whole = self._prize(who) + self.weights.firepower * self.firepower(who)
        heroics = self.game[who].heroics
        return whole * self.weights.spare_life / (1 + heroics) if heroics else whole

    def heroics(self, who: int) -> float:
        return self.weights.heroics * self.life(who)

    def _hit(self, who: int) -> float:
        """A death also costs the model's attack, and shakes its friends."""
        game, model = self.game, self.game[who]
        if model.heroics:
            rivals = (other for other in game.side(model.seat) if reach.fleeing(game, other))
            second = reach.fleeing(game, who) and any(game[other].heroics < model.heroics for other in rivals)
            return self.life(who) * (self.weights.second_quarry if second else 1)
        friends = (other for other in witnesses(game, model.seat, model.cell, None) if other != who)
        shaken = game.rules.rattled_on / 8 * sum(map(self.rattled, friends))
        return self.life(who) + self._pending(who) + shaken

    def _rattled(self, who: int) -> float:
        return self.recovery(who) if can_be_rattled(self.game, who) else 0.0

    def recovery(self, who: int) -> float:
        """What it costs a model to be rattled."""
        lost = self.weights.rattle * (self.firepower(who) + self._pending(who))
        return (lost + self.weights.delay * reach.fleeing(self.game, who)) / 2

    # Attacks

    def shot_at(self, odds: tuple[float, ...], foe: int) -> float:
        return odds[WON] * self.hit(foe) + odds[ARMOUR] * self.rattled(foe)

    def shots(self, who: int, start: Cell, aimed: bool) -> list[Blow]:
        game, models, blows = self.game, self.game.models.all, []
        shooter = models[who].kind, self._stat(who), aimed
        for foe in shot_targets(game, who, post_of(game, who, start)):
            clear = reach.clear_view(game, who, start, models[foe].cell)
            if (blow := self._shots.get(key := (shooter, foe, clear))) is None:
                odds = self.shot_odds(who, foe, aimed, clear)
                freezes = game.can(who, "Freeze")
                worth = self._freeze(who, start, foe, aimed, clear) if freezes else self.shot_at(odds, foe)
                blow = self._shots[key] = Blow(worth, Aim("shoot", foe), odds[WON])
            blows.append(blow)
        return blows

    def _freeze(self, who: int, start: Cell, foe: int, aimed: bool, clear: bool) -> float:
        game, worth = self.game, 0.0
        for other in reach.visible(game, who, start, game[foe].cell):
            odds = self.shot_odds(who, other, aimed, clear)
            frozen = (1 if game[other].heroics else 1 - odds[WON]) * self._pending(other)
            frozen += self.weights.delay * (reach.fleeing(game, other) and not game[other].acted)
            worth += (self.shot_at(odds, other) + frozen) * (-1 if game[other].seat == game[who].seat else 1)
        return worth

    def fights(self, who: int, start: Cell, moved_in: bool) -> list[Blow]:
        game, blows = self.game, []
        for foe in fight_targets(game, who, post_of(game, who, start)):
            friends = has_friend(game, who, start), has_friend(game, foe, game[foe].cell)
            kill, risk = self.fight_odds(who, foe, moved_in, *friends)
            blows.append(Blow(kill * self.hit(foe) - risk * self.life(who), Aim("fight", foe), kill, risk))
        return blows

    # Squares

    def _find_menaces(self, seat: int) -> list[_Menace]:
        game, menaces = self.game, []
        for foe, count in game.alike(game.side(1 - seat)).items():
            if (model := game[foe]).cell == NOWHERE:
                continue
            post = post_of(game, foe)
            shoots = post.shoots if self._stat(foe) and not game.engaged(foe) else 0
            charges, aims = post.charges, post.field
            targets = ((shoots | charges) & game.layout.held[seat]).bit_count()
            weight = count * (self.weights.next_round if model.acted else 1) / (1 + targets / 2)
            weight *= 1 - self.weights.rattle * model.rattled
            menaces.append(_Menace(foe, weight, aims, shoots, charges))
        return menaces

    def exposure(self, who: int, cell: Cell) -> float:
        """The hits that a model may expect in a square. An enemy is the likelier to pick it, the better its chance."""
        game, square, hits = self.game, ONLY[cell], 0.0
        for foe, weight, aims, shoots, charges in self._menaces(game[who].seat):
            chance = 0.0
            if shoots & square:
                aimed = bool(aims & square)
                clear = aimed and reach.clear_view(game, foe, game[foe].cell, cell)
                chance = self.shot_odds(foe, who, aimed, clear)[WON]
            if charges & square:
                chance = max(chance, self.fight_odds(foe, who, True, False, False)[0])
            hits += weight * chance * chance
        return self.weights.danger * hits

    def peril(self, who: int, cell: Cell) -> float:
        """What a model stands to lose in a square."""
        game, model = self.game, self.game[who]
        if reach.vehicle_at(game, cell) not in (NOBODY, who):
            return 0.0
        friends = [other for other in game.exposed(cell) if other != who and game[other].seat == model.seat]
        hits, lives = self.exposure(who, cell), 1 + model.heroics
        if shields := len(brave(game, friends)):
            hits /= 1 + 2 * shields
        return self.life(who) * lives * (1 - exp(-hits / lives)) + self.weights.crowd * len(friends)
