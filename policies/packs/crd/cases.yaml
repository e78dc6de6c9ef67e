apiVersion: stateguard.dev/v1alpha1
kind: PolicyCases
fixtures:
  owners: [{apiVersion: db.example.com/v1, kind: Acme, name: orders}]
  owned:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: orders-1, namespace: shop, ownerReferences: $owners}
    spec: {resources: {requests: {storage: 10Gi}}}
  left: {$owned: {metadata.ownerReferences: null, metadata.name: data-orders-0}}
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: acmes.db.example.com}
  spec: {group: db.example.com, names: {kind: Acme, plural: acmes}}
cases:
  crd/delete:
    - name: a resource owns a claim
      delete: {}
      cluster: $owned
      expect: deny
      dataLoss: true
      mentions:
        - orders in namespace shop
        - orders-1 (10Gi)
        - "`kubectl annotate --overwrite crd acmes.db.example.com helm.sh/resource-policy=keep`"
    - name: through a StatefulSet
      delete: {}
      cluster:
        - apiVersion: apps/v1
          kind: StatefulSet
          metadata: {name: orders, namespace: shop, ownerReferences: $owners}
          spec:
            volumeClaimTemplates: [{metadata: {name: data}}]
            persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
        - $left
        - {$owned: {metadata.ownerReferences: null, metadata.name: data-orders-eu-0}}
      expect: deny
      mentions: "Their PVCs: data-orders-0 (10Gi)."
    - {name: the resources were deleted first, delete: {}, cluster: $left, expect: allow}
    - name: the same kind in another group
      given: {metadata.name: acmes.example.com, spec.group: example.com}
      delete: {}
      cluster: $owned
      expect: allow
    - {name: an unbound claim, delete: {}, cluster: {$owned: {status: {phase: Pending}}}, expect: allow}
    - name: the namespace of the data only warns
      delete: {}
      cluster: [$owned, {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {stateguard.dev/mode: warn}}}]
      expect: warn
    - name: only the namespace of the data enforces
      delete: {}
      mode: audit
      cluster:
        - $owned
        - {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {stateguard.dev/mode: enforce}}}
      expect: deny
    - {name: claims cannot be read, delete: {}, cluster: $owned, unavailable: PersistentVolumeClaim, expect: pass}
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
object:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: kafkatopics.kafka.strimzi.io}
  spec: {group: kafka.strimzi.io, names: {kind: KafkaTopic, plural: kafkatopics}}
cases:
  crd/delete-resources:
    - {name: it has a topic, delete: {}, cluster: $topic, expect: deny, mentions: KafkaTopic payments in namespace shop}
    - {name: the topic is unmanaged, delete: {}, cluster: $unmanaged, expect: pass}
    - name: Flux would prune what its resources list
      given: {spec: {group: kustomize.toolkit.fluxcd.io, names: {kind: Kustomization, plural: kustomizations}}}
      delete: {}
      cluster:
        - $topic
        - apiVersion: kustomize.toolkit.fluxcd.io/v1
          kind: Kustomization
          metadata: {name: apps, namespace: flux-system}
          spec: {prune: true}
          status: {inventory: {entries: [{id: shop_payments_kafka.strimzi.io_KafkaTopic}]}}
      expect: deny
  crd/delete-objects:
    - {name: it still has an object, delete: {}, cluster: $unmanaged, expect: warn, mentions: shop/payments}
    - {name: it has none, delete: {}, cluster: {apiVersion: v1, kind: Namespace, metadata: {name: shop}}, expect: allow}
