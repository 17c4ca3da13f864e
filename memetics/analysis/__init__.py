"""Analyses: `exact` ones of strategies, and experiments on `runs`."""
