"""Templates, with delimiters that neither LaTeX nor a style sheet uses. They escape nothing by themselves."""

from typing import Any

import jinja2


def rendered(template: str, **values: Any) -> str:
    """`template` is a path within this folder."""
    environment = jinja2.Environment(
        block_start_string="<%", block_end_string="%>", variable_start_string="<<", variable_end_string=">>",
        comment_start_string="<#", comment_end_string="#>", trim_blocks=True, lstrip_blocks=True,
        keep_trailing_newline=True, undefined=jinja2.StrictUndefined, loader=jinja2.PackageLoader(__package__, ""),
    )  # fmt: skip
    return environment.get_template(template).render(**values)
