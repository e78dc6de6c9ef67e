apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
object:
  apiVersion: db.example.com/v1
  kind: Acme
  metadata: {name: orders}
  spec:
    voters: 5
    pools: [{name: hot, diskSize: 50Gi}]
cases:
  acme/disk-shrink:
    - {name: left out, edit: {"spec.pools[0].diskSize": null}, expect: deny, mentions: 50Gi -> 30Gi}
    - {name: a failed growth rolled back, claims: {data-orders-hot-0: 40Gi}, edit: {"spec.pools[0].diskSize": 40Gi}, expect: allow}
  acme/disk-cannot-expand:
    - {name: a StorageClass that cannot expand, claims: {data-orders-hot-0: {size: 50Gi, class: fixed}}, edit: {"spec.pools[0].diskSize": 1Ti}, expect: deny}
    - {name: one that can, edit: {"spec.pools[0].diskSize": 1Ti}, expect: allow}
  acme/disk-class:
    - {name: another StorageClass, edit: {"spec.pools[0].storageClass": fast}, expect: deny}
    - {name: a new pool, edit: {"spec.pools[name=cold].storageClass": fast}, expect: allow}
  acme/disk-drift:
    - {name: a dropped edit, scan: {}, claims: {data-orders-hot-0: 40Gi}, expect: deny}
    - {name: in step, scan: {}, claims: {data-orders-hot-0: 50Gi}, expect: allow}
  acme/quorum:
    - {name: scaled from five to two, scale: 2, expect: warn}
    - {name: a majority stays, edit: {spec.voters: 3}, expect: allow}
