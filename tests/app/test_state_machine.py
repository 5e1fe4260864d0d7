"""Every kind of edit, with undo, redo, reopening and merging, against a model that knows only characters.

The model of a document is a dict from (layer, offset) to (label, origin), and of undo a stack of those.
The dictionary is invented.
"""

import shutil
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from app.operations.exporting import ExportOptions, Format, render
from app.operations.session import Session
from app.operations.tagging import apply_prediction
from app.operations.team_merging import apply_merge, merge, read_copy
from corpus_io import corrections, readers
from corpus_io.dictionary.grouping import regrouping
from corpus_io.edit import Edit
from corpus_io.emendations import edits as emending
from corpus_io.errors import UserError
from corpus_io.layer import PASSAGE_KINDS
from corpus_io.runs import Origin, Runs, Span
from corpus_io.scheme import scheme_of
from corpus_io.team import notes
from corpus_io.team.conflicts import conflicts_in_text, open_conflicts, settle
from corpus_io.team.schemes import adopt, with_label, without_label

TEXT = "Abend, veſper aqua.\n\nAcker Feld-\nweg aqua ager\n"
LABELS = {"structure": ["def", "note", "hint", ""], "language": ["la", "fr", ""]}
SETTINGS = ("chosen_matrix", "header", "markers")
UNDECIDED = ("", Origin.NONE)
places, lengths = st.integers(0, 11), st.integers(1, 3)
people, layers = st.sampled_from([0, 1]), st.sampled_from(["structure", "structure", "language"])


def first_name(label):
    """Renaming only ever adds a "2", and only hint is ever merged, into note."""
    name = label.rstrip("2")
    return "note" if name == "hint" else name


def cell(layer, label, origin, is_first):
    if origin <= Origin.PREDICTED:
        return UNDECIDED
    if layer == "layout" and label in PASSAGE_KINDS and not is_first:
        return "", origin
    return first_name(label) if layer == "structure" else label, origin


def seen(document):
    """The document in the model's terms."""
    state = {("setting", key): document.settings.get(key) or None for key in SETTINGS}
    for name in ("structure", "language", "layout", "grouping", "emendation", "note"):
        layer = document.layers.get(name)
        for token, (start, end) in enumerate(
            zip(document.starts.tolist(), document.ends.tolist(), strict=True)
        ):
            label, origin = (layer.name_at(token), int(layer.origin[token])) if layer else UNDECIDED
            state |= {(name, at): cell(name, label, origin, at == start) for at in range(start, end)}
    return state


def exact_spans(document):
    """Those that people have decided, with their own names and edges."""
    decided = document.copy()
    for layer in map(decided.layer, LABELS):
        layer.label[layer.origin <= Origin.PREDICTED] = 0
    return [span[:4] for name in LABELS for span in decided.spans(name)]


def written(state, edit):
    state = state | {
        ("setting", key): value or None for key, value in edit.settings_after.items() if key in SETTINGS
    }
    for runs in edit.after:
        for start, end, label, origin, *_ in runs:
            keys = [(runs.layer, at) for at in range(start, end) if (runs.layer, at) in state]
            state |= {key: cell(runs.layer, label, origin, key[1] == start) for key in keys}
    return state


def three_way(layer, base, mine, theirs):
    """None where a person has to decide."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    if layer == "setting":
        return None
    if mine[1] != theirs[1]:
        return max(mine, theirs, key=lambda each: each[1])
    return UNDECIDED if mine[1] == Origin.BULK else None


@dataclass
class Worker:
    session: Session
    state: dict
    base: dict | None = None  # for the editor: the other copy as she last saw it
    past: list = field(default_factory=list)
    future: list = field(default_factory=list)
    floor: int = 0  # steps that she may not undo, since the model lets only one side undo what is shared

    @property
    def moment(self):
        return self.state, self.base, exact_spans(self.session.document)


class Team(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        (self.folder / "d.txt").write_text(TEXT, "utf-8")
        session = Session(readers.read(self.folder / "d.txt"))
        session.apply(
            Edit.planned("Treat as a dictionary", session.document, settings={"kind": "dictionary"})
        )
        session.save()
        self.workers = [Worker(session, seen(session.document))]
        self.copy(editor_may_undo=False)

    def teardown(self):
        for worker in self.workers:
            assert render(worker.session.document, ExportOptions(Format.JSONL)).data
            worker.session.close()
        shutil.rmtree(self.folder)

    def do(self, who, plan, place=0, length=1):
        """Returns the tokens' characters, unless the edit was refused."""
        worker = self.workers[who]
        worker.session.project.database.rows("PRAGMA synchronous = OFF")  # only for speed
        document = worker.session.document
        first = place % len(document)
        last = min(first + length, len(document))
        characters, before = range(*document.extent(first, last)), worker.moment
        try:
            edit = plan(document, first, last)
        except UserError:
            return ()
        assert seen(document) == worker.state, "planning must change nothing"
        worker.session.apply(edit)
        worker.session.save()
        worker.past.append(before)
        worker.state, worker.future = written(worker.state, edit), []
        return [at for at in characters if ("layout", at) in worker.state]

    @rule(who=people, layer=layers, place=places, length=lengths, choice=st.integers(0, 3))
    def label(self, who, layer, place, length, choice):
        wish = LABELS[layer][choice % len(LABELS[layer])]
        labels = scheme_of(self.workers[who].session.document).of_layer(layer)
        name = next((each.name for each in labels if wish in (each.name, *each.formerly)), wish)
        done = self.do(who, lambda d, a, b: corrections.label(d, layer, a, b, name), place, length)
        assert {self.workers[who].state[layer, at] for at in done} == {(first_name(name), Origin.CONFIRMED)}

    @rule(place=places, length=lengths, layer=layers, kind=st.integers(0, 2), merging=st.booleans())
    def disagree(self, place, length, layer, kind, merging):
        """Left to chance, the two would seldom meet."""
        for who in (0, 1):
            if kind == 0:
                self.label(who, layer, place + who, length, who)
            elif kind == 1:
                self.correct_text(who, place, length + who, ("in sel", "aqua")[who], 0)
            else:
                self.correct_labels(who, layer, place, length, (8, 1)[who])
        if merging:
            self.merge()

    @rule(who=people, layer=layers, place=places, length=lengths, kind=st.integers(0, 12))
    def correct_labels(self, who, layer, place, length, kind):
        def resize(document, first, last):
            span = corrections.span_at(document, layer, first) or (first, last)
            return corrections.resize(document, layer, span, (span[0] + place % 3 - 1, span[1] + length - 2))

        plans = [
            lambda d, a, b: corrections.confirm(d, layer, a, b),
            lambda d, a, b: corrections.confirm_passage(d, *d.passage_at(a)),
            lambda d, a, b: corrections.accept_all(d),
            resize,
            lambda d, a, b: corrections.split_span(d, layer, a),
            lambda d, a, b: corrections.join_with_next(d, layer, a),
            lambda d, a, b: corrections.split_token(d, int(d.starts[a]) + length),
            lambda d, a, b: corrections.apply_everywhere(d, layer, a, b),
            lambda d, a, b: corrections.start_entry(d, a),
            lambda d, a, b: corrections.join_entry_to_previous(d, a),
            corrections.toggle_exclusion,
            lambda d, a, b: Edit.planned("Regroup", d, [regrouping(d, a)]),
            lambda d, a, b: notes.add_note(d, a, "", "Look") if length > 1 else notes.remove_note(d, a),
        ]
        self.do(who, plans[kind], place, length)

    @rule(
        who=people,
        place=places,
        length=lengths,
        typed=st.sampled_from(["aqua", "in sel", "", "a, b"]),
        kind=st.integers(0, 3),
    )
    def correct_text(self, who, place, length, typed, kind):
        plans = [
            lambda d, a, b: emending.correct(d, a, b, typed),
            lambda d, a, b: emending.insert(d, a, typed or "et"),
            emending.keep_hyphen,
            lambda d, a, b: emending.restore(d, [emending.editable(d, a, b)]),
        ]
        self.do(who, plans[kind], place, length)

    @rule(who=people, key=st.sampled_from(SETTINGS), choice=st.integers(0, 2))
    def change_setting(self, who, key, choice):
        values = {
            "chosen_matrix": ["de", "nl", None],
            "header": [{"title": "One"}, {"title": "Two"}, None],
            "markers": [[{"meaning": "lb", "open": "|", "close": ""}], [], None],
        }
        self.do(who, lambda d, *_: Edit.planned("Set", d, settings={key: values[key][choice]}))

    @rule(who=people, merging=st.booleans())
    def change_scheme(self, who, merging):
        document = self.workers[who].session.document
        scheme = scheme_of(document)
        old = scheme.find("structure", "hint")
        if merging and old:
            changed = without_label(scheme, old, scheme.find("structure", "note"))
        else:
            old = next(label for label in scheme.labels if first_name(label.name) == "def")
            changed = with_label(scheme, old, replace(old, name=f"{old.name}2"))
        self.do(who, lambda d, *_: adopt(d, changed, "Change the scheme"))
        assert not document.layer("structure").has([old.name]).any()
        assert not scheme_of(document).find("structure", old.name)

    @rule(who=people, layer=layers, start=st.integers(0, len(TEXT) - 2), choice=st.integers(0, 2))
    def predict(self, who, layer, start, choice):
        guess = Span(start, min(start + 17, len(TEXT)), LABELS[layer][choice], Origin.PREDICTED, 0.8)
        apply_prediction(self.workers[who].session.document, Runs.from_spans(layer, [guess]))

    @rule(who=people, back=st.sampled_from([True, True, False]), count=st.integers(1, 2))
    def undo_or_redo(self, who, back, count):
        worker = self.workers[who]
        origin, target = (worker.past, worker.future) if back else (worker.future, worker.past)
        for _ in range(min(count, len(origin) - worker.floor * back)):
            target.append(worker.moment)
            worker.session.undo() if back else worker.session.redo()
            worker.state, base, spans = origin.pop()
            worker.base = base or worker.base
            assert exact_spans(worker.session.document) == spans

    @rule(who=people)
    def reopen(self, who):
        worker = self.workers[who]
        spans = exact_spans(worker.session.document)
        worker.session.close()
        worker.session = Session.open(worker.session.project.path)
        assert exact_spans(worker.session.document) == spans

    @precondition(lambda self: len(self.workers[0].past) > self.copied_at + 2)
    @rule(editor_may_undo=st.booleans())
    def copy(self, editor_may_undo):
        editor = self.workers[0]
        for old in self.workers[1:]:
            old.session.close()
        shutil.copy(editor.session.project.path, self.folder / "copy.antiqua")
        editor.past, editor.base, editor.future = [(s, None, e) for s, _, e in editor.past], editor.state, []
        other = Worker(Session.open(self.folder / "copy.antiqua"), editor.state, past=list(editor.past))
        self.workers, self.copied_at, self.editor_may_undo = (
            [editor, other],
            len(editor.past),
            editor_may_undo,
        )
        editor.floor, other.floor = (0, self.copied_at) if editor_may_undo else (self.copied_at, 0)

    @rule()
    def merge(self):
        editor, other = self.workers
        before, were_open = (
            editor.moment,
            [each[:2] for w in self.workers for each in conflicts_in_text(w.session.document)],
        )
        merged = merge(read_copy(editor.session.project.path), [read_copy(other.session.project.path)])
        if merged.has_news:
            apply_merge(editor.session, merged)
            editor.past.append(before)
            editor.future = []
        document = editor.session.document
        found, conflicts = seen(document), open_conflicts(document)
        in_dispute = {(layer, at) for each in conflicts for layer in each.layers for at in range(*each[:2])}
        in_dispute |= {("setting", each.setting) for each in conflicts}
        for key, mine in editor.state.items():
            if any(start <= key[1] < end for start, end in were_open if key[0] != "setting"):
                continue
            expected = three_way(key[0], editor.base[key], mine, other.state[key])
            if key in in_dispute:
                assert key[0] == "setting" or found[key] == UNDECIDED
            elif key[0] == "note" and not expected:
                assert found[key][0] == "Look"
            else:
                assert found[key] == expected, key
        for start, end, *_ in conflicts_in_text(document):
            is_old = any(a < end and start < b for a, b in were_open)
            assert is_old or any(
                min(editor.state[layer, at][1], other.state[layer, at][1]) >= Origin.SOURCE
                for layer, at in in_dispute
                if layer != "setting" and start <= at < end and (layer, at) in found
            )
        editor.state, editor.base = found, other.state
        if self.editor_may_undo:
            other.floor, other.future = len(other.past), []

    @rule(who=people, place=places, choice=st.integers(0, 2))
    def settle(self, who, place, choice):
        document = self.workers[who].session.document
        if conflicts := open_conflicts(document):
            conflict = conflicts[place % len(conflicts)]
            self.do(who, lambda d, *_: settle(d, conflict, [*conflict.versions, None][choice]))
            assert open_conflicts(document) == [each for each in conflicts if each != conflict]

    @invariant()
    def documents_are_as_the_model_says(self):
        for worker in self.workers:
            found = seen(worker.session.document)
            assert {key: value for key, value in found.items() if value != worker.state[key]} == {}


TestTeam = Team.TestCase
TestTeam.settings = settings(max_examples=25, stateful_step_count=30)
