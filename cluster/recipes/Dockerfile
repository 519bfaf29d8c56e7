# Not deployed: nobody has built this image or run it on a real cluster. See docs/how-to/deploying.md.
# One image for the head and the workers. In Cueforge's folder:
#   docker build --file cluster/recipes/Dockerfile --tag IMAGE .

# torch's wheels bring CUDA's libraries, and the host gives the driver. CUDA 13 needs driver 580 or later.
FROM python:3.11-slim-bookworm

# Triton compiles kernels as a model loads. Coqui needs espeak-ng and ffmpeg, KubeRay's probes wget, and Ray's
# cluster launcher the rest. Debian withdraws superseded versions, so they are not pinned.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        build-essential espeak-ng ffmpeg openssh-client rsync tmux wget \
    && rm -rf /var/lib/apt/lists/*

# No virtual environment: KubeRay and the launcher use login shells, which reset PATH.
# KubeRay submits jobs through ray[default]. The launcher replaces workers through boto3, which is resolved
# together with s3fs because both limit botocore.
COPY . /opt/cueforge
# hadolint ignore=DL3013
RUN pip install --no-cache-dir --constraint /opt/cueforge/constraints-extras.txt \
    '/opt/cueforge[gpu,s3]' 'ray[default]' boto3

# 1000 is also a cloud machine's first user, who owns the token files that the launcher mounts.
RUN useradd --create-home --uid 1000 cueforge \
    && install --directory --owner cueforge --mode 700 /home/cueforge/.ray
USER 1000
WORKDIR /home/cueforge

# GKE mounts the driver under /usr/local/nvidia, and leaves it to the image to look there. Elsewhere, NVIDIA's
# container toolkit mounts the parts of the driver that the capabilities name.
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64:/usr/local/nvidia/lib \
    PATH=$PATH:/usr/local/nvidia/bin \
    NVIDIA_DRIVER_CAPABILITIES=compute,utility

# The token is given when a container starts, never here.
ENV HOME=/home/cueforge \
    RAY_AUTH_MODE=token \
    RAY_USAGE_STATS_ENABLED=0 \
    VLLM_NO_USAGE_STATS=1 \
    HF_HUB_DISABLE_TELEMETRY=1

CMD ["cueforge", "--help"]
