from testbed.fleet import NOWHERE
from testbed.leaks import columns_holding

SECRETS = {
    "BLOG_PASS": "abcd EFGH ijkl",
    "FINDER": "zq7",
    "PAINTER": 'it\'s "a\\qux"',
    "SECOND": "k9z",
    "COPYDESK_FLOWER_PASSWORD": "tulip",
    "PROXY_WORD": "w0rd/x",
}
SETTINGS = """
notify_url = "http://me:w0rd%2Fx@nowhere/"
sites.blog = { url = "http://nowhere", user = "me", password_env = "BLOG_PASS" }
search.serper = { base_url = "http://nowhere", api_key_env = "FINDER" }
images.own = { base_url = "http://nowhere", api_key_env = "PAINTER" }
models.second = { base_url = "http://nowhere", name = "second", api_key_env = "SECOND" }
"""


def test_every_secret_that_the_settings_name_is_hidden_whatever_its_name_or_length(fleet, tmp_path):
    (tmp_path / "copydesk.toml").write_text(SETTINGS.replace("nowhere", NOWHERE.removeprefix("http://")))
    fleet.env |= SECRETS | {"SPILL": " ".join(SECRETS)}
    worker = fleet.worker(plugins="testbed.reading_workflows")
    job = fleet.wait(fleet.submit(workflow="spills"))
    hidden = " ".join(["<[key]>"] * len(SECRETS))
    assert job.error.message.endswith(f"refused: {hidden}")
    assert f"about to use {hidden}" in worker.log
    assert columns_holding(fleet, hidden) >= {"checkpoint_blobs.blob", "checkpoint_writes.blob", "events.data"}
    for part in ("EFGH", "<zq7", "qux", "<k9z", "tulip", "w0rd"):
        assert (part in worker.log, columns_holding(fleet, part)) == (False, set()), part
