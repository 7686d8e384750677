#!/usr/bin/env bash
# Writes the fixtures of changed.yaml. Like make.sh, it takes a checkout of the release, already built.
set -euo pipefail
release=$(realpath "$1")
fixtures=$(realpath "$(dirname "$0")")
intergrid=(java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -jar "$release/cli/target/lib/intergrid-cli.jar")

work=/tmp/intergrid-fixtures
mkdir "$work"
trap 'jobs -p | xargs -r kill -9; rm -r "$work"' EXIT
cp "$fixtures/changed.yaml" "$fixtures/plugin.jar" "$work"
cd "$work"

# Takes the fixture's name, a job to explain, and further flags of the run.
fixture() {
  local run=("${intergrid[@]}" run changed.yaml --plugin plugin.jar --out "$1" "${@:3}")
  "${run[@]}"
  "${intergrid[@]}" explain "$1" "$2" --plugin plugin.jar >"$1/explained.txt"
  rm "$1/report.html"
  # The plug-in then takes a second over each of the campus's 40 requests.
  FIXTURE_SLOW=1 "${run[@]}" --nodes 1 &
  until grep -qs pid "$1/cluster.json"; do sleep 1; done
  sleep 25
  kill -9 $!
  wait $! || true
  jar --create --no-manifest --file "$fixtures/$1.zip" $(printf -- "-C $1 %s " \
    journal jobs.csv leases.csv summary.json resolved-scenario.yaml explained.txt)
}

fixture peered 'g-1#30'
fixture preempted 'apart/s#20' --set grids.campus.sites.s.preemption=true
