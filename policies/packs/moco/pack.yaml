apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: moco
  title: MOCO
  since: "0.2"
  description: >-
    Read from cybozu-go/moco at cdfed8a, after 0.36.0. Its own webhook is always installed. It refuses fewer or even replicas, a new
    replication source and an edit of restore, so the pack leaves those out. Settings in a ConfigMap are not seen.
match:
  - {group: moco.cybozu.com, versions: v1beta2, kind: MySQLCluster, resource: mysqlclusters,
     nameLabel: app.kubernetes.io/instance, labels: {app.kubernetes.io/name: mysql, app.kubernetes.io/created-by: moco}}
lookups: {dataClaims: {kind: PersistentVolumeClaim, name: "mysql-data-moco-{name}-#"}}

volumes:
  - name: volume
    each: spec.volumeClaimTemplates[metadata.name]
    size: spec.resources.requests.storage
    class: spec.storageClassName
    claims: "{key}-moco-{name}-#"
    action: warn
    # The webhook looks at the StorageClass of the template, and the operator at that of each PVC.
    cannotExpand: {does: ignores, harm: "The operator skips a PVC whose StorageClass cannot expand, with one log line."}
    shrink: {does: ignores, harm: "PVs cannot shrink. The PVCs stay as they are, and only later ones get this size."}
    reclass: {does: ignores, harm: "The operator replaces the StatefulSet, but the PVCs stay as they are.",
              unless: {lookup: claims, path: spec.storageClassName, all: true, equals: {path: spec.storageClassName}}}
    claimSpec: {does: ignores, path: [spec.accessModes, spec.selector, spec.dataSource],
                harm: "The operator replaces the StatefulSet, but the PVCs stay as they are."}
    remove: {does: ignores, category: data-loss, harm: "The pods restart without this volume. Its PVCs remain."}
    delete: {does: cascades, source: "cybozu-go/moco: docs/usage.md, Deleting the cluster",
             unless: {lookup: dataClaims, path: metadata.ownerReferences, all: true, present: false},
             remedy: "Make sure of a backup, or remove metadata.ownerReferences from the PVCs first."}
    instead: replace the members one at a time, as MOCO's manual describes under Volume reduction
    source: ["cybozu-go/moco: controllers/pvc.go", "cybozu-go/moco: docs/change-pvc-template.md"]

engine:
  name: mysql
  version: spec.podTemplate.spec.containers[name=mysqld].image
  warnWhen: {path: "status.conditions[type=Healthy].status", in: old, equals: "False"}  # This may be the rollback of a failed upgrade.
  harm: The operator rolls the image out unchecked.
  source: ["cybozu-go/moco: controllers/mysql_container.go", "cybozu-go/moco: docs/upgrading.md"]
