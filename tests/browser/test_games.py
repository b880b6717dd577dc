"""The stepper, the play table and the exported page."""

from playwright.sync_api import expect

import taulinor

from .test_editor import MARKUP, save_as


def test_an_example_is_stepped_annotated_saved_and_reopened(lab):
    lab.open("04-example-turns.ipynb")
    caption = lab.find(".tl-caption")
    expect(caption).to_contain_text("Set-up")
    lab.press("step", "action 1")
    expect(caption).to_contain_text("A. Victory check")
    lab.page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("B. Income")
    for part in (".tl-title", ".tl-board svg", ".tl-graph"):
        expect(lab.find(part)).to_be_in_viewport(ratio=0.99)

    lab.press("end-turn")
    expect(lab.find(".tl-branch")).to_have_count(1)
    lab.press("page", "notes")
    lab.find("textarea").fill(MARKUP)
    lab.press("mark", "?")
    expect(lab.find(".tl-comment")).to_have_text(MARKUP)
    lab.drag("c1", "e1")
    expect(lab.find('[data-arrow="c1 e1"]')).to_be_attached()
    save_as(lab, "My notes")
    expect(lab.find(".tl-notice")).to_contain_text("Saved as my-notes.game")
    path = lab.folder / "games" / "my-notes.game"
    variation = taulinor.load_record(path).root.children[-1]
    assert (str(variation.action), variation.mark, variation.comment) == ("end", "?", MARKUP)
    assert variation.arrows == (("c1", "e1"),)
    lab.find("textarea").press_sequentially("Look!")
    lab.page.keyboard.press("Control+s")
    expect(lab.find(".tl-notice")).to_contain_text("Saved as my-notes.game")
    lab.settle()
    assert "Look!" in path.read_text("utf-8")
    lab.find("textarea").fill(MARKUP)
    lab.press("save")

    lab.restart_and_run()
    expect(lab.find(".tl-title")).to_have_text("My notes · my-notes.game")
    lab.find(".tl-branch", has_text="end?").click()
    expect(lab.find(".tl-comment")).to_have_text(MARKUP)

    with lab.page.expect_download() as download:
        lab.press("export")
    download.value.save_as(lab.folder / "exported.html")
    page, requests = lab.page.context.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((lab.folder / "exported.html").as_uri())
    page.keyboard.press("ArrowRight")
    page.get_by_text("Next ▶").click()
    page.get_by_text("Variation: end").click()
    expect(page.locator(".tl-comment")).to_have_text(MARKUP)
    expect(page.locator('[data-arrow="c1 e1"]')).to_be_attached()
    assert len(requests) == 1


def test_a_turning_point_is_clickable_and_autoplay_moves_on(lab):
    # In round 2, NW throws away a won game by stepping off the only power field.
    board = taulinor.Board.from_map("NW P - SE P")
    warriors = {
        "b1": {"owner": "NW", "card": "tau-macil"},
        "e1": {"owner": "SE", "card": "smau-dnag"},
    }
    players = {"NW": {"gold": 30, "was_rich": True}, "SE": {"gold": 30}}
    position = {"round": 2, "phase": "recruit", "warriors": warriors, "players": players}
    game = taulinor.Game(board, "standard", {"NW": "Tauredar", "SE": "Smaudim"}, position=position)
    for action in ("move b1 a1", "end", "end", "end"):
        game.play(action)
    game.save(lab.folder / "blunder.game", overwrite=True)
    lab.open_code("from taulinor.widgets import Stepper\nStepper('blunder.game')")
    lab.press("step", "turn 1")
    expect(lab.find(".tl-caption")).to_contain_text("Smaudim (SE) · A. Victory check")
    lab.find("[data-turning-point]").click()
    expect(lab.find(".tl-caption")).to_contain_text("Set-up")
    lab.press("autoplay")
    expect(lab.find(".tl-caption")).to_contain_text("Smaudim win")


def test_a_game_against_a_bot_is_played_to_its_end_by_clicks(lab):
    lab.open_code("from taulinor.widgets import PlayTable\nPlayTable('duel', seed=1)")
    lab.choose("SE", "person")
    lab.press("start")
    lab.press("hand-over")
    lab.double_click("end-turn")
    expect(lab.find(".tl-caption")).to_contain_text("Pass the screen to Smaudim")
    expect(lab.find(".tl-card")).to_have_count(0)
    lab.double_click("hand-over")
    expect(lab.find(".tl-caption")).to_contain_text("Round 1, Smaudim")
    lab.press("new")

    lab.choose("SE", "random")
    lab.press("start")
    expect(lab.find('[data-player="SE"] .tl-hand')).to_have_text("4 cards in hand")
    lab.find('[data-do="card"][data-arg="tau-macil"]').first.click()
    lab.click("d4")
    expect(lab.find(".tl-refusal")).to_contain_text("recruit only in their own corner")

    # The same game runs here, so that a bot can tell the test what to click.
    game = taulinor.Game("duel", "standard", {"NW": "Tauredar", "SE": "Smaudim"}, seed=1)
    bots = {"NW": taulinor.load_bot("heuristic", 1), "SE": taulinor.load_bot("random", 1)}
    lab.press("hint")
    expect(lab.find(".tl-caption")).to_contain_text("Hint: the search bot would recruit")
    while not game.ending:
        mine = game.turn == "NW"
        for action in bots[game.turn].plan_turn(game):
            game.play(action)
            if mine:
                click_through(lab, action)
    expect(lab.find(".tl-caption")).to_contain_text("Tauredar win")
    save_as(lab, "won")
    expect(lab.find(".tl-notice")).to_contain_text("Saved")
    assert taulinor.load_record(lab.folder / "games/won.game").game().history == game.history


def click_through(lab, action):
    if action.verb == "end":
        lab.press("end-turn")
        return
    if action.verb == "recruit":
        lab.press("card", action.subject)
    else:
        lab.click(action.subject)
    lab.click(action.target)
