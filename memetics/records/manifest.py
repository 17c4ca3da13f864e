"""`run.json`: what a record says about itself. Format 1 must open for ever, so keys are only ever added."""

import hashlib
import json
from functools import partial
from typing import Annotated, Any, NoReturn
from urllib.parse import unquote

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from memetics.core.errors import InputError, quoted
from memetics.core.text import decode
from memetics.games import built_in_games
from memetics.games.interface import BY_PLACE, Game, Locus, Measure, Meme
from memetics.graphs.families import MOST_AGENTS, MOST_TIES
from memetics.graphs.social import SocialGraph
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import OWN_GAME, PREFIX, OwnCodeError, portable_parameters
from memetics.parameters.versions import DEFAULTS
from memetics.records.inventions import Invention
from memetics.records.record import Record

FORMAT = 1

Hash = Annotated[str, Field(pattern=r"^[0-9a-f]{12}$")]
Release = Annotated[str, Field(pattern=r"^[\w.+!-]{1,100}$")]


class NewerFormatError(InputError):
    """The record was made by a later version of Memetics."""


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, from_attributes=True)


class _Meme(_Part):
    name: str
    habit: str
    added: int
    rule: Annotated[bool, BeforeValidator(bool)] = False  # whether a user's own code stood behind it
    is_own: bool = False  # whether the parameter `memes` added it
    gathers: bool = False  # whether it stands for the invented memes

    def without_rule(self) -> Meme:
        return Meme(self.name, self.habit, _missing_rules if self.rule else None, self.added)


class _Locus(_Part):
    name: str
    about: str
    optional: bool
    memes: list[_Meme] = Field(max_length=1000)

    def without_rules(self) -> Locus:
        memes = tuple(meme.without_rule() for meme in self.memes if not (meme.is_own or meme.gathers))
        return Locus(self.name, self.about, memes, self.optional)


class _Measure(_Part):
    name: str
    label: str
    meaning: str
    count: str
    out_of: str
    reported: str = BY_PLACE


class GameFacts(_Part):
    """Enough of a game to read and draw its tables where its code is not at hand."""

    name: str
    title: str
    about: str
    source: str
    caveat: str
    start: str
    parameters: list[str]
    counts: list[str] = Field(max_length=1000)
    loci: list[_Locus] = Field(max_length=100)
    measures: list[_Measure] = Field(max_length=200)
    at_tables: bool
    strategies: list[str]  # by number

    @classmethod
    def of(cls, game: Game) -> "GameFacts":
        shared = {name: getattr(game, name) for name in cls.model_fields.keys() - {"at_tables", "strategies"}}
        strategies = [game.write(number) for number in range(len(game.strategies))]
        return cls.model_validate(
            {**shared, "at_tables": game.table_size is not None, "strategies": strategies}
        )

    def without_rules(self) -> Game:
        """The game without the memes that the parameter `memes` adds. A built-in one takes those again."""
        loci = tuple(slot.without_rules() for slot in self.loci)
        kin = (game for game in built_in_games() if (game.name, [*game.counts]) == (self.name, self.counts))
        built_in = next(kin, None)
        make = (
            partial(
                type(built_in), vocabulary=built_in.vocabulary, house=built_in.house, borrows=built_in.borrows
            )
            if built_in
            else Game
        )
        return make(
            **self.model_dump(include={"name", "title", "about", "source", "caveat", "start"}),
            loci=loci,
            counts=tuple(self.counts),
            measures=tuple(Measure(**dict(measure)) for measure in self.measures),
            parameters=tuple(self.parameters),
            terms=_missing_rules,
            table_size=_missing_rules if self.at_tables else None,
            own_code=True,
        )


class GraphFacts(_Part):
    """The graph at step 0."""

    agents: int = Field(ge=1, le=MOST_AGENTS)
    ties: int = Field(ge=0, le=MOST_TIES)
    mixing: float
    digest: Hash
    names_digest: Hash | None  # None if the agents have only numbers
    society_names: Annotated[list[str], Field(min_length=2, max_length=2)] | None

    @classmethod
    def of(cls, graph: SocialGraph) -> "GraphFacts":
        return cls(
            agents=graph.agents,
            ties=len(graph.ties),
            mixing=graph.mixing,
            digest=graph.digest,
            names_digest=_hash(graph.names)[:12] if graph.names else None,
            society_names=list(graph.society_names) if graph.society_names else None,
        )


class Manifest(_Part):
    """The keys of `run.json`, in order."""

    format: int
    dynamics: int = Field(ge=1)
    id: Hash
    token: str
    digest: Hash
    parameters: dict[str, Any]
    notices: list[str]
    libraries: dict[Release, Release]
    graph: GraphFacts
    files: dict[str, str]  # the SHA-256 of each other file
    games: list[GameFacts] = Field(min_length=1, max_length=10)
    invented: list[Invention] = Field([], max_length=200_000)
    inventions_lived: int = Field(0, ge=0, le=200_000)
    checksum: str = ""  # of all the keys above

    def read_parameters(self) -> Parameters:
        """The run's parameters, with a supplied graph still as its digest. A user's own game has no rules."""
        # Not `read_token`: a record may hold more events than a token that is passed by hand.
        pairs = (part.partition("=") for part in self.token.removeprefix(PREFIX).split("&"))
        values: dict[str, Any] = {
            key: unquote(value) for key, _, value in pairs if key not in ("v", "digest")
        }
        if values.get("game", "").startswith(OWN_GAME):
            values["game"] = self.games[0].without_rules()
        code = values.pop("code", "").removeprefix(OWN_GAME)
        return portable_parameters(values, self.dynamics).with_code(code or None)

    def describes(self, record: Record) -> bool:
        """Whether the id, token, digest and parameters that are written here are all this record's."""
        stated = record.parameters.stated()
        agree = all(stated.get(name) == value for name, value in self.parameters.items())
        return agree and self.id == record.id and self.token.endswith(f"&digest={record.digest}")


def write_manifest(record: Record, files: dict[str, str]) -> bytes:
    """The bytes of `run.json`."""
    content = Manifest(
        format=FORMAT,
        dynamics=record.dynamics,
        id=record.id,
        token=record.token,
        digest=record.digest,
        parameters=record.parameters.stated(),
        notices=list(record.notices),
        libraries=record.libraries,
        graph=GraphFacts.of(record.graph),
        files=files,
        games=[GameFacts.of(game) for game in record.parameters.games],
        invented=list(record.invented),
        inventions_lived=record.inventions_lived,
    ).model_dump()
    return json.dumps({**content, "checksum": _checksum(content)}, indent=2).encode() + b"\n"


def read_manifest(data: bytes) -> tuple[Manifest, bool]:
    """The content of `run.json`, and whether it is as it was written."""
    try:
        content = json.loads(decode(data, "It"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not valid JSON ({error}).") from None
    number = content.get("format") if isinstance(content, dict) else None
    if type(number) is not int or number < 1:
        raise InputError("It gives no format version, so it is not a Memetics record.")
    if number > FORMAT:
        raise NewerFormatError(
            f"has format {number}, and this version of Memetics reads up to {FORMAT}. Please upgrade."
        )
    try:
        manifest = Manifest.model_validate(content)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"At {quoted('.'.join(map(str, fault['loc'])))}: {fault['msg']}.") from None
    if manifest.dynamics not in DEFAULTS:
        raise NewerFormatError(
            f"has dynamics version {manifest.dynamics}, which needs a newer Memetics. Please upgrade."
        )
    return manifest, manifest.checksum == _checksum(content)


def _checksum(content: dict[str, Any]) -> str:
    return _hash({key: value for key, value in content.items() if key != "checksum"})


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _missing_rules(*arguments: object) -> NoReturn:
    raise OwnCodeError("The run used someone's own game or meme, so it cannot be repeated without that code.")
