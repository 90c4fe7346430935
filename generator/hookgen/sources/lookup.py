"""Finds the added sources that a command is about."""

from hookgen.errors import HookgenError, UsageError, did_you_mean
from hookgen.project.location import Project
from hookgen.sources.address import Address, place_on_a_server, stored_address, typed_address
from hookgen.sources.pins import Pin, pins_in


def find_sources(projects: list[Project], word: str | None) -> list[tuple[Project, list[Pin]]]:
    """Those of each folder of hooks, or only the one whose name or address is `word`."""
    every = [(project, pins) for project in projects if (pins := pins_in(project.folder))]
    if word is None:
        return every
    typed = typed_address(projects[0], word)
    pairs = [(project, pin) for project, pins in every for pin in pins]
    found = [(project, [pin]) for project, pin in pairs if pin.name == word.lower()]
    found = found or [(project, [pin]) for project, pin in pairs if is_at(project, pin, word)]
    names = [pin.name for _, pin in pairs]
    if not found:
        known = f"The sources are: {', '.join(names)}." if names else "None was added here."
        shown = word if typed.is_local else typed.stored
        raise HookgenError(f"There is no source {shown}.{did_you_mean(shown, names)} {known}")
    if found[1:]:
        raise UsageError(
            "More than one source matches. Give the source's name, and choose its hooks folder "
            "with --dir."
        )
    return found


def address_of(project: Project, pin: Pin, word: str | None) -> Address:
    """A URL that is typed again may bring the login that the pin leaves out."""
    typed = typed_address(project, word) if word else None
    return typed if typed and typed.has_login else stored_address(project, pin.source)


def addresses_of(project: Project, pin: Pin, word: str) -> list[Address]:
    """The URL that was typed, since this machine may only reach that form, and then the pin's."""
    typed, stored = typed_address(project, word), stored_address(project, pin.source)
    return [stored] if typed.is_local or typed == stored else [typed, stored]


def is_at(project: Project, pin: Pin, word: str) -> bool:
    """Whether `word` is any form of the source's address."""
    typed, stored = typed_address(project, word), stored_address(project, pin.source)
    if typed.is_local and not stored.is_local and not word.startswith((".", "/")):
        return stored.place in (typed.place, place_on_a_server(word))  # as in example.com/a/b
    return stored.place.removesuffix(".git") == typed.place.removesuffix(".git")
