"""Peace from the smallest chessboard to the largest, and how much of its fall is the board's own doing."""

from functools import partial

import pandas as pd

from memetics.experiments.findings.lab import Lab, run_token
from memetics.experiments.findings.stating import (
    Finding,
    by_replicate,
    change,
    expect,
    percent,
    points,
    share,
    table,
)
from memetics.experiments.findings.transplants import BOUTS
from memetics.games.chess.game import BACK_RANKS
from memetics.sweeps.intervals import Estimate, estimate
from memetics.sweeps.results import Sweep

_SMALLEST, _LARGEST = "board == 2", "board == 8"
_SELFISH, _SOLID = "solidarity == 0", "solidarity == 1"
_HOMES = (2, 8)  # the boards whose strategies are moved
_BOARDS = tuple(f"{board}×{board}" for board in BACK_RANKS)


def answer(lab: Lab, sweep: Sweep) -> Finding:
    runs, moved = sweep.runs, _moved(lab, sweep)
    climb, truces = (change(runs, result, _SMALLEST, _LARGEST) for result in ("peace", "truces"))
    expect(climb.ci_high < -0.1 and truces.ci_low > 0.1, "the largest board has less peace and more truces")
    for solidarity in runs["solidarity"].unique():
        ends = (f"{board} and solidarity == {solidarity}" for board in (_SMALLEST, _LARGEST))
        expect(change(runs, "peace", *ends).ci_high < 0, "peace falls at every solidarity")
    for size in BACK_RANKS:
        ends = (f"{solidarity} and board == {size}" for solidarity in (_SELFISH, _SOLID))
        expect(change(runs, "peace", *ends).ci_low > 0.1, "solidarity raises peace on every board")
    solid, by_truce, by_stall = (
        change(runs, result, _SELFISH, _SOLID) for result in ("peace", "truces", "stalled_across")
    )
    expect(min(by_truce.ci_low, by_stall.ci_low) > 0, "solidarity brings both truces and stand-offs")
    lower = change(runs, "peace", _SMALLEST, "board == 5")
    upper = change(runs, "peace", "board == 5", _LARGEST)
    expect(lower.ci_high < upper.ci_low, "most of the fall comes by the 5×5 board")

    def between(result: str, before: tuple[int, int], after: tuple[int, int]) -> Estimate:
        return change(moved, result, *(_on(*where) for where in (before, after)))

    board, learnt = between("peace", (2, 2), (2, 8)), between("peace", (2, 8), (8, 8))
    learnt_first, board_last = between("peace", (2, 2), (8, 2)), between("peace", (8, 2), (8, 8))
    expect(max(board.ci_high, board_last.ci_high) < climb.ci_low, "the board alone does more than the fall")
    expect(min(learnt.ci_low, learnt_first.ci_low) > 0.1, "what evolves on the largest board is gentler")
    for home in _HOMES:
        risk = between("captures", (home, 2), (home, 8))
        expect(risk.ci_low > -0.05 and risk.ci_high < 0.05, "a challenge is about as risky on either board")
    alone, found = (share(moved, result, _on(8, 8)) for result in ("if_independent", "peace"))
    excess = estimate(by_replicate(moved, "excess", _on(8, 8)))
    expect(excess.ci_low > 0, "independent challenges would leave less peace")
    small = partial(run_token, game="chess", agents=200, steps=300)
    of_truces = lab.robust(small(), "truces@late", small(board=2)).values["own_settings"]
    expect(of_truces == "cannot tell", "the smaller runs cannot tell whether truces rise")
    return Finding(
        "How does peace fare on the way from Faspeel up to chess?",
        """It grows rarer as the board grows, and solidarity makes it commoner on every board. The board alone
        accounts for more than the whole fall, with its many challenges that can go wrong. The strategies that
        evolve on the largest board are gentler than those of the smallest, and make up part of the loss.""",
        sweep.plot(["peace", "truces", "taken"], "curves"),
        "Peace, truces and pieces taken at the end, by board and solidarity",
        [
            ("Peace at the end", *_BOARDS),
            *(
                (f"solidarity {solidarity:g}", *_by_board(runs, "peace", f"solidarity == {solidarity}"))
                for solidarity in runs["solidarity"].unique()
            ),
            ("all four", *_by_board(runs, "peace", "solidarity >= 0")),
        ],
        f"""The game is [chess](../reference/chess.md), by our rules and not the designer's.
        Peace is the share of boards
        on which nobody is taken. Over the four solidarities, going from 2×2 to 8×8 changes it by
        {points(climb)}, of which {points(lower)} come by 5×5. Yet the share of challenges that end in a truce
        changes by {points(truces)}. Over the five boards, raising solidarity from 0 to 1 changes peace by
        {points(solid)}, truces by {points(by_truce)} and stand-offs by {points(by_stall)}.

        An experiment parts the board from what evolves on it. Each society that evolved on 2×2 or 8×8 was
        stopped at its last step. Its agents kept their ties and strategies, and played {BOUTS} steps on each
        board with no copying or mutation. The table pools the four solidarities.\n\n{_frozen(moved)}

        With the strategies of 2×2, the larger board changes peace by {points(board)}. Putting those of 8×8 in
        their place then changes it by {points(learnt)}. In the other order, the strategies give
        {points(learnt_first)} and the board {points(board_last)}. With the same strategies, a single
        challenge is about as likely to end in a capture on either board, so what differs is how many there
        are. The experiment does not show why gentler strategies evolve on 8×8, or that they last beyond 500
        steps.

        Arithmetic alone overstates the fall. If each of a board's n challenges were a separate lot, with the
        chance q of a capture that its society has, peace would be (1 − q)ⁿ. For the societies of 8×8 on their
        own board that gives {percent(alone)}, where the experiment found {percent(found)}. Society by
        society, the difference is {points(excess)}.

        The grid, the experiment and its four differences were fixed before the runs. The claims below were
        tested with 200 agents and 300 steps. The rise in truces was tested too, but at that size `robust`
        could not tell whether it holds, even with nothing else changed.""",
        {
            "Peace ends higher on 2×2 than on 8×8": lab.robust(small(), "peace@late", small(board=2)),
            "On 8×8, peace ends higher at solidarity 1 than at 0": lab.robust(
                small(solidarity=0), "peace@late", small(solidarity=1)
            ),
        },
    )


def _moved(lab: Lab, sweep: Sweep) -> pd.DataFrame:
    """A row for each society that evolved on a `home` board, and each `board` that it was put on."""
    plan = sweep.plan
    moved = pd.DataFrame(
        {"replicate": replicate, "home": cell["board"], "board": board, **found._asdict()}
        for replicate in range(plan.replicates)
        for cell in plan.cells
        if cell["board"] in _HOMES
        for board, found in lab.transplants(plan.parameters(cell, replicate)).items()
    )
    if_independent = (1 - moved["captures"]) ** moved["challenges"]
    return moved.assign(if_independent=if_independent, excess=moved["peace"] - if_independent)


def _on(home: int, board: int) -> str:
    return f"home == {home} and board == {board}"


def _by_board(runs: pd.DataFrame, result: str, where: str) -> list[str]:
    return [percent(share(runs, result, f"{where} and board == {board}")) for board in BACK_RANKS]


def _frozen(moved: pd.DataFrame) -> str:
    rows = [("Frozen strategies", *_BOARDS)]
    for home in _HOMES:
        of, where = f"from {home}×{home}", f"home == {home}"
        counts = (estimate(by_replicate(moved, "challenges", _on(home, board))) for board in BACK_RANKS)
        rows += [
            (f"{of}: peace", *_by_board(moved, "peace", where)),
            (f"{of}: challenges that end in a capture", *_by_board(moved, "captures", where)),
            (f"{of}: challenges on a board", *(f"{count.mean:.0f}" for count in counts)),
        ]
    return table(rows)
