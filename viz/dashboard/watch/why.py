"""The panel that explains an agent, or replays an encounter."""

from functools import partial
from itertools import islice

import numpy as np
import solara

from memetics.core.arithmetic import ONE
from memetics.core.phrases import capital, counted, joined
from memetics.dynamics.state import KIN, NOBODY, STRANGER
from memetics.engines.tracing import Trace
from memetics.games.interface import Game
from memetics.records.wording import society_label, society_phrase
from memetics.viz.dashboard.kit import Board, Button, tag
from memetics.viz.dashboard.parts import Swatch
from memetics.viz.dashboard.watch.boards import UNFILLED, Boards, boards_of, players_of
from memetics.viz.dashboard.watch.state import PickedEncounter, Watching, use_watching
from memetics.viz.dashboard.watch.words import AUDIENCES, agent_name, gains_in_words
from memetics.viz.glossary import GENERAL, glossary

_CHANGES_SHOWN = 4
_TIES_SHOWN = 16
_SCENES_SHOWN = 1500


@solara.component
def AskWhy() -> None:
    watching = use_watching()
    boards = boards_of(watching.session.simulation)
    if boards and (board := watching.board_in(watching.picked)) is not None:
        _board(watching, boards, board)
    elif isinstance(watching.picked, PickedEncounter):
        _encounter(watching, watching.picked)
    elif watching.picked is not None:
        _agent(watching, watching.picked)
    else:
        tag("h2", "Ask why")
        tag("p", "Click an agent to read its habits, and to see whom it took them from.")
        tie = "a tie between kin" if boards else "a tie"
        tag(
            "p",
            f"Click {tie} to watch the very game that was played on it. On a red tie, someone was deceived.",
        )
        if boards:
            tag("p", "Click the board beside the graph to replay it. Point at a piece to find its agent.")
        keys = "By keyboard: go to the graph, move with the arrow keys, and press Enter. Escape goes back."
        tag("p", keys, class_="muted")


def _agent(watching: Watching, agent: int) -> None:
    simulation = watching.session.simulation
    state = simulation.state
    tag("h2", agent_name(simulation.graph, agent), data_answer="agent")
    with tag("p", class_="muted"):
        tag(
            "span",
            f"Of {society_phrase(simulation.names[state.society[agent]])}, at step {simulation.step}. ",
        )
        if state.zealot[agent]:
            tag("span", "A zealot.", tip=GENERAL["zealot"])
    neighbours = state.neighbour[state.first[agent] : state.first[agent + 1]]
    if np.isnan(state.payoff[agent]):
        tag("p", "It played nothing, so it has no payoff.")
    elif not state.played[agent]:
        kept = f"It keeps its last payoff, {state.payoff[agent]:.2f}."
        tag("p", f"It has no kin for a neighbour, and sat at no board. {kept}", tip=GENERAL["payoff"])
    else:
        around = np.nanmean(state.payoff[neighbours])
        tag(
            "p",
            f"It earned {state.payoff[agent]:.2f}, and its neighbours {around:.2f}.",
            tip=GENERAL["payoff"],
        )
    for game, (kin, stranger) in zip(simulation.games, simulation.strategies[agent].tolist(), strict=True):
        lead = f"In {game.title}" if len(simulation.games) > 1 else "Its memes"
        if kin == stranger or not np.ptp(state.society):
            tag("h3", lead, tip=GENERAL["meme"])
            _strategy(game, kin)
        else:
            tag("h3", f"{lead} {AUDIENCES[KIN]}", tip=GENERAL["kin"])
            _strategy(game, kin)
            tag("h3", f"{AUDIENCES[STRANGER].capitalize()}, instead", tip=GENERAL["stranger"])
            _strategy(game, stranger, besides=kin)
    _lineage(watching, agent)
    for game_number in range(len(simulation.games)):
        _games_of(watching, agent, game_number)


def _strategy(game: Game, strategy: int, besides: int | None = None) -> None:
    terms = glossary([game])
    with tag("ul", class_="memes"):
        for locus, meme in zip(game.loci, game.memes_of(strategy), strict=True):
            if besides is None or meme not in game.memes_of(besides):
                name = tag("b", meme.name, tip=terms[locus.name], tabindex=-1)
                tag("li", Swatch(game, meme.name), name, f"{' (invented)' * meme.is_invented} {meme.habit}")


def _lineage(watching: Watching, agent: int) -> None:
    timeline = watching.session.timeline
    changes = list(islice(timeline.trail.changes(agent, timeline.step), _CHANGES_SHOWN))
    tag("h3", "Where they came from")
    with tag("ul", class_="facts"):
        model = int(timeline.simulation.state.copied[agent])
        if model not in (NOBODY, agent) and not any(step == timeline.step for step, _ in changes):
            tag("li", f"Step {timeline.step}: copied ", _link(watching, model), ", which changed nothing.")
        for step, change in changes:
            _change(watching, step, change)
        if not changes:
            tag("li", f"It has held these memes since step {timeline.trail.first - 1}.")


def _change(watching: Watching, step: int, change: Trace) -> None:
    plan, lead = watching.session.timeline.plan, f"Step {step}: "
    if own := gains_in_words(plan.games, change.taught, change.after):
        tag("li", f"{lead}{'was planted with' if change.planted.any() else 'mutated to'} {own}.")
    if taught := gains_in_words(plan.games, change.before, change.taught):
        model = "most of its neighbours" if change.model == NOBODY else _link(watching, int(change.model))
        tag("li", f"{lead}copied ", model, f" and took up {taught}.")


def _games_of(watching: Watching, agent: int, game: int) -> None:
    simulation = watching.session.simulation
    state, rules = simulation.state, simulation.games[game]
    ties = state.tie[state.first[agent] : state.first[agent + 1]]
    if not len(ties):
        return
    if rules.side_size:
        _boards_of_agent(watching, Boards(simulation, game), agent)
        ties = ties[np.ptp(state.society[state.ties[ties]], axis=1) == 0]
        if not len(ties):
            return
    tag("h3", f"Its {'games with kin' if rules.side_size else rules.title} in this step")
    if rules.table_size:
        Button("Replay the table that it hosted", lambda: watching.pick(PickedEncounter(agent, game)), "link")
        return
    deceived = state.deceived[game] >= ONE // 2
    with tag("ul", class_="facts"):
        for tie in ties[np.argsort(~deceived[ties].any(axis=1), kind="stable")][:_TIES_SHOWN].tolist():
            own = int(state.ties[tie, 1] == agent)
            label = f"Against {agent_name(simulation.graph, state.ties[tie, 1 - own])}"
            seats = {"was deceived": own, "deceived them": 1 - own}
            notes = [note for note, seat in seats.items() if deceived[tie, seat]]
            with tag("li"):
                Button(label, partial(watching.pick, PickedEncounter(tie, game)), "link")
                tag("span", f"it {joined(notes)}" if notes else "", class_="problem")
        if len(ties) > _TIES_SHOWN:
            tag("li", f"And {len(ties) - _TIES_SHOWN:,} more.", class_="muted")


def _boards_of_agent(watching: Watching, boards: Boards, agent: int) -> None:
    found, unfound = boards.of(agent)
    tag("h3", "Its boards in this step")
    with tag("ul", class_="facts"):
        for board, agents in islice(found.items(), _TIES_SHOWN):
            role = "" if agents.index(agent) % boards.side_size else ", as king"
            tag("li", _board_link(watching, boards, board), role)
        if more := unfound + max(len(found) - _TIES_SHOWN, 0):
            words = f"And {more:,} more" if found else f"It sat at {more:,}"
            tag("li", f"{words}, among too many to list.", class_="muted")
        elif not found:
            tag("li", f"It sat at none of the {counted(boards.count, 'board')}.")


def _border_tie(watching: Watching, boards: Boards, tie: int) -> None:
    simulation = watching.session.simulation
    one, other = simulation.state.ties[tie].tolist()
    tag("h2", " and ".join(agent_name(simulation.graph, end) for end in (one, other)), data_answer="tie")
    tag(
        "p",
        "They are strangers, so they play nothing on their tie, though they may copy each other. "
        "Each board draws one such tie by lot, and its ends are the kings.",
    )
    found, unfound = boards.of(one)
    shared = {board: agents for board, agents in found.items() if other in agents}
    tag("h3", f"Where they met in step {simulation.step}")
    with tag("ul", class_="facts"):
        for board, agents in islice(shared.items(), _TIES_SHOWN):
            are_kings = {*agents[:: boards.side_size]} == {one, other}
            tag("li", _board_link(watching, boards, board), ", as its kings" * are_kings)
        if unfound:
            tag("li", "There are too many boards to look through them all.", class_="muted")
        elif not shared:
            tag("li", "They shared no board.")
    tag("p", "Ask about ", _link(watching, one), " or ", _link(watching, other), ".")


def _board(watching: Watching, boards: Boards, board: int) -> None:
    simulation = watching.session.simulation
    game, replay = simulation.games[boards.game], boards.replay(board)
    tag("h2", f"Board {board + 1:,} of {boards.count:,}", data_answer="board")
    if not replay.agents:
        tag("p", f"Step {simulation.step}. {UNFILLED}")
        return
    tag("p", f"The very board that was counted at step {simulation.step}.", class_="muted")
    sides = list(map(society_label, simulation.names))
    Board(replay.scenes, sides, players=players_of(simulation, replay), key=f"{simulation.digest} {board}")
    for side, pieces in zip(sides, replay.scenes[0].seats, strict=True):
        tag("h3", f"The side of {side}")
        tag("p", "Their memes with strangers. Those with kin may differ.", class_="muted")
        with tag("ul", class_="seating"):
            for piece in pieces:
                assert piece.player is not None
                agent, strategy = replay.agents[piece.player], game.write(replay.strategies[piece.player])
                tag("li", f"{capital(piece.label)}: ", _link(watching, agent), f" {strategy}")


def _board_link(watching: Watching, boards: Boards, board: int) -> solara.Element:
    picked = PickedEncounter(boards.first + board, boards.game)
    return Button(f"Board {board + 1:,}", partial(watching.pick, picked), "link")


def _encounter(watching: Watching, encounter: PickedEncounter) -> None:
    simulation = watching.session.simulation
    game, replay = simulation.games[encounter.game], simulation.replay(*encounter)
    names = [agent_name(simulation.graph, agent) for agent in replay.agents]
    if not names and game.side_size:
        _border_tie(watching, Boards(simulation, encounter.game), encounter.number)
        return
    if not names:
        tag("p", "This agent has no neighbours, so it hosted no table.")
        return
    tag("h2", f"The table of {names[0]}" if game.table_size else " and ".join(names), data_answer="game")
    what = (
        "Luck is off, so the average was counted. This is one way it could have gone"
        if replay.is_sample
        else "The very game that was counted"
    )
    tag("p", f"{what} at step {simulation.step}.", class_="muted")
    Board(replay.scenes[:_SCENES_SHOWN], names, at=0)
    if len(replay.scenes) > _SCENES_SHOWN:
        tag("p", f"These are the first {_SCENES_SHOWN:,} of {len(replay.scenes):,} turns.", class_="muted")
    for agent, strategy in zip(replay.agents, replay.strategies, strict=True):
        tag("h3", _link(watching, agent))
        _strategy(game, strategy)


def _link(watching: Watching, agent: int) -> solara.Element:
    return Button(agent_name(watching.session.simulation.graph, agent), lambda: watching.pick(agent), "link")
