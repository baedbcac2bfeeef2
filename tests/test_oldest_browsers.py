"""The built pages, with the libraries in them, use nothing that MDN's data says our oldest browsers lack.

esbuild rewrites new syntax but adds no missing feature. Features are found here by name, so a new way to use an old
name goes unnoticed.
"""

import json
import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BUILT = ROOT / "src/coinche/server/static"
OLDEST = json.loads((ROOT / "web/build/browsers.json").read_bytes())
# A minified script does not say what type an object has, so a method is looked for on these alone.
EVERYDAY_TYPES = """Array String Set Map RegExp Promise TypedArray Uint8Array Crypto Document Element Event EventTarget
HTMLElement HTMLDialogElement HTMLInputElement Navigator Node Request Response Storage WebSocket"""

HARMLESS_STYLES = {
    "-webkit-tap-highlight-color": "A browser without it draws no highlight to turn off.",
    "text-size-adjust": "Only phones enlarge text by themselves.",
    "cursor: default": "An iPhone has no cursor.",
    "cursor: pointer": "An iPhone has no cursor.",
    ":-moz-progress-bar": "Each engine has a rule of its own for this.",
    ":-webkit-progress-bar": "Each engine has a rule of its own for this.",
    ":-webkit-progress-value": "Each engine has a rule of its own for this.",
    ":fullscreen": "It hides a button that a browser without it never shows.",
    "@page": "The print dialog's own paper size and margins apply.",
    "size": "It belongs to @page.",
    "break-after: avoid": "At worst, a printed heading ends a page.",
}
HARMLESS_SCRIPTS = {
    "moveBefore": "Preact checks for it first.",
    "Uint8Array.fromHex": "@noble/hashes checks for it first.",
    "fromHex": "@noble/hashes checks for it first.",
    "toHex": "@noble/hashes checks for it first.",
    "autocapitalize": "A code may be typed in either case.",
    "autofocus": "Only an iPhone lacks it, where the button is tapped anyway.",
    "translate": "It is the style in a keyframe, and not the element's property of that name.",
    "vibrate": "The page checks for it first.",
    "fullscreenEnabled": "It is the check itself: without it, the hall's screen has no such button.",
    "requestFullscreen": "The hall's screen checks for it first.",
    "wakeLock": "The hall's screen checks for it first.",
    "inert": "The stylesheet also keeps taps off an inert element.",
}
UNITS = {
    r"[dsl]v(?:h|w|i|b|min|max)": "viewport_percentage_units_dynamic",
    r"cq(?:h|w|i|b|min|max)": "container_query_length_units",
    **{unit: unit for unit in ("cap", "ic", "lh", "rcap", "rch", "rex", "ric", "rlh")},
}


@cache
def mdn():
    return json.loads((ROOT / "web/node_modules/@mdn/browser-compat-data/data.json").read_bytes())


def reached(version, oldest):
    """Whether this release came no later than the oldest. MDN also writes False, "preview" and "≤37"."""
    numbers = [int(number) for number in re.findall(r"\d+", version or "")]
    return bool(numbers) and numbers <= [int(number) for number in oldest.split(".")]


def works_everywhere(feature, prefixed=False):
    def works(browser, oldest):
        ways = feature["__compat"]["support"]["safari_ios" if browser == "ios" else browser]
        return any(
            reached(way["version_added"], oldest)
            and not reached(way.get("version_removed"), oldest)
            and not way.keys() & {"flags", "alternative_name"}
            and (prefixed or "prefix" not in way)
            for way in (ways if isinstance(ways, list) else [ways])
        )

    return "__compat" not in feature or all(works(*browser) for browser in OLDEST.items())


def style_features(css):
    """Yields the name of each feature that a minified stylesheet uses, and MDN's entry if there is one."""
    data = mdn()["css"]
    types = data["types"]
    functions = types["color"] | types["image"] | types["basic-shape"] | types["easing-function"] | types
    # What stands under @supports has been given a fallback.
    css = re.sub(r"@supports[^{]*\{(?:[^{}]*\{[^{}]*\})*\}", "", css)
    for name, value in re.findall(r"[{;]([\w-]+):([^;{}]*)(?=[;}])", css):
        yield name, (entry := data["properties"].get(name, {}))
        yield from ((f"{name}: {word}", entry.get(word)) for word in re.findall(r"[\w-]+", value))
        yield from ((f"{word}()", functions.get(word)) for word in re.findall(r"([\w-]+)\(", value))
        for pattern, key in UNITS.items():
            yield from ((unit, types["length"][key]) for unit in re.findall(rf"\d({pattern})\b", value))
    for heading in re.findall(r"([^;{}]*)\{", css):
        if rule := re.match(r"@([\w-]+)", heading):
            yield rule[0], (entry := data["at-rules"].get(rule[1], {}))
            yield from ((f"{rule[0]} {word}", entry.get(word)) for word in re.findall(r"\(([\w-]+)", heading))
        else:
            yield from ((f":{word}", data["selectors"].get(word)) for word in re.findall(r":([\w-]+)", heading))


def lacking_styles(css):
    return {
        name
        for name, entry in style_features(css)
        if entry and not works_everywhere(entry, prefixed=f"-webkit-{name.split(':')[0]}:" in css)
    }


def script_features(script):
    """Yields the name of each feature that a minified script uses, and the entries in MDN that it could be."""
    classes = mdn()["api"] | mdn()["javascript"]["builtins"]
    for name in {*re.findall(r"(?:new |(?<![\w$.\"' ]))([A-Za-z]\w{3,})[.(]", script)}:
        yield name, [classes.get(name) or classes["Window"].get(name)]
    for owner, name in {*re.findall(r"\b([A-Z]\w+)\.(\w+)", script)}:
        members = classes.get(owner, {})
        yield f"{owner}.{name}", [members.get(f"{name}_static") or members.get(name)]
    # After the dots of a spread comes a name that the minifier made up, not a method.
    methods = re.findall(r"(?<!\.)\.([a-z]\w+)\(", script)
    for name in {*methods, *re.findall(r"(?:navigator|document)\.(\w+)", script)}:
        yield name, [classes[kind].get(name) for kind in EVERYDAY_TYPES.split()]
    for name in {*re.findall(r"[{,](\w+):", script)}:
        yield name, [mdn()["html"]["global_attributes"].get(name.lower())]


def lacking_scripts(script):
    found = ((name, [*filter(None, entries)]) for name, entries in script_features(script))
    return {name for name, entries in found if entries and not any(map(works_everywhere, entries))}


def test_the_stylesheet_needs_nothing_newer():
    assert lacking_styles((BUILT / "style.css").read_text("utf-8")) == set(HARMLESS_STYLES)


def test_the_script_needs_nothing_newer():
    assert lacking_scripts((BUILT / "app.js").read_text("utf-8")) == set(HARMLESS_SCRIPTS)


def test_an_iphone_on_its_side_does_not_enlarge_the_text():
    assert "-webkit-text-size-adjust:100%" in (BUILT / "style.css").read_text("utf-8")


@pytest.mark.parametrize(
    ("css", "lacking"),
    [
        ("a:has(b){color:red}", {":has"}),
        ("a{color:red;height:calc(100dvh - 1px)}", {"dvh"}),
        ("@supports(height:1dvh){a{height:1dvh}}b{height:1lh}", {"lh"}),
        ("a{color:color-mix(in srgb,red,blue)}", {"color-mix()"}),
        ("a{grid-template-rows:subgrid}", {"grid-template-rows: subgrid"}),
        ("a{user-select:none}", {"user-select"}),
        ("a{-webkit-user-select:none;user-select:none}", set()),
        ("@starting-style{a{opacity:0}}", {"@starting-style"}),
        ("@media(scripting:none){a{opacity:0}}", {"@media scripting"}),
    ],
)
def test_a_newer_style_is_found(css, lacking):
    assert lacking_styles(css) == lacking


@pytest.mark.parametrize(
    ("script", "lacking"),
    [
        ("e.toSorted().at(-1)", {"toSorted"}),
        ("AbortSignal.any([AbortSignal.timeout(1)])", {"AbortSignal.any"}),
        ("new Intl.Segmenter", {"Intl.Segmenter"}),
        ("e=new CloseWatcher();requestIdleCallback(e)", {"CloseWatcher", "requestIdleCallback"}),
        ("navigator.wakeLock", {"wakeLock"}),
        ('h("div",{id:e,popover:"auto"})', {"popover"}),
    ],
)
def test_a_newer_script_is_found(script, lacking):
    assert lacking_scripts(script) == lacking
