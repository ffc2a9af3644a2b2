"""The Table page offers what the rules allow, and gives the chances that `odds` gives."""

from contextlib import closing

import pytest

import affray
from ledger.app.app import App
from ledger.app.screen.table import table
from ledger.text.lines import percent


def selected(gm, name, picks=()):
    with closing(App(str(gm.path))) as app:
        who = next((one.id for one in app.state().on_stage.values() if one.name == name), name)
        return table(app, who, picks)


def is_allowed(gm, line):
    with affray.open(gm.path) as campaign:
        try:
            return bool(campaign.do(line))
        except affray.Refusal:
            return False


@pytest.mark.parametrize(
    ("befalls", "can_attack", "can_act"),
    [
        (["set orc state=routed"], True, True),
        (["set orc state=routed", "mark orc asleep --helpless"], False, False),
        (["mark orc held --helpless"], False, False),
        (["cast brom web orc --scroll --force"], False, False),
        (["book load snare.toml", "cast brom snare orc --scroll --force"], False, True),
        (["set orc state=routed", "book load snare.toml", "cast brom snare orc --scroll --force"], False, True),
    ],
)
def test_only_what_the_rules_allow_is_offered(duel, befalls, can_attack, can_act):
    (duel.path.parent / "snare.toml").write_text('[spells]\nsnare = "magic-user 1, 6 turns; cannot attack"\n')
    duel.play("\n".join(['give orc "potion of healing"', *befalls]))
    page = selected(duel, "orc")
    assert bool(page.chosen.attack) == bool(selected(duel, "foes").chosen.attack) == can_attack
    assert ("Use" in page.buttons) == can_act
    assert is_allowed(duel, 'use orc "potion of healing"') == can_act
    assert is_allowed(duel, "attack orc brom 2") == can_attack


def test_each_chip_gives_the_chance_of_its_own_line(duel):
    duel('add Sly --class thief --hp 5 --dex 16 --wield dagger --carry "short bow"')
    duel("light sly torch")
    rows = {row.title: row.chips for row in selected(duel, "Sly").chosen.attack.rows}
    assert [chip.label for chip in rows["With"]] == ["dagger", "short bow", "torch"]
    bow = selected(duel, "Sly", rows["With"][1].picks).chosen.attack
    assert [row.title for row in bow.rows] == ["With", "Range", "To hit", "Cover", "Damage", "If"]
    chances = set()
    for chip in [*rows["With"], *rows["Throw"], *(chip for row in bow.rows[1:4] for chip in row.chips[:3])]:
        (aim,) = selected(duel, "Sly", chip.picks).chosen.attack.aims.values()
        assert aim.detail == percent(duel.json(aim.line.replace("attack", "odds", 1))["hit"]), chip
        chances.add(aim.detail)
    assert len(chances) > 5


def test_a_pick_that_is_not_offered_is_left_out(duel):
    (aim,) = selected(duel, "Brom", [("range", "long"), ("force", ""), ("mod", "+2")]).chosen.attack.aims.values()
    assert aim.line == "attack Brom orc --mod +2"
