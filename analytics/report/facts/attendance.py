"""Works out who took part in a session."""

from ledger.history.fold import Step
from ledger.model import events as e
from ledger.model.combatant import PARTY
from ledger.model.value import Id

_NOT_PLAY = (e.SessionBegan, e.SessionEnded, e.Left, e.Returned, e.Joined, e.SheetRevised, e.RulesAdopted)
_TAKING_PART = (e.Attacked, e.SpellCast, e.ItemUsed, e.TurningTried, e.SaveRolled, e.Damaged, e.Shared)


class Attendance:
    """Tracks the party members who were on stage during play.

    It leaves out those who were sent off before they did anything, and foes who were won over.
    """

    def __init__(self) -> None:
        self._there: dict[Id, None] = {}
        self._took_part: set[Id] = set()
        self._sent_off: set[Id] = set()
        self._foes: set[Id] = set()
        self._on_stage: list[Id] = []

    def see(self, step: Step) -> None:
        if not step.in_session:
            # An award may come before any session has been opened.
            self._on_stage = self._on_stage or [each.who for each in step.version.events if isinstance(each, e.Shared)]
            return
        cast, events = step.after.cast.values(), step.version.events
        self._foes |= {
            one.id for one in (*step.before.cast.values(), *cast) if one.side != PARTY and not one.sheet.player
        }
        alive = [one for one in cast if not (one.dead and (step.before.find(one.id) or one).dead)]
        self._on_stage = [one.id for one in alive if one.side == PARTY]
        if not all(isinstance(event, _NOT_PLAY) for event in events):
            self._there |= dict.fromkeys(self._on_stage)
        for event in events:
            if isinstance(event, _TAKING_PART):
                self._took_part |= {event.who, getattr(event, "target", event.who)}
            elif isinstance(event, e.Left) and event.absence == "absent" and event.who not in self._took_part:
                self._sent_off.add(event.who)
            elif isinstance(event, e.Returned):
                self._sent_off.discard(event.who)

    def party(self) -> list[Id]:
        there = [who for who in self._there if who not in self._sent_off]
        return [who for who in there or self._on_stage if who not in self._foes]
