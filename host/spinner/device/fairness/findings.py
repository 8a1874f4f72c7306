"""A measurement in plain words: what was found, its causes and their remedies."""

from spinner.device.fairness.measurement import Measurement, Shares
from spinner.device.fairness.rests import FAIR, SECTORS

DIRECTIONS = {"up": "1→6", "down": "6→1"}

_CAUSES = {
    "felt": ("Uneven felt", "reseat or replace the pad, and clean its track"),
    "tilt": ("Tilt or heavy side", "level the base, balance the rotor, and keep steel away"),
    "felt-or-tilt": ("Felt or tilt", "level the base, balance the rotor, and reseat the pad"),
    "sensor": ("Sensor's error", "calibrate the console"),
}


def cause_lines(found: Measurement) -> list[str]:
    """How far each cause alone moves the worst face, as a part of its share. A ✗ marks those to blame."""
    return [
        f"{'✗' if cause in found.blamed else ' '} {_CAUSES[cause][0]:<19}"
        f"{each.bias / FAIR:5.1%} ± {each.margin / FAIR:.1%}"
        for cause, each in found.causes.items()
    ]


def in_words(found: Measurement, *, from_trace: bool = False) -> list[str]:
    said = [_headline(found), *(_remedy(found, cause) for cause in found.blamed)]
    if from_trace and "sensor" in found.blamed:
        said.append("A recording is read without any calibration that the console has.")
    if len(found.directions) == 1:
        said.append("Spin both ways to tell felt from tilt, and to judge the other direction.")
    return [*said, "This cannot see a player's aim or finger."]


def _headline(found: Measurement) -> str:
    spins = f"{found.spins} spins" + (f" ({found.left_out:,} more left out)" if found.left_out else "")
    views = {f" when spun {DIRECTIONS[name]}": each.faces for name, each in found.directions.items()}
    if not found.biased:
        most = max(each.bias + each.margin for each in views.values())
        return f"No bias found in {spins}: no face is out by more than {most / FAIR:.1%} of its share."
    if found.faces.uneven:
        return f"Biased, from {spins}: {_worst(found.faces)}."
    when = max(views, key=lambda view: views[view].bias - views[view].margin)
    return f"Biased{when}, from {spins}: {_worst(views[when])}."


def _worst(faces: Shares) -> str:
    share = faces.shares[faces.worst_face - 1]
    return f"face {faces.worst_face} comes up {share:.2%} ± {faces.margin:.2%} of the time, not {FAIR:.2%}"


def _remedy(found: Measurement, cause: str) -> str:
    name, remedy = _CAUSES[cause]
    if cause == "felt":
        both = [
            sum(sector) for sector in zip(*(each.drag for each in found.directions.values()), strict=True)
        ]
        name += f", heaviest at face {1 + both.index(max(both)) * 6 // SECTORS}"
    return f"{name}: {remedy}."
