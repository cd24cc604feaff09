"""Reading and writing users' files, with errors that name the file."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

from asymptotix.errors import InputError

MAX_JSON_BYTES = 200_000_000


def read_json(path: Path) -> Any:
    try:
        if path.stat().st_size > MAX_JSON_BYTES:
            raise InputError(f"{path} is larger than {MAX_JSON_BYTES:,} bytes")
        return json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{path} is not valid JSON: {error}") from None


def to_json(data: Any) -> str:
    return json.dumps(data, indent=1, ensure_ascii=False) + "\n"


def write_atomically(path: Path, content: str | bytes) -> None:
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".asymptotix-") as folder:
            draft = Path(folder, "draft")
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
            os.replace(draft, path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
