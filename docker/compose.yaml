# From this folder: docker compose up -d --build
services:
  hamlet:
    image: hamlet
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "28450:28450/udp"
    # Any setting: see `hamlet serve --help`.
    environment:
      HAMLET_NAME: Hamlet
      HAMLET_BACKUP_DIR: backups
    volumes:
      - data:/var/lib/hamlet
    restart: unless-stopped
    # Time to save on a slow disk; the default is 10 s.
    stop_grace_period: 2m
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
    name: hamlet
