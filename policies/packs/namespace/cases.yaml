apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  kept: {size: 1Ti, class: keep}
  claims: {data-db-0: 10Gi, uploads: 50Gi, archive: $kept}
  snapshot:
    apiVersion: snapshot.storage.k8s.io/v1
    kind: VolumeSnapshot
    metadata: {name: nightly, namespace: shop}
    status: {boundVolumeSnapshotContentName: content-1}
  content:
    apiVersion: snapshot.storage.k8s.io/v1
    kind: VolumeSnapshotContent
    metadata: {name: content-1}
    spec: {deletionPolicy: Delete}
object:
  apiVersion: v1
  kind: Namespace
  metadata: {name: shop}
cluster:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data, namespace: shop-staging}
    spec: {resources: {requests: {storage: 1Gi}}}
cases:
  namespace/delete:
    - name: with volumes
      delete: {}
      claims: $claims
      expect: warn
      dataLoss: true
      mentions: [deleted with 2 PVs, data-db-0 (10Gi), uploads (50Gi)]
    - name: in strict mode
      given: {metadata.labels: {stateguard.dev/mode: strict}}
      delete: {}
      claims: $claims
      expect: deny
    - {name: orphaning saves nothing, delete: {propagationPolicy: Orphan}, claims: $claims, expect: warn}
    - name: nothing but a retained volume and a listener
      delete: {}
      claims: {archive: $kept, listener-db-0: {size: "1", class: listeners.stackable.tech}}
      expect: allow
    - name: with a snapshot
      delete: {}
      cluster: [$snapshot, $content]
      expect: deny
      dataLoss: true
      mentions: [deleted with 1 snapshot, nightly]
    - name: a backup tool deletes it
      as: "system:serviceaccount:velero:velero"
      delete: {}
      cluster: [$snapshot, $content]
      expect: warn
    - name: a snapshot as of 0.2
      delete: {}
      cluster: [$snapshot, $content]
      settings: {policiesAsOf: "0.2"}
      expect: warn
    - name: which strict mode denied then too
      delete: {}
      cluster: [$snapshot, $content]
      settings: {policiesAsOf: "0.2"}
      mode: strict
      expect: deny
    - name: disposable
      given: {metadata.labels: {stateguard.dev/disposable: "true"}}
      delete: {}
      claims: $claims
      cluster: [$snapshot, $content]
      expect: allow
    - name: the snapshot is retained
      delete: {}
      cluster: [$snapshot, {$content: {spec: {deletionPolicy: Retain}}}]
      expect: allow
    - name: claims cannot be read
      delete: {}
      claims: $claims
      mode: strict
      unavailable: PersistentVolumeClaim
      expect: pass
---
apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  topic:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaTopic
    metadata: {name: payments, namespace: shop, finalizers: [strimzi.io/topic-operator]}
    status: {topicName: payments, topicId: Xk3, conditions: [{type: Ready, status: "True"}]}
  unmanaged: {$topic: {metadata.annotations: {strimzi.io/managed: "false"}}}
  class:
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: nfs}
    parameters: {server: files.shop.svc.cluster.local}
  served:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: uploads, namespace: wiki}
    spec: {storageClassName: nfs}
    status: {phase: Bound}
object:
  apiVersion: v1
  kind: Namespace
  metadata: {name: shop}
cases:
  namespace/delete-resources:
    - {name: it holds a topic, delete: {}, cluster: $topic, expect: deny, mentions: KafkaTopic payments}
    - {name: the topic is unmanaged, delete: {}, cluster: $unmanaged, expect: allow}
    - {name: the topic is of another namespace, delete: {}, cluster: {$topic: {metadata.namespace: wiki}}, expect: allow}
    - {name: by a pipeline's account, delete: {}, cluster: $topic, as: "system:serviceaccount:ci:runner", expect: warn}
    - name: the topic is disposable
      delete: {}
      cluster: {$topic: {metadata.labels: {stateguard.dev/disposable: "true"}}}
      expect: allow
    - name: the namespace is disposable
      given: {metadata.labels: {stateguard.dev/disposable: "true"}}
      delete: {}
      cluster: $topic
      expect: allow
    - name: the topic's policy is switched off
      delete: {}
      cluster: $topic
      settings: {actions: {strimzi/*: "off"}}
      expect: allow
    - {name: held back, delete: {}, cluster: $topic, settings: {policiesAsOf: "0.2"}, expect: warn}
  namespace/serves-storage:
    - {name: its Service backs another namespace, delete: {}, cluster: [$class, $served], expect: warn, mentions: wiki/uploads}
    - {name: the StorageClass is unused, delete: {}, cluster: $class, expect: allow}
    - name: the server is elsewhere
      delete: {}
      cluster: [{$class: {parameters.server: files.example.com}}, $served]
      expect: allow
