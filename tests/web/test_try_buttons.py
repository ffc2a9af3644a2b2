import pytest
from playwright.sync_api import expect

from tests.support.screen import assert_accessible
from tests.support.sizes import only_in_proofs, sized


@pytest.fixture
def played(gm):
    gm.play(
        "init\nadd Brom --class fighter --hp 1 --wield mace\nadd orc --hp 1 --ac 9 --wield mace\nround\nfight end\n"
        'rules add keen --rule "when attack: +9 to hit"'
    )


@only_in_proofs
def test_each_kind_of_rule_has_a_try_button_that_runs_as_a_job(played, served, screen):
    page, head = screen.gm("/rules"), served.site.app.head()
    dialog = page.locator("#dialog")

    def stop_at(text):
        expect(dialog).to_contain_text(text, timeout=60_000)
        page.keyboard.press("Escape")

    page.get_by_role("button", name="Try without keen").click()
    expect(dialog.get_by_role("button", name="Stop")).to_be_visible()
    stop_at("try --without keen")
    page.locator("#library summary").click()
    for name, line in (("Try cleave", "try cleave"), ("Try damage variable", "try --set damage=variable")):
        button = page.get_by_role("button", name=name)
        expect(button).to_have_attribute("data-line", line)
        if sized(False, True):
            button.click()
            stop_at(line)
    page.locator("#set-disarm_target input").fill("9")
    page.get_by_role("button", name="Try this disarm target").click()
    stop_at("try --set disarm_target=9")
    assert_accessible(page)
    page.get_by_role("button", name="Change…").click()
    dialog.get_by_role("button", name="Try it on your fights").click()
    expect(dialog).to_contain_text("So far: party deaths", timeout=60_000)
    dialog.get_by_label("The bearer is asked first").check()
    expect(dialog.locator(".job")).to_have_count(0)
    page.keyboard.press("Escape")
    page.get_by_label("Command line").fill("try --set disarm=on --runs 2")
    page.keyboard.press("Enter")
    verdicts = dialog.locator(".answer .notable")
    expect(verdicts.nth(1)).to_have_text("Party deaths: no difference that you would notice.", timeout=60_000)
    expect(dialog.locator(".blocks table")).to_contain_text("All down in 100 fights")
    expect(dialog.locator(".blocks .notable")).to_have_count(0)
    assert served.site.app.head() == head
