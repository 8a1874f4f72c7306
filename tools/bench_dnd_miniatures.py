"""How quick D&D Miniatures is on a crowded mat, and how well `strong` keeps its figures under command.

Run: python tools/bench_dnd_miniatures.py

All times are CPU time. `bench_play.py` measures random play, and `bench_bots.py` the bots' wins.
"""

import gc
from random import Random
from statistics import median
from time import process_time

from spinner.engine import Bot, Log, replace
from spinner.engine.agree import agree
from spinner.engine.chance import CHANCE, random_answer
from spinner.games.dnd_miniatures import DndMiniatures, board, command, mat
from spinner.games.dnd_miniatures.activation import Activation
from spinner.games.dnd_miniatures.state import Figure, Skirmish, Turn
from spinner.play.bots import advise, hire

TARGET_MS = 50
CROWD = (
    (
        "Elf Warden",
        "Elf Pyromancer",
        "Gnome Sorcerer",
        "Sister of the Axe",
        *["Elf Archer", "Timber Wolf"] * 4,
    ),
    ("Cleric of Gruumsh", "Umber Hulk", "Frost Witch", "Ogre", *["Orc Archer", "Shadow Cat"] * 4),
)


def forget_geometry() -> None:
    for kept in vars(mat).values():
        getattr(kept, "cache_clear", lambda: None)()
    gc.collect()  # A game never makes this garbage, so collecting it is not timed.


def moves_and_targets(engine: DndMiniatures, game: Skirmish, figure: Figure) -> float:
    """Milliseconds to work out and word every attack, charge, spell and square that is open to a figure."""
    start = process_time()
    game = engine.settle(game.push(Activation(figure.id)), Log())
    (request,) = engine.requests(game)
    if "move" in [option.id for option in getattr(request, "options", ())]:
        (request,) = engine.requests(engine.apply(game, request, "move")[0])
        list(getattr(request, "options", ()))
    return 1000 * (process_time() - start)


def view_of(engine: DndMiniatures, game: Skirmish, figure: Figure) -> float:
    """Milliseconds for the view as a figure is activated, with the squares that its enemies see or reach."""
    game, start = replace(game, turn=Turn(figure.id)), process_time()
    engine.view(game, None)
    return 1000 * (process_time() - start)


def crowded_mat(engine: DndMiniatures) -> None:
    rng = Random(1)
    game, _ = engine.start(agree(engine, options={"points": 500}, forces=CROWD))
    cold, warm = [], []
    for _ in range(10):
        for figure in game.figures:
            game = board.set_down(game, figure, (rng.randrange(6, 28), rng.randrange(2, 20)))
        for figure in game.figures:
            forget_geometry()
            cold.append(moves_and_targets(engine, replace(game), figure))
            warm.append(moves_and_targets(engine, replace(game), figure))
    print(f"One figure's moves and targets, {len(game.figures)} figures on the mat (target: {TARGET_MS} ms)")
    report({"nothing cached": cold, "in play": warm})
    forget_geometry()
    mover, enemies = game.figures[0], game.friends(1)
    first, moved, again = [view_of(engine, game, mover)], [], []
    for _ in range(100):
        for enemy in rng.sample(enemies, 2):
            game = board.set_down(game, enemy, (rng.randrange(6, 28), rng.randrange(2, 20)))
        moved.append(view_of(engine, game, mover))
        again.append(view_of(engine, game, mover))
    print(f"The view, with the squares that {len(enemies)} enemies see or reach")
    report({"nothing cached": first, "after two have moved": moved, "again": again})


def report(timings: dict[str, list[float]]) -> None:
    for name, times in timings.items():
        print(f"  {name}: median {median(times):.1f} ms, worst of {len(times)} {max(times):.1f} ms")


def answered(engine: DndMiniatures, game: Skirmish, bots: list[Bot[Skirmish]], rng: Random) -> Skirmish:
    request = engine.requests(game)[0]
    by_luck = isinstance(request, CHANCE)
    answer = random_answer(request, rng) if by_luck else advise(bots[request.seat], game, request, rng).answer
    return engine.apply(game, request, answer)[0]


def slowest_move(engine: DndMiniatures) -> None:
    """With no limit on its time. It begins with nothing cached."""
    rng, times = Random(1), []
    game, _ = engine.start(agree(engine, names=tuple("ABCD"), options={"points": 500}, forces=CROWD * 2))
    bots = [hire("strong", engine) for _ in game.names]
    forget_geometry()
    while game.round < 4 and not game.end:
        thinks, start = not isinstance(engine.requests(game)[0], CHANCE), process_time()
        game = answered(engine, game, bots, rng)
        times += [1000 * (process_time() - start)] * thinks
    print("A move of strong's, in three rounds between four warbands of 12")
    report({"in play": times})


def out_of_command(engine: DndMiniatures, games: int = 40) -> None:
    """Of the activations of followers whom some commander could still command."""
    begun: dict[str, list[bool]] = {"strong": [], "quick": []}
    for number in range(games):
        names = list(begun)[:: -1 if number % 2 else 1]
        bots, rng, seen = [hire(name, engine) for name in names], Random(number), set()
        game, _ = engine.start(agree(engine))
        while not game.end:
            if game.turn and (game.round, game.turn.figure) not in seen:
                seen.add((game.round, game.turn.figure))
                figure = game.figures[game.turn.figure]
                if not command.is_commander(game, figure) and command.possible_leaders(game, figure):
                    begun[names[figure.seat]].append(not game.turn.leaders)
            game = answered(engine, game, bots, rng)
    print(f"Activations begun out of command, in {games} games of strong against quick")
    for name, strayed in begun.items():
        print(f"  {name}: {sum(strayed) / len(strayed):.1%} of {len(strayed):,}")


def main() -> None:
    engine = DndMiniatures()
    crowded_mat(engine)
    slowest_move(engine)
    out_of_command(engine)


if __name__ == "__main__":
    main()
