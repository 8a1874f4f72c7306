"""The `strong` bot: `planner` answers each request from the `plans` and the `hand`, by their `worth`."""
