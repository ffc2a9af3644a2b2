"""Tests the Log page, and amending an action with the pointer."""

import html
import re

import pytest
from playwright.sync_api import expect

from ledger.app.screen import disputes
from ledger.app.screen.disputes import AmendmentDraft
from ledger.app.screen.log_pages import PAGE
from ledger.app.screen.overview import current_overview
from ledger.core.rolls import rolls_of
from tests.support.screen import SIZES, assert_accessible
from tests.support.sizes import only_in_proofs, sized

HOSTILE = "<script>alert('x')</script>"
SLY = "add Sly --class fighter --level 1 --hp 6 --wield sword"


def played(served, *lines):
    for line in lines:
        response = served.do(line)
        assert response.is_success, response.text
    return response.json()


def listed(served, **query):
    return [int(each) for each in re.findall(r'id="entry-(\d+)-', served.gm.get("/log", params=query).text)]


def hp(served, name):
    return next(one.hp for one in served.site.app.state().everyone if one.name == name)


def test_the_pages_together_are_what_log_gives(example, served):
    whole = [each["action"] for each in played(served, "log")["actions"]][::-1]
    pages = [listed(served, page=number) for number in range(1, len(whole) // PAGE + 3)]
    assert len(pages[0]) == PAGE < len(whole)
    assert [action for page in pages for action in page] == whole


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ({"session": "1", "grep": "hits"}, "--session 1 --grep hits"),
        ({"fight": "2", "round": "1"}, "--fight 2 --round 1"),
        ({"who": "brom", "all": "on"}, "--who brom --all"),
    ],
)
def test_a_filter_finds_what_its_option_does(example, served, query, options):
    found = [each["action"] for each in played(served, f"log {options} --last {PAGE}")["actions"]]
    assert found and listed(served, **query) == found[::-1]


@pytest.mark.parametrize("query", [{"who": HOSTILE}, {"session": HOSTILE}, {"fight": "0", "page": "²"}])
def test_a_bad_filter_is_refused_beside_what_was_typed(duel, served, query):
    text = served.gm.get("/log", params=query).text
    assert 'class="refusal"' in text and HOSTILE not in text
    assert f'value="{next(iter(query.values()))}"' in html.unescape(text)


def test_only_the_gm_can_look_back_or_amend(duel, served):
    played(served, "attack brom orc 17 4")
    assert "/amend/4" in served.gm.get("/why/4").text
    assert "/amend/" not in served.gm.get("/why/1").text + served.players.get("/players/why/4").text
    for path in ("/log", "/log/at/4", "/amend/4", "/amend/4/preview?void=yes"):
        assert served.players.get(path).status_code == 403


def test_changing_a_later_die_leaves_the_earlier_ones(duel, served):
    played(served, SLY, "attack brom,sly orc 17 2 18 3")
    app = served.site.app
    second = [roll for roll in disputes.subject(app, 5).rolls if roll.purpose == "damage"][1]
    draft = AmendmentDraft(5, disputes.changed_dice(app, 5, {second.dice[0].key: "5"}))
    played(served, draft.line(yes=True))
    assert (draft.line(), hp(served, "orc")) == ("amend 5 -d damage.2=5", 1)


def test_a_missing_roll_is_not_taken_for_one_that_was_made(duel, served):
    played(served, SLY, "attack brom,sly orc 17 2 3")
    missing = disputes.preview(served.site.app, AmendmentDraft(5, ("hit=17,18",))).missing
    assert (missing.start, missing.sides) == ("damage.new=", 6)


def recorded(served, action, **query):
    text = served.gm.get(f"/amend/{action}/preview", params=query).text
    seen, line = (html.unescape(re.search(f'data-{name}="([^"]*)"', text)[1]) for name in ("seen", "line"))
    assert served.tap(line, seen).is_success
    return line


def test_an_action_can_be_replaced_and_keeps_its_dice(duel, served):
    played(served, SLY, "attack brom orc 17 4", "attack orc brom 19 5")
    line = recorded(served, 6, was="attack orc brom 19 5", command="attack orc sly", reason="wrong man")
    assert line == 'amend 6 --reason "wrong man" --yes -- attack orc sly'
    assert (hp(served, "Brom"), hp(served, "Sly")) == (18, 1)


def test_each_box_says_which_blow_it_is_for_and_keeps_to_it(duel, served):
    played(served, "meet lion --hp 20", "attack lion brom 19 4 19 1 19 2")
    rolls = {(roll.purpose, roll.part): roll.dice[0].key for roll in disputes.subject(served.site.app, 5).rolls}
    assert "lion&#39;s damage (bite 1, on Brom)" in served.gm.get("/amend/5").text
    recorded(served, 5, **{rolls["hit", "claw 1, on Brom"]: 2, rolls["damage", "bite 1, on Brom"]: 7})
    assert hp(served, "Brom") == 18 - 2 - 7


@pytest.mark.parametrize(
    ("typed", "amended", "reopened"),
    [
        ("attack orc brom 19 5", "-d damage=2", "attack orc brom"),
        ("--seed 3 a orc brom -d hit=19 --mod 1 -d 5", "-d damage=2 --mod -1", "a orc brom --mod -1"),
        ("hurt brom 1d6 5 --label trap", "-d damage=2", "hurt brom 1d6 --label trap"),
        ("cast orc magic missile brom 5 --level 1", "-d damage=1", "cast orc magic missile brom --level 1"),
    ],
)
def test_an_amended_die_stays_when_the_target_is_changed_next(duel, served, typed, amended, reopened):
    for line in (SLY, typed, f"amend 5 {amended} --yes"):
        duel(line)
    line = disputes.subject(served.site.app, 5).line
    assert line == reopened
    recorded(served, 5, was=line, command=line.replace("brom", "sly"))
    assert (hp(served, "Brom"), hp(served, "Sly")) == (18, 4)


def test_several_lines_are_put_in_with_one_preview(duel, served):
    played(served, "attack brom orc 17 4")
    line = recorded(served, 4, command="hurt brom 2\r\n\r\nhurt orc 1", before="yes")
    assert (line, hp(served, "Brom"), hp(served, "orc")) == (
        "amend 4 --before --yes -- hurt brom 2 -- hurt orc 1",
        16,
        3,
    )


def test_the_players_page_tells_each_correction(duel, served):
    played(served, "attack brom orc 17 4", "amend 4 -d damage=2 --yes", "amend 4 --before --yes -- hurt brom 3")
    played(served, "hurt brom 5", "undo", "react", "undo")
    page = html.unescape(served.players.get("/players").text)
    assert "#4 Brom's blow on orc: damage 2, not 4" in page and "#6 reads: Brom: 3 damage" in page
    assert "#8 never happened: Brom: damage 5" in page and "#10" not in page
    assert served.players.get("/players/why/5").is_success


def test_what_was_forgotten_can_be_put_in(duel, served):
    played(served, "attack brom orc 17 4")
    asked = served.gm.get("/amend/4/preview", params={"command": "hurt orc 1d4", "before": "yes"}).text
    assert 'name="before"' in asked and 'name="command" value="hurt orc 1d4"' in asked
    recorded(served, 4, command="hurt orc 1d4", before="yes", start="damage=", faces="3")
    assert hp(served, "orc") == 1


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"command": "hurt orc 2", "was": "hurt orc 2"}, "Nothing has been changed"),
        ({"command": "hurt orc 2", "was": "hurt orc 2", "before": "yes"}, "Nothing has been given to put in"),
        ({"command": "book load monsters.txt"}, "cannot name a file"),
        ({"command": "status"}, "is not an action"),
    ],
)
def test_a_line_that_amends_nothing_is_refused(duel, served, query, cause):
    played(served, "hurt orc 2")
    assert cause in served.gm.get("/amend/4/preview", params=query).text


def test_a_preview_that_is_out_of_date_records_nothing(duel, served):
    before = current_overview(served.site.app).seen
    played(served, "attack brom orc 17 4")
    text = served.gm.get("/amend/4/preview", params={"void": "yes", "reason": 'the "other" orc'}).text
    seen, line = (html.unescape(re.search(f'data-{name}="([^"]*)"', text)[1]) for name in ("seen", "line"))
    assert served.tap(line, before).status_code == 422
    assert hp(served, "orc") == 4
    assert served.tap(line, seen).is_success
    assert hp(served, "orc") == 8


@pytest.mark.parametrize("size", sized(["phone"], SIZES))
def test_searching_rewinding_voiding_and_checking_a_receipt(duel, served, screen, size):
    receipt = played(served, "attack brom orc 17 4", f"tell {HOSTILE}", "rest", "session end")["receipt"]
    page = screen.gm("/log", size)
    expect(page.locator("#entries")).to_contain_text(HOSTILE)
    page.get_by_label("Mentions").fill("hits")
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".entry")).to_have_count(1)

    page.get_by_label("#4: show the table then").click()
    expect(page.locator("#moment")).to_contain_text("4/8")
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator("#moment")).to_contain_text("8/8")

    page.get_by_label("Check a receipt").fill(receipt)
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#receipt")).to_contain_text("The receipt holds", timeout=30_000)
    assert_accessible(page)

    page.locator(".entry .line").first.click()
    page.get_by_role("button", name="Change it").click()
    page.get_by_role("button", name="Preview it voided").click()
    expect(page.locator("dialog")).to_contain_text("hp 4/8 → hp 8/8")
    assert hp(served, "orc") == 4
    page.get_by_role("button", name="Record it").click()
    expect(page.locator("#entries")).to_contain_text("Nothing in the log matches")
    assert hp(served, "orc") == 8


def test_nothing_can_be_tapped_until_the_pages_scripts_have_run(duel, screen):
    page, held = screen.gm("/"), []
    page.route("**/log.js", lambda route: held.append(route))
    with page.expect_request("**/log.js"):
        page.get_by_role("link", name="Log").click()
    button = page.get_by_label("#2: show the table then")
    expect(button).to_be_attached()
    expect(button).to_be_hidden()
    held.pop().continue_()
    button.click()
    expect(page.locator("#at-number")).to_have_text("#2")


@only_in_proofs
def test_a_dispute_is_settled_from_the_table_by_pointer(duel, served, screen):
    played(served, "hurt orc 2", "attack brom orc 3", "attack orc brom 19 5")
    page = screen.gm("/")
    page.get_by_role("button", name="#5 why?").click()
    page.get_by_role("button", name="Change it").click()
    page.get_by_role("button", name="Preview the change").click()
    expect(page.locator("dialog .refusal")).to_contain_text("Nothing has been changed")
    page.get_by_role("combobox", name="Brom's hit").select_option("18")
    assert_accessible(page)
    page.get_by_role("button", name="Preview the change").click()

    expect(page.locator("dialog")).to_contain_text("now needs Brom's damage roll")
    page.locator("dialog").get_by_role("button", name="6", exact=True).click()
    assert_accessible(page)
    page.get_by_role("button", name="Preview with this roll").click()
    expect(page.locator("dialog")).to_contain_text("#6 no longer works")
    page.get_by_role("button", name="Preview without it").click()
    expect(page.locator("dialog")).to_contain_text("amend 5 -d hit.1=18 -d damage.new=6 --drop 6")
    page.get_by_role("button", name="Record it").click()
    expect(page.locator("dialog")).to_be_hidden()
    assert (hp(served, "Brom"), hp(served, "orc")) == (18, 0)


def test_every_kind_of_roll_in_the_example_can_be_changed(example, served):
    app, tried = served.site.app, set()
    for version in reversed([*app.versions()]):
        for roll in disputes.subject(app, version.action).rolls if rolls_of(version) else ():
            kind, die = (type(version.declared.command), roll.purpose), roll.dice[0]
            if die.sides and kind not in tried:
                tried.add(kind)
                query = {die.key: int(die.value) % die.sides + 1, "roll-missing": "yes"}
                response = served.gm.get(f"/amend/{version.action}/preview", params=query)
                assert f"#{version.action} changes" in response.text, (kind, response.text)
    assert len(tried) > 10


def test_a_search_is_for_its_words_even_if_they_look_like_an_option(duel, served):
    duel("tell x--help")
    assert listed(served, grep="--help") == [4]


@only_in_proofs
def test_the_log_is_searched_by_what_happened_and_back_keeps_an_amendment(duel, screen):
    played(
        screen.served, "attack brom orc 17 20 --disarm", "attack brom orc 17 6 --damage-mod 2", "note the orc died well"
    )
    for words, actions in {"killed": [5], "died": [6, 5], "orc flew": [4], "": [6, 5, 4, 3, 2, 1]}.items():
        assert listed(screen.served, grep=words) == actions
    page = screen.gm("/log")
    found, dialog = page.locator("#entries [data-at]"), page.get_by_role("dialog")
    page.get_by_label("Kind of event").select_option("Deaths")
    expect(found).to_have_text(["#5"])
    assert [each["action"] for each in played(screen.served, "log --kind deaths --players")["actions"]] == [5]

    page.get_by_role("button", name="Why? Action 5").click()
    dialog.get_by_role("button", name="Change it, or void it").click()
    dialog.get_by_role("combobox", name="damage").select_option("1")
    dialog.get_by_label("What was done").fill("attack brom orc --mod 1")
    dialog.get_by_role("button", name="Preview the change").click()
    dialog.get_by_role("button", name="Back").click()
    expect(dialog.get_by_role("combobox", name="damage")).to_have_value("1")
    expect(dialog.get_by_label("What was done")).to_have_value("attack brom orc --mod 1")
