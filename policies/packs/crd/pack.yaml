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
