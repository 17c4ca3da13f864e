import io
import random
import re

import pytest

from memetics import InputError, Parameters, Simulation
from memetics.core.randomness import STANDALONE, address, branch
from memetics.engines.opponents import as_played_in, from_society, sides_from_society, sit_against
from memetics.games.chess.game import GAME as CHESS
from memetics.games.chess.scenes import replay
from memetics.games.faspeel.game import FASPEEL
from memetics.games.interface import Square
from memetics.games.variants import variant_of
from memetics.viz.dashboard.play.position import Position
from memetics.viz.dashboard.play.settings import new_deal

SHARER, CHEAT = "share/honest/believe", "edge/bluff/believe"
SHORT = variant_of(CHESS, target=3)


def first_of(sitting, *words):
    return next(word for word in (*words, *sitting.choices()) if word in sitting.choices())


def to_the_end(sitting, *words):
    while sitting.choices():
        sitting.choose(first_of(sitting, *words))
    return sitting.scenes()


def to_a_challenge(sitting):
    while "play" not in sitting.choices():
        sitting.choose("auto")
    return sitting


@pytest.mark.parametrize("leaving", ["leave", "delegate"])
def test_a_side_that_is_left_to_itself_plays_as_in_a_run(leaving):
    scenes = to_the_end(CHESS.sit(CHEAT, 5, own="guard/honest/once", board=4), "auto", leaving)
    strategies = [CHESS.read("guard/honest/once")] * 8 + [CHESS.read(CHEAT)] * 8
    key = branch(address(5, 0, STANDALONE), 0)
    in_a_run = replay(Parameters(game="chess", board=4), strategies, key, [""] * 16)
    assert [one.seats for one in scenes if one.inner] == [one.seats for one in in_a_run if one.inner]
    assert scenes[-2].words == in_a_run[-1].words


def test_the_opening_has_the_twenty_moves_of_chess():
    sitting = next(one for seed in range(64) if len((one := CHESS.sit(SHARER, seed)).scenes()) == 1)
    assert len(sitting.paths()) == 20 and sitting.paths()["g1f3"] == (Square(6, 0), Square(5, 2))
    before = sitting.scenes(), sitting.choices()
    for typed, message in {"e2e5": "you can play e2e3 or e2e4", "a1a3": "no piece on 'a1' that can"}.items():
        with pytest.raises(InputError, match=message):
            sitting.choose(typed)
    assert (sitting.scenes(), sitting.choices()) == before
    sitting.choose("E2-E4")
    assert sitting.scenes()[1].words == "The white pawn on e2 moves to e4."


def test_the_round_that_a_person_plays_decides_who_is_taken():
    seen = set()
    for seed in range(30):
        sitting = to_a_challenge(SHORT.sit("spoil/babble/ignore", seed, board=2))
        challenger = sitting.scenes()[-1].actor
        while "continue" not in sitting.choices():
            sitting.choose(first_of(sitting, "play", "bump", "near"))
        own, other = sitting.scenes()[-1].scores
        sitting.choose("continue")
        assert sitting.scenes()[-1].scores == (int(own >= 3), int(other >= 3))
        result = "drew" if min(own, other) >= 3 else "won" if own > other else "lost"
        assert re.match(f"You {result}.* You played 1 round", sitting.scenes()[-1].words)
        seen.add((challenger, result))
    assert seen >= {(side, result) for side in (0, 1) for result in ("won", "lost")}


def test_delegating_lasts_until_the_person_wants_to_be_asked():
    sitting = to_a_challenge(CHESS.sit(SHARER, 1, board=4))
    sitting.choose("delegate")
    sitting.choose("auto")
    assert "play" not in sitting.choices()
    sitting.choose("ask")
    assert "ask" not in sitting.choices() and "play" in to_a_challenge(sitting).choices()


def test_only_what_the_persons_piece_saw_is_told():
    sitting, lots, told = SHORT.sit("spoil/bluff/doubt", 2, board=5), random.Random(1), []
    while choices := sitting.choices():
        told += [*choices.values(), sitting.scenes()[-1].words, str(sitting.hint())]
        sitting.choose(lots.choice([word for word in choices if word not in ("delegate", "flip")]))
    *scenes, last = sitting.scenes()
    assert not re.search("spoil|bluff|doubt", " ".join(told)) and "spoil/bluff/doubt" in last.words

    rounds = [one for one in to_the_end(CHESS.sit(CHEAT, 2, board=4), "auto", "leave") if one.inner]
    assert len(rounds) > 1
    for scene in rounds:
        black = int(scene.actor == 0)
        assert not any(piece.face for piece in scene.inner[2].seats[black] if piece.label == "Secret")
        assert all(piece.face for piece in scene.inner[2].seats[1 - black])
    words = " ".join(one.words for scene in (*scenes, *rounds) for one in (scene, *scene.inner))
    assert "The white pawn stacks" in words
    assert not re.search(r"was a lie|(black \w+|computer) (shuffles|stacks)[^.]*Secret", words)


def test_it_is_played_in_a_terminal(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("auto\ndelegate\n" * 40))
    outcome = cli("play", "chess", "--board", 4, "--against", SHARER, "--target", 2, "--seed", 1, "--json")
    assert outcome.json["finished"] and outcome.json["scores"] == [8, 8]
    assert "  1  ♖ ♕ ♔ ♖\n     a b c d" in outcome.err and "ends at 2 points" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("chess", "--board", 3), "board must be 2, 4, 5, 6 or 8, not '3'"),
        (
            ("chess", "--own", SHARER, "--own", CHEAT),
            "a side has 16 pieces. Give it one strategy, or one for",
        ),
        (("faspeel", "--board", 4), "no side or board to choose"),
    ],
)
def test_a_side_that_cannot_be_is_refused(cli, arguments, message):
    outcome = cli("play", *arguments)
    assert outcome.code == 2 and message in outcome.err


@pytest.mark.slow
@pytest.mark.parametrize("game", ["chess", "faspeel"])
def test_sides_gather_from_a_run_with_its_memes_and_rules(game):
    start_b = f"{SHARER}+edge/sly/doubt"
    own = {"memes": "sly=lie when behind, otherwise truth", "target": 4, "invention": 0.1}
    run = Simulation(Parameters(game=game, agents=40, seed=1, start_a=SHARER, start_b=start_b, **own))
    chess = as_played_in(run, CHESS)
    side, others = sides_from_society(run, chess, 5, society=1)
    assert [chess.write(one.strategy) for one in side.pieces] == ["edge/sly/doubt"] * 10
    assert [chess.write(one.strategy) for one in others] == [SHARER] * 10
    kings = sorted(int(pieces[0].name.split()[1]) for pieces in (side.pieces, others))
    assert kings in run.state.ties.tolist() and len({one.name for one in (*side.pieces, *others)}) == 20
    sitting = sit_against(chess, others, 1, side=side)
    sitting.choose(first_of(sitting, "delegate"))
    moved = next(one for one in sitting.scenes() if one.actor is not None)
    (seat,) = (piece.player for piece in moved.seats[moved.actor] if piece.touched)
    assert f"({(*side.pieces, *others)[seat].name})" in moved.words
    faspeel = as_played_in(run, FASPEEL)
    assert faspeel.house.target == 4 and from_society(run, faspeel, ["39"], audience="stranger")[
        0
    ].strategy == (faspeel.read("edge/sly/doubt"))

    now = Position.first(new_deal({"game": "chess", "board": "4", "society": "1"}, run))
    for word in ("auto", "auto", "auto", "play", "hh"):
        now = now.after(word) if word in now.choices else now
    again = Position.resumed(now.saved())
    assert (again.deal, again.scenes, again.choices) == (now.deal, now.scenes, now.choices)
    assert again.deal.game.house.target == 4 and "Nickels" in again.deal.side.pieces[0].origin


@pytest.mark.slow
@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"agents": 20}, "A side has 16 pieces, and no tie"),
        ({"agents": 40, "mixing": 0}, "this run has none"),
    ],
)
def test_a_run_that_cannot_fill_two_sides_says_so(values, message):
    with pytest.raises(InputError, match=message):
        sides_from_society(Simulation(Parameters(seed=1, **values)), CHESS, 8)


def test_a_challenge_has_one_number_before_and_after_its_round():
    sitting = to_a_challenge(SHORT.sit(SHARER, 1, own=SHARER, board=5))
    announced = len(sitting.scenes()) - 1
    sitting.choose("leave")
    assert [scene.status for scene in sitting.scenes()[announced : announced + 2]] == [
        f"Move {announced}"
    ] * 2
