import json
import random
from pathlib import Path

import pytest

from corpus_io.document import Kind
from corpus_io.readers.jsonl import read_jsonl
from corpus_io.source import Source
from models.entries.guess import guess_kind
from tests.models.entries.invented import entries, opened, sentence, wrapped

CHANCE = random.Random(0)
PROSE = [" ".join(sentence(CHANCE) for _ in range(9)) for _ in range(600)]
PLAY = [f"{CHANCE.choice(['ANNA', 'BRUNO', 'CARLA'])}, f. {sentence(CHANCE)}" for _ in range(300)]
VERSE = [sentence(CHANCE) for _ in range(300)]
CASES = {
    "sorted": (entries(), Kind.DICTIONARY),
    "short": (entries(12), Kind.DICTIONARY),
    "shuffled": (CHANCE.sample(entries(), 100), Kind.DICTIONARY),
    "with a preface": (PROSE[:60] + entries(3000), Kind.DICTIONARY),
    "too short to tell": (entries(4), Kind.BOOK),
    "prose": (PROSE, Kind.BOOK),
    "prose with an index": (PROSE + entries(), Kind.BOOK),
    "play": (PLAY, Kind.BOOK),
    "verse": (VERSE, Kind.BOOK),
}


@pytest.mark.parametrize("case", CASES)
def test_plain_text_and_records(case):
    passages, kind = CASES[case]
    records = "\n".join(json.dumps({"text": passage}) for passage in passages)
    assert guess_kind(opened("\n\n".join(wrapped(passages)))) == kind
    assert guess_kind(read_jsonl(Source(Path("a.jsonl"), b""), records)) == kind


def test_a_dictionary_needs_no_separator():
    assert guess_kind(opened("\n".join(wrapped(entries())))) == Kind.DICTIONARY
