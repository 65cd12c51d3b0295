"""Settings, from `copydesk.toml`, then `.env`, then the environment; the last one wins."""

import os
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from copydesk_core.base.errors import BadInput
from copydesk_core.base.project import CONFIG_VARIABLE, SETTINGS_FILE, named_settings_file, project_folder, variables_in
from copydesk_core.base.text import read_text
from copydesk_core.base.validation import Closed, WebAddress, split_on, unknown, url_with, validate
from copydesk_core.settings.free_tables import FreeTable, variables_named
from copydesk_core.settings.images import ImageSettings, with_pollinations
from copydesk_core.settings.langgraph_json import LangGraphProject, StoreTtl, read_project
from copydesk_core.settings.mcp import McpSettings, ServerName
from copydesk_core.settings.messages import Channel
from copydesk_core.settings.models import ModelSettings
from copydesk_core.settings.profiles import Profile
from copydesk_core.settings.prompts import is_file
from copydesk_core.settings.python import PythonSettings
from copydesk_core.settings.search import SearchSettings, with_built_in
from copydesk_core.settings.sites import FolderEntry, SiteSettings

PREFIX = "COPYDESK_"
_NOT_FIELDS = ["config", "model", "root_programs"]
# A job should fare the same on any worker, so a node gets these from its hub.
SHARED_BY_WORKERS = (
    *("models", "search", "images", "sites", "python", "plugins", "allow_hosts", "notify_url", "webhook_secret"),
    *("web_cache_hours", "keep_checkpoints_days", "lease_seconds", "plugin", "mcp"),
    *("messages", "console_url", "keep_jobs_days", "max_state_mb"),
)


_Names = Annotated[list[str], split_on(r"[,\s]")]


def _default_home() -> Path:
    return platformdirs.user_data_path("copydesk", appauthor=False)


class Settings(Closed):
    database_url: Annotated[str, url_with("postgresql", "postgres")] | None = Field(default=None, repr=False)
    redis_url: Annotated[str, url_with("redis", "rediss")] | None = Field(default=None, repr=False)
    home: Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] = Field(
        default_factory=_default_home
    )
    """Where the embedded servers keep their programs, and the data of each project."""
    conda_channel: str = "conda-forge"
    """Where the embedded servers come from: the URL of a mirror of conda-forge."""
    workflows: _Names = []
    """The only ones that this worker runs. Empty means all."""
    log_format: Literal["json", "text"] | None = None
    """Without it, text on a terminal and JSON elsewhere."""
    plugins: _Names = []
    plugin: dict[str, FreeTable] = Field(default={}, repr=False)
    """A table for each plug-in that has settings of its own."""
    models: dict[str, ModelSettings] = {}
    profiles: dict[str, Profile] = {}
    search: Annotated[dict[str, SearchSettings], BeforeValidator(with_built_in)] = Field(
        default={}, validate_default=True
    )
    images: Annotated[dict[str, ImageSettings], BeforeValidator(with_pollinations)] = Field(
        default={}, validate_default=True
    )
    sites: dict[str, SiteSettings] = {}
    mcp: dict[ServerName, McpSettings] = {}
    python: PythonSettings = PythonSettings()
    web_cache_hours: float = Field(default=24, ge=1, le=876_000)
    """How long search results and pages are kept for the fleet. Too long misses news; too short pays again."""
    allow_hosts: _Names = []
    """Private hosts, addresses and networks that callbacks and page fetches may reach."""
    notify_url: WebAddress | None = Field(default=None, repr=False)
    """Gets a callback when something needs the operator."""
    messages: dict[str, Channel] = {}
    """The mailboxes and chats in which people are told what needs them."""
    console_url: WebAddress | None = None
    """The console's address as people reach it, for the links in messages. Without it, they lead to loopback."""
    webhook_secret: str | None = Field(default=None, repr=False)
    """Signs callbacks, in the place of the one that is generated for the hub."""
    url: WebAddress | None = None
    """A copydesk server's HTTP API, for a client that does not reach Postgres."""
    api_key: str | None = Field(default=None, repr=False)
    """For the server at `url`."""
    api_host: str = "127.0.0.1"
    api_port: int = Field(default=8000, ge=1, le=65535)
    local_model: str = "HuggingFaceTB/SmolLM2-360M-Instruct"
    """What llama.cpp serves when no model is configured: a Hugging Face repository or a `.gguf` file."""
    concurrency: int = Field(default=50, ge=1, le=5000)
    """Jobs that a worker holds at once. Too many only wait for the rate limit; too few leave the gateway idle."""
    lease_seconds: float = Field(default=8, ge=1, le=600)
    """Silence after which a worker counts as dead. Too short repeats calls when a node is merely slow."""
    drain_seconds: float = Field(default=60, ge=0)
    """How long a stopping worker lets steps in hand finish. A step that is cut short is paid for again."""
    stall_seconds: float = Field(default=60, ge=1)
    """How long one job may block a worker's event loop, and so every other job, before the worker exits."""
    max_state_mb: float = Field(default=20, gt=0, le=250)
    """The most that a job's state may take. Saving it needs over ten times as much memory."""
    keep_checkpoints_days: float = Field(default=7, ge=0, le=36_500)
    """How long a finished job's checkpoints stay. They are most of what a job takes on disk."""
    keep_jobs_days: float | None = Field(default=None, gt=0, le=36_500)
    """Finished jobs are deleted after this long, as by `delete --older-than`. Without it, they stay."""
    flower_host: str = "127.0.0.1"
    flower_port: int = Field(default=5555, ge=1, le=65535)
    flower_password: str | None = Field(default=None, min_length=1, repr=False)
    """Without one, a password is generated and kept under `home`."""

    @model_validator(mode="after")
    def _check_model_names(self) -> Self:
        for name, entry in self.models.items():
            if entry.fallback and entry.fallback not in self.models:
                raise ValueError(f"models.{name}.fallback: {unknown('model', entry.fallback, self.models)}")
        # A producer needs no model entries of its own, so only a file that has some is checked.
        for name, profile in self.profiles.items() if self.models else ():
            for model in profile.models.values():
                if model not in self.models:
                    raise ValueError(f"profiles.{name}.models: {unknown('model', model, self.models)}")
        return self

    @model_validator(mode="after")
    def _check_service_names(self) -> Self:
        known = ["library", *self.search]
        for name, profile in self.profiles.items():
            for entry in profile.search or ():
                if entry not in known:
                    raise ValueError(f"profiles.{name}.search: {unknown('search', entry, known)}")
            if profile.image and profile.image not in self.images:
                raise ValueError(f"profiles.{name}.image: {unknown('images entry', profile.image, self.images)}")
            if problem := self.site_problem(profile.site):
                raise ValueError(f"profiles.{name}.site: {problem}")
        return self

    @model_validator(mode="after")
    def _check_channels(self) -> Self:
        # A node has no profiles of its own.
        known = {*self.profiles, "default"}
        for name, channel in self.messages.items() if self.profiles else ():
            for profile in set(channel.profiles) - known:
                raise ValueError(f"messages.{name}.profiles: {unknown('profile', profile, known)}")
        return self

    def key_variables(self) -> list[str]:
        """The names of the variables that hold keys and passwords."""
        keys = [each.api_key_env for kind in (self.models, self.search, self.images) for each in kind.values()]
        keys += [name for site in self.sites.values() for name in site.variables().values()]
        keys += [channel.url_env for channel in self.messages.values()]
        keys += [name for server in self.mcp.values() for name in server.variables()]
        keys += variables_named([self.plugin, *(each.options for each in self.profiles.values())])
        return [name for name in keys if name]

    def site_problem(self, name: str | None) -> str | None:
        """A producer needs no sites of its own, so only one that has some checks the name."""
        return unknown("site", name, self.sites) if name and self.sites and name not in self.sites else None

    def profile(self, name: str | None) -> Profile:
        name = name or "default"
        if name not in self.profiles and name != "default":
            raise BadInput(unknown("profile", name, {*self.profiles, "default"}))
        return self.profiles.get(name) or Profile()


def langgraph_project(folder: Path | None = None) -> LangGraphProject | None:
    """What the `langgraph.json` beside the settings says now, if there is one."""
    folder = folder or project_folder()
    return read_project(named.parent if (named := named_settings_file(folder)) else folder)


def store_ttl() -> StoreTtl:
    """For a put or a read of the store that does not say."""
    return project.store.ttl if (project := langgraph_project()) else StoreTtl()


def environment(*, from_the_process: bool = True, folder: Path | None = None) -> dict[str, str]:
    """The process's variables, over those of the project's `.env`, over `langgraph.json`'s. An empty one is not set."""
    project = langgraph_project(folder)
    # Handed on to a child process, the file's COPYDESK_CONFIG would choose another project for it.
    in_file = (
        (project.variables() if project else {}) | variables_in(folder or project_folder()) | {CONFIG_VARIABLE: None}
    )
    merged = {**in_file, **(os.environ if from_the_process else {})}
    return {name: value for name, value in merged.items() if value}


def load_settings(**overrides: Any) -> Settings:
    folder = project_folder()
    env, named = environment(folder=folder), named_settings_file(folder)
    path = named or folder / SETTINGS_FILE
    data: dict[str, Any] = {}
    if named or path.exists():
        try:
            data = tomllib.loads(read_text(path, max_mb=1))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise BadInput(f"{path} is not valid TOML: {error}.") from None
    try:
        _apply_variables(data, env)
        if isinstance(home := data.get("home"), str) and CONFIG_VARIABLE not in os.environ:
            # So that a relative one means the same in a subfolder.
            data["home"] = folder / Path(home).expanduser()
        settings = validate(Settings, data | overrides)
    except BadInput as error:
        raise BadInput(f"Bad settings: {error}") from None
    for profile in settings.profiles.values():
        files = {name: Path(each).expanduser() for name, each in profile.prompts.items() if is_file(each)}
        profile.prompts |= {name: str(path.absolute().parent / file) for name, file in files.items()}
    for site in settings.sites.values():
        site.ai_label.font = site.ai_label.font and path.absolute().parent / site.ai_label.font
        if isinstance(site, FolderEntry):
            site.path = path.absolute().parent / site.path
    return settings


def _apply_variables(data: dict[str, Any], env: dict[str, str]) -> None:
    """`COPYDESK_A__B=x` sets `a.b`, and `COPYDESK_MODEL` with the two OpenAI variables sets a whole model."""
    known = [*Settings.model_fields, *_NOT_FIELDS]
    strays = []
    for name, value in env.items():
        path = name.removeprefix(PREFIX).lower().split("__")
        if not name.startswith(PREFIX) or path[0] in _NOT_FIELDS:
            continue
        if path[0] in known:
            _table(data, *path[:-1])[path[-1]] = value
        else:
            strays.append(name)

    if model := env.get(f"{PREFIX}MODEL"):
        entry = _table(data, "models", "default")
        entry["name"] = model
        if url := env.get("OPENAI_BASE_URL"):
            # The key goes with the address, so that one gateway's key is never sent to another.
            entry.update(base_url=url, api_key_env="OPENAI_API_KEY" if "OPENAI_API_KEY" in env else None)
        elif "base_url" not in entry:
            raise BadInput(f"{PREFIX}MODEL is set, but OPENAI_BASE_URL is not. Set it to the gateway's /v1")

    kinds = ("models", "search", "images", "sites", "mcp", "plugin", "profiles", "messages")
    keys = set(variables_named([_table(data, kind) for kind in kinds]))
    for name in strays:
        if name not in keys:
            raise BadInput(unknown("variable", name, [PREFIX + field.upper() for field in known]))


def _table(data: dict[str, Any], *path: str) -> dict[str, Any]:
    for key in path:
        data = data.setdefault(key, {})
        if not isinstance(data, dict):
            raise BadInput(f"{'.'.join(path)}: must be a table, as in [{'.'.join(path)}]")
    return data
