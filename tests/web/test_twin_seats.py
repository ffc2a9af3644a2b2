"""In two campaigns that differ only in secrets, a seat is sent the same bytes, refusals included.

A scene's lines are the GM's, but for `NAME: LINE`, which a phone proposes, `NAME answers WORDS`, `NAME cancels`,
`NAME browses`, and `take`, `decline` and `the GM answers WORD`. <this|that> is typed one way in each twin.
If a line of the GM's is followed by `… ANSWER`, every die is asked for.
"""

from contextlib import closing

import pytest

from ledger.app.seats import dice
from ledger.app.seats.seats import Seats
from ledger.model import limits
from tests.support.gm import GM
from tests.support.phones import Phones
from tests.support.seats import SEATED_PARTY
from tests.support.sizes import sized
from tests.support.twins import typed

NAMES = ("Brom", "Sly")

SCENES = {
    "a secret foe with a like name": """
        add <Grawl|Zzyzx> --hp 9 --secret
        add <Bromley|Qwop> --hp 9 --secret
        meet <orc|ghoul> --secret
        add Grax --hp 30
        Brom browses
        Brom: attack brom grawl
        Brom: attack brom orc3
        Brom: attack grawl brom
        Brom: attack brom orc
        Brom: roll d20 --by grawl
        Brom: attack brom gra
        Sly cancels
        Brom cancels
        Brom: attack bro gra 19
        take
        Sly answers 3
        Brom answers 9
        Brom answers 3
        Sly: attack sly foes 2
        take
    """,
    "a foe's figures and weapon": """
        rules load house
        set brom level=4
        wield brom battleaxe --force
        add Grax --hp <30|47> --ac <8|5> --hd <2|5> --wield "spear <+0|+2>" --offhand shield
        Brom browses
        Brom: attack brom grax
        take
        Brom cancels
        Brom answers 19
        Brom answers *
        Brom answers break offhand 99
        Brom answers break
        Brom answers 1
        decline
        round 5 2
        Brom: attack brom grax 19 --break
        take
        Brom answers 1
        decline
        round 5 2
        Brom: attack brom grax 19
        take
        Brom answers disarm
        Brom answers 1
    """,
    "the GM's own answers about someone unseen": """
        add Lurker --hp 9 --secret
        add Skulker --hp 9 --secret
        save <lurker|lurker,skulker>,sly death … <20|20 … 20>
        Sly answers 20
    """,
    "a cursed weapon under the house rules": """
        rules load house
        give brom "battleaxe <-1|+1>" --as "black axe"
        wield brom "black axe" --force
        add Grax --hp <30|47> --hd <1|9> --wield "spear <+3|+0>"
        Brom browses
        Brom: attack brom grax 19
        take
        Brom answers disarm 1
        round 5 2
        Brom: wield brom sword
        Brom cancels
        Brom: drop brom
        Brom cancels
    """,
    "a cursed weapon": """
        give brom "sword <-1|+1>" --as "black blade"
        Brom: wield brom "sword +1"
        decline
        Brom: wield brom "black blade"
        take
        round 5 2
        Brom browses
        Brom: attack brom orc1 19
        take
        Brom answers 9
        Brom cancels
        decline
        Brom: wield brom sword
        Brom cancels
    """,
    "an unidentified potion": """
        give sly "potion of <healing|poison>" --as "red flask"
        give sly "wand of <cold|fear>" --charges <3|9> --as "bone wand"
        give sly <crown|rope> --secret
        Sly browses
        Sly: use sly "potion of poison"
        Sly: use sly crown
        Sly: use sly "red flask" orc1
        Sly cancels
        Sly: use sly "bone wand"
        Sly cancels
        Sly: use sly "red flask"
        Sly answers 3
        Sly cancels
    """,
    "a secret mark": """
        mark brom <cursed|blessed> --secret --mod <-1|2> --save-mod <-1|1>
        mark sly <held|cold> --secret
        Brom browses
        Sly browses
        Sly: attack sly orc1 2
        Sly cancels
        Brom: attack brom orc1
        take
        Brom answers 19
        Brom answers 4
        save brom <death|spells>  --secret
    """,
    "a secret rule and circumstance": """
        rules add <sunder|shrug> --rule "when attack, if <mounted|charging>: +1 to hit" --secret
        rules add <shields-shall|cleave> --secret
        Brom browses
        Brom: attack brom orc1 --if mounted
        Brom: attack brom orc1 --may shields
        Brom: attack brom orc1 --may sunder
        wield brom sword --offhand shield --force
        circumstance <mounted|unsteady> brom --secret
        Brom browses
        Brom: attack brom orc1 2
        take
    """,
    "the dice of a secret rule": """
        rules add keen --rule "when hit: +<1d4|1d8> damage" --secret
        rules add luck --rule "when attack, if <2|3> in 6: +0 to hit" --secret
        Brom: attack brom orc1
        take
        Brom answers 6
        the GM answers 6
        Brom answers 19
        Brom answers 2
        the GM answers 2
        Brom answers 7
        the GM answers 1
    """,
    "the GM's actions": """
        rules add shields-shall
        wield brom sword --offhand shield --force
        add <Zzyzx|Qwop> --hp <9|20> --wield "club" --secret
        attack <zzyzx|qwop> brom 19 3
        Sly answers yes
        Brom answers perhaps
        Brom answers no
        save sly death --label <Zzyzx|Qwop>
        Sly answers 21
        Sly answers 20
        cast <zzyzx|qwop> hold-person sly --level 3
        Sly answers 20
        check sly listen
        Sly answers 1
        Sly: dispute 3 not so --by sly
        Sly: dispute 12 not so --by sly
        Sly: dispute 13 not so --by sly
        Sly: dispute 13 not so --by <brom|brom>
        Sly: dispute 99 not so --by sly
    """,
    "a secret action in between": """
        add Lurker --hp 9 --secret
        Brom: attack brom orc1
        <note xyzzy|hurt lurker 99>
        take
        <set orc1 ac=5|roll d20 --secret>
        Brom answers 19
        <mark brom hexed --secret|give brom crown --secret>
        Brom answers 3
        Sly: attack sly orc1 19
        <attack lurker orc2 miss --secret --force|note plugh>
        take
        Sly answers 2
    """,
}


@pytest.fixture(autouse=True)
def _no_limit_on_pace(monkeypatch):
    monkeypatch.setattr(limits, "SEAT_SENDS", 1000)


def _carry_out(phones, line):
    match line.split(" ", 2):
        case [name, *_] if name.endswith(":"):
            phones.propose(name[:-1], line.partition(" ")[2])
        case [name, "answers", said]:
            phones.answer(name, said)
        case ["the", "GM", answers]:
            assert phones.deal("answer", answers.split()[1]).status_code == 200
        case [name, "cancels"]:
            phones.cancel(name)
        case [name, "browses"]:
            phones.browse(name, most=sized(2, 4))
        case ["take" | "decline"]:
            phones.deal(line)
        case _:
            phones.gm(*line.split(" … "))


def sent_in(folder, scene, twin):
    """Play one twin's side of a scene, and return all that the phones were sent."""
    gm = GM(folder / f"{twin}.affray")
    gm.play(SEATED_PARTY)
    with closing(Phones(gm.path, NAMES)) as phones:
        first = phones.site.app.head().action
        for line in map(str.strip, scene.strip().splitlines()):
            _carry_out(phones, typed(line, twin))
            phones.catch_up(f"after {line}")
        for action in range(first, phones.site.app.head().action + 2):
            phones.request("Brom", f"/players/why/{action}")
        return phones.sent


def first_difference(folder, scene):
    first, second = (sent_in(folder, scene, twin) for twin in (0, 1))
    return next((pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]), None)


@pytest.mark.parametrize("scene", SCENES)
def test_a_seat_cannot_tell_the_twins_apart(tmp_path, scene):
    if difference := first_difference(tmp_path, SCENES[scene]):
        assert difference[0] == difference[1]


def test_a_secret_action_sends_a_seat_no_event(gm):
    gm.play(SEATED_PARTY)
    with closing(Phones(gm.path, NAMES)) as phones:
        phones.propose("Brom", "attack brom orc1")
        phones.deal("take")
        assert phones.catch_up("taken") == ["event: seat\ndata: {}\n\n"]
        for line in ("add Lurker --hp 9 --secret", "set orc1 ac=4", "mark brom hexed --secret --mod -1", "undo"):
            phones.gm(line)
            assert phones.catch_up(line) == [], line
        assert [each.text for each in phones.asked("Brom")] == ["Brom: hit 1d20?"]


@pytest.mark.parametrize(
    ("line", "others"), [("grax 19", ["disarm"]), ("grax 19 --with sling", []), ("sleeper", []), ("lurker 19", [])]
)
def test_a_seat_is_offered_only_manoeuvres_that_it_knows_can_be_tried(gm, line, others):
    foes = "".join(f"add {name} --hp 30 --wield spear\n" for name in ("Grax", "Sleeper", "Lurker --secret"))
    gm.play(f"{SEATED_PARTY}rules load house\n{foes}mark sleeper asleep\ngive brom sling")
    with closing(Phones(gm.path, ["Brom"])) as phones:
        phones.gm(f"attack brom {line}")
        assert [other for each in phones.asked("Brom") for other in each.others] == others


def test_the_twins_differ_if_a_seat_is_read_against_the_truth(tmp_path, monkeypatch):
    monkeypatch.setattr(Seats, "known", lambda seats: seats.app.state())
    assert first_difference(tmp_path, "add <Grawl|Zzyzx> --hp 9 --secret\nBrom: attack brom grawl")


def test_the_twins_differ_if_every_question_is_put_to_a_seat(tmp_path, monkeypatch):
    monkeypatch.setattr("ledger.app.serving.remote.is_public", lambda *_: True)
    monkeypatch.setattr(dice, "is_public", lambda *_: True)
    assert first_difference(tmp_path, "save <brom|sly> death --secret")
