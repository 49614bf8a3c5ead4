"""A real negotiator and collector on loopback, with their clocks held by a preloaded time(), and scripted schedds."""
import mmap
import os
import re
import signal
import socket
import socketserver
import struct
import subprocess
import threading
import time
from pathlib import Path

from pool import DOMAIN, EPOCH, Match, Pool, as_classad, quoted

UPDATE_SLOT, UPDATE_SUBMITTER, DROP_SLOTS, DROP_SUBMITTERS = 0, 11, 13, 18
NEGOTIATE, NO_MORE_JOBS, JOB_INFO, RESCHEDULE, GET_PRIORITY, PERMISSION, SEND_REQUESTS = 416, 418, 419, 421, 451, 472, 518
VERSION = '"$CondorVersion: 25.7.2 2026-03-12 $"'
SHOWS_LOG = bool(os.environ.get("RIG_LOG"))
STARTD = '"<127.0.0.1:9>"'
CLOCK = """#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
long time(long *out) {
    static volatile long *now;
    if (!now) now = mmap(0, 8, PROT_READ, MAP_SHARED, open(getenv("RIG_CLOCK"), O_RDONLY), 0);
    if (out) *out = *now;
    return *now;
}
"""
RIG_CONFIG = """
UID_DOMAIN = {domain}
LOCAL_DIR = {dir}
LOG = {dir}
SPOOL = {dir}
LOCK = {dir}
RUN = {dir}
CONDOR_IDS = 1.1
COLLECTOR_HOST = 127.0.0.1:{port}
NETWORK_INTERFACE = 127.0.0.1
NETWORK_HOSTNAME = localhost
BIND_ALL_INTERFACES = false
ENABLE_IPV6 = false
USE_SHARED_PORT = false
SEC_DEFAULT_NEGOTIATION = OPTIONAL
SEC_USE_FAMILY_SESSION = false
SEC_DEFAULT_SESSION_DURATION = 100000000
SEC_DEFAULT_SESSION_LEASE = 0
SEC_DEFAULT_AUTHENTICATION = OPTIONAL
SEC_DEFAULT_AUTHENTICATION_METHODS = FS
SEC_DEFAULT_ENCRYPTION = OPTIONAL
SEC_DEFAULT_INTEGRITY = OPTIONAL
SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION = false
ALLOW_READ = 127.0.0.1
ALLOW_WRITE = 127.0.0.1
ALLOW_DAEMON = 127.0.0.1
ALLOW_NEGOTIATOR = 127.0.0.1
COLLECTOR_QUERY_WORKERS = 0
COLLECTOR_ADDRESS_FILE = {dir}/collector
CLASSAD_LIFETIME = 1000000000
NEGOTIATOR_ADDRESS_FILE = {dir}/address
NEGOTIATOR_INTERVAL = 1000000000
NEGOTIATOR_UPDATE_INTERVAL = 1000000000
NEGOTIATOR_CYCLE_DELAY = 0
NEGOTIATOR_MIN_INTERVAL = 0
NEGOTIATOR_TIMEOUT = 600
NEGOTIATOR_ADVERTISE_ACCOUNTING = false
CONDOR_FSYNC = false
MAX_TIME_SKIP = 1000000000
NEGOTIATOR_DEBUG = {debug} D_MATCH
NEGOTIATOR_LOG = 1>
"""


def number(n):
    return struct.pack(">q", n)


def packed(ad):
    return number(len(ad)) + "".join(f"{k} = {v}\0" for k, v in ad.items()).encode() + b"\0\0"


class Wire:
    """HTCondor's stream framing: a last-packet flag, a length, the payload."""

    def __init__(self, connection):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connection, self.stream = connection, connection.makefile("rb")

    def receive(self):
        message = b""
        while len(header := self.stream.read(5)) == 5:
            message += self.stream.read(struct.unpack(">I", header[1:])[0])
            if header[0]:
                return message

    def send(self, message):
        starts = range(0, len(message), 65536)
        self.connection.sendall(b"".join(
            struct.pack(">BI", at == starts[-1], len(message[at:at + 65536])) + message[at:at + 65536] for at in starts))


def attribute(message, name):
    """The text of an attribute of the ad in a message, or None."""
    found = re.search(rb"(?s)(?:\0|\0\0\0.)" + name.encode() + rb" = ([^\0]*)", message)
    return found and found.group(1).decode()


class Schedd(socketserver.BaseRequestHandler):
    def handle(self):
        wire, rig, queue = Wire(self.request), self.server.rig, []
        while (message := wire.receive()) is not None:
            command = struct.unpack(">q", message[:8])[0]
            if command == NEGOTIATE:
                queue = [b for b in rig.pool.queues[attribute(message, "Owner").strip('"'), self.server.name] if b.idle]
                if constraint := attribute(message, "NegotiatorJobConstraint"):
                    queue = [b for b in queue if as_classad(b.ad() | {"Wanted": constraint}).eval("Wanted") is True]
            elif command == SEND_REQUESTS:
                for _ in range(struct.unpack(">q", message[8:16])[0]):
                    if not queue:
                        wire.send(number(NO_MORE_JOBS))
                        break
                    batch = queue.pop(0)
                    wire.send(number(JOB_INFO) + packed(
                        batch.ad() | {"AutoClusterId": batch.number, "_condor_RESOURCE_COUNT": batch.idle, "WantPslotPreemption": "true"}))
            elif command == PERMISSION:
                batch = rig.pool.batches[int(attribute(message, "_condor_RESOURCE_CLUSTER")) - 1]
                batch.idle -= 1
                claim_ids = message[8:message.index(b"\0", 8)].decode().split()
                slot, *victims = (rig.slots[int(re.match(r"c(\d+)x", each).group(1))] for each in claim_ids)
                rig.matches.append(Match(slot, batch, victims))


class Rig:
    def __init__(self, scenario, folder, debug="D_FULLDEBUG"):
        self.scenario, self.folder, self.debug = scenario, Path(folder), debug
        self.folder.chmod(0o777)
        self.config = self.folder / "config"
        self.lines = list(scenario["config"])
        self.write_config()
        self.env = os.environ | {"CONDOR_CONFIG": str(self.config), "TZ": "UTC"}
        self.interval = int(self.knob("NEGOTIATOR_INTERVAL"))
        self.pool = Pool(scenario, self.knob)
        self.process = None

    def write_config(self, own=""):
        self.config.write_text("\n".join(self.lines) + "\n" + own)

    def knob(self, name):
        return subprocess.run(["condor_config_val", "-subsystem", "NEGOTIATOR", name], env=self.env,
                              capture_output=True, text=True).stdout.strip()

    def launch(self):
        self.schedds = {}
        for name in {queue.schedd for queue in self.pool.queues}:
            server = self.schedds[name] = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Schedd)
            server.rig, server.name, server.daemon_threads = self, name, True
            threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.collector_port = spare.getsockname()[1]
        self.own_config = RIG_CONFIG.format(dir=self.folder, port=self.collector_port, domain=DOMAIN, debug=self.debug)
        self.write_config(self.own_config)
        subprocess.run(["cc", "-shared", "-fPIC", "-O1", "-xc", "-", "-o", self.folder / "clock.so"], input=CLOCK, text=True, check=True)
        self.clocks = {}
        for name in ("negotiator", "collector"):
            (self.folder / f"{name}.clock").write_bytes(struct.pack("q", EPOCH))
            with (self.folder / f"{name}.clock").open("r+b") as file:
                self.clocks[name] = mmap.mmap(file.fileno(), 8)
        self.collector = subprocess.Popen(["condor_collector", "-f", "-p", str(self.collector_port)], env=self.daemon_env("collector"))
        while not (self.folder / "collector").exists() and self.collector.poll() is None:
            time.sleep(0.01)
        log = [f"107 1 CreationTimestamp {EPOCH}", "101 Accountant. * *", f"103 Accountant. LastUpdateTime {EPOCH}"]
        for s in self.scenario.get("submitters", []):
            key = f"Customer.{s['name']}@{DOMAIN}"
            log.append(f"101 {key} * *")
            for ours, theirs in (("priority_factor", "PriorityFactor"), ("priority", "Priority"), ("floor", "Floor"), ("ceiling", "Ceiling")):
                if ours in s:
                    log.append(f"103 {key} {theirs} {s[ours]}")
        (self.folder / "Accountantnew.log").write_text("\n".join(log) + "\n")
        (self.folder / "Accountantnew.log").chmod(0o666)

    def daemon_env(self, name):
        return self.env | {"LD_PRELOAD": str(self.folder / "clock.so"), "RIG_CLOCK": str(self.folder / f"{name}.clock")}

    def tell_collector(self, messages):
        with socket.create_connection(("127.0.0.1", self.collector_port)) as connection:
            wire = Wire(connection)
            for message in messages:
                wire.send(message)
            connection.shutdown(socket.SHUT_WR)
            wire.receive()

    def advertise(self, k):
        """Publish the pool. KFlops and the collector's clock turn arbitrary ties into pool and scenario order."""
        for command, kind in ((DROP_SLOTS, "Machine"), (DROP_SUBMITTERS, "Submitter")):
            self.tell_collector([number(command) + packed({"MyType": '"Query"', "TargetType": quoted(kind), "Requirements": "true"})])
        self.slots, updates = self.pool.slots(), []
        for i, slot in enumerate(self.slots):
            address = {"MyAddress": STARTD, "StartdIpAddr": STARTD}
            claims = range(slot.size["Cpus"] + 1 if slot.machine_class.get("slot") == "consumption" else 1)
            private = {"MyType": '"Machine"', "Name": quoted(slot.name), "ClaimIdList": quoted(",".join(f"c{i}x{c}" for c in claims))}
            if slot.children:
                child_claims = ",".join(quoted(f"c{i + 1 + n}x0") for n in range(len(slot.children)))
                private |= {"NumDynamicSlots": len(slot.children), "ChildClaimIds": "{" + child_claims + "}"}
            updates.append(number(UPDATE_SLOT) + packed(self.pool.slot_ad(slot) | address | {"KFlops": 10000000 - i}) + packed(private | address))
        self.tell_collector(updates)
        for queue, ad in self.pool.submitter_ads().items():
            place = list(self.pool.queues).index(queue)
            self.clocks["collector"][:] = struct.pack("q", (EPOCH // 1009 + 1 + k) * 1009 + place % 1009)
            address = quoted(f"<127.0.0.1:{self.schedds[queue.schedd].server_address[1]}>")
            self.tell_collector([number(UPDATE_SUBMITTER) + packed(ad | {
                "MyType": '"Submitter"', "ScheddIpAddr": address, "MyAddress": address,
                "SubmitterTag": '""', "CondorVersion": VERSION})])

    def command(self, code):
        port = int(re.search(r":(\d+)", (self.folder / "address").read_text()).group(1))
        wire = Wire(socket.create_connection(("127.0.0.1", port)))
        wire.send(number(code))
        return wire

    def read_log(self, until):
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if SHOWS_LOG:
                print(line, end="", flush=True)
            if until in line:
                return "".join(lines)
            if "Aborting negotiation cycle" in line:
                break
        raise RuntimeError("the negotiator stopped:\n" + "".join(lines[-15:]))

    def reconfigure(self, lines):
        self.lines += lines
        self.write_config(self.own_config)
        self.pool.configure(self.knob)
        self.process.send_signal(signal.SIGHUP)
        self.read_log(until="NEGOTIATOR_POST_JOB_RANK = ")

    def cycle(self, k):
        """Run cycle k and return the negotiator's log of it."""
        self.pool.advance(k * self.interval)
        for change in self.scenario.get("config_changes", []):
            if change["cycle"] == k:
                self.reconfigure(change["config"])
        self.advertise(k)
        self.matches = []
        self.clocks["negotiator"][:] = struct.pack("q", EPOCH + self.pool.now)
        if self.process:
            self.command(RESCHEDULE).connection.close()
        else:
            self.process = subprocess.Popen(["condor_negotiator", "-f", "-t"], text=True, stderr=subprocess.STDOUT,
                                            stdout=subprocess.PIPE, env=self.daemon_env("negotiator"))
            if f"$CondorVersion: {self.pool.version} " not in self.read_log(until="$CondorVersion: "):
                raise RuntimeError(f"the scenario needs the condor_negotiator of {self.pool.version} first on PATH")
        log = self.read_log(until="Finished Negotiation Cycle")
        made, deadline = log.count("Successfully matched with"), time.monotonic() + 60
        while len(self.matches) < made and time.monotonic() < deadline:
            time.sleep(0.001)
        assert len(self.matches) == made, (len(self.matches), made)
        # Each schedd has its own thread, so only the log knows the order in which the matches were made.
        arrived = self.matches
        self.matches = [
            arrived.pop(next(n for n, m in enumerate(arrived) if (m.batch.number, m.slot.name) == (int(number), name)))
            for number, name in re.findall(r"Matched (\d+)\.\d+ .* (\S+)\n", log)]
        assert not arrived
        self.pool.claim_matches(self.matches)
        return log

    def priorities(self):
        report = self.command(GET_PRIORITY).receive().decode(errors="replace")
        field = lambda name: dict(re.findall(rf'\0{name}(\d+) = "?([^\0"]*)', report))
        names, effective, factors = field("Name"), field("Priority"), field("PriorityFactor")
        return {names[n]: float(effective[n]) / float(factors[n]) for n in names if "@" in names[n]}

    def close(self):
        for process in filter(None, (self.process, self.collector)):
            process.kill()
            process.wait()
        for server in self.schedds.values():
            server.shutdown()
            server.server_close()
