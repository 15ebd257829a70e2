FROM python:3.11-slim-bookworm

COPY scripts/install-programs.sh /opt/ipsomun/scripts/
RUN sh /opt/ipsomun/scripts/install-programs.sh && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/ipsomun
COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --create-home --uid 50000 ipsomun \
    && install --directory --owner ipsomun /data /data/airflow /data/airflow/logs /data/backups

USER ipsomun
WORKDIR /data
ENV IPSOMUN_HOME=/data AIRFLOW_HOME=/data/airflow
