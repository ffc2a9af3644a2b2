"""Follows a fight from step to step, and gathers its facts."""

from collections.abc import Iterator

from analytics.report.facts import weights
from analytics.report.facts.changes import CombatantChange, someone
from analytics.report.facts.shapes import Fate, Fight, FightOutcome, Score, StoryMoment
from ledger.core.sides import Clash, clash_of, enemy_sides, friendly_sides, is_charmed_foe
from ledger.core.transition import GameTransition, PublicTransition, involved_in
from ledger.game.attack.blows import Attacked
from ledger.game.fleeing import Fled
from ledger.game.harm import Damaged
from ledger.model.combatant import ALLIES, PARTY, Combatant
from ledger.model.ids import Id
from ledger.model.redacted import SOMETHING, has_figures
from ledger.model.rulings import CERTAIN
from ledger.model.state import State
from ledger.queries.hostility import attacker_and_target


def begin(step: GameTransition) -> Fight:
    return Fight(step.after.fight.number, step.after.fight.title, step.version.action, resumed=step.before.fight.open)


def follow(fight: Fight, step: GameTransition, changed: list[CombatantChange], found: list[StoryMoment]) -> None:
    """Add one step to the fight, with those whom it changed and the moments found in it."""
    ends = not step.after.fight.open
    fight.last_round = step.round or 0
    fight.round_starts.setdefault(fight.last_round, fight.steps)
    # `fight end` clears the stage, which is nobody's fate.
    flight = _as_they_fled(step) if ends else None
    state = flight or (step.before if ends else step.after)
    revealed = frozenset[Id]().union(*fight.unseen.values())
    for one in filter(None, map(state.find, {**state.on_stage, **fight.on_stage})):
        was = step.before.find(one.id) or one
        if one.id in fight.on_stage or one.id in revealed or not (was.dead and one.dead):
            _take_part(fight, one, was)
    if isinstance(step, PublicTransition) and SOMETHING.id in involved_in(step.version):
        fight.unseen[step.version.action] = step.unseen
        _take_part(fight, next((now for _, now in changed if now.id == SOMETHING.id), SOMETHING), SOMETHING)
    if not (fight.resumed or fight.last_round or fight.scores or fight.moments):
        _forget_those_who_left(fight)
    fight.clashes.update(_clashes(step))
    fight.foes = _foes(fight)
    keep_score(fight.scores, step)
    fight.steps += 1
    for moment in (*_hardest_blow(fight, step, found), *found):
        moment.step = fight.steps
        fight.moments.append(moment)
    if ends:
        outcome = _outcome(fight)
        fight.outcome = "retreat" if flight and outcome != "won" else outcome


def _as_they_fled(step: GameTransition) -> State | None:
    """Return the state after the free blows and before the stage is cleared, if the party fled in this step."""
    return next((each.after for each in step.applied_events() if isinstance(each.event, Fled)), None)


def _take_part(fight: Fight, one: Combatant, was: Combatant) -> None:
    """Record a combatant's side, fate and hit points after the current step."""
    side = fight.sides.setdefault(one.id, ALLIES if is_charmed_foe(was) else was.side)
    fight.on_stage[one.id] = one
    fight.fates[one.id] = fate(one, foe=side != PARTY and not (side == ALLIES and one.side == PARTY))
    if has_figures(one) and one.absence is None:
        start = [(fight.steps, was.hp)] if has_figures(was) else []
        fight.hp.setdefault(one.id, start).append((fight.steps + 1, one.hp))


def _forget_those_who_left(fight: Fight) -> None:
    """Drop those who left before anything happened, since that `leave` only set the stage."""
    for who in [who for who, each in fight.fates.items() if each == "left"]:
        del fight.on_stage[who], fight.fates[who], fight.sides[who]
        fight.hp.pop(who, None)


def _clashes(step: GameTransition) -> Iterator[Clash]:
    """Yield each pair of sides that came to blows in the step."""
    for event in step.version.events:
        attacker, target = (someone(step, who) for who in attacker_and_target(event))
        if not (attacker and target):
            continue
        # The party's own fire ball may catch a friend, so but for attacks only what is done to the party counts.
        counts = isinstance(event, Attacked) or (target.side == PARTY and attacker.side != ALLIES)
        if counts and (clash := clash_of(attacker, target)):
            yield clash


def _foes(fight: Fight) -> list[Id]:
    """Return the members of the sides that fought the party, or that were beaten without having fought for it."""
    beaten = {side for who, side in fight.sides.items() if fight.fates[who] not in ("up", "left")}
    enemies = enemy_sides(fight.clashes) | (beaten - friendly_sides(fight.clashes))
    # Once all whom it stood for have shown themselves, SOMETHING is nobody more.
    all_known = all(who != SOMETHING.id and who in fight.on_stage for each in fight.unseen.values() for who in each)
    return [who for who, side in fight.sides.items() if side in enemies and not (who == SOMETHING.id and all_known)]


def keep_score(scores: dict[Id, Score], step: GameTransition) -> None:
    """Add the step's damage and attack rolls to the scores."""
    for event in step.version.events:
        if isinstance(event, Damaged):
            scores.setdefault(event.who, Score()).taken += event.amount
            if event.by:
                scores.setdefault(event.by, Score()).dealt += event.amount
        elif isinstance(event, Attacked) and event.ruling.roll:
            score, chance = scores.setdefault(event.who, Score()), event.ruling.chance
            score.rolls += 1
            score.hits += event.ruling.passed
            score.expected = None if chance is None or score.expected is None else score.expected + chance / CERTAIN


def _hardest_blow(fight: Fight, step: GameTransition, found: list[StoryMoment]) -> list[StoryMoment]:
    """Return a moment for the step's hardest blow if it beats the fight's record, and drop the old record.

    A blow does not count if another moment already tells what it did.
    """
    told = {one.id for moment in found for one in moment.targets}
    blows = [each for each in step.version.events if isinstance(each, Damaged) and each.cause == "attack"]
    blow = max((each for each in blows if each.who not in told), key=lambda each: each.amount, default=None)
    so_far = max((each.amount for each in fight.moments if each.kind == "blow"), default=0)
    if not (blow and blow.amount > so_far and (target := someone(step, blow.who))):
        return []
    fight.moments = [each for each in fight.moments if each.kind != "blow"]
    moment = StoryMoment("blow", someone(step, blow.by), (target,), blow.weapon or "", "attack", amount=blow.amount)
    moment.action, moment.round = step.version.action, step.round
    return [moment]


def fate(one: Combatant, foe: bool) -> Fate:
    """Return what has become of a combatant. `foe` says that they came into the fight against the party."""
    fates: dict[Fate, bool] = {
        "dead": one.dead,
        "captive": one.absence == "captive",
        "changed sides": foe == (one.side == PARTY),
        "fled": one.absence == "fled" or one.standing == "routed",
        "unconscious": one.standing == "unconscious",
        "held": not one.fighting,
        "charmed": one.charmed,
        "left": one.absence is not None,
    }
    return next((each for each, holds in fates.items() if holds), "up")


def _outcome(fight: Fight) -> FightOutcome:
    theirs = {fight.fates[who] for who in fight.foes}
    ours = {fight.fates[who] for who in fight.party}
    if ours - {"left"} and "up" not in ours:
        return "retreat" if "fled" in ours else "lost"
    return "won" if theirs - {"left"} and "up" not in theirs else "undecided"


def finish(fight: Fight) -> None:
    """Tidy and weigh the fight's moments, and find its turning point.

    Of each character's brushes with death only the nearest is kept, and only if they lived through the fight.
    """
    nearest: dict[Id, StoryMoment] = {}
    for each in sorted((each for each in fight.moments if each.kind == "near"), key=lambda each: each.amount):
        nearest.setdefault(each.targets[0].id, each)
    fell = {one.id for each in fight.moments if each.kind in ("death", "collapse") for one in each.targets}
    kept = [each for who, each in nearest.items() if who not in fell]
    fight.moments = [each for each in fight.moments if each.kind != "near" or any(each is near for near in kept)]
    foes = {*fight.foes, SOMETHING.id}
    for moment in fight.moments:
        moment.who = moment.who and _unmasked(fight, moment, moment.who)
        moment.targets = tuple(_unmasked(fight, moment, one) for one in moment.targets)
        moment.befell_a_friend = bool(moment.targets) and all(
            one.id not in foes and one.side != PARTY and fight.sides.get(one.id) != PARTY for one in moment.targets
        )
        weights.weigh(moment, fight)
    fight.turning_point = weights.turning_point(fight)


def _unmasked(fight: Fight, moment: StoryMoment, one: Combatant) -> Combatant:
    """Return whom SOMETHING was in a moment, if that was one combatant who showed themselves later in the fight."""
    behind = fight.unseen.get(moment.action, frozenset())
    if one.id != SOMETHING.id or len(behind) != 1 or SOMETHING.id in behind:
        return one
    return fight.on_stage.get(min(behind), one)
