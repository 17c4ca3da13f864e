from pathlib import Path

import pytest

import memetics
from memetics.records.citation_formats import STYLES


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cited") / "run"
    memetics.run(agents=20, steps=3, seed=1, names="Åsa,東京").save(folder)
    return folder


@pytest.mark.parametrize("style", STYLES)
def test_the_file_holds_in_utf_8_what_would_be_printed(cli, run, style):
    command = ["cite", run, "--claim", "cooperation@end", "--style", style]
    assert cli(*command, "--to", "new/essay.txt").out == f"Wrote {Path('new/essay.txt')}\n"
    assert Path("new/essay.txt").read_bytes() == cli(*command).out.encode("utf-8")


@pytest.mark.parametrize(
    ("name", "style"), [("a.md", "markdown"), ("a.BIB", "bibtex"), ("a.html", "html"), ("a.json", "csl")]
)
def test_the_ending_chooses_the_style(cli, run, name, style):
    assert cli("cite", run, "--to", name, "--json").json.items() >= {"style": style, "file": name}.items()
    assert cli("verify", name).code == 0


def test_an_essay_is_kept_and_the_same_citation_is_not(cli, run):
    for number, essay in enumerate(("My thesis.", "Its second draft."), 1):
        Path("essay.md").write_text(essay, "utf-8")
        assert f"kept as essay.kept-{number}.md" in cli("cite", run, "--to", "essay.md").err
    again = cli("cite", run, "--to", "essay.md")
    assert (again.code, again.err) == (0, "")
    assert [path.read_text("utf-8") for path in sorted(Path().glob("*kept*"))] == [
        "My thesis.",
        "Its second draft.",
    ]


def test_a_file_that_cannot_hold_a_citation_is_refused(cli, run):
    for file, message in ((".", "is a folder"), ("a.docx", "plain text"), (run / "run.json", "a record")):
        outcome = cli("cite", run, "--to", file)
        assert outcome.code == 2 and message in outcome.err


def test_the_end_of_a_file_is_not_taken_for_the_users_stop(cli, run, monkeypatch):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr("memetics.citations.citing.citation", fail)
    error = EOFError("Ran out of input")
    with pytest.raises(EOFError):
        cli("cite", run)
    error = KeyboardInterrupt()
    assert cli("cite", run).code == 130
