"""The rules: deciders turn commands into events, and reducers turn events into state."""
