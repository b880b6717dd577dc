"""The stepper, the play table and the exported page."""

from playwright.sync_api import expect

import taulinor

from .test_editor import MARKUP, save_as


def test_a_lesson_is_done_annotated_saved_and_reopened(lab):
    lab.open("03-step-through-turns.ipynb")
    caption = lab.find(".tl-caption")
    lab.press("open", "11-last-standing")
    lab.press("step", "action 1")
    expect(caption).to_contain_text("their last cheap card")
    for part in (".tl-title", ".tl-board svg", ".tl-tray"):
        expect(lab.find(part).first).to_be_in_viewport(ratio=0.99)
    lab.page.keyboard.press("ArrowDown")
    expect(caption).to_contain_text("Your turn")
    lab.page.mouse.move(*lab.middle("g5"))
    expect(lab.find(".tl-peek").locator("visible=true")).to_have_count(1)
    for field in ("f6", "h6"):
        lab.click(field)
    expect(caption).to_contain_text("may no longer move up")
    lab.press("try-again")
    for field in ("g5", "h5", "f6", "h6", "h5", "h6"):
        lab.click(field)
    expect(lab.button("page", "lessons")).to_have_text("Lessons 1/16")
    lab.press("step", "action 1")
    expect(caption.locator("p").first).to_have_text("Tauredar win as the last side standing.")

    lab.page.keyboard.press("Home")
    lab.press("page", "moves")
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
    expect(lab.find(".tl-comment")).to_have_text(MARKUP)  # and at the same place

    with lab.page.expect_download() as download:
        lab.find('select[name="export"]').select_option(label="This turn as a figure (SVG)")
    assert 'data-number="1"' in download.value.path().read_text("utf-8")
    with lab.page.expect_download() as download:
        lab.choose("export", "export")
    download.value.save_as(lab.folder / "exported.html")
    page, requests = lab.page.context.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((lab.folder / "exported.html").as_uri())
    page.keyboard.press("ArrowRight")
    page.get_by_text("◀ Back").click()
    page.get_by_text("Or: ").click()
    expect(page.locator(".tl-comment")).to_have_text(MARKUP)
    expect(page.locator('[data-arrow="c1 e1"]')).to_be_attached()
    assert len(requests) == 1
    page.locator(".tl-log button", has_text="Set-up").click()
    expect(page.locator(".tl-caption")).to_contain_text("are to play")


def test_a_game_is_reviewed_and_a_position_set_up_and_analysed(lab):
    # Tauredar throw away a won game by stepping off their power field.
    board = taulinor.Board.from_map("NW P - P SE")
    rules = taulinor.load_rules().changed(settings={"start_gold": 30})
    seats, decks = {"NW": "Tauredar", "SE": "Smaudim"}, {"NW": ["tau-macil"], "SE": ["smau-dnag"]}
    game = taulinor.Game(board, rules, seats, decks=decks)
    turns = "recruit tau-macil a1,move a1 b1,end,recruit smau-dnag e1,move e1 d1,end"
    for action in f"{turns},move b1 a1,end,end,end".split(","):
        game.play(action)
    game.save(lab.folder / "blunder.game", overwrite=True)
    lab.open_code("from taulinor.widgets import Stepper\nStepper('blunder.game')")
    caption = lab.find(".tl-caption")
    lab.press("find-mistakes")
    lab.find('[data-do="mistake"]', has_text="Round 2, Tauredar").click()
    expect(caption).to_contain_text("moves from b1 to a1")
    expect(lab.find(".tl-branch", has_text="End the turn")).to_be_visible()
    lab.find(".tl-chances svg").click(position={"x": 2, "y": 30})
    expect(caption).to_contain_text("Round 1 · Tauredar")
    lab.page.keyboard.press("End")
    lab.press("step", "action -1")
    lab.press("autoplay")
    expect(caption).to_contain_text("Smaudim win")

    # Now the sword can stop that win.
    lab.press("page", "setup")
    lab.choose("other board", "standard")
    lab.press("setup-clear")
    for corner, card, field in (("SE", "smau-dorjar", "e5"), ("NW", "tau-macil", "e3")):
        lab.press("setup-corner", corner)
        lab.press("setup-tool", card)
        lab.click(field)
    lab.press("setup-turn")
    lab.press("setup-tool", "wound")
    lab.click("e5")
    lab.press("page", "moves")
    lab.press("best-turn")
    expect(lab.find(".tl-advised").first).to_contain_text("Stops the win by gold. Kills the Dorjar")
    expect(lab.find('[data-arrow$=" e5"]')).to_be_attached()
    lab.press("odds")
    expect(lab.find(".tl-story")).to_contain_text("From here, ")


def test_a_game_against_a_bot_is_played_to_its_end_by_clicks(lab):
    rules = taulinor.load_rules().changed(settings={"gold_needed": 2})  # for a short game
    rules.save(lab.folder / "short.toml", overwrite=True)
    lab.open_code("from taulinor.widgets import PlayTable\nPlayTable('duel', 'short.toml', seed=1)")
    lab.choose("SE", "person")
    lab.press("start")
    lab.press("hand-over")
    lab.double_click("end-turn")
    expect(lab.find(".tl-caption")).to_contain_text("Pass the screen to Smaudim")
    expect(lab.find(".tl-printed")).to_have_count(0)
    lab.double_click("hand-over")
    expect(lab.find(".tl-caption")).to_contain_text("Round 1, Smaudim")
    lab.press("new")

    lab.choose("SE", "basic")
    lab.press("start")
    expect(lab.find('[data-player="SE"] .tl-back')).to_have_count(4)
    lab.find('[data-do="card"][data-arg="tau-macil"]').first.click()
    lab.click("d4")
    expect(lab.find(".tl-refusal")).to_contain_text("and d4 lies outside it")

    lab.press("hint")
    lab.press("play-advice")
    expect(lab.find(".tl-caption")).to_contain_text("Round 2")
    lab.press("take-back")
    expect(lab.find(".tl-caption")).to_contain_text("Round 1")
    lab.press("new")

    # The same game runs here, so that a bot can tell the test what to click.
    lab.press("start")
    game = taulinor.Game("duel", rules, {"NW": "Tauredar", "SE": "Smaudim"}, seed=1)
    bots = {"NW": taulinor.load_bot("heuristic", 1), "SE": taulinor.load_bot("basic", 1)}
    while not game.ending:
        mine = game.turn == "NW"
        for action in bots[game.turn].plan_turn(game):
            game.play(action)
            if mine:
                click_through(lab, action)
    expect(lab.find(".tl-caption")).to_contain_text(f"{game.seats[game.winners[0]]} win")
    expect(lab.find(".tl-log [aria-current]")).to_be_in_viewport()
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
