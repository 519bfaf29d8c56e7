# Not deployed: nobody has run this on a real cluster. See docs/how-to/deploying.md.
# For KubeRay 1.6 or later. Replace IMAGE, and the node selectors with your own pools' labels.
apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: cueforge
spec:
  entrypoint: python -m cueforge.cluster.recipes.drive --workers 4 -- gpu --out /shared/out
  # The job is submitted from the head's pod, so no submitter lands on a preemptible node.
  submissionMode: SidecarMode
  # Each retry is a new cluster, for when the head is lost. It resumes from the volume.
  backoffLimit: 2
  shutdownAfterJobFinishes: true
  ttlSecondsAfterFinished: 600
  rayClusterSpec:
    rayVersion: 2.61.0
    # The operator makes a random token, keeps it in a Secret, and gives it to every Ray container.
    authOptions:
      mode: token
    headGroupSpec:
      # The operator follows the job through the dashboard. It answers only inside the cluster, and needs the token.
      serviceType: ClusterIP
      rayStartParams:
        num-cpus: "0"
      template:
        spec:
          restartPolicy: Never
          nodeSelector:
            pool: stable
          securityContext: &user
            runAsNonRoot: true
            fsGroup: 1000
            fsGroupChangePolicy: OnRootMismatch
          containers:
            - name: head
              image: &image IMAGE
              env: &env
                - {name: RAY_USAGE_STATS_ENABLED, value: "0"}
                - {name: HF_HOME, value: /shared/huggingface}
              # HF_TOKEN, and any keys for endpoints or S3.
              envFrom: &secrets
                - secretRef: {name: cueforge}
              volumeMounts: &mounts
                - {name: shared, mountPath: /shared}
              resources:
                limits: {cpu: "4", memory: 16Gi}
          volumes: &volumes
            - name: shared
              persistentVolumeClaim: {claimName: cueforge}
    workerGroupSpecs:
      - groupName: gpu
        # Keep these three equal to --workers. The operator replaces a preempted pod.
        replicas: 4
        minReplicas: 4
        maxReplicas: 4
        rayStartParams: {}
        template:
          spec:
            nodeSelector:
              pool: preemptible-gpu
            tolerations:
              - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
            securityContext: *user
            containers:
              - name: worker
                image: *image
                env: *env
                envFrom: *secrets
                volumeMounts: *mounts
                resources:
                  limits: {cpu: "8", memory: 96Gi, nvidia.com/gpu: "1"}
            volumes: *volumes
