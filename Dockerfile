FROM python:3.12-slim-bookworm

# Pango and the fonts make the letters into PDFs; HarfBuzz's subsetter makes that faster.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        fonts-liberation libharfbuzz-subset0 libpango-1.0-0 libpangoft2-1.0-0 \
    && rm -rf /var/lib/apt/lists/*

ENV PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore PYTHONUNBUFFERED=1
COPY requirements.txt /src/
RUN pip install --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-deps /src

# A new volume takes its owner from this folder.
RUN useradd --create-home --uid 10001 portal \
    && install --directory --owner portal --group portal --mode 700 /data
USER portal
WORKDIR /home/portal
ENV STORMWATER_DATA_DIR=/data
VOLUME /data

EXPOSE 8000
CMD ["stormwater-portal", "serve", "--host", "0.0.0.0"]
