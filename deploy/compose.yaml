services:
  server:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: ["--config", "/etc/president/server.toml"]
    # Discovery needs the LAN itself, and a mapped port can hide who is connecting.
    network_mode: host
    volumes:
      - data:/data
      - ./server.toml:/etc/president/server.toml:ro
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536

volumes:
  data:
    name: president-data
