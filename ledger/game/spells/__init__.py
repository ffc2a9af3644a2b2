"""Preparing and casting spells."""
