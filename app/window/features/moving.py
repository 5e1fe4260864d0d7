"""Moving and selecting, and the line that says what is selected."""

from collections.abc import Callable, Iterable
from functools import partial

from app.operations import navigation
from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.panels.picker import Choice, Picker
from corpus_io.corrections import layers_of, span_at
from corpus_io.emendations.readings import corrections_in, reading_of, widened
from corpus_io.errors import UserError
from corpus_io.languages import name_of
from corpus_io.layer import LAYOUT, Layout
from corpus_io.runs import Origin
from corpus_io.writers.table import one_line

_ORIGINS = {Origin.BULK: "accepted in bulk", Origin.SOURCE: "from the file", Origin.CONFIRMED: "confirmed"}
_QUOTED_TOKENS = 12


class Moving(Feature):
    def commands(self) -> Iterable[Command]:
        def both_ways(unit: str) -> tuple[str, str]:
            return f"next {unit}", f"previous {unit}"

        moves: list[tuple[tuple[str, str], Callable[[int, bool], None], bool]] = [
            (both_ways("span"), self._by_span, True),
            (both_ways("word"), self._by_word, True),
            (both_ways("line"), lambda step, extend: self.view.move_by_lines(step, extend=extend), True),
            (both_ways("passage"), self._by_passage, False),
            (both_ways("screen"), self._by_screen, False),
            (("end of passage", "start of passage"), self._to_edge_of_passage, True),
            (("end of text", "start of text"), self._to_edge_of_text, False),
        ]
        for titles, move, can_select in moves:
            for title, step in zip(titles, (1, -1), strict=True):
                name = title.replace(" ", "-")
                yield self.command(name, title.capitalize(), "Go/Move", partial(move, step, False))
                if can_select:
                    yield self.command(
                        f"select-{name}", f"Select to {title}", "Go/Select", partial(move, step, True)
                    )
        yield self.command("select-passage", "Select passage", "Go/Select", self._select_passage)
        yield self.command("go-to-page", "Go to page…", "Go", self._go_to_page, self._has_pages, group=True)

    def _by_word(self, step: int, extend: bool) -> None:
        first, last = self.editor.selection
        if extend:
            self.editor.move_to(min(max(self.editor.token + step, 0), len(self.document) - 1), extend=True)
        elif last - first > 1:  # step into the selection, so that its edge words are one key away
            self.editor.move_to(first if step < 0 else last - 1)
        else:
            self.editor.move_to(navigation.next_word(self.document, first, step))

    def _by_span(self, step: int, extend: bool) -> None:
        editor = self.editor
        token = editor.token if extend else editor.selection[step > 0] - (step > 0)
        here = span_at(self.document, editor.layer, token)
        edge = (here[1] - 1 if step > 0 else here[0]) if here else token
        is_inside = here and (edge != token if extend else here != editor.selection and editor.span == here)
        if is_inside and step > 0:
            span = here
        else:
            span = navigation.next_span(self.document, editor.scheme, editor.layer, edge, step)
        if not span:
            raise UserError(f"There is no span {'after' if step > 0 else 'before'} this place.")
        if extend:
            editor.move_to(span[1] - 1 if step > 0 else span[0], extend=True)
        else:
            editor.select(*span)

    def _by_passage(self, step: int, _extend: bool) -> None:
        self.editor.move_to(navigation.next_passage(self.document, self.editor.selection[0], step))

    def _by_screen(self, step: int, _extend: bool) -> None:
        lines = step * self.view.lines_per_screen()
        self.view.scroll_by(lines * self.view.typography.line_height)
        self.view.move_by_lines(lines, extend=False)

    def _to_edge_of_passage(self, step: int, extend: bool) -> None:
        token = self.editor.token
        beyond = min(max(token + step, 0), len(self.document) - 1) if extend else token
        first, last = self.document.passage_at(beyond)
        self.editor.move_to(last - 1 if step > 0 else first, extend=extend)

    def _to_edge_of_text(self, step: int, _extend: bool) -> None:
        self.editor.move_to(len(self.document) - 1 if step > 0 else 0)

    def _select_passage(self) -> None:
        self.editor.select(*self.editor.passage)

    def _has_pages(self) -> bool:
        return self.has_document() and bool(self.document.pages)

    def _go_to_page(self) -> None:
        choices = [Choice(page.title, "", page) for page in self.document.pages]
        if page := Picker(self.window, "Go to page", choices).choose():
            self.editor.move_to(self.document.token_at(page.offset))

    def opened(self, editor: Editor) -> None:
        editor.moved.connect(lambda: self.window.status.describe(self._description()))
        editor.changed.connect(lambda: self.window.status.describe(self._description(), moved=False))
        self.window.status.describe(self._description())

    def closing(self) -> None:
        self.window.status.describe("")

    def _description(self) -> str:
        document, (first, last) = self.document, self.editor.selection
        quoted = one_line(reading_of(document, first, min(last, first + _QUOTED_TOKENS))[:200])
        parts = [f"“{quoted}{'…' if last - first > _QUOTED_TOKENS else ''}”" if quoted else "deleted"]
        for correction in corrections_in(document, *widened(document, first, first + 1)):
            parts.append(
                f"the source has “{one_line(document.text[correction.start : correction.end][:200])}”"
            )
        if document.layer(LAYOUT).name_at(first) == Layout.EXCLUDED:
            return f"{parts[0]}  ·  excluded from the entries"
        for name in layers_of(document):
            layer = document.layer(name)
            matrix = (
                "" if self.editor.is_dictionary else name_of(str(document.matrix_at(document.starts[first])))
            )
            title = self.editor.label(name, layer.name_at(first)).title or matrix or "no label"
            is_mixed = len(set(layer.label[first:last][document.is_word[first:last]][:1000].tolist())) > 1
            title = "several labels" if is_mixed else title
            origin = Origin(layer.origin[first:last].min())
            sure = f"predicted, {min(layer.confidence[first:last].min(), 0.99):.0%} sure"
            parts.append(f"{title} ({_ORIGINS.get(origin, sure)})" if origin else title)
        return "  ·  ".join(parts)
