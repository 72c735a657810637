"""Each thing that a person can do, as a plain call."""

from tableside.app.backups.archive import Archive
from tableside.app.backups.schedule import BackupSchedule
from tableside.app.camera.calibration import Calibration
from tableside.app.camera.deck import DeckChecker
from tableside.app.camera.recordings import Recordings
from tableside.app.camera.setting_up import SettingUp
from tableside.app.camera.sources import Sources
from tableside.app.camera.stills import LiveCamera, ReadPicture, Stills
from tableside.app.chips.photos import ChipPhotos
from tableside.app.chips.table_set import TableSet
from tableside.app.history.corrections import Corrections
from tableside.app.history.history import History
from tableside.app.inputs import HOST, Caller
from tableside.app.loop import Snapshot, TableLoop
from tableside.app.night.tonight import Tonight
from tableside.app.rules import Rules
from tableside.app.season.season import Season
from tableside.app.table import actions
from tableside.app.table.photos import Photos, ReadPhoto


class App:
    """Any thread may call it. Making one starts the tournament clock and the backups."""

    def __init__(self, loop: TableLoop, camera: LiveCamera, read_photo: ReadPhoto, read_picture: ReadPicture) -> None:
        self.loop = loop
        self.photos = Photos(loop, read_photo)
        self.night = Tonight(loop)
        self.history = History(loop)
        self.corrections = Corrections(loop, self.history)
        self.season = Season(loop)
        self.rules = Rules(loop)
        self.backups = BackupSchedule(loop)
        self.archive = Archive(loop)
        self.stills = Stills(camera, read_picture)
        self.chip_set = TableSet(loop, self.stills)
        self.chip_photos = ChipPhotos(loop, self.chip_set, self.photos)
        self.setting_up = SettingUp(loop)
        self.sources = Sources(loop, camera, self.setting_up)
        self.calibration = Calibration(loop, camera, self.stills, self.setting_up)
        self.deck = DeckChecker(loop, self.stills, self.setting_up)
        self.recordings = Recordings(loop, camera, self.stills, self.setting_up)

    def act(self, action: actions.Action, who: Caller = HOST) -> Snapshot:
        """On the hand on show."""
        return actions.perform(self.loop, action, who)
