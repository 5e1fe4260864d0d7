"""Put a window together from its features. Their order is that of the menus' items."""

from app.window import analysis, corpus, emending, facsimile, review, team
from app.window.feature import Feature
from app.window.features.backing_up import BackingUp
from app.window.features.checking import Checking
from app.window.features.dictionaries import Dictionaries
from app.window.features.exporting import Exporting
from app.window.features.files import Files
from app.window.features.finding import Finding
from app.window.features.help import Help
from app.window.features.labelling import Labelling
from app.window.features.moving import Moving
from app.window.features.predicting import Predicting
from app.window.features.previewing import Previewing
from app.window.features.rereading import Rereading
from app.window.features.saving import Saving
from app.window.features.teaching import Teaching
from app.window.features.touring import Touring
from app.window.features.viewing import Viewing
from app.window.main_window import MainWindow

FEATURES: tuple[type[Feature], ...] = (
    *(Files, Exporting, Saving, BackingUp, Rereading, Labelling, Moving, Finding, Dictionaries, Checking),
    *(Predicting, Teaching, Viewing, Previewing),
    *(*emending.FEATURES, *review.FEATURES, *corpus.FEATURES, *team.FEATURES),
    *(*analysis.FEATURES, *facsimile.FEATURES, Touring, Help),
)


def new_window() -> MainWindow:
    return MainWindow(FEATURES)
