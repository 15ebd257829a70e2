FROM python:3.11-slim-bookworm

COPY scripts/install-programs.sh /opt/ipsomun/scripts/
RUN sh /opt/ipsomun/scripts/install-programs.sh && chromedriver --version && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/ipsomun
COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
COPY . .
# The owner of the host's folder, so that both sides can write to it.
ARG HOST_UID=50000
RUN pip install --no-cache-dir --no-deps . \
    && useradd --create-home --uid "$HOST_UID" ipsomun \
    && install --directory --owner ipsomun /data /data/airflow /data/airflow/logs /data/backups /data/files

USER ipsomun
WORKDIR /data
# In a container, Chromium finds no usable sandbox.
ENV IPSOMUN_HOME=/data AIRFLOW_HOME=/data/airflow IPSOMUN_CRAWL__BROWSER_SANDBOX=false
# Tasks share the work. Threads inside each would spin for the same cores, and nearly double its time.
ENV OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1
