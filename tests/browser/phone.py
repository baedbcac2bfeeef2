"""A browser with a profile on disk, which can be killed and started again, and the database that a site keeps in it."""

import json
import os
import signal
from contextlib import suppress

from playwright.sync_api import Error

from tests.browser.conftest import launch_options
from tests.browser.visitor import Visitor

ROOT = "/club/cards/"
_TOOLS = """
  const NAME = `coinche-logs ${location.pathname.replace(/[^/]*$/, "")}`;
  const done = (request) => new Promise((resolve, reject) => {
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) });
  });"""
_DUMP = f"""async () => {{ {_TOOLS}
  const database = await done(indexedDB.open(NAME));
  const transaction = database.transaction([...database.objectStoreNames]);
  const stores = {{}};
  for (const name of database.objectStoreNames) {{
    const store = transaction.objectStore(name);
    const indexes = Object.fromEntries([...store.indexNames].map((index) => [index, store.index(index).keyPath]));
    stores[name] = {{ key: store.keyPath, indexes, rows: await done(store.getAll()) }};
  }}
  database.close();
  return {{ version: database.version, stores }};
}}"""
_RESTORE = f"""async ({{ version, stores }}) => {{ {_TOOLS}
  await done(indexedDB.deleteDatabase(NAME));
  const opening = indexedDB.open(NAME, version);
  opening.onupgradeneeded = () => {{
    for (const [name, {{ key, indexes, rows }}] of Object.entries(stores)) {{
      const store = opening.result.createObjectStore(name, {{ keyPath: key }});
      for (const index of Object.entries(indexes)) store.createIndex(...index);
      for (const row of rows) store.add(row);
    }}
  }};
  (await done(opening)).close();
}}"""


class Phone:
    def __init__(self, browser, host, profile):
        self._chromium, self.host, self._profile = browser.browser_type, host, profile
        self.visitor = self._visit()

    def _visit(self):
        visitor = Visitor(self, self.host)
        visitor.origin += ROOT
        return visitor

    def new_context(self, **options):
        return self._chromium.launch_persistent_context(self._profile, **launch_options(), **options)

    def kill_and_start(self):
        """None of the browser's processes gets the time to write anything down."""
        context = self.visitor.context
        processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        for stop in (signal.SIGSTOP, signal.SIGKILL):
            for process in processes:
                with suppress(ProcessLookupError):
                    os.kill(process["id"], stop)
        with suppress(Error):
            context.close()
        troubles, self.visitor = self.visitor.troubles, self._visit()
        self.visitor.troubles += troubles

    def restore(self, dumped):
        """It is done from an empty page, since the game's own would open the database meanwhile."""
        page, empty = self.visitor.page, f"{self.visitor.origin}empty.html"
        (self.host.folder / ROOT[1:] / "empty.html").write_text('<link rel="icon" href="static/icon-192.png">')
        page.goto(empty)
        page.evaluate(_RESTORE, dumped)


def dump(page):
    """The whole database, as `tests/releases` keeps it."""
    return page.evaluate(_DUMP)


def stored_events(page, log):
    return [json.loads(row["body"]) for row in dump(page)["stores"]["events"]["rows"] if row["log"] == log]
