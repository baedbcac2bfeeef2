"""What holds for every test: their order, that CI skips none, and that `--soak` runs the long form of some."""

import os
import secrets

import pytest

# Workers end together only if the last files that they take are quick.
SLOWEST_FIRST = "installing test_page_logic browser webdriver faults releases cli solver workers server"


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="run only the tests that have a long size, at that size")
    parser.addoption("--seed", type=int, help="the tests' `seed`; by default 0, or a fresh one for each soak")


def pytest_configure(config):
    if hasattr(config, "workerinput"):
        config.option.seed = config.workerinput["seed"]
    elif config.option.seed is None:
        config.option.seed = 1 + secrets.randbelow(10**6) if config.option.soak else 0


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    """Hands the seed to each of pytest-xdist's workers, which would otherwise draw their own."""
    node.workerinput["seed"] = node.config.option.seed


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test often waits for a clock or a download."""
    return (yield) + 1


def pytest_terminal_summary(terminalreporter, config):
    if config.option.soak:
        terminalreporter.write_line(f"To repeat this soak: --soak --seed {config.option.seed}")


def place_of(item):
    names = SLOWEST_FIRST.split()
    return next((place for place, name in enumerate(names) if item.nodeid.startswith(f"tests/{name}")), len(names))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    items.sort(key=place_of)
    if config.option.soak:
        config.hook.pytest_deselected(items=[item for item in items if "size" not in item.fixturenames])
        items[:] = [item for item in items if "size" in item.fixturenames]


@pytest.fixture(scope="session")
def size(pytestconfig):
    """`size(short, long)` is `long` in a soak, and otherwise `short`."""
    return lambda short, long: long if pytestconfig.option.soak else short


@pytest.fixture(scope="session")
def seed(pytestconfig):
    """The seed for a test's random choices: always the same, except in a soak."""
    return pytestconfig.option.seed


def fail_if_skipped(report):
    if report.skipped and os.environ.get("CI", "").lower() == "true":
        excuse = vars(report).pop("wasxfail", None)
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped in CI. {report.longrepr[2] if excuse is None else excuse}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))
