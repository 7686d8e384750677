#!/usr/bin/env bash
# Writes the fixtures beside this file. It takes a checkout of the release, already built. See README.md.
set -euo pipefail
release=$(realpath "$1")
fixtures=$(realpath "$(dirname "$0")")
jar=$release/cli/target/lib/intergrid-cli.jar
intergrid=(java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -jar "$jar")

# Results and journals name the folder that they were made in, so it is one that says nothing.
work=/tmp/intergrid-fixtures
mkdir "$work"
trap 'jobs -p | xargs -r kill -9; rm -r "$work"' EXIT
cp "$fixtures"/*.yaml "$fixtures/job.jdl" "$work"
cd "$work"

pack() {
  jar --create --no-manifest --file "$fixtures/$1" "${@:2}"
}

for name in plugin programs; do
  javac --release 17 -cp "$jar" -d "$name" "$fixtures/$name"/*.java
  pack "$name.jar" -C "$name" .
done
cp "$fixtures/plugin.jar" .
java -cp "$jar:programs" RunsScenario program >"$fixtures/RunsScenario.txt"

"${intergrid[@]}" run results.yaml --out results
"${intergrid[@]}" export results --format swf >results/exported.swf
"${intergrid[@]}" export results --format batsim >results/exported.batsim
"${intergrid[@]}" explain results borrowed >results/explained.txt
# No command reads the report, and its charting library is a megabyte.
rm results/report.html
pack results.zip -C results .

# A component has a snapshot after four checkpoints, which are about three seconds apart.
run=("${intergrid[@]}" run plugin.yaml --plugin plugin.jar --nodes 1 --out run)
FIXTURE_SLOW=1 "${run[@]}" &
until grep -qs pid run/cluster.json; do sleep 1; done
sleep 30
kill -9 $!
wait $! || true
pack unfinished-run.zip -C run journal
"${run[@]}" --resume
pack finished-run.zip -C run journal -C run jobs.csv -C run leases.csv

"${intergrid[@]}" serve live.yaml --data live --port 0 >serve.log &
until [ -s live/urls ]; do kill -0 $!; sleep 1; done
api() {
  curl -fsS -H "Authorization: Bearer $(cat live/token)" "$(cat live/urls)/api/v1/$1" "${@:2}"
}
dve() {
  api dves -H "Idempotency-Key: $1" --json "{\"name\": \"$1\", \"slots\": $2, \"duration\": \"$3\"}" >/dev/null
}
job() {
  api jobs --json '{"description": "Executable = \"/bin/true\"; WallTime = \"5m\";"}' >/dev/null
}
settle() {
  while api 'dves?limit=1000' | grep -E '"state":"(acquiring|starting|running|ending)"' >/dev/null; do sleep 1; done
}
quiet() {
  local before=none now=
  until [ "$now" = "$before" ]; do
    before=$now
    sleep 5
    now=$(curl -fsS -H "Authorization: Bearer $(cat live/token)" "$(cat live/urls)/metrics" | grep ^intergrid_journal_rows_total)
  done
}

java -cp "$jar:programs" CallsServer live job.jdl >"$fixtures/CallsServer.txt"
# A DVE Manager has a snapshot after 2,000 rows of its journal, and the others after 500.
for _ in $(seq 115); do job; done
for n in $(seq 100); do dve "brief-$n" 1 1s; done
dve too-wide 65 1h
settle
api contracts/a/b -X PUT --json '{"max_slots": 100, "price": 3}' >/dev/null
dve running 64 100000d
until running=$(api 'dves?state=running' | grep '"name":"running"' | cut -d '"' -f 6); do sleep 1; done
dve waiting 8 1h
job
# Each extension is refused, since the waiting DVE is booked behind. It adds rows, and next to no state.
for _ in $(seq 900); do api "dves/$running/extend" --json '{"by": "1s"}' >/dev/null; done
quiet
dve after-the-snapshots 8 1h
quiet
# An acknowledgement is journalled only with a component's next row, and a message without one is resent for every
# minute of an outage. These two calls give the manager and then both gateways a last row that sends nothing.
api "dves/$running/extend" --json '{"by": "1s"}' >/dev/null
quiet
api contracts/a/b -X PUT --json '{"max_slots": 90, "price": 3}' >/dev/null
quiet
mkdir live/answers
for list in dves jobs contracts permissions; do
  api "$list?limit=1000" >"live/answers/$list.json"
done
kill $!
wait $! || true
# H2 gives back the file's unused space, some 70 MB, and changes no row.
java -cp "$jar" org.h2.tools.Shell -url 'jdbc:h2:./live/journal/journal;DATABASE_TO_LOWER=TRUE' -user intergrid \
  -password "$(cat live/journal/password)" -sql 'SELECT persistence_id FROM snapshot; SHUTDOWN COMPACT' | tee snapshots.txt
for component in manager:a broker:a gateway:a gateway:b site:b/s; do grep -q "$component" snapshots.txt; done
rm -f live/journal/journal.trace.db
pack live.zip -C live journal -C live answers
