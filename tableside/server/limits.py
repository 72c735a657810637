"""How much the server takes. docs/dashboard.md states the same numbers."""

PHOTO_PATH = "/api/photo"
PHOTO_MEGABYTES = 30
PHOTO_BYTES = PHOTO_MEGABYTES * 2**20
BODY_BYTES = 16 * 2**10
WRITES_A_MINUTE = 300

# Each stream holds a thread, so some threads must be left for pages.
THREADS = 48
STREAMS = 36


def most_bytes(path: str) -> int:
    return PHOTO_BYTES if path == PHOTO_PATH else BODY_BYTES


def too_large(path: str) -> str:
    if path == PHOTO_PATH:
        return f"The photo is over the limit of {PHOTO_MEGABYTES} MB. Send a smaller one."
    return f"The request is over the limit of {BODY_BYTES // 2**10} KB."
