"""Pressing every control of a page and of the dialogs that it opens, to find those that do nothing or fail."""

# These play a card, leave the page or destroy something, so a test presses them itself.
_LEFT_TO_THE_TEST = (
    ".play, .danger, .new-sheet [type=submit], [data-do=lesson], [data-do=match], [data-do=rematch], [data-step], "
    "[data-action], [data-card], [data-suggestion], dialog > header button"
)
_PRESS_ALL = """async ([skipped, earlier, patience]) => {
  const pressed = new Set(earlier), links = new Set(), dead = [], openers = [];
  let effects = 0;
  const observer = new MutationObserver(() => effects++);
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  print = HTMLAnchorElement.prototype.click = () => effects++;
  document.addEventListener("click", (event) => event.target.type === "file" && ++effects && event.preventDefault());
  const pause = () => new Promise((resolve) => setTimeout(resolve, 5));
  const comes = async (condition) => {
    const until = Date.now() + patience;
    do await pause(); while (!condition() && Date.now() < until);
    return condition();
  };
  const dialogs = () => [...document.querySelectorAll("dialog[open]")];
  const scope = () => dialogs().pop() ?? document.body;
  // An option is the same in whichever dialog it is shown, and of several numbered controls one will do.
  const nameOf = (control) => [
    control.matches("input") ? "" : scope().querySelector("h1, h2")?.textContent.replace(/\\d/g, ""),
    control.closest("fieldset")?.querySelector("legend")?.textContent ?? "",
    control.type === "radio" ? "" : control.ariaLabel ?? (control.closest("label") ?? control).textContent,
  ].join(" > ").replace(/\\d+.*/, "#");
  const isIdle = () => !/Loading…/.test(document.body.textContent) && !document.querySelector("progress:not([value])");
  const isNew = (control) => !control.matches(`${skipped}, :disabled, [aria-pressed=true], [type=radio]:checked`)
    && (control.closest("label") ?? control).checkVisibility() && !pressed.has(nameOf(control));
  const press = async (control, name) => {
    const before = effects, checked = control.checked;
    HTMLElement.prototype.click.call(control);
    const acts = () => {
      if (!control.matches("input") || !control.isConnected) return effects > before;
      return control.checked !== checked && (control.type === "checkbox" || effects > before);
    };
    if (!(await comes(acts))) dead.push(`nothing happens: ${name}`);
    if (!(await comes(isIdle))) dead.push(`it never ends: ${name}`);
    for (const alarm of document.querySelectorAll(".alarming, .error:not(:empty), .notice-page")) {
      dead.push(`“${alarm.textContent}”: ${name}`);
    }
  };
  await comes(isIdle);
  for (;;) {
    for (const link of scope().querySelectorAll("a[href]")) links.add(link.href);
    const control = [...scope().querySelectorAll("button, summary, [type=radio], [type=checkbox]")].find(isNew);
    const depth = dialogs().length;
    if (!control && !depth) return { pressed: [...pressed], links: [...links], dead };
    if (!control) {
      scope().querySelector("header button").click();
      if (!(await comes(() => dialogs().length < depth))) throw new Error(`${nameOf(scope())} does not close`);
      openers.length = depth - 1;
      continue;
    }
    const name = nameOf(control), within = scope();
    const chosen = control.type === "radio" && document.querySelector(`[name="${control.name}"]:checked`);
    pressed.add(name);
    await press(control, name);
    // A choice is put back, so that the page stays in its language and at its pace.
    if (chosen || control.type === "checkbox") await press(chosen || control, name);
    // A dialog that this has closed or replaced is opened again, for the rest of its controls.
    if (!within.isConnected) for (const opener of openers.splice(0)) pressed.delete(opener);
    else if (dialogs().length > depth) openers[depth] = name;
  }
}"""


def press_everything(page, earlier=(), but=(), patience_ms=20_000):
    """The names of the controls that were pressed, the links that were seen, and what was found dead.

    An option that is among those pressed `earlier` is not tried again. `but` are selectors of more to leave out.
    """
    options = [name for name in earlier if name.startswith(" > ")]
    return page.evaluate(_PRESS_ALL, [", ".join([_LEFT_TO_THE_TEST, *but]), options, patience_ms])
