import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_io.tokens import fold, tokenise


def strings(text):
    starts, ends, _ = tokenise(text)
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("l'ami, 12a.", ["l", "'", "ami", ",", "12a", "."]),
        ("u\u0364ber α\u0313ρχη\u0301", ["u\u0364ber", "α\u0313ρχη\u0301"]),
        ("Frucht-\nbarkeit Bü¬\r\ncher", ["Frucht-\nbarkeit", "Bü¬\r\ncher"]),
        ("Ober-Amt 3-\n4 a -\nb", ["Ober", "-", "Amt", "3", "-", "4", "a", "-", "b"]),
        ("𝔄 sagt", ["𝔄", "sagt"]),
        (" \n", []),
    ],
)
def test_tokens(text, tokens):
    assert strings(text) == tokens


@given(st.text(st.sampled_from("ab1 \n-.\u0364𝔄ſ") | st.characters(exclude_characters="\u200b\ufeff")))
def test_tokens_hold_every_visible_character_once(text):
    assert "".join("".join(strings(text)).split()) == "".join(text.split())


def test_folding_gives_modern_letters():
    assert fold("Kuͤn-\nſte") == "Künste"
