"""Say in plain words why something was chosen, and what an audit found."""

from app.window.editor import Editor
from corpus_io.corrections import layers_of
from corpus_io.languages import name_of
from corpus_io.writers.table import one_line
from models.review.audit import Result
from models.review.queue import Item, Reason
from models.review.sampling import Estimate

_QUOTED_CHARACTERS = 30
_EXPLANATIONS = {
    Reason.DOUBT: "{words} may be {rival}, not {label}. {key} flips it.",
    Reason.UNCHECKED: "{words} is probably {label}, but nobody has checked it.",
    Reason.MISSED: "{words} may be a missed span of {rival}. {key} marks it; confirming keeps it {label}.",
    Reason.TWO_WAYS: "{words} is {label} here, but {rival} in {places}.",
    Reason.SLIP: "{words} was checked as {label} here, but as {rival} in {places}.",
    Reason.MAY_START: "A new entry may start at {words}.",
    Reason.MAY_NOT_START: "{words} may belong to the entry before.",
}


def label_title(editor: Editor, layer: str, name: str) -> str:
    matrix = "" if editor.is_dictionary else name_of(str(editor.document.matrix_at(editor.caret)))
    return editor.label(layer, name).title or matrix or "unlabelled"


def explanation(editor: Editor, item: Item, flipping_key: str) -> str:
    layer, text = layers_of(editor.document)[0], one_line(editor.document.text[slice(*item.focus)])
    lacks_rival = item.rival is None and item.reason in (Reason.DOUBT, Reason.MISSED)
    return _EXPLANATIONS[Reason.UNCHECKED if lacks_rival else item.reason].format(
        words=f"“{text[:_QUOTED_CHARACTERS]}{'…' if len(text) > _QUOTED_CHARACTERS else ''}”",
        label=label_title(editor, layer, item.label),
        rival=label_title(editor, layer, item.rival or ""),
        places=f"{item.places:,} other places" if item.places > 1 else "one other place",
        key=flipping_key,
    )


def _percent(share: float) -> str:
    return f"{float(f'{100 * share:.2g}'):g}%"


def _with_interval(estimate: Estimate) -> str:
    if estimate.low == estimate.high:  # the sample was the whole text
        return _percent(estimate.value)
    return f"{_percent(estimate.value)} (between {_percent(estimate.low)} and {_percent(estimate.high)})"


def findings(result: Result) -> str:
    count = result.wrong.value * result.words
    lines = [f"Words still wrong: {_with_interval(result.wrong)}, about {float(f'{count:.2g}'):,.0f} in all."]
    if result.missed:
        lines.append(f"Spans missed: {_with_interval(result.missed)}.")
    return "\n".join(lines)


def basis(result: Result) -> str:
    return (
        f"From {result.stretches:,} random stretches, drawn when "
        f"{_percent(result.checked_words / result.words)} of the words had been checked. "
        "Your corrections since then are not deducted. "
        "An audit's range holds the true figure about 19 times in 20."
    )
