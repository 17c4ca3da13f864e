"""Every parameter, with its range and its line of help. Flags, files and controls are made from these."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator

from memetics.core.errors import InputError, unknown
from memetics.core.inputs import HIGHEST_SEED
from memetics.core.text import fault_in_name
from memetics.games import CHOICES, built_in_games, games_named
from memetics.games.chess.game import checked_board
from memetics.games.faspeel.house import HIGHEST
from memetics.games.fysigunkus.house import HIGHEST_GOAL, LARGEST_HAND, read_prices
from memetics.games.interface import HIGHEST_PAYOFF, Game
from memetics.games.language.conditions import listed_conditions
from memetics.games.language.definitions import read_definitions, write_definitions
from memetics.games.variants import variants_of
from memetics.graphs.families import MOST_AGENTS
from memetics.graphs.layouts import Layout
from memetics.parameters.events import Event, read_events
from memetics.parameters.sources import read_source
from memetics.parameters.values import ONE_WORD, Listing, Real, Switch, Whole, listed
from memetics.parameters.versions import DEFAULTS, DYNAMICS

MOST_STEPS = 1_000_000

RUN, PEOPLE, GRAPH, MEMES, PLAY, HOUSE, LEARNING, ONE_SOCIETY, EVENTS = GROUPS = (
    "The run",
    "The societies",
    "The graph",
    "The memes",
    "Play",
    "House rules",
    "Imitation",
    "For one society",
    "Events",
)

# Each shorthand, the parameters that it sets, its group and its help.
SHORTHANDS = {
    "rivalry": (("rivalry_kin", "rivalry_stranger"), PLAY, "Sets the rivalry with kin and with strangers."),
    "rivalry_a": (("rivalry_kin_a", "rivalry_stranger_a"), ONE_SOCIETY, "Sets both rivalries of society a."),
    "rivalry_b": (("rivalry_kin_b", "rivalry_stranger_b"), ONE_SOCIETY, "Sets both rivalries of society b."),
}


def _read_game(value: Any) -> str | Game:
    if isinstance(value, Game):
        return value.name if value in built_in_games() else value
    if (word := str(value).strip().lower()) not in CHOICES:
        raise unknown("game", value, CHOICES)
    return word


def _two_names(names: tuple[str, ...]) -> tuple[str, ...]:
    names = tuple(name.strip() for name in names)
    if len(set(names)) != 2 or len(names) != 2 or any("," in name for name in names):
        raise InputError("must be two different names of 1 to 40 characters, with a comma between them")
    for which, name in zip(("first", "second"), names, strict=True):
        if fault := fault_in_name(name, 40):
            raise InputError(f"must be two names, and the {which} {fault}")
    return names


def _four_payoffs(payoffs: tuple[float, ...]) -> tuple[float, ...]:
    if len(payoffs) != 4:
        raise InputError("must be four numbers, R,S,T,P, such as 3,0,5,1")
    return payoffs


def _read_memes(value: Any) -> str | None:
    definitions = read_definitions(value)
    for name, _, _ in definitions:
        if name in Fields.model_fields or name in SHORTHANDS:
            raise InputError(
                f"The name {name!r} is taken by a parameter. Choose another, such as 'my_{name}'."
            )
    return write_definitions(definitions) or None


def _about(name: str, group: str, help: str, **limits: Any) -> Any:
    return Field(DEFAULTS[DYNAMICS][name], description=help, json_schema_extra={"group": group}, **limits)


def _share(name: str, group: str, help: str) -> Any:
    return _about(name, group, help, ge=0, le=1)


_Rule = Literal["fermi", "best", "proportional", "death-birth", "birth-death", "conform"]
_Payoff = Annotated[Real, Field(ge=-HIGHEST_PAYOFF, le=HIGHEST_PAYOFF)]
_Mix = Annotated[Listing, Field(max_length=20_000)]


class Fields(BaseModel):
    """Each parameter, checked by itself. `Parameters` checks them together."""

    model_config = ConfigDict(frozen=True, arbitrary_types_allowed=True, defer_build=True)

    game: Annotated[Any, PlainValidator(_read_game)] = _about("game", RUN, "What the agents play.")
    steps: Whole = _about("steps", RUN, "How many times the agents imitate and play.", ge=0, le=MOST_STEPS)
    seed: Whole | None = _about(
        "seed",
        RUN,
        "Decides every random draw. If not given, one is drawn and recorded.",
        ge=0,
        le=HIGHEST_SEED,
    )

    agents: Whole = _about("agents", PEOPLE, "How many agents there are in all.", ge=2, le=MOST_AGENTS)
    split: Real = _share("split", PEOPLE, "The share of agents in society a. 1 gives one society.")
    names: Annotated[tuple[str, ...], BeforeValidator(listed), AfterValidator(_two_names)] = _about(
        "names", PEOPLE, "What societies a and b are called. It changes no result."
    )

    graph: Annotated[Any, PlainValidator(read_source)] = _about(
        "graph", GRAPH, "The kind of graph inside each society, or the path of a graph file."
    )
    degree: Whole | None = _about(
        "degree",
        GRAPH,
        "The mean number of neighbours: 6 if not given, or 4 on a lattice.",
        ge=1,
        le=MOST_AGENTS,
    )
    rewiring: Real = _share("rewiring", GRAPH, "The chance that a tie of a small world is a shortcut.")
    mixing: Real = _share("mixing", GRAPH, "How many of the ties join one society to the other, as a share.")
    graph_seed: Whole | None = _about(
        "graph_seed",
        GRAPH,
        "Decides the graph in place of the seed, so that new luck can meet the same graph.",
        ge=0,
        le=HIGHEST_SEED,
    )
    society_attr: str | None = _about(
        "society_attr", GRAPH, "The attribute of a graph's nodes that gives their society.", max_length=1000
    )
    societies: Listing | None = _about(
        "societies", GRAPH, "The two values of that attribute to keep, as X,Y.", max_length=1000
    )
    nodes: Path | None = _about("nodes", GRAPH, "The path of a table of nodes that goes with a graph file.")
    columns: Listing | None = _about(
        "columns",
        GRAPH,
        "The two columns of a graph file that are tied, by title or by number, as in 2,3.",
        max_length=1000,
    )
    read_as: Annotated[Layout, ONE_WORD] | None = _about(
        "read_as", GRAPH, "What the table in a graph file is, where that could be mistaken."
    )

    memes: Annotated[Any, PlainValidator(_read_memes)] = _about(
        "memes",
        MEMES,
        "Memes of your own, like late=lie when I have 6, otherwise truth; with ; between them.",
    )
    start: _Mix | None = _about(
        "start",
        MEMES,
        "The first memes: a strategy, one for kin + one for strangers, random, or shares as in "
        "0.9:share/honest/believe,0.1:edge/bluff/believe.",
    )
    start_a: _Mix | None = _about("start_a", MEMES, "The first memes of society a alone.")
    start_b: _Mix | None = _about("start_b", MEMES, "The first memes of society b alone.")
    pool: _Mix | None = _about(
        "pool",
        MEMES,
        "What a mutation or a random start may bring: share,spoil keeps these; -guard drops one.",
    )
    audiences: Annotated[Literal["two", "one"], ONE_WORD] = _about(
        "audiences", MEMES, "Whether an agent has two strategies, for kin and for strangers, or one for all."
    )
    memory: Whole = _about(
        "memory",
        MEMES,
        "For how many steps an agent stays wronged or warned, if a meme asks.",
        ge=0,
        le=MOST_STEPS,
    )

    rivalry_kin: Real = _share(
        "rivalry_kin", PLAY, "With kin: 0 rewards scoring together, and 1 only winning."
    )
    rivalry_stranger: Real = _share(
        "rivalry_stranger", PLAY, "With strangers: 0 rewards scoring together, and 1 only winning."
    )
    rounds: Whole = _about("rounds", PLAY, "Rounds played on each tie in each step.", ge=1, le=10_000)
    luck: Switch = _about("luck", PLAY, "Off plays no rounds, and pays each pair what it can expect.")
    slip: Real = _share("slip", PLAY, "The chance that a Cover lands the wrong way up, unnoticed.")
    table: Whole = _about("table", PLAY, "Players at a card table.", ge=2, le=8)
    board: Annotated[Whole, AfterValidator(checked_board)] = _about(
        "board", PLAY, "The squares along a side of the chessboard: 2, 4, 5, 6 or 8."
    )
    solidarity: Real = _share(
        "solidarity", PLAY, "On a board: 0 pays a piece for its own rounds, and 1 for how its side fared."
    )
    matrix: Annotated[tuple[_Payoff, ...], BeforeValidator(listed), AfterValidator(_four_payoffs)] = _about(
        "matrix", PLAY, "The payoffs R,S,T,P of a matrix game: reward, sucker, temptation, punishment."
    )
    self_play: Switch = _about("self_play", PLAY, "Whether an agent also plays a matrix game with itself.")
    tally: Annotated[Literal["mean", "total"], ONE_WORD] = _about(
        "tally", PLAY, "Whether an agent's games are averaged or added up for its payoff."
    )

    target: Whole = _about("target", HOUSE, "The score that ends a round of Faspeel.", ge=1, le=HIGHEST)
    match_points: Whole = _about("match_points", HOUSE, "What a match gives each player.", ge=0, le=HIGHEST)
    clash_points: Whole = _about(
        "clash_points", HOUSE, "What a clash gives the bumper, unless it tosses two tails.", ge=0, le=HIGHEST
    )
    tails_points: Whole = _about(
        "tails_points", HOUSE, "What two tails after a clash give the bumped player.", ge=0, le=HIGHEST
    )
    hand: Whole = _about("hand", HOUSE, "The cards in a full hand of Fysigunkus.", ge=1, le=LARGEST_HAND)
    prices: Annotated[Any, PlainValidator(read_prices)] = _about(
        "prices", HOUSE, "How many cards the first, second and third card of a turn cost."
    )
    goal: Whole = _about("goal", HOUSE, "The banked points that win Fysigunkus.", ge=1, le=HIGHEST_GOAL)

    rule: Annotated[_Rule, ONE_WORD] = _about("rule", LEARNING, "How an agent chooses whom to copy.")
    order: Annotated[Literal["synchronous", "random"], ONE_WORD] = _about(
        "order", LEARNING, "Whether all agents imitate at once, or one at a time on fresh games."
    )
    selection: Real = _about(
        "selection", LEARNING, "How strongly payoff sways imitation. 0 is blind copying.", ge=0, le=1e6
    )
    mutation: Real = _share(
        "mutation", LEARNING, "The chance, for each agent and step, of redrawing one meme."
    )
    invention: Real = _share(
        "invention",
        LEARNING,
        "The share of mutations that edit the agent's own rule, and so can invent a meme.",
    )
    conditions: Annotated[Any, PlainValidator(listed_conditions)] = _about(
        "conditions",
        LEARNING,
        "What an invented rule may ask, like ahead,misled. To add one, write usual,wronged.",
    )
    transmission: Annotated[Literal["memeplex", "meme"], ONE_WORD] = _about(
        "transmission", LEARNING, "Whether a model's memes are copied whole, or each with chance one half."
    )
    openness: Real = _share("openness", LEARNING, "The chance that a stranger, once picked, may be copied.")
    shunning: Real = _share(
        "shunning", LEARNING, "The chance of leaving a deceiver for a neighbour's neighbour."
    )

    rivalry_kin_a: Real | None = _share("rivalry_kin_a", ONE_SOCIETY, "The rivalry of society a with kin.")
    rivalry_kin_b: Real | None = _share("rivalry_kin_b", ONE_SOCIETY, "The rivalry of society b with kin.")
    rivalry_stranger_a: Real | None = _share(
        "rivalry_stranger_a", ONE_SOCIETY, "The rivalry of society a with society b."
    )
    rivalry_stranger_b: Real | None = _share(
        "rivalry_stranger_b", ONE_SOCIETY, "The rivalry of society b with society a."
    )
    openness_a: Real | None = _share("openness_a", ONE_SOCIETY, "The openness of society a to strangers.")
    openness_b: Real | None = _share("openness_b", ONE_SOCIETY, "The openness of society b to strangers.")

    events: Annotated[tuple[Event, ...], PlainValidator(read_events)] = _about(
        "events",
        EVENTS,
        "Changes in mid-run, like 100:rivalry=0.2;200:plant=STRATEGY:count=20:where=hubs:zealots.",
    )

    @property
    def games(self) -> tuple[Game, ...]:
        """The games played, with the user's memes and house rules. With `conditions`, they invent."""
        games = (self.game,) if isinstance(self.game, Game) else games_named(self.game)
        return variants_of(games, self.memes, self.__dict__)
