#!/bin/sh
# Writes .env, with a new random value for each secret that docker-compose.yaml needs.
# Beside it, makes the folder that the containers share with this machine.
set -eu
file=${1:-.env}
if [ -e "$file" ]; then
    echo "$file already exists, and the databases may depend on its passwords. It was left as it is." >&2
    exit 1
fi
umask 077
files=$(dirname "$file")/ipsomun-files owner=$(id -u)
mkdir -p "$files/backups"
if [ "$owner" = 0 ]; then
    owner=50000
    chown "$owner" "$files" "$files/backups"
fi
random() { head -c "$1" /dev/urandom | base64 | tr -d '\n' | tr '+/' '-_'; }
{
    for name in POSTGRES_PASSWORD AIRFLOW_DB_PASSWORD WAREHOUSE_PASSWORD REDIS_PASSWORD ADMIN_PASSWORD; do
        echo "$name=p$(random 18)"
    done
    echo "JWT_SECRET=$(random 66)"
    echo "API_SECRET_KEY=$(random 33)"
    echo "FERNET_KEY=$(random 32)"
    echo "HOST_UID=$owner"
} >"$file"
echo "Wrote $file. Sign in as admin, with its ADMIN_PASSWORD."
