"""The files of a review."""

from pathlib import Path

from asymptotix.errors import InputError
from asymptotix.refereeing.review import Review
from asymptotix.support.files import clear_abandoned, locked, scratch_folder, to_json, write_atomically
from asymptotix.verification.review_entries import FORMAT

_SIGNATURE = "Written by `asymptotix referee`"
_SIGNATURES = {"review.html": _SIGNATURE, "review.json": FORMAT, "suspects.tex": _SIGNATURE}
_OPENING_BYTES = 200


def require_room(folder: Path) -> None:
    """The folder can be written to, and nothing would be replaced but an earlier review."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        clear_abandoned(folder)
        with scratch_folder(folder):
            for name, signature in _SIGNATURES.items():
                path = folder / name
                if path.exists() and not (path.is_file() and signature.encode() in path.read_bytes()[:_OPENING_BYTES]):
                    raise InputError(f"{path} is no review, and would be overwritten; choose another folder with --out")
    except OSError as error:
        raise InputError(f"cannot write to the folder {folder}: {error.strerror}") from None


def write_review(review: Review, folder: Path) -> list[Path]:
    from asymptotix.output.review.page import page_of  # the templates and the converter to MathML are slow to load
    from asymptotix.output.review.suspects import suspects_in_latex

    texts = page_of(review), to_json(review.data()), suspects_in_latex(review)
    require_room(folder)
    with locked(folder):  # so that two runs do not mix their files
        for name, text in zip(_SIGNATURES, texts, strict=True):
            write_atomically(folder / name, text)
    return [folder / name for name in _SIGNATURES]
