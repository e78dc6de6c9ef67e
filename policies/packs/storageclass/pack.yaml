apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata: {name: storageclass, title: StorageClasses, description: The delete of a StorageClass erases no PV., since: "0.3"}
match: {group: storage.k8s.io, versions: v1, kind: StorageClass, resource: storageclasses, namespaced: false}

policies:
  - id: storageclass/delete-in-use
    rule: strands
    finds: claims-of-class
    action: warn
    category: stuck
    harm: Without it, its PVCs cannot grow, and a StatefulSet that names it gets no PV for a new replica.
    remedy: Keep it. To change its parameters, create it again under the same name.
    afterwards: Create it again under the same name.
    source: https://github.com/kubesphere/kubesphere/issues/5083
