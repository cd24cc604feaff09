"""All that a verdict rests on, and nothing else."""
