#!/bin/sh
# Starts a container's command, with the settings that follow from others: Compose cannot compute them.
set -eu
# Airflow fails a task that waits too long for a worker, so it queues no more than the workers can take.
export AIRFLOW__CORE__PARALLELISM=$((WORKERS * AIRFLOW__CELERY__WORKER_CONCURRENCY))
# A path in the public address moves the API that tasks call.
path=$(echo "${AIRFLOW__API__BASE_URL:-}" | sed -E 's,^[a-z]+://[^/]*,,; s,/+$,,')
export AIRFLOW__CORE__EXECUTION_API_SERVER_URL="http://$API_SERVER$path/execution/"
exempt=${no_proxy:-${NO_PROXY:-}}
export no_proxy="${API_SERVER%:*},127.0.0.1${exempt:+,$exempt}"
export NO_PROXY="$no_proxy"
exec "$@"
