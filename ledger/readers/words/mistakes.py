"""Refusals of house rules, with what it takes to find their line in a file."""

from ledger.kernel.refusal import Refusal

KeyPath = tuple[str, ...]


class RuleMistake(Refusal):
    """A mistake in a standing rule. `near` is some of the text that it is in."""

    def __init__(self, near: str, cause: str, hint: str = "") -> None:
        super().__init__(cause, hint)
        self.near = near


class HouseRuleMistake(RuleMistake):
    """A mistake anywhere in house rules. `path` holds the keys that lead to it."""

    def __init__(self, path: KeyPath, cause: str, hint: str = "", near: str = "") -> None:
        super().__init__(near, cause, hint)
        self.path = path
