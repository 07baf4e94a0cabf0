# The web judge. docs/server.md says how to run it, and which isolation a container permits.
FROM debian:bookworm-slim

# For fewer languages: --build-arg TOOLCHAINS="g++"
ARG TOOLCHAINS="g++ uthash-dev default-jdk-headless junit5 nodejs rustc golang-go"
# The JDK's package fails without the folder of manual pages, which a slim image lacks.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      ca-certificates libarchive13 libseccomp2 python3-venv tini tzdata $TOOLCHAINS \
 && rm -rf /var/lib/apt/lists/*

# From a mount, so that no second copy of the references stays in the image.
RUN --mount=type=bind,target=/mnt/source \
    python3 -m venv /opt/grader \
 && /opt/grader/bin/pip install --no-cache-dir -c /mnt/source/constraints.txt "/mnt/source[web,cluster]"

RUN useradd --system --uid 900 --user-group --home-dir /var/lib/grader grader \
 && install -d -m 700 -o grader -g grader /var/lib/grader /var/cache/grader

ENV PATH=/opt/grader/bin:$PATH GRADER_CACHE=/var/cache/grader LANG=C.UTF-8
USER 900
WORKDIR /var/lib/grader
VOLUME ["/var/lib/grader", "/var/cache/grader"]
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python3", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, 20); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["tini", "--", "grader"]
CMD ["serve", "--host", "0.0.0.0", "--url", "http://localhost:8000"]
