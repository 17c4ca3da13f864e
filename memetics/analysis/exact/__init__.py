"""Analyses of strategies that are worked out exactly, with no run."""
