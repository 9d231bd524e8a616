# From this folder: docker compose up -d --build
name: hamlet

services:
  hamlet:
    image: hamlet
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "28450:28450/udp"
      - "28450:28450/tcp"
    # Any setting: see `hamlet serve --help`.
    environment:
      HAMLET_NAME: Hamlet
      # The link that players get. The container cannot know it.
      # HAMLET_WEB_URL: http://play.example.org:28450/
      HAMLET_BACKUP_DIR: /backups
      # For mods, with the volume below.
      # HAMLET_MODS: /mods
    volumes:
      - data:/var/lib/hamlet
      # - ./mods:/mods:ro,z
      # A folder of the host, since `down -v` deletes volumes. It is given to the server's user.
      - &backups ./backups:/backups:z
    depends_on:
      prepare-backups:
        condition: service_completed_successfully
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

  # Docker makes a missing folder for root, where the server could not write.
  prepare-backups:
    image: hamlet
    pull_policy: never
    user: root
    entrypoint: [chown, "hamlet:", /backups]
    volumes:
      - *backups
    # Or the image's VOLUME would leave a nameless volume behind.
    tmpfs:
      - /var/lib/hamlet
    healthcheck:
      disable: true
    network_mode: none
    read_only: true
    cap_drop:
      - ALL
    cap_add:
      - CHOWN
    security_opt:
      - no-new-privileges:true

volumes:
  data:
    name: hamlet
