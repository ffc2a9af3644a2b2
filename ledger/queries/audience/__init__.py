"""Who is looking. Secrets are cut here, and nowhere else."""
