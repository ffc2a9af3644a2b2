"""Tells a fight in a few sentences, built around its turning point."""

from dataclasses import replace

from analytics.report.english import as_sentence, clauses, in_round, number, pick, so_many
from analytics.report.facts.shapes import Fate, Fight, StoryMoment
from analytics.report.names import introduced, noun, referred_to
from analytics.report.wording.moments import clause
from analytics.report.wording.pieces import Piece
from ledger.model.combatant import Combatant
from ledger.model.redacted import SOMETHING

_WORTH_TELLING = 18
_MOST_LESSER = 3
"""At most this many moments are told that weigh less than `_GRAVE`."""
_GRAVE = 40
_WEIGHT_OF_A_FIGHT, _WEIGHT_OF_AN_ENDING = 55, 49
_FATES: dict[Fate, tuple[str, str]] = {
    "dead": ("was dead", "were dead"),
    "unconscious": ("lay senseless", "lay senseless"),
    "held": ("lay helpless", "lay helpless"),
    "charmed": ("was charmed", "were charmed"),
    "fled": ("had fled", "had fled"),
    "captive": ("was a prisoner", "were prisoners"),
    "changed sides": ("had changed sides", "had changed sides"),
}
_UNBEATEN: dict[Fate, tuple[str, str]] = {
    "left": ("had left", "had left"),
    "up": ("was still standing", "were still standing"),
}
_FATE_TOLD_BY: dict[str, Fate] = {
    "kill": "dead",
    "death": "dead",
    "knockout": "unconscious",
    "collapse": "unconscious",
    "hold": "held",
    "rout": "fled",
    "turning": "fled",
    "turncoat": "changed sides",
}


def pieces(fight: Fight, titled: bool = True) -> list[Piece]:
    """Return the sentences of a fight: its opening, its chosen moments and its ending.

    Unless `titled` is False, the opening starts with the fight's title.
    """
    told, turn = _chosen(fight), fight.turning_point
    weight = max([_WEIGHT_OF_A_FIGHT, *(each.weight for each in told)])
    middle: list[Piece] = []
    needed = 0.0
    for at, moment in reversed(list(enumerate(told))):
        last = told[at - 1] if at else None
        what = clause(moment, fight, last)
        news = moment.round and fight.last_round > 1 and not (last and last.round == moment.round)
        when = in_round(moment.round or 0) if news else ""
        if turn and (moment.action, moment.kind) == (turn.action, turn.kind):
            piece = Piece(_turning_point(fight, moment, what, when), weight)
        else:
            piece = Piece(as_sentence(f"{when} {what}" if when and last else what), max(moment.weight, needed))
        middle.insert(0, piece)
        # "The same goblin" leans on the sentence before it, which must then outlast it.
        needed = piece.weight if what != clause(moment, fight) else 0.0
    ending = _ending(
        fight, [each for each, piece in zip(told, middle, strict=True) if piece.weight > _WEIGHT_OF_AN_ENDING]
    )
    title = f"{fight.title}: " if titled and fight.title else ""
    opening = f"{title}{_opening(fight)}." if title else as_sentence(_opening(fight))
    found = [Piece(opening, weight + 1, opens_a_fight=True), *middle]
    if ending:
        found.append(Piece(ending, _WEIGHT_OF_AN_ENDING))
    return found


def foes(fight: Fight) -> list[Combatant]:
    return [fight.on_stage[who] for who in fight.foes]


def standing_foes(fight: Fight) -> list[Combatant]:
    return [one for one in foes(fight) if fight.fates[one.id] == "up"]


def beaten_foes(fight: Fight) -> list[Combatant]:
    return [one for one in foes(fight) if fight.fates[one.id] in _FATES]


def _chosen(fight: Fight) -> list[StoryMoment]:
    """Choose the moments to tell, and merge the deaths of one stroke.

    Routine kills and captures are left to the ending.
    """
    rest = [each for each in fight.moments if each.weight >= _WORTH_TELLING and not _is_routine(each)]
    lesser = sorted((each for each in rest if each.weight < _GRAVE), key=lambda each: -each.weight)[:_MOST_LESSER]
    chosen = {id(each) for each in (fight.turning_point, *lesser, *(each for each in rest if each.weight >= _GRAVE))}
    strokes: dict[object, StoryMoment] = {}
    for each in (each for each in fight.moments if id(each) in chosen):
        key = (each.action, each.who and each.who.id, each.what, each.cause) if each.kind == "death" else id(each)
        first = strokes.get(key)
        strokes[key] = replace(first, targets=first.targets + each.targets) if first else each
    return list(strokes.values())


def _is_routine(moment: StoryMoment) -> bool:
    plain = moment.kind in ("capture", "rout") or (moment.kind == "kill" and moment.cause != "spell")
    return plain and not moment.befell_ours


def _opening(fight: Fight) -> str:
    against = referred_to(foes(fight)) if fight.resumed and len(fight.foes) == 1 else introduced(foes(fight))
    rounds = so_many(fight.last_round, "round")
    if not against:
        told = f"{rounds} of fighting" if fight.last_round else "a scuffle"
    elif fight.resumed:
        told = f"the fight with {against} went on"
    elif not fight.over:
        told = f"the party took on {against}"
    elif fight.last_round < 2:
        told = pick(fight.number, f"a short clash with {against}", f"the party fought {against}")
    else:
        last = f"it took {rounds} to beat {against}" if fight.outcome == "won" else f"the party faced {against}"
        told = pick(fight.number, last, f"the party fought {against} for {rounds}", f"{rounds} against {against}")
    return told


def _turning_point(fight: Fight, moment: StoryMoment, what: str, round_: str) -> str:
    """Return the sentence for the turning point."""
    when = f" {round_}," if round_ else ""
    if moment.kind == "blow":
        return as_sentence(f"the hardest blow{'' if fight.over else ' so far'} came when {what}")
    if fight.outcome in ("open", "undecided"):
        return as_sentence(f"{round_} {what}".strip())
    if fight.outcome != "won":
        return f"It {pick(fight.number, 'went', 'began to go')} wrong{when} when {what}."
    later = (each for each in fight.moments if each.step > moment.step and each.kind in _FATE_TOLD_BY)
    if moment.round == fight.last_round and moment.kind in _FATE_TOLD_BY and not any(later):
        return f"It {pick(fight.number, 'ended', 'was over')}{when} when {what}."
    frames = (
        ("It was decided",)
        if moment.kind in ("turning", "rout", "turncoat")
        else ("It turned", "The turning point came", "It was decided")
    )
    return f"{pick(fight.number, *frames)}{when} when {what}."


def _ending(fight: Fight, told: list[StoryMoment]) -> str:
    """Return a sentence on what became of the foes. It leaves out a kind of foe whose fates have all been told."""
    said = {(one.id, _FATE_TOLD_BY.get(each.kind)) for each in told for one in each.targets}
    beaten = beaten_foes(fight)
    fates = _FATES | _UNBEATEN if beaten and fight.outcome == "undecided" else _FATES
    # Nobody knows what became of something unseen.
    known = [one for one in foes(fight) if one in beaten or (fight.fates[one.id] in fates and one.id != SOMETHING.id)]
    kinds = {noun(one) for one in known if (one.id, fight.fates[one.id]) not in said}
    parts, last = [], None
    for fate, (one, many) in fates.items():
        if group := [each for each in known if fight.fates[each.id] == fate and noun(each) in kinds]:
            nouns = {noun(each) for each in group}
            again = nouns == last and len(nouns) == 1 and noun(group[0]).common
            subject = number(len(group)) if again else referred_to(group, foes(fight), one_as="one")
            parts.append(f"{subject} {many if group[1:] else one}")
            last = nouns
    if fight.outcome == "retreat":
        parts.append("the party had fled")
    elif fight.outcome == "lost" and not all(fight.on_stage[who].dead for who in fight.party):
        parts.append("none of the party was left fighting")
    elif fight.outcome == "undecided" and fight.foes and not beaten:
        parts.append("neither side was beaten")
    when = pick(fight.number, "at the end", "by the end", "afterwards") if fight.over else "when play stopped,"
    return as_sentence(f"{when} {clauses(parts)}") if parts else ""
