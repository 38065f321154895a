"""The Events workspace: a table, a timeline, and the chosen event with its evidence."""
