"""What is due is said in `status` and offered on the Table page, and goes once it is dealt with or overtaken."""

from contextlib import closing

import pytest

from ledger.app.app import App
from ledger.app.screen import whats_due

PARTY = """
add Brom --class fighter --hp 9 --wield sword
add Sly --class thief --hp 9 --wield dagger
"""


class Board:
    def __init__(self, gm):
        self.gm = gm

    def after(self, script):
        self.gm.play(script)
        with closing(App(str(self.gm.path))) as app:
            state = app.state()
        self.headline, self.next_up = whats_due.headline(state), whats_due.next_up(state)
        self.buttons = [*whats_due.that_are_due(state)]
        return [each.line for each in self.buttons]

    def tap(self):
        return self.after(self.buttons[0].line)

    def kinds(self, options=""):
        return [each["kind"] for each in self.gm.json(f"status {options}")["due"]]


@pytest.fixture
def board(gm):
    gm("init --rules bx")
    gm.play(PARTY)
    return Board(gm)


def test_one_foes_morale_leaves_the_check_due_for_the_rest(board):
    assert board.after("add orc --count 6 --hp 4 --morale 7\nround 5 2\nhurt orc1 9") == ["morale foes"]
    assert board.after("morale orc2 1 1") == ["morale orc3-6"]
    assert board.after("morale orc3-6 1 1") == []
    assert board.after("add ogre --hp 9 --morale 7") == []
    assert board.after("hurt orc5-6,ogre 9") == ["morale foes"]


def test_wandering_monsters_are_met_as_rolled_and_players_are_not_told(board):
    assert board.after('explore 2 --table "level 1" -d wandering=1 -d encounter=6') == ["meet goblin --count 2d4"]
    assert (board.headline, board.kinds(), board.kinds("--players")) == ("Wandering monsters", ["wandering"], [])
    assert board.next_up is None
    assert (board.tap(), board.headline) == ([], "A meeting")


def test_a_row_that_leaves_the_size_to_the_gm_opens_the_form(board):
    assert board.after('explore 2 --table "level 2" -d wandering=1 -d encounter=19') == ["meet"]
    assert "veteran" in board.buttons[0].label


def test_a_row_of_two_kinds_is_met_one_after_the_other(board):
    (board.gm.path.parent / "own.toml").write_text('[wandering]\ncave = "1: 2 orcs and 1 ogre; 2: 1 ghoul"\n')
    board.gm(["book", "load", board.gm.path.parent / "own.toml"])
    assert board.after("explore 2 --table cave -d wandering=1 -d encounter=1") == ["meet orcs --count 2"]
    assert board.tap() == ["meet ogre --count 1"]
    assert board.tap() == []


def test_wanderers_with_no_table_open_the_form_and_are_forgotten_as_time_passes(board):
    assert board.after("explore 2 -d wandering=1") == ["meet"] and board.buttons[0].opens_form
    assert (board.after("explore"), board.headline) == ([], "All is quiet")


def test_the_next_light_is_lit_by_someone_who_has_one(board):
    assert board.after("give brom 1 torch\ngive sly 1 torch\nlight brom\nwait 5 turns") == ["light Sly torch"]
    assert (board.after("wait 1 turn"), board.headline) == (["light Sly torch"], "In the dark")
    assert (board.tap(), board.headline) == ([], "All is quiet")
    assert board.after("wait 6 turns") == [""] and board.buttons[0].detail == "nothing left to light"
    assert board.after("rest night") == []


def test_a_light_that_is_put_out_is_not_missed(board):
    assert board.after("light brom\nlight brom out") == []


@pytest.mark.parametrize("fall", ["hurt brom 20", "mark brom asleep"])
def test_the_light_of_a_fallen_bearer_is_picked_up(board, fall):
    assert board.after(f"light brom\n{fall}") == ["pickup Sly torch"]
    assert board.tap() == []


def test_surprise_is_shown_until_its_round_is_over(board):
    assert board.after("add orc --hp 4\nsurprise 5 1") == ["round"]
    assert board.tap() == [""] and board.buttons[0].label == "Sitting out: orc"
    assert board.after("round 5 2") == []


@pytest.mark.parametrize("then", ["attack orc1 brom 2", "pass orc1", "round 5 2"])
def test_a_blow_is_owed_until_it_is_struck_or_lost(board, then):
    assert board.after("add orc --count 2 --hp 4 --morale 12\nround 3 3\nattack brom orc1 19 6") == [""]
    assert (board.headline, board.kinds()) == ("Fight 1, round 1", ["blow"])
    assert board.after(then) == []


def test_hirelings_who_are_still_routed_after_the_fight_are_rallied(board):
    assert board.after("add Wat --hireling --hp 4 --morale 7\nfight start\nmorale wat 6 6") == []
    assert board.after("fight end\nrest night") == ["rally Wat"]
    assert board.tap() == []


@pytest.mark.parametrize("deed", ["attack imp brom 2", "hurt brom 1 --by imp", "cast imp sleep brom --scroll --force"])
def test_a_secret_foe_who_acts_on_the_party_is_offered_for_revealing(board, deed):
    assert board.after("add imp --hd 1 --hp 4 --secret\nattack imp brom 2 --secret") == []
    assert board.after(deed) == ["set imp secret=no"]
    assert (board.kinds(), board.kinds("--players")) == (["unseen"], [])
    assert board.tap() == []


def test_nobody_is_sent_exploring_to_bleed_to_death(board):
    script = "rules set bleeding=tick\nadd orc --hd 1 --hp 4 --wield sword\nattack orc brom 20 6\nfight end"
    assert board.after(script) == ["bandage Brom", ""] and board.next_up is None
    assert board.tap() == [] and board.next_up.line == "explore"


def test_running_out_of_rations_is_said(board):
    assert board.after("give brom 1 ration\nrest 1 day") == ["give Brom"]
    assert board.after("give brom 1 ration") == []


def test_no_award_is_offered_with_nobody_to_take_it(board):
    assert board.after("meet orc\nhurt orc 20") == ["award"]
    assert (board.after("hurt party 20"), board.headline) == ([""], "The party has fallen")


def test_no_round_is_offered_while_a_hit_waits_for_its_choice(board):
    assert board.after("meet orc\nattack brom orc 19 --choose")[0] == "then damage" and board.next_up is None
