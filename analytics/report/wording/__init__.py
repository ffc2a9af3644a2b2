"""Puts the facts of a session into English."""
