import base64

from copydesk import Client
from testbed.fleet import NOWHERE
from testbed.receiver import SECRET


def test_the_command_prints_the_hubs_secret_or_the_one_that_is_set(fleet, new_database):
    def printed(*options, **settings):
        return fleet.run("callbacks", "secret", *options, **settings)

    secret, key = printed().out.strip(), printed("--key").out.strip()
    assert (secret, len(key), key.isalnum()) == (f"whsec_{base64.b64encode(key.encode()).decode()}", 48, True)
    with Client(database_url=new_database("template0")) as another_hub:
        assert another_hub.callbacks.secret() != secret == fleet.desk.callbacks.secret()
    assert printed(webhook_secret=SECRET).out == f"{SECRET}\n"
    assert "is not text" in printed("--key", webhook_secret="whsec_" + "/" * 32).log
    assert "Run it on the server" in printed(url=NOWHERE, api_key="any").log
