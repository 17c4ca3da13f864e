"""Each front end gets errors and notices in its own words."""

import ast
import json
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import memetics
from memetics import InputError
from memetics.core import errors
from memetics.core.errors import option, worded_for
from memetics.graphs.files import read_graph_bytes
from memetics.parameters.schema import Parameters

AMBIGUOUS = "a,b,c\nb,c,d\n"
DOUBTFUL = "1 2 3\n2 3 4\n3 4 1\n4 1 2\n"
ROOT = Path(errors.__file__).parents[2]
WRITTEN_OUT = {
    "memetics/citations/citing.py": {"--graph"},  # a citation tells its reader what to type
    "memetics/core/errors.py": {
        "--allow-large",
        "--graph",
        "--nodes",
        "--sample",
        "--share-graph",
    },  # beside the others' words
    "viz/dashboard/scripts.py": {"--reinstall-package"},  # uv's
    "viz/dashboard/server.py": {"--host", "--port"},  # said in the terminal, before there is a page
}


def refusal(call, *arguments, **options):
    with pytest.raises(InputError) as caught:
        call(*arguments, **options)
    return caught.value


def test_the_terminal_names_a_flag_and_python_then_a_keyword(cli):
    Path("ties.csv").write_text(AMBIGUOUS, encoding="utf-8")
    assert re.search(r"give --read-as adjacency-list\..* as in --columns 1,2\.", cli("graph", "ties.csv").err)
    said = str(refusal(memetics.run, graph="ties.csv"))
    assert re.search(r"give read_as='adjacency-list'\..* as in columns='1,2'\.", said)


def test_a_page_names_a_field_on_any_thread():
    with worded_for("page"), ThreadPoolExecutor() as pool:
        said = str(pool.submit(refusal, read_graph_bytes, "ties.csv", AMBIGUOUS.encode()).result())
    assert re.search(r"give 'adjacency-list' under “Read as”\..* as in '1,2' under “Columns”\.", said)


def test_a_notice_is_warned_of_and_stored_as_plain_text(cli):
    Path("ties.txt").write_text(DOUBTFUL, encoding="utf-8")
    with pytest.warns(memetics.Notice) as warned:
        memetics.run(graph="ties.txt", steps=0, engine="plain", out="by-python")
    assert any("give read_as='adjacency-list'." in str(each.message) for each in warned)
    assert cli("run", "--graph", "ties.txt", "--steps", 0, "--engine", "plain", "--out", "typed").code == 0
    for folder, words in (("by-python", "read_as='adjacency-list'"), ("typed", "--read-as adjacency-list")):
        notices = json.loads(Path(folder, "run.json").read_text(encoding="utf-8"))["notices"]
        assert any(notice.endswith(f"If so, give {words}.") for notice in notices)


@pytest.mark.parametrize("front_end", ["terminal", "python", "page"])
def test_a_users_own_text_is_never_reworded(front_end):
    text = "Choose it with --cell. {read_as} nodes="
    with worded_for(front_end):
        assert repr(text) in str(refusal(Parameters, agents=text))
        assert repr(text) in str(option("societies", text, quote=True))


@pytest.mark.parametrize(
    ("values", "parameter"),
    [
        ({"rivalry_kin": 2}, "rivalry_kin"),
        ({"rivalry": 2}, "rivalry"),
        ({"rule": "fermy"}, "rule"),
        ({"game": "go"}, "game"),
        ({"start": "nonsense"}, "start"),
        ({"graph": "lattice", "degree": 5}, "degree"),
        ({"events": "3:slip=7"}, "events"),
        ({"no_such": 1}, None),
    ],
)
def test_an_error_knows_its_parameter_in_another_process_too(values, parameter):
    error = refusal(Parameters, **values)
    copy = pickle.loads(pickle.dumps(error))
    assert (error.parameter, copy.parameter, str(copy)) == (parameter, parameter, str(error))


@pytest.mark.parametrize(
    ("front_end", "name"),
    [("terminal", "rivalry_kin"), ("python", "rivalry_kin"), ("page", "“Rivalry with kin”")],
)
def test_a_bad_value_is_named_as_its_front_end_knows_it(front_end, name):
    with worded_for(front_end):
        assert str(refusal(Parameters, rivalry_kin=2)) == f"{name} must be at most 1, not '2'."


def library():
    """The syntax of each module that Python or the dashboard may use."""
    for folder in ("memetics", "models", "viz"):
        for path in (ROOT / folder).rglob("*.py"):
            if not (name := path.relative_to(ROOT).as_posix()).startswith("memetics/cli/"):
                yield name, ast.parse(path.read_text(encoding="utf-8"))


def test_no_message_names_a_flag_by_hand():
    found = {}
    for name, tree in library():
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
                for flag in re.findall(r"(?<![\w(-])--[a-z][a-z-]+", node.value):
                    found.setdefault(name, set()).add(flag)
    assert found == WRITTEN_OUT, "Name a parameter with `option`, so that each front end has its own words."


def test_no_constant_fixes_its_words_on_import():
    varying = {
        "option",
        "called",
        *(name for name, one in vars(errors).items() if type(one) is errors.Advice),
    }
    fixed = [
        f"{name}:{part.lineno}"
        for name, tree in library()
        for statement in tree.body
        if isinstance(statement, ast.Assign | ast.AnnAssign)
        for part in ast.walk(statement)
        if isinstance(part, ast.FormattedValue) and ast.unparse(part.value).partition("(")[0] in varying
    ]
    assert fixed == [], "Use `Advice.after`, or make the sentence where it is said."
