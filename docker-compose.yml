# Put POSTGRES_PASSWORD and SCRAPESINK_TOKEN in .env first: see docs/configuration.md.
services:
  scrapesink:
    build: .
    restart: unless-stopped
    environment:
      # The password goes apart from the URL, so that it needs no escaping.
      DATABASE_URL: postgres://scrapesink@postgres/scrapesink
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env, to the output of openssl rand -hex 32}
      SCRAPESINK_TOKEN: ${SCRAPESINK_TOKEN:?set it in .env, to the output of openssl rand -hex 32}
      LOG_LEVEL: ${LOG_LEVEL:-}
    ports:
      - 127.0.0.1:${PORT:-8080}:8080
    depends_on:
      postgres:
        condition: service_healthy
    stop_grace_period: 30s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: postgres -c shared_buffers=256MB -c max_wal_size=2GB -c checkpoint_timeout=15min -c jit=off
    environment:
      POSTGRES_USER: scrapesink
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, to the output of openssl rand -hex 32}
    ports:
      - 127.0.0.1:${POSTGRES_PORT:-5433}:5432
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 256mb
    stop_grace_period: 60s
    healthcheck:
      # Over TCP, because the image's set-up server answers on the socket before the real one is up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=scrapesink]
      interval: 2s
      retries: 30
      start_period: 30s

volumes:
  postgres:
