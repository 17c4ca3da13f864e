"""What a notebook shows: help, completion and reprs."""

import inspect
import json
import os
import pydoc
import subprocess
import sys
from contextlib import chdir

import pytest

import memetics
from memetics.parameters.catalogue import catalogue
from tests.installing import ROOT
from tests.released.surface import samples

TAKERS = ("run", "Parameters", "SocietyModel")
SESSION = """
import json
import memetics
from IPython.core.completer import provisionalcompleter

shell = get_ipython()
shell.Completer.use_jedi = True
with provisionalcompleter():
    offered = {text: [one.text for one in shell.Completer.completions(text, len(text))] for text in TYPED}
shown = shell.display_formatter.format([memetics.FASPEEL, memetics.Parameters(seed=7)])[0]["text/plain"]
print(json.dumps([offered, shown, shell.object_inspect_text("memetics.run")]))
"""


@pytest.mark.parametrize("name", TAKERS)
def test_help_and_the_signature_list_every_parameter(name):
    taker = getattr(memetics, name)
    text, listed = pydoc.render_doc(taker, renderer=pydoc.plaintext), inspect.signature(taker).parameters
    for entry in catalogue().values():
        assert f"{entry.name}: {entry.help}" in text
        assert listed[entry.name].default == entry.default


@pytest.mark.slow
def test_ipython_completes_the_parameters_and_shows_short_reprs(tmp_path):
    typed = [f"memetics.{name}(seed=1, rivalry_k" for name in TAKERS]
    done = subprocess.run(
        [sys.executable, "-m", "IPython", "--colors=nocolor", "-c", f"TYPED = {typed}{SESSION}"],
        env=os.environ | {"IPYTHONDIR": str(tmp_path), "PYTHONPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    offered, shown, explained = json.loads(done.stdout.splitlines()[-1])
    for text in typed:
        assert {"rivalry_kin=", "rivalry_kin_a="} <= set(offered[text]), text
    assert "<Game Faspeel" in shown and "Parameters(seed=7)" in shown and len(shown) < 100
    assert catalogue()["mutation"].help in explained


def test_parameters_show_what_differs_as_it_could_be_typed():
    parameters = memetics.Parameters(seed=7, rule="best", events="5:slip=0.1")
    assert repr(parameters) == "Parameters(seed=7, rule='best', events='5:slip=0.1')"
    assert eval(repr(parameters), {"Parameters": memetics.Parameters}) == parameters
    assert repr(parameters.events[0]) == "Event(step=5, set={'slip': 0.1})"
    assert len(repr(parameters.changed(events=";".join(f"{n}:slip=0.1" for n in range(200))))) < 120


def test_a_game_and_its_parts_say_what_they_are():
    game = memetics.FASPEEL.with_meme("aim", "late", "wants a match from six on", lambda view: view.score > 5)
    assert repr(game) == f"<Game Faspeel: aim/signal/trust[/code], {len(memetics.FASPEEL.places) + 1} memes>"
    assert repr(game.loci[0]).startswith("<Locus aim: share, ")
    assert repr(game.loci[0].memes[-1]) == "<Meme late: wants a match from six on>"


@pytest.mark.slow
def test_whatever_users_are_handed_has_a_short_repr_of_its_own(tmp_path):
    with chdir(tmp_path):
        shown = {label: repr(thing) for label, thing in samples().items()}
    reports = ("verify()", "compare()", "calibrate()", "analyse.story()")  # these show all their findings
    too_long = [label for label, text in shown.items() if len(text) > (3000 if label in reports else 400)]
    assert too_long == []
    assert [label for label, text in shown.items() if " at 0x" in text or "array(" in text] == []
