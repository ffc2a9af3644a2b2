"""A mistake in house rules, with what it takes to find its line."""

from ledger.kernel.refusal import Refusal

KeyPath = tuple[str, ...]


class HouseRuleMistake(Refusal):
    """`path` holds the keys that lead to the mistake, and `near` any of the text under them that it is in."""

    def __init__(self, path: KeyPath, cause: str, hint: str = "", near: str = "") -> None:
        super().__init__(cause, hint)
        self.path = path
        self.near = near
