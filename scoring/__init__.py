"""Tables in, tables out. Reads nothing but its model files."""
