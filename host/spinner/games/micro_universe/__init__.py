"""Doctor Who Micro-Universe: the toy's own game, and C. David Dent's variant combat rules 1.1."""

from spinner.games.micro_universe.engine import MicroUniverse, MicroUniverseBasic

__all__ = ["MicroUniverse", "MicroUniverseBasic"]
