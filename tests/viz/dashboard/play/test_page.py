import json
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from memetics import InputError, Parameters, Simulation
from memetics.engines.opponents import by_lot, from_society
from memetics.games import games_named

pytestmark = pytest.mark.slow

FASPEEL, FYSIGUNKUS = games_named("both")
TWO_KINDS = "play?v=1&seed=3&agents=20&start_a=spoil/babble/doubt&start_b=edge/bluff/ignore"


@pytest.fixture
def frames(browser_profile):
    """Everything that the server sends to the next tab."""
    received = []

    def listen(socket):
        socket.on("framereceived", lambda frame: received.append(frame))

    browser_profile.once("page", lambda page: page.on("websocket", listen))
    return received


def press(page, button):
    """Press a button, and wait for the next position."""
    choices = page.locator(".game .choices")
    turn = choices.get_attribute("data-turn")
    button.press("Enter")
    expect(choices).not_to_have_attribute("data-turn", turn)


def choose(page):
    eager = page.locator(".game .choices :is([value=bump], [value=near])")
    press(page, (eager if eager.count() else page.locator(".game .choices button")).first)


def deal(page, **choices):
    for name, value in choices.items():
        page.locator(f"[name={name}]").select_option(value)
    press(page, page.get_by_role("button", name="New game"))


def play_out(page, frames=()):
    """Gives the frames that had come before each choice."""
    before = []
    while page.locator(".game .choices button").count():
        before.append(list(frames))
        choose(page)
    return before


def objects_with(key, frames):
    def walk(data):
        if isinstance(data, dict) and key in data:
            yield data
        elif isinstance(data, dict | list):
            for item in data.values() if isinstance(data, dict) else data:
                yield from walk(item)

    return list(walk([json.loads(frame) for frame in frames]))


def memes_in(frames, game):
    return set(re.findall(r"[a-z_]+", " ".join(frames))) & game.places.keys()


def test_a_form_that_is_rebuilt_keeps_the_focus_on_its_button(visit):
    page = visit("play")
    button = page.get_by_role("button", name="New game")
    button.focus()
    page.locator("[name=game]").select_option("fysigunkus")
    expect(page.get_by_label("Opponents")).to_be_visible()
    assert button.evaluate("button => button === document.activeElement")


def test_nothing_hidden_reaches_the_browser_early(frames, visit):
    page = visit("play")
    expect(page.get_by_text(FASPEEL.rules_in_brief[1])).to_be_visible()
    deal(page)  # the form, which lists every meme, is not sent again after this
    assert not any(re.search(r"(share|guard|edge|spoil)/[a-z]+/", str(frame)) for frame in frames)
    frames.clear()
    deal(page)
    early = play_out(page, frames)
    told = page.get_by_role("region", name="Whom you played").locator("li b")
    expect(told).to_have_count(len(FASPEEL.loci))
    assert not memes_in(early[-1], FASPEEL)
    assert memes_in(frames, FASPEEL) >= set(told.all_inner_texts())

    # The Secret is known from the person's Bump until the computer's next shuffle, and at no other time.
    is_known, hidden = False, 0
    for older, newer in pairwise([[], *early]):
        (turn,) = objects_with("latest", arrived := newer[len(older) :])
        for words in (line["words"] for line in turn["latest"]):
            assert not re.search(r"computer (shuffles|stacks).*Secret", words)
            is_known = words.startswith("You bump") or (is_known and "computer shuffles" not in words)
        for scene in objects_with("seats", arrived):
            secrets = [piece["face"] for piece in scene["seats"][1] if piece["label"] == "Secret"]
            assert is_known or not any(secrets)
            hidden += secrets == [""]
    assert hidden

    deal(page, game="fysigunkus")
    frames.clear()
    deal(page)
    for _ in range(2):
        choose(page)
    assert not memes_in(frames, FYSIGUNKUS)
    scenes = objects_with("seats", frames)
    assert len(scenes) == 3
    for scene in scenes:
        own, *others = (
            [piece["face"] for piece in seat if piece["label"] == "hand"] for seat in scene["seats"]
        )
        assert all(own)
        assert len(others) == 2
        assert all(hand and not any(hand) for hand in others)


def test_an_agent_a_chosen_strategy_and_the_hard_player(visit):
    page = visit(TWO_KINDS)
    told = page.get_by_role("region", name="Whom you played")
    page.locator("[name=against]").select_option("agent")
    page.locator("[name=agents]").fill("<b>20")
    page.get_by_role("button", name="New game").click()
    expect(page.locator(".message")).to_contain_text("no agent '<b>20'. Agents are numbered from 0 to 19.")

    page.locator("[name=agents]").fill("19")
    deal(page)
    play_out(page)
    expect(told).to_contain_text("The computer (Agent 19), of the Nickels, at step 0, towards kin")
    expect(told.locator("li b")).to_have_text(["edge", "bluff", "ignore", "straight"])
    expect(told).to_contain_text("pays the Cover no attention")

    deal(page, against="chosen", faspeel_aim="share", faspeel_trust="ignore")
    play_out(page)
    expect(told.locator("li b")).to_have_text(["share", "honest", "ignore", "straight"])

    deal(page, against="hard")
    choose(page)
    expect(page.locator(".game .choices button").first).to_be_focused()
    page.locator("[name=game]").select_option("fysigunkus")
    expect(page.locator("[name=against] option[value=hard]")).to_have_count(0)


def test_opponents_from_python():
    simulation = Simulation(Parameters(agents=20, seed=1, start="share/honest/believe+edge/bluff/doubt"))
    kin, stranger = (
        from_society(simulation, FASPEEL, ["Agent 3"], audience=a)[0] for a in ("kin", "stranger")
    )
    assert (kin.name, FASPEEL.write(kin.strategy)) == ("Agent 3", "share/honest/believe")
    assert FASPEEL.write(stranger.strategy) == "edge/bluff/doubt"
    assert len({one.name for one in from_society(simulation, FASPEEL, ["3"], 20)}) == 20
    with pytest.raises(InputError, match="do not play Fysigunkus"):
        from_society(simulation, FYSIGUNKUS)
    assert all(FASPEEL.write(one.strategy).count("/") == 2 for one in by_lot(FASPEEL, 50))
