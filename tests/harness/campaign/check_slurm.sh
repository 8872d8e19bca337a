#!/bin/bash
# Runs a campaign on a Slurm of two nodes, kills the submitter and one task, and expects the rows of
# a campaign on one host. `make check-slurm` gives it a network of its own, with only loopback.
set -euo pipefail

readonly usage="usage: unshare --net --uts check_slurm.sh MSWAT PROGRAM"
readonly mswat=${1:?$usage} program=${2:?$usage}
readonly plan=("$program" -n 42 --kind "stuck1,flip" --no-shortcuts)
readonly database="on the cluster's disk.db"

fail() {
  echo "check-slurm: $*" >&2
  exit 1
}

# wait_for WHAT COMMAND...
wait_for() {
  for _ in {1..1200}; do
    "${@:2}" && return
    sleep 0.1
  done
  fail "gave up waiting for $1"
}

end_cluster() {
  scancel --me 2> /dev/null || true
  local started
  mapfile -t started < <(jobs -p)
  ((${#started[@]} == 0)) || kill "${started[@]}" 2> /dev/null || true
  wait
  rm -rf "$folder"
}

start_cluster() {
  hostname localhost
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo # Address look-ups want one besides 127.0.0.1.
  cat > "$SLURM_CONF" << END
ClusterName=local
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=16817
SlurmUser=root
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$folder/munge.sock
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool-%n
SlurmctldPidFile=$folder/controller.pid
SlurmdPidFile=$folder/%n.pid
ProctrackType=proctrack/pgid
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=16821 CPUs=1
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=16822 CPUs=1
PartitionName=all Nodes=n1,n2 Default=YES State=UP
END
  mkdir state spool-n1 spool-n2
  mungekey --create --keyfile="$folder/munge.key"
  munged --foreground --key-file="$folder/munge.key" --socket="$folder/munge.sock" \
    --pid-file="$folder/munge.pid" --seed-file="$folder/munge.seed" &> munge.log &
  wait_for munge test -S munge.sock
  slurmctld -D -c &> controller.log &
  slurmd -D -N n1 &> n1.log &
  slurmd -D -N n2 &> n2.log &
  wait_for "both nodes" both_nodes_idle
  [[ $(ss -Hltn | awk '{print $4}' | cut -d: -f1 | sort -u) == 127.0.0.1 ]] ||
    fail "the daemons do not listen on loopback alone: $(ss -Hltn)"
}

both_nodes_idle() { [[ $(sinfo --noheader --states=idle --format=%D 2> /dev/null) == 2 ]]; }
both_nodes_busy() { [[ $(squeue -h --states=running --format=%N | sort | xargs) == "n1 n2" ]]; }
rows() { sqlite3 -readonly "$1" 'SELECT * FROM runs ORDER BY id' 2> /dev/null; }
first_task_has_a_row() { [[ -n $(rows "$database".slurm/*-0.db) ]]; }

[[ $(ip -brief link show up) == "" ]] || fail "$usage"
folder=$(mktemp -d)
readonly folder
export SLURM_CONF=$folder/slurm.conf
trap end_cluster EXIT
chmod 755 "$folder" # munged insists that all can reach its socket.
cd "$folder"
start_cluster

"$mswat" campaign "${plan[@]}" -o "$database" --slurm --tasks 3 --sbatch=--time=10 &
submitter=$!
wait_for "a task on each node" both_nodes_busy
wait_for "a row" first_task_has_a_row
job=$(squeue --noheader --format=%F | head -n 1)
scancel --batch --signal=KILL "${job}_0"
kill -9 "$submitter"
wait "$submitter" || true

"$mswat" campaign "${plan[@]}" -o "$database" --slurm --tasks 3 > /dev/null 2> >(tee messages >&2)
grep -Eq '^submitted ([1-9]|1[0-3]) runs in 1 tasks' messages ||
  fail "it did not submit just what the killed task had left"
[[ ! -e $database.slurm ]] || fail "the tasks' files were left behind"

"$mswat" campaign "$program" -n 42 --kind stuck1,flip -o here.db &> /dev/null
[[ $(rows here.db | wc -l) == 42 ]] || fail "the campaign on one host lacks rows"
diff <(rows here.db) <(rows "$database") || fail "the rows differ from those of one host"

"$mswat" campaign "$program" -o refused.db --slurm --sbatch=--partition=none 2> messages &&
  fail "a refused job went unnoticed"
grep -q 'sbatch failed' messages || fail "a refused job was not explained: $(< messages)"

"$mswat" campaign "$program" -o hopeless.db --slurm --tasks 1 --region nowhere &> messages &&
  fail "tasks that always fail went unnoticed"
grep -q '^mswat: .*nowhere' messages || fail "the tasks' complaint was not shown: $(< messages)"
echo "check-slurm: passed"
