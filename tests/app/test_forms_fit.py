"""The Table page's buttons, forms and order fit the game and the moment."""

from contextlib import closing

import pytest

from ledger.app.app import App
from ledger.app.screen.forms import form_for
from ledger.app.screen.table import table

OLDE = "init --rules olde\nadd Ann --brawn 8 --finesse 6 --nerve 6\nadd orc --side foes --brawn 8 --finesse 6 --hp 9"
BX = """init --rules bx
add Mira --class magic-user --level 3 --hp 8
add Brom --class fighter --level 3 --hp 18 --wield sword
meet orc --count 5 --hp 3
meet goblin --count 6 --hp 3"""


def page_of(gm, who=""):
    with closing(App(str(gm.path))) as app:
        return table(app, who)


def form_of(gm, start):
    with closing(App(str(gm.path))) as app:
        return form_for(start, app.state())


def fields_of(gm, start):
    return {each.name: each for each in form_of(gm, start).fields}


def labels(gm, who=""):
    return {each.label for row in page_of(gm, who).buttons.values() for each in row}


def test_a_newcomers_form_has_the_games_own_fields_with_the_needed_first(gm):
    gm.play(OLDE)
    for start in ("add", "add --side foes"):
        fields = fields_of(gm, start)
        assert (
            [name for name in fields if fields[name].required] == [*fields][:4] == ["name", "brawn", "finesse", "nerve"]
        )
        assert fields.keys().isdisjoint({"class", "level", "str", "thac0", "save-as", "stat-line", "no-book"})
        assert "Rolled" not in fields["hp"].help
    assert fields_of(gm, "add")["side"].value == "party"
    assert "side" not in fields and fields["count"].up_front
    assert "dagger (fencing)" in fields["wield"].choices
    gm('add Bo --brawn 8 --finesse 6 --nerve 6 --wield "dagger (fencing)" --side party')
    assert "dagger (fencing)" in gm("status")


def test_no_form_is_offered_that_the_game_lacks_or_that_has_nobody_to_choose(gm):
    gm.play(OLDE)
    assert {"Add foes", "Hurt"} <= labels(gm)
    assert (labels(gm) | labels(gm, "foes")).isdisjoint({"Save", "Check", "Morale", "Pay"})
    gm.play("set orc morale=7\ngive ann 5 gp")
    assert {"Morale", "Pay"} <= labels(gm)


@pytest.mark.parametrize(("spell", "is_needed"), [("sleep", True), ("shield", False)])
def test_targets_are_required_of_a_spell_that_needs_them(gm, spell, is_needed):
    gm.play(BX)
    form = form_of(gm, f"cast Mira {spell}")
    assert form.fields[0].required == is_needed == ("caster" not in form.about + form.fields[0].help)
    assert form.subject_beside(spell) == "Mira"


def test_a_pole_weapons_first_strike_is_a_step_of_its_own(gm):
    gm.play(BX.replace("--rules bx", "") + "\nadd Wat --class fighter --hp 8 --wield spear\nround 1 6")
    early = "Wat (pole weapons strike first)"
    assert page_of(gm).order == [(early, True, False), ("foes", False, False), ("party", False, False)]
    gm("attack wat orc1 miss")
    assert page_of(gm).order == [(early, False, True), ("foes", True, False), ("party", False, False)]
    gm("round 6 1")
    assert [step.name for step in page_of(gm).order] == ["party", "foes"]


def test_those_felled_in_a_tie_are_named_in_order(gm):
    gm.play(BX + "\nround 3 3\ncast mira sleep orcs 8 8")
    assert "orc1-5 may still strike: the round was tied" in [each.label for each in page_of(gm).due]


def test_a_wandering_row_in_the_feed_leaves_its_line_to_the_button(gm):
    gm.play("init\nadd Brom --class fighter")
    assert "Type: meet dwarf" in gm('explore 2 --table "level 1" -d wandering=1 -d encounter=4')
    assert page_of(gm).overview.recent[0].lines[-1].text.endswith("1d6 dwarf")
