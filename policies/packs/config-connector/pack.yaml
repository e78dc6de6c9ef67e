apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: config-connector
  title: Google Config Connector
  since: "0.3"
  description: >-
    Read from GoogleCloudPlatform/k8s-config-connector at cdb85ec, after 1.155.0. The pack cannot see a paused actuationMode. SQLInstance
    is left out, since its spec can hold the root password.
match:
  - {group: sql.cnrm.cloud.google.com, kind: SQLDatabase, resource: sqldatabases}
  - {group: spanner.cnrm.cloud.google.com, kind: SpannerDatabase, resource: spannerdatabases}
  - {group: bigtable.cnrm.cloud.google.com, kind: BigtableInstance, resource: bigtableinstances}
  - {group: bigquery.cnrm.cloud.google.com, kind: BigQueryDataset, resource: bigquerydatasets}
  - {group: storage.cnrm.cloud.google.com, kind: StorageBucket, resource: storagebuckets}
source: ["GoogleCloudPlatform/k8s-config-connector: pkg/controller/tf and pkg/controller/direct, HasAbandonAnnotation",
         "https://cloud.google.com/config-connector/docs/reference/annotations"]

policies:
  - id: config-connector/delete
    rule: delete-guard
    evenIfOrphaning: true
    when:
      anyOf:  # Without these annotations, only an empty bucket or dataset is deleted.
        - {path: kind, noneOf: [StorageBucket, BigQueryDataset]}
        - {path: 'metadata.annotations["cnrm.cloud.google.com/force-destroy"]', equals: "true"}
        - {path: 'metadata.annotations["cnrm.cloud.google.com/delete-contents-on-destroy"]', equals: "true"}
    unless:
      - {path: 'metadata.annotations["cnrm.cloud.google.com/deletion-policy"]', equals: abandon}
      - {path: spec.deletionPolicy, equals: ABANDON}
      - {path: spec.enableDropProtection, equals: true}
      - allOf: [{path: metadata.uid, present: true}, {none: "metadata.finalizers[*]"}, {path: status, present: false}]
    warnWhen:
      - {path: kind, oneOf: [StorageBucket, BigQueryDataset]}  # Google keeps these for a week by default.
      - {path: "status.conditions[type=Ready].status", equals: "False"}  # It may never have been created.
    irreversible: true
    harm: Config Connector deletes it in Google Cloud, with all the data in it.
    remedy: To keep it, first give it the annotation cnrm.cloud.google.com/deletion-policy=abandon.
