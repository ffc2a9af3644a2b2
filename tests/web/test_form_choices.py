"""Tests that forms offer only what can be done."""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from ledger.app.app import App
from ledger.app.screen.forms import form_for
from ledger.app.screen.seat_panel import seat_form
from ledger.model.words import singular
from ledger.readers.words.splitting import line_of
from tests.support.gm import GM
from tests.support.screen import assert_accessible, assert_fits, press
from tests.support.sizes import only_in_proofs, sized

FIGHTERS = ["Ann", "Bo", "Cy", "Dot", "Ed", "Flo"]


@pytest.fixture(scope="module")
def _crowd_file(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("choices") / "crowd.affray")
    party = "\n".join(f"add {name} --class fighter --hp 30 --wield sword" for name in FIGHTERS)
    gm.play(f"""init
{party}
add Mira --class magic-user --level 3 --hp 30
add Odo --class cleric --level 2 --hp 30
prepare mira sleep "magic missile"
give ann,bo,flo 50 gp
give ann 3 torches
meet goblins --count 6 --hp 30
meet "giant rat" --count 5 --hp 30
meet skeletons --count 3 --hp 30
set flo,goblin1 hp=0
mark goblin2 asleep
set goblin3 state=routed""")
    return gm.path


@pytest.fixture
def crowd(gm, _crowd_file):
    """Eight characters against fourteen foes, with some of each dead, asleep or routed."""
    shutil.copy(_crowd_file, gm.path)
    return gm


def values_in(people):
    for each in people:
        yield from [each] if isinstance(each, str) else [each.value, *values_in(each.members)]


def offered(served, start, name):
    field = next(each for each in form_for(start, served.site.app.state()).fields if each.name == name)
    return [*values_in(field.people), *field.choices]


@pytest.mark.parametrize(
    ("start", "name", "line", "within", "without"),
    [
        ("attack", "attackers", "attack {} skeleton3,ed miss", "Ann", "goblin2"),
        ("attack Ann", "targets", "attack Ann {}", "giant rats", "Ann"),
        ("attack Ann", "with", "attack Ann goblin4 miss --with {}", "sword", "mace"),
        ("mark Ann", "count", "mark Ann hidden --count {}", "2", "2d4"),
        ("pay", "names", "pay {} 1 gp", "Bo", "Flo"),
        ("flee", "blows", "flee --blows {}", "none", "Ann"),
        ("flee", "carry", "flee --blows none --carry {}", "Flo", "Ann"),
        ("cast", "name", "cast {} light --scroll", "Mira", "Ann"),
        ("cast Mira", "spell", "cast Mira {} goblin4", "sleep", "web"),
        ("prepare Odo", "spell", "prepare Odo {}", "cure light wounds", "bless"),
        ("morale", "names", "morale {}", "skeletons", "Ann"),
        ("rally", "names", "rally {}", "goblin3", "goblin4"),
        ("turn Odo", "targets", "turn Odo {}", "skeletons", "goblin4"),
        ("sell Ann", "item", "sell Ann {} --price 1", "torch", "arrows"),
        ("unmark goblin2", "label", "unmark goblin2 {}", "asleep", "prone"),
        ("hurt", "names", "hurt {} 1", "goblins", "goblin1"),
    ],
)
def test_whatever_is_offered_is_taken(crowd, served, start, name, line, within, without):
    choices = offered(served, start, name)
    assert within in choices and without not in choices
    for choice in sized([within, *choices[::4]], choices):
        answer = served.do(line.format(line_of([choice])))
        assert answer.is_success, (choice, answer.text)
        served.do("undo")


def test_each_thing_is_listed_once_and_all_that_is_for_sale_has_a_price(crowd, served):
    for start in ("give", "buy"):
        things = offered(served, start, "item")
        assert len({*map(singular, things)}) == len(things) > 20
    assert "potion of healing" not in offered(served, "buy", "item")


def test_one_with_no_spell_left_is_offered_a_scroll(crowd, served):
    fields = {each.name: each for each in form_for("cast Ann", served.site.app.state()).fields}
    assert fields["scroll"].value and "web" in fields["spell"].choices


@only_in_proofs
def test_a_kind_is_picked_whole_or_but_for_one(crowd, screen):
    page = screen.gm("/party", {"width": 1280, "height": 720})
    page.evaluate("async () => (await import('/static/scripts/dialog.js')).openDialog('/form?start=hurt', main)")
    dialog = page.get_by_role("dialog")
    press(dialog, "2")
    press(dialog, "Record")
    expect(dialog.locator(".refusal")).to_have_text("Nothing is picked under “Who”.")
    expect(dialog.get_by_label("skeleton3", exact=True).first).to_be_in_viewport()
    dialog.get_by_label("goblins", exact=True).check()
    expect(dialog.locator("output")).to_have_text("hurt goblins 2")
    dialog.get_by_label("skeletons", exact=True).check()
    dialog.get_by_label("skeleton2", exact=True).first.uncheck()
    expect(dialog.locator("output")).to_have_text("hurt goblins,skeleton1,skeleton3 2")
    assert_accessible(page)
    assert_fits(page)
    press(dialog, "Record")
    expect(dialog).to_be_hidden()
    hurt = [one.name for one in screen.served.site.app.state().everyone if one.hp == 28]
    assert hurt == ["goblin2", "goblin3", "goblin4", "goblin5", "goblin6", "skeleton1", "skeleton3"]


@only_in_proofs
def test_the_party_and_its_foes_are_added_under_the_olde_rules(gm, screen):
    gm("init --rules olde")
    page = screen.gm("/", {"width": 1280, "height": 720})
    dialog = page.get_by_role("dialog")
    for button, name in [("Add foes…", "orc"), ("Add someone…", "Ann")]:
        press(page, button)
        expect(dialog.get_by_label("Name", exact=True)).to_be_focused()
        page.keyboard.type(name)
        for score in ("Brawn", "Finesse", "Nerve"):
            dialog.get_by_label(score).first.fill("8")
        press(dialog, "Record")
        expect(dialog).to_be_hidden()
    assert [(one.name, one.side) for one in screen.served.site.app.state().everyone] == [
        ("orc", "foes"),
        ("Ann", "party"),
    ]
    gm("set ann dice=table")
    page.reload()
    page.get_by_label("Command line").fill("attack ann orc")
    page.keyboard.press("Enter")
    expect(page.locator("#which-die")).to_contain_text("The first die: a d")


def test_a_seat_is_offered_its_own_arms_first_for_either_hand(gm):
    gm.play("init\nadd Ann --class fighter --hp 8 --wield mace")
    gm.play('give ann "sword +2" --as "walking stick"\ngive ann shield')
    with closing(App(str(gm.path))) as app:
        fields = {each.name: each.choices for each in seat_form("wield Ann", app.view(True).now()).fields}
    assert [*fields] == ["weapon", "offhand"]
    assert fields["weapon"][:2] == ("mace", "walking stick") and "shield" in fields["offhand"][:3]
