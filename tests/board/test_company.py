"""The GM, players and spectators at one game, each by his own keys."""

import pytest

from core.language.language import Language
from core.model.seats import seats
from core.session.access import Access
from core.session.session import Session
from tests.board.conftest import BATTLE
from tui.board import following, pings
from tui.board.controls.routing import Controls
from tui.board.dialogs.amend import open_step
from tui.board.marks import marks_for
from tui.board.model import Board
from tui.board.scene.card import gist
from tui.board.scene.footer import footer
from tui.board.scene.header import header
from tui.board.scene.pictures import Pictures
from tui.board.scene.prompt import prompt
from tui.board.scene.viewport import Frame
from tui.board.settings import Settings
from tui.draw.picture import Appearance
from tui.draw.theme import load_theme
from tui.export.news import news_of
from tui.hosting.seat.buttons import buttons
from tui.kit.dialog import Key
from tui.kit.frame import Box, Panel
from tui.kit.keyboard import key_of

PLAYERS = 'players.ann = { side = "blue", owns = ["ada"] }\nplayers.bob = { side = "blue", owns = ["p1"] }\n'


class Hosting:
    """As much of a hosted table as the board asks for."""

    fingerprint = "SHA256:" + "f" * 43

    def __init__(self):
        self.table, self.here, self.words = self, {"gm": 1, "ann": 1, "public": 2}, {}

    def present(self):
        return self.here

    def drop(self, seat):
        del self.here[seat]

    def renew(self, seat):
        self.words[seat] = "n" * 32

    def invitation_lines(self, seat):
        word = self.words.get(seat, seat.ljust(32, "s"))
        return [f"ssh -p 2222 {word}@127.0.0.1", f"http://127.0.0.1:8080/#{word}"]


class Desk:
    """A board and its host, with no terminal."""

    def __init__(self, session, seat):
        self.settings, self.left, self.copied = Settings(), False, ""
        self.board = Board(Access(session, seats(session.game)[seat]), Appearance(load_theme("dark"), Language("en")))
        self.controls = Controls(self.board, self)
        self.pictures = Pictures(self.controls)
        self.board.watch(self.paint)

    def set_appearance(self, look):
        self.look = look

    def leave(self, *, to_start):
        self.left = True

    def copy_to_clipboard(self, text):
        self.copied = text

    def start_hosting(self):
        self.board.join_table(Hosting())
        self.controls.table.open_table()

    def keys(self, names):
        for name in names.split():
            self.controls.press(key_of(name, name if len(name) == 1 else None))

    def line(self, text):
        for character in text:
            self.controls.press(Key("space" if character == " " else character, character))
        self.keys("enter")

    def paint(self):
        return "\n".join([self.header, self.pane("grid"), self.pane("log"), self.prompt, self.footer, self.dialog])

    def pane(self, name, width=76, height=18):
        return text_of(self.pictures.draw(name, Frame(Panel(Box(0, 0, width + 2, height), []), height)).lines)

    header = property(lambda self: text_of(header(self.board, 80).lines))
    prompt = property(lambda self: text_of(prompt(self.controls, 78, gist(self.controls, 78))))
    footer = property(lambda self: text_of([footer(self.controls, 79)[0]]))
    dialog = property(lambda self: text_of(self.board.dialog.draw(76, 18)) if self.board.dialog else "")


def text_of(lines):
    return "\n".join("".join(segment.text for segment in line) for line in lines)


@pytest.fixture
def session(tmp_path):
    (tmp_path / "yard.toml").write_text(PLAYERS + BATTLE, "utf-8")
    with Session.start(tmp_path / "yard.toml", None, seed=1) as session:
        session.do("gm", "start blue")
        yield session


@pytest.fixture
def gm(session):
    return Desk(session, "gm")


@pytest.fixture
def ann(session):
    return Desk(session, "ann")


def at(session, figure):
    return str(session.game.figures[figure].cell)


def test_an_order_waits_with_its_preview_for_one_key(session, gm, ann):
    ann.keys("m right right enter")
    assert at(session, "ada") == "A1"
    assert "Waiting for the GM: move ada C1" in ann.prompt
    assert "From ann:" in gm.prompt
    assert "Y approve  X reject" in gm.footer
    assert str(marks_for(gm.board, "grid").preview.path[-1]) == "C1"
    gm.keys("Y")
    assert at(session, "ada") == str(gm.board.selection.cursor) == "C1"
    assert "Waiting" not in ann.prompt
    assert "ann orders “move ada C1”" in ann.pane("log")


def test_a_request_gives_way_to_its_approval_in_the_log_and_in_a_post(session, gm):
    blue = Desk(session, "blue")
    blue.keys("m right enter c")
    gm.keys("Y")
    news = news_of(session.game, [*session.log()], "blue", 0)
    post = " ".join(Language("en").word(each.headline) for each in news.passages)
    for told in (gm.pane("log"), blue.pane("log"), post):
        assert (told.count("“move ada B1”"), told.count("asks for “crouch ada”")) == (1, 1)
    gm.keys("u")
    assert "asks for “move ada B1”" in blue.pane("log")


def test_a_short_log_has_a_turns_heading_only_when_nothing_else_has_happened(session, gm):
    assert "Round 1" in gm.pane("log", height=3)
    for line in ("crouch ada", "next"):
        session.do("gm", line)
    for told in (gm.pane("log", height=3), text_of(gm.pictures.news(76))):
        assert told.strip() == "Ada crouches"


def test_the_queue_lists_every_order_and_a_rejection_is_told(session, gm, ann):
    ann.keys("m right enter c")
    gm.keys("Q")
    assert "ann: move ada B1" in gm.dialog
    assert "ann: crouch ada" in gm.dialog
    gm.keys("down n y")
    assert (at(session, "ada"), session.game.figures["ada"].posture) == ("B1", "standing")
    assert not gm.dialog
    assert "The GM turns down “crouch ada”" in ann.pane("log")


def test_anothers_step_leaves_what_the_gm_has_in_hand(session, gm, ann):
    session.do("gm", "set table.orders direct")
    gm.keys("tab m right")
    ann.keys("m right enter")
    gm.keys("right enter")
    assert (at(session, "ada"), at(session, "p1")) == ("B1", "C3")
    gm.keys(": r o")
    ann.keys("c")
    assert gm.footer.startswith(":ro")


def test_an_order_that_is_not_shown_is_not_approved(session, gm, ann):
    gm.keys("tab m")
    ann.keys("m right enter")
    assert "1 order waits" in gm.header
    gm.keys("Y")
    assert at(session, "ada") == "A1"


def test_a_player_is_offered_only_what_is_his(ann):
    ann.keys("enter /")
    listed = {item.alias for item in ann.board.dialog.items}
    assert {"move", "roll"} <= listed
    assert not listed & {"undo", "set", "dice", "damage", "next", "aftermath", "approve"}
    ann.keys("escape : u n d tab")
    assert ann.footer.strip() == ":und"
    ann.keys("escape :")
    ann.controls.press(Key("", "move "))
    ann.keys("tab")
    assert ann.footer.strip() == ":move ada"
    ann.keys("escape a o")
    assert "mod" not in [field.param.name for field in ann.board.dialog.fields]
    ann.keys("escape escape down down m")
    assert "not yours" in ann.prompt
    ann.keys("V @ G escape escape")
    assert (ann.board.side, ann.board.table, ann.left) == ("blue", None, False)


def test_a_player_leaves_nothing_on_the_host(ann, tmp_path, monkeypatch):
    monkeypatch.setattr("tui.board.settings.home", lambda: tmp_path / "home")
    ann.line(":roll d6")
    assert "saved" not in ann.header
    ann.keys("T L q")
    assert (ann.look.lang.code, ann.left) == ("ru", True)
    assert not (tmp_path / "home").exists()


def test_the_picture_follows_the_action_unless_he_has_just_looked_round(session, ann, monkeypatch):
    session.do("gm", "move p1 C3")
    assert (str(ann.board.selection.cursor), ann.board.selection.selected) == ("C3", "ada")
    ann.keys("down")
    session.do("gm", "move p1 D3")
    assert str(ann.board.selection.cursor) == "C4"
    monkeypatch.setattr(following, "monotonic", lambda: float("inf"))
    session.do("gm", "move p1 E3")
    assert str(ann.board.selection.cursor) == "E3"


def test_a_ping_is_marked_for_a_while_and_speech_is_logged(gm, ann, monkeypatch):
    ann.keys("right down ! '")
    ann.line("over [b]here")
    assert "◎" in gm.pane("grid")
    assert "B2" in gm.pane("log")
    assert "over [b]here" in gm.pane("log")
    monkeypatch.setattr(pings, "monotonic", lambda: float("inf"))
    gm.board.poll()
    assert "◎" not in gm.pane("grid")


def test_a_pings_label_reaches_only_those_who_get_the_ping(session, gm, ann):
    red = Desk(session, "red")
    ann.line(":ping B2 a [b]trap?")
    assert "◎" in gm.pane("grid")
    assert "points at B2: a [b]trap?" in gm.pane("log")
    assert "trap?" not in red.paint()


def test_the_gm_tells_one_seat(session, gm, ann):
    red = Desk(session, "red")
    gm.keys("W up up enter")
    gm.line("a draught")
    assert "a draught" in ann.pane("log")
    assert "a draught" not in red.paint()


def test_a_question_goes_to_the_heros_player(session, gm, ann):
    watcher = Desk(session, "bob")
    gm.line(":damage ada 14")
    assert "y yes" in ann.footer
    assert "Waiting for an answer from: ann" in watcher.prompt
    assert "y yes" not in watcher.footer
    ann.keys("n")
    assert not gm.board.view.question


def test_a_spectator_only_watches(session):
    watcher, before = Desk(session, "public"), session.game
    watcher.keys("m right enter escape ! ' : R u Y n")
    watcher.controls.press(Key("", "roll d6"))
    assert not watcher.board.busy
    assert session.game is before


def test_invitations_are_hidden_until_asked_for(gm):
    gm.keys("@ down down")
    assert "3 at the table" in gm.header
    assert Hosting.fingerprint in gm.dialog
    assert "sssss" not in gm.paint()
    lines = gm.board.table.invitation_lines("ann")
    gm.keys("c enter")
    assert gm.copied.splitlines() == lines
    assert set(lines) <= set(gm.dialog.splitlines())
    gm.keys("enter d r")
    assert "2 at the table" in gm.header
    assert not gm.board.table.words
    gm.keys("r")
    assert [*gm.board.table.words] == ["ann"]


def test_a_zone_is_pinged_and_a_waiting_march_is_drawn_from_its_squad(war):
    with Session.start(war, None, seed=1) as session:
        gm, south = Desk(session, "gm"), Desk(session, "south")
        south.keys("! m up enter")
        assert "◎" in gm.pane("zones")
        assert "From Southrons: › march levy field" in gm.prompt
        assert (marks_for(gm.board, "war").selected, marks_for(gm.board, "war").cursor) == ("levy", "field")
        south.keys("Q n")
        assert "From Southrons" not in gm.prompt


def test_teammates_see_each_others_waiting_orders_and_the_enemy_does_not(session, ann):
    bob, red = Desk(session, "bob"), Desk(session, "red")
    heard = bob.board.news.heard
    ann.keys("c")
    assert "Your teammates have ordered: crouch ada" in bob.prompt
    assert bob.board.news.heard > heard
    assert "crouch ada" not in red.prompt
    assert "teammates" not in ann.prompt


def test_an_approved_order_selects_its_piece(gm, ann):
    gm.keys("tab")
    ann.keys("c")
    gm.keys("Y")
    assert gm.board.selection.selected == "ada"


def test_the_gms_habitual_keys_do_not_answer_for_a_player_who_is_there(session, gm):
    gm.board.join_table(Hosting())
    gm.line(":damage ada 14")
    gm.keys("n y A")
    assert gm.board.view.question.kind == "soak"
    assert "This is for ann to answer" in gm.prompt
    gm.board.table.drop("ann")
    gm.keys("n")
    assert session.game.heroes["ada"].wounds == 2


def test_a_players_move_and_shot_are_approved_by_one_key(session, gm, ann):
    ann.keys("m right right")
    assert "; and then" in ann.footer
    ann.keys("; enter")
    assert len(gm.board.access.proposals()) == 1
    assert "hit" in gm.prompt
    gm.keys("Y")
    assert (at(session, "ada"), session.game.figures["ada"].turn.actions) == ("C1", 1)


def test_the_gm_sees_who_is_ready_until_the_turn_ends(session, gm, ann):
    red = Desk(session, "red")
    assert "Y ready" in ann.footer
    ann.keys("Y")
    assert "ready: ann" in gm.header
    assert "ready: ann" in Desk(session, "gm").header
    assert "ready" not in red.header + red.pane("log")
    ann.keys("Y")
    assert "ready" not in gm.header
    ann.keys("Y")
    gm.keys("n")
    assert "ready" not in gm.header + ann.header
    gm.keys("u")
    assert "ready: ann" in gm.header


def test_a_waiting_order_that_has_become_impossible_tells_its_player(session, gm, ann):
    ann.line(":move ada C1; shoot ada g2")
    assert "no longer" not in ann.prompt
    session.do("gm", "place p1 C1")
    assert "can no longer be done" in ann.prompt
    assert "C1" in ann.prompt.partition("done:")[2]
    session.do("gm", "undo")
    assert "no longer" not in ann.prompt


def test_a_phone_has_buttons_for_a_further_part_and_for_being_ready(ann):
    assert ("Ready", "Y", "") in buttons(ann.controls, playing=False)
    ann.keys("m right")
    assert ("And then", ";", "") in buttons(ann.controls, playing=False)


def test_a_long_post_is_copied_part_by_part(session, gm):
    for n in range(12):
        session.do("gm", f"say {n} {'Hark! ' * 45}")
    gm.keys("<")
    copied = [gm.copied]
    while f"Part {len(copied) + 1}" in gm.dialog:
        gm.keys("enter")
        copied.append(gm.copied)
    assert len(copied) > 1
    assert max(map(len, copied)) <= 2000
    assert "".join(copied).count("Hark!") == 12 * 45


def test_a_waiting_order_names_figures_as_the_map_does(session, gm, ann):
    session.do("gm", "set figures.p1.name Pikeman")
    session.do("bob", "prone p1")
    assert "prone Pikeman-11" in gm.prompt
    assert "prone Pikeman-11" in ann.prompt
    assert "“prone Pikeman-11”" in gm.pane("log")
    session.do("gm", "prone Pikeman-11")


def test_amending_an_approval_offers_the_order(session, gm, ann):
    ann.keys("m right right enter")
    gm.keys("Y")
    open_step(gm.board, session.game.save.step)
    assert gm.board.dialog.editor.text == "move ada @C1"
    gm.keys("backspace backspace B 1 enter")
    assert at(session, "ada") == "B1"
