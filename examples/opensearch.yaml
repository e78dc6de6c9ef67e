apiVersion: opensearch.org/v1
kind: OpenSearchCluster
metadata:
  name: logs
spec:
  general: {serviceName: logs, version: 2.19.1}
  nodePools:
    - component: nodes
      replicas: 1
      diskSize: 5Gi
      roles: [cluster_manager, data]
