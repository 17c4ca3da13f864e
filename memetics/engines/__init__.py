"""A simulation and its history, and the loops that carry out its steps."""
