"""Analyses of a run. Most of them run it again, and watch more closely than its record does."""
