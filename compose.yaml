# One process on SQLite:        docker compose up -d dreadpost
# Two processes on PostgreSQL:  docker compose up -d shard-0 shard-1
# Both read their settings from .env. The second chooses its own database and shards. Run one or the other, never both.

x-bot: &bot
  build: .
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  volumes: [data:/data]
  logging:
    driver: local

# A container gets only what is named here. An empty value would hide the image's own, so those are repeated.
x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
  DATABASE_URL: ${DATABASE_URL:-sqlite:////data/dreadpost.db}
  PGPASSWORD: ${PGPASSWORD:-}
  GAMES: ${GAMES:-}
  DAILY_BACKUPS: ${DAILY_BACKUPS:-}
  BACKUP_DIR: ${BACKUP_DIR:-/data/backups}
  STATUS_PORT: ${STATUS_PORT:-9108}
  SHARD_COUNT: ${SHARD_COUNT:-}
  SHARD_IDS: ${SHARD_IDS:-}

x-shared: &shared
  <<: *settings
  DATABASE_URL: postgresql://dreadpost@postgres/dreadpost
  # Apart from the URL, so that no character of it needs escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:-}
  SHARD_COUNT: 2

x-shard: &shard
  <<: *bot
  profiles: [postgres]
  depends_on:
    postgres:
      condition: service_healthy

services:
  dreadpost:
    <<: *bot
    environment: *settings

  shard-0:
    <<: *shard
    environment:
      <<: *shared
      SHARD_IDS: 0

  shard-1:
    <<: *shard
    environment:
      <<: *shared
      SHARD_IDS: 1

  postgres:
    image: postgres:17
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: dreadpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=dreadpost]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
