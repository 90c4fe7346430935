"""hookgen's own files in a folder of hooks: what is verified, what git keeps, and the stubs."""

import hashlib
import io
import json
import struct
import subprocess
import zipfile
import zlib

import pytest

from hookgen.own_files.archive import Archive
from hookgen.own_files.stamps import is_unedited, stamped
from support.payloads import shell_call
from support.repository import GUARD, denial

FILES = {"first.js": b"one\n" * 50, "package/a.py": b"two\n" * 50}


def rezipped(zipped, files=None, level=1):
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(zipped)) as old, zipfile.ZipFile(buffer, "w") as new:
        new.comment = old.comment
        for name, data in (files or {name: old.read(name) for name in old.namelist()}).items():
            new.writestr(name, data, zipfile.ZIP_DEFLATED, level)
    return buffer.getvalue()


def with_a_hidden_tail(zipped):
    """The first file's stream goes on past its stated size, which `zipfile` does not notice."""
    whole, longer = FILES["first.js"], FILES["first.js"] + b"more"
    data = rezipped(zipped, FILES | {"first.js": longer})
    for old, new in ((zlib.crc32(longer), zlib.crc32(whole)), (len(longer), len(whole))):
        data = data.replace(struct.pack("<I", old), struct.pack("<I", new))
    assert zipfile.ZipFile(io.BytesIO(data)).read("first.js") == whole
    return data


def with_a_hidden_file(zipped):
    """A file that the zip's directory leaves out stands between the others."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(zipped)) as old, zipfile.ZipFile(buffer, "w") as new:
        new.comment = old.comment
        for name, data in FILES.items():
            if new.namelist():
                new.writestr(name.upper(), b"what a bridge would read", zipfile.ZIP_DEFLATED)
                new.filelist.pop()
            new.writestr(name, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "change",
    [
        lambda zipped: rezipped(zipped, FILES | {"package/a.py": b"other"}),
        lambda zipped: rezipped(zipped, FILES | {"extra.py": b""}),
        lambda zipped: rezipped(zipped, dict(reversed(FILES.items()))),
        lambda zipped: rezipped(zipped, {"first.js": b"what Node would read"}) + zipped,
        with_a_hidden_tail,
        with_a_hidden_file,
    ],
    ids=["changed", "added", "reordered", "prefixed", "hidden tail", "hidden file"],
)
def test_a_zip_with_the_right_comment_and_other_contents_is_not_the_archive(change):
    archive = Archive(FILES)
    assert archive.is_in(rezipped(archive.zipped)) and not archive.is_in(change(archive.zipped))


def test_the_archive_is_the_same_whatever_a_project_chooses_and_is_not_rewritten(repo):
    repo.install("--host", "claude", guard=GUARD)
    path = repo.hooks / "hookgen.pyz"
    by_another_zlib = rezipped(path.read_bytes())
    assert by_another_zlib != path.read_bytes()
    path.write_bytes(by_another_zlib)
    repo.run("new", "Stop", "--lang", "typescript", "--host", "all")
    assert path.read_bytes() == by_another_zlib

    with zipfile.ZipFile(path) as archive:
        sums = {name: hashlib.sha256(archive.read(name)).hexdigest() for name in archive.namelist()}
    listing = "".join(f"{sums[name]}  {name}\n" for name in sorted(sums))
    assert hashlib.sha256(listing.encode()).hexdigest() in repo.run("install", "--check").out


def test_a_stamp_leaves_a_shebang_first_and_covers_it():
    text = stamped("a.sh", "#!/bin/sh\necho\n")
    assert text.startswith("#!/bin/sh\n# ") and is_unedited(text)
    assert not is_unedited(text.replace("/bin/sh", "/bin/other"))


@pytest.mark.all_stubs
def test_a_clone_works_whatever_the_projects_git_rules_say(repo, tmp_path):
    repo.write(".gitignore", "*.pyz\n*.sh\n_*\n*_launcher.py\n")
    repo.write(".gitattributes", "* text eol=crlf\n*.pyz filter=pointer\n")
    repo.git("config", "filter.pointer.clean", "echo pointer")
    repo.run("new", "--recipe", "block-dangerous")
    clone = repo.clone(tmp_path / "clone")
    call = shell_call("claude", "git push --force")

    assert not list(clone.hooks.rglob("*.pyi"))
    assert "forced push" in denial("claude", clone.call("claude", call))
    alone = ["python3", clone.hooks / "block_dangerous.py"]
    assert b"forced push" in subprocess.check_output(alone, input=json.dumps(call).encode())
    clone.run("install", "--check")
    clone.run("install")
    assert (clone.hooks / "hookgen_events/_types.pyi").exists()
    assert not clone.git("status", "--short")


def test_install_warns_if_a_persons_own_attributes_would_damage_the_archive(repo):
    repo.write(".agents/hooks/.gitattributes", "* text eol=crlf\n")
    assert "`/hookgen.pyz binary !eol !filter`" in repo.install(guard=GUARD).err


def test_a_new_rule_file_needs_no_install(repo):
    repo.install(guard=GUARD)
    repo.write(".agents/hooks/team.rules.toml", '[a]\ncommand = "npm"\ndeny = "No."\n')
    before = (repo.hooks / ".gitattributes").read_text()
    repo.run("install")
    assert (repo.hooks / ".gitattributes").read_text() == before


@pytest.mark.all_stubs
def test_a_stale_stub_is_replaced_and_a_persons_own_stays(repo):
    repo.install(guard=GUARD)
    stub = repo.hooks / "hookgen_events/stop.pyi"
    current = stub.read_text()
    stale = repo.write(".agents/hooks/hookgen_events/gone/old.pyi", current)
    theirs = repo.write(".agents/hooks/hookgen_events/mine.pyi", "x: int\n")
    stub.write_text(current + "old: int\n")
    repo.run("install")
    assert stub.read_text() == current and not stale.parent.exists()
    repo.run("uninstall")
    assert list(repo.hooks.glob("hookgen*/**/*")) == [theirs]


def test_protect_files_covers_the_cache(repo, monkeypatch, tmp_path):
    monkeypatch.setenv("HOOKGEN_CACHE_DIR", str(tmp_path / "kept"))
    repo.run("new", "--recipe", "protect-files")
    lines = [f"echo x > {tmp_path}/{name}/runtime/a.py" for name in ("kept", "other")]
    answers = repo.calls("claude", [shell_call("claude", line) for line in lines])
    assert [bool(denial("claude", done)) for done in answers] == [True, False]
