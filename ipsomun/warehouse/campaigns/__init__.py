"""Campaigns' events and sales, as several features read them."""
