#!/bin/sh
# Runs before the other services: migrates both databases, and makes the admin account if it is missing.
set -eu
airflow db migrate
airflow fab-db migrate
airflow users create --username admin --role Admin --firstname Ipsomun --lastname admin \
    --email admin@localhost --password "$ADMIN_PASSWORD"
ipsomun status
