"""Train the recipes, and apply what they have learnt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.runs import NO_LABEL
from corpus_io.tokens import Flags
from models.dictionary.context import Context
from models.dictionary.hashing import Column, feature_matrix, hashed_names
from models.dictionary.labeller import Sequences, train_labeller
from models.dictionary.marginals import Marginals
from models.dictionary.model import BEGINS, SIGNS, Model, Tagger
from models.dictionary.paper_features import FINAL, paper_features
from models.dictionary.punctuation import sign_states, with_sign_languages, with_signs
from models.dictionary.quick_features import Features, joint_features, language_features, structure_features

_ALL_TRANSITIONS = {"feature.possible_transitions": True}
SETTINGS: dict[str, dict[str, Any]] = {
    LANGUAGE: {"c1": 0.02, "c2": 0.1, "max_iterations": 20, **_ALL_TRANSITIONS},
    STRUCTURE: {"c1": 0.03, "c2": 0.2, **_ALL_TRANSITIONS},
    SIGNS: {"c2": 0.1, "max_iterations": 20},
    BEGINS: {"c2": 0.1, "max_iterations": 20},
}
# Many entries, and above all the hard ones that review picks, take longer to fit.
_WORDS_PER_ITERATION, _FEWEST_ITERATIONS, _MOST_ITERATIONS = 160, 25, 50
GAP = "\x01gap"  # the state of words that the source leaves bare on purpose; `base` labels them
_NEW, _SAME = "new", "same"


@dataclass
class Learnt:
    """A model as a tagger. Steps that it had no examples for are left to `base`."""

    model: Model
    base: Tagger
    use_known: bool = True  # whether labels that a person or the source gave guide the rest
    paper_names: Mapping[str, str] = field(default_factory=lambda: FINAL)

    @property
    def _is_paper(self) -> bool:
        return self.model.recipe == "paper"

    @property
    def _knows_all_structure(self) -> bool:
        return STRUCTURE in self.model.labellers and GAP not in self.model.labellers[STRUCTURE].labels

    def language(self, batch: Context) -> Marginals:
        if LANGUAGE not in self.model.labellers:
            return self.base.language(batch)
        found = self._apply(LANGUAGE, batch, self._language_features(batch))
        if GAP in found.labels:
            found = found.handed_over(GAP, self.base.language(batch))
        return found if self._is_paper else with_sign_languages(batch, found)

    def structure(self, batch: Context, language: Marginals) -> Marginals:
        if STRUCTURE not in self.model.labellers:
            return self.base.structure(batch, language)
        found = self._apply(STRUCTURE, batch, self._structure_features(batch, language))
        return found.handed_over(GAP, self.base.structure(batch, language)) if GAP in found.labels else found

    def signs(self, batch: Context, language: Marginals, structure: Marginals) -> Marginals:
        if self._is_paper and self._knows_all_structure:
            return structure
        if SIGNS not in self.model.labellers:
            return self.base.signs(batch, language, structure)
        tokens = _signs(batch, language, structure.column, np.full(len(batch), NO_LABEL))
        return with_signs(batch, structure, self.model.labellers[SIGNS].marginals(tokens))

    def begins(self, batch: Context, language: Marginals, structure: Marginals) -> Flags:
        if BEGINS not in self.model.labellers:
            return self.base.begins(batch, language, structure)
        labeller = self.model.labellers[BEGINS]
        if labeller.labels != (_NEW, _SAME):
            return np.zeros(len(batch), np.bool_)
        tokens = _joints(batch, language, structure.column, np.full(len(batch), NO_LABEL))
        return np.asarray(labeller.marginals(tokens).names == _NEW)

    def _language_features(self, batch: Context) -> Features:
        if self._is_paper:
            return paper_features(batch, batch.index, self.paper_names[LANGUAGE])
        return language_features(batch, self.model.lexicon)

    def _structure_features(self, batch: Context, language: Marginals) -> Features:
        if self._is_paper:
            return paper_features(batch, language.column, self.paper_names[STRUCTURE])
        return structure_features(batch, self.model.lexicon, language.column)

    def _linked(self, batch: Context) -> Flags:
        return ~batch.is_sign | self._is_paper

    def _apply(self, layer: str, batch: Context, features: Features) -> Marginals:
        labeller, linked = self.model.labellers[layer], self._linked(batch)
        known = batch.taught(layer)[0] if self.use_known else np.full(len(batch), NO_LABEL)
        tokens = Sequences(feature_matrix(features, linked), batch.entry[linked], known[linked])
        return labeller.marginals(tokens, best_path=self._is_paper).spread(linked)

    def learn(self, batches: Sequence[Context]) -> None:
        """Fill the model."""
        languages = self.learn_language(batches)
        self.learn_structure(batches, languages)
        if self._knows_all_structure:
            self._learn_joints(batches, languages)

    def learn_language(self, batches: Sequence[Context]) -> list[Marginals]:
        """Structure is learnt from these predicted languages, because it will be applied to such."""
        self._learn_layer(LANGUAGE, batches, [self._language_features(batch) for batch in batches])
        use_known, self.use_known = self.use_known, False
        languages = [self.language(batch) for batch in batches]
        self.use_known = use_known
        return languages

    def learn_structure(self, batches: Sequence[Context], languages: Sequence[Marginals]) -> None:
        self._learn_layer(STRUCTURE, batches, list(map(self._structure_features, batches, languages)))

    def _learn_joints(self, batches: Sequence[Context], languages: Sequence[Marginals]) -> None:
        signs, joints = [], []
        for batch, language in zip(batches, languages, strict=True):
            labels, begins = batch.taught(STRUCTURE)
            # Beside a word with no label it is open whether a span goes on.
            is_clear = batch.at(labels != NO_LABEL, batch.previous_word, True)
            is_clear &= batch.at(labels != NO_LABEL, batch.next_word, True)
            states = np.where(is_clear, sign_states(batch, labels), NO_LABEL)
            signs.append(_signs(batch, language, hashed_names(labels), states))
            repeats = is_clear & (labels != NO_LABEL) & (labels == batch.shifted(labels, -1, NO_LABEL))
            states = np.select([~repeats, begins], [NO_LABEL, _NEW], _SAME)
            joints.append(_joints(batch, language, hashed_names(labels), states))
        if not self._is_paper:
            self._train(SIGNS, signs)
        self._train(BEGINS, joints)

    def _learn_layer(self, layer: str, batches: Sequence[Context], features: Sequence[Features]) -> None:
        examples = []
        for batch, columns in zip(batches, features, strict=True):
            labels, linked = batch.taught(layer)[0], self._linked(batch)
            labels = np.where(batch.book.gaps[layer][batch.tokens], GAP, labels)
            # Words with no label break the chain, for what they are is unknown.
            sequence = np.cumsum(batch.opens | ~batch.is_sign & (labels == NO_LABEL), dtype=np.int64)
            examples.append(Sequences(feature_matrix(columns, linked), sequence[linked], labels[linked]))
        self._train(layer, examples)

    def _train(self, step: str, examples: Sequence[Sequences]) -> None:
        as_paper = self._is_paper and step in (LANGUAGE, STRUCTURE)
        settings = SETTINGS[step] | ({"max_iterations": _iterations(examples)} if step == STRUCTURE else {})
        if labeller := train_labeller(examples, *(("pa", {}) if as_paper else ("lbfgs", settings))):
            self.model.labellers[step] = labeller


def _iterations(examples: Sequence[Sequences]) -> int:
    words = sum(np.count_nonzero(tokens.labels != NO_LABEL) for tokens in examples)
    return int(np.clip(words // _WORDS_PER_ITERATION, _FEWEST_ITERATIONS, _MOST_ITERATIONS))


def _signs(batch: Context, language: Marginals, structure: Column, states: NDArray[np.str_]) -> Sequences:
    features = feature_matrix(joint_features(batch, language.column, structure), batch.is_sign)
    return Sequences(
        features,
        np.cumsum(batch.opens | ~batch.is_sign, dtype=np.int64)[batch.is_sign],
        states[batch.is_sign],
    )


def _joints(batch: Context, language: Marginals, structure: Column, states: NDArray[np.str_]) -> Sequences:
    return Sequences(feature_matrix(joint_features(batch, language.column, structure)), batch.index, states)
