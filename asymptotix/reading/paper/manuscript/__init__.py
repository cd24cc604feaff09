"""From somebody's files to a document: archives, the main file, formulas, blocks and sentences."""
