"""What most dictionaries mark alike: headwords, grammar, cross-references and sense numbers."""

import numpy as np
from numpy.typing import NDArray

from corpus_io.tokens import Flags
from models.dictionary.context import JOINERS, Context, Stretches

RULE_LABELS = ("", "formlem", "pos", "xr", "ref", "num", "infl")

# All these are spelt without accents or capitals.
_GRAMMAR = """
    a acc act adi adj adject adv adverb agg akk an art attr aux avv coll comp compar conj dat defect dem dep
    dim du f fem gen i imp imper imperf impers impf in ind indecl indef inf instr int interj intr intrans
    invar ipf irreg loc m masc mask mf n neut neutr nom num p part partic pass passe perf pers pf pl plur poss
    pp pr praep prep pres pret pron prt r rec refl rel s sb sf sg sing sm st subst suff sup superl sust sw t
    tr trans unip v vb verb vi vr vt w
    """
_GRAMMAR_ALONE = "a f m n s v pf pl sb sf sg sm tr vb vr vt"  # the short ones that need no other beside them
_POINTERS = "vide videatur voyez voir siehe vedi vease veja vidi види"
_SHORT_POINTERS = "cf cfr cp vid voy vgl vergl isp usp"
_CONJUNCTIONS = "ou or oder vel seu sive siue o ili"
_COPULAS = "est sunt ist dicitur significat"
_LONGEST_HEADWORD = 4  # in words
_LONGEST_REFERENCE = 3


def rule_labels(batch: Context) -> NDArray[np.int64]:
    """An index into `RULE_LABELS` for each word; 0 where no rule speaks."""
    numbers = _sense_numbers(batch)
    pointers = _pointers(batch)
    grammar = _grammar(batch, numbers) & ~pointers
    taken = numbers | pointers | grammar
    headwords, references = _headwords(batch, taken), _references(batch, pointers, taken)
    found = [headwords, grammar, pointers, references, numbers, _endings(batch, headwords, grammar)]
    return np.select(found, list(range(1, len(RULE_LABELS))))


def _sense_numbers(batch: Context) -> Flags:
    is_short = batch.spelling["length"] <= 1 + batch.is_number
    follows_a_mark = batch.shifted(batch.is_sign & ~batch.signs(",("), -1, True) & batch.spaced
    closed = batch.shifted(batch.signs(")"), 1, False) & (batch.round_bracket < 0) & batch.spaced
    # In "cap. 3. Et" the full stop belongs to an abbreviation.
    follows_a_stop = follows_a_mark & ~batch.shifted(
        batch.has_dot & (batch.spelling["length"] <= 4), -2, False
    )
    follows_a_stop &= ~batch.shifted(batch.is_number, -2, False)
    dotted = batch.is_number & follows_a_stop & batch.shifted(batch.signs(".°"), 1, False)
    return np.asarray(~batch.is_sign & is_short & (closed | dotted & batch.shifted(batch.is_word, 2, False)))


def _pointers(batch: Context) -> Flags:
    opens_clause = batch.shifted(batch.is_sign, -1, False)
    spelt_out = batch.among("bare", _POINTERS.split()) & (opens_clause | batch.among("bare", ["vide"]))
    spelt_out |= batch.among("bare", ["see"]) & opens_clause & batch.shifted(batch.is_word, 1, False)
    # In French "vide" is also a common adjective; a pointer has a word after it.
    spelt_out &= ~batch.shifted(batch.signs(",.;"), 1, True)
    before_a_name = batch.shifted(batch.is_capitalised & ~batch.has_dot | batch.is_upper, 2, False)
    before_a_name |= batch.shifted(batch.is_capitalised & (batch.spelling["length"] > 3), 2, False)
    opens_bracket = batch.shifted(batch.signs("("), -1, False)
    before_a_name |= opens_bracket & ~batch.at(batch.has_dot, batch.next_word, True)
    short = (
        batch.among("bare", _SHORT_POINTERS.split())
        | batch.among("token", ["V"]) & before_a_name & opens_clause
    )
    return np.asarray((spelt_out | short & batch.has_dot) & (batch.index > batch.headword))


def _grammar(batch: Context, numbers: Flags) -> Flags:
    """Rows of abbreviations that are all grammar: "v. a." is one, and "v. g." is not."""
    is_listed = batch.among("bare", _GRAMMAR.split()) & (batch.index > batch.headword)
    is_short = batch.has_dot & (is_listed | (batch.spelling["length"] == 1)) & (batch.index > batch.headword)
    rows = Stretches(batch, ~batch.is_sign & ~(is_short & batch.shifted(is_short, -2, False)))
    is_lower = ~batch.is_capitalised
    is_letter = (batch.spelling["length"] <= 2) & ~batch.among("bare", _GRAMMAR_ALONE.split())
    is_clear = (rows.total(is_short) > 1) | ~is_letter
    counts = batch.at(batch.is_number & ~numbers, rows.last + 1, False)  # as in "n. 12"
    ends_a_sentence = batch.shifted(batch.is_word, -1, False) & (
        batch.count(batch.is_word) > _LONGEST_HEADWORD
    )
    ends_a_sentence |= batch.shifted(batch.signs(JOINERS) & ~batch.spaced, -1, False) & ~batch.spaced
    is_sound = rows.total(is_short & ~(is_listed & is_lower) | is_short & rows.opens & ends_a_sentence) == 0
    return np.asarray(is_short & is_sound & is_clear & ~counts)


def _phrases(batch: Context, taken: Flags) -> Stretches:
    """Words with nothing but spaces and hyphens between them, in one script, up to any that is taken."""
    parts = batch.is_sign & ~batch.signs(JOINERS) | taken
    return Stretches(batch, parts | batch.shifted(parts, -1, False) | batch.script_runs.opens)


def _headwords(batch: Context, taken: Flags) -> Flags:
    phrases = _phrases(batch, taken | batch.among("lower", _COPULAS.split()) & (batch.index > batch.headword))
    in_phrase = (batch.at(phrases.first, batch.headword, -1) == phrases.first) & batch.is_word
    printed_words = Stretches(batch, batch.spaced)
    is_first = batch.at(printed_words.first, batch.headword, -1) == printed_words.first
    # A headword in capitals ends where the capitals do.
    is_upper = batch.is_upper | batch.among("shape", ["X"]) & (batch.index == batch.headword)
    stays_upper = batch.count(batch.is_word & ~is_upper & ~batch.among("bare", _CONJUNCTIONS.split())) == 0
    in_capitals = batch.at(batch.is_upper, batch.headword, False)
    is_short = phrases.total(batch.is_word & batch.spaced) <= _LONGEST_HEADWORD
    return np.asarray(in_phrase & (is_first | np.where(in_capitals, stays_upper & is_upper, is_short)))


def _endings(batch: Context, headwords: Flags, grammar: Flags) -> Flags:
    """What follows the headword in its script, if it is very short or grammar comes next."""
    fits = batch.is_word & ~batch.has_dot & (batch.script == batch.at(batch.script, batch.headword))
    fits &= (batch.round_bracket < 0) & (batch.square_bracket < 0) & ~headwords
    follows = batch.count(batch.is_word & ~fits & ~headwords) == 0
    before_grammar = batch.at(grammar, batch.next(batch.is_word & ~fits), False)
    before_grammar &= Stretches(batch, batch.opens).total(fits & follows) <= _LONGEST_REFERENCE
    before_grammar &= batch.count(batch.signs(",")) > 0
    is_brief = (batch.spelling["length"] <= 3) & (batch.clauses.total(batch.is_word) == 1)
    is_brief |= batch.shifted(batch.signs("-") & batch.spaced, -1, False) & ~batch.spaced
    all_brief = batch.count(fits & ~is_brief) == 0
    return np.asarray(fits & follows & (before_grammar | is_brief & all_brief))


def _references(batch: Context, pointers: Flags, taken: Flags) -> Flags:
    """The short phrases after a pointer, as far as only commas part them."""
    phrases = _phrases(batch, taken)
    is_long = phrases.total(batch.is_word & batch.spaced) > _LONGEST_REFERENCE
    pointer = batch.before(pointers)
    passes = batch.signs(f",{JOINERS}_*") | (
        batch.next(~batch.is_sign) == batch.at(batch.next_word, pointer, -1)
    )
    stops = batch.is_sign & ~passes | taken | batch.is_word & is_long
    is_open = (pointer >= batch.first) & (batch.previous(stops) == pointer)
    return np.asarray(is_open & ~batch.is_sign)
