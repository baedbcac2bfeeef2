"""Schemathesis on the server's own description: at made-up tables, and with real ids, tokens and versions."""

import json
from functools import cache

import hypothesis
import pytest
import requests
import schemathesis
from fastapi import FastAPI
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from coinche.server.routes import codes, lessons, setup, sheets, table_page
from tests.concours.hall import open_concours
from tests.serving import BOTS, limits, new_key, new_player, plain_choice

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def lenient(new_server):
    values = limits(new_tables_per_hour=10**6, seat_changes_per_minute=10**6, absence_seconds=2)
    with new_server(env=values) as server:
        yield server


def callers(server):
    lobby, playing = server.open_table(start="host", bots=BOTS), server.open_table(bots=BOTS)
    south = playing.join("S")
    south.view_when(lambda view: view["turn"] == "S")
    return {"host": lobby, "guest": server.open_table().spectator(), "player": south}


def test_no_request_gets_a_500_or_an_undescribed_answer(lenient, size, seed):
    operations = draw_cases(lenient.http.get("/openapi.json").text, size(12, 100), seed)
    assert len(operations) == 16
    for operation, cases in operations:
        statuses = fuzz(lenient, operation, cases, CHECKS)
        assert 200 in statuses, (operation.label, statuses)


def test_nor_does_a_request_to_the_pages_own_routes(lenient, size, seed):
    described = FastAPI()
    for routes in (codes, lessons, setup, sheets, table_page):
        described.include_router(routes.router)
    operations = draw_cases(json.dumps(described.openapi()), size(4, 40), seed)
    statuses = [fuzz(lenient, operation, cases, [not_a_server_error]) for operation, cases in operations]
    assert set().union(*statuses) >= {200, 401, 404, 422}


@cache
def draw_cases(description, examples, seed):
    """Each operation with its cases. Drawing costs more than sending, so all callers and databases share them."""
    operations = schemathesis.openapi.from_dict(json.loads(description)).get_all_operations()
    return [(result.ok(), cases_for(result.ok(), examples, seed)) for result in operations]


def cases_for(operation, examples, seed):
    """Valid and invalid requests, each with whether it is in earnest: given a fresh key and a legal action."""
    cases, drawn = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]), []

    @hypothesis.seed(seed)
    @settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    # The first case is the simplest: valid and in earnest, so that each route succeeds for someone.
    @given(case=cases, in_earnest=st.sampled_from([True, False]))
    def draw(case, in_earnest):
        drawn.append((case, in_earnest))

    draw()
    return drawn


def fuzz(server, operation, cases, checks):
    """Sends each case as each real caller, and then as it was drawn. Returns the statuses."""
    real, statuses = callers(server), set()
    real["host"].join("S")
    if operation.path.startswith("/api/players"):
        real = {"owner": new_player(server)}
    if "concours" in operation.path:
        real = {"organiser": open_concours(server, 2)[0]}
        if "{r}" in operation.path:
            real["organiser"].draw()

    def check(who, case, in_earnest):
        headers = {"Authorization": None} if who else {}
        if who == "organiser" and in_earnest and isinstance(case.body, dict):
            case.body["name"] = "Les As"
            case.path_parameters = dict.fromkeys(case.path_parameters or {}, 1)
        if who and "id" in (case.path_parameters or {}):
            case.path_parameters["id"] = real[who].id
            headers["Authorization"] = real[who].token and f"Bearer {real[who].token}"
            if in_earnest and "/seats/" in operation.path and isinstance(case.body, dict):
                case.body["key"] = new_key()
            if operation.path.endswith("actions") and isinstance(case.body, dict):
                view = real[who].view_when(lambda view: view["legal"] or who != "player" or view["winner"])
                case.body["version"] = view["version"]
                if in_earnest and view["legal"]:
                    case.body |= {"action": plain_choice(view), "key": new_key()}
        answer = case.call(base_url=server.url, session=session, headers=headers, timeout=20)
        case.validate_response(answer, checks=checks)
        statuses.add(answer.status_code)

    with requests.Session() as session:
        session.trust_env = False
        for who in (*real, None):
            for case, in_earnest in cases:
                check(who, case.derive(), in_earnest)
    return statuses
