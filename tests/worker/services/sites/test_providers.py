"""A provider's registration and settings, and what `doctor` says of it."""

import asyncio

import httpx
import pytest
from pydantic import BaseModel

from copydesk import BadInput
from copydesk_core.base.validation import validate
from copydesk_core.settings.loading import Settings
from copydesk_core.settings.secrets import redactor_of
from copydesk_worker import JobFailure, Site, SiteDown, publisher
from copydesk_worker.services.sites import Publishing, interface
from examples.tiny_cms import TinyCms, TinySettings
from testbed import tiny_cms
from testbed.fleet import NOWHERE
from testbed.relay import Relay

TINY = {"provider": "tiny", "url": NOWHERE, "token_env": "NEWS"}
WORDPRESS = {"url": NOWHERE, "user": "me", "password_env": "NEWS"}


@pytest.fixture(autouse=True)
def _own_registry_and_token(monkeypatch):
    monkeypatch.setattr(interface, "_PROVIDERS", dict(interface._PROVIDERS))
    monkeypatch.setenv("NEWS", tiny_cms.TOKEN)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def publishing(entry):
    settings = Settings(sites={"news": entry})
    return Publishing(settings.sites, redactor_of(settings))


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        (WORDPRESS | {"pasword_env": "X"}, "sites.news: unknown key 'pasword_env' (did you mean 'password_env'?)"),
        ({"provider": "wordpress", "url": NOWHERE, "password_env": "X"}, "sites.news.user: is missing"),
        (TINY | {"pace": {}}, "sites.news.pace.per_day: is missing"),
    ],
)
def test_what_any_command_can_check_is_refused_when_the_settings_are_read(entry, said):
    with pytest.raises(BadInput) as refused:
        validate(Settings, {"sites": {"news": entry}})
    assert str(refused.value) == said


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        (TINY | {"provider": "tini"}, "did you mean 'tiny'"),
        (TINY | {"pase": {"per_day": 1}}, "did you mean 'pace'"),
        (TINY | {"section": ["a"]}, "sites.news: section: "),
        ({"provider": "tiny", "url": NOWHERE}, "sites.news: token_env: is missing"),
        (TINY | {"token_env": "NOT_SET_ANYWHERE"}, "sites.news.token_env names is not set"),
        (TINY | {"url": "http://tea-blog.com"}, "must start with https://"),
        (TINY | {"url": "HTTP://me:pw@tea-blog.com/?token=abc123"}, "must start with https://"),
    ],
)
def test_a_worker_checks_a_providers_own_keys_without_a_request(entry, said):
    with pytest.raises(JobFailure, match=said) as failure:
        publishing(entry).check("news")
    assert failure.value.code == "site_not_configured"


def test_a_secret_must_be_named_in_the_settings_so_that_it_is_hidden_and_reaches_nodes():
    class WithDefault(TinySettings):
        token_env: str = "NEWS"

    publisher("lax", settings=WithDefault)(TinyCms)
    with pytest.raises(JobFailure, match="token_env: is missing"):
        publishing({"provider": "lax", "url": NOWHERE}).check("news")

    entry = TINY | {"url": "https://ann:0pen-sesame@news.example", "section": "tea"}
    settings = Settings(sites={"news": entry, "blog": WORDPRESS})
    assert "NEWS" in Settings(sites={"news": entry}).key_variables()
    assert redactor_of(Settings(sites={"news": entry}))(f"{tiny_cms.TOKEN} 0pen-sesame") == "[key] [key]"
    assert settings.model_dump(mode="json", exclude_unset=True)["sites"] == {"news": entry, "blog": WORDPRESS}


def test_a_publisher_that_cannot_work_is_refused_as_it_is_loaded():
    class Blocking(TinyCms):
        def read(self, id): ...

    class Returning(TinyCms):
        async def list(self, **wanted): ...

    for provider, options, kind, said in [
        (TinyCms, {}, None, "needs a name"),
        ("new", {"settings": dict}, TinyCms, "must be a pydantic model"),
        ("new", {}, BaseModel, "must be a subclass of Site"),
        ("new", {}, Site, "needs `async def check`"),
        ("new", {}, Blocking, "needs `async def read`"),
        ("new", {}, Returning, "needs `async def list`, which yields"),
        ("wordpress", {}, TinyCms, "already registered"),
    ]:
        with pytest.raises(BadInput, match=said):
            publisher(provider, **options)(kind)


def test_a_site_is_down_whichever_client_fails_to_reach_it():
    @publisher("own-client", settings=TinySettings)
    class OwnClient(TinyCms):
        async def check(self):
            async with httpx.AsyncClient(trust_env=False) as client:
                return (await client.get(self.settings.url)).text

    for provider in ("tiny", "own-client"):
        with pytest.raises(SiteDown):
            asyncio.run(publishing(TINY | {"provider": provider}).probe("news"))
    with Relay(tiny_cms.TinyCms().answer) as relay:
        assert asyncio.run(publishing(TINY | {"url": relay.url}).probe("news")) == "Ann may publish"
