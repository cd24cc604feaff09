"""The commands that need no derivation."""

import sys
from argparse import Namespace

from asymptotix.api import calls
from asymptotix.display.prose import as_formula
from asymptotix.errors import CertificateError
from asymptotix.verification.replaying import verified


def expand(options: Namespace) -> bool:
    extent = {"order": options.order, "terms": options.terms, "method": options.method}
    result = calls.expand(options.expr, limit=options.limit, where=options.where, timeout=options.timeout, **extent)
    if options.explain:
        print(result.explain())
    elif options.latex:
        print(result.latex())
    else:
        (equation, *_), _ = as_formula(result.claim)
        print(equation.right)
    if not result and not options.explain:
        print(f"{result.status}: {result.outcome.account}", file=sys.stderr)
    if options.plot:
        result.plot(options.plot, timeout=options.timeout)
    if options.bound is not None:
        inequality = result.inequality(options.bound, timeout=options.timeout)
        print(inequality.explain() if options.explain else inequality.latex() if options.latex else inequality)
    return not result


def verify(options: Namespace) -> bool:
    rejected = False
    for path in options.files:
        try:
            found = verified(path)
        except CertificateError as error:
            print(f"{path}: rejected: {error}")
            rejected = True
        else:
            print(f"{path}: accepted: {found}")
    return rejected
