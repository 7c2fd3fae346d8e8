"""A person's round on the lake: sight, memory and score."""
