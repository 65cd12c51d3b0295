from pathlib import Path

import pytest

from copydesk import BadInput, Client
from copydesk_core.settings.prompts import BUILT_IN_PROMPTS
from copydesk_worker import JobFailure, workflows
from copydesk_worker.testing import run_workflow
from testbed.offline_team import write
from testbed.team import DRAFT, judge, padded, passages, roles, team


def system_prompt(template):
    trial = run_workflow("ask", {"question": "Hi"}, model=["Hello."], profile={"prompts": {"ask": template}})
    return trial.requests[0]["messages"][0]["content"]


def test_a_profile_can_name_every_template():
    files = {path.stem for path in Path(workflows.__file__).parent.glob("*/prompts/*.jinja")}
    assert files - {"macros"} == set(BUILT_IN_PROMPTS)


def test_a_replacement_gets_the_values_and_can_build_on_the_original():
    assert system_prompt("Tools: {{ tools }}") == "Tools: True"
    assert system_prompt('{% include "ask.jinja" %}Be brief.').startswith("You are the assistant")


@pytest.mark.parametrize(
    ("template", "cause"),
    [("{{ tday }}", "'tday' is undefined. It can use: today"), ("{{ today.__class__.x }}", "unsafe")],
)
def test_a_replacement_that_fails_says_why(template, cause):
    with pytest.raises(JobFailure, match=cause):
        system_prompt(template)


@pytest.mark.parametrize(
    ("prompts", "cause"),
    [
        ({"writter": "Hi"}, "did you mean 'writer'"),
        ({"writer": "{% if %}"}, "no valid Jinja, in line 1"),
        ({"writer": "gone.jinja"}, "Cannot read"),
    ],
)
def test_a_bad_replacement_is_refused_at_submit(database_url, prompts, cause):
    with (
        pytest.raises(BadInput, match=cause),
        Client(database_url=database_url, profiles={"default": {"prompts": prompts}}) as desk,
    ):
        desk.submit(topic="Tea")


def test_a_writers_and_a_reviewers_prompt_that_were_copied_from_0_1_0_still_work():
    prompts = {file.stem: file.read_text() for file in Path(__file__).with_name("prompts_of_0_1_0").iterdir()}
    drafts = [padded(DRAFT), padded(f"{DRAFT} Enjoy it.")]
    profile = {"prompts": prompts, "hold": "flagged", "max_revisions": 1}
    job = write(profile=profile, writer=drafts, reviewer=[judge("not met: Too dry."), judge()])
    replaced = [call for call in job.calls if call.prompt.startswith("You are the")]
    assert (job.state, roles(replaced)) == ("done", "researcher writer reviewer supervisor writer reviewer")
    assert "Matcha is ground between granite stones." in passages(replaced[1]).values()
    assert "- Too dry." in replaced[4].prompt


def test_the_job_carries_the_text_of_a_file_beside_the_settings(fleet, model, tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/copydesk.toml").write_text('[profiles.default]\nwords = 120\nprompts.writer = "writer.jinja"')
    (tmp_path / "site/writer.jinja").write_text(
        '{% include "writer.jinja" %}\r\n请写得像{{ brief.topic }}的广告。', "gbk"
    )
    (tmp_path / "matcha.md").write_text(
        "# Matcha\n\nIt grows in the shade.\n\n## Grinding\n\nMatcha is ground by stones."
    )
    monkeypatch.setenv("COPYDESK_CONFIG", "site/copydesk.toml")
    desk = fleet.client()
    desk.library.add(tmp_path / "matcha.md")
    job = desk.submit(topic="Matcha")
    (tmp_path / "site/writer.jinja").unlink()
    model.answer = team(writer=[padded(DRAFT)])
    fleet.worker()
    assert fleet.wait(job).state == "done"
    assert [call.role for call in model.having("请写得像Matcha的广告。")] == ["writer"]
