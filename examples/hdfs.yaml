apiVersion: hdfs.stackable.tech/v1alpha1
kind: HdfsCluster
metadata:
  name: lake
spec:
  image: {productVersion: 3.4.1}
  nameNodes:
    config: {listenerClass: node-port}
    roleGroups:
      default: {replicas: 2}
  dataNodes:
    roleGroups:
      default: {replicas: 3}
  journalNodes:
    roleGroups:
      default: {replicas: 3}
