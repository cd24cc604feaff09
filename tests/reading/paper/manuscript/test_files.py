import gzip
import io
import tarfile
import zipfile
from pathlib import Path

import pytest

from asymptotix.errors import InputError
from asymptotix.reading.paper.loading import load
from asymptotix.reading.paper.manuscript import archives
from tests.reading.paper.manuscript.outlines import displays, parts


def whole(body, kind="article"):
    return rf"\documentclass{{{kind}}}\begin{{document}}{body}\end{{document}}"


PAPER = {"a.tex": whole(r"\input{sections/b}"), "sections/b.tex": "\r\n\\[ x \\]", "plot.tex": whole("", "standalone")}


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def tarred(files, mode="w:gz", links=None):
    with tarfile.open(fileobj=(content := io.BytesIO()), mode=mode) as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
        for name, target in (links or {}).items():
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, target
            archive.addfile(member)
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.zip", zipped(PAPER)),
        ("p.zip", zipped({f"top/{name}": text for name, text in PAPER.items()} | {"__MACOSX/top/._a.tex": "\0"})),
        ("p.tar.gz", tarred(PAPER)),
        ("p.tar", tarred(PAPER, "w")),
        ("2401.00001v2", tarred({f"./{name}": text for name, text in PAPER.items()})),
    ],
    ids=range(5),
)
def test_an_archive_is_read_and_leaves_nothing(write, name, content):
    write({name: content})
    document = load(Path(name))
    assert [display.place for display in document.displays()] == [f"{Path('sections/b.tex')}:2"]
    assert (document.main, document.archive, list(Path().iterdir())) == (Path("a.tex"), Path(name), [Path(name)])


def test_one_gzipped_file(write):
    write({"2401.00001": gzip.compress(whole(r"\[ x \]").encode())})
    assert [display.place for display in load(Path("2401.00001")).displays()] == ["2401.00001.tex:1"]


def test_an_archive_cannot_reach_its_surroundings(write, tmp_path):
    body = rf"\input{{near}}\input{{../near}}\input{{{(tmp_path / 'near').as_posix()}}}\input{{link}}"
    files = {"a.tex": whole(body), "../near.tex": "inside"}
    write({"near.tex": "private", "p.tgz": tarred(files, links={"link.tex": str(tmp_path / "near.tex")})})
    document = load(Path("p.tgz"))
    assert (parts(document.body), len(document.troubles), Path("near.tex").read_text()) == ("", 4, "private")


def test_beyond_its_folder_a_paper_reads_only_latex(write):
    body = r"\input{../notes.txt}\input{.env}\input{../common}"
    write({"notes.txt": "private", "p/.env": "private", "common.tex": "shared", "p/a.tex": whole(body)})
    assert parts(load(Path("p")).body) == parts(load(Path("p/a.tex")).body) == "shared"


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_FILES", "2 files"), ("MAX_UNPACKED_BYTES", "unpacks to"), ("MAX_KEPT_BYTES", "besides")]
)
@pytest.mark.parametrize("pack", [zipped, tarred])
def test_the_limits_of_an_archive(write, monkeypatch, limit, cause, pack):
    monkeypatch.setattr(archives, limit, 2)
    write({"p": pack(PAPER)})
    with pytest.raises(InputError, match=cause):
        load(Path("p"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped(PAPER)[:-30], "cannot read p"),
        (tarred(PAPER)[:-60], "cannot read p"),
        (zipped({"a.txt": ""}), "no .tex file"),
        (b"%PDF-1.5", "is a PDF"),
        (gzip.compress(b"%PDF-1.5"), "is a PDF"),
        (b"a\0b", "not UTF-8"),
        (zipped({"a.tex": whole(""), "b.tex": whole("")}), "may be the paper.*\n  a.tex\n  b.tex"),
    ],
    ids=range(7),
)
def test_bad_input_is_named(write, content, cause):
    write({"p": content})
    with pytest.raises(InputError, match=cause):
        load(Path("p"))


@pytest.mark.parametrize(
    "others",
    [
        {"b.tex": "% " + whole("")},
        {"b.tex": whole("", "beamer"), "rebuttal.tex": whole(""), "old/main.tex": whole("")},
        {"b.tex": whole(""), "a.bbl": ""},
        {"b.tex": whole(""), "00README.json": '{"sources": [{"usage": "toplevel", "filename": "a.tex"}]}'},
        {"a.tex": r"\input{head}\begin{document}\end{document}", "head.tex": r"\documentclass{article}"},
        {"a.tex": r"\input{b}", "b.tex": "A chapter"},
    ],
)
def test_the_main_file_is_found(write, others):
    write({f"p/{name}": text for name, text in ({"a.tex": whole("")} | others).items()})
    assert load(Path("p")).main == Path("p/a.tex")


def test_stand_ins_are_read_and_listed(write):
    body = r"\include{one-java}\input{Parts/TWO}"
    files = {"p/one.tex": r"\[ \a \]", "p/parts/two.tex": r"\[ b \]", "macros/own.cls": r"\def\a{a}"}
    write({"p/main.tex": whole(body, "own"), **files})
    document = load(Path("p/main.tex"))
    assert displays(document) == ["a", "b"]
    assert all("is read in its place" in trouble.cause for trouble in document.troubles)
    assert len(document.troubles) >= 2
