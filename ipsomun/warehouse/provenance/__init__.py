"""Which import or crawl each fact and product came from, so that an import can be taken back."""
