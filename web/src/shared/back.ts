// Back closes a dialog instead of leaving the page. A dialog adds a spare entry to the history, for Back to use up.
//
// A dialog that is closed in another way leaves its entry there, and Back later steps over it. Removing it at once
// would take a `history.back()`, which cancels any navigation that the dialog has just begun.

type Entry = "spare" | "beneath" | undefined;

const closers: (() => void)[] = [];
let entry: Entry = history.state?.entry;
let address = location.href;
let successor: string | undefined;

/** Changes the page's address without adding to the history. Use it instead of `history.replaceState`. */
export function replaceAddress(to: string): void {
  history.replaceState(history.state, "", to);
  address = location.href;
}

/** Adds a new page to the history, for a script that will draw it in place of this one. */
export function pushAddress(to: string): void {
  entry = undefined;
  history.pushState(null, "", to);
  address = location.href;
}

/** Loads a page that takes this one's place in the history, and that of its spare entry. */
export function replacePage(to: string): void {
  successor = to;
  if (entry === "spare") history.back();
  else location.replace(to);
}

/** Has Back call `close`, until the returned function is called. */
export function closeOnBack(close: () => void): () => void {
  closers.push(close);
  addSpareEntry();
  return () => {
    if (closers.includes(close)) closers.splice(closers.indexOf(close), 1);
  };
}

function addSpareEntry(): void {
  address = location.href;
  if (entry === "spare" || !closers.length) return;
  // The page may be scrolled before Back is pressed, and must not then jump to where it was.
  history.scrollRestoration = "manual";
  history.replaceState({ entry: "beneath" }, "");
  entry = "spare";
  history.pushState({ entry }, "");
  history.scrollRestoration = "auto";
}

addEventListener("popstate", () => {
  if (successor) return location.replace(successor);
  const left = entry;
  entry = history.state?.entry;
  if (left === "spare" && entry === "beneath") {
    // The two entries are one page, whose address may have changed since the spare one was added.
    replaceAddress(address);
    setTimeout(() => {
      history.scrollRestoration = "auto";
    });
    const close = closers.pop();
    if (close) close();
    else history.back();
  } else if (left === "beneath" && entry === "spare") {
    history.forward();
  }
  addSpareEntry();
});
