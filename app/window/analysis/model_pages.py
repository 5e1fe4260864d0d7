"""The words, tables and charts of the model panel."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from app.operations import evaluating
from app.operations.pace import PAPER_BY_HAND, PAPER_CORRECTING, PAUSE, Pace
from app.operations.table import Table
from app.window.analysis.job import Job
from app.window.analysis.page import Page
from app.window.panels.chart_drawing import Plot, Series, Style
from corpus_io.layer import LANGUAGE, STRUCTURE
from models.dictionary.evaluation import AblationRow, Accuracy, CurvePoint, LayerResult

_MISTAKES_CHARTED = 5


def _scores_plot(result: LayerResult) -> Plot:
    scores = result.scores
    series = [
        Series("Precision", [score.precision for score in scores]),
        Series("Recall", [score.recall for score in scores]),
        Series("F1", [score.f1 for score in scores]),
    ]
    return Plot([score.label for score in scores], series, Style.BARS, "Label", percent=True)


def _mistakes_plot(result: LayerResult) -> Plot:
    labels = [score.label for score in result.scores]
    mistakes = {
        f"{true}→{predicted}": count
        for true, row in zip(labels, result.confusion, strict=True)
        for predicted, count in zip(labels, row, strict=True)
        if count and true != predicted
    }
    names = sorted(mistakes, key=lambda name: -mistakes[name])[:_MISTAKES_CHARTED]
    series = [Series("tokens", [mistakes[name] for name in names])]
    return Plot(names, series, Style.BARS, "True→predicted", "Commonest mistakes", when_empty="No mistakes.")


def _errors(accuracies: Sequence[Accuracy]) -> list[Series]:
    """Accuracies lie so close together that only the errors show a difference."""
    return [
        Series("of words", [1 - accuracy.words for accuracy in accuracies]),
        Series("with punctuation", [1 - accuracy.tokens for accuracy in accuracies]),
    ]


def _ablation_plot(rows: Sequence[AblationRow]) -> Plot:
    numbers, errors = range(1, len(rows) + 1), _errors([row.accuracy for row in rows])
    return Plot(numbers, errors, Style.BARS, "Feature set (row of the table)", "Share wrong", percent=True)


def _curve_plot(points: Sequence[CurvePoint]) -> Plot:
    sizes, errors = [point.entries for point in points], _errors([point.accuracy for point in points])
    return Plot(sizes, errors, Style.LINES, "Entries learnt from", "Share wrong", percent=True)


class _Kind(NamedTuple):
    title: str
    experiment: str
    table: Callable[[str, Any], Table]
    plot: Callable[[Any], Plot]
    help: str


_KINDS = (
    _Kind(
        "scores",
        "cross_validate",
        evaluating.scores_table,
        _scores_plot,
        "Each entry is labelled by a model that has not seen it. Precision is how often a label is right "
        "when the model gives it, recall how much of it the model finds, and F1 joins the two.",
    ),
    _Kind(
        "confusion",
        "cross_validate",
        evaluating.confusion_table,
        _mistakes_plot,
        "It shows which labels the model mixes up: every number off the diagonal is a mistake.",
    ),
    _Kind(
        "learning curve",
        "learning_curve",
        evaluating.curve_table,
        _curve_plot,
        "It shows how accuracy grows with the entries learnt from. While the curve of errors still falls "
        "at its right end, confirming more entries will help. It trains a hundred models.",
    ),
    _Kind(
        "feature ablation",
        "ablation",
        evaluating.ablation_table,
        _ablation_plot,
        "It shows what each kind of evidence adds, as in Tables 3 and 5 of Bago and Ljubešić (2015). "
        "It trains ten models for each set of features.",
    ),
)


def experiment_pages(
    jobs: Mapping[str, Job], results: Mapping[str, tuple[str, Mapping[str, Any]]], obstacle: str
) -> Iterator[Page]:
    for kind in _KINDS:
        for layer in (STRUCTURE, LANGUAGE):
            title, job = f"{layer.capitalize()}: {kind.title}", jobs[kind.experiment]
            basis, by_layer = results.get(kind.experiment, ("", {}))
            if layer in by_layer:
                table, plot = kind.table(layer, by_layer[layer]), kind.plot(by_layer[layer])
                note = f"{table.title}. {basis} {kind.help}"
                is_confusion, is_numbered = kind.plot is _mistakes_plot, kind.plot is _ablation_plot
                yield Page(title, job, note, table, plot, (), is_confusion, is_numbered)
            else:
                reason = f"No entry had confirmed {layer} labels." if basis else obstacle
                yield Page(title, job, f"{reason}\n\n{kind.help}".strip())


def pace_page(job: Job, own: Pace | None) -> Page:
    paces = {"Paper: by hand": PAPER_BY_HAND, "Paper: correcting": PAPER_CORRECTING}
    verdict = "Your own pace appears here after a minute of confirming entries."
    if own and own.tokens_a_minute is not None:
        paces["You"] = own
        verdict = f"You confirm {own.tokens_a_minute:.1f} tokens a minute."
    rates = [round(pace.tokens / pace.minutes, 2) for pace in paces.values()]
    rows = [
        (name, pace.tokens, round(pace.minutes), f"{rate:.2f}")
        for (name, pace), rate in zip(paces.items(), rates, strict=True)
    ]
    note = (
        f"{verdict} The paper's figures are Table 7 of Bago and Ljubešić (2015), from another dictionary. "
        f"Tokens are words and punctuation. Pauses of over {PAUSE.seconds // 60} minutes, bulk changes and "
        "other people's work are left out."
    )
    table = Table("Tokens a minute", ("", "tokens", "minutes", "tokens a minute"), rows)
    plot = Plot(list(paces), [Series("tokens a minute", rates)], Style.BARS, y_title=table.title)
    return Page("Your pace", job, note, table, plot)
