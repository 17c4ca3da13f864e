"""Where the modules and names of earlier releases are now, so that programs which import them still work."""

from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec
from operator import attrgetter
from sys import meta_path, modules
from types import ModuleType
from typing import Any


def _into(package: str, old_prefix: str, names: str) -> dict[str, str]:
    return {old_prefix + name: f"{package}.{name}" for name in names.split()}


# All below `memetics`. A package takes its modules with it, and one that is gone leads to "".
MOVED = {
    **_into("core", "", "arithmetic compiling errors inputs json_values phrases randomness text"),
    **_into(
        "engines",
        "models.",
        "cost engine fast fixation history kernels lookup opponents population simulation",
    ),
    **_into(
        "analysis.exact",
        "analysis.",
        "equilibria fixation immunomemes mean_field nash notation payoffs strategies",
    ),
    **_into("citations", "experiments.", "blog citing comparing evidence verifying"),
    "analysis.runs.__main__": "experiments.analysis_pictures",
    "analysis.runs.sources": "analysis.runs.wording",
    "analysis.phases": "analysis.runs.phases",
    "citations.evidence.bench": "runs.run_cache",
    "cli.checking": "cli.flags",
    "experiments.advice": "core.errors",
    "experiments.analyses": "analysis.runs",
    "experiments.opening": "runs.resolve",
    "experiments.sweeps": "sweeps",
    "games.faspeel.reading": "games.faspeel.inferring_player",
    "games.faspeel.sitting": "games.faspeel.human_play",
    "games.faspeel.terms": "games.faspeel.encounters",
    "games.fysigunkus.sitting": "games.fysigunkus.human_play",
    "games.fysigunkus.terms": "games.fysigunkus.encounters",
    "models.ledger": "engines.incremental",
    "models.named": "parameters.presets",
    "models.passes": "engines.fermi_batch",
    "models.plain": "engines.plain",
    "models.running": "runs.simulate",
    "models.scenarios": "parameters.scenarios",
    "records.essays": "citations.essays",
    "records.readings": "records.queries",
    "records.styles": "records.citation_formats",
    "records.tokens": "parameters.tokens",
    "records.whole": "records.atomic_write",
    "sweeps.reading": "sweeps.plan_parser",
    "viz.dashboard.pages": "",
    "viz.dashboard.pages.analyse": "viz.dashboard.analyse.page",
    "viz.dashboard.pages.cite": "viz.dashboard.cite.page",
    "viz.dashboard.pages.diagram": "viz.dashboard.sweeps.diagram",
    "viz.dashboard.pages.essays": "viz.dashboard.cite.essays",
    "viz.dashboard.pages.jobs": "viz.dashboard.jobs",
    "viz.dashboard.pages.menu": "viz.dashboard.analyse.menu",
    "viz.dashboard.pages.parts": "viz.dashboard.parts",
    "viz.dashboard.pages.play": "viz.dashboard.play.page",
    "viz.dashboard.pages.present": "viz.dashboard.current_record",
    "viz.dashboard.pages.shelf": "viz.dashboard.sweeps.sweep_state",
    "viz.dashboard.pages.sweep_citation": "viz.dashboard.sweeps.citation",
    "viz.dashboard.pages.sweeps": "viz.dashboard.sweeps.page",
    "viz.dashboard.timeline": "engines.timeline",
    "viz.dashboard.trail": "engines.tracing",
    "viz.dashboard.watch.description": "viz.drawing.description",
    "viz.dashboard.watch.seeds": "runs.other_seeds",
}

# For a module as it is called now, the names that it once had, and where each is now.
RENAMED = {
    "analysis.report": {"named": "core.phrases.first_few"},
    "analysis.runs.tracing": {"Change": "engines.tracing.Change"},
    "analysis.runs.wording": {
        "record_for": "runs.resolve.record_for",
        "repeat": "analysis.runs.tracing.repeat",
    },
    "api": {"Plan": "PlannedRun"},
    "citations.evidence.sweep_folders": {"sweep_token": "old_paths.sweep_token"},
    "citations.evidence.sweeps": {"USUAL_SAMPLE": "sweeps.tokens.USUAL_SAMPLE"},
    "citations.verifying": {"Report": "Verification"},
    "citations.verifying.report": {"Report": "Verification"},
    "dynamics.bout": {
        "Venue": "GameBuffers",
        "Purses": "Earnings",
        "venues_for": "buffers_for",
        "new_purses": "new_earnings",
        "earnings": "earned_by",
    },
    "dynamics.imitation": {"mutate": "dynamics.mutation.mutate"},
    "dynamics.settings": {name: f"dynamics.genome.{name}" for name in ("meme_of", "put_meme")},
    "dynamics.standing": {"Judge": "PayoffSource"},
    "engines.incremental": {"Ledger": "Books", "new_ledger": "new_books"},
    "games.encounter": {"Terms": "Rules"},
    "games.faspeel.encounters": {"FaspeelTerms": "FaspeelRules", "OwnTerms": "FaspeelRules"},
    "games.faspeel.human_play": {"_Sitting": "_HumanPlay"},
    "games.faspeel.inferring_player": {"Reader": "InferringPlayer"},
    "games.faspeel.rounds": {"Tally": "BumpCounts"},
    "games.fysigunkus.encounters": {"Terms": "FysigunkusRules"},
    "games.fysigunkus.human_play": {"_Sitting": "_HumanPlay"},
    "games.interface": {"Later": "LazyImport", "Sitting": "HumanPlay"},
    "graphs.files.matrix": {"resembles_matrix": "graphs.files.matrix_shape.resembles_matrix"},
    "graphs.network": {"social_graph": "graphs.simplifying.social_graph"},
    "records.claims": {"sizes_of": "old_paths.sizes_of", "sentence": "records.claim_words.sentence"},
    "runs.resolve": {"open_intact": "record_for", "open_run": "old_paths.open_run"},
    "runs.run_cache": {"Bench": "RunCache"},
    "sweeps.graphs": {
        "graph_as_json": "records.kept_graphs.graph_as_json",
        "read_kept_graph": "records.kept_graphs.read_kept_graph",
    },
    "sweeps.plan_parser": {"plan_from_data": "old_paths.plan_from_data"},
    "viz.dashboard.sweeps.sweep_state": {"Shelf": "SweepState"},
    "viz.dashboard.watch.state": {"Encounter": "PickedEncounter"},
    "viz.figures.style": {"token_in": "viz.figures.metadata.token_in"},
}

_LEFT = {old.rpartition(".")[0] for old in MOVED}  # the packages that modules have left
_WITH_OLD_NAMES = {*RENAMED, *_LEFT}


def present_path(name: str) -> str:
    """What a module is called now."""
    parent, _, last = name.rpartition(".")
    path = f"{present_path(parent) or parent}.{last}" if parent else name
    new = MOVED.get(path.removeprefix("memetics."))
    return path if new is None else new and f"memetics.{new}"


class OldPaths:
    """Finds and loads a module by its old path. It is the very same module as by its new one."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not name.startswith("memetics."):
            return None
        if not (new := present_path(name)):
            return ModuleSpec(name, _Emptied(name, ""), is_package=True)
        if new != name:
            return find_spec(new) and ModuleSpec(name, self, loader_state=new)  # type: ignore[arg-type]
        if name.removeprefix("memetics.") in _WITH_OLD_NAMES and (spec := _found_by_others(name, path)):
            spec.loader = _WithOldNames(name, str(spec.origin))
            return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        modules[module.__name__] = import_module(module.__spec__.loader_state)


def _found_by_others(name: str, path: Any) -> ModuleSpec | None:
    others = (finder for finder in meta_path if not isinstance(finder, OldPaths))
    return next(filter(None, (finder.find_spec(name, path) for finder in others)), None)


class _WithOldNames(SourceFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module = ModuleType(spec.name)
        vars(module)["__getattr__"] = partial(by_old_name, spec.name)
        return module


class _Emptied(_WithOldNames):
    """A package whose modules have all left it."""

    def exec_module(self, module: ModuleType) -> None:
        return None


def by_old_name(module: str, name: str) -> Any:
    """What a module had under this name, or the module that a package had."""
    path = f"{module}.{name}".removeprefix("memetics.")
    if path in MOVED or path in _LEFT:
        return import_module(f"memetics.{path}")
    if not (place := RENAMED.get(module.removeprefix("memetics."), {}).get(name)):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    home, _, new = place.rpartition(".")
    return getattr(import_module(f"memetics.{home}" if home else module), new)


sweep_token = attrgetter("token")


def open_run(source: Any, graph: Any = None, allow_large: bool = False, **options: Any) -> Any:
    """`record_for`, with its arguments in their old order."""
    record_for = import_module("memetics.runs.resolve").record_for
    return record_for(source, allow_large, graph, intact=False, **options)


def plan_from_data(data: Any) -> Any:
    """`Plan.from_data`, as the function that it was."""
    return import_module("memetics.sweeps.plan").Plan.from_data(data)


sizes_of = attrgetter("sizes")
