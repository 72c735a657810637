"""A real table, loop and app, with text in place of photos."""

import threading
from contextlib import contextmanager

from tableside.devices.pictures import decode_picture
from tableside.poker.games import find_game
from tableside.referee.table import Table
from tableside.server.app import create_app
from tableside.server.listen import listen
from tableside.server.loop import TableLoop
from tests.server.scenes import scene

GAMES = [find_game(name) for name in ("holdem", "omaha", "omaha8", "bigo", "bigo8")]
BOARD = "Kd 4c 4h 9s 2d"


def photo(board, *hands):
    return "|".join(["cards", board, *hands]).encode()


def read_photo(file, name):
    """Reads what `photo` wrote. Anything else meets the real decoder, and has no cards if it passes."""
    if file.read(6) == b"cards|":
        return scene(*file.read().decode().split("|"))
    file.seek(0)
    decode_picture(file, name)
    return scene()


class Rig:
    def __init__(self, game="holdem", plan=None, read_photo=read_photo):
        self.loop = TableLoop(Table(find_game(game), plan), GAMES)
        self.app = create_app(self.loop, read_photo=read_photo, host="127.0.0.1")
        self._seconds = 0

    @property
    def state(self):
        """Once all that is queued has been done."""
        return self.do(lambda _: False)

    def do(self, work):
        return self.loop.change(work).state

    def see(self, board="", *hands, after=1):
        self._seconds += after
        self.loop.observe(scene(board, *hands, at=self._seconds))
        return self.state

    def deal(self, board, *hands):
        """A whole hand, street by street, with the players' cards face down until the end."""
        down = [" ".join("XX" for _ in hand.split()) for hand in hands]
        for dealt in (0, 3, 4, 5):
            self.see(" ".join(board.split()[:dealt]), *down)
        return self.see(board, *hands)

    @contextmanager
    def served(self, port=0):
        listener = listen(self.app, "127.0.0.1", port)
        self.port, self.url = listener.port, f"http://127.0.0.1:{listener.port}"
        thread = threading.Thread(target=listener.run)
        thread.start()
        try:
            yield self
        finally:
            listener.close()
            thread.join()
            self.loop.close()


class Host:
    """Flask's test client, with a token, acting on the hand that is on show unless told otherwise."""

    def __init__(self, rig):
        self.rig, self.client = rig, rig.app.test_client()
        self.headers = {"X-CSRFToken": self.client.get("/api/token").json["token"]}

    def post(self, path, **options):
        return self.client.post(path, headers=self.headers, **options)

    def act(self, action, **fields):
        return self.post("/api/actions", json={"action": action, "hand": self.rig.state["hand"], **fields})

    def upload(self, data, **query):
        return self.post("/api/photo", data=data, query_string={"hand": self.rig.state["hand"], **query})
