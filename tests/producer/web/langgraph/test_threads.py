from uuid import UUID, uuid4

import pytest
from langgraph_sdk.errors import ConflictError, InternalServerError, NotFoundError, UnprocessableEntityError
from langgraph_sdk.schema import Thread, ThreadState, ThreadTask

from copydesk.operations import threads as operations

START = {"log": []}


def test_a_thread_is_created_once_changed_and_deleted(client):
    made = client.threads.create(metadata={"guest": "ann"})
    id = made["thread_id"]
    assert UUID(id)
    assert made.keys() >= Thread.__annotations__.keys() - {"extracted"}
    assert (made["status"], made["metadata"], made["values"]) == ("idle", {"guest": "ann"}, None)
    with pytest.raises(ConflictError):
        client.threads.create(thread_id=id)
    assert client.threads.create(thread_id=id, if_exists="do_nothing", metadata={"guest": "bo"}) == made
    assert client.threads.update(id, metadata={"table": 4})["metadata"] == {"guest": "ann", "table": 4}
    assert client.threads.update(id, metadata={}, ttl=90, return_minimal=True) is None
    assert client.threads.get(id, include=["ttl"])["ttl"]["ttl_minutes"] == 90
    empty = client.threads.get_state(id)
    assert (empty["values"], empty["next"], client.threads.get_history(id)) == ({}, [], [])
    client.threads.delete(id)
    threads = client.threads
    for call in (threads.get, threads.delete, threads.copy, threads.get_state, threads.get_history):
        with pytest.raises(NotFoundError):
            call(id)
    with pytest.raises(NotFoundError):
        next(threads.join_stream(id))


def test_a_search_reads_large_states_a_few_at_a_time(api, client, monkeypatch):
    for name in "bcade":
        client.threads.create(thread_id=name)
    api.fleet.sql("update threads set state = json_build_object('values', json_build_array(repeat(id, 1000)))")
    matching, reads = operations._matching, []
    monkeypatch.setattr(operations, "PAGE_BYTES", 2000)
    monkeypatch.setattr(operations, "_matching", lambda *given: reads.append(given[2].ids) or matching(*given))
    found = api.fleet.desk.threads.list(sort_by="id", offset=1)
    assert [each.values for each in found] == [[name * 1000] for name in "dcba"]
    assert reads == [None, ["d", "c"], ["b", "a"]]
    page = api.post("/v1/threads/search", json={"sort_by": "id", "offset": 1}).json()
    assert page == [each.model_dump(mode="json") for each in found]


def test_a_search_filters_sorts_selects_and_extracts(client):
    def found(**query):
        return [each["thread_id"] for each in client.threads.search(**query)]

    for name in "bca":
        client.threads.create(thread_id=name, metadata={"vowel": name == "a"})
    client.runs.wait("b", "asks", input=START, context={"cups": 2})
    assert found() == found(limit=1000) == ["a", "c", "b"]
    assert found(sort_by="thread_id", sort_order="asc", offset=1, limit=1) == ["b"]
    assert found(metadata={"vowel": False}, ids=["a", "c"]) == ["c"]
    assert (
        found(status="interrupted")
        == found(values={"log": ["brewed"]})
        == found(metadata={"graph_id": "asks"})
        == ["b"]
    )
    assert (client.threads.count(), client.threads.count(status="idle", metadata={"vowel": True})) == (3, 1)
    paths = {"last": "values.log[-1]", "none": "values.log[3].text"}
    assert client.threads.search(ids=["b"], select=["context"], extract=paths) == [
        {"context": {"cups": 2}, "extracted": {"last": "brewed", "none": None}}
    ]
    for wrong in ({"status": "asleep"}, {"extract": {"a": "values..log"}}, {"select": ["colour"]}):
        with pytest.raises(UnprocessableEntityError, match=next(iter(wrong))):
            found(**wrong)


def test_the_history_can_be_read_and_branched_from(client, thread):
    client.runs.wait(thread, "tea", input=START, metadata={"round": 1})
    run, history = client.runs.list(thread)[0]["run_id"], client.threads.get_history(thread)
    assert [state["next"] for state in history] == [[], ["pour"], ["brew"], ["__start__"]]
    last, brewed = history[:2]
    assert last == client.threads.get_state(thread)
    assert last.keys() >= ThreadState.__annotations__.keys()
    assert brewed["tasks"][0].keys() >= ThreadTask.__annotations__.keys()
    assert (last["parent_checkpoint"], last["metadata"]["run_id"]) == (brewed["checkpoint"], run)
    at = brewed["checkpoint"]
    assert client.threads.get_state(thread, at) == client.threads.get_state(thread, None, at["checkpoint_id"]) == brewed
    for before in (at, at["checkpoint_id"], {"configurable": at}):
        assert client.threads.get_history(thread, before=before, limit=1) == history[2:3]
    assert client.threads.get_state(thread, select=["next", "values.log", "values.x"]) == {
        "next": [],
        "values": last["values"],
    }

    fork = client.threads.update_state(thread, {"log": ["stirred"]}, as_node="brew", checkpoint=at)["checkpoint"]
    assert client.runs.wait(thread, "tea", checkpoint=fork)["log"] == ["brewed", "stirred", "poured"]
    assert client.runs.wait(thread, "tea", checkpoint_id=at["checkpoint_id"])["log"] == ["brewed", "poured"]
    assert len(client.threads.get_history(thread, metadata={"run_id": run, "round": 1, "source": "loop"})) == 3
    with pytest.raises(NotFoundError):
        client.threads.get_state(thread, checkpoint_id=str(uuid4()))
    with pytest.raises(UnprocessableEntityError, match="nowhere"):
        client.threads.update_state(thread, {}, as_node="nowhere")


def test_a_subgraphs_state_is_reached_through_its_task(client, thread):
    client.runs.wait(thread, "nested", input=START)
    [task] = client.threads.get_state(thread)["tasks"]
    inner = client.threads.get_state(thread, subgraphs=True)["tasks"][0]["state"]
    assert (inner["values"], inner["next"]) == ({"log": ["brewed"]}, ["ask"])
    assert client.threads.get_state(thread, task["checkpoint"])["checkpoint"] == inner["checkpoint"]
    assert len(client.threads.get_history(thread, checkpoint=task["checkpoint"])) == 3


def test_a_busy_threads_state_is_not_changed(client, thread, in_mid_call):
    in_mid_call(thread)
    with pytest.raises(ConflictError):
        client.threads.update_state(thread, {"messages": []})


def test_a_thread_begins_with_supersteps_or_not_at_all(client):
    def create(*nodes):
        steps = [{"updates": [{"values": {"log": [node]}, "as_node": node}]} for node in nodes]
        return client.threads.create(graph_id="tea", supersteps=steps)

    with pytest.raises(UnprocessableEntityError):
        create("brew", "nowhere")
    assert client.threads.count() == 0
    made = create("__start__", "brew")
    assert made["values"] == {"log": ["__start__", "brew"]}
    assert client.runs.wait(made["thread_id"], "tea")["log"] == ["__start__", "brew", "poured"]


def test_a_copy_goes_its_own_way_and_pruning_keeps_what_was_asked(client, thread):
    client.runs.wait(thread, "tea", input=START)
    copy = client.threads.copy(thread)["thread_id"]
    assert len(client.runs.wait(copy, "tea", input=START)["log"]) == 4
    assert client.threads.prune([thread, "unknown"], strategy="keep_latest") == {"pruned_count": 1}
    assert [state["values"] for state in client.threads.get_history(thread)] == [{"log": ["brewed", "poured"]}]
    assert client.threads.prune([copy]) == {"pruned_count": 1}
    assert client.threads.count() == 1


def test_a_graph_that_no_worker_has_is_named_as_the_cause(client):
    thread = client.threads.create(graph_id="retired")["thread_id"]
    with pytest.raises(InternalServerError, match="a worker that has the workflow 'retired'"):
        client.threads.update_state(thread, {})
