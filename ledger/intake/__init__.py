"""What people type and save, read into commands."""
