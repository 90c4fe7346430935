from pathlib import Path

from hookgen.testing import Hook, event


def test_it_gives_the_name_and_version(tmp_path: Path) -> None:
    (tmp_path / "package.json").write_text('{"name": "shop", "version": "1.2.0"}')
    verdicts = Hook.beside(__file__, cwd=tmp_path).run(event("SessionStart"))
    verdicts.expect("run", context="Project: shop\nVersion: 1.2.0")


def test_it_leaves_out_what_it_cannot_find() -> None:
    for verdict in Hook.beside(__file__).run(event("SessionStart")).values():
        assert "Conventions:" in verdict.context
        assert "Version:" not in verdict.context
