"""Figures of strategies side by side: matrices and ranked bars."""

import numpy as np
import pandas as pd
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import PercentFormatter

from memetics.analysis.exact.strategies import BY_NUMBERS, DRIFTS, INVADES, REPELLED
from memetics.analysis.report import Report, chance
from memetics.games import games_named
from memetics.games.variants import variant_of
from memetics.viz.figures.analyses import parts
from memetics.viz.figures.analyses.parts import AMBER, BAD, COLOURS, GOOD, PLAIN, ROW
from memetics.viz.figures.style import FAINT, INK, MUTED, PAPER, TEXT_SIZE, Sheet, centred, heading, ink_on
from memetics.viz.palette import meme_colour

_MOST_BARS = 24
_FATES = {INVADES: BAD, BY_NUMBERS: AMBER, DRIFTS: PLAIN, REPELLED: COLOURS[0]}
_DECADES = 2.5  # of a fixation chance, on either side of neutral


def table(report: Report) -> Sheet:
    """The payoff table in colour."""
    payoffs = report.tables["payoffs"]
    figure = parts.titled(report, min(2.2 + 0.3 * len(payoffs), 6.2))
    axes = figure.add_subplot(xlabel="against", ylabel="strategy")
    parts.colour_scale(
        figure, parts.matrix(axes, payoffs, payoffs, "{:.3f}".format, cmap="viridis"), "payoff"
    )
    return figure


def fixation(report: Report) -> Sheet:
    """Fixation chances, coloured by how far they are from a neutral mutant's."""
    chances = report.tables["chances"]
    figure = parts.titled(report, min(2.2 + 0.3 * len(chances), 6.2))
    axes = figure.add_subplot(xlabel="residents", ylabel="mutant")
    relative = report.tables["log10_chances"] - np.log10(report.values["neutral"])
    image = parts.matrix(axes, relative, chances, _brief_chance, cmap="RdBu_r", vmin=-_DECADES, vmax=_DECADES)
    scale = parts.colour_scale(figure, image, "chance, beside a neutral mutant's", extend="both")
    scale.set_ticks(range(-2, 3), labels=["÷ 100", "÷ 10", "the same", "× 10", "× 100"])
    return figure


def _brief_chance(probability: float) -> str:
    return chance(probability).replace("over ", "over\n") if probability >= 0.001 else "under\n0.1%"


def replies(report: Report) -> Sheet:
    """The newcomers who do best, when rare and when common."""
    every = report.tables["newcomers"]
    best = every.head(_MOST_BARS)
    figure = parts.titled(report, 1.6 + ROW * len(best))
    rare, common = figure.subplots(1, 2, sharey=True)
    colours = list(best.fate.map(_FATES))
    parts.bars(rare, best.strategy, best.advantage_when_rare, colours)
    parts.bars(common, best.strategy, best.advantage_when_common, colours)
    heading(rare, "Its advantage when rare")
    heading(common, "Its advantage when common")
    if len(best) < len(every):
        rare.set_xlabel(f"the best {len(best)} of {len(every)} newcomers")
    fates = [Patch(color=colour, label=fate) for fate, colour in _FATES.items() if fate in set(best.fate)]
    parts.key_below(figure, handles=fates, ncols=len(fates))
    return figure


def alike(report: Report) -> Sheet:
    """The strategies as a grid, with a number for each group."""
    group_of = {name: number for number, group in enumerate(report.values["groups"], 1) for name in group}
    cells = {
        name: ("/".join(name.split("/")[:2]), "/".join(name.split("/")[2:]))
        for name in report.tables["kinds"].strategy
    }
    downs, acrosses = (list(dict.fromkeys(halves)) for halves in zip(*cells.values(), strict=True))
    figure = parts.titled(report, 1.7 + 0.27 * len(downs))
    axes = figure.add_subplot(
        xlabel="Strategies with the same number behave alike. A blank one is like no other."
    )
    for name, (down, across) in cells.items():
        x, y, number = acrosses.index(across), downs.index(down), group_of.get(name)
        colour = FAINT if number is None else COLOURS[(number - 1) % len(COLOURS)]
        axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=colour, edgecolor=PAPER, linewidth=2))
        centred(axes, x, y, str(number or ""), TEXT_SIZE, ink_on(colour))
    parts.rows(axes, downs)
    axes.set_xticks(range(len(acrosses)), [words.replace("/", "/\n") for words in acrosses])
    axes.set_xlim(-0.5, len(acrosses) - 0.5)
    axes.tick_params(length=0, gridOn=False, labelcolor=INK, labeltop=True, labelbottom=False)
    axes.spines["bottom"].set_visible(False)
    return figure


def exploit(report: Report) -> Sheet:
    """What each strategy earns against itself, and what the best reply and the best player take from it."""
    found = every = report.tables["exploitability"]
    if len(every) > _MOST_BARS:
        found = every = every.dropna() if every.exploitability.notna().any() else every
    if len(every) > _MOST_BARS:
        found = pd.concat([every.head(_MOST_BARS // 2), every.tail(_MOST_BARS // 2)])
    figure = parts.titled(report, 1.6 + ROW * len(found))
    cut = f" (the {len(found) // 2} least and most exploitable of {len(every)})" * (len(found) < len(every))
    axes = figure.add_subplot(xlabel=f"payoff against the strategy{cut}", xlim=(-0.02, 1.02))
    places = parts.rows(axes, found.strategy)
    axes.hlines(
        places,
        found.against_itself,
        found.best_player_payoff.fillna(found.best_reply_payoff),
        color=PLAIN,
        linewidth=1,
    )
    for column, label, marker, colour, size in (
        ("against_itself", "itself", "o", COLOURS[0], 7),
        ("best_player_payoff", "the best player of all", "s", BAD, 6),
        ("best_reply_payoff", f"the best of the {report.values['rivals']:,}", "D", AMBER, 3.8),
    ):
        axes.plot(found[column], places, marker, color=colour, markersize=size, label=label)
    if cut:
        axes.axhline(len(found) / 2 - 0.5, color=MUTED, linewidth=0.6, linestyle=":")
    parts.key_below(figure, axes.get_legend_handles_labels()[0], ncols=3)
    return figure


def shares(report: Report) -> Sheet:
    """The commonest strategies in the long run, and the share of every meme."""
    commonest, memes = report.tables["shares"].head(_MOST_BARS * 2 // 3), report.tables["memes"]
    game = variant_of(games_named(report.values["game"])[0], report.values.get("memes"))
    figure = parts.titled(report, 1.4 + ROW * max(len(commonest), len(memes)))
    left, right = figure.subplots(1, 2, width_ratios=(3, 2))
    parts.bars(left, commonest.strategy, commonest.share, COLOURS[0], "{:.1%}")
    left.set_ylim(bottom=max(len(commonest), len(memes)) - 0.4)
    parts.bars(right, memes.meme, memes.share, [meme_colour(game, meme) for meme in memes.meme], "{:.1%}")
    for place in np.flatnonzero(memes.locus != memes.locus.shift())[1:]:
        right.axhline(place - 0.5, color=FAINT, linewidth=0.8)
    for axes, words in ((left, "Strategies"), (right, "Memes")):
        heading(axes, words)
        axes.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
        axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1, axes.get_xlim()[1])])
        axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
    return figure


def immunomemes(report: Report) -> Sheet:
    """Each meme's protection, and its cost."""
    memes = report.tables["memes"]
    figure = parts.titled(report, 1.4 + ROW * len(memes))
    protection, cost = figure.subplots(1, 2, sharey=True)
    parts.bars(protection, memes.meme, memes.protection, list(np.where(memes.protection > 0, GOOD, BAD)))
    parts.bars(cost, memes.meme, memes.cost, PLAIN)
    heading(protection, "Protection")
    heading(cost, "Cost")
    protection.set_xlabel("fall in the invader's advantage")
    cost.set_xlabel("fall in the hosts' own payoff")
    return figure
