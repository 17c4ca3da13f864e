"""`memetics duel`: Faspeel between two strategies."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from memetics.cli.flags import memes_by_locus, seed_option, slip_option, variant_options
from memetics.cli.output import json_option, print_notices, print_result, progress_bar
from memetics.core.errors import quoted
from memetics.games.faspeel.game import DUEL_ROUNDS, GAME
from memetics.games.variants import meme_notices, variant_as_data, variant_in_words

if TYPE_CHECKING:
    from memetics.games.faspeel.duels import Duel

_LABELS = {
    "score_a": "A's score",
    "score_b": "B's score",
    "win_a": "A wins",
    "win_b": "B wins",
    "draw": "drawn",
    "stalled": "stalled",
    "both_ten": "both reach {target}",
    "together": "together (the lower score, out of {target})",
    "bumps": "bumps",
    "matches": "matches",
    "lies": "lies",
    "deceptions": "deceptions",
    "misunderstandings": "misunderstandings",
}


@click.command(
    epilog=f"Write A and B as {GAME.pattern}, such as edge/bluff/believe.\n\n{memes_by_locus(GAME)}"
)
@click.argument("a")
@click.argument("b")
@click.option("--rounds", type=int, help=f"How many rounds to play.  [default: {DUEL_ROUNDS}]")
@seed_option
@click.option("--exact", is_flag=True, help="Sum over every outcome of chance, in place of playing rounds.")
@slip_option
@click.option("--show", is_flag=True, help="Narrate the first round, turn by turn.")
@variant_options(GAME)
@json_option
def command(
    a: str,
    b: str,
    rounds: int | None,
    seed: int | None,
    exact: bool,
    slip: float,
    show: bool,
    as_json: bool,
    variant: dict[str, Any],
) -> None:
    """Play Faspeel between two strategies."""
    from memetics.games.faspeel.duels import duel

    with progress_bar("Rounds") as progress:
        result = duel(
            a, b, DUEL_ROUNDS if rounds is None else rounds, seed, exact, slip, progress=progress, **variant
        )
    unused = {"--rounds": rounds, "--seed": None if show else seed} if exact else {}
    print_notices(
        f"{flag} does not apply with --exact." for flag, given in unused.items() if given is not None
    )
    game = result.game
    print_notices([*meme_notices(game), *_unheld(result)])
    narration = list(_narration(result)) if show else []
    facts = result.summary() | variant_as_data(game)
    facts |= {"seed": result.seed, "narration": narration} if show else {}
    in_force = variant_in_words(game, map(game.read, (result.a, result.b)))
    print_result(
        as_json, facts, f"A is {result.a}. B is {result.b}.", *in_force, *narration, "", *_report(result)
    )


def _unheld(result: Duel) -> Iterator[str]:
    for meme in result.game.own_memes:
        if meme.name not in f"{result.a}/{result.b}".split("/"):
            yield f"Neither strategy holds the meme {quoted(meme.name)}, so it plays no part."


def _narration(result: Duel) -> Iterator[str]:
    yield f"{'The first' if result.rounds else 'A sample'} round, with seed {result.seed}:"
    for scene in result.scenes():
        yield f"  {scene.scores[0]:>2}–{scene.scores[1]:<2}  {scene.words}"


def _report(result: Duel) -> Iterator[str]:
    slip = f", with slip {result.slip:g}" if result.slip else ""
    if result.rounds is None:
        yield f"Exact means for a round{slip}:"
    elif result.rounds == 1:
        yield f"One round{slip}, seed {result.seed}:"
    else:
        yield f"Means of {result.rounds:,} rounds{slip}, seed {result.seed}, ± one standard error:"
    labels = {name: label.format(target=result.game.house.target_in_words) for name, label in _LABELS.items()}
    width = max(map(len, labels.values()))
    for name, label in labels.items():
        mean, error = result.means[name], result.standard_errors[name]
        value = f"{mean:9.6f}" if result.rounds is None else f"{mean:7.4f}"
        spread = f" ± {error:.4f}" if result.rounds and not math.isnan(error) else ""
        yield f"  {label:<{width}}  {value}{spread}"
