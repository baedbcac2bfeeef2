"""Starts Firefox or WebKit behind a proxy, and leaves none of its processes or files behind."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress

from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.webdriver.programs import require

HUNG_SECONDS = 120
FIREFOX_PREFERENCES = {
    # These stop Firefox from going round the proxy, or looking up any name by itself.
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_hijacking_localhost": True,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    # The proxy refuses every call home. Without this, Firefox would keep trying to fetch its remote settings.
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
# A released Firefox heeds the last preference only when the first of these is set.
FIREFOX_VARIABLES = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
# With no graphics card, compositing costs more than all the rest of WebKit's work.
WEBKIT_VARIABLES = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}


@contextmanager
def firefox(proxy, folder, preferences=()):
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox")
    options.add_argument("--headless")
    for name, value in (FIREFOX_PREFERENCES | dict(preferences)).items():
        options.set_preference(name, value)
    service = _service(webdriver.FirefoxService, "geckodriver", folder, FIREFOX_VARIABLES)
    with _session(options, service, proxy) as driver:
        yield driver


@contextmanager
def webkit(proxy, folder):
    with _screen() as display:
        service = _service(
            webdriver.WebKitGTKService, "WebKitWebDriver", folder, {**WEBKIT_VARIABLES, "DISPLAY": display}
        )
        with _session(webdriver.WebKitGTKOptions(), service, proxy) as driver:
            yield driver


def _service(kind, program, folder, variables):
    """A driver with its own home and process group. It is named by its path, so Selenium Manager never goes online."""
    variables = {
        **variables,
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "TMPDIR": str(folder),
        "LANG": "C.UTF-8",
        # Otherwise GTK starts a message bus, which outlives the browser.
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
        "NO_AT_BRIDGE": "1",
    }
    log = str(folder / "driver.log")
    return kind(require(program), env=variables, log_output=log, popen_kw={"start_new_session": True})


@contextmanager
def _session(options, service, proxy):
    address = f"127.0.0.1:{proxy.server_port}"
    options.set_capability("proxy", {"proxyType": "manual", "httpProxy": address, "sslProxy": address})
    service.start()
    # Selenium's own class for WebKit would wait for ever on a browser that hangs.
    config = ClientConfig(service.service_url, proxy=webdriver.Proxy({"proxyType": "direct"}), timeout=HUNG_SECONDS)
    try:
        with webdriver.Remote(RemoteConnection(client_config=config), options=options) as driver:
            yield driver
    finally:
        with suppress(ProcessLookupError):
            os.killpg(service.process.pid, signal.SIGKILL)
        service.process.wait()
        service.stop()


@contextmanager
def _screen():
    """The name of a virtual display, since WebKitGTK cannot run without one."""
    command = [require("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            number = xvfb.stdout.readline().strip()
            assert number, "Xvfb did not start."
            yield f":{number}"
        finally:
            xvfb.terminate()
