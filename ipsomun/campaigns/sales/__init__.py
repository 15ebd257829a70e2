"""What a campaign brought back."""
