# Build from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.13-slim AS build
COPY pyproject.toml README.md /source/
COPY president /source/president
COPY engine /source/engine
COPY protocol /source/protocol
COPY server /source/server
COPY client /source/client
RUN python -m venv /opt/president && /opt/president/bin/pip install --no-cache-dir /source

FROM python:3.13-slim
COPY --from=build /opt/president /opt/president
RUN useradd --system --uid 7452 president && install -d -o president -m 700 /data
ENV PATH=/opt/president/bin:$PATH
USER president
VOLUME /data
EXPOSE 7452 7453 7454
HEALTHCHECK --interval=30s --timeout=10s CMD ["president", "health", "--data", "/data"]
ENTRYPOINT ["president", "serve", "--data", "/data"]
