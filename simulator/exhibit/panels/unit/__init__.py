"""The textbook unit, and the pictures of what it can and cannot do."""
