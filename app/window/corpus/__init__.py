"""Many books as one project: the library, the concordance and corpus export."""

from app.window.corpus.concordance import Concordance
from app.window.corpus.export import CorpusExport
from app.window.corpus.judging import Judging
from app.window.corpus.library import Library
from app.window.corpus.tagging import CorpusTagging
from app.window.feature import Feature

FEATURES: tuple[type[Feature], ...] = (Library, CorpusTagging, Concordance, Judging, CorpusExport)
