"""`memetics table`: Fysigunkus among 2 to 8 strategies."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from memetics.cli.flags import memes_by_locus, seed_option, variant_options
from memetics.cli.output import json_option, print_result, progress_bar
from memetics.core.phrases import counted
from memetics.games.fysigunkus.game import GAME, MOST_ROUNDS, SCORINGS, USUAL_GAMES
from memetics.games.fysigunkus.house import PUBLISHED
from memetics.games.variants import variant_in_words

if TYPE_CHECKING:
    from memetics.games.fysigunkus.series import Series


@click.command(epilog=f"A strategy is {GAME.pattern}, such as {GAME.start}.\n\n{memes_by_locus(GAME)}")
@click.argument("strategies", nargs=-1, metavar="S1 S2 ...")
@click.option("--scoring", default=SCORINGS[0], show_default=True, metavar="|".join(SCORINGS))
@click.option("--games", type=int, default=USUAL_GAMES, show_default=True, help="How many games to play.")
@click.option(
    "--max-rounds", type=int, default=MOST_ROUNDS, show_default=True, help="When to give a game up."
)
@seed_option
@click.option("--show", is_flag=True, help="Narrate the first round, turn by turn.")
@variant_options(GAME)
@json_option
def command(show: bool, as_json: bool, variant: dict[str, Any], **options: Any) -> None:
    """Play Fysigunkus among 2 to 8 strategies."""
    from memetics.games.fysigunkus.narration import transcript
    from memetics.games.fysigunkus.series import table

    with progress_bar("Games") as progress:
        series = table(progress=progress, **options, **variant)
    narration = transcript(series.first_round(), series.players) if show else []
    facts = series.summary() | ({"narration": narration} if show else {})
    print_result(as_json, facts, *narration, *[""] * show, *_report(series))


def _report(series: Series) -> Iterator[str]:
    yield f"Fysigunkus, {series.scoring} scoring: {counted(series.games, 'game')}, seed {series.seed}"
    game = series.game
    yield from variant_in_words(game, map(game.read, series.strategies))
    yield ""
    width = max(map(len, series.strategies))
    for player, strategy, wins in zip(series.players, series.strategies, series.wins, strict=True):
        yield f"  {player}  {strategy:<{width}}  wins {wins:6.1%}"
    yield ""
    yield f"  Won within {counted(series.max_rounds, 'round')}: {series.finished:.1%} of games"
    yield f"  Mean length: {series.rounds:.1f} rounds, {series.turns:,.0f} turns"
    shortest, median, longest = series.usual_rounds
    yield f"  Median length: {counted(median, 'round')}; nine in ten games last from {shortest} to {longest}"
    yield f"  Held over by a player in a round: {series.held_mean:.2f} on average, {series.held_max} at most"
    yield f"  Rounds ended by the lap limit: {series.stalled:.1%}"
    house = game.house
    if series.scoring == "published" and (most := house.most_held_over) < house.goal:
        why = "As published" if house == PUBLISHED else f"With a hand of {house.hand}"
        yield f"\n{why}, a player can hold over {most} cards at most, so nobody reaches {house.goal}."
