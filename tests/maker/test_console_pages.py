"""The pages, in the real dashboard, by real keys."""

import asyncio
import threading
import time
from contextlib import asynccontextmanager
from dataclasses import replace

from spinner.device import history
from spinner.device.ble import paired
from spinner.device.ble.paired import Paired
from spinner.device.events import Result
from spinner.device.maintenance import pairing
from spinner.device.simulator import Sensor
from spinner.hosting.consoles import Sources
from spinner.hosting.host import MatchHost
from spinner.play import preferences
from spinner.ui.app import SpinnerApp
from spinner.ui.console_pages import ConsoleScreen
from tests.rig.console import Board


def on_screen(app):
    return " ".join(" ".join(strip.text for strip in app.screen._compositor.render_strips()).split())


async def sees(app, text):
    deadline = time.monotonic() + 30
    while text not in on_screen(app):
        assert time.monotonic() < deadline, on_screen(app)
        await asyncio.sleep(0.05)


async def click(pilot, selector):
    """A button that has just been shown has no place until the next layout."""
    deadline = time.monotonic() + 30
    await pilot.pause()
    while not await pilot.click(selector):
        assert time.monotonic() < deadline, on_screen(pilot.app)
        await pilot.pause(0.05)


@asynccontextmanager
async def console_pages(*ports, size=(80, 24), virtual=False):
    app = SpinnerApp(MatchHost(Sources(ports=ports)))
    async with app.run_test(size=size) as pilot:
        if virtual:
            app.consoles.hub.add_virtual(seed=1, speed=20)
        await pilot.press("c")
        await sees(app, "● virtual" if virtual else "● usb" if ports else "not connected")
        yield app, pilot


async def test_with_no_console_a_virtual_one_is_offered_and_its_gauge_is_live():
    async with console_pages() as (app, pilot):
        await pilot.press("enter")
        await sees(app, "✓ good (gain 64")
        app.consoles.hub.virtual.health.update(magnet="weak", agc=128)
        await sees(app, "✗ too weak")
        await sees(app, "take a shim out")
        await pilot.press("escape")
        assert not isinstance(app.screen, ConsoleScreen)


async def test_doctor_calibration_and_the_limit():
    async with console_pages(virtual=True) as (app, pilot):
        app.consoles.hub.virtual.sensor = Sensor(nonlinearity=[(11.4, 0)])
        await pilot.press("enter")
        await sees(app, "All is well.")
        await pilot.press("2")
        await sees(app, "not calibrated yet")
        await pilot.press("enter")
        await sees(app, "corrected by up to 0.97°")  # 11 counts.
        await click(pilot, "#turns")
        await pilot.press(*"[x", "enter")
        await sees(app, "'[x' is not a free-turn limit")
        await pilot.press("ctrl+u", *"2-4", "enter")
        await sees(app, "a spin needs 2 to 4")
        assert app.consoles.hub.virtual.console.detector.turns_max == 40


async def test_leaving_in_mid_procedure_changes_nothing_and_ends_its_work(tmp_path):
    with Board(tmp_path) as board:
        async with console_pages(board.port) as (app, pilot):
            await pilot.press("2", "enter")
            await sees(app, "spin 1 of 3")
            await click(pilot, "#calibrate #stop")
            await sees(app, "Stopped.")
            await pilot.press("enter")
            await sees(app, "spin 1 of 3")
            board.unplug()
            await sees(app, "The cable was pulled")
            await pilot.press("escape")
            while any(thread.name == "spinner-maintenance" for thread in threading.enumerate()):
                await asyncio.sleep(0.05)
        assert not list(board.flash.glob("spinner-settings*"))


async def test_fairness_needs_no_console_and_exports(home):
    for _ in range(40):
        history.record(Result("[b]a1", 6, 4000, 0))
    async with console_pages(size=(120, 40)) as (app, pilot):
        await pilot.press("3")
        await sees(app, "✗ Flagged after 40 spins. Face 6 came up 100.0%")
        assert "[b]a1" in on_screen(app)
        assert "after 6 0 0 0 0 0 39" in on_screen(app)
        await sees(app, "Seal the panels")
        await pilot.press("enter")
        await sees(app, "Saved 40 spins")
    assert [len(file.read_text().splitlines()) for file in home.glob("exports/*.csv")] == [41]


async def test_fairness_counts_each_new_spin():
    async with console_pages(virtual=True) as (app, pilot):
        await pilot.press("3")
        await sees(app, "No spins yet")
        await pilot.press("space")
        await sees(app, "Too few to judge: 1 spin,")


async def test_a_measurement_finds_uneven_felt_and_one_key_seals_the_panels():
    async with console_pages(virtual=True) as (app, pilot):
        virtual = app.consoles.hub.virtual
        virtual.rotor = replace(virtual.rotor, ripple=0.08)  # Heaviest at 90°.
        await pilot.press("3")
        await sees(app, "No spins yet")
        await pilot.press("s")
        assert not preferences.recall()[0].rules.sealed
        await pilot.press("m")
        await sees(app, "Biased, from 30 spins")
        for words in ("✗ Uneven felt", "heaviest at face 2", "1→6", "6→1", "aim or finger", "press s."):
            await sees(app, words)
        await pilot.press("s")
        await sees(app, "The panels are sealed")
        assert preferences.recall()[0].rules.sealed
        await pilot.press("v")
        await sees(app, "Rest angles")


async def test_pairing_and_forgetting_with_the_real_firmware(tmp_path, monkeypatch):
    monkeypatch.setattr(pairing, "CHECK_SECONDS", 0.1)
    with Board(tmp_path) as board:
        async with console_pages(board.port) as (app, pilot):
            await pilot.press("4", "enter")
            await sees(app, "paired, but not heard")
            assert f"{board.id} pico-w" in on_screen(app)
            paired.remember(Paired("another", bytes(16), "esp32"))
            await click(pilot, "#forget")
            await sees(app, "Forget it")
            await pilot.press("enter")
            await sees(app, "its radio is off")
    assert list(paired.load()) == ["another"]
