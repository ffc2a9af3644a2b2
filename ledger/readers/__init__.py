"""Turns people's words and files into typed data."""
