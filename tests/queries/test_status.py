"""Tests `status` and the bottom line. The fights are made up."""

from contextlib import closing

import pytest

import affray
from ledger.app.app import App

PARTY = {
    "Brom": "fighter --wield sword --offhand shield",
    "Brother Cadoc": "cleric --wield mace --offhand shield",
    "Sly": 'thief --wield "short bow"',
    "Mirabel": "magic-user --wield dagger",
    "Thorgrim": 'dwarf --wield "battle axe"',
    "Aelfwyn": "elf --wield spear",
    "Pip": "halfling --wield sling",
    "Wat": "fighter --wield club --hireling",
}
FOES = {
    "hobgoblin king": "two-handed sword",
    "bodyguard": "battle axe",
    "bugbear": "mace",
    "orc sergeant": "sword",
    "orc archer": "short bow",
    "goblin": "short sword",
    "kobold": "dagger",
    "gnoll": "spear",
    "ogre": "club",
    "bandit": "crossbow",
    "acolyte": "war hammer",
    "lizard man": "hand axe",
}
CROWD = "\n".join(
    [
        "init",
        *(f'add "{name}" --level 3 --hp 14 --class {rest}' for name, rest in PARTY.items()),
        *(f'add "{name}" --hd 2 --hp 12 --ac 6 --wield "{weapon}"' for name, weapon in FOES.items()),
        "give sly 20 arrows\nlight wat torch\nwait 5 turns",
        'fight start "The hobgoblin king\'s hall"\nround 5 2',
        'mark bugbear,gnoll,brom blessed --lasts "6 turns"\nmark hobgoblin blinded\nmark ogre slowed',
    ]
)
CAMP = """init
add Odo --class cleric --level 2 --hp 9 --earned 2990
add orc --hp 1 --xp 10
light odo torch
give odo 3 rations
"""


def bottom_line(gm, width=80):
    with closing(App(str(gm.path))) as app:
        return app.bottom_line(width)[1]


def test_eight_against_twelve_fit_the_screen_with_nothing_left_out(gm):
    gm.play(CROWD)
    screen = gm("status")
    assert len(screen.splitlines()) <= 22 and max(map(len, screen.splitlines())) <= 80 and "…" not in screen
    cells = [" ".join(cell.split()) for line in screen.splitlines() for cell in line.split("|")]
    for one in gm.json("status")["combatants"]:
        (cell,) = (cell for cell in cells if cell.startswith(f"{one['name']} {one['hp']}/{one['max_hp']} {one['ac']} "))
        assert all(word in cell for word in (one["main"], *one["conditions"]))
    assert all(text in screen for text in ("day 1, 6:50", "Wat's torch is failing", "20 arrows", "slots L1×2 L2×1"))


@pytest.mark.parametrize(
    ("width", "kept", "dropped"), [(120, "day 1, 6:50", "hall"), (80, "Yet to act", "day"), (40, "failing", "Yet")]
)
def test_the_bottom_line_drops_the_least_pressing_first(gm, width, kept, dropped):
    gm.play(CROWD)
    line = bottom_line(gm, width)
    assert len(line) <= width and line.startswith("Round 1") and kept in line and dropped not in line


def test_the_clock_the_light_and_what_is_due(gm):
    gm.play(f"{CAMP}wait 2 days\nlight odo torch\nwait 4 turns\nhurt orc 1")
    found = gm.json("status")
    assert (found["day"], found["light"]) == (3, {"name": "Odo", "source": "torch", "turns": 2})
    assert found["due"] == [{"kind": "award", "name": None, "text": "10 XP to award"}]
    assert bottom_line(gm) == "Campaign, session 1 | day 3, 6:40 | torch 2 turns | 10 XP to award"
    assert "torch 2 turns" in gm("status --players") and "award" not in gm("status --players")


def test_surprise_shows_until_its_round_is_over(gm):
    gm.play(f"{CAMP}surprise 5 1")
    assert "foes surprised" in gm("status") and "foes surprised" in bottom_line(gm)
    gm("round")
    assert "Sitting out: orc" in gm("status") and "Sitting out: orc" in bottom_line(gm)
    gm("round")
    assert "Sitting out" not in gm("status")


def test_when_both_sides_are_surprised_nobody_is_said_to_have_acted(gm):
    gm.play(f"{CAMP}surprise 1 1\nround")
    assert "Nobody can act" in gm("status") + bottom_line(gm) and "have acted" not in gm("status") + bottom_line(gm)


def test_a_sheet_shows_what_is_earned_and_left(gm):
    gm.play(f"{CAMP}tally odo gp 40")
    sheet = gm("status odo")
    assert all(text in sheet for text in ("needs 3,000: 10 to go", "40 gp", "Slots left: 1 of level 1", "3 rations"))
    assert (gm.status("odo")["next_level_xp"], gm.status("orc")["next_level_xp"]) == (3000, None)


def test_the_api_gives_them_too(gm):
    gm.play(f"{CAMP}wait 2 turns")
    with affray.open(gm.path) as campaign:
        state = campaign.state()
    odo = state.combatants["Odo"]
    assert (state.turns, odo.level, odo.slots, odo.items) == (2, 2, [1], {"ration": 3})
