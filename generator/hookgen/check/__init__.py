"""Answers "why doesn't my hook fire?"."""
