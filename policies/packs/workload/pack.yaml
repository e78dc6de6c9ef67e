apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: workload
  title: Databases in plain workloads
  description: For the engines of the table. An unknown image gets no finding about its mounts or its tag.
  since: "0.2"
match:
  - {group: apps, versions: v1, kind: StatefulSet, resource: statefulsets, scale: spec.replicas}
  - {group: apps, versions: v1, kind: Deployment, resource: deployments, scale: spec.replicas}
source: https://github.com/docker-library/docs/tree/master/postgres#pgdata

policies:
  - id: workload/version-step
    rule: image-version
    category: outage
    harm: The new image would be given the old one's files.
    remedy: Keep the version, or bring an upgrade step or new storage.
    source: https://github.com/concourse/concourse/issues/8912

  - id: workload/data-folder-moved
    rule: data-folder
    finds: left
    operations: UPDATE
    category: data-loss
    harm: The database would start empty, and leave its files behind.
    remedy: Keep the mount and the data folder as they are, or move both together. To move the files, scale to 0 first.

  - id: workload/other-claim
    rule: data-folder
    finds: other-claim
    operations: UPDATE
    action: warn
    category: data-loss
    dataLoss: false
    harm: The database finds only what the other PVC holds.
    remedy: Copy the data over first, unless it is there already or is to be left.

  - id: workload/data-on-no-claim
    rule: data-folder
    finds: no-claim
    operations: CREATE
    action: warn
    category: data-loss
    dataLoss: false
    harm: The data is lost whenever the pod is replaced.
    remedy: Mount a PVC at {new} itself.

  - id: workload/fixed-setting
    rule: fixed-setting
    of: disk
    action: warn
    category: outage
    harm: This setting is fixed in the database's files.
    remedy: Keep {old}, or start on a new PVC.
    source: https://github.com/apache/cassandra/blob/trunk/src/java/org/apache/cassandra/service/StartupChecks.java

  - id: workload/first-start-variable
    rule: fixed-setting
    of: first-start
    action: warn
    category: ignored
    harm: The image reads this variable only on an empty data folder, so the database keeps the old value.
    remedy: Make the same change in the database itself.
    source: https://github.com/docker-library/docs/tree/master/postgres#environment-variables

  - id: workload/rollout-shares-claim
    rule: two-writers
    by: rollout
    kinds: Deployment
    operations: UPDATE
    action: warn
    category: outage
    harm: A rolling update runs two pods at once.
    remedy: >-
      Use the strategy Recreate, in the manifest too:
      `kubectl patch deployment {name} -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'`.
    source: [https://github.com/stategraph/stategraph/issues/526, https://github.com/cloudnativedaysjp/dreamkast-infra/issues/1056]

  - id: workload/replicas-share-claim
    rule: two-writers
    by: scale
    action: warn
    category: outage
    harm: All replicas mount the same PVC.
    remedy: Keep one replica, or give each its own PVC with a StatefulSet's volumeClaimTemplates.
    source: https://kubernetes.io/docs/tasks/run-application/run-single-instance-stateful-application/#updating

  - id: workload/quorum
    rule: quorum
    kinds: StatefulSet
    action: warn
    category: outage
    harm: Those who are left are no majority of the members, so the cluster loses its quorum.
    remedy: Remove one member at a time, and take each out of the cluster first.
    source: https://github.com/bitnami/charts/issues/10009
