"""State comes back from a checkpoint as it was, or is refused at its first save, by name."""

import http
import sys
import threading
import urllib.parse
from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import make_dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, Generic, TypedDict, TypeVar
from uuid import UUID
from zoneinfo import ZoneInfo

import langchain_core.agents
import numpy
import ormsgpack
import pytest
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.prompts import PromptTemplate
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt
from pydantic import BaseModel, Field, PrivateAttr, TypeAdapter

from copydesk_worker import JobFailure, workflow
from copydesk_worker.plugins.registry import build
from copydesk_worker.testing import run_workflow
from copydesk_worker.testing.offline import offline_kit
from testbed import teas


class Kept(TypedDict):
    name: str
    kept: Any
    seen: str


class Size(BaseModel):
    cup_size: int = Field(0, alias="cupSize")


class Order(BaseModel):
    tea_name: str = Field("none", alias="teaName")
    size: Size = Size()
    seen: Any = None


T = TypeVar("T")


class Tin(BaseModel, Generic[T]):
    holds: T


class Locking(BaseModel):
    name: str
    _lock: Any = PrivateAttr(default_factory=threading.Lock)


def _tea():
    leaf = teas.Bud(colour="green")
    tea = teas.Tea(
        teaName="oolong", leaf=leaf, grams=2, shop="https://tea.example/", code="x", other=teas.Cup(1), age=3
    )
    tea.prices, tea._cups = {teas.Colour.GREEN: (1, 2)}, 5
    return tea


VALUES = {
    "model": _tea,
    "root_model": lambda: teas.Shelf([teas.Bud(colour="green")]),
    "records": lambda: [teas.Pot(1), teas.Cup(2), teas.Pair(1, 2)],
    "enum": lambda: teas.Colour.GREEN,
    "message": lambda: ToolMessage("ok", id="1", tool_call_id="1", artifact={"tea": _tea()}),
    "big_integers": lambda: [2**64, -(2**70), {2**80: 1}],
    "big_integer": lambda: 2**200,
    "numpy": lambda: [numpy.int64(1), numpy.float32(0.5), numpy.bool_(True), numpy.str_("a"), numpy.eye(2)[:, ::-1]],
    "numpy_float": lambda: numpy.float64(0.5),
    "infinity": lambda: float("inf"),
    "large_float": lambda: 1e20,
    "containers": lambda: [(1, (2,)), {(1, 2)}, deque([1], 3), Counter("aa"), OrderedDict(a=1), defaultdict(list)],
    "keys": lambda: {date(2026, 1, 1): 1, UUID(int=1): 2, (1, 2): 3, None: 4},
    "times": lambda: [datetime(2026, 3, 1, tzinfo=ZoneInfo("Europe/Paris")), time(1, 2), timedelta(1), Decimal("1.10")],
    "path": lambda: Path("/tea"),
    "langchains": lambda: [
        langchain_core.agents.AgentAction("a", "b", "c"),
        PromptTemplate.from_template("a").invoke({}),
    ],
    "a_librarys_values": lambda: [http.HTTPStatus.OK, urllib.parse.urlparse("https://tea.example/a")],
    "counters": lambda: defaultdict(Counter, a=Counter("aa")),
}
REFUSED = {
    "object": (lambda: {"tools": [teas.Spoon()]}, r"kept\['tools'\]\[0\] holds a testbed.teas.Spoon"),
    "field": (lambda: teas.Tea(other=threading.Lock()), r"kept\.other holds a _thread.lock"),
    "factory": (lambda: defaultdict(lambda: 0), "kept holds a collections.defaultdict.* Keep dict"),
    "made_in_a_node": (lambda: make_dataclass("Fleeting", ["a"])(1), r"kept holds a \w+.Fleeting"),
    "objects_in_numpy": (lambda: numpy.array([teas.Spoon()]), "kept holds a numpy.ndarray"),
}


def _keeping(make, show=repr):
    nodes = [
        ("make", lambda state: {"kept": make(state["name"])}),
        ("wait", lambda state: interrupt("Go on?") and {"seen": show(state["kept"]), "kept": None}),
    ]
    return StateGraph(Kept).add_sequence(nodes).add_edge(START, "make")


@workflow("keeps")
def keeps(kit):
    return _keeping(lambda name: (VALUES.get(name) or REFUSED[name][0])())


@workflow("keeps_inside")
def keeps_inside(kit):
    inner = keeps(kit).compile()

    def outer(state):
        try:
            return inner.invoke(state)
        except Exception:
            return {"seen": "fallback"}

    return StateGraph(Kept).add_node(outer).add_edge(START, "outer")


@workflow("keeps_its_own")
def keeps_its_own(kit):
    class Local(BaseModel):
        name: str

    return _keeping(
        lambda name: [Local(name=name), Locking(name=name), AIMessage("hot").text],
        lambda kept: [type(kept[0]) is Local, kept[1]._lock.locked(), kept[2]],
    )


@workflow("keeps_equals")
def keeps_equals(kit):
    def make(name):
        return [Tin[bytes](holds=b"tea"), TypeAdapter(time).validate_python("01:00:00+02:00")]

    return _keeping(make, lambda kept: kept == make(""))


@workflow("ordering", input=Order)
@workflow("ordering_unchecked")
def ordering(kit):
    def take(order: Order):
        return {
            "seen": [interrupt("Go on?"), order.tea_name, order.size.cup_size, numpy.int64(3), numpy.float32("nan")]
        }

    return StateGraph(Order).add_node(take).add_edge(START, "take")


@pytest.mark.parametrize("name", VALUES)
def test_a_value_comes_back_as_it_was(name):
    assert run_workflow("keeps", {"name": name}, replies=["yes"]).result["seen"] == repr(VALUES[name]())


@pytest.mark.parametrize("name", REFUSED)
def test_what_could_not_come_back_is_refused_by_field_and_class(name):
    for each in ("keeps", "keeps_inside"):
        with pytest.raises(JobFailure, match=REFUSED[name][1]):
            run_workflow(each, {"name": name})


def test_a_class_of_the_factorys_and_a_model_with_a_lock_come_back():
    assert run_workflow("keeps_its_own", {"name": "tea"}, replies=["yes"]).result["seen"] == [True, False, "hot"]


def test_a_generic_model_and_a_time_that_pydantic_parsed_come_back():
    assert run_workflow("keeps_equals", {"name": "tea"}, replies=["yes"]).result["seen"] is True


@pytest.mark.parametrize("name", ["ordering", "ordering_unchecked"])
def test_aliases_reach_a_pydantic_state_and_numpy_scalars_reach_the_result(name):
    job = run_workflow(name, {"teaName": "oolong", "size": {"cupSize": 2}}, replies=["yes"])
    assert job.result["seen"] == ["yes", "oolong", 2, 3, None]


def test_postgres_keeps_the_same(fleet):
    fleet.worker(plugins=__name__)
    jobs = {name: fleet.submit(workflow="keeps", name=name) for name in VALUES}
    for job in jobs.values():
        fleet.desk.reply(fleet.wait(job).id, "yes")
    assert {name: fleet.wait(job).result["seen"] for name, job in jobs.items()} == {
        name: repr(make()) for name, make in VALUES.items()
    }
    for each in ("keeps", "keeps_inside"):
        error = fleet.wait(fleet.submit(workflow=each, name="object")).error
        assert (error.code, error.message.partition(" ")[0]) == ("unstorable_state", "kept['tools'][0]")


@pytest.fixture
def serializer():
    return build("keeps", offline_kit()).serializer


def test_what_langgraph_saved_is_read_and_it_can_read_what_is_saved(serializer):
    stock = JsonPlusSerializer(allowed_msgpack_modules=[Size])
    for value in (Size(cupSize=2), teas.Cup(1), teas.Pair(1, 2), teas.Colour.GREEN, AIMessage("hot"), {1, 2}):
        assert repr(serializer.loads_typed(stock.dumps_typed(value))) == repr(value)
    state = {"messages": [AIMessage("hot", id="1")], "day": datetime(2026, 1, 1, tzinfo=UTC), "tags": {"a"}}
    assert stock.loads_typed(serializer.dumps_typed(state)) == state
    tea = serializer.loads_typed(serializer.dumps_typed(_tea()))
    assert (tea, tea.model_fields_set) == (_tea(), _tea().model_fields_set)


@pytest.mark.parametrize("extra", [[], [None, {}], [None, {"construct": True}]])
def test_a_row_in_the_tables_runs_no_code(serializer, extra):
    def load(code, *row):
        return serializer.loads_typed(
            ("msgpack", ormsgpack.packb(ormsgpack.Ext(code, ormsgpack.packb([*row, *extra]))))
        )

    teas.RAN.clear()
    for module, name in (("os", "mkdir"), ("this", "s"), (teas.__name__, "Spoon")):
        with pytest.raises(JobFailure, match=f"{module}.{name}"):
            load(0, module, name, "made")
    assert load(2, teas.__name__, "Pot", {"cups": 1}).cups == 1
    assert load(5, teas.__name__, "Kettle", {"command": "boil"}).command == "boil"
    assert (teas.RAN, Path("made").exists(), "this" in sys.modules) == ([], False, False)


# As 0.1.0 wrote them into a checkpoint.
STORED_CLASSES = {
    "WebResult": (
        b"\xc7]\x02\x93\xd9 copydesk_worker.research.results\xa9WebResult\x84\xa3url\xb2https:"
        b"//a.example/\xa5title\xa1A\xa7snippet\xa1a\xa4text\xc0"
    ),
    "Hit": (
        b"\xc7^\x05\x94\xb5copydesk_core.records\xa3Hit\x85\xa2id\x01\xa4text\xa1a\xa6source\xa4a.md\xa5title"
        b"\xa1A\xa5score\xcb?\xf0\x00\x00\x00\x00\x00\x00\xb3model_validate_json"
    ),
    "Document": (
        b"\xc7L\x02\x93\xbecopydesk_core.library.document\xa8Document\x83\xa6source\xa4a.md\xa5ti"
        b"tle\xa1A\xa8passages\x91\x92\xa0\xa1a"
    ),
    "Picture": (
        b"\xc7D\x02\x93\xd9!copydesk_worker.pictures.resizing\xa7Picture\x83\xa4jpeg\xc4\x01a\xa5wid"
        b"th\x01\xa6height\x02"
    ),
}


@pytest.mark.parametrize("name", STORED_CLASSES)
def test_a_class_of_ours_loads_from_where_an_earlier_release_had_it(serializer, name):
    assert type(serializer.loads_typed(("msgpack", STORED_CLASSES[name]))).__name__ == name
