apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: kubedb
  title: KubeDB
  since: "0.3"
  description: >-
    Read from kubedb/docs at dd66a58. The operator's source is not public, so the pack only warns. The generic checks judge edits.
match:
  - {group: kubedb.com, kind: Elasticsearch, resource: elasticsearches}
  - {group: kubedb.com, kind: MariaDB, resource: mariadbs}
  - {group: kubedb.com, kind: MongoDB, resource: mongodbs}
  - {group: kubedb.com, kind: MySQL, resource: mysqls}
  - {group: kubedb.com, kind: Postgres, resource: postgreses}
  - {group: kubedb.com, kind: Redis, resource: redises}
source: "kubedb/docs: docs/guides/postgres/concepts/postgres.md, spec.deletionPolicy"

policies:
  - id: kubedb/delete
    rule: delete-guard
    evenIfOrphaning: true
    when: {path: [spec.deletionPolicy, spec.terminationPolicy], oneOf: [Delete, WipeOut]}
    category: data-loss
    action: warn
    harm: The operator deletes its PVCs. With WipeOut, its Secrets and the data of its snapshots go too.
    remedy: To keep them, first set the policy to Halt.
