"""The launcher unpacks hookgen.pyz once, and hooks run whatever has become of that copy."""

import json
import os
import shutil
import subprocess
import time
import zipfile

import pytest

from hookgen.runtime import cache_folder
from support.archive import private_copy
from support.payloads import shell_call
from support.repository import GUARD, denial

REASON = "Ask the platform team."
WHERE = """
import hookgen_runtime

@on_pre_tool_use()
def where(event):
    return PreToolUseOutput.deny(hookgen_runtime.__file__)
"""


@pytest.fixture
def guarded(repo, monkeypatch):
    """Its cache is its own, and empty."""
    monkeypatch.delenv("HOOKGEN_CACHE_DIR")
    repo.install(guard=GUARD)
    return repo


def reason(repo, **env):
    return denial("claude", repo.call("claude", shell_call("claude", "forbidden"), env=env))


def launch(repo, *options):
    command = ["python3", repo.hooks / "hookgen_launcher.py", *options, "PreToolUse"]
    payload = json.dumps(shell_call("claude", "forbidden"))
    return subprocess.run(
        [*command, "--host", "claude"], input=payload, capture_output=True, text=True, check=False
    )


def test_first_calls_in_parallel_leave_one_whole_copy(guarded, home):
    answers = guarded.calls("claude", [shell_call("claude", "forbidden")] * 6)
    assert [denial("claude", done) for done in answers] == [REASON] * 6
    (copy,) = (home / ".cache/hookgen/runtime").iterdir()
    with zipfile.ZipFile(guarded.hooks / "hookgen.pyz") as archive:
        assert all((copy / name).read_bytes() == archive.read(name) for name in archive.namelist())


def test_a_partly_deleted_copy_is_completed_and_a_whole_one_is_left_alone(guarded, monkeypatch):
    copy = private_copy(guarded, monkeypatch)
    lost = copy / "hookgen_runtime/_wire/payloads.py"
    lost.unlink()
    (copy / ".DS_Store").touch()  # which must not count in its place
    shutil.rmtree(copy / "hookgen_events/__pycache__")
    assert reason(guarded) == REASON
    before = lost.stat()
    assert reason(guarded) == REASON and lost.stat().st_ino == before.st_ino


@pytest.mark.parametrize("name", ["hookgen_runtime/_start.py", "hookgen_events/pre_tool_use.py"])
def test_a_copy_that_a_power_cut_emptied_is_repaired_by_the_call_that_fails(
    guarded, monkeypatch, name
):
    (private_copy(guarded, monkeypatch) / name).write_text("")
    assert launch(guarded).returncode == 1
    assert reason(guarded) == REASON


@pytest.mark.parametrize("cache", ["{root}/a-file/cache", "relative"])
def test_with_nowhere_to_unpack_the_archive_itself_serves(repo, cache):
    repo.install(where=WHERE)
    repo.write("a-file", "")
    found = reason(repo, HOOKGEN_CACHE_DIR=cache.format(root=repo.root))
    assert found == str(repo.hooks / "hookgen.pyz/hookgen_runtime/__init__.py")
    assert not (repo.root / "relative").exists()


def test_a_full_disk_leaves_no_part_of_a_file(guarded, home):
    command = f"ulimit -f 4; {guarded.entry('claude')['command']}"
    call = shell_call("claude", "forbidden")
    done = guarded.call("claude", call, command=command, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert denial("claude", done) == REASON
    assert not [path for path in (home / ".cache").rglob("*") if path.is_file()]


@pytest.mark.parametrize("name", ["XDG_CACHE_HOME", "LOCALAPPDATA", "HOOKGEN_CACHE_DIR"])
def test_the_launcher_and_the_runtime_agree_on_the_cache(repo, monkeypatch, tmp_path, name):
    monkeypatch.delenv("HOOKGEN_CACHE_DIR")
    monkeypatch.setenv(name, str(tmp_path / "cache"))
    repo.install(where=WHERE)
    assert cache_folder().startswith(str(tmp_path / "cache"))
    assert reason(repo).startswith(os.path.join(cache_folder(), "runtime"))


@pytest.mark.parametrize("variable", ["PYTHONSAFEPATH", "PYTHONDONTWRITEBYTECODE"])
def test_the_folders_packages_hide_none_of_pythons(guarded, variable):
    for name in ("json", "zipfile", "random"):
        guarded.write(f".agents/hooks/{name}/__init__.py", "raise SystemExit(9)\n")
    assert reason(guarded, **{variable: "1"}) == REASON


def test_a_deleted_working_folder_stops_neither_the_first_call_nor_the_next(guarded):
    command = f"mkdir gone; cd gone; rmdir ../gone; {guarded.entry('claude')['command']}"
    for _ in range(2):
        done = guarded.call("claude", shell_call("claude", "forbidden"), command=command)
        assert denial("claude", done) == REASON


def test_a_python_without_tomllib_reads_rules_with_the_archives_tomli(guarded):
    guarded.write(".agents/hooks/a.rules.toml", '[a]\ndeny = "By a rule."\ncommand = "forbidden"\n')
    (guarded.hooks / "guard.py").unlink()
    older = "import sys; sys.version_info = (3, 10, 0); sys.modules['tomllib'] = None\n"
    site = guarded.write("site/sitecustomize.py", older).parent
    assert reason(guarded, PYTHONPATH=str(site)).startswith("By a rule.")


def test_each_branch_runs_its_own_archive(guarded, home):
    archive = guarded.hooks / "hookgen.pyz"
    stock = archive.read_bytes()
    fields = {"PreToolUseInput": {"properties": {"risk": {"type": "number"}}}}
    overlay = guarded.write("overlay.json", {"x-extends": "hookgen", "$defs": fields})
    tell = "@on_pre_tool_use()\ndef tell(e): return PreToolUseOutput.deny(str(hasattr(e, 'risk')))"
    guarded.install("--schema", overlay, guard=tell)
    assert reason(guarded) == "True"
    archive.write_bytes(stock)
    assert reason(guarded) == "False"


DAMAGE = {
    "truncated": lambda data: data[:5000],
    "without its last bytes": lambda data: data[:-40],
    "empty": lambda data: b"",
    "changed in the middle": lambda data: data[:9000] + bytes(50) + data[9050:],
    "under another digest": lambda data: data[:-30] + b"0" * 10 + data[-20:],
    "an LFS pointer": lambda data: b"version 1\noid sha256:" + b"0" * 99 + b"\nsize 9\n",
}


def test_a_damaged_archive_says_what_to_do_and_install_replaces_it(guarded, home):
    archive = guarded.hooks / "hookgen.pyz"
    whole = archive.read_bytes()
    for kind, damage in DAMAGE.items():
        archive.write_bytes(damage(whole))
        done = launch(guarded, "--wrapper")
        assert done.returncode == 3, kind
        assert done.stdout.startswith("hookgen-started:hookgen.pyz is missing or damaged"), kind
        assert "update .agents/hooks/hookgen.pyz" in guarded.run("install", "--check", status=1).out
    done = launch(guarded, "--on-error", "deny")
    assert not done.stdout and "hookgen install" in done.stderr and "Traceback" not in done.stderr
    assert done.returncode == 2, "with no wrapper, the status alone must deny"
    assert not (home / ".cache").exists()
    guarded.run("install")
    assert archive.read_bytes() == whole


def test_a_truncated_archive_is_noticed_after_it_was_unpacked(guarded):
    assert launch(guarded).returncode == 0
    archive = guarded.hooks / "hookgen.pyz"
    whole = archive.read_bytes()
    for lost in (1, 40, 5000):
        archive.write_bytes(whole[:-lost])
        assert launch(guarded).returncode == 3, lost


def test_check_removes_an_altered_file_and_the_copies_that_nothing_uses(guarded, monkeypatch):
    copy = private_copy(guarded, monkeypatch)
    module = copy / "hookgen_runtime/_location.py"
    whole = module.read_text()
    module.write_text(whole + "# changed\n")
    unused, recent, foreign = (copy.with_name(name) for name in ("a" * 64, "b" * 64, "notes"))
    for folder in (unused, recent, foreign):
        folder.mkdir()
    for folder in (unused, foreign, copy):
        os.utime(folder, (0, 0))
    parsed = copy.parents[1] / "rules" / f"{copy.name}-0"
    parsed.parent.mkdir(exist_ok=True)
    parsed.touch()
    reason(guarded)
    assert copy.stat().st_mtime > time.time() - 3600  # so another checkout's `check` keeps it

    findings = guarded.run("check", "--json", status=1).json["findings"]

    assert [one["kind"] for one in findings] == ["altered-cache"]
    assert module.read_text() == whole and not parsed.exists()
    assert set(copy.parent.iterdir()) == {copy, recent, foreign}
