from pathlib import Path

import pytest

from asymptotix.reading.paper.loading import load


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write_files(files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(text.encode() if isinstance(text, str) else text)

    return write_files


@pytest.fixture
def paper(write):
    def loaded(text, files=None):
        write({"p.tex": text, **(files or {})})
        return load(Path("p.tex"))

    return loaded
