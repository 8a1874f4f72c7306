"""The format of a record."""

from spinner.storage import Format

RECORD = Format("console-spinner record", 1)
