# From the repository's top: docker build -f docker/Dockerfile -t hamlet .
ARG BASE=debian:13-slim

FROM $BASE AS build
WORKDIR /source
# A layer of its own, so that a change of the code does not fetch the compiler again.
COPY scripts/install-packages scripts/
RUN scripts/install-packages build package web
COPY . .
RUN scripts/package -DHAMLET_PLAY=OFF

FROM $BASE
# The packages know which libraries they need, so there is no second list here.
COPY --from=build /source/build/packages/hamlet_*.deb /source/build/packages/hamlet-bot_*.deb \
     /source/build/packages/libhamlet-client0_*.deb /tmp/packages/
# The number is fixed, so that a volume's files keep their owner from image to image.
RUN useradd --uid 10001 --user-group --home-dir /var/lib/hamlet --shell /usr/sbin/nologin hamlet \
 && apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /tmp/packages/*.deb \
 && apt-get clean \
 && rm -rf /tmp/packages /var/lib/apt/lists/*

USER 10001:10001
# The world is ./world, both to the server and to `hamlet ctl`.
WORKDIR /var/lib/hamlet
VOLUME /var/lib/hamlet
ENV HAMLET_CONFIG=/etc/hamlet/server.yaml
EXPOSE 28450/udp 28450/tcp
# Set another port by HAMLET_PORT, not by a flag or the file, or this asks the wrong one.
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
  CMD hamlet ping "127.0.0.1:${HAMLET_PORT:-28450}" || exit 1
# No shell stands between: the server is process 1, and saves on SIGTERM.
ENTRYPOINT ["hamlet"]
CMD ["serve"]
