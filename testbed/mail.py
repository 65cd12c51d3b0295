"""A real SMTP server on loopback, and the chat services behind a proxy there."""

import email
import email.policy
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from testbed.certificates import server_context
from testbed.fleet import free_port

PASSWORD = "mail-s3cret/pass"
# What each service answers when it takes a message.
CHATS = {
    "hooks.slack.com": "ok",
    "api.telegram.org": {"ok": True, "result": {"message_id": 1}},
    "open.feishu.cn": {"code": 0, "msg": "success", "data": {}},
    "qyapi.weixin.qq.com": {"errcode": 0, "errmsg": "ok"},
    "oapi.dingtalk.com": {"errcode": 0, "errmsg": "ok"},
}


class Mailbox:
    """It wants STARTTLS and a login, and has no user `gone`. `env` lets a sender trust it, and has its address."""

    def __init__(self, folder):
        self.mails, self.refusal = [], None
        tls = {"tls_context": server_context(folder, ["127.0.0.1"]), "require_starttls": True}
        self._server = Controller(
            self, "127.0.0.1", free_port(), ready_timeout=60, authenticator=self._log_in, auth_required=True, **tls
        )
        login = f"desk:{PASSWORD.replace('/', '%2F')}"
        self.url = f"mailtos://{login}@127.0.0.1:{self._server.port}?from=desk@example.com&to=ann@example.com"
        self.env = {"SSL_CERT_FILE": str(folder / "ca.pem"), "TEAM_URL": self.url}

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()

    def _log_in(self, server, session, envelope, mechanism, login):
        return AuthResult(success=login.password.decode() == PASSWORD, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusal or address.startswith("gone@"):
            return self.refusal or "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    @property
    def read(self):
        """The subject and the text of each."""
        return [(each["Subject"], each.get_content().replace("\r\n", "\n").strip()) for each in self.mails]


class Chats(ThreadingHTTPServer):
    """Their hosts are fixed in Apprise. This proxy answers for them itself, and connects to nothing."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.tls, self.answers, self.posts = server_context(folder, list(CHATS)), dict(CHATS), {}
        proxy = f"http://127.0.0.1:{self.server_port}"
        self.env = {"https_proxy": proxy, "http_proxy": proxy, "REQUESTS_CA_BUNDLE": str(folder / "ca.pem")}
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        with suppress(OSError), self.server.tls.wrap_socket(self.connection, server_side=True) as tunnel:
            _Handler(tunnel, self.client_address, self.server)

    def do_POST(self):
        host = self.headers["Host"]
        self.server.posts[host] = self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.answers[host]
        body = (answer if isinstance(answer, str) else json.dumps(answer)).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
