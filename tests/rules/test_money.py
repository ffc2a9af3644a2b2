import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from ledger.core import presets
from ledger.core.adopted_tables import TablesAdopted
from ledger.model.money import COINS, added, change_from_paying, coins_among, worth
from ledger.queries.character_sheet import character_sheet
from ledger.readers.files import rule_files
from tests.support.gm import GM
from tests.support.table import Table, of

PARTY = "add Brom --class fighter --hp 9 --cha 16; add Sly --class thief --hp 4; give brom 100 gp"


def table(lines="", rules="bx"):
    return Table(rules, given=f"{PARTY}; {lines}".replace("; ", "\n"))


def coins(t, name):
    return coins_among(t[name]["tallies"])


def sheet(t, name):
    return next(one.sheet for one in t.state.everyone if one.name == name)


some_coins = st.dictionaries(st.sampled_from(list(COINS)), st.integers(0, 30))


@given(some_coins, some_coins)
def test_paying_takes_exactly_the_price_and_only_coins_that_are_there(purse, price):
    left = added(purse, change_from_paying(purse, price))
    assert worth(left) == max(0, worth(purse) - worth(price))
    assert min(left.values(), default=0) >= 0


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("pay brom 5 sp", {"gp": 99, "sp": 5}),
        ("pay brom 1 copper piece", {"gp": 99, "sp": 9, "cp": 9}),
        ("pay brom 2.5", {"gp": 97, "sp": 5}),
        ("pay brom 1gp 1 ep", {"gp": 98, "sp": 5}),
        ("give brom 2 pp; pay brom 10 gp", {"pp": 2, "gp": 90}),
        ("give brom 2 platinum; pay brom 101 gp", {"pp": 1, "gp": 4}),
        ("give brom 30 sp; pay brom 20 sp", {"gp": 100, "sp": 10}),
        ("tally brom sp 5; give brom 5 silver pieces; pay brom 101", {}),
        ("buy brom 12 torches", {"gp": 98}),
        ("buy brom torch", {"gp": 99, "sp": 8, "cp": 3}),
        ("buy brom arrows", {"gp": 95}),
        ("buy brom 7 iron rations", {"gp": 85}),
        ("buy brom 7 rations", {"gp": 95}),
        ("buy brom 10 ft pole", {"gp": 99}),
        ("buy brom 2 flasks of oil", {"gp": 96}),
        ("buy brom chainmail", {"gp": 60}),
        ("buy brom longsword", {"gp": 90}),
        ("buy brom shield; buy brom large shield", {"gp": 75}),
        ("buy brom 20 stones", {"gp": 100}),
        ("buy brom mule --price 30", {"gp": 70}),
        ("rules set weapons.sword.cost_gp=12; buy brom sword", {"gp": 88}),
        ("rules set tables.prices.plate.cost=90; buy brom plate", {"gp": 10}),
        ("rules set tables.prices.ale.cost=2 tables.prices.ale.coin=sp; buy brom 5 ales", {"gp": 99}),
        ("buy brom sword; sell brom sword --price 5", {"gp": 95}),
        ("buy brom steel mirror; sell brom steel mirror --price 1", {"gp": 96}),
    ],
)
def test_what_is_left_in_the_purse(lines, left):
    assert coins(table(lines), "Brom") == left


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pay brom 101 gp", "Brom has 100 gp, and cannot pay 101 gp"),
        ("pay party 1 gp", "Sly has nothing"),
        ("pay fund 1 cp", "The fund has nothing"),
        ("pay brom 5 gp --to brom", "themselves"),
        ("pay brom 0", "nothing"),
        ("pay brom -5", "sum of money"),
        ("pay brom 5 groats", "sum of money"),
        ("pay brom 0.5 cp", "sum of money"),
        ("pay brom wages", "no wages"),
        ("buy brom 2 plate", "cannot pay 120 gp"),
        ("buy brom lantren", 'Did you mean "lantern"'),
        ('buy brom "sword +1"', "--price"),
        ("buy brom 0 torches", "cannot be 0"),
        ("buy brom 5 gp --price 1", "Coins"),
        ("sell brom sword --price 5", "no sword"),
        ("sell brom gem --price 5", "gem"),
        ("rest --town", "a night or more"),
        ("rest 2 days --town", "Sly is 2 gp short"),
        ("set brom employer=brom", "own employer"),
        ("set brom share=3", "no share"),
    ],
)
def test_refusals(line, cause):
    assert cause in table().refused(line)


def test_goods_come_and_go_with_the_money():
    t = table("buy brom torches; buy brom 7 iron rations; sell brom 2 torches --price 1 --fund; buy sly rope --fund")
    assert (t["Brom"]["items"], t["Sly"]["items"]) == ({"torch": 4, "ration": 7}, {"rope": 1})
    assert worth(t.state.fund) == 0


def test_each_payee_gets_the_whole_sum():
    t = table("pay brom 10 gp --to fund; pay fund 15 sp --to party")
    assert (t["Brom"]["money_gp"], t["Sly"]["money_gp"], t.state.fund) == (91.5, 1.5, {"gp": 7})


@pytest.mark.parametrize(
    ("wat", "brom", "wats", "wats_xp", "fund"),
    [
        ("add Wat --hireling --hp 4", 40, 20, 16, 1),
        ("add Wat --hireling --hp 4 --share quarter", 44, 11, 16, 2),
        ("add Wat --hireling --hp 4 --share none", 50, 0, 16, 1),
        ("add Wat --side party --hp 4 --share none", 50, 0, 0, 1),
        ("meet wolf --as Wat --side party --hp 4", 50, 0, 0, 1),
        ("meet wolf --as Wat --side party --hp 4 --share full", 33, 33, 33, 2),
    ],
)
def test_an_award_is_shared_as_agreed_and_the_fund_takes_the_rest(wat, brom, wats, wats_xp, fund):
    t = table(f"{wat}; award --gp 101")
    assert (t["Brom"]["money_gp"] - 100, t["Wat"]["money_gp"], t.state.fund) == (brom, wats, {"gp": fund})
    assert t["Wat"]["tallies"].get("xp", 0) == wats_xp


def test_a_hoard_is_shared_as_it_was_found_and_earns_its_worth():
    t = table('award --coins "1,005 sp, 1 pp and 3 cp"')
    assert (t["Sly"]["tallies"], t.state.fund) == ({"xp": 52, "sp": 502, "cp": 1}, {"pp": 1, "sp": 1, "cp": 1})


def test_loyalty_comes_from_the_employers_charisma():
    t = table("add Wat --employer brom --hp 4; add Odo --employer brom --morale 5 --hp 4")
    assert (t["Wat"]["side"], sheet(t, "Wat").morale, sheet(t, "Odo").morale) == ("party", 9, 5)
    t.do("set wat employer=sly")
    t.do("meet bandit --as Ned --employer brom --hp 4")
    assert (sheet(t, "Wat").morale, sheet(t, "Ned").morale) == (7, 9)


def test_wages_run_by_the_day_and_keep_their_old_rate():
    t = table("rest 5 days; add Wat --employer brom --wage 1 --hp 4; rest 2 days; set wat wage=5sp; rest 1 day")
    t.do("pay brom wages")
    assert (t["Brom"]["money_gp"], t["Wat"]["money_gp"]) == (96.5, 3.5)
    assert "no wages" in t.refused("pay brom wages")
    for line in ("rest 2 days", "set wat wage=none", "rest 2 days", "pay brom 9 --to fund", "pay fund wages"):
        t.do(line)
    assert (t["Wat"]["money_gp"], t.state.fund) == (4.5, {"gp": 8})


def test_a_stay_in_town_costs_money_and_no_rations():
    t = table("add Wat --employer brom --hp 4; give party 1 ration; give sly 1 gp; pay brom 10 --to fund")
    t.do("rest 3 days --town")
    assert [t[name]["money_gp"] for name in ("Brom", "Sly", "Wat")] == [84, 0, 0]
    assert (t.state.fund, t["Brom"]["items"]) == ({"gp": 8}, {"ration": 1})


def test_a_campaign_with_older_tables_gains_the_prices_when_it_needs_them():
    t = table()
    older = replace(presets.tables(), prices={}, loyalty=None, xp_per_gp=2)
    t.state = replace(t.state, rulebook=replace(t.state.rules, tables=older))
    assert not of(TablesAdopted, t.do("award --xp 2"))
    t.do("rules set torch_turns=5")
    assert t.state.rules.tables == replace(older, torch_turns=5)
    assert of(TablesAdopted, t.do("buy brom plate")) and not of(TablesAdopted, t.do("buy brom rope"))
    assert (t["Brom"]["money_gp"], t.state.rules.tables.xp_per_gp) == (39, 2)


def test_a_class_that_is_like_another_advances_like_it():
    t = table("rules set classes.paladin.like=fighter; add Pal --class paladin --level 3 --hp 20")
    assert (t["Pal"]["tallies"], t["Pal"]["next_level_xp"]) == ({"xp": 4000}, 8000)
    t.do("award pal --xp 4000")
    t.do("level pal 5")
    assert t["Pal"]["level"] == 4


def test_a_class_can_be_told_how_to_advance():
    t = table("rules set classes.monk.like=thief classes.monk.advances_as=cleric; add Ivo --class monk --hp 4")
    assert t["Ivo"]["next_level_xp"] == 1500
    assert "class with an XP table" in t.refused("rules set classes.monk.advances_as=bard")


def test_a_rules_file_can_change_part_of_a_copied_class_and_be_exported():
    text = (
        'extends = "bx"\nclasses.witch.like = "mage"\n[tables.classes.witch]\nlike = "magic-user"\nlevels.2.xp = 3000'
    )
    rules = rule_files.read(text, "ours.toml")
    witch = rules.tables.classes["witch"]
    assert (witch.spells, witch.levels["2"].xp, witch.levels["3"].xp) == ("magic-user", 3000, 5000)
    assert rule_files.read(rule_files.export(rules), "again.toml") == rules


START = f"init --rules bx; {PARTY}; ".replace("; ", "\n")


def test_players_see_no_coin_that_came_in_secret(gm):
    gm.play(START + "give brom 7 sp --secret\npay brom 9 gp --to fund --secret\npay brom 5 sp --to fund")
    assert (gm.status("brom")["money_gp"], gm.json("status")["fund_gp"]) == (91.2, 9.5)
    assert gm.json("status brom --players")["tallies"] == {"gp": 99, "sp": 5}
    assert gm.json("status --players")["fund_gp"] == 0.5
    assert "Brom pays 5 sp, and has 99 gp 5 sp" in gm("log --players")


def test_the_money_view_follows_each_purse(gm):
    gm.play(START + "buy brom 3 torches\naward --gp 5")
    rows = gm('sql "SELECT combatant, why, gp, total_gp FROM money" --format csv').split()[1:]
    assert rows == [
        "Brom,gift,100.0,100.0",
        "Brom,purchase,-0.5,99.5",
        "Brom,award,2.0,101.5",
        "Sly,award,2.0,2.0",
        "fund,award,1.0,1.0",
    ]


def test_the_recap_tells_of_a_toll_and_of_no_shopping(gm):
    shopping = "buy brom plate\nsell brom plate --price 55\npay brom 3 gp --to fund\n"
    gm.play(f"{START}session start\n{shopping}pay brom 7 gp\nsession end\n{shopping}pay brom 1 gp")
    recap = gm("report")
    assert "parted with 7 gp." in recap and "plate" not in recap and "55 gp" not in recap


def test_players_cannot_tell_which_coins_moved_in_secret(tmp_path):
    looks = ("log", "status", "status brom", "explain 7", "explain 8", "stats")
    seen = []
    for silver in (2, 6):
        twin = GM(tmp_path / f"{silver}.affray")
        secret = f"give brom {silver} sp --secret\npay brom {silver} gp --to fund --secret\n"
        twin.play(f"{START}{secret}pay brom 5 sp --to fund\nbuy sly torch --fund\naward --gp 7")
        seen.append([twin(f"{look} --players") for look in looks])
    assert seen[0] == seen[1]


def test_a_sheet_shows_a_hirelings_terms():
    t = table('add Wat --employer brom --wage "5 sp" --share quarter --hp 4')
    terms = character_sheet(t.state, t.state.everyone[-1]).belongings["Terms"]
    assert terms == "works for Brom, wage 5 sp a day, 25% share, owed 5 sp"


def test_one_may_buy_for_others():
    t = table("add Wat --employer brom --hp 4; buy brom 7 rations --for wat,sly")
    assert [t[name]["items"] for name in ("Brom", "Sly", "Wat")] == [{}, {"ration": 7}, {"ration": 7}]
    assert coins(t, "Brom") == {"gp": 90}
    assert "one buyer" in t.refused("buy party rope --for wat")
    assert "Sly" in t.refused("buy sly rope --for brom")


@pytest.mark.parametrize(("charisma", "most"), [(3, 1), (8, 3), (9, 4), (18, 7)])
def test_charisma_limits_retainers(charisma, most):
    t = table(f"set sly cha={charisma}; add man --count {most} --employer sly --hp 4; add Wat --employer brom --hp 4")
    for line in ("add Odo --employer sly --hp 4", "set wat employer=sly"):
        assert f"Sly can keep only {most} retainer" in t.refused(line)
    t.do("add porter --employer sly --share none --hp 4")
    assert "can keep only" in t.refused("set porter share=half")
    for line in ("hurt man1 4", "set wat employer=sly", "add Odo --employer sly --hp 4 --force", "set odo wage=1"):
        t.do(line)
    assert sheet(t, "Odo").employer == sheet(t, "Wat").employer == "3.0"
