# Steps that run side by side, each with a log of its own.
step_names=()
step_pids=()

# Takes a name, then the command. Never call it in a condition, where Bash would let the step go on past a failure.
start_step() {
  ("${@:2}") >"$work/$1.log" 2>&1 &
  step_names+=("$1")
  step_pids+=("$!")
}

# Waits for every step, prints the logs, and fails if any step failed.
finish_steps() {
  local index failed=()
  for index in "${!step_pids[@]}"; do
    wait "${step_pids[index]}" || failed+=("${step_names[index]}")
    echo "== ${step_names[index]}, over by second $SECONDS"
    cat "$work/${step_names[index]}.log"
  done
  step_names=()
  step_pids=()
  if ((${#failed[@]} > 0)); then
    echo "Failed: ${failed[*]}" >&2
    return 1
  fi
}
