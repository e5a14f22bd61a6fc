# One container, on SQLite and a volume. docs/operate/operating.md says what .env and tls/ must hold.
name: chancela

services:
  chancela:
    build: ..
    restart: unless-stopped
    stop_grace_period: 35s
    env_file: .env
    environment:
      CHANCELA_PUBLIC_URL: https://${DOMAIN:?}
      CHANCELA_TLS_CERT: /tls/cert.pem
      CHANCELA_TLS_KEY: /tls/key.pem
    ports: ["443:3000"]
    volumes:
      - data:/data
      - ./tls:/tls:ro

volumes:
  data:
