"""The command `referee`."""

from argparse import Namespace

from asymptotix.output.review.text import step_lines, summary, trouble_lines
from asymptotix.refereeing.referee import STEP_TIMEOUT
from asymptotix.refereeing.referee import referee as review_of
from asymptotix.refereeing.stored import review_data
from asymptotix.support.files import to_json


def referee(options: Namespace) -> bool:
    timeout = STEP_TIMEOUT if options.timeout is None else options.timeout
    review = review_of(options.paper, timeout=timeout, jobs=options.jobs, cache=options.cache)
    if options.json:
        print(to_json(review_data(review.document, review.steps)), end="")
    else:
        lines = [line for step in (review.steps if options.all else review.suspects) for line in step_lines(step)]
        print("\n".join([*lines, *trouble_lines(review, is_brief=not options.all), summary(review)]))
    return bool(review.suspects)
