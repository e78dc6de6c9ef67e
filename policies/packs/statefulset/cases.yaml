apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  largerTemplate: {"spec.volumeClaimTemplates[0].spec.resources.requests.storage": 1Ti}
  recreate: "`stateguard recreate -f - -n shop`"
  ofOperator:
    metadata.ownerReferences:
      - {apiVersion: cassandra.datastax.com/v1beta1, kind: CassandraDatacenter, name: east, controller: true}
  orphan: "`kubectl -n shop delete statefulset db --cascade=orphan`"
  size: "spec.volumeClaimTemplates[0].spec.resources.requests.storage"
  class: "spec.volumeClaimTemplates[0].spec.storageClassName"
  logs: "spec.volumeClaimTemplates[metadata.name=logs].spec"
  image: "spec.template.spec.containers[0].image"
  chart: "spec.volumeClaimTemplates[0].metadata.labels.chart"
  repair: {stateguard.dev/repair: "true"}
  name: "spec.volumeClaimTemplates[0].metadata.name"
  keep: >-
    Fix: Keep the volumeClaimTemplate data. Under another name, the pods would start on new, empty PVCs.
  scaled: {spec.persistentVolumeClaimRetentionPolicy.whenScaled: Delete}
  protected: {data-db-2: {size: 10Gi, labels: {stateguard.dev/protect: "true"}}}
  deleted: {spec.persistentVolumeClaimRetentionPolicy.whenDeleted: Delete}
  twice: {spec.volumeClaimTemplates: [{metadata: {name: a}}, {metadata: {name: a}}]}
  operator: system:serviceaccount:ops:cass-operator
  held:
    metadata.labels: {stateguard.dev/hold-restarts: "true"}
    metadata.ownerReferences:
      - {apiVersion: cassandra.datastax.com/v1beta1, kind: CassandraDatacenter, name: east, controller: true}
    status: {readyReplicas: 3}
  released:
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: pv-1}
    spec:
      capacity: {storage: 10Gi}
      persistentVolumeReclaimPolicy: Retain
      claimRef: {namespace: shop, name: data-db-1, uid: claim-1}
    status: {phase: Released}
  left: {data-db-0: {size: 10Gi, labels: {app: db}}}
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db, namespace: shop}
  spec:
    replicas: 3
    serviceName: db
    selector: {matchLabels: {app: db}}
    template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: "db:1"}]}}
    volumeClaimTemplates:
      - metadata: {name: data, labels: {chart: db-1}}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
cluster:
  - apiVersion: cassandra.datastax.com/v1beta1
    kind: CassandraDatacenter
    metadata: {name: east, generation: 2}
    status: {observedGeneration: 2}
cases:
  statefulset/fixed-field:
    - name: a later server that takes it
      serverVersion: 1.38.0
      settings: {editableClaimTemplates: true}
      edit: $largerTemplate
      expect: allow
    - name: a later server by default
      serverVersion: 1.38.0
      edit: $largerTemplate
      expect: deny
      mentions: stateguard grow statefulset/
    - name: a server that cannot take it
      serverVersion: 1.37.2
      settings: {editableClaimTemplates: true}
      edit: $largerTemplate
      expect: deny
    - name: another service
      edit: {spec.serviceName: other}
      expect: deny
      mentions: ["spec.serviceName: db -> other", $recreate, would repair]
    - name: another service under an operator
      given: $ofOperator
      edit: {spec.serviceName: other}
      expect: deny
      mentions: [$orphan, stops all pods]
    - {name: parallel pods, edit: {spec.podManagementPolicy: Parallel}, expect: deny}
    - name: a selector label
      edit: {spec.selector.matchLabels.tier: a}
      expect: deny
      mentions: spec.selector.matchLabels.tier
    - {name: a larger template, edit: {$size: 20Gi}, expect: deny, mentions: "`stateguard grow statefulset/db --to 20Gi -n shop`"}
    - {name: a smaller template, edit: {$size: 5Gi}, expect: deny, mentions: [Keep 10Gi, "statefulset/db --size 5Gi -n shop`"]}
    - name: another StorageClass and size
      edit: {$class: fixed, $size: 20Gi}
      expect: deny
      mentions: "`stateguard migrate statefulset/db --storage-class fixed --size 20Gi -n shop`"
    - name: the StorageClass that the PVCs have
      edit: {$class: fixed}
      claims: {data-db-0: {size: 10Gi, class: fixed}}
      expect: deny
      mentions: [No PVC has to change, $recreate]
    - {name: a smaller template under an operator, given: $ofOperator, edit: {$size: 5Gi}, expect: deny, mentions: stay as they are}
    - {name: an empty class is a class, edit: {$class: ""}, expect: deny}
    - {name: an empty selector is a selector, edit: {"spec.volumeClaimTemplates[0].spec.selector": {}}, expect: deny}
    - {name: another template, edit: {$logs: {}}, expect: deny, mentions: "[metadata.name=logs]: added"}
    - name: templates reordered
      given: {spec.volumeClaimTemplates: [{metadata: {name: a}}, {metadata: {name: b}}]}
      edit: {spec.volumeClaimTemplates: [{metadata: {name: b}}, {metadata: {name: a}}]}
      expect: deny
    - {name: history on 1.32, serverVersion: 1.32.3, edit: {spec.revisionHistoryLimit: 3}, expect: deny}
    - {name: history on 1.33, serverVersion: 1.33.0, edit: {spec.revisionHistoryLimit: 3}, expect: allow}
    - {name: the size in bytes, edit: {$size: "10737418240"}, expect: allow}
    - {name: a new image, edit: {$image: "db:2"}, expect: allow}
    - name: defaults written out
      edit:
        spec.podManagementPolicy: OrderedReady
        "spec.volumeClaimTemplates[0].apiVersion": v1
        "spec.volumeClaimTemplates[0].kind": PersistentVolumeClaim
        "spec.volumeClaimTemplates[0].spec.volumeMode": Filesystem
        "spec.volumeClaimTemplates[0].status": {phase: Pending}
      expect: allow
    - {name: made again over grown claims, create: {$size: 20Gi}, claims: {data-db-0: 20Gi}, expect: allow}
    - name: the service name is kept
      edit: {spec.serviceName: other, spec.replicas: 4}
      expect: repair
      patched: {spec.serviceName: db}
    - {name: a chart label is kept, edit: {$chart: db-2}, expect: repair, patched: {$chart: db-1}}
    - name: a blank service name is not kept
      given: {spec.serviceName: "", metadata.labels: $repair}
      edit: {spec.serviceName: db}
      expect: deny
    - name: a size is not kept
      given: {metadata.labels: $repair}
      edit: {$size: 20Gi, $chart: db-2}
      expect: deny
      mentions: 10Gi -> 20Gi
    - name: the default history written out
      serverVersion: 1.32.3
      edit: {spec.revisionHistoryLimit: 10}
      expect: allow
    - name: an override cannot help
      given:
        metadata.annotations:
          stateguard.dev/allow: statefulset/fixed-field
          stateguard.dev/allow-until: "2030-01-01T01:00:00Z"
      edit: {spec.podManagementPolicy: Parallel}
      expect: deny
    - name: the pods are relabelled
      given: $ofOperator
      edit: {spec.selector.matchLabels.tier: a}
      expect: deny
      mentions: [$orphan, "`kubectl -n shop label --overwrite pods db-0 db-1 db-2 app=db tier=a`"]
    - name: growth names the smaller claims of this set
      given: $ofOperator
      edit: {$size: 20Gi}
      claims: {data-db-0: 10Gi, data-db-1: 20Gi, data-db-2: 10Gi, data-db-2-0: 10Gi, data-olddb-0: 10Gi}
      expect: deny
      mentions:
        - >-
          Raise each PVC to 20Gi with `kubectl -n shop patch pvc data-db-0 data-db-2 -p
          '{"spec":{"resources":{"requests":{"storage":"20Gi"}}}}'`. Then run `kubectl -n shop delete statefulset db
          --cascade=orphan`
    - name: growth while claims cannot be read
      given: $ofOperator
      edit: {$size: 20Gi}
      unavailable: PersistentVolumeClaim
      expect: deny
      mentions: patch pvc data-db-0 data-db-1 data-db-2 -p
    - name: growth on a class that cannot expand
      edit: {$size: 20Gi}
      claims: {data-db-0: {size: 10Gi, class: fixed}}
      expect: deny
      mentions: ["Fix: StorageClass fixed", "`stateguard migrate statefulset/db --size 20Gi -n shop`"]
    - name: growth after the claims
      edit: {$size: 20Gi}
      claims: {data-db-0: 20Gi}
      expect: deny
      mentions: ["Fix: No PVC has to change", $recreate]
    - {name: a template renamed, edit: {$name: store}, expect: deny, mentions: $keep}
    - name: a template renamed with the service
      edit: {$name: store, spec.serviceName: other}
      expect: deny
      mentions: [$keep, "db -> other (statefulset/fixed-field)\nspec.volumeClaimTemplates[metadata.name=store]: added"]
    - name: a template removed
      edit: {spec.volumeClaimTemplates: null}
      expect: deny
      mentions: "Fix: Keep the volumeClaimTemplate data. Without it"
  statefulset/scale-deletes-claims:
    - name: scaled down
      given: $scaled
      edit: {spec.replicas: 2}
      expect: warn
      dataLoss: true
      mentions: deletes data-db-2
    - {name: through /scale, given: $scaled, scale: 0, expect: warn, mentions: "data-db-0, data-db-1, data-db-2"}
    - {name: the count left out, given: $scaled, edit: {spec.replicas: null}, expect: warn, mentions: 3 -> 1}
    - {name: ordinals moved, given: $scaled, edit: {spec.ordinals.start: 1}, expect: warn, mentions: deletes data-db-0}
    - name: in strict mode
      given: $scaled
      scale: 2
      mode: strict
      expect: deny
      mentions: >-
        `kubectl -n shop patch statefulset db -p
        '{"spec":{"persistentVolumeClaimRetentionPolicy":{"whenScaled":"Retain"}}}'`
    - {name: scaled up, given: $scaled, scale: 4, expect: allow}
    - name: retained in the same edit
      given: $scaled
      edit: {spec.replicas: 2, spec.persistentVolumeClaimRetentionPolicy.whenScaled: Retain}
      expect: allow
    - name: a protected claim goes
      given: $scaled
      scale: 2
      claims: $protected
      expect: deny
      dataLoss: true
      mentions: data-db-2 (10Gi)
    - name: a protected claim stays
      given: [$scaled, {spec.replicas: 4}]
      scale: 3
      claims: [$protected, {data-db-3: 10Gi}]
      expect: warn
  statefulset/delete-deletes-claims:
    - {name: deleted, given: $deleted, delete: {}, expect: warn, dataLoss: true}
    - {name: in strict mode, given: $deleted, delete: {}, mode: strict, expect: deny, mentions: $orphan}
    - {name: no volumeClaimTemplates, given: [$deleted, {spec.volumeClaimTemplates: null}], delete: {}, expect: allow}
    - {name: orphaned, given: $deleted, delete: {propagationPolicy: Orphan}, expect: allow}
    - {name: claims retained, delete: {}, expect: allow}
    - name: its claims are named
      given: $deleted
      delete: {}
      claims: {data-db-0: 10Gi, data-db-2-0: 5Gi}
      expect: warn
      mentions: "At stake: data-db-0 (10Gi)."
    - name: volumes retained
      given: $deleted
      delete: {}
      claims: {data-db-0: {size: 10Gi, class: keep}}
      expect: allow
  statefulset/existing-claims:
    - {name: over larger claims, create: {}, claims: {data-db-0: 50Gi}, expect: warn, mentions: [data-db-0, 50Gi]}
    - {name: beside claims of another set, create: {}, claims: {data-db-2-0: 50Gi}, expect: allow}
    - name: over smaller claims
      create: {}
      claims: {data-db-0: 5Gi, data-db-1: 5Gi, data-db-2-0: 5Gi}
      expect: warn
      mentions: >-
        `kubectl -n shop patch pvc data-db-0 data-db-1 -p '{"spec":{"resources":{"requests":{"storage":"10Gi"}}}}'`
    - name: over claims that an operator owns
      create: {}
      cluster:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata:
          name: data-db-0
          ownerReferences: [{apiVersion: cassandra.datastax.com/v1beta1, kind: CassandraDatacenter, name: east}]
        spec: {resources: {requests: {storage: 50Gi}}}
      expect: warn
    - {name: a set that runs on grown claims, scan: {}, claims: {data-db-0: 50Gi}, expect: allow}
  statefulset/existing-claims-class:
    - {name: over claims of another class, create: {$class: fast}, claims: {data-db-0: 10Gi}, expect: warn}
    - {name: over claims of that class, create: {$class: standard}, claims: {data-db-0: 10Gi}, expect: allow}
    - {name: a set that runs on moved claims, scan: {$class: fast}, claims: {data-db-0: 10Gi}, expect: allow}
  statefulset/missing-class:
    - name: an unknown class
      create: {$class: gp3}
      expect: warn
      mentions: [no StorageClass named gp3, "`kubectl -n shop get storageclass`"]
    - {name: no class on purpose, create: {$class: ""}, expect: allow}
    - {name: a set that outlived its class, scan: {$class: gp2}, expect: allow}
  statefulset/repeated-template:
    - {name: one name twice, create: $twice, expect: warn}
    - {name: found by a scan, scan: $twice, expect: warn}
    - {name: an update is refused anyway, edit: $twice, expect: pass}
    - {name: two names, create: {$logs: {}}, expect: allow}
  statefulset/operator-restart:
    - name: an operator upgrade
      as: $operator
      given: $held
      edit: {$image: "db:2"}
      expect: deny
      mentions:
        - "containers[name=db].image: db:1 -> db:2"
        - >-
          kubectl -n shop annotate CassandraDatacenter east --overwrite
          stateguard.dev/allow=statefulset/operator-restart
    - {name: by a person, given: $held, edit: {$image: "db:2"}, expect: allow}
    - {name: not opted in, as: $operator, given: [$held, {metadata.labels: {}}], edit: {$image: "db:2"}, expect: allow}
    - name: unhealthy
      as: $operator
      given: [$held, {status: {readyReplicas: 2}}]
      edit: {$image: "db:2"}
      expect: allow
    - name: part-way through a rollout
      as: $operator
      given: [$held, {status: {readyReplicas: 3, updateRevision: b, updatedReplicas: 1}}]
      edit: {$image: "db:2"}
      expect: allow
    - name: the OpenSearch operator tidies a new StatefulSet
      as: $operator
      given: [$held, {spec.template.metadata.annotations: {opensearch.org/last-applied: UEsD}}]
      edit: {spec.template.metadata.annotations: null}
      expect: allow
    - name: a restart task
      as: $operator
      given: $held
      edit: {spec.template.metadata.annotations: {control.k8ssandra.io/restartedAt: now}}
      expect: allow
    - name: an edit is pending
      as: $operator
      given: $held
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east, generation: 3}
        status: {observedGeneration: 2}
      edit: {$image: "db:2"}
      expect: allow
    - name: released by autoupdate-spec
      as: $operator
      given: $held
      cluster:
        apiVersion: cassandra.datastax.com/v1beta1
        kind: CassandraDatacenter
        metadata: {name: east, generation: 2, annotations: {cassandra.datastax.com/autoupdate-spec: once}}
        status: {observedGeneration: 2}
      edit: {$image: "db:2"}
      expect: allow
    - name: ClickHouse would delete it
      as: $operator
      given:
        - $held
        - metadata.ownerReferences:
            - {apiVersion: clickhouse.altinity.com/v1, kind: ClickHouseInstallation, name: olap, controller: true}
      cluster:
        apiVersion: clickhouse.altinity.com/v1
        kind: ClickHouseInstallation
        metadata: {name: olap, generation: 2}
        status: {observedGeneration: 2}
      edit: {$image: "db:2"}
      expect: allow
  statefulset/retention-set-to-delete:
    - {name: when deleted, edit: $deleted, expect: warn, dataLoss: false, dataLoss: false, mentions: whenDeleted}
    - {name: when scaled, edit: $scaled, expect: warn, mentions: whenScaled}
    - name: back to Retain
      given: $deleted
      edit: {spec.persistentVolumeClaimRetentionPolicy.whenDeleted: Retain}
      expect: allow
    - {name: another edit of such a set, given: $deleted, edit: {$image: "db:2"}, expect: allow}
    - {name: created that way, create: $deleted, expect: allow}
    - {name: no volumeClaimTemplates, given: {spec.volumeClaimTemplates: null}, edit: $deleted, expect: allow}
  statefulset/beside-released-volume:
    - name: installed again
      create: {}
      cluster: $released
      expect: warn
      dataLoss: false
      mentions: [pv-1 (10Gi), "`stateguard trash restore -n shop data-db-1 --volume pv-1 --replace`"]
    - {name: the claim was restored first, create: {}, cluster: $released, claims: {data-db-1: 10Gi}, expect: allow}
    - {name: a set of a similar name, create: {metadata.name: db-1}, cluster: $released, expect: allow}
  statefulset/beside-left-claims:
    - name: renamed
      create: {metadata.name: shop-db}
      claims: $left
      expect: warn
      dataLoss: false
      mentions: [data-shop-db-0 starts empty, data-db-0 (10Gi), the names that give data-db-0]
    - {name: under its old name, create: {}, claims: $left, expect: allow}
    - name: the old set still runs
      create: {metadata.name: shop-db}
      claims: $left
      cluster:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: db}
        spec: {volumeClaimTemplates: [{metadata: {name: data}}]}
      expect: allow
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  image: "spec.template.spec.containers[0].image"
  broken:
    apiVersion: v1
    kind: Pod
    metadata: {name: db-2, labels: {app: db}}
    status: {containerStatuses: [{state: {waiting: {reason: ImagePullBackOff}}}]}
  corrected: {$image: "acme/store:1"}
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db, namespace: shop}
  spec:
    replicas: 3
    selector: {matchLabels: {app: db}}
    template:
      spec:
        containers:
          - {name: db, image: "acme/stoer:1", volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]}
    volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 10Gi}}}}]
  status: {replicas: 3, readyReplicas: 2}
cases:
  statefulset/broken-pod:
    - {name: a typo is corrected, edit: $corrected, cluster: $broken, expect: warn, mentions: kubectl -n shop delete pod db-2}
    - name: the pod is only starting
      edit: $corrected
      cluster: {$broken: {status: {containerStatuses: [{state: {waiting: {reason: ContainerCreating}}}]}}}
      expect: allow
    - {name: pods are replaced in parallel, given: {spec.podManagementPolicy: Parallel}, edit: $corrected, cluster: $broken, expect: allow}
    - {name: the broken pod is scaled away, edit: [$corrected, {spec.replicas: 2}], cluster: $broken, expect: allow}
  statefulset/fixed-field:
    - name: the denial names the other problems too
      given: {$image: "postgres:16.4", status: null}
      edit: {$image: "postgres:17.2", spec.serviceName: other}
      expect: deny
      mentions: [serviceName, 16.4 -> 17.2]
