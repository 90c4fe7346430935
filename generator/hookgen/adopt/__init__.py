"""Adoption: a hook that was written for one host runs, unmodified, on every chosen host.

`survey` chooses the entries to adopt, `config_edits` moves them to records and back, `hooks` reads
the records, `portability` says what another host can't do for a hook, and `profiles` prints the
tables with which the runtime plays the original host.
"""
