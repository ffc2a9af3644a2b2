"""Players cannot tell an unidentified thing from a plain one."""

import pytest

from ledger.app.campaign import Campaign
from ledger.app.screen import party
from tests.support.gm import GM

PLAY = """
init --rules bx --set load=detailed
add Sly --class fighter --hp 30 --wield dagger
add Odo --class cleric --hp 30
add ghoul --hp 40
give sly {given}
{take_up}
round 1 2
attack sly ghoul 19 4
attack sly ghoul 2
attack ghoul sly 2 2 2
save sly death 19
round 1 2
cast odo remove curse sly --scroll
give odo {name} --from sly
"""
LOOKS = ("log", "status", "status sly", "status odo", "status odo --json", "explain 8", "explain 11")


@pytest.mark.parametrize(
    ("plain", "magic", "take_up", "name"),
    [
        ("sword", '"sword -1"', "wield sly sword", "sword"),
        ("chain", '"chain -2"', "wear sly chain", "chain"),
        ("sword --as relic", '"sword +1 (undead)" --as relic', "wield sly relic", "relic"),
        ("plate --as relic", '"plate +2" --as relic', "wear sly relic", "relic"),
        ("bead --as relic", "ring of protection --as relic", "wear sly relic", "relic"),
        ("bead --as relic", "gauntlets of ogre power --as relic", "wear sly relic", "relic"),
        ("bead --as relic", "wand of cold --as relic", "note nothing", "relic"),
    ],
)
def test_the_players_view_is_the_same_until_it_is_identified(tmp_path, plain, magic, take_up, name):
    seen = []
    for at, given in enumerate((plain, magic)):
        (tmp_path / str(at)).mkdir()
        gm = GM(tmp_path / str(at) / "c.affray")
        gm.play(PLAY.format(given=given, take_up=take_up, name=name))
        seen.append([gm(f"{look} --players") for look in LOOKS])
    assert seen[0] == seen[1]
    gm(f"identify odo {name}")
    assert magic.split(" --as")[0].strip('"') in gm("status odo --players")
    assert gm.json("audit")["differences"] == []


@pytest.mark.parametrize(
    "way_in",
    [
        'add Brom --class fighter --hp 9 --wield "sword{0}" --offhand "shield{0}" --damage 1d10',
        'add Brom --class fighter --hp 9 --armor "plate{0}" --carry "mace{0}"',
        'add Brom --class fighter --hp 9\nset brom "wield=sword{0}" "armor=chain{0}" "carry=dagger{0}"',
        'add Brom --class fighter --hp 9\nwield brom "dagg{0}"',
        'add Brom "AC 6, HD 1, hp 4, Att 1 x sword{0}" --side party',
        'meet bandit --as Brom --hp 4 --side party --wield "sword{0}"',
        'plan den bandit --as Brom --hp 4 --side party --wield "sword{0}"\nmeet den',
    ],
)
def test_a_minus_is_hidden_and_cursed_however_it_comes_in(tmp_path, way_in):
    seen = []
    for at, minus in enumerate(("", " -1")):
        (tmp_path / str(at)).mkdir()
        gm = GM(tmp_path / str(at) / "c.affray")
        gm.play(f"init --rules bx\n{way_in.format(minus)}\nadd ogre --hp 30")
        seen.append([gm(f"{look} --players") for look in ("log", "status", "status brom", "status brom --json")])
    assert seen[0] == seen[1]
    gm.play("attack brom ogre 2\nattack ogre brom 2")
    assert gm.json("status brom")["conditions"] == ["cursed"]


def test_a_cursed_weapon_that_is_drawn_and_thrown_stays_hidden(gm):
    gm.play('init --rules bx\nadd Brom --class fighter --hp 9 --carry "dagger -1"\nadd ogre --hp 30')
    assert "3 damage" in gm("attack brom ogre --with dagger --range 10 18 4")
    seen = gm("log --players")
    assert "4 damage" in seen and "magic" not in seen


@pytest.mark.parametrize(("strength", "plus"), [(10, " -1"), (3, " -2"), (3, " +3")])
def test_the_least_damage_is_what_a_plain_weapon_would_need(tmp_path, strength, plus):
    seen = []
    for at, given in enumerate(("", plus)):
        (tmp_path / str(at)).mkdir()
        gm = GM(tmp_path / str(at) / "c.affray")
        gm.play(f'init --rules bx\nadd Sly --class thief --str {strength}\ngive sly "sword{given}" --as sabre')
        gm.play("wield sly sabre\nadd ogre --hp 30\nattack sly ogre 20 1")
        seen.append([gm(f"{look} --players") for look in ("log", "explain 6")])
    assert seen[0] == seen[1]
    assert ("least" in seen[0][0]) == (strength == 3)


@pytest.fixture
def disguises(gm):
    gm.play("init --rules bx\nadd Brom --class fighter --wield mace\nadd Sly --class thief\nadd ogre --hp 30")
    gm.play('give brom "sword +1" --as "black sword"\ngive brom "shield +1" --as "dented shield"')
    gm.play('give brom "dagger +2" --as "gold knife"')
    return gm


def test_part_of_a_disguise_names_the_thing(disguises):
    disguises("wield brom black --offhand dented")
    assert "sword +1, shield +1" in disguises("status brom")
    assert "only 0 gp" in disguises.refused("give sly 1 gold --from brom")
    said = disguises("give sly knife --from brom") + disguises("give sly black --from brom")
    assert "sword +1" in said and "sword +1" in disguises("status sly")
    assert "+1" not in disguises("log --players")


def test_players_are_told_of_a_disguised_weapon_as_one_of_its_kind(disguises):
    disguises.play('wield brom "black sword"\nattack brom ogre 19 3')
    said = disguises("explain 9 --players")
    assert "No disarm: that rule was off" in said and "improvised" not in said
    assert "(black sword)" in disguises("odds brom ogre --players")


def test_part_of_a_disguise_tells_two_alike_apart(disguises):
    disguises.play('give brom "sword +1" --as "rusty blade"\ngive sly rusty --from brom')
    assert "rusty blade" in disguises("status sly --players") and "black sword" in disguises("status brom --players")


def test_the_start_of_a_name_takes_up_their_own_magic_weapon(disguises):
    disguises.play('give sly "spear +1"\nwield sly spe')
    assert disguises.status("sly")["things"] == [{"name": "spear +1", "count": 1, "place": "held"}]


def test_a_word_of_a_disguise_comes_before_another_word_for_plain_arms(disguises):
    disguises.play('give brom dagger\ngive brom chain\ngive brom "plate +2" --as "elven mail"')
    assert "2+2 magic" in disguises("attack brom ogre --with knife 2")
    assert "wields dagger +2" in disguises("wield brom knife")
    assert "wields dagger 1d" in disguises("wield brom dagger")
    assert "plate +2" in disguises("wear brom mail")
    assert "dagger +2" in disguises("give sly knife --from brom")


@pytest.mark.parametrize("typed", ["cursed sword -1", "sword -1 (cursed)", "Sword -1, cursed", "cursed -1 sword"])
def test_the_word_cursed_beside_a_minus_is_kept_from_players(gm, typed):
    gm.play(f'init --rules bx\nadd Sly --class thief\ngive sly "{typed}"\nwield sly "{typed}"')
    assert "sword -1" in gm("status sly") and "carries" not in gm("status sly")
    seen = gm("log --players") + gm("status sly --players")
    assert "sword" in seen and "cursed" not in seen.lower() and "-1" not in seen


@pytest.mark.parametrize("typed", ["cursed sword", "Cursed plate", "weapon -1 or -2 (cursed)"])
def test_cursed_arms_need_their_minus(gm, typed):
    gm.play("init --rules bx\nadd Sly --class thief\ngive sly cursed idol")
    assert '"sword -1"' in gm.refused(f'give sly "{typed}"')


@pytest.mark.parametrize(
    ("given", "name", "seen"),
    [
        ('ring of protection --as "tin ring"', "ring of protection", "tin ring"),
        ('"sword +1" --as sabre', "sword +1", "sabre"),
        ('"sword -1"', "sword -1", "sword"),
    ],
)
def test_one_more_of_a_thing_on_the_party_page_has_the_same_disguise(gm, given, name, seen):
    gm.play(f"init --rules bx\nadd Sly --class thief\ngive sly {given}")
    state = Campaign.open(gm.path).history().state()
    buttons = party.handling(state, next(iter(state.on_stage)), name).buttons
    gm(next(each.line for each in buttons if each.label == "Gain one"))
    sheet = gm("status sly --players")
    assert seen in sheet and name not in sheet + gm("log --players")


def test_more_can_be_given_of_a_cursed_thing_that_players_already_see(gm):
    gm.play('init --rules bx\nadd Sly --class thief\ngive sly "cursed sword" --as relic\nidentify sly relic')
    assert "cursed sword" in gm('give sly "cursed sword"')
