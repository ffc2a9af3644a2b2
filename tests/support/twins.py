"""Two made-up campaigns, played side by side, that differ only in what players must not know.

In a line, <this|that> is typed one way in the first and the other way in the second.
"""

import re
from contextlib import suppress
from random import Random

import affray
from ledger.game.attack.attack import Attack
from ledger.game.attack.attempts import BreakageTested, ManeuverTried, PassedOver
from ledger.game.attack.blows import Attacked
from ledger.game.bleeding import WoundOpened
from ledger.game.combatants.stage import Left
from ledger.game.effects.unapplied import Spared
from ledger.game.fights import FightEnded
from ledger.game.harm import Collapsed, Damaged, Died, KnockedOut, Routed
from ledger.game.hurt import Hurt
from ledger.game.morale import MoraleChecked
from ledger.game.regeneration import Regenerated
from ledger.game.rounds import InitiativeRolled, OrderSet
from ledger.game.saves import SaveRolled

PARTY = {
    "d20": [
        "add Brom --played-by Ada --class fighter --level 4 --hp 60 --str 16 --armor plate --wield sword",
        "add Odo --played-by Ben --class cleric --level 4 --hp 60 --armor chain --wield mace --offhand shield",
        "add Hild --class dwarf --level 4 --hp 60 --armor chain --wield battleaxe",
    ],
    "olde": [f"add {name} --side party --brawn 9 --finesse 8 --hp 90 --wield club" for name in ("Brom", "Odo", "Hild")],
}
FIGURES = {
    "d20": [
        "--hp <31|47> --ac <8|6> --hd <2|5> --morale <7|9> --dex <10|12> --wield spear --carry <rope|crown>",
        '"AC <5|4>, HD <3|6>, hp <40|33>, Att 2 x claw (<1d4|1d3+1>), ML <8|10>, AL <lawful|chaotic>"',
        "--hp <6|7> --ac <9|7> --thac0 <19|18> --save-as <F1|F4> --wield sword --trait <silver|plant>",
        "--hp <4|5> --ac 7 --hd <1|1+1> --morale <6|7> --wield mace",
    ],
    "olde": ["--brawn <7|9> --finesse <6|8> --hp <40|55> --wield club", "--brawn <9|11> --finesse 7 --hp <9|10>"],
}


def _episode(random, game, foes, unseen, action, old):
    """Return lines that go together. `action` is the number that the first will get, and `old` that of some blow."""
    ours, anyone = random.choice(["Brom", "Odo", "Hild"]), random.choice(["Brom", "Odo", *foes, *unseen])
    foe, hidden = random.choice(foes or ["nobody"]), random.choice(unseen or ["nobody"])
    figures, face = random.choice(FIGURES[game]), random.choice([1, 2, 17, 19, 20] if game == "d20" else ["hit", ""])
    secret_name = f"<Zzyzx|Qwop>{action}"
    return random.choice(
        [
            [f"add orc{action} {figures}"],
            [f"add {secret_name} {figures} --secret --side <cabal|coven>"],
            [f"add {secret_name} {figures} --secret"],
            [f"meet <orc|hobgoblin> --as orc{action} --hp <30|41> --wield spear"],
            [f"meet <ghoul|wight> --as {secret_name} --secret"],
            [f'meet orc{action} "AC 5, HD 3, hp 30, Att 1 x bite (1d4 + <disease|stench>); Special: <undead|person>"'],
            [f"meet <white-dragon|black-dragon> --as orc{action} --hp 50"],
            [f"meet troll --as orc{action} --hp 9", f"hurt orc{action} 9 <1 2|5 6>"],
            [f"meet medusa --as orc{action} --hp <20|25>", f"use orc{action} gaze {ours}"],
            [f"give {ours} <idol|crown> --secret", f"give {ours} 2 torches", f"light {ours}"],
            ["fight start", "fight end", "explore 2 -d wandering=<3|6>"],
            [f"react {foe} <1 2|6 5>"],
            ["surprise -d party=6 -d foes=<1|5> --secret", "surprise -d party=6 -d foes=1"],
            [f"cast odo <bless|blight> {ours} --scroll --secret"],
            [f"cast odo hold-person {foe} --scroll"],
            [f"meet <skeleton|zombie> --as orc{action} --hp 5 --xp 9", f"turn odo orc{action} 1 1 --force"],
            [f"cast {hidden} magic-missile {ours} --level 1"],
            ["rest night"],
            ["plan <Plover|Egret> <ghoul|troll> --count <2|3>"],
            ["plan <Plover|Egret> --note <xyzzy|plugh>", "undo --reason <foo|bar>"],
            [f"add {secret_name} {figures}", f"leave {secret_name}"],
            [f"add {secret_name} {figures}", f"set {secret_name} secret=yes"],
            [f"add {secret_name} {figures}", "undo", f"add {secret_name} {figures} --secret"],
            [f"add spy{action} {figures} --side party", f"set spy{action} side=foes"],
            [f"set {hidden} secret=no", f"amend {action} --void --yes"],
            [f"set {hidden} name=stranger{action} side=foes secret=no"],
            [f"set {foe} hp=<21|38>"],
            ["note <xyzzy|plugh>"],
            ["tell the door is barred"],
            ["tell <xyzzy|plugh>", random.choice(["undo", "undo --secret", f"amend {action} --void --yes"])],
            ["tell <xyzzy|plugh>", f"amend {action} --yes -- tell nothing much"],
            ["tell a draught", f"amend {action} --yes --reason <foo|bar> -- tell <xyzzy|plugh>", "undo"],
            [f"mark {anyone} <cursed|blessed> --secret --mod <-1|2> --ac-mod <1|-1>"],
            [f'mark {ours} <ill|cold> --secret --each-round <1d4|1d3+1> --by <{foe}|{ours}> --lasts "2 rounds"'],
            [f'mark {ours} <hexed|jinxed> --lasts "<1d4|1d6> turns"', "undo"],
            [
                f"mark {ours} <hexed|jinxed>",
                "tell x",
                "undo",
                f"amend {action} --yes -- mark {ours} <hexed|jinxed> --secret",
            ],
            [f'mark {anyone} burning --each-round 1d4 --by {ours} --lasts "1d4 rounds"'],
            [f"roll d20 --by {hidden}"],
            [f"leave {hidden}", f"roll d20 --by {hidden}"],
            [f"hurt {hidden} 99", "fight start", "fight end", f"roll d20 --by {hidden}"],
            ["roll <d20|2d6> --secret"],
            ['hurt foes 1d2 --label "falling crate"'],
            [f'hurt {ours} 1 --reason "{hidden} did it"'],
            [f"hurt {ours} 1d4 --by {anyone}"],
            [f"heal {foe} <1d4|9>"],
            [f"tally {anyone} gp <5|7> --secret"],
            [f"save {anyone} death"],
            ["morale foes"],
            ["fight start <Plover|Egret> --secret"],
            ["fight end"],
            ["session end"],
            [f"amend {old} --void --yes"],
            [f"dispute {old} not so --by {ours}", f"uphold {old} --reason fair"],
            [f"dispute {old} not so --by {ours}", f"amend {old} --void --yes", *random.choice([[], ["undo"]])],
            [f"amend {old} --mod 1 --yes --roll-missing"],
            [f"attack {ours} {foe} 19 --choose", "then disarm 20"],
            [f"attack {ours} {anyone} {face}", "undo"],
            [f"attack {hidden} {ours} {face} --label <pounce|lunge>"],
            *[["round"], [f"attack {anyone} {ours} {face}"], [f"attack {ours} {foe} {face}"]] * 3,
            *[[f"attack {ours} {anyone} {face} 6"], [f"attack {ours} {anyone}"]] * 2,
        ]
    )


def not_yet_seen(game):
    """Give the episodes that every pair of twins plays, which differ in something that players might later see."""
    foe = "--hp 30 --hd 2" if game == "d20" else "--brawn 9 --finesse 7 --hp 30"
    yield ["tell it begins", "note <xyzzy|plugh>", "roll <d20|2d6> --label <door|pit>"]
    yield [f"add <Zzyzx|Qwop> {foe} --secret", "attack <zzyzx|qwop> brom miss", "attack brom <zzyzx|qwop> miss", "undo"]
    yield [f'add Grax {foe} --wield "club <+2|+0>"', "tally grax gp <517|3>", "roll <d20|d8> --by grax"]
    yield ["attack grax brom miss", "drop grax", "pickup grax", 'mark grax raging --mod <1|2> --lasts "<2|3> turns"']
    yield ['give brom "<club +2|club>" --secret', "give brom club"]
    yield ["give odo <3 torches|2 rations> --secret", "light odo torch"]
    yield ["rules set <wandering_chance=4|surprise_chance=3> --secret", "rules set torch_turns=5"]
    yield ['rules add cruel --rule "when hit, if level <9|8> or more: +1 damage" --secret', "attack grax brom miss"]
    yield ["dispute 2 too weak --by odo", "dispute 2 too slow --by hild", "dispute 3 too holy --by brom"]
    yield ['uphold 2 --reason "<Zzyzx|Qwop> saw to that"']
    if game == "d20":
        yield [f"rules add {name}" for name in ("shields-shall", "manoeuvre", "firing-into", "cleave", "fumble")]
        yield ['rules add wary --rule "when attacked, if hp above 28; is not in the party: AC 0 better"']
        yield ["set grax hp=<29|28>", "attack brom grax miss", "circumstance <stunt|into> grax"]
        yield ["circumstance <stunt|into> --clear", "rules add tally --rule \"when blow over: gain hp 'spite'\""]
        yield ["attack grax brom miss", "rules remove tally", "set grax hp=30"]
        yield ['meet Merchant "AC 5, HD 4, hp 20, Att 1 x <bite (1d12)|claw (1d4)>"']
        yield ['meet Knave "AC 5, HD 2, hp 9, Att 1 x <poisoned|magic> dagger (1d4)"', "attack knave odo miss"]
        yield ["add Crone --class magic-user --level <1|3> --hp 9 --side foes", "cast crone shield"]
        yield ['give hild "<ring of protection|ring of weakness>" --as "tin ring"', "check hild listen <1|6>"]
        yield [
            'give odo wand of cold --charges <3|9> --as "bone wand"',
            "give grax <3|40> sp",
            "check hild room traps <1|6>",
        ]
        yield ["give odo <5|9> gp --secret", "give odo 2 gp", "buy odo rope", "clock 9:00"]
        yield ["cast crone <detect-magic|read-languages> --secret --scroll", "prepare odo <bless|cure-light> --secret"]


def typed(line, twin):
    return re.sub(r"<([^|<>]*)\|([^<>]*)>", lambda choice: choice[1 + twin], line)


def _came_of_it(event):
    """Return what anyone at the table would notice. If hidden figures change this, the two are no longer twins."""
    match event:
        case Attacked() | SaveRolled() | MoraleChecked() | ManeuverTried() | BreakageTested():
            return type(event), event.who, event.ruling.passed, event.ruling.roll
        case Damaged():
            return event.who, event.amount
        case InitiativeRolled():
            return event.total
        case Collapsed() | Regenerated() | Spared() | Routed():
            return type(event), event.who
        case Died() | KnockedOut() | WoundOpened() | OrderSet() | FightEnded() | Left():
            return event
        case PassedOver(rule="damage"):
            return event
    return None


class _Diverged(Exception):
    """Raised to roll back both campaigns' transactions when they stop being twins."""


def _noticed_since(app, head):
    """Return what came of each action since then, or of every action if the past has been corrected."""
    new = [version for _, version in app.campaign.log.versions(head.seq, app.head().seq)]
    versions = app.versions() if any(each.correction for each in new) else new
    return [list(filter(None, map(_came_of_it, each.events))) for each in versions]


def _play(twins, lines, skipping=(affray.Refusal, _Diverged)):
    apps = [twin._app for twin in twins]
    with suppress(*skipping), apps[0].writing(), apps[1].writing():
        for line in lines:
            heads = [app.head() for app in apps]
            for at, twin in enumerate(twins):
                twin.do(typed(line, at))
            noticed = list(map(_noticed_since, apps, heads))
            looks = [(view.health(), view.up_next()) for view in (app.view(True) for app in apps)]
            if noticed[0] != noticed[1] or looks[0] != looks[1]:
                raise _Diverged


def new_twins(folder, seed, rules):
    return [affray.create(folder / f"{name}.affray", rules=rules, seed=seed) for name in "ab"]


def episodes(twins, seed, rules, actions):
    """Play both campaigns, and yield after each episode. An episode is one transaction."""
    random, game = Random(seed), "olde" if rules == "olde" else "d20"
    _play(
        twins, [*PARTY[game], *[random.choice(["rules set initiative=individual", "session start"])] * (game == "d20")]
    )
    yield PARTY[game]
    for lines in not_yet_seen(game):
        _play(twins, lines, skipping=())
        yield lines
    _play(twins, ["fight end"], skipping=())
    yield ["fight end"]
    actions += twins[0]._app.head().action
    while (action := twins[0]._app.head().action + 1) < actions:
        casts = [twin._app.state().on_stage.values() for twin in twins]
        names = [(a.name, b.name) for a, b in zip(*casts, strict=True)]
        blows = [each.action for each in twins[0]._app.versions() if isinstance(each.declared.command, Attack | Hurt)]
        foes, unseen = [a for a, b in names[3:] if a == b], [f"<{a}|{b}>" for a, b in names if a != b]
        lines = _episode(random, game, foes, unseen, action, random.choice(blows or [1]))
        _play(twins, lines)
        if twins[0]._app.head().action >= action:
            yield lines
