"""Each built-in game under the options that change its steps."""

from spinner.engine.agree import agree
from spinner.games.battle_for_the_universe import BattleForTheUniverse
from spinner.games.dnd_miniatures import DndMiniatures
from spinner.games.free_dice import FreeDice
from spinner.games.invasion_earth import InvasionEarth
from spinner.games.mars_attacks import MarsAttacks
from spinner.games.micro_universe import MicroUniverse, MicroUniverseBasic

_EVERYTHING = {"missions": True, "destructible": True, "deploy": "by-hand"}
VARIANTS = {
    "micro": (MicroUniverse, {}),
    "micro-ships": (MicroUniverse, {"ships": True, "regeneration": True}),
    "micro-draft": (MicroUniverse, {"forces": "draft", "prices": "tuned", "regeneration": True}),
    "micro-basic": (MicroUniverseBasic, {"trophies": True}),
    "universe": (BattleForTheUniverse, {}),
    "universe-long-war": (BattleForTheUniverse, {"long-war": True}),
    "dice": (FreeDice, {}),
    "invasion": (InvasionEarth, {"scenario": "bridges"}),
    "invasion-strict": (InvasionEarth, {"strict": True, "spin-each": True, "scenario": "sabotage"}),
    "mars": (MarsAttacks, _EVERYTHING),
    "mars-scenario": (MarsAttacks, {"scenario": "scenario-3"}),
    "mars-table": (MarsAttacks, {"play": "table"} | _EVERYTHING),
    "mars-strict": (MarsAttacks, {"play": "table", "strict": True, "spins": "each"}),
    "dnd": (DndMiniatures, {"rounds": 3}),
    "dnd-by-hand": (DndMiniatures, {"setup": "by-hand", "rounds": 1}),
    "dnd-table": (DndMiniatures, {"play": "table", "rounds": 3}),
}


def set_up(name, overrides=None):
    kind, options = VARIANTS[name]
    engine, forces = kind(overrides), ()
    if options.get("ships"):
        crews = [(figure.name, figure.ship) for figure in engine.figures.values() if figure.ship]
        forces = (crews[0] + crews[1], crews[-1] + crews[-2])
    return engine, agree(engine, (), options, forces)
