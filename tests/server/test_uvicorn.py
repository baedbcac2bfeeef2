"""What we assume of uvicorn's private parts. If a new version fails here, mend server/runtime before allowing it.

tests/faults/test_heads.py and test_limits.py show that the limits built on these parts really hold.
"""

import ast
import asyncio
import inspect
import textwrap
import tomllib
from pathlib import Path

import pytest
import uvicorn
from packaging.requirements import Requirement
from packaging.version import Version
from uvicorn.server import ServerState

from coinche.server.runtime import connections
from coinche.server.runtime.limits import Limits
from coinche.server.runtime.running import Server

OURS = [connections.http_protocol(Limits()), connections.socket_protocol(Limits()), Server]
each_class = pytest.mark.parametrize("ours", OURS, ids=lambda kind: kind.__name__)


def attributes(kind, context=ast.AST):
    """The names that follow `self.` in the class's source."""
    nodes = ast.walk(ast.parse(textwrap.dedent(inspect.getsource(kind))))
    return {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self" and isinstance(node.ctx, context)
    }


@each_class
def test_each_method_that_we_override_is_there_with_the_same_parameters(ours):
    overridden = {name: each for name, each in vars(ours).items() if callable(each) and not name.startswith("_")}
    assert overridden
    for name, method in overridden.items():
        theirs = getattr(ours.__base__, name)
        assert [*inspect.signature(method).parameters] == [*inspect.signature(theirs).parameters], name
        assert inspect.iscoroutinefunction(method) == inspect.iscoroutinefunction(theirs), name


@each_class
def test_each_attribute_that_we_use_is_theirs_and_none_of_our_own_is(ours):
    theirs = attributes(ours.__base__, ast.Store) | set(dir(ours.__base__))
    own = {name for name in attributes(ours) if name.startswith("_")}
    assert attributes(ours) - own <= theirs
    assert not own & theirs


def test_a_request_is_told_of_a_lost_connection_by_a_flag():
    assert {"disconnected", "response_complete"} <= attributes(connections.RequestResponseCycle, ast.Store)


def test_the_trusted_proxies_can_be_asked_for():
    config = uvicorn.Config(lambda: None, forwarded_allow_ips="127.0.0.2,127.0.1.0/24", log_config=None)
    config.load()
    trusted = connections._proxies(config)
    assert [host in trusted for host in ("127.0.0.2", "127.0.1.9", "127.0.0.1")] == [True, True, False]


def test_the_main_loop_calls_on_tick_which_is_all_that_collects_garbage():
    class Counting(uvicorn.Server):
        async def on_tick(self, counter):
            ticks.append(counter)
            return len(ticks) == 2

    ticks = []
    asyncio.run(asyncio.wait_for(Counting(uvicorn.Config(None, log_config=None)).main_loop(), 20))
    assert ticks == [0, 1] and ServerState().connections == set()


def test_no_untried_minor_version_is_allowed():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    (wanted,) = (each for each in map(Requirement, project["dependencies"]) if each.name == "uvicorn")
    major, minor, *_ = Version(uvicorn.__version__).release
    assert uvicorn.__version__ in wanted.specifier and f"{major}.{minor + 1}" not in wanted.specifier
