"""`memetics play`: a person against the computer, in any game that offers a `HumanPlay`."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import click

from memetics.cli.flags import variant_options
from memetics.cli.output import json_option, print_json, print_notices
from memetics.cli.position import has_figures, position
from memetics.core.errors import InputError, unknown
from memetics.core.inputs import seed_or_drawn
from memetics.core.phrases import joined
from memetics.games import built_in_games
from memetics.games.interface import Game, HumanPlay, Piece, Scene
from memetics.games.invented_names import variant_for
from memetics.games.variants import games_within, meme_notices, variant_as_data, variant_in_words

_QUIT = ("quit", "exit")
_HELP = ("help", "rules", "?")
_WIDEST = 100
_PLAYABLE = {game.name: game for game in built_in_games() if game.sit}


@click.command(help=f"Play {joined(list(_PLAYABLE), 'or')} against the computer.")
@click.argument("name", metavar="GAME")
@click.option(
    "--against",
    multiple=True,
    metavar="S",
    help="An opponent's strategy, once for each opponent, or once for a whole side. Faspeel also has 'hard'. "
    "Without it, opponents are drawn by lot and named at the end.",
)
@click.option("--seed", type=int, help="Repeats a game's luck. Without it one is drawn, and printed.")
@click.option("--length", metavar="short|full", help="How long a game of Fysigunkus is. Without it, full.")
@click.option("--board", type=int, metavar="N", help="Where you command a side: the size of the board.")
@click.option(
    "--own",
    multiple=True,
    metavar="S",
    help="Where you command a side: the strategy of your pieces, once for all or once for each.",
)
@variant_options(*_PLAYABLE.values())
@json_option
def command(
    name: str,
    against: Sequence[str],
    seed: int | None,
    length: str | None,
    board: int | None,
    own: Sequence[str],
    as_json: bool,
    variant: dict[str, Any],
) -> None:
    if name.strip().lower() not in _PLAYABLE:
        raise unknown("game", name, _PLAYABLE, "to play")
    game = variant_for(_PLAYABLE[name.strip().lower()], (*against, *own), **variant)
    assert game.sit
    seed = seed_or_drawn(seed)
    human_play = game.sit(list(against), seed, **game.of_length(length), **game.of_side(board, own))
    print_notices(meme_notices(game))
    _Terminal(game, human_play, on_stderr=as_json).play(seed)
    if as_json:
        scenes = human_play.scenes()
        result = {"game": game.name, "seed": seed, "finished": not human_play.choices()} | variant_as_data(
            game
        )
        print_json(result | {"scores": scenes[-1].scores, "narration": [scene.words for scene in scenes]})


class _Terminal:
    """Shows a game, and passes on what the person types."""

    def __init__(self, game: Game, human_play: HumanPlay, on_stderr: bool) -> None:
        self._game, self._human_play, self._on_stderr = game, human_play, on_stderr
        self._told = 0

    def play(self, seed: int) -> None:
        self._say(f"{self._game.title}, seed {seed}. Type a choice, 'help' for the rules, or 'quit'.\n")
        self._teach()
        self._catch_up()
        while choices := self._human_play.choices():
            self._offer(choices)
            if not self._take_choice(choices):
                self._say("You left before the end.")
                return
            self._catch_up()

    def _say(self, text: str, indent: str = "") -> None:
        width = min(_WIDEST, shutil.get_terminal_size().columns - 1)
        for line in text.split("\n"):
            click.echo(textwrap.fill(line, max(width, 20), subsequent_indent=indent), err=self._on_stderr)

    def _teach(self) -> None:
        rules = [sentence for game in games_within(self._game) for sentence in game.rules_in_brief]
        for sentence in (*rules, *variant_in_words(self._game)):
            self._say(f"- {sentence}", indent="  ")

    def _catch_up(self) -> None:
        scenes = self._human_play.scenes()
        self._say("\n".join(["", *(scene.words for scene in scenes[self._told :]), ""]), indent="  ")
        self._told = len(scenes)
        self._say("\n".join([*_board(scenes[-1]), ""]), indent="      ")

    def _offer(self, choices: Mapping[str, str]) -> None:
        paths = self._human_play.paths()
        for start, words in groupby(paths, key=lambda word: paths[word][0]):
            self._say(f"  from {start.name}:  {' '.join(words)}", indent=" " * 12)
        choices = {word: meaning for word, meaning in choices.items() if word not in paths}
        width = max(map(len, choices), default=0)
        for word, meaning in choices.items():
            self._say(f"  {word:<{width}}  {meaning}", indent=" " * (width + 4))

    def _take_choice(self, choices: Mapping[str, str]) -> bool:
        """Ask until a choice is made. False if the person leaves."""
        while (word := self._read()) not in _QUIT:
            if word and word not in _HELP:
                try:
                    self._human_play.choose(_completed(word, choices))
                    return True
                except InputError as error:
                    self._say(str(error))
            else:
                if word:
                    self._teach()
                self._offer(choices)
        return False

    def _read(self) -> str:
        click.echo("> ", nl=False, err=self._on_stderr)
        try:
            line = sys.stdin.readline()
        except UnicodeDecodeError:
            line = "\n"
        if not (line and sys.stdin.isatty()):
            click.echo(err=self._on_stderr)  # no Enter key has ended the prompt's line
        return line.strip().lower() if line else _QUIT[0]


def _completed(word: str, choices: Mapping[str, str]) -> str:
    """The one choice that starts with these letters, if there is just one. `b` will do for `bump`."""
    starts = [choice for choice in choices if choice.startswith(word)]
    if len(starts) > 1 and word not in choices:
        raise InputError(f"Do you mean {' or '.join(starts)}?")
    return starts[0] if len(starts) == 1 and word.isalpha() else word


def _board(scene: Scene) -> Iterator[str]:
    if has_figures(scene):
        yield from (f"  {line}" for line in (f"[{scene.status}]", *position(scene)))
        return
    others = [f"Player {seat + 1}" for seat in range(1, len(scene.seats))]
    names = ["You", *(others if len(others) > 1 else ["Opponent"])]
    width = max(map(len, names))
    yield f"  [{scene.status}]  {_pieces(scene.middle)}"
    for name, score, pieces in zip(names, scene.scores, scene.seats, strict=True):
        yield f"  {name:<{width}}  score {score:<2}  {_pieces(pieces)}"


def _pieces(pieces: Sequence[Piece]) -> str:
    groups = groupby(pieces, key=lambda piece: piece.label)
    return "   ".join(
        " ".join([label, *(piece.face or "?" for piece in group)]).strip() for label, group in groups
    )
