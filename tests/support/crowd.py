"""A crowded fight, for the screen's tests: eight made-up characters against fourteen foes of three kinds."""

CROWDED_FIGHT = """\
init --rules bx
add Brom --class fighter --level 3 --hp 18 --armor chain --wield sword
add Bromwell --class dwarf --level 2 --hp 13 --armor plate --wield "battle axe"
add "Aldric the Elder" --class fighter --level 2 --hp 12 --armor chain --wield spear
add "Aldric the Younger" --class fighter --level 1 --hp 7 --armor leather --wield "long bow"
add Sly --class thief --level 2 --hp 6 --armor leather --wield "short bow"
add "Wilhelmina Underbough" --class halfling --level 2 --hp 9 --armor leather --wield "short sword"
add Odo --class cleric --level 3 --hp 12 --armor chain --wield mace
add Mirabel --class magic-user --level 3 --hp 7 --wield dagger
give "Aldric the Younger" 20 arrows
give Sly 20 arrows
give Mirabel 6 torches
prepare Odo "cure light wounds" light
prepare Mirabel sleep "magic missile" web
light Mirabel torch
meet goblin --count 6 --hp 4 --wield "short bow"
meet "giant centipede" --count 5 --hp 2
meet hobgoblin --count 3 --hp 6
round 5 2
"""


def play_crowded_fight(gm):
    """Start `gm`'s campaign, and play it until round 1 has been rolled, with the party to act first."""
    gm.play(CROWDED_FIGHT)
