import html
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from analytics.warehouse.loading import warehouse
from ledger.kernel.history import History
from ledger.queries.audience.view import View
from tests.release.pins import GOLDEN
from tests.support.browser import AXE, needs
from tests.support.secrets import SECRETS
from tests.support.sizes import sized

pytestmark = pytest.mark.usefixtures("shared_warehouse")

NAMES = ["<b>Imp</b>", "a|b", "*x*_y_[z](u)", "</title><script>x", "# 1. `x`", "_雪", "W" * 60]
PAIR = """
init --set breakage=off
add Brom --played-by Ada --class fighter --level 3 --hp 18 --wield sword --carry dagger
add Mira --played-by Ben --class magic-user --level 1 --hp 4
add orc --hd 1 --ac 6 --hp 3 --wield mace
"""


def part(text, title):
    """Return the text from a heading of the terminal's form to the next blank line."""
    return text.split(f"\n{title}\n")[1].split("\n\n")[0]


def figures(text):
    line = next(line for line in text.splitlines() if " · " in line)
    return [int(each.split()[0].replace(",", "")) for each in line.split(" · ")]


def shown(file):
    page = Path(file).read_text(encoding="utf-8")
    page = MarkdownIt().render(page) if file.endswith(".md") else page
    return html.unescape(re.sub("<style>.*</style>|<[^>]*>", "", page, flags=re.DOTALL))


def test_a_character_has_a_page(example):
    text = example("report --all")
    assert "Levels: Began at level 2; reached level 3 in session 3." in part(text, "Hild")
    assert "Favourite weapon: Short sword, in 3 of 5 attacks." in part(text, "Sly")
    assert "two hit points" in part(text, "Sly").split("Near things")[1]
    assert "Spells: Cure light wounds (twice)." in part(text, "Odo")
    assert "Odo turned two ghouls." in part(text, "Odo").split("Deeds")[1]
    assert "Foes slain: A gnoll and an ogre." in part(text, "Brom")
    assert re.match(r"Marn: .*ogre's club.*, in session 3 \(The thing in the wheelhouse\)", part(text, "THE FALLEN"))


@pytest.fixture
def views(example):
    """The example campaign is given a new name and one more fight."""
    example.play("set sly name=Vex\nmeet goblins --count 4 --hp 2\nround\n" + "attack party foes --force\n" * 2)
    with closing(example.open()) as campaign, warehouse(View(History(campaign.log, campaign.latest()[0]))) as db:
        yield db


def test_the_chronicles_numbers_match_the_sql_views(example, views):
    text = example("report --all --gm")

    def rows(query):
        return [list(row) for row in views.execute(query).fetchall()]

    slain = "FROM falls WHERE outcome = 'died' AND target_side <> 'party'"
    assert [figures(text)] == rows(f"""
        SELECT (SELECT max(session) FROM attacks) a, (SELECT count(DISTINCT fight) FROM actions WHERE live) b,
               (SELECT count(*) {slain}) c,
               (SELECT count(*) FROM falls WHERE outcome = 'died' AND target_side = 'party') d,
               (SELECT sum(amount) FROM tallies WHERE word = 'gp') e""")
    characters = rows(f"""
        SELECT name, (SELECT count(*) {slain} AND combatant_id = c.id) a,
               (SELECT sum(amount) FROM damage WHERE combatant_id = c.id) b,
               (SELECT coalesce(sum(amount), 0) FROM damage WHERE target_id = c.id) d,
               (SELECT sum(amount) FROM experience WHERE combatant_id = c.id) e,
               (SELECT count(*) FILTER (hit) || ' of ' || count(*) FROM attacks WHERE combatant_id = c.id) f,
               (SELECT max(amount) FROM damage WHERE combatant_id = c.id AND cause = 'attack') g
        FROM combatants c WHERE player IS NOT NULL""")
    assert len(characters) == 4
    for name, *totals, hits, hardest in characters:
        page = part(text, name)
        assert figures(page)[1:] == totals
        assert f"{hits} rolls hit" in page and re.search(f"Hardest blow: .* for {hardest} damage", page)
    records = {
        "Hardest blow dealt: .* for {} damage": "max(amount) FROM damage WHERE cause = 'attack' AND side = 'party'",
        "Hardest blow taken: .* for {} damage": "max(amount) FROM damage WHERE cause = 'attack' AND side = 'foes'",
        "Most foes slain: .* with {}": f"count(*) n {slain} AND side = 'party' GROUP BY combatant_id ORDER BY n DESC",
        "Longest fight: {} rounds": "['One', 'Two', 'Three', 'Four'][max(round)] FROM actions WHERE live",
        "Unlikeliest save: .* of {}%": "(100 * min(chance))::INT FROM saves WHERE passed AND side = 'party'",
        "Richest haul: {} gp": "sum(amount) n FROM tallies WHERE word = 'gp' GROUP BY session ORDER BY n DESC",
        "Most experience: {} XP": "sum(amount) n FROM experience WHERE why = 'award' GROUP BY session ORDER BY n DESC",
    }
    for pattern, query in records.items():
        assert re.search(pattern.format(rows(f"SELECT {query}")[0][0]), part(text, "RECORDS")), pattern
    for kind, label in (("disarm", "flying"), ("break", "through"), ("knockout", "Knockouts"), ("breakage", "in use")):
        ((came, tried),) = rows(f"SELECT count(*) FILTER (succeeded), count(*) FROM attempts WHERE kind = '{kind}'")
        assert f"{label}: {({1: 'Once', 2: 'Twice'}).get(came, f'{came} times')} in {tried} attempt" in text


def test_a_monster_revived_and_killed_again_counts_once_for_whoever_killed_it_last(gm):
    gm.play(PAIR + "attack brom orc 19 5\nsession end\nset orc hp=1 state=up")
    assert figures(gm("report --all"))[2] == 0
    gm("attack mira orc 19 2")
    text = gm("report --all")
    assert (figures(text)[2], figures(part(text, "Brom"))[1], figures(part(text, "Mira"))[1]) == (1, 0, 1)


def test_one_who_is_raised_is_not_among_the_fallen_until_they_fall_again(gm):
    gm.play(PAIR + "attack orc mira 19 5\nsession end")
    assert "orc's mace" in part(gm("report --all"), "THE FALLEN")
    gm("set mira hp=1 state=up")
    text = gm("report --all")
    assert "THE FALLEN" not in text and "came back from the dead" in part(text, "Mira")
    gm("hurt mira 3 --label pit")
    (epitaph,) = part(gm("report --all"), "THE FALLEN").splitlines()
    assert "(pit), in session 2" in epitaph


def test_a_renamed_character_has_one_page_and_a_namesake_another(gm):
    gm.play(f"""{PAIR}
        attack brom orc 19 5\nhurt mira 9\nfight end\nleave mira\nsession end
        set brom name=Bromund\nadd Mira --played-by Ben --class thief --hp 3\nsession start""")
    text = gm("report --all")
    assert "\nBrom\n" not in text and text.count("\nMira\n") == 2
    assert "sessions 1–2. Once called Brom." in part(text, "Bromund") and "An orc." in part(text, "Bromund")
    assert part(text, "THE FALLEN").startswith("Mira: Level 1 magic-user")


def test_a_missed_session_is_not_in_a_career(gm):
    gm.play(
        PAIR
        + "session start\nsession end\nleave mira\nsession start\nsession end\n"
        + "enter mira\nsession start\nsession end\nsession start"
    )
    assert "With the party in sessions 1 and 3–4." in part(gm("report --all"), "Mira")


def test_each_change_of_rules_has_its_session_and_author(duel):
    duel.play(
        'session start\nrules set disarm=off --reason "too slow"\nsession end\n'
        "rules set two_weapons=styles\nsession start"
    )
    text = duel("report --all")
    first, second = part(text, "What changed, and when").splitlines()
    assert re.search(r'In session 1: Set disarm=off\. No longer: .*flying \(Oakes Spalding\).*"too slow"', first)
    assert re.search(r"Before session 2: .*Now: Filling both hands.*\(Oakes Spalding\)", second)
    in_force = part(text, "In force: Oakes Spalding")
    assert "Filling both hands" in in_force and "flying" not in in_force


def test_a_range_is_the_chronicle_of_those_sessions_alone(example):
    example.play("session start\nsession end\nsession start")
    text = example("report --session 2-3")
    assert figures(text) == [2, 4, 3, 1, 600] and "bandit" not in text and "Later" not in text
    assert 'Session 2 began under the "house" rules' in text and "flying: No attempt" in text
    assert "Marn" not in example("report --session 4-5")


def test_the_three_forms_say_the_same(example):
    example("report --all -o c.md")
    text = example.json("report --all -o c.html")["recap"]
    lines = [line.strip() for line in text.splitlines()[4:] if " · " not in line]
    for page in (shown("c.md").lower(), shown("c.html").lower()):
        assert [bit for line in lines for bit in line.lower().removeprefix("- ").split(": ") if bit not in page] == []


def test_without_gm_no_secret_is_in_the_chronicle(duel):
    duel.play(SECRETS + "tally brom gp 4321 --secret\nadd Plugh --class thief --hp 3 --secret")
    secrets = ["Zzyzx", "xyzzy", "Plugh", "Plover", "4,321"]
    whole = duel("report --all --gm")
    assert all(secret in whole for secret in secrets)
    text = duel.json("report --all -o c.html")["recap"] + shown("c.html")
    assert "troll" in text and [secret for secret in secrets if secret in text] == []


@pytest.fixture
def awkward(duel):
    for name in NAMES:
        duel(["add", name, "--class", "elf", "--hp", "1", "--played-by", name])
        duel(["session", "start", name])
        duel(["attack", "orc", name, "19", "1"])
        duel(["tell", f"{name} \x1b[2J"])
        duel("session end")
    return duel


def test_users_text_stays_text(awkward):
    assert "\x1b" not in awkward.json("report --all -o c.md")["recap"] + shown("c.md")
    page = MarkdownIt().enable("table").render(Path("c.md").read_text(encoding="utf-8"))
    assert all(f"<h3>{html.escape(name)}</h3>" in page for name in NAMES)
    assert not re.search('<(b|script|table|pre)[ >]|<a href="[^#]', page) and page.count("<h1>") == 1


@pytest.mark.parametrize("script", ["init", "init --rules olde", PAIR])
def test_the_chronicle_works_before_any_session(gm, script):
    gm.play(script)
    for file in ("c.md", "c.html"):
        gm(f"report --all -o {file}")
        assert "Nothing has been played yet." in shown(file) and "The house rules" in shown(file)
        assert "None" not in shown(file) and "Records" not in shown(file)


def test_a_characters_page_stays_short_after_many_sessions(gm):
    many = sized(30, 200)
    evening = "add rat --count 1 --hp 1\nattack brom foes 19 2\nfight end\nsession end\n"
    gm.play(PAIR + "leave orc\nsession start\n" + evening * many)
    text = gm("report --all")
    assert figures(text)[:3] == [many] * 3 and f"\nSession {many}\n" in text
    assert f"{many} rats" in part(text, "Brom") and len(part(text, "Brom").splitlines()) < 20


@pytest.mark.parametrize("golden", sorted(GOLDEN.glob("*.affray")), ids=lambda path: path.stem)
def test_a_released_campaign_has_a_chronicle(gm, golden):
    shutil.copy(golden, gm.path)
    for audience in sized(["--gm"], ["--gm", ""]):
        data = gm.json(f"report --all {audience} -o c.html")
        assert data["receipt"] == gm.json("report")["receipt"]
        assert "Favourite weapon" in data["recap"] and "None" not in shown("c.html")
    assert ("In force: Jeff George" in data["recap"]) == (golden.stem == "olde")
    assert ("Favourite weapon: Shortsword," in data["recap"]) == (golden.stem == "olde")


def test_the_chronicle_fits_a_phone_and_its_contents_links_work(awkward, browser):
    awkward("report --all -o c.html")
    page = browser.new_page(viewport={"width": 375, "height": 667}, offline=True)
    page.goto(Path("c.html").absolute().as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 375 and not page.locator("script").count()
    assert page.locator(".leaf > h3").all_text_contents() == NAMES
    assert page.evaluate("[...document.links].every(link => document.querySelector(link.hash))")
    if sized(False, True):
        needs(AXE.exists(), "axe-core is not installed")
        page.evaluate(AXE.read_text(encoding="utf-8"))
        assert [each["id"] for each in page.evaluate("axe.run()")["violations"]] == []


def test_each_character_is_printed_on_a_page_of_their_own(gm, browser):
    def leaves():
        gm("report --all -o c.html")
        page = browser.new_page()
        page.goto(Path("c.html").absolute().as_uri())
        return len(re.findall(rb"/Type /Page\b", page.pdf()))

    gm.play(PAIR)
    before = leaves()
    gm("add Odo --played-by Cleo --class cleric --hp 5")
    assert leaves() == before + 1
