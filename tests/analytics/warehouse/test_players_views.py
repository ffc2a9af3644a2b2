"""In the players' views a figure is either the GM's own or null."""

import affray

PLAY = """init --rules bx
add Brom --class cleric --level 4 --hp 20 --wield mace
add shaman --class cleric --level 4 --hp 14 --side foes
add ogre "AC 5, HD 4+1, XP 125" --hp 19 --wield club
add lurker --hp 9 --wield dagger --secret
explore 2
hurt ogre 9
cast shaman "cure light wounds" ogre
attack lurker brom 2
cast brom "cure light wounds" brom"""
FOES = "SELECT name, level, hit_dice, max_hp, xp FROM combatants WHERE name IN ('ogre', 'shaman') ORDER BY name"
SPELLS = "SELECT combatant, spared, healing > 0 FROM spells"


def asked(gm, players, *queries):
    with affray.open(gm.path) as campaign, campaign.connect(players=players) as db:
        return [db.execute(query).fetchall() for query in queries]


def test_what_players_may_not_know_is_null(gm):
    gm.play(PLAY)
    queries = (
        FOES,
        "SELECT level, max_hp FROM combatants WHERE name = 'Brom'",
        SPELLS,
        "SELECT weapon FROM attacks",
        "SELECT cursed FROM things WHERE thing = 'club'",
        "SELECT wandering_checks FROM time WHERE kind = 'explore'",
    )
    assert asked(gm, True, *queries) == [
        [("ogre", None, None, None, None), ("shaman", None, None, None, None)],
        [(4, 20)],
        [("shaman", None, None), ("Brom", 0, False)],
        [(None,)],
        [(None,)],
        [(None,)],
    ]
    foes, _, spells, *rest = asked(gm, False, *queries)
    assert (foes[0], spells[0]) == (("ogre", None, 4, 19, 125), ("shaman", 0, True))
    assert rest == [[("dagger",)], [(False,)], [(1,)]]


def test_a_foes_hit_points_are_given_when_the_gm_shows_them(gm):
    gm.play(PLAY.replace("\n", "\nrules health figures\n", 1))
    foes, spells = asked(gm, True, FOES, SPELLS)
    assert (foes[0], spells[0]) == (("ogre", None, None, 19, None), ("shaman", None, True))


def test_a_secret_house_rule_is_not_named(gm):
    gm.play(PLAY.replace("\n", "\nrules add cleave --secret\n", 1))
    assert "cleave" in gm("stats")
    assert "cleave" not in gm("stats --players")
