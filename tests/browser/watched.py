"""A served table whose camera says what the test tells it to."""

from tests.referee.watched import ScriptedFollower, Watched


class Served(Watched):
    """Ann has the button, and blinds are 5 and 10."""

    def __init__(self, rig, mode):
        super().__init__()
        self.rig = rig
        rig.night(*self.names, mode=mode)
        rig.loop.set_camera("live")
        self.table = rig.loop.ask(lambda table: table)
        self.chips = self.table.night.log.night.chips
        self.follower = self.table.camera._follower = ScriptedFollower()

    def tell(self, *events):
        self.rig.do(lambda _: Watched.tell(self, *events))
        return self
