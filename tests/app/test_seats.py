"""What is promised of seats and proposals, on real SQLite."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from ledger.app.screen.overview import current_overview
from ledger.app.screen.whats_due import headline
from ledger.app.seats import seats_file
from ledger.app.seats.proposals import Lapsed, Overtaken
from ledger.app.seats.seats import NoSeat
from ledger.app.seats.waiting import for_the_gm
from ledger.app.serving.remote import Remote, SentLine, Shared
from ledger.core.rolls import rolls_of
from ledger.kernel.faults import StoreFault
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.web.rendering import html
from tests.support.gm import GM
from tests.support.seats import SEATED_PARTY, SeatedTable, give_seat


@pytest.fixture(scope="module")
def party_file(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("party") / "party.affray")
    gm.play(SEATED_PARTY)
    return gm.path


@pytest.fixture
def start(gm, party_file):
    """Return a function that starts another program on the same campaign."""
    shutil.copy(party_file, gm.path)
    tables = []

    def start():
        tables.append(SeatedTable(gm.path))
        return tables[-1]

    yield start
    for table in tables:
        table.close()


@pytest.fixture
def table(start):
    return start()


def last_rolls(table):
    """Return the last action's rolls: the purpose, who rolled it, the faces typed, and who entered them."""
    names = {one.id: one.name for one in table.app.state().everyone}
    return [
        (
            roll.purpose,
            names.get(roll.roller),
            [face.value for face in roll.faces if face.source == "table"],
            names.get(roll.entered_by),
        )
        for roll in rolls_of([*table.app.versions()][-1])
    ]


def test_a_proposal_is_no_part_of_the_history_until_taken(table):
    key, head = give_seat(table.seats, "Brom"), table.app.head()
    table.proposals.propose(key, "attack brom o1 17 4", "a")
    assert table.app.head() == head
    assert table.take().action == head.action + 1 and not table.waiting()


@pytest.mark.parametrize("meanwhile", ["round 5 2", "hurt o1 20", "mark o1 asleep", "leave o1", "attack brom o1 3"])
def test_one_whose_moment_has_passed_is_not_recorded(table, gm, meanwhile):
    table.proposals.propose(give_seat(table.seats, "Brom"), "attack brom o1 17 4", "a")
    gm(meanwhile)
    with pytest.raises(Lapsed):
        table.take()


@pytest.mark.parametrize("line", ["save brom death 12", "attack brom o1 3"])
def test_what_the_gm_entered_by_hand_is_not_recorded_again(table, gm, line):
    gm("attack brom o2 2")
    table.proposals.propose(give_seat(table.seats, "Brom"), line, "a")
    gm(line)
    with pytest.raises(Lapsed):
        table.take()


def test_a_phone_that_sends_late_is_refused(table, gm):
    key = give_seat(table.seats, "Brom", at_once=True)
    drawn = table.phone(key).when
    gm("round 5 2")
    with pytest.raises(Lapsed):
        table.proposals.propose(key, "attack brom o1 17 4", "a", drawn)


@pytest.mark.parametrize("programs", [1, 2])
def test_of_answers_at_once_only_one_counts(start, programs):
    tables = [start() for _ in range(programs)]
    key, before = give_seat(tables[0].seats, "Brom", at_once=True), tables[0].app.head().action
    tables[0].proposals.propose(key, "attack brom o1 17", "a")
    (asked,) = tables[0].phone(key).asked

    def answer(face):
        with suppress(Overtaken):
            who = key if face < 4 else None
            return tables[face % programs].proposals.answer(asked.proposal, asked.number, str(face), who) and face

    with ThreadPoolExecutor(4) as pool:
        (face,) = filter(None, pool.map(answer, [1, 2, 3, 4]))
    assert tables[0].app.head().action == before + 1 and last_rolls(tables[0])[1][2] == [face]


def test_a_restart_and_a_resend_at_each_step_lose_and_repeat_nothing(start):
    key, before = give_seat(start().seats, "Brom"), start().app.head().action
    for step in (SeatedTable.take, lambda table: table.answer(key, "17"), lambda table: table.answer(key, "4")):
        start().proposals.propose(key, "attack brom o1", "a")
        step(start())
    start().proposals.propose(key, "attack brom o1", "a")
    assert start().app.head().action == before + 1 and not start().waiting()
    assert last_rolls(start()) == [("hit", "Brom", [17], "Brom"), ("damage", "Brom", [4], "Brom")]


def test_a_folder_that_cannot_be_written_keeps_nothing_or_records_once(table, start, monkeypatch):
    key = give_seat(table.seats, "Brom")
    table.proposals.propose(key, "attack brom o1 17 4", "a")

    def deny(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("ledger.store.privacy.create", deny)
    with pytest.raises(StoreFault):
        table.proposals.propose(key, "attack wat o1", "b")
    assert table.take().saved and not start().waiting()


DAMAGE = {
    "emptied": (lambda data: b"", "was damaged"),
    "cut off": (lambda data: data[:-9], "was damaged"),
    "other JSON": (lambda data: b"[1]", "was damaged"),
    "not text": (lambda data: data.replace(b"o1", b"\xff1"), "was damaged"),
    "another die": (lambda data: data.replace(b"o1 17", b"o1 19"), "was damaged"),
    "newer": (lambda data: b'{"format": 2}', "a newer Affray"),
}


@pytest.mark.parametrize(("spoil", "why"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_kept_and_the_gm_is_told_until_they_dismiss_it(table, gm, spoil, why):
    key, file = give_seat(table.seats, "Brom"), seats_file.path_for(gm.path)
    table.proposals.propose(key, "attack brom o1 17", "a")
    file.write_bytes(damaged := spoil(file.read_bytes()))
    shown = html("parts/proposals.html", seating=for_the_gm(table.seats))
    assert why in shown and "ask for their seats again" in shown and "/seats/dismiss-loss" in shown
    with pytest.raises(NoSeat, match="seats were lost"):
        table.proposals.propose(key, "attack brom o1", "b")
    key = give_seat(table.seats, "Brom")
    (copy,) = gm.path.parent.glob("*.damaged")
    assert copy.name in for_the_gm(table.seats).loss
    table.seats.dismiss_loss()
    assert (for_the_gm(table.seats).loss, table.phone(key).name, copy.read_bytes()) == ("", "Brom", damaged)


def test_dismissing_a_loss_at_once_keeps_each_damaged_file(table, gm):
    for damaged in (b"first", b"second"):
        seats_file.path_for(gm.path).write_bytes(damaged)
        table.seats.dismiss_loss()
    assert {each.read_bytes() for each in gm.path.parent.glob("*.damaged")} == {b"first", b"second"}
    assert not for_the_gm(table.seats).loss


def test_a_file_that_cannot_be_opened_is_not_replaced(table, gm):
    seats_file.path_for(gm.path).mkdir()
    assert "could not be opened" in for_the_gm(table.seats).loss
    with pytest.raises(StoreFault, match="cannot be read"):
        give_seat(table.seats, "Brom")
    assert Remote(table.app).do(SentLine("attack brom o1 17 4", "a", asks="own")).saved


def test_affrays_dice_stand_through_cancelling_reloading_and_other_play(table, start, gm):
    key = give_seat(table.seats, "Brom", at_once=True)
    table.proposals.propose(key, "attack brom,wat o1 19", "a")
    table.answer(key, "_")
    (before,) = table.waiting()
    with pytest.raises(Refusal, match="dice stand"):
        table.proposals.cancel(key, before.proposal.id)
    with pytest.raises(Refusal, match="waiting already"):
        table.proposals.propose(key, "attack brom o1 _", "b")
    gm("attack sly o2 2")
    assert start().waiting()[0].question.so_far == before.question.so_far != []


def test_a_second_try_after_a_lapse_waits_for_the_gm(table):
    key = give_seat(table.seats, "Brom", at_once=True)
    table.proposals.propose(key, "attack brom o1 17", "a")
    assert table.proposals.propose(key, "attack wat o1 19 =30", "b")
    assert table.proposals.propose(key, "attack brom o2 _", "c") is None
    assert [(each.has_lapsed, each.proposal.is_taken) for each in table.waiting()] == [(True, True), (False, False)]


def test_a_face_is_binding_before_anything_shows_whether_it_hit(table):
    key = give_seat(table.seats, "Brom", at_once=True)
    table.proposals.propose(key, "attack brom o1 -d damage=99", "a")
    table.answer(key, "19")
    assert not table.phone(key).asked and "99" in table.waiting()[0].refusal.cause


@pytest.mark.parametrize("said", ["99", "17 99", "status", "*", "x" * 701, "\ud800"])
def test_an_answer_that_does_not_fit_leaves_the_question_open(table, said):
    key = give_seat(table.seats, "Brom", at_once=True)
    table.proposals.propose(key, "attack brom o1", "a")
    with pytest.raises(Refusal):
        table.answer(key, said)
    assert table.phone(key).asked[0].number == 0


@pytest.mark.parametrize(
    "line", ["attack sly o1", "attack brom,sly o1", "attack o1 brom", "hurt o1 3", "attack brom o1 --force", "\ud800"]
)
def test_a_seat_does_nothing_that_is_anothers(table, line):
    with pytest.raises(Refusal):
        table.proposals.propose(give_seat(table.seats, "Brom"), line, "a")
    assert not table.waiting()


def test_a_seat_cannot_answer_or_cancel_for_another(table):
    brom, sly = give_seat(table.seats, "Brom", at_once=True), give_seat(table.seats, "Sly")
    table.proposals.propose(brom, "attack brom o1", "a")
    (asked,) = table.phone(brom).asked
    with pytest.raises(Overtaken):
        table.proposals.answer(asked.proposal, 0, "1", sly)
    with pytest.raises(Overtaken):
        table.proposals.cancel(sly, asked.proposal)


@pytest.mark.parametrize("dice", ["1", "-d save=1", "fail"])
def test_a_seats_faces_do_not_fall_to_a_foes_save(table, dice):
    assert table.proposals.propose(give_seat(table.seats, "Mira", at_once=True), f"cast mira charm o1 {dice}", "a")
    assert last_rolls(table) == [("save", "orc1", [], None)]


def test_a_seat_survives_a_rename(table, gm):
    key = give_seat(table.seats, "Brom", at_once=True)
    gm("set brom name=Bran")
    assert table.proposals.propose(key, "attack bran o1 2", "a") and table.phone(key).name == "Bran"


@pytest.mark.parametrize(
    ("name", "before", "line", "typed"),
    [
        ("Mira", "", "cast mira sleep orcs 4 3", [4, 3]),
        ("Mira", "", 'cast mira "magic missile" o1 4', [4]),
        ("Mira", "", "prepare mira sleep", []),
        ("Mira", "give mira scroll of sleep", "cast mira sleep orcs 4 3 --scroll", [4, 3]),
        ("Sly", "hurt sly 9", "use sly potion 4", [4]),
        ("Brom", 'hurt brom 9\ngive brom potion of healing --as "red vial"', 'use brom "red vial" 4', [4]),
        ("Brom", "", "roll 1d20 -d 12", [12]),
        ("Brom", "", "roll 1d20 -d 12 --by Ada", [12]),
    ],
)
def test_a_seat_casts_uses_prepares_and_rolls(table, gm, name, before, line, typed):
    if before:
        gm.play(before)
    table.proposals.propose(give_seat(table.seats, name), line, "a")
    assert table.take()
    assert [face for _, _, faces, by in last_rolls(table) if by == name for face in faces] == typed


def test_a_seat_casts_a_spell_of_the_gms_own(table, gm, tmp_path):
    (tmp_path / "book.toml").write_text('[spells]\nfrost = "magic-user 1; 1d6 cold damage"\n')
    gm("book load book.toml")
    gm("prepare mira frost")
    table.proposals.propose(give_seat(table.seats, "Mira"), "cast mira frost o1 5", "a")
    assert table.take() and gm.status("orc1")["hp"] == 15


def test_a_seat_is_asked_a_rules_yes_or_no(table, gm):
    gm('rules add heave --rule "when hit, may: +2 damage"')
    key = give_seat(table.seats, "Brom", at_once=True)
    table.proposals.propose(key, "attack brom o1 17 4", "a")
    assert table.phone(key).asked[0].sides == 0
    assert table.answer(key, "yes") and gm.status("orc1")["hp"] == 14


def test_pass_answers_a_save(table):
    key = give_seat(table.seats, "Brom")
    assert isinstance(Remote(table.app).do(SentLine("save brom death", "a", asks="own")), Shared)
    assert table.answer(key, "pass").data["saves"] == [{"name": "Brom", "passed": True}]


def test_size_and_rate_are_limited(table):
    key = give_seat(table.seats, "Brom")
    with pytest.raises(Refusal, match=str(limits.SEAT_LINE)):
        table.proposals.propose(key, "attack brom o1".ljust(limits.SEAT_LINE + 1), "a")
    for _ in range(limits.SEAT_SENDS - 1):
        table.proposals.propose(key, "attack brom o1", "a")
    with pytest.raises(Refusal, match="a minute"):
        table.proposals.propose(key, "attack wat o1", "b")


def test_who_entered_a_die_is_explained_and_outlasts_an_amendment(table, gm):
    action = table.proposals.propose(give_seat(table.seats, "Brom", at_once=True), "attack brom o1 17 4", "a").action
    assert gm(f"explain {action}").count("entered by Ada") == 2
    gm(f"amend {action} -d damage=5 --yes")
    gm("audit")
    assert gm(f"explain {action}").count("entered by Ada") == 1


def test_no_file_holds_a_key(table, gm, tmp_path):
    key = give_seat(table.seats, "Brom", at_once=True)
    table.proposals.propose(key, "attack brom o1 17 4", "a")
    for line in ("export -o log.jsonl", "backup", "report --gm -o report.html"):
        gm(line)
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and key.encode() in path.read_bytes()]


@pytest.mark.parametrize(
    ("renames", "line", "recorded"),
    [
        ("set brom name=Bran", "attack brom o1 17 4", "attack Bran o1 17 4"),
        ('set o1 "name=Old Grax"', "attack brom o1 1", 'attack brom "Old Grax" 1'),
        ("set o1 name=Grax\nset o2 name=orc1", "attack brom orc1 1", "attack brom Grax 1"),
        ("set sly name=Brock", "attack bro o1 1", "attack Brom o1 1"),
        ("set wat name=Walter\nset walter name=Hob", "attack brom,wat o1 1 1", "attack Brom,Hob o1 1 1"),
        ("set brom name=Bran\nundo", "attack brom o1 1", "attack brom o1 1"),
        ("set brom name=Bran", "roll 1d20 -d 12 --by brom", "roll 1d20 -d 12 --by Bran"),
        ("set brom name=Bran", "roll 1d20 -d 12 --by=brom", "roll 1d20 -d 12 --by Bran"),
    ],
)
def test_a_proposal_outlasts_a_rename_and_is_recorded_in_the_new_names(table, gm, renames, line, recorded):
    table.proposals.propose(give_seat(table.seats, "Brom"), line, "a")
    gm.play(renames)
    assert table.take().saved and [*table.app.versions()][-1].declared.line == recorded


def test_a_rename_leaves_alone_a_word_that_only_looks_like_the_name(table, gm):
    gm("set o1 name=Sleeper")
    table.proposals.propose(give_seat(table.seats, "Mira"), "cast mira sleep sleeper 4 3", "a")
    gm("set sleeper name=Grax")
    assert table.waiting()[0].proposal.line == "cast mira sleep Grax 4 3" and table.take().saved


def test_a_phone_is_told_what_a_save_is_against_under_any_name(table, gm):
    key = give_seat(table.seats, "Brom")
    Remote(table.app).do(SentLine("save brom breath --against fire", "a", asks="own"))
    assert table.phone(key).asked[0].text == "Brom: save 1d20 against breath?"
    gm("set brom name=Bran")
    assert table.answer(key, "pass").data["saves"] == [{"name": "Bran", "passed": True}]


def test_a_phone_that_asks_for_another_seat_leaves_no_proposal_behind(table):
    key = give_seat(table.seats, "Brom")
    table.proposals.propose(key, "attack brom o1", "a")
    table.seats.ask(table.phone(key).characters[0].id, key)
    assert not table.waiting()


def test_a_tap_reads_the_file_once(table, monkeypatch):
    reads, read = [], seats_file.read
    monkeypatch.setattr(seats_file, "read", lambda campaign: reads.append(campaign) or read(campaign))
    assert Remote(table.app).do(SentLine("attack brom o1 17 4", "a", asks="blows")).saved and len(reads) == 1


@pytest.mark.parametrize(
    ("lines", "gms", "players"),
    [
        ("light brom\nwait 6 turns", "In the dark", "In the dark"),
        ("light brom\nwait 6 turns\nlight brom", "All is quiet", "All is quiet"),
        ("light brom\nwait 6 turns\nlight sly --secret", "All is quiet", "In the dark"),
        ("light sly --secret\nwait 6 turns", "In the dark", "All is quiet"),
    ],
)
def test_phones_say_that_it_is_dark_by_the_lights_that_they_know_of(table, gm, lines, gms, players):
    gm.play(f"fight end\n{lines}")
    shown = [headline(current_overview(table.app, audience).state) for audience in (False, True)]
    assert shown == [gms, players]
