"""Names the configs whose hooks a host runs, and which `list` and `adopt` don't read."""

from collections.abc import Iterator

from hookgen.check.configs import setting_in
from hookgen.configs.entries import HOOKS, entries_in
from hookgen.configs.registered import launcher_of
from hookgen.project.git import ask_git
from hookgen.project.location import Project


def unread_configs(project: Project) -> Iterator[str]:
    """A sentence for each."""
    hosts = project.schema.hosts.values()
    nested = _in_subfolders(project, [h.config.file for h in hosts if h.loading.start_folder_only])
    causes = dict.fromkeys(nested, "are for sessions that start in that subfolder")
    for host in hosts:
        cause = f"are in TOML, and not in {host.config.file}"
        causes |= dict.fromkeys(host.loading.other_files, cause)
    for name, cause in causes.items():
        entries = entries_in({HOOKS: setting_in(project.root / name, [HOOKS])})
        if any(not launcher_of(entry) for _, entry in entries):
            yield f"The hooks of {name} {cause}, so they are neither listed nor adopted."


def _in_subfolders(project: Project, files: list[str]) -> list[str]:
    """Only those that git tracks, since a search of a monorepo's every folder is slow."""
    if not files:
        return []
    listed = ask_git(project.root, "ls-files", "-z", "--", *(f"*/{file}" for file in files))
    return listed.decode(errors="replace").split("\0")[:-1]
