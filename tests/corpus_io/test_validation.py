import argparse
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from app.cli import validate as command
from corpus_io.dictionary.lex0 import write_lex0
from corpus_io.errors import UserError
from corpus_io.validation import schemas, validate
from corpus_io.validation.relax_ng import find_problems
from tests.corpus_io.dictionary.labelled import LEX0_SCHEMA, dictionary
from tests.shared_data import shared

GRAMMAR = """<grammar xmlns="http://relaxng.org/ns/structure/1.0">
<start><element name="body"><oneOrMore><choice>
<element name="p"><empty/></element>
<element name="entry"><attribute name="xml:id"/><optional><attribute name="target"/></optional>
<text/></element>
</choice></oneOrMore></element></start></grammar>"""


@pytest.fixture
def schema(tmp_path):
    (tmp_path / "tei_all.rng").write_text(GRAMMAR)
    return tmp_path / "tei_all.rng"


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(schemas, "user_folder", lambda: tmp_path / "user")
    return tmp_path / "user"


@pytest.fixture
def server(tmp_path, monkeypatch):
    """The address of a local server for `tmp_path`."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def test_every_faulty_entry_of_a_lex0_file_is_named_with_its_line():
    xml = write_lex0(dictionary(*(f"{{formlem {word}}} {{def {word}{word}}}" for word in "abcd")))
    assert validate(xml, shared(LEX0_SCHEMA)) == []
    xml = xml.replace(b"<def>bb", b"<def><lb/>bb").replace(b"<def>dd", b'<def wrong="1">dd')
    problems = validate(xml, shared(LEX0_SCHEMA))
    assert [problem.entry_id for problem in problems] == ["b", "d"]
    assert b"<lb/>" in xml.splitlines()[problems[0].line - 1]


@pytest.mark.parametrize(
    ("content", "entry_id", "words"),
    [
        ('<entry xml:id="a" target="#b"/>', "a", '"#b"'),
        ('<entry xml:id="a"/><entry xml:id="a"/>', "a", "twice"),
        ('<head/><entry xml:id="a"/>', "", "head"),
        ('<entry xml:id="a"/>loose', "a", "text"),
        ("<entry>", "", "Malformed"),
    ],
)
def test_faults_outside_the_grammar_or_the_entries_are_found(schema, content, entry_id, words):
    [problem] = find_problems(f"<body>\n{content}</body>".encode(), schema)
    assert problem.entry_id == entry_id
    assert words in problem.message


def test_a_missing_unusable_or_slow_schema_gives_a_message(schema):
    with pytest.raises(UserError, match="stopped after 0 s"):
        validate(b"<body/>", schema, time_limit=0)
    schema.write_text("<html/>")
    with pytest.raises(UserError, match="not a RELAX NG schema"):
        validate(b"<body/>", schema)
    with pytest.raises(UserError, match="cannot be read"):
        validate(b"<body/>", schema.with_name("absent.rng"))


def test_a_download_is_found_afterwards(schema, server):
    wanted = schemas.LEX0._replace(address=f"{server}/{schema.name}")
    assert schemas.find_schema(wanted) is None
    assert schemas.download_schema(wanted) == schemas.find_schema(wanted)
    assert schemas.find_schema(wanted).read_text() == GRAMMAR


@pytest.mark.parametrize(("name", "cause"), [("absent.rng", "404"), ("", "whole RELAX NG schema")])
def test_a_failed_download_saves_nothing(server, user_folder, name, cause):
    with pytest.raises(UserError, match=cause):
        schemas.download_schema(schemas.LEX0._replace(address=f"{server}/{name}"))
    assert not user_folder.exists()


def run(*arguments):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    return command.run(parser.parse_args(map(str, arguments)))


def test_the_command_lists_problems_and_fails(schema, tmp_path, capsys):
    path = tmp_path / "export.xml"
    path.write_text('<body><entry xml:id="a"/>\n<entry xml:id="b"><lb/></entry></body>')
    assert run(path, "--schema", tmp_path) == 1
    assert "export.xml, line 2, entry b: " in capsys.readouterr().out
    path.write_text('<body><entry xml:id="a"/></body>')
    assert run(path, "--schema", schema) == 0
    with pytest.raises(UserError, match="--download"):
        run(path)
