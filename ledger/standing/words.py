"""The vocabulary of `if`. Each word is declared once, for the reader, the rules, the Rules page and the manual."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

from ledger.core.sides import enemies_of
from ledger.model.combatant import PARTY, Combatant
from ledger.model.standing import Moment
from ledger.standing import asking
from ledger.standing.situation import AS_ATTACKER, AS_TARGET, Situation

Reads: TypeAlias = Literal[
    "natural", "hit", "damage dice", "damage", "weapon", "round", "scene", "crowd", "earlier", "mark", "health", ""
]
Answer: TypeAlias = Callable[[Situation, Combatant, tuple[str, ...]], Any]


class Word(NamedTuple):
    """A figure, or something that is so or not."""

    forms: str
    """The ways to write it, with | between them. {slot} stands for a name of that kind, and [a/b] for either."""
    english: str
    """How it is read back. [a/b] has the singular and the plural verb."""
    answer: Answer
    """Takes the situation, the one whom it is about, and its names. A figure that there is none of is None."""
    moments: tuple[Moment, ...] = ()
    """The only ones at which it has a meaning. Empty for all."""
    reads: Reads = ""
    """What it depends on, where that bears on chances, duels or the sheet."""
    private: bool = False
    """Players do not know it of a foe."""
    note: str = ""

    @property
    def is_personal(self) -> bool:
        """Return True if it is about someone, and so may follow "target"."""
        return "{who" in self.english


BLOW: tuple[Moment, ...] = (*AS_ATTACKER, *AS_TARGET)
ATTACK_ROLLED: tuple[Moment, ...] = ("hit", "hurt", "down", "after hit", "blow over", "blow taken")
DAMAGE_ROLLED: tuple[Moment, ...] = ATTACK_ROLLED[1:]
DAMAGE_DEALT: tuple[Moment, ...] = ATTACK_ROLLED[3:]
_ABILITIES = {
    "STR": "strength",
    "INT": "intelligence",
    "WIS": "wisdom",
    "DEX": "dexterity",
    "CON": "constitution",
    "CHA": "charisma",
    "Brawn": "brawn",
    "Finesse": "finesse",
    "Nerve": "nerve",
}
ABILITIES = {spelling.lower(): field for label, field in _ABILITIES.items() for spelling in (label, field)}
"""Maps each way to write an ability to its field on the sheet."""


def _of_one(forms: str, english: str, answer: Callable[[Combatant], Any], private: bool = True, note: str = "") -> Word:
    """Return a word that needs nothing but the one whom it is about."""
    return Word(forms, english, lambda now, one, names: answer(one), private=private, note=note)


def _state(word: str, english: str, answer: Callable[[Combatant], bool], private: bool = False, note: str = "") -> Word:
    return _of_one(
        "|".join(f"is {each}" for each in word.split("|")), f"{{who}} [is/are] {english}", answer, private, note
    )


def _of_the_dice(
    forms: str, english: str, field: str, moments: tuple[Moment, ...], reads: Reads, note: str = ""
) -> Word:
    return Word(forms, english, lambda now, one, names: getattr(now.rolls, field), moments, reads, note=note)


def _of_the_weapon(forms: str, english: str, answer: Callable[[Situation], Any], private: bool = False) -> Word:
    return Word(forms, english, lambda now, one, names: answer(now), reads="weapon", private=private)


def _column(forms: str, english: str, column: str) -> Word:
    return _of_the_weapon(forms, english, lambda now: getattr(now.row_of(now.weapon), column, None))


def _check(forms: str, english: str, kind: str) -> Word:
    return Word(forms, english, lambda now, one, names: now.check == kind, ("check",))


FIGURES: dict[str, Word] = {
    "level": _of_one("level|hit dice|hd", "{whose} level", lambda one: one.rank, note="A monster's whole hit dice."),
    "hp": _of_one("hp|hit points", "{whose} hp", lambda one: one.hp),
    "max hp": _of_one("max hp|maximum hp|full hp", "{whose} full hp", lambda one: one.sheet.max_hp),
    "ability": Word(
        "{ability}", "{whose} {names}", asking.ability, private=True, note="STR, INT, WIS, DEX, CON or CHA."
    ),
    "ability bonus": Word(
        "{ability} [bonus/modifier/mod]", "{whose} {names} bonus", asking.ability_bonus, private=True
    ),
    "ac": Word("AC|armour class", "{whose} AC", asking.ac, private=True, note="Descending, before any rule or mark."),
    "armour ac": Word(
        "armour AC",
        "{whose} AC by armour alone",
        lambda now, one, names: now.ruleset.armor_alone(one.sheet),
        private=True,
        note="Or by hide. It is 9 with none.",
    ),
    "morale": _of_one("morale score", "{whose} morale score", lambda one: one.sheet.morale),
    "reach": Word(
        "reach",
        "the length of {whose} weapon",
        lambda now, one, names: getattr(now.row_of(one.hands.main), "length_in", 0),
        note="In inches, and 0 with none.",
    ),
    "shield plus": Word("shield plus", "the plus of {whose} shield", asking.shield_plus, private=True),
    "armour plus": _of_one(
        "armour plus", "the plus of {whose} armour", lambda one: one.sheet.armor and one.sheet.armor.plus
    ),
    "allies": Word(
        "allies standing|allies|friends standing",
        "the number of {whose} allies standing",
        lambda now, one, names: len(asking.friends(now.state, one)),
        reads="crowd",
    ),
    "foes": Word(
        "foes standing|enemies standing",
        "the number of {whose} foes standing",
        lambda now, one, names: len(enemies_of(now.state, one)),
        reads="crowd",
    ),
    "hd plus": _of_one("hd plus", "the plus of {whose} hit dice", lambda one: one.sheet.hit_dice.plus),
    "kin": Word(
        "kin",
        "the number of {whose} kind",
        lambda now, one, names: len(asking.kin(now.state, one)),
        reads="crowd",
        note="On their side, with themselves and the fallen.",
    ),
    "kin standing": Word(
        "kin standing",
        "the number of {whose} kind standing",
        lambda now, one, names: sum(each.fighting for each in asking.kin(now.state, one)),
        reads="crowd",
    ),
    "place": Word("place", "{whose} place among their kind", asking.place, reads="crowd", note="The first is 1."),
    "uses left": Word("{words} left", "{whose} uses of {names} left today", asking.uses_left, private=True),
    "rounds dead": Word("rounds dead", "the rounds since {whose} death", asking.rounds_dead),
    "days dead": Word("days dead", "the whole days since {whose} death", asking.days_dead),
    "count": Word(
        "{count}", "{whose} {names}", asking.count, reads="mark", private=True, note="A count of your own, 0 at first."
    ),
    "weapon count": Word(
        "weapon {count}",
        "the {names} of {whose} weapon",
        asking.weapon_count,
        private=True,
        note="A count that stays with the weapon.",
    ),
    "weapon length": _column("weapon length", "the weapon's length in inches", "length_in"),
    "weapon weight": _column("weapon weight", "the weapon's weight in pounds", "weight_lb"),
    "weapon plus": _of_the_weapon("weapon plus", "the weapon's plus", lambda now: now.weapon and now.weapon.plus, True),
    "weapon top": _of_the_weapon("weapon top|weapon die", "the top of the weapon's own dice", asking.weapon_top, True),
    "natural": _of_the_dice("natural|nat|attack die", "the attack die", "natural", ATTACK_ROLLED, "natural"),
    "margin": _of_the_dice(
        "margin", "the attack's margin", "margin", ATTACK_ROLLED, "natural", "The roll less the number needed."
    ),
    "damage roll": _of_the_dice(
        "damage roll|damage die", "the damage roll", "shown", DAMAGE_ROLLED, "damage dice", "The dice alone."
    ),
    "damage": _of_the_dice("damage", "the damage", "damage", DAMAGE_ROLLED, "damage"),
    "top damage": Word("top damage", "the blow's top damage", asking.top_damage, DAMAGE_ROLLED, private=True),
    "excess": _of_one(
        "excess", "{whose} damage past 0 hp", lambda one: one.excess, note="It adds up until they are healed."
    ),
    "healing": Word("healing", "the healing", lambda now, one, names: now.healing, ("healed",)),
    "blow number": Word(
        "blow number", "the blow's number in its routine", asking.blow_number, BLOW, "earlier", note="The first is 1."
    ),
    "hits": Word("hits", "the attacker's hits on this target", asking.hits, BLOW, "earlier", note="In this action."),
    "like hits": Word(
        "like hits",
        "the attacker's hits on this target with the same attack",
        asking.like_hits,
        BLOW,
        "earlier",
        note="It is 2 when both claws have hit.",
    ),
    "attackers": Word(
        "attackers",
        "the number who attack together",
        lambda now, one, names: len(asking.attackers(now)),
        BLOW,
        "crowd",
    ),
    "targets": Word(
        "targets",
        "the number of targets named",
        lambda now, one, names: now.blow and len(now.blow.command.targets),
        BLOW,
        "crowd",
    ),
    "place in the attack": Word(
        "place in attack", "{whose} place among the attackers", asking.place_in_the_attack, BLOW, "crowd"
    ),
    "caster level": Word(
        "caster level", "the caster's level", lambda now, one, names: now.caster_level, ("cast",), private=True
    ),
    "spell level": Word(
        "spell level", "the spell's level", lambda now, one, names: now.spell and now.spell.level, ("cast",)
    ),
    "round": Word("round", "the round", lambda now, one, names: now.state.round.number, reads="round"),
    "last roll": Word(
        "last roll",
        "that roll",
        lambda now, one, names: now.last_roll,
        note="What this rule's `then` last rolled, other than a check.",
    ),
    "setting": Word("setting {number setting}", "the setting {names}", asking.setting),
}

FLAGS: dict[str, Word] = {
    "class": Word("is {class}", "{who} [is/are] {a names}", asking.is_of_class, private=True),
    "sort": Word(
        "is {sort}",
        "{who} [is/are] {a names}",
        asking.is_of_any_sort,
        private=True,
        note="A trait such as undead; small, man-sized or big; or a monster in the book. Large is above 4+1 HD.",
    ),
    "character": _state(
        "character", "a character", lambda one: one.sheet.class_name is not None, True, "Anyone with a class."
    ),
    "monster": _state("monster", "a monster", lambda one: one.sheet.class_name is None, True),
    "player character": _state(
        "player character|pc",
        "a player character",
        asking.is_player_character,
        note="In the party or with a player, and no hireling.",
    ),
    "hireling": _state("hireling", "a hireling", lambda one: one.sheet.hireling),
    "party": _state("in party|party", "in the party", lambda one: one.side == PARTY),
    "friend": Word(
        "is friend|is ally",
        "{who} [is/are] on the bearer's side",
        lambda now, one, names: one.side == now.bearer.side,
    ),
    "wounded": _state("wounded", "wounded", lambda one: one.hp < one.sheet.max_hp, True),
    "helpless": _state("helpless", "helpless", lambda one: one.helpless, True),
    "unconscious": _state("unconscious", "unconscious", lambda one: one.standing == "unconscious"),
    "dead": _state("dead", "dead", lambda one: one.dead),
    "routed": _state("routed|fleeing", "fleeing", lambda one: one.standing == "routed"),
    "bleeding": _state("bleeding", "bleeding", lambda one: bool(one.wounds)),
    "surprised": Word(
        "is surprised",
        "{who} [is/are] surprised",
        lambda now, one, names: one.id in now.state.round.sitting_out or one.side in now.state.surprised,
        reads="scene",
    ),
    "acted": Word(
        "has acted",
        "{who} [has/have] acted this round",
        lambda now, one, names: one.id in now.state.round.acted,
        reads="scene",
    ),
    "engaged": Word(
        "is engaged",
        "{who} [has/have] struck or been struck at this round",
        lambda now, one, names: one.id in now.state.round.engaged,
        reads="earlier",
    ),
    "died of poison": _of_one(
        "died of poison", "{who} [was/were] killed by poison", lambda one: one.died_of == "poison"
    ),
    "was hurt": Word(
        "was hurt",
        "{who} [was/were] hurt this round",
        lambda now, one, names: one.id in now.state.round.hurt,
        reads="earlier",
    ),
    "immune": Word("is immune to {kind}", "{who} [is/are] immune to {names}", asking.is_immune, private=True),
    "marked": Word(
        "is {mark}|is marked {mark}|has {own count}",
        "{who} [is/are] marked {names}",
        asking.is_marked,
        reads="mark",
        private=True,
    ),
    "circumstance": Word(
        "{circumstance}|is {circumstance}",
        '"{names}" holds for {whom}',
        asking.is_in_circumstance,
        note="Only the table knows it, and says so with `--if`.",
    ),
    "shield": Word("has shield", "{who} [has/have] a shield", lambda now, one, names: bool(asking.shield(now, one))),
    "helmet": _of_one(
        "has helmet|has helm", "{who} [has/have] a helmet", lambda one: one.sheet.helm, False, "`set NAME helm=on`."
    ),
    "armour": _of_one("has armour|is armoured", "{who} [has/have] armour", lambda one: one.sheet.armor is not None),
    "armed": _of_one("has weapon|is armed", "{who} [has/have] a weapon", lambda one: one.hands.main is not None, False),
    "gear": Word(
        "has {gear}|wears {gear}",
        "{who} [has/have] the {names}",
        asking.has_gear,
        private=True,
        note="Armour or an off-hand thing by its name or, in quotes, anything from `give`.",
    ),
    "two weapons": Word(
        "has two weapons|dual wields|wields two weapons", "{who} [has/have] two weapons", asking.has_two_weapons
    ),
    "free hand": _of_one(
        "has free hand",
        "{who} [has/have] a hand free",
        lambda one: not (one.hands.offhand or one.hands.two_hands),
        False,
    ),
    "wields": Word("wields {weapon}", "{who} wield[s/] {a names}", asking.wields, note="What is in their main hand."),
    "weapon": Word(
        "weapon is {weapon}",
        "the weapon is {a names}",
        asking.weapon_is,
        reads="weapon",
        note="A name; axe, blade, blunt or pole; or a trait. In quotes, just that one: 'sword', 'claw'.",
    ),
    "with a weapon": _of_the_weapon("with weapon", "it is with a weapon", lambda now: now.weapon is not None),
    "natural attack": _of_the_weapon(
        "with natural attack|weapon is natural",
        "it is a natural attack",
        lambda now: bool(now.blow and now.blow.arm.strike),
    ),
    "bare hands": _of_the_weapon("unarmed|weapon is unarmed", "it is with bare hands", asking.is_bare_handed),
    "two-handed": _of_the_weapon(
        "weapon is two-handed|in two hands", "the weapon is held in two hands", asking.is_in_two_hands
    ),
    "slow": _of_the_weapon("weapon is slow", "the weapon is slow", asking.is_slow),
    "wooden": _column("weapon is wooden", "the weapon has a wooden haft", "wooden_haft"),
    "silver": _of_the_weapon("weapon is silver", "the weapon is silver", asking.is_silver, True),
    "magic": _of_the_weapon("magic|weapon is magic", "it is magic", asking.is_magic, True),
    "melee": Word("melee|in melee", "it is in melee", lambda now, one, names: asking.is_melee(now), BLOW),
    "missile": Word("missile", "it is a missile", lambda now, one, names: asking.is_missile(now), BLOW),
    "blow": Word(
        "by blow|by attack",
        "it is a blow",
        lambda now, one, names: now.blow is not None,
        ("hurt", "down"),
        note="And no spell, trap or fire.",
    ),
    "breath": Word(
        "by power",
        "it is a monster's power",
        lambda now, one, names: now.cause == "power",
        ("hurt", "down"),
        note="Such as breath.",
    ),
    "from": Word(
        "from {words}",
        "it is from {names}",
        lambda now, one, names: now.means in names,
        ("hurt", "down"),
        note="A weapon, spell, item or mark.",
    ),
    "kind": Word(
        "element is {kind}|damage is {kind}|against {kind}", "it is {names}", asking.is_of_kind, (*BLOW, "check")
    ),
    "hit": _of_the_dice("hit", "the blow hit", "hit", ATTACK_ROLLED, "hit"),
    "missed": Word(
        "missed|miss", "the blow missed", lambda now, one, names: now.rolls.hit is False, ATTACK_ROLLED, "hit"
    ),
    "top roll": _of_the_dice("top roll", "the damage dice show their top", "top", DAMAGE_ROLLED, "damage dice"),
    "killed": _of_the_dice("killed|kill", "the blow killed", "killed", DAMAGE_DEALT, "damage"),
    "fight": Word("in fight", "a fight is going on", lambda now, one, names: now.state.fight.open, reads="scene"),
    "save": Word("save|save against {save}", "it is a save{against names}", asking.is_save, ("check",)),
    "morale check": _check("morale|morale check", "it is a morale check", "morale"),
    "surprise check": _check("surprise|surprise check", "it is a roll for surprise", "surprise"),
    "reaction check": _check("reaction|reaction roll", "it is a roll for reaction", "reaction"),
    "ability check": _check("ability check", "it is an ability check", "ability"),
    "spell": Word(
        "spell is {spell}",
        "the spell is {names}",
        lambda now, one, names: now.spell and now.spell.name in names,
        ("cast",),
    ),
    "mark": Word("mark is {mark}", "the mark is {names}", lambda now, one, names: now.mark in names, ("mark ends",)),
    "setting is": Word(
        "setting {setting value}",
        "the setting {names} holds",
        asking.setting_is,
        note="As in `setting damage is variable`.",
    ),
}

_HEALTH = ("hp", "wounded", "helpless", "unconscious", "bleeding")
WORDS = {key: word._replace(reads="health") if key in _HEALTH else word for key, word in (FIGURES | FLAGS).items()}

CIRCUMSTANCES = {
    "charging": "Running or riding at the foe",
    "braced": "A weapon is set against a foe who is charging onto it",
    "unaware": "The target does not know that the blow is coming",
    "from behind": "The blow comes from behind the target",
    "into melee": "Shooting at someone who is in melee",
    "mounted": "On horseback",
    "daylight": "In full daylight",
    "darkness": "In the dark",
    "retreating": "Running from melee",
    "unsteady": "On a rough deck or a flying mount",
    "subduing": "Striking with the flat, to make the target yield",
    "airborne": "In the air",
    "in water": "In the water",
    "in woods": "Among trees",
    "in lair": "In their own lair",
    "with leader": "Their leader is with them",
    "close": "Near enough for a gaze, an aura or a stench",
    "looking away": "Not meeting the foe's eyes",
    "using mirror": "Watching the foe in a mirror",
    "human form": "A shape-changer in human form",
    "frenzied": "In a rage, or maddened by blood",
    "diving": "Stooping from the air",
    "unseen": "Invisible to the foe",
    "wolfsbane": "The blow is with wolfsbane",
    "same alignment": "The foe is of their own alignment",
}
"""Those that any rule may ask about. A rules file can add its own."""
