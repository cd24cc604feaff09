"""The command `init`: a small project whose tests pass."""

import json
import os
import shlex
from argparse import Namespace
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from asymptotix.support.files import write_atomically

_WORKFLOW = ".github/workflows/asymptotix.yml"


def _installation() -> tuple[str, Path | None]:
    """What pip must install to get this very asymptotix, and the local file or folder that it came from, if any."""
    installed = distribution("asymptotix")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if not origin:
        return f"asymptotix=={installed.version}", None
    url = urlsplit(origin["url"])
    if url.scheme == "file":
        return f"./vendor/asymptotix-{installed.version}-py3-none-any.whl", Path(url2pathname(url.path))
    public = url._replace(query="").geturl()  # pip has already dropped any password, but a query may hold a token
    control = origin.get("vcs_info")
    return (
        f"asymptotix @ {control['vcs']}+{public}@{control['commit_id']}" if control else f"asymptotix @ {public}",
        None,
    )


def init(options: Namespace) -> bool:
    starter, (requirement, origin) = files(__package__) / "starter", _installation()
    contents = {name: (starter / name).read_bytes() for name in ("paper.tex", "claims.toml")}
    contents[_WORKFLOW] = (
        (starter / "workflow.yml").read_bytes().replace(b"REQUIREMENT", shlex.quote(requirement).encode())
    )
    if origin is not None and origin.suffix == ".whl" and origin.is_file():
        contents[requirement] = origin.read_bytes()
    for name, content in contents.items():
        path = options.folder / name
        if os.path.lexists(path):
            print(f"kept {path}, which was already there")
        else:
            write_atomically(path, content, make_folder=True)
            print(f"wrote {path}")
    if origin is not None and not (options.folder / requirement).exists():
        command = shlex.join(["pip", "wheel", "--no-deps", "-w", str(options.folder / "vendor"), str(origin)])
        print(f"The workflow installs asymptotix from a wheel in the project. Build it with: {command}")
    print("Next: run 'pytest', or 'asymptotix check paper.tex claims.toml'.")
    return False
