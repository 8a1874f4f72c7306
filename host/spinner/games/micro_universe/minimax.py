"""The best mix of choices in a small game of two secret choices, where one player's gain is the other's loss."""

from collections.abc import Sequence

_TINY = 1e-9


def solve(payoffs: Sequence[Sequence[float]]) -> tuple[float, list[float]]:
    """What the player who picks a row can be sure of on average, and how often to pick each row.

    This is the simplex method on the other player's problem, with Bland's rule so that it ends.
    """
    height, width = len(payoffs), len(payoffs[0])
    shift = 1 - min(map(min, payoffs))
    rows = [
        [*[value + shift for value in row], *[float(at == other) for other in range(height)], 1]
        for at, row in enumerate(payoffs)
    ]
    costs, basis = [-1.0] * width + [0.0] * (height + 1), [*range(width, width + height)]
    while gains := [column for column, cost in enumerate(costs) if cost < -_TINY]:
        enters = gains[0]
        *_, at = min([(r[-1] / r[enters], basis[i], i) for i, r in enumerate(rows) if r[enters] > _TINY])
        pivot, basis[at] = [value / rows[at][enters] for value in rows[at]], enters
        *rows, costs = [
            [value - row[enters] * step for value, step in zip(row, pivot, strict=True)]
            for row in (*rows, costs)
        ]
        rows[at] = pivot
    return 1 / costs[-1] - shift, [max(0, cost) / costs[-1] for cost in costs[width:-1]]
