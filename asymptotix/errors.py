"""The errors that asymptotix raises."""


class AsymptotixError(Exception):
    """The base of every error that asymptotix raises on purpose."""


class InputError(AsymptotixError):
    """A formula, condition, file or option cannot be used as given."""


class NoAnswer(AsymptotixError):
    """A step could not be established. This says nothing about whether it is true."""


class TimedOut(NoAnswer):
    """The call ran out of time."""


class CertificateError(AsymptotixError):
    """A certificate does not replay."""


class InternalError(AsymptotixError):
    """A fault in asymptotix itself. No verdict is given."""
