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
