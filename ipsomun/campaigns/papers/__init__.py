"""What a campaign hands to others: bloggers, the courier, the accountant and the client."""
