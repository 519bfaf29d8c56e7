#!/bin/bash
# Not deployed: nobody has run this on a real cluster. See docs/how-to/deploying.md.
# With Cueforge's environment active, on a file system that every node has:
#   sbatch --partition=STABLE cluster/recipes/slurm.sh PREEMPTIBLE gpu --out OUT
# This job is the head and the driver. Each worker is a job of its own, which Slurm requeues when it is preempted.
#SBATCH --job-name=cueforge
#SBATCH --nodes=1
#SBATCH --cpus-per-task=4
#SBATCH --mem=16G
#SBATCH --time=2-00:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

if (($# < 2)) || [[ -z ${SLURM_JOB_ID:-} ]]; then
  echo "usage: sbatch slurm.sh WORKER_PARTITION CONFIG --out OUT [more arguments of cueforge run]" >&2
  exit 2
fi
partition=$1
shift
workers=${WORKERS:-1}
gpus=${WORKER_GPUS:-4}

# A new token for each start, in a file that only you can read. Slurm stores a job's environment, so that has only
# the file's path.
unset RAY_AUTH_TOKEN
mkdir -p "$HOME/.ray"
RAY_AUTH_TOKEN_PATH=$(mktemp "$HOME/.ray/cueforge-XXXXXXXX")
export RAY_AUTH_TOKEN_PATH RAY_AUTH_MODE=token RAY_USAGE_STATS_ENABLED=0 HF_HUB_DISABLE_TELEMETRY=1
array=
head_home=$(mktemp -d)
trap 'rm -rf "$RAY_AUTH_TOKEN_PATH" "$head_home"; [[ -z $array ]] || scancel "$array"' EXIT
od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >"$RAY_AUTH_TOKEN_PATH"

# The node may be shared, so the port and the folder are this job's own. Slurm ends Ray's processes with the job.
port=$((20000 + SLURM_JOB_ID % 10000))
address=$(hostname):$port
# Without this file in its home, Ray's head asks the clouds' metadata addresses which cloud it is on.
echo '{}' >"$head_home/ray_bootstrap_config.yaml"
HOME=$head_home ray start --head --port="$port" --temp-dir="/tmp/ray-$SLURM_JOB_ID" --include-dashboard=false \
  --num-cpus=0 --num-gpus=0 --object-store-memory=1000000000

array=$(sbatch --parsable --job-name=cueforge-worker --partition="$partition" --array="1-$workers" \
  --nodes=1 --exclusive --mem=0 --gres="gpu:$gpus" --time=2-00:00:00 --requeue --open-mode=append --export=ALL \
  --wrap="exec ray start --address=$address --num-gpus=$gpus --block")
array=${array%%;*} # a cluster's name may follow the id

# The workers stay until the run has stopped.
trap 'kill "${!:-}" 2>/dev/null || true; wait; exit 143' TERM
python -m cueforge.cluster.recipes.drive --workers "$workers" --address "$address" --wait 86400 -- "$@" &
wait $!
