"""Recording play for replay. It is off at every start."""

from tableside.app.camera.setting_up import SettingUp
from tableside.app.camera.stills import LiveCamera, Stills
from tableside.app.loop import Snapshot, TableLoop
from tableside.devices.frames import Frame
from tableside.devices.recording.recorder import Recorder
from tableside.devices.recording.recordings import RecordingInfo, SeatInfo
from tableside.referee.table.table import Table


class Recordings:
    def __init__(self, loop: TableLoop, camera: LiveCamera, stills: Stills, setting_up: SettingUp) -> None:
        self.recorder = Recorder(loop.store.folder / "recordings", self._on_stop)
        self.stopped = ""  # Why the last one stopped by itself.
        self._loop, self._stills, self._setting_up = loop, stills, setting_up
        self._info = RecordingInfo()
        loop.on_change(self._note_marks)
        camera.subscribe(self._take)

    def switch(self, *, on: bool) -> Snapshot:
        if on:
            self._stills.frame()
            self.recorder.start()
        else:
            self.recorder.stop()
        self.stopped = ""
        return self._loop.change(lambda _: True)

    def _take(self, frame: Frame) -> None:
        if not self._setting_up.is_looking_away:
            self.recorder.take(frame, self._info)

    def _on_stop(self, why: str) -> None:
        self.stopped = why
        self._loop.notify(why)

    def _note_marks(self, table: Table) -> None:
        marks, game = table.camera.marks, table.play.opened.game.name
        seats = tuple(SeatInfo.model_construct(name=seat.name, at=seat.at) for seat in marks.seats)
        self._info = RecordingInfo.model_construct(
            game=game, board=marks.board, burn=marks.burn, seats=seats, **table.play.opened.prices.as_typed()
        )
