"""The market's queries that several features share."""
