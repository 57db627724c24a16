"""The application. It takes messages and gives messages, and a host gives it all else that it needs."""
