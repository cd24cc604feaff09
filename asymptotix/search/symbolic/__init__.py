"""Terms to and from SymPy."""
