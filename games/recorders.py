"""Each game's recorder. Only `record` loads them."""

from scorepad.games.chinese.game import ChinesePoker
from scorepad.games.chinese.recorder import RowRecorder
from scorepad.games.open_face.game import OpenFace
from scorepad.games.open_face.recorder import OpenFaceRecorder
from scorepad.games.recorder import Recorder
from scorepad.games.telesina.game import Telesina
from scorepad.games.telesina.recorder import TelesinaRecorder

RECORDERS: dict[str, Recorder] = {
    ChinesePoker.name: RowRecorder(ChinesePoker()),
    Telesina.name: TelesinaRecorder(Telesina()),
    OpenFace.name: OpenFaceRecorder(OpenFace()),
}
