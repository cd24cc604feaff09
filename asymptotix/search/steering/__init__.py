"""What callers tell the search, besides a claim. None of it is trusted, and it loads without the search."""
