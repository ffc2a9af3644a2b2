"""Asking for a player's own dice, offering the choice after a hit, and asking about a rule that may be used.

Nothing is held while a question is open. Each answer makes the whole action be decided afresh, with the same seed so
that the tool's dice stand, and only a complete action is recorded.
"""

import dataclasses
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from msgspec.structs import replace

from ledger.app.campaign import Rehearsed, Rolling
from ledger.app.context import Context
from ledger.app.result import Result
from ledger.app.use_cases import play
from ledger.core.blow import routine
from ledger.core.command import GameCommand
from ledger.core.dice_supply import Ask, MissingRoll, Typed
from ledger.core.event import replay
from ledger.core.transition import GameTransition
from ledger.declaring.requests import Play, Resolved
from ledger.dice.formula import D20, dice_in
from ledger.dice.tool import fresh_seed
from ledger.game.attack.attack import Attack
from ledger.game.attack.blows import Attacked
from ledger.game.attack.choosing import OpeningFound
from ledger.game.attack.odds import odds
from ledger.grammar.root import command_named
from ledger.kernel import fold
from ledger.kernel.events import Declared, Event
from ledger.kernel.records import Version
from ledger.kernel.refusal import Refusal
from ledger.model.attack import Aim, Maneuver
from ledger.model.ids import Id
from ledger.model.standing import Rule
from ledger.model.state import State
from ledger.queries import chances
from ledger.queries.narration.actions import tell_events
from ledger.readers.words import faces
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import matches, pick_word
from ledger.standing.choices import MissingChoice
from ledger.text.lines import Line

T = TypeVar("T")

THE_REST = "*"
"""The answer to a roll that lets Affray make it, and all that remain."""


class Offer(NamedTuple):
    """A manoeuvre that may be tried in place of damage."""

    maneuver: Maneuver
    aim: Aim
    chance: str

    def __str__(self) -> str:
        return f"{self.maneuver} offhand {self.chance}" if self.aim == "offhand" else f"{self.maneuver} {self.chance}"


class RollQuestion(NamedTuple):
    """A roll that the table must make before an action can be recorded."""

    text: str
    roll: Ask
    offers: list[Offer]
    """What may be tried in place of that roll."""
    lines: list[Line]
    """The hit that led to the question, if any."""
    sides: int
    """How many sides the next die has."""
    so_far: list[Line]
    """All that the action has come to before this roll."""
    begun: bool = False
    """Some dice of this roll have been given."""

    @property
    def who(self) -> str | None:
        return self.roll.roller

    @property
    def may_take_several_dice(self) -> bool:
        dice = [*dice_in(self.roll.dice)]
        return sum(each.count for each in dice) > 1 or any(each.explodes for each in dice)

    @property
    def verdicts(self) -> tuple[str, ...]:
        """Return the words that may be given in place of the roll."""
        if not self.roll.judged:
            return ()
        return ("hit", "miss") if self.roll.purpose == "hit" else ("pass", "fail")

    @property
    def subject(self) -> str:
        """Return what it is about, so that an answer which was kept is not given to another question."""
        return f"{self.roll.purpose} {self.roll.roller} d{self.sides}"


class ChoiceQuestion(NamedTuple):
    """Whether someone uses a rule that they may use."""

    text: str
    subject: str
    """The occasion on which it may be used."""
    who: Id
    rule: Rule
    lines: list[Line]
    """What led to it."""
    so_far: list[Line]


Question: TypeAlias = RollQuestion | ChoiceQuestion


class Asking:
    """One action on its way to being recorded: `decide`, and `answer` each question until there is a result."""

    def __init__(
        self,
        context: Context,
        request: Play,
        asks: Callable[[Ask], bool] = lambda ask: ask.own,
        seed: str | None = None,
        begun_as: int | None = None,
        seated: Collection[Id] = (),
    ) -> None:
        """Begin an action. `asks` returns True for the rolls that the table makes itself.

        Those who are `seated` are still asked for theirs after someone else has let Affray roll the rest.
        """
        self.begun_as, self.seated = begun_as, seated
        self.context, self.request, self.asks = context, request, asks
        self.seed = context.rolling.seed or seed or fresh_seed()
        self.offering = True
        self.answers: list[Typed] = []
        self.said: list[str] = []
        self.chosen: Offer | None = None
        self.rules_used: dict[str, bool] = {}
        """The answer about each occasion on which a rule could be used."""
        self.command = GameCommand()
        self.state = State()

    def decide(self) -> Result | Question:
        """Record the action and return its result, or return the next question."""
        return self._go_on(partial(play.act, self.context))

    def rehearse(self) -> Rehearsed | Question:
        """Return the next question, or the action as it would be recorded."""
        return self._go_on(self.context.campaign.rehearse)

    def guess_the_rest(self, question: RollQuestion) -> GameTransition:
        """Return the action as it might end, if the die that is asked for showed 1 and no more rules were used."""
        campaign, answers = self.context.campaign, (*self.answers, Typed(1, question.roll.purpose, question.who))
        rolling = Rolling(self.seed, answers, lambda ask: False, None, self.begun_as)
        command, remarks, events, _ = campaign.rehearse(self._request(), rolling)
        action = campaign.log.head().action + 1
        version = Version(action, 1, "", Declared("", command, remarks, (action,), 0), events)
        return fold.apply(campaign.domain, self.state, version)

    def is_secret(self) -> bool:
        return self.request.remarks_for(self.state, self.command).secret

    def _request(self) -> Play:
        line = " … ".join([self.request.line, *self.said])
        yes = tuple(occasion for occasion, is_used in self.rules_used.items() if is_used)
        return dataclasses.replace(self.request, line=line, read=self._read, answered=yes)

    def _go_on(self, carry_out: Callable[[Play, Rolling], T]) -> T | Question:
        request, declined = self._request(), frozenset(self.rules_used)
        while True:
            try:
                return carry_out(
                    request, Rolling(self.seed, tuple(self.answers), self._holds_back, declined, self.begun_as)
                )
            except MissingChoice as choice:
                lines, so_far = self._last_hit(choice.so_far), self._told(choice.so_far)
                return ChoiceQuestion(choice.cause, choice.occasion, choice.who, choice.rule, lines, so_far)
            except MissingRoll as missing:
                ask, offers = missing.ask, self._offers(missing)
                if self.asks(ask) or offers:
                    text, so_far = self._wording(ask, offers), self._told(missing.so_far)
                    return RollQuestion(
                        text, ask, offers, self._hit_lines(missing), missing.sides, so_far, missing.begun
                    )
                self.answers.append(Typed(None, ask.purpose, ask.roller))

    def answer(self, question: Question, said: str, by: Id | None = None) -> str | None:
        """Take an answer, from the GM or `by` a character's seat. If it is refused, the question stays open.

        Typing the next command declines an offer. That command is then returned, to be carried out afterwards.
        """
        words = said.split()
        goes_on = _is_a_command(words, question)
        if isinstance(question, ChoiceQuestion):
            self.rules_used[question.subject] = not goes_on and _is_yes(said)
            self.said.append("yes" if self.rules_used[question.subject] else "no")
            return said.strip() if goes_on else None
        if words == [THE_REST]:
            self.roll_the_rest([question.who])
            return None
        if goes_on and question.roll.own:
            hint = "Type it, or Enter to roll, or Ctrl-C to cancel."
            raise Refusal(f"This action still needs {question.roll}.", hint)
        dice, only_for = self._dice_in([] if goes_on else words, question), frozenset([question.who]) if by else None
        self.answers += [each._replace(entered_by=by, only_for=only_for) for each in dice]
        self.said.append("_" if goes_on or not words else said.strip())
        return said.strip() if goes_on else None

    def roll_the_rest(self, rollers: Collection[str | None]) -> None:
        """Let Affray roll all that remain of those rollers' dice, and of anyone's who has no seat."""
        asks, self.seated = self.asks, [who for who in self.seated if who not in rollers]
        self.asks, self.offering = lambda ask: ask.roller in self.seated and asks(ask), False

    def _read(self, find: Finder) -> Resolved:
        """Resolve the request, with any manoeuvre that has been chosen since."""
        if self.said and find.state != self.state:
            raise Refusal("Another terminal recorded something while the question was open.", "Type the line again.")
        command, typed, notes = self.request.read(find)
        if self.chosen and isinstance(command, Attack):
            command = replace(command, choice=self.chosen.maneuver, aim=self.chosen.aim)
        self.state, self.command = find.state, command
        return Resolved(command, typed, notes)

    def single_blow(self) -> Attack | None:
        """Return the attack if it is one blow.

        Only then is a choice offered, or a mob's round would be all questions.
        """
        attack = self.command
        if not isinstance(attack, Attack) or attack.choice != "damage" or len(attack.attackers) > 1:
            return None
        return attack if len(routine(self.state.on_stage[attack.attackers[0]], attack)) == 1 else None

    def _holds_back(self, ask: Ask) -> bool:
        """Return True if Affray must stop before this roll, to ask for it or to offer a manoeuvre."""
        return self.asks(ask) or (self.offering and ask.purpose == "damage" and self.single_blow() is not None)

    def _wording(self, ask: Ask, offers: list[Offer]) -> str:
        if ask.purpose == "damage" and isinstance(self.command, Attack):
            return ", or ".join([f"Hit. Damage {ask.dice}", *map(str, offers)]) + "?"
        whose = f"{ask.name}: " if ask.name else ""
        against = f" against {ask.against}" if ask.against else ""
        return f"{whose}{ask.purpose} {ask.dice}{against}?"

    def _offers(self, missing: MissingRoll) -> list[Offer]:
        attack = self.single_blow()
        opening = next((event for event in missing.so_far if isinstance(event, OpeningFound)), None)
        if attack is None or opening is None or missing.ask.purpose != "damage":
            return []
        now = replay(self.state, missing.so_far)
        if now.on_stage[opening.target].helpless:
            return []
        aims: tuple[Aim, ...] = ("main", "offhand")
        found = {aim: odds(now, replace(attack, targets=(opening.target,), aim=aim), hit_made=True) for aim in aims}
        return [Offer(each, aim, chance) for aim in aims for each, chance in chances.maneuvers(found[aim]).items()]

    def _hit_lines(self, missing: MissingRoll) -> list[Line]:
        """Return the line that tells the hit whose damage is being asked for."""
        return self._last_hit(missing.so_far) if missing.ask.purpose == "damage" else []

    def _last_hit(self, so_far: tuple[Event, ...]) -> list[Line]:
        hits = [at for at, event in enumerate(so_far, 1) if isinstance(event, Attacked) and event.ruling.passed]
        if not hits:
            return []
        return [self._told(so_far[: hits[-1]])[-1]._replace(tone="quiet")]

    def _told(self, events: tuple[Event, ...]) -> list[Line]:
        return tell_events(events, Declared("", self.command, self.request.remarks, (0,), 0), self.state)

    def _dice_in(self, words: list[str], question: RollQuestion) -> list[Typed]:
        """Return an answer's dice, and note any manoeuvre that it chooses."""
        ask, offers = question.roll, question.offers
        named = matches(words[0], ((offer.maneuver, offer.maneuver) for offer in offers)) if words else []
        if not named:
            words = words[1:] if words[:1] == [ask.purpose] else words
            called = [value for word in words for value in faces.values(word)] or [None]
            faces.check_against(called, ask)
            return [Typed(value, ask.purpose, ask.roller) for value in called]
        offhand = bool(words[1:]) and bool(matches(words[1], [("offhand", "offhand")]))
        fitting = [each for each in offers if each.maneuver == named[0] and (each.aim == "offhand" or not offhand)]
        if not fitting:
            raise Refusal("There is nothing in the off hand for that.", "Choose one of those offered.")
        dice = words[2:] if offhand else words[1:]
        called = [value for word in dice for value in faces.values(word)]
        faces.check_against(called[:1], replace(ask, purpose="maneuver", dice=D20, judged=True))
        self.chosen = fitting[0]
        return [*map(Typed, called)]


def _is_a_command(words: list[str], question: Question) -> bool:
    """Return True if what was said is the next command. By itself, "n" is a no, and "pass" is how a roll went."""
    answers = ("y", "yes", "n", "no") if isinstance(question, ChoiceQuestion) else ("pass",)
    return bool(words) and " ".join(words).lower() not in answers and command_named(words[0]) is not None


def _is_yes(said: str) -> bool:
    return pick_word(said.strip() or "no", ("yes", "no"), "answer") == "yes"
