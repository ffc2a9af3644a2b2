"""The vocabulary of `when` and `then`. The deeds are carried out in `ledger/game/standing/`."""

from typing import NamedTuple

from ledger.model.standing import How, Moment
from ledger.standing.words import BLOW

MOMENTS: dict[Moment, str] = {
    "round": "begins a round",
    "attack": "is about to roll to hit",
    "attacked": "is about to be rolled against",
    "hit": "has hit, and damage is still to be rolled",
    "hurt": "is about to take damage, from anything",
    "down": "is brought to 0 hp, and is not yet dead",
    "after hit": "has hit, and the damage is dealt",
    "blow over": "has finished a blow, hit or miss",
    "blow taken": "has been struck at, hit or miss",
    "healed": "is about to regain hit points",
    "check": "makes a save, or a morale, surprise, reaction or ability check",
    "cast": "casts a spell",
    "use": "takes the action that this rule offers",
    "mark ends": "has a mark run out",
    "fight end": "comes to the end of a fight",
    "met": "is brought in by `add` or `meet`",
}
WITH_NOBODY_ELSE: tuple[Moment, ...] = ("round", "fight end", "met")

_BEFORE_THE_ROLL: tuple[Moment, ...] = ("attack", "attacked")
_BEFORE_DAMAGE: tuple[Moment, ...] = (*_BEFORE_THE_ROLL, "hit")
_DAMAGE: tuple[Moment, ...] = (*_BEFORE_DAMAGE, "hurt")
_ANY_ROLL: tuple[Moment, ...] = (*_BEFORE_DAMAGE, "check")


class ChangeWord(NamedTuple):
    """A way to change a figure. {n} is an amount, and {+n} one with its sign."""

    forms: str
    figure: str
    how: How
    english: str
    moments: tuple[Moment, ...]
    amount: int = 1
    """For a form that has none of its own."""
    note: str = ""


ROLL_IN_HAND = "the roll in hand"
"""Stands for the attack die, the damage dice or a check's dice, whichever the moment is about to roll."""

CHANGES = [
    ChangeWord("{+n} to [hit/attack]|[foes/attackers] {+n} to hit", "to hit", "add", "{+n} to hit", _BEFORE_THE_ROLL),
    ChangeWord(
        "attack bonus is {n}", "attack bonus", "set", "the attack bonus is {n}", ("attack",), note="It is 19 − THAC0."
    ),
    ChangeWord("attack bonus at most {n}", "attack bonus", "at most", "the attack bonus is at most {n}", ("attack",)),
    ChangeWord("natural {n} always hits", "hits from", "set", "a natural {n} or more always hits", _BEFORE_THE_ROLL),
    ChangeWord(
        "natural {n} always misses", "misses to", "set", "a natural {n} or less always misses", _BEFORE_THE_ROLL
    ),
    ChangeWord("hit[/s] without roll|always hit[/s]", "outcome", "set", "it hits without a roll", _BEFORE_THE_ROLL),
    ChangeWord(
        "miss[/es] without roll|always miss[/es]", "outcome", "set", "it misses without a roll", _BEFORE_THE_ROLL, 0
    ),
    ChangeWord("AC {n} better", "ac", "add", "AC is {n} better", ("attacked",)),
    ChangeWord("AC {n} worse", "ac", "subtract", "AC is {n} worse", ("attacked",)),
    ChangeWord("AC {n} at worst", "ac", "at worst", "AC is {n} at worst", ("attacked",)),
    ChangeWord("AC is {n}", "ac", "set", "AC is {n}", ("attacked",)),
    ChangeWord("ignore[/s] armour", "armour", "set", "armour does not count in AC", _BEFORE_THE_ROLL, 0),
    ChangeWord("ignore[/s] shield", "shield", "set", "the shield does not count in AC", _BEFORE_THE_ROLL, 0),
    ChangeWord(
        "counts as magic|weapon counts as magic", "magic", "set", "the weapon counts as magic", _BEFORE_THE_ROLL
    ),
    ChangeWord("{+n} [blows/blow/attack/attacks]", "blows", "add", "{+n} to the number of blows", ("attack",)),
    ChangeWord("blows are {n}|make[/s] {n} [blows/attacks]", "blows", "set", "the number of blows is {n}", ("attack",)),
    ChangeWord("double [blows/attacks]", "blows", "multiply", "twice the blows", ("attack",), 2),
    ChangeWord("use[/s] other routine", "routine", "set", "their second routine is the usual one", ("attack",)),
    ChangeWord("{+n} [/to ]damage", "damage", "add", "{+n} damage", _DAMAGE, note="It may be dice."),
    ChangeWord("double damage", "damage", "multiply", "double damage", _DAMAGE, 2),
    ChangeWord("damage x {n}|{n} x damage", "damage", "multiply", "damage × {n}", _DAMAGE),
    ChangeWord("triple damage", "damage", "multiply", "triple damage", _DAMAGE, 3),
    ChangeWord("half damage", "damage", "divide", "half damage", _DAMAGE, 2),
    ChangeWord("no damage", "damage", "multiply", "no damage", _DAMAGE, 0, "What comes with the hit is stopped too."),
    ChangeWord("damage [/is ]at least {n}", "damage", "at least", "the damage is at least {n}", _DAMAGE),
    ChangeWord("damage [/is ]at most {n}", "damage", "at most", "the damage is at most {n}", _DAMAGE),
    ChangeWord("damage [dice are/die is/is] {dice}", "damage dice", "set", "the damage dice are {n}", _BEFORE_DAMAGE),
    ChangeWord("damage is {n}", "damage", "set", "the damage is {n}", _DAMAGE, note="In place of the dice."),
    ChangeWord("[top/max/maximum] damage", "damage dice", "top", "top damage, with no roll", _BEFORE_DAMAGE),
    ChangeWord(
        "{+n} on each [/damage ]die",
        "each die",
        "add",
        "{+n} on each damage die",
        _DAMAGE,
        note="None goes below 1.",
    ),
    ChangeWord(
        "[/damage ]die one size larger", "damage dice", "add", "the damage die is one size larger", _BEFORE_DAMAGE
    ),
    ChangeWord(
        "[/damage ]die one size smaller",
        "damage dice",
        "subtract",
        "the damage die is one size smaller",
        _BEFORE_DAMAGE,
    ),
    ChangeWord("double [/damage ]dice", "damage dice", "multiply", "twice as many damage dice", _BEFORE_DAMAGE, 2),
    ChangeWord(
        "damage explodes|explode|exploding damage", "damage dice", "explode", "the damage dice explode", _BEFORE_DAMAGE
    ),
    ChangeWord(
        "best of two|advantage|keep best|roll twice [and /]keep best",
        ROLL_IN_HAND,
        "best",
        "roll twice and keep the best",
        _ANY_ROLL,
        note="The attack die, the damage at `hit`, or a save or ability check.",
    ),
    ChangeWord(
        "worst of two|disadvantage|keep worst|roll twice [and /]keep worst",
        ROLL_IN_HAND,
        "worst",
        "roll twice and keep the worst",
        _ANY_ROLL,
    ),
    ChangeWord(
        "die is {dice}",
        ROLL_IN_HAND,
        "set",
        "roll {n} in place of the usual dice",
        _ANY_ROLL,
        note="Above 20 is a natural 20.",
    ),
    ChangeWord("{+n} [/to ]healing", "healing", "add", "{+n} healing", ("healed",)),
    ChangeWord("double healing", "healing", "multiply", "double healing", ("healed",), 2),
    ChangeWord("half healing", "healing", "divide", "half healing", ("healed",), 2),
    ChangeWord("no healing", "healing", "multiply", "no healing", ("healed",), 0),
    ChangeWord("survive[/s]|cancel death", "life", "set", "they live, unconscious at 0 hp", ("down",)),
    ChangeWord("stay[/s] up", "life", "set", "they stay on their feet at 0 hp", ("down",), 2),
    ChangeWord("{+n} [/to ]initiative", "initiative", "add", "{+n} to initiative", ("round",)),
    ChangeWord("[act/acts/strike/strikes] first", "order", "set", "they act first", ("round",), -1),
    ChangeWord("[act/acts/strike/strikes] last", "order", "set", "they act last", ("round",)),
    ChangeWord("act[/s] in turn", "order", "set", "they act in turn, even with a slow weapon", ("round",), 0),
    ChangeWord("{+n} [to /on /][saves/save]", "save", "add", "{+n} to the save", ("check",)),
    ChangeWord("morale is {n}", "morale", "set", "their morale is {n}", ("check",)),
    ChangeWord("{+n} [/to ]morale", "morale", "add", "{+n} to morale", ("check",)),
    ChangeWord(
        "{+n} [/to ][reaction/reactions]",
        "reaction",
        "add",
        "{+n} to the reaction",
        ("check",),
        note="For `react --by`.",
    ),
    ChangeWord("{+n} to ability checks", "ability", "add", "{+n} to the ability check", ("check",)),
    ChangeWord(
        "{+n} [to /on ]surprise",
        "surprise",
        "add",
        "{+n} on their side's surprise die",
        ("check",),
        note="A minus makes their side easier to surprise.",
    ),
    ChangeWord(
        "foes [/are ]surprised on 1-{n}",
        "foes surprise",
        "set",
        "their foes are surprised on {n} or less",
        ("check",),
        note="It takes all of their side.",
    ),
    ChangeWord("pass[/es]", "outcome", "set", "they pass without a roll", ("check",), note="A save or morale."),
    ChangeWord("fail[/s]", "outcome", "set", "they fail without a roll", ("check",), 0),
    ChangeWord("spell fails|spell is lost", "spell", "set", "the spell is lost", ("cast",), 0),
    ChangeWord("keep[/s] spell", "slot", "set", "the spell is not used up", ("cast",), 0),
    ChangeWord("{+n} caster [level/levels]", "caster level", "add", "{+n} to the caster's level", ("cast",)),
]


class DeedWord(NamedTuple):
    """Something that can befall the bearer or, after a word such as "target", someone else."""

    forms: str
    word: str
    english: str
    name: str = ""
    """For a form that has none of its own."""
    harms: bool = False
    """With no subject, it falls on the target of a hit."""
    note: str = ""
    moments: tuple[Moment, ...] = ()
    """The only ones at which it can be done. Empty for all."""


DEEDS = [
    DeedWord(
        "take[/s] {n} damage|take[/s] {n} {kind} damage",
        "hurt",
        "{who} take[s/] {n} {name}damage",
        note="It may have an element: 1d6 fire damage.",
    ),
    DeedWord("[heal/heals/regain/regains] {n}[/ hp]", "heal", "{who} regain[s/] {n} hp"),
    DeedWord("die[/s]", "die", "{who} die[s/]", harms=True),
    DeedWord(
        "die[/s] in {span}",
        "die later",
        "{who} die[s/] in {span}",
        harms=True,
        note="Unless `dying` is unmarked or, at `down`, they are healed.",
    ),
    DeedWord(
        "[/is ]knocked out for {span}|[/is ]unconscious for {span}|[/is ]knocked out|fall[/s] unconscious",
        "knock out",
        "{who} [is/are] knocked out{for span}",
        harms=True,
        note="At 0 hp they live, and wake with 1.",
    ),
    DeedWord("wake[/s]", "wake", "{who} wake[s/]", note="With 1 hp, if they had none."),
    DeedWord(
        "lose[/s] {span}|lose[/s] [round/turn/next attack/next action]",
        "lose time",
        "{who} lose[s/] {span}",
        harms=True,
        note="They are marked delayed.",
    ),
    DeedWord("bleed[/s]", "bleed", "{who} bleed[s/]", harms=True, note="It needs the `bleeding` setting."),
    DeedWord("flee[/s]", "rout", "{who} flee[s/]", harms=True),
    DeedWord("check[/s] morale", "morale", "{who} check[s/] morale", harms=True),
    DeedWord("lose[/s] {n} [levels/level]", "drain", "{who} [is/are] drained of {n} levels", harms=True),
    DeedWord("[/is ]no longer {mark}|end[/s] {mark}", "unmark", "{who} [is/are] no longer marked {name}"),
    DeedWord("gain[/s] {n} {count}", "count up", "{whose} {name}goes up by {n}"),
    DeedWord("lose[/s] {n} {count}", "count down", "{whose} {name}goes down by {n}", note="At 0 the mark ends."),
    DeedWord("{count} becomes {n}", "count to", "{whose} {name}becomes {n}"),
    DeedWord("weapon gains {n} {count}", "weapon count up", "the {name}of {whose} weapon goes up by {n}"),
    DeedWord("weapon loses {n} {count}", "weapon count down", "the {name}of {whose} weapon goes down by {n}"),
    DeedWord("drop[/s] {held}", "drop", "{who} drop[s/] their {name}"),
    DeedWord("break[/s] {worn}|{worn} breaks", "break", "{whose} {name}breaks"),
    DeedWord("{enchanted} loses plus", "lose a plus", "{whose} {name}loses a plus"),
    DeedWord("use[/s] up {thing}", "use up", "{who} use[s/] up one {name}", note="If `give` has counted theirs."),
    DeedWord(
        "attack[/s] again|attack[/s] back|[get/gets/make/makes] [free/extra/another] attack",
        "attack",
        "{who} attack[s/] again",
        "other",
        note="The next foe, if this one is down.",
    ),
    DeedWord("attack[/s] {someone}", "attack", "{who} attack[s/] {name}"),
    DeedWord(
        "stray[/s] to {someone}",
        "stray",
        "the blow strays to {name}",
        note="The same blow is rolled again, with no bonus.",
        moments=BLOW,
    ),
    DeedWord("[rally/rallies]", "rally", "{who} [is/are] rallied"),
    DeedWord("rise[/s]", "rise", "{who} [is/are] alive again, with 1 hp"),
    DeedWord("lose[/s] {n} {ability}", "score down", "{whose} {name}goes down by {n}", harms=True),
    DeedWord("gain[/s] {n} {ability}", "score up", "{whose} {name}goes up by {n}"),
    DeedWord("become[/s] level {n} {class}", "class", "{who} become[s/] a level {n} {name}", note="With new hp."),
    DeedWord("become[/s] {n} HD", "hit dice", "{who} become[s/] a monster of {n} HD", note="With new hp."),
    DeedWord("max hp becomes {n}", "max hp", "{whose} hp and full hp become {n}"),
    DeedWord("split[/s] off {n} of {number} HD", "split", "{n} more like {whom} appear, of {number} HD"),
    DeedWord(
        "know[/s] {n} of level {number} {list} spells",
        "learn",
        "{who} know[s/] {n} more {name}spells of level {number}",
        note="They are picked at random.",
    ),
    DeedWord(
        "lose[/s] spells|lose[/s] spell {mark}",
        "dispel",
        "the spells on {whom} end",
        note="Each has 5% to hold for every level that its caster is higher.",
        moments=("cast",),
    ),
    DeedWord(
        "forbid {words}",
        "forbid",
        "it is refused: {name}",
        note="`--force` overrules it.",
        moments=("attack", "attacked", "cast"),
    ),
    DeedWord("remind {words}", "remind", "the GM is reminded: {name}"),
]


class TestWord(NamedTuple):
    """A fact that takes a roll. It may begin with "passes" or "fails", and end with a modifier, as in "at -2"."""

    forms: str
    english: str
    note: str = ""
    moments: tuple[Moment, ...] = ()


TESTS = {
    "in": TestWord("{n} in {number}|{n}%", "a chance of {n} in {out_of} comes up"),
    "under": TestWord("{dice} at most {n}", "{name} comes to at most {n}", "Any comparison but `is` will do."),
    "over": TestWord("{dice} at least {n}", "{name} comes to at least {n}"),
    "ability": TestWord(
        "passes {ability} check", "{who} pass[es/] a {name} check{at n}", "A d20, at or under the score."
    ),
    "save": TestWord("passes save against {save}", "{who} pass[es/] a save against {name}{at n}"),
    "attack": TestWord(
        "passes {range} attack",
        "{who} hit[s/] with a {name} attack{at n}",
        "A roll to hit the other, which does no damage.",
        tuple(moment for moment in MOMENTS if moment not in WITH_NOBODY_ELSE),
    ),
    "breakage": TestWord("weapon gives", "the weapon gives", "The d1000 of random breakage.", BLOW),
}
