"""A function for each request. Each request names its own, in `use_case`."""
