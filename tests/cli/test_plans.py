"""Tests planning rooms, and that players never learn of plans or of the book."""

import pytest

import affray
from tests.support.gm import GM


@pytest.fixture
def gm(tmp_path):
    gm = GM(tmp_path / "caves.affray")
    gm("init")
    return gm


def rooms(gm):
    return {room["title"]: (room["monsters"], room["notes"], room["met"]) for room in gm.json("plan")["rooms"]}


def test_a_line_joins_the_room_of_the_same_title_and_no_other(gm):
    gm.play('plan "Room 10" orc --count 2\nplan "room 1" ogre\nplan róom10 --note "a pit"')
    assert rooms(gm) == {"Room 10": (["orc --count 2"], ["a pit"], False), "room 1": (["ogre"], [], False)}


def test_showing_and_dropping_a_plan_match_as_names_do(gm):
    gm.play('plan "guard room" orc\nplan crypt ghoul')
    assert gm("plan gua") == "guard room\n    orc\n"
    gm("plan cry --drop")
    assert [*rooms(gm)] == ["guard room"]
    assert 'no plan "crypt"' in gm.refused("plan crypt")


def test_a_plan_rolls_nothing_opens_no_session_and_takes_no_names(gm):
    said = gm.json("plan a ogre --as Grax --hp 4d8")
    assert [event["type"] for event in said["events"]] == ["RoomPlanned"]
    gm("add Grax")
    assert "(secret)" not in gm("plan b ogre --as Grax")
    assert gm.json("status")["session"] is None


def test_a_look_records_nothing(gm):
    gm.play("plan a orc\nplan\nplan a")
    assert gm.json("plan b orc")["action"] == 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plan a gohul", "ghoul"),
        ("plan a orc --wield bazooka", "bazooka"),
        ("plan a orc --count 9999", "Too many"),
        ("plan a --count 3", "monster"),
        ("plan a orc --drop", "--drop"),
        ("plan --note hello", "title"),
        ('plan "" orc', "empty"),
        ('plan a --note " "', "empty"),
    ],
)
def test_a_plan_is_checked_when_it_is_typed(gm, line, cause):
    assert cause in gm.refused(line)


def test_only_a_typed_secret_makes_the_monsters_secret(gm):
    gm.play("plan den orc\nplan den ogre --secret\nmeet den\nnote they look up")
    assert [one["name"] for one in gm.json("status --players")["combatants"]] == ["orc"]
    assert rooms(gm)["den"][2] is True


def test_under_olde_only_monsters_are_refused(tmp_path):
    gm = GM(tmp_path / "olde.affray")
    gm("init --rules olde")
    gm("plan a --note pit")
    assert gm.refused("plan a orc") == gm.refused("meet orc")
    assert "paralysis" in gm("book ghoul")


def test_a_script_finds_its_file_and_amend_and_audit_follow(gm, tmp_path):
    (tmp_path / "prep").mkdir()
    (tmp_path / "prep/own.txt").write_text("zorgle: AC 4, HD 2")
    (tmp_path / "prep/prep.txt").write_text("book load own.txt\nplan lair zorgle\nbook zorgle\nmeet lair --seed 1")
    gm(["run", tmp_path / "prep/prep.txt"])
    gm("amend 3 --yes --roll-missing -- plan lair zorgle --count 2")
    assert [one["name"] for one in gm.json("status")["combatants"]] == ["zorgle1", "zorgle2"]
    assert rooms(gm)["lair"][0] == ["zorgle --count 2"]
    gm("audit")


def test_players_never_learn_of_plans_or_entries(gm, tmp_path):
    (tmp_path / "zorgle.txt").write_text("zorgle: AC 4, HD 2")
    with affray.open(gm.path) as campaign:
        for line in [
            "add Brom --class fighter",
            f'book load "{tmp_path / "zorgle.txt"}" --reason zorgle',
            "plan zorgle-lair zorgle --label zorgle --reason zorgle",
            "plan zorgle-pit --note zorgle",
            "undo --reason zorgle",
            "redo --reason zorgle",
            "amend 4 --yes --reason zorgle -- plan zorgle-den zorgle --reason zorgle",
            "amend 4 --before --yes --reason zorgle -- plan zorgle-hall orc",
            "plan zorgle-den --drop --reason zorgle",
            "undo",
            "amend 5 --void --yes --reason zorgle",
            "amend 4 --yes --reason zorgle -- note all is quiet",
            "tell the door opens",
        ]:
            last = campaign.do(line).action
        seen = [*campaign.follow(after=0, players=True, timeout=0)]
        seen += [campaign.do(line, players=True) for line in ("log --all", "status", "report")]
        for line in [*(f"explain {number}" for number in range(1, last + 1)), "plan", "book zorgle", "book export"]:
            try:
                seen.append(campaign.do(line, players=True))
            except affray.Refusal as refusal:
                seen.append(str(refusal))
        with campaign.connect(players=True) as database:
            seen += [database.table(name).fetchall() for (name,) in database.sql("SHOW TABLES").fetchall()]
        assert "zorgle" in campaign.do("log --all").text
    assert "the door opens" in repr(seen)
    assert [each for each in seen if "zorgle" in repr(each).lower()] == []


def test_a_line_of_a_plan_is_replaced_or_dropped_and_the_rest_stays(gm):
    gm.play("plan crypt ghoul --count 2\nplan crypt zombie --note wet\nplan hall orc\nmeet crypt")
    gm("plan crypt ghoul --count 5 --line 1")
    gm("plan crypt --line 3 --note dry")
    gm("plan crypt --line 2 --drop")
    assert gm.json("plan")["rooms"][0] == {
        "title": "crypt",
        "monsters": ["ghoul --count 5"],
        "notes": ["dry"],
        "met": True,
    }
    assert "only 2 lines" in gm.refused("plan crypt --line 3 --drop")
    assert "not both" in gm.refused("plan crypt orc --note x --line 1")
    assert "need a monster" in gm.refused("plan crypt --line 1")
    gm("plan hall --line 1 --drop")
    assert [room["title"] for room in gm.json("plan")["rooms"]] == ["crypt"]
    assert "dry" not in gm("log --players")


def test_an_entry_is_not_dropped_or_spoilt_while_something_needs_it(gm, tmp_path):
    (tmp_path / "own.toml").write_text('[monsters]\nhag = "AC 5, HD 3"\norc = "AC 1, HD 9"\n', encoding="utf-8")
    gm(["book", "load", tmp_path / "own.toml"])
    gm("plan hut hag")
    assert "the plan for hut" in gm.refused("book drop hag")
    gm.refused('book edit hag "AC 5, HD many"')
    gm('book edit hag "AC 2, HD 3"')
    gm("meet hut")
    assert gm.status("hag")["ac"] == 2
    gm("book drop hag")
    gm("book drop orc")
    gm("meet orc")
    assert gm.status("orc")["ac"] == 6
    assert "no entries of your own" in gm.refused("book drop ghoul")
    gm("audit")
