# Two replicas behind nginx, on PostgreSQL and a volume of files. docs/operate/operating.md says what .env and tls/ must hold.
name: chancela

x-replica: &replica
  build: ..
  restart: unless-stopped
  stop_grace_period: 35s
  env_file: .env
  environment:
    CHANCELA_PUBLIC_URL: https://${DOMAIN:?}
    CHANCELA_SECRET_KEY: ${CHANCELA_SECRET_KEY:?}
    CHANCELA_DATABASE_URL: postgres://chancela:${DATABASE_PASSWORD:?}@database/chancela
    CHANCELA_TRUSTED_PROXIES: 172.30.0.2
  volumes: ["files:/data"]
  depends_on:
    database: { condition: service_healthy }

services:
  chancela-1: *replica
  chancela-2: *replica

  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/nginx/tls:ro
    networks:
      default: { ipv4_address: 172.30.0.2 }
    depends_on: [chancela-1, chancela-2]

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: chancela
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, chancela]
      interval: 5s

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.0.0/24, ip_range: 172.30.0.128/25 }]

volumes:
  database:
  files:
