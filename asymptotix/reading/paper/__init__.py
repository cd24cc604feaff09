"""A whole paper with no marks: its structure, what its prose says, and the reading of each step."""
