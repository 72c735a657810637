"""What the room hears."""

from pathlib import Path

from playwright.sync_api import expect

from tableside.follow.events import Alert
from tests.browser.visitors import TV, barriers, show, sign_in, tap
from tests.referee.nights import moves
from tests.support.night_routes import do, start
from tests.support.rig import BOARD, Host

LEVELS = [{"minutes": "2", "small_blind": str(n), "big_blind": str(2 * n)} for n in (100, 200, 0, 300)]
HEARD = """async (count) => {
    for (let n = 0; n < 3000 && heard.length < count; n++) await new Promise((go) => setTimeout(go, 20));
    return heard.splice(0);
}"""


class Listener:
    def __init__(self, page, url):
        self.page = page
        page.add_init_script(path=Path(__file__).with_name("ears.js"))
        page.goto(url)
        expect(page.get_by_role("group", name="Board")).to_be_attached()

    def click(self):
        with self.page.expect_response("**/api/sound?screen=*"):
            self.page.mouse.click(1, 1)

    def hears(self, count):
        """All since last asked, once there are this many."""
        return self.page.evaluate(HEARD, count)


def alert(rig, kind):
    rig.do(lambda table: table.state.show(table.play.after(Alert(kind, f"It is a {kind}."))))


def test_an_evening_is_sounded_and_spoken_by_one_screen(page, screens, served):
    rig = served()
    host = Host(rig)
    start(host, "tournament", ["Ann", "Bo"], mode="full", tournament={"levels": LEVELS})
    tv, other = (Listener(each, f"{rig.url}/tv") for each in (screens(TV), page))
    expect(tv.page.get_by_text("Click or press a key for sound")).to_be_visible()
    tv.click()
    expect(tv.page.get_by_text("for sound")).to_be_hidden()
    other.click()
    tunes = set()

    def says(words):
        tune, said = tv.hears(2)
        assert said == f"local: {words}"
        tunes.add(tune)

    alert(rig, "missed-burn")
    says("Missed burn")
    rig.do(lambda table: moves(table, f"{table.play.action.to_act[0]} fold"))
    says(f"{next(iter(rig.state['shares']))} wins")
    host.act("next")

    do(host, "clock", running=True)
    expect(tv.page.get_by_text("paused")).to_be_hidden()
    rig.wait(70)
    says("One minute left in the level")
    rig.wait(51)
    says("Blinds are 200, 400")
    assert len(tunes) == 4

    rig.do(lambda table: moves(table, f"{table.play.action.to_act[0]} call"))
    while (turn := rig.state["turn"])["kind"] == "bet":
        host.act("move", player=turn["players"][0], move="check")
    show(rig, {None: "8c 8d Kh 4s 2c", "Ann": "Ks Kd", "Bo": "As Qd"})
    says("Ann wins, full house, kings full of eights")
    assert len(tunes) == 4
    assert other.hears(0) == []

    tv.page.reload()
    tv.click()
    alert(rig, "exposed-card")
    says("Exposed card")  # And not the winner again.


def test_a_question_is_read_out_and_the_host_chooses_how_much_and_where(page, screens, served):
    rig = served("Ann", "Bo")
    sign_in(page, rig.url)
    phone, tv = Listener(page, rig.url), Listener(screens(TV), f"{rig.url}/tv")
    tv.click()
    rig.deal(BOARD, "9d/6d 9h", "Kc Qh")
    question, said = tv.hears(2)
    assert "the 9 of diamonds or the 6 of diamonds" in said

    def choose(label):
        tap(page, label)
        expect(page.get_by_role("button", name=label)).to_have_attribute("aria-pressed", "true")

    tap(page, "More", "Sound")
    expect(page.get_by_text("It plays on the TV.")).to_be_visible()
    assert barriers(page) == []
    choose("Only errors, questions and the clock")
    with tv.page.expect_response("**/api/sound?screen=*"):
        Host(rig).act("fix", slot=rig.state["questions"][0]["subject"], card="6d")
    alert(rig, "odd-back")
    [error] = tv.hears(1)
    assert error != question

    choose("Off")
    with tv.page.expect_response("**/api/sound?screen=*"):
        alert(rig, "wrong-card-count")
    choose("Sounds and voice")
    choose("Play it on this device")
    page.evaluate("window.noLocalVoice = true")
    alert(rig, "exposed-card")
    assert phone.hears(1) == [error]
    page.wait_for_timeout(600)  # The voice would come after the tune.
    assert phone.hears(0) == tv.hears(0) == []
