"""What only some calls need. Each module is imported when it is first used."""
