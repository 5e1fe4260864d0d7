import zlib

from models.dictionary.batch import Book
from models.dictionary.context import Context
from models.dictionary.hashing import feature_matrix
from models.dictionary.lexicon import Lexicon
from models.dictionary.model_file import FORMAT
from models.dictionary.paper_features import BASELINE, paper_features
from models.dictionary.quick_features import joint_features, structure_features
from tests.models.dictionary.invented import document_of

INVENTED = "hortus, i, m. 1) der Garten (Baum-Garten) : in hortis ſuis, CIC. 2, 14. [vide κῆπος]"


def test_features_are_those_that_saved_models_were_trained_on():
    """A change here makes users' models worse without a word. It needs a new format, and the old one kept."""
    book = Book(document_of([{"text": INVENTED}]))
    batch = Context(book, book.entries)
    sets = (
        structure_features(batch, Lexicon(), batch.script),
        joint_features(batch, batch.script, batch.shape),
        paper_features(batch, batch.script, BASELINE),
    )
    checksums = [zlib.crc32(feature_matrix(features).astype("<u4").tobytes()) for features in sets]
    assert (FORMAT, checksums) == (1, [796524151, 2257822693, 849838400])
