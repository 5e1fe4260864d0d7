"""The features of the `quick` recipe. Saved models depend on them: a change needs a new format version."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.dictionary.chain import Scores
from models.dictionary.context import Context, Stretches
from models.dictionary.hashing import Column, joined
from models.dictionary.lexicon import Lexicon
from models.dictionary.rules import rule_labels

Features = dict[str, NDArray[Any]]

_FREQUENT = 4  # the logarithm of a count
_OF_ONE_LANGUAGE = ("suffix", "prefix", "near", "accents", "class", "kind", "style", "marker")
_SURROUNDINGS = (
    *(f"sentence {part}" for part in ("opener", "before", "first", "closing", "after", "is last", "number")),
    *("sentence holds", "sentence holds headword", "place", "place from end", "brackets", "after colon"),
    *("previous mark", "next mark", "last abbreviation", "last rule"),
)
_MARGINS = (0.7, 2.0, 4.0, 8.0)


def _size(counts: NDArray[Any]) -> Column:
    return np.asarray(1 + np.log2(np.maximum(counts, 0) + 1), np.uint32)


def _word(batch: Context, lexicon: Lexicon) -> Features:
    spelling, shape = batch.spelling, batch.shape
    return {
        "bias": np.ones(len(batch)),
        "bare": spelling["bare"],
        "shape": shape,
        "script": spelling["script"],
        "marker": batch.marked,
        "style": batch.book.styles.at(batch.starts),
        **{f"suffix{i}": spelling["suffixes"][:, i] for i in range(3)},
        **{f"token{step}": batch.shifted(spelling["lower"], step) for step in (-2, -1, 1, 2)},
        **{f"listed {code}": listed for code, listed in lexicon.listed(batch).items()},
    }


def _best_language(scores: Scores) -> Features:
    best = scores.argmax(axis=1)
    margin = scores.max(axis=1) - np.partition(scores, -2, axis=1)[:, -2]
    return {"best": best + 1, "margin": joined(best, np.digitize(margin, _MARGINS))}


def language_features(batch: Context, lexicon: Lexicon) -> Features:
    spelling, clauses, runs, at = batch.spelling, batch.clauses, batch.script_runs, batch.at
    script, classes = batch.script, lexicon.classes.of(spelling["token"])
    in_clause = Stretches(batch, clauses.opens | runs.opens)
    own, clause = (
        _best_language(batch.language_scores),
        _best_language(in_clause.total(batch.language_scores)),
    )
    commas = batch.count(clauses.opens) + clauses.opens
    return {
        **_word(batch, lexicon),
        **{f"trigraph#{i}": trigraph for i, trigraph in enumerate(spelling["trigraphs"].T[:10])},
        **{f"word {name}": joined(column, spelling["script"]) for name, column in own.items()},
        **{f"clause {name}": joined(column, script) for name, column in clause.items()},
        **{
            f"plausible#{i}": joined(script) * (i + 1) * (odds > -2)
            for i, odds in enumerate(batch.language_scores.T)
        },
        "class": classes[:, 2],
        "clause in run": joined((commas - commas[runs.first]).clip(max=3), script),
        "clauses left in run": joined((commas[runs.last] - commas).clip(max=2), script),
        "clause opener": joined(at(spelling["token"], in_clause.first - 1), script),
        "clause closer": joined(batch.shape[in_clause.last], script),
        "clause capitals": joined(in_clause.total(batch.is_capitalised) > 0, script),
        "previous clause": joined(at(clause["best"], in_clause.first - 1), script),
        "next clause": joined(at(clause["best"], in_clause.last + 1), script),
        "brackets": joined(batch.round_bracket >= 0, batch.square_bracket >= 0, script),
        "place": joined(_size(batch.count(batch.is_word)).clip(max=4), script),
    }


def _stretch(name: str, batch: Context, stretches: Stretches, common: Column, kind: Column) -> Features:
    """How a token's clause or sentence opens and closes, and what it holds."""
    first, last, at, shape, script = stretches.first, stretches.last, batch.at, batch.shape, batch.script
    features = {
        "opener": at(batch.spelling["token"], first - 1),
        "opening": joined(at(shape, first - 1), shape[first]),
        "before": joined(at(common, first - 2), at(shape, first - 1)),
        "first": batch.spelling["lower"][first],
        "first kind": kind[first],
        "closing": joined(shape[last], at(shape, last + 1)),
        "last": joined(at(shape, last - 1), shape[last]),
        "after": at(common, last + 1),
        "ends": joined(at(shape, first - 1), shape[last], script),
        "length": joined(_size(stretches.total(~batch.is_sign)), script),
        "holds": joined(stretches.total(batch.is_number) > 0, stretches.total(batch.is_upper) > 0),
        "holds headword": joined(stretches.total(batch.likeness >= 3) > 0, script),
        "number": joined(stretches.number.clip(max=6), script),
        "is last": 1 + (last == batch.last),
    }
    return {f"{name} {key}": column for key, column in features.items()}


def structure_features(batch: Context, lexicon: Lexicon, language: Column) -> Features:
    spelling, shape, script, at, shifted = batch.spelling, batch.shape, batch.script, batch.at, batch.shifted
    token, lower, is_text = spelling["token"], spelling["lower"], ~batch.is_sign
    classes = lexicon.classes.of(token)
    common = np.where(classes[:, 0] >= _FREQUENT, token, shape)
    kind = np.where((classes[:, 0] > 0) & is_text, joined(classes[:, 2]), shape)
    brackets = joined(batch.round_bracket >= 0, batch.square_bracket >= 0)
    bracket = np.maximum(batch.round_bracket, batch.square_bracket)
    words_before, colons = _size(batch.count(is_text)), batch.count(batch.signs(":")) > 0
    printed_words, runs = Stretches(batch, batch.spaced), batch.script_runs
    strong = batch.signs(':;()[]=—„“«»"')
    abbreviations = batch.has_dot & (classes[:, 0] >= _FREQUENT - 1) & (spelling["length"] <= 5)
    rule, colon = rule_labels(batch), batch.before(batch.signs(":"))
    return {
        **_word(batch, lexicon),
        "token": token,
        "spacing": joined(shape, batch.spaced, shifted(batch.spaced, 1)),
        "accents": joined(spelling["accents"], spelling["script"]),
        "length": joined(spelling["length"].clip(max=6), spelling["script"]),
        **{f"prefix{i}": spelling["prefixes"][:, i] for i in (1, 2)},
        **{f"token{step}": shifted(lower, step) for step in (-3, 3)},
        **{f"shape{step}": shifted(shape, step) for step in (-1, 1)},
        **{f"shapes{step}": joined(shifted(shape, step), shape) for step in (-1, 1)},
        **{
            f"shapes{2 * step}": joined(shifted(shape, 2 * step), shifted(shape, step), shape)
            for step in (-1, 1)
        },
        "shapes around": joined(shifted(shape, -1), shape, shifted(shape, 1)),
        **{f"class{i}": classes[:, i] for i in (1, 2, 3)},
        "frequency": joined(classes[:, 0] // 2, spelling["script"]),
        **{f"kind{step}": shifted(kind, step) for step in (-2, -1, 1, 2)},
        **{f"near#{step}": shifted(lower * is_text, step, 0) for step in range(-5, 6) if step},
        "previous word": at(lower, batch.previous_word),
        "next word": at(lower, batch.next_word),
        "previous word's shape": joined(at(shape, batch.previous_word), shape),
        "next word's shape": joined(at(shape, batch.next_word), shape),
        "brackets": brackets,
        "brackets and shape": joined(brackets, shape),
        "bracket's first": at(lower, bracket + 1) * (bracket >= 0),
        "before bracket": at(shape, bracket - 1) * (bracket >= 0),
        "place": joined(words_before, spelling["script"]),
        "place from end": _size(batch.last - batch.index),
        "printed word": printed_words.number.clip(max=7),
        "hyphens": joined(
            printed_words.total(batch.signs("-")).clip(max=2), _size(printed_words.number).clip(max=4)
        ),
        "likeness": joined(batch.likeness, batch.index == batch.headword),
        "likeness and place": joined(batch.likeness >= 2, words_before),
        **_stretch("clause", batch, batch.clauses, common, kind),
        **_stretch("sentence", batch, batch.sentences, common, kind),
        "run opener": joined(at(shape, runs.first - 1), script),
        "word before run": joined(at(common, batch.previous_word[runs.first]), script),
        "run's mark": joined(at(token, runs.first - 1), at(script, runs.first - 1), script, brackets),
        "colon's run": joined(at(script, colon), script, at(runs.number, colon) == runs.number - 1),
        "previous mark": joined(at(token, batch.before(strong)), script),
        "next mark": joined(at(token, batch.after(strong)), script),
        "after colon": joined(colons, script),
        "after brackets": joined(batch.count(batch.signs("]")) > 0, colons, brackets),
        "last abbreviation": joined(at(lower, batch.before(abbreviations)), script),
        "rule": rule + 1,
        "last rule": joined(at(rule, batch.before(rule > 0)), script),
        "language": language,
        "languages": joined(at(language, batch.previous_word), language),
        "headword's language": joined(at(language, batch.headword) == language, brackets),
    }


def surroundings(batch: Context, lexicon: Lexicon) -> Features:
    """Those that say where a token stands, and not what it is."""
    features = structure_features(batch, lexicon, np.zeros(len(batch), np.uint32))
    return {name: features[name] for name in _SURROUNDINGS}


def starter_features(batch: Context, language: Column) -> Features:
    """Those that carry over to other dictionaries: a word is in the headword's language, or it is not."""
    is_foreign = 1 + (language != batch.at(language, batch.headword))
    features = structure_features(batch.with_scripts(is_foreign), Lexicon(), is_foreign)
    return {name: column for name, column in features.items() if not name.startswith(_OF_ONE_LANGUAGE)}


def joint_features(batch: Context, language: Column, structure: Column) -> Features:
    """For what depends on the words' labels: the label of a sign, and whether a new span begins."""
    token, at, shifted = batch.spelling["token"], batch.at, batch.shifted
    before, after = at(structure, batch.previous_word), at(structure, batch.next_word)
    own = np.where(batch.is_sign, token, structure)
    gap = joined(own, shifted(batch.shape, -1), shifted(batch.shape, 1))
    following = np.where(batch.is_sign, at(language, batch.next_word), language)
    switches = at(language, batch.previous_word) != following
    return {
        "bias": np.ones(len(batch)),
        "own": own,
        "same": joined(before == after),
        "own and same": joined(own, before == after, batch.spaced),
        "before": joined(before),
        "after": joined(after),
        "own and before": joined(own, before),
        "own and after": joined(own, after),
        "own and both": joined(own, before, after),
        "switch": joined(own, switches, before == after),
        "gap": gap,
        "gap and before": joined(gap, before),
        "previous": joined(own, shifted(token, -1)),
        "previous length": joined(own, shifted(batch.spelling["length"].clip(max=5), -1), before),
        "next": joined(own, shifted(token, 1)),
        "opening": joined(own, shifted(batch.shape, -1), batch.shape),
        "brackets": joined(own, batch.round_bracket >= 0, batch.square_bracket >= 0, before == after),
        "bracket's label": joined(
            own, at(after, np.maximum(batch.round_bracket, batch.square_bracket)) == before
        ),
        "marker": joined(own, batch.marked != shifted(batch.marked, -1)),
    }
