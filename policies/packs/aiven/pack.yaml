apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: aiven
  title: Aiven
  since: "0.3"
  description: >-
    Read from aiven/aiven-operator at f15ffef, after 0.44.0. The other services are left out, since their specs can hold passwords.
match:
  - {group: aiven.io, kind: KafkaTopic, resource: kafkatopics}
  - {group: aiven.io, kind: Database, resource: databases}
  - {group: aiven.io, kind: ClickhouseDatabase, resource: clickhousedatabases}
  - {group: aiven.io, kind: Clickhouse, resource: clickhouses}
source: "aiven/aiven-operator: controllers/reconciler.go; docs/docs/guides/deletion-policy.md"

policies:
  - id: aiven/delete
    rule: delete-guard
    evenIfOrphaning: true
    unless:
      - {path: 'metadata.annotations["controllers.aiven.io/deletion-policy"]', present: true}  # Any value but Orphan holds the delete up.
      - {path: [spec.terminationProtection, spec.termination_protection], equals: true}
      - allOf: [{path: metadata.uid, present: true}, {none: "status.conditions[*]", where: {path: type, noneOf: [Error]}}]  # Never created.
    irreversible: true
    harm: The operator deletes it at Aiven, with all the data in it.
    remedy: To keep it, first give it the annotation controllers.aiven.io/deletion-policy=Orphan.
