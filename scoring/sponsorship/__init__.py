"""Whether a post was paid for, whether it says so properly, and how paid posts read."""
