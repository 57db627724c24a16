"""JSON for the page. Workers encode their own answers, so that a large one never holds up the server."""

import json


def json_bytes(reply: object) -> bytes:
    return json.dumps(reply, separators=(",", ":")).encode()
