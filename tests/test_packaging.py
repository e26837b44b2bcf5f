"""A wheel built from a copy of the project holds every file, and works away from it."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel(tmp_path):
    clutter = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "out", "build", "tests")
    source = shutil.copytree(ROOT, tmp_path / "source", symlinks=True, ignore=clutter)
    # The stages are linked into this folder.
    expected = {
        str(Path(folder, name).relative_to(source))
        for folder, _, names in os.walk(source / "scorepad", followlinks=True)
        for name in names
    }
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    shutil.rmtree(source)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        wheel.extractall("site")

    # With -S the editable install is not on the path, and only its dependencies are.
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])
    night = ROOT / "tests/store/fixtures/night.txt"
    report = ["report", night, "--allow=all", "--no-luck", "-o", "p.html"]
    command = [sys.executable, "-S", "-B", "-m", "scorepad", *report]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, check=True, capture_output=True)
    assert "Leaderboard" in Path("p.html").read_text("utf-8")
