"""The seeded decisions about a user: who they are, their traits, sessions and questions."""
