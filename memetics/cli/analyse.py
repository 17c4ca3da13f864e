"""`memetics analyse`: exact and memetic analyses. Each subcommand calls the function of the same name."""

from collections.abc import Callable, Sequence
from inspect import signature
from typing import Any

import click

from memetics.cli.flags import rerun_options, variant_options
from memetics.cli.output import json_option, print_result, progress_bar
from memetics.core.errors import InputError, unknown
from memetics.games.faspeel.game import FASPEEL
from memetics.games.invented_names import variant_for

Decorator = Callable[[Any], Any]


class _Analyses(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        name = cmd_name.lower().replace("_", "-")
        if name not in self.commands:
            raise unknown(
                "analysis", cmd_name, self.commands, "(its name comes first, as in: analyse story RUN)"
            )
        return self.commands[name]


@click.group(cls=_Analyses, invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    """Explain a run, or work out exactly how strategies fare.

    RUN is a record's folder, its id or its token. A STRATEGY is written like edge/bluff/believe.
    """
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def _number(flag: str, help: str, kind: type = float) -> Decorator:
    return click.option(flag, type=kind, metavar="N" if kind is int else "X", help=help)


_OUTPUT = (
    click.option(
        "--to",
        multiple=True,
        metavar="FILE",
        help="Also save it, with its caption: png, svg, pdf, csv or md.",
    ),
    click.option("--table", metavar="NAME", help="The table to print in full, or to save."),
    json_option,
)
_STRATEGIES = click.argument("strategies", nargs=-1, metavar="[STRATEGY]...")
_RIVALRY = _number("--rivalry", "0 rewards scoring together, and 1 only winning.  [default: 0.7]")
_SLIP = _number("--slip", "The chance that a Cover lands the wrong way up.")
_VARIANT = variant_options(FASPEEL)
_PAYOFFS = (
    _RIVALRY,
    _SLIP,
    _VARIANT,
    click.option("--matrix", metavar="R,S,T,P", help="A matrix game, in place of Faspeel."),
)
_FINITE = (
    _number("--agents", "The size of the society.  [default: 400]", int),
    _number("--selection", "How strongly payoff sways imitation.  [default: 10]"),
)
_RUN = (click.argument("run"), rerun_options)
_AUDIENCE = click.option(
    "--audience", metavar="kin|stranger", help="Whose strategies to follow.  [default: kin]"
)


def _add(name: str, help: str, *parameters: Decorator, callback: Callable[..., None] | None = None) -> None:
    def call(**options: Any) -> None:
        (callback or _present)(name.replace("-", "_"), **options)

    for decorate in reversed((*parameters, *_OUTPUT)):
        call = decorate(call)
    command.command(name, help=help, short_help=help.partition("\n")[0])(call)


def _is_given(value: Any) -> bool:
    return value is not None and value is not False and value != ()


def _present(name: str, to: Sequence[str], table: str | None, as_json: bool, **options: Any) -> None:
    from memetics import analyse
    from memetics.runs.resolve import record_for

    targets = [analyse.checked_target(file) for file in to]
    variant = options.pop("variant", {})
    given = {key: value for key, value in options.items() if _is_given(value)} | variant
    function = getattr(analyse, name)
    with progress_bar("Working") as progress:
        if "run" in given:
            graph, nodes, large = given.pop("graph", None), given.pop("nodes", None), "allow_large" in given
            given["run"] = record_for(given["run"], large, graph, nodes, progress)
            if "versus" in given:
                given["versus"] = record_for(given["versus"], large, graph, nodes, progress)
        if "progress" in signature(function).parameters:
            given["progress"] = progress
        analysis = function(**given)
    text = analysis.text(table)
    saved = [str(analysis.save(target, table)) for target in targets]
    tables = f"Its tables, for --table: {', '.join(analysis.tables)}"
    facts = analysis.data() | {"saved": saved} if as_json else {}
    print_result(as_json, facts, text, "", tables, *(f"Saved {path}" for path in saved))


def _notation(name: str, first: str, b: str | None, **options: Any) -> None:
    variant = options.pop("variant")
    if not b and set(first.lower().split("/")) <= variant_for(FASPEEL, first, **variant).places.keys():
        raise InputError("Give two strategies, or a run.")
    for_pair, for_run = (
        ("rounds", "seed", "slip", *variant),
        ("step", "among", "graph", "nodes", "allow_large"),
    )
    options |= variant
    for key in for_run if b else for_pair:
        if _is_given(options.pop(key)):
            raise InputError(f"--{key.replace('_', '-')} is for {'a run' if b else 'two strategies'}.")
    if b:
        _present(name, a=first, b=b, **options)
    else:
        _present("notation_at", run=first, **options)


_add("story", "A run's phases and turning points, with claims that verify confirms.", *_RUN)
_add(
    "why",
    "Which memes each turn of a run needs, found by knocking them out.",
    *_RUN,
    click.option("--measure", metavar="NAME", help="Whose turns to explain.  [default: cooperation]"),
    _number("--most-runs", "Add seeds until it can tell, or has made so many runs.  [default: 250]", int),
)
_add(
    "robust",
    "Whether a claim holds under other choices that a modeller might have made.",
    *_RUN,
    click.option(
        "--claim",
        metavar="CLAIM",
        help='Such as cooperation@low=0.4, or "cooperation@low<0.6".  [default: cooperation@late]',
    ),
    click.option("--versus", metavar="RUN", help="A second run. The claim is then about it less the first."),
    _number("--within", "How near to its value a claim must stay.  [default: 0.1 for a share]"),
    _number("--most-runs", "Add seeds until it can tell, or has made so many runs.  [default: 500]", int),
)
_add(
    "outbreak",
    "Who caught a meme from whom: tree, crossings and reproduction number.",
    *_RUN,
    click.argument("meme", required=False),
    _AUDIENCE,
    _number("--number", "Which outbreak, by size.  [default: 1, the largest]", int),
)
_add(
    "muller",
    "A Muller plot: each lineage of strategies inside the one it came from.",
    *_RUN,
    _AUDIENCE,
    click.option("--game", metavar="NAME", help="Which game, in a run that plays two."),
    _number("--smallest", "The share that a lineage must reach to be drawn.  [default: 0.05]"),
)
_add(
    "family-tree",
    "Which rule was edited into which, in a run with invention.\n\nIf no LOCUS is given, all are shown. "
    "Give a meme in its place to see its locus and its descent.",
    *_RUN,
    click.argument("locus", required=False),
    _number(
        "--most", "How many invented memes to draw: those held most over all steps.  [default: 100]", int
    ),
)
_add(
    "well-mixed",
    "A run beside the well-mixed prediction, to show the graph's effect.",
    *_RUN,
    _number("--replicates", "Repeats on the graph, and as many stirred.  [default: 5]", int),
)
_add(
    "knockout",
    "Immunomemes by experiment: repeat a run with a meme out of the pool.\n\nIf no MEME is given, each that "
    "nobody starts with is taken out in turn.",
    *_RUN,
    click.argument("memes", nargs=-1, metavar="[MEME]..."),
    click.option("--claim", metavar="MEASURE@WHEN", help="What to measure.  [default: deception@mean]"),
    _number("--replicates", "Pairs of runs for each meme.  [default: 10]", int),
)
_add(
    "notation",
    "The designer's state diagram, matrix and lines, for two strategies or a run.",
    click.argument("first", metavar="RUN|A"),
    click.argument("b", required=False),
    _number("--rounds", "With two strategies: how many rounds to measure.  [default: 1000]", int),
    _number("--seed", "With two strategies: the seed of those rounds.  [default: 1]", int),
    _SLIP,
    _VARIANT,
    _number("--step", "With a run: which step.  [default: the last]", int),
    click.option("--among", metavar="all|a|b|across", help="With a run: which ties.  [default: all]"),
    rerun_options,
    callback=_notation,
)
_add(
    "immunomemes",
    "How much each meme lowers an invader's advantage, exactly.\n\nINVADER is a strategy, or `any` for the "
    "strongest against each host. If not given, it is edge/bluff/believe.",
    click.argument("invader", required=False),
    click.option(
        "--host",
        "hosts",
        multiple=True,
        metavar="STRATEGY",
        help="A host. If none, all with the invader's code.",
    ),
    _RIVALRY,
    _SLIP,
    _VARIANT,
)
_add("table", "The exact payoff table, of all strategies or of those given.", _STRATEGIES, *_PAYOFFS)
_add("replies", "A strategy's best replies, and who can invade it.", click.argument("strategy"), *_PAYOFFS)
_add(
    "exploit", "The most that any player at all can earn against a strategy.", _STRATEGIES, _RIVALRY, _VARIANT
)
_add("alike", "Which strategies behave alike.", _STRATEGIES, _SLIP, _VARIANT)
_add(
    "equilibria",
    "Every equilibrium among up to ten strategies; among more, one mix and the pure ones.",
    _STRATEGIES,
    *_PAYOFFS,
)
_add(
    "flow",
    "The replicator flow, as a triangle for three strategies.",
    _STRATEGIES,
    click.option("--start", metavar="X,Y,...", help="The first share of each strategy.  [default: equal]"),
    _number("--time", "How long to follow it.  [default: 200 in Faspeel]"),
    *_PAYOFFS,
)
_add(
    "fixation",
    "The chance that one mutant takes over a well-mixed society.",
    _STRATEGIES,
    *_FINITE,
    *_PAYOFFS,
)
_add(
    "shares",
    "The long-run share of each strategy when mutation is rare.",
    _STRATEGIES,
    *_FINITE,
    click.option(
        "--mutants", metavar="any|meme", help="Any other strategy, or one meme away.  [default: any]"
    ),
    *_PAYOFFS,
)
