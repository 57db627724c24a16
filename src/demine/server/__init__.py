"""The host that serves the page over HTTP, and its rooms over a WebSocket."""
