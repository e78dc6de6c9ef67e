apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: namespace
  title: Namespaces
  description: The namespace controller is never stopped, so the delete of the namespace is the only moment to speak.
  since: "0.2"
match:
  - {versions: v1, kind: Namespace, resource: namespaces, namespaced: false}

policies:
  - id: namespace/delete
    rule: takes-storage
    action: warn
    category: data-loss
    harm: All that a namespace holds is deleted with it, whoever made it.
    remedy: Make sure of a backup. The label stateguard.dev/protect=true on a PVC stops such a delete.
    source: [https://github.com/dhyansraj/mcp-mesh/pull/1413, https://github.com/velero-io/velero/issues/4945]

  - id: namespace/delete-resources
    rule: takes-resources
    since: "0.3"
    category: data-loss
    harm: Its resources are deleted with it.
    remedy: Keep the namespace, or first deal with each resource.
    source: https://github.com/strimzi/strimzi-kafka-operator/issues/3080

  - id: namespace/serves-storage
    rule: strands
    finds: served-claims
    since: "0.3"
    action: warn
    category: outage
    harm: This looks like a storage system, without which those PVs can no longer be mounted or managed.
    remedy: Move the data off it first.
    afterwards: Install it again under the same names, and do not delete those PVCs.
    source: https://rook.io/docs/rook/latest/Troubleshooting/disaster-recovery/#restoring-the-rook-cluster-after-the-rook-namespace-is-deleted
