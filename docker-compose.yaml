# Ipsomun on PostgreSQL, Redis and Celery. See docs/operations.md.
#
#   sh scripts/make-secrets.sh
#   docker compose up --build --detach
name: ipsomun

x-environment: &environment
  IPSOMUN_WAREHOUSE_URL: postgresql://ipsomun:${WAREHOUSE_PASSWORD:?run scripts/make-secrets.sh}@postgres:5432/ipsomun
  AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg://airflow:${AIRFLOW_DB_PASSWORD:?run scripts/make-secrets.sh}@postgres:5432/airflow
  AIRFLOW__CELERY__RESULT_BACKEND: db+postgresql+psycopg://airflow:${AIRFLOW_DB_PASSWORD}@postgres:5432/airflow
  AIRFLOW__CELERY__BROKER_URL: redis://:${REDIS_PASSWORD:?run scripts/make-secrets.sh}@redis:6379/0
  AIRFLOW__CELERY__WORKER_CONCURRENCY: "${WORKER_TASKS:-2}"
  WORKERS: "${WORKERS:-2}"
  API_SERVER: api-server:8080
  # The API server's port is open on the host's loopback only, so its callers may say whom they forward.
  FORWARDED_ALLOW_IPS: "*"
  OPENBLAS_NUM_THREADS: "1"
  OMP_NUM_THREADS: "1"
  AIRFLOW__CORE__EXECUTOR: CeleryExecutor
  AIRFLOW__CORE__AUTH_MANAGER: airflow.providers.fab.auth_manager.fab_auth_manager.FabAuthManager
  AIRFLOW__CORE__DAGS_FOLDER: /opt/ipsomun/dags
  AIRFLOW__CORE__PLUGINS_FOLDER: /opt/ipsomun/plugins
  AIRFLOW__CORE__LOAD_EXAMPLES: "false"
  AIRFLOW__CORE__FERNET_KEY: ${FERNET_KEY:?run scripts/make-secrets.sh}
  AIRFLOW__API__SECRET_KEY: ${API_SECRET_KEY:?run scripts/make-secrets.sh}
  AIRFLOW__API_AUTH__JWT_SECRET: ${JWT_SECRET:?run scripts/make-secrets.sh}
  AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL: "600"
  # How long a dead worker's task waits before another worker takes it.
  AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT: "60"

x-logging: &logging
  driver: local

x-health: &health
  interval: 30s
  timeout: 30s
  retries: 5
  start_period: 60s

x-ipsomun: &ipsomun
  # Only `prepare` builds it: several services that build one image can fail with "already exists".
  image: ipsomun:local
  pull_policy: never
  entrypoint: [sh, /opt/ipsomun/deploy/entrypoint.sh]
  init: true
  restart: unless-stopped
  logging: *logging
  environment: *environment
  # Your own IPSOMUN_ settings and keys, one a line.
  env_file:
    - path: ipsomun.env
      required: false
  # Nothing that a task needs is kept here: workers share only the warehouse and the broker.
  volumes:
    - logs:/data/airflow/logs
    # Docker would make a missing folder root's. scripts/make-secrets.sh makes these.
    - {type: bind, source: ./ipsomun-files, target: /data/files, bind: {create_host_path: false}}
    - {type: bind, source: ./ipsomun-files/backups, target: /data/backups, bind: {create_host_path: false}}
  depends_on:
    prepare:
      condition: service_completed_successfully

services:
  postgres:
    image: postgres:16
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run scripts/make-secrets.sh}
      AIRFLOW_DB_PASSWORD: ${AIRFLOW_DB_PASSWORD}
      WAREHOUSE_PASSWORD: ${WAREHOUSE_PASSWORD}
    ports:
      - 127.0.0.1:${POSTGRES_PORT:-5432}:5432
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./deploy/create-databases.sh:/docker-entrypoint-initdb.d/create-databases.sh:ro
    healthcheck:
      <<: *health
      interval: 5s
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]

  redis:
    image: redis:7.2
    restart: unless-stopped
    logging: *logging
    command: [redis-server, --appendonly, "yes", --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes:
      - redis:/data
    healthcheck:
      <<: *health
      interval: 5s
      test: [CMD-SHELL, redis-cli ping | grep PONG]

  prepare:
    <<: *ipsomun
    build:
      context: .
      args:
        HOST_UID: ${HOST_UID:-50000}
    pull_policy: build
    restart: "no"
    command: [sh, /opt/ipsomun/deploy/prepare.sh]
    environment:
      <<: *environment
      ADMIN_PASSWORD: ${ADMIN_PASSWORD:?run scripts/make-secrets.sh}
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  api-server:
    <<: *ipsomun
    command: [airflow, api-server, --proxy-headers]
    ports:
      - 127.0.0.1:${WEB_PORT:-8080}:8080
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:8080/api/v2/monitor/health', trust_env=False).raise_for_status()"]

  scheduler:
    <<: *ipsomun
    command: [airflow, scheduler, --skip-serve-logs]
    healthcheck:
      <<: *health
      test: [CMD, airflow, jobs, check, --job-type, SchedulerJob, --local]

  dag-processor:
    <<: *ipsomun
    command: [airflow, dag-processor]
    healthcheck:
      <<: *health
      test: [CMD, airflow, jobs, check, --job-type, DagProcessorJob, --local]

  cleaner:
    <<: *ipsomun
    command: [python, -m, ipsomun.scheduling.history]
    healthcheck:
      <<: *health
      test: [CMD-SHELL, find /data/airflow/cleaned -mtime -2 | grep -q .]

  worker:
    <<: *ipsomun
    scale: ${WORKERS:-2}
    command: [airflow, celery, worker]
    # Chromium needs more shared memory than Docker gives by default.
    shm_size: 1gb
    stop_grace_period: 2m
    healthcheck:
      <<: *health
      test:
        - CMD-SHELL
        - celery --app airflow.providers.celery.executors.celery_executor.app inspect ping --destination "celery@$$HOSTNAME"

volumes:
  postgres:
  redis:
  logs:
