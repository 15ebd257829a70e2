"""What a person does to a campaign's list. Each step checks what stands, and records events."""
