"""The browser front end: a server, and the page that it serves."""
