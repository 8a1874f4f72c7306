"""What a maker does to a console: check it, calibrate it, record it and pair it."""
