# shellcheck shell=bash
# What the scripts here share: counting checks, and the turns that any two probes must complete.

# shellcheck disable=SC2034  # Read by the scripts that source this.
drivers=(blocking block-on tokio smol)
passed=0 failed=0
servers=()
scratch=$(mktemp -d)
trap '[ ${#servers[@]} = 0 ] || kill "${servers[@]}"; rm -rf "$scratch"' EXIT

# folders "$@": sets $peers and $examples from a script's two arguments.
folders() {
    [ $# = 2 ] || { echo "usage: $0 PEERS_DIR EXAMPLES_DIR" >&2; exit 2; }
    peers=$(cd "$1" && pwd)
    examples=$(cd "$2" && pwd)
}

# expect NAME PATTERN COMMAND...: COMMAND exits 0, and its output matches the extended PATTERN,
# in which `.` also matches a newline.
expect() {
    local name=$1 pattern=$2 output
    shift 2
    if output=$(timeout "${patience:-60}" "$@" 2>"$scratch/stderr" </dev/null) && [[ $output =~ $pattern ]]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf 'FAIL %s: expected exit 0 and /%s/, got:\n' "$name" "$pattern"
        tail -c 600 <<<"$output"
        tail -c 600 "$scratch/stderr"
    fi
}

# summary STOP UPDATES BYTES: the pattern of a probe's summary. The Rust peer may sort its keys.
summary() {
    printf '"stopReason":"%s",("updates":%s,"textBytes":%s,|"textBytes":%s,"updates":%s})' "$1" "$2" "$3" "$3" "$2"
}

printf 'naïve 📝\n' >"$scratch/small.txt"
head -c 2000000 /dev/zero | tr '\0' x >"$scratch/large.txt"
cat >"$scratch/updates.jsonl" <<'EOF'
{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"é\n\"🦀\""}}
{"sessionUpdate":"tool_call","toolCallId":"t1","title":"Edit","kind":"edit","content":[{"type":"diff","path":"/a","newText":"b"}]}
{"sessionUpdate":"plan","entries":[{"content":"Step","priority":"high","status":"pending"}]}
EOF

# turns NAME CLIENT... -- AGENT...: every kind of work in the probe's specification.
turns() {
    local name=$1 client=()
    shift
    while [ "$1" != -- ]; do client+=("$1"); shift; done
    expect "$name: echo" "$(summary end_turn 3 33)" "${client[@]}" --turns 3 'héllo 🦀' "$@"
    expect "$name: replay" "$(summary end_turn 3000 9000)" "${client[@]}" "replay 1000 $scratch/updates.jsonl" "$@"
    expect "$name: reads" '"text": ?"2400"' "${client[@]}" --print "read 200 8 $scratch/small.txt" "$@"
    expect "$name: large reads" '"text": ?"6000000"' "${client[@]}" --print "read 3 2 $scratch/large.txt" "$@"
    expect "$name: permission" '"text": ?"yes"' "${client[@]}" --print ask "$@"
    expect "$name: cancel" '"stopReason":"cancelled"' "${client[@]}" --cancel-after 200 wait "$@"
}

# verdict: prints the count, and fails if a check did.
verdict() {
    echo "$passed passed, $failed failed"
    [ "$failed" = 0 ]
}
