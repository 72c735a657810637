"""What the browser tests share."""

import sys
from pathlib import Path

from tests.server.rig import PIN

AXE = Path(sys.prefix) / "share" / "axe.min.js"


def sign_in(page, url, pin=PIN):
    """Without the dialog, for tests that are about something else."""
    token = page.request.get(f"{url}/api/token").json()["token"]
    assert page.request.post(f"{url}/api/sign-in", data={"pin": pin}, headers={"X-CSRFToken": token}).ok


def barriers(page):
    """What axe-core finds serious or worse on the page as it stands."""
    page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run()")["violations"]
    return [
        (each["id"], node["html"])
        for each in found
        for node in each["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
