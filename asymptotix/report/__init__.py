"""Reports of checked derivations: LaTeX, PDF, JSON and figures."""
