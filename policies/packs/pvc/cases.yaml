apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  size: spec.resources.requests.storage
  until: stateguard.dev/allow-until
  soon: "2030-01-01T01:00:00Z"
  annotated: {metadata.annotations: {volume.beta.kubernetes.io/storage-class: fixed}}
  pending: {status: {phase: Pending}}
  monday: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: monday}
  restored: {spec.dataSource: $monday, spec.dataSourceRef: $monday}
  populator: {apiGroup: volsync.backube, kind: ReplicationDestination, name: data}
  onlyAnnotated: [$annotated, {spec.storageClassName: null}]
  beta: 'metadata.annotations["volume.beta.kubernetes.io/storage-class"]'
  mounter:
    apiVersion: v1
    kind: Pod
    metadata: {name: wiki}
    spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
  stats: {apiVersion: stateguard.dev/v1alpha1, kind: VolumeStats, metadata: {name: data}}
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data, namespace: shop}
  spec:
    accessModes: [ReadWriteOnce]
    storageClassName: standard
    volumeName: pv-1
    resources: {requests: {storage: 7Gi}}
  status: {phase: Bound, capacity: {storage: 7Gi}}
cases:
  pvc/shrink:
    - {name: smaller, edit: {$size: 5Gi}, expect: deny, mentions: The PV has 7Gi}
    - {name: back to the capacity, given: {$size: 9Ti}, edit: {$size: 7Gi}, expect: deny}
    - {name: a manifest without status, given: {status: null}, edit: {$size: 5Gi}, expect: deny}
    - {name: recovery on 1.31, serverVersion: 1.31.4, given: {$size: 9Ti}, edit: {$size: 8Gi}, expect: deny}
    - {name: recovery on 1.32, serverVersion: 1.32.0, given: {$size: 9Ti}, edit: {$size: 8Gi}, expect: allow}
    - {name: respelled, edit: {$size: 7168Mi}, expect: allow}
    - name: an override cannot help
      given: {metadata.annotations: {stateguard.dev/allow: pvc/shrink, $until: $soon}}
      edit: {$size: 5Gi}
      expect: deny
    - {name: not yet bound, given: {status: {phase: Pending}}, edit: {$size: 5Gi}, expect: pass}
  pvc/cannot-expand:
    - name: without a StorageClass
      given: {spec.storageClassName: ""}
      edit: {spec.resources.requests.storage: 1Ti}
      expect: deny
      mentions: "Fix: Keep the size. For more room, copy the data"
    - name: a fixed class
      given: {spec.storageClassName: fixed}
      edit: {$size: 8Gi}
      expect: deny
      mentions: StorageClass fixed
    - {name: a class that is gone, given: {spec.storageClassName: gone}, edit: {$size: 8Gi}, expect: deny}
    - {name: no class, given: {spec.storageClassName: null}, edit: {$size: 8Gi}, expect: deny}
    - {name: the annotation outranks the field, given: $annotated, edit: {$size: 8Gi}, expect: deny}
    - name: a manifest on the default class
      given: {spec.storageClassName: null, status: null}
      edit: {$size: 8Gi}
      expect: allow
    - {name: a class that expands, edit: {$size: 8Gi}, expect: allow}
    - name: an override cannot help
      given:
        spec.storageClassName: fixed
        metadata.annotations: {stateguard.dev/allow: pvc/cannot-expand, $until: $soon}
      edit: {$size: 8Gi}
      expect: deny
    - name: not yet bound
      given: {spec.storageClassName: fixed, status: {phase: Pending}}
      edit: {$size: 8Gi}
      expect: pass
    - name: the class cannot be read
      given: {spec.storageClassName: fixed}
      edit: {$size: 8Gi}
      unavailable: StorageClass
      expect: pass
  pvc/unbound-resize:
    - {name: pending, given: $pending, edit: {$size: 8Gi}, expect: deny, mentions: 1 problem}
    - {name: respelled while pending, given: $pending, edit: {$size: 7168Mi}, expect: allow}
    - {name: a client that sends no status, edit: [$pending, {$size: 8Gi}], expect: allow}
    - name: an override cannot help
      given: [$pending, {metadata.annotations: {stateguard.dev/allow: pvc/unbound-resize, $until: $soon}}]
      edit: {$size: 8Gi}
      expect: deny
  pvc/unreadable-size:
    - {name: with a B, create: {$size: 25TiB}, expect: deny, mentions: 25TiB}
    - {name: without one, create: {$size: 25Ti}, expect: allow}
  pvc/storage-class:
    - {name: another class, edit: {spec.storageClassName: fast}, expect: deny}
    - {name: empty counts as set, given: {spec.storageClassName: ""}, edit: {spec.storageClassName: fast}, expect: deny}
    - {name: the first class, given: {spec.storageClassName: null}, edit: {spec.storageClassName: fast}, expect: allow}
    - name: an override cannot help
      given: {metadata.annotations: {stateguard.dev/allow: pvc/storage-class, $until: $soon}}
      edit: {spec.storageClassName: fast}
      expect: deny
  pvc/annotated-class:
    - name: another class
      given: [$annotated, {spec.storageClassName: null}]
      edit: {spec.storageClassName: fast}
      expect: deny
    - name: the same class
      given: [$annotated, {spec.storageClassName: null}]
      edit: {spec.storageClassName: fixed}
      expect: allow
    - name: an override cannot help
      given:
        spec.storageClassName: null
        metadata.annotations:
          volume.beta.kubernetes.io/storage-class: fixed
          stateguard.dev/allow: pvc/annotated-class
          $until: $soon
      edit: {spec.storageClassName: fast}
      expect: deny
    - {name: the field was set already, given: $annotated, edit: {spec.storageClassName: fast}, expect: pass}
    - name: an empty class
      given: [$annotated, {spec.storageClassName: null}]
      edit: {spec.storageClassName: ""}
      expect: deny
    - name: the annotation dropped too
      given: [$annotated, {spec.storageClassName: null}]
      edit: {metadata.annotations: null, spec.storageClassName: fast}
      expect: deny
    - {name: created with both, create: $annotated, expect: allow}
  pvc/volume-name:
    - {name: dropped, edit: {spec.volumeName: null}, expect: deny}
    - {name: bound, given: {spec.volumeName: null}, edit: {spec.volumeName: pv-2}, expect: allow}
    - name: an override cannot help
      given: {metadata.annotations: {stateguard.dev/allow: pvc/volume-name, $until: $soon}}
      edit: {spec.volumeName: pv-2}
      expect: deny
  pvc/fixed-field:
    - {name: access modes, edit: {spec.accessModes: [ReadWriteMany]}, expect: deny}
    - name: limits and selector
      edit: {spec.resources.limits.storage: 9Gi, spec.selector.matchLabels.a: b}
      expect: deny
      mentions: 2 problems
    - name: the default mode and attributes
      edit: {spec.volumeMode: Filesystem, spec.volumeAttributesClassName: gold}
      expect: allow
    - {name: a block device, edit: {spec.volumeMode: Block}, expect: deny, mentions: Filesystem -> Block}
    - name: a limit respelled
      given: {spec.resources.limits.storage: 9Gi}
      edit: {spec.resources.limits.storage: 9216Mi}
      expect: allow
    - name: an override cannot help
      given: {metadata.annotations: {stateguard.dev/allow: pvc/fixed-field, $until: $soon}}
      edit: {spec.volumeMode: Block}
      expect: deny
  pvc/data-source:
    - name: a later snapshot
      given: $restored
      edit: {spec.dataSource.name: tuesday}
      expect: deny
      mentions: VolumeSnapshot monday -> VolumeSnapshot tuesday
    - {name: a populator added, edit: {spec.dataSourceRef: $populator}, expect: deny}
    - name: the source dropped
      given: $restored
      edit: {spec.dataSource: null, spec.dataSourceRef: null}
      expect: deny
    - {name: Kubernetes fills in dataSourceRef, given: $restored, edit: {spec.dataSourceRef: null}, expect: allow}
    - {name: Kubernetes fills in dataSource, given: $restored, edit: {spec.dataSource: null}, expect: allow}
    - {name: Kubernetes drops a dataSource of another kind, edit: {spec.dataSource: $populator}, expect: allow}
    - name: an override cannot help
      given: {metadata.annotations: {stateguard.dev/allow: pvc/data-source, $until: $soon}}
      edit: $restored
      expect: deny
  pvc/class-annotation:
    - {name: another class, given: $onlyAnnotated, edit: {$beta: fast}, expect: deny}
    - {name: added, edit: {$beta: standard}, expect: deny}
    - {name: added empty, edit: {$beta: ""}, expect: allow}
    - {name: dropped, given: $onlyAnnotated, edit: {$beta: null}, expect: deny}
    - name: moved to the field
      given: $onlyAnnotated
      edit: {$beta: null, spec.storageClassName: fixed}
      expect: allow
    - name: changed as the field is set
      given: $onlyAnnotated
      edit: {$beta: fast, spec.storageClassName: fixed}
      expect: deny
    - name: dropped after the field was set
      given: [$annotated, {spec.storageClassName: fixed}]
      edit: {$beta: null}
      expect: deny
    - name: an override cannot help
      given: {metadata.annotations: {stateguard.dev/allow: pvc/class-annotation, $until: $soon}}
      edit: {$beta: fast}
      expect: deny
  pvc/stuck-resize:
    - {name: settled, scan: {}, cluster: $mounter, expect: allow}
    - name: infeasible
      scan: {$size: 9Ti, status.allocatedResourceStatuses.storage: ControllerResizeInfeasible}
      expect: deny
      mentions: Infeasible
    - name: an hour old
      scan:
        $size: 8Gi
        status.conditions: [{type: Resizing, status: "True", lastTransitionTime: "2029-12-31T23:00:00Z"}]
      expect: deny
    - {name: never picked up, scan: {$size: 8Gi}, expect: deny, mentions: "`kubectl -n shop describe pvc data`"}
    - name: a minute old
      scan:
        $size: 8Gi
        status.conditions: [{type: Resizing, status: "True", lastTransitionTime: "2029-12-31T23:59:00Z"}]
      cluster: $mounter
      expect: allow
  pvc/small-filesystem:
    - {name: 5.9G, scan: {}, cluster: {$stats: {capacityBytes: 6335076761}}, expect: deny, mentions: 5.9Gi}
    - {name: 6.9G, scan: {}, cluster: [$mounter, {$stats: {capacityBytes: 7408818585}}], expect: allow}
  pvc/unused:
    - name: left behind
      scan: {metadata.creationTimestamp: "2029-12-02T00:00:00Z"}
      expect: warn
      dataLoss: false
      mentions: "7Gi, 30 days old, and not in use"
    - name: mounted by a nightly job
      scan: {}
      cluster:
        apiVersion: batch/v1
        kind: CronJob
        metadata: {name: report}
        spec:
          jobTemplate: {spec: {template: {spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}}}
      expect: allow
    - {name: pods cannot be read, scan: {}, unavailable: Pod, expect: pass}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  volume:
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: pv-1, creationTimestamp: "2029-06-01T00:00:00Z"}
    spec: {persistentVolumeReclaimPolicy: Delete, claimRef: {namespace: shop, name: data-db-0, uid: claim-1}}
  retained: {spec.volumeName: pv-kept}
  set: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}}
  single: {$set: {spec: {replicas: 1, volumeClaimTemplates: [{metadata: {name: data}}]}, status: {readyReplicas: 1}}}
  degraded: {$set: {spec: {replicas: 3, volumeClaimTemplates: [{metadata: {name: data}}]}, status: {readyReplicas: 1}}}
  pod: {apiVersion: v1, kind: Pod, metadata: {name: db-0}}
  trash: {trash: {keepFor: 72h}}
  flux: "system:serviceaccount:flux-system:kustomize-controller"
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data-db-0, namespace: shop, uid: claim-1}
  spec: {storageClassName: standard, volumeName: pv-1, resources: {requests: {storage: 10Gi}}}
  status: {phase: Bound, capacity: {storage: 10Gi}}
cluster: [$volume, {$volume: {metadata: {name: pv-kept}, spec: {persistentVolumeReclaimPolicy: Retain}}}]
cases:
  pvc/delete:
    - name: a Deployment still mounts it
      delete: {}
      cluster:
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: wiki}
        spec: {template: {spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data-db-0}}]}}}
      expect: warn
      dataLoss: true
      mentions: ["At stake: data-db-0 (10Gi).", still mounted by Deployment wiki]
    - {name: the volume is retained though its class is not, given: $retained, delete: {}, expect: allow}
    - {name: the class retains but the volume does not, given: {spec.storageClassName: keep}, delete: {}, expect: warn}
    - name: scratch space of a pod
      given:
        metadata.name: build-x7k2p-tmp
        metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: build-x7k2p}]
      delete: {}
      expect: allow
    - {name: never bound, given: {spec.volumeName: null, status: {phase: Pending}}, delete: {}, expect: allow}
    - name: a Stackable listener
      given: {metadata.annotations: {volume.kubernetes.io/storage-provisioner: listeners.stackable.tech}}
      delete: {}
      expect: allow
    - name: its StatefulSet was scaled to 0 first
      delete: {}
      cluster: {$set: {spec: {replicas: 0, volumeClaimTemplates: [{metadata: {name: data}}]}}}
      expect: warn
  pvc/delete-only-copy:
    - name: the only replica
      delete: {}
      cluster: $single
      expect: deny
      dataLoss: true
      mentions: [1 problem, data-db-0 (10Gi), "`kubectl -n shop scale statefulset db --replicas=0`"]
    - name: the last ready replica of three
      delete: {}
      cluster: [$degraded, {$pod: {status: {conditions: [{type: Ready, status: "True"}]}}}]
      expect: deny
    - name: a broken replica beside a ready one
      delete: {}
      cluster: [$degraded, {$pod: {status: {conditions: [{type: Ready, status: "False"}]}}}]
      expect: pass
    - {name: a set of a similar name, given: {metadata.name: data-old-db-0}, delete: {}, cluster: $single, expect: pass}
    - {name: the volume is retained, given: $retained, delete: {}, cluster: $single, expect: allow}
    - name: the trash takes it
      delete: {}
      cluster: $single
      settings: $trash
      expect: deny
      mentions: The trash keeps the data for 3 days
    - name: opted out of the trash
      given: {metadata.labels: {stateguard.dev/trash: "false"}}
      delete: {}
      cluster: $single
      settings: $trash
      expect: deny
    - {name: a young PV, delete: {}, cluster: $single, settings: {trash: {keepFor: 72h, minAge: 365d}}, expect: deny}
    - {name: pruned by Flux, as: $flux, delete: {}, cluster: $single, expect: deny}
    - {name: by Flux as of 0.2, as: $flux, delete: {}, cluster: $single, settings: {policiesAsOf: "0.2"}, expect: warn}
    - {name: by a person as of 0.2, delete: {}, cluster: $single, settings: {policiesAsOf: "0.2"}, expect: deny}
    - name: disposable
      given: {metadata.annotations: {stateguard.dev/disposable: "true"}}
      delete: {}
      cluster: $single
      expect: allow
    - name: by a service account
      as: "system:serviceaccount:ci:cleanup"
      delete: {}
      cluster: $single
      expect: warn
      dataLoss: true
    - {name: the volume cannot be read, delete: {}, cluster: $single, unavailable: PersistentVolume, expect: warn}
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  wiki: {app.kubernetes.io/name: wiki, app.kubernetes.io/instance: docs}
  released:
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: pv-1}
    spec:
      capacity: {storage: 8Gi}
      persistentVolumeReclaimPolicy: Retain
      claimRef: {namespace: shop, name: wiki-data, uid: claim-1}
    status: {phase: Released}
  left: {wiki: {size: 8Gi, labels: $wiki}}
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: wiki-data, namespace: shop, labels: $wiki}
  spec: {resources: {requests: {storage: 10Gi}}}
cases:
  pvc/beside-released-volume:
    - name: installed again
      create: {}
      cluster: $released
      expect: warn
      dataLoss: false
      mentions: [pv-1 (8Gi), "`stateguard trash restore -n shop wiki-data --volume pv-1 --replace`"]
    - {name: it names the volume, create: {spec.volumeName: pv-1}, cluster: $released, expect: allow}
    - name: a namesake in another namespace
      create: {metadata.namespace: shop-staging}
      cluster: $released
      expect: allow
  pvc/beside-left-claims:
    - name: a chart renames its claim
      create: {}
      claims: $left
      expect: warn
      dataLoss: false
      mentions: [wiki (8Gi), mount wiki instead]
    - name: a clone of the old claim
      create: {spec.dataSource: {kind: PersistentVolumeClaim, name: wiki}}
      claims: $left
      expect: allow
    - name: another release of the chart
      create: {'metadata.labels["app.kubernetes.io/instance"]': docs-2}
      claims: $left
      expect: allow
