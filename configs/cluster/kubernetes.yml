# Builds a batch as a Kubernetes Indexed Job. This example has not been run on a cluster.
#
# It needs an image with `dg` on its PATH, and a ReadWriteMany volume that supports locks and holds the pack.
# A pod that fails is started again with the same index, and goes on from where it stopped.
# When the job is complete, run `dg verify /data/out`.
apiVersion: batch/v1
kind: Job
metadata:
  name: dg-batch
spec:
  completionMode: Indexed
  # Keep this equal to the N of --shard.
  completions: 16
  parallelism: 16
  backoffLimitPerIndex: 3
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: dg
          image: your-image-with-dg
          command: [dg, batch, /data/pack, --seeds, 1..100000, --output, /data/out, --threads, "2"]
          args: [--shard, $(SHARD)/16]
          env:
            - name: SHARD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
          resources:
            requests: {cpu: "2", memory: 256Mi}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: dg-data
