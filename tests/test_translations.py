"""The pages' texts are complete in every language, and cover every code that the server sends."""

import ast
import inspect
import json
import re
from pathlib import Path
from typing import get_args

import pytest

import coinche.server.app  # noqa: F401  (it loads every kind of refusal)
from coinche.bots import levels
from coinche.bots.conventions import meanings
from coinche.bots.reasons import REASONS
from coinche.coach.explanations import EXPLANATIONS
from coinche.coach.verdicts import Verdict
from coinche.game import scoring
from coinche.game.agreements import CHOICES
from coinche.game.rules import OPTIONS, PRESETS
from coinche.protocol.setup import refusal_messages
from coinche.tables.commands.playing import PHRASES
from coinche.tables.outcomes import Unrated
from coinche.tables.state import NoticeKind, Pace

I18N = Path(__file__).parents[1] / "web/src/i18n"
PLACEHOLDER = re.compile(r"\{\w+\}")
# A word that agrees with a number, as in {count|deal|deals}.
AGREEING = re.compile(r"\{(\w+)\|([^|{}]+)\|([^|{}]+)\}")
# Words that a language really shares with English.
SHARED = {
    "fr": {"Coinche", "Surcoinche", "Belote", "Capot", "Générale", "Contrée", "Annonces", "Tierce", "Carré"}
    | {"Rebelote", "Normal", "Club", "Expert", "Table", "Menu", "Invitation", "pt", "pts"}
    | {"Vibration", "Suzanne", "Edgar", "Nina", "Oscar", "Litige", "Renonce", "Consolante", "Concours"}
    | {"Panda", "Lion"},
    "fa": set(),
}
# A plural noun straight after a blank that holds a number.
ALWAYS_PLURAL = re.compile(r"\{(count|points|limit|seconds|minutes|target|wanted|max_bid)\}\s(?!does |ils )\w+[sx]\b")
# Notation that is typed the same in every language.
NOTATION = re.compile(
    r"\b([SENW]:)?(pass|coinche|surcoinche|declare|90H|JH|true|false)\b|UTF-8|JSON|Authorization: Bearer"
)


def without_repeats(pairs):
    assert len(dict(pairs)) == len(pairs), "a key is given twice"
    return dict(pairs)


def read(language, part):
    """The texts of one file, or of all the files in a folder."""
    files = sorted((I18N / language / part).glob("*.json")) or [I18N / language / f"{part}.json"]
    bundled = (I18N / language / "index.ts").read_text("utf-8")
    assert all(f'"./{file.relative_to(I18N / language).as_posix()}"' in bundled for file in files)
    return without_repeats([pair for file in files for pair in json.loads(file.read_bytes(), object_pairs_hook=list)])


ENGLISH = {
    "page": read("en", "page"),
    "options": {name: option.label for name, option in OPTIONS.items()}
    | {f"{name}.help": option.help for name, option in OPTIONS.items()},
    "reasons": dict(REASONS),
    "explanations": dict(EXPLANATIONS),
    # This one's {problem} and any {detail} are in English, so translations leave them out.
    "refusals": {code: text.replace("{detail}", "") for code, text in refusal_messages().items()}
    | {"bad_request": "The request is malformed"},
}
each_part = pytest.mark.parametrize("part", ENGLISH)
each_language = pytest.mark.parametrize("language", SHARED)


def prose(text):
    return NOTATION.sub("", PLACEHOLDER.sub("", AGREEING.sub(r"\2 \3", text)))


def words(text):
    return re.findall(r"[^\W\d]{2,}", prose(text))


def keys_with(pattern, language, part):
    return [key for key, text in read(language, part).items() if re.search(pattern, prose(text))]


def test_every_translation_is_checked():
    assert {folder.name for folder in I18N.iterdir() if folder.is_dir()} == {"en", *SHARED}


@each_language
@each_part
def test_no_text_is_missing_or_extra(language, part):
    assert {key for key, text in read(language, part).items() if text.strip()} == set(ENGLISH[part])


@each_language
@each_part
def test_placeholders_are_those_of_the_english(language, part):
    def placeholders(texts):
        return {key: set(PLACEHOLDER.findall(text)) for key, text in texts.items()}

    assert placeholders(read(language, part)) == placeholders(ENGLISH[part])


@each_language
@each_part
def test_nothing_is_left_in_english(language, part):
    copied = {key: text for key, text in read(language, part).items() if words(text) == words(ENGLISH[part][key])}
    assert {key: text for key, text in copied.items() if set(words(text)) - SHARED[language]} == {}


@pytest.mark.parametrize(("language", "part"), [("en", "page"), *(("fr", part) for part in ENGLISH)])
def test_a_noun_after_a_number_has_both_its_forms(language, part):
    """Persian is not checked, since its nouns stay singular after a number."""
    texts = read(language, part).values()
    assert [text for text in texts if ALWAYS_PLURAL.search(text)] == []
    assert [text for text in texts for name, *_ in AGREEING.findall(text) if f"{{{name}}}" not in text] == []
    assert [text for text in texts if "|" in AGREEING.sub("", text)] == []


@each_part
def test_french_has_its_apostrophes_and_no_break_spaces(part):
    assert keys_with(r"""['"“”]|[^\xa0][:;!?»]|«[^\xa0]""", "fr", part) == []


@each_part
def test_french_puts_no_name_where_a_vowel_would_need_an_elision(part):
    texts = read("fr", part).values()
    assert [text for text in texts if re.search(r"\b(de|que|le|la) \{(names?|seat|team|card|better)\}", text)] == []


@each_part
def test_persian_has_its_own_letters_digits_and_punctuation(part):
    assert keys_with(r"[يك٠-٩0-9,;?·]|[A-Za-z]{2}|\bن?می ", "fa", part) == []


def score_lines():
    return set(re.findall(r'Line\.of\(\s*"(\w+)"', inspect.getsource(scoring)))


def verdicts():
    nodes = ast.walk(ast.parse(inspect.getsource(scoring)))
    judge = next(node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == "verdict")
    codes = {node.value for node in ast.walk(judge) if isinstance(node, ast.Constant)} | {scoring.Result().verdict}
    codes -= set(OPTIONS["litige"].allows)
    # With no number to reach, the page words the verdict by the kind of contract.
    unnumbered = {f"{code}.{height}" for code in ("made", "trick_lost") for height in ("capot", "generale")}
    return codes - {"trick_lost"} | unnumbered | {"made.take", "outscored.take"}


def worded_values():
    choices = {name: option.allows for name, option in OPTIONS.items() if not isinstance(option.allows, range)}
    named = {f"{name}.{value}" for name in choices for value in choices[name] if str(value)[0].islower()}
    return named | {f"surcoinche_factor.{factor}" for factor in choices["surcoinche_factor"]}


CODES = {
    "preset": {*PRESETS, *(f"{name}.help" for name in PRESETS)},
    "group": {option.group for option in OPTIONS.values()},
    "value": worded_values(),
    "level": set(levels.BY_NAME),
    "pace": set(get_args(Pace)),
    "phrase": set(PHRASES),
    "notice": set(get_args(NoticeKind)),
    "judged": {*get_args(Verdict), "forced"},
    "rated": {code for codes in get_args(Unrated) for code in get_args(codes)}
    | {"forfeited", "not_entered", "counting"},
    "line": score_lines(),
    "verdict": verdicts(),
    "meaning": set(get_args(meanings.Code)),
    **{subject: {*values, *(f"help.{value}" for value in values)} for subject, values in CHOICES.items()},
}


@pytest.mark.parametrize("family", CODES)
def test_the_page_words_exactly_the_codes_that_the_server_sends(family):
    worded = {key for key in ENGLISH["page"] if key.startswith(f"{family}.")}
    assert worded == {f"{family}.{code}" for code in CODES[family]}
