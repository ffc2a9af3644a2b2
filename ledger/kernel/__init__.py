"""Event sourcing, with nothing of any game in it. It is given a `Domain`, and keeps that domain's history.

Read it in this order:

- `events`, `records`: what is stored.
- `domain`: the two functions that a domain gives, `decide` and `evolve`.
- `event_store`: the loop that loads the state and appends an action.
- `history`, `fold`: which actions count, and the state that they add up to.
- `corrections`, `amend`, `audit`: changing the past in the open, and checking it.
- `snapshots`, `chain`, `codec`, `log`, `sqlite`: how it is kept quick, tamper-evident and on disk.
"""
