"""The exceptions by which a command is turned down."""


class Refusal(Exception):
    """A command was not carried out, and nothing was recorded. It names the cause, and hints at the way out."""

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(cause, hint)
        self.cause = cause
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.cause} {self.hint}".strip()

    def at(self, place: str) -> "Refusal":
        """Return the same refusal, led by the place in a file that it is about."""
        return Refusal(f"{place}: {self.cause}", self.hint)


class Ambiguous(Refusal):
    """A word fits more than one thing."""


class Forbidden(Refusal):
    """A rule says no, and --force would overrule it."""


class MissingInput(Refusal):
    """A decision needs something from outside that nobody has given, so its outcome is unknown."""
