"""Chooses the result that leads a search for a name or a common question.

Sphinx ranks pages by their words, and words such as "hook", "try" and "log" are on most pages.
The search page puts these answers above Sphinx's own results.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from hookgen.schema.model import Event, Schema
from hookgen.targets.reference.api import API_PAGES, public_entries
from hookgen.targets.reference.support_cells import host_anchor
from hookgen.targets.site.search_topics import TOPICS
from hookgen.targets.site.search_words import search_words

# By page of the manual.
_COMMANDS = {
    "first-hook": "new",
    "recipes": "recipes",
    "team": "install docs",
    "upgrading": "uninstall",
    "adopt": "adopt",
    "sharing": "add update remove",
    "plugins": "pack",
    "troubleshooting": "check",
    "list-and-disable": "list disable enable allow",
    "log": "log",
    "testing": "try record replay",
    "cli": "events validate convert",
    "schema": "schema generate diff",
}
_LONGEST_SNIPPET = 280


@dataclass(frozen=True)
class Answer:
    link: str
    title: str
    snippet: str


@dataclass(frozen=True)
class _Section:
    link: str
    title: str
    heading: str
    text: str  # with its code blocks

    def answer(self, *words: str) -> Answer:
        """The snippet is the first paragraph with one of the words, or else such a line of code."""
        prose = re.sub(r"(?ms)^```.*?^```|^<!--.*?-->", "", self.text)
        parts = re.split(r"\n\n|\n(?=[|-])", prose)
        paragraphs = [part.strip() for part in parts if re.search(r"\w", part)]
        candidates = paragraphs + self.text.splitlines()
        fitting = [one for one in candidates if any(word in one for word in words)]
        return Answer(self.link, self.title, _snippet(next(iter(fitting + paragraphs), self.text)))


def search_key(query: str) -> str:
    """Letter case, punctuation and a plural don't count. `search.js` reads a query alike."""
    return re.sub(r"[^a-z0-9]", "", query.lower()).removesuffix("s")


def topic_keys() -> list[str]:
    """The keys that also count as part of a longer query. Names such as `add` are too common."""
    return sorted(
        {search_key(query) for queries in TOPICS.values() for query in queries.split(", ")}
    )


def search_answers(schema: Schema, pages: dict[str, str]) -> dict[str, list[Answer]]:
    """By search key. A name such as `allow` can have several answers."""
    answers: dict[str, dict[str, Answer]] = {}
    names = (*_of_commands(pages), *_of_hosts(schema), *_of_events(schema), *_in_the_api())
    for query, answer in (*_of_topics(pages), *names):
        answers.setdefault(search_key(query), {}).setdefault(answer.title, answer)
    return {key: list(by_title.values()) for key, by_title in answers.items() if key}


def _of_topics(pages: dict[str, str]) -> Iterator[tuple[str, Answer]]:
    for place, queries in TOPICS.items():
        name, _, anchor = place.partition("#")
        sections = _sections(f"manual/{name}.md", pages)
        fitting = (one for one in sections if not anchor or one.link.endswith(f"#{anchor}"))
        section = next(one for one in fitting if one.text.strip())
        yield from ((query, section.answer()) for query in queries.split(", "))


def _of_hosts(schema: Schema) -> Iterator[tuple[str, Answer]]:
    for host in schema.hosts.values():
        snippet = f"The events, answers, tools and config files of {host.title}."
        answer = Answer(f"reference/hosts/{host.name}.html", host.title, snippet)
        yield from ((query, answer) for query in (host.name, host.title))


def _of_commands(pages: dict[str, str]) -> Iterator[tuple[str, Answer]]:
    for name, commands in _COMMANDS.items():
        sections = _sections(f"manual/{name}.md", pages)
        for command in commands.split():
            words = (f"hookgen {command}", f"`{command}`", f"`{command} ")
            titled = (one for one in sections if command in re.findall(r"\w+", one.heading))
            naming = (one for word in words for one in sections if word in one.text)
            answer = next(iter([*titled, *naming]), sections[0]).answer(*words)
            yield from ((query, answer) for query in (command, f"hookgen {command}"))


def _of_events(schema: Schema) -> Iterator[tuple[str, Answer]]:
    for event in schema.events.values():
        for name in (event.name, event.decorator, event.input.name, event.output.name):
            yield name, _event_answer(event)
    for event in schema.events.values():
        answer = _event_answer(event)
        for host in schema.hosts_with(event):
            for form in host.wires[event.name].forms:
                snippet = f"{host.title} calls this event {form.name}. {answer.snippet}"
                yield form.name, Answer(f"{answer.link}#{host_anchor(host)}", event.name, snippet)
    for name, words in search_words(schema).items():
        answer = _event_answer(schema.events[name])
        for word in words:
            yield word, replace(answer, snippet=f"{answer.snippet} It has the field {word}.")


def _event_answer(event: Event) -> Answer:
    return Answer(f"reference/events/{event.name}.html", event.name, _snippet(event.description))


def _in_the_api() -> Iterator[tuple[str, Answer]]:
    for page, module in API_PAGES.items():
        for name, entry in public_entries(module).items():
            link = f"reference/{page}.html#{_anchor(name)}"
            answer = Answer(link, f"{module}.{name}", _snippet(entry.docstring))
            yield from ((query, answer) for query in (name, answer.title))
            for member in entry.members:
                title = f"{name}.{member.name}"
                link = f"reference/{page}.html#{_anchor(title)}"
                answer = Answer(link, title, _snippet(member.docstring))
                yield answer.title, answer
                if not member.is_plain_word:
                    yield member.name, answer


def _anchor(heading: str) -> str:
    """As Sphinx makes it."""
    return re.sub(r"[^a-z0-9]+", "-", heading.lower()).strip("-")


def _sections(page: str, pages: dict[str, str]) -> list[_Section]:
    """A comment in a code block is no heading."""
    text, address = pages[page], page.removesuffix(".md") + ".html"
    found = [one for one in re.finditer(r"(?ms)^```.*?^```|^#+ ([^\n]+)", text) if one[1]]
    ends = [*(one.start() for one in found[1:]), len(text)]
    page_title = _plain(found[0][1])
    sections = []
    for one, end in zip(found, ends, strict=True):
        heading = _plain(one[1])
        link, title = f"{address}#{_anchor(heading)}", f"{page_title} > {heading}"
        if one is found[0]:
            link, title = address, page_title
        sections.append(_Section(link, title, heading, text[one.end() : end]))
    return sections


def _plain(markdown: str) -> str:
    without_links = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", markdown)
    without_marks = re.sub(r"```\w*|`|\*\*|\\(?=[\W_])|</?a\b[^>]*>", "", without_links)
    return " ".join(without_marks.split()).strip("|- ")


def _snippet(markdown: str) -> str:
    text = _plain(markdown)
    is_short = len(text) <= _LONGEST_SNIPPET
    return text if is_short else text[:_LONGEST_SNIPPET].rpartition(" ")[0] + " ..."
