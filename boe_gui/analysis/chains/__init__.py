"""One chain looked at closely: its name, its mentions in context and its weakest cuts."""
