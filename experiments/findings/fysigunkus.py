"""Whether the card game behaves as the coin game does."""

from memetics.experiments.findings.stating import Finding, expect, percent, share
from memetics.sweeps.results import Sweep

_CARDS, _COINS = "game == 'fysigunkus'", "game == 'faspeel'"
_CALM, _EDGE, _RIVALS = "rivalry <= 0.3", "rivalry == 0.4", "rivalry >= 0.5"


def answer(sweep: Sweep) -> Finding:
    cards, coins = (sweep.runs.query(game) for game in (_CARDS, _COINS))
    calm, edge, end = (share(cards, "cooperation", where) for where in (_CALM, _EDGE, _RIVALS))
    expect(
        calm.ci_low > 0.85 and edge.ci_low > 0.6 and end.ci_high < 0.15, "it collapses between 0.4 and 0.5"
    )
    low = share(cards, "cooperation_low", _RIVALS)
    expect(end.mean - low.mean < 0.05, "cooperation at cards does not come back")
    coin_low, coin_end = (share(coins, result, _RIVALS) for result in ("cooperation_low", "cooperation"))
    expect(coin_end.ci_low > coin_low.ci_high + 0.2, "cooperation at coins comes back")
    peak, coin_peak = (share(runs, "deception_peak", _RIVALS) for runs in (cards, coins))
    conceal, curious, cash = (
        share(cards, f"meme_{meme}_kin", _RIVALS) for meme in ("conceal", "curious", "cash")
    )
    expect(peak.ci_high < 0.15 and conceal.ci_high < 0.1, "deception plays a small part at cards")
    expect(min(curious.ci_low, cash.mean) > 0.5, "curious and cash take over")
    return Finding(
        "Does Fysigunkus tell the same story?",
        f"""
        It has the fall, and no recovery. Fysigunkus is played here in its banked variant, where a lie is a
        concealed pair, and cooperation is how near the lower of two players comes to the target. So compare
        the shapes of the curves, and not their heights. Cooperation ends at {percent(calm)} up to a rivalry
        of 0.3, and at {percent(edge)} at 0.4. From 0.5 up it falls to {percent(low)} and ends at
        {percent(end)}, while over the same rivalries Faspeel falls to {percent(coin_low)} and comes back to
        {percent(coin_end)}. Deception has a small part at the card table. It peaks at {percent(peak)} of
        turns, against {percent(coin_peak)} of Faspeel's bumps, and only {percent(conceal)} of agents end by
        concealing from kin. What spreads is done in the open: {percent(curious)} end `curious`, passing on
        every card that is of no use to them, and {percent(cash)} end with `cash`, hurrying to close a round
        while they lead.
        """,
        sweep.plot(["deception_peak", "cooperation_low", "cooperation"], "curves"),
        "Peak deception, lowest cooperation and final cooperation by rivalry, in both games",
    )
