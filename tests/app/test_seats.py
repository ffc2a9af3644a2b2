"""What is promised of seats and proposals, on real SQLite."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from ledger.app.seats import stored
from ledger.app.seats.proposals import Lapsed, Overtaken
from ledger.app.seats.seats import NoSeat
from ledger.app.serving.remote import SHARED, Remote, SentLine
from ledger.core.rolls import rolls_of
from ledger.kernel.faults import StoreFault
from ledger.kernel.refusal import Refusal
from ledger.model import limits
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


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"campaign": "\xff"}'])
def test_after_damage_to_the_file_players_ask_again(table, gm, damage):
    key = give_seat(table.seats, "Brom")
    stored.file_of(gm.path).write_bytes(damage)
    with pytest.raises(NoSeat):
        table.proposals.propose(key, "attack brom o1", "a")
    assert table.phone(give_seat(table.seats, "Brom")).name == "Brom"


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
    assert Remote(table.app).do(SentLine("save brom death", "a", asks="own")) is SHARED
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
