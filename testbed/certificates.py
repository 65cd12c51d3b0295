"""TLS for servers on loopback."""

import ssl

from copydesk.embedded.certificates import provide


def server_context(folder, names):
    provide(folder, names)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "server.pem", folder / "server.key")
    return context
