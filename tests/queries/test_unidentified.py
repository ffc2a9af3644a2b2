"""Players cannot tell an unidentified thing from a plain one."""

import pytest

from tests.support.gm import GM

PLAY = """
init --rules bx --set load=detailed
add Sly --class fighter --hp 30 --wield dagger
add Odo --class cleric --hp 30
add ghoul --hp 40
give sly {given}
{take_up}
round 1 2
attack sly ghoul 19 4
attack sly ghoul 2
attack ghoul sly 2 2 2
save sly death 19
round 1 2
cast odo remove curse sly --scroll
give odo {name} --from sly
"""
LOOKS = ("log", "status", "status sly", "status odo", "status odo --json", "explain 8", "explain 11")


@pytest.mark.parametrize(
    ("plain", "magic", "take_up", "name"),
    [
        ("sword", '"sword -1"', "wield sly sword", "sword"),
        ("chain", '"chain -2"', "wear sly chain", "chain"),
        ("sword --as relic", '"sword +1 (undead)" --as relic', "wield sly relic", "relic"),
        ("plate --as relic", '"plate +2" --as relic', "wear sly relic", "relic"),
        ("bead --as relic", "ring of protection --as relic", "wear sly relic", "relic"),
        ("bead --as relic", "gauntlets of ogre power --as relic", "wear sly relic", "relic"),
        ("bead --as relic", "wand of cold --as relic", "note nothing", "relic"),
    ],
)
def test_the_players_view_is_the_same_until_it_is_identified(tmp_path, plain, magic, take_up, name):
    seen = []
    for at, given in enumerate((plain, magic)):
        (tmp_path / str(at)).mkdir()
        gm = GM(tmp_path / str(at) / "c.affray")
        gm.play(PLAY.format(given=given, take_up=take_up, name=name))
        seen.append([gm(f"{look} --players") for look in LOOKS])
    assert seen[0] == seen[1]
    gm(f"identify odo {name}")
    assert magic.split(" --as")[0].strip('"') in gm("status odo --players")
    assert gm.json("audit")["differences"] == []
