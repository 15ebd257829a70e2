"""Korean for the messages that steps write in English."""
