#!/usr/bin/env bash
# transcripts.sh INSPECT FOLDER
#
# Checks recordings named PROGRAM-VERSION-SCENARIO.jsonl, in which only that program's side is real.
# A released program must be found at fault exactly where it is known to be, and nowhere else.
set -euo pipefail
inspect=$1 failed=0
for file in "$2"/*.jsonl; do
    name=$(basename "$file" .jsonl) side=agent expected=0
    case $name in
    acplint-*) side=client expected=some ;;
    acpx-* | codecompanion-*) side=client ;;
    # It writes a file through a client that did not offer that.
    opencode-*-errors) expected=1 ;;
    esac
    report=$("$inspect" check "$file") || [ $? = 1 ]
    found=$(grep -c "^line [0-9]*: $side: breach: " <<<"$report") || true
    if [ "$found" != "$expected" ] && { [ "$expected" != some ] || [ "$found" = 0 ]; }; then
        printf '%s: expected %s breaches by the %s\n%s\n' "$name" "$expected" "$side" "$report"
        failed=1
    fi
done
exit "$failed"
