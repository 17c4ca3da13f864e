"""What is public, as plain data. Run this file with a release's own Python to print that release's list."""

import inspect
import json
import tempfile
from contextlib import chdir
from importlib import import_module
from pkgutil import resolve_name, walk_packages
from unittest.mock import patch

import click

import memetics

# What the manual of release 1 names in deeper modules, by the paths that it gives.
DEEPER = (
    "memetics.arithmetic:exp",
    "memetics.experiments.blog:blog_post",
    "memetics.experiments.sweeps.browsing:landscape",
    "memetics.experiments.sweeps.browsing:plan_around",
    "memetics.models.opponents:from_society",
    "memetics.models.opponents:sit_against",
)
NOT_SHIPPED = ("benchmarks", "critique", "essay", "findings", "regenerate")
SMALL = {"agents": 20, "steps": 3, "seed": 1}


def samples():
    """One of each kind of object that users are handed, by its source. It writes a sweep's folder."""
    blog_post, landscape, plan_around, from_society, sit_against = map(resolve_name, DEEPER[1:])
    run = memetics.run(**SMALL, events="1:rivalry=0.2")
    model, simulation = memetics.SocietyModel(**SMALL), memetics.Simulation(run.parameters)
    plan = plan_around(memetics.Parameters(**SMALL), {"rivalry": "0,1"}, replicates=2, steps=3)
    sweep = memetics.sweep(plan, out="sweep", workers=1, figures=False, progress=False)
    report, game = memetics.verify(run.token), memetics.FASPEEL
    calibration = memetics.calibrate("cycle", quick=True)
    invasion = memetics.Parameters(
        game="matrix", agents=20, seed=1, mutation=0, start="0.1:cooperate,0.9:defect"
    )
    return {
        "run()": run,
        "run().record": run.record,
        "run().record.graph": run.record.graph,
        "run().record.snapshots[0]": run.record.snapshots[0],
        "Parameters()": run.parameters,
        "Parameters().events[0]": run.parameters.events[0],
        "SocietyModel()": model,
        "SocietyModel().agents[0]": next(iter(model.agents)),
        "Simulation()": simulation,
        "Simulation().replay()": simulation.replay(0),
        "FASPEEL": game,
        "FASPEEL.loci[0]": game.loci[0],
        "FASPEEL.loci[0].memes[0]": game.loci[0].memes[0],
        "FASPEEL.measures[0]": game.measures[0],
        "sweep()": sweep,
        "plan_around()": plan,
        "landscape()": landscape(sweep, "cooperation"),
        "verify()": report,
        "verify().checks[0]": report.checks[0],
        "compare()": memetics.compare(run, memetics.run(run, slip=0.1), 2),
        "duel()": memetics.duel("share/honest/believe", "edge/bluff/believe", seed=1),
        "best_player()": memetics.best_player("share/honest/believe", 0.5),
        "table()": memetics.table(
            [memetics.Parameters(game="fysigunkus").games[0].start] * 2, games=20, seed=1
        ),
        "fixation()": memetics.fixation(invasion, 10),
        "calibrate()": calibration,
        "calibrate().results[0]": calibration.results[0],
        "analyse.story()": memetics.analyse.story(run),
        "blog_post()": blog_post(run, "measures"),
        "sit_against()": sit_against(game, from_society(simulation, game, ["12"])),
        **_given_to_own_code(),
    }


def _given_to_own_code():
    given = {}

    def play(seats, dice):
        given.update(seat=seats[0], dice=dice)
        for seat in seats:
            seat.payoff = 1

    def rule(view):
        given.update(view=view)
        return True

    own = memetics.new_game("Own", loci={"prey": {"stag": "", "hare": ""}}, play=play)
    memetics.run(game=own, **SMALL)
    late = memetics.FASPEEL.with_meme("aim", "late", "wants a match", rule)
    memetics.run(game=late, start="late/honest/believe", **SMALL)
    return given


def arguments(thing):
    """The name, kind and default of each argument, or None for what is not a function or a class."""
    if not (inspect.isroutine(thing) or inspect.isclass(thing)) or _is_exception(thing):
        return None
    return [
        [one.name, one.kind.name.lower(), None if one.default is one.empty else _shown(one.default)]
        for one in inspect.signature(thing).parameters.values()
    ]


def member(owner, name):
    """The arguments of a method, or None for an attribute. Raises AttributeError if it is neither."""
    if name not in dir(owner):
        getattr(owner, name)  # raises, unless it is made on demand
    found = arguments(getattr(type(owner), name)) if callable(getattr(type(owner), name, None)) else None
    return found and [one for one in found if one[0] != "self"]


def commands(command=None, path="memetics"):
    """Each command's arguments and flags, in the form that `arguments` gives."""
    command = command or resolve_name("memetics.cli:memetics")
    context = click.Context(command)
    found = {path: []}
    for one in command.params:
        default = one.to_info_dict()["default"]
        shown = None if one.required else _shown(default)
        if isinstance(one, click.Argument):
            found[path].append([f"{len(found[path])}: {one.nargs}", "positional_only", shown])
        else:
            kind = "switch" if one.is_flag else "repeated" if one.multiple else "value"
            found[path] += [[flag, kind, shown] for flag in (*one.opts, *one.secondary_opts)]
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        found |= commands(command.get_command(context, name), f"{path} {name}")
    return found


def parameters():
    """Each parameter's kind, default, range and choices."""
    return {
        name: {
            "kind": entry.kind,
            "default": repr(entry.default),
            "range": [entry.lowest, entry.highest],
            "choices": list(entry.choices),
        }
        for name, entry in resolve_name("memetics.parameters.catalogue:catalogue")().items()
    }


def routes():
    """The addresses of the dashboard's pages, and the server's own. It sets Solara up for this process."""
    server = import_module("memetics.viz.dashboard.server")
    with patch.object(server, "solara_scripts", dict, create=True):  # so that none is ever fetched
        served = server._application().routes
    own = [one.path for one in served if getattr(one, "endpoint", one).__module__ == server.__name__]
    return [*(page.path for page in resolve_name("memetics.viz.dashboard.app:PAGES")), *own]


def _is_exception(thing):
    return inspect.isclass(thing) and issubclass(thing, Exception)


def _shown(default):
    if isinstance(default, memetics.Game):
        return default.title
    return "a function" if callable(default) else repr(default)


def _own_members(thing):
    """Its public names, less those that it has only from another library's class."""
    classes = type(thing).__mro__
    own = {name for kind in classes if kind.__module__.startswith("memetics") for name in vars(kind)}
    names = own | set(getattr(thing, "__dict__", ()))
    if "Agent" in (bases := [kind.__name__ for kind in classes]) or "Model" in bases:
        mesa = import_module("mesa")
        names -= set(dir(mesa.Agent(mesa.Model()) if "Agent" in bases else mesa.Model())) - own
    return sorted(name for name in names if not name.startswith("_") and name != "model_config")


def _listing():
    addresses = routes()  # before anything else imports Solara
    shipped = [
        found.name
        for found in walk_packages(memetics.__path__, "memetics.")
        if not (found.name.startswith("memetics.experiments.") and found.name.split(".")[2] in NOT_SHIPPED)
    ]
    analyses = [name for name, thing in vars(memetics.analyse).items() if hasattr(thing, "__wrapped__")]
    names = [
        *(f"memetics:{name}" for name in memetics.__all__),
        *(f"memetics.analyse:{name}" for name in ("Analysis", "FORMATS", "checked_target", *analyses)),
        *DEEPER,
    ]
    objects = samples()
    return {
        "modules": dict.fromkeys(shipped),
        "names": {name: arguments(resolve_name(name)) for name in names},
        "members": {
            f"{label} {name}": member(thing, name)
            for label, thing in objects.items()
            for name in _own_members(thing)
        },
        "classes": {
            label: [type(thing).__module__, type(thing).__name__] for label, thing in objects.items()
        },
        "parameters": parameters(),
        "commands": commands(),
        "routes": dict.fromkeys(addresses),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        listing = _listing()
    parts = (
        f'"{part}": {{\n'
        + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in entries.items())
        + "\n}"
        for part, entries in listing.items()
    )
    print("{\n" + ",\n".join(parts) + "\n}")
