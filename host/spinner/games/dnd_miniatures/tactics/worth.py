"""What figures are worth, and what a blow or a spell is likely to take from them. The odds are the rules' own."""

from collections import defaultdict
from functools import lru_cache
from math import sqrt
from typing import Any, NamedTuple

from spinner.engine import replace
from spinner.games.common.modifiers import total
from spinner.games.dnd_miniatures import command, damage, morale, spells, targeting
from spinner.games.dnd_miniatures.saves import Support
from spinner.games.dnd_miniatures.state import Figure, Skirmish
from spinner.games.dnd_miniatures.stats import Boost, Spell, StatCard
from spinner.games.dnd_miniatures.strike import Attack, AttackFacts, Strike
from spinner.games.dnd_miniatures.tactics.weights import Weights

_USUAL_AC, _USUAL_BONUS = 17, 6
_POINTS_A_DAMAGE = 0.6
_LOST_ACTIVATIONS = {"stunned": 1.2, "confused": 1.3, "helpless": 2.5}
_MOST_KEPT = 20_000

Odds = tuple[tuple[float, int], ...]
"""Each amount of damage that one blow may do, after its chance."""


class Harm(NamedTuple):
    """The points that a figure is expected to lose, and the chance that it is killed or routed."""

    points: float = 0
    stops: float = 0


class Stake(NamedTuple):
    """A figure as a target. `routs` is its chance to fail a morale save that is still to come."""

    whole: float
    hp: int
    most: int
    routs: float
    kill: float
    rout: float

    def at(self, hp: int) -> float:
        """Its worth with so many hit points. The nearer it is to a morale save, the more of that is counted."""
        if hp <= 0:
            return 0
        lost = 1 - hp / self.most
        shaken = 1 if lost >= 0.5 else 1.4 * lost
        return self.whole * (1 - (1 - self.kill) * lost) * (1 - shaken * self.routs * self.rout)


@lru_cache(maxsize=4096)
def _harm(stake: Stake, blows: tuple[Odds, ...]) -> Harm:
    chances = {stake.hp: 1.0}
    for odds in blows:
        before, chances = chances, defaultdict(float)
        for hp, so_far in before.items():
            chances[hp] += so_far * (1 - sum(chance for chance, _ in odds))
            for chance, harm in odds:
                chances[max(0, hp - harm)] += so_far * chance
    left = sum(chance * stake.at(hp) for hp, chance in chances.items())
    stops = sum(chance * (stake.routs if hp else 1) for hp, chance in chances.items() if 2 * hp <= stake.most)
    return Harm(stake.at(stake.hp) - left, stops)


def _hits(bonus: int, ac: int) -> float:
    return min(19, max(1, 21 + bonus - ac)) / 20


def usual_damage(card: StatCard) -> float:
    """In an activation with its better weapon, against ordinary armour."""
    return max(
        (
            sum(
                _hits(bonus, _USUAL_AC) * (weapon.harm(n) + weapon.extra)
                for n, bonus in enumerate(weapon.attacks)
            )
            for weapon in (card.melee, card.ranged)
            if weapon
        ),
        default=0,
    )


def _prowess(card: StatCard) -> float:
    """The mean of the harm that it does and the harm that it can stand. It comes out near a fighter's price."""
    return sqrt(usual_damage(card) * card.hp / _hits(_USUAL_BONUS, card.ac))


class Worth:
    """The figures of one state. `kept` holds odds from one state of a game to the next."""

    def __init__(self, game: Skirmish, weights: Weights, kept: dict[Any, Any]) -> None:
        if len(kept) > _MOST_KEPT:
            kept.clear()
        self.game, self.weights, self._kept = game, weights, kept
        self.rounds_left = game.last_round - game.round if game.last_round else 99
        self.future = min(1, (self.rounds_left + 0.3) / 3)
        """As the set time nears, only captured points count."""
        self._stakes: dict[int, Stake] = {}
        self._auras: dict[int, tuple[int, ...]] = {}

    def _of_card(self, card: StatCard) -> tuple[float, float]:
        if card.name not in self._kept:
            self._kept[card.name] = _prowess(card), _POINTS_A_DAMAGE * max(2, usual_damage(card))
        known: tuple[float, float] = self._kept[card.name]
        return known

    def usual_blow(self, figure: Figure) -> float:
        return self._of_card(self.game.card(figure))[1]

    def fresh(self, card: StatCard, scores: bool = True) -> float:
        fights = (1 - self.weights.price) * self.future
        return (1 - fights) * card.points * scores + fights * self._of_card(card)[0]

    def stake(self, figure: Figure) -> Stake:
        if figure.id not in self._stakes:
            self._stakes[figure.id] = self._stake(figure)
        return self._stakes[figure.id]

    def _stake(self, figure: Figure) -> Stake:
        game, weights, card = self.game, self.weights, self.game.card(figure)
        whole, others = self.fresh(card, not figure.summoned), game.friends(figure.seat)
        whole += sum(self.fresh(game.card(f), not f.summoned) for f in others if f.bound_to == figure.id)
        if card.commander is not None and not command.commanders(game, figure.seat)[1:]:
            followers = sum(game.card(other).points for other in others if other.id != figure.id)
            whole += weights.last_commander * followers * self.future
        routs = (
            self.rout_chance(figure) if damage.shakes(game, figure, figure.hp) and not figure.routing else 0
        )
        kill, rout = 1 - (1 - weights.kill) * self.future, weights.rout * self.future
        return Stake(whole * (1 - rout * figure.routing), figure.hp, card.hp, routs, kill, rout)

    def value(self, figure: Figure) -> float:
        return self.stake(figure).at(figure.hp)

    def auras(self, figure: Figure) -> tuple[int, ...]:
        if figure.id not in self._auras:
            self._auras[figure.id] = command.auras(self.game, figure)
        return self._auras[figure.id]

    def rout_chance(self, figure: Figure) -> float:
        support = Support(command.leaders(self.game, figure), self.auras(figure))
        return 1 - morale.Morale(figure.id, figure.seat, support=support).chance(self.game)

    def _odds(self, attack: Attack, facts: AttackFacts) -> Odds:
        attacker, target = self.game.figures[attack.attacker], self.game.figures[attack.target]
        state = attacker.effects, target.effects, target.stunned, target.helpless, target.routed_by is None
        key = (
            attacker.card,
            target.card,
            attack.kind,
            attack.ranged,
            attack.number,
            state,
            *vars(facts).values(),
        )
        if (odds := self._kept.get(key)) is None:
            strike = Strike(self.game, attack, facts)
            critical = (
                0 if strike.automatic or strike.foe.immune_to("critical hits") else strike.chance() and 0.05
            )
            odds = self._kept[key] = (
                (strike.chance() - critical, strike.harm()),
                (critical, strike.harm(True)),
            )
        known: Odds = odds
        return known

    def blows(self, attack: Attack, facts: AttackFacts, *, all_left: bool = False) -> Harm:
        """One attack, or with `all_left` the weapon's further attacks as well."""
        blows, card = [self._odds(attack, facts)], self.game.card(self.game.figures[attack.attacker])
        if all_left and (weapon := card.ranged if attack.ranged else card.melee):
            further = range(attack.number + 1, len(weapon.attacks))
            blows += [self._odds(replace(attack, number=n), replace(facts, smite=False)) for n in further]
        return _harm(self.stake(self.game.figures[attack.target]), tuple(blows))

    def likely(self, attacker: Figure, target: Figure, how: str, *, all_left: bool = False) -> float:
        """The points of a "blow", "charge", "shot" or "opportunity" on a later turn, when little else is known."""
        attack = Attack(
            attacker.id, target.id, "opportunity" if how == "opportunity" else "attack", how == "shot"
        )
        facts = _facts(how == "charge", self.auras(attacker), self.auras(target))
        return self.blows(attack, facts, all_left=all_left).points

    def spell(self, spell: Spell, figure: Figure) -> Harm:
        """What a figure loses by it. That is negative if it gains."""
        game, stake = self.game, self.stake(figure)
        if targeting.unaffected(game, spell, figure):
            return Harm()
        spell = targeting.felt(game, spell, figure)
        lasting = self._boost(spell.boost, figure) if spell.boost and spell.name not in figure.effects else 0
        if not spell.harmful:
            return Harm(stake.at(figure.hp) - stake.at(min(stake.most, figure.hp + spell.heal)) - lasting)
        lands = spells.overcoming() if spells.resists(game, spell, figure) else 1
        saves = spells.save_chance(game, spell, figure)
        full, half = (total(spells.spell_damage(game, spell, figure, saved)) for saved in (False, True))
        points, stops = _harm(stake, (((lands * (1 - saves), full), (lands * saves, half)),))
        if figure.able and spell.condition and targeting.takes_condition(game, spell, figure):
            takes = lands * (1 - saves)
            if spell.condition == "routing":
                takes *= self.rout_chance(figure)
                points += takes * stake.rout * self.value(figure)
            else:
                points += (
                    takes * self.future * (_LOST_ACTIVATIONS[spell.condition] - 0.5) * self.usual_blow(figure)
                )
            stops = max(stops, takes)
        return Harm(points - lands * (1 - saves) * lasting, stops)

    def _boost(self, boost: Boost, figure: Figure) -> float:
        """A lasting spell counts for as much of the figure as is a fighter."""
        card, stake = self.game.card(figure), self.stake(figure)
        attack = boost.ranged if card.ranged else boost.melee + boost.damage
        guard = boost.ac + boost.conceal / 2 + boost.save * (0.5 if stake.routs else 0.1)
        fighter = self._of_card(card)[0] * figure.hp / card.hp
        return self.weights.boost * self.future * (attack + guard + boost.cleave) * fighter


@lru_cache(maxsize=256)
def _facts(charge: bool, auras: tuple[int, ...], target_auras: tuple[int, ...]) -> AttackFacts:
    return AttackFacts(charge=charge, auras=auras, target_auras=target_auras)
