"""What happens to the whole table: rules, sessions, fights and rounds, notes, and corrections."""

from collections.abc import Iterator

from ledger.model import events as e
from ledger.model.commands import Attack, Tell
from ledger.model.rulebook import OldeRules
from ledger.model.state import Chapter
from ledger.model.words import counted, listed
from ledger.rules import presets
from ledger.rules.patches import difference
from ledger.views.audience.seen import PublicStep, has_figures
from ledger.views.phrases import sheets, sums
from ledger.views.phrases.rules_in_force import changes_in_words
from ledger.views.sentences.narrator import Narrator, Said, Tellers
from ledger.views.text.lines import roster

tells = Tellers()
tells.nothing(e.LogBegun, e.Declared, e.InitiativeRolled, e.PointsGained, e.RoundSpent)


def _titled(kind: str, chapter: Chapter) -> Said:
    title, date = chapter.title, f" ({chapter.date})" if chapter.date else ""
    return Said(f"{kind} {chapter.number} begins{f': {title}' if title else ''}{date}", "heading")


@tells(e.Founded)
def founded(narrator: Narrator, event: e.Founded) -> Iterator[Said]:
    yield Said(f"The campaign begins: {event.name}", "heading")


@tells(e.RulesAdopted)
def rules_adopted(narrator: Narrator, event: e.RulesAdopted) -> Iterator[Said]:
    old = narrator.step.before.rulebook
    parent = old or (presets.preset(event.rules.preset) if event.rules.preset in presets.names() else event.rules)
    changes = changes_in_words(difference(parent, event.rules))
    if old:
        yield Said(f"Rules from now on: {changes or 'no change'}", "notable")
    else:
        yield Said(f"Rules: {event.rules.preset}{f', with {changes}' if changes else ''}")


@tells(e.SessionBegan)
def session_began(narrator: Narrator, event: e.SessionBegan) -> Iterator[Said]:
    yield _titled("Session", narrator.after.session)


@tells(e.SessionEnded)
def session_ended(narrator: Narrator, event: e.SessionEnded) -> Iterator[Said]:
    number = narrator.after.round.number
    during = f"round {number}" if number else "the middle"
    going_on = f", in {during} of a fight" if narrator.after.fight.open else ""
    yield Said(f"Session {narrator.after.session.number} ends{going_on}", "heading")


@tells(e.FightBegan)
def fight_began(narrator: Narrator, event: e.FightBegan) -> Iterator[Said]:
    yield _titled("Fight", narrator.after.fight)


@tells(e.FightEnded)
def fight_ended(narrator: Narrator, event: e.FightEnded) -> Iterator[Said]:
    yield Said(f"Fight {narrator.after.fight.number} ends", "heading")
    if defeated := [*map(narrator.one, event.defeated)]:
        xp = event.xp
        yield Said(f"Defeated: {roster(one.name for one in defeated)}{f', worth {xp:,} XP' if xp else ''}")
        if xp and (unpriced := roster(one.name for one in defeated if has_figures(one) and not one.sheet.xp)):
            yield Said(f"That counts no XP for {unpriced}.", "quiet")
    for each in narrator.all_of(e.Left):
        yield from narrator.about(each.who, ": off stage")


@tells(e.RoundBegan)
def round_began(narrator: Narrator, event: e.RoundBegan) -> Iterator[Said]:
    rolls = [
        f"{narrator.roller(each.roller)} {_initiative(narrator, each)}" for each in narrator.all_of(e.InitiativeRolled)
    ]
    points = ", Action Points" * isinstance(narrator.after.rules, OldeRules)
    yield Said(f"Round {narrator.after.round.number}{points}: {', '.join(rolls) or 'nobody can act'}", "heading")
    for who in event.surprised:
        if narrator.one(who).fighting:
            yield from narrator.about(who, ": surprised")


def _initiative(narrator: Narrator, event: e.InitiativeRolled) -> str:
    roll = narrator.rolls.get(event.roll)
    return sums.added_up(roll, event.modifiers, event.total) if roll else str(event.total)


@tells(e.OrderSet)
def order_set(narrator: Narrator, event: e.OrderSet) -> Iterator[Said]:
    if isinstance(narrator.command, Attack):
        return
    if event.steps:
        yield Said(f"Order: {'; then '.join(roster(map(narrator.name, step)) for step in event.steps)}")
    for others, wielders in sheets.pole_wielders(narrator.after).items():
        yield Said(f"{roster(map(narrator.name, wielders))}: pole weapon first against {roster(others)}", "quiet")


@tells(e.TimePassed)
def time_passed(narrator: Narrator, event: e.TimePassed) -> Iterator[Said]:
    spans = narrator.all_of(e.TimePassed)
    if event is spans[0]:
        if turns := len(narrator.all_of(e.TurnExplored)):
            yield Said(f"Exploring: {counted(turns, 'turn')}")
            return
        yield Said(f"Time passes: {sheets.duration(sum(each.rounds for each in spans), narrator.after.rules)}")


@tells(e.Noted)
def noted(narrator: Narrator, event: e.Noted) -> Iterator[Said]:
    yield Said(f"{'Told' if isinstance(narrator.command, Tell) else 'Note'}: {event.text}")


@tells(e.Rolled)
def rolled(narrator: Narrator, event: e.Rolled) -> Iterator[Said]:
    if event.purpose == "roll":
        by = narrator.roller(event.roller)
        yield Said(f"{f'{by} rolls' if by else 'Roll'} {event.dice}: {sums.added_up(event, (), event.total)}")
    elif event.purpose == "hd":
        yield Said(f"Hit dice affected, {event.dice}: {sums.added_up(event, (), event.total)}")
    elif event.purpose == "count":
        yield Said(f"How many, {event.dice}: {sums.added_up(event, (), event.total)}")


@tells(e.Corrected)
def corrected(narrator: Narrator, event: e.Corrected) -> Iterator[Said]:
    struck, restored = dict(event.strike), dict(event.restore)
    verb, subjects = {"undo": "Undid", "redo": "Redid", "amend": "Amended"}[event.kind], [event.of]
    if event.kind == "amend" and event.of not in restored:
        verb = "Voided"
    elif event.kind == "amend" and event.of not in struck:
        verb, subjects = "Put in", sorted(restored.keys() - struck.keys())
        if isinstance(narrator.step, PublicStep):
            # Players are told of each action that was put in, below, if they may see it.
            yield Said("Put in afterwards", "notable")
            return
    others = [f"#{action}" for action in sorted({*struck, *restored}.difference(subjects))]
    also = f", which changes {listed(others)}" if others else ""
    yield Said(f"{verb} {listed([f'#{action}' for action in subjects])}{also}", "notable")
