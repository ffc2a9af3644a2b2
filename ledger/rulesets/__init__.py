"""The games that Affray plays. Each implements `ledger.core.ruleset.Ruleset`."""
