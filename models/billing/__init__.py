"""What a call is billed by, and its account with the spending cap."""
