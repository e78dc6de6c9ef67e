apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata:
  name: meters
spec:
  cluster: {name: meters, imageRegistry: crate, version: 5.10.2}
  nodes:
    data:
      - name: hot
        replicas: 3
        resources:
          limits: {cpu: 4, memory: 16Gi}
          heapRatio: 0.5
          disk: {count: 1, size: 100GiB, storageClass: standard}
      - name: hotter
        replicas: 2
        resources:
          limits: {cpu: 8, memory: 32Gi}
          heapRatio: 0.25
          disk: {count: 1, size: 200GiB, storageClass: standard}
