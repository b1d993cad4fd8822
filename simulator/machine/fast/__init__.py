"""Everything that exists only for speed. It gives exactly the numbers of the parts beside it."""
