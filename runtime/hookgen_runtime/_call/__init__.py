"""One event on its way through the handlers: models, dispatch and the failure policy."""
