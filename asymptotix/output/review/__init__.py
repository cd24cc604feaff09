"""What a referee sees of a review: text for a terminal, a page, and a list in LaTeX."""
