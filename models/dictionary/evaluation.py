"""The experiments of Bago and Ljubešić (2015): cross-validation, ablation and the learning curve."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from corpus_io.document import Document
from corpus_io.errors import UserError
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.runs import NO_LABEL
from corpus_io.tokens import Flags
from models.dictionary.context import Context
from models.dictionary.learnt import Learnt
from models.dictionary.marginals import Marginals
from models.dictionary.model import Tagger, label
from models.dictionary.paper_features import ABLATION, FINAL, table_name
from models.dictionary.starter import Starter
from models.dictionary.tagger import examples_in, made_thorough, untrained
from models.progress import Progress, Report

FOLDS = 10
CURVE_SHARES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)


@dataclass(frozen=True)
class Accuracy:
    tokens: float  # as in the paper, which counts punctuation
    words: float  # words and numbers only


@dataclass(frozen=True)
class LabelScore:
    label: str
    count: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class LayerResult:
    """For language, scores and confusion leave out punctuation."""

    accuracy: Accuracy
    scores: list[LabelScore]
    confusion: list[list[int]]  # a row a true label, a column a predicted one, in the order of `scores`


@dataclass(frozen=True)
class AblationRow:
    features: str
    accuracy: Accuracy


@dataclass(frozen=True)
class CurvePoint:
    entries: int  # learnt from, on average over the folds
    tokens: int
    accuracy: Accuracy


class _Tally:
    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str, bool]] = Counter()

    def add(self, layer: str, batch: Context, predicted: Marginals) -> None:
        true = batch.taught(layer)[0]
        columns = (true, predicted.names, batch.is_sign)
        self._counts.update(zip(*(column[true != NO_LABEL].tolist() for column in columns), strict=True))

    def _pairs(self, with_signs: bool) -> Counter[tuple[str, str]]:
        pairs: Counter[tuple[str, str]] = Counter()
        for (true, predicted, is_sign), count in self._counts.items():
            if with_signs or not is_sign:
                pairs[true, predicted] += count
        return pairs

    def accuracy(self) -> Accuracy:
        def share(pairs: Counter[tuple[str, str]]) -> float:
            return sum(count for (true, predicted), count in pairs.items() if true == predicted) / (
                pairs.total() or 1
            )

        return Accuracy(share(self._pairs(with_signs=True)), share(self._pairs(with_signs=False)))

    def result(self, layer: str) -> LayerResult:
        pairs = self._pairs(with_signs=layer == STRUCTURE)
        labels = sorted({name for pair in pairs for name in pair})
        confusion = [[pairs[true, predicted] for predicted in labels] for true in labels]
        scores = []
        for name, row, column in zip(labels, confusion, zip(*confusion, strict=True), strict=True):
            right, present, claimed = pairs[name, name], sum(row), sum(column)
            f1 = 2 * right / (present + claimed)
            scores.append(LabelScore(name, present, right / (claimed or 1), right / (present or 1), f1))
        return LayerResult(self.accuracy(), scores, confusion)


class Experiments:
    """Results are by layer, for the layers that have labels. `report` may raise an error to cancel."""

    def __init__(
        self,
        documents: Sequence[Document],
        unlabelled: Sequence[Document] = (),
        folds: int = FOLDS,
        report: Report = lambda _: None,
    ) -> None:
        self._documents, self._unlabelled, self._report = documents, unlabelled, report
        self._books = [batch.book for batch in examples_in(documents)]
        self._entries = [book.entries_that_teach() for book in self._books]
        self._layers = [
            layer for layer in (LANGUAGE, STRUCTURE) if any(b.teaching(layer).any() for b in self._books)
        ]
        self.entry_count = sum(map(len, self._entries))
        self.folds = min(folds, self.entry_count)
        if self.folds < 2:
            raise UserError(
                f"{documents[0].source.path}: evaluation needs two folds and two labelled entries."
            )
        self._ranks = np.random.default_rng(0).permutation(self.entry_count)

    def cross_validate(self, recipe: str = "quick") -> dict[str, LayerResult]:
        tallies, _ = self._scored(recipe, 1.0, "Cross-validation")
        return {layer: tallies[layer].result(layer) for layer in self._layers}

    def learning_curve(
        self, recipe: str = "quick", shares: Sequence[float] = CURVE_SHARES
    ) -> dict[str, list[CurvePoint]]:
        """Cross-validation with growing shares of each fold's training entries."""
        curves: dict[str, list[CurvePoint]] = {layer: [] for layer in self._layers}
        for share in shares:
            tallies, size = self._scored(recipe, share, f"Learning curve at {share:.0%}")
            for layer, curve in curves.items():
                curve.append(CurvePoint(*size, tallies[layer].accuracy()))
        return curves

    def ablation(self) -> dict[str, list[AblationRow]]:
        """Tables 3 and 5: the `paper` recipe with each of the paper's sets of features."""
        tallies: dict[tuple[str, str], _Tally] = defaultdict(_Tally)
        untaught = self._tagger("paper")
        for taught, tested in self._splits(1.0, "Ablation"):
            tagger = _afresh(untaught)
            for names in ABLATION[LANGUAGE] if LANGUAGE in self._layers else [FINAL[LANGUAGE]]:
                tagger.paper_names = {LANGUAGE: names}
                languages = tagger.learn_language(taught)
                predicted = [tagger.language(batch) for batch in tested]
                for batch, language in zip(tested, predicted, strict=True):
                    tallies[LANGUAGE, names].add(LANGUAGE, batch, language)
            # The last row for language is the final set, so structure is given the best languages.
            for names in ABLATION[STRUCTURE] if STRUCTURE in self._layers else ():
                tagger.paper_names = {STRUCTURE: names}
                tagger.learn_structure(taught, languages)
                for batch, language in zip(tested, predicted, strict=True):
                    tallies[STRUCTURE, names].add(STRUCTURE, batch, tagger.structure(batch, language))
        return {
            layer: [
                AblationRow(table_name(names), tallies[layer, names].accuracy()) for names in ABLATION[layer]
            ]
            for layer in self._layers
        }

    def _tagger(self, recipe: str) -> Learnt:
        model = untrained(recipe, [*self._unlabelled, *self._documents])
        return Learnt(model, Starter.of(self._documents[0], self._books[0], model.lexicon), use_known=False)

    def _scored(self, recipe: str, share: float, title: str) -> tuple[dict[str, _Tally], tuple[int, int]]:
        tallies = {LANGUAGE: _Tally(), STRUCTURE: _Tally()}
        sizes: list[tuple[int, int]] = []
        untaught = self._tagger(recipe)
        for taught, tested in self._splits(share, title):
            tagger = _afresh(untaught)
            tagger.learn(taught)
            scored = (
                self._thorough(tagger, taught, Progress(title, len(sizes), self.folds))
                if recipe == "thorough"
                else tagger
            )
            sizes.append((sum(batch.opens.sum() for batch in taught), sum(map(len, taught))))
            for batch in tested:
                labels = label(scored, batch)
                tallies[LANGUAGE].add(LANGUAGE, batch, labels.language)
                tallies[STRUCTURE].add(STRUCTURE, batch, labels.structure)
        entries, tokens = np.mean(sizes, axis=0).tolist()
        return tallies, (round(entries), round(tokens))

    def _thorough(self, quick: Tagger, taught: Sequence[Context], progress: Progress) -> Tagger:
        texts = [*self._unlabelled, *self._documents]
        return made_thorough(quick, taught, texts, lambda _: self._report(progress)) or quick

    def _splits(self, share: float, title: str) -> Iterator[tuple[list[Context], list[Context]]]:
        for fold in range(self.folds):
            self._report(Progress(title, fold, self.folds))
            is_tested = self._ranks % self.folds == fold
            others = np.sort(self._ranks[~is_tested])
            limit = others[max(round(share * len(others)), 1) - 1]
            yield self._batches(~is_tested & (self._ranks <= limit)), self._batches(is_tested)
        self._report(Progress(title, self.folds, self.folds))

    def _batches(self, chosen: Flags) -> list[Context]:
        parts = np.split(chosen, np.cumsum([len(entries) for entries in self._entries])[:-1])
        books = zip(self._books, self._entries, parts, strict=True)
        return [Context(book, entries[part]) for book, entries, part in books if part.any()]


def _afresh(tagger: Learnt) -> Learnt:
    return replace(tagger, model=replace(tagger.model, labellers={}))
