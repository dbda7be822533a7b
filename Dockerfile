FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv --without-pip /opt/fenaria \
 && pip --python /opt/fenaria/bin/python install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --system --uid 999 --home-dir /data fenaria \
 && install --directory --owner fenaria --mode 700 /data
COPY --from=build /opt/fenaria /opt/fenaria
ENV PATH=/opt/fenaria/bin:$PATH FENARIA_DATA_DIR=/data PYTHONUNBUFFERED=1
ENV MALLOC_ARENA_MAX=1 MALLOC_MMAP_THRESHOLD_=262144
USER 999
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
  CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["fenaria", "serve", "--host", "0.0.0.0"]
