"""A LaTeX paper as a derivation: tokens, macros, displays, their layout, and then their meaning.

No TeX is run. A misread formula would make a verdict false, so whatever has two readings is refused.
"""
