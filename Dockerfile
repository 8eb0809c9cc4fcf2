FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml requirements.lock README.md ./
COPY bot bot
COPY rules rules
COPY migrations migrations
RUN python -m venv /opt/dreadpost \
    && /opt/dreadpost/bin/pip install --no-cache-dir -c requirements.lock ".[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/dreadpost /opt/dreadpost
RUN useradd --uid 10001 --no-create-home --home-dir /data dreadpost \
    && install -d -o dreadpost -g dreadpost -m 700 /data
USER 10001
WORKDIR /data
VOLUME /data
ENV PATH=/opt/dreadpost/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DATABASE_URL=sqlite:////data/dreadpost.db \
    BACKUP_DIR=/data/backups \
    STATUS_PORT=9108
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["dreadpost", "health"]
ENTRYPOINT ["dreadpost"]
