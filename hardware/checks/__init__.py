"""Every check of the design, and the table that reports them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from hardware.assembly import Console
from hardware.checks import fit, magnet, sight, spin
from hardware.checks.finding import Finding

CONSOLE_CHECKS: tuple[Callable[[Console], Finding], ...] = (
    fit.no_collisions,
    fit.turns_freely,
    fit.can_be_assembled,
    fit.screws_hold,
    fit.stays_together,
    fit.brake_can_be_set,
    fit.brake_stays_centred,
    fit.gauge_takes_chip,
    sight.lamp_is_seen,
    sight.brake_is_hidden,
    magnet.field_in_range,
    magnet.centred_on_chip,
    magnet.steel_keeps_away,
    magnet.steel_does_not_tug,
    spin.balanced,
    spin.spin_time,
    spin.brake_has_range,
    spin.numerals_match_firmware,
)


def examine(consoles: Mapping[str, Console]) -> Iterator[Finding]:
    """Checks the console with each board in it, and names the board where that makes a difference."""
    for check in CONSOLE_CHECKS:
        findings = {board: check(console) for board, console in consoles.items()}
        alike = set(findings.values())
        if len(alike) == 1:
            yield from alike
        else:
            yield from (
                replace(found, subject=f"{found.subject} ({board})") for board, found in findings.items()
            )


def report(findings: Sequence[Finding]) -> str:
    lines = [
        "# Computed checks",
        "",
        "`python -m hardware` writes this page. Nothing on it was measured on a real console.",
        "Each file in [`checks/`](checks) begins with what its figures assume.",
        "",
        "| Check | Limit | Result | |",
        "|---|---|---|---|",
        *(
            f"| {f.subject} | {f.limit} | {f.result} | {'pass' if f.passed else '**FAIL**'} |"
            for f in findings
        ),
    ]
    return "\n".join(lines) + "\n"
