import json
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from memetics import InputError, Parameters, Simulation
from memetics.engines.opponents import by_lot, from_society
from memetics.games import games_named
from memetics.games.interface import Piece, Scene, Square
from memetics.viz.dashboard.kit import drawable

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


@pytest.fixture
def sit(visit):
    """Opens the page with a game dealt, for someone who wants no motion."""

    def open_game(address="play", **options):
        page = visit(address, **options)
        page.emulate_media(reduced_motion="reduce")
        page.locator(".game .choices button").first.wait_for()
        return page

    return open_game


def press(page, button):
    """Press a button, and wait for the next position."""
    choices = page.locator(".game .choices")
    turn = choices.get_attribute("data-turn")
    button.press("Enter")
    expect(choices).not_to_have_attribute("data-turn", turn)


def choose(page):
    eager = page.locator(".game .choices :is([value=bump], [value=near])")
    press(page, (eager if eager.count() else page.locator(".game .choices .button")).first)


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


def test_nothing_hidden_reaches_the_browser_early(frames, sit):
    page = sit()
    expect(page.get_by_text(FASPEEL.rules_in_brief[1])).to_be_visible()
    assert not any(re.search(r"(share|guard|edge|spoil)/[a-z]+/", str(frame)) for frame in frames)
    frames.clear()  # of the form, which lists every meme
    deal(page)
    early = play_out(page, frames)
    told = page.get_by_role("region", name="Whom you played").locator("li b")
    expect(told).to_have_count(len(FASPEEL.loci))
    assert not memes_in(early[-1], FASPEEL)
    assert memes_in(frames, FASPEEL) >= set(told.all_inner_texts())

    # The Secret is known from the person's Bump until the computer's next shuffle, and at no other time.
    is_known, hidden = False, 0
    for older, newer in pairwise([[], *early]):
        (turn,) = objects_with("latest", newer[len(older) :])
        for scene in turn["latest"]:
            words = scene["words"]
            assert not re.search(r"computer (shuffles|stacks).*Secret", words)
            is_known = words.startswith("You bump") or (is_known and "computer shuffles" not in words)
            secrets = [piece["face"] for piece in scene["seats"][1] if piece["label"] == "Secret"]
            assert is_known or not any(secrets)
            hidden += secrets == [""]
    assert hidden

    page.locator("[name=game]").select_option("fysigunkus")
    page.get_by_label("Length").wait_for()
    frames.clear()
    deal(page)
    for _ in range(2):
        choose(page)
    assert not memes_in(frames, FYSIGUNKUS)
    scenes = objects_with("scores", frames)
    assert len(scenes) >= 3
    for scene in scenes:
        own, *others = (
            [piece["face"] for piece in seat if piece["label"] == "hand"] for seat in scene["seats"]
        )
        assert all(own)
        assert len(others) == 2
        assert not any(face for hand in others for face in hand)
    assert all(len(seat) == 9 for seat in scenes[0]["seats"])


def test_an_agent_a_chosen_strategy_and_the_hard_player(sit):
    page = sit(TWO_KINDS)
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


def squares(page):
    """Where the pieces are drawn, as columns and rows of the board, by seat."""
    return page.locator(".game .squares").evaluate(
        """board => [...board.querySelectorAll(".piece")].map((piece) => {
            const [all, one] = [board, piece].map((element) => element.getBoundingClientRect());
            const columns = getComputedStyle(board).getPropertyValue("--columns");
            const offsets = [one.left - all.left, all.bottom - one.bottom];
            return offsets.map((offset) => Math.floor(offset * columns / all.width));
        })"""
    )


def test_a_guided_round_of_faspeel_by_keyboard(sit):
    page = sit()
    guide, own = page.get_by_role("status", name="Guide"), page.locator(".game .seat[data-seat='0']")
    deal(page, against="chosen")
    expect(guide).to_contain_text("make your Message")
    expect(page.locator(".game .seat.to-move .name")).to_have_text("You")
    assert squares(page) == [[0, 0], [1, 1]]
    expect(page.get_by_role("button", name="Turn the Cover, now heads")).to_be_focused()
    for key in ("Space", "Tab", "Space", "Space", "Tab"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_text("Stack Cover tails, Secret heads: a lie")
    press(page, page.locator(":focus"))
    expect(own.locator(".piece")).to_have_text(["T", "H"])

    page.get_by_role("button", name="Skip the guide").click()
    expect(guide).to_be_hidden()
    page.get_by_role("button", name="Guide me").click()
    expect(guide).to_contain_text("The Shows are")
    while page.locator(".game .choices button").count():
        (own_column, _), (other_column, _) = squares(page)
        assert (own_column == other_column) == bool(page.locator("[value=bump]").count())
        choose(page)
    assert page.evaluate("document.querySelector('.game .table').getAnimations({subtree: true}).length") == 0
    press(page, page.get_by_role("button", name="Play again"))
    expect(page.get_by_role("button", name="Turn the Cover")).to_be_focused()
    expect(guide).to_be_hidden()


def test_any_board_is_drawn_and_its_pieces_slide_and_thrust(sit):
    page = sit()
    page.emulate_media(reduced_motion="no-preference")

    def scene(knight, thrust=None):
        white = tuple(Piece("figure", "♞", "knight", square=square) for square in (knight, Square(6, 0)))
        black = (Piece("figure", "♚", "king", square=Square(4, 7)),)
        return drawable(Scene("", (white, black), (), board=(8, 8), thrust=thrust))

    moved = page.evaluate(
        """async (scenes) => {
            const table = (await import("/static/assets/table.js")).makeTable();
            document.querySelector(".game .table").replaceWith(table.element);
            scenes.forEach((scene, number) => table.show(scene, ["White", "Black"], number > 0));
            const slides = table.element.getAnimations({ subtree: true });
            slides.forEach((slide) => slide.finish());
            const far = (effect) => effect.getKeyframes().at(-2).translate;
            return Object.fromEntries(slides.map(({ effect }) => [effect.target.ariaLabel, far(effect)]));
        }""",
        [scene(Square(1, 0)), scene(Square(2, 2), thrust=(Square(6, 0), Square(7, 2)))],
    )
    assert moved == {"White, column 3, row 3": "-100% 200%", "White, column 7, row 1": "45% -90%"}
    assert squares(page) == [[2, 2], [6, 0], [4, 7]]


def test_a_short_game_is_dealt_in_view_on_a_phone_and_stops_at_a_rounds_end(sit):
    page = sit(viewport={"width": 390, "height": 600})
    page.locator("[name=game]").select_option("fysigunkus")
    expect(page.get_by_label("Length")).to_have_value("short")
    page.get_by_role("button", name="Skip the guide").click()
    page.get_by_role("button", name="New game").scroll_into_view_if_needed()
    deal(page)
    own = page.locator(".game .seat[data-seat='0']")
    expect(own).to_be_in_viewport()
    expect(page.locator(".game .choices :focus")).to_be_in_viewport(ratio=1)
    while not page.get_by_role("button", name="Next round").count():
        press(page, page.locator(":focus"))
    expect(page.locator(".game .status")).to_have_text("After round 1")
    expect(own.locator(".score")).to_have_text(str(own.get_by_role("img", name="held over").count()))
    choose(page)
    expect(page.locator(".game .status")).to_contain_text(re.compile("Round 2 of 3|After round 2"))


def test_a_game_and_the_form_outlast_a_reload(sit):
    page = sit()
    deal(page, game="fysigunkus", seats="3", length="full")
    for _ in range(3):
        choose(page)
    page.get_by_role("button", name="Skip the guide").click()
    page.get_by_role("button", name="Guide me").wait_for()
    before = page.locator(".game").inner_text()
    page.reload()
    expect(page.locator(".game")).to_have_text(before, use_inner_text=True)
    expect(page.get_by_label("Opponents")).to_have_value("3")
    choose(page)


def test_a_side_of_the_running_society_is_commanded(sit):
    page = sit("play?v=1&seed=3&agents=40&game=chess&board=5&target=2&start_a=spoil/babble/doubt")
    log, choices = page.get_by_role("region", name="What has happened"), page.locator(".game .choices")
    deal(page, society="1")
    expect(page.locator(".game .heading")).to_contain_text("You command agents of the Nickels")
    expect(page.get_by_role("button", name="Knight on b1")).to_be_visible()

    turn = choices.get_attribute("data-turn")
    page.get_by_role("button", name="Knight on b1").dblclick()
    goals = page.locator(".goal")
    assert goals.evaluate_all("goals => goals.map((goal) => goal.value)") == ["a3", "c3"]
    page.keyboard.press("Escape")
    expect(goals).to_have_count(0)
    for key in ("Enter", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_attribute("value", "c3")
    page.locator(":focus").dblclick()
    expect(choices).not_to_have_attribute("data-turn", turn)
    expect(log.get_by_text("The white knight on b1")).to_have_count(1)

    while not choices.locator("[value=play]").count():
        press(page, choices.locator("[value=auto]"))
    expect(choices.locator("[value=leave]")).to_contain_text("who plays share/honest/believe")
    press(page, choices.locator("[value=play]"))
    press(page, choices.locator(".arranging .button"))
    before = page.locator(".game").inner_text()
    page.reload()
    expect(page.locator(".game")).to_have_text(before, use_inner_text=True)

    while choices.locator("button").count():
        press(page, choices.locator("[value=auto], [value=delegate], [value=leave], [value=continue]").last)
    expect(log).to_contain_text(re.compile("You (won|lost|drew), with"))
    told = page.get_by_role("region", name="Whom you played")
    expect(told.locator("li b")).to_have_text(["spoil", "babble", "doubt", "straight"])
    expect(told.locator("li .muted")).to_have_text(["10 of 10"] * 4)


def test_opponents_from_python():
    simulation = Simulation(Parameters(agents=20, seed=1, start="share/honest/believe+edge/bluff/doubt"))
    kin, stranger = (
        from_society(simulation, FASPEEL, ["Agent 3"], audience=a)[0] for a in ("kin", "stranger")
    )
    assert (kin.name, FASPEEL.write(kin.strategy)) == ("Agent 3", "share/honest/believe")
    assert FASPEEL.write(stranger.strategy) == "edge/bluff/doubt"
    assert len({one.name for one in from_society(simulation, FASPEEL, ["3"], 20)}) == 20
    with pytest.raises(InputError, match="Agent 7 is named more than once"):
        from_society(simulation, FASPEEL, ["7", " agent 7"], 2)
    with pytest.raises(InputError, match="do not play Fysigunkus"):
        from_society(simulation, FYSIGUNKUS)
    assert all(FASPEEL.write(one.strategy).count("/") == 2 for one in by_lot(FASPEEL, 50))
