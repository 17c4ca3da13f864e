"""A program or a command that was written for a release still works. Each one's list is stored."""

import json
import os
import pickle
import subprocess
import sys
from contextlib import chdir
from importlib.util import find_spec
from math import inf
from pathlib import Path
from pkgutil import resolve_name

import pytest

import memetics
from memetics.records.citation_files import usual_style
from tests.installing import LAST_COMMIT, ROOT, needs_uv, uv
from tests.manual import run_examples
from tests.released import surface
from tests.released.old_imports import HERE, STORED

POSITIONAL = ("positional_only", "positional_or_keyword")
LISTS = {path.parent.name: json.loads(path.read_text("utf-8")) for path in sorted(HERE.glob("*/public.json"))}
each_release = pytest.mark.parametrize("stored", LISTS.values(), ids=list(LISTS))
GATHERING = ("var_positional", "var_keyword")


def breaches(old, new):
    """How a call that fitted the old arguments could fail with the new, or mean something else."""
    if old is None or new is None:
        return [] if old == new else ["it has changed between a function and a value"]
    places = {name: place for place, (name, _, _) in enumerate(new)}
    found = []
    for place, (name, kind, default) in enumerate(old):
        if kind in GATHERING:
            found += [f"{name} is gone"] * all(kind != other for _, other, _ in new)
        elif name not in places:
            found.append(f"{name} is gone")
        else:
            _, kind_now, default_now = new[places[name]]
            widened = kind in ("positional_only", "keyword_only") and kind_now == "positional_or_keyword"
            found += [f"{name} is now {kind_now}"] * (kind_now != kind and not widened)
            found += [f"{name} has moved"] * (kind in POSITIONAL and places[name] != place)
            found += [f"{name} has another default"] * (default not in (None, default_now))
    known = {name for name, _, _ in old}
    needed = [name for name, kind, default in new if default is None and kind not in GATHERING]
    return found + [f"{name} is new and required" for name in needed if name not in known]


def all_breaches(stored, now):
    return {name: found for name, old in stored.items() if (found := breaches(old, now(name)))}


@pytest.mark.parametrize(
    ("changed", "expected"),
    [
        (lambda a, b=1, *, c=2, **more: 0, []),
        (lambda a=0, b=1, c=2, d=3, *, e=4, **rest: 0, []),
        (lambda a, *, c=2, **more: 0, ["b is gone"]),
        (lambda a, b=1, *, c=2: 0, ["more is gone"]),
        (lambda a, d=0, b=1, *, c=2, **more: 0, ["b has moved"]),
        (lambda a, /, b=1, *, c=2, **more: 0, ["a is now positional_only"]),
        (lambda a, b=5, *, c, **more: 0, ["b has another default", "c has another default"]),
        (lambda a, b=1, *, c=2, d, **more: 0, ["d is new and required"]),
        (7, ["it has changed between a function and a value"]),
    ],
)
def test_adding_is_allowed_and_every_other_change_is_caught(changed, expected):
    old = surface.arguments(lambda a, b=1, *, c=2, **more: 0)
    assert breaches(old, surface.arguments(changed)) == expected


def flag_breaches(stored=STORED):
    now = surface.commands()
    for flag in now["memetics cite"]:
        # The command works it out, from the ending of --to.
        if flag == ["--style", "value", "None"] and flag not in stored["commands"]["memetics cite"]:
            flag[2] = repr(usual_style(None))
    return all_breaches(stored["commands"], now.get)


def test_a_lost_member_or_flag_is_caught(monkeypatch):
    with pytest.raises(AttributeError):
        surface.member(resolve_name("memetics:FASPEEL"), "absent")
    command = resolve_name("memetics.cli.run:command")
    monkeypatch.setattr(command, "params", [one for one in command.params if "--seed" not in one.opts])
    assert flag_breaches() == {"memetics run": ["--seed is gone"]}


@each_release
def test_every_name_takes_its_arguments(stored):
    assert all_breaches(stored["names"], lambda name: surface.arguments(resolve_name(name))) == {}
    exported = {f"memetics:{name}" for name in resolve_name("memetics:__all__")}
    assert {name for name in stored["names"] if name.startswith("memetics:")} <= exported


@each_release
def test_every_command_takes_its_flags(stored):
    assert flag_breaches(stored) == {}


@each_release
def test_every_parameter_takes_its_values(stored):
    now = surface.parameters()
    for name, old in stored["parameters"].items():
        new = now[name]
        assert (new["kind"], new["default"]) == (old["kind"], old["default"]), name
        assert set(old["choices"]) <= set(new["choices"]), name
        (low, high), (new_low, new_high) = old["range"], new["range"]
        assert new_low is None or new_low <= (-inf if low is None else low), name
        assert new_high is None or new_high >= (inf if high is None else high), name


@each_release
def test_every_module_is_found(stored):
    assert [old for old in stored["modules"] if old not in sys.modules and not find_spec(old)] == []


def test_its_pickled_parameters_give_the_same_run():
    pickled = pickle.loads((HERE / "release-1" / "parameters.pickle").read_bytes())
    fresh = memetics.run(seed=1, agents=20, steps=3, events="1:slip=0.1")
    assert pickled == fresh.parameters and memetics.run(pickled).token == fresh.token


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("samples")):
        yield surface.samples()


@pytest.mark.slow
@each_release
def test_every_object_has_its_methods_and_attributes(samples, stored):
    def now(entry):
        label, name = entry.split()
        return surface.member(samples[label], name)

    assert all_breaches(stored["members"], now) == {}
    for label, (home, name) in stored["classes"].items():
        assert isinstance(samples[label], resolve_name(f"{home}:{name}")), label


def import_by_old_paths(place, folder):
    done = subprocess.run(
        [sys.executable, HERE / "old_imports.py"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(place)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert Path(done.stdout.splitlines()[-1]).is_relative_to(place)


@pytest.mark.slow
def test_old_paths_lead_to_the_very_same_modules(tmp_path):
    import_by_old_paths(ROOT, tmp_path)


@pytest.mark.slow
@needs_uv
def test_old_paths_work_from_an_installed_wheel(tmp_path):
    uv("pip", "install", "--python", sys.executable, "--no-deps", "--target", tmp_path / "site", LAST_COMMIT)
    import_by_old_paths(tmp_path / "site", tmp_path)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::memetics.Notice")
@pytest.mark.parametrize(
    "page", sorted((HERE / "release-1" / "manual").iterdir()), ids=lambda page: page.name
)
def test_the_examples_of_its_manual_run(page, cli):
    run_examples(page, cli)
