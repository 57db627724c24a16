"""What a page can ask for outside a room, with a module for each topic. Each holds its own jobs."""
