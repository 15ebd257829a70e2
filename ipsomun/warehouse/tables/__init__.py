"""Every table and view, declared once. A change here needs a new revision in `migrations/versions`."""
