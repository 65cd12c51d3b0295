"""Jobs on a thread, on real workers. The tests that stop no worker share two, and each has a thread of its own."""

import secrets
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest

from copydesk import BadInput, Client, Conflict, NotFound, Unavailable, embedded
from copydesk.embedded.servers import Servers
from copydesk.operations import threads
from copydesk.operations.context import Context
from copydesk_core.ledger import Database
from copydesk_worker.runtime import checkpoints
from testbed.api import Api
from testbed.fleet import Fleet
from testbed.model_server import ModelServer
from testbed.servers import make_home
from testbed.waiting import until

PLUGINS = "testbed.threaded"


class Talk:
    """One thread."""

    def __init__(self, fleet, workflow="log"):
        self.fleet, self.desk, self.workflow, self.id = fleet, fleet.desk, workflow, f"茶/{secrets.token_hex(4)}"

    def submit(self, say=None, priority=None, user=None, **options):
        input = ({"say": say} if say else {}) | ({"user": user} if user else {})
        return self.desk.submit(
            workflow=self.workflow, input=input, priority=priority, options={"thread": self.id} | options
        )

    def run(self, say=None, **options):
        return self.fleet.wait(self.submit(say, **options))

    def stuck(self, **options):
        """A job that is in its second step, and the file that lets it go on."""
        gate = self.fleet.folder / secrets.token_hex(4)
        job = self.submit(f"wait {gate.name}", **options)
        until(gate.with_suffix(".began").exists)
        return job, gate

    @property
    def log(self):
        return self.desk.threads.state(self.id).values.get("log", [])

    @property
    def status(self):
        return self.desk.threads.get(self.id).status

    def history(self, **options):
        return self.desk.threads.history(self.id, **{"limit": 100} | options)

    def rows(self):
        """All that LangGraph's tables hold of it."""
        tables = ("checkpoints", "checkpoint_blobs", "checkpoint_writes")
        return [
            self.fleet.sql(f"select t::text from {each} t where thread_id = %s order by 1", self.id) for each in tables
        ]


def said(*words):
    return [f"{step} {each}" for each in words for step in (1, 2)]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    home = make_home((folder := tmp_path_factory.mktemp("threads")) / "home")
    with (
        embedded.postgres(home) as database,
        embedded.redis(home) as redis,
        ModelServer() as model,
        Fleet(folder, home, database, redis, model) as fleet,
    ):
        fleet.workers(2, plugins=PLUGINS, concurrency=3)
        yield fleet
    for command in fleet.commands:
        print(f"--- {command.name}\n{command.log[-5000:]}")


@pytest.fixture
def talk(shared):
    return Talk(shared)


@pytest.fixture
def context(shared):
    with Servers(shared.desk.settings) as servers:
        yield Context.of(servers)


def test_jobs_run_in_order_whatever_their_priority_and_other_threads_do_not_wait(talk, shared):
    first, gate = talk.stuck()
    jobs = [talk.submit(word, priority) for word, priority in [("a", "low"), ("b", "high"), ("c", None), ("d", "high")]]
    talk.desk.pause(jobs[1].id)
    assert Talk(shared).run("other").result["log"] == said("other")
    assert (talk.status, talk.log, talk.desk.job(jobs[0].id).reason) == ("busy", [f"1 wait {gate.name}"], "turn")
    gate.touch()
    shared.wait(jobs[0])
    Talk(shared).run("meanwhile")
    assert [talk.desk.job(each.id).state for each in jobs[1:]] == ["queued"] * 3
    talk.desk.resume(jobs[1].id)
    assert shared.wait(jobs[-1]).result["log"] == talk.log == said(f"wait {gate.name}", *"abcd")
    assert (talk.status, first.thread) == ("idle", talk.id)
    assert [each.id for each in talk.desk.jobs(thread=talk.id)] == [each.id for each in (first, *jobs)]


def test_a_batch_on_several_threads_keeps_each_in_order_and_knows_its_rows_by_thread(shared):
    talks = [Talk(shared) for _ in range(3)]
    jobs = [{"workflow": "log", "say": word, "options": {"thread": each.id}} for word in "abc" for each in talks]
    shared.wait(shared.desk.submit_batch(jobs[:3], again=False))
    batch = shared.wait(shared.desk.submit_batch(jobs[1:], again=False))
    assert (batch.known, [each.log for each in talks]) == (2, [said(*"abc")] * 3)
    assert shared.desk.submit_batch([jobs[0] | {"options": {"thread": Talk(shared).id}}], again=False).known == 0


def test_a_series_and_a_thread_both_hold(shared):
    one, other = Talk(shared, "log_by_user"), Talk(shared, "log_by_user")
    _, gate = one.stuck(user="ada")
    waiting = [one.submit("a", user="bob"), other.submit("b", user="ada")]
    Talk(shared).run("meanwhile")
    assert [shared.desk.job(each.id).reason for each in waiting] == ["turn", "turn"]
    gate.touch()
    assert [shared.wait(each).state for each in waiting] == ["done", "done"]


def test_messages_are_read_as_json_and_the_graph_knows_its_thread(shared):
    talk = Talk(shared, "chat")
    for text in ("Hello", "你好"):
        job = shared.submit(workflow="chat", messages=[["user", text]], options={"thread": talk.id})
    shared.wait(job)
    messages = shared.desk.threads.get(talk.id).values["messages"]
    assert [(each["type"], each["content"]) for each in messages[2:]] == [("human", "你好"), ("ai", f"3 on {talk.id}")]


def test_the_defaults_of_an_input_that_is_the_state_do_not_reset_it(shared):
    talk = Talk(shared, "tally")
    assert [talk.run(word).result["letters"] for word in ("tea", "cups")] == [3, 7]


def test_history_is_read_though_the_workers_connections_have_closed(talk):
    talk.run("tea")
    others = "select pid from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()"
    talk.fleet.sql(f"select pg_terminate_backend(pid, 60000) from ({others} offset 0) others")
    assert len(talk.history()) == 4


def test_history_an_update_as_a_node_and_a_branch_from_an_earlier_checkpoint(talk):
    a, b = talk.run("a"), talk.run("b")
    history = talk.history()
    assert [each.next for each in history] == [[], ["second"], ["first"], ["__start__"]] * 2
    assert [each.parent for each in history] == [*(each.checkpoint for each in history[1:]), None]
    assert history[0] == talk.desk.threads.state(talk.id) == talk.desk.threads.state(b.id)
    assert talk.history(before=history[3].checkpoint) == talk.history(metadata={"job_id": a.id}) == history[4:]
    assert history[1].tasks[0].result == {"log": ["2 b"]}

    updated = talk.desk.threads.update(talk.id, {"log": ["mine"], "say": "c"}, as_node="first")
    assert (updated.next, talk.desk.threads.get(talk.id).values["log"]) == (["second"], [*said(*"ab"), "mine"])
    assert talk.run(command={}).result["log"] == [*said(*"ab"), "mine", "2 c"]

    after_a = history[4].checkpoint
    assert talk.desk.threads.update(talk.id, {"log": ["branch"]}, checkpoint=after_a).parent == after_a
    assert talk.run("d").result["log"] == [*said("a"), "branch", *said("d")]
    assert talk.run("e", checkpoint=after_a).result["log"] == talk.log == said(*"ae")
    assert talk.run(command={}, checkpoint=history[1].checkpoint).result["log"] == said(*"ab")
    assert talk.desk.threads.state(talk.id, checkpoint=after_a).values["log"] == said("a")


def test_a_bad_update_or_command_is_refused_and_changes_nothing(talk):
    talk.run("a")
    rows = talk.rows()
    for values, options, kind, words in [
        ({"log": []}, {"as_node": "frist"}, BadInput, "did you mean 'first'"),
        ({"logs": []}, {}, BadInput, "did you mean 'log'"),
        ({"log": 3}, {}, BadInput, "TypeError"),
        ({"log": []}, {"checkpoint": "none"}, NotFound, "no checkpoint 'none'"),
    ]:
        with pytest.raises(kind, match=words):
            talk.desk.threads.update(talk.id, values, **options)
    for options, words in [
        ({"command": {"goto": "thrid"}}, "unknown node"),
        ({"command": {}, "checkpoint": "none"}, "no checkpoint"),
        ({"say": "b", "interrupt_before": ["thrid"]}, "unknown node"),
    ]:
        error = talk.run(**options).error
        assert (error.code, words in error.message) == ("invalid_input", True)
    assert talk.rows() == rows
    assert "no state to go on from" in Talk(talk.fleet).run(command={"resume": 1}).error.message
    _, gate = talk.stuck()
    with pytest.raises(Conflict, match="busy"):
        talk.desk.threads.update(talk.id, {"log": []})
    gate.touch()


def test_updates_that_race_are_each_applied_whole_or_refused(talk):
    talk.run("a")

    def update(number):
        try:
            return talk.desk.threads.update(talk.id, {"log": [number]}) and number
        except Conflict:
            return None

    with ThreadPoolExecutor(6) as pool:
        applied = set(pool.map(update, range(1, 13))) - {None}
    assert applied
    assert sorted(talk.log[2:]) == sorted(applied)


def test_a_held_job_keeps_its_turn_and_takes_its_reply_after_an_update(talk):
    held, later = talk.run("ask"), talk.submit("b")
    thread, (asked,) = talk.desk.threads.get(talk.id), held.result["interrupts"]
    assert (thread.status, [each.id for (each,) in thread.interrupts.values()]) == ("interrupted", [asked["id"]])
    talk.desk.threads.update(talk.id, {"log": ["mine"]})
    talk.desk.reply(held.id, "oolong")
    assert talk.fleet.wait(later).result["log"] == ["1 ask", "mine", "oolong", *said("b")]


def test_a_reply_is_not_given_to_another_node_that_an_update_leads_to(talk):
    held = talk.run("ask")
    talk.desk.threads.update(talk.id, {"say": "ask twice"}, as_node="__start__")
    talk.desk.reply(held.id, "oolong")
    assert talk.fleet.wait(held).result["interrupts"][0]["value"] == "Which tea?"


@pytest.mark.parametrize("workflow", ["log", "nested_log", "deltas"])
def test_commands_answer_one_question_after_another(shared, workflow):
    talk = Talk(shared, workflow)
    held = talk.run("ask twice", multitask="reject")
    second = talk.run(command={"resume": "oolong"}, multitask="reject")
    assert [each.value for each in shared.desk.threads.state(talk.id).interrupts] == ["How hot?"]
    assert talk.run(command={"resume": 90}).result["log"] == ["1 ask twice", "oolong", 90]
    held = shared.desk.job(held.id)
    assert (held.state, held.taken_over_by, talk.status) == ("cancelled", second.id, "idle")
    with pytest.raises(Conflict, match=second.id):
        shared.desk.retry(held.id)


def test_a_subgraphs_state_is_read_and_updated(shared):
    talk = Talk(shared, "nested_log")
    talk.run("ask")
    (task,) = shared.desk.threads.state(talk.id, subgraphs=True).tasks
    assert (task.state.next, task.state.values["log"]) == (["second"], ["1 ask"])
    assert len(talk.history(namespace=task.namespace)) == 3
    shared.desk.threads.update(talk.id, {"log": ["mine"]}, namespace=task.namespace)
    assert talk.run(command={"resume": "oolong"}).result["log"] == ["1 ask", "mine", "oolong"]


def test_several_questions_are_answered_by_id(shared):
    talk = Talk(shared, "two_questions")
    ids = {each["value"]: each["id"] for each in talk.run("go").result["interrupts"]}
    assert "several questions" in talk.run(command={"resume": "yes"}).error.message
    assert talk.run(command={"resume": {ids["right"]: "no"}}).state == "held"
    assert sorted(talk.run(command={"resume": "yes"}).result["log"]) == ["left yes", "right no"]


def test_an_interrupted_thread_takes_new_input_an_update_a_jump_or_another_answer(talk):
    talk.run("ask")
    asking = talk.desk.threads.state(talk.id).checkpoint
    assert talk.run(command={"resume": "oolong", "update": {"log": ["mine"]}}).result["log"] == [
        "1 ask",
        "mine",
        "oolong",
    ]
    assert talk.run(command={"resume": "sencha"}, checkpoint=asking).result["log"][-1] == "sencha"
    talk.run("ask")
    waiting = talk.submit("c")
    assert talk.run("b", take_over=True).result["log"][-3:] == ["1 ask", *said("b")]
    talk.fleet.wait(waiting)
    assert talk.run(command={"goto": {"node": "second", "input": {"say": "x"}}}).result["log"][-2:] == ["2 c", "2 x"]
    talk.run("ask")
    talk.desk.threads.update(talk.id, {"log": ["mine"]})
    assert talk.run(command={"resume": "puer"}).result["log"][-3:] == ["1 ask", "mine", "puer"]


def test_a_job_whose_budget_is_spent_is_taken_over_as_a_held_one_is(shared):
    talk = Talk(shared, "chat")

    def say(words, **fields):
        options = {"thread": talk.id, "take_over": True}
        return talk.desk.submit(workflow="chat", messages=[["user", words]], options=options, **fields)

    spent = say("pay", budget={"tokens": 1})
    until(lambda: talk.desk.job(spent.id).reason == "budget")
    heir = shared.wait(say("hello"))
    assert (heir.state, talk.desk.job(spent.id).taken_over_by, talk.status) == ("done", heir.id, "idle")


def test_a_job_names_its_own_breakpoints(talk):
    assert (talk.run("a", interrupt_before="*").state, talk.log) == ("held", [])
    assert (talk.run(command={}, interrupt_before="*").state, talk.log) == ("held", ["1 a"])
    assert talk.run(command={}, interrupt_before=["second"]).result["log"] == said("a")
    held = talk.run("b", interrupt_after=["first"])
    talk.desk.threads.update(talk.id, {"say": "c"})
    talk.desk.reply(held.id, "go")
    assert talk.fleet.wait(held).result["log"][-2:] == ["1 b", "2 c"]
    alone = talk.fleet.wait(talk.fleet.submit(workflow="log", say="a", options={"interrupt_before": ["second"]}))
    assert (alone.state, talk.desk.threads.state(alone.id).next) == ("held", ["second"])


def test_of_submits_that_reject_a_busy_thread_one_gets_through(talk):
    def submit(_):
        try:
            return talk.submit("wait never", multitask="reject")
        except Conflict:
            return None

    with ThreadPoolExecutor(6) as pool:
        (job,) = filter(None, pool.map(submit, range(12)))
    talk.desk.cancel(job.id)


def test_a_job_that_interrupts_keeps_the_steps_that_were_saved(talk):
    (running, gate), waiting = talk.stuck(), talk.submit("never")
    assert talk.run("b", multitask="interrupt").result["log"] == [f"1 wait {gate.name}", *said("b")]
    assert [talk.desk.job(each.id).state for each in (running, waiting)] == ["cancelled"] * 2


@pytest.mark.parametrize("workflow", ["log", "deltas"])
def test_a_rollback_leaves_no_trace(shared, context, workflow):
    talk = Talk(shared, workflow)
    running, _ = talk.stuck()
    first = talk.run("a", multitask="rollback")
    rows, thread = talk.rows(), shared.desk.threads.get(talk.id)
    threads.roll_back(context, talk.stuck()[0].id)
    assert (talk.rows(), shared.desk.threads.get(talk.id).values) == (rows, thread.values)
    talk.stuck()
    assert talk.run("b", multitask="rollback").result["log"] == said(*"ab")
    with pytest.raises(NotFound):
        shared.desk.job(running.id)
    with pytest.raises(Conflict, match="moved on"):
        threads.roll_back(context, first.id)

    talk.run("ask")
    threads.roll_back(context, talk.run(command={"resume": "oolong"}).id)
    assert talk.status == "interrupted"
    assert talk.run(command={"resume": "sencha"}).result["log"][-2:] == ["1 ask", "sencha"]


def test_a_retry_goes_on_where_it_stopped_or_starts_over_once_the_thread_has_moved_on(talk):
    def retried(job, name):
        (talk.fleet.folder / name).touch()
        return talk.fleet.wait(talk.desk.retry(job.id))

    failed = talk.run("fail x")
    assert (talk.status, talk.desk.threads.state(talk.id).tasks[0].error) == ("error", "ValueError('x')")
    assert retried(failed, "x").result["log"] == said("fail x")
    failed = talk.run("fail y")
    talk.run("b")
    assert retried(failed, "y").result["log"][2:] == ["1 fail y", *said("b", "fail y")]
    failed = talk.run(command={"update": {"say": "fail z", "log": ["once"]}, "goto": "second"})
    assert retried(failed, "z").result["log"][-3:] == ["2 fail y", "once", "2 fail z"]
    failed = talk.run(command={"update": {"say": "fail w"}, "goto": "second"})
    log = talk.run("c").result["log"]
    assert ("out of date" in retried(failed, "w").error.message, talk.log) == (True, log)


def test_a_replay_starts_from_the_threads_state_and_leaves_the_thread_alone(talk):
    talk.run("a")
    job, _ = talk.run("b"), talk.run("ask")
    rows = talk.rows()
    replay = talk.fleet.wait(talk.desk.replay(job.id, "second"))
    assert (replay.result["log"], replay.thread, talk.rows()) == (said(*"ab"), None, rows)


def test_pruning_drops_old_history_and_never_the_state(shared):
    talk, deltas = Talk(shared), Talk(shared, "deltas")
    old = [talk.run("a"), talk.run("b"), deltas.run("a"), deltas.run("b")]
    recent, held = talk.run("c"), talk.run("ask")
    shared.sql("update jobs set finished_at = finished_at - interval '1 day' where id = any(%s)", [j.id for j in old])
    with closing(Database(shared.desk.settings.database_url)) as database:
        checkpoints.prune(database, timedelta(hours=12))
    assert [each.metadata["job_id"] for each in talk.history()] == [held.id] * 3 + [recent.id] * 4 + [old[1].id]
    assert shared.wait(shared.desk.replay(recent.id, "first")).result["log"] == said(*"abc")
    with pytest.raises(BadInput, match="are gone"):
        shared.desk.replay(old[0].id, "first")
    shared.desk.threads.prune(talk.id)
    assert ([each.parent for each in talk.history()], len(talk.rows()[1]) < 4) == ([None], True)
    shared.desk.reply(held.id, "oolong")
    assert shared.wait(held).result["log"] == [*said(*"abc"), "1 ask", "oolong"]
    assert deltas.run("c").result["log"] == said(*"abc")


def test_deleting_a_job_keeps_the_state_and_the_thread_goes_with_its_last(talk, shared):
    first, second = talk.run("a"), talk.run("b")
    talk.desk.delete(second.id)
    third = talk.run("c")
    assert third.result["log"] == said(*"abc")
    copy = Talk(shared)
    talk.desk.threads.copy(talk.id, copy.id)
    for job in (first, third):
        talk.desk.delete(job.id)
    assert (talk.rows(), talk.desk.threads.list(ids=[talk.id])) == ([[], [], []], [])

    talk.desk.delete(copy.run("d").id)
    assert copy.log == said(*"abcd")
    running, _ = copy.stuck()
    talk.desk.threads.delete(copy.id)
    assert copy.rows() == [[], [], []]
    with pytest.raises(NotFound):
        talk.desk.job(running.id)


def test_a_thread_is_made_found_and_left_to_expire(talk):
    threads = talk.desk.threads
    threads.create(talk.id, metadata={"user": talk.id, "tea": "oolong"}, workflow="log")
    with pytest.raises(Conflict):
        threads.create(talk.id)
    assert (threads.state(talk.id).checkpoint, talk.history(), threads.copy(talk.id).workflow) == (None, [], "log")
    threads.update(talk.id, {"log": ["mine"], "say": talk.id}, as_node="second")
    assert threads.change(talk.id, metadata={"tea": "sencha"}).metadata == {"user": talk.id, "tea": "sencha"}
    assert [each.id for each in threads.list(values={"say": talk.id}, status="idle")] == [talk.id]
    newest, oldest = threads.list(metadata={"user": talk.id}, sort_by="created_at")
    assert (oldest.id, threads.list(metadata={"user": talk.id}, status="busy")) == (talk.id, [])
    threads.change(talk.id, ttl=0.001)
    until(lambda: threads.list(metadata={"user": talk.id}) == [newest])


def test_a_built_in_workflow_starts_afresh_in_each_job(shared):
    shared.model.answer = lambda call: "Fine."
    talk = Talk(shared)
    for question in ("One?", "Two?"):
        job = shared.wait(shared.submit(workflow="ask", question=question, options={"thread": talk.id}))
    values = str(shared.desk.threads.state(talk.id).values)
    assert (job.state, "One?" in values, "Two?" in values) == ("done", False, True)
    with pytest.raises(BadInput, match="built-in"):
        shared.desk.threads.update(talk.id, {"question": "Three?"})


def test_the_commands(talk):
    talk.run("ask")
    run = talk.fleet.run
    assert "Which tea?" in run("thread", "show", talk.id).out
    assert run("thread", "update", talk.id, '{"log": ["我的"]}', "--json").json()["values"]["log"] == ["1 ask", "我的"]
    assert len(run("thread", "history", talk.id).out.splitlines()) == 5
    assert talk.id in run("thread", "list", "--status", "interrupted").out
    refused = run("thread", "update", talk.id, "{log}")
    assert (refused.returncode, "not JSON" in refused.log) == (2, True)
    assert (run("thread", "delete", talk.id).returncode, talk.rows()) == (0, [[], [], []])


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"options": {"thread": ""}}, "options.thread: is empty"),
        ({"options": {"thread": "job_1"}}, "must not start with job_"),
        ({"options": {"thread": ["a"]}}, "options.thread"),
        ({"options": {"thread": "a", "multitask": "queue"}}, "options.multitask"),
        ({"options": {"thread": "a", "command": {"resum": 1}}}, "did you mean 'resume'"),
        ({"options": {"thread": "a", "command": {}}, "say": "a"}, "an input or a command"),
        ({"options": {"thread": "a", "checkpoint": "1"}, "workflow": "ask", "question": "Why?"}, "starts afresh"),
        ({"options": {"interrupt_before": 3}}, "options.interrupt_before"),
    ],
)
def test_bad_options_are_refused_at_submit(shared, fields, words):
    with pytest.raises(BadInput, match=words):
        shared.desk.submit({"workflow": "log"} | fields)


def test_a_killed_worker_repeats_no_input_and_a_fast_clock_hides_no_state(fleet):
    talk, settings = Talk(fleet), {"plugins": PLUGINS, "lease_seconds": 2}
    worker = fleet.worker(**settings)
    talk.run("ahead")
    with_input, gate = talk.stuck()
    other = Talk(fleet)
    other.run("a")
    with_command = other.submit(command={"update": {"say": "wait gate", "log": ["once"]}, "goto": "second"})
    until((fleet.folder / "gate.began").exists)
    last = talk.submit("b", "high")
    worker.send_signal(signal.SIGKILL)
    worker.wait()
    for each in (gate, fleet.folder / "gate"):
        each.touch()
    worker = fleet.worker(**settings)
    assert fleet.wait(last).result["log"] == said("ahead", f"wait {gate.name}", "b")
    assert fleet.wait(with_command).result["log"] == [*said("a"), "once", "2 wait gate"]
    assert "queued:worker_lost" in fleet.timeline(with_input)

    worker.terminate()
    worker.wait()
    assert talk.log == said("ahead", f"wait {gate.name}", "b")
    with pytest.raises(Unavailable, match="takes a worker"):
        talk.history()


def test_threads_and_the_store_through_the_http_api(talk):
    talk.run("a")
    api = Api(talk.fleet)
    with Client(url=api.url, api_key=api.key) as remote:
        assert remote.threads.get(talk.id) == talk.desk.threads.get(talk.id)
        first = remote.threads.history(talk.id)[-1].checkpoint
        assert remote.threads.state(talk.id, checkpoint=first).next == ["__start__"]
        assert remote.threads.update(talk.id, {"log": ["mine"]}).values["log"] == talk.log == [*said("a"), "mine"]
        assert len(list(remote.jobs(thread=talk.id))) == 1
        remote.threads.delete(talk.id)
        with pytest.raises(NotFound):
            remote.threads.state(talk.id)
        remote.store.put(["记忆"], "a/b", {"text": "绿茶"}, ttl=5)
        assert remote.store.search(query="茶")[0].value == remote.store.get(["记忆"], "a/b").value
        assert (remote.store.namespaces(), remote.store.erase([])) == ([["记忆"]], 1)


def test_threads_work_before_any_worker_has_made_langgraphs_tables(desk):
    def submit(**options):
        return desk.submit(workflow="ask", question="Why?", options={"thread": "new"} | options)

    submit()
    kept, gone = submit(multitask="rollback"), submit()
    with Servers(desk.settings) as servers:
        threads.roll_back(Context.of(servers), gone.id)
    assert [each.id for each in desk.jobs()] == [kept.id]
    desk.threads.prune(desk.threads.copy("new").id)
    assert (desk.threads.state("new").checkpoint, desk.threads.history("new")) == (None, [])
    desk.threads.delete("new")
    assert list(desk.jobs()) == []
