apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: rabbitmq
  title: RabbitMQ
  description: >-
    Read from rabbitmq/cluster-operator at 06cda8e, after 2.22.3, and tried on it. Findings name spec.replicas, spec.image
    and spec.persistence even where spec.override supplies the value.
removed: [no-listener, override-read-once]
match:
  - {group: rabbitmq.com, versions: v1beta1, kind: RabbitmqCluster, resource: rabbitmqclusters,
     nameLabel: app.kubernetes.io/name, labels: {app.kubernetes.io/component: rabbitmq}}
source: override
sources:
  override: "rabbitmq/cluster-operator: internal/resource/statefulset.go, applyStsOverride"
  scale: "rabbitmq/cluster-operator: internal/scaling/scaling.go, Scale"

effective:
  - {path: spec, default: {replicas: 1, persistence: {storage: 10Gi}}}
  - {path: spec.replicas, overriddenBy: override.statefulSet.spec.replicas}
  - {path: spec.image, overriddenBy: "override.statefulSet.spec.template.spec.containers[name=rabbitmq].image"}
  - {path: spec.persistence._storage, overriddenBy: storage}  # Not a real field: the size before the next step overrides it.
  - path: spec.persistence.storage
    when: {path: storage, as: quantity, noneOf: 0}  # At 0, the operator ignores the templates.
    overriddenBy: $.spec.override.statefulSet.spec.volumeClaimTemplates[metadata.name=persistence].spec.resources.requests.storage
  - path: spec.persistence.storageClassName
    overriddenBy: $.spec.override.statefulSet.spec.volumeClaimTemplates[metadata.name=persistence].spec.storageClassName

conditions:
  noClaims: {path: $.spec.persistence.storage, as: quantity, equals: 0}
  hadNoClaims: {path: $.spec.persistence.storage, in: old, as: quantity, equals: 0}
  # To grow the PVCs, the operator makes the StatefulSet again, with all that is new.
  grows: {path: $.spec.persistence.storage, as: quantity, changed: true}
scopes:
  overriddenTemplate: {path: "spec.override.statefulSet.spec.volumeClaimTemplates[metadata.name]",
                       statefulSet: "{name}-server", claims: "{key}-{name}-server-#"}
  overriddenMetadata: {path: "spec.override.statefulSet.spec.volumeClaimTemplates[metadata.name].metadata",
                       statefulSet: "{name}-server", claims: "{key}-{name}-server-#"}
  overriddenTemplates: {path: spec.override.statefulSet.spec.volumeClaimTemplates, where: {some: "[*]"}}

volumes:
  - name: storage
    size: spec.persistence.storage
    class: spec.persistence.storageClassName
    claims: persistence-{name}-server-#
    statefulSet: "{name}-server"
    applied: [{lookup: template}, {lookup: claims}]
    # The exception is a size that was refused for a cluster without PVCs, and is being reverted.
    shrink: {does: wedges, seen: "2.22.3", unless: {allOf: [noClaims, {lookup: set, present: true}, {lookup: template, present: false}]}}
    cannotExpand: {does: wedges, seen: "2.22.3", unless: hadNoClaims,
                   harm: "The operator deletes the StatefulSet and then fails on the PVC, so the pods run on with no controller."}
    reclass: {does: ignores, seen: "2.22.3", source: "https://github.com/rabbitmq/cluster-operator/issues/992",
              unless: [hadNoClaims, {lookup: claims, path: spec.storageClassName, all: true, equals: {path: spec.persistence.storageClassName}}]}
    claimSpec: {does: wedges, id: rabbitmq/override-template-field, each: overriddenTemplate, path: [spec.accessModes, spec.selector],
                applied: {lookup: template}, unless: [noClaims, grows], since: "0.2", seen: "2.22.3", source: override,
                harm: "Kubernetes refuses the operator's update of the StatefulSet, so image and pod changes stop too.",
                remedy: "Keep it. Or, for later PVCs only, override this, make the edit, and then run
                  `kubectl delete statefulset {name}-server --cascade=orphan`."}
    delete: {does: cascades, unless: noClaims, harm: "The cluster owns the PVCs that hold its messages and definitions, so they are deleted with it.",
             seen: "2.22.3", remedy: Export the definitions and drain the queues first.,
             source: "rabbitmq/cluster-operator: internal/resource/statefulset.go"}
    drift: {does: ignores, unless: noClaims, harm: "The operator has refused a size edit or failed on it, and applies nothing else meanwhile.",
            remedy: Write the size that the PVCs have.}
    wedged: The operator refuses this, and stops applying image and pod changes too.
    instead: make a new cluster
    source: scale

engine:
  name: rabbitmq
  version: spec.image
  each: storage
  when: {path: spec.image, matches: "(.*/)?rabbitmq:.*"}  # Other images may have version numbers of their own.
  applied: {lookup: set, path: "spec.template.spec.containers[name=rabbitmq].image"}
  unless: noClaims
  since: "0.2"
  harm: The operator rolls the image out unchecked.
  source: ["rabbitmq/cluster-operator: internal/resource/statefulset.go", "https://www.rabbitmq.com/docs/upgrade"]

category: stuck
policies:
  - id: rabbitmq/scale-down
    rule: no-shrink
    each: storage
    path: spec.replicas
    as: number
    applied: {lookup: set, path: spec.replicas}
    unless: {path: spec.replicas, equals: 0}
    seen: "2.22.3"
    harm: The operator refuses to scale down, and stops applying image and pod changes too.
    remedy: Keep {old}, or move to a new, smaller cluster.
    source: https://github.com/rabbitmq/cluster-operator/issues/223

  - id: rabbitmq/resume-count
    rule: frozen
    path: spec.replicas
    when:
      - {path: spec.replicas, in: old, equals: 0}
      - {path: spec.replicas, as: number, noneOf: {path: 'metadata.annotations["rabbitmq.com/before-zero-replicas-configured"]', in: old}}
    seen: "2.22.3"
    category: outage
    harm: From 0, the operator returns only to the count that it noted, and otherwise leaves the cluster stopped.
    remedy: Go to the count in the annotation rabbitmq.com/before-zero-replicas-configured first, and grow from there.
    source: https://github.com/rabbitmq/cluster-operator/issues/1876

  - id: rabbitmq/stop-deletes-claims
    rule: no-shrink
    path: spec.replicas
    when:
      - {path: spec.replicas, equals: 0}
      - {path: spec.override.statefulSet.spec.persistentVolumeClaimRetentionPolicy.whenScaled, equals: Delete}
    unless: noClaims
    category: data-loss
    action: warn
    since: "0.2"
    seen: "2.22.3"
    harm: "With whenScaled: Delete, a stop deletes every PVC, with the messages and definitions."
    remedy: To keep the data, first set whenScaled to Retain in spec.override, in an edit of its own.

  - id: rabbitmq/storage-from-none
    rule: no-growth
    each: storage
    path: spec.persistence.storage
    applied: [{lookup: template}, {lookup: claims}]
    when: hadNoClaims
    seen: "2.22.3"
    harm: The operator cannot give PVCs to a cluster without any, and stops applying image and pod changes too.
    remedy: Make a new cluster.
    source: scale

  - id: rabbitmq/override-without-size
    rule: allowed-values
    each: overriddenTemplates
    path: "[metadata.name=persistence].spec.resources.requests.storage"
    present: true
    unless: noClaims
    seen: "2.22.3"
    harm: This list replaces the operator's own templates. The size then reads as 0, and the operator gets stuck.
    remedy: Leave the list out, or write the whole template named persistence, with its size.
    source: https://github.com/rabbitmq/cluster-operator/issues/2023

  - id: rabbitmq/override-growth
    rule: no-growth
    each: storage
    path: spec.persistence.storage
    applied: {lookup: template}
    unless: {path: spec.persistence._storage, as: quantity, equals: {path: spec.persistence.storage}}
    since: "0.2"
    seen: "2.22.3"
    harm: The operator grows the PVCs, but makes the StatefulSet again with the size in spec.persistence. Kubernetes then refuses each update.
    remedy: Write {new} in spec.persistence.storage too, in the same edit.
    source: "rabbitmq/cluster-operator: internal/resource/statefulset.go, updatePersistenceStorageCapacity"

  - id: rabbitmq/override-template-list
    rule: members
    each: overriddenTemplate
    forbid: [add, remove]
    applied: {lookup: set, path: "spec.volumeClaimTemplates[*].metadata.name"}
    when: {some: "$.spec.override.statefulSet.spec.volumeClaimTemplates[*]", in: new}
    unless: [noClaims, grows, {path: metadata.name, equals: persistence}]
    since: "0.2"
    seen: "2.22.3"
    harm: Kubernetes refuses the operator's update of the StatefulSet, so image and pod changes stop too.
    remedy: Keep the list. Or override this, make the edit, and then run `kubectl delete statefulset {name}-server --cascade=orphan`.

  - id: rabbitmq/override-template-metadata
    rule: frozen
    each: overriddenMetadata
    path: [labels, annotations]
    applied: {lookup: template, under: metadata}
    unless: [noClaims, grows]
    since: "0.2"
    seen: "2.22.3"
    harm: Kubernetes refuses the operator's update of the StatefulSet, so image and pod changes stop too.
    remedy: Keep it. Or, for later PVCs only, override this, make the edit, and then run `kubectl delete statefulset {name}-server --cascade=orphan`.

  - id: rabbitmq/override-template-size
    rule: frozen
    each: overriddenTemplate
    path: spec.resources.requests.storage
    as: quantity
    applied: {lookup: template}
    unless: [noClaims, {path: metadata.name, equals: persistence}]
    since: "0.2"
    seen: "2.22.3"
    harm: The operator resizes only the PVCs named persistence. Kubernetes refuses its update, so image and pod changes stop too.
    remedy: >-
      Keep {old}. Or, to grow them, override this, make the edit, raise the PVCs by hand, and then run
      `kubectl delete statefulset {name}-server --cascade=orphan`.

  - id: rabbitmq/override-template-first
    rule: members
    each: overriddenTemplate
    forbid: add
    when: {path: metadata.name, equals: persistence}
    unless: [noClaims, grows, {some: "$.spec.override.statefulSet.spec.volumeClaimTemplates[*]", in: old}]
    action: warn
    since: "0.2"
    seen: "2.22.3"
    harm: This replaces the operator's template. Unless they are equal, labels included, Kubernetes refuses each update of the StatefulSet.
    remedy: If ReconcileSuccess turns False, run `kubectl delete statefulset {name}-server --cascade=orphan`.

  - id: rabbitmq/pod-management
    rule: frozen
    each: storage
    path: spec.override.statefulSet.spec.podManagementPolicy
    default: Parallel
    applied: {lookup: set, path: spec.podManagementPolicy}
    when: {path: spec.override.statefulSet.spec.podManagementPolicy, present: true}
    unless: grows
    since: "0.2"
    seen: "2.22.3"
    harm: Kubernetes refuses the operator's update of the StatefulSet, so image and pod changes stop too.
    remedy: Keep {old}. Or override this, make the edit, and then run `kubectl delete statefulset {name}-server --cascade=orphan`.

  - id: rabbitmq/default-user
    rule: frozen
    path: spec.rabbitmq.additionalConfig
    showValues: false
    when: {path: spec.rabbitmq.additionalConfig, matches: "(.*\n)? *default_(user|pass) *=.*"}
    unless: [noClaims, {path: spec.rabbitmq.additionalConfig, in: old, matches: "(.*\n)? *default_(user|pass) *=.*"}]
    category: ignored
    action: warn
    since: "0.2"
    harm: default_user and default_pass count only when the cluster is created. The account and its Secret stay as they are.
    remedy: Add the user with rabbitmqctl, or with a User of the topology operator.
    source: ["rabbitmq/cluster-operator: internal/resource/default_user_secret.go", "https://github.com/rabbitmq/cluster-operator/issues/1080"]
