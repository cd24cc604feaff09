"""The errors that asymptotix raises."""


class AsymptotixError(Exception):
    """The base of every error that asymptotix raises on purpose."""


class InputError(AsymptotixError):
    """A formula, condition, file or option cannot be used as given."""


class LemmaError(InputError):
    """A lemma of a derivation cannot be checked as it is stated. `lemma` is its id."""

    def __init__(self, message: str, lemma: str = "") -> None:
        super().__init__(message)
        self.lemma = lemma


class NoAnswer(AsymptotixError):
    """A step could not be established. This says nothing about whether it is true."""


class NotShown(NoAnswer):
    """A condition was not proved. This only passes on the failure of a subgoal, so it says least about the cause."""


class NotApplicable(NoAnswer):
    """A method does not fit the shape of the problem, which says nothing of the problem itself."""


class Divergent(NoAnswer):
    """An integral or a sum has no finite value."""


class TimedOut(NoAnswer):
    """The call ran out of time."""


class Overdue(TimedOut):
    """The clock ran out before the processor time did, as it may on a busy machine."""


class WorkerDied(NoAnswer):
    """The process that had the call was ended from outside, or by a lack of memory."""


class CertificateError(AsymptotixError):
    """A certificate does not replay."""


class InternalError(AsymptotixError):
    """A fault in asymptotix itself. No verdict is given."""
