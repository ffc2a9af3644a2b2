"""Finds, parses and completes commands. Each is declared in `ledger.game`, or in `requests` here."""
