"""The built wheel."""

import zipfile

from asymptotix.derivation.loading import built_in


def test_a_wheel_writes_the_same_report_elsewhere_under_another_hash_seed(python, report, root, tmp_path):
    assert python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=root).status == 0
    (wheel,) = tmp_path.glob("*.whl")
    site, work = tmp_path / "site", tmp_path / "work"
    zipfile.ZipFile(wheel).extractall(site)
    work.mkdir()
    code = "from asymptotix.derivation.loading import *; print(len(find([])), built_in()['margin-bound'])"
    assert python("-c", code, cwd=work, PYTHONPATH=site).out.startswith(f"{len(built_in())} {site}")
    done = python("-m", "asymptotix", "report", "margin-bound", cwd=work, PYTHONPATH=site, PYTHONHASHSEED=2)
    assert done.status == 0, done
    names = "margin-bound.tex", "margin-bound.json", "margin-bound.html"
    assert not [name for name in names if (work / "reports" / name).read_bytes() != (report / name).read_bytes()]
