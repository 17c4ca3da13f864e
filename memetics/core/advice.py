"""Advice that ends a message. A terminal's user and the dashboard's must do different things."""

from typing import NamedTuple


class Advice(NamedTuple):
    """Messages are written for the terminal, and `on_a_page` rewords them."""

    terminal: str
    page: str


COPY_WHOLE = Advice(
    "If it was cut short, copy it again whole. In a shell, put it in quotes, or it is cut at &.",
    "If it was cut short, copy it again whole.",
)
MAKE_TOKEN = Advice("`memetics cite` makes one.", "“Cite this run” makes one.")
GIVE_GRAPH = Advice(
    "Give the graph's file, or the run's record, with --graph, and any table of its agents with --nodes.",
    "Upload the graph's file on Watch first.",
)
CHOOSE_CELL = Advice("Choose it with --cell.", "Cite that cell on the Sweeps page.")
WHOLE_SWEEP = Advice("--sample all makes every run.", "In a terminal, `memetics verify` can make every run.")


def on_a_page(message: str) -> str:
    """A message with the dashboard's advice in place of the terminal's."""
    for advice in (COPY_WHOLE, MAKE_TOKEN, GIVE_GRAPH, CHOOSE_CELL, WHOLE_SWEEP):
        message = message.replace(*advice)
    return message
