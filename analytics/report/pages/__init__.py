"""Renders reports as pages. Each is one file that needs no network and runs no script."""
