"""Cuts combatants and states down to what players know of them."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from ledger.core.games import ruleset_of
from ledger.core.plain_arms import plain_item, plain_name
from ledger.kernel.events import OrderKey
from ledger.model.attack import PendingHit
from ledger.model.combatant import PARTY, Combatant, Hands, Strike
from ledger.model.disputes import Dispute
from ledger.model.ids import Id
from ledger.model.money import Coins
from ledger.model.redacted import SOMETHING, Outline, OutlineWithHp, has_figures, only
from ledger.model.rulebook import Rulebook
from ledger.model.standing import Condition
from ledger.model.state import Belongings, Chapter, Round, Secrets, State
from ledger.model.things import as_seen
from ledger.model.words import normalize

_OF_ANYONE = "id standing stance defense absence left_fight"
_OF_THE_PARTY = f"{_OF_ANYONE} hp wakes_at stand_in points uses slots_spent"
_PARTY_SHEET = """name side player own_dice max_hp class_name level hit_dice strength dexterity ac_adjustment
    thac0 save_as saves morale xp traits strikes brawn finesse nerve helm training wage share employer
    powers regeneration immune immune_unless_magic harmed_only_by intelligence wisdom constitution
    charisma save_mod hireling abilities weapon_bonus"""
_LOOK_OF_A_CONDITION = "label helpless cannot_attack cannot_act stunned light charmed"


class Knowledge:
    """Works out what players know. They are shown only what they could see at the time, and may still know `now`."""

    def __init__(self, now: Secrets) -> None:
        self.now = now
        self._offstage: tuple[object, object, dict[Id, Combatant]] = (None, None, {})
        """Caches the cut of those off stage, who seldom change and after years are many."""
        self._last: dict[Id, tuple[Combatant, Secrets, Combatant]] = {}
        """Caches each combatant's last cut with its inputs, since an action leaves most of them as they were."""

    def sees(self, one: Combatant, state: State, place: OrderKey) -> bool:
        """Return True if players may see the combatant at that place in the history."""
        secret = (one.sheet.secret and one.id not in self.now.revealed) or one.id in self.now.names
        waiting = one.absence is not None and one.id in state.secrets.unmet
        return not (secret or waiting or self.now.withdrawn.get(one.id, ()) >= place)

    def knows_figures(self, one: Combatant) -> bool:
        """Return True if players know the combatant's figures, as they do for the party."""
        return one.side == PARTY and one.id not in self.now.turncoats

    def combatant(self, one: Combatant, secrets: Secrets) -> Combatant:
        """Return a combatant with only what players know of them."""
        last = self._last.get(one.id)
        if not (last and last[0] is one and last[1] is secrets):
            last = self._last[one.id] = (one, secrets, self._cut(one, secrets))
        return last[2]

    def _cut(self, one: Combatant, secrets: Secrets) -> Combatant:
        known = self.knows_figures(one)
        open_marks = ((mark, ends) for mark, ends in one.conditions if not mark.secret)
        marks = tuple((condition(mark, known), ends if known else None) for mark, ends in open_marks)
        seen = _party_member(one, secrets) if known else _foe(one, secrets)
        return replace(seen, joined=0, conditions=marks, wounds=(SOMETHING.id,) * len(one.wounds))

    def state(self, state: State, place: OrderKey) -> State:
        """Return a state with only what players knew of it at that place in the history."""

        def seen(group: Mapping[Id, Combatant]) -> dict[Id, Combatant]:
            return {
                who: self.combatant(one, state.secrets) for who, one in group.items() if self.sees(one, state, place)
            }

        if self._offstage[0] is not state.offstage or self._offstage[1] is not state.secrets:
            self._offstage = (state.offstage, state.secrets, seen(state.offstage))
        on_stage = seen(state.on_stage)
        return _state(state, on_stage, self._offstage[2], round_(state, on_stage))

    def moved_on(self, seen: State, new: State, place: OrderKey) -> State:
        """Return the players' view of a state part-way through an action, whose start they saw as `seen`.

        Each combatant is cut down only when it is asked for.
        """
        on_stage, offstage = (_SeenGroup(self, group, new, place) for group in (new.on_stage, new.offstage))
        return _state(new, on_stage, offstage, seen.round)

    def is_named_in(self, text: str, state: State, place: OrderKey, gone_too: bool = False) -> bool:
        """Return True if the text uses a name that only an unseen combatant has."""
        seen = [one.name for one in state.everyone if self.sees(one, state, place)]
        names = [*(one.name for one in state.everyone), *(state.secrets.names.values() if gone_too else ())]
        for spelt in (partial(_words, pattern=r"\w+"), partial(_words, pattern=r"[^\W\d_]+")):
            words = spelt(text)
            if any(name.strip() and name in words for name in {*map(spelt, names)} - {*map(spelt, seen)}):
                return True
        return False


class _SeenGroup(Mapping[Id, Combatant]):
    """A lazy mapping of the members of a group whom players can see, each cut down to what they know."""

    def __init__(self, knowledge: Knowledge, group: Mapping[Id, Combatant], state: State, place: OrderKey) -> None:
        self._knowledge, self._group, self._state, self._place = knowledge, group, state, place

    def __getitem__(self, who: Id) -> Combatant:
        one = self._group[who]
        if not self._knowledge.sees(one, self._state, self._place):
            raise KeyError(who)
        return self._knowledge.combatant(one, self._state.secrets)

    def __iter__(self) -> Iterator[Id]:
        return (who for who, one in self._group.items() if self._knowledge.sees(one, self._state, self._place))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _party_member(one: Combatant, secrets: Secrets) -> Combatant:
    known = known_of(one, secrets)
    main, offhand, armor = (item and as_seen(item) for item in (one.hands.main, one.hands.offhand, one.sheet.armor))
    return only(
        one,
        f"{_OF_THE_PARTY} prepared ready" if known.spells_known else _OF_THE_PARTY,
        sheet=only(one.sheet, _PARTY_SHEET, armor=armor),
        hands=Hands(main, offhand, one.hands.two_hands, tuple(map(as_seen, known.carried))),
        dropped=tuple(replace(lying, item=as_seen(lying.item)) for lying in one.dropped),
        broken=tuple(map(as_seen, one.broken)),
        tallies=known.tallies,
        items=known.items,
    )


def _foe(one: Combatant, secrets: Secrets) -> Combatant:
    sheet, hands = one.sheet, one.hands
    strikes = tuple(Strike(plain_name(name)) for name in secrets.attacks_seen.get(one.id, ()))
    dropped = (only(each, "hand two_hands direction distance", item=plain_item(each.item)) for each in one.dropped)
    main, offhand = (held and plain_item(held) for held in (hands.main, hands.offhand))
    outline, hp = Outline(sheet.name, sheet.side, sheet.player, strikes=strikes), SOMETHING.hp
    if secrets.foe_health == "figures":
        outline, hp = OutlineWithHp(sheet.name, sheet.side, sheet.player, strikes=strikes, max_hp=sheet.max_hp), one.hp
    return only(
        one,
        _OF_ANYONE,
        sheet=outline,
        hands=Hands(main, offhand, hands.two_hands),
        hp=hp,
        dropped=tuple(dropped),
        broken=tuple(map(plain_item, one.broken)),
    )


def rules_number(state: State) -> int:
    """Return how many rulebooks the players know of."""
    return state.rules_number - state.secrets.rule_changes


def rulebook(state: State) -> Rulebook | None:
    """Return the rules without any change that was made in secret."""
    return state.secrets.rulebook or state.rulebook


def known_fund(state: State) -> Coins:
    """Return the party's fund without any change that was made in secret."""
    return state.fund if state.secrets.fund is None else state.secrets.fund


def _state(state: State, on_stage: Mapping[Id, Combatant], offstage: Mapping[Id, Combatant], round_: Round) -> State:
    return only(
        state,
        "name clock recounted clock_set_by",
        exploring=only(state.exploring, "went_in"),
        spare_lights=tuple(each for each in state.spare_lights if not each.secret and _is_ours(on_stage, each.owner)),
        rulebook=rulebook(state),
        rules_number=rules_number(state),
        on_stage=on_stage,
        offstage=offstage,
        session=_chapter(state.session),
        fight=_chapter(state.fight),
        round=round_,
        fund=known_fund(state),
        disputes=tuple(_dispute(each, state, on_stage, offstage) for each in state.disputes),
        pending=_pending(state, on_stage),
        in_the_dark=state.secrets.in_the_dark,
        surprised=tuple(side for side in state.secrets.surprised if any(one.side == side for one in on_stage.values())),
    )


def _dispute(dispute: Dispute, state: State, *seen: Mapping[Id, Combatant]) -> Dispute:
    """Return a dispute, without who raised it if they have since been hidden."""
    who = dispute.who
    is_hidden = not any(who in group for group in seen) if state.find(who) else who in state.secrets.names
    known = only(dispute, "action ruling who name text settlements")
    return replace(known, who=SOMETHING.id, name=SOMETHING.name) if is_hidden else known


def _is_ours(on_stage: Mapping[Id, Combatant], who: Id) -> bool:
    return who in on_stage and has_figures(on_stage[who])


def _words(text: str, pattern: str) -> str:
    """Return the text's words in a plain form, with a space on either side of each, so that only whole words match.

    The pattern may leave digits out. Then "rat2" is found in "the rats bite", and still not in "falling crate".
    """
    stems = (normalize(word).removesuffix("s") for word in re.findall(pattern, text))
    return f" {' '.join(filter(None, stems))} "


def condition(mark: Condition, with_figures: bool) -> Condition:
    """Return a condition as players know it: how it looks and, if `with_figures`, its rules."""
    if not with_figures:
        return only(mark, _LOOK_OF_A_CONDITION)
    # What will happen when it runs out cannot be seen yet.
    rules = tuple(rule for rule in mark.rules if rule.when != "mark ends")
    return only(mark, f"{_LOOK_OF_A_CONDITION} count", rules=rules)


def _chapter(chapter: Chapter) -> Chapter:
    return only(chapter, "number open date", title="" if chapter.secret else chapter.title)


def _pending(state: State, on_stage: Mapping[Id, Combatant]) -> PendingHit | None:
    """Return the hit that waits for its choice, as players know it."""
    if state.pending is None or state.secrets.waiting_hit:
        return None
    attack = state.pending.attack
    who, target = (ids if ids[0] in on_stage else (SOMETHING.id,) for ids in (attack.attackers, attack.targets))
    seen = only(attack, "aim range", attackers=who, targets=target)
    if who[0] in on_stage and has_figures(on_stage[who[0]]):
        seen = replace(seen, using=attack.using and as_seen(attack.using), damage=attack.damage)
    elif who[0] in on_stage and attack.using:
        seen = replace(seen, using=plain_item(attack.using))
    return only(state.pending, attack=seen)


def round_(state: State, on_stage: Mapping[Id, Combatant]) -> Round:
    """Return the round as players know it, given the combatants whom they can see."""
    now = state.round
    sides = {one.side for one in on_stage.values() if one.standing == "up" or one.id in now.felled_by}
    steps = [[who for who in step if who in on_stage] for step in now.order]
    for who in state.secrets.left_out if now.number else ():
        if who in on_stage and not any(who in step for step in steps):
            _put_back(state, steps, on_stage[who])
    position = {who: at for at, who in enumerate(on_stage)}
    return only(
        now,
        "number",
        initiative=tuple((side, total) for side, total in now.initiative if side in sides),
        order=tuple(tuple(sorted(step, key=position.__getitem__)) for step in steps if step),
        sitting_out=now.sitting_out.intersection(on_stage),
        acted=now.acted.intersection(on_stage) - state.secrets.acted,
        engaged=now.engaged.intersection(on_stage),
    )


def _put_back(state: State, steps: list[list[Id]], one: Combatant) -> None:
    """Add to the order someone whom a secret condition kept out: with their side if it rolled as one, or else last."""
    is_slow = ruleset_of(state.rules).is_slow
    if one.side in dict(state.round.initiative):
        allies = [(step, state.on_stage[who]) for step in steps for who in step if state.on_stage[who].side == one.side]
        if allies:
            step, _ = min(allies, key=lambda ally: is_slow(ally[1]) != is_slow(one))
            step.append(one.id)
            return
    steps.append([one.id])


def known_of(one: Combatant, secrets: Secrets) -> Belongings:
    """Return what the players believe that someone has."""
    return secrets.belongings.get(one.id) or Belongings(one.tallies, one.items, one.hands.carried)


def known_change(counts: dict[str, int], word: str, change: int) -> int:
    """Return as much of a change as the players can account for: nobody spends what they are not known to have."""
    return max(change, -max(0, counts.get(word, 0)))
