"""Tests `status` with a side, a kind or a list in place of one name."""

CAST = """init --rules bx
add Brom --class fighter --hp 9
add Sly --class thief --hp 4
add orc --count 2 --hp 5
add ogre --hp 20 --secret
"""


def test_a_group_gets_a_sheet_for_each(gm):
    gm.play(CAST)
    for group, names in (("party", ["Brom", "Sly"]), ("orcs", ["orc1", "orc2"]), ("sly,o2", ["Sly", "orc2"])):
        assert gm.json(f"status {group}") == {"combatants": [gm.json(f"status {name}") for name in names]}
    assert gm("status party").splitlines() == [*gm("status brom").splitlines(), *gm("status sly").splitlines()]
    assert "ogre" in gm("status foes") and "ogre" not in gm("status foes --players")
    assert "Nobody here is called" in gm.call("status dragons").err
