"""Says how rare something is, in attack rolls or in sessions."""

OUTCOME_LABELS = {
    "disarm": "Weapons sent flying",
    "break": "Hafts cut through",
    "breakage": "Weapons that broke in use",
    "knockout": "Knockouts",
    "bleed": "Bleeding wounds",
}


def one_in(rolls: float) -> str:
    """Format the N of "1 in N", with a decimal place only if it is small."""
    return f"{rolls:,.0f}" if rolls >= 10 else f"{rolls:.1f}"


def in_sessions(sessions: float) -> str:
    """Turn the number of sessions for each success into a phrase such as "about twice a session"."""
    if sessions >= 1.5:
        return f"about once in {sessions:,.0f} sessions"
    times = round(1 / sessions)
    return f"about {({1: 'once', 2: 'twice'}).get(times, f'{times:,} times')} a session"
