"""The readers: from text, SymPy objects and LaTeX to claims."""
