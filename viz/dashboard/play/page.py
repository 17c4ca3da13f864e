"""The Play page. The browser is shown only the scenes of the person's own seat."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

import solara

from memetics.engines.opponents import Opponent
from memetics.games.interface import Game
from memetics.games.variants import games_within, variant_in_words
from memetics.viz.dashboard.jobs import Wait
from memetics.viz.dashboard.kit import Board, Button, Form, drawable, script, tag
from memetics.viz.dashboard.parts import Part, Prose, terms
from memetics.viz.dashboard.play.position import Deal, Position
from memetics.viz.dashboard.play.settings import fields, game_chosen
from memetics.viz.dashboard.play.state import Playing
from memetics.viz.dashboard.session import use_session
from memetics.viz.glossary import glossary
from memetics.viz.palette import meme_colour

_MOST_EARLIER = 60  # lines


class _Turn(Part):
    _esm = script("turn.js")


@solara.component
def Play() -> None:
    session = use_session()
    playing = session.keep(Playing)
    solara.use_effect(playing.begin, [])
    now, chosen = playing.job.result, game_chosen(playing.settings, session.simulation)
    with tag("div", class_="page beside play"):
        with tag("section", class_="card game", aria_label="The game"):
            _Heading(playing, now)
            if now:
                _HouseRules(now.deal.game, chosen)
                _Turn.element(content=_turn_content(now, playing.is_guided(now)), on_say=playing.choose)
                if not now.choices:
                    _Unmasking(now.deal, playing.deal)
        with tag("div", class_="stack aside"):
            with tag("section", class_="card"):
                tag("h2", "Choose a game")
                Form(
                    fields(playing.settings, chosen, session.simulation),
                    "New game",
                    playing.deal,
                    playing.change,
                )
            for game in games_within(now.deal.game if now else chosen):
                _Rules(game)
        if now and not now.choices:
            with tag("section", class_="card look-back"):
                tag("h2", "Look back over the game")
                Board(now.scenes, now.deal.names, players=_pieces(now))


@solara.component
def _Heading(playing: Playing, now: Position | None) -> None:
    with tag("div", class_="heading"):
        tag("h2", f"Play {now.deal.game.title}" if now else "Play")
        Wait(playing.job)
        if now and now.deal.length:
            tag(
                "span",
                f"A {now.deal.length} game: {dict(now.deal.game.lengths)[now.deal.length]}",
                class_="muted",
            )
        if now and now.deal.side and (origin := now.deal.side.pieces[0].origin):
            tag("span", f"You command agents {origin}", class_="muted")
        if now and now.choices:
            is_guided = playing.is_guided(now)
            Button(
                "Skip the guide" if is_guided else "Guide me",
                lambda: playing.guide(now, not is_guided),
                "link",
            )


@solara.component
def _HouseRules(dealt: Game, chosen: Game) -> None:
    is_old = dealt.name == chosen.name and dealt.house != chosen.house
    later = "The run on Watch now has other rules, which a new game takes up." if is_old else ""
    words = " ".join([*variant_in_words(dealt, strategies=()), later]).strip()
    tag("p", words, class_="caution house-rules", hidden=not words)


@solara.component
def _Rules(game: Game) -> None:
    with tag("section", class_="card"):
        tag("h2", f"How to play {game.title}")
        Prose(game.rules_in_brief, glossary([game]), "ol")


@solara.component
def _Unmasking(deal: Deal, again: Callable[[], None]) -> None:
    """What each opponent's memes were. It is drawn only once the game is over."""
    with tag("div", class_="stack unmasking", role="region", aria_label="Whom you played"):
        for who, group in _unmasked(deal):
            strategies = [one.strategy for one in group if one.strategy is not None]
            if not strategies:
                tag(
                    "p",
                    "The hard player has no memes. It guesses your strategy, and plays the best reply to it.",
                )
                continue
            who = f"{who}, {group[0].origin}," if group[0].origin else who
            tag("h3", f"{who} had these ", tag("span", "memes", class_="term", tip=terms()["meme"]))
            by_locus = zip(*map(deal.game.memes_of, strategies), strict=True)
            with tag("ul"):
                for locus, memes in zip(deal.game.loci, by_locus, strict=True):
                    for meme, holders in Counter(memes).most_common():
                        colour = f"background: {meme_colour(deal.game, meme.name)}"
                        with tag("li"):
                            tag("i", class_="swatch", style=colour)
                            tag("b", meme.name, tip=f"Its {locus.name}: {locus.about}.")
                            tag("span", meme.habit)
                            if len(group) > 1:
                                tag("span", f"{holders} of {len(group)}", class_="muted")
        with tag("div", class_="row"):
            Button("Play again", again, "button primary")


def _pieces(now: Position) -> list[dict[str, Any]]:
    """What each piece is called, if two sides met."""
    if not now.deal.side:
        return []
    size = len(now.scenes[0].seats[0])
    sides = (now.deal.side.pieces, "Your piece"), (now.deal.opponents, "The computer's piece")
    return [{"name": one.name or unnamed} for side, unnamed in sides for one in islice(cycle(side), size)]


def _unmasked(deal: Deal) -> list[tuple[str, Sequence[Opponent]]]:
    """The opponents and what they are called. Those of a side are told together."""
    if deal.side:
        return [("The computer's side", deal.opponents)]
    return [(name, [one]) for name, one in zip(deal.names[1:], deal.opponents, strict=True)]


def _turn_content(now: Position, is_guided: bool) -> dict[str, Any]:
    first = min(now.told, len(now.scenes) - 1)
    return {
        "deal": now.deal.packed(),
        "turn": now.turn,
        "names": now.deal.names,
        "earlier": [{"words": one.words, "marks": one.marks} for one in now.scenes[:first][-_MOST_EARLIER:]],
        "latest": [drawable(replace(scene, inner=())) for scene in now.scenes[first:]],
        "choices": [
            {
                "word": word,
                "meaning": meaning,
                "coins": list(map(drawable, now.arrangements.get(word, ()))),
                "path": now.paths.get(word),
            }
            for word, meaning in now.choices.items()
        ],
        "hint": now.hint._asdict() if now.hint and is_guided else None,
    }
