"""The dashboard's pages for the console itself: doctor, calibration, fairness and Bluetooth."""

from spinner.ui.console_pages.screen import ConsoleScreen

__all__ = ["ConsoleScreen"]
