"""How each app is played: what is said of it, and what is learned."""
