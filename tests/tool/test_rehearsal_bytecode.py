"""A rehearsal compiles the runtime only once, and leaves no bytecode in the project."""

from support.repository import GUARD


def test_try_caches_the_runtimes_bytecode_and_not_the_scripts(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("HOOKGEN_CACHE_DIR", str(tmp_path / "cache"))
    repo.write(".agents/hooks/shared.py", "")
    repo.install("--host", "claude", guard="import shared\n" + GUARD)
    repo.run("try", repo.hooks / "guard.py", "--shell", "forbidden", "--expect", "deny")
    assert list((tmp_path / "cache").rglob("launcher.*.pyc"))
    assert list(repo.root.rglob("__pycache__")) == []
