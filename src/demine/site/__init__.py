"""The host that runs the application inside a browser, under Pyodide, with no server."""
