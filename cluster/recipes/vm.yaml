# Not deployed: nobody has run this on a real cluster. See docs/how-to/deploying.md.
# For Ray's cluster launcher on AWS. Replace IMAGE, AMI and both PROFILEs, and choose a region.
cluster_name: cueforge
# `ray up` copies your token to the head over SSH, and the head copies it to each worker.
auth_mode: token
max_workers: 4

provider:
  type: aws
  region: us-east-2
  cache_stopped_nodes: false

auth:
  ssh_user: ubuntu

docker:
  image: IMAGE
  container_name: cueforge
  run_options:
    - --ulimit nofile=65536:65536
    - --env HF_TOKEN_PATH=/home/cueforge/hf_token
  worker_run_options:
    - --gpus all

# What `hf auth login` saved, for gated weights. Remove it if your models need none.
file_mounts:
  ~/hf_token: ~/.cache/huggingface/token

head_node_type: head
available_node_types:
  head:
    resources: {CPU: 0}
    node_config:
      InstanceType: m6i.2xlarge
      # Ubuntu with Docker, NVIDIA's driver and its container toolkit.
      ImageId: &ami AMI
      # The image and the weights, which the driver fetches too.
      BlockDeviceMappings: &disk
        - DeviceName: /dev/sda1
          Ebs: {VolumeSize: 400, VolumeType: gp3}
      # It starts and ends machines, passes the workers their role, and reads and writes the bucket.
      IamInstanceProfile: {Name: HEAD_PROFILE}
  gpu:
    # Keep these two equal to max_workers and to --workers. The head replaces a preempted machine.
    min_workers: 4
    max_workers: 4
    resources: {}
    node_config:
      InstanceType: p5.4xlarge
      InstanceMarketOptions: {MarketType: spot}
      ImageId: *ami
      BlockDeviceMappings: *disk
      # It reads and writes the bucket.
      IamInstanceProfile: {Name: WORKER_PROFILE}

# The image has everything. Left out, these would take Ray's defaults, which install more.
setup_commands: []
head_setup_commands: []

head_start_ray_commands:
  - ray stop
  - >-
    ray start --head --port=6379 --include-dashboard=false --disable-usage-stats
    --autoscaling-config=~/ray_bootstrap_config.yaml

worker_start_ray_commands:
  - ray stop
  - ray start --address="$RAY_HEAD_IP:6379" --disable-usage-stats
