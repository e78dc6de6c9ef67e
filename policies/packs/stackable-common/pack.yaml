apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: stackable-common
  abstract: true
  description: What Stackable's operators share. Each applies one StatefulSet for each role group, and never resizes a PVC.
    A pack that extends this names the scopes group (with the lookup sets) and disk, and the sources set and sizeReport.
source: set
sources: {listener: "stackabletech/listener-operator: csi_server/controller.rs, create_volume"}
conditions:
  recreating: [{path: $.spec.clusterOperation.reconciliationPaused, equals: true}, {lookup: set, present: false}]
  resuming: [{path: $.spec.clusterOperation.reconciliationPaused, in: old, equals: true}, {lookup: set, present: false}]
lookups:
  listenerClass: {group: listeners.stackable.tech, version: v1alpha1, kind: ListenerClass, resource: listenerclasses, namespaced: false,
                  name: "{.spec.*.roleConfig.listenerClass}", of: new}
effective: {path: spec.*.roleGroups.*.replicas, default: 1}

volumes:
  - name: capacity
    each: disk
    size: capacity
    class: storageClass
    unless: [recreating, resuming]
    wedged: Kubernetes refuses the StatefulSet update, and each reconcile ends there.
    grow:
      does: wedges
      harm: The operator grows no PVC. Kubernetes refuses the StatefulSet update, and each reconcile ends there.
      remedy: Pause with `kubectl patch {$.kind} {name} --type=merge -p '{"spec":{"clusterOperation":{"reconciliationPaused":true}}}'`,
        then run `kubectl wait {$.kind}/{name} --for=condition=ReconciliationPaused --timeout=5m`,
        `kubectl delete statefulset {statefulSet} --cascade=orphan` and
        `kubectl patch pvc {claims} -p '{"spec":{"resources":{"requests":{"storage":"{new}"}}}}'`.
        Make this edit with reconciliationPaused set to false.
    shrink: wedges
    reclass: {does: wedges, action: warn, source: set}
    claimSpec: {does: wedges, id: stackable-common/storage-selector, path: selectors, applied: {lookup: template, path: spec.selector},
                action: warn, remedy: "Keep it, or add a role group with the new selectors.", source: set}
    drift: {does: ignores, action: warn}
    source: [set, sizeReport]

policies:
  - id: stackable-common/group-removed
    rule: members
    each: group
    forbid: remove
    when: {path: replicas, atLeast: 1}
    applied: {lookup: sets, path: 'metadata.labels["app.kubernetes.io/role-group"]'}
    category: data-loss
    action: warn
    harm: The operator deletes the group's StatefulSet and moves none of its data. A renamed group starts on empty PVCs.
    remedy: Add the new group, move the data to it, and scale this one to 0. Then remove it.

  - id: stackable-common/pinned-listener
    rule: new-value
    path: spec.*.roleConfig.listenerClass
    when: {lookup: listenerClass, path: spec.serviceType, equals: NodePort}
    # Older operators lack the field, and pin every NodePort class.
    unless: {lookup: listenerClass, path: spec.pinnedNodePorts, equals: false}
    category: outage
    action: warn
    harm: This ListenerClass ties each pod to one node. When that node is replaced, the pod stays Pending.
    remedy: Use a LoadBalancer or ClusterIP class, unless your nodes are long-lived.
    source: listener
