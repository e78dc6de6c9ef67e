apiVersion: stateguard.dev/v1alpha1
kind: PolicyPack
metadata:
  name: crd
  title: CustomResourceDefinitions
  description: Kubernetes deletes a CRD's resources without admission, so their own delete policies never run.
  since: "0.2"
match:
  - {group: apiextensions.k8s.io, versions: v1, kind: CustomResourceDefinition, resource: customresourcedefinitions, namespaced: false}

policies:
  - id: crd/delete
    rule: definition-delete
    category: data-loss
    harm: Every resource of this kind is deleted with its CRD, and these own PVs.
    remedy: >-
      If the databases are to go, delete each of them first. If only a chart has dropped the CRD, keep it with
      `kubectl annotate --overwrite crd {name} helm.sh/resource-policy=keep`.
    source: https://github.com/banzaicloud/koperator/issues/444

  - id: crd/delete-resources
    rule: takes-resources
    since: "0.3"
    category: data-loss
    harm: Every resource of this kind is deleted with its CRD.
    remedy: Keep the CRD, or first deal with each resource.
    source: https://kubernetes.io/docs/tasks/extend-kubernetes/custom-resources/custom-resource-definitions/#delete-a-customresourcedefinition

  - id: crd/delete-objects
    rule: strands
    finds: objects-of-crd
    since: "0.3"
    action: warn
    category: stuck
    harm: Its objects are deleted too, and what they stood for is removed or no longer managed.
    remedy: If only a chart has dropped the CRD, keep it with `kubectl annotate --overwrite crd {name} helm.sh/resource-policy=keep`.
    afterwards: Apply the CRD and its objects again, if that was not meant.
    source: https://kubernetes.io/docs/tasks/extend-kubernetes/custom-resources/custom-resource-definitions/#delete-a-customresourcedefinition
