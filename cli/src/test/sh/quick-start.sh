#!/bin/sh
# Writes TARGET/quick-start.options, the options of the JVMs that integration tests start.
#
#   quick-start.sh JAVA TARGET SCENARIO
#
# There are over a hundred such JVMs, and each spends most of its life loading classes. So this runs
# a scenario on two nodes, and archives the classes that the launcher and the nodes loaded.
set -eu
java=$1 target=$2 scenario=$3
jar=$target/lib/intergrid-cli.jar
quick='-XX:+UseSerialGC -XX:TieredStopAtLevel=1'
rm -rf "$target/quick-start"
mkdir "$target/quick-start"
cd "$target/quick-start"

# shellcheck disable=SC2086 # It holds several options.
{
  JAVA_TOOL_OPTIONS='-XX:DumpLoadedClassList=%p.classes' \
    "$java" $quick -jar "$jar" run "$scenario" --nodes 2 --out results &&
    # Each list numbers its classes from 0.
    sed -e '/ source: /d' -e 's/ id: [0-9]*$//' ./*.classes | awk '!seen[$0]++' >all &&
    "$java" -Xshare:dump -XX:SharedClassListFile=all -XX:SharedArchiveFile=classes.jsa -cp "$jar"
} >log 2>&1 || echo "The tests will start their JVMs more slowly; see $PWD/log" >&2

printf '%s\n' "$quick -Xlog:disable \"-XX:SharedArchiveFile=$PWD/classes.jsa\"" >../quick-start.options
