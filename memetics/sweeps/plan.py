"""`Plan`: all that decides a sweep, as plain data with no path in it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from memetics.core.errors import InputError, called, quoted
from memetics.core.phrases import counted, first_few
from memetics.core.randomness import replicate_seed
from memetics.dynamics.planting import check_event
from memetics.engines.population import build_graph, check_sides
from memetics.games.interface import Game
from memetics.games.language.conditions import USUAL
from memetics.graphs.social import SocialGraph
from memetics.parameters.catalogue import catalogue
from memetics.parameters.events import write_events
from memetics.parameters.fields import HOUSE, SHORTHANDS, Fields
from memetics.parameters.schema import Parameters
from memetics.parameters.scope import has_inventions
from memetics.parameters.sources import is_family, reference_to
from memetics.parameters.tokens import portable_parameters
from memetics.parameters.values import as_text
from memetics.parameters.versions import DEFAULTS, DYNAMICS
from memetics.records.variant_words import in_common
from memetics.sweeps.axes import MOST_CELLS, Axis, Span, plain_value
from memetics.sweeps.designs import CASE, SAMPLED, Cell, count_cells, crossed, sampled_points
from memetics.sweeps.outcomes import result_columns
from memetics.sweeps.own_code import OwnCode
from memetics.sweeps.own_names import OwnNames
from memetics.sweeps.plan_fields import DATA_KEYS, MOST_RUNS, known_keys, read_fields, read_table

_BRING_INVENTIONS = ("conditions", "events", "start", "start_a", "start_b")  # beside `invention` itself


@dataclass(frozen=True)
class Plan:
    """A design and its settings. Make one with `plan_for` or `Plan.from_data`, which check it.

    A *cell* is one combination of the varied values, and each cell is run once for each replicate.
    """

    design: str
    vary: dict[str, Axis]
    cases: tuple[Cell, ...]
    samples: int  # of a sampled design, and else 0
    base: dict[str, Any]  # the scenario's values
    fixed: dict[str, Any]
    replicates: int
    seed: int
    every: int = 0  # the steps between rows of the time series; 0 leaves it to each run's length
    title: str = ""
    dynamics: int = DYNAMICS
    # Users' own graphs by the reference that stands for each, and sampled points as a folder stored them.
    graphs: dict[str, SocialGraph] = field(default_factory=dict, compare=False)
    points: list[list[Any]] | None = field(default=None, compare=False)
    own: OwnNames = field(default_factory=OwnNames)
    own_code: OwnCode | None = field(default=None, compare=False)  # a plan that was read from data has none

    def __repr__(self) -> str:
        over = f" over {first_few(self.varied)}" if self.varied else ""
        size = f"{counted(self.size, 'cell')}, {counted(self.replicates, 'replicate')}"
        return f"<Plan: {self.design}{over}; {size}{f'; {self.own}' if self.own else ''}>"

    @staticmethod
    def from_data(data: Any) -> Plan:
        """Read what `as_data` wrote. It may be anyone's: it can name no file and no code."""
        table = known_keys(read_table("A plan", data), DATA_KEYS)
        if "dynamics" not in table:
            raise InputError("The plan does not give its dynamics version.")
        plan = Plan.from_table(table, Path())
        if (points := table.get("points")) is not None:
            rows = points if isinstance(points, list) and plan.samples else []
            if len(rows) != plan.size or any(
                not isinstance(r, list) or len(r) != len(plan.vary) for r in rows
            ):
                raise InputError("The plan's points do not fit its design.")
            read = partial(plain_value, own=plan.own.keywords)
            plan = replace(plan, points=[list(map(read, plan.vary, row)) for row in rows])
        if not all(isinstance(graph, str) for graph in plan.values_of("graph")) or any(
            plan.values_of("nodes")
        ):
            raise InputError(
                "The plan names a file. It may name only a graph family, or a graph by its digest."
            )
        return plan

    @staticmethod
    def from_table(table: dict[str, Any], folder: Path) -> Plan:
        """The plan of a sweep file in `folder`. Its graphs may still be paths or objects."""
        plan = Plan(**read_fields(table, folder))
        _check_names(plan)
        _check_size(plan)
        _check_own(plan)
        return plan

    def as_data(self, points: bool = False) -> dict[str, Any]:
        """The plan as JSON data, without what is empty. Sampled `points` follow from the rest."""
        data = {
            "dynamics": self.dynamics,
            "title": self.title,
            "design": self.design,
            "samples": self.samples,
            "replicates": self.replicates,
            "every": self.every,
            "base": dict(self.base),
            "fixed": dict(self.fixed),
            "vary": {n: a.as_data() if isinstance(a, Span) else list(a) for n, a in self.vary.items()},
            "cases": [dict(case) for case in self.cases],
            "points": [list(cell.values()) for cell in self.cells] if points and self.samples else None,
            "own": self.own.as_data(),
        }
        return {"seed": self.seed} | {key: value for key, value in data.items() if value}

    def with_graph(self, graph: SocialGraph) -> Plan:
        """A copy that has a user's graph, which plain data names only by its digest."""
        return replace(self, graphs={**self.graphs, reference_to(graph): graph})

    @cached_property
    def varied(self) -> tuple[str, ...]:
        """The first columns of the tables: the name of the case if there are cases, and what varies."""
        return tuple(dict.fromkeys([*(name for case in self.cases for name in case), *self.vary]))

    @property
    def size(self) -> int:
        """The number of cells."""
        return count_cells(self.design, self.vary, len(self.cases), self.samples)

    @property
    def runs(self) -> int:
        """The number of runs."""
        return self.size * self.replicates

    @cached_property
    def cells(self) -> list[Cell]:
        """The varied values of each cell, in the order of the tables."""
        if self.design not in SAMPLED:
            return list(crossed(self.cases, self.vary))
        points = self.points or sampled_points(self.design, self.vary, self.samples, self.seed)
        return [dict(zip(self.vary, point, strict=True)) for point in points]

    @cached_property
    def games(self) -> tuple[str | Game, ...]:
        """The values that `game` takes. One's own game lacks its rules if the code is not at hand."""
        if self.own.game:
            return ((self.own_code and self.own_code.game) or self.own.game.without_rules(),)
        common = self.fixed.get("game", self._scenario.game)
        return tuple(dict.fromkeys(cell.get("game", common) for cell in self.cells))

    @cached_property
    def variants(self) -> tuple[tuple[Game, ...], ...]:
        """The games for each `game`, `memes` and kind of invention, in words that are true of every cell."""
        found: dict[tuple[Any, Any, Any], list[tuple[Game, ...]]] = {}
        for cell, values in self._telling_cells():
            with _naming(cell):
                fields = Fields(**values)
                conditions = (fields.conditions or USUAL) if has_inventions(fields) else None
                games = fields.model_copy(update={"conditions": conditions}).games
                found.setdefault((values["game"], values["memes"], conditions), []).append(games)
        every = {(game.name, game.house): game for forms in found.values() for each in forms for game in each}
        return tuple(tuple(in_common(game, every.values()) for game in forms[0]) for forms in found.values())

    @cached_property
    def varied_house_rules(self) -> tuple[str, ...]:
        """The house rules among what is varied."""
        return tuple(name for name in self.varied if name in _house_rules())

    @cached_property
    def results(self) -> dict[str, bool]:
        """The columns of `runs.csv` that hold results, and whether each is a share."""
        return result_columns(self.variants) | dict.fromkeys(self.own.outcomes, False)

    def kind_of(self, name: str) -> str:
        """What a varied column holds. That of a model's own keyword follows from its values."""
        if name not in self.own.keywords:
            return catalogue()[name].kind if name in catalogue() else "text"
        return self._own_kinds[name]

    def is_numeric(self, name: str) -> bool:
        """Whether a varied column holds numbers."""
        return self.kind_of(name) in ("whole", "real")

    def values_of(self, name: str) -> Iterator[Any]:
        """Every value that is given for a parameter."""
        yield from (values[name] for values in (self.base, self.fixed, *self.cases) if name in values)
        if name in self.vary:
            yield from self.vary[name]
            yield from (point[list(self.vary).index(name)] for point in self.points or ())

    def seed_of(self, replicate: int) -> int:
        """The seed of a replicate, counting from 0. It is the same in every cell."""
        return replicate_seed(self.seed, replicate)

    def parameters(self, cell: Cell, replicate: int = 0) -> Parameters:
        """The parameters of one run."""
        values = {**self.fixed, **cell, "seed": self.seed_of(replicate)}
        for name in (CASE, *self.own.keywords):
            values.pop(name, None)
        if self.own.game:
            values["game"] = self.games[0]
        if graph := self.graphs.get(values.get("graph", self.base.get("graph", ""))):
            values["graph"] = graph
        parameters = self._scenario.changed(**values)
        return parameters.with_code(self.own.model_code) if self.own.model_code else parameters

    def keywords(self, cell: Cell) -> dict[str, Any]:
        """What a model is given beside a run's parameters: its own keywords, and any shorthand."""
        values = {**self.fixed, **cell}
        return {name: value for name, value in values.items() if name in (*self.own.keywords, *SHORTHANDS)}

    def each_cell(self) -> Iterator[tuple[Cell, Parameters]]:
        """Each cell with the parameters of its first replicate. A fault names its cell."""
        for cell in self.cells:
            with _naming(cell):
                parameters = self.parameters(cell)
            yield cell, parameters

    def shown(self, cell: Cell) -> list[Any]:
        """A cell as numbers and text for a table. What a case leaves out has the value in force."""
        in_force = {} if len(cell) == len(self.varied) else self._in_force(cell)
        values = ((name, cell.get(name, in_force.get(name))) for name in self.varied)
        return [value if self.is_numeric(name) else as_text(value) for name, value in values]

    def check(self) -> list[str]:
        """Refuse the plan if any cell cannot be run. Else say what it gives in vain."""
        everywhere: list[str] | None = None
        graphs: dict[tuple[Any, ...], SocialGraph] = {}
        for cell, parameters in self.each_cell():
            if self.own_code:
                self.own_code.check(parameters, self.keywords(cell))
            if everywhere != []:
                notices = parameters.notices()
                everywhere = [notice for notice in everywhere or notices if notice in notices]
            sides = (game.side_size(parameters) for game in parameters.games if game.side_size)
            key = (parameters.graph, parameters.split, parameters.society_attr, parameters.societies, *sides)
            with _naming(cell):
                if is_family(parameters.graph):
                    check_sides(parameters)
                    continue
                if key not in graphs:
                    graphs = {key: build_graph(parameters.effective())}
                for event in parameters.events:
                    check_event(graphs[key], event)
        return [*(everywhere or []), *self._doubts()]

    def differences(self, earlier: Plan) -> list[str]:
        """What keeps this plan from being the earlier one, extended. Empty if nothing does."""
        pairs = {
            "the dynamics version": (earlier.dynamics, self.dynamics),
            "the seed": (earlier.seed, self.seed),
            "the design": (earlier.design, self.design),
            "what varies": (sorted(earlier.varied), sorted(self.varied)),
            "the own code": (str(earlier.own) or None, str(self.own) or None),
        }
        for name in {**earlier.fixed, **self.fixed}:
            pairs[name] = (earlier.fixed.get(name), self.fixed.get(name))
        for name in {**earlier.base, **self.base}:
            pairs[f"the scenario's {name}"] = (earlier.base.get(name), self.base.get(name))
        found = [
            f"{what} was {_said(was)} and is now {_said(now)}"
            for what, (was, now) in pairs.items()
            if was != now
        ]
        if str(earlier.own) == str(self.own) and earlier.own.described_game() != self.own.described_game():
            found.append("the own game now has other memes, measures or words")
        return found

    def _telling_cells(self) -> Iterator[tuple[Cell, dict[str, Any]]]:
        """A cell for each game with its memes and inventions, and for each house rule, and those values."""
        seen: set[tuple[Any, ...]] = set()
        common = DEFAULTS[self.dynamics] | self.base | self.fixed
        common |= {"game": self.games[0]} if self.own.game else {}
        names = ("game", "memes", "invention", *_BRING_INVENTIONS, *_house_rules())
        names += ("table",)  # which limits the hand
        for cell in self.cells:
            game, memes, *house = (
                cell.get(name, common[name]) for name in ("game", "memes", *self.varied_house_rules)
            )
            inventing = (bool(cell.get("invention", common["invention"])), *map(cell.get, _BRING_INVENTIONS))
            marks = {(game, memes, inventing), *((game, *rule) for rule in enumerate(house))}
            if not marks <= seen:
                seen |= marks
                yield cell, {name: cell.get(name, common[name]) for name in names}

    def _in_force(self, cell: Cell) -> dict[str, Any]:
        parameters = self.parameters(cell)
        own = {name: self.fixed.get(name) for name in self.own.keywords}
        as_written = {"events": write_events(parameters.events), "graph": reference_to(parameters.graph)}
        return own | dict(parameters) | as_written

    @cached_property
    def _own_kinds(self) -> dict[str, str]:
        kinds = {}
        for name in self.own.keywords:
            is_span = isinstance(self.vary.get(name), Span)
            types = {float} if is_span else set(map(type, self.values_of(name))) - {type(None)}
            kinds[name] = "whole" if types == {int} else "real" if types <= {int, float} else "text"
        return kinds

    @cached_property
    def _scenario(self) -> Parameters:
        return portable_parameters(self.base, self.dynamics)

    def _doubts(self) -> Iterator[str]:
        for graph in self.graphs.values():
            yield from graph.notices
        for name, axis in self.vary.items():
            if (
                self.samples
                and self.kind_of(name) == "real"
                and not isinstance(axis, Span)
                and len(axis) == 2
                and None not in axis
            ):
                ends = ":".join(map(as_text, axis))
                yield f"{name} takes only its two listed values. For all between, write the range {ends}."


def key_of(cell: Mapping[str, Any]) -> str:
    """What a cell is known by in a folder, however the design grows and whatever its case is called."""
    values = sorted((name, as_text(value)) for name, value in cell.items() if name != CASE)
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:16]


def in_words(cell: Mapping[str, Any]) -> str:
    """A cell for a message: `rivalry = 0.3, rule = 'best'`."""
    return ", ".join(f"{called(name)} = {_said(value)}" for name, value in cell.items())


def _house_rules() -> list[str]:
    return [name for name, entry in catalogue().items() if entry.group == HOUSE]


def _check_names(plan: Plan) -> None:
    if "seed" in plan.varied:
        raise InputError(
            "seed cannot be listed: replicates vary it. Give replicates and one seed, at the top of the file."
        )
    for name in plan.vary:
        if name in plan.fixed or any(name in case for case in plan.cases):
            other = "[fixed]" if name in plan.fixed else "[[cases]]"
            raise InputError(f"{name} is under both [vary] and {other}. Keep one.")


def _check_own(plan: Plan) -> None:
    for name in ("game", "rule"):
        if getattr(plan.own, name) and (name in plan.fixed or name in plan.varied):
            raise InputError(f"The sweep has your own {name}, so {name} cannot also be fixed or varied.")


def _check_size(plan: Plan) -> None:
    for count, most, what in ((plan.size, MOST_CELLS, "cells"), (plan.runs, MOST_RUNS, "runs")):
        if count > most:
            raise InputError(
                f"The sweep has {count:,} {what}, and the limit is {most:,}. Use fewer values or replicates, "
                "or sample the space with the design hypercube."
            )


@contextmanager
def _naming(cell: Cell) -> Iterator[None]:
    """Say in which cell a fault lies."""
    try:
        yield
    except InputError as error:
        raise InputError(f"With {in_words(cell)}: {error}" if cell else str(error)) from None


def _said(value: Any) -> str:
    if value is None:
        return "not given"
    return quoted(as_text(value)) if isinstance(value, str | list) else as_text(value)
