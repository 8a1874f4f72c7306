"""The `strong` opponent, which also gives the hints. It plans one whole activation at a time."""
