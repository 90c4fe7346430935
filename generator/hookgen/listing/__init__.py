"""Gathers every hook that runs in a project, without running any. A broken file hides no other."""

from hookgen.listing.entries import other_entries
from hookgen.listing.scripts import script_hooks
from hookgen.listing.sharing import add_settings, with_sources
from hookgen.listing.unread import unread_configs
from hookgen.listing.yours import add_what_is_yours
from hookgen.project.location import Project
from hookgen.targets.listing import Listing


def list_hooks(projects: list[Project], *, is_personal: bool) -> Listing:
    """`projects` are the folders of hooks under one root.

    Without `is_personal` it holds only what every clone has, so it can be published.
    """
    listing, by_owner = Listing(), {}
    for project in projects:
        by_owner[project.owner] = with_sources(project, list(script_hooks(project)), listing)
        listing.hooks += by_owner[project.owner]
        add_settings(listing, project)
    if not projects[0].manifest.user:
        entries = other_entries(projects[0], with_ignored=is_personal)
        listing.hooks += entries.hooks
        listing.warnings += entries.warnings
        listing.warnings += unread_configs(projects[0]) if is_personal else []
    if is_personal:
        add_what_is_yours(listing, projects[0], by_owner)
    return listing
