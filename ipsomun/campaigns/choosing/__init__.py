"""From applicants and invitations to a shortlist."""
