"""Every page and dialog, at its most crowded: it fits, a finger can hit it, and axe finds nothing serious."""

from pathlib import Path

import pytest

from tests.browser import club_scenes, scenes
from tests.browser.visitor import DESKTOP, LANDSCAPE, PHONE
from tests.forking import ForkedServer

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""
MISFITS = """(mayScroll) => {
  const found = [], root = document.documentElement;
  if (root.scrollWidth > innerWidth) found.push("scrolls sideways");
  if (!mayScroll && root.scrollHeight > innerHeight) found.push("scrolls");
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  for (const scroller of scope.querySelectorAll(".scroller")) {
    if (scroller.scrollWidth > scroller.clientWidth) found.push("a panel scrolls sideways");
  }
  for (const control of scope.querySelectorAll("button, input, select, summary, a.button, a.icon-button")) {
    const target = control.closest("label") ?? control;
    if (!target.checkVisibility()) continue;
    const box = target.getBoundingClientRect(), name = target.outerHTML.slice(0, 90);
    if (Math.min(box.width, box.height) < 43.9) found.push(`${box.width} by ${box.height}: ${name}`);
    const next = control.dataset.card && control.nextElementSibling?.getBoundingClientRect();
    if (next && next.x - box.x < 43.9) found.push(`covered by the next card: ${name}`);
    const outside = box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
    if (!mayScroll && outside) found.push(`off the screen: ${name}`);
  }
  // At the table, nothing that is said or shown in passing may hide any of these.
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  for (const cover of document.querySelectorAll(".felt :is(.bubble, .banner, .actions button), .felt ~ * .toast")) {
    for (const covered of document.querySelectorAll(".felt :is(.nameplate .name, .bubble, .score)")) {
      if (cover !== covered && overlap(cover.getBoundingClientRect(), covered.getBoundingClientRect())) {
        found.push(`${cover.className} “${cover.textContent}” covers ${covered.className} “${covered.textContent}”`);
      }
    }
  }
  // The margin around a call or around partner's portrait must not take a tap that was meant for the game.
  for (const wide of scope.querySelectorAll(".spoken-call, .open-card")) {
    for (const control of scope.querySelectorAll(".felt button:not(.spoken-call, .open-card)")) {
      const a = wide.getBoundingClientRect(), b = control.getBoundingClientRect();
      const x = (Math.max(a.left, b.left) + Math.min(a.right, b.right)) / 2;
      const y = (Math.max(a.top, b.top) + Math.min(a.bottom, b.bottom)) / 2;
      if (overlap(a, b) && wide.contains(document.elementFromPoint(x, y))) {
        found.push(`“${wide.textContent}” takes taps from ${control.outerHTML.slice(0, 90)}`);
      }
    }
  }
  return found;
}"""


def serious_findings(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    return page.evaluate(SERIOUS)


# French has the longest words and Persian the other direction. Only the words differ for axe, so it runs in French.
SIZES = {"fa": (PHONE, LANDSCAPE), "fr": (LANDSCAPE, DESKTOP, PHONE)}


def resize(page, size):
    if page.viewport_size != (wanted := {"width": size[0], "height": size[1]}):
        page.set_viewport_size(wanted)


def misfits(page, sizes, may_scroll):
    for size in sizes:
        resize(page, size)
        yield from ((size, misfit) for misfit in page.evaluate(MISFITS, may_scroll))


# Loading pages is most of the cost, so a tour is made once and each scene is drawn again in the other language.
# The rules page keeps the names of rules in the language that it opened in, so its tour is made in each.
@pytest.mark.parametrize(
    ("tour", "languages"),
    [
        (scenes.in_play, "fa fr"),
        (scenes.at_belote, "fa fr"),
        (scenes.elsewhere, "fa fr"),
        (scenes.coached, "fa fr"),
        (club_scenes.lists_and_paper, "fa fr"),
        (club_scenes.my_game, "fa fr"),
        (club_scenes.of_the_day, "fa fr"),
        (club_scenes.organising, "fa fr"),
        (club_scenes.at_a_concours, "fa fr"),
        (scenes.real_cards, "fa"),
        (scenes.real_cards, "fr"),
    ],
)
def test_everything_fits_and_is_accessible(visit, tour, languages):
    visitor = visit(locale=languages.split()[-1])
    page, found, may_scroll = visitor.page, [], tour not in (scenes.in_play, scenes.at_belote)
    for scene in tour(visitor):
        for language in languages.split():
            visitor.switch_language(language)
            found += [(scene, language, *each) for each in misfits(page, SIZES[language], may_scroll)]
            if language == "fr":
                found += [(scene, finding) for finding in serious_findings(page)]
        resize(page, PHONE)
    assert not found, "\n".join(map(str, found))


def test_the_lost_connection_banner_hides_no_seat_beside_the_pad(tmp_path, visit):
    # With `own_server`, the scene would depend on whether the others had been marked as away by then.
    with ForkedServer(tmp_path) as server:
        visitor = visit(server, locale="fr")
        scenes.cut_off(visitor)
        assert list(misfits(visitor.page, (*SIZES["fr"], (360, 560), (640, 280)), may_scroll=False)) == []


def test_these_checks_can_fail(visit):
    page = visit().home()
    page.locator(".play").evaluate("(button) => button.after(document.createElement('button'))")
    assert [misfit for misfit in page.evaluate(MISFITS, True) if "<button></button>" in misfit]
    assert "scrolls" in page.evaluate(MISFITS, False)
    assert [finding for finding in serious_findings(page) if finding.startswith("button-name")]
