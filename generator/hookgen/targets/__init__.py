"""What is printed from the schema. No target imports the models, so they can always be rebuilt."""
