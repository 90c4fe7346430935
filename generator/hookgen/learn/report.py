"""What a person is told beside the overlay."""

from dataclasses import dataclass, field


@dataclass
class Report:
    additions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # what was left out, or needs a person

    def add(self, text: str) -> None:
        self.additions.append(text)

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)
