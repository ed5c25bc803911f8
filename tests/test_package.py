"""The package's own names, finding its kernels, and what building and running it leave behind."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def printed(code, folder, env=None):
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def clone_without_symlinks(folder):
    shutil.copytree(ROOT / "fastseg", folder / "fastseg", ignore=shutil.ignore_patterns("kernels", "__pycache__"))
    shutil.copytree(ROOT / "kernels", folder / "kernels", ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "fastseg" / "kernels").write_text("../kernels")
    for name in "pyproject.toml", "setup.py", "MANIFEST.in", "README.md", "LICENSE":
        shutil.copy(ROOT / name, folder)
    return folder


def wheel_of(clone):
    name = printed("from setuptools import build_meta; print(build_meta.build_wheel('dist'))", clone).splitlines()[-1]
    return clone / "dist" / name


def names_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return set(archive.namelist())


def test_the_documented_modules_are_attributes():
    code = "import fastseg; print(fastseg.errors.ReadError.__name__, fastseg.compat.nltk.pk.__name__)"
    assert printed(code, ROOT) == "ReadError pk"


def test_a_clone_without_symlinks_finds_its_kernels(tmp_path):
    clone_without_symlinks(tmp_path)
    found = printed("import fastseg.kernels.metrics as kernels; print(kernels.__file__)", tmp_path)
    assert Path(found).samefile(tmp_path / "kernels" / "metrics.py")


def test_a_deleted_module_stays_out_of_the_next_wheel(tmp_path):
    clone = clone_without_symlinks(tmp_path)
    (clone / "fastseg" / "gone.py").touch()
    before = names_in(wheel_of(clone))
    assert not (clone / "build").exists()

    # An older version's build left this copy in the clone.
    (clone / "build" / "lib" / "fastseg").mkdir(parents=True)
    (clone / "fastseg" / "gone.py").rename(clone / "build" / "lib" / "fastseg" / "gone.py")
    assert before - names_in(wheel_of(clone)) == {"fastseg/gone.py"}


def test_running_an_installed_kernel_adds_no_file_that_pip_would_leave(tmp_path):
    site, home = tmp_path / "site", tmp_path / "home"
    shutil.unpack_archive(wheel_of(clone_without_symlinks(tmp_path / "clone")), site, "zip")
    installed = sorted(site.rglob("*"))

    # Pip removes Python's own byte code, so that is kept out of the comparison.
    environment = os.environ | {"NUMBA_CACHE_DIR": "", "PYTHONDONTWRITEBYTECODE": "1"}
    environment |= dict.fromkeys(["HOME", "XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"], str(home))
    code = "import fastseg; fastseg.metrics.pk([2], [3], 6); print(fastseg.__file__)"
    assert Path(printed(code, site, environment)).is_relative_to(site)
    assert sorted(site.rglob("*")) == installed
    assert list(home.rglob("fastseg/kernels-*/metrics.*.nbc"))


def test_every_package_is_listed_for_installing():
    """An editable install finds an unlisted package, so no other test would miss it."""
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    # A search of the package does not follow its link to the kernels.
    marks = [*(ROOT / "fastseg").rglob("__init__.py"), *(ROOT / "fastseg" / "kernels").rglob("__init__.py")]
    assert set(listed) == {".".join(path.parent.relative_to(ROOT).parts) for path in marks}
