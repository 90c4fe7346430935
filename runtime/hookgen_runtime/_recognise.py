"""For the models that release 0.1.0 generated. A project's copies leave it out."""

from ._wire.dialect import event_of

__all__ = ["event_of"]
