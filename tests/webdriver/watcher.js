// This runs before a page's own script. It notes what goes wrong in storage, which outlasts the page.
{
  const note = (trouble) => {
    sessionStorage.troubles = JSON.stringify([...JSON.parse(sessionStorage.troubles ?? "[]"), trouble]);
  };
  // The error of a file that fails to load does not bubble, so it must be caught on its way down.
  addEventListener("error", ({ message, target }) => note(message ?? `Not loaded: ${target.outerHTML}`), true);
  addEventListener("unhandledrejection", ({ reason }) => note(`Unhandled: ${reason}`));
  addEventListener("securitypolicyviolation", (e) => note(`Policy: ${e.violatedDirective} ${e.blockedURI}`));
  console.error = (...words) => note(`Logged: ${words.join(" ")}`);
}

// The pauses that let a person follow the cards are all under a second, and a test needs none of them.
{
  const wait = setTimeout;
  window.setTimeout = (work, ms, ...rest) => wait(work, ms < 1000 ? ms / 25 : ms, ...rest);
}
