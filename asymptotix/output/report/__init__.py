"""Reports of checked derivations: LaTeX, PDF, HTML, JSON and figures."""
