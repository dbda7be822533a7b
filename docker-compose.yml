# echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > .env
# docker compose up --build --detach
#
# The other settings go in .env too: see docs/hosting.md.
services:
  app:
    build: .
    command: ["fenaria", "serve", "--host", "0.0.0.0", "--workers", "${FENARIA_WORKERS:-2}"]
    environment:
      DATABASE_URL: postgres://fenaria@db/fenaria
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password and put it in .env}
      FENARIA_URL: ${FENARIA_URL:-}
      FENARIA_HOSTS: ${FENARIA_HOSTS:-}
      FENARIA_SECRET_KEY: ${FENARIA_SECRET_KEY:-}
      FENARIA_SIGNUPS: ${FENARIA_SIGNUPS:-open}
      FENARIA_QUOTA_MB: ${FENARIA_QUOTA_MB:-}
      FENARIA_SITE_QUOTA_MB: ${FENARIA_SITE_QUOTA_MB:-}
      FENARIA_RATE_LIMITS: ${FENARIA_RATE_LIMITS:-on}
      FENARIA_EMAIL_FROM: ${FENARIA_EMAIL_FROM:-}
      EMAIL_URL: ${EMAIL_URL:-}
      # A proxy on the host arrives from Docker's gateway. The port is open to nobody else.
      FENARIA_PROXIES: ${FENARIA_PROXIES:-172.16.0.0/12,192.168.0.0/16}
    ports:
      - 127.0.0.1:${FENARIA_PORT:-8000}:8000
    volumes:
      - data:/data
      - /tmp # uploads wait here, and may be too large for memory
    read_only: true
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    init: true
    restart: unless-stopped
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: fenaria
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password and put it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on a socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "fenaria"]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  data:
  database:
