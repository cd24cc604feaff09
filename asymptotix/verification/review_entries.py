"""How a review is stored."""

FORMAT = "asymptotix-review"
VERSION = 1
HEAD = {"format": FORMAT, "version": VERSION}
