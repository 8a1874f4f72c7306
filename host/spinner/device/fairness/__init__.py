"""Whether a console is fair: by counting its faces (`report`), or from how its rotor slows (`measurement`)."""
