"""Where each pane goes, for a terminal's size and what the game needs to show."""

from textual.geometry import Region, Size

from spinner.engine import Grid

LEAST = Size(80, 24)
_TITLE_AND_RULER = 2


def is_too_small(size: Size) -> bool:
    return size.width < LEAST.width or size.height < LEAST.height


def has_room_for_both(size: Size) -> bool:
    """Whether a mat and the game's other blocks can show at once."""
    return size.height >= 34


def arrange(
    size: Size,
    grid: Grid | None,
    *,
    lobby: bool,
    blocks_in_front: bool,
    typing: bool,
    from_afar: bool,
    over: bool,
) -> dict[str, Region]:
    """The region of each pane that shows, by its name. Once the game is `over`, its luck is shown too."""
    width, height = max(size.width, 60), max(size.height - 2, 18)
    spare = height - 22
    right = min(max(33 + (width - 80) // 3, 28), 56)
    console = min(13 + spare * 3 // 8, 22)
    if lobby:
        lefts, rights = {"ask": height - 9 - spare // 3, "board": 0}, {"console": console, "log": 0}
    elif over:
        lefts = {"board" if blocks_in_front or not grid else "mat": 11 + spare // 2, "luck": 0}
        rights = {"console": min(console, 14) if grid else console}
        rights |= {"ask": 9, "log": 0} if has_room_for_both(size) else {"ask": 0}
    elif grid is None:
        lefts, rights = {"board": height - 9 - spare // 4, "ask": 0}, {"console": console, "log": 0}
    elif has_room_for_both(size):
        mat = min(3 + grid.height * (1 if grid.walls is None else 3), height - 11)
        lefts = {"board": height} if blocks_in_front else {"mat": mat, "board": 0}
        rights = {"console": 14, "ask": 8 + spare // 3, "log": 0}
    else:
        lefts = {"board" if blocks_in_front else "mat": height - 4 - spare // 2, "log": 0}
        rights = {"console": min(console, 13), "ask": 0}
    regions = {
        "top": Region(0, 0, width, 1),
        **_column(lefts, 0, width - right - 1, height),
        **_column(rights, width - right, right, height),
        "keys": Region(0, height + 1, width, 1),
    }
    if from_afar and grid and "mat" in regions and regions["mat"].height < grid.height + _TITLE_AND_RULER:
        regions = _with_tall_mat(regions, grid.height + _TITLE_AND_RULER, height)
    if typing:
        regions["ask"], regions["field"] = regions["ask"].split_horizontal(-1)
    return regions


def _with_tall_mat(regions: dict[str, Region], rows: int, height: int) -> dict[str, Region]:
    """The mat has its column to itself, and if it needs them its part of the two bars as well."""
    tall = {name: region for name, region in regions.items() if region.x or name in ("top", "keys")}
    width = regions["mat"].width
    if rows <= height:
        return tall | {"mat": Region(0, 1, width, height)}
    bars = {name: regions[name].split_vertical(width + 1)[1] for name in ("top", "keys")}
    return tall | bars | {"mat": Region(0, 0, width, height + 2)}


def _column(heights: dict[str, int], x: int, width: int, whole: int) -> dict[str, Region]:
    """A height of 0 takes what is left."""
    regions, y = {}, 0
    for name, height in heights.items():
        regions[name] = Region(x, y + 1, width, height or whole - y)
        y += height
    return regions
