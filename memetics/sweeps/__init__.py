"""Sweeps: many runs over a design, saved as they finish.

`plan_parser` makes a `plan.Plan`, `running.sweep` carries it out, and `results.Sweep` opens the folder.
"""
