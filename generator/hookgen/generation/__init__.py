"""Prints the models and the reference. It imports neither of the packages that hooks use."""
