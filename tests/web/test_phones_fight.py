"""Tests, in a real browser, of a fight that is played from the players' own phones."""

import pytest
from playwright.sync_api import expect

from ledger.core.rolls import rolls_of
from tests.support.phone_taps import aim_at, roll, sit, take, tap
from tests.support.screen import assert_accessible
from tests.support.seats import SEATED_PARTY, give_seat
from tests.support.sizes import only_in_proofs
from tests.support.tapping import typed
from tests.support.witnessing import roll_back_while_phones_watch

PHONE = {"width": 390, "height": 844}


@pytest.fixture
def party(gm):
    gm.play(SEATED_PARTY.replace("--hp 20", "--hp 6"))
    return gm


def seated(screen, page, name):
    return sit(page, screen.players(size=PHONE), name)


def told(words, *phones):
    """Wait until the latest result says that on each phone, in view, and return its action's number."""
    for phone in phones:
        latest = phone.locator("#lately > div").first
        expect(latest).to_contain_text(words)
        expect(latest).to_be_in_viewport()
    return int(latest.get_attribute("id").removeprefix("lately-"))


def dispute(phone, page, action, words):
    """Dispute a ruling from the phone, and open it on the GM's page."""
    phone.locator(f"#lately-{action} .why").click()
    phone.get_by_label("Dispute this ruling").fill(words)
    tap(phone, "Dispute it")
    page.locator(f"#disputed-{action}").click()
    expect(page.get_by_role("dialog")).to_contain_text(words)


def who_entered_the_partys_dice(served):
    """Return the roller, the purpose and who entered it, for each die that one of the party rolled in the fight."""
    app = served.site.app
    log, names = app.campaign.log, {one.id: one.name for one in app.state().on_stage.values() if one.side == "party"}
    versions = (log.version((action, 1)) for action in range(1, log.head().action + 1))
    rolls = (each for version in versions for each in rolls_of(version) if each.roller in names)
    return [(names[each.roller], each.purpose, names.get(each.entered_by)) for each in rolls]


@only_in_proofs
def test_a_whole_fight_in_which_the_gm_enters_no_players_die(party, served, screen):
    party.play('prepare Mira "magic missile"\nmeet ghoul --hp 5')
    page = screen.gm("/")
    phones = ada, ben, cy = [seated(screen, page, name) for name in ("Brom", "Sly", "Mira")]
    tap(page, "Players")
    tap(page, "Records at once for Sly")
    expect(page.get_by_role("button", name="Records at once for Sly")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")

    # Two players aim at once. Sly's seat does not wait for the GM.
    expect(ada.locator("#call")).to_have_text("Your turn")
    aim_at(ada, "orc1")
    aim_at(ben, "orc2")
    roll(ada, "hit 1d20", 17)
    roll(ben, "hit 1d20", 18)
    roll(ben, "damage 1d6", 4)
    told("Sly hits orc2", ben)
    take(page, "attack Brom orc1 17")
    roll(ada, "damage 1d6", 6)
    told("Brom hits orc1", ada)

    # The hireling misses, and the ruling is disputed and upheld.
    expect(ada.locator("#call")).to_have_text("Your turn, for Wat")
    ada.locator("#who .card", has_text="Wat").click()
    expect(ada.locator("#whom")).to_contain_text("Wat")
    expect(ada.locator(".targets button", has_text="orc2")).to_contain_text("badly hurt")
    aim_at(ada, "orc2")
    roll(ada, "hit 1d20", 3)
    take(page, "attack Wat orc2 3")
    dispute(ada, page, told("Wat misses orc2", ada), '-1 for what? It was "prone" -- surely')
    page.locator("#uphold-reason").fill("it had got up")
    tap(page, "Uphold")
    told("it had got up", *phones)

    cy.get_by_role("button", name="magic missile").click()
    cy.get_by_role("checkbox", name="orc2").check()
    tap(cy.get_by_role("dialog"), "Send")
    take(page, "magic missile")
    roll(cy, "1d6", 3)
    told("magic missile", cy)

    # The GM's blow calls for a player's save. That ruling is disputed and amended.
    typed(page, "attack ghoul sly 19 3 --with bite")
    expect(ben.locator("#call")).to_have_text("Your roll")
    assert_accessible(ben)
    roll(ben, "save 1d20", 20)
    dispute(ben, page, told("ghoul hits Sly", ben), "That die showed 2")
    page.get_by_role("button", name="Change it, or void it").click()
    page.get_by_role("combobox", name="damage").select_option("2")
    tap(page, "Preview the change")
    page.get_by_role("dialog").locator('[data-line^="amend"]').click()
    told("damage 2, not 3", *phones)

    typed(page, "round 6 1")
    told("Round 2", *phones)
    ben.get_by_role("button", name="potion of healing").click()
    tap(ben.get_by_role("dialog"), "Send")
    roll(ben, "1d6", 5)
    told("potion of healing", ben)
    aim_at(ada, "ghoul")
    ada.get_by_text("Other modifiers").click()
    ada.locator("#modifier").fill("6")
    roll(ada, "hit 1d20", 9)
    take(page, "mod +6")
    roll(ada, "damage 1d6", 5)
    told("Brom hits ghoul", *phones)

    assert [party.status(name)["hp"] <= 0 for name in ("orc1", "orc2", "ghoul")] == [True] * 3
    assert party.json("status")["disputes"] == []
    assert who_entered_the_partys_dice(served) == [
        *[("Sly", "hit", "Sly"), ("Sly", "damage", "Sly"), ("Brom", "hit", "Brom"), ("Brom", "damage", "Brom")],
        *[("Wat", "hit", "Brom"), ("Mira", "damage", "Mira"), ("Sly", "save", "Sly"), ("Sly", "hp", "Sly")],
        *[("Brom", "hit", "Brom"), ("Brom", "damage", "Brom")],
    ]
    roll_back_while_phones_watch(party, phones)


def test_nothing_is_lost_to_a_reload_a_dead_spot_or_a_restart(party, served, screen):
    page = screen.gm("/")
    phone = seated(screen, page, "Brom")
    aim_at(phone, "orc1")
    phone.reload()
    phone.locator("#first-die").get_by_role("button", name="17", exact=True).dblclick()
    expect(page.locator(".proposal")).to_have_count(1)

    served.stop()
    served.start()
    take(page, "attack Brom orc1 17")
    expect(phone.locator("#call")).to_have_text("Your roll")
    phone.reload()
    expect(phone.locator("#call")).to_have_text("Your roll")
    phone.context.set_offline(True)
    roll(phone, "damage 1d6", 4)
    expect(phone.locator("#lost")).to_be_visible()
    phone.context.set_offline(False)
    action = told("Brom hits orc1", phone)
    assert party.status("orc1")["hp"] == 2
    assert who_entered_the_partys_dice(served) == [("Brom", "hit", "Brom"), ("Brom", "damage", "Brom")]
    assert_accessible(phone)
    dispute(phone, page, action, 'It was "prone" -- surely')


@only_in_proofs
def test_spells_are_prepared_from_a_phone_and_a_withdrawn_seat_is_told_so(gm, served, screen):
    gm.play(SEATED_PARTY.partition("meet orc")[0])
    page = screen.gm("/")
    phone = seated(screen, page, "Mira")
    tap(phone, "Prepare spells…")
    phone.get_by_label("Level 1, slot 1").select_option("sleep")
    tap(phone, "Prepare")
    take(page, "prepare Mira")
    expect(phone.locator("#seat").get_by_role("button", name="sleep")).to_be_visible()

    tap(page, "Players")
    tap(page, "Withdraw the seat of Mira")
    expect(phone.locator("#unseated")).to_be_in_viewport()
    tap(phone, "Dismiss")
    gm("tell the door holds")
    phone.reload()
    expect(phone.locator("#latest")).to_contain_text("the door holds")
    expect(phone.locator("#seat")).to_be_hidden()
    expect(phone.get_by_role("button", name="Roll from this phone")).to_be_visible()


@only_in_proofs
def test_a_refusal_stays_in_view_while_others_act(party, served, screen):
    phone = seated(screen, screen.gm("/"), "Brom")
    aim_at(phone, "orc1")
    phone.get_by_text("Other modifiers").click()
    phone.locator("#modifier").fill("500")
    party("tell the door holds")
    expect(phone.locator("#lately")).to_contain_text("the door holds")
    expect(phone.locator(".refusal")).to_be_in_viewport()


@only_in_proofs
def test_a_take_that_has_just_slid_under_the_finger_is_not_tapped(party, served, screen):
    site = served.site
    for name in ("Brom", "Sly"):
        site.proposals.propose(give_seat(site.seats, name), f"attack {name} orc1 2", name)
    page = screen.gm("/")
    box = page.get_by_role("button", name="Take").first.bounding_box()
    # Looked at in the page itself, the moment that it is drawn, so that the machine's speed does not matter.
    page.evaluate(
        """({x, y, width, height}) => {
          window.isUnderFinger = () => document.elementFromPoint(x + width / 2, y + height / 2).matches("button");
          document.addEventListener("drawn", () => {
            if (document.querySelectorAll(".proposal").length === 1) window.wasUnderFinger ??= isUnderFinger();
          });
        }""",
        box,
    )
    site.proposals.decline(site.seats.read().proposals[0].id)
    expect(page.locator(".proposal")).to_have_count(1)
    assert page.evaluate("wasUnderFinger") is False
    page.wait_for_function("() => isUnderFinger()")
