"""Tests spells, turning, time, experience and items in the views, `stats`, `luck`, the report and the simulator."""

from pathlib import Path

import pytest

import affray

pytestmark = pytest.mark.usefixtures("shared_warehouse")

PARTY = """
init --rules bx
add Mira --played-by Ada --class magic-user --level 11 --hp 30
add Odo --played-by Ben --class cleric --level 6 --hp 20 --wield mace
add Brom --played-by Cleo --class fighter --level 1 --hp 9 --str 16 --earned 1900 --wield sword
"""


def rows(gm, query, players=False):
    with affray.open(gm.path) as campaign, campaign.connect(players=players) as db:
        return db.execute(query).fetchall()


@pytest.fixture
def party(gm):
    gm.play(PARTY)
    return gm


def test_a_spell_is_its_casters_weapon_and_no_power_or_ruling(party):
    party.play("""
        meet gnoll --count 2 --hp 12
        meet skeleton --hp 20
        cast mira sleep gnoll1,skeleton -d hd=3,3
        cast mira fireball gnolls --level 5 -d damage=1,2,3,4,5 -d save=2,19
        hurt brom 3
        cast odo "cure light wounds" brom 5 --scroll
        cast mira web --lost
    """)
    columns = "spell, spell_level, caster_level, paid_with, lost, affected, spared, saved, damage, healing"
    assert [(row[0].lower().replace(" ", ""), *row[1:]) for row in rows(party, f"SELECT {columns} FROM spells")] == [
        ("sleep", 1, 11, "slot", False, 1, 1, 0, 0, 0),
        ("fireball", 3, 5, "slot", False, 2, 0, 1, 22, 0),
        ("curelightwounds", 1, 6, "scroll", False, 1, 0, 0, 0, 3),
        ("web", 2, 11, "slot", True, 0, 0, 0, 0, 0),
    ]
    ((name,),) = rows(party, "SELECT spell FROM spells WHERE damage > 0")
    assert rows(party, "SELECT against, attacker FROM saves") == [(name, "Mira")] * 2
    assert rows(party, "SELECT combatant, cause, weapon FROM falls") == [("Mira", "spell", name)]
    assert rows(party, "FROM powers") == []
    assert rows(party, "SELECT DISTINCT roller FROM dice WHERE purpose = 'hd'") == [("Ada",)]
    stats = party.json("stats")
    assert (stats["damage_dealt"], stats["kills"], stats["ruled_damage"]) == (22, 1, 3)
    assert f"Mira's {name}" in party("report")


def test_a_kill_with_no_damage_names_its_spell_and_striking_is_no_power(party):
    party.play("""
        meet orc --count 2 --hp 40
        cast odo striking brom --scroll
        attack brom orc1 19 2
        cast mira disintegrate orc2 -d save=1
    """)
    assert rows(party, "SELECT combatant, lower(weapon) FROM falls") == [("Mira", "disintegrate")]
    assert len(rows(party, "FROM damage WHERE combatant = 'Brom'")) == 2
    assert rows(party, "FROM powers") == []


def test_turning_is_in_the_views_and_players_get_only_what_they_saw(party):
    party.play("meet skeleton --hp 4\nmeet wight --hp 9\nmeet mummy --hp 9\nturn odo foes 2 2 3 3")
    query = "SELECT target, needs, passed, outcome FROM turnings"
    assert rows(party, query) == [
        ("skeleton", None, True, "destroyed"),
        ("wight", None, True, "turned"),
        ("mummy", 7, False, "unmoved"),
    ]
    assert [row[1:] for row in rows(party, query, players=True)] == [
        (None, None, outcome) for outcome in ("destroyed", "turned", "unmoved")
    ]
    assert rows(party, "SELECT combatant, cause, weapon FROM falls") == [("Odo", "turning", "turning")]
    assert rows(party, "SELECT DISTINCT roller FROM dice") == [("Ben",)]


def test_time_and_the_gms_dice_are_in_the_figures(party):
    party.play(
        "explore 3 4\nexplore 3 1\nmeet orc --hp 4\nsurprise 4 5\nreact orc --by brom 3 3\nround 5 2\nfight end\nrest"
    )
    query = "SELECT kind, rounds, clock, turns, wandering_checks, monsters_came FROM time"
    assert rows(party, query) == [
        ("explore", 180, 180, 3, 1, False),
        ("explore", 60, 240, 4, 1, True),
        ("round", 1, 241, 4, 0, None),
        ("rest", 60, 301, 5, 0, None),
    ]
    assert rows(party, query, players=True) == [(*row[:4], None, None) for row in rows(party, query)]
    assert rows(party, "SELECT DISTINCT purpose, roller FROM dice WHERE purpose <> 'initiative' ORDER BY ALL") == [
        ("reaction", "GM"),
        ("surprise", "GM"),
        ("surprise", "party"),
        ("wandering", "GM"),
    ]
    assert "GM" in party("luck")


def test_experience_and_levels_are_in_the_views_and_the_recap(party):
    party.play(
        "add Wat --class fighter --hp 5 --hireling\naward brom,wat --gp 300\nlevel brom 5\ngive odo 50 gp --from brom"
    )
    columns = "combatant, why, share, hireling, prime_requisite, one_level, amount, total"
    assert rows(party, f"SELECT {columns} FROM experience") == [
        ("Mira", "so far", None, None, None, None, 600000, 600000),
        ("Odo", "so far", None, None, None, None, 25000, 25000),
        ("Brom", "so far", None, None, None, None, 1900, 1900),
        ("Brom", "award", 150, 0, 15, 0, 165, 2065),
        ("Wat", "award", 150, -75, 0, 0, 75, 75),
    ]
    assert rows(party, "SELECT combatant, class, level, hp, max_hp FROM levels") == [("Brom", "fighter", 2, 5, 14)]
    assert all(each in party("report") for each in ("Treasure: 300 gp.", "Brom +165 (1,935 to level 3)", "Wat +75"))
    party.play("session start\nsession end\nsession start\ngive odo 10 gp --from brom")
    assert "Treasure" not in party("report")


def test_items_and_their_export_leave_out_secrets_for_players(party):
    party.play("give brom 3 torches\nlight brom torch\ngive brom 5 torches --secret")
    query = "SELECT item, change, total FROM items"
    assert rows(party, query) == [("torch", 3, 3), ("torch", -1, 2), ("torch", 5, 7)]
    assert rows(party, query, players=True) == rows(party, query)[:2]
    assert "3 rows of items" in party("export -o items.csv")
    assert Path("items.csv").read_text(encoding="utf-8-sig").splitlines()[0].endswith("item,change,total")


@pytest.mark.parametrize(
    "lines",
    [
        "cast mira light orc1 -d save=1",
        "cast mira web orc1",
        "cast mira haste brom",
        "wield brom shortbow\ngive brom 1 arrow",
        "wield brom shortbow\ngive brom 3 arrows\ncast mira haste brom",
        "add Robin --class thief --hp 30 --wield shortbow\ngive robin 1 arrow",
    ],
)
def test_the_simulator_plays_through_conditions_and_empty_quivers(party, lines):
    party.play(f"meet orc --count 2 --hp 20\nlight odo torch\n{lines}")
    simulated = party.json("simulate --runs 5 --seed 1")
    assert simulated["results"][0]["undecided"]["fights"] == 0
    assert any("Spells and turning are not played, so Mira and Odo" in each for each in simulated["warnings"])


def test_a_torch_does_not_prolong_a_fight_in_which_nobody_can_be_hurt(gm):
    gm.play(
        "init --rules bx\nadd Left --trait magic-only\nadd Right --trait magic-only --side rivals\nlight left torch"
    )
    assert gm.json("simulate --runs 3 --seed 1")["results"][0]["undecided"]["harmless"] == 3
