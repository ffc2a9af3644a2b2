"""Tests printing sheets from the Party page."""

import re
from itertools import product

import pytest

from tests.support.party_page import sheet_of
from tests.support.screen import press
from tests.support.sizes import sized

CASTER = """init
add "Mirabel of the Nine Towers" --class elf --level 10 --played-by Ada --armor plate --wield sword --offhand shield
set mirabel helm=yes save_mod=1 morale=9 carry=dagger,spear,mace
prepare mirabel "sleep,light,shield,web,invisibility,knock,fly,haste,fire ball,confusion,wall of fire,cloudkill"
give mirabel 12345 gp
add Bo --class thief
add Cy --class cleric
leave cy"""
LOOT = [
    f"{look} {stuff} {thing}"
    for look, stuff, thing in product(
        ("old", "cracked", "engraved", "tiny", "heavy"),
        ("bone", "brass", "jade", "oak", "pewter"),
        ("key", "goblet", "idol", "whistle", "casket", "comb"),
    )
]


def pages_in(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


@pytest.mark.parametrize("number", sized([150], [45, 150]))
def test_a_crowded_sheet_prints_on_one_page(gm, screen, number):
    gm.play("\n".join([CASTER, *(f"give mirabel 12 {each}" for each in LOOT[: number - 7])]))
    page = screen.gm("/party", color_scheme="dark")
    # Headless, there is no dialog for the page to wait on.
    page.evaluate("() => { window.print = () => {} }")
    mirabel = sheet_of(page, "Mirabel of the Nine Towers")
    assert mirabel.locator(".things li").count() == number
    prints = [(mirabel, "Letter"), (mirabel, "A4"), (sheet_of(page, "Bo"), "A4"), (sheet_of(page, "Cy"), "A4")]
    for sheet, paper in sized(prints[:1], prints):
        press(sheet, "Print")
        assert pages_in(page.pdf(format=paper)) == 1
    press(page, "Print all")
    assert pages_in(page.pdf(format="Letter")) == 3

    page.emulate_media(media="print")
    assert page.locator(".kit li:visible").count() == number
    assert page.locator("nav:visible, footer:visible, .handling:visible").count() == 0


def test_paper_holds_only_what_players_know(gm, screen):
    gm.play("init\nadd Ann --class elf\nadd Spy --class thief --secret\nmark ann doomed --secret")
    page = screen.gm("/party")
    assert "doomed" in sheet_of(page, "Ann").inner_text()
    assert sheet_of(page, "Spy").get_by_role("button", name="Print").count() == 0
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    assert "Ann" in printed and "doomed" not in printed and "Spy" not in printed
