"""The `strong` bot: `worth` prices models and attacks, `plans` an activation, and `planner` answers each request."""
