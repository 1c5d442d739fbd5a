# Copy .env.example to .env and fill it in, then: docker compose up --build --detach
name: stormwater

x-portal: &portal
  build: .
  init: true
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  environment:
    DATABASE_URL: postgres://stormwater@postgres:5432/stormwater
    # Apart from the address, so that it may hold any character.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY in .env}
    EMAIL_URL: ${EMAIL_URL:-}
    STORMWATER_URL: ${STORMWATER_URL:?Set STORMWATER_URL in .env}
    STORMWATER_FROM_EMAIL: ${STORMWATER_FROM_EMAIL:-}
    STORMWATER_HSTS_THIS_HOST_ONLY: ${STORMWATER_HSTS_THIS_HOST_ONLY:-}
    STORMWATER_MAX_UPLOAD_MB: ${STORMWATER_MAX_UPLOAD_MB:-}
    STORMWATER_PROFILE: ${STORMWATER_PROFILE:-}
    STORMWATER_PROXY_COUNT: ${STORMWATER_PROXY_COUNT:-}
    STORMWATER_S3_URL: ${STORMWATER_S3_URL:-}
    STORMWATER_S3_REGION: ${STORMWATER_S3_REGION:-}
    STORMWATER_S3_ACCESS_KEY: ${STORMWATER_S3_ACCESS_KEY:-}
    STORMWATER_S3_SECRET_KEY: ${STORMWATER_S3_SECRET_KEY:-}
    STORMWATER_SWEEP_SECONDS: ${STORMWATER_SWEEP_SECONDS:-60}
    STORMWATER_TILE_URL: ${STORMWATER_TILE_URL:-}
    STORMWATER_TILE_ATTRIBUTION: ${STORMWATER_TILE_ATTRIBUTION:-}

# The web service migrates the database before it turns healthy.
x-after-web: &after-web
  web: {condition: service_healthy}
  redis: {condition: service_healthy}

services:
  web:
    <<: *portal
    command: stormwater-portal serve --host 0.0.0.0 --port 8000
    # This computer only: an HTTPS proxy goes in front.
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as u; u.build_opener(u.ProxyHandler({})).open("http://127.0.0.1:8000/healthz")
      interval: 15s
      timeout: 15s
      start_period: 2m

  worker:
    <<: *portal
    command: celery -A stormwater_portal.celery worker --concurrency 2 --loglevel WARNING
    depends_on: *after-web
    stop_grace_period: 1m
    healthcheck:
      test: celery -A stormwater_portal.celery inspect ping --timeout 10 --destination "celery@$$(hostname)"
      interval: 1m
      timeout: 30s
      start_period: 1m

  beat:
    <<: *portal
    command: celery -A stormwater_portal.celery beat --loglevel WARNING
    depends_on: *after-web
    healthcheck:
      # Beat touches this file each time that it asks for a sweep.
      test: find /data -maxdepth 1 -name 'beat-schedule*' -mmin -$$((STORMWATER_SWEEP_SECONDS / 60 + 3)) | grep -q .
      interval: 1m
      timeout: 10s
      start_period: 1m

  postgres:
    image: postgres:17
    user: postgres
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: stormwater
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    healthcheck:
      # Over TCP, which the image's first-run server does not listen on.
      test: pg_isready --host 127.0.0.1 --username stormwater
      interval: 10s
      timeout: 5s
      start_period: 1m

  redis:
    image: redis:7
    user: redis
    restart: unless-stopped
    volumes: ["redis:/data"]
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 10s
      timeout: 5s

volumes:
  data:
  postgres:
  redis:
