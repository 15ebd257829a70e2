"""Reading each new text and image once, and people's corrections of that."""
