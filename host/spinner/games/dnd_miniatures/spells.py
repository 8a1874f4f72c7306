"""Casting a spell, and what it does to each figure that it reaches."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from spinner.dice import D20, Outcome, odds
from spinner.engine import WAY_OUT, Log, Option, Request, Roll, Seat, Selection, cell_name, plural
from spinner.games.common.menus import Checklist, Menu, meant
from spinner.games.common.modifiers import Modifiers
from spinner.games.common.rules import Decision, Rule
from spinner.games.dnd_miniatures import board, command, damage, morale, targeting, uses
from spinner.games.dnd_miniatures.saves import Save, Support
from spinner.games.dnd_miniatures.state import Figure, FigureId, Skirmish, SpellName, Square
from spinner.games.dnd_miniatures.stats import Spell
from spinner.games.dnd_miniatures.support import FindSupport
from spinner.games.dnd_miniatures.targeting import Aim
from spinner.games.dnd_miniatures.wording import boost_text, figure_option, worked

RESISTANCE = 11
HELPLESS_FOR = 2


def obstacle(game: Skirmish, caster: Figure, spell: Spell) -> str:
    """Why it cannot cast this spell now; empty if it can."""
    if not targeting.castings(game, caster, spell):
        return "None is left."
    if reason := targeting.interrupted(game, caster, spell):
        return reason
    if spell.places:
        room = not game.on_board or any(targeting.landing_squares(game, caster, spell))
        return "" if room else f"No square {'next to it' if spell.summon else 'in sight'} is free."
    aims = targeting.aims(game, caster, spell)
    return aims if isinstance(aims, str) else ""


@dataclass(frozen=True)
class _Casting(Rule[Skirmish]):
    caster: FigureId
    spell: SpellName

    def lapsed(self, game: Skirmish) -> bool:
        return bool(not game.figures[self.caster].able or obstacle(game, *self.parts(game)))

    def parts(self, game: Skirmish) -> tuple[Figure, Spell]:
        return game.figures[self.caster], game.spells[self.spell]


@dataclass(frozen=True)
class Target(_Casting, Decision[Skirmish]):
    """Choose the target, the placing of the template, or the square that a figure appears on."""

    tag = "dnd.target"

    def menu(self, game: Skirmish) -> Menu:
        caster, spell = self.parts(game)
        menu = Menu("target", caster.side, f"{caster.name} aims {spell.name}.", for_anyone=not game.on_board)
        menu.why_not = lambda _: _aiming_rule(spell)
        if spell.places and not game.on_board:
            menu.offer(Option("summon", "Cast"), Cast(caster.id, spell.name))
        elif spell.places:
            menu.prompt = (
                f"Where does the {spell.summon} appear?"
                if spell.summon
                else f"Pick a square in sight for {caster.name} to appear on."
            )
            for cell in targeting.landing_squares(game, caster, spell):
                option = Option(cell_name(cell), cell_name(cell), cell=cell, listed=not spell.teleport)
                menu.offer(option, Cast(caster.id, spell.name, (), cell))
        elif spell.area and not game.on_board:
            menu.offer(Option("area", "Tick who is caught"), Caught(caster.id, spell.name))
        elif not isinstance(aims := targeting.aims(game, caster, spell), str):
            for aim in aims:
                option = (
                    _area_option(game, caster, aim, menu)
                    if spell.area
                    else _target_option(game, spell, aim.targets[0])
                )
                menu.offer(option, Cast(caster.id, spell.name, tuple(figure.id for figure in aim.targets)))
            if not game.on_board and spell.range != "warband" and not spell.teleport:
                menu.offer(Option("off", "Back", key=WAY_OUT))
        return menu

    def casts(self, game: Skirmish) -> list["Cast"]:
        """On the board, for a bot: each set of targets, unworded. Where a figure is to appear is left open."""
        caster, spell = self.parts(game)
        aims = [Aim(())] if spell.places else targeting.aims(game, caster, spell)
        assert not isinstance(aims, str)
        return [Cast(caster.id, spell.name, tuple(figure.id for figure in aim.targets)) for aim in aims]


def _aiming_rule(spell: Spell) -> str:
    if spell.summon:
        return "It appears on a free square next to its summoner."
    if spell.teleport:
        return "It needs a free square in sight."
    if spell.area:
        return "Pick a marked square: each is one way to take in the nearest enemy."
    if not spell.harmful:
        return "It needs an ally in range that it would help."
    return (
        "It needs an adjacent enemy."
        if spell.range == "touch"
        else "It must be at the nearest enemy in sight."
    )


def save_chance(game: Skirmish, spell: Spell, figure: Figure) -> float:
    """At the table, without the auras that it may be in."""
    if not targeting.felt(game, spell, figure).allows_save:
        return 0
    support = Support(auras=command.auras(game, figure) if game.on_board else ())
    return SpellSave(figure.id, spell.name, figure.seat, support=support).chance(game)


def save_text(game: Skirmish, spell: Spell, figure: Figure) -> str:
    """Its chance to save, to go ahead of an option's detail; empty if it has no save."""
    felt = targeting.felt(game, spell, figure)
    harms = f"harms it for {felt.damage}; " * (felt.damage > spell.damage)
    return f"{harms}saves {save_chance(game, spell, figure):.0%}; " if felt.allows_save else ""


def spell_damage(game: Skirmish, spell: Spell, figure: Figure, saved: bool) -> Modifiers:
    """A save halves it, down to a multiple of 5, before any resistance or vulnerability."""
    harm = spell.damage // 10 * 5 if saved else spell.damage
    return [(spell.name, harm), *game.card(figure).against_energy(harm, spell.energy)]


def resists(game: Skirmish, spell: Spell, figure: Figure) -> bool:
    return game.card(figure).spell_resistance and spell.harmful and not spell.special


def _target_option(game: Skirmish, spell: Spell, figure: Figure) -> Option:
    return figure_option(figure, f"{save_text(game, spell, figure)}{figure.hp} of {game.card(figure).hp} hp")


def _area_option(game: Skirmish, caster: Figure, aim: Aim, menu: Menu) -> Option:
    """It is picked on a square of its own, near the middle of the template."""
    x, y = (sum(axis) / len(aim.area) for axis in zip(*aim.area, strict=True))
    used = {option.cell for option in menu.options}
    cell = min(aim.area, key=lambda cell: (cell in used, (cell[0] - x) ** 2 + (cell[1] - y) ** 2))
    own = sum(figure.side in game.team_of(caster.side) for figure in aim.targets)
    label = plural(len(aim.targets) - own, "foe") + (f", {own} of yours" if own else "")
    detail = f"{aim.direction}: " * bool(aim.direction) + ", ".join(figure.name for figure in aim.targets)
    return Option(f"aim-{len(menu.options) + 1}", label, detail, cell, aim.area)


@dataclass(frozen=True)
class Caught(_Casting):
    """At the table, the players lay the template and say who is under it. With nobody, it is not cast."""

    tag = "dnd.caught"

    def ask(self, game: Skirmish) -> Selection:
        caster, spell = self.parts(game)
        friends = (f for f in game.allies(caster.side) if spell.radius or f.id != caster.id)
        asked = Checklist("caught", caster.side, f"Who is caught by {spell.name}?", for_anyone=True)
        asked.offering((_target_option(game, spell, f), f.id) for f in (*game.enemies(caster), *friends))
        foes, rule = {figure.id for figure in game.enemies(caster)}, "It must take in the nearest enemy."
        asked.check = lambda on: rule if on and foes.isdisjoint(asked.meaning(on)) else ""
        return asked

    def answer(self, game: Skirmish, request: Request, answer: Any, log: Log) -> Skirmish:
        caught = tuple(sorted(meant(request, answer)))
        return game.push(Cast(self.caster, self.spell, caught)) if caught else game


@dataclass(frozen=True)
class Cast(_Casting):
    """A spell takes the place of the caster's attacks. A summoned creature first acts in the next round."""

    tag = "dnd.cast"
    targets: tuple[FigureId, ...] = ()
    square: Square | None = None

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        caster, spell = self.parts(game)
        if (pool := targeting.castings(game, caster, spell)[0]) != targeting.AT_WILL:
            game = uses.spend(game, caster.id, pool)
        on = f" on {', '.join(game.figures[id].name for id in self.targets)}" if self.targets else ""
        log.say(f"{caster.name} {'uses' if spell.special else 'casts'} {spell.name}{on}.")
        game = game.change_turn(acted=True)
        if spell.summon:
            card, fields = game.cards[spell.summon], {"cell": self.square, "bound_to": caster.id}
            game = game.with_figure(card, caster.seat, numbered=True, summoned=True, activated=True, **fields)
            log.say(f"{game.figures[-1].name} appears.")
        elif self.square:
            log.say(f"{caster.name} appears on {cell_name(self.square)}.")
            game = board.set_down(game, caster, self.square)
        return game.push(*(Resist(id, spell.name, caster.side) for id in self.targets))


def _on(game: Skirmish, spell: str, figure: int) -> tuple[Figure, Spell]:
    return game.figures[figure], targeting.felt(game, game.spells[spell], game.figures[figure])


@dataclass(frozen=True)
class Resist(Rule[Skirmish]):
    """Spell Resistance takes an 11 to overcome, and is lowered for a helpful spell. Spell Immunity never is."""

    tag = "dnd.resist"
    figure: FigureId
    spell: SpellName
    by: Seat

    def lapsed(self, game: Skirmish) -> bool:
        return game.figures[self.figure].gone

    def ask(self, game: Skirmish) -> Roll | None:
        figure, spell = _on(game, self.spell, self.figure)
        if not resists(game, spell, figure) or targeting.unaffected(game, spell, figure):
            return None
        return Roll(
            "resistance", self.by, f"{figure.name}'s Spell Resistance needs {RESISTANCE}", D20, _overcomes
        )

    def answer(self, game: Skirmish, request: Request, answer: Outcome, log: Log) -> Skirmish:
        name, verdict = game.figures[self.figure].name, _overcomes(answer)
        log.result(f"{worked(answer, [])} against {name}'s Spell Resistance of {RESISTANCE}: {verdict}.")
        log.announce(f"{verdict.capitalize()}, {answer.value} to {RESISTANCE}")
        return game if verdict == "resisted" else self.happen(game, log)

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        figure, spell = _on(game, self.spell, self.figure)
        if reason := targeting.unaffected(game, spell, figure):
            log.say(reason)
            return game
        save = SpellSave(figure.id, spell.name, self.by)
        return game.push(FindSupport(save)) if spell.allows_save else save.settle(game, False, log)


def _overcomes(outcome: Outcome) -> str:
    return "overcome" if outcome.value >= RESISTANCE else "resisted"


@cache
def overcoming() -> float:
    """The chance that a spell gets past Spell Resistance."""
    return float(odds(D20, _overcomes)["overcome"])


@dataclass(frozen=True)
class SpellSave(Save):
    """A save halves a spell's damage, and stops the rest of it."""

    tag = "dnd.spell-save"
    needs_leaders = False
    spell: SpellName
    by: Seat

    def purpose(self) -> str:
        return f"save against {self.spell}"

    def dc(self, game: Skirmish) -> int:
        return _on(game, self.spell, self.figure)[1].dc

    def settle(self, game: Skirmish, saved: bool, log: Log) -> Skirmish:
        figure, spell = _on(game, self.spell, self.figure)
        if spell.damage:
            game = damage.wound(game, figure, spell_damage(game, spell, figure, saved), self.by, log)
        return game if saved or self.lapsed(game) else self._take_effect(game, spell, log)

    def _take_effect(self, game: Skirmish, spell: Spell, log: Log) -> Skirmish:
        figure = game.figures[self.figure]
        if spell.heal and not game.card(figure).immune_to("healing"):
            game = game.change(figure.id, hp=min(game.card(figure).hp, figure.hp + spell.heal))
            log.say(f"{figure.name} heals to {game.figures[figure.id].hp} hp.")
        if spell.boost and spell.name not in figure.effects:
            game = game.change(figure.id, effects=(*figure.effects, spell.name))
            log.say(f"{figure.name} has {boost_text(spell.boost)}.")
        if not targeting.takes_condition(game, spell, figure):
            return game
        if spell.condition == "routing":
            return game.push(morale.check(figure, self.by))
        log.say(f"{figure.name} is {spell.condition}.")
        if spell.condition == "confused":
            return game.change(figure.id, confused_by=damage.scorer(game, figure, self.by))
        if spell.condition == "stunned":
            return game.change(figure.id, stunned=True)
        return game.change(figure.id, helpless=HELPLESS_FOR)
