"""A document on one line: `role:Name(title)#label{parts}`, with ` / ` between the parts."""

from asymptotix.reading.latex.tokens import text_of
from asymptotix.reading.paper.document import Block, Formula, Reference


def formula(found):
    return text_of(found.tokens).replace(" ", "")


def displays(document):
    return [formula(display) for display in document.displays()]


def item(found):
    if isinstance(found, Formula):
        return f"[[{formula(found)}]]" if found.is_display else f"${formula(found)}$"
    if isinstance(found, Reference):
        return f"{'cite' if found.is_citation else 'ref'}<{','.join(found.labels)}>"
    return found.text


def part(found):
    if not isinstance(found, Block):
        return " ".join(map(item, found.items))
    name = f":{found.name}" if found.name else ""
    title = f"({' '.join(map(item, found.title))})" if found.title else ""
    return f"{found.role}{name}{title}{''.join(f'#{label}' for label in found.labels)}{{{parts(found)}}}"


def parts(block):
    return " / ".join(map(part, block.parts))
