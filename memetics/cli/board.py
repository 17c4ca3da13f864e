"""`memetics board`: chess between two sides."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from memetics.cli.flags import memes_by_locus, seed_option, slip_option, variant_options
from memetics.cli.output import json_option, print_notices, print_result, progress_bar
from memetics.cli.position import position
from memetics.core.errors import quoted
from memetics.games.chess.game import GAME
from memetics.games.chess.inputs import USUAL_BOARD, USUAL_BOARDS
from memetics.games.interface import Scene
from memetics.games.variants import meme_notices, variant_in_words

if TYPE_CHECKING:
    from memetics.games.chess.series import Boards

_LABELS = {
    "peace": "peace (boards on which nobody is taken)",
    "taken": "taken (of all pieces)",
    "truces": "truces (of all challenges)",
    "boards_won_a": "White wins",
    "boards_won_b": "Black wins",
    "drawn": "drawn",
    "challenges": "challenges on a board",
}


@click.command(
    epilog=f"Write WHITE and BLACK as {GAME.pattern}, such as edge/bluff/believe.\n\n{memes_by_locus(GAME)}"
)
@click.argument("white")
@click.argument("black")
@click.option(
    "--board",
    "size",
    type=int,
    default=USUAL_BOARD,
    show_default=True,
    metavar="|".join(map(str, GAME.boards)),
    help="The squares along a side of the board.",
)
@click.option("--boards", type=int, help=f"How many to play.  [default: {USUAL_BOARDS}, or 1 with --show]")
@seed_option
@slip_option
@click.option("--show", is_flag=True, help="Narrate the first board, and draw it whenever a piece is taken.")
@variant_options(GAME)
@json_option
def command(
    white: str,
    black: str,
    size: int,
    boards: int | None,
    seed: int | None,
    slip: float,
    show: bool,
    as_json: bool,
    variant: dict[str, Any],
) -> None:
    """Play chess between two sides, each with a Faspeel strategy for its pieces."""
    from memetics.games.chess.series import board

    if boards is None:
        boards = 1 if show else USUAL_BOARDS
    with progress_bar("Boards") as progress:
        result = board(white, black, size, boards, seed, slip, progress=progress, **variant)
    game, a, b = result.game, result.a[0], result.b[0]
    unheld = [meme.name for meme in game.own_memes if meme.name not in f"{a}/{b}".split("/")]
    print_notices(meme_notices(game))
    print_notices(f"Neither side holds the meme {quoted(name)}, so it plays no part." for name in unheld)
    narration = list(_narration(result.scenes())) if show else []
    facts = result.summary() | ({"narration": narration} if show else {})
    in_force = variant_in_words(game, map(game.read, (a, b)))
    print_result(as_json, facts, f"White is {a}. Black is {b}.", *in_force, *narration, "", *_report(result))


def _narration(scenes: Sequence[Scene]) -> Iterator[str]:
    drawn = None
    for number, scene in enumerate(scenes):
        lies = sum("lie" in turn.marks for turn in scene.inner)
        fooled = sum("deception" in turn.marks for turn in scene.inner)
        falsehoods = f" Lies in the round: {lies}, of which {fooled} deceived." * bool(lies)
        yield f"{'' if scene.actor is None else f'{number}.':>4} {scene.words}{falsehoods}"
        lines = [f"     {line}" for line in position(scene)]
        if (scene.actor is None or "taken" in scene.marks) and lines != drawn:
            yield from ("", *(drawn := lines), "")


def _report(result: Boards) -> Iterator[str]:
    size, slip = f"{result.board}×{result.board}", f", with slip {result.slip:g}" if result.slip else ""
    if result.boards == 1:
        yield f"One board of {size}{slip}, seed {result.seed}:"
    else:
        yield f"{result.boards:,} boards of {size}{slip}, seed {result.seed}, ± one standard error:"
    width = max(map(len, _LABELS.values()))
    for name, label in _LABELS.items():
        mean, error = getattr(result, name), result.standard_errors[name]
        digits = 4 if name != "challenges" else 2 if result.boards > 1 else 0
        value = "no challenges" if math.isnan(mean) else f"{mean:{2 + bool(digits) + digits}.{digits}f}"
        yield f"  {label:<{width}}  {value}{'' if math.isnan(error) else f' ± {error:.{digits}f}'}"
