"""An amendment's preview and its recording never disagree."""

import re
from random import Random
from uuid import UUID

import pytest

from ledger.app.app import App
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from tests.conftest import DUEL
from tests.support.sizes import sized

FIGHT = "attack brom orc 2\nattack orc brom 18 4\nattack brom orc 15 3"
PLAY = [
    *("attack brom orc", "attack orc brom", "attack rat* brom", "attack brom rat1", "attack brom orc --disarm"),
    *("round", "hurt orc 2d4", "hurt rat* 1d6", "heal brom 1d6", "drop orc", "pickup orc", "save party death"),
    *("mark brom blessed --mod 12", "mark orc burning --each-round 1d4", "wait 2 rounds", "fight end", "note x"),
]


def do(app, line):
    try:
        return app.do(parse_line(line).request)
    except Refusal as refusal:
        return refusal


def an_amendment(random, last):
    """Return a random amendment's options, and the words that go after them."""
    action = random.randint(3, last)
    later = random.randint(action, last + 1)
    extras = ["--roll-missing", "--roll-missing", f"--drop {later}", f"-d {later}:damage=1", f"--re {later + 2}"]
    options = [each for each in [*extras, "-d damage=_", "--force", "--secret"] if random.random() < 0.15]
    command = f"-- {random.choice(PLAY)} {random.choice(['', '', '-d hit=19', '-d damage=2'])}"
    change, tail = random.choice(
        [("--void", ""), ("-d hit=19", ""), ("--mod 15", ""), ("", command), ("--before", command)]
    )
    return " ".join([f"amend {action}", change, *options]), tail


def agreed(app, options, tail):
    """Preview an amendment and record it, check that the two agree, and return what the preview asked for."""
    head = app.head()
    preview = do(app, f"{options} {tail}")
    assert app.head() == head
    recording = do(app, f"{options} --yes {tail}")
    if isinstance(preview, Refusal):
        assert str(recording) == str(preview)
        return []
    obstacles = preview.data["obstacles"]
    assert bool(preview.follow_up) == ("Add --yes" in preview.blocks[-1].text) == (not obstacles)
    if obstacles:
        assert recording.cause.splitlines()[1:] == obstacles
        assert app.head() == head
    else:
        assert recording.blocks[: len(preview.blocks) - 1] == preview.blocks[:-1]
        assert (recording.data["changes"], recording.notes) == (preview.data["changes"], preview.notes)
    return re.findall(r"(?<=[Aa]dd )--drop \d+|(?<=Add )-d \S+=|--roll-missing", " ".join(obstacles))


@pytest.mark.parametrize("seed", range(sized(2, 8)))
def test_what_is_offered_is_recorded_as_shown_and_nothing_that_was_given_is_asked_for(gm, seed, monkeypatch):
    # The tool's dice follow from the log's hash, so the campaign's id and clock must be fixed to fix them.
    monkeypatch.setattr("ledger.kernel.log.uuid4", lambda: UUID(int=seed))
    monkeypatch.setattr("ledger.kernel.event_store.now", lambda: ("2025-03-04T19:00:00Z", "2025-03-04T19:00:00+00:00"))
    gm.play(f"{DUEL}add rat --count 2 --hp 4 --damage 2d3")
    random, app = Random(seed), App(str(gm.path))
    for _ in range(12):
        do(app.seeded(seed), random.choice(PLAY))
    played, hints = app.head().action, 0
    for _ in range(30):
        head, (options, tail) = app.head(), an_amendment(random, played)
        while asked := agreed(app, options, tail):
            assert not [flag for flag in asked if re.search(rf"{flag}(?<!\d)|{flag}\b", options)], options
            flag = random.choice(asked)
            options, hints = f"{options} {flag}{'1' * flag.endswith('=')}", hints + 1
        if app.head() != head and random.random() < 0.8:
            do(app, "undo")
    app.close()
    assert hints
    assert gm.json("audit")["differences"] == []


@pytest.fixture
def fight(duel):
    """Play a short fight, as actions 4, 5 and 6."""
    duel.play(FIGHT)
    return duel


@pytest.mark.parametrize("leave", ["--roll-missing", "-d damage=_"])
def test_the_tools_dice_are_shown_and_then_kept(fight, leave):
    line = f"amend 4 -d hit=19 {leave} --drop 5 --drop 6"
    shown = fight(line)
    assert "--roll-missing" not in shown and shown == fight(line)
    fight(f"{line} --yes")
    assert f"] damage, hp 8 → {fight.status('orc')['hp']}\n" in shown


def test_a_roll_that_would_stop_a_later_action_is_found_by_the_preview(fight):
    shown = fight("amend 4 --roll-missing -- hurt orc 2d6+8")
    assert "--drop 5" in shown and "Add --yes" not in shown


@pytest.mark.parametrize(
    ("line", "said"),
    [("amend 5 --void --re 99", "no action #99"), ("amend 4 -d hit=19 --roll-missing --drop 77", "not a live action")],
)
def test_what_recording_refuses_the_preview_refuses(fight, line, said):
    assert said in fight.refused(line)


def test_too_few_faces_are_not_called_a_missing_flag(fight):
    assert "The faces in -d damage ran out" in fight("amend 4 -d damage=1 -- hurt orc 2d4")


@pytest.mark.parametrize(
    ("first", "asked"),
    [
        ("3", "-d hit=18,19"),
        ("=3", "-d hit=18,19"),
        ("3", "-d 18,3,19"),
    ],
)
def test_the_hint_for_a_second_damage_roll_keeps_the_first(duel, first, asked):
    duel.play(f"add rat --no-book --count 2 --hd 1 --ac 7 --hp 2 --wield dagger\nattack rat* brom 18 {first} 2")
    assert "-d damage.new=FACES" in duel(f"amend 5 {asked}")
    duel(f"amend 5 --yes {asked} -d damage.new=2")
    assert duel.status("brom")["hp"] == 18 - 3 - 2


def test_the_action_that_a_command_goes_in_ahead_of_has_dice_of_its_own(fight):
    insert = '--before -- mark brom blessed --mod 12 --lasts "1d4 turns" 2'
    assert "-d 4:damage=FACES" in fight(f"amend 4 {insert}")
    fight("amend 5 --yes -d 5:damage=1 --before -- hurt brom 1d6 6")
    assert fight.status("brom")["hp"] == 18 - 6 - 1
