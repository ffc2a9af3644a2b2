"""One step of a replay."""

from typing import Any, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from ledger.kernel.records import Version

S = TypeVar("S", default=Any)
"""A domain's state."""


class Transition(Struct, Generic[S], frozen=True, gc=False):
    """A version of an action, with the states before and after it."""

    version: Version
    before: S
    after: S
    struck: bool = False
    """True if a correction has struck the version out."""


T = TypeVar("T", bound=Transition[Any], default=Any)
"""A domain's class of transition."""
