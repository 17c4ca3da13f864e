"""The pieces' moves, the course of a board, and what it pays."""

import chess
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memetics import FASPEEL, Parameters, duel
from memetics.core.arithmetic import ONE
from memetics.core.compiling import compiled
from memetics.games.chess import moves, rules
from memetics.games.chess.encounters import play_board, terms
from memetics.games.chess.game import BACK_RANKS, COUNTS
from memetics.games.chess.scenes import ToldBoard
from memetics.games.encounter import new_encounter

SIZES = list(BACK_RANKS)


def pieces(board):
    return {
        int(square): moves.KINDS[kind] if seat < len(board.kind) // 2 else moves.KINDS[kind].lower()
        for seat, (kind, square) in enumerate(zip(board.kind, board.square, strict=True))
        if square != moves.TAKEN
    }


def position(text):
    """From words such as "Ka1 pb2", with White in capitals. Each side's first is its king."""
    board = moves.new_board(8)
    board.seat[:], board.square[:], free = moves.EMPTY, moves.TAKEN, [0, 16]
    for word in text.split():
        seat, square = free[word[0].islower()], chess.parse_square(word[1:])
        board.kind[seat], board.square[seat], board.seat[square] = (
            moves.KINDS.index(word[0].upper()),
            square,
            seat,
        )
        free[word[0].islower()] += 1
    return board


def named(board, move):
    return chess.square_name(board.square[moves.mover_of(move)]) + chess.square_name(move & 63)


def listed(board, side):
    return {named(board, move): move for move in board.moves[: moves.list_moves(board, side)].tolist()}


@settings(max_examples=150)
@given(
    st.permutations(range(64)),
    st.text("PPPNBRQ", max_size=15),
    st.text("pppnbrq", max_size=15),
    st.booleans(),
)
def test_the_moves_are_those_of_python_chess(squares, white, black, is_black):
    placed = zip(f"K{white}k{black}", squares, strict=False)
    words = [
        f"{letter}{chess.square_name(at)}" for letter, at in placed if letter not in "Pp" or 8 <= at < 56
    ]
    ours, theirs = position(" ".join(words)), chess.Board(None)
    theirs.set_piece_map({at: chess.Piece.from_symbol(letter) for at, letter in pieces(ours).items()})
    theirs.turn = not is_black
    expected = {
        move.uci()[:4]: move for move in theirs.pseudo_legal_moves if move.promotion in (None, chess.QUEEN)
    }
    found = listed(ours, int(is_black))
    assert found.keys() == expected.keys() and moves.list_moves(ours, int(is_black)) == len(found)
    for name in sorted(found, key=lambda name: not expected[name].promotion)[:1]:
        rules.make_move(ours, rules.Course(int(is_black), 0, 0, 0), found[name], rules.WON)
        theirs.push(expected[name])
        assert pieces(ours) == {at: piece.symbol() for at, piece in theirs.piece_map().items()}


@pytest.mark.parametrize(
    ("size", "rows"),
    [
        (2, ".r/R."),
        (4, "rqkr/pppp/PPPP/RQKR"),
        (5, "rnbqk/ppppp/...../PPPPP/RNBQK"),
        (6, "rnqknr/pppppp/....../....../PPPPPP/RNQKNR"),
        (8, str(chess.Board()).replace(" ", "").replace("\n", "/")),
    ],
)
def test_the_set_up(size, rows):
    moves.set_up(board := moves.new_board(size))
    standing = pieces(board)
    assert rows == "/".join(
        "".join(standing.get(8 * row + column, ".") for column in range(size))
        for row in reversed(range(size))
    )
    worths = [moves.worth(board, seat) for seat in range(moves.side_size(board))]
    assert worths == sorted(worths, reverse=True)


def test_a_pawn_has_a_double_step_only_on_the_largest_board():
    moves.set_up(board := moves.new_board(6))
    assert {name for name in listed(board, 0) if name[1] == "2"} == {f"{file}2{file}3" for file in "abcdef"}


def test_a_side_challenges_the_best_piece_that_it_can_and_ties_go_by_lot():
    board = position("Ka1 Qd4 Rh6 kc8 nd7 bg4 ph7 pb4")
    course = rules.Course(0, 0, 5, 0)
    assert {named(board, rules.choose_move(board, course, key)) for key in range(40)} == {"d4d7", "d4g4"}
    for name in ("d4d7", "d4g4"):
        before = pieces(board)
        after = rules.make_move(board, course, listed(board, 0)[name], rules.TRUCE)
        assert pieces(board) == before and after == rules.Course(1, 1, 0, 1)
    assert {named(board, rules.choose_move(board, course, key)) for key in range(40)} == {"d4b4", "h6h7"}
    assert "d4d8" not in listed(board, 0)


def test_a_stand_off_bars_both_and_a_side_with_no_move_passes():
    board = position("Ka1 ka2")
    rules.make_move(board, rules.Course(0, 0, 0, 0), listed(board, 0)["a1a2"], rules.STAND_OFF)
    assert "a2a1" not in listed(board, 1)
    board = position("Pa2 pa3")
    assert rules.choose_move(board, rules.Course(0, 0, 0, 0), 1) == rules.PASS


def played(parameters, strategies, key, play=play_board):
    encounter = new_encounter(len(COUNTS), len(strategies))
    encounter.strategy[:] = strategies
    play(terms(parameters), encounter, key)
    return encounter


@settings(max_examples=25)
@given(st.sampled_from(SIZES), st.integers(0, 2**62), st.sampled_from([0, 0.25, 1]), st.data())
def test_a_board_follows_the_rules_to_its_end_and_pays_as_they_say(size, key, solidarity, data):
    parameters, seats = (
        Parameters(game="chess", board=size, solidarity=solidarity),
        2 if size == 2 else 4 * size,
    )
    strategies = data.draw(st.lists(st.sampled_from([0, 0, 0, 4, 72, 119]), min_size=seats, max_size=seats))
    told = ToldBoard(parameters.games[0], size, 0, strategies, key, ["A"] * seats)
    standing, own, met, quiet = {*range(seats)}, {}, [], 0
    while not told.is_over:
        assert {0, seats // 2} <= standing and quiet < 20 and len(met) < (seats if size > 2 else 1)
        told.play()
        scene = told.scenes[-1 - told.is_over]
        quiet = 0 if scene.inner else quiet + 1
        if scene.inner:
            assert {*scene.inner_players} not in met
            met.append({*scene.inner_players})
            scores = scene.inner[-1].scores
            is_over = max(scores) >= 10
            for seat, mine, theirs in zip(scene.inner_players, scores, scores[::-1], strict=True):
                own.setdefault(seat, []).append(
                    (min(*scores, 10) / 10, is_over * (1 + np.sign(mine - theirs)) / 2)
                )
                standing -= {seat} if is_over and mine < 10 else set()
        squares = {piece.player: piece.square for side in scene.seats for piece in side if piece.square}
        assert squares.keys() == standing and len({*squares.values()}) == len(standing)
        assert all(0 <= place < size for square in squares.values() for place in square)
    kings = [king in standing for king in (0, seats // 2)]
    assert not all(kings) or quiet == 20 or len(met) == (seats if size > 2 else 1)

    encounter = played(parameters, strategies, key)
    weaker = min(sum(seat // (seats // 2) == side for seat in standing) for side in (0, 1)) / (seats // 2)
    for seat in range(seats):
        side = np.array([weaker, 0.5 if all(kings) else kings[seat // (seats // 2)]]) * (seat in standing)
        expected = (1 - solidarity) * np.mean(own.get(seat, [side]), axis=0) + solidarity * side
        assert (encounter.cooperative[seat] / ONE, encounter.competitive[seat] / ONE) == pytest.approx(
            expected, abs=1e-8
        )
    counts = dict(zip(COUNTS, encounter.counts.sum(axis=0).tolist(), strict=True))
    assert (counts["taken"], counts["peaceful"]) == (seats - len(standing), len(standing) == seats)
    assert counts["challenges"] == counts["rounds"] == len(met)
    assert encounter.counts[:: seats // 2, COUNTS.index("boards_won")].tolist() == [
        not kings[1],
        not kings[0],
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("a", "b"), [("edge/bluff/believe", "guard/honest/once"), ("edge/bluff/walk", "spoil/babble/walk")]
)
def test_the_smallest_board_is_a_round_of_faspeel(a, b):
    parameters, play, exact = (
        Parameters(game="chess", board=2, solidarity=0),
        compiled(play_board),
        duel(a, b, exact=True),
    )
    boards = [played(parameters, [FASPEEL.read(a), FASPEEL.read(b)], key, play) for key in range(6000)]
    counts = np.array([each.counts for each in boards])
    found = {
        "truces": counts[:, 0, COUNTS.index("truces")],
        "peaceful": counts[:, 0, COUNTS.index("peaceful")],
        "wins": counts[:, 0, COUNTS.index("wins")],
        "cooperative": np.array([each.cooperative[0] / ONE for each in boards]),
        "competitive": np.array([each.competitive[1] / ONE for each in boards]),
    }
    means = exact.means
    expected = (
        means["both_ten"],
        means["both_ten"] + means["stalled"],
        means["win_a"],
        means["together"],
        means["win_b"] + means["draw"] / 2,
    )
    for (name, values), mean in zip(found.items(), expected, strict=True):
        assert abs(values.mean() - mean) <= 4.5 * values.std() / len(values) ** 0.5 + 1e-3, name
