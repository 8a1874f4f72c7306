import os

import pytest
from filelock import FileLock

from tests.rig.chip import parts
from tests.rig.chip.cable import flash_new_pico
from tests.rig.chip.pico import Pico
from tests.rig.micropython import UnavailableError, skip_for


@pytest.fixture(scope="session")
def image():
    try:
        return parts.image()
    except UnavailableError as error:
        skip_for(error)


@pytest.fixture(scope="session")
def flashed(image, tmp_path_factory):
    """The flash of a new Pico after `spinner flash`. That takes a while, so all workers share one."""
    folder = tmp_path_factory.getbasetemp()
    flash = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "flashed.bin"
    with FileLock(flash.with_suffix(".lock")):
        if not flash.exists():
            flash_new_pico(flash)
    return flash


@pytest.fixture
def pico(flashed):
    with Pico(flashed) as pico:
        yield pico
