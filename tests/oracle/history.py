"""Run an untidy site on a whole real pool, and keep what HTCondor's tools print at the end, for a backtest.

    history.py OUT plain|draining|preempting SEED LOAD [COMMAND...]

A LOAD of 1 asks for two thirds of the pool.
OUT receives the config, and the slots, queue, history and priorities as `-long` ads. A COMMAND, such as
`quotalab-cli snapshot`, is run against the pool as well. See whole_pool.py for how to run it.
"""
import gzip
import random
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from whole_pool import DOMAIN, WholePool

HOUR = 3600
LENGTH = 4 * HOUR
CONFIG = ["GROUP_NAMES = physics, physics.hep, physics.astro, chemistry, biology",
          "GROUP_QUOTA_DYNAMIC_physics = 0.55", "GROUP_QUOTA_DYNAMIC_physics.hep = 0.65", "GROUP_QUOTA_DYNAMIC_physics.astro = 0.35",
          "GROUP_QUOTA_DYNAMIC_chemistry = 0.3", "GROUP_QUOTA_DYNAMIC_biology = 0.15",
          "GROUP_ACCEPT_SURPLUS = true", "GROUP_ACCEPT_SURPLUS_biology = false"]
POLICIES = {
    "plain": [],
    "draining": ["MAXJOBRETIREMENTTIME = 86400", "DEFRAG_INTERVAL = 600", "DEFRAG_DRAINING_MACHINES_PER_HOUR = 6",
                 "DEFRAG_MAX_CONCURRENT_DRAINING = 2", "DEFRAG_MAX_WHOLE_MACHINES = 4"],
    "preempting": ["PREEMPTION_REQUIREMENTS = (SubmitterGroupResourcesInUse < SubmitterGroupQuota) && "
                   "(RemoteGroupResourcesInUse > RemoteGroupQuota)", "MAXJOBRETIREMENTTIME = 900"],
}
MACHINES = [{"name": "node", "count": 11, "cpus": 8, "memory": 16384, "slot": "partitionable", "attributes": {"Rack": '"r1"'}},
            {"name": "lean", "count": 2, "cpus": 12, "memory": 12000, "slot": "partitionable", "attributes": {"Rack": '"r2"'}},
            {"name": "old", "count": 12, "cpus": 1, "memory": 2048, "start": 'TARGET.ProjectName =!= "genome"'},
            {"name": "broken", "count": 1, "cpus": 4, "memory": 8192, "slot": "partitionable", "start": "false"}]
# Each user's group, schedd, cores, memory, mean run time, jobs in a batch, batches, and further keys.
USERS = {"ada": ("physics.hep", "ap1", 1, 1900, 1500, 70, 5, {}),
         "ben": ("physics.hep", "ap2", 4, 6000, 1200, 8, 3, {}),
         "cleo": ("physics.astro", "ap1", 1, 1000, 1100, 45, 4, {"requirements": 'TARGET.Rack =?= "r1"'}),
         "dev": ("chemistry", "ap2", 2, 2500, 1400, 28, 4, {}),
         "eli": ("biology", "ap2", 1, 3000, 900, 40, 4, {"attributes": {"ProjectName": '"genome"'}}),
         "fay": ("", "ap1", 1, 500, 700, 15, 2, {"requirements": 'regexp("^(old|lean)", TARGET.Machine) || regexp("@(old|lean)", TARGET.Name)'})}


def site(policy, seed, load):
    draw, jobs = random.Random(seed), []
    for user, (group, schedd, cpus, memory, runtime, count, batches, more) in USERS.items():
        for number in range(batches):
            size = round(load * count * draw.uniform(0.6, 1.4))
            at = 0 if number == 0 and user in ("ada", "dev") else round((number + draw.uniform(0.05, 0.9)) * LENGTH / batches)
            jobs.append({"user": user, "group": group, "schedd": schedd, "cpus": cpus, "memory": memory, "count": size, "submit_at": at,
                         "runtime": [round(runtime * draw.lognormvariate(-0.1, 0.45)) for _ in range(size)]} | more)
    # One batch matches nothing, and its owner gives it up.
    jobs.append({"user": "dev", "group": "chemistry", "schedd": "ap2", "memory": 90000, "count": 10, "runtime": 600,
                 "submit_at": HOUR, "remove_at": 2 * HOUR})
    return {"config": CONFIG + POLICIES[policy], "machines": MACHINES, "jobs": jobs,
            "execute_knobs": {"CLAIM_WORKLIFE": 1800}, "submit_knobs": {"MAX_JOBS_RUNNING": 400}}


def main(out, policy, seed, load, *command):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("stopped"))
    scenario, out = site(policy, int(seed), float(load)), Path(out)
    own = scenario["execute_knobs"] | scenario["submit_knobs"]
    (out / "site.conf").write_text("".join(f"{line}\n" for line in scenario["config"] + [f"{k} = {v}" for k, v in own.items()]))
    with tempfile.TemporaryDirectory() as folder:
        pool = WholePool(scenario, folder, 20)
        try:
            pool.run(LENGTH)
            printed = {"status": pool.tool("condor_status", "-long"), "q": pool.tool("condor_q", "-global", "-allusers", "-long"),
                       "userprio": pool.tool("condor_userprio", "-allusers", "-long"),
                       "history": "".join(pool.tool("condor_history", "-name", f"{name}@{DOMAIN}", "-long") for name in ("ap1", "ap2"))}
            for name, text in printed.items():
                (out / f"{name}.long.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
            print("lag", pool.result(LENGTH, pool.logs())["lag"], flush=True)
            if command:
                subprocess.run(command, env=pool.env, check=True)
        finally:
            pool.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
