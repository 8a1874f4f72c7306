"""The actions that a figure may take, and the steps that each is made of."""

from dataclasses import dataclass

from spinner.engine import Log, Option, replace
from spinner.games.common.menus import Menu
from spinner.games.common.rules import Decision
from spinner.games.invasion_earth.assault import Attack, BreakAway, escapes_on
from spinner.games.invasion_earth.movement import Arrive, Contact, UnstoppableForce, allowance
from spinner.games.invasion_earth.overwatch import WATCHFUL, DeclareOverwatch, Watched
from spinner.games.invasion_earth.shooting import ChooseTarget, Shot
from spinner.games.invasion_earth.state import Action, Battle, FigureId, Paragraph, Part
from spinner.games.invasion_earth.stealth import BeginHiding, Discovery

IN_CONTACT = (Action.ASSAULT, Action.BREAK_AWAY)
ESCAPING = (Action.MOVE_AND_FIRE, Action.MOVE, Action.MOVE_FAST)
FREE = tuple(action for action in Action if action is not Action.BREAK_AWAY)

_DOES = {
    Action.MOVE_AND_FIRE: "moves and fires",
    Action.MOVE: "moves",
    Action.MOVE_FAST: "moves fast",
    Action.ASSAULT: "charges",
    Action.SNEAK: "sneaks",
}


def begin(game: Battle, who: int, action: Action) -> Battle:
    """A new action ends what the last one gave. A hidden figure may go on hiding, or hide until it shoots."""
    hidden = game[who].hidden and action in (Action.HIDE, Action.FIRE)
    return game.change(who, action=action, hidden=hidden, sneaking=action is Action.SNEAK, breached=False)


@dataclass(frozen=True)
class ChooseAction(Part, Decision[Battle]):
    tag = "invasion.action"
    escaped: tuple[FigureId, ...] = ()
    """The enemies that it has just broken away from."""
    ruled_out: tuple[Action, ...] = ()
    """Those that the table has found impossible, which cost the figure nothing."""

    def menu(self, game: Battle) -> Menu:
        name, last = game[self.who].name, game[self.who].action
        actions: tuple[Action, ...]
        if enemies := game.touching(self.who):
            actions, prompt = IN_CONTACT, f"{name} is in base contact with {game.called(enemies)}."
        elif self.escaped:
            actions, prompt = ESCAPING, f"{name} is free, and must move."
        else:
            actions, prompt = FREE, f"What does {name} do?"
        menu = Menu("action", game.side, prompt)
        for action in actions:
            if reason := self._why_not(game, action):
                menu.bar(action.value, action.label, reason)
            else:
                menu.offer(Option(action.value, action.label, self._detail(game, action)), action)
        menu.default = last.value if last and last in menu.meanings else ""
        return menu

    def _why_not(self, game: Battle, action: Action) -> str:
        if action is Action.SNEAK and not game.stats(self.who).sneak:
            return "it lacks the ability"
        if action in self.ruled_out:
            return "not from here"
        if action not in (Action.FIRE, Action.MOVE_AND_FIRE):
            return ""
        if not (arms := game.arms(self.who)):
            return "no ranged attack"
        if action is Action.MOVE_AND_FIRE:
            return "its weapon is too heavy" if all(weapon.heavy for weapon in arms) else ""
        shots = (Shot(self.who, enemy, moving=False) for enemy in game.enemies(self.who))
        return "no enemy can be shot at" if all(shot.refusal(game) for shot in shots) else ""

    def _detail(self, game: Battle, action: Action) -> str:
        inches = f'{allowance(game, self.who, action)}"'
        match action:
            case Action.BREAK_AWAY:
                return f"on {escapes_on(game, self.who)}"
            case Action.ASSAULT:
                return "fight on" if game.touching(self.who) else f"charge {inches} and fight"
            case Action.FIRE:
                return ", ".join(f'{weapon.name} {weapon.range}"' for weapon in game.arms(self.who))
            case Action.MOVE_AND_FIRE:
                return f"{inches}, -1 to hit"
            case Action.SNEAK:
                return f"{inches}, -1 to be hit, overwatch"
            case Action.HIDE if game[self.who].hidden:
                return "stay hidden, overwatch"
        return "allows overwatch" if action in WATCHFUL else inches

    def decide(self, game: Battle, action: Action, log: Log) -> Battle:
        who = self.who
        name, was_hidden = game[who].name, game[who].hidden
        game = begin(game, who, action)
        if action is Action.BREAK_AWAY:
            return game.push(BreakAway(who), ChooseAction(who, tuple(game.touching(who))))
        if game.touching(who):
            return game.push(Attack(who))
        if was_hidden and action is not Action.FIRE:
            log.say(f"{name} {'stays hidden' if game[who].hidden else 'comes out of hiding'}.")
        if action in _DOES:
            log.say(f'{name} {_DOES[action]}, up to {allowance(game, who, action)}".')
        elif action in (Action.TURN, Action.NOTHING):
            log.say(f"{name} {'turns' if action is Action.TURN else 'does nothing'}.")
        return game.push(*self._parts(action))

    def _parts(self, action: Action) -> list[Paragraph]:
        who, another_action = self.who, replace(self, ruled_out=(*self.ruled_out, action))
        parts: list[Paragraph] = []
        if action in _DOES:
            ending = Contact(who) if action is Action.ASSAULT else Arrive(who, self.escaped)
            parts += [UnstoppableForce(who, self.escaped), Watched(who), ending, Discovery(who)]
        if action is Action.ASSAULT:
            parts.append(Attack(who))
        if action is Action.FIRE:
            parts.append(ChooseTarget(who, otherwise=another_action))
        if action is Action.MOVE_AND_FIRE:
            parts.append(ChooseTarget(who))
        if action is Action.HIDE:
            parts.append(BeginHiding(who, another_action))
        if action in WATCHFUL:
            parts.append(DeclareOverwatch((who,)))
        return parts
