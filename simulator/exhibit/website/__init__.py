"""Building the static site in which `browser` runs."""
