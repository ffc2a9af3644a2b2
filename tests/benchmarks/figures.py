"""Builds rows of the benchmarks' table: what was measured, the figure, its target, and whether that was met."""


def at_most(what, figure, target, unit, detail=""):
    return what, _with_detail(f"{figure:,.2f}{unit}", detail), f"≤ {target:,}{unit}", figure <= target


def at_least(what, figure, target, unit, detail=""):
    shown = f"{figure:,.0f}" if figure > 100 else f"{figure:.1f}"
    return what, _with_detail(f"{shown}{unit}", detail), f"≥ {target:,}{unit}", figure >= target


def untargeted(what, figure, unit, detail=""):
    """Return the row of a figure that is only reported."""
    return what, _with_detail(f"{figure:,.2f}{unit}", detail), "", None


def rate(what, figure, unit):
    """Return the row of a whole number that depends on the machine, and so has no target."""
    return what, f"{figure:,.0f}{unit}", "", None


def ratio(what, ours, theirs, target=None):
    """Return the row that compares two times, which are given in seconds."""
    detail = f"{1000 * ours:,.0f} ms against {1000 * theirs:,.0f}"
    if target is None:
        return untargeted(what, ours / theirs, " ×", detail)
    return at_most(what, ours / theirs, target, " ×", detail)


def _with_detail(text, detail):
    return f"{text} ({detail})" if detail else text
