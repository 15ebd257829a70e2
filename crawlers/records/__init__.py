"""Typed records. A field has the name of the warehouse column that stores it; None means unknown."""
