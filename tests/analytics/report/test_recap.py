import re
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

PARTY = """
init Test
add Brom --played-by Ada --class fighter --level 2 --hp 14 --armor chain --wield sword --earned 2600
add Mira --played-by Cleo --class magic-user --level 2 --hp 6 --wield dagger --earned 2700
"""
GOLDEN = Path(__file__).parents[2] / "release" / "golden"


@pytest.fixture
def party(gm):
    gm.play(PARTY.strip())
    return gm


def told(gm, script, options=""):
    gm.play(script.replace("; ", "\n"))
    return gm.json(f"report {options}")["recap"]


def line(recap, start):
    return next((each for each in recap.splitlines() if each.startswith(start)), "")


def test_the_recap_tells_the_session(example):
    assert example("report").splitlines()[:-1] == [
        "The Drowned Mill — Session 3: The wheelhouse, 2026-03-21",
        "Marn is dead. Hild reached level 3. It was a near thing for Sly.",
        "",
        "- Marn the carter comes down the stairs to help.",
        "- The thing in the wheelhouse: the fight with the ogre went on. Marn was killed by the ogre's club."
        " It was over in the third round, when Brom's sword finished the ogre.",
        "- The red altar: the party fought two cultists for two rounds. The turning point came in the second round,"
        " when Odo's mace laid a cultist out senseless. By the end one cultist was dead, and one lay senseless.",
        "- Brom saved against death (needle in the chest). Sly was down to two hit points (scalding sluice).",
        "- The crypt: the party fought two ghouls. A ghoul paralysed Brom. It was over when Odo turned both ghouls.",
        "- The river runs clear. The widow pays, and asks what became of Marn.",
        "",
        "Spells: Odo cast cure light wounds twice.",
        "The toll: An ogre and a cultist were slain.",
        "Treasure: 600 gp.",
        "XP: Brom +221 (3,440 to level 4), Odo +211 (2,551 to level 4), Hild +232 (4,377 to level 4),"
        " Sly +232 (2,027 to level 4)",
        "Where we stopped: Brom has 12/21 hp. Hild has 12/20 hp. Sly has 2/11 hp. Odo is unhurt.",
        "Who played: Ada (Brom), Ben (Odo), Cleo (Hild), Dev (Sly), with Marn",
    ]


@pytest.mark.parametrize(
    ("script", "lead"),
    [
        ("session start", "No fight was fought."),
        ("hurt mira 5", "Mira came within one hit point of falling."),
        ("hurt mira 6; award --xp 1400; level brom 4", "Mira is dead. Brom reached level 3."),
        ("hurt party 20", "Nobody survived: Brom and Mira are dead."),
        ("hurt mira 6; set mira state=up", "Mira came back from the dead."),
        ("save brom death 20 --mod -5", "Brom cheated death, with one chance in five."),
        ("meet orc --hp 4; attack brom orc 18 5", "The party beat an orc."),
        ("meet ogre; round 3 4", "The fight with the ogre is not over."),
    ],
)
def test_the_recap_opens_with_what_mattered_most(party, script, lead):
    assert told(party, script).splitlines()[1] == lead


@pytest.mark.parametrize(
    ("script", "turn"),
    [
        ("cast mira sleep goblin2-5 4 4", "when Mira's sleep spell put the last four goblins to sleep."),
        ("morale goblins 6 6", "when the last four goblins "),
    ],
)
def test_a_fight_is_told_by_its_turning_point(party, script, turn):
    recap = told(party, f"meet goblins --count 5 --hp 3; round 5 2; attack brom goblin1 17 4; {script}; fight end")
    assert turn in recap and "five goblins" in recap and not re.search(r"goblin\d", recap)


def test_a_ruling_on_numbered_foes_reads_as_english_too(party):
    recap = told(party, "meet goblins --count 3 --hp 4; tell hi; set goblins hp=1", "--gm")
    assert line(recap, "Rulings") == "Rulings: #6 Three goblins: hp 4 → 1, by ruling."


def test_treasure_is_coin_and_finds_and_not_supplies(party):
    script = "session start; tally brom arrows 20; give brom 6 torches; "
    script += 'give brom "sword +1"; tally mira gems 2; give brom 9 gp'
    recap = told(party, f"{script}; give mira 4 gp --from brom; tally brom gp -3")
    assert line(recap, "Treasure") == "Treasure: 9 gp, 2 gems and a sword +1. The party parted with 3 gp."
    assert "arrow" not in recap and "torch" not in recap


@pytest.mark.parametrize(
    "script", ["session start; tell Cleo is away; leave mira; rest", "leave mira; rest; enter mira"]
)
def test_an_absent_player_did_not_play(party, script):
    assert line(told(party, script), "Who played") == "Who played: Ada (Brom)"


def test_one_who_left_early_did_play(party):
    assert "Cleo (Mira)" in told(party, "meet orc; attack mira orc 3; leave mira; fight end")


def test_a_foe_who_changed_sides_did_not_play(party):
    recap = told(party, "meet orc; round 3 4; set orc side=party; round 2; fight end")
    assert line(recap, "Who played") == "Who played: Ada (Brom), Cleo (Mira)" and "came over to the party" in recap


def test_a_secret_foe_who_was_killed_is_told_and_named_once_revealed(party):
    recap = told(party, "meet ogre --hp 4 --secret; attack brom ogre 18 5; fight end")
    assert "beat something unseen" in recap and "Brom's sword" in recap and "ogre" not in recap
    recap = told(party, "set ogre secret=no")
    assert "beat an ogre" in recap and "unseen" not in recap


def test_a_monster_killed_twice_counts_once(party):
    kill = "attack brom orc 18 5"
    recap = told(party, f"meet orc --hp 4; {kill}; set orc state=up; {kill}; fight end; fight start; fight end")
    assert line(recap, "The toll") == "The toll: An orc was slain."


def test_a_prisoner_taken_after_the_fight_is_told_with_it(party):
    script = (
        "meet orcs --count 2 --hp 4; cast mira sleep orcs 4 4; round 3; fight end; enter orc1; leave orc1 --as captive"
    )
    assert "one orc lay helpless, and one was a prisoner." in told(party, script)
    assert "An orc was taken prisoner." in told(
        party, "session end; session start; enter orc2; leave orc2 --as captive"
    )


def test_an_amendment_is_in_the_session_that_made_it_and_the_one_that_it_changed(party):
    party.play("session start\nhurt brom 3\nsession end\nsession start\nsession end\nsession start")
    party('amend 5 --void --reason "wrong Brom" --yes')
    party.play("session end\nsession start")
    assert ["wrong Brom" in party(f"report --session {number}") for number in (1, 2, 3, 4)] == [
        True,
        False,
        True,
        False,
    ]


def test_voiding_a_sessions_first_action_names_the_action(party):
    party.play("hurt brom 3\nhurt mira 1")
    party("amend 4 --void --yes")
    assert "never happened: Brom: 3 damage, hp 14 → 11" in party("report --gm") and "begins" not in party("report --gm")


@pytest.mark.parametrize("letter", ["x", "𝔵", "@"])
def test_the_recap_fits_a_chat_message_whatever_the_notes_and_the_party(party, letter):
    script = [f"add Hero{'abcdefgh'[n // 8]}{'abcdefgh'[n % 8]} --played-by P{n} --class elf --hp 5" for n in range(40)]
    script += [f"session start {'𝔵' * 60}", *(f"tell {n} {letter * 400} end" for n in range(12))]
    recap = told(party, "; ".join([*script, "hurt party 1", "hurt mira 9", "award --gp 5000"]))
    assert 1700 < len(recap.encode("utf-16-le")) // 2 < 2000
    assert all(each in recap for each in ("Mira is dead.", "Treasure", "XP: Brom", "Where we stopped", "Receipt"))
    assert "--full" in party.call("report").err
    full = party.call("report --full")
    assert full.out.count(" end\n") == 12 and "P39 (Heroeh)" in full.out and not full.err


@pytest.mark.parametrize(
    "text",
    [
        "@everyone @here <@123> <@&4> <#5> <!channel>",
        "**b** _i_ __u__ ~~s~~ `c` ||spoiler|| [a](http://b.example) :smile: &amp; \\",
        *("# big", "> quoted", "-# small", "1. first", "- item", "/tts hi"),
    ],
)
def test_notes_and_names_neither_ping_nor_turn_into_markup(gm, text):
    name = text[:20].strip().replace("/", "")
    gm(["init", "--", text])
    gm.call(["add", "--class", "elf", "--hp", "1", f"--played-by={name}", "--", name])
    gm(["tell", "--", text])
    recap = gm("report")
    assert not re.search(r"[@*~`|<>\[\]\\]|:smile:|&amp;|\b_|^/|^(- )?(#|-#)", recap, re.MULTILINE)
    page = MarkdownIt().enable("strikethrough").render(recap)
    assert set(re.findall(r"<(\w+)", page)) == {"p", "ul", "li"} and page.count("<ul") == 1


@pytest.mark.parametrize("name", ["evening", "house", "olde", "readings", "secrets"])
def test_the_first_releases_campaigns_report_well(gm, name):
    shutil.copy(GOLDEN / f"{name}.affray", gm.path)
    for options in ("", "--gm", "--session 1"):
        recap = gm.json(f"report {options}")["recap"]
        assert len(recap) < 2000 and recap.splitlines()[1].endswith(".")
        assert not re.search(r"None|\?|  |\b[a-z]+\d+-\d", recap.partition("Receipt")[0])


@pytest.mark.parametrize(
    ("middle", "fought"),
    [
        ("leave goblins; round 5 2", "an orc"),
        ("leave goblins", "an orc"),
        ("leave goblins; round 5 2; enter goblins", "an orc and three goblins"),
        ("round 5 2; leave goblins", "an orc and three goblins"),
    ],
)
def test_foes_sent_off_before_anything_happens_were_not_fought(party, middle, fought):
    met = "meet orc --count 1 --hp 3; meet goblin --count 3; fight start"
    recap = told(party, f"{met}; {middle}; attack brom orc 19 6; fight end")
    assert line(recap, "- ").startswith(f"- The party fought {fought}.")
    assert ("goblin" in recap) == ("goblin" in fought)


def test_routine_fights_are_left_out_before_the_gms_own_words(party):
    fight = "meet goblins --count 3 --hp 1; round 6 1; attack brom g1 19 3; hurt g2-3 2 --by mira; round 6; fight end"
    words = [f"The {n} omen: {'a red star rises over the tower, and the wells run dry. ' * 6}end" for n in range(4)]
    recap = told(party, "; ".join(["session start", *[fight] * 9, *(f"tell {each}" for each in words)]))
    assert all(each in recap for each in words) and "Left out here: " in recap and len(recap) < 2000


def test_a_condition_is_told_even_if_its_name_starts_like_that_of_a_light(party):
    recap = told(party, "session start; light brom torch; mark brom torch-blind")
    assert "Brom has 14/14 hp, torch-blind." in line(recap, "Where we stopped")
