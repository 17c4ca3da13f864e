"""Every analysis, as the page would show it, on small runs of each game."""

import re
from functools import cache

import pytest
from matplotlib.text import Text

import memetics
from memetics import InputError
from memetics.analysis.readable import readable, table_title
from memetics.core.errors import worded_for
from memetics.viz.dashboard.analyse.forms import arguments_for, fields_of
from memetics.viz.dashboard.analyse.hints import hints
from memetics.viz.dashboard.analyse.menu import OFFERS
from memetics.viz.dashboard.analyse.state import find
from memetics.viz.dashboard.analyse.subject import Subject, standing
from memetics.viz.dashboard.jobs import Task

pytestmark = pytest.mark.slow

SMALL = {"agents": 24, "steps": 12, "seed": 4, "mutation": 0.2, "names": "Owls,Larks", "mixing": 0.3}
RUNS = {
    "single": {"steps": 0, "pool": "share,honest,believe,straight"},
    "faspeel": {
        "luck": False,
        "rivalry_stranger": 0.9,
        "events": "3:rivalry_kin=0.4;5:plant=spoil/bluff/believe:count=4:society=b:zealots",
    },
    "fysigunkus": {"game": "fysigunkus", "steps": 3},
    "matrix": {"game": "matrix", "matrix": "4,0,6,1", "start": "0.9:cooperate,0.1:defect"},
    "own": {"game": "both", "steps": 2, "memes": "late=lie when I have 1, otherwise truth", "target": 3},
    "inventing": {"game": "both", "steps": 6, "invention": 1, "start": "edge/lie_luju/believe", "target": 5},
    "narrow": {
        "steps": 0,
        "pool": "share,edge,honest,believe,straight",
        "slip": 0.1,
        "rule": "best",
        "rivalry": 0.5,
    },
}
QUICK = {
    "robust": {"most_runs": "190"},
    "knockout": {"replicates": "2"},
    "well_mixed": {"replicates": "2"},
    "notation": {"rounds": "20"},
}
UNAVAILABLE = {
    "faspeel": set(),
    "matrix": {"notation_at", "notation", "alike", "exploit", "immunomemes"},
    "fysigunkus": {"notation_at", *(name for name, offer in OFFERS.items() if not offer.is_about_run)},
}
PROGRAMMERS_WORDS = re.compile(
    r"\w_\w|--\w|@|\w=|\de[-+]\d|\bnan\b|\bNone\b|\bTrue\b|\bFalse\b|/kin\b|R,S,T,P"
    r"|^[abAB]$|[Ss]ociety [ab]\b|step \d+\.\d|\d:[a-z]"
)
BARE_SHARE = re.compile(r"(?<![\d.])[01]\.\d+(?![\d%]| point)")
SETTING = re.compile(r"(selection|mutation|[Rr]ivalry[\w ”]*?) 0\.\d+")


@cache
def subject_of(name, step=None):
    record = memetics.run(**SMALL | RUNS[name]).record
    step = record.parameters.steps if step is None else step
    return Subject(record.parameters, step, record.graph.sizes, record.names, record)


def found(name, run="faspeel", **values):
    with worded_for("page"):
        task = Task("Working", False, lambda: None)
        return find(OFFERS[name], subject_of(run), QUICK.get(name, {}) | values, task)


def figure_words(analysis):
    figure = analysis.figure()
    figure.sign(None)
    figure.draw_without_rendering()
    return [text.get_text() for text in figure.findobj(Text) if text.get_visible()]


@pytest.mark.parametrize("run", UNAVAILABLE)
def test_an_analysis_is_refused_with_its_reason_only_for_a_game_that_cannot_have_it(run):
    refused = {name: offer.obstacle(subject_of(run).plan) for name, offer in OFFERS.items()}
    assert {name for name, reason in refused.items() if reason} == {*UNAVAILABLE[run], "family_tree"}
    assert "invention" in refused.pop("family_tree")
    assert all(run in reason.lower() for reason in refused.values() if reason)


@pytest.mark.parametrize(
    ("run", "name"),
    [
        (run, name)
        for run in UNAVAILABLE
        for name in OFFERS
        if name not in (*UNAVAILABLE[run], "family_tree") and (run, name) != ("fysigunkus", "robust")
    ],
)
def test_nothing_is_shown_in_a_programmers_words_or_of_another_game(run, name):
    answer = found(name, run)
    analysis, fields = answer.analysis, fields_of(OFFERS[name], subject_of(run), {})
    results = [*analysis.sentences, *figure_words(analysis)]
    others = [analysis.title, analysis.caption, *answer.standing]
    for key, table in analysis.tables.items():
        shown = readable(analysis, key, table.head(20))
        others += [table_title(key), *shown.columns]
        results += [cell for cell in shown.to_numpy().flat if not cell.startswith("memetics:")]
    for field in fields:
        assert field.help
        others += [field.label, field.help, field.placeholder, *dict(field.choices).values()]
    everything = [*results, *others]
    assert not [words for words in everything if PROGRAMMERS_WORDS.search(words)]
    assert not [words for words in everything if re.search("Pennies|Nickels", words)]
    assert run == "faspeel" or not [words for words in everything if re.search("Faspeel|bluff|Cover", words)]
    if name in ("why", "knockout"):  # their figures' scales are in points
        results = [words for words in results if not re.fullmatch(r"−?\d\.\d\d?", words)]
    if name in ("story", "why", "robust", "knockout", "well_mixed", "muller"):  # they tell only of shares
        assert not [words for words in results if BARE_SHARE.search(SETTING.sub("", words))]


def test_an_exact_analysis_of_a_run_with_invention_says_which_invented_memes_it_leaves_out():
    plain = found("table", "inventing")
    assert "other" not in " ".join(plain.analysis.values["strategies"])
    assert "It leaves out invented memes." in " ".join(plain.standing)
    named = found("table", "inventing", strategies="edge/lie_luju/believe, share/honest/believe")
    assert named.analysis.values["memes"] == {"lie_luju": "lie when they have 4, otherwise truth"}
    assert named.standing[-1] == "It leaves out all invented memes but “lie_luju”."
    host = subject_of("inventing").inventive(OFFERS["replies"].game_in(subject_of("inventing").plan))[0]
    assert found("notation", "inventing", a=host).analysis.values["a"] == host
    assert set(found("family_tree", "inventing", locus="signal").analysis.table().locus) == {"signal"}


def test_hints_define_the_measures_by_the_runs_own_game():
    for run in UNAVAILABLE:
        senses = hints(subject_of(run).plan.games)
        assert not [sense for sense in senses.values() if PROGRAMMERS_WORDS.search(sense)]
        assert bool(re.search("[Bb]ump|Cover|bluff", " ".join(senses.values()))) == (run == "faspeel")
    assert "concealed pair" in hints(subject_of("fysigunkus").plan.games)["deception"]


def test_an_exact_analysis_takes_the_settings_in_force_and_says_where_it_departs():
    offer, before, after = OFFERS["fixation"], subject_of("faspeel", 2), subject_of("faspeel")
    assert arguments_for(offer, before, {})["rivalry"] == 0.7
    arguments = arguments_for(offer, after, {"selection": "2"})
    assert [arguments[name] for name in ("rivalry", "agents", "selection")] == [0.4, 24, 2]
    assert standing(offer, after, arguments) == [
        "This takes the run's game, agents 24, rivalry 0.4 and slip 0, as at step 12, "
        "and leaves out its graph.",
        "It is not about the run's selection of 10, but about 2.",
        "It has one rivalry for everyone, while the run has 0.4 towards kin and 0.9 towards strangers.",
    ]
    assert found("table", "matrix").analysis.table().to_numpy().tolist() == [[4, 0], [6, 1]]


def test_an_exact_analysis_keeps_to_the_runs_pool_or_says_that_it_does_not():
    answer = found("shares", "narrow")
    assert answer.analysis.values["strategies"] == ["share/honest/believe", "edge/honest/believe"]
    assert answer.standing[1:] == ["Its agents imitate by the rule “fermi”, and the run's by “best”."]
    assert found("exploit", "narrow").standing[1] == "It has no slips, while the run's slip is 0.1."
    assert "which cannot arise in the run" in found("fixation", "single").standing[-1]
    beyond = found("table", "narrow", strategies="edge/bluff/believe")
    assert beyond.standing[1:] == ["It includes “bluff”, which cannot arise in the run."]


@pytest.mark.parametrize("name", [name for name, offer in OFFERS.items() if not offer.is_about_run])
def test_an_exact_analysis_takes_the_runs_memes_and_house_rules(name):
    offer, subject = OFFERS[name], subject_of("own")
    fields = fields_of(offer, subject, {})
    assert not offer.obstacle(subject.plan) and not {"memes", "house"} & {field.name for field in fields}
    menus = [dict(field.choices) for field in fields if field.name in ("strategy", "a", "b", "invader")]
    assert all("edge/late/once" in menu for menu in menus)
    arguments = arguments_for(offer, subject, QUICK.get(name, {}))
    caption = getattr(memetics.analyse, name)(**arguments).caption
    assert "ends at 3 points" in caption and "lie when I have 1" in caption
    assert "own memes" in standing(offer, subject, arguments)[0]


def test_a_table_shows_the_datas_own_numbers():
    story, outbreak = found("story").analysis, found("outbreak", meme="spoil").analysis
    claims, shown = story.table("claims"), readable(story, "claims", story.table("claims"))
    for claim, value, cell in zip(claims.claim, claims.value, shown.Value, strict=True):
        told = float(cell.removeprefix("step ")) if "-step" in claim else float(cell.removesuffix("%")) / 100
        assert told == pytest.approx(value, abs=0.0005)
    mix = found("equilibria", strategies="", rivalry="0.7").analysis
    assert readable(mix, "outcome", mix.table("outcome")).iloc[0].tolist() == [
        "0.6500",
        "100%",
        "0%",
        "0.0000",
    ]
    cases = outbreak.table("all_cases")
    names = readable(outbreak, "all_cases", cases).Society
    assert set(zip(cases.society, names, strict=True)) == {("a", "Owls"), ("b", "Larks")}


def test_a_menus_stale_value_gives_way_to_its_first():
    stale = {"measure": "trust", "when": "never"}
    assert arguments_for(OFFERS["knockout"], subject_of("matrix"), stale)["claim"] == "cooperation@mean"


@pytest.mark.parametrize(
    ("name", "values", "complaint"),
    [
        ("fixation", {"agents": "1e9"}, "“Agents” must be a whole number"),
        ("fixation", {"agents": "99999"}, "“Agents” .* 10,000"),
        ("fixation", {"agents": "1"}, "“Agents” must be .*2"),
        ("fixation", {"slip": "x"}, "“Slip” must be a number"),
        ("fixation", {"rivalry": "7"}, "“Rivalry” must be a number from 0 to 1"),
        ("table", {"strategies": "defect"}, "Choose that game on Watch"),
        ("shares", {"strategies": "share/honest/believe edge/bluff/once"}, "under “Mutants”"),
        ("flow", {"start": "50, 50"}, "“First shares” must be 3 percentages"),
        ("flow", {"time": "0"}, "“Time” must be"),
        ("muller", {"smallest": "0"}, "“Least share, %” must be above 0"),
        ("outbreak", {"number": "0"}, "“Outbreak” must be"),
        ("notation_at", {"step": "13"}, "“Step” must be a whole number from 0 to 12"),
        ("why", {"most_runs": "3"}, "“Most runs” must be"),
        ("robust", {"bound": "150"}, "“Per cent” must be from 0 to 100"),
        ("robust", {"versus": "runs/another"}, "takes a run's token"),
    ],
)
def test_a_complaint_names_the_field_by_its_label(name, values, complaint):
    with pytest.raises(InputError, match=complaint) as raised:
        found(name, **values)
    assert not PROGRAMMERS_WORDS.search(str(raised.value))
