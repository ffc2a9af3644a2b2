"""Lines and tables: what all output is made of."""
