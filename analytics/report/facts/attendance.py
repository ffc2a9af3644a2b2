"""Works out who took part in a session."""

from ledger.core.transition import GameTransition
from ledger.game.attack.blows import Attacked
from ledger.game.combatants.joining import Joined, SheetRevised
from ledger.game.combatants.stage import Left, Returned
from ledger.game.disputes import Disputed, Upheld
from ledger.game.experience import Shared
from ledger.game.harm import Damaged
from ledger.game.rulebooks import RulesAdopted
from ledger.game.saves import SaveRolled
from ledger.game.sessions import SessionBegan, SessionEnded
from ledger.game.spells.cast import SpellCast
from ledger.game.turning import TurningTried
from ledger.game.use import ItemUsed
from ledger.model.combatant import PARTY
from ledger.model.ids import Id

_NOT_PLAY = (SessionBegan, SessionEnded, Left, Returned, Joined, SheetRevised, RulesAdopted, Disputed, Upheld)
_TAKING_PART = (Attacked, SpellCast, ItemUsed, TurningTried, SaveRolled, Damaged, Shared)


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

    def see(self, step: GameTransition) -> None:
        if not step.in_session:
            # An award may come before any session has been opened.
            self._on_stage = self._on_stage or [each.who for each in step.version.events if isinstance(each, Shared)]
            return
        cast, events = step.after.on_stage.values(), step.version.events
        self._foes |= {
            one.id for one in (*step.before.on_stage.values(), *cast) if one.side != PARTY and not one.sheet.player
        }
        alive = [one for one in cast if not (one.dead and (step.before.find(one.id) or one).dead)]
        self._on_stage = [one.id for one in alive if one.side == PARTY]
        if not all(isinstance(event, _NOT_PLAY) for event in events):
            self._there |= dict.fromkeys(self._on_stage)
        for event in events:
            if isinstance(event, _TAKING_PART):
                self._took_part |= {event.who, getattr(event, "target", event.who)}
            elif isinstance(event, Left) and event.absence == "absent" and event.who not in self._took_part:
                self._sent_off.add(event.who)
            elif isinstance(event, Returned):
                self._sent_off.discard(event.who)

    def party(self) -> list[Id]:
        there = [who for who in self._there if who not in self._sent_off]
        return [who for who in there or self._on_stage if who not in self._foes]
