"""`mark` and `unmark`: sleep, paralysis, blessings, burning oil."""

from ledger.model.commands import Mark, Unmark
from ledger.model.effects import Effect
from ledger.model.events import Unmarked
from ledger.model.refusal import Refusal
from ledger.rules.core.scene import Scene
from ledger.rules.effects.applying import EffectSource, apply, bearing


def mark(scene: Scene, command: Mark) -> None:
    targets, condition = scene.living(command.who, "Check the name with `status`."), command.condition
    source = EffectSource(scene.acting(condition.by))
    apply(
        scene,
        Effect(
            condition.element, save=command.save, save_mod=command.save_mod, condition=condition, lasts=command.lasts
        ),
        targets,
        source,
    )


def unmark(scene: Scene, command: Unmark) -> None:
    marked = [(one, borne[0]) for one in map(scene.who, command.who) if (borne := bearing(one, command.label))]
    if not marked:
        raise Refusal(f'Nobody named is marked "{command.label}".', "`status` shows each one's conditions.")
    for one, condition in marked:
        scene.emit(Unmarked(one.id, condition.label))
