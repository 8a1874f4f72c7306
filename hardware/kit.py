"""From a design to everything that a maker downloads."""

from dataclasses import dataclass

from hardware import checks, shopping, stl
from hardware.assembly import assemble, printables
from hardware.checks import printing
from hardware.checks.finding import Finding
from hardware.design import CONTROLLERS, ESP32, Design
from hardware.drawing import views, wiring
from spinner_firmware.boards import BOARDS


@dataclass(frozen=True)
class Kit:
    findings: list[Finding]
    files: dict[str, bytes]  # by their paths under hardware/


def make(design: Design) -> Kit:
    solids = printables(design, CONTROLLERS)
    meshes = {f"stl/{name}.stl": stl.encode(solid) for name, solid in solids.items()}
    consoles = {board.name: assemble(design, board) for board in CONTROLLERS}
    findings = [
        printing.watertight(meshes),
        printing.needs_no_supports(solids),
        *checks.examine(consoles),
    ]
    console = consoles[ESP32.name]
    diagrams = wiring.diagrams(BOARDS.values())
    files = {
        **meshes,
        "pictures/assembled.png": views.assembled(console),
        "pictures/rear.png": views.rear(console),
        "pictures/boards.png": views.bays(consoles),
        "pictures/exploded.png": views.exploded(console),
        "pictures/section.png": views.section(console),
        "pictures/centring.png": views.centring(console),
        "pictures/brake.png": views.brake_from_above(console),
        "pictures/printed-parts.png": views.plate(solids),
        **{f"pictures/wiring-{family}.svg": svg.encode() for family, svg in diagrams.items()},
        "parts.csv": shopping.parts_list(console).encode(),
        "checks.md": checks.report(findings).encode(),
    }
    return Kit(findings, files)
