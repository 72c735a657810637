"""How much the server takes. docs/api.md states the same numbers."""

PHOTO_PATH = "/api/photo"
STANDINGS_PATH = "/api/season/import"
BACKUP_PATH = "/api/backup"
CHIPS_PATH = "/api/chips/photo"
FRAME_PATH = "/api/phone/frame"
BODY_BYTES = 16 * 2**10
# The routes that take a file as their body, each with what it is called and its limit in megabytes.
UPLOADS = {
    PHOTO_PATH: ("photo", 30),
    CHIPS_PATH: ("photo", 30),
    STANDINGS_PATH: ("spreadsheet", 1),
    BACKUP_PATH: ("backup", 64),
    FRAME_PATH: ("frame", 8),
}

WRITES_A_MINUTE = 300
FRAMES_A_MINUTE = 600
PIN_TRIES = (5, 20)  # Wrong ones, from one device and from all.
PIN_MINUTES = 10
SIGNED_IN_DAYS = 180

# A stream holds a thread.
THREADS = 80
STREAMS = 48


def most_bytes(path: str) -> int:
    return UPLOADS[path][1] * 2**20 if path in UPLOADS else BODY_BYTES


def too_large(path: str) -> str:
    if path in UPLOADS:
        return "The {} is over the limit of {} MB. Send a smaller one.".format(*UPLOADS[path])
    return f"The request is over the limit of {BODY_BYTES // 2**10} KB."
