"""A plug-in's own settings, and what its tests can do without a worker."""

import os

import pytest
from langchain_core.runnables import RunnableLambda

from copydesk_core.base.errors import BadInput, JobFailure
from copydesk_core.settings.loading import load_settings
from copydesk_core.settings.secrets import redactor_of
from copydesk_worker import workflow
from copydesk_worker.testing import run_workflow

NOTES = {"title": "Kettle 2", "markdown": "It boils faster."}


@workflow("shop")
def shop(kit):
    while_built = kit.settings("shop")

    def read(input):
        kit.settings("shop")["url"] = "changed"
        return [while_built, kit.settings("shop"), kit.settings("other"), kit.job.profile.options]

    return RunnableLambda(read)


@workflow("holds_for")
def holds_for(kit):
    return RunnableLambda(lambda input: kit.hold(input["reason"], "so far"))


@pytest.fixture
def settings_of(tmp_path, monkeypatch):
    def load(text):
        (tmp_path / "copydesk.toml").write_text(text)
        monkeypatch.setenv("COPYDESK_CONFIG", str(tmp_path / "copydesk.toml"))
        return load_settings()

    return load


def test_a_workflow_reads_its_table_and_its_profiles_options():
    job = run_workflow("shop", {}, plugin={"shop": {"url": "a"}}, profile={"options": {"shelf": 2}})
    assert job.result == [{"url": "a"}, {"url": "a"}, {}, {"shelf": 2}]


def test_both_tables_reach_a_worker(fleet):
    fleet.worker(plugins=__name__, plugin__shop__url="a")
    desk = fleet.client(profiles={"default": {"options": {"shelf": [2]}}})
    assert fleet.wait(desk.submit(workflow="shop")).result == [{"url": "a"}, {"url": "a"}, {}, {"shelf": [2]}]


def test_the_tables_take_any_key_and_variables_add_to_them(settings_of, monkeypatch):
    monkeypatch.setenv("COPYDESK_PLUGIN__SHOP__URL", "b")
    settings = settings_of("[plugin.shop]\nopens = 2026-01-02\n[profiles.blog.options]\nshelves = [{ a = 1 }]")
    assert settings.plugin == {"shop": {"opens": "2026-01-02", "url": "b"}}
    assert settings.profile("blog").as_stored()["options"] == {"shelves": [{"a": 1}]}


@pytest.mark.parametrize("table", ["plugin.shop", "plugin.shop.till", "profiles.blog.options"])
def test_a_key_that_ends_in_env_names_a_secret(settings_of, monkeypatch, table):
    monkeypatch.setenv("COPYDESK_TILL", "open-sesame")
    settings = settings_of(f'[{table}]\npin_env = "COPYDESK_TILL"')
    assert redactor_of(settings)(f"Refused {os.environ['COPYDESK_TILL']}") == "Refused [key]"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[plugin]\nurl = 'a'", "plugin.url"),
        ("plugin = ['shop']", "plugin: must be a table"),
        ("[profiles.blog.options]\nprice = nan", "profiles.blog.options: may hold only"),
    ],
)
def test_a_bad_table_is_named(settings_of, text, said):
    with pytest.raises(BadInput, match=said):
        settings_of(text)


def test_a_hold_has_any_reason_but_an_empty_one():
    job = run_workflow("holds_for", {"reason": "legal"})
    assert (job.state, job.reason, job.result) == ("held", "legal", "so far")
    with pytest.raises(BadInput, match="reason for a hold"):
        run_workflow("holds_for", {"reason": None})


def test_publish_runs_offline():
    order = {"job": "job_0123456789abcdef", "site": "blog", "live": True}
    job = run_workflow("publish", order, articles={order["job"]: NOTES})
    assert (job.result["title"], job.result["post"]["status"]) == ("Kettle 2", "publish")
    assert [(each["site"], each["live"], each["article"]["title"]) for each in job.posts] == [
        ("blog", True, "Kettle 2")
    ]
    with pytest.raises(JobFailure, match="not a finished article"):
        run_workflow("publish", order)
