"""From the readings of an unmarked paper's steps to their findings."""
