"""Finds the checkout that a linked worktree belongs to."""

from pathlib import Path

from hookgen.files.text import read_text
from hookgen.runtime import git_folder, is_linked_worktree


def main_checkout(root: Path) -> Path | None:
    """None in the main checkout itself, and where the repository is bare."""
    if not is_linked_worktree(str(root)):
        return None
    git = Path(git_folder(str(root)))
    common = (git / read_text(git / "commondir").strip()).resolve()
    return common.parent if common.name == ".git" else None
