"""A mail server of the test's own, on loopback."""

import base64
import contextlib
import email
import email.policy
import socketserver
import threading


class _Talk(socketserver.StreamRequestHandler):
    def handle(self):
        server, to = self.server, []
        self.say(server.greeting)
        while line := self.rfile.readline().decode().strip():
            verb, reply = line[:4].upper(), "250 OK"
            if verb == "EHLO":
                reply = "250-test\r\n" + "250-STARTTLS\r\n" * bool(server.tls) + "250 AUTH PLAIN"
            elif verb == "STAR":
                self.say("220 Go on")
                self.request = server.tls.wrap_socket(self.request, server_side=True)
                self.setup()
                continue
            elif verb == "AUTH":
                server.logins.append(base64.b64decode(line.split()[-1]))
                reply = "235 Welcome"
            elif verb == "RCPT":
                reply = "550 No such mailbox" if "nobody@" in line else reply
                to = [*to, line[9:-1]] if reply.startswith("250") else to
            elif verb == "DATA":
                self.say("354 Go on")
                data = b"".join(iter(self.rfile.readline, b".\r\n"))
                server.inbox.append((to, email.message_from_bytes(data, policy=email.policy.SMTP)))
                to = []
            self.say(reply)

    def say(self, text):
        self.wfile.write(f"{text}\r\n".encode())


@contextlib.contextmanager
def running_mail_server():
    with socketserver.TCPServer(("127.0.0.1", 0), _Talk) as server:
        server.greeting, server.tls, server.inbox, server.logins = "220 test", None, [], []
        server.handle_error = lambda *_: None  # a client that does not trust it hangs up
        server.place = f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield server
        finally:
            server.shutdown()
