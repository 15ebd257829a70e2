#!/bin/sh
# PostgreSQL runs this once. Airflow's database and the warehouse are apart, each closed to the other's user.
set -eu
psql --quiet --set ON_ERROR_STOP=1 --username postgres <<'SQL'
\getenv airflow_password AIRFLOW_DB_PASSWORD
\getenv warehouse_password WAREHOUSE_PASSWORD
CREATE USER airflow PASSWORD :'airflow_password';
CREATE USER ipsomun PASSWORD :'warehouse_password';
CREATE DATABASE airflow OWNER airflow;
CREATE DATABASE ipsomun OWNER ipsomun;
REVOKE CONNECT ON DATABASE airflow, ipsomun FROM PUBLIC;
SQL
